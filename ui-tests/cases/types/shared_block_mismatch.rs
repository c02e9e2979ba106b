glasswing::shader! {
    mod first,
    fragment = "#version 330\nuniform Camera { mat3 turn; }; void main() {}",
    allow = [unused_uniform],
}

glasswing::shader! {
    mod second,
    fragment = "#version 330\nlayout(row_major) uniform Camera { mat3 turn; }; void main() {}",
    allow = [unused_uniform],
    structs = { Camera = first::Camera },
}

fn main() {}
