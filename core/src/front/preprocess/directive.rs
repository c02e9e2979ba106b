//! Tells the directives apart, and carries out `#error` and `#pragma`.

use super::lexer::flag;
use super::{Outcome, Preprocessor, code};
use crate::diagnostics::choose;
use crate::diagnostics::nearest;
use crate::language::Directive;
use crate::language::Stage;
use crate::limits::KEPT_DIRECTIVES;
use crate::source::{Span, Token, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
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

const NAMES: [(&str, Kind); 14] = [
    ("define", Kind::Define),
    ("endif", Kind::Endif),
    ("ifdef", Kind::Ifdef),
    ("if", Kind::If),
    ("else", Kind::Else),
    ("ifndef", Kind::Ifndef),
    ("elif", Kind::Elif),
    ("version", Kind::Version),
    ("extension", Kind::Extension),
    ("include", Kind::Include),
    ("undef", Kind::Undef),
    ("pragma", Kind::Pragma),
    ("line", Kind::Line),
    ("error", Kind::Error),
];

/// How many braces are open after some of the unit's tokens.
#[derive(Default)]
pub(super) struct Braces {
    tokens: usize,
    open: isize,
}

impl Preprocessor<'_, '_> {
    /// Carries out the directive that starts at `hash`, and passes over any lines that it turns off.
    pub(super) fn directive(&mut self, hash: Token) {
        let word = self.next_in_line();
        if self.carry_out(hash, word).is_err() {
            self.lexer.skip_line();
        }
        if self.unit.directives.len().max(self.unit.extension_changes.len()) > KEPT_DIRECTIVES {
            self.exceed(word, format!("the shader has more than {KEPT_DIRECTIVES} `#pragma` and `#extension` lines"));
        }
        self.skip_inactive_lines();
    }

    fn carry_out(&mut self, hash: Token, word: Token) -> Outcome {
        match self.directive_kind(word) {
            Some(Kind::Define) => self.define(),
            Some(Kind::Undef) => self.undefine(),
            Some(Kind::Error) => self.error(hash),
            Some(Kind::Pragma) => self.pragma(hash),
            Some(Kind::Extension) => self.extension(hash),
            Some(Kind::Version) => Err(self.misplaced_version(word)),
            Some(Kind::Line) => self.line(),
            Some(Kind::Include) => self.include(hash),
            Some(kind) => self.conditional(kind, word),
            None if word.kind == TokenKind::End => Ok(()),
            None if word.kind == TokenKind::Stray => Err(self.stray(word)),
            None => {
                let near = nearest(self.text(word), NAMES.map(|name| name.0));
                let message = format!("unknown directive `#{}`", self.text(word));
                self.report(code::UNKNOWN_DIRECTIVE, word, message).help =
                    near.map(|it| format!("did you mean `#{it}`?"));
                Err(super::Reported)
            }
        }
    }

    pub(super) fn directive_kind(&self, word: Token) -> Option<Kind> {
        let text = self.text(word);
        NAMES.iter().find(|name| name.0 == text).map(|name| name.1)
    }

    pub(super) fn next_in_line(&mut self) -> Token {
        self.lexer.next_in_line(self.context.names)
    }

    pub(super) fn expect(&mut self, kind: TokenKind, wanted: &str) -> Outcome<Token> {
        let token = self.next_in_line();
        if token.kind == kind { Ok(token) } else { Err(self.expected(wanted, token)) }
    }

    pub(super) fn end_of_line(&mut self) -> Outcome {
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

    fn error(&mut self, hash: Token) -> Outcome {
        let tokens = self.rest_of_line();
        let message = format!("#error {}", self.spell(&tokens));
        let end = self.lexer.offset();
        self.report_range(code::ERROR_DIRECTIVE, hash.offset..end, message.trim_end());
        Ok(())
    }

    fn pragma(&mut self, hash: Token) -> Outcome {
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
            // No driver knows these, and some refuse their characters.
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

    /// The pragma goes before a file's name, but must agree with a stage that the user gave.
    fn set_stage(&mut self, word: Token) -> Outcome {
        let keys = Vec::from_iter(Stage::ALL.iter().map(|&stage| (stage.key(), stage)));
        let stage = Stage::from_word(self.text(word))
            .map_or_else(|| choose("stage", self.text(word), &keys).map_err(String::from), Ok);
        let stage = stage.and_then(|stage| match self.source.stage.filter(|&given| given != stage) {
            Some(given) => Err(format!("this source was given as a {given} shader, not a {stage} shader")),
            None => Ok(stage),
        });
        self.stage.get_or_insert(self.language.stage);
        self.language.stage = stage.map_err(|message| self.fail(code::UNKNOWN_STAGE, word, message))?;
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
