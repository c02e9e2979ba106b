//! Parses the list of a call: its header, its sources, and the keys of its options.

use super::diagnostic::{Diagnostic, error};
use glasswing_core::diagnostics::nearest;
use glasswing_core::{Api, Interface, Linkage, Stage, Target, Version};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

use super::arguments::{Call, Header, MacroKind, SourceArg, Unit};
use super::options;
use super::syntax::{TokenRun, is_punct};

/// The key of a source that has no stage.
const HEADER_KEY: &str = "header";

impl Call {
    /// Parses the arguments of a call. Mistakes go into its `errors`.
    pub fn parse(form: MacroKind, tokens: TokenStream) -> Call {
        let mut call = Call::default();
        let entries = TokenRun::split(tokens);
        if let Some(hash) = entries.first().and_then(TokenRun::directive) {
            let help = "write `vertex = { #version ... }`, or just `{ #version ... }` with `#pragma shader_stage`";
            call.errors.push(error(hash, "GLSL goes in braces or in a string").help(help.into()));
            return call;
        }
        for (index, entry) in entries.into_iter().enumerate() {
            let result = entry.non_empty().and_then(|entry| match entry.find_word("mod") {
                // After a key, `mod` is only a word in the value.
                Some(keyword_index) if entry.key().is_none() => call.read_header(&entry, keyword_index, index),
                _ => call.read_entry(form, entry),
            });
            call.errors.extend(result.err());
        }
        if call.errors.is_empty() {
            call.read_programs(form);
        }
        call.finish(form);
        call.settle_api();
        call
    }

    pub(super) fn finish(&mut self, form: MacroKind) {
        // An entry with a mistake is missing from the call, which would set off these checks too.
        if self.errors.is_empty() {
            let has_units = !self.units.is_empty();
            let result = self.check_whole(form).and_then(|()| if has_units { self.look_up_wanted() } else { Ok(()) });
            self.errors.extend(result.err());
        }
    }

    /// Gives the call and its programs one API, and a list of versions the targets of that API.
    fn settle_api(&mut self) {
        let targets = Vec::from_iter(self.parts().flat_map(|part| part.options.targets.iter().copied()));
        let api = if self.states("api") { self.options.api } else { Api::default_for(&targets) };
        for options in self.programs.iter_mut().map(|program| &mut program.options).chain([&mut self.options]) {
            options.api = api;
            for target in options.targets.iter_mut().filter(|_| options.is_portable && api == Api::WebGl) {
                *target = match *target {
                    Target::Glsl(Version { number: 100, .. }) => Target::WebGl1,
                    Target::Glsl(Version { number: 300, .. }) => Target::WebGl2,
                    other => other,
                };
            }
        }
    }

    /// The module's name, or else the first source, where an error goes that has no token of its own.
    pub fn span(&self) -> Span {
        let source = || self.units.first().map_or_else(Span::call_site, |unit| unit.sources[0].span());
        self.header.as_ref().map_or_else(source, |header| header.name.span())
    }

    fn read_header(&mut self, entry: &TokenRun, keyword_index: usize, entry_index: usize) -> Result<(), Diagnostic> {
        let (attributes, rest) = entry.attributes();
        // Each attribute is two tokens: `#` and its brackets.
        let attribute_tokens = &entry.tokens[..2 * attributes.len()];
        let (visibility, declaration) = rest.tokens.split_at(keyword_index - attribute_tokens.len());
        let [_, TokenTree::Ident(name), after @ ..] = declaration else {
            return Err(error(declaration[0].span(), "expected the module's name after `mod`"));
        };
        self.options.linkage = Linkage::Module;
        // Even a misplaced header is kept, so that the errors are written as items and the module's name is declared.
        self.header.get_or_insert(Header {
            attributes: attribute_tokens.iter().cloned().collect(),
            visibility: visibility.iter().cloned().collect(),
            name: name.clone(),
        });
        match after.first() {
            Some(token) => Err(error(token.span(), "expected `,` after the module's name")),
            None if entry_index > 0 => Err(entry.error("the `mod` header comes first, and only once")),
            None => Ok(()),
        }
    }

    pub(super) fn read_entry(&mut self, form: MacroKind, entry: TokenRun) -> Result<(), Diagnostic> {
        let Some(key) = entry.key().cloned() else {
            return match &entry.tokens[..] {
                [TokenTree::Ident(key), TokenTree::Group(name), equals, ..]
                    if name.delimiter() == Delimiter::Parenthesis && is_punct(equals, '=') =>
                {
                    let (stage, name) = named_stage(key, name)?;
                    let mut entry = entry;
                    entry.tokens.remove(1);
                    self.read_unit(form, Some(stage), Some(name), entry.value()?)
                }
                [TokenTree::Ident(word), ..] if keys().any(|key| word == key) => {
                    Err(error(word.span(), format!("expected `=` and a value after `{word}`")))
                }
                _ => self.read_unit(form, None, None, entry),
            };
        };
        let name = key.to_string();
        if self.keys.contains(&key) {
            let twice = error(key.span(), format!("`{name}` is given twice"));
            let takes_several = name.parse().is_ok_and(Stage::traces_rays);
            return Err(if takes_several {
                twice.help(format!("name each, as in `{name}(first) = ...`"))
            } else {
                twice
            });
        }
        if let Some((_, read)) = options::READERS.iter().find(|(option, _)| *option == name) {
            self.keys.push(key);
            return read(self, entry.value()?);
        }
        if name == HEADER_KEY {
            self.keys.push(key);
            self.options.linkage = Linkage::Header;
            return self.read_unit(form, None, None, entry.value()?);
        }
        let stage = name.parse().map_err(|_| unknown_key(&key))?;
        self.keys.push(key);
        self.read_unit(form, Some(stage), None, entry.value()?)
    }

    fn read_unit(
        &mut self,
        form: MacroKind,
        stage: Option<Stage>,
        name: Option<Ident>,
        value: TokenRun,
    ) -> Result<(), Diagnostic> {
        let empty_error = value.error("this list has no source");
        let sources = value.list()?.into_iter().map(|source| self.read_source(form, &source));
        let sources = sources.collect::<Result<Vec<_>, _>>()?;
        if sources.is_empty() {
            return Err(empty_error);
        }
        self.units.push(Unit { stage, name, sources });
        Ok(())
    }

    fn read_source(&mut self, form: MacroKind, source: &TokenRun) -> Result<SourceArg, Diagnostic> {
        match (form, source.group(Delimiter::Brace)) {
            (MacroKind::Inline, Some(group)) => Ok(SourceArg::Tokens(group.clone())),
            (MacroKind::Inline, None) => {
                self.read_string(source, "GLSL, in braces or in a string").map(SourceArg::String)
            }
            (MacroKind::Files, None) => {
                self.read_string(source, "the path of a file, as a string").map(SourceArg::Path)
            }
            (MacroKind::Files, Some(group)) => Err(error(group.span_open(), "`include_shader!` takes paths, not GLSL")
                .help("use `shader!` for text in the call".into())),
        }
    }

    /// Checks the rules that concern more than one entry.
    fn check_whole(&self, form: MacroKind) -> Result<(), Diagnostic> {
        if self.parts().next().is_none() {
            let example = match form {
                MacroKind::Inline => "give the text of a stage, as in `fragment = { ... }`",
                MacroKind::Files => "name a file, as in `include_shader!(\"blur.frag\")`",
            };
            return Err(error(self.span(), "this call has no shader").help(example.into()));
        }
        let has_header_source = self.states(HEADER_KEY);
        if let Some(stage) =
            self.units.get(usize::from(has_header_source)).filter(|_| has_header_source || self.states("programs"))
        {
            let message = "beside `header` or `programs`, a stage goes in one of the `programs`";
            return Err(error(stage.sources[0].span(), message));
        }
        if let Some(key) = self.keys.iter().find(|key| *key == "functions" && self.units.is_empty()) {
            return Err(error(key.span(), "without a `header`, `functions` goes in one of the `programs`"));
        }
        if self.header.is_some() {
            return Ok(());
        }
        let (span, what) = match (self.units.get(1), self.keys.iter().find(|key| self.needs_module(key))) {
            (Some(second), _) => (second.sources[0].span(), "a second shader".into()),
            (None, Some(key)) if key == "target" => (key.span(), "a list of targets".into()),
            (None, Some(key)) if key == "version" => (key.span(), "a list of versions".into()),
            (None, Some(key)) => (key.span(), format!("`{key}`")),
            (None, None) => return Ok(()),
        };
        let help = "begin the call with a header, as in `pub mod mesh,`; without one it gives one stage's code";
        Err(error(span, format!("{what} needs a module")).help(help.into()))
    }

    /// Whether the option `key`, as it is given, means nothing for the code of one stage alone.
    fn needs_module(&self, key: &Ident) -> bool {
        match key.to_string().as_str() {
            "target" | "version" => self.options.targets.len() > 1,
            "interface" => self.options.interface != Interface::default(),
            HEADER_KEY | "programs" | "only" | "variants" | "types" | "structs" | "derive" | "attributes"
            | "bindings" | "hit_groups" | "reserved_locations" | "functions" => true,
            _ => false,
        }
    }
}

/// Reads `key(name)`.
fn named_stage(key: &Ident, name: &Group) -> Result<(Stage, Ident), Diagnostic> {
    let stage = key.to_string().parse::<Stage>().ok();
    if stage.is_none() && !keys().any(|known| key == known) {
        return Err(unknown_key(key));
    }
    let Some(stage) = stage.filter(|stage| stage.traces_rays()) else {
        return Err(error(name.span(), "only a ray tracing shader takes a name"));
    };
    match TokenRun::split(name.stream()).as_slice() {
        [run] if let [TokenTree::Ident(name)] = &run.tokens[..] => Ok((stage, name.clone())),
        _ => Err(error(name.span(), "expected the shader's name, as in `miss(shadow)`")),
    }
}

/// Every word that may stand before `=`.
fn keys() -> impl Iterator<Item = &'static str> {
    options::READERS.iter().map(|(name, _)| *name).chain([HEADER_KEY]).chain(Stage::ALL.iter().map(|stage| stage.key()))
}

fn unknown_key(key: &Ident) -> Diagnostic {
    let name = key.to_string();
    let help = match Stage::from_word(&name).map(Stage::key).or_else(|| nearest(&name, keys())) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("expected one of `{}`", keys().collect::<Vec<_>>().join("`, `")),
    };
    error(key.span(), format!("unknown option or stage `{name}`")).help(help)
}
