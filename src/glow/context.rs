//! What a context can do, and so which of a module's targets it gets.

use core::cell::Cell;

use glow::{Context, HasContext};

use crate::{Code, StageCode, Target};

/// Whether the context is WebGL.
pub(super) const IS_WEB: bool = cfg!(all(target_family = "wasm", not(target_os = "emscripten")));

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

/// Whether the attribute at `location` may have been given a divisor.
///
/// # Safety
/// `gl` must be current on this thread.
pub(super) unsafe fn may_have_divisor(gl: &Context, location: u32) -> bool {
    if glsl_version(gl) >= if gl.version().is_embedded { 300 } else { 330 } {
        return true;
    }
    // With only an extension, glow may not have found the call. A divisor that is set shows that there is one.
    let mut divisor = [0.0; 4];
    if gl.supported_extensions().iter().any(|name| name.ends_with("_instanced_arrays")) {
        unsafe { gl.get_vertex_attrib_parameter_f32_slice(location, glow::VERTEX_ATTRIB_ARRAY_DIVISOR, &mut divisor) };
    }
    divisor[0] != 0.0
}

std::thread_local! {
    /// In a browser, glow panics when it is asked for the program in use and there is none.
    static LAST_USED: Cell<Option<glow::Program>> = const { Cell::new(None) };
}

/// # Safety
/// `gl` must be current on this thread, and able to use `program`.
#[inline]
pub(super) unsafe fn use_program(gl: &Context, program: glow::Program) {
    if IS_WEB {
        LAST_USED.set(Some(program));
    }
    unsafe { gl.use_program(Some(program)) };
}

/// In a browser this is the last that [`use_program`] was given. WebGL refuses to set its uniforms if that is wrong.
///
/// # Safety
/// `gl` must be current on this thread.
pub(super) unsafe fn program_in_use(gl: &Context) -> Option<glow::Program> {
    if IS_WEB { LAST_USED.get() } else { unsafe { gl.get_parameter_program(glow::CURRENT_PROGRAM) } }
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

/// The position of the code to use: the newest that the context takes of its own family, or else the newest.
///
/// With `wanted`, only code of that target counts, whether or not the context takes it.
///
/// # Safety
/// `gl` must be current on this thread.
pub(super) unsafe fn best_code(gl: &Context, embedded: &[Code], wanted: Option<Target>) -> Option<usize> {
    let is_core = unsafe { is_core_profile(gl) };
    let ranked = embedded.iter().map(|code| (code.target, rank(gl, is_core, code))).enumerate();
    let candidates = ranked.filter(|&(_, (target, rank))| wanted.map_or(rank.is_some(), |wanted| wanted == target));
    candidates.max_by_key(|&(_, (_, rank))| rank).map(|(position, _)| position)
}

/// # Safety
/// `gl` must be current on this thread.
unsafe fn is_core_profile(gl: &Context) -> bool {
    match language(gl) {
        Target::Desktop(140) => !gl.supported_extensions().contains("GL_ARB_compatibility"),
        Target::Desktop(150..) => {
            let mask = unsafe { gl.get_parameter_i32(glow::CONTEXT_PROFILE_MASK) };
            mask as u32 & glow::CONTEXT_CORE_PROFILE_BIT != 0
        }
        _ => false,
    }
}

fn names_compatibility_profile(code: &Code) -> bool {
    let names_it = |text: &str| text.lines().next().is_some_and(|version| version.contains("compatibility"));
    code.stages.iter().any(|(_, code)| matches!(code, StageCode::Glsl(text) if names_it(text)))
}

/// How well a target suits a context. The fields are compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Whether the context's profile has the language. Some drivers take more, so the rest is the last resort.
    fits_profile: bool,
    /// Whether both are desktop, or both ES.
    is_same_family: bool,
    version: u16,
    /// Whether both are WebGL, or neither.
    is_same_platform: bool,
}

/// `None` if the context does not take `code`.
fn rank(gl: &Context, is_core: bool, code: &Code) -> Option<Rank> {
    let is_es_context = gl.version().is_embedded;
    let (version, is_web_target) = match code.target {
        Target::Desktop(version) => {
            let is_taken = !is_es_context && version <= glsl_version(gl);
            let fits_profile = !is_core || version >= 140 && !names_compatibility_profile(code);
            return is_taken.then_some(Rank { fits_profile, is_same_family: true, version, is_same_platform: true });
        }
        Target::Es(version) => (version, false),
        Target::WebGl1 => (100, true),
        Target::WebGl2 => (300, true),
        Target::VulkanGlsl | Target::Spirv | Target::Wgpu => return None,
    };
    let rank =
        Rank { fits_profile: true, is_same_family: is_es_context, version, is_same_platform: is_web_target == IS_WEB };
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
