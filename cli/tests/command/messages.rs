//! The exit status, and what is printed.

use serde_json::{Value, json};

use crate::{BROKEN, FRAGMENT, Project};

#[test]
fn the_status_tells_a_rejected_shader_from_a_wrong_call() {
    let project = Project::new(&[("a.txt", FRAGMENT), ("other.frag", &FRAGMENT.replace("vec2", "vec3"))]);
    let cases = [
        ("check a.vert a.frag other.frag", 0, ""),
        ("check --stage frag a.txt", 0, ""),
        ("check a.frag broken.frag", 1, "broken.frag:2:15"),
        ("check --link a.vert other.frag", 1, "`uv`"),
        ("check --api webgl a.frag", 1, "WebGL does not take"),
        ("check missing.frag broken.frag", 2, "cannot read `missing.frag`"),
        ("check a.txt", 2, "which stage `a.txt`"),
        ("check --api vulcan a.frag", 2, "did you mean `vulkan`?"),
        ("check --lnk a.frag", 2, "--link"),
        ("check --limit nope=1 a.frag", 2, "nope"),
        ("check -D =1 a.frag", 2, "not a macro's name"),
        ("check - -", 2, "only once"),
        ("check", 2, "FILE"),
    ];
    for (arguments, status, message) in cases {
        let outcome = project.run(arguments);
        assert_eq!((outcome.status, &*outcome.stdout), (status, ""), "{arguments}: {}", outcome.stderr);
        assert!(outcome.stderr.contains(message), "{arguments}: {}", outcome.stderr);
    }
}

#[test]
fn many_files_are_reported_in_the_order_given() {
    let names: Vec<_> = (0..40).rev().map(|index| format!("{index}.frag")).collect();
    let project = Project::new(&names.iter().map(|name| (&**name, BROKEN)).collect::<Vec<_>>());
    let stderr = project.run(&format!("check {}", names.join(" "))).stderr;
    let told: Vec<_> = stderr.lines().filter_map(|line| line.strip_prefix(" --> ")?.split(':').next()).collect();
    assert_eq!(told, names);
}

#[test]
fn json_has_an_object_to_a_line() {
    let outcome = Project::new(&[]).run("check --format json broken.frag missing.frag");
    let lines: Vec<Value> = outcome.stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let place = json!({ "file": "broken.frag", "line": 2, "column": 15, "end_line": 2, "end_column": 19 });
    assert_eq!((lines.len(), &lines[0]["location"], &lines[1]["level"]), (2, &place, &json!("error")));
}

#[test]
fn a_pipe_gets_colour_only_on_request() {
    let project = Project::new(&[]);
    assert!(!project.run("check broken.frag").stderr.contains('\x1b'));
    assert!(project.run("check --color always broken.frag").stderr.contains('\x1b'));
}

#[test]
fn warnings_can_be_allowed_and_denied() {
    let project = Project::new(&[("w.frag", "#extension GL_XYZ_new : enable\nvoid main() {}")]);
    let summary = |flags| {
        let outcome = project.run(&format!("check w.frag{flags}"));
        (outcome.status, outcome.stderr.is_empty())
    };
    let flags = ["", " --allow ignored_extension", " --deny ignored_extension", " --extension XYZ_new"];
    assert_eq!(flags.map(summary), [(0, false), (0, true), (1, false), (0, true)]);
}

#[test]
fn reflect_prints_a_value_for_each_file_or_one_for_the_program() {
    let project = Project::new(&[]);
    let count =
        |text: String| serde_json::Deserializer::from_str(&text).into_iter::<Value>().map(Result::unwrap).count();
    assert_eq!(count(project.output("reflect a.vert a.frag")), 2);
    assert_eq!(count(project.output("reflect --link a.vert a.frag")), 1);
    assert!(project.output("reflect a.vert").contains("\"position\""));
}

#[test]
fn each_step_can_be_dumped() {
    let project = Project::new(&[("m.frag", "#define N 2\nnot glsl N M")]);
    assert_eq!(project.output("check --dump tokens -D M m.frag"), "#version 110\nnot glsl 2 1\n");
    assert!(project.output("check --dump tree a.frag").contains("vec4"));
    assert!(project.output("check --dump link --link a.vert a.frag").contains("uv"));
}

#[test]
fn help_has_examples_and_shells_have_completions() {
    let project = Project::new(&[]);
    assert!(project.output("--help").contains("glasswing check --link"));
    assert!(project.output("completions bash").contains("--depfile"));
}

#[test]
fn a_closed_pipe_changes_no_status() {
    let project = Project::new(&[]);
    for (arguments, status) in
        [("reflect a.frag", 0), ("compile -o - a.frag", 0), ("completions zsh", 0), ("check broken.frag", 1)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let outcome = project.command(arguments).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(outcome.code(), Some(status), "{arguments}");
    }
}

#[test]
fn a_warning_that_is_off_by_default_can_be_asked_for() {
    let project = Project::new(&[("w.frag", "uniform float spare; void main() {}")]);
    let warns = |flags| project.run(&format!("check --link w.frag{flags}")).stderr.contains("unused_uniform");
    assert_eq!(["", " --warn unused_uniform"].map(warns), [false, true]);
}
