//! `Vertex` and `Instance`. Each field takes a multiple of four bytes, so they have no padding and are `Pod`.

use glasswing_core::Api;
use glasswing_core::reflect::Variable;
use proc_macro2::Span;

use super::format::Format;
use super::names::{Case, Scope};
use super::numbers::{Shape, array_type};
use super::structs::{Field, Struct};
use super::{Writer, docs, key_name};
use crate::call::options::Attribute;

/// No device has nearly as many.
const MAX_LOCATIONS: u32 = 1024;

/// An attribute that gets a field.
struct Stored<'a> {
    variable: &'a Variable,
    shape: Shape,
    format: Format,
    per_instance: bool,
}

impl<'a> Writer<'a> {
    pub(super) fn write_vertex_structs(&mut self) {
        let (attributes, settings) = (&self.reflection.attributes, &self.input.rust.attributes);
        for Attribute { name, .. } in settings {
            if self.reflection.attribute(&key_name(name)).is_none() {
                self.report_unknown(name, "attribute", attributes.iter().map(|it| it.name.as_str()));
            }
        }
        let mut stored = Vec::new();
        for variable in attributes {
            let setting = settings.iter().find(|setting| key_name(&setting.name) == variable.name);
            if setting.is_none_or(|setting| !setting.skip) {
                match store(variable, setting) {
                    Ok(attribute) => stored.push(attribute),
                    Err(error) => self.errors.push(error),
                }
            }
        }
        let (instance, vertex): (Vec<_>, Vec<_>) = stored.into_iter().partition(|it| it.per_instance);
        self.write_vertex_struct("Vertex", &vertex);
        self.write_vertex_struct("Instance", &instance);
    }

    fn write_vertex_struct(&mut self, name: &str, attributes: &[Stored<'a>]) {
        let Some(&Stored { per_instance, .. }) = attributes.first() else { return };
        let names = Vec::from_iter(attributes.iter().map(|it| it.variable.name.as_str()));
        let names = Scope::default().name_all(&names, Case::Field);
        let fields = attributes.iter().zip(names).enumerate();
        let fields = fields.map(|(index, (it, name))| Field { index, variable: it.variable, name, ty: it.rust_type() });
        let summary = format!("The attributes of one {}.", name.to_lowercase());
        let is_wide = attributes.iter().any(|it| it.format.is_wide());
        let item = Struct { name: name.into(), glsl_name: "", summary, fields: fields.collect() };
        self.write_definition(&item, if is_wide { "#[repr(C,packed(4))]" } else { "#[repr(C)]" });

        let (mut layout, mut offset) = (String::new(), 0);
        for Stored { variable, shape, format, .. } in attributes {
            // In Vulkan, three or four doubles take two locations.
            let is_double = self.input.options.api == Api::Vulkan && shape.scalar.size() * shape.rows > 16;
            let literal = format.literal(shape.scalar);
            for column in 0..variable.location_count() {
                let location = variable.location.unwrap_or(0).saturating_add(column << u32::from(is_double));
                emit!(layout, "__rt::VertexAttribute{{location:{location},offset:{offset},format:{literal}}},");
                offset += format.size();
            }
        }
        emit!(
            self.out,
            "const _:()=__rt::assert_size::<{name}>({offset});\
            unsafe impl __rt::Zeroable for {name}{{}}unsafe impl __rt::Pod for {name}{{}}\
            impl ::core::default::Default for {name}{{#[inline]fn default()->Self{{__rt::Zeroable::zeroed()}}}}\
            impl __rt::Vertex for {name}{{const LAYOUT:__rt::VertexLayout=Self::LAYOUT;}}\
            impl {name}{{#[doc=\"Where each attribute lies in it.\"]pub const LAYOUT:__rt::VertexLayout=\
                __rt::VertexLayout{{stride:{offset},per_instance:{per_instance},attributes:&[{layout}]}};\
            }}"
        );
    }
}

fn store<'a>(variable: &'a Variable, setting: Option<&Attribute>) -> Result<Stored<'a>, syn::Error> {
    let declaration = docs::declaration(variable);
    let refuse = |reason| {
        let way_out = format!("leave it out with `attributes = {{ {} = skip }}`", variable.name);
        Err(syn::Error::new(Span::call_site(), format!("{declaration} cannot be in `Vertex`, as {reason}; {way_out}")))
    };
    if variable.qualifier("component").is_some_and(|component| component.value != Some(0)) {
        return refuse("it starts within a location");
    } else if variable.location_count() > MAX_LOCATIONS {
        return refuse("it takes too many locations");
    }
    let shape = Shape::of(variable.ty).unwrap_or(Shape::HANDLE);
    let format = match setting.and_then(|setting| setting.format.as_ref()) {
        Some(name) => Format::named(&name.to_string(), shape.scalar, &declaration)
            .map_err(|message| syn::Error::new(name.span(), message))?,
        None => Format::declared(shape),
    };
    Ok(Stored { variable, shape, format, per_instance: setting.is_some_and(|setting| setting.per_instance) })
}

impl Stored<'_> {
    fn rust_type(&self) -> String {
        let columns = (self.shape.columns > 1).then_some(self.shape.columns as u32);
        array_type(array_type(self.format.rust_type(), columns.as_slice()), &self.variable.array_sizes)
    }
}
