//! The functions that trace rays, call shaders, and work on ray queries and hit objects.
//!
//! ```glsl
//! executeCallableEXT(index, 1); // layout(location = 1) callableDataEXT vec4 data;
//! // becomes
//! OpExecuteCallableKHR %index %data
//! ```

use spirv::{Capability, Op};

use crate::back::spirv::module::{Id, Purity, ResultDecoration};
use crate::back::spirv::writer::Writer;
use crate::ir::eval::{self, Mode};
use crate::ir::{ExprId, Type};
use crate::language::builtins::{Builtin, Effect, Hit, Operation, Query, Rule, ShaderCall};

/// The instruction for `operation`, whose call has `count` arguments, and what it needs besides the types of those.
#[rustfmt::skip]
fn instruction(operation: Operation, count: usize) -> (Op, Capability) {
    use spirv::{Capability::*, Op::*};
    match operation {
        Operation::ShaderCall(ShaderCall::Trace) => (TraceRayKHR, Shader),
        Operation::ShaderCall(ShaderCall::TraceMotion) => (TraceRayMotionNV, RayTracingMotionBlurNV),
        Operation::ShaderCall(ShaderCall::Callable) => (ExecuteCallableKHR, Shader),
        Operation::RayQuery(Query::TrianglePositions) => {
            (RayQueryGetIntersectionTriangleVertexPositionsKHR, RayQueryPositionFetchKHR)
        }
        Operation::RayQuery(query) => (QUERIES[query as usize], Shader),
        Operation::HitObject(Hit::Reorder) if count == 2 => (ReorderThreadWithHintEXT, ShaderInvocationReorderEXT),
        Operation::HitObject(
            hit @ (Hit::TraceMotion | Hit::RecordMissMotion | Hit::TraceMotionReorderExecute | Hit::Time),
        ) => (HITS[hit as usize], RayTracingMotionBlurNV),
        Operation::HitObject(hit) => (HITS[hit as usize], Shader),
        _ => (ReportIntersectionKHR, Shader),
    }
}

/// The instruction of each [`Query`], in its order.
#[rustfmt::skip]
const QUERIES: [Op; Query::TrianglePositions as usize] = {
    use Op::*;
    [
        RayQueryInitializeKHR, RayQueryProceedKHR, RayQueryTerminateKHR, RayQueryGenerateIntersectionKHR,
        RayQueryConfirmIntersectionKHR, RayQueryGetIntersectionTypeKHR, RayQueryGetRayTMinKHR, RayQueryGetRayFlagsKHR,
        RayQueryGetWorldRayOriginKHR, RayQueryGetWorldRayDirectionKHR, RayQueryGetIntersectionTKHR,
        RayQueryGetIntersectionInstanceCustomIndexKHR, RayQueryGetIntersectionInstanceIdKHR,
        RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, RayQueryGetIntersectionGeometryIndexKHR,
        RayQueryGetIntersectionPrimitiveIndexKHR, RayQueryGetIntersectionBarycentricsKHR,
        RayQueryGetIntersectionFrontFaceKHR, RayQueryGetIntersectionCandidateAABBOpaqueKHR,
        RayQueryGetIntersectionObjectRayOriginKHR, RayQueryGetIntersectionObjectRayDirectionKHR,
        RayQueryGetIntersectionObjectToWorldKHR, RayQueryGetIntersectionWorldToObjectKHR,
    ]
};

/// The instruction of each [`Hit`], in its order.
#[rustfmt::skip]
const HITS: [Op; Hit::Time as usize + 1] = {
    use Op::*;
    [
        HitObjectTraceRayEXT, HitObjectTraceRayMotionEXT, HitObjectRecordFromQueryEXT, HitObjectRecordMissEXT,
        HitObjectRecordMissMotionEXT, HitObjectRecordEmptyEXT, HitObjectExecuteShaderEXT, HitObjectGetAttributesEXT,
        HitObjectSetShaderBindingTableRecordIndexEXT, ReorderThreadWithHitObjectEXT, HitObjectReorderExecuteShaderEXT,
        HitObjectTraceReorderExecuteEXT, HitObjectTraceMotionReorderExecuteEXT, HitObjectIsEmptyEXT, HitObjectIsMissEXT,
        HitObjectIsHitEXT, HitObjectGetRayTMinEXT, HitObjectGetRayTMaxEXT, HitObjectGetRayFlagsEXT,
        HitObjectGetObjectRayOriginEXT, HitObjectGetObjectRayDirectionEXT, HitObjectGetWorldRayOriginEXT,
        HitObjectGetWorldRayDirectionEXT, HitObjectGetObjectToWorldEXT, HitObjectGetWorldToObjectEXT,
        HitObjectGetIntersectionTriangleVertexPositionsEXT, HitObjectGetInstanceCustomIndexEXT,
        HitObjectGetInstanceIdEXT, HitObjectGetGeometryIndexEXT, HitObjectGetPrimitiveIndexEXT, HitObjectGetHitKindEXT,
        HitObjectGetShaderRecordBufferHandleEXT, HitObjectGetShaderBindingTableRecordIndexEXT,
        HitObjectGetCurrentTimeEXT,
    ]
};

impl Writer<'_> {
    pub(super) fn ray_function(&mut self, expr: ExprId, builtin: Builtin, arguments: &[ExprId]) -> Id {
        let shader = self.shader;
        let types = Vec::from_iter(arguments.iter().map(|&argument| shader.exprs[argument].ty));
        let Some(signature) = builtin.signature(&shader.language, &types) else { return Id::NONE };
        let (mut operands, mut scene, mut triangle) = (Vec::new(), None, None);
        for (&argument, parameter) in arguments.iter().zip(signature.parameters()) {
            let number = || eval::evaluate(shader, argument, Mode::Defaults).and_then(|numbers| numbers[0].integer());
            match (parameter.rule, parameter.ty) {
                (Rule::Location(storage), _) => {
                    let variable = shader.ray_data(storage, number().unwrap_or(0) as u32);
                    operands.extend(variable.map(|id| self.global(id)));
                }
                (Rule::Triangle, _) => triangle = Some(self.access_chain(argument)),
                (_, Type::BOOL) => {
                    // SPIR-V has a number for the choice between the candidate and the committed intersection.
                    let is_committed = self.constant_expression(argument);
                    let outer = std::mem::replace(&mut self.module.in_spec_constant, true);
                    operands.push(self.convert(is_committed, Type::BOOL, Type::UINT));
                    self.module.in_spec_constant = outer;
                }
                (_, Type::AccelerationStructure) => {
                    // It is loaded last, because another argument may have branches.
                    scene = Some((operands.len(), self.access_chain(argument)));
                    operands.push(Id::NONE);
                }
                (_, ty) if ty.is_traversal() => {
                    let chain = self.access_chain(argument);
                    operands.push(self.pointer(&chain));
                }
                _ => operands.push(self.value(argument)),
            }
        }
        self.module.span = shader.exprs[expr].span;
        if let Some((position, chain)) = scene {
            operands[position] = self.load(&chain);
        }
        let (op, capability) = instruction(builtin.operation(), arguments.len());
        // SPIR-V has the payload ahead of the hint and its bits, and GLSL after them.
        if let (Op::HitObjectReorderExecuteShaderEXT, 4)
        | (Op::HitObjectTraceReorderExecuteEXT, 14)
        | (Op::HitObjectTraceMotionReorderExecuteEXT, 15) = (op, operands.len())
        {
            operands[arguments.len() - 3..].rotate_right(1);
        }
        let result = triangle.as_ref().map_or(shader.exprs[expr].ty, |chain| chain.ty);
        let ty = if result == Type::Void { Id::NONE } else { self.ty(result) };
        let purity = if builtin.effect() == Effect::ReadsMemory { Purity::Read } else { Purity::Effect };
        let id = self.module.add(purity, ResultDecoration::None, op, ty, &operands);
        if let Some(chain) = triangle {
            self.store(&chain, id);
        }
        self.module.require(id, capability)
    }
}
