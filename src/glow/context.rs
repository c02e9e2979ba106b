//! What a context can do, and so which of a module's targets it gets.

use glow::{Context, HasContext};

use crate::{Code, Target};

/// Whether the context is WebGL.
const IS_WEB: bool = cfg!(all(target_family = "wasm", not(target_os = "emscripten")));

/// The first versions of desktop GLSL and of GLSL ES whose contexts have something, and an extension that adds it.
pub(super) struct Feature(u16, Option<u16>, &'static str);

pub(super) const OUTPUT_BINDING: Feature = Feature(130, None, "GL_EXT_gpu_shader4");
pub(super) const UNIFORM_BUFFERS: Feature = Feature(140, Some(300), "GL_ARB_uniform_buffer_object");
pub(super) const STORAGE_BUFFERS: Feature = Feature(430, Some(310), "GL_ARB_shader_storage_buffer_object");

impl Feature {
    pub fn is_in(&self, gl: &Context) -> bool {
        let Feature(desktop, es, extension) = *self;
        let first = if gl.version().is_embedded { es } else { Some(desktop) };
        first.is_some_and(|first| first <= glsl_version(gl)) || gl.supported_extensions().contains(extension)
    }
}

/// The newest language of the context.
pub(super) fn language(gl: &Context) -> Target {
    match (gl.version().is_embedded, glsl_version(gl)) {
        (true, 100) if IS_WEB => Target::WebGl1,
        (true, _) if IS_WEB => Target::WebGl2,
        (true, version) => Target::Es(version),
        (false, version) => Target::Desktop(version),
    }
}

/// The target to use among those that the context takes: the newest of its own family, or else the newest.
pub(super) fn best_target(gl: &Context, embedded: &[Code]) -> Option<Target> {
    let is_es = gl.version().is_embedded;
    let rank = |target: Target| {
        let (version, is_web) = match target {
            Target::Desktop(version) => {
                return (!is_es && version <= glsl_version(gl)).then_some((true, version, true));
            }
            Target::Es(version) => (version, false),
            Target::WebGl1 => (100, true),
            Target::WebGl2 => (300, true),
            Target::VulkanGlsl | Target::Spirv | Target::Wgpu => return None,
        };
        es_language(version).is_in(gl).then_some((is_es, version, is_web == IS_WEB))
    };
    let ranked = embedded.iter().filter_map(|code| Some((rank(code.target)?, code.target)));
    ranked.max_by_key(|(rank, _)| *rank).map(|(_, target)| target)
}

fn es_language(version: u16) -> Feature {
    let (desktop, extension) = match version {
        100 => (410, "GL_ARB_ES2_compatibility"),
        300 => (430, "GL_ARB_ES3_compatibility"),
        310 => (450, "GL_ARB_ES3_1_compatibility"),
        _ => (u16::MAX, "GL_ARB_ES3_2_compatibility"),
    };
    Feature(desktop, Some(version), extension)
}

fn glsl_version(gl: &Context) -> u16 {
    let version = gl.version();
    match (version.is_embedded, version.major as u16, version.minor as u16) {
        (true, ..=2, _) => 100,
        (false, ..=2, minor) => 110 + 10 * minor,
        (false, 3, minor @ ..=2) => 130 + 10 * minor,
        (_, major, minor) => 100 * major + 10 * minor,
    }
}
