//! Turns a module into words, leaving out what nothing uses.

use spirv::{AddressingModel, Capability, Decoration, ExecutionModel, MemoryModel, Op, StorageClass};

use super::lines::Lines;
use super::{Id, Instruction, Kind, Mark, Module, Need, Operand, Requirement, string_words};
use crate::context::Context;
use crate::source::Span;

/// A module's one entry point, which is called `main`.
pub struct Entry {
    pub model: ExecutionModel,
    pub function: Id,
    /// The GLSL version for `OpSource`, if lines are to be kept.
    pub lines: Option<u32>,
}

/// An instruction has at most 65,535 words.
pub const TOO_LARGE: Need = Need::Missing("constructors, copies or `switch` statements of more than 65,000 words");

/// A finished module.
pub struct Assembly {
    pub words: Vec<u32>,
    pub minor_version: u8,
    pub requirements: Vec<Requirement>,
}

/// The parts of a module after its capabilities and extensions, in order.
#[derive(Clone, Copy)]
enum Section {
    Imports,
    Entry,
    Sources,
    Names,
    Decorations,
    Globals,
}

struct Assembler<'a> {
    module: &'a Module,
    /// The result id of each instruction that is live, in the order of the instructions; 0 for the others.
    numbers: Vec<u32>,
    bound: u32,
    sections: [Vec<u32>; 6],
    /// The text of an instruction that has more words than SPIR-V can count.
    overlong: Option<Span>,
}

/// Appends an instruction with these words after its opcode.
pub(super) fn push(out: &mut Vec<u32>, op: Op, words: impl IntoIterator<Item = u32>) {
    let start = out.len();
    out.push(op as u32);
    out.extend(words);
    out[start] |= ((out.len() - start) as u32) << 16;
}

pub fn assemble(module: &Module, entry: Entry, context: &Context) -> Assembly {
    let mut assembler =
        Assembler { module, numbers: mark_live(module), bound: 1, sections: Default::default(), overlong: None };
    let live = assembler.number_results();
    let mut requirements = module.requirements(&live, |id| assembler.is_live(id));
    let minor =
        requirements.iter().map(|it| if let Need::Version(minor) = it.need { minor } else { 0 }).max().unwrap_or(0);
    requirements.retain(|it| !matches!(it.need, Need::Extension(name) if minor >= 3 && IN_VERSION_1_3.contains(&name)));
    assembler.write_entry(&entry, &live, &requirements, minor);
    assembler.write_globals();
    assembler.write_code(entry.lines.map(|version| Lines::new(context, version)));

    let mut words = Vec::with_capacity(64 + assembler.sections.iter().map(Vec::len).sum::<usize>());
    words.extend([spirv::MAGIC_NUMBER, 1 << 16 | u32::from(minor) << 8, 0, assembler.bound, 0]);
    for requirement in &requirements {
        if let Need::Capability(capability) = requirement.need {
            push(&mut words, Op::Capability, [capability as u32]);
        }
    }
    for requirement in &requirements {
        if let Need::Extension(name) = requirement.need {
            push(&mut words, Op::Extension, string_words(name));
        }
    }
    assembler.sections.iter().for_each(|section| words.extend_from_slice(section));
    requirements.extend(assembler.overlong.map(|span| Requirement { need: TOO_LARGE, span }));
    Assembly { words, minor_version: minor, requirements }
}

/// The extensions that SPIR-V 1.3 took in.
const IN_VERSION_1_3: [&str; 5] = [
    "SPV_KHR_16bit_storage",
    "SPV_KHR_device_group",
    "SPV_KHR_multiview",
    "SPV_KHR_shader_draw_parameters",
    "SPV_KHR_storage_buffer_storage_class",
];

/// 1 for each instruction that has an effect, is kept, or is used by one of those.
fn mark_live(module: &Module) -> Vec<u32> {
    let mut live = vec![0; module.instructions.len()];
    let mut pending = module.kept.clone();
    let mut at = 0;
    while at < module.code.len() {
        if let Kind::Effect = module.instruction(module.code[at]).kind {
            pending.push(module.code[at]);
        }
        at += 1;
    }
    while let Some(id) = pending.pop() {
        if id.is_none() || live[id.0 as usize] != 0 {
            continue;
        }
        live[id.0 as usize] = 1;
        pending.push(module.type_of(id));
        let mut operands = module.operands(id);
        while let [operand, rest @ ..] = operands {
            if let Operand::Id(input) = *operand {
                pending.push(input);
            }
            operands = rest;
        }
    }
    live
}

#[inline(always)]
fn has_result(instruction: &Instruction) -> bool {
    match instruction.op {
        Op::Label => true,
        Op::Decorate | Op::MemberDecorate | Op::Name | Op::MemberName | Op::ExecutionMode => false,
        _ => !instruction.ty.is_none() || matches!(instruction.kind, Kind::Global),
    }
}

impl Assembler<'_> {
    #[inline(always)]
    fn is_live(&self, id: Id) -> bool {
        self.numbers.as_slice()[id.0 as usize] != 0
    }

    /// Gives the live results ids without gaps, and returns the live instructions.
    fn number_results(&mut self) -> Vec<Id> {
        let mut live = Vec::with_capacity(self.numbers.len());
        let mut id = Id(1);
        while (id.0 as usize) < self.numbers.len() {
            if self.is_live(id) {
                live.push(id);
                self.numbers[id.0 as usize] = self.bound;
                self.bound += has_result(self.module.instruction(id)) as u32;
            }
            id.0 += 1;
        }
        live
    }

    fn write_entry(&mut self, entry: &Entry, live: &[Id], requirements: &[Requirement], minor: u8) {
        let has = |capability| requirements.iter().any(|it| it.need == Need::Capability(capability));
        let addressing = match has(Capability::PhysicalStorageBufferAddresses) {
            true => AddressingModel::PhysicalStorageBuffer64,
            false => AddressingModel::Logical,
        };
        let memory = if has(Capability::VulkanMemoryModel) { MemoryModel::Vulkan } else { MemoryModel::GLSL450 };
        let (module, out) = (self.module, &mut self.sections[Section::Entry as usize]);
        push(out, Op::MemoryModel, [addressing as u32, memory as u32]);
        let interface =
            live.iter().filter(|&&id| matches!(module.op(id), Op::Variable) && module.is_global(id)).filter(|&&id| {
                minor >= 4 || [StorageClass::Input as u32, StorageClass::Output as u32].contains(&module.literal(id, 0))
            });
        let head =
            [entry.model as u32, self.numbers[entry.function.0 as usize]].into_iter().chain(string_words("main"));
        push(out, Op::EntryPoint, head.chain(interface.map(|id| self.numbers[id.0 as usize])));
    }

    fn write_globals(&mut self) {
        let module = self.module;
        let mut id = Id(1);
        while (id.0 as usize) < self.numbers.len() {
            if module.is_global(id) {
                let (section, subject) = match module.op(id) {
                    Op::ExtInstImport => (Section::Imports, id),
                    Op::ExecutionMode => (Section::Entry, module.operand(id, 0)),
                    Op::String => (Section::Sources, id),
                    Op::Name | Op::MemberName => (Section::Names, module.operand(id, 0)),
                    Op::Decorate | Op::MemberDecorate => (Section::Decorations, module.operand(id, 0)),
                    _ => (Section::Globals, id),
                };
                if self.is_live(subject) {
                    self.write(section, id);
                }
            }
            id.0 += 1;
        }
    }

    fn write_code(&mut self, mut lines: Option<Lines>) {
        let mut code = self.module.code.as_slice();
        while let [id, rest @ ..] = code {
            if self.is_live(*id) {
                if let Some(lines) = &mut lines {
                    let [_, _, sources, .., out] = &mut self.sections;
                    lines.write(self.module.instruction(*id), &mut self.bound, sources, out);
                }
                self.write(Section::Globals, *id);
            }
            code = rest;
        }
    }

    fn write(&mut self, section: Section, id: Id) {
        let (instruction, numbers) = (self.module.instruction(id), self.numbers.as_slice());
        let out = &mut self.sections[section as usize];
        let start = out.len();
        out.push(instruction.op as u32);
        if !instruction.ty.is_none() {
            out.push(numbers[instruction.ty.0 as usize]);
        }
        if has_result(instruction) {
            out.push(numbers[id.0 as usize]);
        }
        let mut operands = self.module.operands(id);
        while let [operand, rest @ ..] = operands {
            match *operand {
                Operand::Id(input) => out.push(numbers[input.0 as usize]),
                Operand::Literal(word) => out.push(word),
                Operand::Tag(_) => {}
            }
            operands = rest;
        }
        let count = out.len() - start;
        out[start] |= (count as u32) << 16;
        if count > u16::MAX as usize {
            self.overlong = Some(instruction.span);
        }
        let decoration = match instruction.mark {
            Mark::None => return,
            Mark::RelaxedPrecision => Decoration::RelaxedPrecision,
            Mark::NonUniform => Decoration::NonUniform,
        };
        push(
            &mut self.sections[Section::Decorations as usize],
            Op::Decorate,
            [numbers[id.0 as usize], decoration as u32],
        );
    }
}
