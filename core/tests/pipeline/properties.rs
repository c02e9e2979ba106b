//! Seeded random input, held to the invariants that the fuzz targets check.

use fastrand::Rng;
use glasswing_core::{Api, Options, Stage};

use crate::invariants::{output_is_accepted, preprocessing_settles, settings};

const PIECES: &str = "\n#define A|\n#define F(x)|\n#define G(x,y)|\n#undef A\n|\n#if 1\n|\n#if|\n#ifdef A\n|\n#else\n|\n#elif|\n#endif\n|\
    \n#line|\n#include \"self\"\n|\n#pragma once\n|\n#extension all:warn\n|\n|\n|\r|\\\n|A|A|F(|G(|x|y|(|)|)|,|##|#|1|0x|.|e+|-|<|=|/|\
    /*|*/|//|\"|defined|__LINE__|é|;";

#[test]
fn any_soup_of_directives_settles_or_is_refused() {
    let pieces: Vec<_> = PIECES.split('|').collect();
    for seed in 0..4000 {
        let mut rng = Rng::with_seed(seed);
        let text: String =
            (0..rng.usize(..14)).flat_map(|_| [pieces[rng.usize(..pieces.len())], &" "[rng.usize(..2)..]]).collect();
        let (stage, options) = settings([rng.u8(..), rng.u8(..)]);
        preprocessing_settles(&text, stage, &options);
        output_is_accepted(&text, stage, &options);
    }
}

const SHADERS: [(&str, Stage, Api); 4] = [
    (include_str!("../shaders/lit.vert"), Stage::Vertex, Api::Gl),
    (include_str!("../shaders/lit.frag"), Stage::Fragment, Api::Gl),
    (include_str!("../shaders/blur.frag"), Stage::Fragment, Api::WebGl),
    (include_str!("../shaders/scan.comp"), Stage::Compute, Api::Vulkan),
];

#[test]
fn a_damaged_shader_is_refused_or_gives_output_that_is_accepted() {
    for seed in 0..1000 {
        let mut rng = Rng::with_seed(seed);
        let (text, stage, api) = SHADERS[rng.usize(..SHADERS.len())];
        let mut parts: Vec<_> = text.split_inclusive(if rng.bool() { ' ' } else { '\n' }).collect();
        let (at, other) = (rng.usize(..parts.len()), rng.usize(..parts.len()));
        match rng.u8(..4) {
            0 => _ = parts.remove(at),
            1 => parts.swap(at, other),
            2 => parts.insert(at, parts[other]),
            _ => parts.truncate(at),
        }
        output_is_accepted(&parts.concat(), stage, &Options { api, ..settings([rng.u8(..), rng.u8(..)]).1 });
    }
}
