//! Edits a copy of a module's files under its running program.

use std::fs;
use std::time::Duration;

use glasswing::glow::Program;
use glasswing::reload::{Error, Update, Watcher};
use glasswing_tests::Mesa;
use tempfile::TempDir;

use crate::shade;

glasswing::include_shader! { mod live, "shaders/live.vert", "shaders/live.frag", defines = { SIDE = 7 }, interface = private }

const FOLDER: &str = "tests/glow/shaders";
const FRAGMENT: &str = include_str!("shaders/live.frag");

struct Editor {
    package: TempDir,
    watcher: Watcher<live::Shader>,
}

impl Editor {
    fn new() -> Editor {
        let package = tempfile::tempdir().unwrap();
        fs::create_dir_all(package.path().join(FOLDER)).unwrap();
        for name in ["live.vert", "live.frag", "level.glsl"] {
            fs::copy(format!("{FOLDER}/{name}"), package.path().join(FOLDER).join(name)).unwrap();
        }
        Editor { watcher: Watcher::new(package.path()).unwrap(), package }
    }

    /// Saves by rename, as many editors do, and waits for the outcome.
    fn save(&mut self, name: &str, text: &str) -> Result<Update<live::Shader>, Error> {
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
    let mut editor = Editor::new();
    assert!(editor.watcher.poll().is_none());
    for length in [0, 12, FRAGMENT.len() - 5] {
        assert!(editor.save("live.frag", &FRAGMENT[..length]).is_err());
    }
    assert!(matches!(editor.save("live.frag", &FRAGMENT.replace("level.glsl", "new.glsl")), Err(Error::Rejected(_))));
    editor.save("new.glsl", "#define LEVEL 3.0").unwrap();
}
