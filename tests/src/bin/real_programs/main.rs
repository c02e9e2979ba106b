//! Checks the compiler on a folder of [programs](glasswing_tests::programs).
//!
//! - `real_programs mesa FOLDER`: each resource that Mesa reports of an OpenGL program is in its reflection.
//! - `real_programs expand FOLDER`: each program gives a module that passes `clippy::pedantic` without a warning.
//! - `real_programs webgl FOLDER`: Chromium accepts what the two WebGL targets write.
//! - `real_programs offsets FOLDER`: a Vulkan program's SPIR-V has the offsets and strides that glslang's has.
//! - `real_programs kernels FOLDER [PART OF ID] [CONSTANT=VALUE]...`: on lavapipe, each compute shader writes the bits
//!   that glslang's SPIR-V does. It also gives their time beside that of `glslc -O`'s code.

mod kernels;

use std::collections::HashMap;
use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

use glasswing_core::{Linkage, NoIncludes, Options, Stage, Target, compile};
use glasswing_tests::Mesa;
use glasswing_tests::chromium::{self, WebGl};
use glasswing_tests::programs::{Program, load, print_reasons};
use glow::HasContext;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<ExitCode> {
    let passed = match &Vec::from_iter(std::env::args().skip(1))[..] {
        [check, folder] if check == "mesa" => compare_with_mesa(&load(folder)?),
        [check, folder] if check == "expand" => expand(&load(folder)?)?,
        [check, folder] if check == "webgl" => ask_chromium(&load(folder)?),
        [check, folder] if check == "offsets" => compare_offsets(&load(folder)?)?,
        [check, folder, rest @ ..] if check == "kernels" => kernels::compare_all(&load(folder)?, rest)?,
        [check, rest @ ..] if check == kernels::CHILD => kernels::compare_one(rest)?,
        _ => return Err("usage: real_programs mesa|expand|webgl|offsets|kernels FOLDER".into()),
    };
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn compare_with_mesa(programs: &[Program]) -> bool {
    let mesa = Mesa::desktop();
    let (mut agreed, mut resources, mut unlinked, mut faults) = (0, 0, 0, 0);
    for program @ Program { id, stages, .. } in programs.iter().filter(|program| program.api != "vulkan") {
        let Ok(linked) = mesa.link(&Vec::from_iter(stages.iter().map(|(stage, text)| (*stage, text.as_str())))) else {
            println!("{id}: Mesa does not link it");
            unlinked += 1;
            continue;
        };

        let options = Options { linkage: Linkage::Module, opt: glasswing_core::Opt::None, ..Options::default() };
        let output = compile(&program.sources(), &options, &mut NoIncludes).map_err(|rejected| rejected.to_string());
        match output.and_then(|output| mesa.compare_resources(linked, &output.reflection)) {
            Ok(count) => (agreed, resources) = (agreed + 1, resources + count),
            Err(fault) => {
                println!("{id}: {fault}");
                faults += 1;
            }
        }
        // SAFETY: the context is current.
        unsafe { mesa.gl.delete_program(linked) };
    }
    println!("{agreed} programs agree on {resources} resources; {faults} do not; Mesa does not link {unlinked}");
    faults == 0
}

fn expand(programs: &[Program]) -> Result<bool> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").canonicalize()?;
    let folder = tempfile::tempdir()?;
    let mut library = String::from("//! Every program.\n");
    for (index, Program { id, api, stages }) in programs.iter().enumerate() {
        library += &format!("glasswing::include_shader!(pub mod m{index}, api = {api}");
        if api == "vulkan" {
            library += ", target = spirv";
        }
        for (unit, (stage, text)) in stages.iter().enumerate() {
            let name = format!("{}.{unit}.{}", id.replace('/', "."), stage.file_extension());
            fs::write(folder.path().join(&name), text)?;
            library += &format!(", {name:?}");
        }
        library += &format!("); // {id}\n");
    }
    let manifest = format!(
        "package = {{ name = 'programs', edition = '2024' }}\nlib.path = 'lib.rs'\nworkspace = {{}}\n\
         dependencies.glasswing = {{ path = {root:?}, features = ['spirv'] }}\n"
    );
    fs::write(folder.path().join("Cargo.toml"), manifest)?;
    fs::write(folder.path().join("lib.rs"), library)?;
    fs::copy(root.join("Cargo.lock"), folder.path().join("Cargo.lock"))?;
    let mut clippy = Command::new("cargo");
    clippy.current_dir(folder.path()).args(["clippy", "--target-dir"]).arg(root.join("target"));
    let passed =
        clippy.args(["--", "-Dwarnings", "-Dmissing_docs", "-Dclippy::pedantic", "-Adeprecated"]).status()?.success();
    println!("{} modules: {}", programs.len(), if passed { "no warning" } else { "failed" });
    Ok(passed)
}

fn ask_chromium(programs: &[Program]) -> bool {
    let (mut ids, mut written, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
    for (target, version) in [(Target::WebGl1, WebGl::One), (Target::WebGl2, WebGl::Two)] {
        for program in programs {
            match program.compile(target) {
                Ok(output) => {
                    let texts =
                        output.programs[0].stages.iter().filter_map(|it| Some((it.stage, it.code.glsl()?.into())));
                    written.push((version, texts.collect::<Vec<(Stage, String)>>()));
                    ids.push(format!("{} ({target})", program.id));
                }
                Err(reason) => refusals.push(reason),
            }
        }
    }
    let refused = refusals.len();
    print_reasons(refusals);
    let faults = ids.iter().zip(chromium::verdicts(&written)).filter_map(|(id, verdict)| Some((id, verdict.err()?)));
    let faults = faults.inspect(|(id, log)| println!("{id}: {}", log.lines().next().unwrap_or_default())).count();
    println!("Chromium accepts {} of {} programs; {refused} are refused at build time", ids.len() - faults, ids.len());
    faults == 0
}

fn compare_offsets(programs: &[Program]) -> Result<bool> {
    let (folder, mut structs, mut faults) = (tempfile::tempdir()?, 0, 0);
    for program in programs.iter().filter(|program| program.api == "vulkan") {
        for stage in &program.compile(Target::Spirv)?.programs[0].stages {
            let (source, binary) =
                (folder.path().join("a").with_extension(stage.stage.file_extension()), folder.path().join("a.spv"));
            fs::write(&source, &program.stages[stage.source].1)?;
            let status = Command::new("glslangValidator")
                .args(["--quiet", "--target-env", "vulkan1.2", "-o"])
                .args([&binary, &source])
                .status()?;
            status.success().then_some(()).ok_or("glslang refuses a shader")?;
            let theirs =
                layouts(&Vec::from_iter(fs::read(binary)?.as_chunks().0.iter().copied().map(u32::from_le_bytes)));
            for layout in layouts(stage.code.spirv().ok_or("the target is SPIR-V")?) {
                structs += 1;
                if !theirs.contains(&layout) {
                    println!("{}: glslang has no struct with {layout:?}", program.id);
                    faults += 1;
                }
            }
        }
    }
    println!("{} of {structs} structs have glslang's offsets and strides", structs - faults);
    Ok(faults == 0)
}

/// The offset, the matrix stride and the array stride of each member, for each struct that has offsets.
fn layouts(words: &[u32]) -> Vec<Vec<[Option<u32>; 3]>> {
    const STRUCT: u32 = 30;
    const DECORATE: u32 = 71;
    const DECORATE_MEMBER: u32 = 72;
    const ARRAY_STRIDE: u32 = 6;
    const MATRIX_STRIDE: u32 = 7;
    const OFFSET: u32 = 35;
    let (mut rest, mut decorations, mut layouts) = (&words[5..], HashMap::new(), Vec::new());
    while let Some(instruction) = rest.first().and_then(|&head| rest.split_off(..(head >> 16) as usize)) {
        match (instruction[0] & 0xFFFF, &instruction[1..]) {
            (DECORATE, &[id, kind, value]) => _ = decorations.insert((id, u32::MAX, kind), value),
            (DECORATE_MEMBER, &[id, member, kind, value]) => _ = decorations.insert((id, member, kind), value),
            (STRUCT, &[id, ref members @ ..]) if decorations.contains_key(&(id, 0, OFFSET)) => {
                let keys = (0..)
                    .zip(members)
                    .map(|(at, &ty)| [(id, at, OFFSET), (id, at, MATRIX_STRIDE), (ty, u32::MAX, ARRAY_STRIDE)]);
                layouts.push(keys.map(|keys| keys.map(|key| decorations.get(&key).copied())).collect());
            }
            _ => {}
        }
    }
    layouts
}
