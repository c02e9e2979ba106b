//! Expressions, with only the brackets and conversions that the grammar and the types need.

use super::constant::{Place, is_splat};
use super::writer::Writer;
use crate::builtins::Builtin;
use crate::ir::*;
use crate::language::conversion;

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
            ExprKind::Convert(operand) if self.converts(operand, node.ty, place) => {
                return self.expression(operand, least, Place::Exact);
            }
            ExprKind::Variable(id) => return self.mention(self.symbols.variable(id)),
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
        if level < least {
            self.sign(b'(');
            self.operation(node, place);
            self.sign(b')');
        } else {
            self.operation(node, place);
        }
    }

    fn converts(&self, operand: ExprId, to: Type, place: Place) -> bool {
        match place {
            Place::Exact => false,
            Place::Constructing => true,
            _ => conversion::type_converts(self.shader.exprs[operand].ty, to, &self.shader.language),
        }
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
                self.arguments(&shader.operands[list], self.liberties.argument, None);
            }
            ExprKind::Builtin(builtin, list) => self.builtin(builtin, &shader.operands[list]),
            ExprKind::CallSubroutine(list) => {
                self.expression(shader.operands.get(list, 0), POSTFIX, Place::Exact);
                self.arguments(&shader.operands[list][1..], Place::Exact, None);
            }
            ExprKind::Variable(_) | ExprKind::Error => {}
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
        let (left_place, right_place) = match self.right_operand_place(op, right) {
            Place::Converting => self.balance(left, right),
            place => (Place::Exact, place),
        };
        self.expression(left, level, left_place);
        self.infix(op.text());
        self.expression(right, level + 1, right_place);
    }

    fn right_operand_place(&self, op: BinaryOp, right: ExprId) -> Place {
        use BinaryOp::*;
        match op {
            ShiftLeft | ShiftRight => self.any_integer(right),
            // Not every driver converts the operands of these.
            Remainder | BitAnd | BitOr | BitXor => Place::Exact,
            _ => Place::Converting,
        }
    }

    /// The places of two operands that convert to each other's type: one of them has to keep its own.
    fn balance(&self, first: ExprId, second: ExprId) -> (Place, Place) {
        let gains_more = matches!(self.shader.exprs[first].kind, ExprKind::Convert(_));
        match gains_more || !self.leans_on_conversion(second) {
            true => (Place::Converting, Place::Exact),
            false => (Place::Exact, Place::Converting),
        }
    }

    /// The place of an index or a shift count, where a literal needs no suffix.
    fn any_integer(&self, expr: ExprId) -> Place {
        if let ExprKind::Constant(_) = self.shader.exprs[expr].kind { Place::Constructing } else { Place::Exact }
    }

    fn assignment(&mut self, op: Option<BinaryOp>, target: ExprId, value: ExprId) {
        self.expression(target, PREFIX, Place::Exact);
        self.space();
        let mut place = Place::Converting;
        if let Some(op) = op {
            self.put(op.text());
            place = self.right_operand_place(op, value);
        }
        self.sign(b'=');
        self.space();
        // Nothing converts what is added to a reference.
        let exprs = &self.shader.exprs;
        let is_mixed =
            op.is_some() && !matches!(exprs[target].ty, Type::Scalar(_) | Type::Vector(..) | Type::Matrix(..));
        self.expression(value, ASSIGNMENT, if is_mixed { Place::Exact } else { place });
    }

    fn select(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) {
        let (then_place, otherwise_place) = self.balance(then, otherwise);
        self.expression(condition, SELECT + 1, Place::Exact);
        self.infix("?");
        self.expression(then, ASSIGNMENT, then_place);
        self.infix(":");
        // The grammar takes an assignment here, but a parser that follows C reads `(c?a:b)=x`.
        self.expression(otherwise, SELECT, otherwise_place);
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
        let (Type::Struct(id) | Type::Reference(id)) = self.shader.exprs[base].ty else { return };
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
        match self.deciding_argument(arguments) {
            Some(_) => self.arguments(arguments, Place::Converting, Some(Scalar::Float)),
            None => self.arguments(arguments, Place::Exact, None),
        }
    }

    /// An argument of a built-in that is of `float`s however it is written, and so rules out the integer overloads.
    fn deciding_argument(&self, arguments: &[ExprId]) -> Option<ExprId> {
        let exprs = &self.shader.exprs;
        // What follows a format string is passed as it is.
        if !self.liberties.builtin_arguments || arguments.len() < 2 || matches!(exprs[arguments[0]].ty, Type::String) {
            return None;
        }
        let decides =
            |id: ExprId| matches!(exprs[id].ty.scalar(), Some(Scalar::Float)) && !self.leans_on_conversion(id);
        arguments.iter().copied().find(|&id| decides(id))
    }

    /// Writes an argument list. `place` is for the arguments with the component type `only`, if that is given.
    fn arguments(&mut self, arguments: &[ExprId], place: Place, only: Option<Scalar>) {
        self.sign(b'(');
        let mut index = 0;
        while index < arguments.len() {
            if index > 0 {
                self.comma();
            }
            self.argument(arguments[index], place, only);
            index += 1;
        }
        self.sign(b')');
    }

    fn argument(&mut self, argument: ExprId, place: Place, only: Option<Scalar>) {
        let is_meant = match (only, self.shader.exprs[argument].ty.scalar()) {
            (Some(only), Some(scalar)) => only as u8 == scalar as u8,
            (only, _) => only.is_none(),
        };
        self.expression(argument, ASSIGNMENT, if is_meant { place } else { Place::Exact });
    }

    fn construct(&mut self, ty: Type, arguments: &[ExprId], place: Place) {
        let shader = self.shader;
        let can_list = matches!(place, Place::Initializer) && self.liberties.lists && self.is_listable(ty, arguments);
        let (inner, close) = self.open_constructor(ty, if can_list { place } else { Place::Exact });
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
                _ => self.argument(arguments[index], inner, ty.scalar()),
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
        arguments.len() == count as usize && arguments.iter().all(|&id| self.converts(id, element, Place::Initializer))
    }
}
