//! Reading a word that has to be one of a few, and suggesting what a misspelt one was meant to be.

use std::fmt;

/// Why a text is not a value of an option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    message: String,
}

impl ParseError {
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> ParseError {
        ParseError { message: message.into() }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ParseError {}

/// So that `?` goes on working in a function whose error is a `String`.
impl From<ParseError> for String {
    fn from(error: ParseError) -> String {
        error.message
    }
}

/// The value that `word` names among `choices`. The error offers the nearest choice, or else all of them.
pub fn choose<T: Copy>(what: &str, word: &str, choices: &[(&str, T)]) -> Result<T, ParseError> {
    let names = choices.iter().map(|choice| choice.0);
    choices.iter().find(|choice| choice.0 == word).map(|choice| choice.1).ok_or_else(|| {
        ParseError::new(match nearest(word, names.clone()) {
            Some(name) => format!("unknown {what} `{word}`; did you mean `{name}`?"),
            None => format!("unknown {what} `{word}`; expected one of `{}`", names.collect::<Vec<_>>().join("`, `")),
        })
    })
}

/// The candidate that `word` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing two words takes the product of their lengths.
    const LONGEST: usize = 100;
    if word.len() > LONGEST {
        return None;
    }
    let reach = word.len().div_ceil(3);
    let near = candidates.into_iter().filter(|candidate| candidate.len().abs_diff(word.len()) <= reach);
    let scored = near.map(|candidate| (strsim::osa_distance(word, candidate), candidate));
    scored.filter(|&(distance, _)| distance <= reach && distance < word.len()).min().map(|(_, candidate)| candidate)
}
