//! Random formulas that tempt a compiler into algebra, with every bit of each in the result.
//!
//! A driver may round them in its own way, so only the same code, with and without the optimizer, can be compared.

/// `f` is a `float`, `v` a `vec3`, `i` an `int`, `b` a `bool` and `m` a `mat3`. A capital is the last such operand again.
#[rustfmt::skip]
const FORMS: &[(char, &[&str], &[&str])] = &[
    (
        'f',
        &["x.x", "x.y", "x.z", "x.w", "held", "0.0", "-0.0", "1.0", "-1.0", "2.0", "0.5", "3.0", "0.1", "1e30"],
        &[
            "($f + $f)", "($f - $f)", "($f * $f)", "($f / $f)", "(- $f)", "($f + $F)", "($f - $F)", "($f / $F)",
            "($f * $f + $f)", "($f + $f - $F)", "min($f, $f)", "max($f, $f)", "abs($f)", "sign($f)", "floor($f)",
            "fract($f)", "clamp($f, 0.0, 1.0)", "mix($f, $f, $f)", "step($f, $f)", "pow($f, $f)", "sqrt($f)",
            "sin($f)", "exp2($f)", "mod($f, $f)", "($b ? $f : $f)", "float($i)", "float($b)", "dot($v, $v)",
            "length($v)", "($v).y", "($v)[$i & 1]", "determinant($m)", "(0.0 + $f)", "($f * ($f * $f))",
            "($b ? $f - x.x : $f - x.x)", "pow($f, 2.0)",
        ],
    ),
    (
        'v',
        &["x.xyz", "x.wzx", "kept", "vec3(0)", "vec3(1)", "vec3(-1)", "vec3(0, 1, 0.3)"],
        &[
            "($v + $v)", "($v - $v)", "($v * $v)", "($v / $v)", "($v * $f)", "($f + $v)", "($v / $f)", "(- $v)",
            "vec3($f)", "vec3($f, $f, $f)", "vec3(($v).zy, $f)", "($v).zxy", "max($v, $f)", "mix($v, $v, $f)",
            "mix($v, $v, lessThan($v, $v))", "cross($v, $v)", "normalize($v)", "($m * $v)", "($v * $m)",
            "($b ? $v : $v)", "vec3(x.x * $f + 1.0, x.y * $F + 2.0, $f)", "vec3(($v).xy / 3.0, $f / 3.0)",
            "vec3(mod($f, $f), mod($f, $f), mod($f, $F))", "vec3(-float($i), -float($i), - $f)", "(vec3(0) + $v)",
            "($b ? max($v, 0.5) : max($v, 0.5))",
        ],
    ),
    (
        'i',
        &["n.x", "n.y", "n.z", "0", "1", "-1", "2", "4", "7", "0x7fffffff"],
        &[
            "($i + $i)", "($i - $i)", "($i * $i)", "($i / 2)", "(($i & 255) % 4)", "($i << ($i & 31))",
            "($i >> 1)", "($i & $i)", "($i | $i)", "($i ^ $I)", "(- $i)", "(~$i)", "abs($i)", "min($i, $i)",
            "int(clamp($f, -9.0, 9.0))", "int($b)", "int(uint($i) / 4u)", "($b ? $i : $i)",
        ],
    ),
    (
        'b',
        &["(n.w > 0)", "(x.x < x.y)", "true", "false"],
        &[
            "($f < $f)", "($f >= $f)", "($f == $F)", "($f != $f)", "($v == $v)", "($i <= $i)", "(!$b)", "(!($f > $f))",
            "($b && $b)", "($b || $b)", "($b == $b)", "bool($f)", "isnan($f)",
        ],
    ),
    ('m', &["mat3(1)", "mat3(0)", "mat3(x, x.wzyx, 2)"], &["($m * $m)", "($m + $m)", "($m * $f)", "transpose($m)"]),
];

/// Statements that observe a formula, or keep it for later ones.
const STATEMENTS: &[&str] = &[
    "see($f);",
    "see($f);",
    "see($v);",
    "held = $f; see(held);",
    "kept = $v; see(kept);",
    "held -= $f; kept.zx *= $f;",
    "if ($b) see($f); else held = $f;",
    "kept.x = floor($f); kept.z = floor($f); kept.y = floor($f); see(kept);",
    "kept.y -= $f * 2.0; kept.x -= $f * 3.0; see(kept);",
    "{ mat3 built = mat3(held); built[0] = $v; built[1] = $v; built[2] = $b ? $v : built[n.x & 1]; see(built * kept); }",
    "{ float rows[3]; rows[0] = $f; rows[1] = $f; rows[2] = $f; see(rows[n.x & 1] - rows[2]); }",
    "{ float first = $f; see(first * first); float again = $F; see(again + again - $F); }",
];

/// A compute shader on one lane, which has the members of the other programs' lanes.
pub fn formulas(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut text = String::from(
        "#version 450\n\
         layout(local_size_x = 1) in; struct Lane { vec4 reals; ivec4 wholes; vec4 spare; };\n\
         layout(std430, binding = 0) buffer Lanes { Lane lanes[]; };\n\
         uint hash;\n\
         void see(float x) { hash = (hash ^ hash >> 15) * 31u + (isnan(x) ? 1u : floatBitsToUint(x)); }\n\
         void see(vec3 x) { see(x.x); see(x.y); see(x.z); }\n\
         void main() { vec4 x = lanes[0].reals; ivec4 n = lanes[0].wholes; float held = x.x; vec3 kept = x.yzw;\n",
    );
    for _ in 0..30 {
        let (template, depth) = (STATEMENTS[random.usize(..STATEMENTS.len())], random.u32(1..=3));
        text += &format!("  {}\n", fill(&mut random, template, depth));
    }
    text + "  lanes[0].spare = vec4(hash >> 16, hash & 65535u, 0, 1); }\n"
}

fn fill(random: &mut fastrand::Rng, template: &str, depth: u32) -> String {
    let mut pieces = template.split('$');
    let (mut text, mut last) = (pieces.next().unwrap_or_default().to_owned(), String::new());
    for piece in pieces {
        if let Some((_, leaves, forms)) = FORMS.iter().find(|form| piece.starts_with(form.0)) {
            let choices = if depth == 0 || random.u32(..5) == 0 { leaves } else { forms };
            let choice = choices[random.usize(..choices.len())];
            last = fill(random, choice, depth.saturating_sub(1));
        }
        text.extend([&last, &piece[1..]]);
    }
    text
}
