//! The programs that Glasswing is held against: Mesa's drivers, glslang and SPIRV-Tools.
//!
//! Newer builds than the system's are used if `$GLASSWING_REFERENCES`, or else `~/.cache/glasswing-references`, has
//! them in `bin` and `lib`.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use glasswing_core::Stage;
use libloading::Library;

/// The Vulkan that [`Lavapipe`](crate::Lavapipe) asks for, as the tools call it.
const ENVIRONMENT: &str = "vulkan1.3";

const LAVAPIPE_LIBRARY: &str = "libvulkan_lvp.so";

/// The software rasterizer, on the calling thread, with every version of GLSL and no cache on disk.
const MESA_SETTINGS: [(&str, &str); 6] = [
    ("LIBGL_ALWAYS_SOFTWARE", "1"),
    ("LP_NUM_THREADS", "0"),
    ("MESA_SHADER_CACHE_DISABLE", "true"),
    ("MESA_GL_VERSION_OVERRIDE", "4.6COMPAT"),
    ("MESA_GLSL_VERSION_OVERRIDE", "460"),
    ("MESA_DEBUG", "silent"),
];

/// The path of the newer build of a file, or else its bare name, which the system searches for.
fn locate(folder: &str, name: &str) -> PathBuf {
    let cache = || Some(std::env::home_dir()?.join(".cache/glasswing-references"));
    let root = std::env::var_os("GLASSWING_REFERENCES").map(PathBuf::from).or_else(cache);
    root.map(|root| root.join(folder).join(name)).filter(|path| path.exists()).unwrap_or_else(|| name.into())
}

/// The command for the newest build of a tool.
pub fn command(tool: &str) -> Command {
    Command::new(locate("bin", tool))
}

/// Whether the newer builds are installed.
pub fn are_newer() -> bool {
    locate("lib", LAVAPIPE_LIBRARY).exists()
}

/// Readies the process for either of Mesa's drivers, and gives lavapipe.
///
/// This comes before OpenGL is loaded too: a newer lavapipe brings newer builds of libraries that the two share, and
/// the first to be loaded serves both.
pub(crate) fn load_mesa() -> &'static Result<Library, libloading::Error> {
    static LAVAPIPE: OnceLock<Result<Library, libloading::Error>> = OnceLock::new();
    LAVAPIPE.get_or_init(|| {
        // wgpu goes through Vulkan's loader, which finds a driver by its manifest.
        let manifest = locate("share/vulkan/icd.d", &format!("lvp_icd.{}.json", std::env::consts::ARCH));
        let driver = manifest.to_str().filter(|_| manifest.exists()).map(|path| ("VK_ICD_FILENAMES", path));
        for (name, value) in MESA_SETTINGS.into_iter().chain(driver) {
            // SAFETY: Rust's own readers of the environment take a lock, and Mesa is not loaded yet.
            unsafe { std::env::set_var(name, value) };
        }
        // SAFETY: a driver is made to be loaded at any time.
        unsafe { Library::new(locate("lib", LAVAPIPE_LIBRARY)) }
    })
}

/// Has Vulkan's loader take the newer lavapipe alone, and tells whether there is one. Call it ahead of the loader.
pub fn select_newer_lavapipe() -> bool {
    static SELECTED: OnceLock<bool> = OnceLock::new();
    *SELECTED.get_or_init(|| {
        let is_there = are_newer() && load_mesa().is_ok();
        if is_there {
            // SAFETY: Rust's own readers of the environment take a lock, and the loader has not started.
            unsafe { std::env::set_var("VK_ICD_FILENAMES", locate("share/vulkan/icd.d", "lvp_icd.x86_64.json")) };
        }
        is_there
    })
}

/// What `tool` prints when it reads `input`. That is the error if it fails.
fn run(tool: &str, arguments: &[&str], input: &[u8]) -> Result<String, String> {
    let mut command = command(tool);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("this test needs {tool}: {error}"));
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() { Ok(text) } else { Err(format!("{tool}: {text}")) }
}

/// glslang's verdict on a shader for OpenGL or OpenGL ES, with its log as the error.
pub fn glslang_verdict(stage: Stage, source: &str) -> Result<(), String> {
    run("glslangValidator", &["--stdin", "-S", stage.file_extension()], source.as_bytes()).map(drop)
}

/// glslang's SPIR-V for Vulkan GLSL, with its log as the error.
pub fn glslang(stage: Stage, source: &str) -> Result<Vec<u32>, String> {
    compile("glslangValidator", &["--target-env", ENVIRONMENT, "--stdin", "-S", stage.file_extension()], source)
}

/// The same from `glslc -O`, which only the newer builds have.
pub fn glslc_optimized(stage: Stage, source: &str) -> Result<Vec<u32>, String> {
    let flags = [format!("--target-env={ENVIRONMENT}"), format!("-fshader-stage={}", stage.file_extension())];
    compile("glslc", &["-O", &flags[0], &flags[1], "-"], source)
}

fn compile(tool: &str, arguments: &[&str], source: &str) -> Result<Vec<u32>, String> {
    let module = tempfile::NamedTempFile::new().unwrap();
    run(tool, &[&["-o", module.path().to_str().unwrap()], arguments].concat(), source.as_bytes())?;
    Ok(std::fs::read(&module).unwrap().as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)).collect())
}

/// The verdict of `spirv-val` on a module, for a device that has the scalar block layout.
pub fn validate(module: &[u32]) -> Result<(), String> {
    let arguments = ["--target-env", ENVIRONMENT, "--scalar-block-layout", "-"];
    run("spirv-val", &arguments, bytemuck::cast_slice(module)).map(drop)
}

/// The text of a module, from `spirv-dis`.
pub fn disassemble(module: &[u32]) -> Result<String, String> {
    run("spirv-dis", &["-"], bytemuck::cast_slice(module))
}
