//! The ray tracer and the mesh shader draw what glslang's SPIR-V of their sources does, under the validation layers.
//!
//! Only the newer lavapipe has these stages.

use ash::vk;
use glasswing::reflect::Stage;
use glasswing_example_ash::gpu::{COMPLAINTS, Gpu, Purpose, Validation};
use glasswing_example_ash::layout::Shader;
use glasswing_example_ash::mesh::{self, flowers};
use glasswing_example_ash::rays::{self, tracer};
use glasswing_example_glow::picture::Picture;
use glasswing_tests::references;

fn open(purpose: Purpose) -> Gpu {
    assert!(references::select_newer_lavapipe(), "this test needs the newer lavapipe: see CONTRIBUTING.md");
    Gpu::new(purpose, Validation::On).unwrap()
}

/// The source of a file, with its includes in their places.
fn read(name: &str) -> String {
    let text = std::fs::read_to_string(format!("{}/shaders/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let expand = |line: &str| line.strip_prefix("#include ").map_or(line.into(), |name| read(name.trim_matches('"')));
    text.lines().map(|line| expand(line) + "\n").collect()
}

/// Draws with the shaders of `M`, and with glslang's code for their `files`. The pictures must be equal.
fn draw_both<M: glasswing::Module<Variant = ()>>(
    files: &[&str],
    mut draw: impl FnMut(&[Shader]) -> Picture,
) -> Picture {
    let ours = Vec::from_iter(glasswing::ash::shader_modules::<M>(()));
    let compile = |file: &&str| references::glslang(Stage::from_path(file).unwrap(), &read(file)).unwrap();
    let modules = Vec::from_iter(files.iter().map(compile));
    let theirs = ours.iter().zip(&modules).map(|(own, code)| (own.0, vk::ShaderModuleCreateInfo::default().code(code)));
    let picture = draw(&ours);
    assert_eq!(*COMPLAINTS.lock().unwrap(), [""; 0]);
    assert_eq!(picture.difference(&draw(&Vec::from_iter(theirs)), 0), 0.0);
    picture
}

#[test]
#[ignore = "needs the newer lavapipe and the validation layers"]
fn rays_are_traced() {
    let mut gpu = open(Purpose::RayTracing);
    let files = [
        "camera.rgen",
        "ball.rint",
        "floor.rahit",
        "ball.rchit",
        "floor.rchit",
        "sky.rmiss",
        "shadow.rmiss",
        "checks.rcall",
    ];
    let picture = draw_both::<tracer::Shader>(&files, |shaders| rays::draw(&mut gpu, shaders, [120, 80]).unwrap());
    // Each ball has a record of its own.
    let ([red, green, _, _], [_, _, blue, _]) = (picture.pixel(30, 34), picture.pixel(92, 39));
    assert!(red > 150 && green < 40 && blue > 150, "{red} {green} {blue}");
}

#[test]
#[ignore = "needs the newer lavapipe and the validation layers"]
fn meshes_are_drawn() {
    let (mut gpu, mut bed) = (open(Purpose::MeshShading), mesh::spiral());
    bed.push(flowers::Flower { center: [0.0; 2], radius: 0.5, petals: 4, color: [0.0, 0.8, 0.0] });
    let files = ["flowers.task", "flowers.mesh", "flowers.frag"];
    let picture = draw_both::<flowers::Shader>(&files, |shaders| mesh::draw(&mut gpu, shaders, &bed, 128).unwrap());
    let pixels = [(66, 64), (85, 64), (64, 85)].map(|(x, y)| picture.pixel(x, y));
    assert_eq!(pixels, [[255, 255, 0, 255], [0, 204, 0, 255], [0, 102, 0, 255]]);
}
