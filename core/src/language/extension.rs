//! The extensions that the compiler knows.

use super::{Api, Gate, Language};

/// Declares the extensions, each as `NAME: where it is available => [what it turns on too];`, sorted by name.
macro_rules! extensions {
    ($($name:ident: $gate:expr $(=> [$($implied:ident),*])?;)*) => {
        /// An extension, under its name in the registry less `GL_`.
        #[allow(non_camel_case_types, missing_docs)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Extension {
            $($name,)*
        }

        static ROWS: &[Row] = &[$(Row {
            extension: Extension::$name,
            name: concat!("GL_", stringify!($name)),
            gate: $gate,
            implies: &[$($(Extension::$implied),*)?],
        },)*];
    };
}

struct Row {
    extension: Extension,
    name: &'static str,
    gate: Gate,
    implies: &'static [Extension],
}

extensions! {
    AMD_conservative_depth: Gate::desktop(110);
    AMD_gpu_shader_half_float: Gate::desktop(400);
    AMD_gpu_shader_int16: Gate::desktop(400);
    AMD_gpu_shader_int64: Gate::desktop(400) => [ARB_gpu_shader_int64];
    AMD_shader_ballot: Gate::desktop(400);
    AMD_shader_explicit_vertex_parameter: Gate::desktop(450);
    AMD_shader_image_load_store_lod: Gate::desktop(400);
    AMD_shader_stencil_export: Gate::desktop(110);
    AMD_shader_trinary_minmax: Gate::desktop(110);
    AMD_texture_gather_bias_lod: Gate::desktop(400);
    AMD_vertex_shader_layer: Gate::desktop(130);
    AMD_vertex_shader_viewport_index: Gate::desktop(130);
    ANDROID_extension_pack_es31a: Gate::es(310) => [
        KHR_blend_equation_advanced, OES_sample_variables, OES_shader_image_atomic,
        OES_shader_multisample_interpolation, OES_texture_storage_multisample_2d_array, EXT_geometry_shader,
        EXT_gpu_shader5, EXT_primitive_bounding_box, EXT_shader_io_blocks, EXT_tessellation_shader,
        EXT_texture_buffer, EXT_texture_cube_map_array
    ];
    ANGLE_base_vertex_base_instance: Gate::es(300);
    ANGLE_clip_cull_distance: Gate::es(300) => [EXT_clip_cull_distance];
    ANGLE_multi_draw: Gate::es(100);
    ARB_ES3_1_compatibility: Gate::desktop(140);
    ARB_ES3_2_compatibility: Gate::desktop(140);
    ARB_arrays_of_arrays: Gate::desktop(110);
    ARB_bindless_texture: Gate::desktop(330);
    ARB_blend_func_extended: Gate::desktop(130);
    ARB_compatibility: Gate::desktop(140);
    ARB_compute_shader: Gate::desktop(110);
    ARB_compute_variable_group_size: Gate::desktop(330);
    ARB_conservative_depth: Gate::desktop(110);
    ARB_cull_distance: Gate::desktop(130);
    ARB_derivative_control: Gate::desktop(140);
    ARB_draw_buffers: Gate::desktop(110);
    ARB_draw_instanced: Gate::desktop(110);
    ARB_enhanced_layouts: Gate::desktop(140);
    ARB_explicit_attrib_location: Gate::desktop(110);
    ARB_explicit_uniform_location: Gate::desktop(110);
    ARB_fragment_coord_conventions: Gate::desktop(110);
    ARB_fragment_layer_viewport: Gate::desktop(140);
    ARB_fragment_shader_interlock: Gate::desktop(420);
    ARB_gpu_shader5: Gate::desktop(150);
    ARB_gpu_shader_fp64: Gate::desktop(150);
    ARB_gpu_shader_int64: Gate::desktop(140);
    ARB_post_depth_coverage: Gate::desktop(140);
    ARB_sample_shading: Gate::desktop(130);
    ARB_separate_shader_objects: Gate::desktop(110);
    ARB_shader_atomic_counter_ops: Gate::desktop(140);
    ARB_shader_atomic_counters: Gate::desktop(110);
    ARB_shader_ballot: Gate::desktop(140);
    ARB_shader_bit_encoding: Gate::desktop(110);
    ARB_shader_clock: Gate::desktop(140);
    ARB_shader_draw_parameters: Gate::desktop(140);
    ARB_shader_group_vote: Gate::desktop(140);
    ARB_shader_image_load_store: Gate::desktop(130);
    ARB_shader_image_size: Gate::desktop(130);
    ARB_shader_precision: Gate::desktop(140);
    ARB_shader_stencil_export: Gate::desktop(110);
    ARB_shader_storage_buffer_object: Gate::desktop(110);
    ARB_shader_subroutine: Gate::desktop(150);
    ARB_shader_texture_image_samples: Gate::desktop(140);
    ARB_shader_texture_lod: Gate::desktop(110);
    ARB_shader_viewport_layer_array: Gate::desktop(140);
    ARB_shading_language_420pack: Gate::desktop(110);
    ARB_shading_language_include: Gate::desktop(110);
    ARB_shading_language_packing: Gate::desktop(110);
    ARB_sparse_texture2: Gate::desktop(400);
    ARB_sparse_texture_clamp: Gate::desktop(400);
    ARB_tessellation_shader: Gate::desktop(140);
    ARB_texture_cube_map_array: Gate::desktop(130);
    ARB_texture_gather: Gate::desktop(110);
    ARB_texture_multisample: Gate::desktop(130);
    ARB_texture_query_levels: Gate::desktop(130);
    ARB_texture_query_lod: Gate::desktop(130);
    ARB_texture_rectangle: Gate::desktop(110);
    ARB_uniform_buffer_object: Gate::desktop(110);
    ARB_vertex_attrib_64bit: Gate::desktop(150);
    ARB_viewport_array: Gate::desktop(140);
    ARM_shader_framebuffer_fetch: Gate::es(100);
    ARM_shader_framebuffer_fetch_depth_stencil: Gate::es(100);
    EXT_YUV_target: Gate::es(300);
    EXT_blend_func_extended: Gate::es(100);
    EXT_buffer_reference: Gate::VULKAN;
    EXT_buffer_reference2: Gate::VULKAN => [EXT_buffer_reference];
    EXT_buffer_reference_uvec2: Gate::VULKAN => [EXT_buffer_reference];
    EXT_clip_cull_distance: Gate::es(300);
    EXT_conservative_depth: Gate::es(300);
    EXT_control_flow_attributes: Gate::ALWAYS;
    EXT_debug_printf: Gate::VULKAN;
    EXT_demote_to_helper_invocation: Gate::ALWAYS;
    EXT_device_group: Gate::since(140, 310);
    EXT_draw_buffers: Gate::es(100);
    EXT_draw_instanced: Gate::es(100);
    EXT_frag_depth: Gate::es(100);
    EXT_fragment_invocation_density: Gate::since(140, 310);
    EXT_fragment_shader_barycentric: Gate::ALWAYS;
    EXT_fragment_shading_rate: Gate::since(140, 310);
    EXT_geometry_point_size: Gate::es(310) => [EXT_geometry_shader, EXT_shader_io_blocks];
    EXT_geometry_shader: Gate::es(310) => [EXT_shader_io_blocks];
    EXT_gpu_shader4: Gate::desktop(110);
    EXT_gpu_shader5: Gate::es(310);
    EXT_multiview: Gate::since(140, 310);
    EXT_nonuniform_qualifier: Gate::ALWAYS;
    EXT_null_initializer: Gate::ALWAYS;
    EXT_post_depth_coverage: Gate::ALWAYS;
    EXT_primitive_bounding_box: Gate::es(310);
    EXT_samplerless_texture_functions: Gate::VULKAN;
    EXT_scalar_block_layout: Gate::ALWAYS;
    EXT_separate_shader_objects: Gate::es(100);
    EXT_shader_16bit_storage: Gate::ALWAYS;
    EXT_shader_8bit_storage: Gate::ALWAYS;
    EXT_shader_atomic_float: Gate::desktop(400);
    EXT_shader_atomic_float2: Gate::desktop(400);
    EXT_shader_atomic_int64: Gate::desktop(400);
    EXT_shader_explicit_arithmetic_types: Gate::ALWAYS => [
        EXT_shader_explicit_arithmetic_types_float16, EXT_shader_explicit_arithmetic_types_float32,
        EXT_shader_explicit_arithmetic_types_float64, EXT_shader_explicit_arithmetic_types_int16,
        EXT_shader_explicit_arithmetic_types_int32, EXT_shader_explicit_arithmetic_types_int64,
        EXT_shader_explicit_arithmetic_types_int8
    ];
    EXT_shader_explicit_arithmetic_types_float16: Gate::ALWAYS;
    EXT_shader_explicit_arithmetic_types_float32: Gate::ALWAYS;
    EXT_shader_explicit_arithmetic_types_float64: Gate::ALWAYS;
    EXT_shader_explicit_arithmetic_types_int16: Gate::ALWAYS;
    EXT_shader_explicit_arithmetic_types_int32: Gate::ALWAYS;
    EXT_shader_explicit_arithmetic_types_int64: Gate::ALWAYS;
    EXT_shader_explicit_arithmetic_types_int8: Gate::ALWAYS;
    EXT_shader_framebuffer_fetch: Gate::ALWAYS;
    EXT_shader_framebuffer_fetch_non_coherent: Gate::ALWAYS;
    EXT_shader_image_int64: Gate::ALWAYS;
    EXT_shader_image_load_formatted: Gate::ALWAYS;
    EXT_shader_implicit_conversions: Gate::es(310);
    EXT_shader_integer_mix: Gate::since(130, 300);
    EXT_shader_io_blocks: Gate::es(310);
    EXT_shader_non_constant_global_initializers: Gate::es(100);
    EXT_shader_realtime_clock: Gate::since(140, 310);
    EXT_shader_subgroup_extended_types_float16: Gate::since(140, 310) => [EXT_shader_explicit_arithmetic_types_float16];
    EXT_shader_subgroup_extended_types_int16: Gate::since(140, 310) => [EXT_shader_explicit_arithmetic_types_int16];
    EXT_shader_subgroup_extended_types_int64: Gate::since(140, 310) => [EXT_shader_explicit_arithmetic_types_int64];
    EXT_shader_subgroup_extended_types_int8: Gate::since(140, 310) => [EXT_shader_explicit_arithmetic_types_int8];
    EXT_shader_texture_lod: Gate::es(100);
    EXT_shadow_samplers: Gate::es(100);
    EXT_shared_memory_block: Gate::VULKAN;
    EXT_subgroup_uniform_control_flow: Gate::ALWAYS;
    EXT_terminate_invocation: Gate::ALWAYS;
    EXT_tessellation_point_size: Gate::es(310) => [EXT_tessellation_shader, EXT_shader_io_blocks];
    EXT_tessellation_shader: Gate::es(310) => [EXT_shader_io_blocks];
    EXT_texture_array: Gate::desktop(110);
    EXT_texture_buffer: Gate::es(310);
    EXT_texture_cube_map_array: Gate::es(310);
    EXT_texture_shadow_lod: Gate::since(130, 300);
    GOOGLE_cpp_style_line_directive: Gate::ALWAYS;
    GOOGLE_include_directive: Gate::ALWAYS => [GOOGLE_cpp_style_line_directive];
    KHR_blend_equation_advanced: Gate::ALWAYS;
    KHR_memory_scope_semantics: Gate::ALWAYS;
    KHR_shader_subgroup_arithmetic: Gate::since(140, 310) => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_ballot: Gate::since(140, 310) => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_basic: Gate::since(140, 310);
    KHR_shader_subgroup_clustered: Gate::since(140, 310) => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_quad: Gate::since(140, 310) => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_rotate: Gate::since(140, 310) => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_shuffle: Gate::since(140, 310) => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_shuffle_relative: Gate::since(140, 310) => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_vote: Gate::since(140, 310) => [KHR_shader_subgroup_basic];
    MESA_shader_integer_functions: Gate::since(130, 300);
    NVX_multiview_per_view_attributes: Gate::since(140, 310);
    NV_EGL_stream_consumer_external: Gate::es(100);
    NV_compute_shader_derivatives: Gate::ALWAYS;
    NV_fragment_shader_barycentric: Gate::ALWAYS;
    NV_image_formats: Gate::es(310);
    NV_shader_atomic_float: Gate::desktop(130);
    NV_shader_atomic_int64: Gate::desktop(400);
    NV_shader_framebuffer_fetch: Gate::es(100);
    NV_shader_noperspective_interpolation: Gate::es(300);
    NV_stereo_view_rendering: Gate::ALWAYS;
    NV_viewport_array2: Gate::ALWAYS => [ARB_shader_viewport_layer_array];
    OES_EGL_image_external: Gate::es(100);
    OES_EGL_image_external_essl3: Gate::es(300);
    OES_geometry_point_size: Gate::es(310) => [OES_geometry_shader, OES_shader_io_blocks];
    OES_geometry_shader: Gate::es(310) => [OES_shader_io_blocks];
    OES_gpu_shader5: Gate::es(310);
    OES_primitive_bounding_box: Gate::es(310);
    OES_sample_variables: Gate::es(300);
    OES_shader_image_atomic: Gate::es(310);
    OES_shader_io_blocks: Gate::es(310);
    OES_shader_multisample_interpolation: Gate::es(300);
    OES_standard_derivatives: Gate::es(100);
    OES_tessellation_point_size: Gate::es(310) => [OES_tessellation_shader, OES_shader_io_blocks];
    OES_tessellation_shader: Gate::es(310) => [OES_shader_io_blocks];
    OES_texture_3D: Gate::es(100);
    OES_texture_buffer: Gate::es(310);
    OES_texture_cube_map_array: Gate::es(310);
    OES_texture_storage_multisample_2d_array: Gate::es(310);
    OES_viewport_array: Gate::es(310);
    OVR_multiview: Gate::since(130, 300);
    OVR_multiview2: Gate::since(130, 300) => [OVR_multiview];
}

/// Words in the names of the extensions that are out of scope, with what those are for.
const OUT_OF_SCOPE: &[(&str, &str)] = &[
    ("_ray_", "ray tracing"),
    ("_micromap", "ray tracing"),
    ("_invocation_reorder", "ray tracing"),
    ("_acceleration_structure", "ray tracing"),
    ("_linear_swept_spheres", "ray tracing"),
    ("_mesh_shader", "mesh shading"),
    ("_cooperative_", "cooperative matrices"),
];

impl Extension {
    /// Every known extension, sorted by name.
    pub fn all() -> impl Iterator<Item = Extension> {
        ROWS.iter().map(|row| row.extension)
    }

    /// The extension that `#extension` calls `name`.
    pub fn from_name(name: &str) -> Option<Extension> {
        ROWS.binary_search_by(|row| row.name.cmp(name)).ok().map(|index| ROWS[index].extension)
    }

    /// What the extension called `name` is for, as `ray tracing`, if that is something the compiler does not do.
    pub fn out_of_scope(name: &str) -> Option<&'static str> {
        OUT_OF_SCOPE.iter().find(|(word, _)| name.contains(word)).map(|(_, subject)| *subject)
    }

    /// The full name, as `GL_ARB_gpu_shader5`.
    pub fn name(self) -> &'static str {
        ROWS[self as usize].name
    }

    /// Whether a unit of this version, stage and API can turn it on.
    pub fn is_available(self, language: &Language) -> bool {
        language.allows(&ROWS[self as usize].gate) && (language.api != Api::WebGl || self.is_in_webgl(language))
    }

    fn is_in_webgl(self, language: &Language) -> bool {
        use Extension::*;
        match self {
            EXT_draw_buffers | EXT_frag_depth | EXT_shader_texture_lod | OES_standard_derivatives => {
                language.version.number == 100
            }
            ANGLE_base_vertex_base_instance
            | ANGLE_clip_cull_distance
            | ANGLE_multi_draw
            | EXT_blend_func_extended
            | EXT_conservative_depth
            | NV_shader_noperspective_interpolation
            | OES_sample_variables
            | OES_shader_multisample_interpolation
            | OVR_multiview2 => true,
            _ => false,
        }
    }

    /// All the extensions that turning this one on turns on too, whether or not they are available by themselves.
    pub fn implies(self) -> &'static [Extension] {
        ROWS[self as usize].implies
    }
}

/// A set of extensions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExtensionSet([u64; 4]);

impl ExtensionSet {
    /// Whether `extension` is in the set.
    #[inline(always)]
    pub fn contains(&self, extension: Extension) -> bool {
        self.0[extension as usize / 64] >> (extension as usize % 64) & 1 != 0
    }

    /// Adds `extension`.
    pub fn insert(&mut self, extension: Extension) {
        self.0[extension as usize / 64] |= 1 << (extension as usize % 64);
    }

    /// Adds all of `other`.
    pub fn extend(&mut self, other: ExtensionSet) {
        self.0 = std::array::from_fn(|index| self.0[index] | other.0[index]);
    }

    /// Removes `extension`.
    pub fn remove(&mut self, extension: Extension) {
        self.0[extension as usize / 64] &= !(1 << (extension as usize % 64));
    }
}
