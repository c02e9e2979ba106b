//! Expressions, with only the brackets and conversions that the grammar and the types need.

use super::constant::{Place, is_splat};
use super::writer::Writer;
use crate::ir::*;
use crate::language::Api;
use crate::language::builtins::Builtin;

/// How tightly an expression binds. Binary operators come between `SELECT` and `PREFIX`.
pub type Level = u8;

pub const SEQUENCE: Level = 0;
pub const ASSIGNMENT: Level = 1;
pub const SELECT: Level = 2;
const PREFIX: Level = 14;
const POSTFIX: Level = 15;

impl Writer<'_> {
    /// Writes `expr` in a place that takes what binds at least as tightly as `least`.
    pub fn expression(&mut self, expr: ExprId, least: Level, place: Place) {
        let node = &self.shader.exprs[expr];
        let level = match node.kind {
            ExprKind::Convert(operand) if place == Place::Constructing => {
                return self.expression(operand, least, Place::Exact);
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
        if level < least {
            self.sign(b'(');
            self.operation(node, place);
            self.sign(b')');
        } else {
            self.operation(node, place);
        }
        self.end_origin();
    }

    fn operation(&mut self, node: &Expr, place: Place) {
        let shader = self.shader;
        if let (true, None, ExprKind::Binary(..) | ExprKind::Builtin(..)) =
            (self.precisions.matter, node.precision, node.kind)
        {
            self.precisions.operate(node.ty);
        }
        match node.kind {
            ExprKind::Constant(list) => self.constant(node.ty, &shader.numbers[list], place),
            ExprKind::String(text) => self.word(self.names.text(text)),
            ExprKind::NullInitializer => self.put("{}"),
            ExprKind::Unary(op, operand) => self.unary(op, operand),
            ExprKind::Binary(op, left, right) => self.binary(op, left, right),
            ExprKind::Assign(op, target, value) => self.assignment(op, target, value),
            ExprKind::Select(condition, then, otherwise) => self.select(condition, then, otherwise),
            ExprKind::Sequence(first, second) => {
                self.expression(first, SEQUENCE, Place::Exact);
                self.comma();
                self.expression(second, SEQUENCE, Place::Exact);
            }
            ExprKind::Index(base, index) => self.index(base, index),
            ExprKind::Member(base, index) => self.member(base, index as usize),
            ExprKind::Swizzle(base, swizzle) => self.swizzle(base, swizzle.lanes()),
            ExprKind::Length(base) => {
                self.expression(base, POSTFIX, Place::Exact);
                self.put(".length()");
            }
            ExprKind::Convert(operand) => self.construct(node.ty, &[operand], Place::Exact),
            ExprKind::Construct(list) => self.construct(node.ty, &shader.operands[list], place),
            ExprKind::Call(function, list) => {
                self.mention(self.symbols.function(function));
                self.arguments(&shader.operands[list]);
            }
            ExprKind::Builtin(builtin, list) => self.builtin(builtin, &shader.operands[list]),
            ExprKind::CallSubroutine(list) => {
                self.expression(shader.operands.get(list, 0), POSTFIX, Place::Exact);
                self.arguments(&shader.operands[list][1..]);
            }
            ExprKind::Variable(id) => self.mention(self.symbols.variable(id)),
            ExprKind::Error => unreachable!("a shader with an error is not printed"),
        }
    }

    fn unary(&mut self, op: UnaryOp, operand: ExprId) {
        if let UnaryOp::PostIncrement | UnaryOp::PostDecrement = op {
            self.expression(operand, POSTFIX, Place::Exact);
            self.put(op.text());
        } else {
            self.prefix(op.text());
            self.expression(operand, PREFIX, Place::Exact);
        }
    }

    fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) {
        let level = SELECT + op.precedence();
        self.expression(left, level, Place::Exact);
        self.infix(op.text());
        self.expression(right, level + 1, Place::Exact);
    }

    /// The place of an index, where a literal needs no suffix.
    fn any_integer(&self, expr: ExprId) -> Place {
        if let ExprKind::Constant(_) = self.shader.exprs[expr].kind { Place::Constructing } else { Place::Exact }
    }

    fn assignment(&mut self, op: Option<BinaryOp>, target: ExprId, value: ExprId) {
        self.expression(target, PREFIX, Place::Exact);
        self.space();
        if let Some(op) = op {
            self.put(op.text());
        }
        self.sign(b'=');
        self.space();
        self.expression(value, ASSIGNMENT, Place::Exact);
    }

    fn select(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) {
        self.expression(condition, SELECT + 1, Place::Exact);
        self.infix("?");
        self.expression(then, ASSIGNMENT, Place::Exact);
        self.infix(":");
        // The grammar takes an assignment here, but a parser that follows C reads `(c?a:b)=x`.
        self.expression(otherwise, SELECT, Place::Exact);
    }

    fn index(&mut self, base: ExprId, index: ExprId) {
        let shader = self.shader;
        if self.minified
            && let (Type::Vector(_, size), ExprKind::Constant(list)) = (shader.exprs[base].ty, shader.exprs[index].kind)
            && let Some(lane) = shader.numbers.get(list, 0).integer().filter(|lane| (0..size.into()).contains(lane))
            && !self.may_be_addressed(base)
        {
            return self.swizzle(base, &[lane as u8]);
        }
        self.expression(base, POSTFIX, Place::Exact);
        self.sign(b'[');
        self.expression(index, ASSIGNMENT, self.any_integer(index));
        self.sign(b']');
    }

    /// Whether `expr` could be the argument of `interpolateAt*` or of an atomic function, which take no swizzle.
    fn may_be_addressed(&self, expr: ExprId) -> bool {
        self.shader.root_variable(expr).map(|id| &self.shader.variables[id]).is_some_and(|variable| {
            variable.origin == Origin::Global
                && matches!(variable.qualifiers.storage, Storage::In | Storage::Buffer | Storage::Shared)
        })
    }

    fn member(&mut self, base: ExprId, index: usize) {
        let (Type::Struct(id) | Type::Reference(id)) = self.shader.exprs[base].ty else {
            unreachable!("only structs and blocks have members")
        };
        if !self.symbols.is_bare(id) {
            self.expression(base, POSTFIX, Place::Exact);
            self.sign(b'.');
        }
        self.mention(self.symbols.member(id, index));
    }

    fn swizzle(&mut self, base: ExprId, lanes: &[u8]) {
        self.expression(base, POSTFIX, Place::Exact);
        self.sign(b'.');
        let mut index = 0;
        while index < lanes.len() {
            self.sign(b"xyzw"[lanes[index] as usize]);
            index += 1;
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
        self.sign(b'(');
        let mut index = 0;
        while index < arguments.len() {
            if index > 0 {
                self.comma();
            }
            self.expression(arguments[index], ASSIGNMENT, Place::Exact);
            index += 1;
        }
        self.sign(b')');
    }

    fn construct(&mut self, ty: Type, arguments: &[ExprId], place: Place) {
        let shader = self.shader;
        let can_list = matches!(place, Place::Initializer) && self.is_listable(ty, arguments);
        let (mut inner, close) = self.open_constructor(ty, if can_list { place } else { Place::Exact });
        // glslang takes `vec2(R,1)` for no constant expression if `R` is a specialization constant.
        if shader.language.api == Api::Vulkan && arguments.iter().any(|&it| shader.constancy(it) == Constancy::Pipeline)
        {
            inner = Place::Exact;
        }
        let mut unfilled = ty.components() as usize;
        let mut index = 0;
        while index < arguments.len() {
            if index > 0 {
                self.comma();
            }
            let argument = &shader.exprs[arguments[index]];
            match (argument.kind, argument.ty, inner) {
                (ExprKind::Constant(list), Type::Vector(scalar, size), Place::Constructing)
                    if ty.scalar() == Some(scalar) && size as usize <= unfilled && self.is_spread(list) =>
                {
                    self.literals(&shader.numbers[list], scalar, inner);
                }
                // A constructor that converts twice may round twice.
                (_, own, Place::Constructing) if own.scalar() != ty.scalar() => {
                    self.expression(arguments[index], ASSIGNMENT, Place::Exact)
                }
                _ => self.expression(arguments[index], ASSIGNMENT, inner),
            }
            unfilled = unfilled.saturating_sub(argument.ty.components() as usize);
            index += 1;
        }
        self.sign(close);
    }

    /// Whether a constant vector is shorter as several arguments than as one: `0,0,0` and not `vec3(0)`.
    fn is_spread(&self, list: List<Number>) -> bool {
        let numbers = &self.shader.numbers[list];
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
