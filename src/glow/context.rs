//! What a context can do, and so which of a module's targets it gets.

use glow::{Context, HasContext};

use crate::{Code, Target};

/// Whether the context is WebGL.
const IS_WEB: bool = cfg!(all(target_family = "wasm", not(target_os = "emscripten")));

/// Something that a context has from some version on, or with an extension. A version is that of the context's GLSL.
pub(super) struct Feature {
    desktop: Option<u16>,
    es: Option<u16>,
    extension: &'static str,
}

/// `glBindFragDataLocation`.
pub(super) const OUTPUT_BINDING: Feature = Feature { desktop: Some(130), es: None, extension: "GL_EXT_gpu_shader4" };
pub(super) const UNIFORM_BUFFERS: Feature =
    Feature { desktop: Some(140), es: Some(300), extension: "GL_ARB_uniform_buffer_object" };
pub(super) const STORAGE_BUFFERS: Feature =
    Feature { desktop: Some(430), es: Some(310), extension: "GL_ARB_shader_storage_buffer_object" };

impl Feature {
    pub fn is_supported(&self, gl: &Context) -> bool {
        let first = if gl.version().is_embedded { self.es } else { self.desktop };
        first.is_some_and(|first| first <= glsl_version(gl)) || gl.supported_extensions().contains(self.extension)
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
    let ranked = embedded.iter().filter_map(|code| Some((rank(gl, code.target)?, code.target)));
    ranked.max_by_key(|(rank, _)| *rank).map(|(_, target)| target)
}

/// How well a target suits a context. The fields are compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Whether both are desktop, or both ES.
    is_same_family: bool,
    version: u16,
    /// Whether both are WebGL, or neither.
    is_same_platform: bool,
}

/// `None` if the context does not take `target`.
fn rank(gl: &Context, target: Target) -> Option<Rank> {
    let is_es_context = gl.version().is_embedded;
    let (version, is_web_target) = match target {
        Target::Desktop(version) => {
            let is_taken = !is_es_context && version <= glsl_version(gl);
            return is_taken.then_some(Rank { is_same_family: true, version, is_same_platform: true });
        }
        Target::Es(version) => (version, false),
        Target::WebGl1 => (100, true),
        Target::WebGl2 => (300, true),
        Target::VulkanGlsl | Target::Spirv | Target::Wgpu => return None,
    };
    let rank = Rank { is_same_family: is_es_context, version, is_same_platform: is_web_target == IS_WEB };
    es_language(version).is_supported(gl).then_some(rank)
}

/// Taking shaders in this version of GLSL ES, which desktop contexts can too.
fn es_language(version: u16) -> Feature {
    let (desktop, extension) = match version {
        100 => (Some(410), "GL_ARB_ES2_compatibility"),
        300 => (Some(430), "GL_ARB_ES3_compatibility"),
        310 => (Some(450), "GL_ARB_ES3_1_compatibility"),
        _ => (None, "GL_ARB_ES3_2_compatibility"),
    };
    Feature { desktop, es: Some(version), extension }
}

/// The newest GLSL of the context. It has had the number of the API since OpenGL 3.3 and OpenGL ES 3.0.
fn glsl_version(gl: &Context) -> u16 {
    let version = gl.version();
    let number = match (version.is_embedded, version.major, version.minor) {
        (true, ..=2, _) => 100,
        (false, ..=2, minor) => 110 + 10 * minor,
        (false, 3, minor @ ..=2) => 130 + 10 * minor,
        (_, major, minor) => 100 * major + 10 * minor,
    };
    u16::try_from(number).unwrap_or(u16::MAX)
}
