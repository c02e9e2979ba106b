//! The device's limits: those that the user states, those that the API guarantees, and those that are assumed.

use super::{Api, Extension, Language};
use crate::diagnostics::{ParseError, choose};
use crate::language::builtins::BuiltinVariable::{self, *};
use crate::language::builtins::WORK_GROUP_SIZE;
use crate::language::layout::LayoutKey;

/// The limits that the user has stated for the device.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Limits {
    stated: Vec<(BuiltinVariable, i32)>,
}

/// The devices that a guarantee is to hold for.
#[derive(Clone, Copy)]
pub(crate) enum Devices {
    All,
    /// Those with at least OpenGL ES 3.0 or OpenGL 3.3, whichever language they are given.
    Current,
}

/// A column of [`MINIMUMS`].
#[derive(Clone, Copy)]
enum Baseline {
    Es2,
    Es3,
    Gl2,
    Gl3,
}

const PRESETS: [(&str, Baseline); 4] =
    [("webgl1", Baseline::Es2), ("webgl2", Baseline::Es3), ("es300", Baseline::Es3), ("gl330", Baseline::Gl3)];

/// What OpenGL ES 2.0, OpenGL ES 3.0, OpenGL 2.1 and OpenGL 3.3 guarantee.
const MINIMUMS: &[(BuiltinVariable, [i32; 4])] = &[
    (MaxVertexAttribs, [8, 16, 16, 16]),
    (MaxVertexUniformVectors, [128, 256, 128, 256]),
    (MaxFragmentUniformVectors, [16, 224, 16, 256]),
    (MaxVaryingVectors, [8, 15, 8, 15]),
    (MaxVertexOutputVectors, [8, 16, 8, 16]),
    (MaxFragmentInputVectors, [8, 15, 8, 32]),
    (MaxVertexTextureImageUnits, [0, 16, 0, 16]),
    (MaxTextureImageUnits, [8, 16, 2, 16]),
    (MaxCombinedTextureImageUnits, [8, 32, 2, 48]),
    (MaxDrawBuffers, [1, 4, 1, 8]),
];

/// Limits that count components, each with the one that counts the same in vectors of four.
const IN_VECTORS: &[(BuiltinVariable, BuiltinVariable)] = &[
    (MaxVertexUniformComponents, MaxVertexUniformVectors),
    (MaxFragmentUniformComponents, MaxFragmentUniformVectors),
    (MaxVaryingFloats, MaxVaryingVectors),
    (MaxVaryingComponents, MaxVaryingVectors),
    (MaxVertexOutputComponents, MaxVertexOutputVectors),
    (MaxFragmentInputComponents, MaxFragmentInputVectors),
];

/// The vertex streams that every device with streams has.
pub const STREAMS: i32 = 4;

impl Limits {
    /// States the minimums of `webgl1`, `webgl2`, `es300` or `gl330`, for the limits that are not stated yet.
    pub fn preset(&mut self, name: &str) -> Result<(), ParseError> {
        let baseline = choose("preset of limits", name, &PRESETS)?;
        self.stated.splice(..0, MINIMUMS.iter().map(|&(limit, values)| (limit, values[baseline as usize])));
        Ok(())
    }

    /// States one limit, named as `gl_MaxDrawBuffers` or as `max_draw_buffers`.
    pub fn set(&mut self, name: &str, value: i32) -> Result<(), ParseError> {
        let spell = |limit: BuiltinVariable| if name.starts_with("gl_") { limit.name().into() } else { key(limit) };
        let limits =
            BuiltinVariable::all().filter(|&limit| limit.assumed_limit().is_some() || limit == MaxComputeWorkGroupSize);
        let names: Vec<(String, _)> = limits.map(|limit| (spell(limit), limit)).collect();
        let limit = choose("limit", name, &names.iter().map(|(name, limit)| (&**name, *limit)).collect::<Vec<_>>())?;
        if value < 0 && limit != MinProgramTexelOffset {
            return Err(ParseError::new(format!("the limit `{name}` cannot be negative")));
        }
        self.stated.push(in_vectors(limit).map_or((limit, value), |vectors| (vectors, value / 4)));
        Ok(())
    }

    /// States what `text` says: a preset, or `name=value`.
    pub fn add(&mut self, text: &str) -> Result<(), ParseError> {
        let Some((name, value)) = text.split_once('=') else { return self.preset(text.trim()) };
        let (name, value) = (name.trim(), value.trim());
        self.set(
            name,
            value
                .parse()
                .map_err(|_| ParseError::new(format!("the limit `{name}` needs a whole number, not `{value}`")))?,
        )
    }

    /// The names and values from which [`Limits::set`] makes these limits again.
    #[doc(hidden)]
    pub fn entries(&self) -> impl Iterator<Item = (&'static str, i32)> {
        self.stated.iter().map(|&(limit, value)| (limit.name(), value))
    }

    /// The value that the user has given `limit`.
    pub(crate) fn stated(&self, limit: BuiltinVariable) -> Option<i32> {
        match in_vectors(limit) {
            Some(vectors) => self.stated(vectors).map(|value| value.saturating_mul(4)),
            None => self.stated.iter().rfind(|stated| stated.0 == limit).map(|stated| stated.1),
        }
    }

    /// The value of a scalar `gl_Max*` or `gl_Min*`: as stated, or else that of an ordinary device.
    pub(crate) fn value(&self, limit: BuiltinVariable, language: &Language) -> i32 {
        let is_webgl_1 = language.api == Api::WebGl && language.version.number == 100;
        match limit {
            MaxDrawBuffers if is_webgl_1 && !language.has(Extension::EXT_draw_buffers) => 1,
            _ => self.stated(limit).or(limit.assumed_limit()).unwrap_or(0),
        }
    }

    /// The largest value of a layout qualifier that the device bounds, and what a message calls the bound.
    ///
    /// The specifications make a larger one an error. Where GLSL has no constant for it, the bound is past any device.
    pub(crate) fn of_layout(&self, key: LayoutKey, language: &Language) -> Option<(i32, &'static str)> {
        const ANY: &str = "any device";
        let of = |limit: BuiltinVariable, less| (self.value(limit, language) - less, limit.name());
        // One stated number serves all three axes.
        let work_group = |axis: usize| {
            (self.stated(MaxComputeWorkGroupSize).unwrap_or(WORK_GROUP_SIZE[axis]), MaxComputeWorkGroupSize.name())
        };
        Some(match key {
            LayoutKey::Vertices => of(MaxPatchVertices, 0),
            LayoutKey::MaxVertices => of(MaxGeometryOutputVertices, 0),
            LayoutKey::XfbBuffer => of(MaxTransformFeedbackBuffers, 1),
            LayoutKey::LocalSizeX => work_group(0),
            LayoutKey::LocalSizeY => work_group(1),
            LayoutKey::LocalSizeZ => work_group(2),
            LayoutKey::Stream => (STREAMS - 1, ANY),
            LayoutKey::Invocations => (128, ANY),
            LayoutKey::NumViews => (32, ANY),
            _ => return None,
        })
    }

    /// The least value of `limit` on any of `devices` that takes `language`, if the linker counts against it.
    pub(crate) fn guaranteed(limit: BuiltinVariable, language: &Language, devices: Devices) -> Option<i32> {
        let baseline = match (language.is_es(), language.version.number, devices) {
            (true, 100, Devices::All) => Baseline::Es2,
            (true, ..) => Baseline::Es3,
            (false, ..130, Devices::All) => Baseline::Gl2,
            (false, ..) => Baseline::Gl3,
        };
        MINIMUMS.iter().find(|row| row.0 == limit).map(|row| row.1[baseline as usize])
    }
}

fn in_vectors(limit: BuiltinVariable) -> Option<BuiltinVariable> {
    IN_VECTORS.iter().find(|pair| pair.0 == limit).map(|pair| pair.1)
}

/// The name of a limit in a macro call, as `max_draw_buffers`.
fn key(limit: BuiltinVariable) -> String {
    let letters = limit.name().trim_start_matches("gl_").trim_end_matches("EXT").chars();
    let words = letters.flat_map(|letter| letter.is_uppercase().then_some('_').into_iter().chain([letter]));
    words.skip(1).collect::<String>().to_lowercase()
}
