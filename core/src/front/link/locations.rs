//! The locations and components that a stage's inputs and outputs take (GLSL 4.60, sections 4.4.1 and 4.4.2).

use super::calls::Completeness;
use super::overlap::{self, Allocation};
use crate::context::Context;
use crate::ir::*;
use crate::language::{Api, Stage};

/// As many locations as the largest devices have between two stages.
const MAX_LOCATIONS: u64 = 64;

/// Some components of a run of locations.
#[derive(Clone, Copy)]
pub(super) struct LocationRange {
    pub allocation: Allocation,
    /// A bit for each component.
    pub components: u8,
    /// The type of the variable or member that takes them.
    pub ty: Type,
    /// The component type, unless that is a struct.
    pub scalar: Option<Scalar>,
    pub flags: Flags,
}

impl AsRef<Allocation> for LocationRange {
    fn as_ref(&self) -> &Allocation {
        &self.allocation
    }
}

pub(super) fn check(context: &mut Context, shader: &Shader, completeness: Completeness) {
    let language = &shader.language;
    // Desktop OpenGL lets attributes alias, as long as no run reads both.
    let may_alias = language.stage == Stage::Vertex && language.api == Api::Gl && !language.is_es();
    // `GL_ARB_explicit_attrib_location` leaves clashes to the linker.
    if completeness == Completeness::Partial && !language.is_es() && language.version.number < 130 {
        return;
    }
    let storages: &[_] = if may_alias { &[Storage::Out] } else { &[Storage::In, Storage::Out, Storage::TileImage] };
    for &storage in storages {
        let mut ranges: Vec<_> = Global::stored(shader, storage).flat_map(location_ranges).collect();
        if let Some([a, b]) = overlap::first_overlap(&mut ranges, can_share) {
            let diagnostic = overlap::report(context, [a.allocation, b.allocation], "location");
            if a.components & b.components == 0 {
                diagnostic.note("the components of a location must agree in kind of number, width and interpolation");
            }
        }
    }
}

/// Two variables may share a location if they take different components, and agree in the kind and width of their
/// numbers and in interpolation (section 4.4.1).
fn can_share(a: &LocationRange, b: &LocationRange) -> bool {
    let kind = |range: &LocationRange| {
        let qualifiers = range.flags & (Flags::INTERPOLATION | Flags::AUXILIARY);
        (range.scalar.map(|scalar| (scalar.is_float(), scalar.bits())), qualifiers - Flags::SMOOTH)
    };
    a.components & b.components == 0 && kind(a) == kind(b)
}

/// The locations and components that an input or output takes by its explicit locations.
pub(super) fn location_ranges(global: Global) -> Vec<LocationRange> {
    let mut ranges = Vec::new();
    let Variable { name, span, ref qualifiers, .. } = *global.variable;
    // The two sources of dual-source blending have locations of their own.
    let space = global.layout(LayoutKey::Index).unwrap_or(0);
    let mut next = global.layout(LayoutKey::Location).map(u64::from);
    let ty = global.vertex_type();
    let Some(block) = global.block() else {
        if let Some(start) = next {
            let allocation = Allocation { space, start, count: global.location_count(ty), name, span };
            add_ranges(&mut ranges, global, allocation, ty, qualifiers);
        }
        return ranges;
    };
    // A member without a location of its own follows the one before it.
    for member in &block.members {
        let Some(start) = member.qualifiers.layout.get(LayoutKey::Location).map(u64::from).or(next) else { continue };
        let allocation =
            Allocation { space, start, count: global.location_count(member.ty), name: member.name, span: member.span };
        add_ranges(&mut ranges, global, allocation, member.ty, &member.qualifiers);
        next = Some(allocation.end());
    }
    // The further elements of an array of blocks follow the first.
    let rest = global.location_count(ty).saturating_sub(global.location_count(global.shader.base_type(ty)));
    if let Some(start) = next
        && rest > 0
        && global.layout(LayoutKey::Location).is_some()
    {
        add_ranges(&mut ranges, global, Allocation { space, start, count: rest, name, span }, ty, qualifiers);
    }
    ranges
}

fn add_ranges(
    ranges: &mut Vec<LocationRange>,
    global: Global,
    allocation: Allocation,
    ty: Type,
    qualifiers: &Qualifiers,
) {
    let base = global.shader.base_type(ty);
    let first_component = qualifiers.layout.get(LayoutKey::Component).unwrap_or(0).min(3);
    let components = |count: u32| (((1 << count.min(4)) - 1) << first_component) as u8;
    let flags = qualifiers.flags | global.flags();
    let whole =
        LocationRange { allocation, components: components(column_components(base)), ty, scalar: base.scalar(), flags };
    if column_components(base) == 6 && allocation.count.is_multiple_of(2) && allocation.count <= MAX_LOCATIONS {
        // Each `dvec3` leaves components 2 and 3 of its second location free (section 4.4.1).
        for start in (allocation.start..allocation.end()).step_by(2) {
            ranges.push(LocationRange { allocation: Allocation { start, count: 1, ..allocation }, ..whole });
            ranges.push(LocationRange {
                allocation: Allocation { start: start + 1, count: 1, ..allocation },
                components: components(2),
                ..whole
            });
        }
    } else {
        ranges.push(whole);
    }
}

/// How many 32-bit components a column of `ty` takes.
pub(super) fn column_components(ty: Type) -> u32 {
    ty.scalar().map_or(4, |scalar| u32::from(ty.shape().1) * scalar.bits().div_ceil(32))
}
