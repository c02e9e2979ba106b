//! The Rust type of each variable, and the plain struct behind a GLSL struct or block.

use glasswing_core::reflect::{Dimension, Image, ImageClass, Type, Variable};

use super::names::{Case, Scope};
use super::numbers::{Shape, array_type};
use super::{Writer, docs};

/// A field of a generated struct.
pub(super) struct Field<'a> {
    /// Its position in the table, which also has the members that get no field.
    pub index: usize,
    pub variable: &'a Variable,
    pub name: String,
    pub ty: String,
}

/// A struct to write.
pub(super) struct Struct<'a> {
    pub name: String,
    /// The GLSL struct or block that it stands for; empty if its fields are globals.
    pub glsl_name: &'a str,
    pub summary: String,
    pub fields: Vec<Field<'a>>,
}

impl<'a> Writer<'a> {
    /// The fields for `variables`, of which those that the application cannot set by value have none.
    pub(super) fn fields(&mut self, variables: &'a [Variable]) -> Vec<Field<'a>> {
        let mut fields = Vec::with_capacity(variables.len());
        for (index, variable) in variables.iter().enumerate() {
            if let Some(ty) = self.rust_type(variable) {
                fields.push(Field { index, variable, name: String::new(), ty });
            }
        }
        let names: Vec<_> = fields.iter().map(|field| field.variable.name.as_str()).collect();
        for (field, name) in fields.iter_mut().zip(Scope::default().name_all(&names, Case::Field)) {
            field.name = name;
        }
        fields
    }

    pub(super) fn rust_type(&mut self, variable: &'a Variable) -> Option<String> {
        if variable.is_runtime_array() {
            None
        } else {
            Some(array_type(self.base_type(variable)?, &variable.array_sizes))
        }
    }

    /// The type of `variable` without its array dimensions. A struct is written when it is first needed.
    pub(super) fn base_type(&mut self, variable: &'a Variable) -> Option<String> {
        let library = self.input.rust.types;
        match variable.ty {
            Type::Struct => Some(self.struct_type(variable).0),
            Type::Image(_) if variable.placement.is_some() => Some(Shape::HANDLE.rust_type(library)),
            Type::Image(image) => Some(texture_type(image)),
            ty => Shape::of(ty).map(|shape| shape.rust_type(library)),
        }
    }

    /// The name and fields of the struct that is the type of `variable`.
    pub(super) fn struct_type(&mut self, variable: &'a Variable) -> (String, Vec<Field<'a>>) {
        let fields = self.fields(&variable.fields);
        let glsl_name = if is_anonymous(variable) { &variable.name } else { &variable.type_name };
        let mut key = glsl_name.clone();
        for Field { index, name, ty, .. } in &fields {
            emit!(key, ",{index}{name}:{ty}");
        }
        if let Some(name) = self.structs.get(&key) {
            return (name.clone(), fields);
        }
        let name = self.types.name_type(glsl_name, "Struct");
        self.structs.insert(key, name.clone());
        let item = Struct { name, glsl_name, summary: format!("The GLSL struct `{glsl_name}`."), fields };
        match self.take_shared(glsl_name) {
            Some(shared) => self.write_shared_struct(&item, shared),
            None => self.write_struct(&item, "&[]"),
        }
        (item.name, item.fields)
    }

    /// Writes the structs that are not in the interface.
    pub(super) fn write_other_structs(&mut self) {
        for variable in &self.declarations.structs {
            if !is_anonymous(variable) && !self.written.contains(variable.name.as_str()) {
                self.struct_type(variable);
            }
        }
    }

    /// Writes a struct whose `Default` has the initializers of the table at `initializers`.
    pub(super) fn write_struct(&mut self, item: &Struct, initializers: &str) {
        // With the fields in order, neighbours are copied into a buffer together.
        self.write_definition(item, "#[repr(C)]");
        emit!(
            self.out,
            "impl ::core::default::Default for {}{{#[inline]fn default()->Self{{__rt::initial::<Shader,Self>({initializers})}}}}",
            item.name
        );
        self.write_value_impl(item);
    }

    pub(super) fn write_definition(&mut self, item: &Struct, attributes: &str) {
        self.out += &self.struct_docs(item);
        emit!(self.out, "#[derive(Clone,Copy,Debug,PartialEq)]{attributes}pub struct {}{{", item.name);
        for Field { variable, name, ty, .. } in &item.fields {
            let comment = self.declarations.doc(item.glsl_name, &variable.name);
            emit!(self.out, "{}pub {name}:{ty},", docs::attribute(comment, &docs::declaration(variable)));
        }
        self.out.push('}');
    }

    pub(super) fn struct_docs(&self, item: &Struct) -> String {
        docs::attribute(self.declarations.doc("", item.glsl_name), &item.summary)
    }

    /// Ties each field to its position in the table.
    pub(super) fn write_value_impl(&mut self, item: &Struct) {
        let (mut reads, mut visits) = (String::new(), String::new());
        for Field { index, name, .. } in &item.fields {
            emit!(reads, "{name}:m.get({index}),");
            emit!(visits, "f.field({index},&self.{name});");
        }
        emit!(
            self.out,
            "impl __rt::Value<Shader> for {}{{\
                #[inline]fn read(r:&mut __rt::Reader)->Self{{let mut m=r.members::<Shader>();Self{{{reads}}}}}\
                #[inline(always)]fn visit_fields<__V:__rt::Visitor>(&self,mut f:__rt::Fields<Shader,__V>){{{visits}}}\
            }}",
            item.name
        );
    }
}

fn is_anonymous(variable: &Variable) -> bool {
    variable.type_name.ends_with('}')
}

fn texture_type(image: Image) -> String {
    let class = if image.class == ImageClass::Storage { "Image" } else { "Texture" };
    let dimension = match image.dimension {
        Dimension::D1 => "1d",
        Dimension::D2 => "2d",
        Dimension::D3 => "3d",
        Dimension::Cube => "Cube",
        Dimension::Rect => "Rect",
        Dimension::Buffer => "Buffer",
        Dimension::External | Dimension::ExternalYuv => "External",
    };
    let (multisample, array) =
        (if image.multisample { "Multisample" } else { "" }, if image.array { "Array" } else { "" });
    format!("__rt::texture::{class}{dimension}{multisample}{array}")
}
