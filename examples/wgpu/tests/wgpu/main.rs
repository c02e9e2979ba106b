//! The target `wgpu`, on wgpu over lavapipe.

mod rewrites;
mod validation;

use glasswing_example_wgpu::gpu::Gpu;
use glasswing_example_wgpu::{fractal, scene};

#[test]
#[ignore = "needs Mesa and lavapipe"]
fn the_scene_matches_the_one_that_glow_draws() {
    let (ours, glow) = (scene::draw(&Gpu::new().unwrap()).unwrap(), glasswing_example_glow::headless::scene().unwrap());
    // The two APIs break ties on a triangle's edge differently.
    let share = ours.difference(&glow, 3);
    assert!(share < 0.005, "{share} of the pixels differ by more than 3 in 255");
}

#[test]
#[ignore = "needs lavapipe"]
fn the_fractal_has_the_area_of_the_mandelbrot_set() {
    let (area, picture) = fractal::draw(&Gpu::new().unwrap()).unwrap();
    assert!((area - 1.53).abs() < 0.03, "{area}");
    assert_eq!(picture.pixel(250, 160), [0, 0, 0, 255]);
}
