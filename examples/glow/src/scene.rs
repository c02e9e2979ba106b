//! Draws the world on desktop OpenGL, WebGL 2 or WebGL 1.

use glasswing::glow::{Buffer, Error, Program, VertexBuffer};
use glow::HasContext;

use crate::world;
use crate::world::scene::{Camera, SHADOW_SIZE, lit, shadow, sky};

/// The objects last as long as their context.
pub struct Scene {
    shadow: Program<shadow::Shader>,
    lit: Program<lit::Shader>,
    sky: Program<sky::Shader>,
    camera: Buffer<Camera>,
    uniforms: lit::Uniforms,
    shadow_target: glow::Framebuffer,
    /// It serves the shadow pass too, which reads only some of its attributes.
    cubes: glow::VertexArray,
    counts: [i32; 2],
    screen: glow::VertexArray,
}

impl Scene {
    /// # Safety
    /// The context is current.
    pub unsafe fn new(gl: &glow::Context) -> Result<Scene, Error> {
        unsafe {
            let (corners, instances) =
                (VertexBuffer::new(gl, &world::cube())?, VertexBuffer::new(gl, &world::cubes())?);
            let cubes = gl.create_vertex_array().map_err(Error::Create)?;
            corners.attach(gl, cubes);
            instances.attach(gl, cubes);
            let screen = gl.create_vertex_array().map_err(Error::Create)?;
            VertexBuffer::new(gl, &world::screen())?.attach(gl, screen);
            let pattern = texture(gl, world::PATTERN_SIZE as i32, glow::LINEAR, Some(&world::pattern()))?.into();
            let shadow_map = texture(gl, SHADOW_SIZE, glow::NEAREST, None)?;
            let scene = Scene {
                shadow: Program::new(gl)?,
                lit: Program::with_variant(gl, world::QUALITY)?,
                sky: Program::new(gl)?,
                camera: Buffer::new(gl, &Camera::default())?,
                uniforms: lit::Uniforms {
                    lights: world::lights(),
                    pattern,
                    shadow_map: shadow_map.into(),
                    ..Default::default()
                },
                shadow_target: framebuffer(gl, shadow_map)?,
                cubes,
                counts: [corners.count(), instances.count()],
                screen,
            };
            scene.shadow.activate(gl).bind(shadow::Shader::CAMERA, &scene.camera);
            scene.lit.activate(gl).bind(lit::Shader::CAMERA, &scene.camera);
            scene.sky.activate(gl).bind(sky::Shader::CAMERA, &scene.camera);
            Ok(scene)
        }
    }

    /// Takes an edit of any of the programs.
    ///
    /// # Safety
    /// The context is current, and is the one that made the scene.
    #[cfg(feature = "reload")]
    pub unsafe fn reload(
        &mut self,
        gl: &glow::Context,
        update: &glasswing::reload::Update<world::scene::Shader>,
    ) -> Result<(), Error> {
        unsafe {
            self.shadow.reload(gl, &update.program())?;
            self.lit.reload(gl, &update.program())?;
            self.sky.reload(gl, &update.program())
        }
    }

    /// # Safety
    /// The context is current, and is the one that made the scene.
    pub unsafe fn draw(&mut self, gl: &glow::Context, time: f32, size: [u32; 2]) {
        unsafe {
            self.camera.write(gl, &world::camera(time, size));
            gl.enable(glow::DEPTH_TEST);
            gl.bind_vertex_array(Some(self.cubes));

            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.shadow_target));
            gl.viewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
            gl.clear_color(1.0, 1.0, 1.0, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            self.shadow.activate(gl);
            gl.draw_arrays_instanced(glow::TRIANGLES, 0, self.counts[0], self.counts[1]);

            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            gl.viewport(0, 0, size[0] as i32, size[1] as i32);
            gl.clear(glow::DEPTH_BUFFER_BIT);
            self.lit.activate(gl).set_uniforms(&self.uniforms);
            gl.draw_arrays_instanced(glow::TRIANGLES, 0, self.counts[0], self.counts[1]);

            self.sky.activate(gl);
            gl.bind_vertex_array(Some(self.screen));
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
    }
}

unsafe fn texture(gl: &glow::Context, size: i32, filter: u32, texels: Option<&[u8]>) -> Result<glow::Texture, Error> {
    let (target, texels) = (glow::TEXTURE_2D, glow::PixelUnpackData::Slice(texels));
    unsafe {
        let texture = gl.create_texture().map_err(Error::Create)?;
        gl.bind_texture(target, Some(texture));
        gl.tex_image_2d(target, 0, glow::RGBA as i32, size, size, 0, glow::RGBA, glow::UNSIGNED_BYTE, texels);
        gl.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, filter as i32);
        gl.tex_parameter_i32(target, glow::TEXTURE_MAG_FILTER, filter as i32);
        Ok(texture)
    }
}

/// Draws to the shadow map, with a depth buffer.
unsafe fn framebuffer(gl: &glow::Context, color: glow::Texture) -> Result<glow::Framebuffer, Error> {
    unsafe {
        let (framebuffer, depth) =
            (gl.create_framebuffer().map_err(Error::Create)?, gl.create_renderbuffer().map_err(Error::Create)?);
        gl.bind_renderbuffer(glow::RENDERBUFFER, Some(depth));
        gl.renderbuffer_storage(glow::RENDERBUFFER, glow::DEPTH_COMPONENT16, SHADOW_SIZE, SHADOW_SIZE);
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
        gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, Some(color), 0);
        gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, glow::DEPTH_ATTACHMENT, glow::RENDERBUFFER, Some(depth));
        Ok(framebuffer)
    }
}
