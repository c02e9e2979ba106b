//! Transform-feedback offsets and strides (GLSL 4.60, section 4.4.2.1).

use super::claims::{self, Claim};
use super::{Global, conflict};
use crate::builtins::BuiltinVariable::{MaxTransformFeedbackBuffers, MaxTransformFeedbackInterleavedComponents};
use crate::context::Context;
use crate::diagnostics::catalogue::link as code;
use crate::ir::*;
use crate::layout::{Rules, Standard, measure};
use crate::source::{Name, Span};

/// The bytes of a buffer that an output is captured into.
pub(crate) struct Capture {
    claim: Claim,
    alignment: u64,
    /// The position of the captured member, in a block.
    #[cfg_attr(not(feature = "spirv"), expect(dead_code))]
    pub member: Option<u32>,
}

#[cfg(feature = "spirv")]
impl Capture {
    pub fn name(&self) -> Name {
        self.claim.name
    }

    pub fn offset(&self) -> u32 {
        self.claim.start as u32
    }
}

fn captures(shader: &Shader) -> impl Iterator<Item = Capture> {
    let outputs = shader.globals().map(|id| Global::new(shader, id)).filter(|global| global.storage() == Storage::Out);
    outputs.flat_map(captures_of)
}

/// The stride of a buffer: as declared, or else the least that holds what is captured.
#[cfg(feature = "spirv")]
pub(crate) fn stride_of(shader: &Shader, buffer: u32) -> u32 {
    let declared = shader.modes.xfb_strides.iter().find(|stride| stride.buffer == buffer);
    let in_buffer = captures(shader).filter(|capture| capture.claim.space == buffer);
    let (end, alignment) =
        in_buffer.fold((0, 1), |(end, alignment), it| (it.claim.end().max(end), it.alignment.max(alignment)));
    declared.map_or(end.next_multiple_of(alignment) as u32, |declared| declared.stride)
}

pub(super) fn check(context: &mut Context, shader: &Shader) {
    let captures: Vec<_> = captures(shader).collect();
    for capture in &captures {
        check_capture(context, shader, capture);
    }
    check_block_arrays(context, shader);
    for &XfbStride { buffer, stride, span } in &shader.modes.xfb_strides {
        let in_buffer = captures.iter().filter(|capture| capture.claim.space == buffer);
        // With nothing captured here, another unit may say what the buffer holds.
        let alignment =
            in_buffer.map(|capture| capture.alignment).max().unwrap_or(if shader.main.is_some() { 4 } else { 1 });
        if u64::from(stride) % alignment != 0 {
            context.report(code::BAD_FEEDBACK, span, format!("the stride {stride} is not a multiple of {alignment}"));
        }
        check_width(context, shader, stride.into(), span);
    }
    claims::check_apart(context, captures.iter().map(|capture| capture.claim).collect(), "the captured byte");
}

fn check_capture(context: &mut Context, shader: &Shader, &Capture { claim, alignment, .. }: &Capture) {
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
        if end > buffers && !captures_of(output).is_empty() {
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

pub(crate) fn captures_of(global: Global) -> Vec<Capture> {
    let buffer = global.layout(LayoutKey::XfbBuffer).unwrap_or(0);
    let capture = |name: Name, span: Span, ty: Type, place: &dyn Fn(u64) -> u64| {
        let extent = measure(global.shader, ty, Rules::new(Standard::Scalar));
        let alignment = u64::from(extent.alignment);
        let count = u64::from(extent.size).next_multiple_of(alignment);
        Capture { claim: Claim { space: buffer, start: place(alignment), count, name, span }, alignment, member: None }
    };
    let offset = global.layout(LayoutKey::XfbOffset).map(u64::from);
    let Some(block) = global.block() else {
        let Variable { name, span, .. } = *global.variable;
        return offset.map(|offset| capture(name, span, global.vertex_type(), &|_| offset)).into_iter().collect();
    };
    let mut captures: Vec<Capture> = Vec::new();
    for (index, member) in (0..).zip(&block.members) {
        let own = member.qualifiers.layout.get(LayoutKey::XfbOffset).map(u64::from);
        let Some(given) = own.or(offset) else { continue };
        let after = captures.last().filter(|_| own.is_none()).map(|last| last.claim.end());
        let place = |alignment| after.map_or(given, |end: u64| end.next_multiple_of(alignment));
        captures.push(Capture { member: Some(index), ..capture(member.name, member.span, member.ty, &place) });
    }
    // The block's own offset must suit its widest member.
    let widest = captures.iter().map(|it| it.alignment).max();
    if let (Some(_), Some(first), Some(widest)) = (offset, captures.first_mut(), widest) {
        first.alignment = widest;
    }
    captures
}
