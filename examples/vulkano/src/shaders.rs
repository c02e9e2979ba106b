//! The shaders, and the types of their buffers. With vulkano-shaders, each stage would be a module of its own.

use std::sync::Arc;

use glasswing::{Pod, PodElement};
use vulkano::buffer::BufferContents;
use vulkano::device::Device;
use vulkano::pipeline::graphics::vertex_input::Vertex;
use vulkano::shader::{EntryPoint, ShaderModule, ShaderModuleCreateInfo};

glasswing::shader! {
    pub mod fly,
    compute = r"
        #version 450
        layout(local_size_x = 1) in;

        struct Bird { vec2 at; vec2 speed; vec3 color; };
        layout(binding = 0) buffer Flock { vec2 wind; Bird birds[]; };
        layout(push_constant) uniform Step { float seconds; };

        void main() {
            uint i = gl_GlobalInvocationID.x;
            birds[i].at += (birds[i].speed + wind) * seconds;
        }
    ",
    target = spirv,
}

glasswing::shader! {
    pub mod paint,
    vertex = r"
        #version 450
        layout(location = 0) in vec2 position;
        layout(location = 0) out vec3 tint;

        struct Bird { vec2 at; vec2 speed; vec3 color; };
        layout(binding = 0) readonly buffer Flock { vec2 wind; Bird birds[]; };
        layout(binding = 1) uniform Camera { mat3 view; };

        void main() {
            Bird bird = birds[gl_InstanceIndex];
            vec2 ahead = normalize(bird.speed);
            vec2 corner = bird.at + mat2(ahead, -ahead.y, ahead.x) * position;
            gl_Position = vec4((view * vec3(corner, 1.0)).xy, 0.0, 1.0);
            tint = bird.color;
        }
    ",
    fragment = r"
        #version 450
        layout(location = 0) in vec3 tint;
        layout(location = 0) out vec4 color;
        void main() { color = vec4(tint, 1.0); }
    ",
    target = spirv,
    structs = { Bird = fly::Bird, Flock = fly::Flock },
}

/// vulkano finds each field among the shader's inputs by its name.
#[derive(BufferContents, Vertex)]
#[repr(C)]
pub struct Corner {
    #[format(R32G32_SFLOAT)]
    pub position: [f32; 2],
}

/// A whole block that ends in a runtime array.
#[derive(BufferContents)]
#[repr(C)]
pub struct FlockBuffer {
    pub head: Pod<fly::Flock>,
    pub birds: [PodElement<fly::Flock>],
}

/// What stands for the `load` function of vulkano-shaders.
pub fn load(device: &Arc<Device>, code: &[u32]) -> crate::Result<EntryPoint> {
    // SAFETY: Glasswing writes valid SPIR-V.
    let module = unsafe { ShaderModule::new(device.clone(), ShaderModuleCreateInfo::new(code)) }?;
    Ok(module.entry_point("main").ok_or("the entry point is `main`")?)
}
