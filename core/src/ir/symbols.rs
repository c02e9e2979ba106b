//! The things in a shader that have names, and which of them are seen from outside it.

use super::*;
use crate::source::{Name, Span};

/// Something that has a name.
#[derive(Clone, Copy)]
pub enum SymbolRef {
    Variable(VariableId),
    Function(FunctionId),
    Struct(StructId),
    Member(StructId, usize),
}

impl SymbolRef {
    pub fn name(self, shader: &Shader) -> Name {
        match self {
            SymbolRef::Variable(id) => shader.variables[id].name,
            SymbolRef::Function(id) => shader.functions[id].name,
            SymbolRef::Struct(id) => shader.structs[id].name,
            SymbolRef::Member(id, index) => shader.structs[id].members[index].name,
        }
    }
}

/// A walk over types that enters each struct once.
pub struct SymbolWalk<'a> {
    shader: &'a Shader,
    seen: Vec<bool>,
}

impl<'a> SymbolWalk<'a> {
    pub fn new(shader: &'a Shader) -> Self {
        SymbolWalk { shader, seen: vec![false; shader.structs.count()] }
    }

    pub fn visit_function(&mut self, id: FunctionId, visit: &mut dyn FnMut(SymbolRef)) {
        let shader = self.shader;
        visit(SymbolRef::Function(id));
        self.visit_type(shader.functions[id].result, visit);
        for &parameter in &shader.functions[id].parameters {
            self.visit_type(shader.variables[parameter].ty, visit);
        }
    }

    pub fn visit_type(&mut self, ty: Type, visit: &mut dyn FnMut(SymbolRef)) {
        if let Type::Struct(id) = self.shader.base_type(ty)
            && !std::mem::replace(&mut self.seen[id.index()], true)
        {
            visit(SymbolRef::Struct(id));
            for (index, member) in self.shader.structs[id].members.iter().enumerate() {
                visit(SymbolRef::Member(id, index));
                self.visit_type(member.ty, visit);
            }
        }
    }
}

impl Shader {
    /// Whether the shader is one unit of a stage that has others: it lacks `main`, or the body of a function.
    pub fn is_partial(&self) -> bool {
        self.main.is_none()
            || self.items.iter().any(|item| matches!(*item, Item::Prototype(id) if self.functions[id].is_missing()))
    }

    /// The variable at `location` that has `storage`, or the incoming counterpart of it.
    pub fn ray_data(&self, storage: Storage, location: u32) -> Option<VariableId> {
        self.globals().find(|&id| {
            let own = &self.variables[id].qualifiers;
            let is_incoming = matches!(
                (storage, own.storage),
                (Storage::Payload, Storage::PayloadIn) | (Storage::CallableData, Storage::CallableDataIn)
            );
            (own.storage == storage || is_incoming) && own.layout.get(LayoutKey::Location) == Some(location)
        })
    }

    /// The block name of the shader record, even if the optimizer has found it unused.
    pub fn shader_record(&self) -> Option<Name> {
        let variables = self.variables.as_slice().iter().filter(|_| self.language.stage.traces_rays());
        let mut records = variables.filter(|variable| variable.qualifiers.layout.has(LayoutKey::ShaderRecord));
        Some(self.structs[self.block(records.next()?.ty)?].name)
    }

    /// Calls `visit` on all that OpenGL matches or looks up by name. The instance name of a block is not among it.
    pub fn visit_interface(&self, visit: &mut dyn FnMut(SymbolRef)) {
        let mut parts = SymbolWalk::new(self);
        for item in &self.items {
            match *item {
                Item::Variable(id) => {
                    let variable = &self.variables[id];
                    if matches!(variable.qualifiers.storage, Storage::Plain | Storage::Const | Storage::Shared) {
                        continue;
                    }
                    if self.block(variable.ty).is_none() {
                        visit(SymbolRef::Variable(id));
                    }
                    parts.visit_type(variable.ty, visit);
                }
                Item::Prototype(id) | Item::Function(id) => {
                    if let Role::Subroutine(_) | Role::SubroutineType = self.functions[id].role {
                        visit(SymbolRef::Function(id));
                    }
                }
                Item::Struct(_) => {}
            }
        }
    }

    /// The global names that the graphics API or another stage can see, each with its place.
    pub fn interface_names(&self) -> Vec<(Name, Span)> {
        let mut names = Vec::new();
        for variable in self.globals().map(|id| &self.variables[id]) {
            match (variable.qualifiers.storage, self.block(variable.ty)) {
                (Storage::Plain | Storage::Const | Storage::Shared, _) => {}
                (_, None) => names.push((variable.name, variable.span)),
                (_, Some(block)) if variable.name == Name::EMPTY => {
                    names.extend(self.structs[block].members.iter().map(|member| (member.name, member.span)));
                }
                (_, Some(_)) => {}
            }
        }
        names
    }
}
