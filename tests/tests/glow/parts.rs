//! One element or member of a uniform is set alone, and its neighbours stay.

use glasswing::Module;
use glasswing::glow::{Active, Program};
use glasswing_tests::Mesa;

use crate::{shade, texture};

glasswing::shader! {
    mod rig,
    vertex = "#version 330\nin vec4 position; void main() { gl_Position = position; }",
    fragment = r"
        #version 330
        struct Lamp { bool on[2]; float idle; sampler2D cookie; vec2 steps[3]; float power; };
        uniform Lamp lamps[2], sun;
        uniform mat2 bones[4];
        uniform float after = 0.5;
        out vec4 color;
        float glow(Lamp lamp) {
            return lamp.power + lamp.steps[0].y + 2.0 * lamp.steps[1].y + 4.0 * lamp.steps[2].y + float(lamp.on[1]);
        }
        void main() {
            color.x = glow(lamps[0]) + after;
            color.y = glow(lamps[1]) + texture(lamps[1].cookie, vec2(0)).x;
            color.z = sun.power;
            color.w = bones[0][1].x + 10.0 * bones[1][1].x + 100.0 * bones[2][1].x + 1000.0 * bones[3][1].x;
        }
    ",
    target = ["330", "300 es"],
    interface = private,
}

use rig::{Lamp, Uniforms};

#[test]
#[ignore = "needs Mesa"]
fn elements_members_and_runs_are_set_alone() {
    let mesa = Mesa::core();
    let cookie = texture(&mesa, 1000.0).into();
    let bone = |level| [[0.0; 2], [level, 0.0]];
    for code in rig::Shader::CODE[0] {
        let program = unsafe { Program::<rig::Shader>::with_target(&mesa.gl, (), code.target) }.unwrap();
        let after = |set: &dyn Fn(&Active<rig::Shader>)| shade(&mesa, &program, set);
        let second = Uniforms::LAMPS.at(1);
        assert_eq!(after(&|active| active.set_part(second.member(Lamp::COOKIE), &cookie)), [0.5, 1000.0, 0.0, 0.0]);
        assert_eq!(after(&|active| active.set_part(second.member(Lamp::POWER), &20.0)), [0.5, 1020.0, 0.0, 0.0]);
        assert_eq!(after(&|active| active.set_part(second.member(Lamp::ON).at(1), &true)), [0.5, 1021.0, 0.0, 0.0]);
        let steps = |active: &Active<_>| active.set_elements(second.member(Lamp::STEPS), 1, &[[0.0, 1.0], [0.0, 10.0]]);
        assert_eq!(after(&steps), [0.5, 1063.0, 0.0, 0.0]);
        let first = Lamp { power: 7.0, ..Lamp::default() };
        assert_eq!(after(&|active| active.set_elements(Uniforms::LAMPS, 0, &[first])), [7.5, 1063.0, 0.0, 0.0]);
        assert_eq!(after(&|active| active.set_part(Uniforms::SUN.member(Lamp::POWER), &3.0))[2], 3.0);
        assert_eq!(after(&|active| active.set(Uniforms::BONES, &[bone(1.0); 4]))[3], 1111.0);
        assert_eq!(after(&|active| active.set_elements(Uniforms::BONES, 1, &[bone(2.0), bone(3.0)]))[3], 1321.0);
        assert_eq!(after(&|active| active.set_part(Uniforms::BONES.at(3), &bone(4.0))), [7.5, 1063.0, 3.0, 4321.0]);
    }
}

#[test]
#[should_panic = "`lamps` has 2 elements, and none at 2"]
fn an_index_past_the_end_is_refused() {
    Uniforms::LAMPS.at(2);
}

#[test]
#[should_panic = "a `mat2` can be set only as a whole"]
fn a_column_is_no_part() {
    Uniforms::BONES.at(0).at(1);
}
