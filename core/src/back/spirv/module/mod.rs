//! A SPIR-V module under construction. It knows nothing of GLSL.
//!
//! Instructions are numbered by value as they are added: asking twice for a type, a constant, a decoration or a pure
//! result gives the first one, if that still dominates. Nothing is ever taken out; [`assemble`] leaves out what is
//! unused, with its decorations and the capabilities that only it needs.

mod assemble;
mod capability;
mod composite;
mod constant;
mod lines;

pub use assemble::{Assembly, Entry, TOO_LARGE, assemble};
pub use capability::{Need, Requirement};
pub use composite::Lane;
use spirv::{Decoration, Op};

use crate::source::Span;

/// Names an instruction, whether or not it has a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Id(u32);

impl Id {
    /// No instruction.
    pub const NONE: Id = Id(0);

    #[inline(always)]
    pub fn is_none(self) -> bool {
        self.0 == 0
    }

    /// An operand that keeps instructions made for different ids apart.
    pub fn tag(self) -> Operand {
        Operand::Tag(self.0)
    }
}

/// A word of an instruction, after its type and result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Id(Id),
    Literal(u32),
    /// Is not written. It keeps apart instructions that differ only in their decorations or their place.
    Tag(u32),
}

impl From<Id> for Operand {
    #[inline(always)]
    fn from(id: Id) -> Operand {
        Operand::Id(id)
    }
}

impl From<u32> for Operand {
    #[inline(always)]
    fn from(word: u32) -> Operand {
        Operand::Literal(word)
    }
}

/// A slice of operands, from any mix of ids, literal words and operands.
macro_rules! operands {
    ($($operand:expr),* $(,)?) => { &[$($crate::back::spirv::module::Operand::from($operand)),*] as &[$crate::back::spirv::module::Operand] };
}
pub(super) use operands;

/// Operands as they are, or ids.
pub trait Operands: Copy + Into<Operand> {}
impl Operands for Operand {}
impl Operands for Id {}

/// The words of a string: its bytes, and at least one zero.
pub fn string_words(text: &str) -> impl Iterator<Item = u32> {
    let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
    text.as_bytes().chunks(4).map(word).chain(text.len().is_multiple_of(4).then_some(0))
}

/// A decoration that is part of a result's identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    None,
    RelaxedPrecision,
    NonUniform,
}

/// What may be done with an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It stands outside the functions, and is shared.
    Global,
    /// Its result depends only on its operands, so it is shared.
    Pure,
    /// It is left out if its result is unused.
    Read,
    /// It stays.
    Effect,
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub op: Op,
    pub ty: Id,
    pub kind: Kind,
    pub mark: Mark,
    /// The text that it was written for.
    pub span: Span,
    start: u32,
    count: u32,
    region: Region,
}

/// A stretch of code whose start dominates the rest. A result can be used again while its region is open.
#[derive(Clone, Copy, Debug)]
pub struct Region(u32);

pub struct Module {
    /// The instructions of the functions, in order.
    pub code: Vec<Id>,
    /// The span that new instructions get.
    pub span: Span,
    /// Whether operations on constants are to be specialization constants, and not code.
    pub specializes: bool,
    instructions: Vec<Instruction>,
    operands: Vec<Operand>,
    /// The shared instructions, by open addressing. It is at least twice as long as `instructions`.
    table: Vec<Id>,
    open: Vec<bool>,
    region: Region,
    kept: Vec<Id>,
    needs: Vec<(Id, Requirement)>,
}

const OUTERMOST: Region = Region(0);

impl Module {
    pub fn new(span: Span) -> Module {
        let mut module = Module {
            code: Vec::with_capacity(256),
            span,
            specializes: false,
            instructions: Vec::with_capacity(256),
            operands: Vec::with_capacity(512),
            table: vec![Id::NONE; 512],
            open: vec![true],
            region: OUTERMOST,
            kept: Vec::new(),
            needs: Vec::new(),
        };
        module.reserve(Kind::Read, Op::Nop, Id::NONE);
        module
    }

    #[inline(always)]
    pub fn instruction(&self, id: Id) -> &Instruction {
        &self.instructions.as_slice()[id.0 as usize]
    }

    #[inline(always)]
    pub fn op(&self, id: Id) -> Op {
        self.instruction(id).op
    }

    #[inline(always)]
    pub fn type_of(&self, id: Id) -> Id {
        self.instruction(id).ty
    }

    #[inline(always)]
    pub fn operands(&self, id: Id) -> &[Operand] {
        let Instruction { start, count, .. } = *self.instruction(id);
        &self.operands[start as usize..(start + count) as usize]
    }

    /// The operand of `id` at `index`, taken as an id.
    #[inline(always)]
    pub fn operand(&self, id: Id, index: usize) -> Id {
        Id(self.literal(id, index))
    }

    /// The operand of `id` at `index`, taken as a word.
    #[inline(always)]
    pub fn literal(&self, id: Id, index: usize) -> u32 {
        word(self.operands.as_slice()[self.instruction(id).start as usize + index])
    }

    /// The ids among the operands of `id`.
    pub fn inputs(&self, id: Id) -> impl Iterator<Item = Id> {
        self.operands(id).iter().filter_map(|operand| if let Operand::Id(id) = *operand { Some(id) } else { None })
    }

    /// Adds an instruction at the end of the code or among the globals, unless it can share an earlier one.
    pub fn add(&mut self, kind: Kind, mark: Mark, op: Op, ty: Id, operands: &[impl Operands]) -> Id {
        let id = self.reserve(kind, op, ty);
        self.instructions[id.0 as usize].mark = mark;
        self.fill(id, operands);
        if let Kind::Global | Kind::Pure = kind {
            let slot = self.slot(id);
            let earlier = self.table[slot];
            if !earlier.is_none() && self.open[self.instruction(earlier).region.0 as usize] {
                self.operands.truncate(self.operands.len() - operands.len());
                self.instructions.pop();
                return earlier;
            }
            self.table[slot] = id;
        }
        if !matches!(kind, Kind::Global) {
            self.code.push(id);
        }
        id
    }

    pub fn global(&mut self, op: Op, ty: Id, operands: &[impl Operands]) -> Id {
        self.add(Kind::Global, Mark::None, op, ty, operands)
    }

    pub fn pure(&mut self, op: Op, ty: Id, operands: &[impl Operands]) -> Id {
        self.add(Kind::Pure, Mark::None, op, ty, operands)
    }

    pub fn read(&mut self, op: Op, ty: Id, operands: &[impl Operands]) -> Id {
        self.add(Kind::Read, Mark::None, op, ty, operands)
    }

    pub fn effect(&mut self, op: Op, ty: Id, operands: &[impl Operands]) -> Id {
        self.add(Kind::Effect, Mark::None, op, ty, operands)
    }

    /// Adds an instruction that has no result.
    pub fn statement(&mut self, op: Op, operands: &[Operand]) -> Id {
        self.effect(op, Id::NONE, operands)
    }

    /// Names an instruction that has no operands and no place in the code yet.
    pub fn reserve(&mut self, kind: Kind, op: Op, ty: Id) -> Id {
        if self.instructions.len() * 2 >= self.table.len() {
            self.grow_table();
        }
        let region = if let Kind::Global = kind { OUTERMOST } else { self.region };
        self.instructions.push(Instruction {
            op,
            ty,
            kind,
            mark: Mark::None,
            span: self.span,
            start: 0,
            count: 0,
            region,
        });
        Id(self.instructions.len() as u32 - 1)
    }

    /// Gives a reserved instruction its operands.
    pub fn fill(&mut self, id: Id, operands: &[impl Operands]) {
        let instruction = &mut self.instructions[id.0 as usize];
        (instruction.start, instruction.count) = (self.operands.len() as u32, operands.len() as u32);
        let mut index = 0;
        while index < operands.len() {
            self.operands.push(operands[index].into());
            index += 1;
        }
    }

    /// Opens a region within the current one, which it returns for [`Module::leave`].
    pub fn enter(&mut self) -> Region {
        self.open.push(true);
        std::mem::replace(&mut self.region, Region(self.open.len() as u32 - 1))
    }

    /// Closes the current region.
    pub fn leave(&mut self, outer: Region) {
        self.open[self.region.0 as usize] = false;
        self.region = outer;
    }

    /// Keeps a global in the module even if nothing uses it.
    pub fn keep(&mut self, id: Id) {
        self.kept.push(id);
    }

    /// Records what the module must declare if `id` is in it.
    pub fn require(&mut self, id: Id, need: impl Into<Need>) -> Id {
        self.needs.push((id, Requirement { need: need.into(), span: self.span }));
        id
    }

    /// Says something of `target`, or of one of its members, for as long as it is in the module.
    fn attach(&mut self, ops: [Op; 2], target: Id, member: Option<u32>, words: impl Iterator<Item = u32>) {
        let operands: Vec<Operand> =
            [target.into()].into_iter().chain(member.into_iter().chain(words).map(Operand::Literal)).collect();
        self.global(ops[usize::from(member.is_some())], Id::NONE, &operands);
    }

    pub fn decorate(&mut self, target: Id, member: Option<u32>, decoration: Decoration, value: Option<u32>) {
        self.attach([Op::Decorate, Op::MemberDecorate], target, member, [decoration as u32].into_iter().chain(value));
    }

    pub fn name(&mut self, target: Id, member: Option<u32>, name: &str) {
        self.attach([Op::Name, Op::MemberName], target, member, string_words(name));
    }

    /// An `OpString` or an `OpExtInstImport`.
    pub fn text(&mut self, op: Op, text: &str) -> Id {
        self.global(op, Id::NONE, &string_words(text).map(Operand::Literal).collect::<Vec<_>>())
    }

    /// Decorates with `NoContraction` the arithmetic that flows into `values`. If some of it cannot be followed,
    /// because it passes through memory or a call, that is all the arithmetic.
    pub fn forbid_contraction(&mut self, mut values: Vec<Id>) {
        let mut reached = vec![false; self.instructions.len()];
        while let Some(id) = values.pop() {
            let Instruction { op, kind, .. } = *self.instruction(id);
            if matches!(op, Op::FunctionCall | Op::FunctionParameter) || (op == Op::Load && kind != Kind::Pure) {
                reached.fill(true);
            } else if !std::mem::replace(&mut reached[id.0 as usize], true) {
                values.extend(self.inputs(id));
            }
        }
        for id in (0..reached.len() as u32).map(Id).filter(|id| reached[id.0 as usize]) {
            use Op::*;
            if let FAdd | FSub | FMul | FDiv | FMod | FNegate | Dot | OuterProduct | VectorTimesScalar
            | MatrixTimesScalar | VectorTimesMatrix | MatrixTimesVector | MatrixTimesMatrix = self.op(id)
            {
                self.decorate(id, None, Decoration::NoContraction, None);
            }
        }
    }

    /// Where the table has an instruction like `id`, or would have.
    fn slot(&self, id: Id) -> usize {
        let (this, operands) = (self.instruction(id), self.operands(id));
        let mut hash = (this.op as u32) << 16 ^ this.ty.0;
        let mut index = 0;
        while index < operands.len() {
            hash = hash.wrapping_mul(0x9E37_79B1).rotate_left(13) ^ word(operands[index]);
            index += 1;
        }
        let mask = self.table.len() - 1;
        let mut slot = (u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize & mask;
        loop {
            let found = self.table[slot];
            let other = self.instruction(found);
            let alike = other.op as u32 == this.op as u32 && other.ty.0 == this.ty.0 && other.mark == this.mark;
            if found.is_none() || (alike && self.operands(found) == operands) {
                return slot;
            }
            slot = (slot + 1) & mask;
        }
    }

    #[cold]
    fn grow_table(&mut self) {
        let larger = vec![Id::NONE; self.table.len() * 4];
        for id in std::mem::replace(&mut self.table, larger) {
            if !id.is_none() {
                let slot = self.slot(id);
                self.table[slot] = id;
            }
        }
    }
}

#[inline(always)]
fn word(operand: Operand) -> u32 {
    let (Operand::Id(Id(word)) | Operand::Literal(word) | Operand::Tag(word)) = operand;
    word
}
