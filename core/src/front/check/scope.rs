//! The symbol table: what each name means at the current token (GLSL 4.60, section 4.2).

use crate::ir::{Precision, Type, VariableId};
use crate::language::builtins::Builtin;
use crate::source::{Name, Span};

/// What a name means.
#[derive(Clone, Copy)]
pub enum Symbol {
    /// Nothing, or a built-in that has not been looked up yet.
    Unbound,
    Variable(VariableId),
    /// A member of a block that has no instance name.
    BlockMember(VariableId, u32),
    Type(Type),
    /// The name of an interface block, which nothing else at global scope may have.
    Block,
    /// One or more user-defined functions.
    Function,
    Builtin(Builtin),
    /// A member of `gl_PerVertex` that its redeclaration leaves out.
    Withdrawn,
}

/// A symbol, and where it was declared.
#[derive(Clone, Copy)]
pub struct Binding {
    pub symbol: Symbol,
    pub span: Span,
    /// 0 for a built-in, 1 for a global, and so on.
    depth: u32,
}

const UNBOUND: Binding = Binding { symbol: Symbol::Unbound, span: Span { first: 0, last: 0 }, depth: 0 };

/// The open scopes. There is one binding for each name, indexed by its number, and an undo log to restore the
/// bindings that a scope shadows when it closes.
pub struct Scopes {
    bindings: Vec<Binding>,
    /// The bindings that the open scopes shadow.
    shadowed: Vec<(Name, Binding)>,
    /// The default precisions, innermost last. They are scoped as names are.
    precisions: Vec<(Type, Precision)>,
    /// How long those two lists were when each local scope opened.
    marks: Vec<(usize, usize)>,
}

impl Scopes {
    pub(super) fn new(name_count: usize) -> Scopes {
        Scopes { bindings: vec![UNBOUND; name_count], shadowed: Vec::new(), precisions: Vec::new(), marks: Vec::new() }
    }

    /// Opens a scope within the current one.
    pub fn open(&mut self) {
        self.marks.push((self.shadowed.len(), self.precisions.len()));
    }

    /// Closes the innermost scope.
    pub fn close(&mut self) {
        let (shadowed, precisions) = self.marks.pop().expect("a scope is open");
        while self.shadowed.len() > shadowed
            && let Some((name, binding)) = self.shadowed.pop()
        {
            self.bindings[name.index()] = binding;
        }
        self.precisions.truncate(precisions);
    }

    pub(super) fn is_global(&self) -> bool {
        self.marks.is_empty()
    }

    #[inline(always)]
    pub(super) fn get(&self, name: Name) -> &Binding {
        &self.bindings[name.index()]
    }

    /// The binding that the innermost scope itself gives `name`.
    pub(super) fn innermost(&self, name: Name) -> Option<Binding> {
        let binding = self.get(name);
        if binding.depth as usize == self.marks.len() + 1 { Some(*binding) } else { None }
    }

    pub(super) fn bind(&mut self, name: Name, symbol: Symbol, span: Span) {
        let slot = &mut self.bindings[name.index()];
        if !self.marks.is_empty() {
            self.shadowed.push((name, *slot));
        }
        *slot = Binding { symbol, span, depth: self.marks.len() as u32 + 1 };
    }

    /// Binds a name that no open scope declares, outside them all.
    pub(super) fn bind_builtin(&mut self, name: Name, symbol: Symbol, span: Span) {
        self.bindings[name.index()] = Binding { symbol, span, depth: 0 };
    }

    /// Makes room for a name that was interned after the table was sized.
    pub(super) fn reserve(&mut self, name: Name) {
        self.bindings.resize(self.bindings.len().max(name.index() + 1), UNBOUND);
    }

    /// The bindings of the user-declared names that are in scope.
    pub(super) fn declared(&self) -> impl Iterator<Item = &Binding> {
        self.bindings.iter().filter(|binding| binding.depth > 0)
    }

    pub(super) fn set_precision(&mut self, ty: Type, precision: Precision) {
        let first = self.marks.last().map_or(0, |mark| mark.1);
        match self.precisions[first..].iter_mut().find(|entry| entry.0 == ty) {
            Some(entry) => entry.1 = precision,
            None => self.precisions.push((ty, precision)),
        }
    }

    pub(super) fn precision(&self, ty: Type) -> Option<Precision> {
        self.precisions.iter().rfind(|entry| entry.0 == ty).map(|entry| entry.1)
    }
}
