//! The GLSL that stands for what WGSL lacks, in the part of GLSL that WGSL has.
//!
//! The parameters are `a`, `b`, `c` and `d`, and `$T` is the type of `a`.

use super::bodies::{self, Definition, direct, per_component};
use crate::ir::{BinaryOp, Scalar, Type};
use crate::language::builtins::{Combine, Geometry, Group, Math, Operation, Scan, Subgroup, TwoResults};

/// The body for a call of `operation` on `types` that gives `result`, if WGSL lacks it and it has a formula.
pub fn function(operation: Operation, types: &[Type], result: Type) -> Option<Definition> {
    let first = types.first().copied().unwrap_or(Type::Void);
    let is_narrow = first.scalar().is_some_and(|scalar| scalar.bits() == 32);
    Some(match operation {
        Operation::Math(Math::Mod) => direct("return a - b * floor(a / b);"),
        // A back end may assume that no number is NaN, and so fold a comparison. It cannot fold a test of the bits.
        Operation::Math(Math::IsNan) => classify(first, ">"),
        Operation::Math(Math::IsInf) => classify(first, "=="),
        Operation::Math(Math::Multiply) => by_column(result, |column| format!("a[{column}] * b[{column}]")),
        Operation::Math(Math::Min3 | Math::Max3 | Math::Mid3) | Operation::Geometry(Geometry::Inverse) => {
            return bodies::function(operation, types);
        }
        Operation::Geometry(Geometry::OuterProduct) => by_column(result, |column| format!("a * b[{column}]")),
        Operation::Geometry(function) if first.components() == 1 => direct(geometry_of_scalars(function)?),
        Operation::TwoResults(TwoResults::Modf) => direct("b = trunc(a); return a - b;"),
        Operation::TwoResults(TwoResults::MulExtended) if first.scalar() == Some(Scalar::Int) => {
            let unsigned = first.with_scalar(Scalar::Uint);
            Definition::Direct(format!(
                "{unsigned} high, low; umulExtended({unsigned}(a), {unsigned}(b), high, low);
                c = $T(high) - (a >> 31 & b) - (b >> 31 & a); d = $T(low);"
            ))
        }
        Operation::TwoResults(_) if is_narrow => return bodies::function(operation, types),
        Operation::Bitcast => return bit_cast(first, result),
        Operation::Subgroup(function) => return subgroup(function, first, result),
        Operation::Group(function) => direct(match function {
            Group::Any => "return subgroupAny(a);",
            Group::All => "return subgroupAll(a);",
            Group::AllEqual => "return subgroupAllEqual(a);",
            Group::Ballot => "return packUint2x32(subgroupBallot(a).xy);",
            Group::ReadInvocation => "return subgroupShuffle(a, b);",
            Group::ReadFirstInvocation => "return subgroupBroadcastFirst(a);",
            Group::Swizzle | Group::SwizzleMasked | Group::WriteInvocation | Group::MaskedBitCount => return None,
        }),
        _ => return None,
    })
}

/// Compares a number's bits, less the sign, with those of infinity.
fn classify(ty: Type, comparison: &str) -> Definition {
    Definition::PerComponent(match ty.scalar() {
        Some(Scalar::Double) => format!("return (doubleBitsToUint64(a) << 1) {comparison} 0xffe0000000000000ul;"),
        _ => format!("return (floatBitsToUint(float(a)) << 1) {comparison} 0xff000000u;"),
    })
}

fn geometry_of_scalars(function: Geometry) -> Option<&'static str> {
    Some(match function {
        Geometry::Length => "return abs(a);",
        Geometry::Distance => "return abs(a - b);",
        Geometry::Dot => "return a * b;",
        Geometry::Normalize => "return sign(a);",
        Geometry::FaceForward => "return c * b < $T(0) ? a : -a;",
        Geometry::Reflect => "return a - $T(2) * (b * a) * b;",
        Geometry::Refract => {
            "$T n = b * a, e = $T(c), k = $T(1) - e * e * ($T(1) - n * n);
            return k < $T(0) ? $T(0) : e * a - (e * n + sqrt(k)) * b;"
        }
        _ => return None,
    })
}

/// naga casts only between types of one width, and not to or from `f16`.
fn bit_cast(from: Type, to: Type) -> Option<Definition> {
    let (source, target) = (from.scalar()?, to.scalar()?);
    let has_halves = source == Scalar::Float16 || target == Scalar::Float16;
    if source.bits() == target.bits() && !has_halves {
        return None;
    }
    let word = if source.bits().max(target.bits()) == 64 { "uint64_t" } else { "uint" };
    let bits_of = |value: &str| match source {
        Scalar::Float16 => format!("{word}(packHalf2x16(vec2({value}, 0)))"),
        Scalar::Double => format!("doubleBitsToUint64({value})"),
        Scalar::Int => format!("{word}(uint({value}))"),
        Scalar::Int16 => format!("{word}(uint16_t({value}))"),
        _ => format!("{word}({value})"),
    };
    let from_bits = |bits: &str| match target {
        Scalar::Float16 => format!("unpackHalf2x16(uint({bits})).x"),
        Scalar::Double => format!("uint64BitsToDouble({bits})"),
        _ => bits.into(),
    };
    if source.bits() == target.bits() {
        return Some(Definition::PerComponent(format!(
            "return {}({});",
            Type::Scalar(target),
            from_bits(&bits_of("a"))
        )));
    }
    let field = |lane: u8| bits_of(&if from.components() == 1 { "a".into() } else { format!("a[{lane}]") });
    let fields = Vec::from_iter(
        (0..from.components()).map(|lane| format!("{} << {}", field(lane), u32::from(lane) * source.bits())),
    );
    let parts = (0..to.components()).map(|lane| from_bits(&format!("w >> {}", u32::from(lane) * target.bits())));
    Some(Definition::Direct(format!(
        "{word} w = {}; return {to}({});",
        fields.join(" | "),
        Vec::from_iter(parts).join(", ")
    )))
}

fn subgroup(function: Subgroup, first: Type, result: Type) -> Option<Definition> {
    let count_below = |end: &str| {
        Definition::Direct(format!(
            "uint n = 0u;
            for (int i = 0; i < 4; i++) n += bitCount(bitfieldExtract(a[i], 0, clamp(int({end}) - 32 * i, 0, 32)));
            return n;"
        ))
    };
    Some(match function {
        Subgroup::Elect => direct("return subgroupBroadcastFirst(gl_SubgroupInvocationID) == gl_SubgroupInvocationID;"),
        Subgroup::AllEqual => direct("return subgroupAll(a == subgroupBroadcastFirst(a));"),
        Subgroup::InverseBallot => direct("return subgroupBallotBitExtract(a, gl_SubgroupInvocationID);"),
        Subgroup::BallotBitExtract => direct("return (a[b >> 5] >> (b & 31u) & 1u) != 0u;"),
        Subgroup::BallotBitCount(Scan::Inclusive) => count_below("gl_SubgroupInvocationID + 1u"),
        Subgroup::BallotBitCount(Scan::Exclusive) => count_below("gl_SubgroupInvocationID"),
        Subgroup::BallotBitCount(_) => count_below("gl_SubgroupSize"),
        Subgroup::BallotFindLsb => direct(
            "for (int i = 0; i < 3; i++) if (a[i] != 0u) return 32 * i + findLSB(a[i]); return 96 + findLSB(a.w);",
        ),
        Subgroup::BallotFindMsb => direct(
            "for (int i = 3; i >= 0; i--) {
                uint w = bitfieldExtract(a[i], 0, clamp(int(gl_SubgroupSize) - 32 * i, 0, 32));
                if (w != 0u) return 32 * i + findMSB(w);
            }
            return 0u;",
        ),
        Subgroup::Rotate => direct("return subgroupShuffle(a, (gl_SubgroupInvocationID + b) % gl_SubgroupSize);"),
        Subgroup::Combine(Combine::And, Scan::Reduce) if first.scalar() == Some(Scalar::Bool) => {
            per_component("return subgroupAll(a);")
        }
        Subgroup::Combine(Combine::Or, Scan::Reduce) if first.scalar() == Some(Scalar::Bool) => {
            per_component("return subgroupAny(a);")
        }
        // WGSL exchanges only numbers.
        Subgroup::BroadcastFirst | Subgroup::Broadcast | Subgroup::Shuffle if result.scalar() == Some(Scalar::Bool) => {
            let call = if function == Subgroup::BroadcastFirst {
                "subgroupBroadcastFirst(n)"
            } else {
                "subgroupShuffle(n, b)"
            };
            let numbers = first.with_scalar(Scalar::Uint);
            Definition::Direct(format!("{numbers} n = {numbers}(a); return $T({call});"))
        }
        _ => return None,
    })
}

fn by_column(matrix: Type, column: impl Fn(u8) -> String) -> Definition {
    Definition::Direct(format!("return {matrix}({});", Vec::from_iter((0..matrix.shape().0).map(column)).join(", ")))
}

/// The name and the body of an operator that works on each component of a matrix, if WGSL lacks it.
pub fn matrix_operator(op: BinaryOp, [left, right]: [Type; 2]) -> Option<(&'static str, Definition)> {
    let [left_is_matrix, right_is_matrix] = [left, right].map(|ty| matches!(ty, Type::Matrix(..)));
    let matrix = if left_is_matrix { left } else { right_is_matrix.then_some(right)? };
    let apply = |text: &str, column| {
        let side = |name: &str, is_matrix| if is_matrix { format!("{name}[{column}]") } else { name.into() };
        format!("{} {text} {}", side("a", left_is_matrix), side("b", right_is_matrix))
    };
    let name = match op {
        BinaryOp::Equal => {
            let columns = Vec::from_iter((0..matrix.shape().0).map(|column| apply("==", column)));
            return Some(("equal", Definition::Direct(format!("return {};", columns.join(" && ")))));
        }
        BinaryOp::Add if left != right => "add",
        BinaryOp::Subtract if left != right => "subtract",
        BinaryOp::Divide => "divide",
        _ => return None,
    };
    Some((name, by_column(matrix, |column| apply(op.text(), column))))
}

/// A constructor of a vector or matrix, with each component spelt out (GLSL 4.60, section 5.4.2).
pub fn constructor(result: Type, arguments: &[Type]) -> Definition {
    let (columns, rows) = result.shape();
    let cells = (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row)));
    let components: Vec<String> = match (result, arguments) {
        (Type::Matrix(..), [Type::Scalar(_)]) => {
            cells.map(|(column, row)| if column == row { "a" } else { "0" }.into()).collect()
        }
        (Type::Matrix(..), &[Type::Matrix(_, given_columns, given_rows)])
            if columns <= given_columns && rows <= given_rows =>
        {
            (0..columns).map(|column| format!("a[{column}].{}", &"xyzw"[..rows.into()])).collect()
        }
        (Type::Matrix(..), &[Type::Matrix(_, given_columns, given_rows)]) => cells
            .map(|(column, row)| {
                let is_given = column < given_columns && row < given_rows;
                if is_given { format!("a[{column}][{row}]") } else { u8::from(column == row).to_string() }
            })
            .collect(),
        _ => {
            let of_argument = |(ty, name): (&Type, char)| {
                let (ty, size) = (*ty, ty.shape().1);
                (0..ty.components()).map(move |index| match ty {
                    Type::Matrix(..) => format!("{name}[{}][{}]", index / size, index % size),
                    Type::Vector(..) => format!("{name}[{index}]"),
                    _ => name.into(),
                })
            };
            arguments.iter().zip('a'..).flat_map(of_argument).take(result.components().into()).collect()
        }
    };
    Definition::Direct(format!("return {result}({});", components.join(", ")))
}
