//! What `compile` writes, and what it refuses to.

use crate::{FRAGMENT, Project};

#[test]
fn outputs_are_named_after_their_inputs() {
    let helper = ("lib/b.frag", "#version 330\nfloat unused() { return 1.0; }");
    let project = Project::new(&[helper, ("a.comp", "#version 450\nlayout(local_size_x = 1) in; void main() {}")]);
    project.output("compile -o new/alone a.frag lib/b.frag");
    assert_eq!(project.list("new/alone"), ["a.frag", "b.frag"]);
    project.output("compile --link -o linked a.frag lib/b.frag a.vert");
    assert_eq!(project.list("linked"), ["a.frag", "a.vert"]);
    project.output("compile --target spirv -o binary a.comp");
    assert_eq!(std::fs::read(project.0.path().join("binary/a.comp.spv")).unwrap()[..4], [0x03, 0x02, 0x23, 0x07]);
    project.output("compile --variant FOG --variant Q=1,2 -o variants a.frag");
    assert_eq!(project.list("variants"), ["a.FOG.Q=1.frag", "a.FOG.Q=2.frag", "a.Q=1.frag", "a.Q=2.frag"]);
}

#[test]
fn flags_reach_the_code() {
    let project = Project::new(&[("bare.frag", "uniform vec4 tint; void main() { gl_FragColor = tint; }")]);
    let code = |flags| project.output(&format!("compile -o - {flags}"));
    assert_eq!(code("-O none a.frag"), FRAGMENT);
    assert!(code("--target 300es a.frag").starts_with("#version 300 es\n"));
    assert!(code("--version 120 bare.frag").starts_with("#version 120\n"));
    assert!(code("--minify false a.frag").contains("    color = "));
    assert!(code("bare.frag").contains("tint") && !code("--interface private bare.frag").contains("tint"));
}

#[test]
fn standard_input_is_a_file() {
    let project = Project::new(&[]);
    let outcome = project.run_with_input("compile --stage fragment -o out -", FRAGMENT);
    assert_eq!((outcome.status, project.read("out/stdin.frag")), (0, project.output("compile -o - a.frag")));
}

#[test]
fn a_rejected_file_leaves_its_old_output() {
    let project = Project::new(&[("out/broken.frag", "old")]);
    assert_eq!(project.run("compile -o out --depfile out/deps.d broken.frag a.frag").status, 1);
    assert_eq!(project.list("out"), ["a.frag", "broken.frag"]);
    assert_eq!(project.read("out/broken.frag"), "old");
}

#[test]
fn nothing_is_written_over_an_input_or_another_output() {
    let includer = ("src/a.frag", "#include \"../lib/a.frag\"");
    let project = Project::new(&[includer, ("lib/a.frag", "int a;")]);
    let cases = [
        ("-o . a.frag", "is an input"),
        ("-o src/.. a.frag", "is an input"),
        ("-o lib a.vert src/a.frag", "is an input"),
        ("-o out --depfile a.frag a.frag", "is an input"),
        ("-o out --depfile out/a.frag a.frag", "both an output and the depfile"),
        ("-o out a.frag lib/a.frag", "would both be written"),
        ("-o - a.vert a.frag", "one shader"),
        ("-o a.vert a.frag", "cannot create"),
    ];
    for (arguments, message) in cases {
        let outcome = project.run(&format!("compile {arguments}"));
        assert!(outcome.status == 2 && outcome.stderr.contains(message), "{arguments}: {}", outcome.stderr);
    }
    assert_eq!((project.read("a.frag"), project.read("lib/a.frag")), (FRAGMENT.into(), "int a;".into()));
    assert_eq!((project.list("out").len(), project.list("lib").len()), (0, 1));
}

#[test]
fn a_failed_write_leaves_no_temporary_file() {
    let project = Project::new(&[("out/a.frag/in the way", "")]);
    assert_eq!(project.run("compile -o out a.frag").status, 2);
    assert_eq!(project.list("out"), ["a.frag"]);
}

#[test]
fn the_depfile_lists_every_file_read() {
    let project = Project::new(&[("my шейдер.frag", "#include <sub\\$.glsl>"), ("lib/sub/$.glsl", "int a;")]);
    project.output("compile -I lib -o out --depfile deps/a.d my~шейдер.frag");
    let rule = project.read("deps/a.d").replace(std::path::MAIN_SEPARATOR, "/");
    assert_eq!(rule.replace("/ ", "\\ "), "out/my\\ шейдер.frag: my\\ шейдер.frag lib/sub/$$.glsl\n");
}

#[test]
fn a_file_gives_one_output_however_it_is_saved() {
    let plain = Project::new(&[]).output("compile -o - a.frag");
    let ways = [
        format!("\u{feff}{FRAGMENT}"),
        FRAGMENT.replace('\n', "\r\n"),
        FRAGMENT.replace('\n', "\r"),
        FRAGMENT.replace(' ', "\t"),
    ];
    for bytes in ways.map(Vec::from).into_iter().chain([[FRAGMENT.as_bytes(), b"// caf\xe9"].concat()]) {
        let project = Project::new(&[]);
        std::fs::write(project.0.path().join("a.frag"), bytes).unwrap();
        assert_eq!(project.output("compile -o - a.frag"), plain);
    }
}
