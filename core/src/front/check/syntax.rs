//! The pieces of syntax that the parser hands to the checker. Each lives only until its declaration is checked.

use std::rc::Rc;

use crate::ir::{ExprId, Flags, FunctionId, IntrinsicId, Layout, LayoutKey, Precision, Type};
use crate::language::keyword::StorageWord;
use crate::source::{Name, Span};

/// An identifier, and where it is.
#[derive(Clone, Copy)]
pub struct Ident {
    pub name: Name,
    pub span: Span,
}

/// A type as it is written ahead of a name.
#[derive(Clone, Copy)]
pub struct TypeSpec {
    pub ty: Type,
    pub span: Span,
    pub defines_struct: bool,
}

/// One declared name, with all that is written around it.
pub struct Declarator {
    pub written: ParsedQualifiers,
    pub spec: TypeSpec,
    pub ident: Ident,
    /// The type, with the array sizes that follow the name.
    pub ty: Type,
}

/// A function's prototype: all that comes ahead of its body.
pub struct FunctionHeader {
    /// The function's name, and the type that it returns.
    pub result: Declarator,
    pub parameters: Vec<Declarator>,
}

/// One entry of `[[...]]`.
pub struct Attribute {
    pub name: Ident,
    pub argument: Option<ExprId>,
    pub span: Span,
}

/// The qualifiers ahead of a declaration, as they are written.
#[derive(Clone)]
pub struct ParsedQualifiers {
    pub span: Span,
    /// Any storage qualifier but `const`, which a parameter may have beside `in`.
    pub(super) storage: Option<StorageWord>,
    pub(super) is_const: bool,
    pub(super) flags: Flags,
    pub(super) precision: Option<Precision>,
    pub(super) layout: Layout,
    pub(super) layout_spans: Vec<(LayoutKey, Span)>,
    /// Whether there is a `layout(...)`, even if none of its entries was valid.
    pub(super) has_layout: bool,
    /// The types after `subroutine`, if that is there. The declarators of one declaration share them.
    pub(super) subroutine: Option<Rc<Vec<FunctionId>>>,
    /// Those of `GL_EXT_spirv_intrinsics`.
    pub(super) intrinsics: Vec<IntrinsicId>,
    /// The value of `heap_offset`, if it is no plain number.
    pub(super) heap_offset: Option<ExprId>,
    /// The highest rank so far; `None` if there has been no qualifier.
    pub(super) rank: Option<QualifierRank>,
}

/// The order that qualifiers must have before GLSL 4.20 and ES 3.10.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum QualifierRank {
    Precise,
    Invariant,
    Interpolation,
    Auxiliary,
    Const,
    Storage,
    Precision,
}

impl ParsedQualifiers {
    /// No qualifiers, at `span`.
    pub fn new(span: Span) -> ParsedQualifiers {
        ParsedQualifiers {
            span,
            storage: None,
            is_const: false,
            flags: Flags::NONE,
            precision: None,
            layout: Layout::default(),
            layout_spans: Vec::new(),
            has_layout: false,
            subroutine: None,
            intrinsics: Vec::new(),
            heap_offset: None,
            rank: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rank.is_none()
    }

    /// Where `key` is written.
    pub(super) fn span_of(&self, key: LayoutKey) -> Span {
        self.layout_spans.iter().rfind(|entry| entry.0 == key).map_or(self.span, |entry| entry.1)
    }
}
