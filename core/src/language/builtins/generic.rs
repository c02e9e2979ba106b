//! Generic overloads, and how they become signatures.
//!
//! An overload has at most one type variable `T`, which ranges over some scalar types, and one shape, which the
//! first argument of a generic shape settles.

use super::{ResultPrecision, Rule, Signature};
use crate::language::qualifiers::Storage;
use crate::language::types::{Scalar, Type};
use crate::language::{Gate, Language};

/// A generic prototype.
#[derive(Clone, Copy)]
pub(super) struct Overload {
    pub result: Slot,
    pub parameters: &'static [Slot],
    /// What `T` ranges over.
    pub scalars: Scalars,
    /// Where it exists, if not wherever the function does.
    pub gate: Option<&'static Gate>,
}

/// Some scalar types, and where each one counts.
#[derive(Clone, Copy)]
pub(super) struct Scalars {
    pub members: &'static [Scalar],
    pub is_open: fn(Scalar, &Language) -> bool,
}

/// The generic type of a parameter or result.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// The component type; `None` is `T`.
    scalar: Option<Scalar>,
    shape: Shape,
    pub storage: Storage,
    rule: Rule,
}

/// The shape of a [`Slot`], in terms of the overload's columns and rows. A vector's size is the number of rows.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Exactly(Type),
    /// A scalar or vector of this size.
    Sized(u8),
    ScalarOrVector,
    Vector,
    /// A vector with a component for each column.
    Row,
    Matrix,
    Transposed,
    Square,
}

/// Columns and rows.
type Size = (u8, u8);

impl Slot {
    pub const fn new(scalar: Option<Scalar>, shape: Shape) -> Slot {
        Slot { scalar, shape, storage: Storage::In, rule: Rule::None }
    }

    pub const fn out(self) -> Slot {
        Slot { storage: Storage::Out, ..self }
    }

    pub const fn constant(self) -> Slot {
        Slot { rule: Rule::Constant, ..self }
    }

    #[cfg(feature = "spirv")]
    pub const fn ruled(self, rule: Rule) -> Slot {
        Slot { rule, ..self }
    }

    pub const fn interpolant(self) -> Slot {
        Slot { rule: Rule::Interpolant, ..self }
    }

    pub const fn memory(self, storage: Storage) -> Slot {
        Slot { storage, rule: Rule::Memory, ..self }
    }

    /// The concrete type, or [`Type::Error`] if this slot cannot have that size.
    fn instantiate(&self, t: Scalar, (columns, rows): Size) -> Type {
        let scalar = if let Some(scalar) = self.scalar { scalar } else { t };
        match self.shape {
            Shape::Exactly(ty) => ty,
            Shape::Sized(size) => Type::vector(scalar, size),
            Shape::ScalarOrVector => Type::vector(scalar, rows),
            Shape::Vector if rows > 1 => Type::Vector(scalar, rows),
            Shape::Row if columns > 1 => Type::Vector(scalar, columns),
            Shape::Matrix if columns > 1 && rows > 1 => Type::Matrix(scalar, columns, rows),
            Shape::Transposed if columns > 1 && rows > 1 => Type::Matrix(scalar, rows, columns),
            Shape::Square if columns > 1 && columns == rows => Type::Matrix(scalar, columns, rows),
            _ => Type::Error,
        }
    }
}

/// How well a signature fits some arguments.
#[derive(Clone, Copy)]
pub(super) enum Fit {
    /// No conversion makes them fit.
    Never,
    /// The shapes are right.
    Shapes,
    /// The types are right.
    Exact,
}

impl Overload {
    pub const fn new(result: Slot, parameters: &'static [Slot]) -> Overload {
        Overload {
            result,
            parameters,
            scalars: Scalars { members: &[Scalar::Float], is_open: |_, _| true },
            gate: None,
        }
    }

    pub const fn over(self, scalars: Scalars) -> Overload {
        Overload { scalars, ..self }
    }

    pub const fn when(self, gate: &'static Gate) -> Overload {
        Overload { gate: Some(gate), ..self }
    }

    fn is_open(&self, language: &Language) -> bool {
        if let Some(gate) = self.gate { language.allows(gate) } else { true }
    }

    /// Visits the signatures that may fit `arguments`. One that fits exactly is the last.
    pub fn candidates(
        &self,
        language: &Language,
        precision: ResultPrecision,
        arguments: &[Type],
        visit: &mut dyn FnMut(&Signature),
    ) -> Fit {
        if self.parameters.len() != arguments.len() || !self.is_open(language) {
            return Fit::Never;
        }
        let size = self.size_for(arguments);
        let mut members = self.scalars.members;
        while let [t, rest @ ..] = members {
            members = rest;
            if !(self.scalars.is_open)(*t, language) {
                continue;
            }
            let mut signature = Signature::returning(self.result.instantiate(*t, size), precision);
            match self.fit(*t, size, arguments, &mut signature) {
                Fit::Never => return Fit::Never,
                Fit::Shapes => visit(&signature),
                Fit::Exact => {
                    visit(&signature);
                    return Fit::Exact;
                }
            }
        }
        Fit::Shapes
    }

    fn size_for(&self, arguments: &[Type]) -> Size {
        let mut size = (1, 1);
        let mut index = arguments.len();
        while index > 0 {
            index -= 1;
            match (self.parameters[index].shape, arguments[index]) {
                (Shape::ScalarOrVector | Shape::Vector, Type::Vector(_, rows)) => size.1 = rows,
                (Shape::Row, Type::Vector(_, columns)) => size.0 = columns,
                (Shape::Matrix | Shape::Square, Type::Matrix(_, columns, rows)) => size = (columns, rows),
                _ => {}
            }
        }
        size
    }

    /// Adds the parameters to `signature`, and compares them with `arguments`.
    fn fit(&self, t: Scalar, size: Size, arguments: &[Type], signature: &mut Signature) -> Fit {
        let mut fit = Fit::Exact;
        let mut index = 0;
        while index < arguments.len() {
            let slot = &self.parameters[index];
            let ty = slot.instantiate(t, size);
            let (wanted, given) = match (ty, arguments[index]) {
                (Type::Scalar(a), Type::Scalar(b)) => (a, b),
                (Type::Vector(a, m), Type::Vector(b, n)) if m == n => (a, b),
                (Type::Matrix(a, c, r), Type::Matrix(b, d, s)) if c == d && r == s => (a, b),
                (Type::YuvStandard, Type::YuvStandard) => (t, t),
                (Type::Vector(..), Type::Array(_)) if slot.rule == Rule::Triangle => (t, t),
                (wanted, given) if wanted.is_opaque() && wanted == given => (t, t),
                _ => return Fit::Never,
            };
            if wanted as u8 != given as u8 {
                fit = Fit::Shapes;
            }
            signature.push(ty, slot.storage, slot.rule);
            index += 1;
        }
        fit
    }

    /// Visits every signature, some of them more than once.
    pub fn signatures(&self, language: &Language, precision: ResultPrecision, visit: &mut dyn FnMut(&Signature)) {
        let is_open = |t: &&Scalar| self.is_open(language) && (self.scalars.is_open)(**t, language);
        for &t in self.scalars.members.iter().filter(is_open) {
            for size in (1..=4).flat_map(|columns| (1..=4).map(move |rows| (columns, rows))) {
                let arguments: Vec<_> = self.parameters.iter().map(|slot| slot.instantiate(t, size)).collect();
                let mut signature = Signature::returning(self.result.instantiate(t, size), precision);
                if let Fit::Exact = self.fit(t, size, &arguments, &mut signature) {
                    visit(&signature);
                }
            }
        }
    }
}

/// A list of overloads, each as `result(parameters) for SCALARS if GATE`. The last two parts are optional.
macro_rules! of {
    ($($result:ident($($parameter:expr),*) $(for $scalars:ident)? $(if $gate:ident)?),* $(,)?) => {
        &[$(super::generic::Overload::new($result, &[$($parameter),*])$(.over($scalars))?$(.when(&$gate))?),*]
    };
}
pub(super) use of;
