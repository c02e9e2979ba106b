//! The preprocessor: text in, one list of tokens out (GLSL 4.60, section 3.3).
//!
//! One run reads one unit, for one combination of variants and one device configuration, which says whether macros
//! such as `GL_FRAGMENT_PRECISION_HIGH` are defined. It records which of those it consulted, so that the caller can
//! tell when another run would give the same tokens. After an error the tokens must not be parsed.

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
mod macros;
mod option_values;
mod predefined;
mod report;
mod state;
mod unit;
mod variant_condition;
mod version;

pub use dump::dump;
pub use unit::{DeviceMacros, Unit};
pub use variant_condition::VariantCondition;

use self::lexer::{LexUntil, Lexer, flag};
use self::macros::MacroTable;
use self::state::{BraceDepth, Conditional, ExpansionState, ExtensionState, IncludeStack, Listing};
use crate::context::Context;
use crate::diagnostics::catalogue::preprocess as code;
use crate::language::{ExtensionSet, Language, Stage, Version};
use crate::limits;
use crate::options::{Opt, Target};
use crate::source::{File, Name, Resolver, Source, Token, TokenKind};

/// The variant, the target and the device configuration that one run is for.
pub struct MacroEnvironment<'a> {
    /// The index of the chosen value of each variant.
    pub variant: &'a [usize],
    /// `None` is the source's own version.
    pub target: Option<Target>,
    /// The device macros that are decided so far. The run adds any other that it meets, as defined.
    pub assumptions: &'a mut DeviceMacros,
}

pub fn preprocess(
    context: &mut Context,
    source: &Source,
    resolver: &mut dyn Resolver,
    environment: MacroEnvironment,
) -> Unit {
    let mut preprocessor = Preprocessor::new(context, source, resolver, environment);
    // The version comes first: it decides which macros are predefined, and so which the options may define.
    preprocessor.read_version();
    preprocessor.define_options();
    let end = preprocessor.copy_tokens();
    preprocessor.finish(end)
}

/// Only tokenizes `text`, which the compiler itself supplies.
pub(crate) fn snippet(context: &mut Context, text: &str, language: Language) -> Unit {
    let mut unit = Unit::new(language, context.sources.tokens.len() as u32);
    let mut lexer = match context.sources.add(File::new("<built-in>", text).into(), None) {
        Some(base) => Lexer::new(text, base),
        None => Lexer::new("", 0),
    };
    while context.sources.tokens.push_mut(lexer.next(context.names, LexUntil::EndOfText)).kind != TokenKind::End {
        unit.tokens.last += 1;
    }
    unit
}

/// An error has been reported, and the rest of the directive or macro call is to be dropped.
struct Reported;

type Fallible<T = ()> = Result<T, Reported>;

struct Preprocessor<'a, 'o> {
    context: &'a mut Context<'o>,
    resolver: &'a mut dyn Resolver,
    source: &'a Source,
    environment: MacroEnvironment<'a>,
    /// The language at this point.
    language: Language,
    /// Whether the caller, a file's name or a pragma has named the stage. Until then `language` has a placeholder.
    has_stage: bool,
    unit: Unit,
    lexer: Lexer,
    files: IncludeStack,
    macros: MacroTable,
    expansion: ExpansionState,
    conditionals: Vec<Conditional>,
    extensions: ExtensionState,
    braces: BraceDepth,
    /// Recorded only for `opt = none`.
    listing: Option<Listing>,
    /// How many diagnostics there may be before the run gives up.
    diagnostic_limit: usize,
    /// Whether it has given up. From then on every token is `End`.
    halted: bool,
}

impl<'a, 'o> Preprocessor<'a, 'o> {
    fn new(
        context: &'a mut Context<'o>,
        source: &'a Source,
        resolver: &'a mut dyn Resolver,
        environment: MacroEnvironment<'a>,
    ) -> Self {
        let stage = source.named_stage();
        let language = Language {
            api: context.options.api,
            version: Version::desktop(110),
            stage: stage.unwrap_or(Stage::Vertex),
            extensions: ExtensionSet::default(),
        };
        let bytes: usize = source.files.iter().map(|file| file.text.len()).sum();
        // A guess at the number of tokens, to save regrowing the list.
        context.sources.tokens.reserve((bytes / 3).min(1 << 16));
        let mut unit = Unit::new(language, context.sources.tokens.len() as u32);
        unit.uses_define.resize(context.options.defines.len(), false);
        Self {
            listing: (context.options.opt == Opt::None).then(Default::default),
            diagnostic_limit: context.reported() + limits::ERRORS,
            context,
            resolver,
            source,
            environment,
            language,
            has_stage: stage.is_some(),
            unit,
            lexer: Lexer::new("", 0),
            files: Default::default(),
            macros: Default::default(),
            expansion: Default::default(),
            conditionals: Vec::new(),
            extensions: Default::default(),
            braces: Default::default(),
            halted: false,
        }
    }

    /// The main loop: expands the unit into the context's token list, and returns the `End`.
    fn copy_tokens(&mut self) -> Token {
        let mut tokens_left =
            limits::TOKENS.min(limits::TOTAL_TOKENS.saturating_sub(self.context.sources.total_tokens()));
        loop {
            let token = self.next_token();
            match token.kind {
                TokenKind::Word if !self.macros.is_plain_word(token.name) => match self.expand(token) {
                    Some(token) => self.context.sources.tokens.push(token),
                    None => continue,
                },
                TokenKind::End => return token,
                TokenKind::Stray | TokenKind::Hash | TokenKind::HashHash => _ = self.stray(token),
                _ => self.context.sources.tokens.push(token),
            }
            if tokens_left == 0 {
                self.too_many_tokens(token);
            } else {
                tokens_left -= 1;
            }
        }
    }

    /// The next token, before expansion. Directives on the way are carried out.
    #[inline(always)]
    fn next_token(&mut self) -> Token {
        loop {
            if self.expansion.may_have_pending
                && let Some(token) = self.next_pending()
            {
                return token;
            }
            let token = self.lexer.next(self.context.names, LexUntil::EndOfText);
            match token.kind {
                TokenKind::Hash if token.flags & flag::STARTS_LINE != 0 => self.directive(token),
                TokenKind::End if self.leave_file() => {}
                _ => return token,
            }
        }
    }

    fn finish(mut self, end: Token) -> Unit {
        self.close_conditionals(0);
        if !self.has_stage && !self.halted {
            self.report_unknown_stage();
        }
        if self.context.options.linkage.is_typed() {
            // Finding the macros' values is no use of them.
            let uses_define = self.unit.uses_define.clone();
            (self.unit.defines, self.unit.uses_define) = (self.numeric_defines(), uses_define);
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
}

/// An `End` that is nowhere in particular.
const END: Token = Token { kind: TokenKind::End, name: Name::EMPTY, offset: 0, expansion: 0, flags: 0 };
