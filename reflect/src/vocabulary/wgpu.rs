//! What a module can need of a wgpu device.

use super::format::ImageFormat;
use super::plain_enums::plain_enums;

macro_rules! features {
    ($($feature:ident $name:literal,)*) => {
        plain_enums! {
            /// One of `wgpu::Features`.
            #[non_exhaustive]
            pub enum WgpuFeature {
                $(#[doc = concat!("`", $name, "`")] #[cfg_attr(feature = "serde", serde(rename = $name))] $feature,)*
            }
        }

        impl WgpuFeature {
            /// Its name in `wgpu::Features`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$feature => $name,)* }
            }
        }
    };
}

features! {
    BufferBindingArray "BUFFER_BINDING_ARRAY",
    ClipDistances "CLIP_DISTANCES",
    DualSourceBlending "DUAL_SOURCE_BLENDING",
    Immediates "IMMEDIATES",
    MemoryDecorationCoherent "MEMORY_DECORATION_COHERENT",
    MemoryDecorationVolatile "MEMORY_DECORATION_VOLATILE",
    Multiview "MULTIVIEW",
    PrimitiveIndex "PRIMITIVE_INDEX",
    SampledTextureAndStorageBufferArrayNonUniformIndexing "SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING",
    ShaderBarycentrics "SHADER_BARYCENTRICS",
    ShaderDrawIndex "SHADER_DRAW_INDEX",
    ShaderEarlyDepthTest "SHADER_EARLY_DEPTH_TEST",
    ShaderF16 "SHADER_F16",
    ShaderF64 "SHADER_F64",
    ShaderFloat32Atomic "SHADER_FLOAT32_ATOMIC",
    ShaderI16 "SHADER_I16",
    ShaderInt64 "SHADER_INT64",
    ShaderInt64AtomicAllOps "SHADER_INT64_ATOMIC_ALL_OPS",
    ShaderPerVertex "SHADER_PER_VERTEX",
    StorageResourceBindingArray "STORAGE_RESOURCE_BINDING_ARRAY",
    StorageTextureArrayNonUniformIndexing "STORAGE_TEXTURE_ARRAY_NON_UNIFORM_INDEXING",
    Subgroup "SUBGROUP",
    SubgroupBarrier "SUBGROUP_BARRIER",
    SubgroupVertex "SUBGROUP_VERTEX",
    TextureAdapterSpecificFormatFeatures "TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES",
    TextureAtomic "TEXTURE_ATOMIC",
    TextureBindingArray "TEXTURE_BINDING_ARRAY",
    TextureFormat16BitNorm "TEXTURE_FORMAT_16BIT_NORM",
    TextureInt64Atomic "TEXTURE_INT64_ATOMIC",
    UniformBufferBindingArrays "UNIFORM_BUFFER_BINDING_ARRAYS",
    VertexWritableStorage "VERTEX_WRITABLE_STORAGE",
}

impl WgpuFeature {
    /// Whether WebGPU has it too. A browser's adapter may still lack it.
    pub const fn is_in_webgpu(self) -> bool {
        use WgpuFeature::*;
        matches!(self, ClipDistances | DualSourceBlending | Immediates | PrimitiveIndex | ShaderF16)
    }
}

impl ImageFormat {
    /// Its name in WGSL, if wgpu has it.
    #[rustfmt::skip]
    pub const fn wgsl_name(self) -> Option<&'static str> {
        use ImageFormat::*;
        Some(match self {
            Rgba32f => "rgba32float", Rg32f => "rg32float", R32f => "r32float",
            Rgba16f => "rgba16float", Rg16f => "rg16float", R16f => "r16float",
            Rgba16 => "rgba16unorm", Rg16 => "rg16unorm", R16 => "r16unorm",
            Rgba8 => "rgba8unorm", Rg8 => "rg8unorm", R8 => "r8unorm",
            Rgba16Snorm => "rgba16snorm", Rg16Snorm => "rg16snorm", R16Snorm => "r16snorm",
            Rgba8Snorm => "rgba8snorm", Rg8Snorm => "rg8snorm", R8Snorm => "r8snorm",
            Rgba32i => "rgba32sint", Rg32i => "rg32sint", R32i => "r32sint",
            Rgba16i => "rgba16sint", Rg16i => "rg16sint", R16i => "r16sint",
            Rgba8i => "rgba8sint", Rg8i => "rg8sint", R8i => "r8sint",
            Rgba32ui => "rgba32uint", Rg32ui => "rg32uint", R32ui => "r32uint",
            Rgba16ui => "rgba16uint", Rg16ui => "rg16uint", R16ui => "r16uint",
            Rgba8ui => "rgba8uint", Rg8ui => "rg8uint", R8ui => "r8uint",
            R11fG11fB10f => "rg11b10ufloat", Rgb10A2 => "rgb10a2unorm", Rgb10A2ui => "rgb10a2uint", R64ui => "r64uint",
            R64i => return None,
        })
    }

    /// Whether every WebGPU device has storage textures of this format.
    #[doc(hidden)]
    pub const fn is_in_every_webgpu(self) -> bool {
        use ImageFormat::*;
        matches!(self, Rgba8 | Rgba8Snorm | Rgba8i | Rgba8ui | Rgba16f | Rgba16i | Rgba16ui)
            || matches!(self, R32f | R32i | R32ui | Rg32f | Rg32i | Rg32ui | Rgba32f | Rgba32i | Rgba32ui)
    }

    #[doc(hidden)]
    pub const fn is_16_bit_normalized(self) -> bool {
        use ImageFormat::*;
        matches!(self, Rgba16 | Rg16 | R16 | Rgba16Snorm | Rg16Snorm | R16Snorm)
    }
}
