//! The `glasswing` command, run as a user runs it.

mod messages;
mod outputs;

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const VERTEX: &str =
    "#version 330\nin vec4 position; out vec2 uv; void main() { uv = position.xy; gl_Position = position; }\n";
const FRAGMENT: &str = "#version 330\nin vec2 uv; out vec4 color; void main() { color = uv.xyxy; }\n";
const BROKEN: &str = "#version 330\nvoid main() { nope; }\n";

/// A folder to run in.
struct Project(TempDir);

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Project {
        let project = Project(tempfile::tempdir().unwrap());
        for (name, text) in [("a.vert", VERTEX), ("a.frag", FRAGMENT), ("broken.frag", BROKEN)].iter().chain(files) {
            let path = project.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        project
    }

    /// The command with these arguments, in which `~` stands for a space.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_glasswing"));
        command.args(arguments.split(' ').map(|argument| argument.replace('~', " "))).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str) -> Outcome {
        self.run_with_input(arguments, "")
    }

    fn run_with_input(&self, arguments: &str, input: &str) -> Outcome {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
        Outcome { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    fn output(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, 0, "{}", outcome.stderr);
        outcome.stdout
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The names in a folder, sorted; none if it does not exist.
    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.path().join(folder)).into_iter().flatten();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}
