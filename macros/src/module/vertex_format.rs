//! Vertex formats, as `unorm8x4`: how one column of an attribute is stored.

use glasswing_core::options::choose;
use glasswing_core::reflect::Scalar;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::numeric::{Shape, array_of, scalar_type};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct VertexFormat {
    /// The type of a component in the buffer, which need not be the shader's.
    stored: Scalar,
    count: usize,
    is_normalized: bool,
    /// Whether its four components share one `u32`.
    is_packed: bool,
}

/// The name of each kind of component, which `x2`, `x3` or `x4` may follow; its type; and whether it is normalized.
const COMPONENTS: [(&str, Scalar, bool); 15] = [
    ("unorm8", Scalar::Uint8, true),
    ("snorm8", Scalar::Int8, true),
    ("unorm16", Scalar::Uint16, true),
    ("snorm16", Scalar::Int16, true),
    ("uint8", Scalar::Uint8, false),
    ("sint8", Scalar::Int8, false),
    ("uint16", Scalar::Uint16, false),
    ("sint16", Scalar::Int16, false),
    ("uint32", Scalar::Uint, false),
    ("sint32", Scalar::Int, false),
    ("uint64", Scalar::Uint64, false),
    ("sint64", Scalar::Int64, false),
    ("float16", Scalar::Float16, false),
    ("float32", Scalar::Float, false),
    ("float64", Scalar::Double, false),
];

/// Every format, with its name.
fn all_formats() -> Vec<(String, VertexFormat)> {
    let mut formats = Vec::new();
    for (name, stored, is_normalized) in COMPONENTS {
        for (count, suffix) in [(1, ""), (2, "x2"), (3, "x3"), (4, "x4")] {
            formats.push(([name, suffix].concat(), VertexFormat { stored, count, is_normalized, is_packed: false }));
        }
    }
    for (name, stored) in [("unorm10_10_10_2", Scalar::Uint), ("snorm10_10_10_2", Scalar::Int)] {
        formats.push((name.into(), VertexFormat { stored, count: 4, is_normalized: true, is_packed: true }));
    }
    formats
}

impl VertexFormat {
    /// The format of a column as it is declared, with components added up to a multiple of four bytes.
    pub fn declared(Shape { scalar, rows, .. }: Shape) -> VertexFormat {
        VertexFormat { stored: scalar, count: rows, is_normalized: false, is_packed: false }.padded()
    }

    /// The format called `name`, if it can feed the `attribute`, whose components have the type `declared`.
    pub fn named(name: &str, declared: Scalar, attribute: &str) -> Result<VertexFormat, String> {
        let formats = all_formats();
        let choices: Vec<_> = formats.iter().map(|(name, format)| (name.as_str(), *format)).collect();
        let format = choose("format", name, &choices)?;
        if !format.can_feed(declared) {
            return Err(format!("the format `{name}` cannot feed {attribute}"));
        }
        let padded = format.padded();
        if padded != format {
            let (wider, _) =
                choices.iter().find(|(_, other)| *other == padded).expect("every padded format has a name");
            return Err(format!(
                "`{name}` would leave padding, as an attribute takes a multiple of four bytes; use `{wider}`"
            ));
        }
        Ok(format)
    }

    /// Its size in bytes.
    pub fn size(self) -> usize {
        if self.is_packed { 4 } else { self.stored.size() * self.count }
    }

    pub fn is_64_bit(self) -> bool {
        self.stored.bits() == 64
    }

    pub fn rust_type(self) -> TokenStream {
        if self.is_packed {
            return quote!(u32);
        }
        let component = scalar_type(self.stored);
        if self.count == 1 { component } else { array_of(component, self.count) }
    }

    /// The runtime's `VertexFormat`, for an attribute whose components have the type `declared`.
    pub fn runtime_value(self, declared: Scalar) -> TokenStream {
        let (component, count) = (self.runtime_component(), Literal::usize_unsuffixed(self.count));
        let conversion = if declared.bits() == 64 {
            quote!(Long)
        } else if self.is_normalized {
            quote!(Normalized)
        } else if declared.is_float() {
            quote!(Float)
        } else {
            quote!(Integer)
        };
        quote! {
            __rt::VertexFormat {
                component: __rt::VertexComponent::#component,
                count: #count,
                conversion: __rt::Conversion::#conversion,
            }
        }
    }

    fn runtime_component(self) -> TokenStream {
        match self.stored {
            Scalar::Int if self.is_packed => quote!(I10x3Plus2),
            Scalar::Uint if self.is_packed => quote!(U10x3Plus2),
            Scalar::Int8 => quote!(I8),
            Scalar::Uint8 => quote!(U8),
            Scalar::Int16 => quote!(I16),
            Scalar::Uint16 => quote!(U16),
            Scalar::Int => quote!(I32),
            Scalar::Uint => quote!(U32),
            Scalar::Int64 => quote!(I64),
            Scalar::Uint64 => quote!(U64),
            Scalar::Float16 => quote!(F16),
            Scalar::Float => quote!(F32),
            Scalar::Double => quote!(F64),
            other => unreachable!("the checker takes no attribute of {other:?}"),
        }
    }

    /// The same with enough components to fill a multiple of four bytes.
    fn padded(self) -> VertexFormat {
        if self.is_packed {
            return self;
        }
        VertexFormat { count: self.size().next_multiple_of(4) / self.stored.size(), ..self }
    }

    /// Whether one of OpenGL's three calls takes it to an attribute whose components have the type `declared`.
    fn can_feed(self, declared: Scalar) -> bool {
        if declared.bits() == 64 {
            // `glVertexAttribLPointer` converts nothing.
            self.stored == declared
        } else if declared.is_float() {
            // `glVertexAttribPointer` converts anything but a 64-bit integer.
            self.stored.is_float() || !self.is_64_bit()
        } else {
            // `glVertexAttribIPointer` only widens an integer.
            let is_plain_integer = self.stored.is_integer() && !self.is_normalized && !self.is_64_bit();
            is_plain_integer && self.stored.is_signed() == declared.is_signed()
        }
    }
}
