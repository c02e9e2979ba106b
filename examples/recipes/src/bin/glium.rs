//! Draws with glium, on a context with no window, and prints the colour.

use std::error::Error;
use std::ffi::c_void;

use glasswing_example_recipes::for_glium;
use glium::backend::{Backend, Context};
use glium::index::{NoIndices, PrimitiveType};
use glium::uniforms::AsUniformValue;
use glium::{Surface, SwapBuffersError, Texture2d};
use khronos_egl::{DynamicInstance, EGL1_5};

glasswing::include_shader! {
    mod paint, "../../shaders/cover.vert", "../../shaders/paint.frag",
    target = "330",
    interface = private,
}

fn main() -> Result<(), Box<dyn Error>> {
    glasswing_example_glow::headless::context([1, 1])?;
    // SAFETY: the system's libEGL implements EGL, and the context stays current.
    let context =
        unsafe { Context::new(Headless(DynamicInstance::<EGL1_5>::load_required()?), false, Default::default())? };

    let program = for_glium::program::<paint::Shader>(&context, ())?;
    let format = for_glium::vertex_format::<paint::Shader, paint::Vertex>();
    let corners = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]].map(|position| paint::Vertex { position, shade: 0.5 });
    // SAFETY: the format is that of these vertices.
    let vertices = unsafe { for_glium::vertex_buffer(&context, format, &corners)? };
    let picture = &Texture2d::new(&context, vec![vec![(51u8, 0u8, 0u8, 255u8)]])?;
    let numbers = paint::Uniforms { is_lit: true, tints: [[0.0; 2], [0.0, 0.4]], gain: 1.2, ..Default::default() };
    let uniforms = for_glium::Uniforms(&numbers, &[(paint::Uniforms::PICTURE.variable(), picture.as_uniform_value())]);

    let target = Texture2d::empty(&context, 1, 1)?;
    let triangles = NoIndices(PrimitiveType::TrianglesList);
    target.as_surface().draw(&vertices, triangles, &program, &uniforms, &Default::default())?;
    println!("{:?}", <[u8; 4]>::from(target.read::<Vec<Vec<(u8, u8, u8, u8)>>>()[0][0]));
    Ok(())
}

/// Stands for the `Display` of a program that has a window.
struct Headless(DynamicInstance<EGL1_5>);

// SAFETY: there is one context, which is always current.
unsafe impl Backend for Headless {
    unsafe fn get_proc_address(&self, name: &str) -> *const c_void {
        self.0.get_proc_address(name).map_or(std::ptr::null(), |function| function as *const _)
    }

    fn swap_buffers(&self) -> Result<(), SwapBuffersError> {
        Ok(())
    }

    fn get_framebuffer_dimensions(&self) -> (u32, u32) {
        (1, 1)
    }

    fn resize(&self, _: (u32, u32)) {}

    fn is_current(&self) -> bool {
        true
    }

    unsafe fn make_current(&self) {}
}
