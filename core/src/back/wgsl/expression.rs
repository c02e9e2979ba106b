//! Expressions. Each function writes one and returns its precedence, and the caller adds parentheses if it needs them.

use glasswing_reflect::vocabulary::WgpuFeature;

use super::constant::Typing;
use super::writer::{Symbol, Writer};
use crate::ir::*;
use crate::language::Stage;

/// How tightly an expression binds. WGSL has no order among those that are `Loose`: they mix only in parentheses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    /// `&`, `|`, `^`, `&&` and `||`.
    Loose,
    /// `a < b`, which in a list could open a template that a later `>` closes.
    Less,
    Relational,
    Shift,
    Additive,
    Multiplicative,
    Unary,
    Primary,
}

/// Chromium takes 512 levels, and the spelling of one node may take several.
const MAX_OPEN_EXPRS: usize = 500;

impl Writer<'_, '_> {
    pub fn expr(&mut self, id: ExprId, typing: Typing) -> Precedence {
        self.open_exprs += 1;
        if self.open_exprs == MAX_OPEN_EXPRS {
            self.refuse(&format!("room for expressions that nest {MAX_OPEN_EXPRS} deep"));
        }
        let precedence = self.expr_by_kind(id, typing);
        self.open_exprs -= 1;
        precedence
    }

    fn expr_by_kind(&mut self, id: ExprId, typing: Typing) -> Precedence {
        let Expr { kind, ty, span, .. } = self.shader.exprs[id];
        self.span = span;
        match kind {
            ExprKind::Constant(numbers) => {
                let start = self.out.len();
                self.constant(ty, &self.shader.numbers[numbers], typing);
                return if self.out[start..].starts_with('-') { Precedence::Unary } else { Precedence::Primary };
            }
            ExprKind::Variable(_) | ExprKind::Index(..) | ExprKind::Member(..) => return self.load(id),
            ExprKind::Swizzle(base, swizzle) => {
                self.operand(base, Precedence::Primary, Typing::Concrete);
                self.put(".");
                self.out.extend(swizzle.lanes().iter().map(|&lane| char::from(b"xyzw"[usize::from(lane)])));
            }
            ExprKind::Unary(op, operand) => return self.prefix(op.text(), operand),
            ExprKind::Binary(op, left, right) => return self.binary(op, left, right),
            ExprKind::Select(condition, a, b) => self.call_with("select", &[b, a, condition]),
            ExprKind::Length(array) => {
                self.put("i32(arrayLength(&");
                self.place(array);
                self.put("))");
            }
            ExprKind::Convert(_) | ExprKind::Construct(_) => self.constructor(id),
            ExprKind::Call(function, arguments) => self.call(function, &self.shader.operands[arguments]),
            ExprKind::Builtin(builtin, arguments) => {
                return self.builtin(builtin, &self.shader.operands[arguments], ty);
            }
            ExprKind::CallSubroutine(_) | ExprKind::Function(_) => self.refuse("subroutines"),
            ExprKind::String(_) => self.ty(ty),
            ExprKind::Error | ExprKind::NullInitializer | ExprKind::Assign(..) | ExprKind::Sequence(..) => {
                self.context.report_internal_error(span, "lowering has left an expression that WGSL lacks");
            }
        }
        Precedence::Primary
    }

    /// Writes `id`, in parentheses unless it binds at least as tightly as `least`.
    pub fn operand(&mut self, id: ExprId, least: Precedence, typing: Typing) {
        let start = self.out.len();
        if self.expr(id, typing) < least {
            self.enclose(start);
        }
    }

    pub fn enclose(&mut self, start: usize) {
        self.out.insert(start, '(');
        self.put(")");
    }

    pub fn prefix(&mut self, op: &str, operand: ExprId) -> Precedence {
        self.put(op);
        let start = self.out.len();
        if self.expr(operand, Typing::Concrete) < Precedence::Unary || self.out[start..].starts_with('-') {
            self.enclose(start);
        }
        Precedence::Unary
    }

    pub fn is_literal(&self, id: ExprId) -> bool {
        let Expr { kind, ty, .. } = self.shader.exprs[id];
        matches!((kind, ty), (ExprKind::Constant(_), Type::Scalar(_)))
    }

    /// `==` and `!=` give one `bool` for two vectors.
    fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> Precedence {
        let ty = self.shader.exprs[left].ty;
        if ty.scalar().is_none() {
            self.ty(ty);
        }
        if !matches!((op, ty), (BinaryOp::Equal | BinaryOp::NotEqual, Type::Vector(..))) {
            return self.infix(op, left, right);
        }
        self.put(if op == BinaryOp::Equal { "all(" } else { "!all(" });
        self.infix(BinaryOp::Equal, left, right);
        self.put(")");
        if op == BinaryOp::Equal { Precedence::Primary } else { Precedence::Unary }
    }

    /// An operator that works on each component.
    pub fn infix(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> Precedence {
        use {BinaryOp::*, Precedence::*};
        // naga's `!=` is false on a NaN, where GLSL's is true.
        if op == NotEqual && self.shader.exprs[left].ty.scalar().is_some_and(Scalar::is_float) {
            self.put("!(");
            self.infix(Equal, left, right);
            self.put(")");
            return Unary;
        }
        let (own, least_left, least_right) = match op {
            Multiply | Divide | Remainder => (Multiplicative, Multiplicative, Unary),
            Add | Subtract => (Additive, Additive, Multiplicative),
            ShiftLeft | ShiftRight => (Shift, Unary, Unary),
            // In `a < b >> c`, the first `>` would close a template.
            BinaryOp::Less => (Precedence::Less, Shift, Additive),
            Greater | LessEqual | GreaterEqual | Equal | NotEqual | Xor => (Relational, Shift, Shift),
            BitAnd | BitXor | BitOr => (Loose, Unary, Unary),
            And | Or => (Loose, Precedence::Less, Precedence::Less),
        };
        let is_chain =
            own == Loose && matches!(self.shader.exprs[left].kind, ExprKind::Binary(inner, ..) if inner == op);
        let typing = if own == Shift || self.is_literal(right) { Typing::Concrete } else { Typing::Inferred };
        self.operand(left, if is_chain { Loose } else { least_left }, typing);
        self.out.extend([" ", if op == Xor { "!=" } else { op.text() }, " "]);
        let is_lazy = matches!(op, And | Or);
        let may_diverge = self.may_diverge;
        self.may_diverge |= is_lazy;
        self.operand(right, least_right, Typing::Inferred);
        self.may_diverge = may_diverge;
        own
    }

    /// Writes one of a list of arguments.
    pub fn argument(&mut self, id: ExprId, is_last: bool, typing: Typing) {
        let start = self.out.len();
        if self.expr(id, typing) <= Precedence::Less && !is_last && self.out[start..].contains(" < ") {
            self.enclose(start);
        }
        self.put(if is_last { "" } else { ", " });
    }

    /// A call of a function that WGSL declares.
    pub fn call_with(&mut self, name: &str, arguments: &[ExprId]) {
        self.out.extend([name, "("]);
        for (index, &argument) in arguments.iter().enumerate() {
            let scalar_of = |id: ExprId| self.shader.exprs[id].ty.scalar();
            let is_inferred =
                arguments.iter().any(|&other| !self.is_literal(other) && scalar_of(other) == scalar_of(argument));
            self.argument(
                argument,
                index + 1 == arguments.len(),
                if is_inferred { Typing::Inferred } else { Typing::Concrete },
            );
        }
        self.put(")");
    }

    /// Writes `id` as a value of the type `ty`, which has its shape.
    pub fn converted(&mut self, id: ExprId, ty: Type) {
        if self.shader.exprs[id].ty == ty || self.is_literal(id) && ty == Type::UINT && self.is_natural_number(id) {
            return self.operand(id, Precedence::Relational, Typing::Inferred);
        }
        self.ty(ty);
        self.put("(");
        self.expr(id, Typing::Concrete);
        self.put(")");
    }

    fn is_natural_number(&self, id: ExprId) -> bool {
        matches!(self.shader.exprs[id].kind, ExprKind::Constant(numbers) if self.shader.numbers.get(numbers, 0).integer() >= Some(0))
    }

    fn constructor(&mut self, id: ExprId) {
        let (shader, ty) = (self.shader, self.shader.exprs[id].ty);
        let arguments = shader.operands_of(id);
        let converts = arguments
            .iter()
            .any(|&argument| ty.scalar().is_some() && shader.exprs[argument].ty.scalar() != ty.scalar());
        match ty {
            Type::Vector(_, size)
                if self.is_minified && !converts && !arguments.iter().all(|&argument| self.is_literal(argument)) =>
            {
                self.put_number(format_args!("vec{size}"));
            }
            _ => self.ty(ty),
        }
        self.put("(");
        for (index, &argument) in arguments.iter().enumerate() {
            self.argument(
                argument,
                index + 1 == arguments.len(),
                if converts { Typing::Concrete } else { Typing::Inferred },
            );
        }
        self.put(")");
    }

    fn call(&mut self, function: FunctionId, arguments: &[ExprId]) {
        self.name(Symbol::Function(function));
        self.put("(");
        for (index, (&argument, &parameter)) in
            arguments.iter().zip(&self.shader.functions[function].parameters).enumerate()
        {
            let is_last = index + 1 == arguments.len();
            match self.shader.exprs[argument].kind {
                ExprKind::Variable(id) if self.is_pointer(parameter) => {
                    self.put(if self.is_pointer(id) { "" } else { "&" });
                    self.name(Symbol::Variable(id));
                    self.put(if is_last { "" } else { ", " });
                }
                _ => self.argument(argument, is_last, Typing::Inferred),
            }
        }
        self.put(")");
    }

    /// Whether it is an `out` or `inout` parameter.
    pub fn is_pointer(&self, id: VariableId) -> bool {
        let variable = &self.shader.variables[id];
        variable.origin == Origin::Parameter && variable.qualifiers.storage != Storage::In
    }

    /// The flags of the variable or member that `place` is, or is an element of.
    pub fn flags_of(&self, place: ExprId) -> Flags {
        match self.shader.exprs[place].kind {
            ExprKind::Variable(id) => self.shader.variables[id].qualifiers.flags,
            ExprKind::Index(base, _) => self.flags_of(base),
            ExprKind::Member(base, index) if let Type::Struct(id) = self.shader.exprs[base].ty => {
                self.shader.structs[id].members[index as usize].qualifiers.flags
            }
            _ => Flags::NONE,
        }
    }

    fn load(&mut self, place: ExprId) -> Precedence {
        let flags = self.flags_of(place);
        if !flags.contains(Flags::ATOMIC) || !matches!(self.shader.exprs[place].ty, Type::Scalar(_)) {
            return self.place(place);
        }
        self.put(if flags.contains(Flags::BROADCAST) { "workgroupUniformLoad(&" } else { "atomicLoad(&" });
        self.place(place);
        self.put(")");
        Precedence::Primary
    }

    /// Writes a variable or a part of one, without loading it.
    pub fn place(&mut self, place: ExprId) -> Precedence {
        let Expr { kind, span, .. } = self.shader.exprs[place];
        match kind {
            ExprKind::Variable(id) => return self.variable(id),
            ExprKind::Member(base, index) => {
                self.operand(base, Precedence::Primary, Typing::Concrete);
                let Type::Struct(id) = self.shader.exprs[base].ty else {
                    self.ty(self.shader.exprs[base].ty);
                    return Precedence::Primary;
                };
                self.put(".");
                self.member_name(id, index as usize);
            }
            ExprKind::Index(base, index) => {
                self.operand(base, Precedence::Primary, Typing::Concrete);
                self.require_indexing(base, index);
                self.put("[");
                match self.shader.exprs[index].ty {
                    Type::INT | Type::UINT => _ = self.expr(index, Typing::Inferred),
                    _ => self.converted(index, Type::INT),
                }
                self.put("]");
            }
            _ => return self.expr(place, Typing::Concrete),
        }
        self.span = span;
        Precedence::Primary
    }

    fn variable(&mut self, id: VariableId) -> Precedence {
        if self.is_pointer(id) {
            self.put("*");
            self.name(Symbol::Variable(id));
            return Precedence::Unary;
        }
        let variable = &self.shader.variables[id];
        if variable.qualifiers.storage != Storage::Out {
            if let (Origin::Builtin(builtin), Storage::Uniform) = (variable.origin, variable.qualifiers.storage) {
                self.refuse(&format!("`{}`", builtin.name()));
            }
            self.name(Symbol::Variable(id));
            return Precedence::Primary;
        }
        self.name(Symbol::Outputs);
        if let Some((_, member)) = self.outputs.iter().find(|output| output.0 == id).filter(|_| self.outputs.len() > 1)
        {
            self.out.extend([".", member]);
        }
        Precedence::Primary
    }

    /// An element of a binding array takes a feature, unless naga can see that all invocations pick the same one.
    fn require_indexing(&mut self, array: ExprId, index: ExprId) {
        let (shader, element) = (self.shader, self.shader.base_type(self.shader.exprs[array].ty));
        if !element.is_opaque() && shader.block(element).is_none() {
            return;
        }
        let mut is_uniform = true;
        shader.walk_expr(index, &mut |inner| {
            is_uniform &= match shader.exprs[inner].kind {
                ExprKind::Variable(id) => {
                    matches!(shader.variables[id].qualifiers.storage, Storage::Uniform | Storage::Const)
                }
                kind => !matches!(kind, ExprKind::Call(..) | ExprKind::Builtin(..)),
            };
        });
        let storage = shader.root_variable(array).map(|id| shader.variables[id].qualifiers.storage);
        match element {
            _ if is_uniform => {}
            Type::Image(Image { class: ImageClass::Storage, .. }) => {
                self.require(WgpuFeature::StorageTextureArrayNonUniformIndexing)
            }
            Type::Struct(_) if storage == Some(Storage::Uniform) => {
                self.require(WgpuFeature::UniformBufferBindingArrays)
            }
            _ => self.require(WgpuFeature::SampledTextureAndStorageBufferArrayNonUniformIndexing),
        }
    }

    pub fn is_fragment(&self) -> bool {
        self.shader.language.stage == Stage::Fragment
    }
}
