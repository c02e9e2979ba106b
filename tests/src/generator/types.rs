//! The types of generated programs, and the bounds within which their arithmetic is exact.

use std::fmt;

use Kind::*;

use super::Generator;
use super::dialect::Feature;

/// The length of every array, so that `& 3` makes an index.
pub const LENGTH: u8 = 4;

/// The type of a component.
///
/// A narrow one is a `float` or `int` that may have a low precision. `lowp` counts as half precision, as on Mesa.
/// An operation takes its precision from its operands, or failing that from its consumer. So narrow and other values
/// meet only where a declaration settles the precision: in a variable, a parameter or a result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Bool,
    Int,
    Uint,
    Float,
    NarrowInt,
    NarrowFloat,
    Double,
    Half,
    Int8,
    Uint8,
    Int16,
    Uint16,
    Int64,
    Uint64,
}

/// Each kind's name, the prefix of its vectors, the suffix of its literals if it has any, and its bits.
const KINDS: [(Kind, &str, &str, Option<&str>, u32); 14] = [
    (Bool, "bool", "b", None, 1),
    (Int, "int", "i", Some(""), 32),
    (Uint, "uint", "u", Some("u"), 32),
    (Float, "float", "", Some(""), 32),
    (NarrowInt, "int", "i", Some(""), 32),
    (NarrowFloat, "float", "", Some(""), 32),
    (Double, "double", "d", Some("lf"), 64),
    (Half, "float16_t", "f16", Some("hf"), 16),
    (Int8, "int8_t", "i8", None, 8),
    (Uint8, "uint8_t", "u8", None, 8),
    (Int16, "int16_t", "i16", Some("s"), 16),
    (Uint16, "uint16_t", "u16", Some("us"), 16),
    (Int64, "int64_t", "i64", Some("l"), 64),
    (Uint64, "uint64_t", "u64", Some("ul"), 64),
];

/// The kinds of numbers that each feature brings. Each is as likely as it is frequent here.
const NUMBERS: [(&[Feature], &[Kind]); 5] = [
    (&[], &[Float, Float, Float, Int, Int, Int]),
    (&[Feature::Integers], &[Uint]),
    (&[Feature::Narrow], &[NarrowFloat, NarrowFloat, NarrowInt]),
    (&[Feature::Doubles], &[Double]),
    (&[Feature::SizedTypes], &[Half, Half, Int8, Uint8, Int16, Uint16, Int64, Uint64]),
];

impl Kind {
    pub fn bits(self) -> u32 {
        KINDS[self as usize].4
    }

    pub fn is_float(self) -> bool {
        matches!(self, Float | NarrowFloat | Double | Half)
    }

    pub fn is_integer(self) -> bool {
        self != Bool && !self.is_float()
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, Uint | Uint8 | Uint16 | Uint64)
    }

    pub fn is_narrow(self) -> bool {
        matches!(self, NarrowInt | NarrowFloat)
    }

    /// The kind that is the same but for its precision: the narrow one of another, and the other of a narrow one.
    pub fn twin(self) -> Option<Kind> {
        let twins = [(Int, NarrowInt), (NarrowInt, Int), (Float, NarrowFloat), (NarrowFloat, Float)];
        twins.into_iter().find(|pair| pair.0 == self).map(|pair| pair.1)
    }

    /// Whether it converts implicitly to another kind, where all of them exist.
    pub fn converts_to(self, other: Kind) -> bool {
        match (self.is_float(), other.is_float()) {
            _ if self == other || self.is_narrow() || other.is_narrow() => false,
            (true, false) => false,
            (true, true) => other.bits() > self.bits(),
            (false, _) => other.bits() > self.bits() || other.bits() == self.bits() && !self.is_unsigned(),
        }
    }

    /// The literal of a number that is not negative.
    pub fn literal(self, number: &str) -> String {
        let point = if self.is_float() && !number.contains('.') { ".0" } else { "" };
        match KINDS[self as usize] {
            (.., Some(suffix), _) => format!("{number}{point}{suffix}"),
            (_, name, ..) => format!("{name}({number})"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ty {
    /// A vector, or with one component a scalar.
    Vector(Kind, u8),
    Matrix(u8),
    /// An array of such vectors.
    Array(Kind, u8),
    Struct(usize),
    /// A reference to one of the invocation's nodes.
    Reference,
}

impl Ty {
    pub const BOOL: Ty = Ty::Vector(Bool, 1);
    pub const INT: Ty = Ty::Vector(Int, 1);
    pub const FLOAT: Ty = Ty::Vector(Float, 1);
    pub const VEC4: Ty = Ty::Vector(Float, 4);

    pub fn is_aggregate(self) -> bool {
        matches!(self, Ty::Array(..) | Ty::Struct(_))
    }

    /// The scalar, vector or matrix of this name.
    pub fn named(name: &str) -> Option<Ty> {
        let vectors = KINDS.iter().flat_map(|row| (1..=4).map(|size| Ty::Vector(row.0, size)));
        vectors.chain((2..=4).map(Ty::Matrix)).find(|ty| ty.to_string() == name)
    }
}

/// Writes the name of the constructor.
impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Ty::Vector(kind, 1) => f.write_str(KINDS[kind as usize].1),
            Ty::Vector(kind, size) => write!(f, "{}vec{size}", KINDS[kind as usize].2),
            Ty::Matrix(size) => write!(f, "mat{size}"),
            Ty::Array(kind, size) => write!(f, "{}[{LENGTH}]", Ty::Vector(kind, size)),
            Ty::Struct(index) => write!(f, "S{index}"),
            Ty::Reference => f.write_str("Node"),
        }
    }
}

/// Bounds on the magnitude of a type's values.
#[derive(Clone, Copy, PartialEq)]
pub struct Bounds {
    /// The bound of a value that is stored, or is a factor.
    pub stored: u32,
    /// The bound of any value.
    pub computed: u32,
}

impl Bounds {
    /// Every value is exact, and so counts as 0.
    pub const EXACT: Bounds = Bounds { stored: 0, computed: 0 };
    /// `++` can pass the stored bound, but by less than the fuel of a program. A product has room for that.
    const FULL: Bounds = Bounds { stored: 64, computed: 1 << 14 };
    /// Half precision is exact up to the sum of two values. It has no room for `++`.
    pub const HALF: Bounds = Bounds { stored: 16, computed: 1 << 10 };
}

impl Generator<'_> {
    pub(super) fn number_kinds(&self) -> Vec<Kind> {
        NUMBERS.iter().filter(|row| self.features.has_all(row.0)).flat_map(|row| row.1).copied().collect()
    }

    pub(super) fn number_kind(&mut self) -> Kind {
        self.pick(&self.number_kinds())
    }

    pub(super) fn vector_type(&mut self) -> Ty {
        let kind = if self.chance(12) { Bool } else { self.number_kind() };
        Ty::Vector(kind, self.pick(&[1, 1, 1, 1, 1, 2, 2, 3, 4]))
    }

    /// A type whose values can be assigned, passed, returned, compared and constant.
    pub(super) fn any_type(&mut self) -> Ty {
        match self.random.u32(..100) {
            0..6 => Ty::Matrix(self.pick(&[2, 2, 3])),
            6..14 if self.has(Feature::ArrayValues) => Ty::Array(self.number_kind(), self.pick(&[1, 1, 2])),
            14..26 if !self.structs.is_empty() => Ty::Struct(self.random.usize(..self.structs.len())),
            _ => self.vector_type(),
        }
    }

    /// The type of a local variable or of a result.
    pub(super) fn local_type(&mut self) -> Ty {
        if self.has(Feature::References) && self.chance(20) { Ty::Reference } else { self.any_type() }
    }

    /// How a declaration spells a type.
    pub(super) fn declared(&mut self, ty: Ty) -> String {
        let precision = match ty {
            _ if !self.has(Feature::Qualifiers) => "",
            Ty::Vector(kind, _) | Ty::Array(kind, _) if kind.is_narrow() => {
                self.pick(&["mediump ", "mediump ", "mediump ", "lowp ", ""])
            }
            Ty::Vector(Int | Uint | Float, _) | Ty::Matrix(_) if self.chance(10) => "highp ",
            _ => "",
        };
        format!("{precision}{ty}")
    }

    /// Whether a value of type `whole` has a part of type `part`, or is one.
    pub(super) fn holds(&self, whole: Ty, part: Ty) -> bool {
        whole == part
            || match (whole, part) {
                (Ty::Vector(kind, size), Ty::Vector(part_kind, part_size)) => kind == part_kind && part_size < size,
                (Ty::Matrix(size), _) => self.holds(Ty::Vector(Float, size), part),
                (Ty::Array(kind, size), _) => self.holds(Ty::Vector(kind, size), part),
                (Ty::Struct(index), _) => self.structs[index].iter().any(|&member| self.holds(member, part)),
                _ => false,
            }
    }

    pub(super) fn bounds(&self, ty: Ty) -> Bounds {
        match ty {
            Ty::Vector(Half | NarrowFloat | NarrowInt, _) => Bounds::HALF,
            Ty::Vector(Float | Double, _) | Ty::Matrix(_) => Bounds::FULL,
            Ty::Vector(Int, _) if !self.has(Feature::Integers) => Bounds::FULL,
            // The parts of an array or a struct are bounded as they are stored.
            _ => Bounds::EXACT,
        }
    }

    pub(super) fn write_struct(&mut self) {
        let members: Vec<_> = (0..self.random.usize(1..4)).map(|_| self.any_type()).collect();
        let declarations: String =
            (0..).zip(&members).map(|(at, &ty)| format!(" {} m{at};", self.declared(ty))).collect();
        self.line(format!("struct {} {{{declarations} }};", Ty::Struct(self.structs.len())));
        self.structs.push(members);
    }
}
