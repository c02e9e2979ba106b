//! The names that minified code may use.

use super::builtins::Builtin;
use super::keyword;
use super::layout::LayoutKey;

/// The characters of a name, commonest in GLSL first, which is what compresses best.
const LETTERS: &[u8; 52] = b"etxoarvniclsmfudypzgwbhkqjCTPMSDLNFIERAOBVGUHWXYZKQJ";
const DIGITS: &[u8; 10] = b"2340156789";

/// The names that are legal in every version, shortest first.
#[derive(Clone, Default)]
pub struct ShortNames(usize);

impl ShortNames {
    pub fn take(&mut self) -> String {
        loop {
            let mut name = String::from(LETTERS[self.0 % LETTERS.len()] as char);
            let mut rest = self.0 / LETTERS.len();
            while rest > 0 {
                let index = (rest - 1) % (LETTERS.len() + DIGITS.len());
                name.push(*LETTERS.get(index).unwrap_or_else(|| &DIGITS[index - LETTERS.len()]) as char);
                rest = (rest - 1) / (LETTERS.len() + DIGITS.len());
            }
            self.0 += 1;
            // Some drivers take a word of `layout(...)`, such as `r8`, for a keyword.
            let is_layout_word = || LayoutKey::all().any(|key| key.name().eq_ignore_ascii_case(&name));
            if name.len() == 1
                || !(keyword::is_reserved(&name) || Builtin::from_name(&name).is_some() || is_layout_word())
            {
                return name;
            }
        }
    }

    /// The next name that starts with a capital, which leaves the small letters to the locals of every stage.
    pub fn take_capitalized(&mut self) -> String {
        loop {
            let name = self.take();
            if name.as_bytes()[0].is_ascii_uppercase() {
                return name;
            }
        }
    }
}
