//! What the options, the output and the shader's language allow the passes to do.

use super::invariance::holding_flags;
use crate::ir::{Flags, Precision, Shader};
use crate::language::{Api, Language, Stage};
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

impl OutputKind {
    /// How many more scalars a rewrite may keep live at once, to save bytes.
    fn spare_registers(self, language: &Language) -> usize {
        match self {
            // A variable takes no bytes there.
            OutputKind::Spirv => 4,
            OutputKind::Glsl | OutputKind::Rust if !language.is_es() => 16,
            // It may run on a phone, whose GPU has half the registers.
            OutputKind::Glsl | OutputKind::Rust | OutputKind::Wgsl => 8,
        }
    }
}

/// The stages of the same program on either side of a shader.
#[derive(Clone, Copy)]
pub struct Neighbours {
    pub has_producer: bool,
    pub consumer: Option<Stage>,
}

#[derive(Clone, Copy)]
pub struct Settings {
    /// Whether to do more than fold constants and remove dead code.
    pub is_full: bool,
    /// Whether something is `invariant` or `precise`.
    pub holds_values: bool,
    pub output: OutputKind,
    pub spare_registers: usize,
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
    /// Whether another stage may be matched to the members of `gl_PerVertex`.
    pub keeps_vertex_block: bool,
    /// Whether to check the tree after each pass.
    pub validates: bool,
}

impl Settings {
    pub fn new(options: &Options, shader: &Shader, output: OutputKind, neighbours: Neighbours) -> Settings {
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
        let feeds_rasterizer = language.stage == Stage::Vertex && neighbours.consumer == Some(Stage::Fragment);
        let may_be_separable = language.version.number >= if language.is_es() { 310 } else { 410 };
        Settings {
            is_full: options.opt == Opt::Full,
            holds_values: flags.intersects(holding_flags(shader)) || shader.is_all_invariant(),
            output,
            spare_registers: output.spare_registers(language),
            // Rust gets these rewrites too, so that a test on the CPU sees what they do to GLSL.
            is_minified: matches!(output, OutputKind::Glsl | OutputKind::Rust) && options.style == Style::Minified,
            is_es_100: language.version.number == 100,
            // Desktop OpenGL ignores precision qualifiers. Vulkan makes the lower ones `RelaxedPrecision`.
            has_precision: language.is_es() || language.api == Api::Vulkan && has_lower_precision,
            highest_precision: if has_highp { Precision::High } else { Precision::Medium },
            keeps_interface_names: language.api != Api::Vulkan && options.interface == Interface::Public,
            keeps_inputs: may_be_separable
                && language.stage != Stage::Vertex
                && !neighbours.has_producer
                && options.linkage != Linkage::Program,
            // OpenGL wants the block in any program that is linked as separable.
            keeps_vertex_block: !(feeds_rasterizer && language.api == Api::Vulkan && output == OutputKind::Glsl),
            validates: options.validates(),
        }
    }
}
