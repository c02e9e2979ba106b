//! A global variable as a part of the interface: by the name under which other units and stages know it.

use super::*;
use crate::language::builtins::BuiltinVariable;
use crate::language::{Api, Stage};
use crate::source::{Name, Names};

/// A global variable, interface block or built-in, with its shader.
#[derive(Clone, Copy)]
pub struct Global<'a> {
    pub shader: &'a Shader,
    pub id: VariableId,
    pub variable: &'a Variable,
}

/// What makes two declarations the same global. Each kind of block has its own names.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum GlobalKey {
    Variable(Name),
    Block(Storage, Name),
}

impl<'a> Global<'a> {
    pub fn new(shader: &'a Shader, id: VariableId) -> Self {
        Global { shader, id, variable: &shader.variables[id] }
    }

    /// The globals that the author declares, in order.
    pub fn declared(shader: &'a Shader) -> impl Iterator<Item = Global<'a>> {
        let globals = shader.globals().map(|id| Global::new(shader, id));
        globals.filter(|global| matches!(global.variable.origin, Origin::Global))
    }

    /// Those of them that have `storage`.
    pub fn stored(shader: &'a Shader, storage: Storage) -> impl Iterator<Item = Global<'a>> {
        Self::declared(shader).filter(move |global| global.storage() == storage)
    }

    /// The built-ins that the shader mentions.
    pub fn builtins(shader: &'a Shader) -> impl Iterator<Item = (BuiltinVariable, Global<'a>)> {
        shader.variables.ids().filter_map(|id| match shader.variables[id].origin {
            Origin::Builtin(builtin) => Some((builtin, Global::new(shader, id))),
            _ => None,
        })
    }

    /// One built-in, if the shader mentions it.
    pub fn builtin(shader: &'a Shader, wanted: BuiltinVariable) -> Option<Global<'a>> {
        Self::builtins(shader).find(|(builtin, _)| *builtin == wanted).map(|(_, global)| global)
    }

    /// Its storage. An output that is also read from the framebuffer is an output.
    pub fn storage(self) -> Storage {
        match self.variable.qualifiers.storage {
            Storage::InOut => Storage::Out,
            storage => storage,
        }
    }

    pub fn layout(self, key: LayoutKey) -> Option<u32> {
        self.variable.qualifiers.layout.get(key)
    }

    pub fn flags(self) -> Flags {
        self.variable.qualifiers.flags
    }

    /// Its flags, and those that any member of its block has.
    #[cfg(feature = "wgsl")]
    pub fn flags_with_members(self) -> Flags {
        let members = self.block().into_iter().flat_map(|block| &block.members);
        members.fold(self.flags(), |flags, member| flags | member.qualifiers.flags)
    }

    pub fn block(self) -> Option<&'a Struct> {
        self.shader.block(self.variable.ty).map(|id| &self.shader.structs[id])
    }

    /// The name of the block, or else of the variable.
    pub fn name(self) -> Name {
        self.block().map_or(self.variable.name, |block| block.name)
    }

    /// Whether it is a redeclared `gl_PerVertex`.
    pub fn is_builtin_block(self, names: &Names) -> bool {
        self.block().is_some_and(|block| block.is_builtin(names))
    }

    pub fn key(self) -> GlobalKey {
        match self.block() {
            Some(block) => GlobalKey::Block(self.storage(), block.name),
            None => GlobalKey::Variable(self.variable.name),
        }
    }

    /// Whether the source declares it, rather than only using it.
    pub fn is_item(self) -> bool {
        self.shader.items.contains(&Item::Variable(self.id))
    }

    /// Its type for one vertex.
    pub fn vertex_type(self) -> Type {
        match self.shader.array(self.variable.ty) {
            Some(array) if self.shader.is_per_vertex(&self.variable.qualifiers) => array.element,
            _ => self.variable.ty,
        }
    }

    /// How many locations `ty`, which is its type or that of a part of it, takes (GLSL 4.60, section 4.4.1).
    pub fn location_count(self, ty: Type) -> u64 {
        let language = &self.shader.language;
        let is_gl_attribute =
            language.stage == Stage::Vertex && self.storage() == Storage::In && language.api != Api::Vulkan;
        self.shader.sum_over_leaves(ty, &|leaf| {
            let locations = |(scalar, (columns, rows)): (Scalar, (u8, u8))| {
                u32::from(columns) * if is_gl_attribute { 1 } else { scalar.locations(rows.into()) }
            };
            leaf.scalar().zip(Some(leaf.shape())).map_or(1, locations).into()
        })
    }
}
