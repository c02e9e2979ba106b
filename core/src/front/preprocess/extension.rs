//! `#extension` (GLSL 4.60, section 3.3).

use super::{Fallible, Preprocessor, code};
use crate::diagnostics::nearest;
use crate::language::{Api, Behavior, Directive, Extension, ExtensionSet};
use crate::source::{Name, Token, TokenKind};

/// Whether this extension only adds directives that the preprocessor carries out, so that no driver need have it.
pub(super) fn is_handled_here(name: &str) -> bool {
    matches!(
        name,
        "GL_GOOGLE_include_directive" | "GL_GOOGLE_cpp_style_line_directive" | "GL_ARB_shading_language_include"
    )
}

impl Preprocessor<'_, '_> {
    pub(super) fn is_required(&self, name: Name) -> bool {
        self.extensions.required.contains(&name)
    }

    pub(super) fn extension(&mut self, hash: Token) -> Fallible {
        let name = self.expect(TokenKind::Word, "an extension's name")?;
        self.expect(TokenKind::Colon, "`:`")?;
        let word = self.next_in_line();
        let behavior = match (self.text(word), self.text(name) == "all") {
            ("disable", _) => None,
            ("warn", _) => Some(Behavior::Warn),
            (_, true) => return Err(self.expected("`warn` or `disable` for `all`", word)),
            ("enable", _) => Some(Behavior::Enable),
            ("require", _) => Some(Behavior::Require),
            _ => return Err(self.expected("`require`, `enable`, `warn` or `disable`", word)),
        };
        self.end_of_line()?;
        if is_handled_here(self.text(name)) {
            self.unlist_directive(hash);
        } else {
            self.check_placement(name)?;
            self.keep_directive(name, behavior);
        }
        match behavior {
            Some(behavior) => self.enable(name, behavior),
            None if self.text(name) == "all" => self.extensions.enabled.clear(),
            None => self.extensions.enabled.retain(|enabled| enabled.name() != self.context.names.text(name.name)),
        }
        if self.text(name) == Extension::ARB_texture_rectangle.name() {
            self.unit.disables_rectangles = behavior.is_none();
        }
        self.apply_extensions();
        Ok(())
    }

    fn has_tokens(&self) -> bool {
        self.context.sources.tokens.len() > self.unit.tokens.first as usize
    }

    /// The specifications put `#extension` first. WebGL 1 and Vulkan's compilers take it anywhere.
    fn check_placement(&mut self, name: Token) -> Fallible {
        let is_lenient =
            matches!((self.language.api, self.language.version.number), (Api::Vulkan, _) | (Api::WebGl, 100));
        if self.has_tokens() && !is_lenient {
            return Err(self.fail(code::MISPLACED_DIRECTIVE, name, "`#extension` must come before any declaration"));
        }
        Ok(())
    }

    /// The output has one line for each extension that is on at any token.
    fn keep_directive(&mut self, name: Token, behavior: Option<Behavior>) {
        let has_tokens = self.has_tokens();
        let text = self.context.names.text(name.name);
        let directives = &mut self.unit.directives;
        let Some(behavior) = behavior else {
            // Code ahead of a `disable` may have used the extension, and then its line must stay.
            if !has_tokens {
                directives
                    .retain(|kept| !matches!(kept, Directive::Extension { name, .. } if name == text || text == "all"));
            }
            return;
        };
        let earlier = directives.iter_mut().find_map(|directive| match directive {
            Directive::Extension { name, behavior } if name == text => Some(behavior),
            _ => None,
        });
        match earlier {
            // The stronger behavior sorts first.
            Some(earlier) => *earlier = behavior.min(*earlier),
            None => directives.push(Directive::Extension { name: text.into(), behavior }),
        }
    }

    fn enable(&mut self, name: Token, behavior: Behavior) {
        if self.text(name) == "all" {
            let is_lacking = |extension: Extension| {
                self.context.names.find(extension.name()).is_some_and(|name| !self.supports(name))
            };
            let all =
                Extension::all().filter(|&extension| extension.is_available(&self.language) && !is_lacking(extension));
            self.extensions.enabled = all.collect();
        } else if !self.supports(name.name) && !is_handled_here(self.text(name)) {
            self.report_unsupported(name, behavior);
        } else if behavior == Behavior::Require || self.assumption_for(name.name) != Some(false) {
            // On a device that lacks the extension, `enable` does nothing and `require` fails the whole compile.
            if let Some(extension) = Extension::from_name(self.text(name))
                && !self.extensions.enabled.contains(&extension)
            {
                self.extensions.enabled.push(extension);
            }
            if behavior == Behavior::Require && !self.is_required(name.name) {
                self.extensions.required.push(name.name);
            }
        }
    }

    /// Recomputes the set of extensions with those that they imply, and tells the parser where it changes.
    fn apply_extensions(&mut self) {
        let mut set = ExtensionSet::default();
        for &extension in self.extensions.enabled.iter().flat_map(|own| own.implies().iter().chain([own])) {
            set.insert(extension);
        }
        if std::mem::replace(&mut self.language.extensions, set) == set {
            return;
        }
        // In WebGL the last line on an extension holds for the whole shader.
        if self.has_tokens() && self.language.api != Api::WebGl {
            self.unit.extension_changes.push((self.context.sources.tokens.len() as u32, set));
        } else {
            self.unit.language.extensions = set;
        }
    }

    #[cold]
    fn report_unsupported(&mut self, name: Token, behavior: Behavior) {
        let is_required = behavior == Behavior::Require;
        let is_known_absent = self.stated_support(name.name) == Some(false);
        if !is_required && (is_known_absent || self.context.reported() >= self.diagnostic_limit) {
            return;
        }
        let (text, version) = (self.text(name), self.language.version);
        let mut help = None;
        let message = match Extension::from_name(text) {
            _ if is_known_absent => {
                format!("`{text}` is required, but the options say that the device lacks it")
            }
            Some(extension) if extension.is_available(&self.language) => {
                format!("`{text}` needs a build of Glasswing with the feature `spirv`")
            }
            Some(_) => {
                let api = match self.language.api {
                    Api::Gl => "OpenGL",
                    Api::WebGl => "WebGL",
                    Api::Vulkan => "Vulkan",
                };
                format!("`{text}` is not available in `#version {version}` for {api}")
            }
            None if self.language.api == Api::Vulkan && Extension::is_foreign(text) => {
                help = Some(Extension::foreign_help(text));
                format!("`{text}` is one vendor's own extension, which Glasswing does not support")
            }
            None => {
                help = Some(match nearest(text, Extension::all().map(Extension::name)) {
                    Some(near) => format!("did you mean `{near}`? If not, list it in the `extensions` option"),
                    None => "if the device has it, list it in the `extensions` option".into(),
                });
                format!("unknown extension `{text}`")
            }
        };
        let code = if is_required { code::UNSUPPORTED_EXTENSION } else { code::IGNORED_EXTENSION };
        self.report(code, name, message).help = help;
    }
}
