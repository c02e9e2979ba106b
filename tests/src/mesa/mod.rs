//! Compiles, links and runs shaders on Mesa's software rasterizer.
//!
//! Every GL call is sound for one reason: a [`Mesa`] is not `Send`, and its context is current while it lives.

mod context;
mod resources;
mod uniform;

use glasswing_core::Stage;
use glow::HasContext;
pub use uniform::Uniform;

/// Red, green, blue and alpha, as the fragment shader wrote them.
pub type Pixel = [f32; 4];

/// A headless context. Keep one at a time on a thread.
pub struct Mesa {
    /// The context's functions, for what the methods below do not cover.
    pub gl: glow::Context,
    _context: context::Context,
}

impl Mesa {
    /// OpenGL 4.6 with the compatibility profile. It takes ES shaders too.
    pub fn desktop() -> Mesa {
        Mesa::new(context::Context::desktop())
    }

    /// The same with the core profile.
    pub fn core() -> Mesa {
        Mesa::new(context::Context::core())
    }

    /// OpenGL ES 3.2, where `mediump` is half precision.
    pub fn es() -> Mesa {
        Mesa::new(context::Context::es())
    }

    fn new(context: context::Context) -> Mesa {
        Mesa { gl: context.functions(), _context: context }
    }

    /// The compiler's verdict on one shader, with its log as the error.
    pub fn compile(&self, stage: Stage, source: &str) -> Result<(), String> {
        self.shader(stage, source).map(|shader| unsafe { self.gl.delete_shader(shader) })
    }

    fn shader(&self, stage: Stage, source: &str) -> Result<glow::Shader, String> {
        let gl = &self.gl;
        let kind = stage.gl_type().expect("OpenGL has the stage");
        unsafe {
            let shader = gl.create_shader(kind)?;
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            match gl.get_shader_compile_status(shader) {
                true => Ok(shader),
                false => Err(format!("{stage} shader: {}", gl.get_shader_info_log(shader))),
            }
        }
    }

    /// Compiles and links a program, with the log of the step that failed as the error.
    pub fn link(&self, stages: &[(Stage, &str)]) -> Result<glow::Program, String> {
        let gl = &self.gl;
        unsafe {
            let program = gl.create_program()?;
            for &(stage, source) in stages {
                let shader = self.shader(stage, source)?;
                gl.attach_shader(program, shader);
                gl.delete_shader(shader);
            }
            gl.link_program(program);
            match gl.get_program_link_status(program) {
                true => Ok(program),
                false => Err(format!("link: {}", gl.get_program_info_log(program))),
            }
        }
    }

    /// Links a fragment shader to a vertex shader of its version that passes `vec4 position` on, and nothing else.
    pub fn link_fragment(&self, fragment: &str) -> Result<glow::Program, String> {
        let version = fragment.lines().map(str::trim).find(|line| line.starts_with("#version")).unwrap_or_default();
        let vertex = format!(
            "{version}\n#if __VERSION__ < 130\nattribute\n#else\nin\n#endif\n\
             vec4 position; void main() {{ gl_Position = position; }}"
        );
        self.link(&[(Stage::Vertex, &vertex), (Stage::Fragment, fragment)])
    }

    /// The pixel that a fragment shader draws with these uniforms; zeros if it discards.
    pub fn shade(&self, fragment: &str, uniforms: &[(&str, Uniform)]) -> Result<Pixel, String> {
        let program = self.link_fragment(fragment)?;
        let pixel = self.draw(program, uniforms, [1, 1])[0];
        unsafe { self.gl.delete_program(program) };
        Ok(pixel)
    }

    /// The pixels that `program` gives a target of this size with these uniforms, when it [covers](Self::cover) it.
    pub fn draw(&self, program: glow::Program, uniforms: &[(&str, Uniform)], size: [i32; 2]) -> Vec<Pixel> {
        self.set_uniforms(program, uniforms);
        self.render(size, |_| self.cover(program))
    }

    /// Draws one triangle that covers the target. Its corners go to the attribute `position`, or else to location 0.
    pub fn cover(&self, program: glow::Program) {
        const CORNERS: [[f32; 2]; 3] = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];
        let gl = &self.gl;
        unsafe {
            gl.use_program(Some(program));
            let location = gl.get_attrib_location(program, "position").unwrap_or(0);
            let vertices = gl.create_vertex_array().unwrap();
            gl.bind_vertex_array(Some(vertices));
            let corners = self.buffer(glow::ARRAY_BUFFER, bytemuck::cast_slice(&CORNERS));
            gl.enable_vertex_attrib_array(location);
            gl.vertex_attrib_pointer_f32(location, 2, glow::FLOAT, false, 0, 0);
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
            gl.delete_vertex_array(vertices);
            gl.delete_buffer(corners);
        }
    }

    /// Calls `draw` with a cleared float target and depth buffer bound, and reads the pixels, bottom row first.
    /// Panics on any GL error.
    pub fn render(&self, [width, height]: [i32; 2], draw: impl FnOnce(&glow::Context)) -> Vec<Pixel> {
        let gl = &self.gl;
        let mut pixels = vec![Pixel::default(); (width * height) as usize];
        unsafe {
            let framebuffer = gl.create_framebuffer().unwrap();
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            let attachments =
                [(glow::COLOR_ATTACHMENT0, glow::RGBA32F), (glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT24)];
            let buffers = attachments.map(|(attachment, format)| {
                let buffer = gl.create_renderbuffer().unwrap();
                gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
                gl.renderbuffer_storage(glow::RENDERBUFFER, format, width, height);
                gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, Some(buffer));
                buffer
            });
            gl.viewport(0, 0, width, height);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            draw(gl);
            let bytes = glow::PixelPackData::Slice(Some(bytemuck::cast_slice_mut(&mut pixels)));
            gl.read_pixels(0, 0, width, height, glow::RGBA, glow::FLOAT, bytes);
            gl.delete_framebuffer(framebuffer);
            buffers.into_iter().for_each(|buffer| gl.delete_renderbuffer(buffer));
        }
        self.assert_no_error();
        pixels
    }

    /// Dispatches a compute program with `storage[n]` at storage binding `n`, and returns those buffers as it left them.
    pub fn compute(&self, program: glow::Program, storage: &[&[u8]], groups: [u32; 3]) -> Vec<Vec<u8>> {
        let gl = &self.gl;
        let buffers: Vec<_> =
            (0..).zip(storage).map(|(binding, bytes)| self.bind(glow::SHADER_STORAGE_BUFFER, binding, bytes)).collect();
        unsafe {
            gl.use_program(Some(program));
            gl.dispatch_compute(groups[0], groups[1], groups[2]);
            gl.memory_barrier(glow::ALL_BARRIER_BITS);
        }
        self.assert_no_error();
        buffers.into_iter().zip(storage).map(|(buffer, bytes)| self.take(buffer, bytes.len())).collect()
    }

    /// Puts `bytes` in a new buffer at a binding of `target`, as `glow::UNIFORM_BUFFER`.
    pub fn bind(&self, target: u32, binding: u32, bytes: &[u8]) -> glow::Buffer {
        let buffer = self.buffer(target, bytes);
        unsafe { self.gl.bind_buffer_base(target, binding, Some(buffer)) };
        buffer
    }

    /// Puts a 2D float texture, with nearest filtering, on a texture unit.
    pub fn bind_texture(&self, unit: u32, width: usize, texels: &[Pixel]) {
        let (gl, target) = (&self.gl, glow::TEXTURE_2D);
        let (width, height) = (width as i32, (texels.len() / width) as i32);
        let bytes = glow::PixelUnpackData::Slice(Some(bytemuck::cast_slice(texels)));
        unsafe {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(target, gl.create_texture().ok());
            gl.tex_image_2d(target, 0, glow::RGBA32F as i32, width, height, 0, glow::RGBA, glow::FLOAT, bytes);
            gl.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
            gl.tex_parameter_i32(target, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
        }
    }

    fn buffer(&self, target: u32, bytes: &[u8]) -> glow::Buffer {
        unsafe {
            let buffer = self.gl.create_buffer().unwrap();
            self.gl.bind_buffer(target, Some(buffer));
            self.gl.buffer_data_u8_slice(target, bytes, glow::DYNAMIC_DRAW);
            buffer
        }
    }

    /// Reads a buffer and deletes it.
    pub fn take(&self, buffer: glow::Buffer, size: usize) -> Vec<u8> {
        unsafe {
            self.gl.bind_buffer(glow::COPY_READ_BUFFER, Some(buffer));
            let mapped = self.gl.map_buffer_range(glow::COPY_READ_BUFFER, 0, size as i32, glow::MAP_READ_BIT);
            assert!(!mapped.is_null(), "the buffer cannot be mapped");
            let bytes = std::slice::from_raw_parts(mapped, size).to_vec();
            self.gl.delete_buffer(buffer);
            bytes
        }
    }

    #[track_caller]
    fn assert_no_error(&self) {
        let error = unsafe { self.gl.get_error() };
        assert_eq!(error, glow::NO_ERROR, "GL error {error:#06x}");
    }
}
