//! Statements.

use super::{Parsed, Parser};
use crate::front::check::{Attribute, ControlConstruct};
use crate::ir::{Body, BodyId, ExprId, HitVerdict, Loop, LoopForm, Stmt, StmtKind};
use crate::language::keyword::Keyword;
use crate::source::TokenKind;

impl Parser<'_, '_> {
    /// `{ statements }`, in the current scope.
    pub(super) fn braces(&mut self) -> Parsed<BodyId> {
        self.expect(TokenKind::LeftBrace)?;
        let mut body = Body::new();
        loop {
            self.apply_extension_changes();
            if self.eat(TokenKind::RightBrace) {
                return Ok(self.checker.body(body));
            }
            if self.at(TokenKind::End) {
                return Err(self.unexpected("`}`"));
            }
            let start = self.position;
            if let Err(stop) = self.statement(&mut body) {
                self.recover(start);
                if self.at(TokenKind::End) {
                    return Err(stop);
                }
            }
        }
    }

    /// Adds the next statement to `body`.
    fn statement(&mut self, body: &mut Body) -> Parsed<()> {
        let attributes = self.attributes()?;
        let span = self.span();
        if !matches!(self.keyword(), Some(Keyword::Case | Keyword::Default)) {
            self.checker.begin_statement(span);
        }
        let takes_attributes =
            |keyword| matches!(keyword, Keyword::If | Keyword::Switch | Keyword::For | Keyword::While | Keyword::Do);
        if !attributes.is_empty() && !self.keyword().is_some_and(takes_attributes) {
            return Err(self.unexpected("`if`, `switch` or a loop"));
        }
        let mut kind = match self.keyword() {
            Some(Keyword::If) => self.nested(Self::if_statement)?,
            Some(Keyword::Switch) => self.nested(Self::switch_statement)?,
            Some(Keyword::For) => self.nested(|parser| parser.scoped(Self::for_statement))?,
            Some(Keyword::While) => self.nested(|parser| parser.scoped(Self::while_statement))?,
            Some(Keyword::Do) => self.nested(Self::do_statement)?,
            Some(Keyword::Case | Keyword::Default) => self.label()?,
            Some(Keyword::Return) => self.return_statement()?,
            Some(Keyword::Break) => self.jump(StmtKind::Break)?,
            Some(Keyword::Continue) => self.jump(StmtKind::Continue)?,
            Some(Keyword::Discard) => self.jump(StmtKind::Discard)?,
            Some(Keyword::Demote) => self.jump(StmtKind::Demote)?,
            Some(Keyword::Terminate) => self.jump(StmtKind::Terminate)?,
            Some(Keyword::TerminateRay) => self.jump(StmtKind::EndHit(HitVerdict::TerminateRay))?,
            Some(Keyword::IgnoreIntersection) => self.jump(StmtKind::EndHit(HitVerdict::Ignore))?,
            Some(Keyword::Else) => return Err(self.unexpected("a statement")),
            _ if self.at(TokenKind::LeftBrace) => self.nested(Self::compound_statement)?,
            _ => return self.simple_statement(body),
        };
        for attribute in attributes {
            self.checker.statement_attribute(attribute, &mut kind);
        }
        body.push(Stmt { kind, span });
        Ok(())
    }

    /// A declaration, an expression or nothing, with its `;`.
    fn simple_statement(&mut self, body: &mut Body) -> Parsed<()> {
        if self.at_declaration() {
            return self.declaration(body);
        }
        if !self.at(TokenKind::Semicolon) {
            let (span, expr) = (self.span(), self.expression()?);
            body.push(Stmt { kind: StmtKind::Expr(self.checker.discard_value(expr)), span });
        }
        self.semicolon()
    }

    /// The statement that another one controls, in the current scope.
    fn substatement(&mut self) -> Parsed<BodyId> {
        if self.at(TokenKind::LeftBrace) {
            return self.braces();
        }
        let mut body = Body::new();
        self.statement(&mut body)?;
        Ok(self.checker.body(body))
    }

    /// Runs `parse` inside `construct`, which the checker needs to judge jumps, labels and barriers.
    pub(super) fn within<T>(
        &mut self,
        construct: ControlConstruct,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        self.checker.enter(construct);
        let parsed = parse(self);
        self.checker.leave();
        parsed
    }

    fn scoped_substatement(&mut self, construct: ControlConstruct) -> Parsed<BodyId> {
        self.within(construct, |parser| parser.scoped(Self::substatement))
    }

    /// Takes a keyword, and the expression in parentheses after it.
    fn keyword_and_operand(&mut self) -> Parsed<ExprId> {
        self.advance();
        self.expect(TokenKind::LeftParen)?;
        let operand = self.expression()?;
        self.expect(TokenKind::RightParen)?;
        Ok(operand)
    }

    fn compound_statement(&mut self) -> Parsed<StmtKind> {
        self.within(ControlConstruct::Block, |parser| parser.scoped(Self::braces)).map(StmtKind::Block)
    }

    fn if_statement(&mut self) -> Parsed<StmtKind> {
        let condition = self.keyword_and_operand()?;
        let condition = self.checker.condition(condition);
        let then = self.scoped_substatement(ControlConstruct::Branch)?;
        let otherwise = if self.eat_keyword(Keyword::Else) {
            self.scoped_substatement(ControlConstruct::Branch)?
        } else {
            self.checker.body(Body::new())
        };
        Ok(StmtKind::If { condition, then, otherwise, hint: None })
    }

    fn switch_statement(&mut self) -> Parsed<StmtKind> {
        let selector = self.keyword_and_operand()?;
        let construct = self.checker.switch(selector);
        let body = self.within(construct, |parser| parser.scoped(Self::braces))?;
        Ok(StmtKind::Switch { selector, body, hint: None })
    }

    fn label(&mut self) -> Parsed<StmtKind> {
        let is_case = matches!(self.keyword(), Some(Keyword::Case));
        let span = self.advance();
        let value = if is_case { Some(self.expression()?) } else { None };
        self.expect(TokenKind::Colon)?;
        Ok(self.checker.label(value, span))
    }

    fn for_statement(&mut self) -> Parsed<StmtKind> {
        self.advance();
        self.expect(TokenKind::LeftParen)?;
        let (mut init, mut declared) = (Body::new(), Body::new());
        self.simple_statement(&mut init)?;
        let condition = if self.at(TokenKind::Semicolon) {
            None
        } else {
            Some(self.within(ControlConstruct::Loop, |parser| parser.loop_condition(&mut declared))?)
        };
        self.expect(TokenKind::Semicolon)?;
        let mut step = None;
        if !self.at(TokenKind::RightParen) {
            let expr = self.within(ControlConstruct::Loop, Self::expression)?;
            step = Some(self.checker.discard_value(expr));
        }
        self.expect(TokenKind::RightParen)?;
        let body = self.loop_body()?;
        let make = |init| Loop { form: LoopForm::For, init, condition, step, body, hint: None };
        Ok(self.checker.finish_loop(init, declared, make))
    }

    fn while_statement(&mut self) -> Parsed<StmtKind> {
        let mut declared = Body::new();
        self.advance();
        self.expect(TokenKind::LeftParen)?;
        let condition = Some(self.within(ControlConstruct::Loop, |parser| parser.loop_condition(&mut declared))?);
        self.expect(TokenKind::RightParen)?;
        let body = self.loop_body()?;
        let make = |init| Loop { form: LoopForm::While, init, condition, step: None, body, hint: None };
        Ok(self.checker.finish_loop(Body::new(), declared, make))
    }

    /// The body of a `for` or `while` shares the scope of its header (GLSL 4.60, section 4.2).
    fn loop_body(&mut self) -> Parsed<BodyId> {
        self.within(ControlConstruct::Loop, Self::substatement)
    }

    fn do_statement(&mut self) -> Parsed<StmtKind> {
        self.advance();
        let (form, body) = (LoopForm::DoWhile, self.scoped_substatement(ControlConstruct::Loop)?);
        if self.keyword() != Some(Keyword::While) {
            return Err(self.unexpected("`while`"));
        }
        let condition = self.within(ControlConstruct::Loop, Self::keyword_and_operand)?;
        let condition = Some(self.checker.condition(condition));
        self.semicolon()?;
        Ok(StmtKind::Loop(Loop { form, init: self.checker.body(Body::new()), condition, step: None, body, hint: None }))
    }

    fn return_statement(&mut self) -> Parsed<StmtKind> {
        let span = self.advance();
        let value = if self.at(TokenKind::Semicolon) { None } else { Some(self.expression()?) };
        let kind = self.checker.return_statement(value, span);
        self.semicolon().map(|()| kind)
    }

    fn jump(&mut self, kind: StmtKind) -> Parsed<StmtKind> {
        let span = self.advance();
        self.checker.jump(kind, span);
        self.semicolon().map(|()| kind)
    }

    pub(super) fn at_attributes(&self) -> bool {
        self.at(TokenKind::LeftBracket) && matches!(self.following(), TokenKind::LeftBracket)
    }

    /// `[[a, b(1)]]`, if that comes next.
    pub(super) fn attributes(&mut self) -> Parsed<Vec<Attribute>> {
        let mut attributes = Vec::new();
        if !self.at_attributes() {
            return Ok(attributes);
        }
        let start = self.advance();
        loop {
            // The second `[`, or a `,`.
            self.advance();
            let name = self.any_word("an attribute")?;
            let argument = if self.at(TokenKind::LeftParen) { Some(self.conditional()?) } else { None };
            attributes.push(Attribute { name, argument, span: self.since(start) });
            if !self.at(TokenKind::Comma) {
                break;
            }
        }
        self.expect(TokenKind::RightBracket)?;
        self.expect(TokenKind::RightBracket).map(|()| attributes)
    }
}
