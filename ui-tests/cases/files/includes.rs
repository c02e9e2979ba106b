const CODE: &str = glasswing::include_shader!("shaders/includes.frag");

fn main() {}
