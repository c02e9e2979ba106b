//! The languages of generated programs, and what a program may use in each.

use Feature::*;
use glasswing_core::Api;

/// Something that a program may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// The fragment stage, with `discard`, `gl_FragCoord` and a texture.
    Fragment,
    /// The compute stage.
    Compute,

    /// `in`, `out` and `texture`, in place of `varying`, `gl_FragColor` and `texture2D`.
    InOut,
    /// Bindings and locations, as Vulkan needs them.
    Bindings,
    /// Precision qualifiers.
    Qualifiers,
    /// Nothing is computed below `highp`.
    FullPrecision,

    /// Loops of any form, beyond those of ES 1.00's Appendix A.
    AnyLoop,
    /// Indices of any form.
    AnyIndex,
    /// `?:` and `,` on arrays, structs and `void`, which WebGL bans.
    AnyOperand,
    /// Arrays with initializers.
    ArrayInitializers,
    /// Arrays as values: assigned, compared, passed and returned.
    ArrayValues,
    /// `transpose`, `outerProduct`, and matrices made from matrices.
    MatrixFunctions,
    /// Implicit conversions to `float`.
    Conversions,
    /// Globals whose initializers are not constant.
    RuntimeInitializers,
    /// `const` locals whose initializers are not constant.
    RuntimeConstants,
    /// `switch`.
    Switch,
    /// `%`, and `&` with a constant that masks the low bits.
    Masks,
    /// `round`, `trunc`, `modf`, `mix` by a `bool`, and `min` and `max` of integers.
    CommonFunctions,
    /// `uint`, integers that wrap, and every operator on their bits.
    Integers,
    /// `floatBitsToInt` and its kin.
    FloatBits,
    /// `packHalf2x16` and its kin.
    Packing,
    /// `bitCount`, `unpackUnorm4x8`, `frexp` and the rest of what came with them.
    Bitfields,

    /// Indices into vectors.
    VectorIndices,
    /// Values of a low precision, from variables and from built-ins.
    Narrow,
    /// The inputs are in a uniform block.
    UniformBlocks,
    /// A vertex shader of the program's own, which passes values on.
    Varyings,
    /// Structs among them.
    StructVaryings,
    /// Blocks among them.
    BlockVaryings,
    /// `gl_PerVertex`, declared again.
    PerVertex,
    /// Variables and `out` parameters that are read before they are set, and so are zero.
    UnsetReads,
    /// Code that never runs, and whose result would not be defined.
    DeadCode,
    /// Constant expressions that only the device can evaluate.
    DeviceConstants,
    /// `double`.
    Doubles,
    /// Integers of 8, 16 and 64 bits, and floats of 16.
    SizedTypes,
    /// Subgroup operations.
    Subgroups,
    /// Buffer references.
    References,
    /// Specialization constants, at their defaults.
    Specialization,
    /// Local arrays that those give their length.
    SpecializedArrays,
    /// Operations that round, and a trace of every bit. They run only if the buffer has one lane, as no driver's has.
    Rounding,
}

/// What a program goes without half of the time, so that the rest are dense, and no one fault hides all others.
pub(super) const OPTIONAL: &[Feature] = &[
    Qualifiers,
    VectorIndices,
    Narrow,
    UniformBlocks,
    Varyings,
    PerVertex,
    UnsetReads,
    DeadCode,
    DeviceConstants,
    Doubles,
    SizedTypes,
    Subgroups,
    References,
    Specialization,
];

/// A set of features.
#[derive(Clone, Copy, Debug)]
pub struct Features(u64);

impl Features {
    const NONE: Features = Features(0);

    /// These and `more`.
    pub const fn with(self, more: &[Feature]) -> Features {
        match more {
            [] => self,
            [first, rest @ ..] => Features(self.0 | 1 << *first as u8).with(rest),
        }
    }

    /// These but for `fewer`.
    pub const fn without(self, fewer: &[Feature]) -> Features {
        Features(self.0 & !Features::NONE.with(fewer).0)
    }

    /// Whether `feature` is among these.
    pub fn has(self, feature: Feature) -> bool {
        self.0 & 1 << feature as u8 != 0
    }

    /// Whether all of `features` are.
    pub fn has_all(self, features: &[Feature]) -> bool {
        features.iter().all(|&feature| self.has(feature))
    }
}

/// A language, as a source and as a target.
#[derive(Debug)]
pub struct Dialect {
    /// What follows `#version`.
    pub version: &'static str,
    /// Whose rules it follows.
    pub api: Api,
    /// What a source may use.
    pub has: Features,
    /// What the compiler can write in it besides, as a target.
    pub emulates: Features,
    /// Names that are free here, and taken in some other dialect.
    pub words: &'static [&'static str],
}

impl Dialect {
    /// What a source may use if it is compiled for `target`.
    pub fn features_for(&self, target: &Dialect) -> Features {
        Features(self.has.0 & (target.has.0 | target.emulates.0))
    }

    /// Whether it is a version of GLSL ES.
    pub fn is_es(&self) -> bool {
        self.version == "100" || self.version.ends_with("es")
    }
}

/// What can be written in any GLSL.
const REWRITTEN: Features = Features::NONE
    .with(&[InOut, Bindings, Qualifiers, FullPrecision, UniformBlocks, StructVaryings, BlockVaryings, Specialization])
    .with(&[ArrayInitializers, MatrixFunctions, Conversions, RuntimeInitializers, RuntimeConstants])
    .with(&[Switch, Masks, CommonFunctions, PerVertex, SpecializedArrays]);
/// What can be written in any that has the bits of a float.
const REWRITTEN_ON_BITS: Features = REWRITTEN.with(&[Packing, Bitfields]);

const ANY_GLSL: Features =
    Features::NONE.with(&[Fragment, VectorIndices, Narrow, Varyings, UnsetReads, DeadCode, DeviceConstants]);
const GLSL_120_SYNTAX: &[Feature] = &[AnyLoop, AnyIndex, AnyOperand, ArrayInitializers, ArrayValues, MatrixFunctions];
const GLSL_130_SYNTAX: &[Feature] = &[InOut, Qualifiers, Switch, Masks, CommonFunctions, Integers];
const SPECIALIZATION: &[Feature] = &[Specialization, SpecializedArrays];
const NOT_IN_VULKAN: &[Feature] = &[Fragment, UnsetReads];

/// GLSL ES 1.00 under WebGL's rules.
pub const WEBGL_1: Dialect = Dialect {
    version: "100",
    api: Api::WebGl,
    has: ANY_GLSL.with(&[Qualifiers]),
    emulates: REWRITTEN,
    words: &["sample", "patch", "precise", "buffer", "shared", "smooth", "texture", "round", "inverse", "transpose"],
};

/// GLSL ES 1.00. A source keeps to what every device has.
pub const ES_100: Dialect =
    Dialect { api: Api::Gl, emulates: REWRITTEN.with(&[AnyLoop, AnyIndex, AnyOperand]), ..WEBGL_1 };

/// GLSL ES 3.00.
pub const ES_300: Dialect = Dialect {
    version: "300 es",
    api: Api::Gl,
    has: ANY_GLSL.with(GLSL_120_SYNTAX).with(GLSL_130_SYNTAX).with(&[
        FloatBits,
        Packing,
        UniformBlocks,
        StructVaryings,
    ]),
    emulates: REWRITTEN_ON_BITS,
    words: &["buffer", "shared", "fma", "bitCount"],
};

/// GLSL ES 3.00 under WebGL's rules.
pub const WEBGL_2: Dialect = Dialect { api: Api::WebGl, has: ES_300.has.without(&[AnyOperand]), ..ES_300 };

/// GLSL ES 3.10.
pub const ES_310: Dialect =
    Dialect { version: "310 es", has: ES_300.has.with(&[Compute, Bitfields]), words: &[], ..ES_300 };

/// GLSL ES 3.20.
pub const ES_320: Dialect = Dialect { version: "320 es", has: ES_310.has.with(&[BlockVaryings, PerVertex]), ..ES_310 };

/// GLSL 1.20.
pub const GLSL_120: Dialect = Dialect {
    version: "120",
    api: Api::Gl,
    has: ANY_GLSL.with(GLSL_120_SYNTAX).with(&[FullPrecision, Conversions, RuntimeInitializers]),
    emulates: REWRITTEN,
    words: &["sample", "patch", "precise", "buffer", "shared", "texture", "round", "inverse", "trunc"],
};

/// GLSL 1.30.
pub const GLSL_130: Dialect = Dialect {
    version: "130",
    has: GLSL_120.has.with(GLSL_130_SYNTAX),
    words: &["sample", "precise", "buffer", "shared", "fma", "bitCount"],
    ..GLSL_120
};

/// GLSL 1.50.
pub const GLSL_150: Dialect =
    Dialect { version: "150", has: GLSL_130.has.with(&[UniformBlocks, StructVaryings, BlockVaryings]), ..GLSL_130 };

/// GLSL 3.30.
pub const GLSL_330: Dialect =
    Dialect { version: "330", has: GLSL_150.has.with(&[FloatBits]), emulates: REWRITTEN_ON_BITS, ..GLSL_150 };

/// GLSL 4.10.
pub const GLSL_410: Dialect = Dialect {
    version: "410",
    has: GLSL_330.has.with(&[Bitfields, Doubles, PerVertex]),
    words: &["buffer", "shared"],
    ..GLSL_330
};

/// GLSL 4.50.
pub const GLSL_450: Dialect =
    Dialect { version: "450", has: GLSL_410.has.with(&[Compute, Packing, RuntimeConstants]), words: &[], ..GLSL_410 };

/// Vulkan's GLSL 4.60, for compute shaders.
pub const VULKAN: Dialect = Dialect {
    version: "460",
    api: Api::Vulkan,
    has: GLSL_450.has.without(NOT_IN_VULKAN).with(&[Bindings, SizedTypes, Subgroups, References]).with(SPECIALIZATION),
    emulates: Features::NONE,
    words: &["packed", "row_major"],
};

/// Vulkan's GLSL ES 3.20, for compute shaders.
pub const VULKAN_ES: Dialect = Dialect {
    version: "320 es",
    has: ES_320.has.without(NOT_IN_VULKAN).with(&[Bindings, Subgroups]).with(SPECIALIZATION),
    words: &[],
    ..VULKAN
};

/// The fragment shaders of Vulkan's GLSL 4.50 that OpenGL takes too, and so can run.
pub const VULKAN_FRAGMENT: Dialect =
    Dialect { api: Api::Vulkan, has: GLSL_450.has.without(&[Compute, Varyings]).with(&[Bindings]), ..GLSL_450 };

/// WGSL, which is only a target. It keeps to what every back end of wgpu has.
pub const WGSL: Dialect = Dialect {
    version: "wgpu",
    api: Api::Gl,
    has: GLSL_450.has.without(&[Doubles]).with(&[Bindings, Specialization]),
    emulates: Features::NONE,
    words: &[],
};
