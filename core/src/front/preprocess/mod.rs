//! The preprocessor: text in, one list of tokens out.
//!
//! One run reads one unit, for one combination of variants and one side of the device's macros. It notes which of
//! those it consulted, so that the caller can tell when another run would give the same tokens. The tokens mean
//! nothing once an error has been reported.

mod conditional;
mod define;
mod directive;
mod dump;
mod expand;
mod expression;
mod extension;
mod files;
mod lexer;
mod listing;
mod predefined;
mod unit;
mod version;

pub use dump::dump;
pub use unit::{Assumptions, Unit};

use std::ops::Range;

use self::lexer::{Lexer, Reach, flag};
use crate::context::Context;
use crate::diagnostics::catalogue::preprocess as code;
use crate::diagnostics::{Code, Diagnostic};
use crate::language::{ExtensionSet, Language, Stage, Version};
use crate::limits;
use crate::options::{Linkage, Opt};
use crate::source::{File, Name, Resolver, Source, Token, TokenKind};

/// What one run takes for granted.
pub struct Case<'a> {
    /// The case of each variant.
    pub variant: &'a [usize],
    /// The assumptions so far. A device macro that is not among them is added, as defined.
    pub assumptions: &'a mut Assumptions,
}

pub fn preprocess(context: &mut Context, source: &Source, resolver: &mut dyn Resolver, case: Case) -> Unit {
    let mut preprocessor = Preprocessor::new(context, source, resolver, case);
    preprocessor.read_version();
    preprocessor.define_options();
    let end = preprocessor.copy_tokens();
    preprocessor.finish(end)
}

pub(crate) fn snippet(context: &mut Context, text: &str, language: Language) -> Unit {
    let mut unit = Unit::new(language, context.sources.tokens.len() as u32);
    let mut lexer = match context.sources.add(File::new("<built-in>", text).into(), None) {
        Some(base) => Lexer::new(text, base),
        None => Lexer::new("", 0),
    };
    while context.sources.tokens.push_mut(lexer.next(context.names, Reach::Text)).kind != TokenKind::End {
        unit.tokens.last += 1;
    }
    unit
}

/// An error has been reported, and the rest of the directive or macro call is to be dropped.
struct Reported;

type Outcome<T = ()> = Result<T, Reported>;

struct Preprocessor<'a, 'o> {
    context: &'a mut Context<'o>,
    resolver: &'a mut dyn Resolver,
    source: &'a Source,
    case: Case<'a>,
    /// The language at this point.
    language: Language,
    /// `None` until something has named a stage. The one that counts is that of `language`.
    stage: Option<Stage>,
    unit: Unit,
    lexer: Lexer,
    files: files::Files,
    macros: define::Macros,
    expander: expand::Expander,
    conditionals: Vec<conditional::Conditional>,
    extensions: extension::Extensions,
    braces: directive::Braces,
    listing: Option<listing::Listing>,
    /// How many diagnostics there may be before the run gives up.
    diagnostic_limit: usize,
    /// Whether it has given up. From then on every token is `End`.
    halted: bool,
}

impl<'a, 'o> Preprocessor<'a, 'o> {
    fn new(context: &'a mut Context<'o>, source: &'a Source, resolver: &'a mut dyn Resolver, case: Case<'a>) -> Self {
        let stage = source.stage.or_else(|| source.files.iter().rev().find_map(|file| Stage::from_path(&file.path)));
        let language = Language {
            api: context.options.api,
            version: Version::desktop(110),
            stage: stage.unwrap_or(Stage::Vertex),
            extensions: ExtensionSet::default(),
        };
        let bytes: usize = source.files.iter().map(|file| file.text.len()).sum();
        context.sources.tokens.reserve((bytes / 3).min(1 << 16));
        let unit = Unit::new(language, context.sources.tokens.len() as u32);
        Self {
            listing: (context.options.opt == Opt::None).then(Default::default),
            diagnostic_limit: context.reported() + limits::ERRORS,
            context,
            resolver,
            source,
            case,
            language,
            stage,
            unit,
            lexer: Lexer::new("", 0),
            files: Default::default(),
            macros: Default::default(),
            expander: Default::default(),
            conditionals: Vec::new(),
            extensions: Default::default(),
            braces: Default::default(),
            halted: false,
        }
    }

    /// Copies every token to the output, and returns the `End`.
    fn copy_tokens(&mut self) -> Token {
        let mut room = limits::TOKENS.min(limits::TOTAL_TOKENS.saturating_sub(self.context.sources.tokens.len()));
        loop {
            let token = self.next_token();
            match token.kind {
                TokenKind::Word if !self.macros.is_plain(token.name) => match self.expand(token) {
                    Some(token) => self.context.sources.tokens.push(token),
                    None => continue,
                },
                TokenKind::End => return token,
                TokenKind::Stray | TokenKind::Hash | TokenKind::HashHash => _ = self.stray(token),
                _ => self.context.sources.tokens.push(token),
            }
            if room == 0 {
                self.too_many_tokens(token);
                continue;
            }
            room -= 1;
        }
    }

    /// The next token, before expansion. Directives on the way are carried out.
    #[inline(always)]
    fn next_token(&mut self) -> Token {
        loop {
            if self.expander.is_busy
                && let Some(token) = self.next_pending()
            {
                return token;
            }
            let token = self.lexer.next(self.context.names, Reach::Text);
            match token.kind {
                TokenKind::Hash if token.flags & flag::STARTS_LINE != 0 => self.directive(token),
                TokenKind::End if self.leave_file() => {}
                _ => return token,
            }
        }
    }

    fn finish(mut self, end: Token) -> Unit {
        self.close_conditionals(0);
        if self.stage.is_none() && !self.halted {
            self.report_unknown_stage();
        }
        if self.context.options.linkage == Linkage::Module {
            self.unit.defines = self.numeric_defines();
        }
        // An error at the end of the shader points just past its last token, and not at a blank line.
        let Context { sources, names, .. } = &mut *self.context;
        let last = sources.tokens[self.unit.tokens.first as usize..].last();
        let offset = last.map_or(end.offset, |&last| sources.written(last, names).end);
        self.unit.tokens.last = sources.tokens.len() as u32;
        sources.tokens.push(Token { offset, ..END });
        self.unit.language.stage = self.language.stage;
        self.unit.listing = self.listing.take().filter(|_| !self.halted).map(|listing| self.write_listing(listing));
        self.unit
    }

    fn text(&self, token: Token) -> &str {
        token.spelling(self.context.names)
    }

    /// `token` as a message names it.
    fn describe(&self, token: Token) -> String {
        if token.kind == TokenKind::End { "the end of the line".into() } else { format!("`{}`", self.text(token)) }
    }

    #[cold]
    fn report(&mut self, code: Code, token: Token, message: impl Into<String>) -> &mut Diagnostic {
        if self.context.reported() + 1 >= self.diagnostic_limit && code.level() == crate::diagnostics::Level::Error {
            self.halt();
        }
        self.context.report_between(code, [token, token], message.into())
    }

    #[cold]
    fn report_range(&mut self, code: Code, offsets: Range<u32>, message: impl Into<String>) -> &mut Diagnostic {
        let location = self.context.sources.location(offsets.clone());
        let diagnostic = self.report(code, Token { offset: offsets.start, ..END }, message);
        diagnostic.location = Some(location);
        diagnostic
    }

    /// Reports an error, unless the run has given up and `token` is only the `End` that says so.
    #[cold]
    fn fail(&mut self, code: Code, token: Token, message: impl Into<String>) -> Reported {
        if !self.halted {
            self.report(code, token, message);
        }
        Reported
    }

    #[cold]
    fn expected(&mut self, wanted: &str, found: Token) -> Reported {
        self.fail(code::MALFORMED_DIRECTIVE, found, format!("expected {wanted}, found {}", self.describe(found)))
    }

    /// Reports that a limit has been passed, and gives up.
    #[cold]
    fn exceed(&mut self, token: Token, message: String) -> Reported {
        self.fail(code::TOO_LARGE, token, message);
        self.halt();
        Reported
    }

    fn halt(&mut self) {
        self.halted = true;
        self.lexer = Lexer::new("", 0);
        self.expander.pending.clear();
        self.conditionals.clear();
    }

    #[cold]
    fn too_many_tokens(&mut self, token: Token) {
        let message = match self.context.sources.tokens.len() > limits::TOTAL_TOKENS {
            true => format!("the variants have more than {} tokens in all", limits::TOTAL_TOKENS),
            false => format!("the shader has more than {} tokens", limits::TOKENS),
        };
        self.exceed(token, message);
    }

    #[cold]
    fn stray(&mut self, token: Token) -> Reported {
        let character = self.text(token).chars().next().unwrap_or_default();
        let (message, help) = match character {
            '#' => (format!("`{}` is not allowed here", self.text(token)), "a directive must start its line"),
            '\\' => ("stray `\\`".into(), "to continue a line, put nothing after the backslash, not even a space"),
            '"' => ("this string is not closed".into(), "a string ends on the line where it starts"),
            '\0' | '\u{fffd}' => ("this is not UTF-8 text".into(), "if the file is UTF-16, save it as UTF-8"),
            '!'..='~' => (format!("`{character}` is not a GLSL character"), "only a comment may hold it"),
            _ => (format!("U+{:04X} is not a GLSL character", u32::from(character)), "only a comment may hold it"),
        };
        self.report(code::STRAY_CHARACTER, token, message).help(help);
        if matches!(character, '\0' | '\u{fffd}') {
            // The rest is not text either.
            self.halt();
        } else if !self.expander.is_busy {
            self.lexer.skip_line();
        }
        Reported
    }
}

/// An `End` that is nowhere in particular.
const END: Token = Token { kind: TokenKind::End, name: Name::EMPTY, offset: 0, expansion: 0, flags: 0 };
