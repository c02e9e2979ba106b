//! The macro table: what each identifier is bound to, and the tokens of each definition.

use std::ops::Range;

use super::lexer::flag;
use crate::source::{Name, Token};

/// What an identifier means to the preprocessor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MacroBinding {
    /// Not looked up yet. Predefined and variant macros are bound on first use, which is how a run learns which of
    /// them it depends on.
    Unresolved,
    NotMacro,
    /// An index into [`MacroTable::list`].
    Macro(u32),
    /// A predefined macro with this value.
    Constant(u16),
    /// `__LINE__`
    Line,
    /// `__FILE__`
    File,
}

#[derive(Clone)]
pub(super) struct Macro {
    pub name: Token,
    /// The number of parameters of a function-like macro; `None` for an object-like one.
    pub parameters: Option<usize>,
    /// The replacement list, in [`MacroTable::tokens`]. The parameters' names come just before it.
    pub body: Range<usize>,
    /// Whether its body is being rescanned, during which its own name is not expanded.
    pub is_expanding: bool,
}

#[derive(Default)]
pub(super) struct MacroTable {
    /// Indexed by name. Every word is looked up here, and at `opt-level = 0` a boxed slice with its length beside it
    /// is indexed without the calls that a `Vec` costs.
    bindings: Box<[MacroBinding]>,
    binding_count: usize,
    /// Every definition so far, including those since undefined.
    pub list: Vec<Macro>,
    pub tokens: Vec<Token>,
    /// The macro of each variant, and the binding that it gets on first use.
    pub variants: Vec<(Name, MacroBinding)>,
    /// How many at the start of `list` come from the options.
    pub from_options: usize,
    /// The offsets of the text of the defines and variants.
    pub option_text: Range<u32>,
}

impl MacroTable {
    /// The fast path: whether `name` has been looked up before, and is no macro.
    #[inline(always)]
    pub fn is_plain_word(&self, name: Name) -> bool {
        matches!(self.get(name), MacroBinding::NotMacro)
    }

    #[inline(always)]
    pub fn get(&self, name: Name) -> MacroBinding {
        if name.index() < self.binding_count { self.bindings[name.index()] } else { MacroBinding::Unresolved }
    }

    pub fn set(&mut self, name: Name, binding: MacroBinding) {
        if name.index() >= self.binding_count {
            self.binding_count = 2 * name.index() + 256;
            let mut bindings = std::mem::take(&mut self.bindings).into_vec();
            bindings.resize(self.binding_count, MacroBinding::Unresolved);
            self.bindings = bindings.into();
        }
        self.bindings[name.index()] = binding;
    }

    /// Whether two definitions have the same parameters, tokens and spacing. As in C++, such a repeat is no error.
    pub fn is_same_definition(&self, old: &Macro, new: &Macro) -> bool {
        let shape = |definition: &Macro| {
            let Range { start, end } = definition.body;
            let first_parameter = start - definition.parameters.unwrap_or(0);
            Vec::from_iter((first_parameter..end).map(|at| {
                let token = self.tokens[at];
                // Only spacing between the tokens of the body counts.
                (token.kind, token.name, at > start && token.flags & flag::SPACED != 0)
            }))
        };
        old.parameters == new.parameters && shape(old) == shape(new)
    }
}
