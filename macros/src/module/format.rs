//! How one column of an attribute is stored.

use glasswing_core::options::choose;
use glasswing_core::reflect::Scalar;

use super::numbers::{Shape, scalar_type};

/// A storage format.
#[derive(Clone, Copy)]
pub(super) struct Format {
    stored: Scalar,
    count: usize,
    is_normalized: bool,
    /// Whether its four components share one `u32`.
    is_packed: bool,
}

/// The name of each kind of component, which `x2`, `x3` or `x4` may follow; and whether it is normalized.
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

/// Every format, by its name.
fn all() -> Vec<(String, Format)> {
    let plain = COMPONENTS.into_iter().flat_map(|(name, stored, is_normalized)| {
        let counts = ["", "x2", "x3", "x4"].into_iter().zip(1..);
        counts.map(move |(suffix, count)| {
            ([name, suffix].concat(), Format { stored, count, is_normalized, is_packed: false })
        })
    });
    let packed = [("unorm10_10_10_2", Scalar::Uint), ("snorm10_10_10_2", Scalar::Int)]
        .map(|(name, stored)| (name.into(), Format { stored, count: 4, is_normalized: true, is_packed: true }));
    plain.chain(packed).collect()
}

/// How a shader reads a component.
#[derive(PartialEq)]
enum Class {
    Float,
    Signed,
    Unsigned,
}

fn class(scalar: Scalar) -> Class {
    match scalar {
        Scalar::Float16 | Scalar::Float | Scalar::Double => Class::Float,
        Scalar::Int8 | Scalar::Int16 | Scalar::Int | Scalar::Int64 => Class::Signed,
        _ => Class::Unsigned,
    }
}

impl Format {
    /// The format of a column as it is declared, with components added up to a multiple of four bytes.
    pub fn declared(Shape { scalar, rows, .. }: Shape) -> Format {
        let count = (rows * scalar.size()).next_multiple_of(4) / scalar.size();
        Format { stored: scalar, count, is_normalized: false, is_packed: false }
    }

    /// The format called `name`, if it can feed an attribute with components of the type `read`.
    pub fn named(name: &str, read: Scalar, attribute: &str) -> Result<Format, String> {
        let all = all();
        let format =
            choose("format", name, &Vec::from_iter(all.iter().map(|(name, format)| (name.as_str(), *format))))?;
        let is_wide = |scalar: Scalar| scalar.size() == 8;
        let fits = match class(read) {
            _ if is_wide(read) => format.stored == read,
            Class::Float => !is_wide(format.stored) || format.stored == Scalar::Double,
            integer => integer == class(format.stored) && !format.is_normalized && !is_wide(format.stored),
        };
        if !fits {
            return Err(format!("the format `{name}` cannot feed {attribute}"));
        }
        if format.size() % 4 != 0 {
            let count = format.size().next_multiple_of(4) / format.stored.size();
            let wider = format!("{}x{count}", name.split('x').next().unwrap_or(name));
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

    /// Whether its Rust type would be aligned to more than four bytes.
    pub fn is_wide(self) -> bool {
        self.stored.size() == 8
    }

    pub fn rust_type(self) -> String {
        match self.count {
            _ if self.is_packed => "u32".into(),
            1 => scalar_type(self.stored).into(),
            count => format!("[{};{count}]", scalar_type(self.stored)),
        }
    }

    /// The runtime's `VertexFormat`, for an attribute with components of the type `read`.
    pub fn literal(self, read: Scalar) -> String {
        let component = match (self.is_packed, self.stored) {
            (true, Scalar::Int) => "I10x3Plus2".into(),
            (true, _) => "U10x3Plus2".into(),
            (_, stored) => scalar_type(stored).trim_start_matches("__rt::").to_ascii_uppercase(),
        };
        let conversion = match class(read) {
            _ if read.size() == 8 => "Long",
            _ if self.is_normalized => "Normalized",
            Class::Float => "Float",
            Class::Signed | Class::Unsigned => "Integer",
        };
        format!(
            "__rt::VertexFormat{{component:__rt::VertexComponent::{component},count:{},conversion:__rt::Conversion::{conversion}}}",
            self.count
        )
    }
}
