use glasswing::{include_shader, shader};

const MISSPELT: &str = shader!(fragment = "void main() {}", minfy = false);
const IN_FILES: &str = include_shader!("../files/shaders/link.vert", defnies = { A });
const VALUE: &str = shader!(fragment = { void main() {} }, opt = ful);
const STAGE: &str = shader!(fragmnt = "void main() {}");
const TARGET: &str = shader!(fragment = "void main() {}", target = "310 core");
const WARNING: &str = shader!(fragment = "void main() {}", allow = [unused_unifrom]);
const NOTHING: &str = shader!();
const TWO_STAGES: &str = shader!(vertex = "void main() {}", fragment = "void main() {}");

fn main() {}
