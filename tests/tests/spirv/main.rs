//! The SPIR-V writer. The examples for ash run what it writes; here `spirv-val` judges it.

mod decorations;
mod matrix_multiply;
mod order;
mod results;

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use glasswing_core::{Api, Diagnostic, Error, NoIncludes, Opt, Options, Output, Source, Stage, Style, Target, compile};
use glasswing_tests::references;

fn options() -> Options {
    Options { api: Api::Vulkan, targets: vec![Target::Spirv], ..Options::default() }
}

fn compile_one(path: &str, text: &str, options: &Options) -> Result<Output, Error> {
    compile(&[Source::new(path, text)], options, &mut NoIncludes)
}

fn words(output: &Output) -> &[u32] {
    output.programs[0].stages[0].code.spirv().unwrap()
}

/// What one of SPIRV-Tools prints for a module, which it must accept.
#[track_caller]
fn run_tool(command: &mut Command, words: &[u32]) -> String {
    let mut child =
        command.arg("-").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(bytemuck::cast_slice(words)).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The text of a module that is valid for the lowest Vulkan that takes its version.
#[track_caller]
fn listing(path: &str, text: &str, options: &Options) -> String {
    let output = compile_one(path, text, options).unwrap();
    let environment = ["1.0", "1.1", "1.1", "1.1", "1.2", "1.2", "1.3"][words(&output)[1] as usize >> 8 & 0xff];
    let target = format!("vulkan{environment}");
    run_tool(references::command("spirv-val").args(["--scalar-block-layout", "--target-env", &target]), words(&output));
    run_tool(&mut references::command("spirv-dis"), words(&output))
}

#[test]
fn the_coordinates_of_a_mesh_shader_are_not_left_unconverted() {
    let text = "#version 460\n#extension GL_EXT_mesh_shader : require
        layout(points, max_vertices = 1, max_primitives = 1) out;
        void main() { gl_MeshVerticesEXT[0].gl_Position = vec4(1); }";
    let options = Options { coordinates: Some(glasswing_core::options::Coordinates::Gl), ..options() };
    assert_eq!(compile_one("a.mesh", text, &options).unwrap_err().diagnostics[0].code.name(), "target_lacks");
}

/// Each shader ends in a comment that lists words which its module must have.
#[test]
#[ignore = "needs SPIRV-Tools"]
fn every_stage_and_feature_is_valid_at_every_level() {
    let paths = Vec::from_iter(fs::read_dir("tests/spirv/shaders").unwrap().map(|entry| entry.unwrap().path()));
    assert!(paths.len() >= 6);
    for path in paths {
        let (text, path) = (fs::read_to_string(&path).unwrap(), path.to_string_lossy());
        for (opt, style) in [(Opt::None, Style::Readable), (Opt::Simple, Style::Minified), (Opt::Full, Style::Minified)]
        {
            let listing = listing(&path, &text, &Options { opt, style, ..options() });
            let wanted = text.split("// Has:").skip(1).flat_map(str::split_whitespace);
            assert_eq!(Vec::from_iter(wanted.filter(|word| !listing.contains(word))), [""; 0], "{path}:\n{listing}");
        }
    }
}

/// Vulkan's GLSL is printed so that it compiles again, and the other targets say what they lack.
#[test]
fn every_stage_and_feature_is_printed_again_or_refused() {
    for path in fs::read_dir("tests/spirv/shaders").unwrap().map(|entry| entry.unwrap().path()) {
        let (text, path) = (fs::read_to_string(&path).unwrap(), path.to_string_lossy());
        for (opt, style) in [(Opt::Simple, Style::Readable), (Opt::Full, Style::Minified)] {
            let printed = compile_one(&path, &text, &Options { opt, style, targets: Vec::new(), ..options() }).unwrap();
            compile_one(&path, printed.programs[0].stages[0].code.glsl().unwrap(), &options()).unwrap();
        }
        for target in ["460", "310es", "wgpu"] {
            let refusal =
                compile_one(&path, &text, &Options { targets: vec![target.parse().unwrap()], ..options() }).err();
            let traces_rays = Stage::from_path(&path).is_some_and(Stage::traces_rays);
            assert!(refusal.is_some() || !traces_rays && !text.contains("coopmat"), "{path} for {target}");
            let is_fault = |error: &&Diagnostic| !["target_lacks", "not_in_wgpu"].contains(&error.code.name());
            assert_eq!(refusal.iter().flat_map(Error::errors).find(is_fault).map(ToString::to_string), None, "{path}");
        }
    }
}

const PLAIN: &str = "#version 450
layout(location = 0) in float level; layout(location = 0) out float color;
void main() { float total = 0.0; for (int turn = 0; turn < 9; turn++) total += level; color = total; }";

#[test]
#[ignore = "needs SPIRV-Tools"]
fn a_plain_shader_has_one_capability_no_local_variable_and_names_only_on_request() {
    let minified = listing("a.frag", PLAIN, &options());
    assert_eq!(
        ["OpCapability", "OpVariable", "OpName", "OpLine"].map(|word| minified.matches(word).count()),
        [1, 2, 0, 0]
    );
    let readable = listing("a.frag", PLAIN, &Options { style: Style::Readable, ..options() });
    assert!(readable.contains("\"level\"") && readable.contains("OpLine"), "{readable}");
}

#[test]
fn the_version_is_the_lowest_that_serves_and_no_higher_than_stated() {
    let subgroup = PLAIN
        .replace("450", "450\n#extension GL_KHR_shader_subgroup_arithmetic : require")
        .replace("= total", "= subgroupAdd(total)");
    assert_eq!(
        [PLAIN, &subgroup].map(|text| words(&compile_one("a.frag", text, &options()).unwrap())[1]),
        [0x1_0000, 0x1_0300]
    );
    let error = compile_one("a.frag", &subgroup, &Options { vulkan_version: Some((1, 0)), ..options() }).unwrap_err();
    assert!(error.to_string().contains("Vulkan 1.1"), "{error}");
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn attributes_keep_their_names() {
    let text = PLAIN.replace("color = total", "gl_Position = vec4(color = total)");
    let minified = listing("a.vert", &text, &options());
    assert!(minified.matches("OpName").count() == 1 && minified.contains("\"level\""), "{minified}");
}
