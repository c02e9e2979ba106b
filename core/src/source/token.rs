//! Tokens and ranges of them.

use super::{Name, Names};

/// A preprocessed token.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// The spelling of a word, number or string.
    pub name: Name,
    /// Where it is spelled, counting through all the files of the compile.
    pub offset: u32,
    /// The macro expansion that produced it, or 0.
    pub expansion: u32,
    /// What only the preprocessor needs to know of it.
    pub(crate) flags: u8,
}

impl Token {
    /// Its text.
    pub fn spelling(self, names: &Names) -> &str {
        if self.name == Name::EMPTY { self.kind.text() } else { names.text(self.name) }
    }
}

/// A range of tokens, with both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The index of the first token.
    pub first: u32,
    /// The index of the last token.
    pub last: u32,
}

impl Span {
    /// The span of one token.
    #[inline(always)]
    pub fn at(token: u32) -> Span {
        Span { first: token, last: token }
    }

    /// From the start of this span to the end of `end`.
    pub fn to(self, end: Span) -> Span {
        Span { first: self.first, last: end.last }
    }
}

macro_rules! token_kinds {
    ($($kind:ident $text:literal)*) => {
        /// The kinds of token.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum TokenKind {
            /// An identifier or a keyword; which, depends on the version.
            Word,
            /// A preprocessing number, not yet known to be well formed.
            Number,
            /// Text in double quotes. Its name includes the quotes.
            String,
            /// A character that starts no token. The preprocessor reports it, so the parser sees none.
            Stray,
            /// The end of a unit.
            End,
            $(#[doc = concat!("`", $text, "`")] $kind,)*
        }

        impl TokenKind {
            /// The spelling of a punctuator; empty for the other kinds.
            pub fn text(self) -> &'static str {
                match self {
                    Self::Word | Self::Number | Self::String | Self::Stray | Self::End => "",
                    $(Self::$kind => $text,)*
                }
            }
        }
    };
}

token_kinds! {
    LeftParen "(" RightParen ")" LeftBracket "[" RightBracket "]" LeftBrace "{" RightBrace "}"
    Dot "." Comma "," Colon ":" Semicolon ";" Question "?" Hash "#" HashHash "##"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" Bang "!" Tilde "~" PlusPlus "++" MinusMinus "--"
    Amp "&" Pipe "|" Caret "^" AmpAmp "&&" PipePipe "||" CaretCaret "^^" ShiftLeft "<<" ShiftRight ">>"
    Less "<" Greater ">" LessEqual "<=" GreaterEqual ">=" EqualEqual "==" BangEqual "!="
    Equal "=" PlusEqual "+=" MinusEqual "-=" StarEqual "*=" SlashEqual "/=" PercentEqual "%="
    AmpEqual "&=" PipeEqual "|=" CaretEqual "^=" ShiftLeftEqual "<<=" ShiftRightEqual ">>="
}
