//! Crates outside the workspace that depend on Glasswing by path, built by cargo as a user's are.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

struct Crate {
    folder: TempDir,
    name: &'static str,
}

impl Crate {
    /// A program that has the dependency under the name `dependency`.
    fn new(name: &'static str, dependency: &str, main: &str) -> Crate {
        let user = Crate { folder: tempfile::Builder::new().prefix("user ünï ").tempdir().unwrap(), name };
        let package = format!("[package]\nname = '{name}'\nedition = '2024'\n[features]\nfog = []\n");
        user.write(
            "Cargo.toml",
            format!("{package}[dependencies]\n{dependency} = {{ package = 'glasswing', path = {ROOT:?} }}"),
        );
        // With the workspace's versions, everything has been downloaded already.
        user.write("Cargo.lock", fs::read(Path::new(ROOT).join("Cargo.lock")).unwrap());
        user.write("src/main.rs", main);
        user
    }

    fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn cargo(&self, arguments: &[&str]) -> Output {
        let mut command = Command::new(env!("CARGO"));
        command.args(["--offline", "--quiet"]).args(arguments).current_dir(self.folder.path());
        command.env("CARGO_TARGET_DIR", env!("CARGO_TARGET_TMPDIR")).env("CARGO_PROFILE_DEV_DEBUG", "false");
        command.env("CARGO_INCREMENTAL", "0").output().unwrap()
    }

    /// What a command prints. It must succeed without a warning.
    #[track_caller]
    fn output(&self, arguments: &[&str]) -> String {
        let output = self.cargo(arguments);
        assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn executable(&self) -> Vec<u8> {
        self.output(&["build"]);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("debug");
        fs::read(folder.join(self.name).with_extension(std::env::consts::EXE_EXTENSION)).unwrap()
    }
}

#[test]
fn the_example_of_the_readme_runs() {
    let readme = include_str!("../../../README.md");
    let example = readme.split("```rust\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(include_str!("../../../examples/first.rs").ends_with(example), "the README's example is `first.rs`");
    let text = Crate::new("first", "glasswing", example).output(&["run"]);
    assert!(text.starts_with("#version 330") && text.contains("80 bytes"), "{text}");
}

#[test]
fn an_edit_of_a_shader_or_of_what_it_includes_rebuilds_the_crate() {
    let main = r#"fn main() { print!("{}", renamed::include_shader!("a.frag", include_dirs = ["../lib"], defines = { #[cfg(feature = "fog")] FOG })); }"#;
    let user = Crate::new("edited", "renamed", main);
    let shader = "#version 330\n#include <level.glsl>\nout int color;\nvoid main() {\n#ifndef FOG\ncolor = LEVEL;\n#else\ncolor = 0;\n#endif\n}";
    user.write("src/a.frag", shader);
    user.write("lib/level.glsl", "#define LEVEL 1");
    assert!(user.output(&["run"]).contains("color=1;"));
    user.write("lib/level.glsl", "#define LEVEL 2");
    assert!(user.output(&["run"]).contains("color=2;"));
    user.write("src/a.frag", shader.replace("= LEVEL", "= 3 * LEVEL"));
    assert!(user.output(&["run"]).contains("color=6;"));
    assert!(user.output(&["run", "--features", "fog"]).contains("color=0;"));
}

#[test]
fn a_heavy_call_is_compiled_again_only_if_one_of_its_inputs_has_changed() {
    let main = |scale: u32| {
        let call = "mod m, \"a.frag\", include_dirs = [\"../lib\"], variants = { A, B, C, D, E }";
        let defines = format!("defines = {{ SCALE = {scale}, #[cfg(feature = \"fog\")] FOG }}");
        let print = "print!(\"{}\", m::code(Default::default()).fragment)";
        format!("glasswing::include_shader! {{ {call}, {defines} }}\nfn main() {{ {print}; }}")
    };
    let shader = |offset: u32| {
        let fog = "#if defined(FOG) || A || B || C || D || E\ncolor = -color;\n#endif";
        format!(
            "#version 330\n#include \"level.glsl\"\nout int color;\nvoid main() {{\ncolor = LEVEL * SCALE + {offset};\n{fog}\n}}"
        )
    };
    let user = Crate::new("cached", "glasswing", &main(1));
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("debug/deps/glasswing");
    _ = fs::remove_dir_all(&cache);
    let run_after = |path: &str, text: &str| {
        user.write(path, text);
        user.output(&["run"])
    };
    user.write("lib/level.glsl", "#define LEVEL 1");
    assert!(run_after("src/a.frag", &shader(0)).contains("color=1;"));

    let entry = fs::read_dir(&cache).unwrap().next().unwrap().unwrap().path();
    let written = || fs::metadata(&entry).unwrap().modified().unwrap();
    let first = written();
    assert!(run_after("src/main.rs", &format!("// An edit.\n{}", main(1))).contains("color=1;"));
    assert_eq!(written(), first);

    fs::write(&entry, fs::read_to_string(&entry).unwrap().replace("color=1;", "color=9;")).unwrap();
    assert!(run_after("src/main.rs", &main(1)).contains("color=1;"));

    assert!(run_after("src/main.rs", &main(2)).contains("color=2;"));
    assert!(run_after("lib/level.glsl", "#define LEVEL 2").contains("color=4;"));
    assert!(run_after("src/a.frag", &shader(1)).contains("color=5;"));
    // Cargo does not see a file that only shadows another, so the Rust is written again too.
    user.write("src/level.glsl", "#define LEVEL 3");
    assert!(run_after("src/main.rs", &main(2)).contains("color=7;"));
    assert!(user.output(&["run", "--features", "fog"]).contains("-"));

    // These leave the files as they are. One changes only the call's text, and one only what an option stands for.
    let inline = |options: &str| {
        let body = "#if A || B || C || D || E\n#endif\nuniform vec2 at; const int N = COUNT; void main() {}";
        let call = format!(
            "mod m, fragment = {body:?}, variants = {{ A, B, C, D, E }}, defines = {{ COUNT = env!(\"COUNT\") }}"
        );
        format!("glasswing::shader! {{ {call}, {options} }}\nfn main() {{ println!(\"{{}}\", m::N); }}")
    };
    let run_with = |count: u32| run_after(".cargo/config.toml", &format!("env.COUNT = '{count}'"));
    user.write("src/main.rs", inline(""));
    assert_eq!([run_with(1), run_with(2)], ["1\n", "2\n"]);
    let compares = "const _: fn(m::Uniforms) -> bool = |it| it < it;";
    assert_eq!(run_after("src/main.rs", &(inline("derive = [PartialOrd]") + compares)), "2\n");
}

#[test]
fn a_file_gives_one_output_however_it_is_saved() {
    let text = "#version 330\n// NOTE\n#include \"lib/a.glsl\"\nout vec4 color;\nvoid main() {\n color = vec4(LEVEL * __LINE__);\n}\n";
    let with_note = |bytes: &[u8]| text.split("NOTE").map(str::as_bytes).collect::<Vec<_>>().join(bytes);
    let ways: [Vec<u8>; 9] = [
        text.into(),
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace(' ', "\t").into(),
        text.trim_end().into(),
        text.replace("lib/", "lib\\").into(),
        with_note("тень, 影 \u{202e}".as_bytes()),
        with_note(b"caf\xe9 \0 \xff"),
    ];
    let modules: String = (0..ways.len())
        .map(|at| format!("glasswing::include_shader! {{ mod m{at}, \"мои shaders/{at}.frag\" }}\n"))
        .collect();
    let prints: String = (0..ways.len()).map(|at| format!("println!(\"{{:?}}\", m{at}::FRAGMENT);")).collect();
    let user = Crate::new("saved", "glasswing", &format!("{modules}fn main() {{ {prints} }}"));
    user.write("src/мои shaders/lib/a.glsl", "#define LEVEL 7");
    ways.iter().enumerate().for_each(|(at, bytes)| user.write(&format!("src/мои shaders/{at}.frag"), bytes));
    let expected = format!("{:?}\n", "#version 330\nout vec4 color;void main(){color=vec4(42);}");
    assert_eq!(user.output(&["run"]), expected.repeat(ways.len()));
}

#[test]
fn two_builds_are_identical_and_hold_no_path() {
    let main = "glasswing::include_shader! { mod m, \"a.frag\" }\nfn main() { println!(\"{:?} {}\", m::REFLECTION, m::FRAGMENT); }";
    let user = Crate::new("twice", "glasswing", main);
    let [first, second] = [(); 2].map(|()| {
        user.write("src/a.frag", "#version 330\nuniform vec4 a, b, c; /* private words */ out vec4 color; void main() { color = a * b + c; }");
        user.executable()
    });
    assert!(first == second);
    let text = String::from_utf8_lossy(&first);
    assert!(text.contains("color=a*b+c") && !text.contains("user ünï") && !text.contains("private words"));
}

#[test]
fn a_comment_stays_text_in_the_documentation() {
    let user = Crate::new("documented", "glasswing", "fn main() {}");
    user.write("src/lib.rs", "#![deny(warnings)]\nglasswing::include_shader! { pub mod m, \"a.frag\" }");
    let comment = "// <script>x</script> [link] https://example.com\n// ```\n// panic!()\n// ```\n//\n//     panic!()";
    user.write(
        "src/a.frag",
        format!("#version 330\n{comment}\nuniform vec4 a;\nout vec4 color; void main() {{ color = a; }}"),
    );
    assert!(user.output(&["test", "--doc"]).contains("running 0 tests"));
    user.output(&["doc", "--no-deps", "--lib"]);
    let page = fs::read_to_string(Path::new(env!("CARGO_TARGET_TMPDIR")).join("doc/documented/m/struct.Uniforms.html"))
        .unwrap();
    assert!(page.contains("&lt;script&gt;x") && !page.contains("href=\"https://example.com"), "{page}");
}

#[test]
fn spirv_without_its_feature_names_the_feature() {
    let main = "fn main() { let _ = glasswing::shader!(compute = \"#version 450\\nvoid main() {}\", target = spirv); }";
    let errors = String::from_utf8(Crate::new("featureless", "glasswing", main).cargo(&["check"]).stderr).unwrap();
    assert!(errors.contains("feature") && errors.contains("`spirv`"), "{errors}");
}

#[test]
fn long_sums_and_chains_fit_the_stack_of_an_unoptimized_macro() {
    let user =
        Crate::new("deep", "glasswing", "fn main() { print!(\"{}\", glasswing::include_shader!(\"a.frag\").len()); }");
    let chain: String = (0..2000).map(|at| format!("if (x < {at}.) color = sin(x); else ")).collect();
    user.write(
        "src/a.frag",
        format!(
            "#version 330\nin float x; out float color; void main() {{ {chain} color = x{}; }}",
            " + x".repeat(2000)
        ),
    );
    assert!(user.output(&["run"]).parse::<usize>().unwrap() > 20_000);
}

#[test]
#[cfg(unix)]
fn a_file_is_not_guessed_at_where_remapping_hides_the_calling_one() {
    use std::os::unix::fs::PermissionsExt;

    let user = Crate::new("remapped", "glasswing", "");
    let manifest = fs::read_to_string(user.folder.path().join("Cargo.toml")).unwrap();
    user.write("engine/Cargo.toml", manifest.replace("'remapped'", "'engine'"));
    user.write("Cargo.toml", manifest + "\nengine = { path = 'engine' }\n[workspace]");
    // In `RUSTFLAGS`, the flag would have every dependency built again.
    user.write("remap", "#!/bin/sh\nexec \"$@\" --remap-path-prefix engine/src=src");
    fs::set_permissions(user.folder.path().join("remap"), fs::Permissions::from_mode(0o755)).unwrap();
    user.write(".cargo/config.toml", "build.rustc-workspace-wrapper = './remap'");
    let library = r##"
        #[macro_export] macro_rules! named { ($path:literal) => { glasswing::include_shader!($path) } }
        #[macro_export] macro_rules! own { () => { glasswing::include_shader!("a.frag") } }
        #[macro_export] macro_rules! text { () => { glasswing::shader!(fragment = "#include \"a.frag\"") } }
    "##;
    user.write("engine/src/lib.rs", library);
    user.write("engine/src/a.frag", "void main() { gl_FragColor = vec4(1); }");
    user.write("src/a.frag", "void main() { gl_FragColor = vec4(2); }");
    let call = |call: &str| user.write("src/main.rs", format!("fn main() {{ print!(\"{{}}\", engine::{call}); }}"));
    call("named!(\"a.frag\")");
    assert!(user.output(&["run"]).contains("vec4(2)"));
    let outcomes = ["own!()", "text!()"].map(|hidden| {
        call(hidden);
        let output = user.cargo(&["run"]);
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    });
    assert!(outcomes.iter().all(|text| text.contains("`--remap-path-prefix`")), "{outcomes:#?}");
}
