//! Expressions, with only the brackets and conversions that the grammar and the types need.

use super::constant::{ExprContext, is_splat};
use super::printer::Printer;
use crate::ir::*;
use crate::language::Api;
use crate::language::builtins::Builtin;

/// How tightly an expression binds. Binary operators come between `SELECT` and `PREFIX`.
pub type Precedence = u8;

pub const SEQUENCE: Precedence = 0;
pub const ASSIGNMENT: Precedence = 1;
pub const SELECT: Precedence = 2;
const PREFIX: Precedence = 14;
const POSTFIX: Precedence = 15;

impl Printer<'_> {
    /// Writes `expr`, in brackets unless it binds at least as tightly as `least`.
    pub fn expression(&mut self, expr: ExprId, least: Precedence) {
        self.expression_in(expr, least, ExprContext::Exact);
    }

    /// The same, in a context that may allow a shorter form.
    pub fn expression_in(&mut self, expr: ExprId, least: Precedence, context: ExprContext) {
        let node = &self.shader.exprs[expr];
        let precedence = match node.kind {
            // The constructor around it makes the same conversion.
            ExprKind::Convert(operand) if context == ExprContext::AnyNumber => {
                return self.expression(operand, least);
            }
            ExprKind::Sequence(..) => SEQUENCE,
            ExprKind::Assign(..) => ASSIGNMENT,
            ExprKind::Select(..) => SELECT,
            ExprKind::Binary(op, ..) => SELECT + op.precedence(),
            ExprKind::Unary(UnaryOp::PostIncrement | UnaryOp::PostDecrement, _) => POSTFIX,
            ExprKind::Unary(..) => PREFIX,
            // A literal may have a sign, and `1..x` does not lex.
            ExprKind::Constant(_) if matches!(node.ty, Type::Scalar(_)) => PREFIX,
            _ => POSTFIX,
        };
        self.begin_origin(node.span);
        if precedence < least {
            self.punct(b'(');
            self.operation(node, context);
            self.punct(b')');
        } else {
            self.operation(node, context);
        }
        self.end_origin();
    }

    fn operation(&mut self, node: &Expr, context: ExprContext) {
        let shader = self.shader;
        if self.precisions.matter
            && matches!(node, Expr { kind: ExprKind::Binary(..) | ExprKind::Builtin(..), precision: None, .. })
        {
            self.precisions.note_operation(node.ty);
        }
        match node.kind {
            ExprKind::Constant(list) => self.constant(node.ty, &shader.numbers[list], context),
            ExprKind::String(text) => self.word(self.names.text(text)),
            ExprKind::NullInitializer => self.put("{}"),
            ExprKind::Unary(op, operand) => self.unary(op, operand),
            ExprKind::Binary(op, left, right) => self.binary(op, left, right),
            ExprKind::Assign(op, target, value) => self.assignment(op, target, value),
            ExprKind::Select(condition, then, otherwise) => self.select(condition, then, otherwise),
            ExprKind::Sequence(first, second) => {
                self.expression(first, SEQUENCE);
                self.comma();
                self.expression(second, SEQUENCE);
            }
            ExprKind::Index(base, index) => self.index(base, index),
            ExprKind::Member(base, index) => self.member(base, index as usize),
            ExprKind::Swizzle(base, swizzle) => self.swizzle(base, swizzle.lanes()),
            ExprKind::Length(base) => {
                self.expression(base, POSTFIX);
                self.put(if node.ty == Type::INT { ".length()" } else { ".length64()" });
            }
            ExprKind::Convert(operand) => self.construct(node.ty, &[operand], ExprContext::Exact),
            ExprKind::Construct(list) => self.construct(node.ty, &shader.operands[list], context),
            ExprKind::Call(function, list) => {
                self.use_name(self.symbols.function(function));
                self.arguments(&shader.operands[list]);
            }
            ExprKind::Builtin(builtin, list) => self.builtin(builtin, &shader.operands[list]),
            ExprKind::CallSubroutine(list) => {
                self.expression(shader.operands.get(list, 0), POSTFIX);
                self.arguments(&shader.operands[list][1..]);
            }
            ExprKind::Variable(id) => self.use_name(self.symbols.variable(id)),
            ExprKind::Function(id) => self.use_name(self.symbols.function(id)),
            ExprKind::Error => unreachable!("a shader with an error is not printed"),
        }
    }

    fn unary(&mut self, op: UnaryOp, operand: ExprId) {
        if let UnaryOp::PostIncrement | UnaryOp::PostDecrement = op {
            self.expression(operand, POSTFIX);
            self.put(op.text());
        } else {
            self.prefix(op.text());
            self.expression(operand, PREFIX);
        }
    }

    fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) {
        let precedence = SELECT + op.precedence();
        self.expression(left, precedence);
        self.infix(op.text());
        // Every binary operator is left-associative.
        self.expression(right, precedence + 1);
    }

    fn assignment(&mut self, op: Option<BinaryOp>, target: ExprId, value: ExprId) {
        self.expression(target, PREFIX);
        self.space();
        if let Some(op) = op {
            self.put(op.text());
        }
        self.punct(b'=');
        self.space();
        self.expression(value, ASSIGNMENT);
    }

    fn select(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) {
        self.expression(condition, SELECT + 1);
        self.infix("?");
        self.expression(then, ASSIGNMENT);
        self.infix(":");
        // The grammar takes an assignment here, but a parser that follows C reads `(c?a:b)=x`.
        self.expression(otherwise, SELECT);
    }

    fn index(&mut self, base: ExprId, index: ExprId) {
        let shader = self.shader;
        // `v.x` is shorter than `v[0]`.
        if self.minified
            && let (Type::Vector(_, size), ExprKind::Constant(list)) = (shader.exprs[base].ty, shader.exprs[index].kind)
            && let Some(lane) = shader.numbers.get(list, 0).integer().filter(|lane| (0..size.into()).contains(lane))
            && !self.may_be_addressed(base)
        {
            return self.swizzle(base, &[lane as u8]);
        }
        self.expression(base, POSTFIX);
        self.punct(b'[');
        // An index may be signed or unsigned, so a literal needs no suffix.
        let is_literal = matches!(shader.exprs[index].kind, ExprKind::Constant(_));
        self.expression_in(index, ASSIGNMENT, if is_literal { ExprContext::AnyNumber } else { ExprContext::Exact });
        self.punct(b']');
    }

    /// Whether `expr` could be the argument of `interpolateAt*` or of an atomic function, which take no swizzle.
    fn may_be_addressed(&self, expr: ExprId) -> bool {
        self.shader.root_variable(expr).map(|id| &self.shader.variables[id]).is_some_and(|variable| {
            variable.origin == Origin::Global
                && matches!(
                    variable.qualifiers.storage,
                    Storage::In | Storage::Buffer | Storage::Shared | Storage::TaskPayload
                )
        })
    }

    fn member(&mut self, base: ExprId, index: usize) {
        let (Type::Struct(id) | Type::Reference(id)) = self.shader.exprs[base].ty else {
            unreachable!("only structs and blocks have members")
        };
        if !self.symbols.is_anonymous_block(id) {
            self.expression(base, POSTFIX);
            self.punct(b'.');
        }
        self.use_name(self.symbols.member(id, index));
    }

    fn swizzle(&mut self, base: ExprId, lanes: &[u8]) {
        self.expression(base, POSTFIX);
        self.punct(b'.');
        for &lane in lanes {
            self.punct(b"xyzw"[usize::from(lane)]);
        }
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[ExprId]) {
        self.word(builtin.name());
        if !self.minified {
            self.builtins.push(builtin);
        }
        self.arguments(arguments);
    }

    fn arguments(&mut self, arguments: &[ExprId]) {
        self.punct(b'(');
        for (index, &argument) in arguments.iter().enumerate() {
            if index > 0 {
                self.comma();
            }
            self.expression(argument, ASSIGNMENT);
        }
        self.punct(b')');
    }

    fn construct(&mut self, ty: Type, arguments: &[ExprId], context: ExprContext) {
        let shader = self.shader;
        let can_list = matches!(context, ExprContext::Initializer) && self.is_listable(ty, arguments);
        let (mut inner, close) = self.open_constructor(ty, if can_list { context } else { ExprContext::Exact });
        // glslang takes `vec2(R,1)` for no constant expression if `R` is a specialization constant.
        let is_specialized = |&argument: &ExprId| shader.constancy(argument) == Constancy::Pipeline;
        if shader.language.api == Api::Vulkan && arguments.iter().any(is_specialized) {
            inner = ExprContext::Exact;
        }
        let mut unfilled = ty.components() as usize;
        for (index, &id) in arguments.iter().enumerate() {
            if index > 0 {
                self.comma();
            }
            let argument = &shader.exprs[id];
            match (argument.kind, argument.ty, inner) {
                // A constant vector is spread only if all of it is used: an unused argument is an error.
                (ExprKind::Constant(list), Type::Vector(scalar, size), ExprContext::AnyNumber)
                    if ty.scalar() == Some(scalar) && size as usize <= unfilled && self.is_spread(list) =>
                {
                    self.literals(&shader.numbers[list], scalar, inner);
                }
                // A constructor that converts twice may round twice.
                (_, own, ExprContext::AnyNumber) if own.scalar() != ty.scalar() => self.expression(id, ASSIGNMENT),
                _ => self.expression_in(id, ASSIGNMENT, inner),
            }
            unfilled = unfilled.saturating_sub(argument.ty.components() as usize);
        }
        self.punct(close);
    }

    /// Whether a constant vector is shorter as several arguments than as one: `0,0,0` and not `vec3(0)`.
    fn is_spread(&self, list: List<Number>) -> bool {
        let numbers = &self.shader.numbers[list];
        // These take at most two digits each.
        let is_brief = |number| match number {
            Number::Float(value) => value.abs() < 10.0 && (value.fract() == 0.0 || value == 0.5),
            _ => number.integer().is_none_or(|value| value.abs() < 100),
        };
        self.minified && (!is_splat(numbers) || is_brief(numbers[0]))
    }

    /// Whether the arguments of a constructor are just the elements that a list in braces needs.
    fn is_listable(&self, ty: Type, arguments: &[ExprId]) -> bool {
        let (count, element) = match ty {
            Type::Vector(scalar, size) => (size, Type::Scalar(scalar)),
            Type::Matrix(scalar, columns, rows) => (columns, Type::Vector(scalar, rows)),
            _ => return matches!(ty, Type::Array(_) | Type::Struct(_)),
        };
        arguments.len() == count as usize && arguments.iter().all(|&id| self.shader.exprs[id].ty == element)
    }
}
