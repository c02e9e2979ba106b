//! The declarations that templates rely on. A stage gets those that it mentions.

use std::collections::BTreeSet;

use super::{Generator, words};

/// Names and their declarations, which mention only earlier ones. A name that ends in `_` is followed by a type's,
/// which stands for `#T`.
const HELPERS: &[(&str, &str)] = &[
    ("ONE", "const int ONE = 1;"),
    ("NEVER", "const bool NEVER = false;"),
    ("GAIN", "layout(constant_id = 0) const float GAIN = 2.0;"),
    ("COUNT", "layout(constant_id = 1) const int COUNT = 3;"),
    ("TINT", "const vec3 TINT = vec3(GAIN, 3.0, 1.0);"),
    ("TWICE", "const int TWICE = COUNT * 2;"),
    ("ROUNDS", "#define ROUNDS (lanes.length() == 1)"),
    ("bits_of", "float bits_of(float x) { return ROUNDS ? float((isnan(x) ? 1u : floatBitsToUint(x)) % 4093u) : x; }"),
    ("image", "layout(binding = 1) uniform sampler2D image;"),
    ("shrink_mat2", "mat2 shrink_mat2(mat2 m) { return mat2(mod(m[0], 16.0), mod(m[1], 16.0)); }"),
    ("shrink_mat3", "mat3 shrink_mat3(mat3 m) { return mat3(mod(m[0], 16.0), mod(m[1], 16.0), mod(m[2], 16.0)); }"),
    (
        "shrink_mat4",
        "mat4 shrink_mat4(mat4 m) { return mat4(mod(m[0], 16.0), mod(m[1], 16.0), mod(m[2], 16.0), mod(m[3], 16.0)); }",
    ),
    // Precision.
    ("high_", "#T high_#T(#T x) { return x; }"),
    ("low_", "mediump #T low_#T(#T x) { return x; }"),
    ("scale_", "#T scale_#T(#T x) { return mod(x * 4099.0, 16.0); }"),
    ("raise_", "#T raise_#T(mediump #T x) { return x; }"),
    // Overloads.
    ("by_sign", "int by_sign(int x) { return 1; } int by_sign(uint x) { return 2; }"),
    ("by_size", "int by_size(int16_t x) { return 1; } int by_size(int x) { return 2; }"),
    ("by_length", "int by_length(int x) { return 1; } int by_length(int64_t x) { return 2; }"),
    ("by_class", "int by_class(int x) { return 1; } int by_class(float x) { return 2; }"),
    ("by_width", "int by_width(float x) { return 1; } int by_width(double x) { return 2; }"),
    // References.
    ("Word", "layout(buffer_reference, buffer_reference_align = 4) buffer Word { uint word; };"),
    ("follow", "Node follow(Node from, Node to) { from.link = to; return from.link; }"),
    // Subgroups.
    ("total_", "#T total_#T(#T x) { return subgroupAdd(x); }"),
    ("odd_", "#T odd_#T(#T x, #T y) { if (gl_LocalInvocationIndex % 2u == 1u) return x; return y; }"),
    // Functions that do not return, or only seem not to.
    ("lost_", "#T lost_#T(#T x) { if (NEVER) return x; discard; }"),
    ("kept_", "#T kept_#T(#T x) { if (!NEVER) return x; discard; }"),
    ("stop", "void stop() { discard; }"),
    // What is not defined for some arguments.
    ("element_", "#T element_#T(#T x, int at) { #T ring[2]; ring[0] = x; ring[1] = -x; return ring[at]; }"),
    ("component", "float component(int at) { return floats[at]; }"),
    ("previous", "float previous(int at) { return floats[(at - 1) % 4]; }"),
    ("quotient", "int quotient(int x, int y) { return x / y; }"),
    ("shifted", "int shifted(int x, int by) { return x << by; }"),
    // `out` parameters that stay unset.
    ("maybe_", "void maybe_#T(bool sets, #T x, out #T y) { if (sets) y = x; }"),
    ("bump_", "void bump_#T(out #T x) { x += #T(1); }"),
    ("paint", "void paint(out vec4 color) { color.rgb = vec3(3.0); }"),
    ("fresh_", "#T fresh_#T(#T x) { #T sum; sum += x; return sum; }"),
];

impl Generator<'_> {
    /// The lines that declare the helpers of what has been written.
    pub(super) fn helpers(&self) -> String {
        let mut mentioned = BTreeSet::from_iter(words(&self.text));
        let mut lines = Vec::new();
        for &(name, declaration) in HELPERS.iter().rev() {
            let suffixes = mentioned.iter().filter_map(|word| word.strip_prefix(name));
            let types = Vec::from_iter(suffixes.filter(|suffix| name.ends_with('_') != suffix.is_empty()));
            if !types.is_empty() {
                mentioned.extend(words(declaration));
            }
            lines.extend(types.into_iter().map(|ty| declaration.replace("#T", ty) + "\n"));
        }
        String::from_iter(lines.into_iter().rev())
    }
}
