//! The extensions that the compiler knows.

use super::{Gate, Language};

macro_rules! extensions {
    ($($name:ident: $gate:expr;)*) => {
        /// An extension, under its name in the registry less `GL_`.
        #[allow(non_camel_case_types, missing_docs)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Extension {
            $($name,)*
        }

        static ROWS: &[(Extension, &str, Gate)] = &[$((Extension::$name, concat!("GL_", stringify!($name)), $gate),)*];
    };
}

extensions! {
    AMD_conservative_depth: Gate::desktop(110);
    AMD_gpu_shader_half_float: Gate::desktop(400);
    AMD_gpu_shader_int16: Gate::desktop(400);
    AMD_shader_explicit_vertex_parameter: Gate::desktop(450);
    AMD_shader_stencil_export: Gate::desktop(110);
    ANDROID_extension_pack_es31a: Gate::es(310);
    ANGLE_clip_cull_distance: Gate::es(300);
    ARB_arrays_of_arrays: Gate::desktop(120);
    ARB_bindless_texture: Gate::desktop(330);
    ARB_blend_func_extended: Gate::desktop(130);
    ARB_compatibility: Gate::desktop(140);
    ARB_compute_shader: Gate::desktop(110);
    ARB_compute_variable_group_size: Gate::desktop(330);
    ARB_conservative_depth: Gate::desktop(110);
    ARB_cull_distance: Gate::desktop(130);
    ARB_enhanced_layouts: Gate::desktop(140);
    ARB_explicit_attrib_location: Gate::desktop(110);
    ARB_explicit_uniform_location: Gate::desktop(110);
    ARB_fragment_coord_conventions: Gate::desktop(110);
    ARB_fragment_shader_interlock: Gate::desktop(420);
    ARB_gpu_shader5: Gate::desktop(150);
    ARB_gpu_shader_fp64: Gate::desktop(150);
    ARB_gpu_shader_int64: Gate::desktop(400);
    ARB_post_depth_coverage: Gate::desktop(140);
    ARB_separate_shader_objects: Gate::desktop(110);
    ARB_shader_atomic_counters: Gate::desktop(110);
    ARB_shader_image_load_store: Gate::desktop(130);
    ARB_shader_storage_buffer_object: Gate::desktop(110);
    ARB_shader_subroutine: Gate::desktop(150);
    ARB_shading_language_420pack: Gate::desktop(110);
    ARB_tessellation_shader: Gate::desktop(150);
    ARB_texture_cube_map_array: Gate::desktop(130);
    ARB_texture_multisample: Gate::desktop(140);
    ARB_texture_rectangle: Gate::desktop(110);
    ARB_uniform_buffer_object: Gate::desktop(110);
    ARB_vertex_attrib_64bit: Gate::desktop(150);
    ARM_shader_framebuffer_fetch: Gate::es(100);
    EXT_YUV_target: Gate::es(300);
    EXT_blend_func_extended: Gate::es(100);
    EXT_buffer_reference: Gate::VULKAN;
    EXT_buffer_reference2: Gate::VULKAN;
    EXT_buffer_reference_uvec2: Gate::VULKAN;
    EXT_clip_cull_distance: Gate::es(300);
    EXT_conservative_depth: Gate::es(300);
    EXT_control_flow_attributes: Gate::ALWAYS;
    EXT_debug_printf: Gate::VULKAN;
    EXT_demote_to_helper_invocation: Gate::ALWAYS;
    EXT_draw_buffers: Gate::es(100);
    EXT_fragment_shader_barycentric: Gate::ALWAYS;
    EXT_geometry_shader: Gate::es(310);
    EXT_gpu_shader4: Gate::desktop(110);
    EXT_gpu_shader5: Gate::es(310);
    EXT_nonuniform_qualifier: Gate::ALWAYS;
    EXT_null_initializer: Gate::ALWAYS;
    EXT_post_depth_coverage: Gate::ALWAYS;
    EXT_samplerless_texture_functions: Gate::VULKAN;
    EXT_scalar_block_layout: Gate::ALWAYS;
    EXT_separate_shader_objects: Gate::es(100);
    EXT_shader_16bit_storage: Gate::ALWAYS;
    EXT_shader_8bit_storage: Gate::ALWAYS;
    EXT_shader_explicit_arithmetic_types: Gate::ALWAYS;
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
    EXT_shader_io_blocks: Gate::es(310);
    EXT_shader_non_constant_global_initializers: Gate::es(100);
    EXT_shadow_samplers: Gate::es(100);
    EXT_shared_memory_block: Gate::VULKAN;
    EXT_subgroup_uniform_control_flow: Gate::ALWAYS;
    EXT_terminate_invocation: Gate::ALWAYS;
    EXT_tessellation_shader: Gate::es(310);
    EXT_texture_array: Gate::desktop(110);
    EXT_texture_buffer: Gate::es(310);
    EXT_texture_cube_map_array: Gate::es(310);
    KHR_blend_equation_advanced: Gate::ALWAYS;
    KHR_memory_scope_semantics: Gate::ALWAYS;
    MESA_shader_integer_functions: Gate::desktop(130);
    NV_EGL_stream_consumer_external: Gate::es(100);
    NV_compute_shader_derivatives: Gate::ALWAYS;
    NV_fragment_shader_barycentric: Gate::ALWAYS;
    NV_image_formats: Gate::es(310);
    NV_shader_noperspective_interpolation: Gate::es(300);
    NV_stereo_view_rendering: Gate::ALWAYS;
    NV_viewport_array2: Gate::ALWAYS;
    OES_EGL_image_external: Gate::es(100);
    OES_EGL_image_external_essl3: Gate::es(300);
    OES_geometry_shader: Gate::es(310);
    OES_gpu_shader5: Gate::es(310);
    OES_shader_io_blocks: Gate::es(310);
    OES_shader_multisample_interpolation: Gate::es(300);
    OES_tessellation_shader: Gate::es(310);
    OES_texture_3D: Gate::es(100);
    OES_texture_buffer: Gate::es(310);
    OES_texture_cube_map_array: Gate::es(310);
    OES_texture_storage_multisample_2d_array: Gate::es(310);
    OVR_multiview: Gate::ALWAYS;
    OVR_multiview2: Gate::ALWAYS;
}

impl Extension {
    /// Every known extension.
    pub fn all() -> impl Iterator<Item = Extension> {
        ROWS.iter().map(|row| row.0)
    }

    /// The extension that `#extension` calls `name`.
    pub fn from_name(name: &str) -> Option<Extension> {
        Self::all().find(|extension| extension.name() == name)
    }

    /// The full name, as `GL_ARB_gpu_shader5`.
    pub fn name(self) -> &'static str {
        ROWS[self as usize].1
    }

    /// Whether a unit of this version, stage and API can turn it on.
    pub fn is_available(self, language: &Language) -> bool {
        language.allows(&ROWS[self as usize].2)
    }

    /// The extensions that turning this one on turns on too.
    pub fn implies(self) -> &'static [Extension] {
        &[]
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

    /// Removes `extension`.
    pub fn remove(&mut self, extension: Extension) {
        self.0[extension as usize / 64] &= !(1 << (extension as usize % 64));
    }
}
