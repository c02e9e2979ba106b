//! The `derive` option.

use std::collections::HashSet;
use std::hash::Hash as Renamed;

glasswing::shader! {
    mod all,
    vertex = r"
        #version 450
        struct Hash { int id; };
        in ivec2 cell;
        uniform Tile { Hash key; bool lit; };
        uniform sampler2D atlas;
        void main() {}
    ",
    derive = [Clone, Eq, Renamed, ::core::cmp::PartialOrd],
}

glasswing::shader! {
    mod some,
    compute = r"
        #version 450
        layout(constant_id = 0) const int STEPS = 4;
        layout(binding = 0) buffer Data { float sum; };
        void main() {}
    ",
    target = spirv,
    derive = { Specialization = [Eq, Hash], Data = PartialOrd },
}

#[test]
fn a_list_is_for_every_struct_that_holds_no_texture() {
    let tile = |id| all::Tile { key: all::Hash { id }, lit: true };
    assert_eq!(HashSet::from([tile(1), tile(2), tile(1)]).len(), 2);
    assert!(all::Vertex { cell: [0, 1] } < all::Vertex { cell: [1, 0] });
}

#[test]
fn a_table_is_for_the_structs_that_it_names() {
    assert!(HashSet::from([some::Specialization::default()]).contains(&some::Specialization { steps: 4 }));
    assert!(some::Data { sum: 1.0 } < some::Data { sum: 2.0 });
}
