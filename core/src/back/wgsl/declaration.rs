//! Declarations at module scope.

use glasswing_reflect::vocabulary::WgpuFeature;

use super::constant::Typing;
use super::writer::{Draft, Symbol, Writer};
use crate::ir::memory::{Calculator, Extent, Rules, Standard};
use crate::ir::*;
use crate::language::builtins::Operation;

/// The most parameters that WGSL promises a function.
const MAX_PARAMETERS: usize = 255;

impl Writer<'_, '_> {
    pub fn declaration(&mut self, symbol: Symbol) -> Draft {
        match symbol {
            Symbol::Struct(id) => self.structure(id),
            Symbol::Function(id) => self.function(id),
            Symbol::Variable(id) => {
                self.global(id);
                self.put(";\n");
            }
            Symbol::OutputStruct => self.output_struct(),
            Symbol::Outputs => self.declare_outputs("var<private> "),
            Symbol::Attempt => {}
        }
        self.finish(symbol)
    }

    fn structure(&mut self, id: StructId) {
        self.put("struct ");
        self.name(Symbol::Struct(id));
        self.put(" {\n");
        for (index, member) in self.shader.structs[id].members.iter().enumerate() {
            self.span = member.span;
            self.member_name(id, index);
            self.put(": ");
            self.stored_type(member.ty, &member.qualifiers);
            self.put(",\n");
        }
        self.put("}\n");
    }

    fn function(&mut self, id: FunctionId) {
        let Function { result, ref parameters, span, .. } = self.shader.functions[id];
        // Its caller may be in control flow.
        (self.function, self.result, self.span, self.may_diverge) = (Some(id), result, span, true);
        if parameters.len() > MAX_PARAMETERS {
            self.refuse(&format!("functions with more than {MAX_PARAMETERS} parameters"));
        }
        self.put("fn ");
        self.name(Symbol::Function(id));
        self.put("(");
        for (index, &parameter) in parameters.iter().enumerate() {
            let is_pointer = self.is_pointer(parameter);
            self.put(if index > 0 { ", " } else { "" });
            self.name(Symbol::Variable(parameter));
            self.put(if is_pointer { ": ptr<function, " } else { ": " });
            self.ty(self.shader.variables[parameter].ty);
            self.put(if is_pointer { ">" } else { "" });
        }
        self.put(")");
        if result != Type::Void {
            self.put(" -> ");
            self.ty(result);
        }
        self.put(" {\n");
        self.function_body(id, result != Type::Void);
    }

    /// Writes the statements and the closing brace. GLSL lets a function with a result end without `return`.
    pub fn function_body(&mut self, id: FunctionId, has_result: bool) {
        let body = self.shader.functions[id].body.map_or(&[][..], |body| &self.shader.bodies[body]);
        self.statements(body);
        if has_result && !self.shader.always_meets(body, |kind| matches!(kind, StmtKind::Return(_))) {
            self.leave(None);
            self.put(";\n");
        }
        self.put("}\n");
    }

    pub fn named_constant(&mut self, id: VariableId) {
        let Variable { ty, value: Some(value), .. } = self.shader.variables[id] else { return };
        self.put("const ");
        self.name(Symbol::Variable(id));
        self.put(" = ");
        self.constant(ty, &self.shader.numbers[value], Typing::Suffixed);
    }

    fn global(&mut self, id: VariableId) {
        let Variable { ty, ref qualifiers, initializer, constancy, span, .. } = self.shader.variables[id];
        self.span = span;
        match (qualifiers.storage, constancy) {
            (_, Constancy::Fixed | Constancy::Device) => return self.named_constant(id),
            (_, Constancy::Pipeline) => {
                if let Some(constant_id) = qualifiers.layout.get(LayoutKey::ConstantId) {
                    if constant_id > u16::MAX.into() {
                        self.refuse("`constant_id` above 65535");
                    } else if ty.scalar().is_some_and(|scalar| scalar.bits() != 32 && scalar != Scalar::Float16) {
                        self.refuse(&format!("specialization constants of the type `{ty}`"));
                    }
                    self.put_number(format_args!("@id({constant_id}) "));
                }
                self.put("override ");
            }
            (Storage::Uniform | Storage::Buffer, _) => return self.resource(id),
            (Storage::Shared, _) => self.put("var<workgroup> "),
            _ => self.put("var<private> "),
        }
        self.name(Symbol::Variable(id));
        // A `shared` variable can start only as zero, which it does anyway.
        if let Some(value) = initializer.filter(|_| qualifiers.storage != Storage::Shared) {
            self.put(" = ");
            self.expr(value, Typing::Concrete);
        } else {
            self.put(": ");
            self.stored_type(ty, qualifiers);
        }
    }

    fn resource(&mut self, id: VariableId) {
        let (shader, global) = (self.shader, Global::new(self.shader, id));
        let Variable { ty, ref qualifiers, .. } = *global.variable;
        let element = shader.array(ty).map_or(ty, |array| array.element);
        if qualifiers.layout.has(LayoutKey::PushConstant) {
            self.put("var<immediate> ");
        } else {
            let Some((set, binding)) = qualifiers.layout.descriptor() else {
                // The type itself says what is lacking, if it is an atomic counter or holds a sampler.
                self.ty(element);
                return self.refuse("place for this uniform");
            };
            self.bind(id, (set, binding));
            self.put_number(format_args!("@group({set}) @binding({binding}) "));
            self.memory_attributes(global);
            self.put(match qualifiers.storage {
                _ if element.is_opaque() => "var ",
                Storage::Uniform => "var<uniform> ",
                _ if qualifiers.flags.contains(Flags::READONLY) => "var<storage> ",
                _ => "var<storage, read_write> ",
            });
        }
        self.name(Symbol::Variable(id));
        self.put(if element == ty { ": " } else { ": binding_array<" });
        match element {
            Type::Array(_) => self.refuse("arrays of arrays of resources"),
            _ => self.handle_type(element, qualifiers),
        }
        if let Some(array) = shader.array(ty) {
            self.add_directive("enable wgpu_binding_array;\n");
            self.fixed_length(ty, array.length);
        }
    }

    fn bind(&mut self, id: VariableId, descriptor: (u32, u32)) {
        let size = self.shader.block(self.shader.variables[id].ty).map_or(0, |block| self.least_size(block));
        // Vulkan lets one stage have two views of a binding.
        if self.bindings.insert(descriptor, size).is_some() {
            self.refuse("stages that use two resources at one binding");
        }
    }

    /// The size of a block by WGSL's rules, with one element in its runtime array.
    fn least_size(&self, block: StructId) -> u32 {
        let (mut calculator, rules) = (Calculator::new(self.shader), Rules::new(Standard::Std430));
        let mut members = self.shader.structs[block].members.iter();
        let (end, alignment) = members.by_ref().fold((0u32, 1), |(end, alignment), member| {
            let Extent { size, alignment: own, stride } = calculator.measure(member.ty, rules);
            (end.checked_next_multiple_of(own).unwrap_or(end).saturating_add(size.max(stride)), own.max(alignment))
        });
        end.checked_next_multiple_of(alignment).unwrap_or(end)
    }

    /// Without these, WGSL shows a write only to the work group, and only after a barrier.
    fn memory_attributes(&mut self, global: Global) {
        let flags = global.flags_with_members();
        if global.storage() != Storage::Buffer || flags.contains(Flags::READONLY) {
            return;
        }
        let mut has_atomics = false;
        for body in self.shader.function_bodies().filter(|_| flags.intersects(Flags::COHERENCE)) {
            self.shader.walk_body_exprs(body, &mut |expr| {
                has_atomics |= matches!(self.shader.exprs[expr].kind.operation(), Some(Operation::Atomic(_)));
            });
        }
        let is_all_atomic = global
            .block()
            .is_some_and(|block| block.members.iter().all(|member| member.qualifiers.flags.contains(Flags::ATOMIC)));
        if flags.contains(Flags::VOLATILE) && !is_all_atomic {
            self.require(WgpuFeature::MemoryDecorationVolatile);
            self.put("@volatile ");
        } else if has_atomics && !is_all_atomic {
            self.require(WgpuFeature::MemoryDecorationCoherent);
            self.put("@coherent ");
        }
    }
}
