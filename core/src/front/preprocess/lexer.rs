//! Splits one text into tokens.
//!
//! The lexer works on a copy that has no line continuations and ends in a NUL, so its loops test for neither. They
//! index bytes by hand, because a macro runs at `opt-level = 0`, where each iterator step is several calls.

use crate::source::{Name, Names, Token, TokenKind, extend_key};

/// The bits of [`Token::flags`].
pub mod flag {
    /// Blank space or a comment comes before it.
    pub const SPACED: u8 = 1;
    /// It is the first on its line.
    pub const STARTS_LINE: u8 = 2;
    /// It named a macro during that macro's own expansion, and so is never expanded, even when rescanned later.
    pub const NO_EXPAND: u8 = 4;
    /// In a macro's body, it names the parameter whose index is its `expansion`.
    pub const PARAMETER: u8 = 8;
    /// Not a token, but a marker for the end of a macro's body. Its `expansion` is the macro's index.
    pub const CLOSES_MACRO: u8 = 16;
}

#[derive(Clone, Copy)]
enum CharClass {
    Letter,
    Digit,
    Blank,
    Break,
    Slash,
    Dot,
    /// A punctuator that is not the start of a longer one.
    Single(TokenKind),
    /// The token kinds of an operator alone, followed by `=`, and doubled. `End` marks a form that does not exist.
    Operator(TokenKind, TokenKind, TokenKind),
    Other,
}

static CLASSES: [CharClass; 256] = {
    let mut classes = [CharClass::Other; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte] = class_of(byte as u8);
        byte += 1;
    }
    classes
};

const fn class_of(byte: u8) -> CharClass {
    use TokenKind::*;
    match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => CharClass::Letter,
        b'0'..=b'9' => CharClass::Digit,
        b' ' | b'\t' | 0x0b | 0x0c => CharClass::Blank,
        b'\n' | b'\r' => CharClass::Break,
        b'/' => CharClass::Slash,
        b'.' => CharClass::Dot,
        b'(' => CharClass::Single(LeftParen),
        b')' => CharClass::Single(RightParen),
        b'[' => CharClass::Single(LeftBracket),
        b']' => CharClass::Single(RightBracket),
        b'{' => CharClass::Single(LeftBrace),
        b'}' => CharClass::Single(RightBrace),
        b',' => CharClass::Single(Comma),
        b':' => CharClass::Single(Colon),
        b';' => CharClass::Single(Semicolon),
        b'?' => CharClass::Single(Question),
        b'~' => CharClass::Single(Tilde),
        b'+' => CharClass::Operator(Plus, PlusEqual, PlusPlus),
        b'-' => CharClass::Operator(Minus, MinusEqual, MinusMinus),
        b'*' => CharClass::Operator(Star, StarEqual, End),
        b'%' => CharClass::Operator(Percent, PercentEqual, End),
        b'!' => CharClass::Operator(Bang, BangEqual, End),
        b'=' => CharClass::Operator(Equal, EqualEqual, End),
        b'&' => CharClass::Operator(Amp, AmpEqual, AmpAmp),
        b'|' => CharClass::Operator(Pipe, PipeEqual, PipePipe),
        b'^' => CharClass::Operator(Caret, CaretEqual, CaretCaret),
        b'<' => CharClass::Operator(Less, LessEqual, ShiftLeft),
        b'>' => CharClass::Operator(Greater, GreaterEqual, ShiftRight),
        b'#' => CharClass::Operator(Hash, End, HashHash),
        _ => CharClass::Other,
    }
}

/// How far the lexer reads before it gives `End`.
#[derive(Clone, Copy)]
pub enum LexUntil {
    EndOfText,
    /// The line break is not consumed.
    EndOfLine,
}

/// A position in one text.
#[derive(Default)]
pub struct Lexer {
    text: Box<str>,
    end: usize,
    position: usize,
    /// Added to a position in `text` to give a source offset: the file's base, plus the bytes removed before here.
    offset_bias: u32,
    /// The position and length of each line continuation that was removed.
    gaps: Vec<(usize, u32)>,
    passed_gaps: usize,
    /// The first position at which `offset_bias` may be out of date.
    next_gap: usize,
    /// The offset of the first line continuation.
    pub continuation: Option<u32>,
    /// The offset of a `/*` that ran to the end of the text.
    pub unclosed_comment: Option<u32>,
}

impl Lexer {
    /// A lexer at the start of `source`, whose offsets count from `base`.
    pub fn new(source: &str, base: u32) -> Lexer {
        let mut rest = source.trim_start_matches('\u{feff}');
        let offset_bias = base + (source.len() - rest.len()) as u32;
        let (mut text, mut gaps) = (String::with_capacity(rest.len() + 1), Vec::new());
        // Lines are joined ahead of comments and tokens, so a continuation may split either (GLSL 4.60, section 3.2).
        while let Some((before, after)) = rest.split_once('\\') {
            text.push_str(before);
            rest = after.strip_prefix("\r\n").or_else(|| after.strip_prefix(['\n', '\r'])).unwrap_or(after);
            match after.len() - rest.len() {
                0 => text.push('\\'),
                length => gaps.push((text.len(), length as u32 + 1)),
            }
        }
        text.push_str(rest);
        text.push('\0');
        let continuation = gaps.first().map(|gap| offset_bias + gap.0 as u32);
        Lexer { end: text.len() - 1, text: text.into(), offset_bias, gaps, continuation, ..Lexer::default() }
    }

    /// The next token.
    #[inline(always)]
    pub fn next(&mut self, names: &mut Names, until: LexUntil) -> Token {
        let bytes = self.text.as_bytes();
        let mut start = self.position;
        let mut flags = if start == 0 { flag::STARTS_LINE } else { 0 };
        let (mut end, mut name);
        let kind = loop {
            let byte = bytes[start];
            (end, name) = (start + 1, Name::EMPTY);
            match CLASSES[byte as usize] {
                CharClass::Blank => {}
                CharClass::Single(kind) => break kind,
                CharClass::Letter => {
                    // The interner's hash key is built during the scan, which saves a second pass over the word.
                    let mut key = byte as u64;
                    while let CharClass::Letter | CharClass::Digit = CLASSES[bytes[end] as usize] {
                        key = extend_key(key, bytes[end]);
                        end += 1;
                    }
                    name = names.intern_keyed(&self.text, start..end, key);
                    break TokenKind::Word;
                }
                CharClass::Break if matches!(until, LexUntil::EndOfText) => flags |= flag::STARTS_LINE,
                CharClass::Dot if !bytes[end].is_ascii_digit() => break TokenKind::Dot,
                CharClass::Digit | CharClass::Dot => {
                    let key;
                    (end, key) = scan_number(bytes, start);
                    name = names.intern_keyed(&self.text, start..end, key);
                    break TokenKind::Number;
                }
                CharClass::Operator(alone, with_equal, doubled) => {
                    break scan_operator(bytes, &mut end, [alone, with_equal, doubled]);
                }
                CharClass::Slash if !matches!(bytes[end], b'/' | b'*') => {
                    break scan_operator(bytes, &mut end, [TokenKind::Slash, TokenKind::SlashEqual, TokenKind::End]);
                }
                CharClass::Slash => match self.comment_end(start) {
                    Some(after) => end = after,
                    None => return self.end_at_unclosed_comment(start),
                },
                CharClass::Break | CharClass::Other => return self.uncommon_token(names, start, flags),
            }
            start = end;
            flags |= flag::SPACED;
        };
        self.position = end;
        Token { kind, name, offset: self.offset_of(start), expansion: 0, flags }
    }

    /// The next token of this line. [`Lexer::next`] is always inlined, so directives share this one copy of it.
    pub fn next_in_line(&mut self, names: &mut Names) -> Token {
        self.next(names, LexUntil::EndOfLine)
    }

    /// The end of a line or the text, a string, or a stray character.
    fn uncommon_token(&mut self, names: &mut Names, start: usize, flags: u8) -> Token {
        let (kind, length) = match self.text.as_bytes()[start] {
            byte if start == self.end || matches!(byte, b'\n' | b'\r') => (TokenKind::End, 0),
            b'"' if let Some(length) = string_length(&self.text[start..]) => (TokenKind::String, length),
            _ => (TokenKind::Stray, self.text.ceil_char_boundary(start + 1) - start),
        };
        self.position = start + length;
        let name = if length == 0 { Name::EMPTY } else { names.intern(&self.text[start..self.position]) };
        Token { kind, name, offset: self.offset_of(start), expansion: 0, flags }
    }

    /// Where the comment at `start` ends, unless it is never closed.
    fn comment_end(&self, start: usize) -> Option<usize> {
        let (bytes, end) = (self.text.as_bytes(), self.end);
        let mut at = start + 2;
        if bytes[start + 1] == b'/' {
            // The first test alone passes nearly every byte.
            while bytes[at] > b'\r' || at < end && !matches!(bytes[at], b'\n' | b'\r') {
                at += 1;
            }
            return Some(at);
        }
        while at < end {
            if bytes[at] == b'*' && bytes[at + 1] == b'/' {
                return Some(at + 2);
            }
            at += 1;
        }
        None
    }

    #[cold]
    fn end_at_unclosed_comment(&mut self, start: usize) -> Token {
        self.unclosed_comment = Some(self.offset_of(start));
        self.position = self.end;
        Token { kind: TokenKind::End, name: Name::EMPTY, offset: self.offset(), expansion: 0, flags: 0 }
    }

    /// Goes to the end of this line, without making tokens.
    pub fn skip_line(&mut self) {
        self.skip(LexUntil::EndOfLine);
    }

    /// Goes to the end of the line before the next directive, or to the end of the text.
    pub fn skip_to_directive(&mut self) {
        self.skip(LexUntil::EndOfText);
    }

    fn skip(&mut self, until: LexUntil) {
        let (bytes, end) = (self.text.as_bytes(), self.end);
        let mut at = self.position;
        // Where the current line starts, while it has held nothing but blanks and comments.
        let mut blank_line_start = if at == 0 { Some(0) } else { None };
        while at < end {
            match bytes[at] {
                b'\n' | b'\r' if matches!(until, LexUntil::EndOfLine) => break,
                b'\n' | b'\r' => blank_line_start = Some(at),
                b' ' | b'\t' | 0x0b | 0x0c => {}
                b'/' if matches!(bytes[at + 1], b'/' | b'*') => match self.comment_end(at) {
                    Some(after) => at = after - 1,
                    None => {
                        self.end_at_unclosed_comment(at);
                        return;
                    }
                },
                b'#' if let Some(start) = blank_line_start => {
                    // Stop before the line break, so that `next` marks the `#` as the first token of its line.
                    at = start;
                    break;
                }
                _ => blank_line_start = None,
            }
            at += 1;
        }
        self.position = at;
    }

    /// Takes the text up to `closer` on this line, as in an `#include`, where `\` and `//` mean nothing.
    pub fn take_until(&mut self, closer: char) -> Option<&str> {
        let rest = &self.text[self.position..];
        let length = rest.find([closer, '\n', '\r']).filter(|&at| rest[at..].starts_with(closer))?;
        self.position += length + 1;
        Some(&rest[..length])
    }

    /// Goes back to the start of the text.
    pub fn rewind(&mut self) {
        self.offset_bias -= self.gaps[..self.passed_gaps].iter().map(|gap| gap.1).sum::<u32>();
        (self.position, self.passed_gaps, self.next_gap) = (0, 0, 0);
    }

    /// The offset of the first byte that has not been read.
    pub fn offset(&mut self) -> u32 {
        self.offset_of(self.position)
    }

    /// The source offset of a position in `text`. Positions must not decrease from call to call.
    #[inline(always)]
    fn offset_of(&mut self, position: usize) -> u32 {
        if position >= self.next_gap {
            self.pass_gaps(position);
        }
        position as u32 + self.offset_bias
    }

    #[cold]
    fn pass_gaps(&mut self, position: usize) {
        while let Some((_, length)) = self.gaps.get(self.passed_gaps).filter(|gap| gap.0 <= position) {
            self.offset_bias += length;
            self.passed_gaps += 1;
        }
        self.next_gap = self.gaps.get(self.passed_gaps).map_or(usize::MAX, |gap| gap.0);
    }
}

/// The kind of the operator whose first byte is just before `end`, which is moved past the rest.
#[inline(always)]
fn scan_operator(bytes: &[u8], end: &mut usize, [alone, with_equal, doubled]: [TokenKind; 3]) -> TokenKind {
    let second = bytes[*end];
    if second == b'=' && !matches!(with_equal, TokenKind::End) {
        *end += 1;
        return with_equal;
    }
    if second != bytes[*end - 1] || matches!(doubled, TokenKind::End) {
        return alone;
    }
    let (kind, more) = match (doubled, bytes[*end + 1]) {
        (TokenKind::ShiftLeft, b'=') => (TokenKind::ShiftLeftEqual, 2),
        (TokenKind::ShiftRight, b'=') => (TokenKind::ShiftRightEqual, 2),
        _ => (doubled, 1),
    };
    *end += more;
    kind
}

/// The end and the hash key of the number at `start`. Unlike in C, `0xE+1` and `1.0.xx` are three tokens each.
#[inline(always)]
fn scan_number(bytes: &[u8], start: usize) -> (usize, u64) {
    let (mut end, mut key, mut only_digits) = (start, 0, true);
    loop {
        let byte = bytes[end];
        match CLASSES[byte as usize] {
            CharClass::Digit => {}
            CharClass::Letter => only_digits = false,
            CharClass::Dot if only_digits => only_digits = false,
            // The sign of an exponent.
            CharClass::Operator(TokenKind::Plus | TokenKind::Minus, ..)
                if matches!(bytes[end - 1], b'e' | b'E') && !matches!(bytes[start + 1], b'x' | b'X') => {}
            _ => return (end, key),
        }
        key = extend_key(key, byte);
        end += 1;
    }
}

/// The length of the string that starts `text`, if it is closed on its line.
fn string_length(text: &str) -> Option<usize> {
    let mut escaped = false;
    let end = text[1..].find(|c| {
        let ends = matches!(c, '\n' | '\r') || c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        ends
    })?;
    text[1 + end..].starts_with('"').then_some(end + 2)
}
