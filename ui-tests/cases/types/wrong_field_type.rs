glasswing::shader! {
    mod sky,
    fragment = "#version 330\nuniform Sun { vec3 color; }; void main() {}",
    allow = [unused_uniform],
}

fn main() {
    let _ = sky::Sun { color: [1.0, 0.9, 0.8, 1.0] };
}
