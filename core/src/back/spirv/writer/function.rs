//! Functions and calls.
//!
//! An `in` parameter is passed by value, and a sampler or image as a pointer to its uniform. An `out` or `inout`
//! parameter points to a temporary of the caller's, which is copied to the argument after the call.
//!
//! ```glsl
//! f(a, r); // void f(float x, out float y)
//! // becomes
//! %t = OpVariable %_ptr_Function_float Function
//! %1 = OpFunctionCall %void %f %a %t
//! %r = OpLoad %float %t
//! ```

use spirv::{Decoration, FunctionControl, Op, StorageClass};

use super::Writer;
use super::access_chain::{AccessChain, Base};
use super::variable_storage::VariableStorage;
use crate::back::spirv::module::{Id, Need, Purity, operands};
use crate::ir::{ExprId, Flags, FunctionId, List, Role, Storage, Type, VariableId};

impl Writer<'_> {
    /// The id of `function` for parameters of these types. It is written once for each list, because the format of an
    /// image argument is part of its SPIR-V type. A new one is queued.
    pub(super) fn function(&mut self, function: FunctionId, parameters: impl Iterator<Item = Id>) -> Id {
        let result = self.ty(self.shader.functions[function].result);
        let signature: Vec<Id> = [result].into_iter().chain(parameters).collect();
        let ty = self.module.global(Op::TypeFunction, Id::NONE, &signature);
        *self.functions.entry((function, ty)).or_insert_with(|| {
            let id = self.module.reserve(Purity::Effect, Op::Function, result);
            let is_apart = self.shader.functions[function].qualifiers.flags.intersects(Flags::NO_INLINE);
            let control = if is_apart { FunctionControl::DONT_INLINE } else { FunctionControl::NONE };
            self.module.fill(id, operands![control.bits(), ty]);
            self.unwritten.push((function, id));
            id
        })
    }

    /// Writes the instance `id` of `function`.
    pub(super) fn define(&mut self, function: FunctionId, id: Id) {
        let declared = &self.shader.functions[function];
        self.module.span = declared.span;
        self.name(id, None, declared.name);
        self.module.code.push(id);
        // The second operand is the function's type, which lists the result's type ahead of the parameters'.
        let types: Vec<Id> = self.module.inputs(self.module.operand(id, 1)).skip(1).collect();
        let arguments: Vec<Id> =
            types.iter().map(|&ty| self.module.effect(Op::FunctionParameter, ty, operands![])).collect();
        let (checkpoint, outer) = (self.ssa.checkpoint(), self.module.enter_region());
        let first = self.new_label();
        self.begin_block(first);
        let start = self.module.code.len();
        self.frame.result_type = self.module.type_of(id);
        self.frame.is_precise = declared.qualifiers.flags.intersects(Flags::PRECISE);
        for (&parameter, argument) in declared.parameters.iter().zip(arguments) {
            self.bind_parameter(parameter, argument);
        }
        if Some(function) == self.shader.main {
            self.initialize_globals();
            self.add_spelled_modes();
        }
        match declared.body {
            Some(body) => self.body(body),
            None => _ = self.unsupported(Type::Void, Need::Missing("calls of functions that are not defined")),
        }
        if !self.block.is_none() {
            self.leave_function(None);
        }
        self.module.statement(Op::FunctionEnd, operands![]);
        // SPIR-V wants every variable at the start of the first block. The next function gets a new frame.
        let finished = std::mem::take(&mut self.frame);
        self.module.code.splice(start..start, finished.locals);
        self.module.leave_region(outer);
        self.ssa.close(checkpoint);
    }

    fn bind_parameter(&mut self, parameter: VariableId, argument: Id) {
        let declared = &self.shader.variables[parameter];
        self.name(argument, None, declared.name);
        if !self.module.is_pointer(argument) && !declared.ty.is_opaque() {
            return self.initialize(parameter, Some(argument));
        } else if let (Type::Reference(_), Storage::In) = (declared.ty, declared.qualifiers.storage) {
            // The driver calls a function that decodes a tensor with a pointer.
            self.module.decorate(argument, None, Decoration::Aliased, None);
            let address = self.compute(Op::Bitcast, declared.ty, &[argument]);
            return self.initialize(parameter, Some(address));
        }
        self.variables[parameter.index()] = argument;
        if self.storage_of(parameter) == VariableStorage::Ssa {
            let is_read = declared.qualifiers.storage == Storage::InOut;
            let value = is_read.then(|| self.module.read(Op::Load, self.module.pointee(argument), &[argument]));
            self.initialize(parameter, value);
            self.frame.results.push((parameter, argument));
        }
    }

    /// Returns `value`, or zero from a function whose end is reached without a `return`.
    pub(super) fn leave_function(&mut self, value: Option<Id>) {
        for &(variable, pointer) in &self.frame.results {
            self.module.statement(Op::Store, operands![pointer, self.ssa.get(variable)]);
        }
        let result = self.frame.result_type;
        if self.module.op(result) == Op::TypeVoid {
            self.terminate(Op::Return, operands![]);
            return;
        }
        let value = value.unwrap_or_else(|| self.module.zero(result));
        if self.frame.is_precise {
            self.precise.push(value);
        }
        self.terminate(Op::ReturnValue, operands![value]);
    }

    /// A new `OpVariable` of the current function.
    pub(super) fn local(&mut self, ty: Id) -> Id {
        let pointer = self.pointer_type(StorageClass::Function, ty);
        let id = self.module.reserve(Purity::Read, Op::Variable, pointer);
        self.module.fill(id, operands![StorageClass::Function as u32]);
        self.frame.locals.push(id);
        id
    }

    pub(super) fn call(&mut self, expr: ExprId, function: FunctionId, arguments: List<ExprId>) -> Id {
        let (shader, declared) = (self.shader, &self.shader.functions[function]);
        if let Role::Instruction(id) = declared.role {
            return self.call_instruction(expr, declared, id, &shader.operands[arguments]);
        }
        // The first operand is the function, whose instance depends on the types of the others.
        let (mut operands, mut copies) = (vec![Id::NONE], Vec::<(AccessChain, Id, Type)>::new());
        for (&argument, &parameter) in shader.operands[arguments].iter().zip(&declared.parameters) {
            let (ty, storage) = (shader.variables[parameter].ty, shader.variables[parameter].qualifiers.storage);
            operands.push(if shader.base_type(ty).is_opaque() {
                let is_nonuniform = shader.variables[parameter].qualifiers.flags.intersects(Flags::NONUNIFORM);
                let chain = if is_nonuniform {
                    self.nonuniformly(|writer| writer.access_chain(argument))
                } else {
                    self.access_chain(argument)
                };
                // A pointer into a private variable cannot be an argument (SPIR-V 1.6, section 2.16.1).
                if shader.base_type(ty).is_traversal() && !chain.indices.is_empty() {
                    self.require_always(Need::Missing("calls that pass one of an array of ray queries or hit objects"));
                }
                // An acceleration structure may be made from its address.
                if let (Base::Value(value), Type::AccelerationStructure) = (chain.base, ty) {
                    value
                } else {
                    self.pointer(&chain)
                }
            } else if storage == Storage::In {
                self.value(argument)
            } else {
                // GLSL copies in and out, and evaluates the l-value once, at the call (GLSL 4.60, section 6.1.1).
                let (chain, spirv_type) = (self.access_chain(argument), self.ty(ty));
                let temporary = self.local(spirv_type);
                if storage == Storage::InOut {
                    let value = self.load(&chain);
                    let value = self.convert(value, shader.exprs[argument].ty, ty);
                    self.module.statement(Op::Store, operands![temporary, value]);
                }
                copies.push((chain, temporary, ty));
                temporary
            });
        }
        self.module.span = shader.exprs[expr].span;
        let types: Vec<Id> = operands[1..].iter().map(|&operand| self.module.type_of(operand)).collect();
        operands[0] = self.function(function, types.into_iter());
        let result = self.module.effect(Op::FunctionCall, self.module.type_of(operands[0]), &operands);
        for (chain, temporary, ty) in copies {
            let value = self.module.read(Op::Load, self.module.pointee(temporary), &[temporary]);
            self.store_converted(&chain, value, ty);
        }
        result
    }
}
