//! Reads a macro call: an optional `mod` header, then sources and options.
//!
//! Nothing here needs the disk or a running compiler, so tests and the fuzzer can call it. Each entry of the list is
//! read alone, which lets one call report all its mistakes.

pub(crate) mod options;
mod syntax;
mod text;

use glasswing_core::diagnostics::nearest;
use glasswing_core::{Api, Linkage, Options, Stage};
use proc_macro_error3::Diagnostic;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

pub(crate) use options::{Define, RustOptions};
use syntax::Phrase;
pub(crate) use syntax::{error, error_between};
pub(crate) use text::Text;

/// Which macro was called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `shader!`, whose sources are text.
    Inline,
    /// `include_shader!`, whose sources are paths.
    Files,
}

/// `#[attributes] pub mod name`.
pub(crate) struct Header {
    pub attributes: TokenStream,
    pub visibility: TokenStream,
    pub name: Ident,
}

/// The pieces that are joined into one unit, of which there is at least one.
pub(crate) struct Unit {
    pub stage: Option<Stage>,
    pub pieces: Vec<Piece>,
}

/// One source.
pub(crate) enum Piece {
    /// The path of a file.
    Path(Text),
    /// GLSL in a string.
    String(Text),
    /// GLSL as bare tokens, in braces.
    Tokens(Group),
}

/// All that a call says. It can be compiled only if `errors` is empty.
#[derive(Default)]
pub(crate) struct Call {
    pub header: Option<Header>,
    pub units: Vec<Unit>,
    /// The compiler's options, less the defines.
    pub options: Options,
    pub defines: Vec<Define>,
    pub include_dirs: Vec<Text>,
    pub rust: RustOptions,
    /// The variables that `env!` has read.
    pub environment: Vec<String>,
    pub errors: Vec<Diagnostic>,
    /// The keys seen so far.
    keys: Vec<Ident>,
}

impl Piece {
    /// Where the call names or holds this source.
    pub fn span(&self) -> Span {
        match self {
            Piece::Path(text) | Piece::String(text) => text.span,
            Piece::Tokens(group) => group.span_open(),
        }
    }
}

impl Call {
    /// Reads the arguments of a call.
    pub fn parse(form: Form, tokens: TokenStream) -> Call {
        let mut call = Call::default();
        let entries = Phrase::split(tokens);
        if let Some(hash) = entries.first().and_then(Phrase::directive) {
            let help = "write `vertex = { #version ... }`, or just `{ #version ... }` with `#pragma shader_stage`";
            call.errors.push(error(hash, "GLSL goes in braces or in a string").help(help.into()));
            return call;
        }
        for (index, entry) in entries.into_iter().enumerate() {
            let read = entry.or_gap().and_then(|entry| match entry.find_word("mod") {
                Some(at) if entry.key().is_none() => call.read_header(&entry, at, index),
                _ => call.read_entry(form, entry),
            });
            call.errors.extend(read.err());
        }
        if call.errors.is_empty() {
            call.errors.extend(call.check_whole(form).err());
        }
        if !call.keys.iter().any(|key| key == "api") {
            call.options.api = Api::default_for(&call.options.targets);
        }
        call
    }

    fn read_header(&mut self, entry: &Phrase, keyword: usize, index: usize) -> Result<(), Diagnostic> {
        let (attributes, rest) = entry.attributes();
        let (visibility, declaration) = rest.tokens.split_at(keyword - 2 * attributes.len());
        let [_, TokenTree::Ident(name), after @ ..] = declaration else {
            return Err(error(declaration[0].span(), "expected the module's name after `mod`"));
        };
        self.options.linkage = Linkage::Module;
        self.header.get_or_insert(Header {
            attributes: entry.tokens[..2 * attributes.len()].iter().cloned().collect(),
            visibility: visibility.iter().cloned().collect(),
            name: name.clone(),
        });
        match after.first() {
            Some(token) => Err(error(token.span(), "expected `,` after the module's name")),
            None if index > 0 => Err(entry.error("the `mod` header comes first, and only once")),
            None => Ok(()),
        }
    }

    fn read_entry(&mut self, form: Form, entry: Phrase) -> Result<(), Diagnostic> {
        let Some(key) = entry.key().cloned() else {
            return match &entry.tokens[..] {
                [TokenTree::Ident(word), ..] if keys().any(|key| word == key) => {
                    Err(error(word.span(), format!("expected `=` and a value after `{word}`")))
                }
                _ => self.read_unit(form, None, entry),
            };
        };
        let name = key.to_string();
        if self.keys.contains(&key) {
            return Err(error(key.span(), format!("`{name}` is given twice")));
        }
        if let Some((_, read)) = options::READERS.iter().find(|(option, _)| *option == name) {
            self.keys.push(key);
            return read(self, entry.value()?);
        }
        let stage = name.parse().map_err(|_| unknown_key(&key))?;
        self.keys.push(key);
        self.read_unit(form, Some(stage), entry.value()?)
    }

    fn read_unit(&mut self, form: Form, stage: Option<Stage>, value: Phrase) -> Result<(), Diagnostic> {
        let whole = value.error("this list has no source");
        let pieces = value.list()?.into_iter().map(|piece| self.read_piece(form, &piece));
        let pieces = pieces.collect::<Result<Vec<_>, _>>()?;
        if pieces.is_empty() {
            return Err(whole);
        }
        self.units.push(Unit { stage, pieces });
        Ok(())
    }

    fn read_piece(&mut self, form: Form, piece: &Phrase) -> Result<Piece, Diagnostic> {
        match (form, piece.group(Delimiter::Brace)) {
            (Form::Inline, Some(group)) => Ok(Piece::Tokens(group.clone())),
            (Form::Inline, None) => self.read_text(piece, "GLSL, in braces or in a string").map(Piece::String),
            (Form::Files, None) => self.read_text(piece, "the path of a file, as a string").map(Piece::Path),
            (Form::Files, Some(group)) => Err(error(group.span_open(), "`include_shader!` takes paths, not GLSL")
                .help("use `shader!` for text in the call".into())),
        }
    }

    fn read_text(&mut self, phrase: &Phrase, expected: &str) -> Result<Text, Diagnostic> {
        Text::parse(phrase, expected, &mut self.environment)
    }

    /// Checks the rules that concern more than one entry.
    fn check_whole(&self, form: Form) -> Result<(), Diagnostic> {
        if self.units.is_empty() {
            let example = match form {
                Form::Inline => "give the text of a stage, as in `fragment = { ... }`",
                Form::Files => "name a file, as in `include_shader!(\"blur.frag\")`",
            };
            let span = self.header.as_ref().map_or_else(Span::call_site, |header| header.name.span());
            return Err(error(span, "this call has no shader").help(example.into()));
        }
        let needs_module = |key: &&Ident| match key.to_string().as_str() {
            "target" => self.options.targets.len() > 1,
            "interface" => self.options.interface != Default::default(),
            name => ["variants", "types", "structs", "attributes", "reserved_locations"].contains(&name),
        };
        let (span, what) = match (&self.header, self.units.get(1), self.keys.iter().find(needs_module)) {
            (None, Some(unit), _) => (unit.pieces[0].span(), "a second shader".into()),
            (None, _, Some(key)) if key == "target" => (key.span(), "a list of targets".into()),
            (None, _, Some(key)) => (key.span(), format!("`{key}`")),
            _ => return Ok(()),
        };
        let help = "begin the call with a header, as in `pub mod mesh,`; without one it gives one stage's code";
        Err(error(span, format!("{what} needs a module")).help(help.into()))
    }
}

/// Every word that may stand before `=`.
fn keys() -> impl Iterator<Item = &'static str> {
    options::READERS.iter().map(|(name, _)| *name).chain(Stage::ALL.iter().map(|stage| stage.key()))
}

fn unknown_key(key: &Ident) -> Diagnostic {
    let name = key.to_string();
    let help = match Stage::from_word(&name).map(Stage::key).or_else(|| nearest(&name, keys())) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("expected one of `{}`", keys().collect::<Vec<_>>().join("`, `")),
    };
    error(key.span(), format!("unknown option or stage `{name}`")).help(help)
}
