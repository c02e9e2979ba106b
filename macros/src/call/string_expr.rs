//! String expressions, which may be built with `concat!` and `env!`.
//!
//! A procedural macro gets its arguments unexpanded, so it evaluates these two itself.

use super::diagnostic::{Diagnostic, error};
use proc_macro2::{Literal, Span, TokenStream, TokenTree};
use syn::Lit;

use super::syntax::{TokenRun, is_punct};

/// The value of a string expression.
pub(crate) struct StringExpr {
    pub value: String,
    /// The place of its last literal. The file of that literal is the one that a relative path starts from.
    pub span: Span,
    /// The token, if the expression is a single literal.
    pub literal: Option<Literal>,
}

impl StringExpr {
    /// Evaluates `run`, and adds the variables that it reads to `environment`.
    pub(super) fn parse(
        run: &TokenRun,
        expected: &str,
        environment: &mut Vec<String>,
    ) -> Result<StringExpr, Diagnostic> {
        if let Some(Lit::Str(string)) = run.literal() {
            return Ok(StringExpr { value: string.value(), span: string.span(), literal: Some(string.token()) });
        }
        match macro_call(run) {
            Some((name, arguments)) if name == "concat" => concat(run, arguments, environment),
            Some((name, arguments)) if name == "env" => env(run, arguments, environment),
            Some((name, _)) if name == "include_str" => Err(run
                .error("`include_str!` cannot be used here")
                .help("give the path itself to `include_shader!`, or use `#include`".into())),
            Some((name, _)) => Err(run.error(format!("`{name}!` cannot be used here; `concat!` and `env!` can"))),
            None => match &run.tokens[..] {
                [TokenTree::Literal(_) | TokenTree::Group(_), next, ..] => Err(error(next.span(), "expected `,`")),
                _ => Err(run.error(format!("expected {expected}"))),
            },
        }
    }

    /// Whether `run` is meant as a string expression.
    pub(super) fn is_string(run: &TokenRun) -> bool {
        matches!(run.literal(), Some(Lit::Str(_))) || macro_call(run).is_some()
    }
}

/// The name and arguments of `name!(...)` or `std::name!(...)`.
fn macro_call(run: &TokenRun) -> Option<(String, TokenStream)> {
    let [path @ .., TokenTree::Ident(name), bang, TokenTree::Group(arguments)] = &run.tokens[..] else {
        return None;
    };
    let is_path = path.iter().all(|token| matches!(token, TokenTree::Ident(_)) || is_punct(token, ':'));
    (is_path && is_punct(bang, '!')).then(|| (name.to_string(), arguments.stream()))
}

fn concat(call: &TokenRun, arguments: TokenStream, environment: &mut Vec<String>) -> Result<StringExpr, Diagnostic> {
    let mut whole = StringExpr { value: String::new(), span: call.tokens[0].span(), literal: None };
    for argument in TokenRun::split(arguments) {
        match argument.literal() {
            Some(Lit::Int(number)) => whole.value += number.base10_digits(),
            Some(Lit::Float(number)) => whole.value += number.base10_digits(),
            Some(Lit::Char(character)) => whole.value.push(character.value()),
            _ => {
                let part = StringExpr::parse(&argument, "a literal", environment)?;
                whole.value += &part.value;
                whole.span = part.span;
            }
        }
    }
    Ok(whole)
}

fn env(call: &TokenRun, arguments: TokenStream, environment: &mut Vec<String>) -> Result<StringExpr, Diagnostic> {
    let arguments = TokenRun::split(arguments);
    let name = arguments.first().ok_or_else(|| call.error("`env!` needs the name of a variable"))?;
    let name = StringExpr::parse(name, "the name of a variable, as a string", environment)?;
    let value =
        std::env::var(&name.value).map_err(|cause| call.error(format!("cannot read `{}`: {cause}", name.value)))?;
    environment.push(name.value);
    Ok(StringExpr { value, span: name.span, literal: None })
}
