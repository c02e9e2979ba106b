const MISSPELT: &str = glasswing::include_shader!("shaders/lnik.frag");
const NO_STAGE: &str = glasswing::include_shader!("shaders/broken.glsl");
const NOT_GLSL: &str = glasswing::include_shader!(fragment = "shaders/words.txt");

fn main() {}
