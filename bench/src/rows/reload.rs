//! From a saved edit to new code. This row is in wall time, because the watcher waits for the file to settle.

use std::fs;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use glasswing::reload::Watcher;

use crate::Bench;
use crate::row::{Cost, Goal, Row};

glasswing::include_shader! { mod surface, "../../shaders/surface.frag", api = vulkan, target = "330" }

const LIMIT: Duration = Duration::from_millis(50);

pub fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let (package, text) = (bench.scratch.join("reload"), include_str!("../../shaders/surface.frag"));
    let path = package.join("shaders/surface.frag");
    for folder in ["shaders", "src/rows"] {
        fs::create_dir_all(package.join(folder))?;
    }
    fs::write(&path, text)?;
    let mut watcher = Watcher::<surface::Shader>::new(package)?;
    let mut times = Vec::new();
    for size in 0..21 {
        let start = Instant::now();
        fs::write(&path, text.replace("2048", &(1000 + size).to_string()))?;
        watcher.wait(20 * LIMIT).context("the edit was not noticed")??;
        times.push(start.elapsed());
    }
    times.sort();
    let median = Cost::Time(times[times.len() / 2]);
    Ok(vec![Row::new("Reload 100 lines, wall time", median, "the limit", Cost::Time(LIMIT), Goal::Within(1.0))])
}
