//! A context with no window, through Mesa's surfaceless platform.

use std::error::Error;

use khronos_egl as egl;

use crate::picture::Picture;
use crate::scene::Scene;
use crate::world::SIZE;

const SURFACELESS_PLATFORM: egl::Enum = 0x31DD;

/// An OpenGL 4.3 context that draws into a buffer of this size. It stays current on this thread.
pub fn context([width, height]: [u32; 2]) -> Result<glow::Context, Box<dyn Error>> {
    // SAFETY: the system's libEGL implements EGL, and it is never unloaded.
    let egl = Box::leak(Box::new(unsafe { egl::DynamicInstance::<egl::EGL1_5>::load_required() }?));
    // SAFETY: this platform takes the default display.
    let display = unsafe { egl.get_platform_display(SURFACELESS_PLATFORM, egl::DEFAULT_DISPLAY, &[egl::ATTRIB_NONE]) }?;
    egl.initialize(display)?;
    egl.bind_api(egl::OPENGL_API)?;
    let wanted =
        [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::ALPHA_SIZE, 8, egl::RED_SIZE, 8, egl::DEPTH_SIZE, 24, egl::NONE];
    let config = egl.choose_first_config(display, &wanted)?.ok_or("EGL has no pbuffer with a depth buffer")?;
    let size = [egl::WIDTH, width as i32, egl::HEIGHT, height as i32, egl::NONE];
    let surface = Some(egl.create_pbuffer_surface(display, config, &size)?);
    let version = [egl::CONTEXT_MAJOR_VERSION, 4, egl::CONTEXT_MINOR_VERSION, 3, egl::NONE];
    egl.make_current(display, surface, surface, Some(egl.create_context(display, config, None, &version)?))?;
    let address = |name: &str| egl.get_proc_address(name).map_or(std::ptr::null(), |it| it as *const _);
    // SAFETY: the context is current, and the addresses are its own.
    Ok(unsafe { glow::Context::from_loader_function(address) })
}

/// The scene at its start.
pub fn scene() -> Result<Picture, Box<dyn Error>> {
    let gl = context(SIZE)?;
    // SAFETY: the context is current.
    unsafe {
        Scene::new(&gl)?.draw(&gl, 0.0, SIZE);
        Ok(Picture::read(&gl, SIZE))
    }
}
