//! Statements (GLSL 4.60, sections 6.2 to 6.4).

use std::collections::HashMap;

use super::state::SwitchLabels;
use super::{Attribute, Checker, ControlConstruct};
use crate::diagnostics::catalogue::check as code;
use crate::ir::*;
use crate::language::{Extension, Stage, conversion, feature};
use crate::source::Span;

impl Checker<'_, '_> {
    /// Stores the statements of a scope.
    pub fn body(&mut self, body: Body) -> BodyId {
        self.shader.bodies.add(body)
    }

    /// The body of `construct` starts.
    pub fn enter(&mut self, construct: ControlConstruct) {
        self.constructs.push(construct);
    }

    /// The body of the innermost construct has ended.
    pub fn leave(&mut self) {
        if let Some(ControlConstruct::Switch(labels)) = self.constructs.pop()
            && let Some(label) = labels.pending
            && !self.allows(&feature::TRAILING_LABEL)
        {
            self.report(code::BAD_SWITCH, label, "the last label needs a statement").help("add `break;`");
        }
    }

    /// A statement that is no label starts.
    pub fn begin_statement(&mut self, span: Span) {
        if let [.., ControlConstruct::Switch(labels)] = self.constructs.as_mut_slice() {
            labels.pending = None;
            if !std::mem::replace(&mut labels.has_begun, true) {
                self.error(code::BAD_SWITCH, span, "a `switch` must start with a label");
            }
        }
    }

    /// An expression whose value is not used.
    pub fn discard_value(&mut self, expr: ExprId) -> ExprId {
        self.read(expr);
        expr
    }

    /// An expression that decides a branch or a loop.
    pub fn condition(&mut self, expr: ExprId) -> ExprId {
        self.coerce(expr, Type::BOOL)
    }

    /// The header of a switch.
    pub fn switch(&mut self, selector: ExprId) -> ControlConstruct {
        self.read(selector);
        let mut ty = self.ty(selector);
        if !matches!(ty, Type::INT | Type::UINT | Type::Error) {
            let message = format!("a `switch` takes an `int` or a `uint`, and this is {}", self.quote_type(ty));
            self.error(code::TYPE_MISMATCH, self.span(selector), message);
            ty = Type::Error;
        }
        ControlConstruct::Switch(Box::new(SwitchLabels {
            selector: ty,
            seen: HashMap::new(),
            pending: None,
            has_begun: false,
        }))
    }

    /// `case value:`, or `default:`.
    pub fn label(&mut self, value: Option<ExprId>, span: Span) -> StmtKind {
        let Some(ControlConstruct::Switch(labels)) = self.constructs.last_mut() else {
            self.error(code::MISPLACED, span, "a label must stand directly in a `switch`");
            return StmtKind::Case(value);
        };
        (labels.pending, labels.has_begun) = (Some(span), true);
        let (selector, span) = (labels.selector, value.map_or(span, |value| self.span(value)));
        let (value, bits) = match value {
            None => (None, None),
            Some(label) => match self.label_value(label, selector) {
                Some((converted, bits)) => (Some(converted), Some(bits)),
                None => return StmtKind::Case(value),
            },
        };
        if let Some(ControlConstruct::Switch(labels)) = self.constructs.last_mut()
            && let Some(earlier) = labels.seen.insert(bits, span)
        {
            self.conflict(code::BAD_SWITCH, span, "this label is repeated".into(), (earlier, "it is also here"));
        }
        StmtKind::Case(value)
    }

    /// The label in the selector's type, and its bits.
    fn label_value(&mut self, value: ExprId, selector: Type) -> Option<(ExprId, u64)> {
        let bits = self.constant_integer(value, "a label")? as u32;
        if self.constancy(value) == Constancy::Pipeline {
            self.error(code::NOT_CONSTANT, self.span(value), "a label cannot be a specialization constant");
        }
        // Section 6.2 converts an `int` selector to match a `uint` label. Converting the label compares the same bits.
        let label_type = self.ty(value);
        let value = if label_type != selector && conversion::type_converts(selector, label_type, &self.language) {
            self.construct(selector, &mut [value], self.span(value))
        } else {
            self.coerce(value, selector)
        };
        Some((value, bits.into()))
    }

    /// Builds a loop from `init`, the declaration in its condition, if any, and `make`, which takes its init body.
    pub fn finish_loop(&mut self, mut init: Body, declared: Body, make: impl FnOnce(BodyId) -> Loop) -> StmtKind {
        let Some(&Stmt { span, .. }) = declared.first() else { return StmtKind::Loop(make(self.body(init))) };
        // The two declarations may differ in type, so they cannot share a header. The first moves to a block around it.
        init.push(Stmt { kind: StmtKind::Loop(make(self.body(declared))), span });
        StmtKind::Block(self.body(init))
    }

    /// `return`, with or without a value.
    pub fn return_statement(&mut self, value: Option<ExprId>, span: Span) -> StmtKind {
        let definition = self.function.as_mut().expect("statements are in functions");
        definition.has_returned = true;
        let Function { name, result, .. } = self.shader.functions[definition.id];
        let problem = match (value, result) {
            (None, Type::Void | Type::Error) => return StmtKind::Return(None),
            (None, _) => format!("{} must return {}", self.quote(name), self.quote_type(result)),
            (Some(_), Type::Void) => format!("{} is `void`, and cannot return a value", self.quote(name)),
            (Some(value), _) => {
                let converted = self.coerce(value, result);
                if converted != value && self.ty(converted) != Type::Error {
                    self.require(&feature::RETURN_CONVERSION, self.span(value));
                }
                return StmtKind::Return(Some(converted));
            }
        };
        self.error(code::BAD_RETURN, value.map_or(span, |value| self.span(value)), problem);
        StmtKind::Return(None)
    }

    /// Checks that `break`, `continue`, or a statement that discards the fragment may stand here.
    pub fn jump(&mut self, kind: StmtKind, span: Span) {
        let mut around = self.constructs.iter().rev();
        let problem = match kind {
            StmtKind::Break
                if around.any(|outer| matches!(outer, ControlConstruct::Loop | ControlConstruct::Switch(_))) =>
            {
                return;
            }
            StmtKind::Break => "`break` must be in a loop or a `switch`",
            StmtKind::Continue if around.any(|outer| matches!(outer, ControlConstruct::Loop)) => return,
            StmtKind::Continue => "`continue` must be in a loop",
            StmtKind::EndHit(_) if self.stage() == Stage::AnyHit => return,
            StmtKind::EndHit(_) => "only an any-hit shader can decide on a hit",
            _ if self.stage() == Stage::Fragment => return,
            _ => "only a fragment shader can discard",
        };
        self.error(code::MISPLACED, span, problem);
    }

    /// Whether every invocation gets to the current statement: it is in `main`, in no branch, and after no `return`.
    pub(super) fn is_always_reached(&self) -> bool {
        self.function.as_ref().is_some_and(|current| Some(current.id) == self.shader.main && !current.has_returned)
            && self.constructs.iter().all(|construct| matches!(construct, ControlConstruct::Block))
    }

    /// Puts an attribute of `GL_EXT_control_flow_attributes` on its statement.
    pub fn statement_attribute(&mut self, attribute: Attribute, statement: &mut StmtKind) {
        if !self.require(&feature::ATTRIBUTES, attribute.span) {
            return;
        }
        let hint = match (self.context.text(attribute.name.name), attribute.argument) {
            ("unroll", None) => Hint::Unroll,
            ("dont_unroll" | "loop", None) => Hint::DontUnroll,
            ("dependency_infinite", None) => Hint::DependencyInfinite,
            ("flatten", None) => Hint::Flatten,
            ("dont_flatten" | "branch", None) => Hint::DontFlatten,
            ("dependency_length", Some(length)) => match self.constant_integer(length, "a dependency's length") {
                Some(length @ 1..=0xffff_ffff) => Hint::DependencyLength(length as u32),
                Some(_) => return self.error(code::BAD_ARGUMENT, self.span(length), "the length must be above zero"),
                None => return,
            },
            // These only advise, and the driver's compiler decides for itself.
            (
                "min_iterations" | "max_iterations" | "iteration_multiple" | "peel_count" | "partial_count",
                Some(count),
            ) => {
                self.require(&feature::ITERATION_ATTRIBUTES, attribute.span);
                self.constant_integer(count, "a number of iterations");
                return;
            }
            _ => return self.ignore_attribute(&attribute),
        };
        match (statement, matches!(hint, Hint::Flatten | Hint::DontFlatten)) {
            (StmtKind::If { hint: slot, .. } | StmtKind::Switch { hint: slot, .. }, true)
            | (StmtKind::Loop(Loop { hint: slot, .. }), false) => *slot = Some(hint),
            _ => self.ignore_attribute(&attribute),
        }
    }

    /// An attribute on a function.
    pub fn function_attribute(&mut self, attribute: Attribute) {
        if self.require(&feature::FUNCTION_ATTRIBUTES, attribute.span) {
            match self.context.text(attribute.name.name) {
                "subgroup_uniform_control_flow" => self.shader.modes.subgroup_uniform_control_flow = true,
                "maximally_reconverges" if self.language.has(Extension::EXT_maximal_reconvergence) => {
                    self.shader.modes.maximally_reconverges = true
                }
                "noinline" if self.language.has(Extension::EXT_function_control_attributes) => {
                    self.globals.function_flags = Flags::NO_INLINE
                }
                "inline" if self.language.has(Extension::EXT_function_control_attributes) => {}
                _ => self.ignore_attribute(&attribute),
            }
        }
    }

    fn ignore_attribute(&mut self, attribute: &Attribute) {
        let message = format!("the attribute {} means nothing here", self.quote(attribute.name.name));
        self.context.report(code::IGNORED_ATTRIBUTE, attribute.name.span, message);
    }
}
