//! Runs code on Mesa and lavapipe, each in a child process that is replaced when it crashes or hangs.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use glasswing_core::Stage;
use glasswing_tests::Pixel;
use serde_json::{Value, json};

/// How long a program may take before the driver is taken to hang.
const PATIENCE: Duration = Duration::from_secs(60);
/// How many programs a process runs, since the drivers do not free all that they allocate.
const LIFETIME: u32 = 1000;

/// The result of each invocation, or else why there is none.
pub type Outcome = Result<Vec<Pixel>, String>;

/// The running processes, by their argument.
#[derive(Default)]
pub struct Drivers(HashMap<&'static str, Process>);

impl Drivers {
    pub fn run_glsl(&mut self, stages: &[(Stage, String)], is_es: bool) -> Outcome {
        let stages = Vec::from_iter(stages.iter().map(|(stage, text)| (stage.key(), text)));
        self.run(if is_es { "es" } else { "desktop" }, json!(stages))
    }

    pub fn run_spirv(&mut self, module: &[u32]) -> Outcome {
        self.run("vulkan", json!(module))
    }

    pub fn run(&mut self, driver: &'static str, program: Value) -> Outcome {
        let mut process = self.0.remove(driver).unwrap_or_else(|| Process::start(driver));
        let answer = process.ask(&program).ok_or("the driver crashed or hung")?;
        if process.programs < LIFETIME {
            self.0.insert(driver, process);
        }
        match serde_json::from_str(&answer).unwrap() {
            Value::String(log) => Err(log),
            bits => Ok(bytemuck::cast_slice(&serde_json::from_value::<Vec<u32>>(bits).unwrap()).to_vec()),
        }
    }
}

struct Process {
    child: Child,
    answers: Receiver<String>,
    programs: u32,
}

impl Process {
    fn start(driver: &str) -> Process {
        let mut command = Command::new(env!("CARGO_BIN_EXE_driver"));
        // LLVM's optimizer takes far longer than the three pixels that it would speed up.
        command.env("GALLIVM_PERF", "nopt");
        // With AVX-512, LLVM 15 aborts on some programs: "Cannot emit physreg copy instruction".
        command.env("GALLIUM_OVERRIDE_CPU_CAPS", "avx");
        let mut child = command.arg(driver).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, answers)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Process { child, answers, programs: 0 }
    }

    fn ask(&mut self, program: &Value) -> Option<String> {
        self.programs += 1;
        self.child.stdin.as_mut()?.write_all(format!("{program}\n").as_bytes()).ok()?;
        self.answers.recv_timeout(PATIENCE).ok()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The end of its input lets it close its browser. It may have ended by itself, or hang.
        drop(self.child.stdin.take());
        let _ = self.answers.recv_timeout(Duration::from_secs(5));
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
