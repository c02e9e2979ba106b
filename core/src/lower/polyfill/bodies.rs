//! The GLSL that stands for a built-in function or an operator, written in the oldest language that can say it.
//!
//! The parameters are `a`, `b`, `c` and `d`, and `$T` is the type of `a`.

use crate::ir::{BinaryOp, Image, Scalar, Type};
use crate::language::builtins::{Field, Geometry, ImageAccess, Math, Operation, TwoResults};

/// The body of a polyfill.
pub enum Definition {
    /// It takes the arguments as they are.
    Direct(String),
    /// It takes scalars, and is called for each component of a vector.
    PerComponent(String),
}

const ROUND_EVEN: &str = "float f = floor(a), d = a - f; return d > .5 || d == .5 && mod(f, 2.) == 1. ? f + 1. : f;";

// Not `a[i]`: once Mesa 22 has inlined the call, it drops the swizzle of an argument that is in a block.
const PACK_HALF: &str = "uvec2 h;
    for (int i = 0; i < 2; i++) {
        float f = i == 0 ? a.x : a.y;
        uint x = floatBitsToUint(f), m = x & 0x7fffffffu;
        if (m > 0x7f800000u) m = 0x7e00u;
        else if (m >= 0x47800000u) m = 0x7c00u;
        else if (m < 0x38800000u) m = uint(roundEven(abs(f) * 16777216.));
        else m = m - 0x38000000u + 0xfffu + (m >> 13 & 1u) >> 13;
        h[i] = m | x >> 16 & 0x8000u;
    }
    return h.x | h.y << 16;";

const UNPACK_HALF: &str = "vec2 v;
    for (int i = 0; i < 2; i++) {
        uint h = a >> 16 * i, m = h & 0x7fffu;
        m = m < 0x400u ? floatBitsToUint(float(m) / 16777216.) : (m << 13) + (m < 0x7c00u ? 0x38000000u : 0x70000000u);
        v[i] = uintBitsToFloat(m | (h & 0x8000u) << 16);
    }
    return v;";

const UMUL_EXTENDED: &str = "$T al = a & 65535u, ah = a >> 16, bl = b & 65535u, bh = b >> 16;
    $T x = ah * bl + (al * bl >> 16), y = al * bh + (x & 65535u);
    c = ah * bh + (x >> 16) + (y >> 16); d = a * b;";

/// The body of the overload of `operation` whose arguments have `types`, if it has a formula.
pub fn function(operation: Operation, types: &[Type]) -> Option<Definition> {
    let (first, last) = (*types.first()?, *types.last()?);
    match (operation, first) {
        (Operation::Image(ImageAccess::SubpassLoad), Type::Image(Image { multisample, .. })) => {
            let sample_or_level = if multisample { "b" } else { "0" };
            Some(direct(&format!("return texelFetch(a, ivec2(gl_FragCoord.xy), {sample_or_level});")))
        }
        (Operation::Geometry(Geometry::Inverse), _) => Some(inverse(first)),
        // The other formulas are for `float` and the integers.
        _ if first.scalar().is_none_or(|scalar| scalar == Scalar::Double) => None,
        (Operation::Math(function), _) => math(function, first, last),
        (Operation::Geometry(function), _) => of_matrices(function, first, last),
        (Operation::TwoResults(function), _) => two_results(function, first),
        (Operation::Pack(field), _) => Some(direct(pack(field))),
        (Operation::Unpack(field), _) => Some(direct(unpack(field))),
        // No arithmetic gives what a texture, memory or another invocation does.
        _ => None,
    }
}

fn math(function: Math, first: Type, last: Type) -> Option<Definition> {
    use Math::*;
    let is_signed = first.scalar() == Some(Scalar::Int);
    Some(match function {
        Mix if last.scalar() == Some(Scalar::Bool) => per_component("return c ? b : a;"),
        Abs => per_component("return a < 0 ? -a : a;"),
        Sign => per_component("return a < 0 ? -1 : int(a > 0);"),
        Min => per_component("return b < a ? b : a;"),
        Max => per_component("return a < b ? b : a;"),
        Clamp => per_component("return a < b ? b : c < a ? c : a;"),
        Min3 => direct("return min(min(a, b), c);"),
        Max3 => direct("return max(max(a, b), c);"),
        Mid3 => direct("return max(min(a, b), min(max(a, b), c));"),
        Round | RoundEven => per_component(ROUND_EVEN),
        Trunc => direct("return sign(a) * floor(abs(a));"),
        IsNan => per_component("return !(a <= 0. || a > 0.);"),
        IsInf => per_component("return a != 0. && a == a * .5;"),
        Fma => direct("return a * b + c;"),
        Sinh => direct("return .5 * (exp(a) - exp(-a));"),
        Cosh => direct("return .5 * (exp(a) + exp(-a));"),
        // With a negative exponent, `exp` cannot overflow.
        Tanh => direct("$T e = exp(-2. * abs(a)); return sign(a) * (1. - e) / (1. + e);"),
        Asinh => direct("return sign(a) * log(abs(a) + sqrt(a * a + 1.));"),
        Acosh => direct("return log(a + sqrt(a * a - 1.));"),
        Atanh => direct("return .5 * log((1. + a) / (1. - a));"),
        // In two steps, since the whole power of two may be out of range.
        Ldexp => direct("return a * intBitsToFloat(b / 2 + 127 << 23) * intBitsToFloat(b - b / 2 + 127 << 23);"),
        BitCount => per_component("int n = 0; for (uint x = uint(a); x != 0u; x &= x - 1u) n++; return n;"),
        FindLsb => per_component("int n = -1; for (uint x = uint(a & -a); x != 0u; x >>= 1) n++; return n;"),
        FindMsb if is_signed => {
            per_component("int n = -1; for (int x = a < 0 ? ~a : a; x != 0; x >>= 1) n++; return n;")
        }
        FindMsb => per_component("int n = -1; for (; a != 0u; a >>= 1) n++; return n;"),
        BitfieldReverse => direct("$T r = $T(0); for (int i = 0; i < 32; i++) r = r << 1 | a >> i & $T(1); return r;"),
        BitfieldExtract => direct("return c == 0 ? $T(0) : a << 32 - b - c >> 32 - c;"),
        BitfieldInsert => direct("if (d == 0) return a; $T m = $T(~0u >> 32 - d << c); return a & ~m | b << c & m;"),
        // Every version has these.
        Radians | Degrees | Sin | Cos | Tan | Asin | Acos | Atan | Pow | Exp | Log | Exp2 | Log2 | Sqrt
        | InverseSqrt | Floor | Ceil | Fract | Mod | Mix | Step | Smoothstep | Multiply | Not => return None,
    })
}

fn of_matrices(function: Geometry, first: Type, last: Type) -> Option<Definition> {
    let (columns, size) = first.shape();
    // A version that lacks these has only square matrices.
    Some(match function {
        Geometry::Transpose if columns == size => matrix(size, |column, row| format!("a[{row}][{column}]")),
        Geometry::OuterProduct if first == last => matrix(size, |column, row| format!("a[{row}] * b[{column}]")),
        Geometry::Determinant => direct(&format!("return {};", determinant(size))),
        Geometry::Inverse => inverse(first),
        Geometry::Transpose | Geometry::OuterProduct => return None,
        // Every version has these.
        Geometry::Length
        | Geometry::Distance
        | Geometry::Dot
        | Geometry::Cross
        | Geometry::Normalize
        | Geometry::FaceForward
        | Geometry::Reflect
        | Geometry::Refract
        | Geometry::Any
        | Geometry::All => return None,
    })
}

fn two_results(function: TwoResults, first: Type) -> Option<Definition> {
    Some(match function {
        TwoResults::Modf => direct("b = sign(a) * floor(abs(a)); return a - b;"),
        TwoResults::Frexp => per_component(
            "int x = floatBitsToInt(a); b = a == 0. ? 0 : (x >> 23 & 255) - 126;
            return a == 0. ? a : intBitsToFloat(x & ~0x7f800000 | 0x3f000000);",
        ),
        TwoResults::AddCarry => per_component("c = uint(a + b < a); return a + b;"),
        TwoResults::SubBorrow => per_component("c = uint(a < b); return a - b;"),
        TwoResults::MulExtended if first.scalar() == Some(Scalar::Uint) => direct(UMUL_EXTENDED),
        TwoResults::MulExtended => return None,
    })
}

fn pack(field: Field) -> &'static str {
    match field {
        Field::Unorm16 => "uvec2 v = uvec2(round(clamp(a, 0., 1.) * 65535.)); return v.x | v.y << 16;",
        Field::Snorm16 => "ivec2 v = ivec2(round(clamp(a, -1., 1.) * 32767.)); return uint(v.x & 65535 | v.y << 16);",
        Field::Unorm8 => {
            "uvec4 v = uvec4(round(clamp(a, 0., 1.) * 255.)); return v.x | v.y << 8 | v.z << 16 | v.w << 24;"
        }
        Field::Snorm8 => {
            "ivec4 v = ivec4(round(clamp(a, -1., 1.) * 127.)) & 255;
            return uint(v.x | v.y << 8 | v.z << 16 | v.w << 24);"
        }
        Field::Half => PACK_HALF,
    }
}

fn unpack(field: Field) -> &'static str {
    match field {
        Field::Unorm16 => "return vec2(a & 65535u, a >> 16) / 65535.;",
        Field::Snorm16 => "return max(vec2(ivec2(a << 16, a) >> 16) / 32767., -1.);",
        Field::Unorm8 => "return vec4(uvec4(a) >> uvec4(0, 8, 16, 24) & 255u) / 255.;",
        Field::Snorm8 => "return max(vec4(ivec4(a) << ivec4(24, 16, 8, 0) >> 24) / 127., -1.);",
        Field::Half => UNPACK_HALF,
    }
}

/// The name and body of an integer operator, where it is arithmetic: `%`, a shift by `constant`, or a mask of low bits.
pub fn operator(op: BinaryOp, constant: Option<i128>) -> Option<(String, Definition)> {
    // Division rounds towards zero, and `>>` and `&` want it rounded down.
    let floored = |divisor: i128| format!("$T q = a / {divisor}; if (q * {divisor} > a) q--;");
    Some(match (op, constant) {
        (BinaryOp::Remainder, _) => ("remainder".into(), direct("return a - a / b * b;")),
        (BinaryOp::ShiftLeft, Some(bits @ 0..16)) => {
            (format!("shift_left_{bits}"), direct(&format!("return a * {};", 1 << bits)))
        }
        (BinaryOp::ShiftRight, Some(bits @ 0..16)) => {
            (format!("shift_right_{bits}"), per_component(&(floored(1 << bits) + "return q;")))
        }
        (BinaryOp::BitAnd, Some(mask @ 1..65536)) if (mask + 1).count_ones() == 1 => {
            (format!("mask_{mask}"), per_component(&format!("{} return a - q * {};", floored(mask + 1), mask + 1)))
        }
        _ => return None,
    })
}

pub fn direct(text: &str) -> Definition {
    Definition::Direct(text.into())
}

pub fn per_component(text: &str) -> Definition {
    Definition::PerComponent(text.into())
}

fn matrix(size: u8, element: impl Fn(u8, u8) -> String) -> Definition {
    let elements = Vec::from_iter((0..size * size).map(|index| element(index / size, index % size)));
    Definition::Direct(format!("return mat{size}({});", elements.join(", ")))
}

/// The determinant of `a`, by its cofactors.
fn determinant(size: u8) -> String {
    fn expand(columns: &[u8], rows: &[u8]) -> String {
        let [column, others @ ..] = columns else { return "1.".into() };
        let term = |(index, row): (usize, &u8)| {
            let rest: Vec<_> = rows.iter().copied().filter(|other| other != row).collect();
            let minor = if others.is_empty() { String::new() } else { format!(" * ({})", expand(others, &rest)) };
            format!("{}a[{column}][{row}]{minor}", ["", " - ", " + ", " - "][index])
        };
        rows.iter().enumerate().map(term).collect()
    }
    let all = Vec::from_iter(0..size);
    expand(&all, &all)
}

/// The adjugate over the determinant. Its columns are made of cross products of the rows `p`, `q`, `r` and `s`.
fn inverse(matrix: Type) -> Definition {
    let scalar = matrix.scalar().unwrap_or(Scalar::Float);
    let (three, four) = (Type::Vector(scalar, 3), Type::Vector(scalar, 4));
    let row = |lane| format!("{three}(a[0].{lane}, a[1].{lane}, a[2].{lane})");
    let rows = format!("{three} p = {}, q = {}, r = {}", row('x'), row('y'), row('z'));
    Definition::Direct(match matrix.shape().0 {
        2 => "return $T(a[1].y, -a[0].y, -a[1].x, a[0].x) / (a[0].x * a[1].y - a[1].x * a[0].y);".into(),
        3 => format!("{rows}, t = cross(q, r); return $T(t, cross(r, p), cross(p, q)) / dot(p, t);"),
        _ => format!(
            "{four} e = a[3];
            {rows}, s = {}, t = cross(p, q), u = cross(r, s), v = p * e.y - q * e.x, w = r * e.w - s * e.z;
            return $T(
                {four}(cross(q, w) + u * e.y, -dot(q, u)), {four}(cross(w, p) - u * e.x, dot(p, u)),
                {four}(cross(s, v) + t * e.w, -dot(s, t)), {four}(cross(v, r) - t * e.z, dot(r, t))
            ) / (dot(t, w) + dot(u, v));",
            row('w')
        ),
    })
}
