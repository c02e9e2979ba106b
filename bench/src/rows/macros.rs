//! What a macro adds to a user's build, under cargo's default profile.
//!
//! Each macro gets a library crate. A call costs what a build with many calls takes over a build with none.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::Bench;
use crate::clock::{run, time_children};
use crate::row::{Cost, Goal, Row};

const SHADER: &str = include_str!("../../shaders/surface.frag");
const CALLS: u32 = 25;

/// One call each. `@` stands for its number.
const CODE: &str = r#"pub const S@: &[u32] = glasswing::include_shader!("../@.frag", target = spirv);"#;
const GLSL: &str = r#"pub const S@: &str = glasswing::include_shader!("../@.frag", api = vulkan);"#;
const MODULE: &str = r#"glasswing::include_shader! { pub mod s@, "../@.frag", target = spirv }"#;
const NAGA: &str = r#"pub const S@: &[u32] = naga_macro::include_glsl!("@.frag");"#;
const SHADERC: &str = r#"pub const S@: &[u32] = vk_shader_macros::include_glsl!("@.frag", optimize: performance);"#;

const WGSL: &str = r#"pub const S@: &str = glasswing::include_shader!("../@.frag", target = wgpu);"#;
/// 256 variants, whose macros are added to a number of the shader.
const VARIANTS: &str = r#"glasswing::include_shader! {
    pub mod s, "../variants.frag", api = vulkan,
    variants = { V0 = [0, 1, 2, 3], V1 = [0, 4, 8, 12], V2 = [0, 16, 32, 48], V3 = [0, 64, 128, 192] }
}"#;
const README: &str = include_str!("../../../examples/first.rs");

const BUILD_OVERRIDE: &str = "[profile.dev.build-override]\nopt-level = 2";

/// A user's crate.
struct Crate {
    folder: PathBuf,
    /// The time of its first build, with one call.
    cold: Duration,
    is_incremental: bool,
}

impl Crate {
    /// Writes and builds a crate. `manifest` follows `[dependencies]`.
    fn new(bench: &Bench, name: &str, manifest: &str, call: &str) -> Result<Crate> {
        let folder = bench.scratch.join(name);
        fs::create_dir_all(folder.join("src"))?;
        let package = format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n[workspace]\n[dependencies]\n");
        fs::write(folder.join("Cargo.toml"), package + manifest)?;
        let mut user = Crate { folder, cold: Duration::ZERO, is_incremental: false };
        user.write(call, 1)?;
        run(&mut user.cargo("fetch"))?;
        user.cold = time_children(1, || run(&mut user.cargo("build")).map(drop))?;
        Ok(user)
    }

    fn cargo(&self, verb: &str) -> Command {
        let mut command = Command::new("cargo");
        command.arg(verb).current_dir(&self.folder).env_remove("CARGO_TARGET_DIR");
        // vk-shader-macros loads it. For the whole run, it would also replace the libraries of Debian's `glslc`.
        command.envs(std::env::var_os("SHADERC_LIB_DIR").map(|folder| ("LD_LIBRARY_PATH", folder)));
        // An incremental build skips most of what rustc does with an expansion that it has seen.
        command
            .env("CARGO_INCREMENTAL", u8::from(self.is_incremental).to_string())
            .env("CARGO_PROFILE_DEV_DEBUG", "true");
        command
    }

    fn write(&self, call: &str, count: u32) -> Result<()> {
        for index in 0..count {
            fs::write(self.folder.join(format!("{index}.frag")), SHADER.replace("2048", &(2048 + index).to_string()))?;
        }
        let calls: String = (0..count).map(|index| call.replace('@', &index.to_string()) + "\n").collect();
        Ok(fs::write(self.folder.join("src/lib.rs"), calls)?)
    }

    /// What `count` calls add to a build.
    fn time_calls(&self, call: &str, count: u32) -> Result<Duration> {
        let time = |count| time_children(3, || self.write(call, count).and(run(&mut self.cargo("build")).map(drop)));
        Ok(time(count)?.saturating_sub(time(0)?))
    }

    fn cost_of_one(&self, call: &str) -> Result<Cost> {
        Ok(Cost::Time(self.time_calls(call, CALLS)? / CALLS))
    }
}

fn with_glasswing(bench: &Bench, name: &str, profile: &str) -> Result<Crate> {
    let dependency = format!("glasswing = {{ path = {:?}, features = [\"spirv\"] }}\n{profile}", bench.root);
    Crate::new(bench, name, &dependency, CODE)
}

fn with_naga(bench: &Bench, name: &str) -> Result<Crate> {
    Crate::new(bench, name, &format!("naga-macro.path = {:?}", bench.root.join("bench/naga-macro")), NAGA)
}

pub fn measure_cold(bench: &Bench) -> Result<Vec<Row>> {
    let cold = |name, features: &[&str], call| {
        let dependency = format!("glasswing = {{ path = {:?}, features = {features:?} }}", bench.root);
        Crate::new(bench, name, &dependency, call).map(|user| Cost::Time(user.cold))
    };
    let syn = Cost::Time(Crate::new(bench, "cold-syn", "quote = \"1\"\nsyn = \"3\"", "")?.cold);
    let (naga, peer) = (Cost::Time(with_naga(bench, "cold-naga")?.cold), "a macro on naga");
    let readme = cold("cold-readme", &[], README)?;
    Ok(vec![
        Row::new("Cold debug build of the README's example", readme, "syn and quote alone", syn, Goal::Within(3.5)),
        Row::new(
            "Cold debug build, with `spirv`",
            cold("cold-spirv", &["spirv"], CODE)?,
            peer,
            naga,
            Goal::Within(0.6),
        ),
        Row::new("Cold debug build, with `wgsl`", cold("cold-wgsl", &["wgsl"], WGSL)?, peer, naga, Goal::Within(0.6)),
    ])
}

/// The user's crate alone, when its shader is new and when only its Rust is.
pub fn measure_rebuild(bench: &Bench) -> Result<Vec<Row>> {
    let user = Crate::new(bench, "rebuild", &format!("glasswing.path = {:?}", bench.root), GLSL)?;
    let (user, mut edits) = (Crate { is_incremental: true, ..user }, 0);
    run(&mut user.cargo("build"))?;
    let mut build = |has_new_shader: bool| {
        edits += 1;
        if has_new_shader {
            let number = format!("float({edits} + V0 + V1 + V2 + V3)");
            fs::write(user.folder.join("variants.frag"), SHADER.replace("2048.0", &number))?;
        }
        fs::write(user.folder.join("src/lib.rs"), format!("{VARIANTS}\npub fn edits() -> u32 {{ {edits} }}"))?;
        run(&mut user.cargo("build")).map(drop)
    };
    let first = Cost::Time(time_children(1, || build(true))?);
    let again = Cost::Time(time_children(3, || build(false))?);
    Ok(vec![Row::new(
        "A rebuild after an edit to Rust, with 256 variants",
        again,
        "the first",
        first,
        Goal::Within(0.2),
    )])
}

pub fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let ours = with_glasswing(bench, "ours", "")?;
    let naga = with_naga(bench, "naga-user")?;
    let (code, theirs, peer) = (ours.cost_of_one(CODE)?, naga.cost_of_one(NAGA)?, "a macro on naga");
    let [few, many] = [CALLS, 10 * CALLS].map(|count| ours.time_calls(MODULE, count).map(Cost::Time));
    let module = ours.cost_of_one(MODULE)?;
    let [ours, naga] = [ours, naga].map(|user| Crate { is_incremental: true, ..user });
    Ok(vec![
        Row::new("Macro, 100 lines to SPIR-V", code, peer, theirs, Goal::TimesLess(2.0)),
        Row::new("The same as a typed module", module, peer, theirs, Goal::TimesLess(1.0)),
        Row::new(
            "The typed module in an incremental rebuild",
            ours.cost_of_one(MODULE)?,
            peer,
            naga.cost_of_one(NAGA)?,
            Goal::TimesLess(1.0),
        ),
        Row::new(format!("{} modules, time", 10 * CALLS), many?, CALLS.to_string(), few?, Goal::Within(12.0)),
    ])
}

pub fn measure_shaderc(bench: &Bench) -> Result<Vec<Row>> {
    std::env::var("SHADERC_LIB_DIR").context("set `SHADERC_LIB_DIR` to the `lib` of conda-forge's `shaderc`")?;
    let ours = with_glasswing(bench, "ours", "")?.cost_of_one(CODE)?;
    let theirs = Crate::new(bench, "shaderc-user", "vk-shader-macros = \"0.2\"", SHADERC)?.cost_of_one(SHADERC)?;
    Ok(vec![Row::new("Macro, 100 lines to SPIR-V", ours, "vk-shader-macros", theirs, Goal::TimesLess(30.0))])
}

pub fn measure_override(bench: &Bench) -> Result<Vec<Row>> {
    let [plain, tuned] = [with_glasswing(bench, "plain", "")?, with_glasswing(bench, "tuned", BUILD_OVERRIDE)?];
    let row =
        |what: &str, ours, theirs| Row::new(format!("`build-override`: {what}"), ours, "without", theirs, Goal::None);
    Ok(vec![
        row("macro, 100 lines", tuned.cost_of_one(CODE)?, plain.cost_of_one(CODE)?),
        row("cold build", Cost::Time(tuned.cold), Cost::Time(plain.cold)),
    ])
}
