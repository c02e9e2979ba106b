const CODE: &str = glasswing::include_shader!("shaders/types_and_names.frag");

fn main() {}
