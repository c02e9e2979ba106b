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
    ("scan.comp", include_str!("../shaders/scan.comp"), Api::Vulkan, [75, 350]),
];

#[test]
fn each_shader_keeps_to_its_budget() {
    let over = BUDGETS.iter().filter_map(|&(name, text, api, budget)| {
        let (sources, options) = ([Source::new(name, text)], Options { api, ..Options::default() });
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
            measure(|| drop(compile(&sources, &Options::default(), &mut NoIncludes).unwrap()))
        });
        assert!(large.count_total <= 12 * small.count_total, "{local}: {small:?} {large:?}");
    }
}
