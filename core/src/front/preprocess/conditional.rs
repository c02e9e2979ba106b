//! `#if` and its kin.

use super::directive::Kind;
use super::lexer::Reach;
use super::{Outcome, Preprocessor, code};
use crate::source::{Token, TokenKind};

/// An `#if` whose `#endif` has not come.
pub(super) struct Conditional {
    opener: Token,
    state: State,
    has_else: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// The present branch is on.
    Active,
    /// No branch has been on yet.
    Waiting,
    /// An earlier branch was on.
    Done,
    /// It is inside a branch that is off, so its lines are only counted.
    Enclosed,
}

impl Preprocessor<'_, '_> {
    fn is_skipping(&self) -> bool {
        self.conditionals.last().is_some_and(|conditional| conditional.state != State::Active)
    }

    pub(super) fn skip_inactive_lines(&mut self) {
        while self.is_skipping() {
            self.lexer.skip_to_directive();
            match self.lexer.next(self.context.names, Reach::Text).kind {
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

    /// Carries out a directive if it is one of the six, and otherwise does nothing.
    pub(super) fn conditional(&mut self, kind: Kind, word: Token) -> Outcome {
        match kind {
            Kind::If | Kind::Ifdef | Kind::Ifndef => {
                let state = if self.is_skipping() { State::Enclosed } else { State::Done };
                self.conditionals.push(Conditional { opener: word, state, has_else: false });
                if state == State::Enclosed { Ok(()) } else { self.decide(kind) }
            }
            Kind::Elif | Kind::Else => self.next_branch(kind, word),
            Kind::Endif => {
                let state = self.innermost(word)?.state;
                self.conditionals.pop();
                if state == State::Enclosed { Ok(()) } else { self.end_of_line() }
            }
            _ => Ok(()),
        }
    }

    fn next_branch(&mut self, kind: Kind, word: Token) -> Outcome {
        let conditional = self.innermost(word)?;
        let (state, had_else) = (conditional.state, conditional.has_else);
        conditional.has_else |= kind == Kind::Else;
        if state != State::Enclosed {
            conditional.state = State::Done;
        }
        match (state, kind) {
            _ if had_else => {
                Err(self.fail(code::UNBALANCED_CONDITIONAL, word, format!("`#{}` after `#else`", self.text(word))))
            }
            (State::Waiting, _) => self.decide(kind),
            (State::Active | State::Done, Kind::Else) => self.end_of_line(),
            _ => Ok(()),
        }
    }

    /// Reads the condition of the branch that starts here. If that fails, no branch is taken.
    fn decide(&mut self, kind: Kind) -> Outcome {
        let holds = match kind {
            Kind::Else => self.end_of_line().map(|()| true)?,
            Kind::Ifdef | Kind::Ifndef => {
                let name = self.expect(TokenKind::Word, "a macro's name")?;
                self.end_of_line()?;
                self.is_defined(name.name) == (kind == Kind::Ifdef)
            }
            _ => {
                let mut line = self.expanded_line()?;
                self.evaluate_whole(&mut line)? != 0
            }
        };
        if let Some(conditional) = self.conditionals.last_mut() {
            conditional.state = if holds { State::Active } else { State::Waiting };
        }
        Ok(())
    }

    fn innermost(&mut self, word: Token) -> Outcome<&mut Conditional> {
        match self.conditionals.len() {
            count if count > self.outer_conditionals() => Ok(&mut self.conditionals[count - 1]),
            _ => Err(self.fail(code::UNBALANCED_CONDITIONAL, word, format!("`#{}` without `#if`", self.text(word)))),
        }
    }

    /// At the end of a file, reports the innermost conditional beyond the first `kept`, and forgets all those.
    pub(super) fn close_conditionals(&mut self, kept: usize) {
        if let Some(opener) = self.conditionals.iter().skip(kept).next_back().map(|it| it.opener) {
            self.fail(code::UNBALANCED_CONDITIONAL, opener, format!("this `#{}` has no `#endif`", self.text(opener)));
            self.conditionals.truncate(kept);
        }
    }
}
