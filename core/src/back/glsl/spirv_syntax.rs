//! The syntax that only Vulkan's GLSL for SPIR-V has: types with angle brackets, intrinsics and heap offsets.

use super::constant::ExprContext;
use super::expression::{ASSIGNMENT, SELECT};
use super::printer::Printer;
use crate::ir::*;
use crate::language::{Api, feature};

impl Printer<'_> {
    pub fn generic_type(&mut self, family: Generic, scalar: Scalar, id: ParametersId) {
        self.word(family.keyword());
        self.punct(b'<');
        if family.has_components() {
            self.component_type(scalar);
            self.comma();
        }
        for (index, &number) in self.shader.parameters[id].iter().enumerate() {
            if index > 0 {
                self.comma();
            }
            match (number, family, index) {
                // glslang takes no operator here that is not in brackets.
                (Length::Symbolic(expr, _), ..) => self.expression(expr, SELECT + 1 + BinaryOp::Multiply.precedence()),
                (_, Generic::TensorView, 1) => self.word(if number == Length::Fixed(0) { "false" } else { "true" }),
                _ => self.integer(number.known().unwrap_or(0).into(), ""),
            }
        }
        self.punct(b'>');
        self.space();
    }

    /// Without the extension that names it, a component type was spelled out with `spirv_type`.
    fn component_type(&mut self, scalar: Scalar) {
        if self.shader.language.allows(&feature::type_gate(Type::Scalar(scalar))) {
            return self.base_type(Type::Scalar(scalar));
        }
        let (bits, sign) = (scalar.bits(), u8::from(scalar.is_signed()));
        // The capabilities are `Float16`, `Float64`, `Int8`, `Int16` and `Int64`.
        self.word(&match (scalar.is_float(), bits) {
            (true, _) => format!("spirv_type(capabilities=[{}],id=22,{bits})", if bits == 16 { 9 } else { 10 }),
            (false, 8) => format!("spirv_type(capabilities=[39],id=21,8,{sign})"),
            _ => format!("spirv_type(capabilities=[{}],id=21,{bits},{sign})", if bits == 16 { 22 } else { 11 }),
        });
    }

    /// Writes `spirv_decorate(...)` or one of its like.
    pub fn intrinsic(&mut self, id: IntrinsicId) {
        let Intrinsic { kind, extensions, capabilities, set, number, operands } = &self.shader.intrinsics[id];
        self.word(kind.keyword());
        self.punct(b'(');
        let extensions = Vec::from_iter(extensions.iter().map(|&name| self.names.text(name).to_owned()));
        for (name, list) in
            [("extensions", extensions), ("capabilities", capabilities.iter().map(u32::to_string).collect())]
        {
            if !list.is_empty() {
                self.put(&format!("{name}=[{}],", list.join(",")));
            }
        }
        if let Some(set) = *set {
            self.put(&format!("set={},", self.names.text(set)));
        }
        let is_named = matches!(kind, IntrinsicKind::Instruction | IntrinsicKind::Type);
        self.put(&format!("{}{number}", if is_named { "id=" } else { "" }));
        for &operand in operands {
            self.comma();
            if is_named && matches!(operand, IntrinsicOperand::Constant(..) | IntrinsicOperand::Variable(_)) {
                self.word("spirv_id");
            }
            match operand {
                IntrinsicOperand::Literal(scalar, number) | IntrinsicOperand::Constant(scalar, number) => {
                    self.constant(Type::Scalar(scalar), &[number], ExprContext::Exact)
                }
                IntrinsicOperand::Variable(id) => self.use_name(self.symbols.variable(id)),
                IntrinsicOperand::Text(text) => self.put(self.names.text(text)),
                IntrinsicOperand::Type(ty) => {
                    self.base_type(self.shader.base_type(ty));
                    self.dimensions(ty);
                }
            }
        }
        self.punct(b')');
        self.space();
    }

    /// Writes the `heap_offset` of the block `id`, if that is no plain number. It overrides the layout ahead of it.
    pub fn heap_offset(&mut self, id: VariableId) {
        if let Some(&(_, offset)) = self.shader.modes.heap_offsets.iter().find(|entry| entry.0 == id) {
            self.word("layout(heap_offset=");
            self.expression(offset, ASSIGNMENT + 1);
            self.punct(b')');
        }
    }

    /// Writes the qualifiers that stand alone. They may name any constant, so they come last.
    pub fn lone_modes(&mut self) {
        for &id in &self.shader.modes.intrinsics {
            self.line();
            self.intrinsic(id);
            self.punct(b';');
        }
        if self.shader.modes.primitive_culling && self.shader.language.api == Api::Vulkan {
            self.line();
            self.word("layout(primitive_culling);");
        }
    }
}
