//! What a stage shares with the API and with other stages.

use glasswing_core::Stage;

use super::call::TRACE;
use super::dialect::Feature::{self, *};
use super::dialect::{Dialect, Features};
use super::scope::Role;
use super::types::{Kind, Ty};
use super::{Generator, Inputs};

/// How many nodes an invocation has to itself, so that `& 3` picks one.
pub const NODES: usize = 4;
/// The bytes of a node.
pub const NODE_SIZE: usize = 48;

const EXTENSIONS: &[(Feature, &[&str])] = &[
    (SizedTypes, &["GL_EXT_shader_explicit_arithmetic_types"]),
    (Subgroups, &["GL_KHR_shader_subgroup_arithmetic", "GL_KHR_shader_subgroup_ballot"]),
    (Subgroups, &["GL_KHR_shader_subgroup_vote", "GL_KHR_shader_subgroup_shuffle"]),
    (References, &["GL_EXT_buffer_reference2", "GL_EXT_buffer_reference_uvec2"]),
    (References, &["GL_EXT_shader_explicit_arithmetic_types_int64"]),
];

/// The members of a node, of which `link` is left to a helper.
const NODE_MEMBERS: [(&str, Ty); 5] = [
    (".weights", Ty::VEC4),
    (".count", Ty::INT),
    (".bits", Ty::Vector(Kind::Uint, 1)),
    (".cell", Ty::Vector(Kind::Int, 2)),
    (".wide", Ty::Vector(Kind::Uint64, 1)),
];

/// The declaration of a varying, with `@` for its storage qualifier, and the parts that make it up.
struct Varying(&'static [Feature], &'static str, &'static [(&'static str, Ty)]);

const VEC2: Ty = Ty::Vector(Kind::Float, 2);

const VARYINGS: &[Varying] = &[
    Varying(&[], "@ vec4 tint;", &[("tint", Ty::VEC4)]),
    Varying(&[], "@ mat2 basis;", &[("basis", Ty::Matrix(2))]),
    Varying(&[], "@ float levels[2];", &[("levels[0]", Ty::FLOAT), ("levels[1]", Ty::FLOAT)]),
    Varying(&[Qualifiers, Narrow], "@ mediump vec2 uv;", &[("uv", Ty::Vector(Kind::NarrowFloat, 2))]),
    Varying(&[Integers], "flat @ ivec2 tile;", &[("tile", Ty::Vector(Kind::Int, 2))]),
    Varying(
        &[StructVaryings],
        "struct Surface { float fog; vec2 slope; }; @ Surface surface;",
        &[("surface.fog", Ty::FLOAT), ("surface.slope", VEC2)],
    ),
    Varying(
        &[StructVaryings, FullPrecision],
        "struct Lamp { vec2 spot; float power[2]; }; @ Lamp lamp;",
        &[("lamp.spot", VEC2), ("lamp.power[0]", Ty::FLOAT), ("lamp.power[1]", Ty::FLOAT)],
    ),
    Varying(
        &[BlockVaryings],
        "@ Named { vec2 normal; float depth; } named;",
        &[("named.normal", VEC2), ("named.depth", Ty::FLOAT)],
    ),
    Varying(&[BlockVaryings], "@ Bare { float shine; vec2 flow; };", &[("shine", Ty::FLOAT), ("flow", VEC2)]),
];

/// What the stages of a program agree on.
pub struct Interface {
    /// The name of the `vec4` that follows the inputs: a uniform of zeros, or the result of a compute shader.
    third: &'static str,
    varyings: Vec<&'static Varying>,
}

impl Interface {
    pub fn new(random: &mut fastrand::Rng, dialect: &Dialect, features: Features) -> Interface {
        let is_allowed = |varying: &&Varying| features.has(Varyings) && features.has_all(varying.0);
        let varyings = VARYINGS.iter().filter(is_allowed).filter(|_| random.u32(..5) < 2).collect();
        Interface { third: random.choice(dialect.words).unwrap_or(&"spare"), varyings }
    }
}

impl Generator<'_> {
    /// The lines that come before all helpers.
    pub(super) fn header(&self) -> String {
        let extensions = EXTENSIONS.iter().filter(|row| self.has(row.0)).flat_map(|row| row.1);
        let mut lines = vec![format!("#version {}", self.dialect.version)];
        lines.extend(extensions.map(|name| format!("#extension {name} : require")));
        // The precisions share a line with the inputs, so that they are never reduced away.
        let precisions = if self.dialect.is_es() { "precision highp float; precision highp int; " } else { "" };
        let inputs = if self.stage == Stage::Compute { self.storage() } else { self.uniforms() };
        lines.push(format!("{precisions}{inputs}\n"));
        lines.join("\n")
    }

    fn uniforms(&self) -> String {
        let members = ["vec4 floats;".into(), "ivec4 ints;".into(), format!("vec4 {};", self.interface.third)];
        let uniforms = match (self.has(Bindings), self.has(UniformBlocks)) {
            (true, _) => format!("layout(std140, binding = 0) uniform Inputs {{ {} }};", members.join(" ")),
            (_, true) => format!("layout(std140) uniform Inputs {{ {} }};", members.join(" ")),
            _ => format!("uniform {}", members.join(" uniform ")),
        };
        let ends = match (self.stage, self.has(InOut)) {
            (Stage::Vertex, _) if self.has(PerVertex) => "in vec4 position; out gl_PerVertex { vec4 gl_Position; };",
            (Stage::Vertex, true) => "in vec4 position;",
            (Stage::Vertex, false) => "attribute vec4 position;",
            _ if self.has(Bindings) => "layout(location = 0) out vec4 result;",
            (_, true) => "out vec4 result;",
            (_, false) => "#define result gl_FragColor",
        };
        format!("{uniforms}\n{ends}")
    }

    fn storage(&self) -> String {
        // lavapipe crashes on a load from an address that all lanes share, once all have left a loop.
        let lanes = if self.has(Subgroups) || self.has(References) { Inputs::LANES } else { 1 };
        let third = self.interface.third;
        let mut text = format!(
            "layout(local_size_x = {lanes}) in; struct Lane {{ vec4 reals; ivec4 wholes; vec4 {third}; }};\n\
             layout(std430, binding = 0) buffer Lanes {{ Lane lanes[]; }};\n\
             #define floats lanes[gl_GlobalInvocationID.x].reals\n\
             #define ints lanes[gl_GlobalInvocationID.x].wholes\n\
             #define result lanes[gl_GlobalInvocationID.x].{third}"
        );
        if self.has(References) {
            let members = String::from_iter(NODE_MEMBERS.map(|(name, ty)| format!("{ty} {}; ", &name[1..])));
            text += &format!(
                "\nlayout(buffer_reference) buffer Node;\n\
                 layout(buffer_reference, std430, buffer_reference_align = 16) buffer Node {{ {members}Node link; }};\n\
                 layout(push_constant) uniform Push {{ uint64_t heap; }};\n\
                 #define HEAP (heap + {}ul * gl_GlobalInvocationID.x)",
                NODES * NODE_SIZE
            );
        }
        text
    }

    /// Declares the inputs, and the hash of all that the program has observed.
    pub(super) fn write_inputs(&mut self) {
        for (name, kind) in [("floats", Kind::Float), ("ints", Kind::Int)] {
            let input = self.declare(name, Ty::Vector(kind, 4), Role::Fixed);
            self.variables[input].bound = self.variables[input].bound.min(Inputs::BOUND);
        }
        self.line("float trace = 1.0;");
        assert_eq!(self.declare("trace", Ty::FLOAT, Role::Private), TRACE);
        if self.stage == Stage::Compute {
            self.declare("result", Ty::VEC4, Role::Mutable);
            if self.has(References) {
                NODE_MEMBERS.into_iter().for_each(|(name, ty)| _ = self.declare(name, ty, Role::Mutable));
            }
            return;
        }
        self.declare(self.interface.third, Ty::VEC4, Role::Fixed);
        let storage = match self.stage {
            _ if !self.has(InOut) => "varying",
            Stage::Vertex => "out",
            _ => "in",
        };
        for Varying(_, declaration, parts) in &self.interface.varyings {
            self.line(declaration.replace('@', storage));
            if self.stage == Stage::Fragment {
                parts.iter().for_each(|&(place, ty)| _ = self.declare(place, ty, Role::Fixed));
            }
        }
    }

    /// The statements that give the stage's outputs their values, from the trace.
    pub(super) fn output(&self) -> String {
        if self.stage != Stage::Vertex {
            // `gl_FragColor` is `mediump`, which holds a byte exactly.
            return "result = vec4(floor(trace / 256.0), mod(trace, 256.0), 0.0, 1.0);".into();
        }
        let parts = self.interface.varyings.iter().flat_map(|varying| varying.2);
        let orders = ["xyzw", "yzwx", "zwxy", "wxyz"].into_iter().cycle();
        let stores = parts.zip(orders).map(|((place, ty), order)| format!(" {place} = {ty}(digits.{order});"));
        "gl_Position = position; vec4 digits = mod(floor(trace / vec4(1.0, 16.0, 256.0, 4096.0)), 16.0);".to_string()
            + &String::from_iter(stores)
    }
}
