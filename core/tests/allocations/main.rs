//! Holds the compiler's speed with counts that do not depend on the clock.
//!
//! Each budget is about a tenth above the count. Lower it after a gain.

use allocation_counter::measure;
use glasswing_core::{Api, NoIncludes, Options, Source, check, compile};

/// A shader, and the allocations that checking and compiling it may make.
const BUDGETS: [(&str, &str, Api, [u64; 2]); 4] = [
    ("lit.vert", include_str!("../shaders/lit.vert"), Api::Gl, [115, 460]),
    ("lit.frag", include_str!("../shaders/lit.frag"), Api::Gl, [135, 620]),
    ("blur.frag", include_str!("../shaders/blur.frag"), Api::WebGl, [135, 660]),
    ("scan.comp", include_str!("../shaders/scan.comp"), Api::Vulkan, [90, 365]),
];

#[test]
fn each_shader_keeps_to_its_budget() {
    let over = BUDGETS.iter().filter_map(|&(name, text, api, budget)| {
        let (sources, options) =
            ([Source::new(name, text)], Options { api, skips_validation: true, ..Options::default() });
        let checking = measure(|| drop(check(&sources, &options, &mut NoIncludes).unwrap())).count_total;
        let compiling = measure(|| drop(compile(&sources, &options, &mut NoIncludes).unwrap())).count_total;
        (checking > budget[0] || compiling > budget[1])
            .then(|| format!("{name}: [{checking}, {compiling}] > {budget:?}"))
    });
    assert_eq!(over.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn ten_times_the_input_takes_at_most_twelve_times_the_allocations() {
    let directions = [
        ("float f@(float x) { return sin(x * @.5) + x; }", "sum += f@(sum) * f@(seed);"),
        ("", "float t@ = sum * @.5 + seed; if (t@ > 1.0) sum = cos(t@);"),
        ("uniform float u@;", "sum += u@;"),
        ("#define M@(x) (sin(x) * @.5)", "sum += M@(sum);"),
    ];
    for (global, local) in directions {
        let [small, large] = [50, 500].map(|count| {
            let repeat =
                |text: &str| (0..count).map(|at| text.replace('@', &at.to_string()) + "\n").collect::<String>();
            let (head, globals, locals) =
                ("#version 330\nin float seed; out float color;", repeat(global), repeat(local));
            let text = format!("{head}\n{globals}void main() {{ float sum = seed;\n{locals}color = sum; }}");
            let sources = [Source::new("a.frag", text)];
            let options = Options { skips_validation: true, ..Options::default() };
            measure(|| drop(compile(&sources, &options, &mut NoIncludes).unwrap()))
        });
        assert!(large.count_total <= 12 * small.count_total, "{local}: {small:?} {large:?}");
    }
}

/// Each shape is what comes once, what is repeated with `@` for its number, and what comes last.
#[test]
fn memory_and_output_grow_no_faster_than_the_input() {
    let shapes: [(&[&str], &str); 6] = [
        (&["", "float v@ = u.x;", "o.x = ", "k == @ ? (v@ += o.y) : ", "0.;", "o += v@ * v@;"], "spirv"),
        (&["", "if (k == @) { o.x = u.x * @.; return; } else ", "o.y = 1.;"], "330"),
        (&["", "float v@; if (k == @) v@ = 1.;", "o += v@;"], "330"),
        (
            &[
                "",
                "float v@ = u.x;",
                "for (int i = 0; i < k; i++) {",
                "v@ += o.y; if (v@ > 2.) break;",
                "}",
                "o += v@ * v@;",
            ],
            "spirv",
        ),
        (&["", "float v@ = u.x;", "switch (k) {", "case @: v@ = u.y; break;", "}", "o += v@ * v@;"], "spirv"),
        (&["float a[4096], b[4096]; a[k] = u.x;", "b = a; b[k] += @.; a = b;", "o = vec4(a[k]);"], "100"),
    ];
    for (parts, target) in shapes.into_iter().filter(|shape| shape.1 != "spirv" || cfg!(feature = "spirv")) {
        let [small, large] = [100, 1000].map(|count| {
            let repeat = |text: &str| String::from_iter((0..count).map(|at| text.replace('@', &at.to_string())));
            let body = String::from_iter(
                parts.iter().map(|&part| if part.contains('@') { repeat(part) } else { part.into() }),
            );
            let head =
                "#version 450\nlayout(binding = 0) uniform U { vec4 u; int k; }; layout(location = 0) out vec4 o;";
            let sources = [Source::new("a.frag", format!("{head} void main() {{ o = u; {body} }}"))];
            let targets = vec![target.parse().unwrap()];
            let options = Options { api: Api::Vulkan, targets, skips_validation: true, ..Options::default() };
            let mut output = None;
            let memory = measure(|| output = Some(compile(&sources, &options, &mut NoIncludes).unwrap())).bytes_max;
            [memory, output.unwrap().programs[0].stages[0].code.to_bytes().len() as u64]
        });
        // Vectors grow by doubling.
        assert!(large[0] <= 2 * 12 * small[0] && large[1] <= 12 * small[1], "{parts:?}: {small:?} {large:?}");
    }
}
