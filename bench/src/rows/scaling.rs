//! The time and memory of `glasswing compile` on ten times the input, in each direction.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::Bench;
use crate::clock::{peak_memory, time_command};
use crate::row::{Cost, Goal, Row};

/// What grows, how many the smaller input has, and the text for one of them: ahead of `main`, and in it.
const DIRECTIONS: &[(&str, usize, &str, &str)] = &[
    ("functions", 500, "float f@(float x) { return sin(x * @.5) + x; }", "sum += f@(sum) * f@(seed);"),
    ("statements", 1000, "", "float t@ = sum * @.5 + seed; if (t@ > 1.0) sum = cos(t@);"),
    ("uniforms", 1000, "uniform float u@;", "sum += u@;"),
    ("macros", 1000, "#define M@(x) (sin(x) * @.5)", "sum += M@(sum);"),
    ("includes", 500, "#include \"part@.glsl\"", "sum += part@(sum);"),
    ("variants", 50, "", "sum += sin(sum * @.5 + float(QUALITY));"),
];

pub fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let folder = bench.scratch.join("scaling");
    fs::create_dir_all(&folder)?;
    let mut rows = Vec::new();
    for &(name, count, global, local) in DIRECTIONS {
        let costs = |count: usize| -> Result<[Cost; 2]> {
            let mut command = bench.glasswing()?;
            command.args(["compile", "-o"]).arg(folder.join("out"));
            let count = prepare(name, count, &folder, &mut command)?;
            let repeat =
                |text: &str| (0..count).map(|index| text.replace('@', &index.to_string()) + "\n").collect::<String>();
            let (globals, locals) = (repeat(global), repeat(local));
            let head = "#version 330\nin float seed;\nout vec4 color;\n";
            let path = folder.join("scaled.frag");
            fs::write(
                &path,
                format!("{head}{globals}void main() {{\nfloat sum = seed;\n{locals}color = vec4(sum);\n}}\n"),
            )?;
            Ok([Cost::Time(time_command(7, command.arg(path))?), Cost::Bytes(peak_memory(&command)?)])
        };
        for ((kind, small), large) in ["time", "memory"].into_iter().zip(costs(count)?).zip(costs(10 * count)?) {
            rows.push(Row::new(
                format!("{} {name}, {kind}", 10 * count),
                large,
                count.to_string(),
                small,
                Goal::Within(12.0),
            ));
        }
    }
    Ok(rows)
}

/// Supplies what a direction needs outside the shader. Returns how often the shader repeats its text.
fn prepare(direction: &str, count: usize, folder: &Path, command: &mut Command) -> Result<usize> {
    match direction {
        "includes" => {
            for index in 0..count {
                let text = format!("#pragma once\nfloat part{index}(float x) {{ return sin(x * {index}.5); }}\n");
                fs::write(folder.join(format!("part{index}.glsl")), text)?;
            }
        }
        "variants" => {
            let values: Vec<_> = (0..count).map(|value| value.to_string()).collect();
            command.arg(format!("--variant=QUALITY={}", values.join(",")));
            return Ok(100);
        }
        _ => {}
    }
    Ok(count)
}
