//! Where each layout qualifier may stand, and since when (the table in GLSL 4.60, section 4.4).

use glasswing_reflect::vocabulary::ImageFormat;
use glasswing_reflect::vocabulary::Stage::{self, *};

use self::DeclarationKind::*;
use super::Extension::{self, *};
use super::layout::LayoutGroup;
use super::layout::LayoutKey::{self, *};
use super::qualifiers::Storage;
use super::{Gate, feature};

/// The kinds of declaration.
#[derive(Clone, Copy, PartialEq)]
pub enum DeclarationKind {
    /// `layout(...) uniform;`, and the like.
    Defaults,
    Global,
    Block,
    BlockMember,
    /// A member of a struct.
    Field,
    Local,
    Parameter,
    /// The result of a function.
    Result,
}

const ENHANCED: Gate = Gate::desktop(440).or(&[ARB_enhanced_layouts]);
const BINDLESS: Gate = Gate::extension(&[ARB_bindless_texture]);

/// The gate of `key` on a declaration of this kind and storage, if it may be there in any version.
pub fn layout_gate(key: LayoutKey, kind: DeclarationKind, storage: Storage, stage: Stage) -> Option<Gate> {
    match (kind, storage) {
        (Global, Storage::Uniform) | (BlockMember, Storage::ResourceHeap) if let Format(format) = key => {
            Some(format_gate(format))
        }
        (Defaults, Storage::Plain) if key == PrimitiveCulling => {
            Some(Gate::extension(&[EXT_ray_flags_primitive_culling]))
        }
        (_, Storage::ResourceHeap | Storage::SamplerHeap) => match (key, kind) {
            (HeapOffset, Block) | (Offset | DescriptorSize, BlockMember) | (RowMajor | ColumnMajor, _) => {
                Some(Gate::ALWAYS)
            }
            _ => None,
        },
        (Global, Storage::TileImage) => (key == Location).then_some(Gate::ALWAYS),
        (Global | Block, Storage::Spirv) => matches!(key, Location | Binding | Set).then_some(Gate::ALWAYS),
        (Global, Storage::Uniform) | (_, Storage::Buffer) if key.group() != LayoutGroup::Format => {
            resource(key, kind, storage)
        }
        (Defaults | Block, _) | (Result, _) if key.group() == LayoutGroup::Format => None,
        _ if key.group() == LayoutGroup::Format => Some(BINDLESS),
        (Result, _) => (key == Index).then_some(Gate::desktop(430).or(&[ARB_explicit_uniform_location])),
        (Field | Local | Parameter, _) => None,
        (_, Storage::Uniform | Storage::Buffer | Storage::Shared) => resource(key, kind, storage),
        (Defaults, Storage::In) => input_mode(key, stage),
        (Defaults, Storage::Out) => output_mode(key, stage).or_else(|| capture(key, kind, stage)),
        (_, Storage::In) => interface(key, kind, storage, stage),
        (_, Storage::Out | Storage::InOut) => {
            interface(key, kind, storage, stage).or_else(|| capture(key, kind, stage))
        }
        (Global | Block, _) if storage.is_ray_data() => {
            (key == Location && storage != Storage::HitAttribute).then_some(Gate::ALWAYS)
        }
        (Global, Storage::Const) => (key == ConstantId).then_some(Gate::VULKAN),
        // `gl_LastFragData` is redeclared without a storage qualifier.
        (Global, Storage::Plain) if key == Noncoherent => interface(key, kind, Storage::InOut, stage),
        _ => None,
    }
}

fn resource(key: LayoutKey, kind: DeclarationKind, storage: Storage) -> Option<Gate> {
    const SCALAR: Gate = Gate::extension(&[EXT_scalar_block_layout]);
    Some(match (key, kind, storage) {
        (Location, Global, Storage::Uniform) => Gate::since(430, 310).or(&[ARB_explicit_uniform_location]),
        (Binding, Global | Block, Storage::Uniform | Storage::Buffer) => Gate::since(420, 310).or(&[
            ARB_shading_language_420pack,
            ARB_shader_atomic_counters,
            ARB_shader_storage_buffer_object,
        ]),
        (Set, Global | Block, Storage::Uniform | Storage::Buffer) | (PushConstant, Block, Storage::Uniform) => {
            Gate::VULKAN
        }
        (DescriptorHeap | DescriptorStride, Global | Block, Storage::Uniform | Storage::Buffer) => {
            Gate::extension(&[EXT_descriptor_heap])
        }
        (BufferType, Block, Storage::Uniform | Storage::Buffer) => Gate::extension(&[EXT_structured_descriptor_heap]),
        (ShaderRecord, Block, Storage::Buffer) => Gate::extension(&[EXT_ray_tracing]).stages(feature::RAY_STAGES),
        (InputAttachmentIndex, Global, Storage::Uniform) => Gate::VULKAN.stages(&[Fragment]),
        (Offset, Global, Storage::Uniform) => Gate::since(420, 310).or(&[ARB_shader_atomic_counters]),
        (Offset, BlockMember, _) | (Align, Block | BlockMember, _) => ENHANCED.or_vulkan(),
        (BufferReference | BufferReferenceAlign, Block, Storage::Buffer) => Gate::extension(&[EXT_buffer_reference]),
        (Shared | Packed, Defaults | Block, _) => feature::UNIFORM_BLOCKS.gate.or(BLOCKS).not_vulkan(),
        (Std430, Defaults | Block, Storage::Uniform) | (Scalar, Defaults | Block, _) => SCALAR,
        (Std140 | Std430, Defaults | Block, _) | (RowMajor | ColumnMajor, Defaults | Block | BlockMember, _) => {
            feature::UNIFORM_BLOCKS.gate.or(BLOCKS)
        }
        (_, Defaults | Global, Storage::Uniform) if key.group() == LayoutGroup::Bindless => BINDLESS,
        _ => return None,
    })
}

const BLOCKS: &[Extension] = &[ARB_uniform_buffer_object, ARB_shader_storage_buffer_object];

fn format_gate(format: ImageFormat) -> Gate {
    use ImageFormat::*;
    match format {
        Rgba32f | Rgba16f | R32f | Rgba8 | Rgba8Snorm | Rgba32i | Rgba16i | Rgba8i | R32i | Rgba32ui | Rgba16ui
        | Rgba8ui | R32ui => Gate::since(420, 310).or(&[ARB_shader_image_load_store]),
        R64i | R64ui => Gate::extension(&[EXT_shader_image_int64]),
        _ => Gate::desktop(420).or(&[ARB_shader_image_load_store, NV_image_formats]),
    }
}

fn interface(key: LayoutKey, kind: DeclarationKind, storage: Storage, stage: Stage) -> Option<Gate> {
    let is_input = storage == Storage::In;
    Some(match (key, kind, stage) {
        (Location, Global, _) if stage == if is_input { Vertex } else { Fragment } => feature::ATTRIBUTE_LOCATIONS.gate,
        (Location, Global, _) => Gate::since(410, 310).or(&[ARB_separate_shader_objects, EXT_separate_shader_objects]),
        (Location, Block, _) => {
            Gate::since(410, 310).or(&[ARB_separate_shader_objects, EXT_separate_shader_objects, ARB_enhanced_layouts])
        }
        (Location, BlockMember, _) => Gate::since(440, 310).or(&[ARB_enhanced_layouts]),
        (Component, Global | BlockMember, _) => ENHANCED,
        (OriginUpperLeft | PixelCenterInteger, Global, Fragment) if is_input => {
            Gate::desktop(150).or(&[ARB_fragment_coord_conventions])
        }
        _ if is_input => return None,
        (Index, Global, Fragment) => {
            Gate::desktop(330).or(&[ARB_explicit_attrib_location, ARB_blend_func_extended, EXT_blend_func_extended])
        }
        (DepthAny | DepthGreater | DepthLess | DepthUnchanged, Global, Fragment) => {
            Gate::desktop(420).or(&[ARB_conservative_depth, AMD_conservative_depth, EXT_conservative_depth])
        }
        (Noncoherent, Global, Fragment) if storage == Storage::InOut => {
            Gate::extension(&[EXT_shader_framebuffer_fetch_non_coherent])
        }
        (Yuv, Global, Fragment) => Gate::extension(&[EXT_YUV_target]),
        (ViewportRelative, Global | BlockMember, _) => Gate::extension(&[NV_viewport_array2]),
        (SecondaryViewOffset, Global | BlockMember, _) => Gate::extension(&[NV_stereo_view_rendering]),
        _ => return None,
    })
}

/// Transform feedback and streams.
fn capture(key: LayoutKey, kind: DeclarationKind, stage: Stage) -> Option<Gate> {
    match (key, stage) {
        _ if stage == Fragment || stage.has_work_groups() => None,
        (XfbBuffer | XfbStride, _) => Some(ENHANCED),
        (XfbOffset, _) if kind != Defaults => Some(ENHANCED),
        (Stream, Geometry) => Some(Gate::desktop(400).or(&[ARB_gpu_shader5])),
        _ => None,
    }
}

fn input_mode(key: LayoutKey, stage: Stage) -> Option<Gate> {
    Some(match (stage, key) {
        (Vertex, NumViews) => Gate::extension(&[OVR_multiview]),
        (TessEvaluation, Triangles | Quads | Isolines | PointMode | Cw | Ccw)
        | (TessEvaluation, EqualSpacing | FractionalEvenSpacing | FractionalOddSpacing)
        | (Geometry, Points | Lines | LinesAdjacency | Triangles | TrianglesAdjacency)
        | (Compute | Task | Mesh, LocalSizeX | LocalSizeY | LocalSizeZ) => Gate::ALWAYS,
        (Geometry, Invocations) => Gate::since(400, 310).or(&[ARB_gpu_shader5]),
        (Fragment, EarlyFragmentTests) => Gate::since(420, 310).or(&[ARB_shader_image_load_store]),
        (Fragment, PostDepthCoverage) => Gate::extension(&[ARB_post_depth_coverage, EXT_post_depth_coverage]),
        (Fragment, _) if key.group() == LayoutGroup::Interlock => Gate::extension(&[ARB_fragment_shader_interlock]),
        (Compute | Task | Mesh, LocalSizeXId | LocalSizeYId | LocalSizeZId) => Gate::VULKAN,
        (Compute, LocalSizeVariable) => Gate::extension(&[ARB_compute_variable_group_size]),
        (Compute, DerivativeGroupQuadsNV | DerivativeGroupLinearNV) => {
            Gate::extension(&[NV_compute_shader_derivatives])
        }
        (Compute | Task | Mesh, DerivativeGroupQuads | DerivativeGroupLinear) => {
            Gate::extension(&[KHR_compute_shader_derivatives])
        }
        (Fragment, FullQuads | QuadDerivatives) => Gate::extension(&[EXT_shader_quad_control]),
        (Fragment, NonCoherentColorRead | NonCoherentDepthRead | NonCoherentStencilRead) => {
            Gate::extension(&[EXT_shader_tile_image])
        }
        _ => return None,
    })
}

fn output_mode(key: LayoutKey, stage: Stage) -> Option<Gate> {
    match (stage, key) {
        (Mesh, Points | Lines | Triangles | MaxVertices | MaxPrimitives)
        | (TessControl, Vertices)
        | (Geometry, Points | LineStrip | TriangleStrip | MaxVertices) => Some(Gate::ALWAYS),
        (Fragment, _) if (BlendSupportMultiply..=BlendSupportAllEquations).contains(&key) => {
            Some(Gate::es(320).or(&[KHR_blend_equation_advanced]))
        }
        _ => None,
    }
}
