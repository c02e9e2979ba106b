//! L-values: builds the access chain of a variable, member, element or swizzle, and loads or stores through it. A
//! variable in SSA form is taken apart and put together as a value; for one in memory, see `memory`.
//!
//! ```glsl
//! v.y = s;
//! // becomes, for a local `v`,
//! %v1 = OpCompositeInsert %v3float %s %v0 1
//! ```

use spirv::{Capability, Op, StorageClass};

use super::Writer;
use super::access_chain::{AccessChain, Base, Memory};
use super::variable_storage::VariableStorage;
use crate::back::spirv::module::{Id, Need, ResultDecoration, operands};
use crate::ir::*;
use crate::language::Extension;
use crate::language::builtins::{BuiltinVariable, Operation};

impl Writer<'_> {
    /// Evaluates the indices of `expr`. Anything that is not an l-value becomes the base of a new chain.
    pub(super) fn access_chain(&mut self, expr: ExprId) -> AccessChain {
        let node = &self.shader.exprs[expr];
        match node.kind {
            ExprKind::Variable(id) => self.variable_chain(id),
            ExprKind::Index(base, index) => {
                let mut chain = self.access_chain(base);
                let mut value = self.value(index);
                if self.shader.language.has(Extension::EXT_shader_64bit_indexing) {
                    value = self.promote_index(value, self.shader.exprs[index].ty);
                }
                self.module.span = node.span;
                self.index(&mut chain, value, expr);
                if chain.swizzle.is_none() {
                    chain.ty = node.ty;
                }
                chain
            }
            ExprKind::Member(base, index) => self.member(base, index),
            ExprKind::Swizzle(base, lanes) => {
                let mut chain = self.access_chain(base);
                chain.select(lanes);
                chain
            }
            ExprKind::Builtin(builtin, inner) if builtin.operation() == Operation::Nonuniform => {
                self.nonuniformly(|writer| writer.access_chain(writer.shader.operands.get(inner, 0)))
            }
            _ => AccessChain::new(Base::Value(self.value(expr)), node.ty, Flags::NONE),
        }
    }

    /// SPIR-V takes an index as signed, so a `uint` reaches no further than an `int` unless it is widened.
    fn promote_index(&mut self, index: Id, ty: Type) -> Id {
        let is_promoted = ty == Type::UINT && self.shader.has_pragma("promote_uint32_indices");
        if is_promoted { self.convert(index, ty, Type::Scalar(Scalar::Uint64)) } else { index }
    }

    /// Runs `write` as the operand of `nonuniformEXT`, so that each descriptor that it indexes is decorated
    /// `NonUniform`.
    pub(super) fn nonuniformly<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.is_in_nonuniform, true);
        let result = write(self);
        self.is_in_nonuniform = outer;
        result
    }

    pub(super) fn variable_chain(&mut self, id: VariableId) -> AccessChain {
        let variable = &self.shader.variables[id];
        let base = if let VariableStorage::Ssa = self.storage_of(id) {
            Base::Ssa(id)
        } else {
            let known = self.variables[id.index()];
            let written = if variable.qualifiers.is_in_heap() {
                self.heap_view(id)
            } else if known.is_none() {
                self.global(id)
            } else {
                known
            };
            match self.module.op(self.module.type_of(written)) {
                Op::TypePointer | Op::TypeUntypedPointerKHR => {
                    let mut memory = self.memory(written, variable.qualifiers.storage);
                    // The caller has picked the descriptor, and each load of it here must say how.
                    if variable.ty.is_opaque() && self.nonuniform.has(id) {
                        memory.decoration = ResultDecoration::NonUniform;
                        self.require_always(Capability::ShaderNonUniform);
                    }
                    Base::Memory(memory)
                }
                _ => Base::Value(written),
            }
        };
        let mut chain = AccessChain::new(base, variable.ty, variable.qualifiers.flags);
        // SPIR-V has these matrices only with four columns.
        if let Origin::Builtin(BuiltinVariable::ObjectToWorld3x4EXT | BuiltinVariable::WorldToObject3x4EXT) =
            variable.origin
        {
            let matrix = self.load(&AccessChain::new(base, Type::Matrix(Scalar::Float, 4, 3), Flags::NONE));
            chain.base = Base::Value(self.compute(Op::Transpose, variable.ty, &[matrix]));
        }
        chain
    }

    fn member(&mut self, base: ExprId, index: u32) -> AccessChain {
        let shader = self.shader;
        if let ExprKind::Index(array, vertex) = shader.exprs[base].kind
            && let ExprKind::Variable(id) = shader.exprs[array].kind
            && matches!(shader.variables[id].origin, Origin::Builtin(builtin) if builtin.is_block_array())
        {
            let mut chain = self.per_vertex_member(id, index);
            chain.indices.push(self.value(vertex));
            return chain;
        }
        let mut chain = match shader.exprs[base].ty {
            ty @ Type::Reference(block) if let Some(qualifiers) = shader.buffer_type(ty) => {
                let descriptor = self.access_chain(base);
                self.heap_buffer(&descriptor, block, qualifiers)
            }
            Type::Struct(block)
                if shader.structs[block].kind == StructKind::Block
                    && let Some(root) = shader.root_variable(base)
                    && shader.variables[root].qualifiers.layout.has(LayoutKey::DescriptorHeap) =>
            {
                let descriptor = self.access_chain(base);
                self.heap_buffer(&descriptor, block, &shader.variables[root].qualifiers)
            }
            Type::Reference(block) => {
                let address = self.value(base);
                self.dereference(address, block)
            }
            _ => self.access_chain(base),
        };
        if let Type::Struct(id) = chain.ty {
            let member = &shader.structs[id].members[index as usize];
            (chain.ty, chain.flags) = (member.ty, chain.flags | member.qualifiers.flags);
        }
        chain.indices.push(self.int(index));
        chain
    }

    /// Steps into an array, matrix or vector by `index`, as the expression `expr` does.
    fn index(&mut self, chain: &mut AccessChain, mut index: Id, expr: ExprId) {
        let fixed = self.module.constant_word(index);
        if let Type::Vector(..) | Type::Scalar(_) = chain.ty {
            if let Some(lane) = fixed {
                // Out of range, any component will do.
                let last = u32::from(chain.selected_type().components()) - 1;
                return chain.select(Swizzle::new(&[lane.min(last) as u8]));
            }
            if let Some(swizzle) = chain.swizzle.take() {
                // `v.zyx[i]` is `v[ivec3(2, 1, 0)[i]]`.
                let lanes: Vec<Id> = swizzle.lanes().iter().map(|&lane| self.int(lane.into())).collect();
                let int = self.ty(Type::INT);
                let table = self.module.vector_type(int, lanes.len() as u32);
                let table = self.module.construct(table, &lanes);
                index = self.module.pure(Op::VectorExtractDynamic, int, &[table, index]);
            }
            if let Type::Vector(..) = chain.ty {
                chain.indices.push(index);
            }
            return;
        }
        match chain.base {
            Base::Memory(memory) if chain.indices.is_empty() && fixed.is_none() => {
                self.index_descriptors(chain, memory, expr)
            }
            // `OpCompositeExtract` takes only literal indices.
            Base::Value(_) | Base::Ssa(_) if fixed.is_none() => {
                let value = self.load(chain);
                *chain = AccessChain::new(Base::Memory(self.spill(value)), chain.ty, Flags::NONE);
            }
            _ => {}
        }
        chain.indices.push(index);
    }

    /// If `memory` is an array of descriptors, records the capabilities and the decoration that its variable index, in
    /// the expression `access`, needs.
    fn index_descriptors(&mut self, chain: &mut AccessChain, memory: Memory, access: ExprId) {
        use Capability::*;
        let is_descriptor = matches!(memory.storage, Storage::Uniform | Storage::Buffer)
            || memory.class == StorageClass::UniformConstant;
        // Any index will do for a heap.
        if !is_descriptor || self.module.op(self.module.type_of(memory.pointer)) == Op::TypeUntypedPointerKHR {
            return;
        }
        let (dynamic, nonuniform) = match (self.shader.base_type(chain.ty), memory.storage) {
            (Type::Image(Image { class, dimension, .. }), _) => match (class, dimension) {
                (ImageClass::Subpass, _) => {
                    (InputAttachmentArrayDynamicIndexing, InputAttachmentArrayNonUniformIndexing)
                }
                (ImageClass::Storage, Dimension::Buffer) => {
                    (StorageTexelBufferArrayDynamicIndexing, StorageTexelBufferArrayNonUniformIndexing)
                }
                (_, Dimension::Buffer) => {
                    (UniformTexelBufferArrayDynamicIndexing, UniformTexelBufferArrayNonUniformIndexing)
                }
                (ImageClass::Storage, _) => (Shader, StorageImageArrayNonUniformIndexing),
                _ => (Shader, SampledImageArrayNonUniformIndexing),
            },
            (Type::AccelerationStructure, _) => (Shader, ShaderNonUniform),
            (Type::Struct(_), Storage::Buffer) => (Shader, StorageBufferArrayNonUniformIndexing),
            (Type::Struct(_), _) => (Shader, UniformBufferArrayNonUniformIndexing),
            _ => (Shader, SampledImageArrayNonUniformIndexing),
        };
        self.module.require(memory.pointer, dynamic);
        if self.nonuniform.reaches(self.shader, access) || self.is_in_nonuniform {
            self.module.require(memory.pointer, ShaderNonUniform);
            self.module.require(memory.pointer, nonuniform);
            chain.base = Base::Memory(Memory { decoration: ResultDecoration::NonUniform, ..memory });
        }
    }

    /// Puts `value` in memory, where an index need not be constant. A constant gets one `Private` variable for all its
    /// uses.
    fn spill(&mut self, value: Id) -> Memory {
        let ty = self.module.type_of(value);
        if self.module.is_global(value) && self.module.op(value) != Op::Undef {
            let pointer = self.pointer_type(StorageClass::Private, ty);
            let table = self.module.global(Op::Variable, pointer, operands![StorageClass::Private as u32, value]);
            return Memory { is_read_only: true, ..self.memory(table, Storage::Const) };
        }
        let temporary = self.local(ty);
        self.module.statement(Op::Store, operands![temporary, value]);
        self.memory(temporary, Storage::Plain)
    }

    pub(super) fn load(&mut self, chain: &AccessChain) -> Id {
        let mut value = match chain.base {
            Base::Value(value) => value,
            Base::Ssa(variable) => self.ssa.get(variable),
            Base::Memory(memory) => return self.load_memory(memory, chain),
        };
        for &index in &chain.indices {
            value = self.element(value, index);
        }
        if let Some(swizzle) = &chain.swizzle { self.module.swizzle(value, swizzle.lanes()) } else { value }
    }

    /// The value of `index` if it is constant, clamped since `OpCompositeExtract` is invalid out of range. Only a
    /// vector can have an index that is not constant.
    fn constant_index(&self, composite: Id, index: Id) -> Option<u32> {
        let (position, ty) = (self.module.constant_word(index)?, self.module.type_of(composite));
        let count = if let Op::TypeStruct = self.module.op(ty) { None } else { self.module.part_count(ty) };
        Some(count.map_or(position, |count| position.min(count - 1)))
    }

    fn element(&mut self, composite: Id, index: Id) -> Id {
        match self.constant_index(composite, index) {
            Some(position) => self.module.extract(composite, position),
            None => {
                let ty = self.module.part_type(self.module.type_of(composite), 0);
                self.module.pure(Op::VectorExtractDynamic, ty, &[composite, index])
            }
        }
    }

    pub(super) fn store(&mut self, chain: &AccessChain, value: Id) {
        if chain.flags.intersects(Flags::PRECISE) {
            self.precise.push(value);
        }
        match chain.base {
            Base::Ssa(variable) => {
                let whole = self.replace(self.ssa.get(variable), &chain.indices, chain.swizzle, value);
                self.ssa.set(variable, whole);
            }
            Base::Memory(memory) => self.store_memory(memory, chain, value),
            Base::Value(_) => _ = self.unsupported(Type::Void, Need::Missing("writes to a part of a row-major matrix")),
        }
    }

    /// Stores what a call gives back through an `out` parameter of type `ty`.
    pub(super) fn store_converted(&mut self, chain: &AccessChain, value: Id, ty: Type) {
        let value = self.convert(value, ty, chain.selected_type());
        self.store(chain, value);
    }

    /// `whole`, with `value` in place of what `indices` and `swizzle` pick.
    fn replace(&mut self, whole: Id, indices: &[Id], swizzle: Option<Swizzle>, value: Id) -> Id {
        let [index, rest @ ..] = indices else {
            return swizzle.map_or(value, |swizzle| self.module.insert_lanes(whole, swizzle.lanes(), value));
        };
        let Some(position) = self.constant_index(whole, *index) else {
            return self.module.pure(Op::VectorInsertDynamic, self.module.type_of(whole), &[whole, value, *index]);
        };
        let part = self.module.extract(whole, position);
        let part = self.replace(part, rest, swizzle, value);
        self.module.insert(whole, position, part)
    }

    /// Declares a local, a parameter or a private global, with `value` if it has one.
    pub(super) fn initialize(&mut self, id: VariableId, value: Option<Id>) {
        let variable = &self.shader.variables[id];
        if variable.qualifiers.flags.intersects(Flags::PRECISE) {
            self.precise.extend(value);
        }
        match self.storage_of(id) {
            VariableStorage::Unused | VariableStorage::Constant => {}
            VariableStorage::Ssa => {
                let value = value.unwrap_or_else(|| {
                    let ty = self.ty(variable.ty);
                    self.module.zero(ty)
                });
                if !self.module.is_global(value) && variable.origin == Origin::Local {
                    self.name(value, None, variable.name);
                }
                self.ssa.set(id, value);
            }
            VariableStorage::Memory => {
                if variable.origin != Origin::Global {
                    let ty = self.ty(variable.ty);
                    self.variables[id.index()] = self.local(ty);
                    self.name(self.variables[id.index()], None, variable.name);
                    self.decorate_precision(self.variables[id.index()], None, &variable.qualifiers);
                }
                if let Some(value) = value {
                    let chain = self.variable_chain(id);
                    self.store(&chain, value);
                }
            }
        }
    }
}
