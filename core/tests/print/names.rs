//! Which names stay, and what the others become.

use std::fmt::Write;

use glasswing_core::{Interface, Options};

use crate::{assert_has, assert_lacks, print, print_all, readable, simple, vulkan};

const VERTEX: &str = "#version 330
    struct Light { vec3 direction; float power; };
    struct Scratch { vec3 normal; };
    uniform Light lights[2];
    uniform Camera { mat4 projection; } camera;
    in vec3 position;
    out Surface { float brightness; } surface;
    float shade(Scratch scratch) { return dot(scratch.normal, lights[1].direction) * lights[0].power; }
    void main() { surface.brightness = shade(Scratch(position)); gl_Position = camera.projection * position.xyzz; }";
const FRAGMENT: &str = "#version 330
    in Surface { float brightness; } incoming;
    out vec4 color;
    void main() { color = vec4(incoming.brightness); }";
const PROGRAM: [(&str, &str); 2] = [("a.vert", VERTEX), ("a.frag", FRAGMENT)];
const INTERFACE: [&str; 10] =
    ["Light", "direction", "power", "lights", "Camera", "projection", "position", "Surface", "brightness", "color"];

#[test]
fn the_interface_stays_and_the_rest_shrinks() {
    let text = print_all(&PROGRAM, &simple()).concat();
    assert_has(&text, &INTERFACE);
    assert_lacks(&text, &["Scratch", "normal", "camera", "surface", "incoming", "shade"]);
}

#[test]
fn a_private_interface_shrinks_and_still_links() {
    let text = print_all(&PROGRAM, &Options { interface: Interface::Private, ..simple() }).concat();
    assert_lacks(&text, &INTERFACE);
}

#[test]
fn vulkan_sees_no_names() {
    let source = "#version 450\nlayout(binding = 0) uniform Material { vec4 tint; } material;\n\
        layout(location = 0) out vec4 color; void main() { color = material.tint; }";
    assert_lacks(&print("a.frag", source, &vulkan()), &["Material", "material", "tint", "color", "."]);
}

#[test]
fn a_unit_that_others_complete_keeps_its_globals() {
    let library =
        "#version 330\nstruct Ray { vec3 from; }; float scale; float far(Ray ray) { return ray.from.x * scale; }";
    assert_has(&print("a.frag", library, &simple()), &["struct Ray{vec3 from;}", "float scale;", "float far(Ray "]);
    let client = "#version 330\nfloat scale; float far(); out float c; void main() { scale = 2.0; c = far(); }";
    assert_has(&print("a.frag", client, &simple()), &["float scale;", "float far();"]);
}

#[test]
fn an_anonymous_struct_has_one_name_in_every_stage() {
    let shared = "#version 330\nuniform struct { vec4 offset; } settings;";
    let vertex = format!("{shared} float a, b; void main() {{ a = b++; gl_Position = settings.offset * a * b; }}");
    let fragment = format!("{shared} out vec4 c; void main() {{ c = settings.offset; }}");
    for options in [simple(), readable()] {
        let texts = print_all(&[("a.vert", &vertex), ("a.frag", &fragment)], &options);
        let name = |text: &str| text.split_once("struct ").unwrap().1.split_once('{').unwrap().0.to_string();
        assert_eq!(name(&texts[0]), name(&texts[1]));
    }
}

#[test]
fn a_short_name_never_hides_one_of_the_interface() {
    let letters = ('a'..='z').map(String::from).collect::<Vec<_>>();
    let source = format!(
        "#version 330\nuniform float {}; out float C; void main() {{ int local = int(a); local++; C = local + {}; }}",
        letters.join(","),
        letters.join("+")
    );
    let text = print("a.frag", &source, &simple());
    let name = text.split_once("{int ").unwrap().1.split_once('=').unwrap().0;
    assert!(name != "C" && !letters.iter().any(|letter| letter == name), "{text}");
}

#[test]
fn thousands_of_names_hold_no_keyword_or_builtin() {
    let mut source = String::from("#version 330\nin float v0; out float c; void main() {");
    for index in 1..4000 {
        write!(source, "float v{index} = abs(cos(sin(tan(exp(v{})))));", index - 1).unwrap();
    }
    let text = print("a.frag", &(source + "c = v3999; }"), &simple());
    assert_lacks(&text, &[",do=", ",if=", ",in=", "__"]);
}

#[test]
fn readable_code_keeps_the_authors_names() {
    let text = print_all(&PROGRAM, &readable()).concat();
    assert_has(&text, &["float shade(Scratch scratch) {\n    return dot(scratch.normal, ", "} camera;"]);
}

#[test]
fn readable_code_numbers_only_the_names_that_would_clash() {
    let source = "#version 330\nin float v; out float c;
        float twice(float c) { struct Box { float v; }; Box box = Box(c); box.v *= v; return box.v; }
        float twice(vec2 c) { struct Box { vec2 v; }; Box box = Box(c); box.v *= v; return box.v.x; }
        void main() { c = twice(v) + twice(vec2(v)); { float v = v + 1.0; v *= v; c += v; } }";
    let text = print("a.frag", source, &readable());
    assert_has(&text, &["struct Box {", "struct Box_2 {", "twice(float c)", "twice(vec2 c)", "float v_2 = v + 1.0;"]);
}
