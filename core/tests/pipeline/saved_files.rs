//! One shader, saved as editors save it, gives one output and one place for an error.

use std::sync::Arc;

use glasswing_core::{Error, File, NoIncludes, Options, Output, compile};

use crate::{first_text, only_error};

const SHADER: &str = "#version 300 es
// COMMENT
#define HALF(x) \\
    (0.5 * x)
#if 0
/* COMMENT */
#endif
out mediump vec4 color;
void main() { color = vec4(HALF(float(__LINE__))); }
";

fn ways(text: &str) -> Vec<Vec<u8>> {
    let with_comment = |bytes: &[u8]| text.split("COMMENT").map(str::as_bytes).collect::<Vec<_>>().join(bytes);
    vec![
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace(' ', "\t").into(),
        text.replace(";\n", ";  \n").into(),
        text.trim_end().into(),
        with_comment("ombre, тень, 影 \u{2028}".as_bytes()),
        with_comment(b"caf\xe9 \0 \x1b \xff\xfe"),
    ]
}

fn compile_bytes(bytes: &[u8]) -> Result<Output, Error> {
    let file = File::read("a.frag", bytes, bytes.len()).unwrap();
    compile(&[Arc::new(file).into()], &Options::default(), &mut NoIncludes)
}

#[test]
fn the_output_is_the_same() {
    let plain = compile_bytes(SHADER.as_bytes()).unwrap();
    for bytes in ways(SHADER) {
        assert_eq!(first_text(&compile_bytes(&bytes).unwrap()), first_text(&plain));
    }
}

#[test]
fn an_error_has_the_same_place() {
    for bytes in ways(&SHADER.replace("{ color", "{ colour")) {
        let drawing = only_error(compile_bytes(&bytes)).to_string();
        assert!(drawing.contains("--> a.frag:9:15\n"), "{drawing}");
    }
}

#[test]
fn utf16_is_one_error_that_says_so() {
    for mark in ["", "\u{feff}"] {
        let bytes: Vec<u8> = format!("{mark}{SHADER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let error = only_error(compile_bytes(&bytes));
        assert!(error.to_string().contains("save it as UTF-8"), "{error}");
    }
}
