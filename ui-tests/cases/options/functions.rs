glasswing::shader! {
    mod grid,
    header = {
        float line(float x) { return abs(x) / fwidth(x); }
        float grid(vec2 at) { return min(line(at.x), line(at.y)); }
    },
    functions = [grid],
}

glasswing::shader!(mod twice, header = "float one() { return 1.0; }", functions = [one, one, "two"]);

glasswing::shader!(mod misspelled, header = "float height() { return 1.0; }", functions = [heigth]);

fn main() {}
