//! Draws the world with two programs that share a camera. One source serves desktop OpenGL, WebGL 2 and WebGL 1.

use glasswing::glow::{Buffer, Error, Program, VertexBuffer};
use glow::HasContext;

use crate::world;

glasswing::include_shader! {
    /// The cubes.
    pub mod lit,
    "../../shaders/lit.vert",
    "../../shaders/lit.frag",
    target = ["330", webgl2, webgl1],
    types = glam,
    attributes = { model = per_instance, paint = { format = unorm8x4, per_instance } },
}

glasswing::include_shader! {
    /// What lies behind them.
    pub mod sky,
    "../../shaders/sky.vert",
    "../../shaders/sky.frag",
    target = ["330", webgl2, webgl1],
    types = glam,
    structs = { Camera = lit::Camera },
}

/// The objects last as long as their context.
pub struct Scene {
    pub lit: Program<lit::Shader>,
    sky: Program<sky::Shader>,
    camera: Buffer<lit::Camera>,
    uniforms: lit::Uniforms,
    cubes: glow::VertexArray,
    counts: [i32; 2],
    screen: glow::VertexArray,
}

impl Scene {
    /// # Safety
    /// The context is current.
    pub unsafe fn new(gl: &glow::Context) -> Result<Scene, Error> {
        let corner = |(position, normal, uv): (glam::Vec3, glam::Vec3, glam::Vec2)| lit::Vertex {
            position: position.into(),
            normal: normal.into(),
            uv: uv.into(),
        };
        let instance = |(model, paint): (glam::Mat4, _)| lit::Instance { model: model.to_cols_array_2d(), paint };
        let lights = world::lights().map(|(direction, color)| lit::Light { direction, color });
        unsafe {
            let corners = VertexBuffer::new(gl, &Vec::from_iter(world::cube().map(corner)))?;
            let instances = VertexBuffer::new(gl, &Vec::from_iter(world::cubes().map(instance)))?;
            let cubes = gl.create_vertex_array().map_err(Error::Create)?;
            corners.attach(gl, cubes);
            instances.attach(gl, cubes);
            let screen = gl.create_vertex_array().map_err(Error::Create)?;
            VertexBuffer::new(gl, &world::SCREEN.map(|corner| sky::Vertex { corner }))?.attach(gl, screen);
            Ok(Scene {
                lit: Program::new(gl)?,
                sky: Program::new(gl)?,
                camera: Buffer::new(gl, &lit::Camera::default())?,
                uniforms: lit::Uniforms { lights, pattern: pattern(gl)?.into(), ..Default::default() },
                cubes,
                counts: [corners.count(), instances.count()],
                screen,
            })
        }
    }

    /// # Safety
    /// The context is current, and is the one that made the scene.
    pub unsafe fn draw(&mut self, gl: &glow::Context, time: f32, size: [u32; 2]) {
        let (view_projection, eye) = world::camera(time, size);
        unsafe {
            self.camera
                .write(gl, &lit::Camera { view_projection, inverse_view_projection: view_projection.inverse(), eye });
            gl.viewport(0, 0, size[0] as i32, size[1] as i32);
            gl.enable(glow::DEPTH_TEST);
            gl.clear(glow::DEPTH_BUFFER_BIT);

            let program = self.lit.activate(gl);
            program.set_uniforms(&self.uniforms);
            program.bind(lit::Shader::CAMERA, &self.camera);
            gl.bind_vertex_array(Some(self.cubes));
            gl.draw_arrays_instanced(glow::TRIANGLES, 0, self.counts[0], self.counts[1]);

            self.sky.activate(gl).bind(sky::Shader::CAMERA, &self.camera);
            gl.bind_vertex_array(Some(self.screen));
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
    }
}

unsafe fn pattern(gl: &glow::Context) -> Result<glow::Texture, Error> {
    let (target, size, texels) = (glow::TEXTURE_2D, world::PATTERN_SIZE as i32, world::pattern());
    unsafe {
        let texture = gl.create_texture().map_err(Error::Create)?;
        gl.bind_texture(target, Some(texture));
        let texels = glow::PixelUnpackData::Slice(Some(&texels));
        gl.tex_image_2d(target, 0, glow::RGBA as i32, size, size, 0, glow::RGBA, glow::UNSIGNED_BYTE, texels);
        gl.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, glow::LINEAR as i32);
        Ok(texture)
    }
}
