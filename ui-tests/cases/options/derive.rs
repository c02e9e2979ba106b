glasswing::shader! {
    mod malformed,
    compute = "#version 430\nlayout(local_size_x = 1) in; void main() {}",
    derive = [bytemuck::Pod, "Hash"],
}

glasswing::shader! {
    mod misspelled,
    compute = "#version 430\nlayout(local_size_x = 1) in; struct Cell { int id; }; void main() {}",
    derive = { Cel = [Eq, Hash] },
}

fn main() {}
