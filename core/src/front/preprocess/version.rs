//! `#version`, and which versions each API takes.

use super::directive::DirectiveKind;
use super::lexer::LexUntil;
use super::{Fallible, Preprocessor, Reported, code};
use crate::language::{Api, Profile, Version};
use crate::options::Linkage;
use crate::source::{Token, TokenKind};

impl Preprocessor<'_, '_> {
    /// Settles the version, and leaves the lexer after the `#version` line or else at the start.
    pub(super) fn read_version(&mut self) {
        let (api, options) = (self.language.api, self.context.options);
        let target = self.environment.target.filter(|_| options.is_portable);
        let of_target = target.and_then(|target| target.language(self.language.stage)).map(|language| language.version);
        self.language.version = of_target.or(options.version).unwrap_or(default_version(api, options.linkage));
        // No file is open yet, so this starts the first.
        self.leave_file();
        let line = self.find_version_line();
        self.unit.takes_version = line.is_none();
        self.unit.asks_target = line.is_none() && options.is_portable;
        match line {
            Some(hash) if self.version(hash).is_err() => self.halt(),
            None if let Some(message) = why_unsupported(api, self.language.version) => {
                self.context.report_at(code::BAD_VERSION, None, message);
                self.halt();
            }
            _ => {}
        }
        self.unit.language = self.language;
    }

    /// Takes `#version` if only comments, in this text or those before, come ahead of it.
    fn find_version_line(&mut self) -> Option<Token> {
        loop {
            let first = self.lexer.next(self.context.names, LexUntil::EndOfText);
            match first.kind {
                TokenKind::End if self.leave_file() => continue,
                TokenKind::End => return None,
                TokenKind::Hash => {
                    let word = self.next_in_line();
                    if self.directive_kind(word) == Some(DirectiveKind::Version) {
                        return Some(first);
                    }
                }
                _ => {}
            }
            self.lexer.rewind();
            return None;
        }
    }

    fn version(&mut self, hash: Token) -> Fallible {
        let number = self.next_in_line();
        let digits = self.text(number);
        if number.kind != TokenKind::Number
            || digits.starts_with('0')
            || !digits.bytes().all(|byte| byte.is_ascii_digit())
        {
            return Err(self.expected("a version's number", number));
        }
        let profile = self.next_in_line();
        match profile.kind {
            TokenKind::End => {}
            TokenKind::Word => self.end_of_line()?,
            _ => return Err(self.expected("`core`, `compatibility` or `es`", profile)),
        }
        let version = match [self.text(number), self.text(profile)].join(" ").trim_end().parse::<Version>() {
            Ok(version) => version,
            Err(unknown) => return Err(self.fail(code::BAD_VERSION, number, String::from(unknown))),
        };
        if let Some(message) = why_unsupported(self.language.api, version) {
            return Err(self.fail(code::BAD_VERSION, number, message));
        }
        self.language.version = version;
        if self.language.is_es() && self.language.version.number >= 300 && self.line_and_file().0 > 1 {
            let message = format!("`#version {}` must be on the first line", self.language.version);
            self.report(code::MISPLACED_DIRECTIVE, number, message)
                .note("in GLSL ES, not even a comment may come first");
        }
        self.list_version(hash);
        Ok(())
    }

    /// Reports a late `#version` and gives up, as what follows was written for another version than the one in force.
    pub(super) fn misplaced_version(&mut self, word: Token) -> Reported {
        self.fail(code::MISPLACED_DIRECTIVE, word, "`#version` must come once, before everything but comments");
        self.halt();
        Reported
    }
}

fn default_version(api: Api, linkage: Linkage) -> Version {
    match api {
        // A header has the version of whatever includes it, so it is given one that has nearly everything.
        Api::Gl if linkage == Linkage::Header => Version::desktop(460),
        Api::WebGl if linkage == Linkage::Header => Version::es(300),
        Api::Gl => Version::desktop(110),
        Api::WebGl => Version::es(100),
        Api::Vulkan => Version::desktop(450),
    }
}

/// Why `api` does not take `version`.
fn why_unsupported(api: Api, version: Version) -> Option<String> {
    let (name, taken) = match (api, version.profile, version.number) {
        (Api::Gl, ..) | (Api::WebGl, Profile::Es, ..=300) => return None,
        (Api::Vulkan, Profile::Es, 310..) | (Api::Vulkan, Profile::Core, _) => return None,
        (Api::WebGl, ..) => ("WebGL", "`100` and `300 es`"),
        (Api::Vulkan, ..) => ("Vulkan", "`140` and later in the core profile, and `310 es` and later"),
    };
    Some(format!("{name} does not take `#version {version}`, only {taken}"))
}
