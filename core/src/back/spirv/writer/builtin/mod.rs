//! Calls of built-in functions.

mod atomic;
mod cooperative;
mod extension;
mod image;
mod invocation;
mod math;
mod ray;
mod texture;

use spirv::{Capability, NonsemanticDebugprintfOp, Op, Scope};

use self::invocation::InvocationOp;
use self::math::{Recipe, packing};
use super::Writer;
use crate::back::spirv::module::{Id, Need, Operand};
use crate::ir::{ExprId, Type};
use crate::language::builtins::{Builtin, Operation};

impl Writer<'_> {
    pub(super) fn builtin(&mut self, expr: ExprId, builtin: Builtin, arguments: &[ExprId]) -> Id {
        use Operation::*;
        let ty = self.shader.exprs[expr].ty;
        let instruction = match builtin.operation() {
            Math(function) => return self.math(expr, function, arguments),
            Compare(comparison) => return self.apply(expr, Recipe::Operator(comparison.into()), arguments),
            Geometry(function) => return self.geometry(expr, function, arguments),
            Bitcast | PackCompact(..) | UnpackCompact(..) => return self.bitcast(expr, arguments),
            Pack(field) => return self.apply(expr, Recipe::Extended(packing(field)[0]), arguments),
            Unpack(field) => return self.apply(expr, Recipe::Extended(packing(field)[1]), arguments),
            TwoResults(function) => return self.two_results(expr, function, arguments),
            Derivative(direction, accuracy) => return self.derivative(expr, direction, accuracy, arguments[0]),
            Interpolate(at) => return self.interpolate(expr, at, arguments),
            Lookup(lookup) => return self.lookup(expr, lookup, arguments),
            Image(access) => return self.image_access(expr, access, arguments),
            TexelsResident => {
                let code = self.arguments(expr, arguments);
                let resident = self.compute(Op::ImageSparseTexelsResident, ty, &code);
                return self.module.require(resident, Capability::SparseResidency);
            }
            Atomic(operation) => return self.atomic_on_memory(expr, operation, arguments),
            Barrier(barrier) => {
                self.set_span_and_precision(expr);
                return self.barrier(barrier, arguments);
            }
            Group(operation) => return self.group(expr, operation, arguments),
            Printf => {
                let number = NonsemanticDebugprintfOp::DebugPrintf as u32;
                return self.vendor_call(expr, "NonSemantic.DebugPrintf", number, arguments);
            }
            Nonuniform => return self.nonuniformly(|writer| writer.value(arguments[0])),
            // From GLSL 4.40 the noise functions return zero (GLSL 4.60, section 8.15).
            Noise => {
                self.arguments(expr, arguments);
                return self.splat_constant(ty, 0);
            }
            Counter(_) | FixedTransform | RgbToYuv | YuvToRgb => {
                self.arguments(expr, arguments);
                return self.unsupported(ty, Need::Missing("such built-in function"));
            }
            ShaderCall(_) | RayQuery(_) | HitObject(_) => return self.ray_function(expr, builtin, arguments),
            Cooperative(operation) => return self.cooperative(expr, builtin, operation, arguments),
            Tensor(operation) => return self.tensor(expr, operation, arguments),
            EmitMeshTasks => return self.emit_mesh_tasks(expr, arguments),
            Abort => return self.abort(expr, arguments),
            IntegerDot => return self.integer_dot(expr, arguments),
            SaturatedConvert => return self.saturated_convert(expr, arguments),
            BitcastExtract => return self.bitcast_extract(expr, arguments),
            TileRead(what) => return self.read_tile(expr, what, arguments),
            Expect => {
                let id = self.apply(expr, Recipe::Core(Op::ExpectKHR), arguments);
                return self.module.require(id, Capability::ExpectAssumeKHR);
            }
            Assume => InvocationOp::new(Op::AssumeTrueKHR, Capability::ExpectAssumeKHR),
            SetMeshOutputs => InvocationOp::new(Op::SetMeshOutputsEXT, Capability::Shader),
            BeginInterlock => InvocationOp::new(Op::BeginInvocationInterlockEXT, Capability::Shader),
            EndInterlock => InvocationOp::new(Op::EndInvocationInterlockEXT, Capability::Shader),
            EmitVertex if arguments.is_empty() => InvocationOp::new(Op::EmitVertex, Capability::Shader),
            EmitVertex => InvocationOp::new(Op::EmitStreamVertex, Capability::GeometryStreams),
            EndPrimitive if arguments.is_empty() => InvocationOp::new(Op::EndPrimitive, Capability::Shader),
            EndPrimitive => InvocationOp::new(Op::EndStreamPrimitive, Capability::GeometryStreams),
            Clock => InvocationOp::new(Op::ReadClockKHR, Capability::ShaderClockKHR).at(Scope::Subgroup),
            RealtimeClock => InvocationOp::new(Op::ReadClockKHR, Capability::ShaderClockKHR).at(Scope::Device),
            IsHelperInvocation => InvocationOp::new(Op::IsHelperInvocationEXT, Capability::DemoteToHelperInvocation),
            Subgroup(operation) => InvocationOp::of_subgroup(operation, ty),
        };
        self.write_invocation_op(expr, instruction, arguments)
    }

    /// Evaluates the arguments of the call `expr`.
    fn arguments(&mut self, expr: ExprId, arguments: &[ExprId]) -> Vec<Id> {
        let values = arguments.iter().map(|&argument| self.value(argument)).collect();
        self.set_span_and_precision(expr);
        values
    }

    /// An `OpExtInst` from a set other than `GLSL.std.450`. Most such sets have the name of their extension.
    fn vendor_instruction(&mut self, set: &'static str, number: u32, ty: Type, values: &[Id]) -> Id {
        let head = [self.module.text(Op::ExtInstImport, set).into(), number.into()];
        let operands: Vec<Operand> = head.into_iter().chain(values.iter().map(|&value| value.into())).collect();
        let ty = self.ty(ty);
        let id = self.module.effect(Op::ExtInst, ty, &operands);
        let extension = if set.starts_with("NonSemantic.") { "SPV_KHR_non_semantic_info" } else { set };
        self.module.require(id, Need::Extension(extension))
    }
}
