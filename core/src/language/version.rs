//! GLSL versions.

use std::fmt;
use std::str::FromStr;

use crate::diagnostics::ParseError;

/// The family of a version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Profile {
    /// GLSL ES.
    Es,
    /// Desktop GLSL from 1.40, without the deprecated features.
    Core,
    /// Desktop GLSL with the deprecated features: all of it before 1.40.
    Compatibility,
}

/// What a `#version` line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Version {
    /// The number, as `330`.
    pub number: u16,
    /// The family.
    pub profile: Profile,
}

impl Version {
    /// The numbers of GLSL ES.
    pub const ES_NUMBERS: [u16; 4] = [100, 300, 310, 320];
    /// The numbers of desktop GLSL.
    pub const DESKTOP_NUMBERS: [u16; 13] = [110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460];

    /// A version of GLSL ES.
    pub const fn es(number: u16) -> Version {
        Version { number, profile: Profile::Es }
    }

    /// The desktop version that a bare `#version number` means.
    pub const fn desktop(number: u16) -> Version {
        Version { number, profile: if number < 140 { Profile::Compatibility } else { Profile::Core } }
    }
}

/// Writes the shortest text that can follow `#version`.
impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.number, self.profile) {
            (number @ 300.., Profile::Es) => write!(f, "{number} es"),
            (number @ 150.., Profile::Compatibility) => write!(f, "{number} compatibility"),
            (number, _) => write!(f, "{number}"),
        }
    }
}

/// Reads what follows `#version`. The space before the profile may be left out.
impl FromStr for Version {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (digits, profile) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let number = digits.parse().unwrap_or(0);
        let (is_es, is_desktop) = (Self::ES_NUMBERS.contains(&number), Self::DESKTOP_NUMBERS.contains(&number));
        match (number, profile.trim()) {
            _ if !is_es && !is_desktop => Err(ParseError::new(format!("`{text}` is not a GLSL version"))),
            (100, "") => Ok(Version::es(100)),
            (300.., "es") if is_es => Ok(Version::es(number)),
            (300.., _) if is_es => Err(ParseError::new(format!("version {number} is written `{number} es`"))),
            (_, "") | (150.., "core") => Ok(Version::desktop(number)),
            (150.., "compatibility") => Ok(Version { number, profile: Profile::Compatibility }),
            (_, profile) => Err(ParseError::new(format!("version {number} has no profile `{profile}`"))),
        }
    }
}
