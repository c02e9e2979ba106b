//! miniquad's descriptions of a module, read from its tables.

use glasswing::reflect::{Scalar, Stage, Type, Variable};
use glasswing::visit::{Numbers, Visitor};
use glasswing::{Block, Conversion, Module, Vertex, VertexComponent};
use miniquad::{
    BufferLayout, Pipeline, PipelineParams, RenderingBackend, ShaderError, ShaderMeta, ShaderSource, TextureId,
    UniformBlockLayout, UniformDesc, UniformType, VertexAttribute, VertexFormat,
};

/// The pipeline of one variant, which reads `V`s from one buffer.
pub fn pipeline<M: Module, V: Vertex>(
    context: &mut dyn RenderingBackend,
    variant: M::Variant,
    parameters: PipelineParams,
) -> Result<Pipeline, ShaderError> {
    let images = samplers::<M>().map(|sampler| sampler.output_name.into()).collect();
    let meta = ShaderMeta { uniforms: UniformBlockLayout { uniforms: uniforms::<M>().collect() }, images };
    let shader = context.new_shader(source::<M>(variant), meta)?;
    Ok(context.new_pipeline(&[BufferLayout::default()], &attributes::<M, V>(), shader, parameters))
}

/// Sets every uniform of the pipeline in use.
pub fn apply_uniforms(context: &mut dyn RenderingBackend, uniforms: &impl Block) {
    let mut all = Vec::new();
    each_uniform(uniforms, |_, words| all.extend_from_slice(words));
    context.apply_uniforms_from_bytes(all.as_ptr().cast(), size_of_val(&all[..]));
}

/// The `images` of `Bindings`. Each texture comes with its sampler, as `Uniforms::PICTURE.variable()`.
pub fn images<M: Module>(textures: &[(&Variable, TextureId)]) -> Vec<TextureId> {
    let texture = |sampler: &Variable| match textures.iter().find(|(given, _)| given.name == sampler.name) {
        Some(&(_, texture)) => texture,
        None => panic!("`{}` has no texture", sampler.name),
    };
    samplers::<M>().map(texture).collect()
}

/// The code of the module's first target.
pub fn source<M: Module>(variant: M::Variant) -> ShaderSource<'static> {
    let glsl = |stage| M::code(variant)[0].glsl(stage).expect("miniquad needs both stages, as GLSL");
    ShaderSource::Glsl { vertex: glsl(Stage::Vertex), fragment: glsl(Stage::Fragment) }
}

/// The uniforms that take textures.
pub fn samplers<M: Module>() -> impl Iterator<Item = &'static Variable> {
    M::REFLECTION.uniforms.iter().filter(|uniform| matches!(uniform.ty, Type::Image(_)))
}

/// The uniforms that take numbers.
pub fn uniforms<M: Module>() -> impl Iterator<Item = UniformDesc> {
    use UniformType::*;
    assert!(M::REFLECTION.blocks.is_empty(), "miniquad has no blocks");
    M::REFLECTION.uniforms.iter().filter_map(|uniform| {
        let ty = match (uniform.ty, uniform.ty.shape()) {
            (Type::Image(_), _) if uniform.array_sizes.is_empty() => return None,
            (_, Some((Scalar::Float, 1, rows))) => [Float1, Float2, Float3, Float4][rows - 1],
            (_, Some((Scalar::Int | Scalar::Bool, 1, rows))) => [Int1, Int2, Int3, Int4][rows - 1],
            (_, Some((Scalar::Float, 4, 4))) => Mat4,
            _ => panic!("miniquad has no type for the uniform `{}`", uniform.name),
        };
        Some(UniformDesc::new(uniform.output_name, ty).array(uniform.element_count() as usize))
    })
}

/// Gives `take` each uniform's components, in the four bytes each that miniquad wants.
pub fn each_uniform(uniforms: &impl Block, take: impl FnMut(&Variable, &[i32])) {
    struct Words<F>(F);

    impl<F: FnMut(&Variable, &[i32])> Visitor for Words<F> {
        fn numbers(&mut self, variable: &Variable, _: usize, numbers: Numbers<'_>) {
            match numbers {
                Numbers::F32(values) => self.0(variable, bytemuck::cast_slice(values)),
                Numbers::I32(values) => self.0(variable, values),
                Numbers::Bool(values) => self.0(variable, &Vec::from_iter(values.iter().map(|&on| i32::from(on)))),
                _ => panic!("miniquad has no type for the uniform `{}`", variable.name),
            }
        }
    }

    uniforms.visit(&mut Words(take));
}

/// miniquad puts each attribute straight after the last, and normalizes none.
fn attributes<M: Module, V: Vertex>() -> Vec<VertexAttribute> {
    use VertexFormat::*;
    let describe = |&glasswing::VertexAttribute { location, format, .. }| {
        let variable = M::REFLECTION.attribute_at(location).expect("`V` is the module's own");
        let format = match (variable.location_count(), format.conversion, format.component, format.count) {
            (1, Conversion::Float, VertexComponent::F32, count) => [Float1, Float2, Float3, Float4][count as usize - 1],
            (1, Conversion::Float, VertexComponent::U8, 4) => Byte4,
            _ => panic!("this recipe has no format for the attribute `{}`", variable.name),
        };
        VertexAttribute::new(variable.output_name, format)
    };
    V::LAYOUT.attributes.iter().map(describe).collect()
}
