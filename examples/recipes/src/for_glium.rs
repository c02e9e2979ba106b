//! A module's program, vertices and uniforms in glium's types.

use std::borrow::Cow;
use std::error::Error;

use glasswing::reflect::{Stage, Variable};
use glasswing::visit::{Numbers, Visitor};
use glasswing::{Block, Conversion, Module, Vertex, VertexAttribute, VertexComponent};
use glium::backend::Facade;
use glium::uniforms::UniformValue;
use glium::vertex::{AttributeType, VertexBuffer, VertexFormat};
use glium::{Program, ProgramCreationError};

/// The program of one variant, from the module's first target.
pub fn program<M: Module>(facade: &impl Facade, variant: M::Variant) -> Result<Program, ProgramCreationError> {
    let glsl = |stage| M::code(variant)[0].glsl(stage);
    let [vertex, fragment] = [Stage::Vertex, Stage::Fragment].map(|stage| glsl(stage).expect("glium needs the stage"));
    Program::from_source(facade, vertex, fragment, glsl(Stage::Geometry))
}

/// The format of `V`. glium wants it to be `'static`, so each call leaks one: keep the result.
pub fn vertex_format<M: Module, V: Vertex>() -> VertexFormat {
    use AttributeType::*;
    let describe = |&VertexAttribute { location, offset, format }| {
        let variable = M::REFLECTION.attribute_at(location).expect("`V` is the module's own");
        let types = match (variable.location_count(), format.component, format.conversion) {
            (1, VertexComponent::F32, _) => [F32, F32F32, F32F32F32, F32F32F32F32],
            (1, VertexComponent::U8, Conversion::Normalized | Conversion::Integer) => [U8, U8U8, U8U8U8, U8U8U8U8],
            (1, VertexComponent::I32, Conversion::Integer) => [I32, I32I32, I32I32I32, I32I32I32I32],
            (1, VertexComponent::U32, Conversion::Integer) => [U32, U32U32, U32U32U32, U32U32U32U32],
            _ => panic!("this recipe has no format for the attribute `{}`", variable.name),
        };
        let (ty, is_normalized) = (types[format.count as usize - 1], format.conversion == Conversion::Normalized);
        // The location -1 has glium look for the name.
        (Cow::Borrowed(variable.output_name), offset as usize, -1, ty, is_normalized)
    };
    Vec::from_iter(V::LAYOUT.attributes.iter().map(describe)).leak()
}

/// A buffer of `vertices`.
///
/// # Safety
/// `format` must be the [`vertex_format`] of `V`.
pub unsafe fn vertex_buffer<V: Vertex + Send>(
    facade: &impl Facade,
    format: VertexFormat,
    vertices: &[V],
) -> Result<VertexBuffer<V>, Box<dyn Error>> {
    Ok(unsafe { VertexBuffer::new_raw(facade, vertices, format, size_of::<V>()) }?)
}

/// What `draw` takes: a module's `Uniforms`, and glium's value for each sampler, as `Uniforms::PICTURE.variable()`.
pub struct Uniforms<'a, U>(pub &'a U, pub &'a [(&'a Variable, UniformValue<'a>)]);

impl<U: Block> glium::uniforms::Uniforms for Uniforms<'_, U> {
    fn visit_values<'a, F: FnMut(&str, UniformValue<'a>)>(&'a self, mut take: F) {
        for uniform in U::FIELDS {
            assert!(uniform.fields.is_empty() && uniform.array_sizes.len() < 2, "`{}` is too deep", uniform.name);
        }
        self.0.visit(&mut Values(|name: &str, value| take(name, value)));
        self.1.iter().for_each(|&(sampler, texture)| take(sampler.output_name, texture));
    }
}

struct Values<F>(F);

impl<F: FnMut(&str, UniformValue<'static>)> Visitor for Values<F> {
    fn numbers(&mut self, variable: &Variable, _: usize, numbers: Numbers<'_>) {
        // glium knows each element of an array by a name of its own.
        for index in 0..variable.element_count() as usize {
            match (variable.array_sizes, element(variable, numbers, index)) {
                ([], value) => self.0(variable.output_name, value),
                (_, value) => self.0(&format!("{}[{index}]", variable.output_name), value),
            }
        }
    }
}

fn element(variable: &Variable, numbers: Numbers<'_>, index: usize) -> UniformValue<'static> {
    fn nth<A: bytemuck::Pod, T: bytemuck::Pod>(values: &[A], index: usize) -> T {
        bytemuck::cast_slice(values)[index]
    }
    match (numbers, variable.type_name) {
        (Numbers::F32(values), "float") => UniformValue::Float(values[index]),
        (Numbers::F32(values), "vec2") => UniformValue::Vec2(nth(values, index)),
        (Numbers::F32(values), "vec3") => UniformValue::Vec3(nth(values, index)),
        (Numbers::F32(values), "vec4") => UniformValue::Vec4(nth(values, index)),
        (Numbers::F32(values), "mat2") => UniformValue::Mat2(nth(values, index)),
        (Numbers::F32(values), "mat3") => UniformValue::Mat3(nth(values, index)),
        (Numbers::F32(values), "mat4") => UniformValue::Mat4(nth(values, index)),
        (Numbers::I32(values), "int") => UniformValue::SignedInt(values[index]),
        (Numbers::U32(values), "uint") => UniformValue::UnsignedInt(values[index]),
        (Numbers::Bool(values), "bool") => UniformValue::Bool(values[index]),
        _ => panic!("this recipe has no type for the uniform `{}`", variable.name),
    }
}
