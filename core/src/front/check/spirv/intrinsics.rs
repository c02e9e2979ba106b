//! The arguments of the keywords of `GL_EXT_spirv_intrinsics`.

use crate::diagnostics::catalogue::check as code;
use crate::front::check::Checker;
use crate::ir::*;
use crate::source::Span;

impl Checker<'_, '_> {
    /// The number of an instruction, a capability or the like.
    pub fn spirv_number(&mut self, expr: ExprId) -> Option<u32> {
        let number = self.constant_integer(expr, "a number of SPIR-V")?;
        let number = u32::try_from(number).ok().filter(|_| self.constancy(expr) == Constancy::Fixed);
        if number.is_none() {
            self.error(code::BAD_ARGUMENT, self.span(expr), "this must be a fixed number that is not negative");
        }
        number
    }

    /// `expr` as an operand, which is written as an id or else as a literal.
    pub fn intrinsic_operand(&mut self, expr: ExprId, is_id: bool) -> Option<IntrinsicOperand> {
        self.read(expr);
        let value = self.constant(expr).filter(|_| self.constancy(expr) == Constancy::Fixed);
        match (self.shader.exprs[expr].kind, self.ty(expr), value.as_deref()) {
            (_, Type::Scalar(scalar), Some(&[number])) if is_id => Some(IntrinsicOperand::Constant(scalar, number)),
            (_, Type::Scalar(scalar), Some(&[number])) => Some(IntrinsicOperand::Literal(scalar, number)),
            (ExprKind::Variable(id), ..) if is_id && self.shader.variables[id].origin == Origin::Global => {
                Some(IntrinsicOperand::Variable(id))
            }
            (_, Type::Error, _) => None,
            _ => {
                let others = if is_id { ", or the name of a global" } else { "" };
                self.error(code::BAD_ARGUMENT, self.span(expr), format!("this must be a constant scalar{others}"));
                None
            }
        }
    }

    /// Stores `intrinsic`, which is written at `span`.
    pub fn add_intrinsic(&mut self, intrinsic: Intrinsic, span: Span) -> IntrinsicId {
        use IntrinsicKind::*;
        let is_opcode = matches!(intrinsic.kind, Instruction | Type) && intrinsic.set.is_none();
        let problem = match intrinsic.kind {
            _ if is_opcode && intrinsic.number > 0xffff => "takes an opcode, which has 16 bits",
            Instruction | StorageClass if !intrinsic.operands.is_empty() => "takes only one number",
            kind if kind != Instruction && intrinsic.set.is_some() => "takes no `set`",
            _ => return self.shader.intrinsic(intrinsic),
        };
        self.error(code::BAD_ARGUMENT, span, format!("`{}` {problem}", intrinsic.kind.keyword()));
        self.shader.intrinsic(intrinsic)
    }
}
