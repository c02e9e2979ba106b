//! The state of printing one shader, and the writing of single tokens and the space between them.

use super::draft::{Draft, Mark};
use super::precision::{DefaultPolicy, PrecisionNeeds};
use super::symbols::{SymbolId, Symbols};
use crate::context::Context;
use crate::ir::{OutputNames, Qualifiers, Shader, Type};
use crate::language::builtins::Builtin;
use crate::options::Style;
use crate::source::{Names, Span};

/// Writes the [`Draft`] of one shader. Each sibling module adds the methods for its part of the grammar.
pub struct Printer<'a> {
    pub shader: &'a Shader,
    pub names: &'a Names,
    pub minified: bool,
    pub symbols: Symbols<'a>,
    pub precisions: PrecisionNeeds,
    /// The built-in function of each call. Only readable code needs them: no short name is that of a built-in.
    pub builtins: Vec<Builtin>,
    /// The latest declaration, for the next to merge with: where it ends, its qualifiers and its type without
    /// dimensions.
    pub last_declaration: Option<(usize, &'a Qualifiers, Type)>,
    /// How many levels the next line is indented.
    pub depth: usize,
    pub text: String,
    /// Whether to note what each part of the text stands for.
    pub maps_source: bool,
    marks: Vec<(usize, Mark)>,
    /// The last byte written, which tells whether the next token needs a space. After a name, it is any letter.
    last: u8,
}

impl<'a> Printer<'a> {
    pub fn new(context: &'a Context, shader: &'a Shader, interface: &'a OutputNames) -> Self {
        let style = context.options.style;
        let symbols = Symbols::new(shader, context.names, interface, style);
        Printer {
            shader,
            names: context.names,
            minified: style == Style::Minified,
            symbols,
            precisions: PrecisionNeeds::new(shader),
            builtins: Vec::new(),
            last_declaration: None,
            depth: 0,
            text: String::with_capacity(1024),
            maps_source: false,
            marks: Vec::with_capacity(256),
            last: b'\n',
        }
    }

    /// The draft of what has been written, after the lines of `header`.
    pub fn into_draft(self, mut header: String, policy: DefaultPolicy) -> Draft<'a> {
        let defaults = self.precisions.choose(policy);
        defaults.write(&mut header, if self.minified { "" } else { "\n" });
        let Printer { shader, text, marks, symbols, builtins, .. } = self;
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
    pub fn punct(&mut self, byte: u8) {
        self.text.push(byte as char);
        self.last = byte;
    }

    /// Keeps the word that comes next apart from a word just written.
    pub fn separate(&mut self) {
        if let b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' = self.last {
            self.punct(b' ');
        }
    }

    /// Writes a keyword, or anything else that starts with a letter or a digit.
    pub fn word(&mut self, word: &str) {
        self.separate();
        self.put(word);
    }

    /// Writes a prefix operator so that it does not join the operator before it, as in `a- -b`.
    pub fn prefix(&mut self, operator: &str) {
        if matches!((self.last, operator.as_bytes()), (b'+', [b'+', ..]) | (b'-', [b'-', ..])) {
            self.punct(b' ');
        }
        self.put(operator);
    }

    pub fn infix(&mut self, operator: &str) {
        self.space();
        self.put(operator);
        self.space();
    }

    pub fn comma(&mut self) {
        self.punct(b',');
        self.space();
    }

    /// Writes a space, unless the code is minified.
    pub fn space(&mut self) {
        if !self.minified {
            self.punct(b' ');
        }
    }

    /// Starts a new line, unless the code is minified.
    pub fn line(&mut self) {
        // Indenting without end would make the output quadratic in the depth.
        const MAX_INDENT: usize = 32;
        if !self.minified {
            self.punct(b'\n');
            self.text.extend(std::iter::repeat_n("    ", self.depth.min(MAX_INDENT)));
        }
    }

    pub fn open_brace(&mut self) {
        self.space();
        self.punct(b'{');
        self.depth += 1;
    }

    pub fn close_brace(&mut self) {
        self.depth -= 1;
        self.line();
        self.punct(b'}');
    }

    /// Puts `mark` at the end of the text so far.
    pub fn mark(&mut self, mark: Mark) {
        self.marks.push((self.text.len(), mark));
    }

    /// Notes that what is written next, up to [`Printer::end_origin`], stands for the source at `span`.
    pub fn begin_origin(&mut self, span: Span) {
        if self.maps_source {
            self.mark(Mark::Origin(span));
        }
    }

    pub fn end_origin(&mut self) {
        if self.maps_source {
            self.mark(Mark::EndOfOrigin);
        }
    }

    /// Writes the name of a global, or of a local that has been declared.
    pub fn use_name(&mut self, symbol: SymbolId) {
        self.name(Mark::Use(symbol));
    }

    /// Writes the name in a declaration.
    pub fn declare_name(&mut self, symbol: SymbolId) {
        // A global has one name for the whole text, so where it is declared makes no difference.
        let is_global = self.symbols.table[symbol].is_global();
        self.name(if is_global { Mark::Use(symbol) } else { Mark::Declare(symbol) });
    }

    fn name(&mut self, mark: Mark) {
        self.separate();
        self.mark(mark);
        self.last = b'a';
    }
}
