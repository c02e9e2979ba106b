//! Transform feedback captures outputs by their names in the source.

use glasswing::Module;
use glasswing::glow::{Error, Feedback, Program};
use glasswing_tests::Mesa;
use glow::HasContext;

macro_rules! stepped {
    ($($module:ident($($options:tt)*))*) => {$(
        glasswing::shader! {
            mod $module,
            vertex = r"
                #version 330
                out float packed;
                out vec2 next;
                void main() { packed = 7.0; next = vec2(gl_VertexID, 3); gl_Position = vec4(4, 5, 6, 1); }
            ",
            fragment = "#version 330\nvoid main() {}",
            $($options)*
        }
    )*};
}

stepped! {
    public(target = webgl2)
    private(target = webgl2, interface = private)
}

/// The first six floats of each of two buffers, after two points.
fn capture<M: Module<Variant = ()>>(feedback: Feedback) -> Result<[[f32; 6]; 2], Error> {
    let mesa = Mesa::es();
    unsafe { Program::<M>::with_feedback(&mesa.gl, (), feedback) }?;
    let buffers = [0, 1].map(|index| mesa.bind(glow::TRANSFORM_FEEDBACK_BUFFER, index, &[0; 64]));
    mesa.render([1, 1], |gl| unsafe {
        gl.begin_transform_feedback(glow::POINTS);
        gl.draw_arrays(glow::POINTS, 0, 2);
        gl.end_transform_feedback();
    });
    Ok(buffers.map(|buffer| bytemuck::pod_read_unaligned(&mesa.take(buffer, 24))))
}

#[test]
#[ignore = "needs Mesa"]
fn outputs_are_captured_under_whatever_names_the_code_has() {
    let interleaved = capture::<public::Shader>(Feedback::Interleaved(&["next", "packed"]));
    assert_eq!(interleaved, Ok([[0.0, 3.0, 7.0, 1.0, 3.0, 7.0], [0.0; 6]]));
    let separate = capture::<public::Shader>(Feedback::Separate(&["packed", "gl_Position"]));
    assert_eq!(separate, Ok([[7.0, 7.0, 0.0, 0.0, 0.0, 0.0], [4.0, 5.0, 6.0, 1.0, 4.0, 5.0]]));
}

#[test]
#[ignore = "needs Mesa"]
fn an_output_that_the_code_lacks_is_an_error() {
    let error = capture::<public::Shader>(Feedback::Separate(&["nxet"])).unwrap_err();
    assert!(error.to_string().contains("no output `nxet`"), "{error}");
    // A private interface drops the outputs that the fragment shader does not read.
    assert!(matches!(capture::<private::Shader>(Feedback::Separate(&["next"])), Err(Error::Link { .. })));
}
