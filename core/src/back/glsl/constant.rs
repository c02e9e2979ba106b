//! Constants and constructors, in the shortest form that their context allows.
//!
//! ```glsl
//! vec3(1.0, 1.0, 1.0); vec2(0.5, 2.0); 1000.0; 4294967295u
//! // are minified as
//! vec3(1); vec2(.5,2); 1e3; ~0u
//! ```
//!
//! A constructor's conversion is explicit, and nothing here leans on an implicit one: NVIDIA's compiler finds
//! `clamp(x,0,1)` ambiguous, and Apple's has no `max(int,float)`.

use super::printer::Printer;
use crate::back::decimal;
use crate::ir::{Length, Number, Scalar, Type};
use crate::language::feature;

/// Where an expression stands, which tells which shorthands it may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExprContext {
    /// It must have exactly its type.
    Exact,
    /// An initializer, which may be a list in braces.
    Initializer,
    /// A number of any type will do: a constructor of the same component type converts it, or it is a literal index.
    AnyNumber,
}

/// The oldest versions promise no larger `int`.
const SMALL_INT: f64 = 65535.0;

/// An unsigned number that is this near to the highest one is shorter as a complement, as `~0u`.
const MAX_COMPLEMENT: u64 = 100_000;

impl Printer<'_> {
    /// The `int` that is shorter than `number` and means the same in `context`.
    fn shorter_int(&self, number: Number, context: ExprContext) -> Option<i64> {
        if context != ExprContext::AnyNumber || !self.minified {
            return None;
        }
        match number {
            Number::Bool(value) => Some(value as i64),
            Number::Int(value) if value.unsigned_abs() <= i32::MAX as u64 => Some(value),
            Number::Uint(value) if value <= i32::MAX as u64 => Some(value as i64),
            Number::Float(value) if value.abs() <= SMALL_INT => {
                let whole = value as i64;
                // Comparing bits tells `-0.` from `0`. `1e3` is shorter than `1000`.
                ((whole as f64).to_bits() == value.to_bits() && (whole == 0 || whole % 1000 != 0)).then_some(whole)
            }
            _ => None,
        }
    }

    /// Writes the constant of type `ty` that has these components.
    pub fn constant(&mut self, ty: Type, numbers: &[Number], context: ExprContext) {
        match ty {
            Type::Scalar(scalar) => self.literal(numbers[0], scalar, context),
            // One argument fills a vector, or the diagonal of a matrix, but only in a constructor and not in a list.
            Type::Vector(scalar, _) if is_splat(numbers) => {
                self.components(ty, scalar, &numbers[..1], ExprContext::Exact)
            }
            Type::Vector(scalar, _) => self.components(ty, scalar, numbers, context),
            Type::Matrix(scalar, _, rows) => {
                let shown = if is_diagonal(numbers, rows as usize) { &numbers[..1] } else { numbers };
                self.components(ty, scalar, shown, ExprContext::Exact);
            }
            _ => self.aggregate(ty, numbers, context),
        }
    }

    fn components(&mut self, ty: Type, scalar: Scalar, numbers: &[Number], context: ExprContext) {
        let (inner, close) =
            self.open_constructor(ty, if scalar == Scalar::Bool { ExprContext::Exact } else { context });
        self.literals(numbers, scalar, inner);
        self.punct(close);
    }

    /// Writes `numbers` with commas between them.
    pub fn literals(&mut self, numbers: &[Number], scalar: Scalar, context: ExprContext) {
        for (index, &number) in numbers.iter().enumerate() {
            if index > 0 {
                self.comma();
            }
            self.literal(number, scalar, context);
        }
    }

    /// Writes a constant array or struct.
    fn aggregate(&mut self, ty: Type, mut numbers: &[Number], context: ExprContext) {
        let shader = self.shader;
        let parts: Vec<Type> = match (ty, shader.array(ty)) {
            (_, Some(array)) => vec![array.element; numbers.len() / shader.component_count(array.element)],
            (Type::Struct(id), _) => shader.structs[id].members.iter().map(|member| member.ty).collect(),
            _ => Vec::new(),
        };
        let (inner, close) = self.open_constructor(ty, context);
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 {
                self.comma();
            }
            let (first, rest) = numbers.split_at(shader.component_count(part));
            self.constant(part, first, inner);
            numbers = rest;
        }
        self.punct(close);
    }

    /// Starts a constructor, or a list if `context` takes one. Returns the context of its arguments and its last token.
    pub fn open_constructor(&mut self, ty: Type, context: ExprContext) -> (ExprContext, u8) {
        let array = self.shader.array(ty);
        let is_symbolic = array.is_some_and(|array| matches!(array.length, Length::Symbolic(..)));
        if context == ExprContext::Initializer && !is_symbolic {
            self.punct(b'{');
            return (ExprContext::Initializer, b'}');
        }
        if array.is_some() {
            // Mali needs a default precision for the element type, even where GLSL does not.
            self.precisions.note_array_constructor(self.shader.base_type(ty));
        }
        self.base_type(self.shader.base_type(ty));
        match array {
            Some(array) if self.minified && !is_symbolic => self.open_dimensions(array.element),
            _ => self.dimensions(ty),
        }
        self.punct(b'(');
        match ty {
            Type::Scalar(_) | Type::Vector(..) | Type::Matrix(..) => (ExprContext::AnyNumber, b')'),
            _ => (ExprContext::Exact, b')'),
        }
    }

    fn literal(&mut self, number: Number, scalar: Scalar, context: ExprContext) {
        if let Some(value) = self.shorter_int(number, context) {
            return self.integer(value, "");
        }
        let has_no_literal = match scalar {
            Scalar::Int8 | Scalar::Uint8 | Scalar::Int16 | Scalar::Uint16 => true,
            Scalar::Float16 => !self.shader.language.allows(&feature::FLOAT16_ARITHMETIC.gate),
            _ => scalar.is_compact_float(),
        };
        // Such a constant is written as a conversion, as `int16_t(1)`.
        if has_no_literal {
            self.base_type(Type::Scalar(scalar));
            self.punct(b'(');
            match number.integer() {
                Some(value) => self.integer(value as i64, ""),
                None => self.literal(number, Scalar::Float, ExprContext::Exact),
            }
            return self.punct(b')');
        }
        match (number, scalar) {
            (Number::Bool(value), _) => self.word(if value { "true" } else { "false" }),
            (Number::Float(value), _) => self.float(value, scalar),
            // The digits of the lowest integer are out of range by themselves.
            (Number::Int(i64::MIN), _) => self.put("(-9223372036854775807l-1l)"),
            (Number::Int(value), Scalar::Int64) => self.integer(value, "l"),
            (Number::Int(value), _) if value == i32::MIN as i64 => self.put("(-2147483647-1)"),
            (Number::Int(value), _) => self.integer(value, ""),
            (Number::Uint(value), Scalar::Uint64) => self.unsigned(value, !value, "ul"),
            (Number::Uint(value), _) => self.unsigned(value, !(value as u32) as u64, "u"),
        }
    }

    pub fn integer(&mut self, value: i64, suffix: &str) {
        if value < 0 {
            self.prefix("-");
        }
        self.separate();
        self.digits(value.unsigned_abs());
        if !suffix.is_empty() {
            self.put(suffix);
        }
    }

    fn unsigned(&mut self, value: u64, complement: u64, suffix: &str) {
        let is_near_the_top = self.minified && complement < MAX_COMPLEMENT;
        if is_near_the_top {
            self.punct(b'~');
        }
        self.separate();
        self.digits(if is_near_the_top { complement } else { value });
        self.put(suffix);
    }

    fn digits(&mut self, value: u64) {
        decimal::for_each_digit(value, &mut |digit| self.punct(digit));
    }

    fn float(&mut self, value: f64, scalar: Scalar) {
        let suffix = match scalar {
            Scalar::Double => "lf",
            Scalar::Float16 => "hf",
            _ => "",
        };
        // Infinity and NaN have no literal.
        if !value.is_finite() {
            let dividend = if value.is_nan() { 0.0 } else { value.signum() };
            return self.put(&format!("({dividend}.{suffix}/0.{suffix})"));
        }
        if value.is_sign_negative() {
            self.prefix("-");
        }
        let size = value.abs();
        if self.minified && decimal::is_short_whole(size) {
            self.integer(size as i64, ".");
        } else {
            let text = if self.minified { decimal::shortest(size, scalar) } else { decimal::customary(size, scalar) };
            // `return.5` needs no space.
            if text.starts_with('.') { self.put(&text) } else { self.word(&text) }
        }
        self.put(suffix);
    }
}

pub fn is_splat(numbers: &[Number]) -> bool {
    numbers.iter().all(|number| *number == numbers[0])
}

fn is_diagonal(numbers: &[Number], rows: usize) -> bool {
    let expected = |index: usize| if index / rows == index % rows { numbers[0] } else { Number::Float(0.0) };
    numbers.iter().enumerate().all(|(index, number)| *number == expected(index))
}
