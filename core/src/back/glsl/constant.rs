//! Constants, and the places where a value may be written in a shorter form.
//!
//! Nothing leans on an implicit conversion. NVIDIA's compiler finds `clamp(x,0,1)` ambiguous, and Apple's has no
//! `max(int,float)`.

use super::number;
use super::writer::Writer;
use crate::ir::{Length, Number, Scalar, Type};
use crate::language::feature;

/// What the place of an expression takes, beside a value of the expression's own type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// Nothing else.
    Exact,
    /// A list in braces.
    Initializer,
    /// Any number: it is an argument of a constructor with the same component type.
    Constructing,
}

/// The oldest versions promise no more of an `int`.
const SMALL_INT: f64 = 65535.0;

impl Writer<'_> {
    /// The `int` that is shorter than `number` and means the same in `place`.
    fn int_stand_in(&self, number: Number, place: Place) -> Option<i64> {
        match number {
            _ if place != Place::Constructing || !self.minified => None,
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
    pub fn constant(&mut self, ty: Type, numbers: &[Number], place: Place) {
        match ty {
            Type::Scalar(scalar) => self.literal(numbers[0], scalar, place),
            Type::Vector(scalar, _) if is_splat(numbers) => self.components(ty, scalar, &numbers[..1], Place::Exact),
            Type::Vector(scalar, _) => self.components(ty, scalar, numbers, place),
            Type::Matrix(scalar, _, rows) => {
                let shown = if is_diagonal(numbers, rows as usize) { &numbers[..1] } else { numbers };
                self.components(ty, scalar, shown, Place::Exact);
            }
            _ => self.aggregate(ty, numbers, place),
        }
    }

    fn components(&mut self, ty: Type, scalar: Scalar, numbers: &[Number], place: Place) {
        let (inner, close) = self.open_constructor(ty, if scalar == Scalar::Bool { Place::Exact } else { place });
        self.literals(numbers, scalar, inner);
        self.sign(close);
    }

    /// Writes `numbers` with commas between them.
    pub fn literals(&mut self, numbers: &[Number], scalar: Scalar, place: Place) {
        let mut index = 0;
        while index < numbers.len() {
            if index > 0 {
                self.comma();
            }
            self.literal(numbers[index], scalar, place);
            index += 1;
        }
    }

    fn aggregate(&mut self, ty: Type, mut numbers: &[Number], place: Place) {
        let shader = self.shader;
        let parts: Vec<Type> = match (ty, shader.array(ty)) {
            (_, Some(array)) => vec![array.element; numbers.len() / shader.component_count(array.element)],
            (Type::Struct(id), _) => shader.structs[id].members.iter().map(|member| member.ty).collect(),
            _ => Vec::new(),
        };
        let (inner, close) = self.open_constructor(ty, place);
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 {
                self.comma();
            }
            let (first, rest) = numbers.split_at(shader.component_count(part));
            self.constant(part, first, inner);
            numbers = rest;
        }
        self.sign(close);
    }

    /// Starts a constructor, or a list if `place` takes one. Returns the place of its arguments and its last token.
    pub fn open_constructor(&mut self, ty: Type, place: Place) -> (Place, u8) {
        let array = self.shader.array(ty);
        let is_symbolic = array.is_some_and(|array| matches!(array.length, Length::Symbolic(..)));
        if place == Place::Initializer && !is_symbolic {
            self.sign(b'{');
            return (Place::Initializer, b'}');
        }
        if array.is_some() {
            self.precisions.construct_array(self.shader.base_type(ty));
        }
        self.base_type(self.shader.base_type(ty));
        match array {
            Some(array) if self.minified && !is_symbolic => self.open_dimensions(array.element),
            _ => self.dimensions(ty),
        }
        self.sign(b'(');
        match ty {
            Type::Scalar(_) | Type::Vector(..) | Type::Matrix(..) => (Place::Constructing, b')'),
            _ => (Place::Exact, b')'),
        }
    }

    fn literal(&mut self, number: Number, scalar: Scalar, place: Place) {
        if let Some(value) = self.int_stand_in(number, place) {
            return self.integer(value, "");
        }
        let has_no_literal = match scalar {
            Scalar::Int8 | Scalar::Uint8 | Scalar::Int16 | Scalar::Uint16 => true,
            Scalar::Float16 => !self.shader.language.allows(&feature::FLOAT16_ARITHMETIC.gate),
            _ => false,
        };
        if has_no_literal {
            self.base_type(Type::Scalar(scalar));
            self.sign(b'(');
            match number.integer() {
                Some(value) => self.integer(value as i64, ""),
                None => self.literal(number, Scalar::Float, Place::Exact),
            }
            return self.sign(b')');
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
        let is_near_the_top = self.minified && complement < 100_000;
        if is_near_the_top {
            self.sign(b'~');
        }
        self.separate();
        self.digits(if is_near_the_top { complement } else { value });
        self.put(suffix);
    }

    fn digits(&mut self, value: u64) {
        if value >= 10 {
            self.digits(value / 10);
        }
        self.sign(b'0' + (value % 10) as u8);
    }

    fn float(&mut self, value: f64, scalar: Scalar) {
        let suffix = match scalar {
            Scalar::Double => "lf",
            Scalar::Float16 => "hf",
            _ => "",
        };
        if !value.is_finite() {
            let dividend = if value.is_nan() { 0.0 } else { value.signum() };
            return self.put(&format!("({dividend}.{suffix}/0.{suffix})"));
        }
        if value.is_sign_negative() {
            self.prefix("-");
        }
        let size = value.abs();
        if self.minified && size < 100.0 && size == (size as u64) as f64 {
            self.integer(size as i64, ".");
        } else {
            let text = if self.minified { number::shortest(size, scalar) } else { number::customary(size, scalar) };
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
