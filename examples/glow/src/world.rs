//! A field of cubes and the programs that draw it, for any renderer.

use glam::camera::rh::{proj, view};
use glam::{Mat4, Quat, Vec3, vec3};

use self::scene::{Camera, Instance, Vertex, lit};

glasswing::include_shader! {
    /// Three programs with one `Vertex` and one `Camera`, from one source for OpenGL, WebGL and wgpu.
    pub mod scene,
    programs = {
        /// What the sun sees of the cubes.
        shadow = { "../../shaders/shadow.vert", "../../shaders/shadow.frag" },
        /// The cubes.
        lit = {
            "../../shaders/lit.vert",
            "../../shaders/lit.frag",
            variants = { SHADOWS, SOFT, LIGHTS = [1, 2] },
            only = "SHADOWS || !SOFT",
        },
        /// What lies behind them.
        sky = { "../../shaders/sky.vert", "../../shaders/sky.frag" },
    },
    api = gl,
    target = ["330", webgl2, webgl1, wgpu],
    coordinates = gl,
    types = glam,
    attributes = { model = per_instance, paint = { format = unorm8x4, per_instance } },
}

/// The variant that the examples draw with.
pub const QUALITY: lit::Variant = lit::Variant { shadows: true, soft: true, lights: lit::Lights::V2 };

/// The width and height of the pictures.
pub const SIZE: [u32; 2] = [768, 384];
/// The width and height of the [`pattern`].
pub const PATTERN_SIZE: u32 = 32;

/// The corners of a triangle that covers the screen.
pub fn screen() -> [Vertex; 3] {
    [[-1.0, -1.0, 0.0], [3.0, -1.0, 0.0], [-1.0, 3.0, 0.0]].map(|position| Vertex { position, ..Vertex::default() })
}

/// The corners of a cube's triangles.
pub fn cube() -> Vec<Vertex> {
    let normals = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    let face = |normal: Vec3| {
        let right = vec3(normal.y, normal.z, normal.x);
        let up = normal.cross(right);
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
        corners.map(|(u, v)| {
            let position = 0.5 * normal + (u - 0.5) * right + (v - 0.5) * up;
            Vertex { position: position.into(), normal: normal.into(), uv: [u, v] }
        })
    };
    normals.flat_map(face).collect()
}

/// The place and the colour of each cube.
pub fn cubes() -> Vec<Instance> {
    let cube = |index: i32| {
        let (x, z) = ((index % 15 - 7) as f32, (index / 15 - 7) as f32);
        let wave = (0.9 * x.hypot(z)).cos();
        let (turn, at) = (Quat::from_rotation_y(0.25 * wave), vec3(1.3 * x, 0.7 * wave, 1.3 * z));
        let channel = |phase: f32| (140.0 + 110.0 * (0.35 * x + 0.2 * z + phase).sin()) as u8;
        let model = Mat4::from_scale_rotation_translation(Vec3::splat(0.9), turn, at).to_cols_array_2d();
        Instance { model, paint: [channel(0.0), channel(2.1), channel(4.2), 255] }
    };
    (0..15 * 15).map(cube).collect()
}

/// The sun, and a faint light from the other side.
pub fn lights() -> [scene::Light; 2] {
    [
        scene::Light { direction: vec3(0.7, 0.55, 0.1).normalize(), color: vec3(1.1, 0.95, 0.75) },
        scene::Light { direction: vec3(-0.7, 0.2, 0.6).normalize(), color: vec3(0.15, 0.2, 0.35) },
    ]
}

/// The camera at `time` seconds. The matrices are OpenGL's, as `coordinates` says.
pub fn camera(time: f32, [width, height]: [u32; 2]) -> Camera {
    let look_from = |place| view::look_at_mat4(place, Vec3::ZERO, Vec3::Y);
    let eye = Quat::from_rotation_y(0.5 + 0.2 * time) * vec3(0.0, 6.0, 13.0);
    let view_projection = proj::opengl::perspective(0.7, width as f32 / height as f32, 0.5, 60.0) * look_from(eye);
    let sun = proj::opengl::orthographic(-14.0, 14.0, -14.0, 14.0, 1.0, 39.0) * look_from(20.0 * lights()[0].direction);
    Camera { view_projection, inverse_view_projection: view_projection.inverse(), sun_view_projection: sun, eye }
}

/// The texels of a panel with a dark rim.
pub fn pattern() -> Vec<u8> {
    let texel = |index: u32| {
        let to_rim = [index % PATTERN_SIZE, index / PATTERN_SIZE].map(|at| at.min(PATTERN_SIZE - 1 - at));
        let shade = (120 + 45 * to_rim[0].min(to_rim[1]).min(3)) as u8;
        [shade, shade, shade, 255]
    };
    (0..PATTERN_SIZE * PATTERN_SIZE).flat_map(texel).collect()
}
