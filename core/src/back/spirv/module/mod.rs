//! A SPIR-V module under construction. It knows nothing of GLSL.
//!
//! It does value numbering as instructions are added: asking twice for a type, a constant, a decoration or a pure
//! result gives the first one, if that still dominates. Nothing is ever taken out; [`assemble()`] leaves out what is
//! unused, with its decorations and the capabilities that only it needs.
//!
//! The loops over every instruction, operand or lane use `while`, here and in `assemble` and `composite`. A macro runs
//! unoptimized, and there `for` adds 1.5% to the instructions of a whole compile to SPIR-V.

mod assemble;
mod capability;
mod composite;
mod constant;
mod debug_info;
mod instruction;
mod no_contraction;
mod requirement;
mod types;

pub use assemble::{Assembly, EntryPoint, assemble};
pub use composite::Lane;
pub(super) use instruction::operands;
pub use instruction::string_words;
pub use instruction::{Id, IntoOperand, Operand, Purity, ResultDecoration};
use instruction::{Instruction, Region, word};
pub use requirement::{Need, Requirement, TOO_LARGE};
use spirv::{Decoration, Op};

use crate::source::Span;

pub struct Module {
    /// The instructions of the functions, in order.
    pub code: Vec<Id>,
    /// The span that new instructions get.
    pub span: Span,
    /// Whether operations on constants become `OpSpecConstantOp`, and not code.
    pub in_spec_constant: bool,
    /// The latest instruction that has an effect. Memory is the same at all points that have it, and they are in one block.
    pub last_effect: Id,
    instructions: Vec<Instruction>,
    operands: Vec<Operand>,
    /// The hash table for value numbering, with open addressing. It is at least twice as long as `instructions`.
    table: Vec<Id>,
    /// Whether each region is open.
    open: Vec<bool>,
    region: Region,
    /// The globals that stay even if nothing uses them.
    kept: Vec<Id>,
    /// What the module must declare if each of these instructions is live.
    needs: Vec<(Id, Requirement)>,
}

const OUTERMOST: Region = Region(0);

impl Module {
    pub fn new(span: Span) -> Module {
        let mut module = Module {
            code: Vec::with_capacity(256),
            span,
            in_spec_constant: false,
            last_effect: Id::NONE,
            instructions: Vec::with_capacity(256),
            operands: Vec::with_capacity(512),
            table: vec![Id::NONE; 512],
            open: vec![true],
            region: OUTERMOST,
            kept: Vec::new(),
            needs: Vec::new(),
        };
        // It takes the place of `Id::NONE`, so that asking for its opcode or type is harmless.
        module.reserve(Purity::Read, Op::Nop, Id::NONE);
        module
    }

    pub fn instruction(&self, id: Id) -> &Instruction {
        &self.instructions.as_slice()[id.0 as usize]
    }

    pub fn op(&self, id: Id) -> Op {
        self.instruction(id).op
    }

    pub fn type_of(&self, id: Id) -> Id {
        self.instruction(id).ty
    }

    pub fn operands(&self, id: Id) -> &[Operand] {
        let Instruction { start, count, .. } = *self.instruction(id);
        &self.operands[start as usize..(start + count) as usize]
    }

    /// The operand of `id` at `index`, taken as an id.
    pub fn operand(&self, id: Id, index: usize) -> Id {
        Id(self.literal(id, index))
    }

    /// The operand of `id` at `index`, taken as a word.
    pub fn literal(&self, id: Id, index: usize) -> u32 {
        word(self.operands.as_slice()[self.instruction(id).start as usize + index])
    }

    /// The ids among the operands of `id`.
    pub fn inputs(&self, id: Id) -> impl Iterator<Item = Id> {
        self.operands(id).iter().filter_map(|operand| if let Operand::Id(id) = *operand { Some(id) } else { None })
    }

    /// Adds an instruction at the end of the code or among the globals, unless an equal one can be reused.
    pub fn add(
        &mut self,
        purity: Purity,
        decoration: ResultDecoration,
        op: Op,
        ty: Id,
        operands: &[impl IntoOperand],
    ) -> Id {
        let id = self.reserve(purity, op, ty);
        self.instructions[id.0 as usize].decoration = decoration;
        self.fill(id, operands);
        if let Purity::Global | Purity::Pure = purity {
            let slot = self.slot(id);
            let earlier = self.table[slot];
            if !earlier.is_none() && self.open[self.instruction(earlier).region.0 as usize] {
                self.operands.truncate(self.operands.len() - operands.len());
                self.instructions.pop();
                return earlier;
            }
            self.table[slot] = id;
        } else if let Purity::Effect = purity {
            self.last_effect = id;
        }
        if !matches!(purity, Purity::Global) {
            self.code.push(id);
        }
        id
    }

    pub fn global(&mut self, op: Op, ty: Id, operands: &[impl IntoOperand]) -> Id {
        self.add(Purity::Global, ResultDecoration::None, op, ty, operands)
    }

    pub fn pure(&mut self, op: Op, ty: Id, operands: &[impl IntoOperand]) -> Id {
        self.add(Purity::Pure, ResultDecoration::None, op, ty, operands)
    }

    pub fn read(&mut self, op: Op, ty: Id, operands: &[impl IntoOperand]) -> Id {
        self.add(Purity::Read, ResultDecoration::None, op, ty, operands)
    }

    pub fn effect(&mut self, op: Op, ty: Id, operands: &[impl IntoOperand]) -> Id {
        self.add(Purity::Effect, ResultDecoration::None, op, ty, operands)
    }

    /// Adds an instruction that has no result.
    pub fn statement(&mut self, op: Op, operands: &[Operand]) -> Id {
        self.effect(op, Id::NONE, operands)
    }

    /// Adds an instruction by its number: one that is newer than the crate `spirv`, or one that a shader spells out.
    pub fn raw(&mut self, purity: Purity, opcode: u32, ty: Id, operands: &[Operand]) -> Id {
        // It stands as an `OpNop`, so that nothing here takes it for an instruction whose operands it can rely on.
        self.add(purity, ResultDecoration::None, Op::Nop, ty, &[&[Operand::Tag(opcode)], operands].concat())
    }

    /// Makes an id for an instruction that has no operands and no place in the code yet, for forward references.
    pub fn reserve(&mut self, purity: Purity, op: Op, ty: Id) -> Id {
        if self.instructions.len() * 2 >= self.table.len() {
            self.grow_table();
        }
        let region = if let Purity::Global = purity { OUTERMOST } else { self.region };
        self.instructions.push(Instruction {
            op,
            ty,
            purity,
            decoration: ResultDecoration::None,
            span: self.span,
            start: 0,
            count: 0,
            region,
        });
        Id(self.instructions.len() as u32 - 1)
    }

    /// Gives a reserved instruction its operands.
    pub fn fill(&mut self, id: Id, operands: &[impl IntoOperand]) {
        let instruction = &mut self.instructions[id.0 as usize];
        (instruction.start, instruction.count) = (self.operands.len() as u32, operands.len() as u32);
        let mut index = 0;
        while index < operands.len() {
            self.operands.push(operands[index].into());
            index += 1;
        }
    }

    /// Opens a region within the current one, which it returns for [`Module::leave_region`].
    pub fn enter_region(&mut self) -> Region {
        self.open.push(true);
        std::mem::replace(&mut self.region, Region(self.open.len() as u32 - 1))
    }

    /// Closes the current region.
    pub fn leave_region(&mut self, outer: Region) {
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

    /// The same for a capability that the crate `spirv` lacks, and the extension that brings it.
    pub fn require_raw(&mut self, id: Id, (capability, extension): (u32, &'static str)) -> Id {
        self.require(id, Need::RawCapability(capability));
        self.require(id, Need::Extension(extension))
    }

    /// Adds a decoration or an execution mode of `operands[0]`. The other ids among them then stay in the module.
    pub fn annotate(&mut self, op: Op, operands: &[Operand]) {
        let annotation = self.global(op, Id::NONE, operands);
        let inputs = Vec::from_iter(self.inputs(annotation).skip(1));
        self.kept.extend(inputs);
        if let Op::DecorateId | Op::ExecutionModeId = op {
            self.require(self.operand(annotation, 0), Need::Version(2));
        }
    }

    /// Adds a name or decoration: `ops[0]` for `target` itself, and `ops[1]` for a member.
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

    /// The slot of the hash table that holds an instruction equal to `id`, or else the empty one where it belongs.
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
            let alike =
                other.op as u32 == this.op as u32 && other.ty.0 == this.ty.0 && other.decoration == this.decoration;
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
