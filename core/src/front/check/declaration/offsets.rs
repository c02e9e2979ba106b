//! The `offset` and `align` of a block's members (GLSL 4.60, section 4.4.5).

use crate::diagnostics::catalogue::check as code;
use crate::front::check::{Checker, Declarator, ParsedQualifiers};
use crate::ir::memory::{Rules, place_members};
use crate::ir::{LayoutGroup, LayoutKey, Qualifiers, StructId};
use crate::slices::Sort;

impl Checker<'_, '_> {
    /// Checks the members of block `id`, which has these qualifiers and was written as `written` and `members`.
    pub(super) fn check_offsets(
        &mut self,
        id: StructId,
        block: &Qualifiers,
        written: &ParsedQualifiers,
        members: &[Declarator],
    ) {
        let is_placed =
            |written: &ParsedQualifiers| written.layout.has(LayoutKey::Offset) || written.layout.has(LayoutKey::Align);
        let all = || members.iter().map(|member| &member.written).chain([written]);
        if !all().any(is_placed) {
            return;
        }
        // With these packings the driver places the members. Vulkan has neither, and defaults to a standard one.
        let packing = block.layout.choice(LayoutGroup::Packing);
        if !self.is_vulkan() && matches!(packing, None | Some(LayoutKey::Shared | LayoutKey::Packed)) {
            for written in all() {
                for key in [LayoutKey::Offset, LayoutKey::Align] {
                    self.misplaced_layout(written, key, "a block that is not `std140` or `std430`");
                }
            }
            return;
        }
        let placements = place_members(&self.shader, id, Rules::of(block, self.language.api));
        let mut order: Vec<_> = (0..members.len()).collect();
        // In Vulkan the offsets may come in any order, as long as the members do not overlap.
        if self.is_vulkan() {
            order.order_by(|&index| placements[index].offset);
        }
        let mut end = 0;
        for index in order {
            let (Declarator { written, ident, .. }, placement) = (&members[index], placements[index]);
            let offset = written.layout.get(LayoutKey::Offset);
            let span = if offset.is_some() { written.span_of(LayoutKey::Offset) } else { ident.span };
            let offset = offset.unwrap_or(placement.offset);
            if !offset.is_multiple_of(placement.alignment) {
                self.error(code::BAD_LAYOUT, span, format!("the offset must be a multiple of {}", placement.alignment));
            } else if offset < end {
                let message = format!("the offset is {offset}, and the members ahead reach {end}");
                self.error(code::LAYOUT_CONFLICT, span, message);
            }
            end = placement.offset.saturating_add(placement.size);
        }
    }
}
