//! Writes a preprocessed unit as text, for people to read.

use super::Unit;
use super::lexer::flag;
use crate::context::Context;
use crate::language::{Behavior, Directive};
use crate::source::TokenKind;

/// The version, the directives that are kept, and the tokens, with a line for each statement.
pub fn dump(context: &Context, unit: &Unit) -> String {
    let mut text = format!("#version {}\n", unit.language.version);
    for directive in &unit.directives {
        text += &match directive {
            Directive::Extension { name, behavior } => {
                let behavior = match behavior {
                    Behavior::Require => "require",
                    Behavior::Enable => "enable",
                    Behavior::Warn => "warn",
                };
                format!("#extension {name} : {behavior}\n")
            }
            Directive::InvariantAll(_) => "#pragma STDGL invariant(all)\n".into(),
            Directive::Pragma(pragma) => format!("#pragma {pragma}\n"),
        };
    }
    let (mut braces, mut parentheses) = (0usize, 0usize);
    let tokens = &context.sources.tokens[unit.tokens.first as usize..=unit.tokens.last as usize];
    for pair in tokens.windows(2) {
        let (token, next) = (pair[0], pair[1]);
        braces = braces.saturating_sub(usize::from(token.kind == TokenKind::RightBrace));
        if text.ends_with('\n') {
            text += &"    ".repeat(braces.min(16));
        }
        text += token.spelling(context.names);
        match token.kind {
            TokenKind::LeftBrace => braces += 1,
            TokenKind::LeftParen => parentheses += 1,
            TokenKind::RightParen => parentheses = parentheses.saturating_sub(1),
            _ => {}
        }
        let end = token.offset as usize + token.spelling(context.names).len();
        let were_joined = next.flags & flag::SPACED == 0 && next.offset as usize == end;
        text += match (token.kind, next.kind) {
            (_, TokenKind::End) => "\n",
            (_, TokenKind::Semicolon | TokenKind::Comma) => "",
            (TokenKind::Semicolon | TokenKind::LeftBrace | TokenKind::RightBrace, _) if parentheses == 0 => "\n",
            (TokenKind::LeftParen | TokenKind::LeftBracket, _)
            | (_, TokenKind::RightParen | TokenKind::RightBracket) => "",
            _ if were_joined => "",
            _ => " ",
        };
    }
    text
}
