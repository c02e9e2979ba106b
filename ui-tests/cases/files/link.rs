glasswing::include_shader! {
    mod mesh,
    "shaders/link.vert",
    "shaders/link.frag",
}

fn main() {}
