//! Which extensions the output may use.

use crate::language::Extension::{self, *};
use crate::language::{Api, ExtensionSet, Gate, Language};
use crate::options::Options;

/// The extensions that became core, by the versions that have all that they add.
#[rustfmt::skip]
static PROMOTED: &[(Gate, &[Extension])] = &[
    // The preprocessor resolves what these add, so the output never needs them.
    (Gate::ALWAYS, &[GOOGLE_cpp_style_line_directive, GOOGLE_include_directive, ARB_shading_language_include]),
    (Gate::since(110, 300), &[
        ARB_draw_buffers, EXT_draw_buffers, EXT_frag_depth, EXT_shadow_samplers, OES_standard_derivatives, OES_texture_3D,
    ]),
    (Gate::since(130, 300), &[ARB_shader_texture_lod, EXT_shader_texture_lod, EXT_texture_array]),
    (Gate::since(140, 300), &[
        ARB_draw_instanced, ARB_texture_rectangle, ARB_uniform_buffer_object, EXT_draw_instanced, EXT_gpu_shader4,
    ]),
    (Gate::desktop(130), &[NV_shader_noperspective_interpolation]),
    (Gate::desktop(150), &[ARB_fragment_coord_conventions, ARB_texture_multisample]),
    (Gate::since(150, 320), &[EXT_shader_io_blocks, OES_shader_io_blocks, OES_texture_storage_multisample_2d_array]),
    (Gate::desktop(330), &[
        ARB_blend_func_extended, ARB_explicit_attrib_location, ARB_shader_bit_encoding, EXT_blend_func_extended,
    ]),
    (Gate::desktop(400), &[
        ARB_gpu_shader5, ARB_gpu_shader_fp64, ARB_sample_shading, ARB_shader_subroutine, ARB_tessellation_shader,
        ARB_texture_cube_map_array, ARB_texture_gather, ARB_texture_query_lod, MESA_shader_integer_functions,
    ]),
    (Gate::since(400, 320), &[
        EXT_geometry_shader, EXT_gpu_shader5, EXT_tessellation_shader, EXT_texture_buffer, EXT_texture_cube_map_array,
        OES_geometry_shader, OES_gpu_shader5, OES_sample_variables, OES_shader_multisample_interpolation,
        OES_tessellation_shader, OES_texture_buffer, OES_texture_cube_map_array,
    ]),
    (Gate::desktop(410), &[ARB_shader_precision, ARB_vertex_attrib_64bit, ARB_viewport_array]),
    (Gate::since(410, 310), &[ARB_separate_shader_objects, EXT_separate_shader_objects]),
    (Gate::desktop(420), &[
        AMD_conservative_depth, ARB_conservative_depth, ARB_shader_atomic_counters, ARB_shader_image_load_store,
        ARB_shading_language_420pack, ARB_shading_language_packing, EXT_conservative_depth,
    ]),
    (Gate::since(420, 320), &[OES_shader_image_atomic]),
    (Gate::desktop(430), &[
        ARB_arrays_of_arrays, ARB_compute_shader, ARB_explicit_uniform_location, ARB_fragment_layer_viewport,
        ARB_shader_image_size, ARB_shader_storage_buffer_object, ARB_texture_query_levels,
    ]),
    (Gate::desktop(440), &[ARB_enhanced_layouts]),
    (Gate::desktop(450), &[
        ARB_ES3_1_compatibility, ARB_cull_distance, ARB_derivative_control, ARB_shader_texture_image_samples,
    ]),
    (Gate::since(450, 310), &[EXT_shader_integer_mix]),
    (Gate::es(320), &[
        ANDROID_extension_pack_es31a, EXT_primitive_bounding_box, KHR_blend_equation_advanced, OES_primitive_bounding_box,
    ]),
];

/// The extensions that the output may use though neither source nor options name them: nearly every device has these.
static COMMON: &[Extension] = &[ARB_shader_texture_lod, EXT_frag_depth, OES_standard_derivatives];

fn is_promoted(extension: Extension, language: &Language) -> bool {
    PROMOTED.iter().any(|(gate, extensions)| extensions.contains(&extension) && language.allows(gate))
}

/// Whether a shader in `language` can turn `extension` on, and gains by it.
pub fn is_useful(extension: Extension, language: &Language) -> bool {
    extension.is_available(language) && !is_promoted(extension, language)
}

/// Whether two extensions differ only in their vendor, as `GL_EXT_gpu_shader5` and `GL_ARB_gpu_shader5` do.
fn are_siblings(a: Extension, b: Extension) -> bool {
    let subject =
        |extension: Extension| extension.name().splitn(3, '_').last().map(|rest| rest.trim_end_matches("_essl3"));
    subject(a) == subject(b)
}

/// Whether the device has `extension`, if the options say.
fn stated(extension: Extension, options: &Options) -> Option<bool> {
    options.extensions.iter().find(|(name, _)| name == extension.name()).map(|&(_, present)| present)
}

/// Whether an `#extension` line of the source stays. What a Vulkan device has says nothing of an OpenGL one.
pub fn carries_over(extension: Extension, source: &Language, target: &Language) -> bool {
    source.api != Api::Vulkan && is_useful(extension, target)
}

/// The extensions that the output may turn on, if it needs them.
pub fn optional_extensions(source: &Language, target: &Language, options: &Options) -> Vec<Extension> {
    // What the source turns on and the target does not know may exist there under another vendor's name.
    let mut asked = Vec::new();
    if source.api != Api::Vulkan && source.extensions != ExtensionSet::default() {
        asked.extend(Extension::all().filter(|&extension| source.has(extension) && !extension.is_available(target)));
    }
    let mut candidates = COMMON.to_vec();
    if source.has(OES_EGL_image_external) {
        candidates.push(OES_EGL_image_external_essl3);
    }
    candidates.extend(asked.iter().flat_map(|&a| Extension::all().filter(move |&b| are_siblings(a, b))));
    // Browsers have this one everywhere, and native drivers often lack it.
    candidates.retain(|&extension| extension != EXT_shader_texture_lod);
    if target.api == Api::WebGl {
        candidates.push(EXT_shader_texture_lod);
    }
    candidates.extend(options.extensions.iter().filter_map(|(name, _)| Extension::from_name(name)));
    candidates.retain(|&extension| is_useful(extension, target) && stated(extension, options) != Some(false));
    candidates
}

/// Whether the feature behind an undecided macro is there in `target`; `None` if the device still decides.
pub fn device_macro(name: &str, target: &Language) -> Option<bool> {
    match Extension::from_name(name) {
        Some(extension) if is_promoted(extension, target) => Some(true),
        Some(extension) if !extension.is_available(target) => Some(false),
        None if name == "GL_FRAGMENT_PRECISION_HIGH" && target.version.number != 100 => Some(true),
        _ => None,
    }
}
