//! The state of printing one shader, and the writing of single tokens and the space between them.

use super::draft::{Draft, Mark};
use super::precision::Needs;
use super::symbols::{SymbolId, Symbols};
use crate::context::Context;
use crate::ir::OutputNames;
use crate::ir::{Qualifiers, Shader, Type};
use crate::language::builtins::Builtin;
use crate::options::Style;
use crate::source::{Names, Span};

/// Writes the [`Draft`] of one shader. Each sibling module adds the methods for its part of the grammar.
pub struct Writer<'a> {
    pub shader: &'a Shader,
    pub names: &'a Names,
    pub minified: bool,
    pub symbols: Symbols<'a>,
    pub precisions: Needs,
    pub builtins: Vec<Builtin>,
    /// The latest declaration: where it ends, its qualifiers and its type without dimensions.
    pub declaration: Option<(usize, &'a Qualifiers, Type)>,
    /// How many levels the next line is indented.
    pub depth: usize,
    pub text: String,
    /// Whether to note what each part of the text stands for.
    pub maps_source: bool,
    marks: Vec<(usize, Mark)>,
    /// The last byte written, or a letter after a name.
    last: u8,
}

impl<'a> Writer<'a> {
    pub fn new(context: &'a Context, shader: &'a Shader, interface: &'a OutputNames) -> Self {
        let style = context.options.style;
        let symbols = Symbols::new(shader, context.names, interface, style);
        Writer {
            shader,
            names: context.names,
            minified: style == Style::Minified,
            symbols,
            precisions: Needs::new(shader),
            builtins: Vec::new(),
            declaration: None,
            depth: 0,
            text: String::with_capacity(1024),
            maps_source: false,
            marks: Vec::with_capacity(256),
            last: b'\n',
        }
    }

    /// The draft of what has been written, after the lines of `header`.
    pub fn into_draft(self, mut header: String) -> Draft<'a> {
        let defaults = self.precisions.choose();
        defaults.write(&mut header, if self.minified { "" } else { "\n" });
        let Writer { shader, text, marks, symbols, builtins, .. } = self;
        Draft { language: shader.language, header, text, marks, symbols: symbols.table, defaults, builtins }
    }

    /// Writes text that can follow any token.
    pub fn put(&mut self, text: &str) {
        self.text.push_str(text);
        if let [.., last] = text.as_bytes() {
            self.last = *last;
        }
    }

    /// Writes one character that can follow any token.
    pub fn sign(&mut self, sign: u8) {
        self.text.push(sign as char);
        self.last = sign;
    }

    /// Keeps the word that comes next apart from a word just written.
    #[inline(always)]
    pub fn separate(&mut self) {
        if let b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' = self.last {
            self.sign(b' ');
        }
    }

    pub fn word(&mut self, word: &str) {
        self.separate();
        self.put(word);
    }

    /// Writes a prefix operator so that it does not join the operator before it, as in `a- -b`.
    pub fn prefix(&mut self, operator: &str) {
        if matches!((self.last, operator.as_bytes()), (b'+', [b'+', ..]) | (b'-', [b'-', ..])) {
            self.sign(b' ');
        }
        self.put(operator);
    }

    pub fn infix(&mut self, operator: &str) {
        self.space();
        self.put(operator);
        self.space();
    }

    pub fn comma(&mut self) {
        self.sign(b',');
        self.space();
    }

    /// A space for the reader.
    #[inline(always)]
    pub fn space(&mut self) {
        if !self.minified {
            self.sign(b' ');
        }
    }

    /// A new line for the reader.
    #[inline(always)]
    pub fn line(&mut self) {
        // Indenting without end would make the output quadratic in the depth.
        const DEEPEST: usize = 32;
        if !self.minified {
            self.sign(b'\n');
            self.text.extend(std::iter::repeat_n("    ", self.depth.min(DEEPEST)));
        }
    }

    pub fn open_brace(&mut self) {
        self.space();
        self.sign(b'{');
        self.depth += 1;
    }

    pub fn close_brace(&mut self) {
        self.depth -= 1;
        self.line();
        self.sign(b'}');
    }

    #[inline(always)]
    pub fn mark(&mut self, mark: Mark) {
        self.marks.push((self.text.len(), mark));
    }

    /// Notes that what is written next, up to [`Writer::end_origin`], stands for the source at `span`.
    #[inline(always)]
    pub fn begin_origin(&mut self, span: Span) {
        if self.maps_source {
            self.mark(Mark::Origin(span));
        }
    }

    #[inline(always)]
    pub fn end_origin(&mut self) {
        if self.maps_source {
            self.mark(Mark::EndOfOrigin);
        }
    }

    /// Writes the name of a global, or of a local that has been declared.
    pub fn mention(&mut self, symbol: SymbolId) {
        self.name(Mark::Mention(symbol));
    }

    /// Writes the name in a declaration.
    pub fn declare(&mut self, symbol: SymbolId) {
        self.name(if self.symbols.table[symbol].is_global() { Mark::Mention(symbol) } else { Mark::Declare(symbol) });
    }

    #[inline(always)]
    fn name(&mut self, mark: Mark) {
        self.separate();
        self.mark(mark);
        self.last = b'a';
    }
}
