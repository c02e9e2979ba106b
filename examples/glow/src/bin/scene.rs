//! Draws the lit scene into `scene.png`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    glasswing_example_glow::headless::scene()?.save("scene.png")
}
