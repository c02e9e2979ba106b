//! The example on lavapipe, under the validation layers.

use glasswing_example_vulkano::gpu::{COMPLAINTS, Gpu};
use glasswing_example_vulkano::shaders::{fly, paint};
use glasswing_example_vulkano::{advance, draw, flock};

#[test]
#[ignore = "needs lavapipe and the validation layers"]
fn the_birds_are_drawn_where_they_flew() {
    let gpu = Gpu::new(&["VK_LAYER_KHRONOS_validation"]).unwrap();
    let red = fly::Bird { at: [-1.0, 0.0], speed: [0.25, 0.0], color: [1.0, 0.0, 0.0] };
    let blue = fly::Bird { at: [0.5, 0.0], speed: [0.0, -0.5], color: [0.0, 0.0, 1.0] };
    let flock = flock(&gpu, [0.0, 0.25], &[red, blue]).unwrap();
    let moved = advance(&gpu, &flock, 2.0).unwrap();
    assert_eq!(moved, [fly::Bird { at: [-0.5, 0.5], ..red }, fly::Bird { at: [0.5, -0.5], ..blue }]);

    // It swaps the axes, and moves right by an eighth of the picture.
    let view = [[0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.25, 0.0, 1.0]];
    let picture = draw(&gpu, &flock, &paint::Camera { view }).unwrap();
    let pixels = [(224, 64), (96, 192), (128, 128)].map(|(x, y)| picture.pixel(x, y));
    assert_eq!(pixels, [[255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 0, 255]]);
    assert_eq!(*COMPLAINTS.lock().unwrap(), [""; 0]);
}
