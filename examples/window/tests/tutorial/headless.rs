//! Stands in for the tutorial's `window.rs`. The arguments are where to save a frame, and a text to replace in the
//! fragment shader first, with what to put there.

use std::time::{Duration, Instant};

use glasswing_example_glow::picture::Picture;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SIZE: [u32; 2] = [320, 240];

pub fn run<F: FnMut(&glow::Context, f32, f32)>(set_up: fn(&glow::Context) -> Result<F>) -> Result<()> {
    let gl = glasswing_example_glow::headless::context(SIZE)?;
    let mut draw = set_up(&gl)?;
    let mut frame = || {
        draw(&gl, 0.6, SIZE[0] as f32 / SIZE[1] as f32);
        let mut picture = unsafe { Picture::read(&gl, SIZE) };
        // A window shows no transparency.
        picture.bytes.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = 255);
        picture
    };
    let (first, start) = (frame(), Instant::now());
    if let [_, _, old, new] = &Vec::from_iter(std::env::args())[..] {
        std::fs::write("src/cube.frag", std::fs::read_to_string("src/cube.frag")?.replace(old, new))?;
        while frame().bytes == first.bytes && start.elapsed() < Duration::from_secs(60) {}
    }
    frame().save("")
}
