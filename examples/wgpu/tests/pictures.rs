//! The examples draw on wgpu what they draw on OpenGL, and the same again in a browser.

use glasswing_example_glow::picture::Picture;
use glasswing_example_wgpu::gpu::Gpu;
use glasswing_example_wgpu::{fractal, scene};
use glasswing_tests::{chromium, wasm};
use pollster::block_on;

#[test]
#[ignore = "needs Mesa and lavapipe"]
fn the_scene_matches_the_one_that_glow_draws() {
    let ours = block_on(scene::draw(&block_on(Gpu::new()).unwrap())).unwrap();
    // The two APIs break ties on a triangle's edge differently.
    let share = ours.difference(&glasswing_example_glow::headless::scene().unwrap(), 3);
    assert!(share < 0.005, "{share} of the pixels differ by more than 3 in 255");
}

#[test]
#[ignore = "needs lavapipe"]
fn the_fractal_has_the_area_of_the_mandelbrot_set() {
    let (area, picture) = block_on(fractal::draw(&block_on(Gpu::new()).unwrap())).unwrap();
    assert!((area - 1.53).abs() < 0.03, "{area}");
    assert_eq!(picture.pixel(250, 160), [0, 0, 0, 255]);
}

#[test]
#[ignore = "needs Chromium, lavapipe and the wasm32 target"]
fn a_browser_draws_the_same_pictures_without_naga() {
    let site =
        wasm::build_site(env!("CARGO_TARGET_TMPDIR").as_ref(), "glasswing_example_wgpu", include_str!("picture.html"));
    let dependencies = wasm::cargo("tree").args(["--edges", "normal", "--prefix", "none"]).output().unwrap().stdout;
    let dependencies = String::from_utf8(dependencies).unwrap();
    assert!(dependencies.contains("\nwgpu ") && !dependencies.contains("\nnaga "), "{dependencies}");

    let gpu = block_on(Gpu::new()).unwrap();
    for (name, native) in
        [("scene", block_on(scene::draw(&gpu)).unwrap()), ("fractal", block_on(fractal::draw(&gpu)).unwrap().1)]
    {
        let web = Picture { size: native.size, bytes: chromium::run_page(&site, &format!("test.html?{name}")) };
        // The two rasterizers round a triangle's corners differently, so some edges move by a pixel.
        let share = web.difference(&native, 4);
        assert!(share < 0.02, "{name}: {share} of the pixels differ by more than 4 in 255");
    }
}
