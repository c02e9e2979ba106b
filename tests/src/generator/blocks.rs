//! Random uniform and storage blocks.

use fastrand::Rng;

/// Whom the blocks are for.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    /// OpenGL on Mesa, with 64-bit numbers.
    Mesa,
    /// Every back end of wgpu, from Vulkan GLSL with `GL_EXT_scalar_block_layout`.
    Wgpu,
}

/// A type, or a member of one.
#[derive(Clone, Default)]
pub struct Part {
    /// As a declaration has it.
    pub name: String,
    /// What follows the name to reach each scalar, in order. Each index ends in `#`, for the user to replace.
    pub scalars: Vec<String>,
}

/// A block, with the structs that it needs.
pub struct Block {
    /// The declarations of the structs.
    pub structs: String,
    /// What goes in `layout(...)`.
    pub layout: String,
    /// `uniform` or `buffer`.
    pub storage: &'static str,
    /// What goes between the braces.
    pub body: String,
    /// The members, but for a runtime array at the end.
    pub members: Vec<Part>,
}

impl Block {
    /// The block of a seed. Its names have the seed in them.
    pub fn new(seed: u64, audience: Audience) -> Block {
        let mut generator = Generator { rng: Rng::with_seed(seed), audience, structs: Vec::new() };
        let structs =
            (0..generator.rng.u8(..3)).map(|index| generator.add_struct(format!("S{seed}_{index}"))).collect();
        generator.block(seed, structs)
    }
}

struct Generator {
    rng: Rng,
    audience: Audience,
    structs: Vec<Part>,
}

/// `scalars`, under each index of an array with these lengths.
fn indexed(lengths: &[u8], scalars: Vec<String>) -> Vec<String> {
    lengths.iter().rev().fold(scalars, |inner, &length| {
        (0..length).flat_map(|index| inner.iter().map(move |rest| format!("[{index}#]{rest}"))).collect()
    })
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// One of `choices`, of which the last `wide` have 64 bits.
    fn pick_number(&mut self, choices: &[&'static str], wide: usize) -> &'static str {
        self.pick(&choices[..choices.len() - if self.audience == Audience::Mesa { 0 } else { wide }])
    }

    fn member_type(&mut self) -> Part {
        let (columns, rows) = (self.rng.u8(2..=4), self.rng.u8(2..=4));
        let (name, lengths) = match self.rng.u8(..10) {
            0..3 => {
                (self.pick_number(&["float", "int", "uint", "bool", "double", "int64_t", "uint64_t"], 3).into(), vec![])
            }
            3..6 => {
                (format!("{}vec{rows}", self.pick_number(&["", "", "i", "u", "b", "d", "i64", "u64"], 3)), vec![rows])
            }
            8.. if !self.structs.is_empty() => return self.structs[self.rng.usize(..self.structs.len())].clone(),
            _ => (format!("{}mat{columns}x{rows}", self.pick_number(&["", "", "d"], 1)), vec![columns, rows]),
        };
        Part { name, scalars: indexed(&lengths, vec![String::new()]) }
    }

    /// Adds a member's declaration to `body`.
    fn member(&mut self, name: String, body: &mut String) -> Part {
        let lengths = self.pick::<&[u8]>(&[&[], &[], &[], &[], &[1], &[2], &[3], &[2, 2]]);
        let (ty, dimensions) = (self.member_type(), String::from_iter(lengths.iter().map(|it| format!("[{it}]"))));
        *body += &format!("{} {name}{dimensions}; ", ty.name);
        Part { name, scalars: indexed(lengths, ty.scalars) }
    }

    fn add_struct(&mut self, name: String) -> String {
        let (mut body, mut scalars) = (String::new(), Vec::new());
        for index in 0..self.rng.u8(1..4) {
            let member = self.member(format!("m{index}"), &mut body);
            scalars.extend(member.scalars.iter().map(|rest| format!(".{}{rest}", member.name)));
        }
        let declaration = format!("struct {name} {{ {body}}};\n");
        self.structs.push(Part { name, scalars });
        declaration
    }

    fn block(&mut self, seed: u64, structs: String) -> Block {
        let kinds = [("std140", "uniform"), ("std140", "buffer"), ("std430", "buffer")];
        let of_vulkan = [("std430", "uniform"), ("scalar", "uniform"), ("scalar", "buffer")];
        let kinds = if self.audience == Audience::Mesa { &kinds[..] } else { &[kinds, of_vulkan].concat() };
        let (layout, storage) = self.pick(kinds);
        let order = self.pick(&["", "", ", row_major", ", column_major", ", align = 32"]);
        // Mesa miscounts for `align` when it is below the member's own alignment, or follows a member that has
        // another order than its block.
        let qualifiers = match self.rng.bool() {
            true if !order.contains("align") => ["layout(row_major) ", "layout(column_major) "],
            _ => ["layout(align = 32) ", "layout(align = 64) "],
        };
        let (mut body, mut members) = (String::new(), Vec::new());
        for index in 0..self.rng.u8(1..7) {
            body += match index {
                0 => self.pick(&["", "", "", "layout(offset = 32) ", "layout(offset = 96, align = 64) "]),
                _ => self.pick(&["", "", qualifiers[0], qualifiers[1]]),
            };
            members.push(self.member(format!("b{seed}_{index}"), &mut body));
        }
        // Mesa refuses to align an array of no size.
        if storage == "buffer" && !order.contains("align") && self.rng.bool() {
            body += &format!("{} b{seed}_rest[]; ", self.member_type().name);
        }
        Block { structs, layout: format!("{layout}{order}"), storage, body, members }
    }
}
