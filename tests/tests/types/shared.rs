//! One Rust type in several modules.

use glasswing::{BlockSlot, shader};

use crate::floats;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    power: f32,
    at: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    color: [f32; 3],
}

shader! {
    mod first,
    fragment = r"
        #version 450
        struct Light { vec2 at; float power; };
        layout(std140) uniform Lights { Light lights[2]; };
        uniform Weather { vec3 color; };
        void main() {}
    ",
    structs = { Light = Light, Weather = impl Fog },
}

mod inner {
    glasswing::shader! {
        pub mod second,
        fragment = r"
            #version 450
            struct Light { vec2 at; float power; };
            layout(std140) uniform Lights { Light lights[2]; };
            layout(std430) buffer Spare { float gap; Light spare; };
            uniform Weather { vec3 color; };
            void main() {}
        ",
        structs = { Light = super::Light, Lights = crate::shared::first::Lights, Weather = super::Fog },
    }
}

use inner::second;

const LIGHT: Light = Light { power: 3.0, at: [1.0, 2.0] };

#[test]
fn a_struct_of_ones_own_takes_each_layout() {
    assert_eq!(floats(&first::Lights { lights: [LIGHT; 2] }.to_bytes()), [[1.0, 2.0, 3.0, 0.0]; 2].as_flattened());
    assert_eq!(floats(&second::Spare { gap: 9.0, spare: LIGHT }.to_bytes()), [9.0, 0.0, 1.0, 2.0, 3.0, 0.0]);
}

#[test]
fn a_block_has_one_type_in_both_modules() {
    let lights: BlockSlot<second::Shader, first::Lights> = second::Shader::LIGHTS;
    let weather: BlockSlot<second::Shader, Fog> = second::Shader::WEATHER;
    assert_eq!((lights.block().unit, weather.block().unit), (Some(0), Some(1)));
    assert_eq!(floats(&Fog { color: [1.0, 2.0, 3.0] }.to_bytes()), [1.0, 2.0, 3.0, 0.0]);
}
