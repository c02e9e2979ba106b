glasswing::shader! {
    mod lit,
    fragment = {
        #version 300 es
        precision mediump float;
        uniform vec3 tint;
        out vec4 color;
        void main() {
            float gain = 1;
            color = tint * gain;
            color.rgb *= tnit;
            color.a = dot(tint, color);
        }
    },
}

// The rejected module causes no other error.
fn main() {
    let uniforms = lit::Uniforms { tint: [1.0; 3] };
    println!("{uniforms:?} {}", lit::FRAGMENT);
}
