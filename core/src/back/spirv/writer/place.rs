//! Variables and their parts: what can be assigned to, indexed or pointed at.

use spirv::{Capability, Op, StorageClass};

use super::Writer;
use super::homes::Home;
use super::memory::Memory;
use super::types::ROWS;
use crate::back::spirv::module::{Id, Mark, Need, operands};
use crate::ir::{ExprId, ExprKind, Flags, Origin, Swizzle, Type, VariableId};
use crate::language::builtins::{BuiltinVariable, Operation};

/// A variable or value, or a part of one. Its indices have been evaluated, and nothing has been read from it.
pub struct Place {
    pub root: Root,
    pub indices: Vec<Id>,
    /// The type of what the indices lead to.
    pub ty: Type,
    pub swizzle: Option<Swizzle>,
    /// The qualifiers of the variable and of the members on the way.
    pub flags: Flags,
}

#[derive(Clone, Copy)]
pub enum Root {
    Value(Id),
    Register(VariableId),
    Memory(Memory),
}

impl Place {
    pub fn new(root: Root, ty: Type, flags: Flags) -> Place {
        Place { root, indices: Vec::new(), ty, swizzle: None, flags }
    }

    /// Its type, with the swizzle.
    pub fn selected_type(&self) -> Type {
        match (self.swizzle, self.ty.scalar()) {
            (Some(swizzle), Some(scalar)) => Type::vector(scalar, swizzle.lanes().len() as u8),
            _ => self.ty,
        }
    }

    fn select(&mut self, mut lanes: Swizzle) {
        if let Some(inner) = self.swizzle {
            lanes =
                Swizzle::new(&lanes.lanes().iter().map(|&lane| inner.lanes()[usize::from(lane)]).collect::<Vec<_>>());
        }
        self.swizzle = Some(lanes);
    }
}

impl Writer<'_> {
    pub(super) fn place(&mut self, expr: ExprId) -> Place {
        let node = &self.shader.exprs[expr];
        match node.kind {
            ExprKind::Variable(id) => self.variable_place(id),
            ExprKind::Index(base, index) => {
                let mut place = self.place(base);
                let value = self.value(index);
                self.module.span = node.span;
                self.index(&mut place, value, expr);
                place.ty = if place.swizzle.is_some() { place.ty } else { node.ty };
                place
            }
            ExprKind::Member(base, index) => self.member(base, index),
            ExprKind::Swizzle(base, lanes) => {
                let mut place = self.place(base);
                place.select(lanes);
                place
            }
            ExprKind::Builtin(builtin, inner) if builtin.operation() == Operation::Nonuniform => {
                self.nonuniformly(|writer| writer.place(writer.shader.operands.get(inner, 0)))
            }
            _ => Place::new(Root::Value(self.value(expr)), node.ty, Flags::NONE),
        }
    }

    /// Runs `write` with every descriptor that it picks taken to differ between invocations.
    pub(super) fn nonuniformly<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.is_in_nonuniform, true);
        let result = write(self);
        self.is_in_nonuniform = outer;
        result
    }

    pub(super) fn variable_place(&mut self, id: VariableId) -> Place {
        let variable = &self.shader.variables[id];
        let root = if let Home::Register = self.home(id) {
            Root::Register(id)
        } else {
            let known = self.variables[id.index()];
            let written = if known.is_none() { self.global(id) } else { known };
            match self.module.op(self.module.type_of(written)) {
                Op::TypePointer => {
                    let mut memory = self.memory(written, variable.qualifiers.storage);
                    // The caller has picked the descriptor, and each load of it here must say how.
                    if variable.ty.is_opaque() && self.nonuniform.has(id) {
                        memory.mark = Mark::NonUniform;
                        self.require_here(Capability::ShaderNonUniform);
                    }
                    Root::Memory(memory)
                }
                _ => Root::Value(written),
            }
        };
        Place::new(root, variable.ty, variable.qualifiers.flags)
    }

    fn member(&mut self, base: ExprId, index: u32) -> Place {
        let shader = self.shader;
        if let ExprKind::Index(array, vertex) = shader.exprs[base].kind
            && let ExprKind::Variable(id) = shader.exprs[array].kind
            && let Origin::Builtin(BuiltinVariable::In | BuiltinVariable::Out) = shader.variables[id].origin
        {
            let mut place = self.per_vertex_member(id, index);
            place.indices.push(self.value(vertex));
            return place;
        }
        let mut place = match shader.exprs[base].ty {
            Type::Reference(block) => {
                let address = self.value(base);
                self.dereference(address, block)
            }
            _ => self.place(base),
        };
        if let Type::Struct(id) = place.ty {
            let member = &shader.structs[id].members[index as usize];
            (place.ty, place.flags) = (member.ty, place.flags | member.qualifiers.flags);
        }
        place.indices.push(self.int(index));
        place
    }

    /// Steps into an array, matrix or vector by `index`, as the expression `expr` does.
    fn index(&mut self, place: &mut Place, mut index: Id, expr: ExprId) {
        let fixed = self.module.fixed_word(index);
        if let Type::Vector(..) | Type::Scalar(_) = place.ty {
            if let Some(lane) = fixed {
                // Out of range, any component will do.
                let last = u32::from(place.selected_type().components()) - 1;
                return place.select(Swizzle::new(&[lane.min(last) as u8]));
            }
            if let Some(swizzle) = place.swizzle.take() {
                let lanes: Vec<Id> = swizzle.lanes().iter().map(|&lane| self.int(lane.into())).collect();
                let int = self.ty(Type::INT);
                let table = self.module.vector_type(int, lanes.len() as u32);
                let table = self.module.construct(table, &lanes);
                index = self.module.pure(Op::VectorExtractDynamic, int, &[table, index]);
            }
            if let Type::Vector(..) = place.ty {
                place.indices.push(index);
            }
            return;
        }
        if let (Type::Matrix(..), Root::Memory(memory)) = (place.ty, place.root)
            && self.module.operands(self.type_at(memory.pointer, &place.indices)).last() == Some(&ROWS)
        {
            *place = Place::new(Root::Value(self.load(place)), place.ty, Flags::NONE);
        }
        match place.root {
            Root::Memory(memory) if place.indices.is_empty() && fixed.is_none() => {
                self.index_descriptors(place, memory, expr)
            }
            Root::Value(_) | Root::Register(_) if fixed.is_none() => {
                let value = self.load(place);
                *place = Place::new(Root::Memory(self.spill(value)), place.ty, Flags::NONE);
            }
            _ => {}
        }
        place.indices.push(index);
    }

    /// Puts `value` in memory, where an index need not be constant.
    fn spill(&mut self, value: Id) -> Memory {
        let ty = self.module.type_of(value);
        if self.module.is_global(value) {
            let pointer = self.pointer_type(StorageClass::Private, ty);
            let table = self.module.global(Op::Variable, pointer, operands![StorageClass::Private as u32, value]);
            return self.memory(table, crate::ir::Storage::Const).read_only();
        }
        let temporary = self.local(ty);
        self.module.statement(Op::Store, operands![temporary, value]);
        self.memory(temporary, crate::ir::Storage::Plain)
    }

    pub(super) fn load(&mut self, place: &Place) -> Id {
        let mut value = match place.root {
            Root::Value(value) => value,
            Root::Register(variable) => self.registers.get(variable),
            Root::Memory(memory) => return self.load_memory(memory, place),
        };
        for &index in &place.indices {
            value = self.element(value, index);
        }
        if let Some(swizzle) = &place.swizzle { self.module.swizzle(value, swizzle.lanes()) } else { value }
    }

    /// The constant `index` into `composite`, brought into range. Only a vector can have any other.
    fn position(&self, composite: Id, index: Id) -> Option<u32> {
        let (position, ty) = (self.module.fixed_word(index)?, self.module.type_of(composite));
        let count = if let Op::TypeStruct = self.module.op(ty) { None } else { self.module.part_count(ty) };
        Some(count.map_or(position, |count| position.min(count - 1)))
    }

    fn element(&mut self, composite: Id, index: Id) -> Id {
        match self.position(composite, index) {
            Some(position) => self.module.extract(composite, position),
            None => {
                let ty = self.module.part_type(self.module.type_of(composite), 0);
                self.module.pure(Op::VectorExtractDynamic, ty, &[composite, index])
            }
        }
    }

    pub(super) fn store(&mut self, place: &Place, value: Id) {
        if place.flags.intersects(Flags::PRECISE) {
            self.precise.push(value);
        }
        match place.root {
            Root::Register(variable) => {
                let whole = self.replace(self.registers.get(variable), &place.indices, place.swizzle, value);
                self.registers.set(variable, whole);
            }
            Root::Memory(memory) => self.store_memory(memory, place, value),
            Root::Value(_) => _ = self.missing(Type::Void, Need::Missing("writes to a part of a row-major matrix")),
        }
    }

    /// Stores what a call gives back through an `out` parameter of type `ty`.
    pub(super) fn store_converted(&mut self, place: &Place, value: Id, ty: Type) {
        let value = self.convert(value, ty, place.selected_type());
        self.store(place, value);
    }

    /// `whole`, with `value` in place of what `indices` and `swizzle` pick.
    fn replace(&mut self, whole: Id, indices: &[Id], swizzle: Option<Swizzle>, value: Id) -> Id {
        let [index, rest @ ..] = indices else {
            return swizzle.map_or(value, |swizzle| self.module.insert_lanes(whole, swizzle.lanes(), value));
        };
        let Some(position) = self.position(whole, *index) else {
            return self.module.pure(Op::VectorInsertDynamic, self.module.type_of(whole), &[whole, value, *index]);
        };
        let part = self.module.extract(whole, position);
        let part = self.replace(part, rest, swizzle, value);
        self.module.insert(whole, position, part)
    }

    /// Brings a local, a parameter or a private global into being, with `value` if it has one.
    pub(super) fn initialize(&mut self, id: VariableId, value: Option<Id>) {
        let variable = &self.shader.variables[id];
        if variable.qualifiers.flags.intersects(Flags::PRECISE) {
            self.precise.extend(value);
        }
        match self.home(id) {
            Home::Unused | Home::Constant => {}
            Home::Register => {
                let value = value.unwrap_or_else(|| {
                    let ty = self.ty(variable.ty);
                    self.module.zero(ty)
                });
                if !self.module.is_global(value) && variable.origin == Origin::Local {
                    self.name(value, None, variable.name);
                }
                self.registers.set(id, value);
            }
            Home::Memory => {
                if variable.origin != Origin::Global {
                    let ty = self.ty(variable.ty);
                    self.variables[id.index()] = self.local(ty);
                    self.name(self.variables[id.index()], None, variable.name);
                    self.decorate_precision(self.variables[id.index()], None, &variable.qualifiers);
                }
                if let Some(value) = value {
                    let place = self.variable_place(id);
                    self.store(&place, value);
                }
            }
        }
    }
}
