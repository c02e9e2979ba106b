//! The gates that several built-ins share.

use crate::language::Extension::{self, *};
use crate::language::Stage::*;
use crate::language::{Gate, Stage};

pub const ALWAYS: Gate = Gate::ALWAYS;
pub const V120: Gate = Gate::since(120, 300);
pub const V130: Gate = Gate::since(130, 300);
pub const SHADER_4: Gate = V130.or(&[EXT_gpu_shader4]);
pub const SHADER_5: Gate = Gate::since(400, 320).or(&[ARB_gpu_shader5, EXT_gpu_shader5, OES_gpu_shader5]);
pub const INTEGER_FUNCTIONS: Gate = Gate::since(400, 310).or(&[ARB_gpu_shader5, MESA_shader_integer_functions]);
pub const INTEGER_MIX: Gate = Gate::since(450, 310).or(&[EXT_shader_integer_mix, ARB_ES3_1_compatibility]);
pub const BIT_ENCODING: Gate = Gate::since(330, 300).or(&[ARB_shader_bit_encoding, ARB_gpu_shader5]);
pub const PACKING: Gate = Gate::since(420, 300).or(&[ARB_shading_language_packing]);
pub const PACKING_4X8: Gate = Gate::since(400, 310).or(&[ARB_shading_language_packing, ARB_gpu_shader5]);
pub const PACKING_UNORM: Gate = Gate::since(400, 300).or(&[ARB_shading_language_packing, ARB_gpu_shader5]);
pub const NOISE: Gate = Gate::desktop(110).not_vulkan();

pub const FP64: Gate = Gate::desktop(400).or(&[ARB_gpu_shader_fp64, EXT_shader_explicit_arithmetic_types_float64]);
pub const INT64: Gate = with(&[ARB_gpu_shader_int64, EXT_shader_explicit_arithmetic_types_int64]);
pub const INT16: Gate = crate::language::feature::INT16_ARITHMETIC.gate;
pub const INT8: Gate = crate::language::feature::INT8_ARITHMETIC.gate;
pub const FP16: Gate = crate::language::feature::FLOAT16_ARITHMETIC.gate;
pub const REPACKING: Gate = with(&[
    EXT_shader_explicit_arithmetic_types_int8,
    EXT_shader_explicit_arithmetic_types_int16,
    EXT_shader_explicit_arithmetic_types_int32,
    EXT_shader_explicit_arithmetic_types_int64,
]);

pub const VERTEX: Gate = ALWAYS.stages(&[Vertex]);
pub const FRAGMENT: Gate = ALWAYS.stages(&[Fragment]);
pub const GEOMETRY: Gate = ALWAYS.stages(&[Geometry]);
pub use crate::language::feature::{GROUP_STAGES, RAY_STAGES};
pub const COMPUTE: Gate = ALWAYS.stages(GROUP_STAGES);
pub const MESH: Gate = ALWAYS.stages(&[Mesh]);
/// The ray tracing stages that know of a hit, that know of a ray, and that can send one.
pub const HIT_STAGES: &[Stage] = &[Intersection, AnyHit, ClosestHit];
pub const TRAVERSAL_STAGES: &[Stage] = &[Intersection, AnyHit, ClosestHit, Miss];
pub const TRACING_STAGES: &[Stage] = &[RayGeneration, ClosestHit, Miss];
pub const RAYS: Gate = with(&[EXT_ray_tracing]);
pub const RAY_FLAGS: Gate = with(&[EXT_ray_tracing, EXT_ray_query]);
pub const QUERIES: Gate = with(&[EXT_ray_query]);
pub const MATRICES: Gate = with(&[KHR_cooperative_matrix]);
pub const TENSORS: Gate = with(&[NV_cooperative_matrix2]);
pub const MORE_MATRICES: Gate = with(&[EXT_cooperative_matrix_maintenance1]);
pub const MESH_DRAW: Gate = Gate::desktop(460).or(&[EXT_mesh_shader]).stages(&[Task, Mesh]);
/// The stages ahead of the rasterizer.
pub const VERTEX_PROCESSING: &[Stage] = &[Vertex, TessControl, TessEvaluation, Geometry];
pub const GRAPHICS: &[Stage] = &[Vertex, TessControl, TessEvaluation, Geometry, Mesh, Fragment];

/// The fixed-function state, which only the compatibility profile keeps.
pub const FIXED: Gate = Gate::desktop(110).until_core(140).not_vulkan();
/// What was deprecated in 1.30 but stayed in the core profile until 4.20.
pub const OLD: Gate = ALWAYS.until_core(420).until_es(300).not_vulkan();
pub const OLD_DESKTOP: Gate = Gate::desktop(110).until_core(420).not_vulkan();
pub const OLD_LOD: Gate = old(Gate::desktop(130).or(&[ARB_shader_texture_lod, EXT_gpu_shader4]));
pub const OLD_3D: Gate = old(Gate::desktop(110).or(&[OES_texture_3D]));
pub const OLD_ARRAY: Gate = old(with(&[EXT_texture_array, EXT_gpu_shader4]));
pub const OLD_RECT: Gate = Gate::desktop(110).not_vulkan();
pub const ARB_LOD: Gate = with(&[ARB_shader_texture_lod]);
pub const EXT_LOD: Gate = old(with(&[EXT_shader_texture_lod]));

pub const GATHER: Gate = Gate::since(400, 310).or(&[ARB_texture_gather, ARB_gpu_shader5]);
pub const GATHER_LOD: Gate = with(&[AMD_texture_gather_bias_lod]);
pub const SPARSE: Gate = with(&[ARB_sparse_texture2]);
pub const CLAMP: Gate = with(&[ARB_sparse_texture_clamp]);
pub const SAMPLES: Gate = Gate::desktop(450).or(&[ARB_shader_texture_image_samples]);
pub const IMAGES: Gate = Gate::since(420, 310).or(&[ARB_shader_image_load_store]);
pub const IMAGE_LOD: Gate = with(&[AMD_shader_image_load_store_lod]);
pub const IMAGE_ATOMICS: Gate = Gate::since(420, 320).or(&[ARB_shader_image_load_store, OES_shader_image_atomic]);

pub const DERIVATIVES: Gate = Gate::since(110, 300).or(&[OES_standard_derivatives]).stages(&[Fragment]);
pub const DERIVATIVE_CONTROL: Gate = Gate::desktop(450).or(&[ARB_derivative_control]).stages(&[Fragment]);
pub const COMPUTE_DERIVATIVES: Gate =
    with(&[NV_compute_shader_derivatives, KHR_compute_shader_derivatives]).stages(GROUP_STAGES);
pub const INTERPOLATE: Gate =
    Gate::since(400, 320).or(&[ARB_gpu_shader5, OES_shader_multisample_interpolation]).stages(&[Fragment]);
pub const SAMPLE_VARIABLES: Gate =
    Gate::since(400, 320).or(&[ARB_sample_shading, OES_sample_variables]).stages(&[Fragment]);
pub const STREAMS: Gate = Gate::desktop(400).or(&[ARB_gpu_shader5]).stages(&[Geometry]);

pub const COUNTERS: Gate = Gate::since(420, 310).or(&[ARB_shader_atomic_counters]).not_vulkan();
pub const COUNTER_OPS: Gate = Gate::desktop(460).not_vulkan();
pub const COUNTER_OPS_ARB: Gate = with(&[ARB_shader_atomic_counter_ops]).not_vulkan();
pub const ATOMICS: Gate = Gate::since(430, 310).or(&[ARB_shader_storage_buffer_object, ARB_compute_shader]);
pub const V430: Gate = Gate::since(430, 310).or(&[ARB_compute_shader]);
pub const SCOPES: Gate = with(&[KHR_memory_scope_semantics]);
pub const INTERLOCK: Gate = with(&[ARB_fragment_shader_interlock]).stages(&[Fragment]);

pub const SUBGROUP: Gate = with(&[KHR_shader_subgroup_basic]);
pub const VOTE: Gate = with(&[KHR_shader_subgroup_vote]);
pub const BALLOT: Gate = with(&[KHR_shader_subgroup_ballot]);
pub const SHUFFLE: Gate = with(&[KHR_shader_subgroup_shuffle]);
pub const RELATIVE: Gate = with(&[KHR_shader_subgroup_shuffle_relative]);
pub const ARITHMETIC: Gate = with(&[KHR_shader_subgroup_arithmetic]);
pub const CLUSTERED: Gate = with(&[KHR_shader_subgroup_clustered]);
pub const QUAD: Gate = with(&[KHR_shader_subgroup_quad]);
pub const ROTATE: Gate = with(&[KHR_shader_subgroup_rotate]);
pub const ARB_VOTE: Gate = with(&[ARB_shader_group_vote]);
pub const ARB_BALLOT: Gate = with(&[ARB_shader_ballot]);
pub const AMD_BALLOT: Gate = with(&[AMD_shader_ballot]);
pub const TRINARY: Gate = with(&[AMD_shader_trinary_minmax]);

pub const QUERY_LOD: Gate = Gate::desktop(400).or(&[ARB_texture_query_lod]).stages(&[Fragment]);
pub const EXPLICIT_VERTEX: Gate = fragment(&[AMD_shader_explicit_vertex_parameter]);
pub const DEMOTE: Gate = fragment(&[EXT_demote_to_helper_invocation]);

pub const CONTROL: Gate = ALWAYS.stages(&[TessControl]);
pub const EVALUATION: Gate = ALWAYS.stages(&[TessEvaluation]);
pub const TESSELLATION: Gate = ALWAYS.stages(&[TessControl, TessEvaluation]);
/// The stages that can feed the rasterizer.
pub const LAST_STAGES: &[Stage] = &[Vertex, TessEvaluation, Geometry];
pub const FIXED_VERTEX: Gate = FIXED.stages(&[Vertex]);
pub const FIXED_VARYING: Gate = FIXED.stages(LAST_STAGES);
pub const FIXED_FRAGMENT: Gate = FIXED.stages(&[Fragment]);

pub const INSTANCING: Gate =
    Gate::since(140, 300).or(&[ARB_draw_instanced, EXT_gpu_shader4]).stages(&[Vertex]).not_vulkan();
pub const BASE_VERTEX: Gate = Gate::desktop(460).or(&[ANGLE_base_vertex_base_instance]).stages(&[Vertex]);
pub const GEOMETRY_POINT_SIZE: Gate =
    Gate::desktop(110).or(&[EXT_geometry_point_size, OES_geometry_point_size]).stages(&[Geometry]);
pub const TESSELLATION_POINT_SIZE: Gate =
    Gate::desktop(110).or(&[EXT_tessellation_point_size, OES_tessellation_point_size]).stages(&[TessEvaluation]);
pub const CLIP: Gate = Gate::desktop(130).or(&[EXT_clip_cull_distance]);
pub const CULL: Gate = Gate::desktop(450).or(&[ARB_cull_distance, EXT_clip_cull_distance]);
pub const VIEWPORTS: Gate = Gate::desktop(410).or(&[ARB_viewport_array, OES_viewport_array]).stages(&[Geometry]);
pub const EARLY_LAYER: Gate =
    with(&[ARB_shader_viewport_layer_array, AMD_vertex_shader_layer]).stages(&[Vertex, TessEvaluation]);
pub const CONTROL_LAYER: Gate = with(&[NV_viewport_array2, NV_stereo_view_rendering]).stages(&[TessControl]);
pub const WIDE_MIX: Gate = with(&[ARB_gpu_shader_int64, EXT_shader_explicit_arithmetic_types_int64]);
pub const EARLY_VIEWPORT: Gate =
    with(&[ARB_shader_viewport_layer_array, AMD_vertex_shader_viewport_index]).stages(&[Vertex, TessEvaluation]);
pub const STEREO: Gate = with(&[NV_stereo_view_rendering]).stages(VERTEX_PROCESSING);
pub const PER_VIEW: Gate = with(&[NVX_multiview_per_view_attributes]).stages(VERTEX_PROCESSING);
pub const SHADING_RATE: Gate = with(&[EXT_fragment_shading_rate]);
pub const INSTANCED_GEOMETRY: Gate = Gate::since(400, 310).or(&[ARB_gpu_shader5]).stages(&[Geometry]);
pub const BOUNDING_BOX: Gate = Gate::es(320).or(&[ARB_ES3_2_compatibility]).stages(&[TessControl]);

pub const FRAGMENT_LAYER: Gate = Gate::since(430, 320)
    .or(&[ARB_fragment_layer_viewport, EXT_geometry_shader, OES_geometry_shader])
    .stages(&[Fragment]);
pub const FRAGMENT_VIEWPORT: Gate =
    Gate::desktop(430).or(&[ARB_fragment_layer_viewport, OES_viewport_array]).stages(&[Fragment]);
pub const FRAGMENT_PRIMITIVE: Gate =
    Gate::since(150, 320).or(&[EXT_geometry_shader, OES_geometry_shader, EXT_gpu_shader4]).stages(&[Fragment]);
pub const HELPERS: Gate = Gate::since(450, 310).or(&[ARB_ES3_1_compatibility]).stages(&[Fragment]);
pub const COVERAGE: Gate = Gate::since(400, 320).or(&[ARB_gpu_shader5, OES_sample_variables]).stages(&[Fragment]);
pub const DUAL_SOURCE: Gate = old(fragment(&[EXT_blend_func_extended]));
pub const LAST_FRAGMENT: Gate =
    fragment(&[EXT_shader_framebuffer_fetch, EXT_shader_framebuffer_fetch_non_coherent, NV_shader_framebuffer_fetch])
        .before_desktop(130)
        .until_es(300);

pub const ES_LIMITS: Gate = Gate::since(410, 100);
pub const SAMPLE_LIMITS: Gate = Gate::since(450, 320).or(&[OES_sample_variables, ARB_ES3_1_compatibility]);
pub const GEOMETRY_LIMITS: Gate = crate::language::feature::GEOMETRY.gate;
pub const TESSELLATION_LIMITS: Gate = crate::language::feature::TESSELLATION.gate;
pub const COUNTER_LIMITS: Gate = Gate::since(420, 310).or(&[ARB_shader_atomic_counters]);
pub const OFFSET_LIMITS: Gate = Gate::since(420, 300).or(&[ARB_shading_language_420pack]);
pub const DESKTOP_IMAGES: Gate = Gate::desktop(420).or(&[ARB_shader_image_load_store]);
// In ES the limits of a stage come with the stage.
pub const GEOMETRY_IMAGES: Gate =
    Gate::since(420, 320).or(&[ARB_shader_image_load_store, EXT_geometry_shader, OES_geometry_shader]);
pub const GEOMETRY_COUNTERS: Gate =
    Gate::since(420, 320).or(&[ARB_shader_atomic_counters, EXT_geometry_shader, OES_geometry_shader]);
pub const TESSELLATION_IMAGES: Gate =
    Gate::since(420, 320).or(&[ARB_shader_image_load_store, EXT_tessellation_shader, OES_tessellation_shader]);
pub const TESSELLATION_COUNTERS: Gate =
    Gate::since(420, 320).or(&[ARB_shader_atomic_counters, EXT_tessellation_shader, OES_tessellation_shader]);
pub const FEEDBACK: Gate = Gate::desktop(440).or(&[ARB_enhanced_layouts]);

/// Open only in a fragment shader with one of `extensions`.
pub const fn fragment(extensions: &'static [Extension]) -> Gate {
    with(extensions).stages(&[Fragment])
}

/// Open only with one of `extensions`.
pub const fn with(extensions: &'static [Extension]) -> Gate {
    Gate::extension(extensions)
}

/// `gate`, but closed wherever [`OLD`] has been removed.
pub const fn old(gate: Gate) -> Gate {
    gate.until_core(420).until_es(300).not_vulkan()
}
