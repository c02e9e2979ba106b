//! Strings, which may be built with `concat!` and `env!`.
//!
//! A procedural macro gets its arguments unexpanded, so it evaluates these two itself.

use proc_macro_error3::Diagnostic;
use proc_macro2::{Literal, Span, TokenStream, TokenTree};
use syn::Lit;

use super::syntax::{Phrase, error, is_punct};

/// The value of a string expression.
pub(crate) struct Text {
    pub value: String,
    /// The place of its last literal. The file of that literal is the one that a relative path starts from.
    pub span: Span,
    /// The token, if the expression is a single literal.
    pub literal: Option<Literal>,
}

impl Text {
    /// Evaluates `phrase`, and adds the variables that it reads to `environment`.
    pub(super) fn parse(phrase: &Phrase, expected: &str, environment: &mut Vec<String>) -> Result<Text, Diagnostic> {
        if let Some(Lit::Str(string)) = phrase.literal() {
            return Ok(Text { value: string.value(), span: string.span(), literal: Some(string.token()) });
        }
        match macro_call(phrase) {
            Some((name, arguments)) if name == "concat" => concat(phrase, arguments, environment),
            Some((name, arguments)) if name == "env" => env(phrase, arguments, environment),
            Some((name, _)) if name == "include_str" => Err(phrase
                .error("`include_str!` cannot be used here")
                .help("give the path itself to `include_shader!`, or use `#include`".into())),
            Some((name, _)) => Err(phrase.error(format!("`{name}!` cannot be used here; `concat!` and `env!` can"))),
            None => match &phrase.tokens[..] {
                [TokenTree::Literal(_) | TokenTree::Group(_), next, ..] => Err(error(next.span(), "expected `,`")),
                _ => Err(phrase.error(format!("expected {expected}"))),
            },
        }
    }

    /// Whether `phrase` is meant as a string expression.
    pub(super) fn is_text(phrase: &Phrase) -> bool {
        matches!(phrase.literal(), Some(Lit::Str(_))) || macro_call(phrase).is_some()
    }
}

/// The name and arguments of `name!(...)` or `std::name!(...)`.
fn macro_call(phrase: &Phrase) -> Option<(String, TokenStream)> {
    let [path @ .., TokenTree::Ident(name), bang, TokenTree::Group(arguments)] = &phrase.tokens[..] else {
        return None;
    };
    let is_path = path.iter().all(|token| matches!(token, TokenTree::Ident(_)) || is_punct(token, ':'));
    (is_path && is_punct(bang, '!')).then(|| (name.to_string(), arguments.stream()))
}

fn concat(call: &Phrase, arguments: TokenStream, environment: &mut Vec<String>) -> Result<Text, Diagnostic> {
    let mut whole = Text { value: String::new(), span: call.tokens[0].span(), literal: None };
    for argument in Phrase::split(arguments) {
        match argument.literal() {
            Some(Lit::Int(number)) => whole.value += number.base10_digits(),
            Some(Lit::Float(number)) => whole.value += number.base10_digits(),
            Some(Lit::Char(character)) => whole.value.push(character.value()),
            _ => {
                let part = Text::parse(&argument, "a literal", environment)?;
                whole.value += &part.value;
                whole.span = part.span;
            }
        }
    }
    Ok(whole)
}

fn env(call: &Phrase, arguments: TokenStream, environment: &mut Vec<String>) -> Result<Text, Diagnostic> {
    let arguments = Phrase::split(arguments);
    let name = arguments.first().ok_or_else(|| call.error("`env!` needs the name of a variable"))?;
    let name = Text::parse(name, "the name of a variable, as a string", environment)?;
    let value =
        std::env::var(&name.value).map_err(|cause| call.error(format!("cannot read `{}`: {cause}", name.value)))?;
    environment.push(name.value);
    Ok(Text { value, span: name.span, literal: None })
}
