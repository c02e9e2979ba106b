//! Text that still lacks its names and precision qualifiers.

use std::ops::Range;

use super::precision::DefaultPrecisions;
use super::symbols::{Symbol, SymbolId};
use crate::ir::{Precision, Type};
use crate::language::Language;
use crate::language::builtins::Builtin;
use crate::source::Span;

/// A printed shader with gaps.
pub struct Draft<'a> {
    pub language: Language,
    /// The directives and the default precisions.
    pub header: String,
    /// All that follows the header.
    pub text: String,
    /// What belongs at each offset of `text`, in order.
    pub marks: Vec<(usize, Mark)>,
    pub symbols: Vec<Symbol<'a>>,
    pub defaults: DefaultPrecisions,
    /// The built-in function of each call in readable code, whose name nothing may hide.
    pub builtins: Vec<Builtin>,
}

/// A gap in the text, or the edge of a scope.
#[derive(Clone, Copy)]
pub enum Mark {
    /// The name of a local, parameter or member, which is in scope from here to the next unmatched `CloseScope`.
    Declare(SymbolId),
    /// Any other occurrence of a name.
    Use(SymbolId),
    /// A function and how many parameters it has. Some mobile drivers refuse a parameter with its function's name.
    Parameters(SymbolId, usize),
    OpenScope,
    CloseScope,
    /// The start or the end of the condition of a `do` loop. Mesa looks its names up again at each `continue`, where
    /// the body's locals are in scope.
    DoCondition,
    /// The text from here to the matching `EndOfOrigin` stands for this part of the source.
    Origin(Span),
    EndOfOrigin,
    /// A qualifier, which is left out if it is the default for this type.
    Precision(Type, Precision),
}

/// Which part of the source each range of a printed text stands for. Inner ranges come first.
#[derive(Default)]
pub struct SourceMap(Vec<(Range<usize>, Span)>);

impl SourceMap {
    /// The innermost construct whose text holds all of `range`.
    pub fn origin(&self, range: &Range<usize>) -> Option<Span> {
        self.0.iter().find(|(own, _)| own.start <= range.start && range.end <= own.end).map(|&(_, span)| span)
    }
}

impl Draft<'_> {
    /// The whole text, given the name of each symbol.
    pub fn finish(&self, names: &[&str]) -> (String, SourceMap) {
        let (mut map, mut open_origins) = (SourceMap::default(), Vec::new());
        let text = self.text.as_str();
        // Room for a name at each mark.
        let mut out = String::with_capacity(self.header.len() + text.len() + 8 * self.marks.len());
        out.push_str(&self.header);
        let mut copied = 0;
        for &(at, mark) in &self.marks {
            let filling = match mark {
                Mark::Declare(symbol) | Mark::Use(symbol) => names[symbol],
                Mark::Precision(ty, precision) if self.defaults.get(ty) != Some(precision) => precision.keyword(),
                Mark::Origin(span) => {
                    open_origins.push((out.len() + at - copied, span));
                    continue;
                }
                Mark::EndOfOrigin => {
                    if let Some((start, span)) = open_origins.pop() {
                        map.0.push((start..out.len() + at - copied, span));
                    }
                    continue;
                }
                _ => continue,
            };
            out.push_str(&text[copied..at]);
            out.push_str(filling);
            if let Mark::Precision(..) = mark {
                out.push(' ');
            }
            copied = at;
        }
        out.push_str(&text[copied..]);
        (out, map)
    }
}
