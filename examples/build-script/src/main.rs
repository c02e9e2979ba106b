//! Prints a shader that the build script has compiled.

const FRAGMENT: &str = include_str!(concat!(env!("OUT_DIR"), "/sky.frag"));

fn main() {
    println!("{FRAGMENT}");
}

#[test]
fn the_shader_is_for_webgl_2_and_has_its_include() {
    assert!(FRAGMENT.starts_with("#version 300 es\n") && FRAGMENT.contains("smoothstep"), "{FRAGMENT}");
}
