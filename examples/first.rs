//! A first shader. It needs no GPU: `cargo run --example first`.

glasswing::shader! {
    mod triangle,
    vertex = {
        #version 330 core
        in vec2 position;
        uniform Camera { mat4 viewProjection; bool flip; };
        void main() {
            vec2 corner = flip ? -position : position;
            gl_Position = viewProjection * vec4(corner, 0.0, 1.0);
        }
    },
    fragment = {
        #version 330 core
        uniform vec3 tint = vec3(1.0, 0.5, 0.0);
        out vec4 color;
        void main() { color = vec4(tint, 1.0); }
    },
}

fn main() {
    let corner = triangle::Vertex { position: [0.0, 0.5] };
    let camera = triangle::Camera { flip: true, ..Default::default() };
    println!("{}", triangle::VERTEX);
    println!("{corner:?}, {:?}", triangle::Uniforms::default());
    println!("The camera takes {} bytes.", camera.to_bytes().len());
}
