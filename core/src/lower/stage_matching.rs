//! Matching the outputs of one stage to the inputs of the next.
//!
//! Vulkan and later versions of GLSL match them by location, and let the two declarations differ. Earlier versions
//! match by name, and want them declared alike. This makes each pair agree in name, type and qualifiers.
//!
//! ```glsl
//! layout(location = 0) out vec3 normal; // vertex
//! layout(location = 0) flat in vec2 n;  // fragment
//! // becomes, in GLSL 3.30,
//! flat out vec3 normal;
//! flat in vec3 normal; // and each `n` is `normal.xy`
//! ```

use std::collections::HashSet;

use super::qualifiers;
use crate::context::Context;
use crate::diagnostics::catalogue::lower as code;
use crate::ir::*;
use crate::language::{DeclarationKind, Language, Stage, feature};
use crate::options::{Linkage, Target};
use crate::source::Name;

pub fn match_stages(context: &mut Context, program: &mut [Shader], target: Target) {
    if context.options.linkage == Linkage::Separate {
        return;
    }
    require_control_shader(context, program, target);
    for index in 1..program.len() {
        let [.., producer, consumer] = &mut program[..=index] else { continue };
        let mut pairs = Vec::new();
        for Connection { output, input } in Connection::between(producer, consumer) {
            if !input.is_builtin_block(context.names) {
                pairs.push((output.map(|output| output.id), input.id));
            }
        }
        let names_of = |shader: &Shader| shader.interface_names().into_iter().map(|(name, _)| name).collect();
        let (producer_names, consumer_names) = (names_of(producer), names_of(consumer));
        let mut stages = StagePair { producer, consumer, producer_names, consumer_names };
        for (output, input) in pairs {
            let Some(output) = output else {
                demote_unfed_input(stages.consumer, input);
                continue;
            };
            if !stages.reconcile(context, output, input) {
                let other = context.locate(stages.producer.variables[output].span);
                let message = format!("the target `{target}` needs this input to have the type of its output");
                let span = stages.consumer.variables[input].span;
                context.report(code::TARGET_LACKS, span, message).label(other, "the output");
            }
        }
    }
}

/// Desktop OpenGL can tessellate without a control shader, and ES cannot.
fn require_control_shader(context: &mut Context, program: &[Shader], target: Target) {
    let find = |stage| program.iter().find(|shader| shader.language.stage == stage && shader.language.is_es());
    if let Some(shader) = find(Stage::TessEvaluation)
        && find(Stage::TessControl).is_none()
        && find(Stage::Vertex).is_some()
    {
        let span = shader.main.map_or(shader.span, |main| shader.functions[main].span);
        let message = format!("the target `{target}` cannot express tessellation without a control shader");
        context.report(code::TARGET_LACKS, span, message);
    }
}

/// Makes an input that no output feeds a private global, whose value is just as undefined. Vulkan lets a stage read
/// such an input, and OpenGL fails to link.
fn demote_unfed_input(shader: &mut Shader, input: VariableId) {
    let Variable { ty, origin, usage, ref qualifiers, .. } = shader.variables[input];
    if origin == Origin::Global
        && usage.read.is_some()
        && shader.block(ty).is_none()
        && !shader.is_per_vertex(qualifiers)
    {
        shader.variables[input].make_plain();
    }
}

/// Two consecutive stages.
struct StagePair<'a> {
    producer: &'a mut Shader,
    consumer: &'a mut Shader,
    /// The interface names that are taken in each stage.
    producer_names: HashSet<Name>,
    consumer_names: HashSet<Name>,
}

impl StagePair<'_> {
    /// Declares `output` and `input` alike. Returns false if their types cannot be made the same.
    fn reconcile(&mut self, context: &mut Context, output: VariableId, input: VariableId) -> bool {
        let written = Global::new(self.producer, output).vertex_type();
        let read = Global::new(self.consumer, input).vertex_type();
        if same_shape(self.producer, written, self.consumer, read) {
            adopt_names(self.producer, written, self.consumer, read);
        } else if !self.widen(input, written) {
            return false;
        }
        // The source may match an output that has a location to an input that has only its name, and the target may
        // not.
        for key in [LayoutKey::Location, LayoutKey::Component] {
            let layout = &mut self.consumer.variables[input].qualifiers.layout;
            if let Some(value) = self.producer.variables[output].qualifiers.layout.get(key)
                && !layout.has(key)
                && self.producer.block(written).is_none()
            {
                layout.set(key, value);
            }
        }
        let language = self.consumer.language;
        if let (Some(a), Some(b)) = (self.producer.block(written), self.consumer.block(read)) {
            for (a, b) in self.producer.structs[a].members.iter_mut().zip(&mut self.consumer.structs[b].members) {
                share_flags(&mut a.qualifiers.flags, &mut b.qualifiers.flags, &language);
            }
        } else {
            let of_output = &mut self.producer.variables[output].qualifiers;
            let of_input = &mut self.consumer.variables[input].qualifiers;
            share_flags(&mut of_output.flags, &mut of_input.flags, &language);
            let is_packed = of_output.layout.has(LayoutKey::Component) || of_input.layout.has(LayoutKey::Component);
            let key = if is_packed { LayoutKey::Component } else { LayoutKey::Location };
            if !qualifiers::allows_layout(&language, key, DeclarationKind::Global, Storage::In) {
                self.share_name(context, output, input);
            }
        }
        true
    }

    /// Gives an input all the components that its output has. Vulkan lets it declare fewer.
    fn widen(&mut self, input: VariableId, written: Type) -> bool {
        let shader = &mut *self.consumer;
        let read = shader.variables[input].ty;
        let fits = matches!((written, read.shape()), (Type::Vector(_, size), (1, fewer)) if fewer < size);
        if !fits || written.scalar() != read.scalar() {
            return false;
        }
        shader.variables[input].ty = written;
        for id in shader.exprs.ids() {
            if shader.exprs[id].kind == ExprKind::Variable(input) {
                let mut at = shader.at(shader.exprs[id].span);
                let whole = at.variable(input);
                let part = at.truncate(whole, read.components());
                shader.replace_expr(id, part);
            }
        }
        true
    }

    /// Gives both variables one name that collides with nothing in either stage.
    fn share_name(&mut self, context: &mut Context, output: VariableId, input: VariableId) {
        let (written, read) = (&mut self.producer.variables[output].name, &mut self.consumer.variables[input].name);
        if written == read {
            return;
        }
        let name = if !self.consumer_names.contains(written) {
            *written
        } else if !self.producer_names.contains(read) {
            *read
        } else {
            let stem = context.text(*written).to_owned();
            context
                .names
                .unused(&stem, |name| self.producer_names.contains(&name) || self.consumer_names.contains(&name))
        };
        (*written, *read) = (name, name);
        self.producer_names.insert(name);
        self.consumer_names.insert(name);
    }
}

/// Gives an output and its input, in a stage of the language `consumer`, the same interpolation and invariance.
fn share_flags(output: &mut Flags, input: &mut Flags, consumer: &Language) {
    let sampling = Flags::INTERPOLATION | Flags::CENTROID | Flags::SAMPLE;
    // Only the fragment shader's qualifiers decide how a value is interpolated, so those must stay.
    if consumer.stage == Stage::Fragment {
        *output = (*output - sampling) | (*input & sampling);
    } else {
        *input = (*input - sampling) | (*output & sampling);
    }
    // The versions that have invariant inputs want both sides to agree on it.
    if consumer.allows(&feature::INVARIANT_INPUTS.gate) && consumer.version.number < 420 {
        *input = (*input - Flags::INVARIANT) | (*output & Flags::INVARIANT);
    }
}
