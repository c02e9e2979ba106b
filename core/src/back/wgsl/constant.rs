//! Literals, and constants made of them.

use super::writer::Writer;
use crate::back::decimal;
use crate::ir::*;

/// What the place of a literal asks of its spelling. Without a suffix a literal is abstract, and takes any type.
#[derive(Clone, Copy, PartialEq)]
pub enum Typing {
    /// Something beside it has its type, so `2` will do for `2.0` and `2u`.
    Inferred,
    /// It takes the type that WGSL gives by default: `2.`, `2`, `2u`.
    Concrete,
    /// It must not be abstract, or WGSL would compute with it in 64 bits: `2.f`, `2i`, `2u`.
    Suffixed,
}

impl Writer<'_, '_> {
    pub fn constant(&mut self, ty: Type, numbers: &[Number], typing: Typing) {
        if let Type::Scalar(scalar) = ty {
            return self.literal(numbers[0], scalar, typing);
        }
        self.ty(ty);
        self.put("(");
        let is_zero = |number: &Number| {
            matches!(number, Number::Bool(false) | Number::Int(0) | Number::Uint(0)) || *number == Number::Float(0.0)
        };
        match ty {
            _ if numbers.iter().all(is_zero) && (self.is_minified || !matches!(ty, Type::Vector(..))) => {}
            Type::Vector(scalar, _) if numbers.iter().all(|number| *number == numbers[0]) => {
                self.literal(numbers[0], scalar, Typing::Inferred);
            }
            Type::Vector(scalar, _) | Type::Matrix(scalar, ..) => {
                for (index, &number) in numbers.iter().enumerate() {
                    self.put(if index > 0 { ", " } else { "" });
                    self.literal(number, scalar, Typing::Inferred);
                }
            }
            _ => {
                let mut rest = numbers;
                for index in 0..self.shader.part_count(ty) {
                    let part = self.shader.part_type(ty, index).unwrap_or(ty);
                    let own = rest.split_off(..self.shader.component_count(part)).unwrap_or_default();
                    self.put(if index > 0 { ", " } else { "" });
                    self.constant(part, own, Typing::Inferred);
                }
            }
        }
        self.put(")");
    }

    pub fn literal(&mut self, number: Number, scalar: Scalar, typing: Typing) {
        let name = self.scalar_name(scalar);
        // The least of a signed type has no literal, since the minus sign is an operator.
        let is_least = matches!(number, Number::Int(value) if value == -1 << (scalar.bits() - 1));
        match (number, scalar) {
            (Number::Bool(value), _) => self.put_number(value),
            (Number::Float(value), _) => self.float(value, scalar, typing),
            (_, Scalar::Int64) if is_least => self.put("i64(-9223372036854775807 - 1)"),
            (_, Scalar::Int16 | Scalar::Uint16) => {
                self.put_number(format_args!("{name}({})", number.integer().unwrap_or(0)))
            }
            _ if is_least => self.put("i32(-2147483648)"),
            _ => {
                let value = number.integer().unwrap_or(0);
                self.put(if value < 0 { "-" } else { "" });
                self.put_digits(value.unsigned_abs() as u64);
                self.put(match (scalar, typing) {
                    (Scalar::Int64, _) => "li",
                    (Scalar::Uint64, _) => "lu",
                    (Scalar::Int, Typing::Suffixed) => "i",
                    (Scalar::Uint, _) if typing != Typing::Inferred || !self.is_minified => "u",
                    _ => "",
                });
            }
        }
    }

    fn float(&mut self, value: f64, scalar: Scalar, typing: Typing) {
        let size = value.abs();
        let suffix = match scalar {
            Scalar::Float16 => "h",
            Scalar::Double => "lf",
            // An abstract zero has no sign.
            _ if typing == Typing::Suffixed || value == 0.0 && value.is_sign_negative() => "f",
            _ => "",
        };
        let is_whole_enough =
            self.is_minified && (typing == Typing::Inferred || !suffix.is_empty()) && scalar != Scalar::Double;
        self.put(if value.is_sign_negative() { "-" } else { "" });
        match size {
            // The shortest text of the largest `float` is a little larger, which WGSL takes for an overflow.
            _ if size == f64::from(f32::MAX) => self.put_number(format_args!("{size:e}")),
            _ if !self.is_minified => self.put(&decimal::customary(size, scalar)),
            _ if decimal::is_short_whole(size) => {
                self.put_digits(size as u64);
                self.put(".");
            }
            _ => self.put(&decimal::shortest(size, scalar)),
        }
        if is_whole_enough && self.out.ends_with('.') {
            self.out.pop();
        }
        self.put(suffix);
    }
}
