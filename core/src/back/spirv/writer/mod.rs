//! Writes a shader's tree into a [`Module`], in one walk from `main`.
//!
//! Types, global variables and functions are written when they are first used. Most variables need no memory
//! (`variable_storage`), and [`SsaValues`] holds their current values. What cannot be written becomes a
//! [`Need::Missing`] of some instruction, so that it is an error only if that instruction is live.
//!
//! The examples in the headers show GLSL and then its instructions, without the loads of inputs.

mod access_chain;
mod block;
mod buffer_reference;
mod builtin;
mod builtin_variable;
mod coherence;
mod constant;
mod conversion;
mod decoration;
mod entry_point;
mod expression;
mod frame;
mod function;
mod generic;
mod global;
mod heap;
mod intrinsic;
mod layout_copy;
mod loops;
mod lvalue;
mod memory;
mod nonuniform;
mod operator;
mod representation;
mod selection;
mod ssa;
mod statement;
mod switch;
mod transform_feedback;
mod types;
mod variable_storage;

use std::collections::HashMap;

use frame::Frame;
use nonuniform::NonuniformAnalysis;
use representation::TypeCache;
use spirv::{Capability, Op};
use ssa::SsaValues;
use variable_storage::VariableStorage;

use super::module::{Assembly, Id, IntoOperand, Module, Need, Purity, ResultDecoration, assemble, operands};
use crate::context::Context;
use crate::ir::memory::Calculator;
use crate::ir::{FunctionId, Shader, Type, VariableId};
use crate::options::Style;
use crate::source::Name;

/// How storage buffers and their accesses are written, from the most portable way on. One module has one way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum BufferModel {
    /// In the `Uniform` storage class with the decoration `BufferBlock`, as in plain Vulkan 1.0.
    BufferBlock,
    /// In the `StorageBuffer` storage class.
    StorageBuffer,
    /// The same, under the Vulkan memory model, where each access says how coherent it is.
    MemoryModel,
}

impl BufferModel {
    /// The least that a module with `need` can have.
    fn of(need: Need) -> BufferModel {
        use Capability::*;
        match need {
            Need::Capability(VulkanMemoryModel) => BufferModel::MemoryModel,
            // SPIR-V 1.4 has no `BufferBlock`. With it, narrow numbers in a storage buffer would need the device
            // feature for uniform buffers.
            Need::Capability(UniformAndStorageBuffer8BitAccess | UniformAndStorageBuffer16BitAccess)
            | Need::Version(4..) => BufferModel::StorageBuffer,
            _ => BufferModel::BufferBlock,
        }
    }
}

struct Writer<'a> {
    context: &'a Context<'a>,
    shader: &'a Shader,
    buffer_model: BufferModel,
    module: Module,
    layouts: Calculator<'a>,
    types: TypeCache,
    variable_storage: Vec<VariableStorage>,
    nonuniform: NonuniformAnalysis,
    ssa: SsaValues,
    /// The pointer to each variable in memory, and the value of each constant, once it has been written.
    variables: Vec<Id>,
    /// A function has an instance for each SPIR-V type that it is called with, as image formats are part of that.
    functions: HashMap<(FunctionId, Id), Id>,
    /// The instances that have been called and not written yet.
    unwritten: Vec<(FunctionId, Id)>,
    main: Id,
    frame: Frame,
    /// The label of the block being written, or none if control cannot get here.
    block: Id,
    /// The precision of the operation being written.
    precision: ResultDecoration,
    /// Whether the operand of a `nonuniformEXT` is being written.
    is_in_nonuniform: bool,
    /// The values that `precise` variables have taken.
    precise: Vec<Id>,
    /// The import of `GLSL.std.450`, once it is used.
    standard_instructions: Id,
}

pub fn write(context: &Context, shader: &Shader, main: FunctionId) -> Assembly {
    let mut buffer_model = if shader.has_pragma("use_vulkan_memory_model") {
        BufferModel::MemoryModel
    } else if shader.has_pragma("use_storage_buffer") {
        BufferModel::StorageBuffer
    } else {
        BufferModel::BufferBlock
    };
    // Only the assembled module shows what it needs. If that calls for another buffer model, it is written again.
    loop {
        let mut writer = Writer::new(context, shader, buffer_model);
        let entry = writer.entry_point(main);
        if !writer.precise.is_empty() {
            writer.module.forbid_contraction(writer.precise);
        }
        let assembly = assemble(&writer.module, entry, context);
        match assembly.requirements.iter().map(|requirement| BufferModel::of(requirement.need)).max() {
            Some(needed) if needed > buffer_model => buffer_model = needed,
            _ => return assembly,
        }
    }
}

impl<'a> Writer<'a> {
    fn new(context: &'a Context, shader: &'a Shader, buffer_model: BufferModel) -> Self {
        Writer {
            context,
            shader,
            buffer_model,
            module: Module::new(shader.span),
            layouts: Calculator::new(shader),
            types: TypeCache::new(),
            variable_storage: variable_storage::assign(shader),
            nonuniform: NonuniformAnalysis::analyze(shader),
            ssa: SsaValues::new(shader.variables.count()),
            variables: vec![Id::NONE; shader.variables.count()],
            functions: HashMap::new(),
            unwritten: Vec::new(),
            main: Id::NONE,
            frame: Frame::default(),
            block: Id::NONE,
            precision: ResultDecoration::None,
            is_in_nonuniform: false,
            precise: Vec::new(),
            standard_instructions: Id::NONE,
        }
    }

    fn storage_of(&self, variable: VariableId) -> VariableStorage {
        self.variable_storage.as_slice()[variable.index()]
    }

    /// Adds a pure operation, at the precision of the expression being written.
    fn compute(&mut self, op: Op, ty: Type, operands: &[impl IntoOperand]) -> Id {
        let decoration = if ty.has_precision() { self.precision } else { ResultDecoration::None };
        let ty = self.ty(ty);
        self.module.compute(decoration, op, ty, operands)
    }

    /// Stands in for a value of type `ty` that the target cannot compute. It is an error only if the value is used.
    #[cold]
    fn unsupported(&mut self, ty: Type, need: Need) -> Id {
        let ty = self.ty(ty);
        self.placeholder(ty, need)
    }

    /// The same for a SPIR-V type. For `void` there is no value to go unused, so it is always an error.
    fn placeholder(&mut self, ty: Id, need: Need) -> Id {
        let purity = if self.module.op(ty) == Op::TypeVoid { Purity::Effect } else { Purity::Read };
        let id = self.module.add(purity, ResultDecoration::None, Op::Undef, ty, operands![]);
        self.module.require(id, need)
    }

    /// Records what the module must declare for the code being written, even if that turns out to be dead.
    fn require_always(&mut self, need: impl Into<Need>) {
        self.module.require(self.main, need);
    }

    fn has_debug_info(&self) -> bool {
        matches!(self.context.options.style, Style::Readable)
    }

    /// Gives `target`, or one of its members, the author's name, if names are kept.
    fn name(&mut self, target: Id, member: Option<u32>, name: Name) {
        if self.has_debug_info() && name != Name::EMPTY {
            self.module.name(target, member, self.context.text(name));
        }
    }
}
