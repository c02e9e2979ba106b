//! Runs each example as a user would, and looks at what it wrote.

use std::process::Command;

use glasswing_example_glow::picture::Picture;

/// What an example prints, and its picture.
fn run(program: &str, name: &str) -> (String, Picture) {
    let path = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
    let output = Command::new(program).arg(&path).env("LIBGL_ALWAYS_SOFTWARE", "1").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    (String::from_utf8(output.stdout).unwrap(), Picture::open(path.as_ref()).unwrap())
}

#[test]
#[ignore = "needs Mesa"]
fn the_triangle_has_a_colour_at_each_corner() {
    let (_, picture) = run(env!("CARGO_BIN_EXE_triangle"), "triangle");
    let brightest = |x, y| (0..3).max_by_key(|&channel| picture.pixel(x, y)[channel]).unwrap();
    assert_eq!([brightest(40, 210), brightest(215, 210), brightest(128, 45)], [0, 1, 2]);
    assert!(picture.pixel(5, 5)[..3].iter().all(|channel| channel.abs_diff(26) <= 1));
}

#[test]
#[ignore = "needs Mesa"]
fn the_scene_has_a_sky_above_cubes_of_many_colours() {
    let (_, picture) = run(env!("CARGO_BIN_EXE_scene"), "scene");
    let [red, _, blue, _] = picture.pixel(384, 2);
    assert!(blue > red + 40, "the sky is {red} red and {blue} blue");
    let hues: std::collections::HashSet<_> =
        (0..768).map(|x| picture.pixel(x, 250).map(|channel| channel / 64)).collect();
    assert!(hues.len() > 8, "{hues:?}");
}

#[test]
#[ignore = "needs Mesa"]
fn the_fractal_has_the_area_of_the_mandelbrot_set() {
    let (text, picture) = run(env!("CARGO_BIN_EXE_fractal"), "fractal");
    assert!(text.contains("about 1.5"), "{text}");
    assert_eq!(picture.pixel(250, 160), [0, 0, 0, 255]);
}

#[test]
#[ignore = "needs Mesa"]
fn the_ball_rests_on_the_ground_that_is_drawn() {
    let (text, picture) = run(env!("CARGO_BIN_EXE_terrain"), "terrain");
    assert!(text.contains("a slope of 0.0 degrees"), "{text}");
    // A sunken ball would show less than its whole disc, and one in the air would not touch its shadow.
    let is_ball = |[red, green, ..]: [u8; 4]| red > 2 * green.min(120);
    let width = |y| (0..384).filter(|&x| is_ball(picture.pixel(x, y))).count();
    let height = (0..384).filter(|&y| is_ball(picture.pixel(192, y))).count();
    assert!(height > 50 && height.abs_diff(width(192)) <= 1, "{height} by {}", width(192));
    let beside = (0..192).rev().map(|x| picture.pixel(x, 205)).find(|&pixel| !is_ball(pixel)).unwrap();
    assert!(beside[1] < 50, "{beside:?}");
}
