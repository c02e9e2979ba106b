//! What the tables say of a built-in variable.

use super::gates::FIXED;
use super::shapes::{INT, IVEC3, Shape};
use super::variables::{ALL, BuiltinVariable, NAMES};
use crate::language::qualifiers::{Flags, Precision, Qualifiers, Storage};
use crate::language::{Gate, Language};

/// All that is known of one variable.
pub(super) struct Row {
    shape: Shape,
    extent: Extent,
    precision: Precision,
    flags: Flags,
    /// Where it exists, and as what.
    first: (Storage, Gate),
    others: [Option<(Storage, &'static Gate)>; 3],
    value: Value,
}

/// The array length of a built-in variable.
#[derive(Clone, Copy)]
pub enum Extent {
    Single,
    Fixed(u32),
    Limit(BuiltinVariable),
    Implicit,
}

/// The value of a built-in constant.
#[derive(Clone, Copy)]
pub enum Value {
    None,
    Constant(&'static [i32]),
    /// The device's, with the value that is assumed.
    Limit(i32),
    /// The same for a vector, which the user cannot state.
    VectorLimit(&'static [i32]),
}

impl Row {
    const fn new(shape: Shape, precision: Precision, storage: Storage, gate: Gate) -> Row {
        let (extent, flags, value) = (Extent::Single, Flags::NONE, Value::None);
        Row { shape, extent, precision, flags, first: (storage, gate), others: [None; 3], value }
    }

    /// It also exists behind `gate`, with `storage`.
    pub const fn or(self, storage: Storage, gate: &'static Gate) -> Row {
        Row { others: [Some((storage, gate)), self.others[0], self.others[1]], ..self }
    }

    pub const fn array(self, length: u32) -> Row {
        Row { extent: Extent::Fixed(length), ..self }
    }

    pub const fn sized_by(self, limit: BuiltinVariable) -> Row {
        Row { extent: Extent::Limit(limit), ..self }
    }

    pub const fn unsized_array(self) -> Row {
        Row { extent: Extent::Implicit, ..self }
    }

    pub const fn patch(self) -> Row {
        Row { flags: Flags::PATCH, ..self }
    }

    fn ways(&self) -> impl Iterator<Item = (Storage, &Gate)> {
        std::iter::once((self.first.0, &self.first.1)).chain(self.others.iter().flatten().copied())
    }
}

pub(super) const fn input(shape: Shape, precision: Precision, gate: Gate) -> Row {
    Row::new(shape, precision, Storage::In, gate)
}

pub(super) const fn output(shape: Shape, precision: Precision, gate: Gate) -> Row {
    Row::new(shape, precision, Storage::Out, gate)
}

pub(super) const fn uniform(shape: Shape, precision: Precision, gate: Gate) -> Row {
    Row::new(shape, precision, Storage::Uniform, gate)
}

/// A uniform of the fixed-function pipeline.
pub(super) const fn state(shape: Shape) -> Row {
    uniform(shape, Precision::High, FIXED)
}

pub(super) const fn constant(shape: Shape, value: &'static [i32], gate: Gate) -> Row {
    Row { value: Value::Constant(value), ..Row::new(shape, Precision::High, Storage::Const, gate) }
}

pub(super) const fn vector_limit(assumed: &'static [i32], gate: Gate) -> Row {
    Row { value: Value::VectorLimit(assumed), ..Row::new(IVEC3, Precision::High, Storage::Const, gate) }
}

pub(super) const fn limit(assumed: i32, gate: Gate) -> Row {
    Row { value: Value::Limit(assumed), ..Row::new(INT, Precision::Medium, Storage::Const, gate) }
}

impl BuiltinVariable {
    /// The one that GLSL calls `name`, in any version.
    pub fn from_name(name: &str) -> Option<BuiltinVariable> {
        NAMES.find(name).map(|position| ALL[position])
    }

    /// Its name in GLSL.
    pub fn name(self) -> &'static str {
        NAMES.name(self as usize)
    }

    /// Every one of them.
    pub fn all() -> impl Iterator<Item = BuiltinVariable> + Clone {
        ALL.iter().copied()
    }

    /// The members that `gl_PerVertex` can have, in order.
    pub const PER_VERTEX: [BuiltinVariable; 16] = {
        use BuiltinVariable::*;
        [
            Position,
            PointSize,
            ClipDistance,
            CullDistance,
            ClipVertex,
            FrontColor,
            BackColor,
            FrontSecondaryColor,
            BackSecondaryColor,
            TexCoord,
            FogFragCoord,
            ViewportMask,
            SecondaryPositionNV,
            SecondaryViewportMaskNV,
            PositionPerViewNV,
            ViewportMaskPerViewNV,
        ]
    };

    /// The ways for the variable to exist.
    pub fn gates(self) -> impl Iterator<Item = &'static Gate> {
        self.row().ways().map(|(_, gate)| gate)
    }

    /// Its storage, if it exists in `language`.
    pub fn storage(self, language: &Language) -> Option<Storage> {
        self.row().ways().find(|(_, gate)| language.allows(gate)).map(|(storage, _)| storage)
    }

    /// The value that is assumed for a scalar limit of the device, if this is one.
    pub fn assumed_limit(self) -> Option<i32> {
        if let Value::Limit(value) = self.row().value { Some(value) } else { None }
    }

    /// The limit on the length of an array that the shader sizes.
    pub fn length_limit(self) -> Option<BuiltinVariable> {
        match self {
            Self::ClipDistance => Some(Self::MaxClipDistances),
            Self::CullDistance => Some(Self::MaxCullDistances),
            Self::TexCoord => Some(Self::MaxTextureCoords),
            _ => None,
        }
    }

    /// Its precision and flags in `language`.
    pub fn qualifiers(self, language: &Language) -> Qualifiers {
        let row = self.row();
        let is_es_100 = language.is_es() && language.version.number == 100;
        let precision = match (self, row.shape) {
            (Self::FragCoord | Self::PointSize, _) if is_es_100 => Some(Precision::Medium),
            (_, Shape::Plain(ty)) if ty.has_precision() => language.builtin_precision(row.precision),
            _ => None,
        };
        Qualifiers { precision, flags: row.flags, ..Qualifiers::default() }
    }

    /// The type of the variable, or of an element of it.
    pub fn shape(self) -> Shape {
        self.row().shape
    }

    /// Whether it is an array, and of what length.
    pub fn extent(self) -> Extent {
        self.row().extent
    }

    /// What settles its value, if it is a constant.
    pub fn value(self) -> Value {
        self.row().value
    }

    /// The gate that best explains why the variable does not exist in `language`.
    pub fn closed_gate(self, language: &Language) -> Gate {
        *Gate::nearest(self.gates(), language).unwrap_or(&Gate::NEVER)
    }
}
