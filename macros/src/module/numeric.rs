//! The Rust types and values of scalars, vectors and matrices, in each math library.

use glasswing_core::reflect::{Number, Scalar, Type};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::call::MathLibrary;

/// What is left of a constant's components: its columns, elements and members one after another.
pub(super) type Components<'a> = std::slice::Iter<'a, Number>;

/// A scalar, vector or matrix type. A vector is one column.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub scalar: Scalar,
    pub columns: usize,
    pub rows: usize,
}

pub(super) fn scalar_type(scalar: Scalar) -> TokenStream {
    match scalar {
        Scalar::Bool => quote!(bool),
        Scalar::Int8 => quote!(i8),
        Scalar::Uint8 => quote!(u8),
        Scalar::Int16 => quote!(i16),
        Scalar::Uint16 => quote!(u16),
        Scalar::Int => quote!(i32),
        Scalar::Uint => quote!(u32),
        Scalar::Int64 => quote!(i64),
        Scalar::Uint64 => quote!(u64),
        Scalar::Float16 => quote!(__rt::F16),
        Scalar::Float => quote!(f32),
        Scalar::Double => quote!(f64),
        // Rust has no types for these, so they are their bits.
        Scalar::BFloat16 => quote!(u16),
        _ if scalar.is_compact_float() => quote!(u8),
        other => unreachable!("{other:?} has no Rust type"),
    }
}

/// `element` in arrays of these lengths, outermost first.
pub(super) fn array_type(element: TokenStream, sizes: &[u32]) -> TokenStream {
    sizes.iter().rev().fold(element, |inner, &size| array_of(inner, size as usize))
}

pub(super) fn array_of(element: TokenStream, length: usize) -> TokenStream {
    let length = Literal::usize_unsuffixed(length);
    quote!([#element; #length])
}

impl Shape {
    /// What stands for a bindless texture in a buffer or an attribute.
    pub const BINDLESS_HANDLE: Shape = Shape { scalar: Scalar::Uint64, columns: 1, rows: 1 };

    pub fn of(ty: Type) -> Option<Shape> {
        ty.shape().map(|(scalar, columns, rows)| Shape { scalar, columns, rows })
    }

    /// Its type in `library`, or in arrays if the library has none. The path also serves in an expression.
    pub fn rust_type(self, library: MathLibrary) -> TokenStream {
        let Shape { columns, rows, .. } = self;
        let scalar = scalar_type(self.scalar);
        if rows == 1 {
            return scalar;
        }
        match (library, self.glam_prefix()) {
            (MathLibrary::Arrays, _) | (MathLibrary::Glam, None) => {
                let column = array_of(scalar, rows);
                if columns == 1 { column } else { array_of(column, columns) }
            }
            (MathLibrary::Glam, Some(prefix)) => {
                let name = format_ident!("{prefix}{}{rows}", if columns == 1 { "Vec" } else { "Mat" });
                quote!(__rt::glam::#name)
            }
            (MathLibrary::Mint, _) => {
                // mint names a matrix by its rows and then its columns, the reverse of GLSL.
                let name = match columns {
                    1 => format_ident!("Vector{rows}"),
                    _ if columns == rows => format_ident!("ColumnMatrix{rows}"),
                    _ => format_ident!("ColumnMatrix{rows}x{columns}"),
                };
                quote!(__rt::mint::#name::<#scalar>)
            }
            (MathLibrary::Nalgebra, _) => {
                let [rows, columns] = [rows, columns].map(Literal::usize_unsuffixed);
                quote!(__rt::nalgebra::SMatrix::<#scalar, #rows, #columns>)
            }
        }
    }

    /// A constant expression of its [`rust_type`](Self::rust_type), made from the next of `components`.
    pub fn value(self, library: MathLibrary, components: &mut Components) -> TokenStream {
        let is_matrix = self.columns > 1;
        // The columns of a matrix, or the components of anything else.
        let parts: Vec<_> = if is_matrix {
            // Only mint builds a matrix from its own vectors.
            let column_library = if library == MathLibrary::Mint { library } else { MathLibrary::Arrays };
            (0..self.columns).map(|_| Shape { columns: 1, ..self }.value(column_library, components)).collect()
        } else {
            components.take(self.rows).map(|&number| scalar_value(self.scalar, number)).collect()
        };
        if self.rows == 1 {
            return quote!(#(#parts)*);
        }
        let (ty, array) = (self.rust_type(library), quote!([#(#parts),*]));
        match (library, self.glam_prefix()) {
            (MathLibrary::Arrays, _) | (MathLibrary::Glam, None) => array,
            (MathLibrary::Glam, _) if is_matrix => quote!(#ty::from_cols_array_2d(&#array)),
            (MathLibrary::Glam, _) => quote!(#ty::from_array(#array)),
            (MathLibrary::Mint, _) => {
                let fields = ["x", "y", "z", "w"].map(|field| format_ident!("{field}"));
                quote!(#ty { #(#fields: #parts),* })
            }
            (MathLibrary::Nalgebra, _) => {
                let columns = if is_matrix { array } else { quote!([#array]) };
                quote!(#ty::from_array_storage(__rt::nalgebra::ArrayStorage(#columns)))
            }
        }
    }

    /// What stands ahead of `Vec` or `Mat` in glam's name for it. glam has no 16-bit floats, and only square matrices.
    fn glam_prefix(self) -> Option<&'static str> {
        if self.columns != 1 && self.columns != self.rows {
            return None;
        }
        match self.scalar {
            Scalar::Bool => Some("B"),
            Scalar::Int8 => Some("I8"),
            Scalar::Uint8 => Some("U8"),
            Scalar::Int16 => Some("I16"),
            Scalar::Uint16 => Some("U16"),
            Scalar::Int => Some("I"),
            Scalar::Uint => Some("U"),
            Scalar::Int64 => Some("I64"),
            Scalar::Uint64 => Some("U64"),
            Scalar::Float => Some(""),
            Scalar::Double => Some("D"),
            _ => None,
        }
    }
}

fn scalar_value(scalar: Scalar, number: Number) -> TokenStream {
    match (number, scalar) {
        (Number::Bool(value), _) => value.into_token_stream(),
        (Number::Int(value), _) => Literal::i64_unsuffixed(value).into_token_stream(),
        (Number::Uint(value), _) => Literal::u64_unsuffixed(value).into_token_stream(),
        (Number::Float(value), Scalar::Double) => f64_value(value),
        (Number::Float(value), Scalar::Float16) => {
            let value = f32_value(value as f32);
            quote!(__rt::F16::from_f32(#value))
        }
        (Number::Float(value), _) => f32_value(value as f32),
    }
}

/// Infinities and NaNs have no literal, so they are written as their bits.
fn f32_value(value: f32) -> TokenStream {
    if value.is_finite() {
        return Literal::f32_unsuffixed(value).into_token_stream();
    }
    let bits = Literal::u32_unsuffixed(value.to_bits());
    quote!(f32::from_bits(#bits))
}

/// As [`f32_value`].
fn f64_value(value: f64) -> TokenStream {
    if value.is_finite() {
        return Literal::f64_unsuffixed(value).into_token_stream();
    }
    let bits = Literal::u64_unsuffixed(value.to_bits());
    quote!(f64::from_bits(#bits))
}
