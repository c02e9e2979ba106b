//! The decorations that stand for interpolation, layout, precision and memory qualifiers.

use spirv::{Capability, Decoration};

use super::{BufferModel, Writer};
use crate::back::spirv::module::{Id, Need};
use crate::ir::{Flags, LayoutKey, Precision, Qualifiers, Storage};
use crate::language::Stage;

impl Writer<'_> {
    /// Decorates an input or output, or a member of one, with all but its location and its transform feedback.
    pub(super) fn decorate_varying(
        &mut self,
        target: Id,
        member: Option<u32>,
        qualifiers: &Qualifiers,
        storage: Storage,
    ) {
        use {Capability::*, Decoration::*};
        const FLAGS: [(Flags, Decoration, Need); 9] = [
            (Flags::PER_PRIMITIVE, PerPrimitiveEXT, Need::Capability(MeshShadingEXT)),
            (Flags::FLAT, Flat, Need::Capability(Shader)),
            (Flags::NOPERSPECTIVE, NoPerspective, Need::Capability(Shader)),
            (Flags::CENTROID, Centroid, Need::Capability(Shader)),
            (Flags::SAMPLE, Sample, Need::Capability(SampleRateShading)),
            (Flags::PATCH, Patch, Need::Capability(Shader)),
            (Flags::INVARIANT, Invariant, Need::Capability(Shader)),
            (Flags::PER_VERTEX, PerVertexKHR, Need::Capability(FragmentBarycentricKHR)),
            (Flags::EXPLICIT_AMD, ExplicitInterpAMD, Need::Extension("SPV_AMD_shader_explicit_vertex_parameter")),
        ];
        let (mut flags, layout) = (qualifiers.flags, &qualifiers.layout);
        if storage == Storage::Out && self.shader.is_all_invariant() {
            flags |= Flags::INVARIANT;
        }
        // These take no interpolation decorations (VUID-StandaloneSpirv-Flat-06201 and 06202).
        if let (Stage::Vertex, Storage::In) | (Stage::Fragment, Storage::Out) = (self.shader.language.stage, storage) {
            flags &= Flags::INVARIANT;
        }
        if flags.is_empty() && matches!(layout.entries(), [] | [(LayoutKey::Location, _)]) {
            return;
        }
        for (_, decoration, need) in FLAGS.into_iter().filter(|row| flags.intersects(row.0)) {
            self.module.decorate(target, member, decoration, None);
            self.module.require(target, need);
        }
        for (key, decoration) in [(LayoutKey::Component, Component), (LayoutKey::Index, Index)] {
            if layout.has(key) {
                self.module.decorate(target, member, decoration, layout.get(key));
            }
        }
        let mut decorate = |decoration, value, capability: Capability| {
            self.module.decorate(target, member, decoration, value);
            self.module.require(target, capability);
        };
        // Stream 0 is the default, and naming it would need the capability.
        if let Some(stream @ 1..) = layout.get(LayoutKey::Stream) {
            decorate(Stream, Some(stream), GeometryStreams);
        }
        if layout.has(LayoutKey::ViewportRelative) {
            decorate(ViewportRelativeNV, None, ShaderViewportMaskNV);
        }
        if let Some(offset) = layout.get(LayoutKey::SecondaryViewOffset) {
            decorate(SecondaryViewportRelativeNV, Some(offset), ShaderStereoViewNV);
        }
    }

    pub(super) fn decorate_precision(&mut self, target: Id, member: Option<u32>, qualifiers: &Qualifiers) {
        if let Some(Precision::Low | Precision::Medium) = qualifiers.precision {
            self.module.decorate(target, member, Decoration::RelaxedPrecision, None);
        }
    }

    pub(super) fn decorate_memory(&mut self, target: Id, member: Option<u32>, mut flags: Flags) {
        if self.buffer_model == BufferModel::MemoryModel {
            // That model forbids these decorations, and has operands on each access instead.
            flags = flags - Flags::COHERENCE - Flags::VOLATILE;
        }
        let rows = [
            (Flags::COHERENCE | Flags::VOLATILE, Decoration::Coherent),
            (Flags::VOLATILE, Decoration::Volatile),
            (Flags::RESTRICT, Decoration::Restrict),
            (Flags::READONLY, Decoration::NonWritable),
            (Flags::WRITEONLY, Decoration::NonReadable),
        ];
        for (set, decoration) in rows {
            if flags.intersects(set) {
                self.module.decorate(target, member, decoration, None);
            }
        }
    }
}
