//! The Rust types and literals of scalars, vectors and matrices, in each library.

use glasswing_core::reflect::{Number, Scalar};

use crate::call::options::Types;

/// A scalar, vector or matrix type. A vector is one column.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub scalar: Scalar,
    pub columns: usize,
    pub rows: usize,
}

/// The Rust type of a component, and what stands for it ahead of `Vec` or `Mat` in glam.
const SCALARS: [(&str, &str); 12] = [
    ("bool", "B"),
    ("i8", "I8"),
    ("u8", "U8"),
    ("i16", "I16"),
    ("u16", "U16"),
    ("i32", "I"),
    ("u32", "U"),
    ("i64", "I64"),
    ("u64", "U64"),
    ("__rt::F16", ""),
    ("f32", ""),
    ("f64", "D"),
];

pub(super) fn scalar_type(scalar: Scalar) -> &'static str {
    SCALARS[scalar as usize].0
}

/// `element` in arrays of these lengths, outermost first.
pub(super) fn array_type(element: String, sizes: &[u32]) -> String {
    sizes.iter().rev().fold(element, |inner, size| format!("[{inner};{size}]"))
}

impl Shape {
    /// The handle of a bindless texture.
    pub const HANDLE: Shape = Shape { scalar: Scalar::Uint64, columns: 1, rows: 1 };

    pub fn of(ty: glasswing_core::reflect::Type) -> Option<Shape> {
        ty.shape().map(|(scalar, columns, rows)| Shape { scalar, columns, rows })
    }

    /// `library`, or arrays where it has no such type.
    fn library(self, library: Types) -> Types {
        let is_in_glam = self.scalar != Scalar::Float16 && (self.columns == 1 || self.columns == self.rows);
        if self.rows == 1 || library == Types::Glam && !is_in_glam { Types::Arrays } else { library }
    }

    pub fn rust_type(self, library: Types) -> String {
        let (Shape { columns, rows, .. }, (scalar, prefix)) = (self, SCALARS[self.scalar as usize]);
        match (self.library(library), columns) {
            _ if rows == 1 => scalar.into(),
            (Types::Arrays, 1) => format!("[{scalar};{rows}]"),
            (Types::Arrays, _) => format!("[[{scalar};{rows}];{columns}]"),
            (Types::Glam, 1) => format!("__rt::glam::{prefix}Vec{rows}"),
            (Types::Glam, _) => format!("__rt::glam::{prefix}Mat{rows}"),
            (Types::Mint, 1) => format!("__rt::mint::Vector{rows}::<{scalar}>"),
            (Types::Mint, _) if columns == rows => format!("__rt::mint::ColumnMatrix{rows}::<{scalar}>"),
            (Types::Mint, _) => format!("__rt::mint::ColumnMatrix{rows}x{columns}::<{scalar}>"),
            (Types::Nalgebra, _) => format!("__rt::nalgebra::SMatrix::<{scalar},{rows},{columns}>"),
        }
    }

    /// A constant expression for the value that takes the next of `numbers`.
    pub fn literal(self, library: Types, numbers: &mut dyn Iterator<Item = Number>) -> String {
        let parts: Vec<_> = match self.columns {
            1 => numbers.take(self.rows).map(|number| scalar_literal(self.scalar, number)).collect(),
            count => {
                let library = if library == Types::Mint { library } else { Types::Arrays };
                (0..count).map(|_| Shape { columns: 1, ..self }.literal(library, numbers)).collect()
            }
        };
        let (ty, list) = (self.rust_type(library), parts.join(","));
        match (self.library(library), self.columns) {
            _ if self.rows == 1 => list,
            (Types::Arrays, _) => format!("[{list}]"),
            (Types::Glam, 1) => format!("{ty}::from_array([{list}])"),
            (Types::Glam, _) => format!("{ty}::from_cols_array_2d(&[{list}])"),
            (Types::Mint, _) => {
                let fields = "xyzw".chars().zip(&parts).map(|(name, part)| format!("{name}:{part},"));
                format!("{ty}{{{}}}", fields.collect::<String>())
            }
            (Types::Nalgebra, 1) => format!("{ty}::from_array_storage(__rt::nalgebra::ArrayStorage([[{list}]]))"),
            (Types::Nalgebra, _) => format!("{ty}::from_array_storage(__rt::nalgebra::ArrayStorage([{list}]))"),
        }
    }
}

fn scalar_literal(scalar: Scalar, number: Number) -> String {
    match (number, scalar) {
        (Number::Bool(value), _) => value.to_string(),
        (Number::Int(value), _) => value.to_string(),
        (Number::Uint(value), _) => value.to_string(),
        (Number::Float(_), Scalar::Float16) => {
            format!("__rt::F16::from_f32({})", scalar_literal(Scalar::Float, number))
        }
        (Number::Float(value), Scalar::Double) if value.is_finite() => format!("{value:?}"),
        (Number::Float(value), Scalar::Double) => format!("f64::from_bits({})", value.to_bits()),
        (Number::Float(value), _) if (value as f32).is_finite() => format!("{:?}", value as f32),
        (Number::Float(value), _) => format!("f32::from_bits({})", (value as f32).to_bits()),
    }
}
