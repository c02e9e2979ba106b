//! Splits one text into tokens.
//!
//! The lexer works on a copy that has no line continuations and ends in a NUL, so its loops test for neither.

use crate::source::{Name, Names, Token, TokenKind, extend_key};

/// The bits of [`Token::flags`].
pub mod flag {
    /// Blank space or a comment comes before it.
    pub const SPACED: u8 = 1;
    /// It is the first on its line.
    pub const STARTS_LINE: u8 = 2;
    /// It names a macro that was being expanded, and so is never expanded itself.
    pub const FROZEN: u8 = 4;
    /// In a macro's body, it names the parameter whose index is its `expansion`.
    pub const PARAMETER: u8 = 8;
    /// It is no token, but marks the end of the body of the macro whose index is its `expansion`.
    pub const CLOSES_MACRO: u8 = 16;
}

#[derive(Clone, Copy)]
enum Class {
    Letter,
    Digit,
    Blank,
    Break,
    Slash,
    Dot,
    /// A punctuator that starts no longer one.
    Single(TokenKind),
    /// One that can be followed by `=`, or be doubled: its kinds alone, with `=`, and doubled. `End` is none.
    Operator(TokenKind, TokenKind, TokenKind),
    Other,
}

static CLASSES: [Class; 256] = {
    let mut classes = [Class::Other; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte] = class_of(byte as u8);
        byte += 1;
    }
    classes
};

const fn class_of(byte: u8) -> Class {
    use TokenKind::*;
    match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => Class::Letter,
        b'0'..=b'9' => Class::Digit,
        b' ' | b'\t' | 0x0b | 0x0c => Class::Blank,
        b'\n' | b'\r' => Class::Break,
        b'/' => Class::Slash,
        b'.' => Class::Dot,
        b'(' => Class::Single(LeftParen),
        b')' => Class::Single(RightParen),
        b'[' => Class::Single(LeftBracket),
        b']' => Class::Single(RightBracket),
        b'{' => Class::Single(LeftBrace),
        b'}' => Class::Single(RightBrace),
        b',' => Class::Single(Comma),
        b':' => Class::Single(Colon),
        b';' => Class::Single(Semicolon),
        b'?' => Class::Single(Question),
        b'~' => Class::Single(Tilde),
        b'+' => Class::Operator(Plus, PlusEqual, PlusPlus),
        b'-' => Class::Operator(Minus, MinusEqual, MinusMinus),
        b'*' => Class::Operator(Star, StarEqual, End),
        b'%' => Class::Operator(Percent, PercentEqual, End),
        b'!' => Class::Operator(Bang, BangEqual, End),
        b'=' => Class::Operator(Equal, EqualEqual, End),
        b'&' => Class::Operator(Amp, AmpEqual, AmpAmp),
        b'|' => Class::Operator(Pipe, PipeEqual, PipePipe),
        b'^' => Class::Operator(Caret, CaretEqual, CaretCaret),
        b'<' => Class::Operator(Less, LessEqual, ShiftLeft),
        b'>' => Class::Operator(Greater, GreaterEqual, ShiftRight),
        b'#' => Class::Operator(Hash, End, HashHash),
        _ => Class::Other,
    }
}

/// How far the lexer reads before it gives `End`.
#[derive(Clone, Copy)]
pub enum Reach {
    /// To the end of the text.
    Text,
    /// To the end of the line, which it does not pass.
    Line,
}

/// A position in one text.
#[derive(Default)]
pub struct Lexer {
    text: Box<str>,
    end: usize,
    position: usize,
    /// What turns a position into an offset: the file's base, and the bytes left out so far.
    shift: u32,
    /// The position and length of each run of bytes that was left out.
    gaps: Vec<(usize, u32)>,
    passed_gaps: usize,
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
        let shift = base + (source.len() - rest.len()) as u32;
        let (mut text, mut gaps) = (String::with_capacity(rest.len() + 1), Vec::new());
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
        let continuation = gaps.first().map(|gap| shift + gap.0 as u32);
        Lexer { end: text.len() - 1, text: text.into(), shift, gaps, continuation, ..Lexer::default() }
    }

    /// The next token.
    #[inline(always)]
    pub fn next(&mut self, names: &mut Names, reach: Reach) -> Token {
        let bytes = self.text.as_bytes();
        let mut start = self.position;
        let mut flags = if start == 0 { flag::STARTS_LINE } else { 0 };
        let (mut end, mut name);
        let kind = loop {
            let byte = bytes[start];
            (end, name) = (start + 1, Name::EMPTY);
            match CLASSES[byte as usize] {
                Class::Blank => {}
                Class::Single(kind) => break kind,
                Class::Letter => {
                    let mut key = byte as u64;
                    while let Class::Letter | Class::Digit = CLASSES[bytes[end] as usize] {
                        key = extend_key(key, bytes[end]);
                        end += 1;
                    }
                    name = names.intern_keyed(&self.text, start..end, key);
                    break TokenKind::Word;
                }
                Class::Break if matches!(reach, Reach::Text) => flags |= flag::STARTS_LINE,
                Class::Dot if !bytes[end].is_ascii_digit() => break TokenKind::Dot,
                Class::Digit | Class::Dot => {
                    let key;
                    (end, key) = number(bytes, start);
                    name = names.intern_keyed(&self.text, start..end, key);
                    break TokenKind::Number;
                }
                Class::Operator(alone, with_equal, doubled) => {
                    break operator(bytes, &mut end, [alone, with_equal, doubled]);
                }
                Class::Slash if !matches!(bytes[end], b'/' | b'*') => {
                    break operator(bytes, &mut end, [TokenKind::Slash, TokenKind::SlashEqual, TokenKind::End]);
                }
                Class::Slash => match self.comment_end(start) {
                    Some(after) => end = after,
                    None => return self.leave_unclosed(start),
                },
                Class::Break | Class::Other => return self.rare(names, start, flags),
            }
            start = end;
            flags |= flag::SPACED;
        };
        self.position = end;
        Token { kind, name, offset: self.offset_of(start), expansion: 0, flags }
    }

    /// The next token of this line. Directives are few, so they share one copy of [`Lexer::next`].
    pub fn next_in_line(&mut self, names: &mut Names) -> Token {
        self.next(names, Reach::Line)
    }

    /// The end of a line or the text, a string, or a stray character.
    fn rare(&mut self, names: &mut Names, start: usize, flags: u8) -> Token {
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
    fn leave_unclosed(&mut self, start: usize) -> Token {
        self.unclosed_comment = Some(self.offset_of(start));
        self.position = self.end;
        Token { kind: TokenKind::End, name: Name::EMPTY, offset: self.offset(), expansion: 0, flags: 0 }
    }

    /// Goes to the end of this line, without making tokens.
    pub fn skip_line(&mut self) {
        self.skip(Reach::Line);
    }

    /// Goes to the end of the line before the next directive, or to the end of the text.
    pub fn skip_to_directive(&mut self) {
        self.skip(Reach::Text);
    }

    fn skip(&mut self, reach: Reach) {
        let (bytes, end) = (self.text.as_bytes(), self.end);
        let mut at = self.position;
        // Where the present line starts, while it has held nothing but blanks and comments.
        let mut empty_since = if at == 0 { Some(0) } else { None };
        while at < end {
            match bytes[at] {
                b'\n' | b'\r' if matches!(reach, Reach::Line) => break,
                b'\n' | b'\r' => empty_since = Some(at),
                b' ' | b'\t' | 0x0b | 0x0c => {}
                b'/' if matches!(bytes[at + 1], b'/' | b'*') => match self.comment_end(at) {
                    Some(after) => at = after - 1,
                    None => {
                        self.leave_unclosed(at);
                        return;
                    }
                },
                b'#' if let Some(start) = empty_since => {
                    at = start;
                    break;
                }
                _ => empty_since = None,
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
        self.shift -= self.gaps[..self.passed_gaps].iter().map(|gap| gap.1).sum::<u32>();
        (self.position, self.passed_gaps, self.next_gap) = (0, 0, 0);
    }

    /// The offset of the first byte that has not been read.
    pub fn offset(&mut self) -> u32 {
        self.offset_of(self.position)
    }

    /// Positions must be asked for in order.
    #[inline(always)]
    fn offset_of(&mut self, position: usize) -> u32 {
        if position >= self.next_gap {
            self.pass_gaps(position);
        }
        position as u32 + self.shift
    }

    #[cold]
    fn pass_gaps(&mut self, position: usize) {
        while let Some((_, length)) = self.gaps.get(self.passed_gaps).filter(|gap| gap.0 <= position) {
            self.shift += length;
            self.passed_gaps += 1;
        }
        self.next_gap = self.gaps.get(self.passed_gaps).map_or(usize::MAX, |gap| gap.0);
    }
}

/// The kind of the operator whose first byte is just before `end`, which is moved past the rest.
#[inline(always)]
fn operator(bytes: &[u8], end: &mut usize, [alone, with_equal, doubled]: [TokenKind; 3]) -> TokenKind {
    let second = bytes[*end];
    let (kind, more) = match (with_equal, doubled) {
        (TokenKind::End, _) if second == b'=' => (alone, 0),
        _ if second == b'=' => (with_equal, 1),
        (_, TokenKind::End) => (alone, 0),
        _ if second != bytes[*end - 1] => (alone, 0),
        (_, TokenKind::ShiftLeft) if bytes[*end + 1] == b'=' => (TokenKind::ShiftLeftEqual, 2),
        (_, TokenKind::ShiftRight) if bytes[*end + 1] == b'=' => (TokenKind::ShiftRightEqual, 2),
        _ => (doubled, 1),
    };
    *end += more;
    kind
}

/// The end and the key of the number at `start`. Unlike in C, `0xE+1` and `1.0.xx` are three tokens each.
#[inline(always)]
fn number(bytes: &[u8], start: usize) -> (usize, u64) {
    let (mut end, mut key, mut only_digits) = (start, 0, true);
    loop {
        let byte = bytes[end];
        match CLASSES[byte as usize] {
            Class::Digit => {}
            Class::Letter => only_digits = false,
            Class::Dot if only_digits => only_digits = false,
            Class::Operator(TokenKind::Plus | TokenKind::Minus, ..)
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
