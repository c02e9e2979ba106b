//! The shapes that a call is built from: lists, `name = value` pairs and words.

use glasswing_core::options::ParseError;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use syn::Lit;

use super::diagnostic::{Diagnostic, error_between};

/// The tokens between two commas, without the invisible groups that `macro_rules!` puts around its fragments.
pub(super) struct TokenRun {
    pub tokens: Vec<TokenTree>,
    /// Where an error goes if there are no tokens: on the `,` or `=` beside them.
    fallback_span: Span,
}

impl TokenRun {
    /// Splits a list at its commas. The last comma is optional.
    pub fn split(list: TokenStream) -> Vec<TokenRun> {
        let mut runs = Vec::new();
        let mut tokens = Vec::new();
        for token in list {
            if is_punct(&token, ',') {
                runs.push(TokenRun { tokens: std::mem::take(&mut tokens), fallback_span: token.span() });
            } else {
                push_visible(token, &mut tokens);
            }
        }
        if let Some(last) = tokens.last() {
            runs.push(TokenRun { fallback_span: last.span(), tokens });
        }
        runs
    }

    /// An error that underlines the whole run.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        let span = |token: Option<&TokenTree>| token.map_or(self.fallback_span, TokenTree::span);
        error_between(span(self.tokens.first()), span(self.tokens.last()), message)
    }

    /// This run, or an error if nothing stands ahead of its comma.
    pub fn non_empty(self) -> Result<TokenRun, Diagnostic> {
        if self.tokens.is_empty() { Err(self.error("this comma follows nothing")) } else { Ok(self) }
    }

    /// The index of the first `word`.
    pub fn find_word(&self, word: &str) -> Option<usize> {
        self.tokens.iter().position(|token| is_word(token, word))
    }

    /// The place of the `#`, if the run begins like a preprocessor directive.
    pub fn directive(&self) -> Option<Span> {
        match &self.tokens[..] {
            [hash, TokenTree::Ident(_), ..] if is_punct(hash, '#') => Some(hash.span()),
            _ => None,
        }
    }

    /// The brackets of the leading `#[...]` attributes, and what follows them.
    pub fn attributes(&self) -> (Vec<Group>, TokenRun) {
        let (mut attributes, mut rest) = (Vec::new(), &self.tokens[..]);
        while let [hash, TokenTree::Group(group), after @ ..] = rest
            && is_punct(hash, '#')
            && group.delimiter() == Delimiter::Bracket
        {
            attributes.push(group.clone());
            rest = after;
        }
        (attributes, TokenRun { tokens: rest.to_vec(), fallback_span: self.fallback_span })
    }

    /// The name, if this is `name = ...`.
    pub fn key(&self) -> Option<&Ident> {
        match &self.tokens[..] {
            [TokenTree::Ident(key), equals, ..] if is_punct(equals, '=') => Some(key),
            _ => None,
        }
    }

    /// What follows the `=` of a run that has a [`key`](Self::key).
    pub fn value(mut self) -> Result<TokenRun, Diagnostic> {
        let value = TokenRun { tokens: self.tokens.split_off(2), fallback_span: self.tokens[1].span() };
        if value.tokens.is_empty() { Err(value.error("expected a value after `=`")) } else { Ok(value) }
    }

    /// Reads `name` or `name = value`.
    pub fn named(self) -> Result<(Ident, Option<TokenRun>), Diagnostic> {
        match (self.key().cloned(), &self.tokens[..]) {
            (Some(name), _) => Ok((name, Some(self.value()?))),
            (None, [TokenTree::Ident(name)]) => Ok((name.clone(), None)),
            (None, _) => Err(self.error("expected `name` or `name = value`")),
        }
    }

    /// The group, if that is the whole run and has this delimiter.
    pub fn group(&self, delimiter: Delimiter) -> Option<&Group> {
        match &self.tokens[..] {
            [TokenTree::Group(group)] if group.delimiter() == delimiter => Some(group),
            _ => None,
        }
    }

    /// The items of `[a, b]`. Anything else is a list of one.
    pub fn list(self) -> Result<Vec<TokenRun>, Diagnostic> {
        match self.group(Delimiter::Bracket) {
            Some(group) => TokenRun::split(group.stream()).into_iter().map(TokenRun::non_empty).collect(),
            None => Ok(vec![self]),
        }
    }

    /// The same for a list that may not be empty.
    pub fn non_empty_list(self) -> Result<Vec<TokenRun>, Diagnostic> {
        let empty = self.error("this list needs at least one item");
        self.list().and_then(|items| if items.is_empty() { Err(empty) } else { Ok(items) })
    }

    /// The entries of `{ a, b = c }`.
    pub fn table(&self) -> Result<Vec<TokenRun>, Diagnostic> {
        let group = self.group(Delimiter::Brace).ok_or_else(|| self.error("expected a list in braces, `{ ... }`"))?;
        TokenRun::split(group.stream()).into_iter().map(TokenRun::non_empty).collect()
    }

    /// The literal, if that is the whole run.
    pub fn literal(&self) -> Option<Lit> {
        if let [TokenTree::Literal(literal)] = &self.tokens[..] { Some(Lit::new(literal.clone())) } else { None }
    }

    /// Gives one word, which may be quoted, to `read`. An error of `read` underlines the word.
    pub fn word<T>(&self, read: impl FnOnce(&str) -> Result<T, ParseError>) -> Result<T, Diagnostic> {
        let word = match (self.literal(), &self.tokens[..]) {
            (Some(Lit::Str(string)), _) => string.value(),
            (_, [word @ (TokenTree::Ident(_) | TokenTree::Literal(_))]) => word.to_string(),
            _ => return Err(self.error("expected one word or a string")),
        };
        read(&word).map_err(|message| self.error(message))
    }

    /// Reads a whole number that is not negative.
    pub fn number(&self) -> Result<u32, Diagnostic> {
        let number = if let Some(Lit::Int(number)) = self.literal() { number.base10_parse().ok() } else { None };
        number.ok_or_else(|| self.error(format!("expected a whole number from 0 to {}", u32::MAX)))
    }

    /// The run as a stream.
    pub fn stream(&self) -> TokenStream {
        self.tokens.iter().cloned().collect()
    }
}

/// Whether `token` is this identifier or keyword.
pub(crate) fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

/// Whether `token` is this punctuation mark.
pub(crate) fn is_punct(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

/// Appends `token`, or the contents of an invisible group.
fn push_visible(token: TokenTree, tokens: &mut Vec<TokenTree>) {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            group.stream().into_iter().for_each(|inner| push_visible(inner, tokens));
        }
        _ => tokens.push(token),
    }
}
