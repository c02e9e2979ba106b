//! Later versions and Vulkan match an output to an input by location, and let the two differ. Earlier ones match by
//! name, and want them declared alike. This makes each pair agree in every way.

use std::collections::HashSet;

use super::qualifiers;
use crate::context::Context;
use crate::diagnostics::catalogue::lower as code;
use crate::ir::Connection;
use crate::ir::*;
use crate::language::DeclarationKind;
use crate::language::{Stage, feature};
use crate::options::{Linkage, Target};
use crate::source::Name;

pub fn match_stages(context: &mut Context, program: &mut [Shader], target: Target) {
    if context.options.linkage == Linkage::Separate {
        return;
    }
    let find = |stage| program.iter().find(|shader| shader.language.stage == stage && shader.language.is_es());
    if let (Some(shader), None, Some(_)) = (find(Stage::TessEvaluation), find(Stage::TessControl), find(Stage::Vertex))
    {
        let message = format!("the target `{target}` cannot express tessellation without a control shader");
        context.report(
            code::TARGET_LACKS,
            shader.main.map_or(shader.span, |main| shader.functions[main].span),
            message,
        );
    }
    for index in 1..program.len() {
        let [.., producer, consumer] = &mut program[..=index] else { continue };
        let connections =
            Connection::between(producer, consumer).into_iter().filter(|it| !it.input.is_builtin_block(context.names));
        let pairs = Vec::from_iter(connections.map(|it| (it.output.map(|output| output.id), it.input.id)));
        let taken = [&*producer, &*consumer].map(|it| it.interface_names().into_iter().map(|entry| entry.0).collect());
        let mut pairing = Pairing { producer, consumer, taken };
        for (output, input) in pairs {
            let Some(output) = output else {
                leave_unset(pairing.consumer, input);
                continue;
            };
            if !pairing.agree(context, output, input) {
                let other = context.locate(pairing.producer.variables[output].span);
                let message = format!("the target `{target}` needs this input to have the type of its output");
                let span = pairing.consumer.variables[input].span;
                context.report(code::TARGET_LACKS, span, message).label(other, "the output");
            }
        }
    }
}

/// Vulkan lets a stage read an input that nothing feeds, and OpenGL does not link that. A plain global is as undefined.
fn leave_unset(shader: &mut Shader, input: VariableId) {
    let Variable { ty, origin, usage, ref qualifiers, .. } = shader.variables[input];
    if origin == Origin::Global
        && usage.read.is_some()
        && shader.block(ty).is_none()
        && !shader.is_per_vertex(qualifiers)
    {
        shader.variables[input].make_plain();
    }
}

struct Pairing<'a> {
    producer: &'a mut Shader,
    consumer: &'a mut Shader,
    /// The interface names of each.
    taken: [HashSet<Name>; 2],
}

/// The type of a varying for one vertex.
fn element(shader: &Shader, id: VariableId) -> Type {
    let Variable { ty, ref qualifiers, .. } = shader.variables[id];
    shader.array(ty).filter(|_| shader.is_per_vertex(qualifiers)).map_or(ty, |array| array.element)
}

impl Pairing<'_> {
    /// Returns whether the two can be made alike.
    fn agree(&mut self, context: &mut Context, output: VariableId, input: VariableId) -> bool {
        let (written, read) = (element(self.producer, output), element(self.consumer, input));
        if same_shape(self.producer, written, self.consumer, read) {
            adopt_names(self.producer, written, self.consumer, read);
        } else if !self.widen(input, written) {
            return false;
        }
        // Early versions match an output that has a location to an input that has only its name.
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
        let share = |output: &mut Flags, input: &mut Flags| {
            let sampling = Flags::INTERPOLATION | Flags::CENTROID | Flags::SAMPLE;
            if language.stage == Stage::Fragment {
                *output = (*output - sampling) | (*input & sampling);
            } else {
                *input = (*input - sampling) | (*output & sampling);
            }
            if language.allows(&feature::INVARIANT_INPUTS.gate) && language.version.number < 420 {
                *input = (*input - Flags::INVARIANT) | (*output & Flags::INVARIANT);
            }
        };
        if let (Some(a), Some(b)) = (self.producer.block(written), self.consumer.block(read)) {
            for (a, b) in self.producer.structs[a].members.iter_mut().zip(&mut self.consumer.structs[b].members) {
                share(&mut a.qualifiers.flags, &mut b.qualifiers.flags);
            }
        } else {
            share(
                &mut self.producer.variables[output].qualifiers.flags,
                &mut self.consumer.variables[input].qualifiers.flags,
            );
            let is_packed = [&self.producer.variables[output], &self.consumer.variables[input]]
                .iter()
                .any(|it| it.qualifiers.layout.has(LayoutKey::Component));
            let key = if is_packed { LayoutKey::Component } else { LayoutKey::Location };
            if !qualifiers::can_spell(&language, key, DeclarationKind::Global, Storage::In) {
                self.share_name(context, output, input);
            }
        }
        true
    }

    /// Gives an input all the components that its output has.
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

    fn share_name(&mut self, context: &mut Context, output: VariableId, input: VariableId) {
        let (written, read) = (&mut self.producer.variables[output].name, &mut self.consumer.variables[input].name);
        let name = match &self.taken {
            _ if written == read => return,
            [_, consumer] if !consumer.contains(written) => *written,
            [producer, _] if !producer.contains(read) => *read,
            taken => {
                let stem = context.text(*written).to_owned();
                context.names.unused(&stem, |name| taken.iter().any(|names| names.contains(&name)))
            }
        };
        (*written, *read) = (name, name);
        self.taken.iter_mut().for_each(|names| _ = names.insert(name));
    }
}
