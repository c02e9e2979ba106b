//! What the options, the output and the shader's language allow the passes to do.

use crate::ir::{Flags, Precision, Shader};
use crate::language::{Api, Stage};
use crate::options::{Interface, Linkage, Opt, Options, Style};

/// What the optimized code will be written as.
#[derive(Clone, Copy, PartialEq)]
pub enum OutputKind {
    /// GLSL.
    Glsl,
    /// SPIR-V, where a variable costs nothing and each operation states its own precision.
    Spirv,
    /// WGSL, which has none of GLSL's shorthands but `+=` and its like.
    Wgsl,
    /// Rust, which has no driver to work around.
    #[cfg_attr(not(feature = "cpu"), allow(dead_code))]
    Rust,
}

#[derive(Clone, Copy)]
pub struct Settings {
    /// Whether to do more than fold constants and remove dead code.
    pub is_full: bool,
    pub output: OutputKind,
    pub is_minified: bool,
    /// Whether loops and indices must keep to Appendix A of GLSL ES 1.00.
    pub is_es_100: bool,
    /// Whether operations can differ in precision.
    pub has_precision: bool,
    /// `highp` only if the shader uses it: an ES 1.00 fragment shader may run on a device that lacks it.
    pub highest_precision: Precision,
    /// Whether the printer must leave the names of the interface at their full length.
    pub keeps_interface_names: bool,
    /// Whether a stage that was compiled elsewhere may be matched to the inputs by their order.
    pub keeps_inputs: bool,
    /// Whether to check the tree after each pass.
    pub validates: bool,
}

impl Settings {
    /// `has_producer` tells whether the stage before this one is part of the same program.
    pub fn new(options: &Options, shader: &Shader, output: OutputKind, has_producer: bool) -> Settings {
        let language = &shader.language;
        let variables = shader.variables.as_slice().iter().map(|variable| &variable.qualifiers);
        let members = shader.structs.as_slice().iter().flat_map(|declared| &declared.members);
        let results = shader.functions.as_slice().iter().map(|function| &function.qualifiers);
        let (mut flags, mut has_highp, mut has_lower_precision) = (Flags::NONE, false, false);
        for qualifiers in variables.chain(members.map(|member| &member.qualifiers)).chain(results) {
            flags |= qualifiers.flags;
            match qualifiers.precision {
                Some(Precision::High) => has_highp = true,
                Some(Precision::Medium | Precision::Low) => has_lower_precision = true,
                None => {}
            }
        }
        // What flows into these must be computed alike in every shader, so it is left as written
        // (GLSL 4.60, sections 4.8.1 and 4.9).
        let has_invariant_or_precise = flags.intersects(Flags::PRECISE)
            || language.stage != Stage::Fragment && flags.intersects(Flags::INVARIANT)
            || shader.is_all_invariant();
        let may_be_separable = language.version.number >= if language.is_es() { 310 } else { 410 };
        Settings {
            is_full: options.opt == Opt::Full && !has_invariant_or_precise,
            output,
            // Rust gets these rewrites too, so that a test on the CPU sees what they do to GLSL.
            is_minified: matches!(output, OutputKind::Glsl | OutputKind::Rust) && options.style == Style::Minified,
            is_es_100: language.version.number == 100,
            // Desktop OpenGL ignores precision qualifiers. Vulkan makes the lower ones `RelaxedPrecision`.
            has_precision: language.is_es() || language.api == Api::Vulkan && has_lower_precision,
            highest_precision: if has_highp { Precision::High } else { Precision::Medium },
            keeps_interface_names: language.api != Api::Vulkan && options.interface == Interface::Public,
            keeps_inputs: may_be_separable
                && language.stage != Stage::Vertex
                && !has_producer
                && options.linkage != Linkage::Program,
            validates: options.validates(),
        }
    }
}
