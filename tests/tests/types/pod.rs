//! The `Pod` forms of blocks and elements.

use bytemuck::{bytes_of, cast_slice};
use glasswing::{Block, Padded, Pod, PodElement, RuntimeArray};
use glasswing_tests::Lavapipe;

use crate::floats;

macro_rules! module_with {
    ($name:ident, $($options:tt)*) => {
        glasswing::shader! {
            mod $name,
            compute = r"
                #version 450
                #extension GL_EXT_scalar_block_layout : require
                struct Dense { vec3 at; float mass; };
                struct Sparse { float mass; vec3 at; };
                layout(binding = 0) buffer Input { mat2 turn; Dense bodies[]; };
                layout(binding = 1) buffer Output { bool done; Sparse moved[]; };
                layout(binding = 2) uniform Nested { mat4 view; Dense pair[2]; };
                layout(binding = 3) uniform Rows { layout(row_major) mat4 rows; };
                layout(binding = 4) uniform Short { float time; };
                layout(binding = 5) buffer Points { vec3 points[]; };
                layout(binding = 6, scalar) buffer Tight { float first; vec4 rest; vec3 tight[]; };
                layout(binding = 7) buffer Again { Dense again[][2]; };
                void main() {
                    Dense body = bodies[gl_GlobalInvocationID.x];
                    moved[gl_GlobalInvocationID.x] = Sparse(body.mass, vec3(turn * body.at.xy, body.at.z));
                    done = true;
                }
            ",
            target = spirv,
            $($options)*
        }
    };
}

module_with!(plain,);
module_with!(with_glam, types = glam);
module_with!(shared, structs = { Dense = Body });

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    mass: f32,
    at: [f32; 3],
}

const BODY: plain::Dense = plain::Dense { at: [1.0, 2.0, 3.0], mass: 4.0 };

#[test]
fn what_needs_no_padding_is_its_own_form() {
    let nested: Pod<plain::Nested> = plain::Nested { view: [[5.0; 4]; 4], pair: [BODY; 2] };
    assert_eq!((bytes_of(&nested), nested.to_pod()), (&nested.to_bytes()[..], nested));
    let bodies: [PodElement<plain::Again>; 1] = [[BODY; 2]];
    assert_eq!(cast_slice::<_, u8>(&bodies), plain::Again {}.to_vec(&bodies));
    let tight: Pod<plain::Tight> = plain::Tight { first: 1.0, rest: [2.0; 4] };
    assert_eq!(floats(bytes_of(&tight)), [1.0, 2.0, 2.0, 2.0, 2.0]);
}

#[test]
fn anything_else_is_padded() {
    let short: Padded<_, 16> = plain::Short { time: 2.0 }.to_pod();
    assert_eq!((floats(bytes_of(&short)), plain::Short::from_pod(&short).time), (vec![2.0, 0.0, 0.0, 0.0], 2.0));
    let rows: Padded<_, 64> = plain::Rows { rows: [[1.0, 2.0, 3.0, 4.0]; 4] }.to_pod();
    assert_eq!(floats(bytes_of(&rows))[..5], [1.0, 1.0, 1.0, 1.0, 2.0]);
    let points = [[1.0; 3], [2.0; 3]].map(|point| plain::Points::element_to_pod(&point));
    assert_eq!(floats(cast_slice(&points)), [1.0, 1.0, 1.0, 0.0, 2.0, 2.0, 2.0, 0.0]);
}

#[test]
fn the_layout_of_another_type_is_not_assumed() {
    let tight = with_glam::Tight { first: 1.0, rest: glam::Vec4::splat(2.0) };
    assert_eq!(floats(bytes_of(&tight.to_pod())), [1.0, 2.0, 2.0, 2.0, 2.0]);
    assert_eq!(with_glam::Tight::element_to_pod(&glam::Vec3::X), [1.0, 0.0, 0.0]);
    let body = shared::Input::element_to_pod(&Body { mass: BODY.mass, at: BODY.at });
    assert_eq!(bytes_of(&body), bytes_of(&BODY));
}

#[test]
#[ignore = "needs lavapipe"]
fn a_shader_reads_and_writes_the_forms() {
    let head = plain::Input { turn: [[0.0, 1.0], [-1.0, 0.0]] };
    let input = [bytes_of(&head), cast_slice(&[BODY, plain::Dense { mass: 9.0, ..BODY }])].concat();
    let output = vec![0; plain::Output::byte_size(2)];
    let output = Lavapipe::new().compute(plain::COMPUTE, &[&input, &output], &[], [2, 1, 1]).unwrap().remove(1);
    let (head, elements) = output.split_at(size_of::<Pod<plain::Output>>());
    assert!(plain::Output::from_pod(bytemuck::from_bytes(head)).done);
    let moved = Vec::from_iter(cast_slice(elements).iter().map(plain::Output::element_from_pod));
    assert_eq!(moved, [4.0, 9.0].map(|mass| plain::Sparse { mass, at: [-2.0, 1.0, 3.0] }));
}
