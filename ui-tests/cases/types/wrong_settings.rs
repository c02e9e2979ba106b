glasswing::shader! {
    mod mesh,
    vertex = "#version 330
        in vec3 normal; in vec2 uv; in ivec4 joints; in vec4 color;
        struct Light { float power; };
        void main() {}",
    attributes = {
        normal = { format = snorm8x3 },
        uv = { format = flaot16x2 },
        joints = { format = unorm8x4 },
        colour = skip,
    },
    structs = { Ligth = u32 },
}

fn main() {
    let _ = mesh::Vertex::default();
}
