//! Transform-feedback offsets and strides (GLSL 4.60, section 4.4.2.1).

use super::overlap::{self, Allocation};
use super::report::conflict;
use crate::context::Context;
use crate::diagnostics::catalogue::link as code;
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
        let default_alignment = if shader.main.is_some() { 4 } else { 1 };
        let alignment = in_buffer.map(|capture| capture.alignment).max().unwrap_or(default_alignment);
        if u64::from(stride) % alignment != 0 {
            context.report(code::BAD_FEEDBACK, span, format!("the stride {stride} is not a multiple of {alignment}"));
        }
        check_bytes_per_vertex(context, shader, stride.into(), span);
    }
    overlap::check_disjoint(context, captures.iter().map(captured_bytes).collect(), "the captured byte");
}

fn check_capture(context: &mut Context, shader: &Shader, capture: &Capture) {
    let (bytes, alignment) = (captured_bytes(capture), capture.alignment);
    let name = context.text(bytes.name).to_owned();
    let stride = shader.modes.xfb_strides.iter().find(|stride| stride.buffer == bytes.space);
    if bytes.count == 0 {
        context.report(code::BAD_FEEDBACK, bytes.span, format!("`{name}` needs a size to be captured"));
    } else if bytes.start % alignment != 0 {
        let message = format!("`{name}` is captured at offset {}, which is not a multiple of {alignment}", bytes.start);
        context.report(code::BAD_FEEDBACK, bytes.span, message);
    } else if let Some(stride) = stride.filter(|stride| bytes.end() > stride.stride.into()) {
        let message = format!("`{name}` ends at byte {}, past the stride of its buffer", bytes.end());
        let label = format!("the stride is {}", stride.stride);
        conflict(context, code::BAD_FEEDBACK, (bytes.span, message), (stride.span, &label));
    } else if stride.is_none() {
        check_bytes_per_vertex(context, shader, bytes.end(), bytes.span);
    }
}

/// Each element of an array of blocks is captured into a buffer of its own.
fn check_block_arrays(context: &mut Context, shader: &Shader) {
    let buffers = context.options.limits.value(MaxTransformFeedbackBuffers, &shader.language) as u64;
    for output in Global::stored(shader, Storage::Out).filter(|output| output.block().is_some()) {
        let lengths = shader.dimensions(output.vertex_type()).map(|length| u64::from(length.known().unwrap_or(1)));
        let end = lengths.product::<u64>() + u64::from(output.layout(LayoutKey::XfbBuffer).unwrap_or(0));
        if end > buffers && !output.captures().is_empty() {
            let name = context.text(output.name());
            let message = format!("`{name}` is captured into buffer {}, and the device has {buffers}", end - 1);
            context.report(code::PAST_LIMIT, output.variable.span, message);
        }
    }
}

fn check_bytes_per_vertex(context: &mut Context, shader: &Shader, bytes: u64, span: Span) {
    let limit = 4 * context.options.limits.value(MaxTransformFeedbackInterleavedComponents, &shader.language) as u64;
    if bytes > limit {
        let message = format!("this captures {bytes} bytes for each vertex, and the device allows {limit}");
        context.report(code::PAST_LIMIT, span, message);
    }
}

fn captured_bytes(&Capture { buffer, offset, size, name, span, .. }: &Capture) -> Allocation {
    Allocation { space: buffer, start: offset, count: size, name, span }
}
