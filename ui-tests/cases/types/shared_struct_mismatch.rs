#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    color: [f32; 4],
    range: f32,
}

glasswing::shader! {
    mod lit,
    fragment = "#version 330\nstruct Light { vec3 color; }; uniform Light sun; void main() {}",
    allow = [unused_uniform],
    structs = { Light = Light },
}

fn main() {}
