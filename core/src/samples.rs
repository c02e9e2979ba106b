//! For tests: a shader for each built-in function that calls every overload, so that no writer can miss a row.

use std::collections::BTreeSet;

use crate::language::builtins::{Barrier, Builtin, Operation, Parameter, Rule, Signature};
use crate::language::qualifiers::Storage;
use crate::language::types::{ImageClass, Scalar, Type};
use crate::language::{Api, Extension, ExtensionSet, Language, Stage, Version, feature};

/// A shader that calls one built-in function in every way.
pub struct Sample {
    /// The function's name.
    pub name: &'static str,
    /// A stage that has it.
    pub stage: Stage,
    /// The shader.
    pub text: String,
}

/// The name of every built-in function that has a list of overloads.
pub fn builtin_names() -> impl Iterator<Item = &'static str> {
    Builtin::all().filter(|builtin| !builtin.is_irregular()).map(Builtin::name)
}

/// A sample of each function that `version` has under `api`. `is_wanted` picks extensions by their names, and overloads
/// by their prototypes.
pub fn builtin_samples(api: Api, version: Version, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Sample> {
    let language_of = |stage, takes_all: bool| {
        let bare = Language { api, version, stage, extensions: ExtensionSet::default() };
        let extensions =
            Extension::all().filter(|extension| extension.is_available(&bare) && is_wanted(extension.name()));
        extensions
            .filter(|extension| takes_all && extension.is_built_in() || !extension.needs_spirv())
            .fold(bare, Language::with)
    };
    // The extensions that only SPIR-V can express are on only where they are needed, as some exclude older functions.
    let plain =
        [Stage::Fragment, Stage::Compute, Stage::Geometry, Stage::Vertex].map(|stage| language_of(stage, false));
    let others = [Stage::Fragment, Stage::Compute, Stage::RayGeneration, Stage::Intersection, Stage::Task, Stage::Mesh];
    let languages = [&plain[..], &others.map(|stage| language_of(stage, true))].concat();
    let sample = |builtin: Builtin| {
        let exists =
            |language: &&Language| feature::stage(language.stage).is_none_or(|stage| language.allows(&stage.gate));
        let language = languages.iter().filter(exists).find(|language| builtin.is_available(language))?;
        let mut writer = SampleWriter { language: *language, globals: BTreeSet::new(), calls: BTreeSet::new() };
        builtin.visit_overloads(language, &mut |signature| {
            if is_wanted(&signature.prototype(builtin.name())) {
                writer.call(builtin, signature);
            }
        });
        if builtin.operation() == Operation::Nonuniform {
            // It takes any type, so its row lists no overload.
            writer.calls.insert(format!("is_different = {}(seed) != 0.0;", builtin.name()));
        }
        (!writer.calls.is_empty()).then(|| Sample { name: builtin.name(), stage: language.stage, text: writer.text() })
    };
    Builtin::all().filter_map(sample).collect()
}

struct SampleWriter {
    language: Language,
    /// Declarations, in which `#` stands for a number that no other one has.
    globals: BTreeSet<String>,
    calls: BTreeSet<String>,
}

impl SampleWriter {
    fn call(&mut self, builtin: Builtin, signature: &Signature) {
        let (name, result, parameters) = (builtin.name(), signature.result, signature.parameters());
        let mut arguments = Vec::from_iter(parameters.iter().map(|parameter| self.argument(parameter)));
        let constants = parameters.iter().rev().take_while(|parameter| parameter.rule == Rule::Constant).count();
        if constants >= 3 {
            // These are scopes, and then pairs of storage classes and orderings.
            let scopes = 2 - constants % 2;
            let values = (0..constants).map(|index| if index < scopes { "gl_ScopeSubgroup" } else { "0" });
            arguments.splice(parameters.len() - constants.., values.map(String::from));
            if matches!(builtin.operation(), Operation::Barrier(_)) {
                let order = match builtin.operation() {
                    Operation::Barrier(Barrier::Arrive) => "gl_SemanticsRelease",
                    Operation::Barrier(Barrier::Wait) => "gl_SemanticsAcquire",
                    _ => "gl_SemanticsAcquireRelease",
                };
                let pair = ["gl_StorageSemanticsBuffer", order];
                arguments.splice(parameters.len() - 2.., pair.map(String::from));
            }
        }
        let call = format!("{name}({})", arguments.join(", "));
        let statement = match (builtin.operation(), result) {
            (Operation::Printf, _) => format!("{name}(\"%f\", seed);"),
            (Operation::BeginInterlock | Operation::EndInterlock, _) => {
                "beginInvocationInterlockARB(); endInvocationInterlockARB();".into()
            }
            (_, Type::Void) => format!("{call};"),
            _ if result.scalar().is_some_and(Scalar::is_compact_float) => {
                format!("if ({0}({call}) != {0}(seed)) is_different = true;", result.with_scalar(Scalar::Float))
            }
            _ => format!("if ({call} != {}) is_different = true;", self.unknown(result)),
        };
        self.calls.insert(statement);
        if builtin.is_constant_foldable() && parameters.iter().all(|parameter| parameter.ty.scalar().is_some()) {
            let ones = Vec::from_iter(parameters.iter().map(|parameter| format!("{}(1)", parameter.ty)));
            self.calls.insert(format!("{{ const {result} folded = {name}({}); }}", ones.join(", ")));
        }
    }

    fn argument(&mut self, &Parameter { ty, storage, rule }: &Parameter) -> String {
        match (ty, rule) {
            (Type::YuvStandard, _) => "itu_601".into(),
            (Type::AccelerationStructure, _) => {
                self.declare(&format!("layout(binding = #) uniform {ty} @;"), "scene", ty)
            }
            (Type::Attachment(_), _) => self.declare(&format!("layout(location = #) tileImageEXT {ty} @;"), "tile", ty),
            (Type::RayQuery | Type::HitObject, _) => self.declare(&format!("{ty} @;"), "ray", ty),
            (_, Rule::Triangle) => self.declare(&format!("{ty} @[3];"), "triangle", ty),
            (_, Rule::Location(storage)) => {
                self.declare(&format!("layout(location = 1) {} {ty} @;", storage.keyword()), storage.keyword(), ty);
                "1".into()
            }
            (Type::AtomicCounter, _) => self.declare("layout(binding = 0) uniform atomic_uint @;", "counter", ty),
            (Type::Image(image), _) => {
                let format = match image.scalar {
                    Scalar::Int => "r32i",
                    Scalar::Uint => "r32ui",
                    Scalar::Int64 => "r64i",
                    Scalar::Uint64 => "r64ui",
                    _ => "r32f",
                };
                let layout = match (image.class, self.language.api) {
                    (ImageClass::Storage, Api::Vulkan) => format!("layout(binding = #, {format})"),
                    (ImageClass::Storage, _) => format!("layout({format})"),
                    (ImageClass::Subpass, _) => "layout(binding = #, input_attachment_index = #)".into(),
                    (_, Api::Vulkan) => "layout(binding = #)".into(),
                    _ => String::new(),
                };
                let precision = if self.language.is_es() { "highp" } else { "" };
                self.declare(&format!("{layout} uniform {precision} {ty} @;"), "image", ty)
            }
            (_, Rule::Memory) => self.declare(&format!("layout(binding = #) buffer B_@ {{ {ty} @; }};"), "memory", ty),
            (_, Rule::Interpolant) => {
                let qualifier = if ty.scalar().is_some_and(Scalar::is_float) && ty.scalar() != Some(Scalar::Double) {
                    ""
                } else {
                    "flat"
                };
                self.declare(&format!("layout(location = #0) {qualifier} in {ty} @;"), "input", ty)
            }
            (_, Rule::GatherOffsets) => format!("{ty}[4]({ty}(0), {ty}(1), {ty}(2), {ty}(3))"),
            (_, Rule::None) if storage == Storage::In => self.unknown(ty),
            (_, Rule::None) => self.declare(&format!("{ty} @;"), "result", ty),
            _ => format!("{ty}(1)"),
        }
    }

    /// A value that the optimizer cannot know.
    fn unknown(&mut self, ty: Type) -> String {
        // Only constants convert to some of the compact floats.
        format!("{ty}({})", if ty.scalar().is_some_and(Scalar::is_compact_float) { "1" } else { "seed" })
    }

    /// Adds a declaration of the variable `@`, and returns its name.
    fn declare(&mut self, declaration: &str, role: &str, ty: Type) -> String {
        let name = format!("{role}_{ty}");
        self.globals.insert(declaration.replace('@', &name));
        name
    }

    fn text(&self) -> String {
        let Language { api, version, stage, .. } = self.language;
        let mut lines = vec![format!("#version {version}")];
        let extensions = Extension::all()
            .filter(|&extension| self.language.has(extension) && extension.is_available(&self.language));
        lines.extend(extensions.map(|extension| format!("#extension {} : enable", extension.name())));
        lines.extend(self.language.is_es().then(|| "precision highp float;".into()));
        lines.push(
            if api == Api::Vulkan { "layout(push_constant) uniform P { float seed; };" } else { "uniform float seed;" }
                .into(),
        );
        lines.extend((1..).zip(&self.globals).map(|(number, line): (u32, _)| line.replace('#', &number.to_string())));
        let (modes, effect) = match stage {
            Stage::Fragment => ("", "discard"),
            Stage::RayGeneration => (
                "layout(location = 0) rayPayloadEXT bool flag; layout(binding = 0) buffer O { bool seen; };",
                "seen = flag",
            ),
            Stage::Intersection => ("hitAttributeEXT float part;", "part = 1.0"),
            Stage::Mesh => {
                ("layout(points, max_vertices = 1, max_primitives = 1) out; shared bool flag;", "flag = true")
            }
            Stage::Compute | Stage::Task => ("layout(local_size_x = 1) in; shared bool flag;", "flag = true"),
            Stage::Geometry => ("layout(points) in; layout(points, max_vertices = 1) out;", "gl_Position = vec4(0)"),
            _ => ("", "gl_Position = vec4(0)"),
        };
        lines.push(format!("{modes} void main() {{ bool is_different = false;"));
        lines.extend(self.calls.iter().cloned());
        lines.push(format!("if (is_different) {effect}; }}"));
        lines.join("\n")
    }
}
