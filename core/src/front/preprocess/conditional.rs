//! Conditional compilation: `#if`, `#ifdef`, `#ifndef`, `#elif`, `#else` and `#endif`.

use super::directive::DirectiveKind;
use super::lexer::LexUntil;
use super::state::{BranchState, Conditional};
use super::{Fallible, Preprocessor, code};
use crate::source::{Token, TokenKind};

impl Preprocessor<'_, '_> {
    fn is_skipping(&self) -> bool {
        self.conditionals.last().is_some_and(|conditional| conditional.state != BranchState::Active)
    }

    /// Skips text until a branch is taken. It is not tokenized, so it may hold anything but an unclosed comment.
    pub(super) fn skip_inactive_lines(&mut self) {
        while self.is_skipping() {
            self.lexer.skip_to_directive();
            match self.lexer.next(self.context.names, LexUntil::EndOfText).kind {
                TokenKind::End if !self.leave_file() => return,
                TokenKind::Hash => {
                    let word = self.next_in_line();
                    if let Some(kind) = self.directive_kind(word) {
                        _ = self.conditional(kind, word);
                    }
                    self.lexer.skip_line();
                }
                _ => {}
            }
        }
    }

    /// Carries out a conditional directive. Any other kind is ignored, as it must be in a skipped branch.
    pub(super) fn conditional(&mut self, kind: DirectiveKind, word: Token) -> Fallible {
        match kind {
            DirectiveKind::If | DirectiveKind::Ifdef | DirectiveKind::Ifndef => {
                let state = if self.is_skipping() { BranchState::Enclosed } else { BranchState::Done };
                self.conditionals.push(Conditional { opener: word, state, has_else: false });
                if state == BranchState::Enclosed { Ok(()) } else { self.evaluate_condition(kind) }
            }
            DirectiveKind::Elif | DirectiveKind::Else => self.next_branch(kind, word),
            DirectiveKind::Endif => {
                let state = self.innermost(word)?.state;
                self.conditionals.pop();
                if state == BranchState::Enclosed { Ok(()) } else { self.end_of_line() }
            }
            _ => Ok(()),
        }
    }

    fn next_branch(&mut self, kind: DirectiveKind, word: Token) -> Fallible {
        let conditional = self.innermost(word)?;
        let (state, had_else) = (conditional.state, conditional.has_else);
        conditional.has_else |= kind == DirectiveKind::Else;
        if state != BranchState::Enclosed {
            conditional.state = BranchState::Done;
        }
        if had_else {
            let message = format!("`#{}` after `#else`", self.text(word));
            return Err(self.fail(code::UNBALANCED_CONDITIONAL, word, message));
        }
        match (state, kind) {
            (BranchState::Waiting, _) => self.evaluate_condition(kind),
            (BranchState::Active | BranchState::Done, DirectiveKind::Else) => self.end_of_line(),
            _ => Ok(()),
        }
    }

    /// Reads the condition of the branch that starts here. If that fails, no branch is taken.
    fn evaluate_condition(&mut self, kind: DirectiveKind) -> Fallible {
        let holds = match kind {
            DirectiveKind::Else => {
                self.end_of_line()?;
                true
            }
            DirectiveKind::Ifdef | DirectiveKind::Ifndef => {
                let name = self.expect(TokenKind::Word, "a macro's name")?;
                self.end_of_line()?;
                self.check_source_macro(name);
                if kind == DirectiveKind::Ifdef {
                    self.check_ifdef(name);
                }
                self.is_defined(name.name) == (kind == DirectiveKind::Ifdef)
            }
            _ => {
                let mut line = self.expanded_line()?;
                self.resolve_words(&mut line.tokens);
                self.evaluate_whole(&mut line)? != 0
            }
        };
        if let Some(conditional) = self.conditionals.last_mut() {
            conditional.state = if holds { BranchState::Active } else { BranchState::Waiting };
        }
        Ok(())
    }

    fn innermost(&mut self, word: Token) -> Fallible<&mut Conditional> {
        let count = self.conditionals.len();
        if count <= self.outer_conditionals() {
            let message = format!("`#{}` without `#if`", self.text(word));
            return Err(self.fail(code::UNBALANCED_CONDITIONAL, word, message));
        }
        Ok(&mut self.conditionals[count - 1])
    }

    /// At the end of a file, reports the innermost conditional beyond the first `kept`, and forgets all those.
    pub(super) fn close_conditionals(&mut self, kept: usize) {
        if self.conditionals.len() > kept
            && let Some(&Conditional { opener, .. }) = self.conditionals.last()
        {
            self.fail(code::UNBALANCED_CONDITIONAL, opener, format!("this `#{}` has no `#endif`", self.text(opener)));
            self.conditionals.truncate(kept);
        }
    }
}
