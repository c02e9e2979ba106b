pub struct Fog {
    pub density: f32,
}

glasswing::shader! {
    mod misty,
    fragment = "#version 330\nuniform Fog { float density; }; void main() {}",
    allow = [unused_uniform],
    structs = { Fog = Fog },
}

fn main() {}
