//! `Vertex` and `Instance`. Each field takes a multiple of four bytes, so they have no padding and are `Pod`.

use crate::call::Diagnostic;
use glasswing_core::Api;
use glasswing_core::reflect::Variable;
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use syn::ext::IdentExt;

use super::docs;
use super::generator::{Generator, unknown_name};
use super::names::{Case, Scope};
use super::numeric::{Shape, array_of, array_type};
use super::pod::pod_impls;
use super::rust_struct::{Field, RustStruct};
use super::vertex_format::VertexFormat;
use crate::call::{AttributeOptions, error};

/// The most locations that one attribute may take, since each is an entry of `LAYOUT`. No device has nearly as many.
const MAX_LOCATIONS: u32 = 1024;

/// An attribute that gets a field.
struct StoredAttribute<'a> {
    variable: &'a Variable,
    shape: Shape,
    format: VertexFormat,
    per_instance: bool,
}

impl<'a> Generator<'a> {
    pub(super) fn write_vertex_structs(&mut self) {
        let (attributes, all_options) = (&self.reflection.attributes, &self.input.rust.attributes);
        for AttributeOptions { name, .. } in all_options {
            if self.reflection.attribute(&name.unraw().to_string()).is_none() {
                let known = attributes.iter().map(|attribute| attribute.name.as_str());
                self.errors.push(unknown_name(name, "attribute", known));
            }
        }
        let (mut per_vertex, mut per_instance) = (Vec::new(), Vec::new());
        for variable in attributes {
            let options = all_options.iter().find(|options| options.name.unraw() == variable.name);
            if options.is_some_and(|options| options.skip) {
                continue;
            }
            match self.stored_attribute(variable, options) {
                Ok(attribute) if attribute.per_instance => per_instance.push(attribute),
                Ok(attribute) => per_vertex.push(attribute),
                Err(error) => self.errors.push(error),
            }
        }
        self.write_vertex_struct("Vertex", &per_vertex);
        self.write_vertex_struct("Instance", &per_instance);
    }

    fn stored_attribute(
        &self,
        variable: &'a Variable,
        options: Option<&AttributeOptions>,
    ) -> Result<StoredAttribute<'a>, Diagnostic> {
        let declaration = docs::declaration(variable);
        let refuse = |reason| {
            let way_out = format!("leave it out with `attributes = {{ {} = skip }}`", variable.name);
            Err(error(self.input.name_span, format!("{declaration} cannot be in `Vertex`, as {reason}; {way_out}")))
        };
        // The graphics APIs feed a location from its first component on.
        if variable.qualifier("component").is_some_and(|component| component.value != Some(0)) {
            return refuse("it starts within a location");
        }
        if variable.location_count() > MAX_LOCATIONS {
            return refuse("it takes too many locations");
        }
        let shape = Shape::of(variable.ty).unwrap_or(Shape::BINDLESS_HANDLE);
        if shape.scalar.is_compact_float() {
            return refuse("no vertex format has its type");
        }
        let format = match options.and_then(|options| options.format.as_ref()) {
            Some(name) => VertexFormat::named(&name.to_string(), shape.scalar, &declaration)
                .map_err(|message| error(name.span(), message))?,
            None => VertexFormat::declared(shape),
        };
        Ok(StoredAttribute {
            variable,
            shape,
            format,
            per_instance: options.is_some_and(|options| options.per_instance),
        })
    }

    fn write_vertex_struct(&mut self, name: &str, attributes: &[StoredAttribute<'a>]) {
        let Some(&StoredAttribute { per_instance, .. }) = attributes.first() else { return };
        let item = RustStruct {
            name: format_ident!("{name}"),
            glsl_name: "",
            summary: format!("The attributes of one {}.", name.to_lowercase()),
            fields: fields(attributes),
        };
        // A 64-bit field would otherwise be aligned to eight bytes, with padding ahead of it.
        let has_64_bit_field = attributes.iter().any(|attribute| attribute.format.is_64_bit());
        let repr = if has_64_bit_field { quote!(C, packed(4)) } else { quote!(C) };
        let (name, definition) = (&item.name, item.definition(self.declarations, &self.derives(&item), repr));
        let (entries, stride) = layout(attributes, self.input.options.api);
        let pod_impls = pod_impls(name, &stride);
        self.items.extend(quote! {
            #definition
            #pod_impls

            impl ::core::default::Default for #name {
                #[inline]
                fn default() -> Self {
                    __rt::Zeroable::zeroed()
                }
            }

            impl __rt::Vertex for #name {
                const LAYOUT: __rt::VertexLayout = Self::LAYOUT;
            }

            impl #name {
                #[doc = "Where each attribute lies in it."]
                pub const LAYOUT: __rt::VertexLayout = __rt::VertexLayout {
                    stride: #stride,
                    per_instance: #per_instance,
                    attributes: &[#(#entries),*],
                };
            }
        });
    }
}

fn fields<'a>(attributes: &[StoredAttribute<'a>]) -> Vec<Field<'a>> {
    let glsl_names: Vec<_> = attributes.iter().map(|attribute| attribute.variable.name.as_str()).collect();
    let names = Scope::default().name_all(&glsl_names, Case::Field);
    let mut fields = Vec::new();
    for (&StoredAttribute { variable, shape, format, .. }, name) in attributes.iter().zip(names) {
        let column = format.rust_type();
        let element = if shape.columns > 1 { array_of(column, shape.columns) } else { column };
        let ty = array_type(element, &variable.array_sizes);
        fields.push(Field { index: fields.len(), variable, name, ty });
    }
    fields
}

/// The runtime's `VertexAttribute` for each column of each element of `attributes`, and the size of them all.
fn layout(attributes: &[StoredAttribute], api: Api) -> (Vec<TokenStream>, Literal) {
    let (mut entries, mut size) = (Vec::new(), 0);
    for StoredAttribute { variable, shape, format, .. } in attributes {
        // A `dvec3` or `dvec4` input takes two locations in Vulkan, but one in OpenGL (GLSL 4.60, section 4.4.1).
        let locations_per_column = if api == Api::Vulkan { shape.scalar.locations(shape.rows) } else { 1 };
        let runtime_format = format.runtime_value(shape.scalar);
        for column in 0..variable.location_count() {
            let location = variable.location.unwrap_or(0).saturating_add(column * locations_per_column);
            let (location, offset) = (Literal::u32_unsuffixed(location), Literal::usize_unsuffixed(size));
            entries.push(quote! {
                __rt::VertexAttribute { location: #location, offset: #offset, format: #runtime_format }
            });
            size += format.size();
        }
    }
    (entries, Literal::usize_unsuffixed(size))
}
