//! The entries of bind group layouts.

use alloc::vec::Vec;
use core::num::NonZeroU32;

use wgpu::{BindingType, BufferBindingType, SamplerBindingType, TextureFormat, TextureViewDimension};

use crate::descriptors::{self, ResourceKind};
use crate::reflect::{
    Access, Descriptor, Dimension, Image, ImageClass, ImageFormat, Reflection, Scalar, Stage, Stages, Type, Variable,
    WgpuFeature,
};

/// The entries of each bind group, by its number. An entry is visible to the stages that use it, a buffer has the
/// least size that the shader needs, and the rest is as the `bindings` option says.
///
/// With the `reload` feature every stage sees each uniform buffer, and each resource that none uses yet, so that an edit
/// can start to use one. A vertex shader never gets one that it could write.
pub fn layout_entries(reflection: &Reflection) -> Vec<Vec<wgpu::BindGroupLayoutEntry>> {
    let mut groups = Vec::new();
    for resource in descriptors::resources(reflection) {
        // An image without a format that wgpu has is unused, or the shader would have been rejected.
        let Some(ty) = binding_type(resource.kind, resource.descriptor) else { continue };
        let mut stages = resource.stages;
        if cfg!(feature = "reload")
            && (stages.is_empty() || matches!(resource.kind, ResourceKind::UniformBuffer { .. }))
        {
            let is_storage = matches!(
                ty,
                BindingType::StorageTexture { .. } | BindingType::Buffer { ty: BufferBindingType::Storage { .. }, .. }
            );
            let others = reflection.stages.iter().filter(|info| !is_storage || info.stage != Stage::Vertex);
            others.for_each(|info| stages |= Stages::only(info.stage));
        }
        let (group, visibility) = (resource.descriptor.set as usize, visibility(stages));
        let count = resource.descriptor.count.or(resource.count);
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: count.filter(|_| resource.descriptor.element_binding.is_none()).and_then(NonZeroU32::new),
        };
        // The resources come in the order of their groups, so this never shrinks the list.
        groups.resize_with(group + 1, Vec::new);
        groups[group].push(entry(resource.descriptor.binding, ty));
        if let Some((second, count)) = resource.descriptor.element_binding.zip(count) {
            groups[group].extend((second..second + count - 1).map(|binding| entry(binding, ty)));
        }
        if let (Some(binding), ResourceKind::Opaque(variable)) = (resource.descriptor.sampler_binding, resource.kind) {
            groups[group].push(entry(binding, sampler(variable.ty, resource.descriptor)));
        }
    }
    groups
}

/// What a device needs for a module, to ask for when it is made. [`Reflection::runs_in_browser`] tells whether WebGPU
/// has all of it.
pub fn features(reflection: &Reflection) -> wgpu::Features {
    let flag = |feature: &WgpuFeature| wgpu::Features::from_name(feature.name()).expect("wgpu has each feature");
    reflection.wgpu_features.iter().map(flag).fold(wgpu::Features::empty(), |all, one| all | one)
}

/// The bytes that the push constants take, which wgpu calls immediates.
pub fn immediate_size(reflection: &Reflection) -> u32 {
    reflection.push_constants().map_or(0, |block| {
        block.size.next_multiple_of(descriptors::alignment(block.fields).max(wgpu::IMMEDIATE_DATA_ALIGNMENT))
    })
}

pub(super) fn visibility(stages: Stages) -> wgpu::ShaderStages {
    let flag = |stage| match stage {
        Stage::Vertex => wgpu::ShaderStages::VERTEX,
        Stage::Fragment => wgpu::ShaderStages::FRAGMENT,
        Stage::Compute => wgpu::ShaderStages::COMPUTE,
        _ => wgpu::ShaderStages::NONE,
    };
    stages.iter().map(flag).fold(wgpu::ShaderStages::NONE, |all, one| all | one)
}

fn binding_type(kind: ResourceKind, descriptor: Descriptor) -> Option<BindingType> {
    let buffer = |ty, size: u32| BindingType::Buffer {
        ty,
        has_dynamic_offset: descriptor.dynamic_offset,
        min_binding_size: wgpu::BufferSize::new(size.max(descriptor.min_size).next_multiple_of(4).into()),
    };
    Some(match kind {
        ResourceKind::UniformBuffer { min_size: size } => buffer(BufferBindingType::Uniform, size),
        ResourceKind::StorageBuffer { min_size: size } => {
            buffer(BufferBindingType::Storage { read_only: descriptor.access == Access::ReadOnly }, size)
        }
        ResourceKind::Opaque(variable) => match variable.ty {
            Type::Image(image) if image.class == ImageClass::Storage => storage_texture(variable, image, descriptor)?,
            Type::Image(image) => texture(image, descriptor),
            ty => sampler(ty, descriptor),
        },
    })
}

fn sampler(ty: Type, descriptor: Descriptor) -> BindingType {
    BindingType::Sampler(match ty {
        _ if descriptor.compares => SamplerBindingType::Comparison,
        _ if descriptor.unfilterable => SamplerBindingType::NonFiltering,
        Type::Image(Image { scalar: Scalar::Int | Scalar::Uint, .. }) => SamplerBindingType::NonFiltering,
        _ => SamplerBindingType::Filtering,
    })
}

fn texture(image: Image, descriptor: Descriptor) -> BindingType {
    let sample_type = match image.scalar {
        _ if descriptor.compares => wgpu::TextureSampleType::Depth,
        Scalar::Int => wgpu::TextureSampleType::Sint,
        Scalar::Uint => wgpu::TextureSampleType::Uint,
        _ => wgpu::TextureSampleType::Float {
            filterable: !(image.multisample || descriptor.unfilterable || descriptor.only_fetched),
        },
    };
    BindingType::Texture { sample_type, view_dimension: view_dimension(image), multisampled: image.multisample }
}

fn storage_texture(variable: &Variable, image: Image, descriptor: Descriptor) -> Option<BindingType> {
    let access = match descriptor.access {
        _ if descriptor.atomic => wgpu::StorageTextureAccess::Atomic,
        Access::ReadOnly | Access::SizeOnly => wgpu::StorageTextureAccess::ReadOnly,
        Access::WriteOnly => wgpu::StorageTextureAccess::WriteOnly,
        Access::ReadWrite => wgpu::StorageTextureAccess::ReadWrite,
    };
    let &(_, format) = FORMATS.iter().find(|row| Some(row.0) == variable.format)?;
    Some(BindingType::StorageTexture { access, format, view_dimension: view_dimension(image) })
}

fn view_dimension(image: Image) -> TextureViewDimension {
    match (image.dimension, image.array) {
        (Dimension::D1, _) => TextureViewDimension::D1,
        (Dimension::D3, _) => TextureViewDimension::D3,
        (Dimension::Cube, false) => TextureViewDimension::Cube,
        (Dimension::Cube, true) => TextureViewDimension::CubeArray,
        (_, false) => TextureViewDimension::D2,
        (_, true) => TextureViewDimension::D2Array,
    }
}

#[rustfmt::skip]
const FORMATS: &[(ImageFormat, TextureFormat)] = {
    use {ImageFormat as F, TextureFormat::*};
    &[
        (F::Rgba32f, Rgba32Float), (F::Rg32f, Rg32Float), (F::R32f, R32Float),
        (F::Rgba16f, Rgba16Float), (F::Rg16f, Rg16Float), (F::R16f, R16Float),
        (F::Rgba16, Rgba16Unorm), (F::Rg16, Rg16Unorm), (F::R16, R16Unorm),
        (F::Rgba8, Rgba8Unorm), (F::Rg8, Rg8Unorm), (F::R8, R8Unorm),
        (F::Rgba16Snorm, Rgba16Snorm), (F::Rg16Snorm, Rg16Snorm), (F::R16Snorm, R16Snorm),
        (F::Rgba8Snorm, Rgba8Snorm), (F::Rg8Snorm, Rg8Snorm), (F::R8Snorm, R8Snorm),
        (F::Rgba32i, Rgba32Sint), (F::Rg32i, Rg32Sint), (F::R32i, R32Sint),
        (F::Rgba16i, Rgba16Sint), (F::Rg16i, Rg16Sint), (F::R16i, R16Sint),
        (F::Rgba8i, Rgba8Sint), (F::Rg8i, Rg8Sint), (F::R8i, R8Sint),
        (F::Rgba32ui, Rgba32Uint), (F::Rg32ui, Rg32Uint), (F::R32ui, R32Uint),
        (F::Rgba16ui, Rgba16Uint), (F::Rg16ui, Rg16Uint), (F::R16ui, R16Uint),
        (F::Rgba8ui, Rgba8Uint), (F::Rg8ui, Rg8Uint), (F::R8ui, R8Uint),
        (F::R11fG11fB10f, Rg11b10Ufloat), (F::Rgb10A2, Rgb10a2Unorm), (F::Rgb10A2ui, Rgb10a2Uint), (F::R64ui, R64Uint),
    ]
};
