//! The locations, units and bindings that the source leaves open.

use glasswing_core::Options;

use crate::{each, module, reflect, refusal};

const ATTRIBUTES: [(&str, &str); 1] =
    [("vert", "#version 330\nin vec3 a; in mat3 m; layout(location = 4) in vec2 fixed_; in float z; void main() {}")];

fn locations(options: &Options) -> Vec<u32> {
    reflect(options, &ATTRIBUTES).attributes.iter().map(|attribute| attribute.location.unwrap()).collect()
}

fn locating(name: &str, location: u32) -> Options {
    Options { attribute_locations: vec![(name.into(), location)], ..module() }
}

#[test]
fn attributes_take_the_free_locations_in_order() {
    assert_eq!(locations(&module()), [0, 1, 4, 5]);
    assert_eq!(locations(&Options { reserved_locations: vec![0, 8], ..module() }), [1, 5, 4, 9]);
    assert_eq!(locations(&locating("z", 0)), [1, 5, 4, 0]);
    assert_eq!(reflect(&module(), &ATTRIBUTES).attribute_at(3).unwrap().name, "m");
}

#[test]
fn attributes_that_alias_are_refused_with_both_places() {
    let message = "`m` and `fixed_` both take the location 4";
    assert_eq!(refusal(&locating("m", 2), &ATTRIBUTES), ["attribute_alias", message, "fixed_", "m"]);
}

#[test]
fn a_wrong_location_option_is_refused() {
    let message = "`fixed_` declares the location 4, and the options give it 1";
    assert_eq!(refusal(&locating("fixed_", 1), &ATTRIBUTES), ["attribute_option", message, "fixed_"]);
    let message = "the options give a location to `fixed`, which is not an attribute";
    assert_eq!(refusal(&locating("fixed", 1), &ATTRIBUTES), ["attribute_option", message]);
}

const RESOURCES: [(&str, &str); 1] = [(
    "frag",
    "#version 450
    uniform float gain;
    uniform sampler2D first;
    layout(binding = 1) uniform sampler2D given;
    uniform vec3 tint;
    uniform mat3 turn;
    layout(r32f) uniform image2D image;
    uniform A { float a; };
    layout(binding = 1) uniform B { float b; };
    buffer C { float c; };
    void main() {}",
)];

#[test]
fn each_kind_of_resource_has_units_of_its_own() {
    let reflection = reflect(&module(), &RESOURCES);
    assert_eq!(Vec::from_iter(reflection.uniforms.iter().filter_map(|it| it.unit)), [0, 1, 0]);
    assert_eq!(Vec::from_iter(reflection.blocks.iter().filter_map(|it| it.unit)), [0, 1, 0]);
}

#[test]
fn arrays_and_structs_take_a_run_of_units() {
    let text = "#version 450
        struct Material { sampler2D color, normal; float gloss; };
        layout(binding = 1) uniform sampler2D given;
        uniform Material materials[2];
        uniform samplerCube sky;
        void main() {}";
    let uniforms = reflect(&module(), &[("frag", text)]).uniforms;
    assert_eq!(each(&uniforms, |it| it.unit.unwrap()), [("given", 1), ("materials", 2), ("sky", 6)]);
}

#[test]
#[cfg(feature = "spirv")]
fn wgpu_gathers_the_uniforms_and_splits_the_samplers() {
    let reflection = reflect(&Options { targets: vec![glasswing_core::Target::Wgpu], ..module() }, &RESOURCES);
    let placed = reflection.uniforms.iter().filter(|it| it.placement.is_some());
    assert_eq!(Vec::from_iter(placed.map(crate::offset)), [0, 16, 32]);
    assert_eq!((reflection.gathered.unwrap().binding, reflection.gathered_size), (0, 80));
    let blocks = reflection.blocks.iter().flat_map(|it| &it.descriptor);
    let all = blocks.chain(reflection.uniforms.iter().flat_map(|it| &it.descriptor));
    let bindings = Vec::from_iter(all.map(|it| (it.binding, it.sampler_binding)));
    assert_eq!(bindings, [(2, None), (1, None), (3, None), (4, Some(504)), (5, Some(505)), (6, None)]);
}
