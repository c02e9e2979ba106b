//! `#include` and `#line`: moves between the files of a unit, and counts lines.

use std::sync::Arc;

use super::lexer::Lexer;
use super::state::OpenFile;
use super::{END, Fallible, Preprocessor, Reported, code};
use crate::language::Extension;
use crate::limits;
use crate::source::{File, Include, Token, TokenKind};

impl Preprocessor<'_, '_> {
    /// At the end of a file, resumes its includer or starts the source's next file. Returns whether there is one.
    pub(super) fn leave_file(&mut self) -> bool {
        if let Some(at) = self.lexer.unclosed_comment.take() {
            self.report_range(code::UNCLOSED_COMMENT, at..at + 2, "this comment is never closed");
            self.halt();
        }
        if self.halted {
            return false;
        }
        self.list_end_of_file();
        if let Some((lexer, conditionals)) = self.files.open.last_mut().and_then(|open| open.includer.take()) {
            self.files.open.pop();
            self.lexer = lexer;
            self.close_conditionals(conditionals);
            self.list_from_here();
            return true;
        }
        let Some(file) = self.source.files.get(self.files.started) else { return false };
        self.files.started += 1;
        self.files.open.clear();
        self.enter_file(file.clone(), None);
        true
    }

    fn enter_file(&mut self, file: Arc<File>, include: Option<Token>) {
        self.files.bytes += file.text.len();
        let base = self.context.sources.add(file.clone(), include.map(|token| token.offset));
        let Some(base) = base.filter(|_| self.files.bytes <= limits::SOURCE_BYTES) else {
            let message = format!("`{}` takes the shader past {} MiB of text", file.path, limits::SOURCE_BYTES >> 20);
            match include {
                Some(token) => self.report(code::TOO_LARGE, token, message),
                None => self.context.report_at(code::TOO_LARGE, None, message),
            };
            return self.halt();
        };
        let previous = std::mem::replace(&mut self.lexer, Lexer::new(&file.text, base));
        let includer = include.map(|_| (previous, self.conditionals.len()));
        self.files.open.push(OpenFile { file, base, includer, counted_to: 0, line: 1, number: 0 });
        self.list_from_here();
    }

    /// Carries out `#include`, which starts at `hash`.
    pub(super) fn include(&mut self, hash: Token) -> Fallible {
        let opener = self.next_in_line();
        // A path has no escapes, and a shader from Windows may separate it with `\`.
        let (name, angled) = match opener.kind {
            TokenKind::String => (self.text(opener).trim_matches('"').replace('\\', "/"), false),
            TokenKind::Less if let Some(name) = self.lexer.take_until('>') => (name.replace('\\', "/"), true),
            _ => return Err(self.expected("a file's name in `\"\"` or `<>`", opener)),
        };
        let offsets = opener.offset..self.lexer.offset();
        self.end_of_line()?;
        self.unlist_directive(hash);
        self.files.includes += 1;
        if self.files.includes > limits::INCLUDES {
            return Err(
                self.exceed_limit(opener, format!("the shader follows more than {} includes", limits::INCLUDES))
            );
        }
        let from = self.files.open.last().map_or("", |open| &open.file.path);
        match self.resolver.resolve(Include { name: &name, from, angled }) {
            Ok(file) if self.files.once.as_ref().is_some_and(|once| once.contains(&file.path)) => {}
            Ok(file) if self.files.open.len() > limits::INCLUDE_DEPTH => return Err(self.too_deep(&file, opener)),
            Ok(file) => {
                self.list_end_of_file();
                self.enter_file(file, Some(opener));
            }
            Err(reason) => {
                let message = format!("cannot include `{name}`");
                self.report_range(code::INCLUDE_NOT_FOUND, offsets, message).note(reason.to_string());
            }
        }
        Ok(())
    }

    /// A file may include itself under a guard, so a cycle shows only when the includes go too deep.
    #[cold]
    fn too_deep(&mut self, file: &File, at: Token) -> Reported {
        let paths: Vec<&str> = self.files.open.iter().map(|open| &*open.file.path).chain([&*file.path]).collect();
        let earlier_of = |last: usize| paths[..last].iter().position(|&path| path == paths[last]);
        let Some((first, last)) = (0..paths.len()).find_map(|last| Some((earlier_of(last)?, last))) else {
            return self.exceed_limit(at, format!("includes nest more than {} deep", limits::INCLUDE_DEPTH));
        };
        let message = format!("`{}` includes itself", paths[first]);
        let cycle = format!("the cycle is `{}`", paths[first..=last].join("` -> `"));
        // Point at the `#include` that first closes the cycle, and not at the one that hit the limit.
        let closing = self.files.open.get(last).and_then(|open| self.context.sources.include_of(open.base));
        let at = closing.map_or(at, |offset| Token { offset, ..END });
        self.report(code::INCLUDE_CYCLE, at, message).note(cycle).help("put `#pragma once` at its top");
        self.halt();
        Reported
    }

    pub(super) fn include_only_once(&mut self) {
        self.files.once.get_or_insert_default().extend(self.files.open.last().map(|open| open.file.path.clone()));
    }

    /// How many conditionals were open when the current file was included. Its `#endif` cannot close those.
    pub(super) fn outer_conditionals(&self) -> usize {
        self.files.open.last().and_then(|open| open.includer.as_ref()).map_or(0, |includer| includer.1)
    }

    /// Carries out `#line`. It changes `__LINE__` and `__FILE__`; diagnostics keep to the real places.
    pub(super) fn line(&mut self) -> Fallible {
        let mut line = self.expanded_line()?;
        // Only `#if` takes an unknown name as 0.
        if let Some(&word) = line.tokens.iter().find(|token| token.kind == TokenKind::Word) {
            let message = format!("`{}` is not a macro with a value", self.text(word));
            return Err(self.fail(code::BAD_CONDITION, word, message));
        }
        let number = self.evaluate(&mut line)?;
        let file = match line.peek().kind {
            TokenKind::End => None,
            TokenKind::String if self.language.has(Extension::GOOGLE_cpp_style_line_directive) => {
                line.take();
                None
            }
            _ => Some(self.evaluate(&mut line)?),
        };
        if line.peek().kind != TokenKind::End {
            return Err(self.expected("the end of the line", line.peek()));
        }
        let number = number.saturating_sub(self.line_directive_skew());
        // Count the lines up to here first, so that they are not added to the new number later.
        self.line_and_file();
        if let Some(open) = self.files.open.last_mut() {
            open.line = number;
            open.number = file.unwrap_or(open.number);
        }
        Ok(())
    }

    /// 1 where `#line n` gives its number to the next line; 0 before GLSL 3.30, where it gives it to its own line.
    pub(super) fn line_directive_skew(&self) -> i64 {
        i64::from(self.language.is_es() || self.language.version.number >= 330)
    }

    /// The values of `__LINE__` and `__FILE__`.
    pub(super) fn line_and_file(&mut self) -> (i64, i64) {
        let Some(open) = self.files.open.last_mut().filter(|_| !self.halted) else { return (0, 0) };
        let position = (self.lexer.offset() - open.base) as usize;
        let breaks = crate::source::count_line_breaks(&open.file.text[open.counted_to..position]);
        open.counted_to = position;
        open.line = open.line.saturating_add(breaks as i64);
        (open.line, open.number)
    }
}
