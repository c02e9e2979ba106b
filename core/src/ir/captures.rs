//! Where transform feedback puts each output (GLSL 4.60, section 4.4.2.1).

use super::memory::{Rules, Standard, measure};
use super::*;
use crate::source::{Name, Span};

/// The bytes of a buffer that an output, or a member of one, is captured into.
pub struct Capture {
    pub buffer: u32,
    pub offset: u64,
    pub size: u64,
    pub alignment: u64,
    pub name: Name,
    pub span: Span,
    /// The position of the captured member, in a block.
    #[cfg_attr(not(feature = "spirv"), expect(dead_code))]
    pub member: Option<u32>,
}

impl Shader {
    /// All that the stage captures.
    pub fn captures(&self) -> impl Iterator<Item = Capture> {
        let globals = self.globals().map(|id| Global::new(self, id));
        globals.filter(|global| global.storage() == Storage::Out).flat_map(Global::captures)
    }

    /// The stride of a buffer: as declared, or else the least that holds what is captured.
    #[cfg(feature = "spirv")]
    pub fn capture_stride(&self, buffer: u32) -> u32 {
        if let Some(declared) = self.modes.xfb_strides.iter().find(|stride| stride.buffer == buffer) {
            return declared.stride;
        }
        let (mut end, mut alignment) = (0, 1);
        for capture in self.captures().filter(|capture| capture.buffer == buffer) {
            end = capture.offset.saturating_add(capture.size).max(end);
            alignment = capture.alignment.max(alignment);
        }
        end.next_multiple_of(alignment) as u32
    }
}

impl Global<'_> {
    /// What is captured of this output.
    pub fn captures(self) -> Vec<Capture> {
        let buffer = self.layout(LayoutKey::XfbBuffer).unwrap_or(0);
        let capture = |name: Name, span: Span, ty: Type, offset: u64| {
            let extent = measure(self.shader, ty, Rules::new(Standard::Scalar));
            let alignment = u64::from(extent.alignment);
            let size = u64::from(extent.size).next_multiple_of(alignment);
            Capture { buffer, offset, size, alignment, name, span, member: None }
        };
        let offset = self.layout(LayoutKey::XfbOffset).map(u64::from);
        let Some(block) = self.block() else {
            let Variable { name, span, .. } = *self.variable;
            return offset.map(|offset| capture(name, span, self.vertex_type(), offset)).into_iter().collect();
        };
        let mut captures: Vec<Capture> = Vec::new();
        for (index, member) in (0..).zip(&block.members) {
            let own = member.qualifiers.layout.get(LayoutKey::XfbOffset).map(u64::from);
            let Some(given) = own.or(offset) else { continue };
            let mut next = Capture { member: Some(index), ..capture(member.name, member.span, member.ty, given) };
            // A member without an offset of its own follows the one before it.
            if let (None, Some(last)) = (own, captures.last()) {
                next.offset = last.offset.saturating_add(last.size).next_multiple_of(next.alignment);
            }
            captures.push(next);
        }
        // The block's own offset must suit its widest member.
        let widest = captures.iter().map(|capture| capture.alignment).max();
        if let (Some(_), Some(first), Some(widest)) = (offset, captures.first_mut(), widest) {
            first.alignment = widest;
        }
        captures
    }
}
