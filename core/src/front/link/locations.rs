//! The locations and components that a stage's inputs and outputs take (GLSL 4.60, sections 4.4.1 and 4.4.2).

use super::claims::{self, Claim};
use crate::context::Context;
use crate::ir::Global;
use crate::ir::*;
use crate::language::{Api, Stage};

/// As many locations as the largest devices have between two stages.
const MOST_LOCATIONS: u64 = 64;

/// Some components of a run of locations.
#[derive(Clone, Copy)]
pub(super) struct Slots {
    pub claim: Claim,
    /// A bit for each component.
    pub lanes: u8,
    /// The type of the variable or member that takes them.
    pub ty: Type,
    /// The component type, unless that is a struct.
    pub scalar: Option<Scalar>,
    pub flags: Flags,
}

impl AsRef<Claim> for Slots {
    fn as_ref(&self) -> &Claim {
        &self.claim
    }
}

pub(super) fn check(context: &mut Context, shader: &Shader, is_linked: bool) {
    let language = &shader.language;
    // Desktop OpenGL lets attributes alias, as long as no run reads both.
    let may_alias = language.stage == Stage::Vertex && language.api == Api::Gl && !language.is_es();
    // `GL_ARB_explicit_attrib_location` leaves clashes to the linker.
    if !is_linked && !language.is_es() && language.version.number < 130 {
        return;
    }
    for storage in [Storage::In, Storage::Out].into_iter().skip(may_alias.into()) {
        let mut slots: Vec<_> = Global::stored(shader, storage).flat_map(slots_of).collect();
        if let Some([a, b]) = claims::first_clash(&mut slots, can_share) {
            let diagnostic = claims::report(context, [a.claim, b.claim], "location");
            if a.lanes & b.lanes == 0 {
                diagnostic.note("the components of a location must agree in kind of number, width and interpolation");
            }
        }
    }
}

fn can_share(a: &Slots, b: &Slots) -> bool {
    let kind = |slots: &Slots| {
        let qualifiers = slots.flags & (Flags::INTERPOLATION | Flags::AUXILIARY);
        (slots.scalar.map(|scalar| (scalar.is_float(), scalar.bits())), qualifiers - Flags::SMOOTH)
    };
    a.lanes & b.lanes == 0 && kind(a) == kind(b)
}

/// The slots that an input or output takes by its explicit locations.
pub(super) fn slots_of(global: Global) -> Vec<Slots> {
    let mut slots = Vec::new();
    let Variable { name, span, ref qualifiers, .. } = *global.variable;
    let space = global.layout(LayoutKey::Index).unwrap_or(0);
    let mut next = global.layout(LayoutKey::Location).map(u64::from);
    let ty = global.vertex_type();
    let Some(block) = global.block() else {
        if let Some(start) = next {
            add_slots(
                &mut slots,
                global,
                Claim { space, start, count: global.location_count(ty), name, span },
                ty,
                qualifiers,
            );
        }
        return slots;
    };
    for member in &block.members {
        let Some(start) = member.qualifiers.layout.get(LayoutKey::Location).map(u64::from).or(next) else { continue };
        let claim =
            Claim { space, start, count: global.location_count(member.ty), name: member.name, span: member.span };
        add_slots(&mut slots, global, claim, member.ty, &member.qualifiers);
        next = Some(claim.end());
    }
    // The further elements of an array of blocks follow the first.
    let rest = global.location_count(ty).saturating_sub(global.location_count(global.shader.base_type(ty)));
    if let (Some(start), 1.., Some(_)) = (next, rest, global.layout(LayoutKey::Location)) {
        add_slots(&mut slots, global, Claim { space, start, count: rest, name, span }, ty, qualifiers);
    }
    slots
}

fn add_slots(slots: &mut Vec<Slots>, global: Global, claim: Claim, ty: Type, qualifiers: &Qualifiers) {
    let base = global.shader.base_type(ty);
    let first_lane = qualifiers.layout.get(LayoutKey::Component).unwrap_or(0).min(3);
    let lanes = |count: u32| (((1 << count.min(4)) - 1) << first_lane) as u8;
    let flags = qualifiers.flags | global.flags();
    let whole = Slots { claim, lanes: lanes(lane_count(base)), ty, scalar: base.scalar(), flags };
    if lane_count(base) == 6 && claim.count.is_multiple_of(2) && claim.count <= MOST_LOCATIONS {
        // Each `dvec3` leaves half of its second location free.
        for start in (claim.start..claim.end()).step_by(2) {
            slots.push(Slots { claim: Claim { start, count: 1, ..claim }, ..whole });
            slots.push(Slots { claim: Claim { start: start + 1, count: 1, ..claim }, lanes: lanes(2), ..whole });
        }
    } else {
        slots.push(whole);
    }
}

/// How many 32-bit components a column of `ty` takes.
pub(super) fn lane_count(ty: Type) -> u32 {
    ty.scalar().map_or(4, |scalar| u32::from(ty.shape().1) * scalar.bits().div_ceil(32))
}
