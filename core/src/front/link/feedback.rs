//! Transform-feedback offsets and strides (GLSL 4.60, section 4.4.2.1).

use super::claims::{self, Claim};
use super::conflict;
use crate::context::Context;
use crate::diagnostics::catalogue::link as code;
use crate::ir::Global;
use crate::ir::*;
use crate::language::builtins::BuiltinVariable::{
    MaxTransformFeedbackBuffers, MaxTransformFeedbackInterleavedComponents,
};
use crate::source::Span;

pub(super) fn check(context: &mut Context, shader: &Shader) {
    let captures: Vec<_> = shader.captures().collect();
    for capture in &captures {
        check_capture(context, shader, capture);
    }
    check_block_arrays(context, shader);
    for &XfbStride { buffer, stride, span } in &shader.modes.xfb_strides {
        let in_buffer = captures.iter().filter(|capture| capture.buffer == buffer);
        // With nothing captured here, another unit may say what the buffer holds.
        let alignment =
            in_buffer.map(|capture| capture.alignment).max().unwrap_or(if shader.main.is_some() { 4 } else { 1 });
        if u64::from(stride) % alignment != 0 {
            context.report(code::BAD_FEEDBACK, span, format!("the stride {stride} is not a multiple of {alignment}"));
        }
        check_width(context, shader, stride.into(), span);
    }
    claims::check_apart(context, captures.iter().map(claim_of).collect(), "the captured byte");
}

fn check_capture(context: &mut Context, shader: &Shader, capture: &Capture) {
    let (claim, alignment) = (claim_of(capture), capture.alignment);
    let name = context.text(claim.name).to_owned();
    let stride = shader.modes.xfb_strides.iter().find(|stride| stride.buffer == claim.space);
    if claim.count == 0 {
        context.report(code::BAD_FEEDBACK, claim.span, format!("`{name}` needs a size to be captured"));
    } else if claim.start % alignment != 0 {
        let message = format!("`{name}` is captured at offset {}, which is not a multiple of {alignment}", claim.start);
        context.report(code::BAD_FEEDBACK, claim.span, message);
    } else if let Some(stride) = stride.filter(|stride| claim.end() > stride.stride.into()) {
        let message = format!("`{name}` ends at byte {}, past the stride of its buffer", claim.end());
        let label = format!("the stride is {}", stride.stride);
        conflict(context, code::BAD_FEEDBACK, (claim.span, message), (stride.span, &label));
    } else if stride.is_none() {
        check_width(context, shader, claim.end(), claim.span);
    }
}

/// Each element of an array of blocks is captured into a buffer of its own.
fn check_block_arrays(context: &mut Context, shader: &Shader) {
    let buffers = context.options.limits.value(MaxTransformFeedbackBuffers, &shader.language) as u64;
    for output in Global::stored(shader, Storage::Out).filter(|output| output.block().is_some()) {
        let lengths = shader.dimensions(output.vertex_type()).map(|length| u64::from(length.known().unwrap_or(1)));
        let end = lengths.product::<u64>() + u64::from(output.layout(LayoutKey::XfbBuffer).unwrap_or(0));
        if end > buffers && !output.captures().is_empty() {
            let message = format!(
                "`{}` is captured into buffer {}, and the device has {buffers}",
                context.text(output.name()),
                end - 1
            );
            context.report(code::PAST_LIMIT, output.variable.span, message);
        }
    }
}

fn check_width(context: &mut Context, shader: &Shader, bytes: u64, span: Span) {
    let limit = 4 * context.options.limits.value(MaxTransformFeedbackInterleavedComponents, &shader.language) as u64;
    if bytes > limit {
        let message = format!("this captures {bytes} bytes for each vertex, and the device allows {limit}");
        context.report(code::PAST_LIMIT, span, message);
    }
}

fn claim_of(&Capture { buffer, offset, size, name, span, .. }: &Capture) -> Claim {
    Claim { space: buffer, start: offset, count: size, name, span }
}
