//! Writes a shader's tree into a [`Module`], in one walk from `main`.
//!
//! Types, global variables and functions are written when they are first used. A variable that is never addressed has
//! no memory: [`Registers`] holds its current value. What cannot be written becomes a [`Need::Missing`] of some
//! instruction, so that it is an error only if that instruction is used.

mod builtin;
mod builtin_variable;
mod call;
mod capture;
mod conversion;
mod entry;
mod expression;
mod flow;
mod global;
mod homes;
mod memory;
mod nonuniform;
mod operator;
mod place;
mod registers;
mod statement;
mod types;

use std::collections::HashMap;

use homes::Home;
use nonuniform::Nonuniform;
use registers::Registers;
use spirv::{Capability, Op};

use super::module::{Assembly, Id, Kind, Mark, Module, Need, Operands, assemble, operands};
use crate::context::Context;
use crate::ir::memory::Calculator;
use crate::ir::{FunctionId, Shader, Type, VariableId};
use crate::language::Directive;
use crate::options::Style;
use crate::source::Name;

/// Who will read the SPIR-V.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavor {
    Vulkan,
    Wgpu,
}

/// The choices that change how all buffers are written, from the most portable on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Baseline {
    /// Storage buffers are uniforms with a decoration, as in plain Vulkan 1.0.
    BufferBlock,
    /// They have their own storage class.
    StorageBuffer,
    /// Also, each access says how coherent it is.
    MemoryModel,
}

impl Baseline {
    /// The least that a module with `need` can have.
    fn of(need: Need) -> Baseline {
        use Capability::*;
        match need {
            Need::Capability(VulkanMemoryModel) => Baseline::MemoryModel,
            Need::Capability(UniformAndStorageBuffer8BitAccess | UniformAndStorageBuffer16BitAccess)
            | Need::Version(4..) => Baseline::StorageBuffer,
            _ => Baseline::BufferBlock,
        }
    }
}

struct Writer<'a> {
    context: &'a Context<'a>,
    shader: &'a Shader,
    flavor: Flavor,
    baseline: Baseline,
    module: Module,
    layouts: Calculator<'a>,
    types: types::Cache,
    homes: Vec<Home>,
    nonuniform: Nonuniform,
    registers: Registers,
    /// The pointer to each variable in memory, and the value of each constant, once it has been written.
    variables: Vec<Id>,
    /// A function has an instance for each SPIR-V type that it is called with, as image formats are part of that.
    functions: HashMap<(FunctionId, Id), Id>,
    unwritten: Vec<(FunctionId, Id)>,
    main: Id,
    frame: call::Frame,
    /// The label of the block being written, or none if control cannot get here.
    block: Id,
    /// The precision of the operation being written.
    mark: Mark,
    /// Whether the operand of a `nonuniformEXT` is being written.
    is_in_nonuniform: bool,
    /// The values that `precise` variables have taken.
    precise: Vec<Id>,
    standard_instructions: Id,
}

pub fn write(context: &Context, shader: &Shader, main: FunctionId, flavor: Flavor) -> Assembly {
    let has_pragma =
        |name| shader.directives.iter().any(|it| matches!(it, Directive::Pragma(text) if text.trim() == name));
    let mut baseline = match flavor {
        Flavor::Vulkan if has_pragma("use_vulkan_memory_model") => Baseline::MemoryModel,
        Flavor::Vulkan if !has_pragma("use_storage_buffer") => Baseline::BufferBlock,
        _ => Baseline::StorageBuffer,
    };
    loop {
        let mut writer = Writer::new(context, shader, flavor, baseline);
        let entry = writer.entry_point(main);
        if !writer.precise.is_empty() {
            writer.module.forbid_contraction(writer.precise);
        }
        let assembly = assemble(&writer.module, entry, context);
        match assembly.requirements.iter().map(|requirement| Baseline::of(requirement.need)).max() {
            Some(needed) if needed > baseline => baseline = needed,
            _ => return assembly,
        }
    }
}

impl<'a> Writer<'a> {
    fn new(context: &'a Context, shader: &'a Shader, flavor: Flavor, baseline: Baseline) -> Self {
        Writer {
            context,
            shader,
            flavor,
            baseline,
            module: Module::new(shader.span),
            layouts: Calculator::new(shader),
            types: types::Cache::new(),
            homes: homes::assign(shader),
            nonuniform: Nonuniform::analyze(shader),
            registers: Registers::new(shader.variables.count()),
            variables: vec![Id::NONE; shader.variables.count()],
            functions: HashMap::new(),
            unwritten: Vec::new(),
            main: Id::NONE,
            frame: call::Frame::default(),
            block: Id::NONE,
            mark: Mark::None,
            is_in_nonuniform: false,
            precise: Vec::new(),
            standard_instructions: Id::NONE,
        }
    }

    #[inline(always)]
    fn home(&self, variable: VariableId) -> Home {
        self.homes.as_slice()[variable.index()]
    }

    /// Adds a pure operation, at the precision of the expression being written.
    fn compute(&mut self, op: Op, ty: Type, operands: &[impl Operands]) -> Id {
        let mark = if ty.has_precision() { self.mark } else { Mark::None };
        let ty = self.ty(ty);
        self.module.compute(mark, op, ty, operands)
    }

    /// Stands in for a value of type `ty` that the target cannot have.
    #[cold]
    fn missing(&mut self, ty: Type, need: Need) -> Id {
        let ty = self.ty(ty);
        self.stand_in(ty, need)
    }

    /// The same for a SPIR-V type. With no value to go unused, it is always an error.
    fn stand_in(&mut self, ty: Id, need: Need) -> Id {
        let kind = if self.module.op(ty) == Op::TypeVoid { Kind::Effect } else { Kind::Read };
        let id = self.module.add(kind, Mark::None, Op::Undef, ty, operands![]);
        self.module.require(id, need)
    }

    /// Records what the module must declare because of the text being written, used or not.
    fn require_here(&mut self, need: impl Into<Need>) {
        self.module.require(self.main, need);
    }

    #[inline(always)]
    fn keeps_names(&self) -> bool {
        matches!(self.context.options.style, Style::Readable)
    }

    /// Gives `target`, or one of its members, the author's name, if names are kept.
    fn name(&mut self, target: Id, member: Option<u32>, name: Name) {
        if self.keeps_names() && name != Name::EMPTY {
            self.module.name(target, member, self.context.text(name));
        }
    }
}
