//! The offsets and strides of seeded random blocks are Mesa's.

use glasswing_core::{NoIncludes, Options, Source, Stage, compile};
use glasswing_tests::Mesa;
use glasswing_tests::generator::blocks::{Audience, Block};

const BLOCKS: u64 = 1000;
/// Linking is the slow part, so each program has several blocks.
const BLOCKS_IN_PROGRAM: u64 = 8;

fn declaration(seed: u64) -> String {
    let Block { structs, layout, storage, body, .. } = Block::new(seed, Audience::Mesa);
    let instance = if seed.is_multiple_of(2) { format!("i{seed}") } else { String::new() };
    format!("{structs}layout({layout}) {storage} B{seed} {{ {body}}} {instance};\n")
}

#[test]
#[ignore = "needs Mesa"]
fn offsets_and_strides_are_those_of_mesa() {
    let mesa = Mesa::desktop();
    for first in (0..BLOCKS).step_by(BLOCKS_IN_PROGRAM as usize) {
        let head = "#version 450\n#extension GL_ARB_gpu_shader_int64 : require\nlayout(local_size_x = 1) in;";
        let blocks = String::from_iter((first..first + BLOCKS_IN_PROGRAM).map(declaration));
        let text = format!("{head}\n{blocks}void main() {{}}");

        let output = compile(&[Source::new("blocks.comp", &text)], &Options::default(), &mut NoIncludes).unwrap();
        let program = mesa.link(&[(Stage::Compute, &text)]).unwrap_or_else(|log| panic!("{log}\n{text}"));
        let compared =
            mesa.compare_resources(program, &output.reflection).unwrap_or_else(|fault| panic!("{fault}\n{text}"));
        let members: usize = output.reflection.blocks.iter().map(|block| block.fields.len()).sum();
        assert!(compared >= members, "Mesa reports only {compared} resources of\n{text}");
    }
}
