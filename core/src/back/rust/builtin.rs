//! Calls of built-in functions.

use super::expression::{Operand, each};
use super::writer::{Writer, after};
use crate::ir::*;
use crate::language::builtins::{Atomic, Builtin, Comparison, Field, Geometry, Math, Operation, TwoResults};

impl Writer<'_, '_> {
    pub fn builtin(&mut self, builtin: Builtin, arguments: &[ExprId], result: Type) -> String {
        let span = self.span;
        let text = match builtin.operation() {
            Operation::Math(function) => self.math(function, arguments, result),
            Operation::Compare(comparison) => Some(each(comparison_name(comparison), self.operands(arguments), result)),
            Operation::Geometry(function) => Some(geometry(function, self.operands(arguments), result)),
            Operation::Bitcast => {
                let operand = self.operand(arguments[0]);
                Some(self.bit_cast(operand, result))
            }
            Operation::Pack(field) => Some(self.pack(field, arguments[0], result)),
            Operation::Unpack(field) => Some(self.unpack(field, arguments[0], result)),
            Operation::TwoResults(function) => Some(self.two_results(function, arguments)),
            Operation::Atomic(function) => Some(self.atomic(function, arguments)),
            Operation::Lookup(lookup) => self.lookup(lookup, arguments, result),
            Operation::Image(access) => self.image_access(access, arguments, result),
            Operation::Nonuniform => Some(self.expr(arguments[0])),
            // GLSL 4.60, section 8.15.
            Operation::Noise => Some(format!("({{ {}; {} }})", self.expr(arguments[0]), self.zero(result))),
            _ => None,
        };
        self.span = span;
        text.unwrap_or_else(|| self.refuse(format!("`{}`", builtin.name())))
    }

    fn operands(&mut self, arguments: &[ExprId]) -> Vec<Operand> {
        arguments.iter().map(|&argument| self.operand(argument)).collect()
    }

    fn math(&mut self, function: Math, arguments: &[ExprId], result: Type) -> Option<String> {
        let mut operands = self.operands(arguments);
        let name = match function {
            Math::Atan if operands.len() == 2 => "atan2",
            Math::Mix if operands[2].1.scalar() == Some(Scalar::Bool) => "select",
            Math::BitCount => return Some(self.each_to("bit_count", operands.pop()?, result)),
            Math::FindLsb => return Some(self.each_to("find_lsb", operands.pop()?, result)),
            Math::FindMsb => return Some(self.each_to("find_msb", operands.pop()?, result)),
            Math::BitfieldExtract | Math::BitfieldInsert => {
                let (count, offset) = (operands.pop()?, operands.pop()?);
                operands.push((format!("[{}, {}]", offset.0, count.0), Type::INT));
                math_name(function)?
            }
            _ => math_name(function)?,
        };
        Some(each(name, operands, result))
    }

    fn bit_cast(&mut self, operand: Operand, to: Type) -> String {
        if operand.1.shape() == to.shape() {
            return self.each_to("bit_cast", operand, to);
        }
        let [from, scalar] = [operand.1, to].map(|ty| self.scalar_type(ty.scalar().unwrap_or(Scalar::Uint)));
        let generics = format!("{from}, {scalar}, {}, {}", operand.1.components(), to.components());
        from_vector(format!("rt::repack::<{generics}>({})", as_vector(operand)), to)
    }

    fn pack(&mut self, field: Field, argument: ExprId, result: Type) -> String {
        let operand = self.operand(argument);
        let fields = operand.1.with_scalar(eval::scalar_of(field));
        let value = match field {
            Field::Half => self.cast(operand, fields),
            _ => each(&format!("to_field::<{}>", self.scalar_type(eval::scalar_of(field))), vec![operand], fields),
        };
        self.bit_cast((value, fields), result)
    }

    fn unpack(&mut self, field: Field, argument: ExprId, result: Type) -> String {
        let (operand, fields) = (self.operand(argument), result.with_scalar(eval::scalar_of(field)));
        let operand = (self.bit_cast(operand, fields), fields);
        if field == Field::Half { self.cast(operand, result) } else { each("from_field", vec![operand], result) }
    }

    fn two_results(&mut self, function: TwoResults, arguments: &[ExprId]) -> String {
        let (inputs, outputs) = arguments.split_at(if arguments.len() == 2 { 1 } else { 2 });
        let (mut operands, mut steps) = (self.operands(inputs), String::new());
        operands.iter_mut().for_each(|operand| operand.0 = self.bind(&operand.0, &mut steps));
        // Those of the `out` arguments, and then that of the result.
        let names = match function {
            TwoResults::Modf => ["trunc", "fraction"],
            TwoResults::Frexp => ["exponent", "significand"],
            TwoResults::AddCarry => ["carry", "add"],
            TwoResults::SubBorrow => ["borrow", "subtract"],
            TwoResults::MulExtended => ["multiply_high", "multiply"],
        };
        let mut values = names.into_iter().map(|name| each(name, operands.clone(), operands[0].1));
        for (&output, value) in outputs.iter().zip(&mut values) {
            let path = self.path(output, true);
            steps += &self.store(&path, self.shader.exprs[output].ty, value);
        }
        after(steps, values.next().unwrap_or_default())
    }

    /// The caller has lent the buffer, so no one else can be using it.
    fn atomic(&mut self, function: Atomic, arguments: &[ExprId]) -> String {
        let ty = self.shader.exprs[arguments[0]].ty;
        let mut steps = String::new();
        let count = match function {
            Atomic::Load => return self.expr(arguments[0]),
            Atomic::CompSwap => 2,
            _ => 1,
        };
        let mut operands = self.operands(&arguments[1..=count]);
        operands.iter_mut().for_each(|operand| operand.0 = self.bind(&operand.0, &mut steps));
        let path = self.path(arguments[0], true);
        steps += &path.before;
        let old = self.bind(&self.load(&path, ty), &mut steps);
        let apply = |name| each(name, vec![(old.clone(), ty), operands[0].clone()], ty);
        let new = match function {
            Atomic::Add => apply("add"),
            Atomic::Min => apply("min"),
            Atomic::Max => apply("max"),
            Atomic::And => apply("and"),
            Atomic::Or => apply("or"),
            Atomic::Xor => apply("xor"),
            Atomic::CompSwap => format!("rt::select({old}, {}, {old} == {})", operands[1].0, operands[0].0),
            _ => operands[0].0.clone(),
        };
        steps += &self.store(&path, ty, new);
        after(steps, if function == Atomic::Store { String::new() } else { old })
    }
}

/// The operand as an array, even if it is a scalar.
pub fn as_vector((value, ty): Operand) -> String {
    if let Type::Scalar(_) = ty { format!("[{value}]") } else { value }
}

/// A `ty`, from an array of its components.
fn from_vector(value: String, ty: Type) -> String {
    if let Type::Scalar(_) = ty { value + "[0]" } else { value }
}

fn geometry(function: Geometry, operands: Vec<Operand>, result: Type) -> String {
    let (name, is_vector) = match function {
        Geometry::Length => ("length", false),
        Geometry::Distance => ("distance", false),
        Geometry::Dot => ("dot", false),
        Geometry::Cross => ("cross", true),
        Geometry::Normalize => ("normalize", true),
        Geometry::FaceForward => ("face_forward", true),
        Geometry::Reflect => ("reflect", true),
        Geometry::Refract => ("refract", true),
        Geometry::OuterProduct => ("outer_product", false),
        Geometry::Transpose => ("transpose", false),
        Geometry::Determinant => ("determinant", false),
        Geometry::Inverse => ("inverse", false),
        Geometry::Any => ("any", false),
        Geometry::All => ("all", false),
    };
    let call = format!("rt::{name}({})", Vec::from_iter(operands.into_iter().map(as_vector)).join(", "));
    if is_vector { from_vector(call, result) } else { call }
}

fn comparison_name(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "less",
        Comparison::LessEqual => "less_equal",
        Comparison::Greater => "greater",
        Comparison::GreaterEqual => "greater_equal",
        Comparison::Equal => "equal",
        Comparison::NotEqual => "not_equal",
    }
}

#[rustfmt::skip]
fn math_name(function: Math) -> Option<&'static str> {
    use Math::*;
    Some(match function {
        Radians => "radians", Degrees => "degrees", Sin => "sin", Cos => "cos", Tan => "tan",
        Asin => "asin", Acos => "acos", Atan => "atan",
        Sinh => "sinh", Cosh => "cosh", Tanh => "tanh", Asinh => "asinh", Acosh => "acosh", Atanh => "atanh",
        Pow => "pow", Exp => "exp", Log => "log", Exp2 => "exp2", Log2 => "log2",
        Sqrt => "sqrt", InverseSqrt => "inverse_sqrt",
        Abs => "abs", Sign => "sign", Floor => "floor", Ceil => "ceil", Fract => "fract", Trunc => "trunc",
        Round | RoundEven => "round_even", Mod => "modulo",
        Min => "min", Max => "max", Min3 => "min3", Max3 => "max3", Mid3 => "mid3", Clamp => "clamp",
        Mix => "mix", Step => "step", Smoothstep => "smoothstep", IsNan => "is_nan", IsInf => "is_infinite",
        Fma => "fma", Ldexp => "ldexp", Multiply => "multiply", Not => "not",
        BitfieldExtract => "bitfield_extract", BitfieldInsert => "bitfield_insert",
        BitfieldReverse => "bitfield_reverse",
        _ => return None,
    })
}
