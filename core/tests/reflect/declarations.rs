//! The constants and comments of a module.

use glasswing_core::reflect::Number::{Float, Int, Uint};

use crate::{each, module, try_compile, with_variant};

#[test]
fn constants_and_numeric_macros_have_their_values() {
    let text = "#version 330
        #define COUNT (2 * 4)
        #define MASK 0xFFu
        #define LOW -0.5
        #define NAME color
        #define TWICE(x) 2
        const vec2 HALF = vec2(COUNT) / 16.0;
        const int BY_VARIANT = N;
        const int BY_DEVICE = gl_MaxDrawBuffers;
        void main() {}";
    let constants = try_compile(&with_variant("N", &["1", "2"]), &[("frag", text)]).unwrap().declarations.constants;
    assert_eq!(
        each(&constants, |it| it.initializer.clone()),
        [("HALF", vec![Float(0.5); 2]), ("COUNT", vec![Int(8)]), ("MASK", vec![Uint(255)]), ("LOW", vec![Float(-0.5)])]
    );
}

#[test]
fn a_comment_belongs_to_the_declaration_beside_or_below_it() {
    let text = "#version 330
        // A heading.

        uniform float bare;
        // Two
        // lines.
        uniform float above;
        uniform float beside; // At the end.
        uniform float after_beside;
        /**
         * The eye.
         */
        layout(std140)
        uniform Camera {
            vec3 eye; /* In metres. */
            // ------
            float ruled; float second; // Only the second.
        };
        // How many.
        #define COUNT 4
        void main() {}";
    let declarations = try_compile(&module(), &[("frag", text)]).unwrap().declarations;
    let globals = ["bare", "above", "beside", "after_beside", "Camera", "COUNT"].map(|name| declarations.doc("", name));
    assert_eq!(globals, [None, Some("Two\nlines."), Some("At the end."), None, Some("The eye."), Some("How many.")]);
    let members = ["eye", "ruled", "second"].map(|name| declarations.doc("Camera", name));
    assert_eq!(members, [Some("In metres."), None, Some("Only the second.")]);
}
