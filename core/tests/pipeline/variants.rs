//! Variants: every combination, each output once, each error once.

use std::sync::Arc;

use glasswing_core::{File, Include, Linkage, Options, Resolver, Source, compile};

use crate::{compile_with, glsl, only_error, variant};

fn options() -> Options {
    Options { variants: vec![variant("FOG", &[]), variant("Q", &["1", "2", "3"])], ..Options::default() }
}

const FRAGMENT: &str = "#version 330
out vec4 color;
void main() {
#ifdef FOG
    color = vec4(Q);
#else
    color = vec4(7);
#endif
}";

#[test]
fn each_combination_is_what_its_defines_would_give() {
    let output = compile_with(FRAGMENT, &options(), &[]).unwrap();
    let order: Vec<_> = output.programs.iter().map(|program| &program.variant[..]).collect();
    assert_eq!(order, [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2]]);
    for program in &output.programs {
        let defined = options().variants.into_iter().zip(&program.variant);
        let defines = defined.filter_map(|(it, &case)| Some((it.name.clone(), it.value(case)?.into()))).collect();
        assert_eq!(program.stages[0].code.glsl().unwrap(), glsl(FRAGMENT, &Options { defines, ..Options::default() }));
    }
}

#[test]
fn targets_count_within_each_combination() {
    let targets = vec!["330".parse().unwrap(), "460".parse().unwrap()];
    let output = compile_with(FRAGMENT, &Options { targets: targets.clone(), ..options() }, &[]).unwrap();
    let order: Vec<_> = output.programs.iter().map(|program| (program.variant[1], program.target.unwrap())).collect();
    assert_eq!(order[..4], [(0, targets[0]), (0, targets[1]), (1, targets[0]), (1, targets[1])]);
}

#[test]
fn a_stage_that_no_variant_changes_is_read_once_and_stored_once() {
    struct Counter(usize);
    impl Resolver for Counter {
        fn resolve(&mut self, include: Include) -> std::io::Result<Arc<File>> {
            self.0 += 1;
            Ok(Arc::new(File::new(include.name, "void main() { gl_Position = vec4(1); }")))
        }
    }
    let sources = [Source::new("a.frag", FRAGMENT), Source::new("a.vert", "#version 330\n#include \"main\"")];
    let mut counter = Counter(0);
    let output = compile(&sources, &Options { linkage: Linkage::Program, ..options() }, &mut counter).unwrap();
    assert_eq!(counter.0, 1);
    let vertex = &output.programs[0].stages[0];
    assert_eq!(vertex.source, 1);
    assert!(output.programs.iter().all(|program| Arc::ptr_eq(&program.stages[0].code, &vertex.code)));
}

#[test]
fn an_error_is_told_once_with_its_combinations() {
    let notes = |condition| {
        only_error(compile_with(&format!("#if {condition}\n#error\n#endif\nint a;"), &options(), &[])).notes
    };
    assert!(notes("Q > 0").is_empty());
    assert_eq!(notes("defined FOG"), ["only in the variants where `FOG` is on"]);
    assert_eq!(notes("Q > 1 && !defined FOG"), ["only in the variants where `FOG` is off and `Q` is 2 or 3"]);
    assert_eq!(
        notes("Q == 1 + defined FOG"),
        ["in 2 of the 6 variants:\nwhere `FOG` is off, `Q` is 1\nwhere `FOG` is on, `Q` is 2"]
    );
}

#[test]
fn a_variant_counts_when_only_pasting_names_it() {
    let text = "#version 330\n#define CAT(a, b) a##b\nout vec4 color;\nvoid main() { color = vec4(CAT(LE, VEL)); }";
    let output =
        compile_with(text, &Options { variants: vec![variant("LEVEL", &["1", "2"])], ..Options::default() }, &[])
            .unwrap();
    assert_ne!(output.programs[0].stages[0].code, output.programs[1].stages[0].code);
}
