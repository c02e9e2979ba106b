//! Everything in a shader that has a name, and whether that name can be seen from outside.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::ir::*;
use crate::language::{Api, Extension};
use crate::options::Style;
use crate::source::{Name, Names};

/// A position in [`Symbols::table`].
pub type SymbolId = usize;

/// A variable, function, struct or member.
pub struct Symbol<'a> {
    /// The author's name or, in a private interface, the one that stands for it.
    pub name: Cow<'a, str>,
    pub kind: SymbolKind,
    pub naming: Naming,
}

/// What a symbol is, and so which scope its name is in.
#[derive(Clone, Copy)]
pub enum SymbolKind {
    /// A local or a parameter.
    Local,
    /// A member that is reached through a value.
    Member,
    /// A global variable, or a member of a block that has no instance name.
    Global,
    /// A function, with a hash of the types of its parameters, which tells overloads apart.
    Function(u64),
    /// A struct or block.
    Type,
}

/// Whether the printer may rename a symbol.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// Nothing outside the text knows it.
    Free,
    /// The language, the graphics API or another unit knows it.
    Fixed,
}

impl Symbol<'_> {
    pub fn is_global(&self) -> bool {
        !matches!(self.kind, SymbolKind::Local | SymbolKind::Member)
    }
}

/// The symbols of one shader: its variables, then its functions, then each struct followed by its members.
pub struct Symbols<'a> {
    pub table: Vec<Symbol<'a>>,
    /// Whether two functions can have one name in the output.
    pub has_overloads: bool,
    first_function: SymbolId,
    structs: Vec<SymbolId>,
}

impl<'a> Symbols<'a> {
    pub fn new(shader: &'a Shader, names: &'a Names, interface: &'a OutputNames, style: Style) -> Self {
        let is_partial = shader.is_partial();
        let mut symbols = Symbols::all_free(shader, names);
        symbols.has_overloads = is_partial || style == Style::Readable;
        // Vulkan matches by location and binding, so there no name is seen and no instance name is needed.
        // glslang wants one for a view of a heap, and an intrinsic may name a block.
        let needs_names = shader.language.has(Extension::EXT_descriptor_heap) || shader.intrinsics.count() > 0;
        let is_nameless = shader.language.api == Api::Vulkan && style == Style::Minified && !is_partial && !needs_names;
        for id in shader.globals() {
            let variable = &shader.variables[id];
            if let Type::Struct(block) = variable.ty
                && shader.structs[block].kind == StructKind::Block
                && (variable.name == Name::EMPTY || is_nameless)
            {
                let first = symbols.member(block, 0);
                let members = &mut symbols.table[first..][..shader.structs[block].members.len()];
                for member in members {
                    member.kind = SymbolKind::Global;
                }
            }
        }
        if !is_nameless {
            symbols.fix_interface(shader, names, interface);
        }
        if is_partial {
            symbols.fix_linked_names(shader);
        }
        symbols
    }

    /// The symbols under the author's names. Only those that the language itself knows are fixed yet.
    fn all_free(shader: &'a Shader, names: &'a Names) -> Self {
        let symbol = |name, kind| {
            let name = names.text(name);
            let is_builtin = matches!(name.as_bytes(), [b'g', b'l', b'_', ..]);
            Symbol { name: Cow::Borrowed(name), kind, naming: if is_builtin { Naming::Fixed } else { Naming::Free } }
        };
        let mut table = Vec::with_capacity(shader.variables.count() + shader.functions.count());
        for id in shader.variables.ids() {
            let variable = &shader.variables[id];
            let is_local = matches!(variable.origin, Origin::Local | Origin::Parameter);
            table.push(symbol(variable.name, if is_local { SymbolKind::Local } else { SymbolKind::Global }));
        }
        let first_function = table.len();
        for id in shader.functions.ids() {
            table.push(symbol(shader.functions[id].name, SymbolKind::Function(signature(shader, id))));
        }
        if let Some(main) = shader.main {
            table[first_function + main.index()].naming = Naming::Fixed;
        }
        let mut structs = Vec::new();
        for id in shader.structs.ids() {
            let declared = &shader.structs[id];
            structs.push(table.len());
            table.push(symbol(declared.name, SymbolKind::Type));
            let members = table.len();
            table.extend(declared.members.iter().map(|member| symbol(member.name, SymbolKind::Member)));
            if declared.kind == StructKind::Builtin {
                table[members..].iter_mut().for_each(|member| member.naming = Naming::Fixed);
            }
        }
        Symbols { table, has_overloads: false, first_function, structs }
    }

    /// Fixes the names that OpenGL matches between stages or looks up.
    fn fix_interface(&mut self, shader: &Shader, names: &'a Names, interface: &'a OutputNames) {
        let mut owner = "";
        shader.visit_interface(&mut |part| {
            let (id, name) = (self.of_part(part), interface.get(names.text(part.name(shader))));
            self.table[id].naming = Naming::Fixed;
            // Every stage must call an anonymous struct the same, so it is named after what it declares.
            self.table[id].name = if name.is_empty() { type_name_for(owner, names).into() } else { name.into() };
            owner = name;
        });
    }

    /// Keeps the names by which other units of the stage reach this one's functions and globals.
    fn fix_linked_names(&mut self, shader: &Shader) {
        let mut parts = SymbolWalk::new(shader);
        let mut fix = |part| {
            let id = self.of_part(part);
            if !self.table[id].name.is_empty() {
                self.table[id].naming = Naming::Fixed;
            }
        };
        for item in &shader.items {
            match *item {
                Item::Variable(id) => {
                    fix(SymbolRef::Variable(id));
                    parts.visit_type(shader.variables[id].ty, &mut fix);
                }
                Item::Prototype(id) | Item::Function(id) => parts.visit_function(id, &mut fix),
                Item::Struct(_) => {}
            }
        }
    }

    fn of_part(&self, part: SymbolRef) -> SymbolId {
        match part {
            SymbolRef::Variable(id) => self.variable(id),
            SymbolRef::Function(id) => self.function(id),
            SymbolRef::Struct(id) => self.of_struct(id),
            SymbolRef::Member(id, index) => self.member(id, index),
        }
    }

    pub fn variable(&self, id: VariableId) -> SymbolId {
        id.index()
    }

    pub fn function(&self, id: FunctionId) -> SymbolId {
        self.first_function + id.index()
    }

    pub fn of_struct(&self, id: StructId) -> SymbolId {
        self.structs[id.index()]
    }

    pub fn member(&self, id: StructId, index: usize) -> SymbolId {
        self.of_struct(id) + 1 + index
    }

    /// Whether this is a block that is printed without an instance name, so that its members are globals.
    pub fn is_anonymous_block(&self, id: StructId) -> bool {
        matches!(self.table.get(self.member(id, 0)), Some(Symbol { kind: SymbolKind::Global, .. }))
    }
}

/// A name that the source does not use, for the anonymous struct that is the type of `owner`.
fn type_name_for(owner: &str, names: &Names) -> String {
    let mut name = format!("{}_struct", owner.trim_end_matches('_'));
    while names.find(&name).is_some() {
        name.push('0');
    }
    name
}

fn signature(shader: &Shader, function: FunctionId) -> u64 {
    let mut hasher = DefaultHasher::new();
    shader.functions[function].parameters.iter().for_each(|&id| shader.variables[id].ty.hash(&mut hasher));
    hasher.finish()
}
