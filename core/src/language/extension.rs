//! The extensions that the compiler knows.

use Availability::*;

/// Where an extension can be turned on. A number is the first version.
#[derive(Clone, Copy)]
pub(super) enum Availability {
    Everywhere,
    Vulkan,
    /// In Vulkan GLSL, and only the target `spirv` can express it. The code for it comes with the feature `spirv`.
    Spirv,
    Desktop(u16),
    Es(u16),
    DesktopAndEs(u16, u16),
}

/// Declares the extensions, each as `NAME: where it is available => [what it turns on too];`, sorted by name.
macro_rules! extensions {
    ($($name:ident: $availability:expr $(=> [$($implied:ident),*])?;)*) => {
        /// An extension, under its name in the registry less `GL_`.
        #[allow(non_camel_case_types, missing_docs)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Extension {
            $($name,)*
        }

        pub(super) const AVAILABILITIES: &[Availability] = &[$($availability,)*];

        static ROWS: &[Row] = &[$(Row {
            extension: Extension::$name,
            name: concat!("GL_", stringify!($name)),
            implies: &[$($(Extension::$implied),*)?],
        },)*];
    };
}

struct Row {
    extension: Extension,
    name: &'static str,
    implies: &'static [Extension],
}

extensions! {
    AMD_conservative_depth: Desktop(110);
    AMD_gpu_shader_half_float: Desktop(400);
    AMD_gpu_shader_int16: Desktop(400);
    AMD_gpu_shader_int64: Desktop(400) => [ARB_gpu_shader_int64];
    AMD_shader_ballot: Desktop(400);
    AMD_shader_explicit_vertex_parameter: Desktop(450);
    AMD_shader_image_load_store_lod: Desktop(400);
    AMD_shader_stencil_export: Desktop(110);
    AMD_shader_trinary_minmax: Desktop(110);
    AMD_texture_gather_bias_lod: Desktop(400);
    AMD_vertex_shader_layer: Desktop(130);
    AMD_vertex_shader_viewport_index: Desktop(130);
    ANDROID_extension_pack_es31a: Es(310) => [
        KHR_blend_equation_advanced, OES_sample_variables, OES_shader_image_atomic,
        OES_shader_multisample_interpolation, OES_texture_storage_multisample_2d_array, EXT_geometry_shader,
        EXT_gpu_shader5, EXT_primitive_bounding_box, EXT_shader_io_blocks, EXT_tessellation_shader,
        EXT_texture_buffer, EXT_texture_cube_map_array
    ];
    ANGLE_base_vertex_base_instance: Es(300);
    ANGLE_clip_cull_distance: Es(300) => [EXT_clip_cull_distance];
    ANGLE_multi_draw: Es(100);
    ARB_ES3_1_compatibility: Desktop(140);
    ARB_ES3_2_compatibility: Desktop(140);
    ARB_arrays_of_arrays: Desktop(110);
    ARB_bindless_texture: Desktop(330);
    ARB_blend_func_extended: Desktop(130);
    ARB_compatibility: Desktop(140);
    ARB_compute_shader: Desktop(110);
    ARB_compute_variable_group_size: Desktop(330);
    ARB_conservative_depth: Desktop(110);
    ARB_cull_distance: Desktop(130);
    ARB_derivative_control: Desktop(140);
    ARB_draw_buffers: Desktop(110);
    ARB_draw_instanced: Desktop(110);
    ARB_enhanced_layouts: Desktop(140);
    ARB_explicit_attrib_location: Desktop(110);
    ARB_explicit_uniform_location: Desktop(110);
    ARB_fragment_coord_conventions: Desktop(110);
    ARB_fragment_layer_viewport: Desktop(140);
    ARB_fragment_shader_interlock: Desktop(420);
    ARB_gpu_shader5: Desktop(150);
    ARB_gpu_shader_fp64: Desktop(150);
    ARB_gpu_shader_int64: Desktop(140);
    ARB_post_depth_coverage: Desktop(140);
    ARB_sample_shading: Desktop(130);
    ARB_separate_shader_objects: Desktop(110);
    ARB_shader_atomic_counter_ops: Desktop(140);
    ARB_shader_atomic_counters: Desktop(110);
    ARB_shader_ballot: Desktop(140);
    ARB_shader_bit_encoding: Desktop(110);
    ARB_shader_clock: Desktop(140);
    ARB_shader_draw_parameters: Desktop(140);
    ARB_shader_group_vote: Desktop(140);
    ARB_shader_image_load_store: Desktop(130);
    ARB_shader_image_size: Desktop(130);
    ARB_shader_precision: Desktop(140);
    ARB_shader_stencil_export: Desktop(110);
    ARB_shader_storage_buffer_object: Desktop(110);
    ARB_shader_subroutine: Desktop(150);
    ARB_shader_texture_image_samples: Desktop(140);
    ARB_shader_texture_lod: Desktop(110);
    ARB_shader_viewport_layer_array: Desktop(140);
    ARB_shading_language_420pack: Desktop(110);
    ARB_shading_language_include: Desktop(110);
    ARB_shading_language_packing: Desktop(110);
    ARB_sparse_texture2: Desktop(400);
    ARB_sparse_texture_clamp: Desktop(400);
    ARB_tessellation_shader: Desktop(140);
    ARB_texture_cube_map_array: Desktop(130);
    ARB_texture_gather: Desktop(110);
    ARB_texture_multisample: Desktop(130);
    ARB_texture_query_levels: Desktop(130);
    ARB_texture_query_lod: Desktop(130);
    ARB_texture_rectangle: Desktop(110);
    ARB_uniform_buffer_object: Desktop(110);
    ARB_vertex_attrib_64bit: Desktop(150);
    ARB_viewport_array: Desktop(140);
    ARM_shader_framebuffer_fetch: Es(100);
    ARM_shader_framebuffer_fetch_depth_stencil: Es(100);
    EXT_YUV_target: Es(300);
    EXT_abort: Spirv;
    EXT_bfloat16: Spirv;
    EXT_blend_func_extended: Es(100);
    EXT_buffer_reference: Vulkan;
    EXT_buffer_reference2: Vulkan => [EXT_buffer_reference];
    EXT_buffer_reference_uvec2: Vulkan => [EXT_buffer_reference];
    EXT_clip_cull_distance: Es(300);
    EXT_conservative_depth: Es(300);
    EXT_control_flow_attributes: Everywhere;
    EXT_control_flow_attributes2: Vulkan => [EXT_control_flow_attributes];
    EXT_cooperative_matrix_maintenance1: Spirv => [KHR_cooperative_matrix];
    EXT_debug_printf: Vulkan;
    EXT_demote_to_helper_invocation: Everywhere;
    EXT_descriptor_heap: Spirv;
    EXT_device_group: DesktopAndEs(140, 310);
    EXT_draw_buffers: Es(100);
    EXT_draw_instanced: Es(100);
    EXT_expect_assume: Spirv;
    EXT_float_e2m1: Spirv;
    EXT_float_e2m3: Spirv;
    EXT_float_e3m2: Spirv;
    EXT_float_e4m3: Spirv;
    EXT_float_e5m2: Spirv;
    EXT_float_mxint8: Spirv;
    EXT_float_ue8m0: Spirv;
    EXT_frag_depth: Es(100);
    EXT_fragment_invocation_density: DesktopAndEs(140, 310);
    EXT_fragment_shader_barycentric: Everywhere;
    EXT_fragment_shading_rate: DesktopAndEs(140, 310);
    EXT_function_control_attributes: Spirv;
    EXT_geometry_point_size: Es(310) => [EXT_geometry_shader, EXT_shader_io_blocks];
    EXT_geometry_shader: Es(310) => [EXT_shader_io_blocks];
    EXT_gpu_shader4: Desktop(110);
    EXT_gpu_shader5: Es(310);
    EXT_integer_dot_product: Spirv;
    EXT_long_vector: Spirv;
    EXT_maximal_reconvergence: Spirv;
    EXT_mesh_shader: Spirv;
    EXT_multiview: DesktopAndEs(140, 310);
    EXT_nontemporal_keyword: Spirv;
    EXT_nonuniform_qualifier: Everywhere;
    EXT_null_initializer: Everywhere;
    EXT_opacity_micromap: Spirv;
    EXT_opacity_micromap_ray_query_mode: Spirv;
    EXT_optional_input_attachment_index: Spirv;
    EXT_post_depth_coverage: Everywhere;
    EXT_primitive_bounding_box: Es(310);
    EXT_ray_cull_mask: Spirv;
    EXT_ray_flags_primitive_culling: Spirv;
    EXT_ray_query: Spirv;
    EXT_ray_tracing: Spirv;
    EXT_ray_tracing_position_fetch: Spirv;
    EXT_samplerless_texture_functions: Vulkan;
    EXT_scalar_block_layout: Everywhere;
    EXT_separate_shader_objects: Es(100);
    EXT_shader_16bit_storage: Everywhere;
    EXT_shader_64bit_indexing: Spirv;
    EXT_shader_8bit_storage: Everywhere;
    EXT_shader_atomic_float: Desktop(400);
    EXT_shader_atomic_float2: Desktop(400);
    EXT_shader_atomic_int64: Desktop(400);
    EXT_shader_explicit_arithmetic_types: Everywhere => [
        EXT_shader_explicit_arithmetic_types_float16, EXT_shader_explicit_arithmetic_types_float32,
        EXT_shader_explicit_arithmetic_types_float64, EXT_shader_explicit_arithmetic_types_int16,
        EXT_shader_explicit_arithmetic_types_int32, EXT_shader_explicit_arithmetic_types_int64,
        EXT_shader_explicit_arithmetic_types_int8
    ];
    EXT_shader_explicit_arithmetic_types_float16: Everywhere;
    EXT_shader_explicit_arithmetic_types_float32: Everywhere;
    EXT_shader_explicit_arithmetic_types_float64: Everywhere;
    EXT_shader_explicit_arithmetic_types_int16: Everywhere;
    EXT_shader_explicit_arithmetic_types_int32: Everywhere;
    EXT_shader_explicit_arithmetic_types_int64: Everywhere;
    EXT_shader_explicit_arithmetic_types_int8: Everywhere;
    EXT_shader_framebuffer_fetch: Everywhere;
    EXT_shader_framebuffer_fetch_non_coherent: Everywhere;
    EXT_shader_image_int64: Everywhere;
    EXT_shader_image_load_formatted: Everywhere;
    EXT_shader_implicit_conversions: Es(310);
    EXT_shader_integer_mix: DesktopAndEs(130, 300);
    EXT_shader_invocation_reorder: Spirv;
    EXT_shader_io_blocks: Es(310);
    EXT_shader_non_constant_global_initializers: Es(100);
    EXT_shader_quad_control: Spirv;
    EXT_shader_realtime_clock: DesktopAndEs(140, 310);
    EXT_shader_subgroup_extended_types_float16: DesktopAndEs(140, 310) => [EXT_shader_explicit_arithmetic_types_float16];
    EXT_shader_subgroup_extended_types_int16: DesktopAndEs(140, 310) => [EXT_shader_explicit_arithmetic_types_int16];
    EXT_shader_subgroup_extended_types_int64: DesktopAndEs(140, 310) => [EXT_shader_explicit_arithmetic_types_int64];
    EXT_shader_subgroup_extended_types_int8: DesktopAndEs(140, 310) => [EXT_shader_explicit_arithmetic_types_int8];
    EXT_shader_texture_lod: Es(100);
    EXT_shader_tile_image: Spirv;
    EXT_shadow_samplers: Es(100);
    EXT_shared_memory_block: Vulkan;
    EXT_spec_constant_composites: Spirv;
    EXT_spirv_intrinsics: Spirv;
    EXT_split_barrier: Spirv;
    EXT_structured_descriptor_heap: Spirv => [EXT_descriptor_heap];
    EXT_subgroup_uniform_control_flow: Everywhere;
    EXT_terminate_invocation: Everywhere;
    EXT_tessellation_point_size: Es(310) => [EXT_tessellation_shader, EXT_shader_io_blocks];
    EXT_tessellation_shader: Es(310) => [EXT_shader_io_blocks];
    EXT_texture_array: Desktop(110);
    EXT_texture_buffer: Es(310);
    EXT_texture_cube_map_array: Es(310);
    EXT_texture_offset_non_const: Spirv;
    EXT_texture_shadow_lod: DesktopAndEs(130, 300);
    EXT_uniform_buffer_unsized_array: Spirv;
    GOOGLE_cpp_style_line_directive: Everywhere;
    GOOGLE_include_directive: Everywhere => [GOOGLE_cpp_style_line_directive];
    KHR_blend_equation_advanced: Everywhere;
    KHR_compute_shader_derivatives: Spirv;
    KHR_cooperative_matrix: Spirv;
    KHR_memory_scope_semantics: Everywhere;
    KHR_shader_subgroup_arithmetic: DesktopAndEs(140, 310) => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_ballot: DesktopAndEs(140, 310) => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_basic: DesktopAndEs(140, 310);
    KHR_shader_subgroup_clustered: DesktopAndEs(140, 310) => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_quad: DesktopAndEs(140, 310) => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_rotate: DesktopAndEs(140, 310) => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_shuffle: DesktopAndEs(140, 310) => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_shuffle_relative: DesktopAndEs(140, 310) => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_vote: DesktopAndEs(140, 310) => [KHR_shader_subgroup_basic];
    MESA_shader_integer_functions: DesktopAndEs(130, 300);
    NVX_multiview_per_view_attributes: DesktopAndEs(140, 310);
    NV_EGL_stream_consumer_external: Es(100);
    NV_compute_shader_derivatives: Everywhere;
    NV_cooperative_matrix2: Spirv => [KHR_cooperative_matrix];
    NV_cooperative_matrix_decode_vector: Spirv;
    NV_fragment_shader_barycentric: Everywhere;
    NV_image_formats: Es(310);
    NV_ray_tracing_motion_blur: Spirv;
    NV_shader_atomic_float: Desktop(130);
    NV_shader_atomic_int64: Desktop(400);
    NV_shader_framebuffer_fetch: Es(100);
    NV_shader_noperspective_interpolation: Es(300);
    NV_stereo_view_rendering: Everywhere;
    NV_viewport_array2: Everywhere => [ARB_shader_viewport_layer_array];
    OES_EGL_image_external: Es(100);
    OES_EGL_image_external_essl3: Es(300);
    OES_geometry_point_size: Es(310) => [OES_geometry_shader, OES_shader_io_blocks];
    OES_geometry_shader: Es(310) => [OES_shader_io_blocks];
    OES_gpu_shader5: Es(310);
    OES_primitive_bounding_box: Es(310);
    OES_sample_variables: Es(300);
    OES_shader_image_atomic: Es(310);
    OES_shader_io_blocks: Es(310);
    OES_shader_multisample_interpolation: Es(300);
    OES_standard_derivatives: Es(100);
    OES_tessellation_point_size: Es(310) => [OES_tessellation_shader, OES_shader_io_blocks];
    OES_tessellation_shader: Es(310) => [OES_shader_io_blocks];
    OES_texture_3D: Es(100);
    OES_texture_buffer: Es(310);
    OES_texture_cube_map_array: Es(310);
    OES_texture_storage_multisample_2d_array: Es(310);
    OES_viewport_array: Es(310);
    OVR_multiview: DesktopAndEs(130, 300);
    OVR_multiview2: DesktopAndEs(130, 300) => [OVR_multiview];
}

/// The vendors whose own extensions of Vulkan GLSL are out of scope, but for those in the table.
const VENDORS: [&str; 9] = ["AMD", "AMDX", "ARM", "HUAWEI", "IMG", "INTEL", "NV", "NVX", "QCOM"];

/// Some of those extensions, each with the one that has taken its place.
const SUCCESSORS: &[(&str, Extension)] = &[
    ("GL_NV_cooperative_matrix", Extension::KHR_cooperative_matrix),
    ("GL_NV_integer_cooperative_matrix", Extension::KHR_cooperative_matrix),
    ("GL_NV_mesh_shader", Extension::EXT_mesh_shader),
    ("GL_NV_ray_tracing", Extension::EXT_ray_tracing),
    ("GL_NV_shader_invocation_reorder", Extension::EXT_shader_invocation_reorder),
    ("GL_NV_shading_rate_image", Extension::EXT_fragment_shading_rate),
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

    /// Whether `name` is that of one vendor's own extension which the compiler does not know.
    pub fn is_foreign(name: &str) -> bool {
        name.split('_').nth(1).is_some_and(|vendor| VENDORS.contains(&vendor)) && Extension::from_name(name).is_none()
    }

    /// What to do about a shader that needs the foreign extension called `name`.
    pub fn foreign_help(name: &str) -> String {
        match SUCCESSORS.iter().find(|row| row.0 == name) {
            Some((_, successor)) => format!("port the shader to `{}`, which every vendor can have", successor.name()),
            None => format!("leave out what needs it, as with `#ifdef {name}`"),
        }
    }

    /// Whether only the target `spirv` can express it.
    pub fn needs_spirv(self) -> bool {
        matches!(AVAILABILITIES[self as usize], Spirv)
    }

    /// Whether this build of the compiler has the code for it.
    pub fn is_built_in(self) -> bool {
        cfg!(feature = "spirv") || !self.needs_spirv()
    }

    /// The full name, as `GL_ARB_gpu_shader5`.
    pub fn name(self) -> &'static str {
        ROWS[self as usize].name
    }

    /// Whether the WebGL registry has it for the GLSL ES of this `#version` number.
    pub(super) fn is_in_webgl(self, version_number: u16) -> bool {
        use Extension::*;
        match self {
            EXT_draw_buffers | EXT_frag_depth | EXT_shader_texture_lod | OES_standard_derivatives => {
                version_number == 100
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
