const CODE: &str = glasswing::include_shader!("shaders/syntax.frag");

fn main() {}
