//! Edits a copy of a module's files under its running program.

use std::fs;
use std::time::Duration;

use glasswing::glow::{Buffer, Program};
use glasswing::reload::{Error, Reloadable, Update, Watcher};
use glasswing_tests::Mesa;
use tempfile::TempDir;

use crate::shade;

glasswing::include_shader! { mod live, "shaders/live.vert", "shaders/live.frag", defines = { SIDE = 7 }, interface = private }

glasswing::include_shader! { mod kept, "shaders/kept.vert", "shaders/kept.frag" }

const FOLDER: &str = "tests/glow/shaders";
const FRAGMENT: &str = include_str!("shaders/live.frag");

struct Editor<M> {
    package: TempDir,
    watcher: Watcher<M>,
}

impl<M: Reloadable> Editor<M> {
    fn new() -> Self {
        let package = tempfile::tempdir().unwrap();
        fs::create_dir_all(package.path().join(FOLDER)).unwrap();
        for name in ["live.vert", "live.frag", "level.glsl", "kept.vert", "kept.frag"] {
            fs::copy(format!("{FOLDER}/{name}"), package.path().join(FOLDER).join(name)).unwrap();
        }
        Editor { watcher: Watcher::new(package.path()).unwrap(), package }
    }

    /// Saves by rename, as many editors do, and waits for the outcome.
    fn save(&mut self, name: &str, text: &str) -> Result<Update<M>, Error> {
        let folder = self.package.path().join(FOLDER);
        fs::write(folder.join("swap"), text).unwrap();
        fs::rename(folder.join("swap"), folder.join(name)).unwrap();
        self.watcher.wait(Duration::from_secs(60)).expect("the edit is noticed")
    }
}

#[test]
#[ignore = "needs Mesa"]
fn a_good_edit_changes_the_pixels_and_a_bad_one_leaves_them() {
    let (mesa, mut editor) = (Mesa::desktop(), Editor::new());
    let mut program = unsafe { Program::<live::Shader>::new(&mesa.gl) }.unwrap();
    let mut pixel_after = |outcome: &Result<Update<live::Shader>, Error>| {
        if let Ok(update) = outcome {
            unsafe { program.reload(&mesa.gl, update) }.unwrap();
        }
        shade(&mesa, &program, |active| active.set_uniforms(&live::Uniforms { gain: 2.0 }))
    };
    assert_eq!(pixel_after(&editor.save("live.frag", &FRAGMENT.replace("0, 1", "5, 1"))), [2.0, 7.0, 5.0, 1.0]);
    assert_eq!(pixel_after(&editor.save("level.glsl", "const float LEVEL = 4.0;")), [8.0, 7.0, 5.0, 1.0]);
    for (text, reason) in [
        (FRAGMENT.replace("gain *", "gian *"), "live.frag:5:28"),
        (FRAGMENT.replace("float gain", "int gain"), "`gain` is now int, not float"),
    ] {
        let outcome = editor.save("live.frag", &text);
        assert_eq!(pixel_after(&outcome), [8.0, 7.0, 5.0, 1.0]);
        let error = outcome.unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
    assert_eq!(pixel_after(&editor.save("live.frag", FRAGMENT)), [8.0, 7.0, 0.0, 1.0]);
}

#[test]
fn the_watcher_outlives_a_half_written_file_and_a_missing_include() {
    let mut editor = Editor::<live::Shader>::new();
    assert!(editor.watcher.poll().is_none());
    for length in [0, 12, FRAGMENT.len() - 5] {
        assert!(editor.save("live.frag", &FRAGMENT[..length]).is_err());
    }
    assert!(matches!(editor.save("live.frag", &FRAGMENT.replace("level.glsl", "new.glsl")), Err(Error::Rejected(_))));
    editor.save("new.glsl", "#define LEVEL 3.0").unwrap();
}

const KEPT: &str = include_str!("shaders/kept.frag");

#[test]
fn an_edit_of_what_the_tables_state_is_refused() {
    let mut editor = Editor::<kept::Shader>::new();
    let vertex = include_str!("shaders/kept.vert").replace("void", "uniform Paint { vec4 tint; };\nvoid");
    let edits = [
        ("kept.frag", KEPT.replace("1.0", "2.0")),
        ("kept.frag", KEPT.replace("readonly", "")),
        ("kept.frag", KEPT.into()),
        ("kept.vert", vertex),
    ];
    let outcomes = edits.map(|(name, text)| match editor.save(name, &text) {
        Err(Error::Misfit { field, change }) => format!("{field} {change}"),
        outcome => outcome.map(|_| "taken".into()).unwrap(),
    });
    assert_eq!(
        outcomes,
        ["lift has another initializer", "Levels has another access", "taken", "Paint is now in another stage"]
    );
}

#[test]
#[ignore = "needs Mesa"]
fn a_reloaded_program_keeps_its_buffers() {
    let (mesa, mut editor) = (Mesa::core(), Editor::new());
    let gl = &mesa.gl;
    unsafe {
        let mut program = Program::<kept::Shader>::new(gl).unwrap();
        let active = program.activate(gl);
        active.bind(kept::Shader::PAINT, &Buffer::new(gl, &kept::Paint { tint: [2.0; 4] }).unwrap());
        active.bind(kept::Shader::LEVELS, &Buffer::new(gl, &kept::Levels { level: 3.0 }).unwrap());
        program.reload(gl, &editor.save("kept.frag", &KEPT.replace("+ lift", "- lift")).unwrap()).unwrap();
        mesa.bind(glow::UNIFORM_BUFFER, 0, &[0; 16]);
        assert_eq!(shade(&mesa, &program, |_| {}), [5.0; 4]);
    }
}

/// The compile is held up by an include that is a named pipe.
#[test]
#[cfg(unix)]
fn poll_returns_while_an_edit_is_being_compiled() {
    use std::io::Write;
    use std::sync::mpsc::channel;

    let mut editor = Editor::<live::Shader>::new();
    let folder = editor.package.path().join(FOLDER);
    assert!(std::process::Command::new("mkfifo").arg(folder.join("pipe")).status().unwrap().success());
    fs::write(folder.join("swap"), FRAGMENT.replace("level.glsl", "pipe")).unwrap();
    fs::rename(folder.join("swap"), folder.join("live.frag")).unwrap();
    let ((is_held, held), (has_polled, polled)) = (channel(), channel());
    std::thread::spawn(move || {
        let mut pipe = fs::OpenOptions::new().write(true).open(folder.join("pipe")).unwrap();
        fs::remove_file(folder.join("pipe")).unwrap();
        is_held.send(()).unwrap();
        _ = polled.recv_timeout(Duration::from_secs(20));
        pipe.write_all(b"#define LEVEL 3.0").unwrap();
    });
    while held.recv_timeout(Duration::from_millis(1)).is_err() {
        assert!(editor.watcher.poll().is_none(), "`poll` waited for the compile");
    }
    assert!(editor.watcher.poll().is_none());
    has_polled.send(()).unwrap();
    assert!(editor.watcher.wait(Duration::from_secs(60)).is_some());
}
