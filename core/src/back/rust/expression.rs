//! Operators, constructors and calls. No text needs parentheses around it, except ahead of a `.` or an index.

use super::types::{list, repeated};
use super::writer::{Obstacle, Writer, after};
use crate::ir::*;

/// The text of a value, and its type.
pub type Operand = (String, Type);

impl Writer<'_, '_> {
    pub fn operand(&mut self, expr: ExprId) -> Operand {
        (self.expr(expr), self.shader.exprs[expr].ty)
    }

    pub fn expr(&mut self, expr: ExprId) -> String {
        self.nested(1, |writer| writer.operation(expr))
    }

    fn operation(&mut self, expr: ExprId) -> String {
        let shader = self.shader;
        let Expr { kind, ty, span, .. } = shader.exprs[expr];
        self.span = span;
        match kind {
            ExprKind::Constant(numbers) => self.constant(ty, numbers, None),
            ExprKind::NullInitializer => self.zero(ty),
            ExprKind::Variable(_) | ExprKind::Index(..) | ExprKind::Member(..) => self.read(expr),
            ExprKind::Swizzle(base, swizzle) => match (self.operand(base), swizzle.lanes()) {
                ((value, Type::Scalar(_)), _) => repeated(value, ty),
                ((value, _), [lane]) => format!("{value}[{lane}]"),
                ((value, _), lanes) => format!("rt::swizzle({value}, {lanes:?})"),
            },
            ExprKind::Length(operand) => self.length(operand),
            ExprKind::Unary(UnaryOp::Plus, operand) => self.expr(operand),
            ExprKind::Unary(op, operand) if !op.writes() => {
                let operand = self.operand(operand);
                each(if op == UnaryOp::Negate { "negate" } else { "not" }, vec![operand], ty)
            }
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (self.operand(left), self.operand(right));
                binary(op, left, right, ty)
            }
            ExprKind::Select(condition, a, b) => {
                format!("(if {} {{ {} }} else {{ {} }})", self.expr(condition), self.expr(a), self.expr(b))
            }
            ExprKind::Convert(operand) if ty.scalar().is_some() => {
                let operand = self.operand(operand);
                self.cast(operand, ty)
            }
            // Two arrays may differ only in how their lengths are written.
            ExprKind::Convert(operand) if self.ty(ty) == self.ty(shader.exprs[operand].ty) => self.expr(operand),
            ExprKind::Construct(arguments) => self.construct(ty, &shader.operands[arguments]),
            ExprKind::Call(function, arguments) => self.call(function, &shader.operands[arguments]),
            ExprKind::Builtin(builtin, arguments) => self.builtin(builtin, &shader.operands[arguments], ty),
            ExprKind::CallSubroutine(_) => self.refuse("a subroutine"),
            _ => self.refuse_type(ty),
        }
    }

    fn length(&mut self, operand: ExprId) -> String {
        let ty = self.shader.exprs[operand].ty;
        match self.shader.array(ty).map(|array| array.length) {
            Some(Length::Runtime | Length::Implicit) => {
                let path = self.path(operand, false);
                after(path.before, format!("({}.len() as i32)", path.text))
            }
            Some(Length::Symbolic(length, _)) => {
                let length = self.operand(length);
                self.cast(length, Type::INT)
            }
            None if ty.scalar().is_none() => self.refuse_type(ty),
            _ => format!("{}i32", self.shader.part_count(ty)),
        }
    }

    /// Converts each component. `to` has the operand's shape.
    pub fn cast(&mut self, operand: Operand, to: Type) -> String {
        if operand.1 == to { operand.0 } else { self.each_to("cast", operand, to) }
    }

    /// Applies a function that has to be told the type of its result.
    pub fn each_to(&mut self, function: &str, operand: Operand, to: Type) -> String {
        let Some((from, scalar)) = operand.1.scalar().zip(to.scalar()) else { return self.refuse_type(operand.1) };
        let function = format!("{function}::<{}, {}>", self.scalar_type(from), self.scalar_type(scalar));
        each(&function, vec![operand], to)
    }

    fn construct(&mut self, ty: Type, arguments: &[ExprId]) -> String {
        match (ty, arguments) {
            (Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix(scalar, ..), _) => {
                self.construct_numbers(ty, scalar, arguments)
            }
            (Type::Array(_), _) => list(arguments.iter().map(|&argument| self.expr(argument))),
            (Type::Struct(id), _) => self.structure(id, &mut |writer, index, _| writer.expr(arguments[index])),
            (Type::Image(_), &[texture, sampler]) => {
                format!("(rt::Sampled {{ texture: {}.texture, sampler: {} }})", self.expr(texture), self.expr(sampler))
            }
            _ => self.refuse_type(ty),
        }
    }

    fn construct_numbers(&mut self, ty: Type, scalar: Scalar, arguments: &[ExprId]) -> String {
        let mut operands = Vec::new();
        for &argument in arguments {
            let operand = self.operand(argument);
            let converted = operand.1.with_scalar(scalar);
            operands.push((self.cast(operand, converted), converted));
        }
        match &mut operands[..] {
            [(value, own)] if *own == ty => return std::mem::take(value),
            [(value, Type::Scalar(_))] if let Type::Vector(..) = ty => return repeated(std::mem::take(value), ty),
            _ => {}
        }
        let ((columns, rows), mut steps) = (ty.shape(), String::new());
        // Each is evaluated once and in order, however many of its components are used.
        if operands.len() != usize::from(ty.components()) || operands.iter().any(|operand| operand.1.components() > 1) {
            operands.iter_mut().for_each(|operand| operand.0 = self.bind(&operand.0, &mut steps));
        }
        let [zero, one] = [0, 1].map(|value| self.number(eval::convert(Number::Int(value), scalar), scalar));
        let mut components = operands.iter().flat_map(|(value, ty)| {
            (0..ty.components()).map(move |index| component(value, *ty, index / ty.shape().1, index % ty.shape().1))
        });
        let mut cell = |column: u8, row: u8| match (ty, &operands[..]) {
            (Type::Matrix(..), [(value, own @ Type::Matrix(_, width, height))]) => {
                match column < *width && row < *height {
                    true => component(value, *own, column, row),
                    false => if column == row { &one } else { &zero }.clone(),
                }
            }
            (Type::Matrix(..), [(value, Type::Scalar(_))]) => if column == row { value } else { &zero }.clone(),
            _ => components.next().unwrap_or_default(),
        };
        let value = match ty {
            Type::Matrix(..) => list((0..columns).map(|column| list((0..rows).map(|row| cell(column, row))))),
            Type::Vector(..) => list((0..rows).map(|row| cell(0, row))),
            _ => cell(0, 0),
        };
        after(steps, value)
    }

    /// The references come after the values, which may then read or write the same variables.
    pub fn call(&mut self, function: FunctionId, arguments: &[ExprId]) -> String {
        let (shader, span) = (self.shader, self.span);
        let (mut values, mut references) = (Vec::new(), Vec::new());
        for (&argument, &parameter) in arguments.iter().zip(&shader.functions[function].parameters) {
            match shader.variables[parameter].qualifiers.storage {
                Storage::Out | Storage::InOut => references.push(format!("&mut {}", self.path(argument, true).text)),
                _ => values.push(self.expr(argument)),
            }
        }
        values.append(&mut references);
        self.span = span;
        self.call_with(function, values)
    }

    pub fn call_with(&mut self, function: FunctionId, mut arguments: Vec<String>) -> String {
        let Some(callee) = self.functions.get(&function) else { return self.refuse("recursion") };
        if callee.obstacle.is_some() {
            self.current.obstacle.get_or_insert(Obstacle::Call(self.span, function));
        }
        let (name, slots) = (callee.name.clone(), callee.slots.clone());
        arguments.extend(slots.into_iter().map(|(slot, is_written)| self.slot(slot, is_written)));
        self.current.callees.push(function);
        format!("{name}({})", arguments.join(", "))
    }
}

fn component(value: &str, ty: Type, column: u8, row: u8) -> String {
    match ty {
        Type::Matrix(..) => format!("{value}[{column}][{row}]"),
        Type::Vector(..) => format!("{value}[{row}]"),
        _ => value.into(),
    }
}

/// Applies the runtime's `function` to each component of a `result`. A scalar operand stands for every component.
pub fn each(function: &str, operands: Vec<Operand>, result: Type) -> String {
    let count = operands.len();
    let spread = |(value, ty): Operand| if let Type::Scalar(_) = ty { repeated(value, result) } else { value };
    let operands = Vec::from_iter(operands.into_iter().map(spread)).join(", ");
    match result {
        Type::Vector(..) => format!("rt::each{count}({operands}, rt::{function})"),
        Type::Matrix(..) => format!("rt::each_cell{count}({operands}, rt::{function})"),
        _ => format!("rt::{function}({operands})"),
    }
}

pub fn binary(op: BinaryOp, left: Operand, right: Operand, result: Type) -> String {
    let product = |name| format!("rt::{name}({}, {})", left.0, right.0);
    let function = match (op, left.1, right.1) {
        (BinaryOp::Multiply, Type::Matrix(..), Type::Matrix(..)) => return product("matrix_times_matrix"),
        (BinaryOp::Multiply, Type::Matrix(..), Type::Vector(..)) => return product("matrix_times_vector"),
        (BinaryOp::Multiply, Type::Vector(..), Type::Matrix(..)) => return product("vector_times_matrix"),
        (BinaryOp::Multiply, ..) => "multiply",
        (BinaryOp::Divide, ..) => "divide",
        (BinaryOp::Remainder, ..) => "remainder",
        (BinaryOp::Add, ..) => "add",
        (BinaryOp::Subtract, ..) => "subtract",
        (BinaryOp::ShiftLeft, ..) => "shift_left",
        (BinaryOp::ShiftRight, ..) => "shift_right",
        (BinaryOp::BitAnd, ..) => "and",
        (BinaryOp::BitOr, ..) => "or",
        (BinaryOp::BitXor | BinaryOp::Xor, ..) => "xor",
        // `==` borrows an array, which the right side may write, and the braces copy it first.
        (BinaryOp::Equal | BinaryOp::NotEqual, ..) => return format!("(({{ {} }}) {} {})", left.0, op.text(), right.0),
        // Rust has the comparisons and the lazy operators, with the same meaning.
        _ => return format!("({} {} {})", left.0, op.text(), right.0),
    };
    each(function, vec![left, right], result)
}
