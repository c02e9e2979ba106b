glasswing::shader! {
    mod sky,
    fragment = "#version 330\nuniform float time, cloudCover; void main() {}",
    allow = [unused_uniform],
}

fn main() {
    let _ = sky::Uniforms { time: 0.0 };
}
