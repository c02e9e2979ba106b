//! Fills in the holes of a template, which is how the tables spell expressions and statements.
//!
//! `$` and a type is an operand, and `#` and a type is that type's name. A type is one of:
//!
//! | | |
//! |---|---|
//! | `T`, `S` | The type of the result, and that of one component of it |
//! | `2`, `3` | A vector of so many such components |
//! | `B`, `I`, `U`, `F` | The result's size, of `bool`, `int`, `uint` and `float` |
//! | `L` | The result's type at the other precision: see [`Kind::twin`] |
//! | `G`, `Z` | The result's size, of any float and any integer that is not narrow |
//! | `X` | The result's size, of a kind that converts to the result's implicitly |
//! | `M`, `C` | A matrix of the result's size, and a column of it |
//! | `N`, `V`, `O` | A scalar, a vector, and a scalar of 8 or 16 bits |
//! | `A`, `R` | Anything that can be compared, and a reference |
//! | `(vec3)` | That type |
//!
//! What is left to chance is drawn once for the template. Besides, `'7` is a literal of the result's kind, `@0` is the
//! first operand again, `!K` is a constant expression for 1, and `!W` is the highest shift count for the result.

use super::dialect::Feature;
use super::types::{Bounds, Kind, Ty};
use super::{Generator, Value, words};

/// The templates for the types that pass a test, in a program that has some features.
pub struct Group<T: 'static>(pub &'static [Feature], pub fn(Ty) -> bool, pub &'static [T]);

/// Constant expressions whose value is 1. The long literal is one that other code has too.
const ONES: &[(&[Feature], &str)] = &[
    (&[], "int(4.0 * 0.2578125)"),
    (&[], "int(max(0.2578125, 4099.0 / 4096.0))"),
    (&[], "ivec2(3, ONE).y"),
    (&[Feature::DeviceConstants], "int(min(float(gl_MaxDrawBuffers), 4.0 * 0.2578125))"),
    // A half rounds either way.
    (&[Feature::DeviceConstants, Feature::CommonFunctions], "int(round(4.5) * 0.2578125)"),
];

impl Generator<'_> {
    /// A row for `ty`. Each group that has any is as likely as another.
    pub(super) fn choose<T: Copy>(&mut self, groups: &[Group<T>], ty: Ty) -> Option<T> {
        let fitting = Vec::from_iter(groups.iter().filter(|group| group.1(ty) && self.features.has_all(group.0)));
        let group = self.random.choice(fitting)?;
        Some(self.pick(group.2))
    }

    /// The text of `template` for the result `ty`, and its operands, each within the bound that `limit` selects.
    /// There is none if the program lacks a type that it needs, or has hidden a function.
    pub(super) fn fill(
        &mut self,
        template: &str,
        ty: Ty,
        depth: u32,
        limit: fn(Bounds) -> u32,
    ) -> Option<(String, Vec<Value>)> {
        let (kind, size) = match ty {
            Ty::Vector(kind, size) => (kind, size),
            Ty::Matrix(size) => (Kind::Float, size),
            _ => (Kind::Int, 1),
        };
        let (mut text, mut operands, mut drawn) = (String::new(), Vec::<Value>::new(), Vec::new());
        let mut rest = self.is_callable(template).then_some(template)?;
        while let Some(start) = rest.find(['$', '#', '\'', '@', '!']) {
            let (mark, after) = rest[start..].split_at(1);
            let length = match mark {
                "'" => after.find(|letter: char| !letter.is_ascii_digit() && letter != '.').unwrap_or(after.len()),
                "$" | "#" if after.starts_with('(') => after.find(')')? + 1,
                "!" => usize::from(after.starts_with(['K', 'W'])),
                _ => 1,
            };
            let hole = &after[..length];
            text += &rest[..start];
            rest = &after[length..];
            text += &match (mark, hole) {
                ("'", _) => kind.literal(hole),
                ("@", _) => operands[hole.parse::<usize>().unwrap()].text.clone(),
                ("!", "K") => self.constant_one(),
                ("!", "W") => (kind.bits() - 1).to_string(),
                ("!", _) => "!".into(),
                _ => {
                    let known = drawn.iter().find(|(it, _)| *it == hole).map(|&(_, ty)| ty);
                    let hole_type = known.or_else(|| self.hole_type(hole, ty, kind, size))?;
                    drawn.push((hole, hole_type));
                    match mark {
                        "#" => hole_type.to_string(),
                        _ => operands.push_mut(self.operand(hole, hole_type, ty, depth, limit)).text.clone(),
                    }
                }
            };
        }
        Some((text + rest, operands))
    }

    /// Whether no variable hides a function that `template` calls.
    fn is_callable(&self, template: &str) -> bool {
        !words(template).any(|word| word.len() > 1 && self.is_hidden(word) && template.contains(&format!("{word}(")))
    }

    fn hole_type(&mut self, hole: &str, ty: Ty, kind: Kind, size: u8) -> Option<Ty> {
        let mut any = |test: &dyn Fn(Kind) -> bool| {
            let kinds = Vec::from_iter(self.number_kinds().into_iter().filter(|&it| test(it)));
            self.random.choice(kinds)
        };
        Some(match hole {
            "T" => ty,
            "S" => Ty::Vector(kind, 1),
            "2" | "3" => Ty::Vector(kind, hole.parse().unwrap()),
            "B" => Ty::Vector(Kind::Bool, size),
            "I" => Ty::Vector(Kind::Int, size),
            "U" => Ty::Vector(Kind::Uint, size),
            "F" | "C" => Ty::Vector(Kind::Float, size),
            "L" => Ty::Vector(kind.twin()?, size),
            "G" => Ty::Vector(any(&|it| it.is_float() && !it.is_narrow())?, size),
            "Z" => Ty::Vector(any(&|it| it.is_integer() && !it.is_narrow())?, size),
            "X" => Ty::Vector(any(&|it| it.converts_to(kind))?, size),
            "M" => Ty::Matrix(size),
            "N" => Ty::Vector(any(&|_| true)?, 1),
            "V" => Ty::Vector(any(&|_| true)?, 2),
            "O" => Ty::Vector(any(&|it| it.is_integer() && it.bits() < 32)?, 1),
            "A" => self.any_type(),
            "R" => Ty::Reference,
            _ => Ty::named(hole.trim_matches(['(', ')'])).unwrap_or_else(|| panic!("`{hole}` is no type")),
        })
    }

    /// An operand of type `ty` that is small enough for that, and for the type of the `result`.
    fn operand(&mut self, hole: &str, ty: Ty, result: Ty, depth: u32, limit: fn(Bounds) -> u32) -> Value {
        let value = self.value(ty, depth);
        let bounds = [ty, result].map(|it| self.bounds(it));
        if hole == "X" && bounds[0] == Bounds::EXACT && bounds[1] != Bounds::EXACT {
            return Value { text: format!("({} & {ty}(7))", value.text), bound: 7 };
        }
        let limit = bounds.into_iter().filter(|&it| it != Bounds::EXACT).map(limit).min();
        self.fit(value, ty, limit.unwrap_or(0))
    }

    pub(super) fn constant_one(&mut self) -> String {
        let ones = Vec::from_iter(ONES.iter().filter(|row| self.features.has_all(row.0) && self.is_callable(row.1)));
        self.pick(&ones).1.into()
    }
}
