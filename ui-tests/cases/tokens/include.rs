const CODE: &str = glasswing::shader! {
    fragment = {
        #version 330
        #include "../files/shaders/broken.glsl"
        void main() {}
    },
};

fn main() {}
