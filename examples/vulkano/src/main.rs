//! Draws a flock of birds to `flock.png`.

use glasswing_example_vulkano::gpu::Gpu;
use glasswing_example_vulkano::shaders::{fly, paint};
use glasswing_example_vulkano::{Result, advance, draw, flock};

fn main() -> Result<()> {
    let gpu = Gpu::new(&[])?;
    let birds = Vec::from_iter((0..40).map(|index| {
        let (share, (sin, cos)) = (index as f32 / 40.0, (index as f32 * 2.4).sin_cos());
        let speed = [cos, sin].map(|along| along * (share + 0.02).sqrt());
        fly::Bird { at: [0.0; 2], speed, color: [1.0 - share, 0.6, share] }
    }));
    let flock = flock(&gpu, [0.05, 0.0], &birds)?;
    advance(&gpu, &flock, 1.7)?;
    let view = [[0.5, 0.0, 0.0], [0.0, 0.5, 0.0], [0.0, 0.0, 1.0]];
    draw(&gpu, &flock, &paint::Camera { view })?.save("flock.png")
}
