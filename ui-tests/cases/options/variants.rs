glasswing::shader! {
    mod lit,
    fragment = r"
        #version 330
        out float color;
        void main() {
        #if defined(SHADOWS) && QUALITY > 1
            color = soft_shadow();
        #endif
            color = 1.0;
        }
    ",
    variants = { SHADOWS, FOG, QUALITY = [1, 2] },
}

const OLD_TARGET: &str = glasswing::shader! {
    fragment = {
        #version 330
        uniform sampler2D picture;
        out vec4 color;
        void main() { color = texelFetch(picture, ivec2(0), 0); }
    },
    target = webgl1,
};

fn main() {}
