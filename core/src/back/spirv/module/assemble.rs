//! Turns a module into words: drops the dead instructions, numbers the others, and sorts them into sections.

use spirv::{AddressingModel, Capability, Decoration, ExecutionModel, MemoryModel, Op, StorageClass};

use super::Module;
use super::debug_info::DebugInfo;
use super::instruction::{Id, Instruction, Operand, Purity, ResultDecoration, push, string_words, word};
use super::requirement::{Need, Requirement, TOO_LARGE};
use crate::context::Context;
use crate::source::Span;

/// A module's one entry point, which is called `main`.
pub struct EntryPoint {
    pub model: ExecutionModel,
    pub function: Id,
    /// The GLSL version for `OpSource`, if the module is to have debug information.
    pub debug_info: Option<u32>,
}

/// A finished module.
pub struct Assembly {
    pub words: Vec<u32>,
    pub minor_version: u8,
    pub requirements: Vec<Requirement>,
}

/// The sections after the capabilities and extensions, in order (SPIR-V 1.6, section 2.4). Functions follow the
/// globals.
#[derive(Clone, Copy)]
enum Section {
    Imports,
    EntryPoint,
    Sources,
    Names,
    Decorations,
    Globals,
}

struct Assembler<'a> {
    module: &'a Module,
    /// The result id of each instruction that is live, in the order of the instructions; 0 for the others.
    numbers: Vec<u32>,
    /// The next result id.
    bound: u32,
    sections: [Vec<u32>; 6],
    /// The source of an instruction that has more words than its 16-bit count can hold.
    overlong: Option<Span>,
}

pub fn assemble(module: &Module, entry: EntryPoint, context: &Context) -> Assembly {
    let mut assembler =
        Assembler { module, numbers: mark_live(module), bound: 1, sections: Default::default(), overlong: None };
    let live = assembler.number_results();
    let mut requirements = module.requirements(&live, |id| assembler.is_live(id));
    let minor = requirements.iter().map(|requirement| requirement.need.minor_version()).max().unwrap_or(0);
    let is_core = |need| PROMOTED.iter().any(|&(name, since)| minor >= since && need == Need::Extension(name));
    requirements.retain(|requirement| !is_core(requirement.need));
    assembler.write_entry(&entry, &live, &requirements, minor);
    assembler.write_globals();
    assembler.write_code(entry.debug_info.map(|version| DebugInfo::new(context, version)));

    let mut words = Vec::with_capacity(64 + assembler.sections.iter().map(Vec::len).sum::<usize>());
    // The header: magic number, version, generator, bound and a reserved word (SPIR-V 1.6, section 2.3).
    words.extend([spirv::MAGIC_NUMBER, 1 << 16 | u32::from(minor) << 8, 0, assembler.bound, 0]);
    for requirement in &requirements {
        match requirement.need {
            Need::Capability(capability) => push(&mut words, Op::Capability, [capability as u32]),
            Need::RawCapability(capability) => push(&mut words, Op::Capability, [capability]),
            _ => {}
        }
    }
    for requirement in &requirements {
        match requirement.need {
            Need::Extension(name) => push(&mut words, Op::Extension, string_words(name)),
            Need::NamedExtension(name) => {
                push(&mut words, Op::Extension, module.operands(name).iter().copied().map(word))
            }
            _ => {}
        }
    }
    assembler.sections.iter().for_each(|section| words.extend_from_slice(section));
    requirements.extend(assembler.overlong.map(|span| Requirement { need: TOO_LARGE, span }));
    Assembly { words, minor_version: minor, requirements }
}

/// The extensions that became core, each with the minor version of SPIR-V 1 in which it did.
const PROMOTED: [(&str, u8); 13] = [
    ("SPV_KHR_16bit_storage", 3),
    ("SPV_KHR_device_group", 3),
    ("SPV_KHR_multiview", 3),
    ("SPV_KHR_shader_draw_parameters", 3),
    ("SPV_KHR_storage_buffer_storage_class", 3),
    ("SPV_EXT_descriptor_indexing", 5),
    ("SPV_KHR_8bit_storage", 5),
    ("SPV_KHR_physical_storage_buffer", 5),
    ("SPV_KHR_vulkan_memory_model", 5),
    ("SPV_EXT_demote_to_helper_invocation", 6),
    ("SPV_KHR_integer_dot_product", 6),
    ("SPV_KHR_non_semantic_info", 6),
    ("SPV_KHR_terminate_invocation", 6),
];

/// Dead-code elimination: 1 for each instruction that has an effect, is kept, or is used by a live one.
fn mark_live(module: &Module) -> Vec<u32> {
    let mut live = vec![0; module.instructions.len()];
    let mut pending = module.kept.clone();
    for &id in &module.code {
        if let Purity::Effect = module.instruction(id).purity {
            pending.push(id);
        }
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
fn is_decoration(op: Op) -> bool {
    use Op::*;
    matches!(op, Decorate | MemberDecorate | DecorateId | MemberDecorateIdEXT | DecorateString | MemberDecorateString)
}

fn has_result(instruction: &Instruction) -> bool {
    match instruction.op {
        Op::Label => true,
        Op::Name | Op::MemberName | Op::ExecutionMode | Op::ExecutionModeId => false,
        op if is_decoration(op) => false,
        _ => !instruction.ty.is_none() || matches!(instruction.purity, Purity::Global),
    }
}

impl Assembler<'_> {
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

    fn write_entry(&mut self, entry: &EntryPoint, live: &[Id], requirements: &[Requirement], minor: u8) {
        let has = |capability| requirements.iter().any(|requirement| requirement.need == Need::Capability(capability));
        let addressing = if has(Capability::PhysicalStorageBufferAddresses) {
            AddressingModel::PhysicalStorageBuffer64
        } else {
            AddressingModel::Logical
        };
        let memory = if has(Capability::VulkanMemoryModel) { MemoryModel::Vulkan } else { MemoryModel::GLSL450 };
        let (module, out) = (self.module, &mut self.sections[Section::EntryPoint as usize]);
        push(out, Op::MemoryModel, [addressing as u32, memory as u32]);
        // Before SPIR-V 1.4 an entry point lists only its inputs and outputs. From then on it lists every global that
        // it uses.
        let is_listed = |id| {
            minor >= 4 || [StorageClass::Input as u32, StorageClass::Output as u32].contains(&module.literal(id, 0))
        };
        let interface = live.iter().filter(|&&id| {
            matches!(module.op(id), Op::Variable | Op::UntypedVariableKHR) && module.is_global(id) && is_listed(id)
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
                // A name, decoration or mode is live if its target is, and does not keep that alive.
                let (section, subject) = match module.op(id) {
                    Op::ExtInstImport => (Section::Imports, id),
                    Op::ExecutionMode | Op::ExecutionModeId => (Section::EntryPoint, module.operand(id, 0)),
                    Op::String => (Section::Sources, id),
                    Op::Name | Op::MemberName => (Section::Names, module.operand(id, 0)),
                    op if is_decoration(op) => (Section::Decorations, module.operand(id, 0)),
                    _ => (Section::Globals, id),
                };
                if self.is_live(subject) {
                    self.write(section, id);
                }
            }
            id.0 += 1;
        }
    }

    fn write_code(&mut self, mut debug_info: Option<DebugInfo>) {
        let mut code = self.module.code.as_slice();
        while let [id, rest @ ..] = code {
            if self.is_live(*id) {
                if let Some(debug_info) = &mut debug_info {
                    let [_, _, sources, .., out] = &mut self.sections;
                    debug_info.write(self.module.instruction(*id), &mut self.bound, sources, out);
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
        out.push(if let Op::Nop = instruction.op { self.module.literal(id, 0) } else { instruction.op as u32 });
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
        let decoration = match instruction.decoration {
            ResultDecoration::None => return,
            ResultDecoration::RelaxedPrecision => Decoration::RelaxedPrecision,
            ResultDecoration::NonUniform => Decoration::NonUniform,
        };
        let decorations = &mut self.sections[Section::Decorations as usize];
        push(decorations, Op::Decorate, [numbers[id.0 as usize], decoration as u32]);
    }
}
