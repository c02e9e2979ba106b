//! Headless contexts, through EGL's surfaceless platform.

use std::sync::OnceLock;

use khronos_egl as egl;

type Egl = egl::DynamicInstance<egl::EGL1_5>;

const SURFACELESS_PLATFORM: egl::Enum = 0x31DD;

fn library() -> &'static Egl {
    static LIBRARY: OnceLock<Egl> = OnceLock::new();
    LIBRARY.get_or_init(|| {
        crate::references::load_mesa();
        // SAFETY: the system's libEGL implements EGL.
        unsafe { Egl::load_required() }.expect("this test needs Mesa: install libegl1 and libgl1-mesa-dri")
    })
}

/// The address of a GL function; null if there is none of that name.
pub fn address(name: &str) -> *const std::ffi::c_void {
    library().get_proc_address(name).map_or(std::ptr::null(), |it| it as *const _)
}

/// An EGL context, current on the thread that made it until it is dropped.
pub struct Context {
    display: egl::Display,
    context: egl::Context,
}

impl Context {
    pub fn desktop() -> Context {
        let profile = [egl::CONTEXT_OPENGL_PROFILE_MASK, egl::CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT];
        Context::new(egl::OPENGL_API, egl::OPENGL_BIT, [4, 5], &profile)
    }

    pub fn core() -> Context {
        let profile = [egl::CONTEXT_OPENGL_PROFILE_MASK, egl::CONTEXT_OPENGL_CORE_PROFILE_BIT];
        Context::new(egl::OPENGL_API, egl::OPENGL_BIT, [4, 5], &profile)
    }

    pub fn es() -> Context {
        Context::new(egl::OPENGL_ES_API, egl::OPENGL_ES3_BIT, [3, 2], &[])
    }

    fn new(api: egl::Enum, renderable: egl::Int, [major, minor]: [egl::Int; 2], profile: &[egl::Int]) -> Context {
        let egl = library();
        // SAFETY: the surfaceless platform takes the default display.
        let display =
            unsafe { egl.get_platform_display(SURFACELESS_PLATFORM, egl::DEFAULT_DISPLAY, &[egl::ATTRIB_NONE]) }
                .expect("Mesa has a surfaceless display");
        egl.initialize(display).expect("EGL starts");
        egl.bind_api(api).expect("EGL has the API");
        let wanted = [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, renderable, egl::NONE];
        let config = egl.choose_first_config(display, &wanted).ok().flatten().expect("EGL has a pbuffer config");
        let version = [egl::CONTEXT_MAJOR_VERSION, major, egl::CONTEXT_MINOR_VERSION, minor];
        let attributes = [&version, profile, &[egl::NONE]].concat();
        let context = egl.create_context(display, config, None, &attributes).expect("Mesa has the version");
        egl.make_current(display, None, None, Some(context)).expect("the context needs no surface");
        Context { display, context }
    }

    pub fn functions(&self) -> glow::Context {
        // SAFETY: the context is current, and the addresses are its own.
        unsafe { glow::Context::from_loader_function(address) }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // A failure here must not hide the one that a test is unwinding from.
        let _ = library().make_current(self.display, None, None, None);
        let _ = library().destroy_context(self.display, self.context);
    }
}
