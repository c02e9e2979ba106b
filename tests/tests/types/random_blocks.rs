//! The offsets and strides of seeded random blocks are Mesa's.

use fastrand::Rng;
use glasswing_core::{NoIncludes, Options, Source, Stage, compile};
use glasswing_tests::Mesa;

const BLOCKS: u64 = 1000;
/// Linking is the slow part, so each program has several blocks.
const BLOCKS_IN_PROGRAM: u64 = 8;

/// Writes declarations.
struct Generator {
    rng: Rng,
    structs: Vec<String>,
    text: String,
}

impl Generator {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.rng.usize(..choices.len())]
    }

    fn member_type(&mut self) -> String {
        let (columns, rows) = (self.rng.u8(2..=4), self.rng.u8(2..=4));
        match self.rng.u8(..10) {
            0..3 => self.pick(&["float", "int", "uint", "bool", "double", "int64_t", "uint64_t"]).into(),
            3..6 => format!("{}vec{rows}", self.pick(&["", "", "i", "u", "b", "d", "i64", "u64"])),
            8.. if !self.structs.is_empty() => self.structs[self.rng.usize(..self.structs.len())].clone(),
            _ => format!("{}mat{columns}x{rows}", self.pick(&["", "", "d"])),
        }
    }

    fn member(&mut self, name: &str) -> String {
        let dimensions = self.pick(&["", "", "", "", "[1]", "[2]", "[3]", "[2][2]"]);
        format!("{} {name}{dimensions};", self.member_type())
    }

    fn add_struct(&mut self, name: String) {
        let members: String = (0..self.rng.u8(1..4)).map(|index| self.member(&format!("m{index}"))).collect();
        self.text += &format!("struct {name} {{ {members} }};\n");
        self.structs.push(name);
    }

    fn add_block(&mut self, seed: u64) {
        (self.rng, self.structs) = (Rng::with_seed(seed), Vec::new());
        (0..self.rng.u8(..3)).for_each(|index| self.add_struct(format!("S{seed}_{index}")));
        let (layout, storage) =
            [("std140", "uniform"), ("std140", "buffer"), ("std430", "buffer")][self.rng.usize(..3)];
        let order = self.pick(&["", "", ", row_major", ", column_major", ", align = 32"]);
        // Mesa miscounts for `align` when it is below the member's own alignment, or follows a member that has
        // another order than its block.
        let qualifiers = match self.rng.bool() {
            true if !order.contains("align") => ["layout(row_major) ", "layout(column_major) "],
            _ => ["layout(align = 32) ", "layout(align = 64) "],
        };
        let mut members = String::new();
        for index in 0..self.rng.u8(1..7) {
            members += match index {
                0 => self.pick(&["", "", "", "layout(offset = 32) ", "layout(offset = 96, align = 64) "]),
                _ => self.pick(&["", "", qualifiers[0], qualifiers[1]]),
            };
            members += &self.member(&format!("b{seed}_{index}"));
        }
        // Mesa refuses to align an array of no size.
        if storage == "buffer" && !order.contains("align") && self.rng.bool() {
            members += &format!("{} b{seed}_rest[];", self.member_type());
        }
        let instance = self.pick(&["", "i"]).replace('i', &format!("i{seed}"));
        self.text += &format!("layout({layout}{order}) {storage} B{seed} {{ {members} }} {instance};\n");
    }
}

#[test]
#[ignore = "needs Mesa"]
fn offsets_and_strides_are_those_of_mesa() {
    let mesa = Mesa::desktop();
    for first in (0..BLOCKS).step_by(BLOCKS_IN_PROGRAM as usize) {
        let text = "#version 450\n#extension GL_ARB_gpu_shader_int64 : require\nlayout(local_size_x = 1) in;\n".into();
        let mut generator = Generator { rng: Rng::with_seed(0), structs: Vec::new(), text };
        (first..first + BLOCKS_IN_PROGRAM).for_each(|seed| generator.add_block(seed));
        let text = generator.text + "void main() {}";

        let output = compile(&[Source::new("blocks.comp", &text)], &Options::default(), &mut NoIncludes).unwrap();
        let program = mesa.link(&[(Stage::Compute, &text)]).unwrap_or_else(|log| panic!("{log}\n{text}"));
        let compared =
            mesa.compare_resources(program, &output.reflection).unwrap_or_else(|fault| panic!("{fault}\n{text}"));
        let members: usize = output.reflection.blocks.iter().map(|block| block.fields.len()).sum();
        assert!(compared >= members, "Mesa reports only {compared} resources of\n{text}");
    }
}
