//! Random programs compute the same on Mesa before and after they are compiled.
//!
//! For a long run, set `GLASSWING_PROGRAMS` to the number of programs for each test and `GLASSWING_SEED` to the first seed.

use glasswing_core::{NoIncludes, Opt, Options, Source, Target};
use glasswing_tests::generator::{self, Flavour, Inputs};
use glasswing_tests::{Mesa, Pixel, Uniform};
use glow::HasContext;

/// What a program gives for each of a few inputs. Linking is the costly part, so it is done once.
fn results(mesa: &Mesa, source: &str) -> Result<[Pixel; 3], String> {
    let program = mesa.link_fragment(source)?;
    let pixels = [1, 2, 3].map(Inputs::new).map(|Inputs { floats, ints }| {
        mesa.draw(program, &[("floats", Uniform::Floats(&floats)), ("ints", Uniform::Ints(&ints))], [1, 1])[0]
    });
    // SAFETY: the context is current, and the program is its own.
    unsafe { mesa.gl.delete_program(program) };
    Ok(pixels)
}

/// What is wrong with the output for `source`, which gives `expected`.
fn fault(mesa: &Mesa, source: &str, expected: [Pixel; 3], options: &Options) -> Option<String> {
    let output = match glasswing_core::compile(&[Source::new("random.frag", source)], options, &mut NoIncludes) {
        Ok(output) => output,
        Err(error) => return Some(error.to_string()),
    };
    let code = output.programs[0].stages[0].code.glsl().unwrap();
    let found = results(mesa, code);
    (found != Ok(expected)).then(|| format!("expected {expected:?}\nfound {found:?}\nfrom\n{code}"))
}

fn compare(flavour: Flavour, options: Options) {
    let mesa = Mesa::desktop();
    for seed in generator::seeds(20) {
        let source = generator::program(seed, flavour);
        let expected = results(&mesa, &source).unwrap_or_else(|log| panic!("seed {seed} is invalid: {log}\n{source}"));
        if fault(&mesa, &source, expected, &options).is_some() {
            let judge = |source: &str| fault(&mesa, source, results(&mesa, source).ok()?, &options);
            let small = generator::reduce(&source, |source| judge(source).is_some());
            panic!("seed {seed}, reduced to\n{small}\n\n{}", judge(&small).unwrap_or_default());
        }
    }
}

macro_rules! comparisons {
    ($($name:ident: $flavour:ident, $opt:ident $(, $target:literal)?;)*) => {$(
        #[test]
        #[ignore = "needs Mesa"]
        fn $name() {
            let targets: Vec<Target> = vec![$($target.parse().unwrap())?];
            compare(Flavour::$flavour, Options { opt: Opt::$opt, targets, ..Options::default() });
        }
    )*};
}

comparisons! {
    optimized_desktop: Desktop, Full;
    optimized_es_300: Es300, Full;
    optimized_es_100: Es100, Full;
    simplified_desktop: Desktop, Simple;
    desktop_to_es_300: Desktop, Full, "300 es";
    es_100_to_desktop: Es100, Full, "330";
}
