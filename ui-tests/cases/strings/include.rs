const CODE: &str = glasswing::shader! {
    fragment = r#"
        #version 330
        #include "../files/shaders/broken.glsl"
        void main() {}
    "#,
};

fn main() {}
