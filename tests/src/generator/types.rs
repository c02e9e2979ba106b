//! The types of generated programs.

use std::fmt;

use super::{Generator, STORED};

/// The length of every array, so that `& 3` makes an index.
pub const LENGTH: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Bool,
    Int,
    Uint,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ty {
    /// A vector, or with one component a scalar.
    Vector(Kind, u8),
    Matrix(u8),
    /// An array of such vectors.
    Array(Kind, u8),
    Struct(usize),
}

impl Ty {
    pub const BOOL: Ty = Ty::Vector(Kind::Bool, 1);
    pub const INT: Ty = Ty::Vector(Kind::Int, 1);
    pub const FLOAT: Ty = Ty::Vector(Kind::Float, 1);
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Ty::Vector(kind, 1) => f.write_str(["bool", "int", "uint", "float"][kind as usize]),
            Ty::Vector(kind, size) => write!(f, "{}vec{size}", ["b", "i", "u", ""][kind as usize]),
            Ty::Matrix(size) => write!(f, "mat{size}"),
            Ty::Array(kind, size) => write!(f, "{}[{LENGTH}]", Ty::Vector(kind, size)),
            Ty::Struct(index) => write!(f, "S{index}"),
        }
    }
}

impl Generator {
    pub(super) fn number_kind(&mut self) -> Kind {
        let kinds = [Kind::Float, Kind::Float, Kind::Float, Kind::Int, Kind::Int, Kind::Int, Kind::Uint];
        self.pick(&kinds[..kinds.len() - usize::from(!self.is_modern())])
    }

    pub(super) fn vector_type(&mut self) -> Ty {
        let kind = if self.chance(12) { Kind::Bool } else { self.number_kind() };
        Ty::Vector(kind, self.pick(&[1, 1, 1, 1, 1, 2, 2, 3, 4]))
    }

    /// A type whose values can be assigned, passed and returned.
    pub(super) fn any_type(&mut self) -> Ty {
        match self.random.u32(..100) {
            0..6 => Ty::Matrix(self.pick(&[2, 2, 3])),
            6..14 if self.is_modern() => Ty::Array(self.number_kind(), self.pick(&[1, 1, 2])),
            14..26 if !self.structs.is_empty() => Ty::Struct(self.random.usize(..self.structs.len())),
            _ => self.vector_type(),
        }
    }

    /// Whether a value of type `whole` has a part of type `part`, or is one.
    pub(super) fn holds(&self, whole: Ty, part: Ty) -> bool {
        whole == part
            || match (whole, part) {
                (Ty::Vector(kind, size), Ty::Vector(part_kind, part_size)) => kind == part_kind && part_size < size,
                (Ty::Matrix(size), _) => self.holds(Ty::Vector(Kind::Float, size), part),
                (Ty::Array(kind, size), _) => self.holds(Ty::Vector(kind, size), part),
                (Ty::Struct(index), _) => self.structs[index].iter().any(|&member| self.holds(member, part)),
                _ => false,
            }
    }

    /// Whether arithmetic on `ty` is exact only while its values are small.
    pub(super) fn is_bounded(&self, ty: Ty) -> bool {
        match ty {
            Ty::Vector(kind, _) => kind == Kind::Float || kind == Kind::Int && !self.is_modern(),
            Ty::Matrix(_) => true,
            // Their parts are bounded as they are stored.
            Ty::Array(..) | Ty::Struct(_) => false,
        }
    }

    pub(super) fn stored_bound(&self, ty: Ty) -> u32 {
        if self.is_bounded(ty) { STORED } else { 0 }
    }

    pub(super) fn write_struct(&mut self) {
        let members: Vec<_> = (0..self.random.usize(1..4)).map(|_| self.any_type()).collect();
        let declarations: String = members.iter().enumerate().map(|(index, ty)| format!(" {ty} m{index};")).collect();
        self.line(format!("struct {} {{{declarations} }};", Ty::Struct(self.structs.len())));
        self.structs.push(members);
    }
}
