//! Calls of built-in functions.

mod atomic;
mod emulation;
mod image;
mod invocation;
mod lookup;
mod numbers;

use spirv::{Capability, NonsemanticDebugprintfOp, Op, Scope};

use self::invocation::Instruction;
use self::numbers::{Recipe, packing};
use super::Writer;
use crate::back::spirv::module::{Id, Need, Operand};
use crate::ir::{ExprId, Type};
use crate::language::builtins::Operation;

impl Writer<'_> {
    pub(super) fn builtin(&mut self, expr: ExprId, operation: Operation, arguments: &[ExprId]) -> Id {
        use Operation::*;
        let ty = self.shader.exprs[expr].ty;
        let instruction = match operation {
            Math(function) => return self.math(expr, function, arguments),
            Compare(comparison) => return self.apply(expr, Recipe::Operator(comparison.into()), arguments),
            Geometry(function) => return self.geometry(expr, function, arguments),
            Bitcast => return self.bitcast(expr, arguments),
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
                self.locate(expr);
                return self.barrier(barrier, arguments);
            }
            Group(operation) => return self.group(expr, operation, arguments),
            Printf => {
                return self.vendor_call(
                    expr,
                    "NonSemantic.DebugPrintf",
                    NonsemanticDebugprintfOp::DebugPrintf as u32,
                    arguments,
                );
            }
            Nonuniform => return self.nonuniformly(|writer| writer.value(arguments[0])),
            // From version 4.40 it is defined to be zero.
            Noise => {
                self.arguments(expr, arguments);
                return self.repeated(ty, 0);
            }
            Counter(_) | FixedTransform | RgbToYuv | YuvToRgb => {
                self.arguments(expr, arguments);
                return self.missing(ty, Need::Missing("such built-in function"));
            }
            BeginInterlock => Instruction::new(Op::BeginInvocationInterlockEXT, Capability::Shader),
            EndInterlock => Instruction::new(Op::EndInvocationInterlockEXT, Capability::Shader),
            EmitVertex if arguments.is_empty() => Instruction::new(Op::EmitVertex, Capability::Shader),
            EmitVertex => Instruction::new(Op::EmitStreamVertex, Capability::GeometryStreams),
            EndPrimitive if arguments.is_empty() => Instruction::new(Op::EndPrimitive, Capability::Shader),
            EndPrimitive => Instruction::new(Op::EndStreamPrimitive, Capability::GeometryStreams),
            Clock => Instruction::new(Op::ReadClockKHR, Capability::ShaderClockKHR).at(Scope::Subgroup),
            RealtimeClock => Instruction::new(Op::ReadClockKHR, Capability::ShaderClockKHR).at(Scope::Device),
            IsHelperInvocation => Instruction::new(Op::IsHelperInvocationEXT, Capability::DemoteToHelperInvocation),
            Subgroup(operation) => Instruction::of_subgroup(operation, ty),
        };
        self.invoke(expr, instruction, arguments)
    }

    /// Evaluates the arguments of the call `expr`.
    fn arguments(&mut self, expr: ExprId, arguments: &[ExprId]) -> Vec<Id> {
        let values = arguments.iter().map(|&argument| self.value(argument)).collect();
        self.locate(expr);
        values
    }

    /// An instruction of the set that has the name of its extension.
    fn vendor_instruction(&mut self, set: &'static str, number: u32, ty: Type, values: &[Id]) -> Id {
        let head = [self.module.text(Op::ExtInstImport, set).into(), number.into()];
        let operands: Vec<Operand> = head.into_iter().chain(values.iter().map(|&value| value.into())).collect();
        let ty = self.ty(ty);
        let id = self.module.effect(Op::ExtInst, ty, &operands);
        let extension = if set.starts_with("NonSemantic.") { "SPV_KHR_non_semantic_info" } else { set };
        self.module.require(id, Need::Extension(extension))
    }
}
