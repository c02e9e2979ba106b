glasswing::shader! {
    mod mesh,
    vertex = r#"
        #version 330
        out vec2 uv;
        void main() { uv = vec2(0); gl_Position = vec4(0); }
    "#,
    fragment = r#"
        #version 330
        in vec3 uv;
        out vec3 color;
        void main() { color = uv; }
    "#,
}

fn main() {}
