//! With `coordinates`, a source draws on wgpu what it draws on the API that it was written for.

use glasswing_core::options::Coordinates;
use glasswing_core::{Api, Options, Stage};
use glasswing_tests::Mesa;
use glasswing_tests::webgpu::{self, IMPLEMENTATIONS, Job};

use crate::{compile_with, options};

const VERTEX: &str = "#version 330
    layout(location = 0) in vec4 position; out float height;
    void main() { height = position.y; gl_Position = vec4(position.xy, -0.5, 1.0); }";
const FRAGMENT: &str = "#version 330
    in float height; out vec4 color;
    void main() { color = vec4(dFdy(height), gl_FragCoord.z, 0.0, 1.0); }";
const STAGES: [(Stage, &str); 2] = [(Stage::Vertex, VERTEX), (Stage::Fragment, FRAGMENT)];

#[test]
#[ignore = "needs Mesa and Chromium"]
fn depth_and_derivatives_are_those_of_opengl() {
    let mesa = Mesa::desktop();
    let expected = mesa.draw(mesa.link(&STAGES).unwrap(), &[], [1, 1])[0];
    assert_eq!(expected, [2.0, 0.25, 0.0, 1.0]);
    let draw = |coordinates, name| {
        let output = compile_with(&STAGES, &Options { coordinates, ..options(Api::Gl) }).unwrap();
        let mut job = Job::new(&output);
        job.add_run(&output.reflection, |_| Vec::new());
        bytemuck::pod_read_unaligned::<[f32; 4]>(&webgpu::open(name)(&job).unwrap()[0])
    };
    for name in IMPLEMENTATIONS {
        assert_eq!(draw(Some(Coordinates::Gl), name), expected, "{name}");
    }
    // Unconverted, the triangle lies before the near plane.
    assert_eq!(draw(None, IMPLEMENTATIONS[0]), [0.0; 4]);
}

#[test]
#[ignore = "needs Mesa"]
fn a_vulkan_source_is_upright_on_opengl() {
    let vertex = "#version 450
        layout(location = 0) in vec4 position; layout(location = 0) out float down;
        void main() { down = position.y; gl_Position = vec4(position.xy, 0.25, 1.0); }";
    let fragment = "#version 450
        layout(location = 0) in float down; layout(location = 0) out vec4 color;
        void main() { color = vec4(down, dFdy(down), gl_FragCoord.yz); }";
    let targets = vec!["330".parse().unwrap()];
    let options = Options { coordinates: Some(Coordinates::Vulkan), targets, ..options(Api::Vulkan) };
    let output = compile_with(&[(Stage::Vertex, vertex), (Stage::Fragment, fragment)], &options).unwrap();
    let stages = Vec::from_iter(output.programs[0].stages.iter().map(|it| (it.stage, it.code.glsl().unwrap())));
    let mesa = Mesa::desktop();
    // The bottom row comes first.
    assert_eq!(mesa.draw(mesa.link(&stages).unwrap(), &[], [1, 2]), [[0.5, 1.0, 1.5, 0.25], [-0.5, 1.0, 0.5, 0.25]]);
}
