//! Reading the text of a number (GLSL 4.60, sections 4.1.3 and 4.1.4).

use super::types::Scalar;

/// A number as it is written.
#[derive(Clone, Copy)]
pub enum Literal {
    Integer(Scalar, u64),
    Float { scalar: Scalar, value: f64, has_suffix: bool },
}

/// The value and type that `text` spells, or what is wrong with it.
pub fn read_number(text: &str) -> Result<Literal, &'static str> {
    let bytes = text.as_bytes();
    let (radix, start) = match bytes {
        [b'0', b'x' | b'X', ..] => (16, 2),
        [b'0', ..] => (8, 0),
        _ => (10, 0),
    };
    let mut end = start;
    while end < bytes.len() && (bytes[end].is_ascii_digit() || radix == 16 && bytes[end].is_ascii_hexdigit()) {
        end += 1;
    }
    let scalar = match &bytes[end..] {
        [b'.' | b'e' | b'E', ..] if radix != 16 => return float(text),
        b"" => Scalar::Int,
        b"u" | b"U" => Scalar::Uint,
        b"l" | b"L" => Scalar::Int64,
        b"ul" | b"UL" => Scalar::Uint64,
        b"s" | b"S" => Scalar::Int16,
        b"us" | b"US" => Scalar::Uint16,
        b"f" | b"F" | b"lf" | b"LF" => return Err("a floating-point number needs a point or an exponent"),
        _ => return Err("it has an unknown suffix"),
    };
    match u64::from_str_radix(&text[start..end], radix) {
        Ok(value) => Ok(Literal::Integer(scalar, value)),
        Err(error) => Err(match error.kind() {
            std::num::IntErrorKind::PosOverflow => "it does not fit in 64 bits",
            std::num::IntErrorKind::InvalidDigit => "a number that starts with 0 is octal",
            _ => "it has no digits",
        }),
    }
}

fn float(text: &str) -> Result<Literal, &'static str> {
    let (scalar, suffix) = match text.as_bytes() {
        [.., b'l' | b'L', b'f' | b'F'] => (Scalar::Double, 2),
        [.., b'h', b'f'] | [.., b'H', b'F'] => (Scalar::Float16, 2),
        [.., b'f' | b'F'] => (Scalar::Float, 1),
        // That of a compact float is the prefix of its vectors, as `fe2m1`.
        _ if let Some(start) = text.find('f')
            && let Some(&scalar) =
                Scalar::ALL.iter().find(|it| it.is_compact_float() && it.spelling().1 == &text[start..]) =>
        {
            (scalar, text.len() - start)
        }
        _ => (Scalar::Float, 0),
    };
    let digits = &text[..text.len() - suffix];
    // Going through `f64` would round twice.
    let value = if let Scalar::Float = scalar { digits.parse::<f32>().map(f64::from) } else { digits.parse() };
    let value = value.map_err(|_| "its exponent or suffix is malformed")?;
    Ok(Literal::Float { scalar, value, has_suffix: suffix > 0 })
}
