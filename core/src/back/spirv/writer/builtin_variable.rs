//! The built-in inputs and outputs.
//!
//! There is no `gl_PerVertex` block: each member is a variable of its own, and each member of `gl_in` and `gl_out` an
//! array. Stages then match whichever members they use, and an unused `gl_ClipDistance` needs no capability.

use spirv::{BuiltIn, Capability, Decoration, Op, StorageClass};

use super::access_chain::{AccessChain, Base};
use super::{BufferModel, Writer};
use crate::back::spirv::module::{Id, Need};
use crate::ir::{Flags, Length, Qualifiers, Scalar, Storage, Type, VariableId};
use crate::language::Stage;
use crate::language::builtins::BuiltinVariable;

/// What SPIR-V calls a variable, and what using it in `stage` needs.
#[rustfmt::skip]
fn translate(builtin: BuiltinVariable, stage: Stage) -> Option<(BuiltIn, Need)> {
    use {BuiltinVariable as V, Capability::*};
    let explicit = |name| Some((name, Need::Extension("SPV_AMD_shader_explicit_vertex_parameter")));
    let is_tessellation = matches!(stage, Stage::TessControl | Stage::TessEvaluation);
    let is_before_geometry = stage.position() < Stage::Geometry.position();
    let (name, capability) = match builtin {
        V::Layer if stage == Stage::Mesh => (BuiltIn::Layer, Shader),
        V::ViewportIndex if stage == Stage::Mesh => (BuiltIn::ViewportIndex, MultiViewport),
        V::CullPrimitiveEXT => (BuiltIn::CullPrimitiveEXT, Shader),
        V::PrimitivePointIndicesEXT => (BuiltIn::PrimitivePointIndicesEXT, Shader),
        V::PrimitiveLineIndicesEXT => (BuiltIn::PrimitiveLineIndicesEXT, Shader),
        V::PrimitiveTriangleIndicesEXT => (BuiltIn::PrimitiveTriangleIndicesEXT, Shader),
        V::InstanceID if stage.traces_rays() => (BuiltIn::InstanceId, Shader),
        V::LaunchIDEXT => (BuiltIn::LaunchIdKHR, Shader),
        V::LaunchSizeEXT => (BuiltIn::LaunchSizeKHR, Shader),
        V::InstanceCustomIndexEXT => (BuiltIn::InstanceCustomIndexKHR, Shader),
        V::GeometryIndexEXT => (BuiltIn::RayGeometryIndexKHR, Shader),
        V::WorldRayOriginEXT => (BuiltIn::WorldRayOriginKHR, Shader),
        V::WorldRayDirectionEXT => (BuiltIn::WorldRayDirectionKHR, Shader),
        V::ObjectRayOriginEXT => (BuiltIn::ObjectRayOriginKHR, Shader),
        V::ObjectRayDirectionEXT => (BuiltIn::ObjectRayDirectionKHR, Shader),
        V::RayTminEXT => (BuiltIn::RayTminKHR, Shader),
        V::RayTmaxEXT | V::HitTEXT => (BuiltIn::RayTmaxKHR, Shader),
        V::IncomingRayFlagsEXT => (BuiltIn::IncomingRayFlagsKHR, Shader),
        V::HitKindEXT => (BuiltIn::HitKindKHR, Shader),
        V::ObjectToWorldEXT | V::ObjectToWorld3x4EXT => (BuiltIn::ObjectToWorldKHR, Shader),
        V::WorldToObjectEXT | V::WorldToObject3x4EXT => (BuiltIn::WorldToObjectKHR, Shader),
        V::CullMaskEXT => (BuiltIn::CullMaskKHR, RayCullMaskKHR),
        V::HitTriangleVertexPositionsEXT => (BuiltIn::HitTriangleVertexPositionsKHR, RayTracingPositionFetchKHR),
        V::CurrentRayTimeNV => (BuiltIn::CurrentRayTimeNV, RayTracingMotionBlurNV),
        V::VertexIndex | V::VertexID => (BuiltIn::VertexIndex, Shader),
        V::InstanceIndex | V::InstanceID | V::InstanceIDARB | V::InstanceIDEXT => (BuiltIn::InstanceIndex, Shader),
        V::DrawID | V::DrawIDARB => (BuiltIn::DrawIndex, DrawParameters),
        V::BaseVertex | V::BaseVertexARB => (BuiltIn::BaseVertex, DrawParameters),
        V::BaseInstance | V::BaseInstanceARB => (BuiltIn::BaseInstance, DrawParameters),
        V::Position => (BuiltIn::Position, Shader),
        V::PointSize if is_tessellation => (BuiltIn::PointSize, TessellationPointSize),
        V::PointSize if stage == Stage::Geometry => (BuiltIn::PointSize, GeometryPointSize),
        V::PointSize => (BuiltIn::PointSize, Shader),
        V::ClipDistance => (BuiltIn::ClipDistance, ClipDistance),
        V::CullDistance => (BuiltIn::CullDistance, CullDistance),
        V::Layer if is_before_geometry => (BuiltIn::Layer, ShaderViewportIndexLayerEXT),
        V::Layer => (BuiltIn::Layer, Geometry),
        V::ViewportIndex if is_before_geometry => (BuiltIn::ViewportIndex, ShaderViewportIndexLayerEXT),
        V::ViewportIndex => (BuiltIn::ViewportIndex, MultiViewport),
        V::ViewportMask => (BuiltIn::ViewportMaskNV, ShaderViewportMaskNV),
        V::SecondaryPositionNV => (BuiltIn::SecondaryPositionNV, ShaderStereoViewNV),
        V::SecondaryViewportMaskNV => (BuiltIn::SecondaryViewportMaskNV, ShaderStereoViewNV),
        V::PositionPerViewNV => (BuiltIn::PositionPerViewNV, PerViewAttributesNV),
        V::ViewportMaskPerViewNV => (BuiltIn::ViewportMaskPerViewNV, PerViewAttributesNV),
        V::PrimitiveShadingRateEXT => (BuiltIn::PrimitiveShadingRateKHR, FragmentShadingRateKHR),

        V::PatchVerticesIn => (BuiltIn::PatchVertices, Shader),
        V::PrimitiveID if stage == Stage::Fragment => (BuiltIn::PrimitiveId, Geometry),
        V::PrimitiveID | V::PrimitiveIDIn => (BuiltIn::PrimitiveId, Shader),
        V::InvocationID => (BuiltIn::InvocationId, Shader),
        V::TessCoord => (BuiltIn::TessCoord, Shader),
        V::TessLevelOuter => (BuiltIn::TessLevelOuter, Shader),
        V::TessLevelInner => (BuiltIn::TessLevelInner, Shader),

        V::FragCoord => (BuiltIn::FragCoord, Shader),
        V::FrontFacing => (BuiltIn::FrontFacing, Shader),
        V::PointCoord => (BuiltIn::PointCoord, Shader),
        V::HelperInvocation => (BuiltIn::HelperInvocation, Shader),
        V::SampleID => (BuiltIn::SampleId, SampleRateShading),
        V::SamplePosition => (BuiltIn::SamplePosition, SampleRateShading),
        V::SampleMaskIn | V::SampleMask => (BuiltIn::SampleMask, Shader),
        V::FragDepth | V::FragDepthEXT => (BuiltIn::FragDepth, Shader),
        V::FragStencilRefARB | V::FragStencilRefAMD => (BuiltIn::FragStencilRefEXT, StencilExportEXT),
        V::BaryCoordEXT | V::BaryCoordNV => (BuiltIn::BaryCoordKHR, FragmentBarycentricKHR),
        V::BaryCoordNoPerspEXT | V::BaryCoordNoPerspNV => (BuiltIn::BaryCoordNoPerspKHR, FragmentBarycentricKHR),
        V::BaryCoordNoPerspAMD => return explicit(BuiltIn::BaryCoordNoPerspAMD),
        V::BaryCoordNoPerspCentroidAMD => return explicit(BuiltIn::BaryCoordNoPerspCentroidAMD),
        V::BaryCoordNoPerspSampleAMD => return explicit(BuiltIn::BaryCoordNoPerspSampleAMD),
        V::BaryCoordSmoothAMD => return explicit(BuiltIn::BaryCoordSmoothAMD),
        V::BaryCoordSmoothCentroidAMD => return explicit(BuiltIn::BaryCoordSmoothCentroidAMD),
        V::BaryCoordSmoothSampleAMD => return explicit(BuiltIn::BaryCoordSmoothSampleAMD),
        V::BaryCoordPullModelAMD => return explicit(BuiltIn::BaryCoordPullModelAMD),
        V::FragSizeEXT => (BuiltIn::FragSizeEXT, FragmentDensityEXT),
        V::FragInvocationCountEXT => (BuiltIn::FragInvocationCountEXT, FragmentDensityEXT),
        V::ShadingRateEXT => (BuiltIn::ShadingRateKHR, FragmentShadingRateKHR),

        V::NumWorkGroups => (BuiltIn::NumWorkgroups, Shader),
        V::WorkGroupID => (BuiltIn::WorkgroupId, Shader),
        V::LocalInvocationID => (BuiltIn::LocalInvocationId, Shader),
        V::GlobalInvocationID => (BuiltIn::GlobalInvocationId, Shader),
        V::LocalInvocationIndex => (BuiltIn::LocalInvocationIndex, Shader),

        V::ViewIndex | V::ViewIDOVR => (BuiltIn::ViewIndex, MultiView),
        V::DeviceIndex => (BuiltIn::DeviceIndex, DeviceGroup),
        V::NumSubgroups => (BuiltIn::NumSubgroups, GroupNonUniform),
        V::SubgroupID => (BuiltIn::SubgroupId, GroupNonUniform),
        V::SubgroupSize => (BuiltIn::SubgroupSize, GroupNonUniform),
        V::SubgroupInvocationID => (BuiltIn::SubgroupLocalInvocationId, GroupNonUniform),
        V::SubgroupEqMask => (BuiltIn::SubgroupEqMask, GroupNonUniformBallot),
        V::SubgroupGeMask => (BuiltIn::SubgroupGeMask, GroupNonUniformBallot),
        V::SubgroupGtMask => (BuiltIn::SubgroupGtMask, GroupNonUniformBallot),
        V::SubgroupLeMask => (BuiltIn::SubgroupLeMask, GroupNonUniformBallot),
        V::SubgroupLtMask => (BuiltIn::SubgroupLtMask, GroupNonUniformBallot),
        V::SubGroupSizeARB => (BuiltIn::SubgroupSize, SubgroupBallotKHR),
        V::SubGroupInvocationARB => (BuiltIn::SubgroupLocalInvocationId, SubgroupBallotKHR),
        V::SubGroupEqMaskARB => (BuiltIn::SubgroupEqMask, SubgroupBallotKHR),
        V::SubGroupGeMaskARB => (BuiltIn::SubgroupGeMask, SubgroupBallotKHR),
        V::SubGroupGtMaskARB => (BuiltIn::SubgroupGtMask, SubgroupBallotKHR),
        V::SubGroupLeMaskARB => (BuiltIn::SubgroupLeMask, SubgroupBallotKHR),
        V::SubGroupLtMaskARB => (BuiltIn::SubgroupLtMask, SubgroupBallotKHR),
        _ => return None,
    };
    Some((name, capability.into()))
}

impl Writer<'_> {
    /// The pointer to `builtin`, which holds a value of type `ty`.
    pub(super) fn builtin_variable(
        &mut self,
        builtin: BuiltinVariable,
        storage: Storage,
        mut ty: Id,
        qualifiers: &Qualifiers,
    ) -> Id {
        let stage = self.shader.language.stage;
        let Some((name, need)) = translate(builtin, stage) else {
            let pointer = self.variable(StorageClass::Private, ty, self.variables.len(), None);
            // A bounding box is only a hint.
            let is_hint = matches!(
                builtin,
                BuiltinVariable::BoundingBox | BuiltinVariable::BoundingBoxEXT | BuiltinVariable::BoundingBoxOES
            );
            if !is_hint {
                self.module.require(pointer, Need::Missing("such built-in variable"));
            }
            return pointer;
        };
        // The masks of `GL_ARB_shader_ballot` are `uint64_t` in GLSL, and four words in SPIR-V.
        if self.module.op(ty) == Op::TypeInt && self.module.literal(ty, 0) == 64 {
            ty = self.ty(Type::Vector(Scalar::Uint, 4));
        }
        let class = if storage == Storage::In { StorageClass::Input } else { StorageClass::Output };
        // The key is SPIR-V's built-in, so that GLSL's synonyms for one share a variable.
        let pointer = self.variable(class, ty, self.variables.len() + name as usize, None);
        self.module.decorate(pointer, None, Decoration::BuiltIn, Some(name as u32));
        self.module.require(pointer, need);
        // The indices are for each primitive by their nature, and take no decoration for that.
        if !matches!(
            name,
            BuiltIn::PrimitivePointIndicesEXT | BuiltIn::PrimitiveLineIndicesEXT | BuiltIn::PrimitiveTriangleIndicesEXT
        ) {
            self.decorate_varying(pointer, None, qualifiers, storage);
        }
        if qualifiers.flags.intersects(Flags::VOLATILE) && self.buffer_model != BufferModel::MemoryModel {
            self.module.decorate(pointer, None, Decoration::Volatile, None);
        }
        let scalar = if matches!(self.module.op(ty), Op::TypeVector | Op::TypeArray) {
            self.module.part_type(ty, 0)
        } else {
            ty
        };
        // VUID-StandaloneSpirv-Flat-04744 holds for built-in inputs too.
        if (stage, storage, self.module.op(scalar)) == (Stage::Fragment, Storage::In, Op::TypeInt) {
            self.module.decorate(pointer, None, Decoration::Flat, None);
        }
        if self.has_debug_info() {
            self.module.name(pointer, None, builtin.name());
        }
        pointer
    }

    /// The array that holds one member of `gl_in` or its like for each vertex or primitive.
    pub(super) fn per_vertex_member(&mut self, id: VariableId, index: u32) -> AccessChain {
        let (shader, variable) = (self.shader, &self.shader.variables[id]);
        let storage = variable.qualifiers.storage;
        let length = shader.dimensions(variable.ty).next().unwrap_or(Length::Implicit);
        let member = shader.block(variable.ty).map(|block| &shader.structs[block].members[index as usize]);
        let builtin = member.and_then(|member| BuiltinVariable::from_name(self.context.text(member.name)));
        let (Some(member), Some(builtin)) = (member, builtin) else {
            let value = self.unsupported(variable.ty, Need::Missing("such built-in variable"));
            return AccessChain::new(Base::Value(value), variable.ty, Flags::NONE);
        };
        let element = self.ty(member.ty);
        let ty = self.array_type(element, length, None);
        let flags = variable.qualifiers.flags | member.qualifiers.flags;
        let pointer = self.builtin_variable(builtin, storage, ty, &Qualifiers { flags, ..member.qualifiers.clone() });
        AccessChain::new(Base::Memory(self.memory(pointer, storage)), member.ty, flags)
    }
}
