//! Outputs that a linked program reads but never writes.
//!
//! ```glsl
//! // vertex shader
//! out vec3 normal; // unset_output, if the fragment shader reads it and this one never writes it
//! ```

use super::live::LiveCode;
use crate::context::Context;
use crate::diagnostics::catalogue::lint as code;
use crate::ir::{Connection, Global, Shader, Storage, neighbours};
use crate::language::Stage;
use crate::language::builtins::BuiltinVariable;

/// `live` has an entry for each of `stages`.
pub(super) fn check(context: &mut Context, stages: &[Shader], live: &[LiveCode]) {
    for (producer, consumer) in neighbours(stages) {
        let position = stages.iter().position(|stage| std::ptr::eq(stage, consumer));
        check_unwritten(context, producer, consumer, position.map_or(&LiveCode::All, |position| &live[position]));
    }
}

fn check_unwritten(context: &mut Context, producer: &Shader, consumer: &Shader, live: &LiveCode) {
    let (stage, next) = (producer.language.stage, consumer.language.stage);
    let is_read = |pair: &Connection| pair.input.variable.usage.read.is_some() && live.mentions(pair.input.id);
    let wanted = Connection::between(producer, consumer).into_iter().filter(is_read).filter_map(|pair| pair.output);
    for output in wanted {
        if output.variable.usage.written.is_some() || output.is_builtin_block(context.names) {
            continue;
        }
        let message =
            format!("`{}` is never given a value, and the {next} shader reads it", context.text(output.name()));
        context.report(code::UNSET_OUTPUT, output.variable.span, message);
    }
    let holder = if stage == Stage::Mesh { BuiltinVariable::MeshVerticesEXT } else { BuiltinVariable::Position };
    let position = Global::builtin(producer, holder);
    let writes_position = position.is_some_and(|position| position.variable.usage.written.is_some());
    // A program whose fragment shader writes nothing may exist only for transform feedback.
    let draws = || Global::stored(consumer, Storage::Out).any(|output| output.variable.usage.written.is_some());
    if let (Stage::Fragment, Some(main)) = (next, producer.main)
        && !writes_position
        && draws()
    {
        let message = format!("the {stage} shader never gives `gl_Position` a value");
        context.report(code::UNSET_OUTPUT, producer.functions[main].span, message);
    }
}
