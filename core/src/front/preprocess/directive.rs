//! Dispatches directives, and carries out `#error` and `#pragma`.

use super::lexer::flag;
use super::{Fallible, Preprocessor, Reported, code};
use crate::diagnostics::{choose, nearest};
use crate::language::{Directive, Stage};
use crate::limits::KEPT_DIRECTIVES;
use crate::source::{Span, Token, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DirectiveKind {
    Define,
    Undef,
    If,
    Ifdef,
    Ifndef,
    Elif,
    Else,
    Endif,
    Error,
    Pragma,
    Extension,
    Version,
    Line,
    Include,
}

/// Searched in order, so the common ones come first.
const NAMES: [(&str, DirectiveKind); 14] = [
    ("define", DirectiveKind::Define),
    ("endif", DirectiveKind::Endif),
    ("ifdef", DirectiveKind::Ifdef),
    ("if", DirectiveKind::If),
    ("else", DirectiveKind::Else),
    ("ifndef", DirectiveKind::Ifndef),
    ("elif", DirectiveKind::Elif),
    ("version", DirectiveKind::Version),
    ("extension", DirectiveKind::Extension),
    ("include", DirectiveKind::Include),
    ("undef", DirectiveKind::Undef),
    ("pragma", DirectiveKind::Pragma),
    ("line", DirectiveKind::Line),
    ("error", DirectiveKind::Error),
];

impl Preprocessor<'_, '_> {
    /// Carries out the directive that starts at `hash`, and passes over any lines that it turns off.
    pub(super) fn directive(&mut self, hash: Token) {
        let word = self.next_in_line();
        if self.dispatch(hash, word).is_err() {
            self.lexer.skip_line();
        }
        if self.unit.directives.len().max(self.unit.extension_changes.len()) > KEPT_DIRECTIVES {
            self.exceed_limit(
                word,
                format!("the shader has more than {KEPT_DIRECTIVES} `#pragma` and `#extension` lines"),
            );
        }
        self.skip_inactive_lines();
    }

    fn dispatch(&mut self, hash: Token, word: Token) -> Fallible {
        match self.directive_kind(word) {
            Some(DirectiveKind::Define) => self.define(),
            Some(DirectiveKind::Undef) => self.undefine(),
            Some(DirectiveKind::Error) => self.error(hash),
            Some(DirectiveKind::Pragma) => self.pragma(hash),
            Some(DirectiveKind::Extension) => self.extension(hash),
            Some(DirectiveKind::Version) => Err(self.misplaced_version(word)),
            Some(DirectiveKind::Line) => self.line(),
            Some(DirectiveKind::Include) => self.include(hash),
            Some(kind) => self.conditional(kind, word),
            // A `#` alone on its line is ignored.
            None if word.kind == TokenKind::End => Ok(()),
            None if word.kind == TokenKind::Stray => Err(self.stray(word)),
            None => Err(self.unknown_directive(word)),
        }
    }

    #[cold]
    fn unknown_directive(&mut self, word: Token) -> Reported {
        let help = nearest(self.text(word), NAMES.map(|(name, _)| name)).map(|name| format!("did you mean `#{name}`?"));
        let message = format!("unknown directive `#{}`", self.text(word));
        self.report(code::UNKNOWN_DIRECTIVE, word, message).help = help;
        Reported
    }

    pub(super) fn directive_kind(&self, word: Token) -> Option<DirectiveKind> {
        let text = self.text(word);
        NAMES.iter().find(|name| name.0 == text).map(|name| name.1)
    }

    pub(super) fn next_in_line(&mut self) -> Token {
        self.lexer.next_in_line(self.context.names)
    }

    pub(super) fn expect(&mut self, kind: TokenKind, wanted: &str) -> Fallible<Token> {
        let token = self.next_in_line();
        if token.kind == kind { Ok(token) } else { Err(self.expected(wanted, token)) }
    }

    pub(super) fn end_of_line(&mut self) -> Fallible {
        self.expect(TokenKind::End, "the end of the line").map(drop)
    }

    fn rest_of_line(&mut self) -> Vec<Token> {
        std::iter::repeat_with(|| self.next_in_line()).take_while(|token| token.kind != TokenKind::End).collect()
    }

    /// The text of `tokens`, with one space wherever they had any.
    fn spell(&self, tokens: &[Token]) -> String {
        let spaced = |token: &Token| [if token.flags & flag::SPACED != 0 { " " } else { "" }, self.text(*token)];
        tokens.iter().flat_map(spaced).collect::<String>().trim_start().into()
    }

    fn error(&mut self, hash: Token) -> Fallible {
        let tokens = self.rest_of_line();
        let message = format!("#error {}", self.spell(&tokens));
        let end = self.lexer.offset();
        self.report_range(code::ERROR_DIRECTIVE, hash.offset..end, message.trim_end());
        Ok(())
    }

    fn pragma(&mut self, hash: Token) -> Fallible {
        let tokens = self.rest_of_line();
        let words: Vec<&str> = tokens.iter().map(|&token| self.text(token)).collect();
        let directive = match words[..] {
            ["once"] => {
                self.include_only_once();
                self.unlist_directive(hash);
                return Ok(());
            }
            ["shader_stage", "(", _, ")"] => {
                self.unlist_directive(hash);
                return self.set_stage(tokens[2]);
            }
            ["shader_stage", ..] => return Err(self.expected("`shader_stage(stage)`", tokens[0])),
            ["STDGL", "invariant", "(", "all", ")"] => {
                Directive::InvariantAll(Span::at(self.context.sources.tokens.len() as u32))
            }
            ["optimize" | "debug", "(", "on" | "off", ")"] => {
                if !self.language.is_es() && self.is_inside_braces() {
                    let message = format!("`#pragma {}` must be outside any function", self.text(tokens[0]));
                    return Err(self.fail(code::MISPLACED_DIRECTIVE, tokens[0], message));
                }
                Directive::Pragma(self.spell(&tokens))
            }
            // An unknown pragma is ignored. One with stray characters is dropped too, as some drivers refuse them.
            _ if tokens.is_empty() || tokens.iter().any(|token| token.kind == TokenKind::Stray) => return Ok(()),
            _ => Directive::Pragma(self.spell(&tokens)),
        };
        self.unit.directives.push(directive);
        Ok(())
    }

    fn is_inside_braces(&mut self) -> bool {
        let tokens = &self.context.sources.tokens[self.unit.tokens.first as usize..];
        for token in &tokens[self.braces.tokens..] {
            self.braces.open += isize::from(token.kind == TokenKind::LeftBrace);
            self.braces.open -= isize::from(token.kind == TokenKind::RightBrace);
        }
        self.braces.tokens = tokens.len();
        self.braces.open > 0
    }

    /// `#pragma shader_stage(word)` overrides a file's name, but must agree with a stage that the caller gave.
    fn set_stage(&mut self, word: Token) -> Fallible {
        // Even a wrong pragma counts, so that no second error says that the stage is unknown.
        self.has_stage = true;
        let name = self.text(word);
        let keys = Vec::from_iter(Stage::ALL.iter().map(|&stage| (stage.key(), stage)));
        let stage = match Stage::from_word(name).map_or_else(|| choose("stage", name, &keys), Ok) {
            Ok(stage) => stage,
            Err(unknown) => return Err(self.fail(code::UNKNOWN_STAGE, word, String::from(unknown))),
        };
        if let Some(given) = self.source.stage
            && given != stage
        {
            let message = format!("this source was given as a {given} shader, not a {stage} shader");
            return Err(self.fail(code::UNKNOWN_STAGE, word, message));
        }
        self.language.stage = stage;
        Ok(())
    }

    #[cold]
    pub(super) fn report_unknown_stage(&mut self) {
        let path = self.source.files.last().map_or("", |file| &file.path);
        let endings = Vec::from_iter(Stage::ALL.iter().map(|stage| stage.file_extension())).join("`, `.");
        self.context
            .report_at(code::UNKNOWN_STAGE, None, format!("cannot tell which stage `{path}` is for"))
            .help(format!("name the stage, write `#pragma shader_stage(...)`, or end the file's name in `.{endings}`"));
    }
}
