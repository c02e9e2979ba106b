//! A field of cubes, as plain numbers that any renderer can draw.

use glam::camera::rh::{proj, view};
use glam::{Mat4, Quat, Vec2, Vec3, vec2, vec3};

/// The width and height of the pictures.
pub const SIZE: [u32; 2] = [768, 384];
/// The corners of a triangle that covers the screen.
pub const SCREEN: [[f32; 2]; 3] = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];
/// The width and height of the [`pattern`].
pub const PATTERN_SIZE: u32 = 32;

/// The position, normal and texture coordinates of each corner of a cube's triangles.
pub fn cube() -> impl Iterator<Item = (Vec3, Vec3, Vec2)> {
    let normals = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    normals.flat_map(|normal| {
        let right = vec3(normal.y, normal.z, normal.x);
        let up = normal.cross(right);
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
        corners.map(|(u, v)| (0.5 * normal + (u - 0.5) * right + (v - 0.5) * up, normal, vec2(u, v)))
    })
}

/// The place and the colour of each cube.
pub fn cubes() -> impl Iterator<Item = (Mat4, [u8; 4])> {
    (0..15 * 15).map(|index| {
        let (x, z) = ((index % 15 - 7) as f32, (index / 15 - 7) as f32);
        let wave = (0.9 * x.hypot(z)).cos();
        let (turn, at) = (Quat::from_rotation_y(0.25 * wave), vec3(1.3 * x, 0.7 * wave, 1.3 * z));
        let channel = |phase: f32| (140.0 + 110.0 * (0.35 * x + 0.2 * z + phase).sin()) as u8;
        (
            Mat4::from_scale_rotation_translation(Vec3::splat(0.9), turn, at),
            [channel(0.0), channel(2.1), channel(4.2), 255],
        )
    })
}

/// The direction and the colour of each light.
pub fn lights() -> [(Vec3, Vec3); 2] {
    [(vec3(0.5, 0.8, 0.3).normalize(), vec3(0.9, 0.8, 0.65)), (vec3(-0.7, 0.2, 0.6).normalize(), vec3(0.15, 0.2, 0.35))]
}

/// The view and projection at `time` seconds, and where the eye is. Depths go from 0 to 1, which suits every API.
pub fn camera(time: f32, [width, height]: [u32; 2]) -> (Mat4, Vec3) {
    let eye = Quat::from_rotation_y(0.5 + 0.2 * time) * vec3(0.0, 6.0, 13.0);
    let projection = proj::directx::perspective(0.7, width as f32 / height as f32, 0.5, 60.0);
    (projection * view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y), eye)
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
