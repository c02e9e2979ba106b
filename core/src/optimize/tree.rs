//! Queries and small edits of the tree that several passes share.

use crate::ir::eval::convert;
use crate::ir::*;

/// No rewrite nests an expression deeper than this, which is well within what drivers take.
pub const MAX_EXPR_DEPTH: u32 = 64;
/// The same for statements.
pub const MAX_BODY_DEPTH: u32 = 32;

/// Whether a subexpression is evaluated whenever its statement is.
#[derive(Clone, Copy, PartialEq)]
pub enum Evaluation {
    Eager,
    /// It is within the right operand of `&&` or `||`, or an arm of `?:`.
    Lazy,
}

impl Evaluation {
    /// That of operand `index` of `parent`, given that of `parent`.
    pub fn of_operand(self, parent: &ExprKind, index: usize) -> Evaluation {
        if parent.is_lazy_operand(index) { Evaluation::Lazy } else { self }
    }
}

/// Whether `expr` is a constant node.
#[inline(always)]
pub fn is_constant(shader: &Shader, expr: ExprId) -> bool {
    matches!(shader.exprs[expr].kind, ExprKind::Constant(_))
}

/// The number that every component of a constant scalar or vector has.
pub fn splat_value(shader: &Shader, expr: ExprId) -> Option<Number> {
    let Expr { kind: ExprKind::Constant(list), ty: Type::Scalar(_) | Type::Vector(..), .. } = shader.exprs[expr] else {
        return None;
    };
    let numbers = &shader.numbers[list];
    numbers[1..].iter().all(|number| *number == numbers[0]).then_some(numbers[0])
}

/// Whether every component of a constant scalar or vector is `value`. `-0.0` is not 0.
pub fn is_number(shader: &Shader, expr: ExprId, value: i64) -> bool {
    match (splat_value(shader, expr), shader.exprs[expr].ty.scalar()) {
        (Some(number), Some(scalar)) => number == convert(Number::Int(value), scalar),
        _ => false,
    }
}

/// The value of a constant `bool`.
pub fn constant_bool(shader: &Shader, expr: ExprId) -> Option<bool> {
    if let Some(Number::Bool(value)) = splat_value(shader, expr) { Some(value) } else { None }
}

/// The value of a constant index.
pub fn constant_index(shader: &Shader, index: ExprId) -> Option<usize> {
    usize::try_from(splat_value(shader, index)?.integer()?).ok()
}

/// The variable at the root of `expr`, if that is an access chain whose indices are all constant.
pub fn access_chain_root(shader: &Shader, mut expr: ExprId) -> Option<VariableId> {
    loop {
        match shader.exprs[expr].kind {
            ExprKind::Variable(variable) => return Some(variable),
            ExprKind::Index(base, index) if is_constant(shader, index) => expr = base,
            ExprKind::Member(base, _) if !matches!(shader.exprs[base].ty, Type::Reference(_)) => expr = base,
            ExprKind::Swizzle(base, _) => expr = base,
            _ => return None,
        }
    }
}

/// Whether `expr` takes no work to evaluate, so that it may be repeated.
pub fn is_free(shader: &Shader, expr: ExprId) -> bool {
    is_constant(shader, expr) || access_chain_root(shader, expr).is_some()
}

/// Whether `expr` is `a && b`. Drivers have miscompiled `!(a && b)`, and Adreno's `if (a && b) discard;`, so no rewrite
/// introduces either.
pub fn is_conjunction(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Binary(BinaryOp::And, ..))
}

/// Whether `ty` is a scalar, vector or matrix of at least 32 bits. A shader may have narrower types for storage alone,
/// with no literals or arithmetic.
pub fn is_numeric(ty: Type) -> bool {
    matches!(ty.scalar(), Some(scalar) if scalar.bits() >= 32)
}

/// Whether `a op b` is `b op a`, given that it is componentwise.
pub fn is_commutative(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Add | BinaryOp::Multiply | BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor)
}

/// `+` for an increment, and `-` for a decrement.
pub fn step_operator(step: UnaryOp) -> BinaryOp {
    if matches!(step, UnaryOp::PreIncrement | UnaryOp::PostIncrement) { BinaryOp::Add } else { BinaryOp::Subtract }
}

/// `target op value`, which is what `target op= value` stores. It takes both as its operands.
pub fn updated_value(shader: &mut Shader, op: BinaryOp, target: ExprId, value: ExprId) -> ExprId {
    let precision = match op {
        // A shift has the precision of its left operand alone.
        BinaryOp::ShiftLeft | BinaryOp::ShiftRight => shader.exprs[target].precision,
        _ => shader.exprs[target].precision.max(shader.exprs[value].precision),
    };
    shader.exprs.add(Expr { kind: ExprKind::Binary(op, target, value), precision, ..shader.exprs[target] })
}

/// Whether `a op b` works on each component alone, and so is not a product with a matrix.
pub fn is_componentwise(op: BinaryOp, a: Type, b: Type) -> bool {
    op != BinaryOp::Multiply
        || !matches!(
            (a, b),
            (Type::Matrix(..), Type::Matrix(..) | Type::Vector(..)) | (Type::Vector(..), Type::Matrix(..))
        )
}

/// How deep `expr` nests, counting itself.
pub fn expr_depth(shader: &Shader, expr: ExprId) -> u32 {
    let operands = shader.exprs[expr].kind.operands();
    let mut deepest = 0;
    for index in 0..operands.count() {
        deepest = deepest.max(expr_depth(shader, operands.get(index, shader)));
    }
    deepest + 1
}

/// How deep the bodies of `statements` nest, counted no further than [`MAX_BODY_DEPTH`].
pub fn body_depth(shader: &Shader, statements: &[Stmt]) -> u32 {
    fn depth(shader: &Shader, statements: &[Stmt], room: u32) -> u32 {
        if room == 0 {
            return 0;
        }
        let inner = statements.iter().flat_map(|stmt| stmt.kind.bodies()).flatten();
        inner.map(|body| 1 + depth(shader, &shader.bodies[body], room - 1)).max().unwrap_or(0)
    }
    depth(shader, statements, MAX_BODY_DEPTH)
}

/// Whether control never reaches the end of `statements`, as far as [`MAX_BODY_DEPTH`] levels show.
pub fn ends_in_jump(shader: &Shader, statements: &[Stmt]) -> bool {
    fn jumps(shader: &Shader, statements: &[Stmt], room: u32) -> bool {
        statements.last().is_some_and(|last| match last.kind {
            StmtKind::Break | StmtKind::Continue | StmtKind::Return(_) | StmtKind::EndHit(_) => true,
            StmtKind::If { then, otherwise, .. } if room > 0 => {
                jumps(shader, &shader.bodies[otherwise], room - 1) && jumps(shader, &shader.bodies[then], room - 1)
            }
            // Under Vulkan's `demote` semantics and on some drivers, helper invocations run on past `discard`.
            _ => false,
        })
    }
    jumps(shader, statements, MAX_BODY_DEPTH)
}

/// Whether `stmt` is a `return` or has one within it.
pub fn has_return(shader: &Shader, stmt: &Stmt) -> bool {
    matches!(stmt.kind, StmtKind::Return(_))
        || stmt.kind.bodies().into_iter().flatten().any(|body| body_has_return(shader, body))
}

/// Whether there is a `return` anywhere within `body`.
pub fn body_has_return(shader: &Shader, body: BodyId) -> bool {
    shader.bodies[body].iter().any(|stmt| has_return(shader, stmt))
}

/// Whether `stmt` is `case` or `default`.
pub fn is_label(stmt: &Stmt) -> bool {
    matches!(stmt.kind, StmtKind::Case(_))
}

/// The variable that `stmt` declares.
pub fn declared_variable(stmt: &Stmt) -> Option<VariableId> {
    if let StmtKind::Declare(variable) = stmt.kind { Some(variable) } else { None }
}

/// Whether `variable`, or a member of it if it is a block, has one of `flags`.
pub fn has_any_flag(shader: &Shader, variable: &Variable, flags: Flags) -> bool {
    let members = shader.block(variable.ty).map_or(&[][..], |block| &shader.structs[block].members);
    variable.qualifiers.flags.intersects(flags)
        || members.iter().any(|member| member.qualifiers.flags.intersects(flags))
}

/// Makes the definition of `function` the last item, so that every global is in scope in it.
pub fn move_to_end(shader: &mut Shader, function: FunctionId) {
    shader.items.retain(|item| *item != Item::Function(function));
    shader.items.push(Item::Function(function));
}

/// Whether a local can hold a copy of a value of type `ty`.
pub fn can_copy(shader: &Shader, ty: Type) -> bool {
    let has_array_values = shader.language.allows(&crate::language::feature::ARRAY_VALUES.gate);
    // An array that a specialization constant sizes can have no initializer.
    let is_copyable = |array: Array| {
        has_array_values
            && !matches!(array.length, Length::Symbolic(size, _) if shader.constancy(size) == Constancy::Pipeline)
    };
    !shader.type_contains(ty, &|ty| {
        ty.is_opaque() || matches!(ty, Type::Spirv(_)) || shader.array(ty).is_some_and(|array| !is_copyable(array))
    })
}

/// Replaces each use of one of these variables, within `body`, with a copy of the expression that is paired with it.
pub fn substitute(shader: &mut Shader, body: BodyId, replacements: &[(VariableId, ExprId)]) {
    if replacements.is_empty() {
        return;
    }
    let mut found = Vec::new();
    shader.walk_body_exprs(body, &mut |expr| {
        if let ExprKind::Variable(variable) = shader.exprs[expr].kind
            && let Some(&(_, replacement)) = replacements.iter().find(|&&(replaced, _)| replaced == variable)
        {
            found.push((expr, replacement));
        }
    });
    for (expr, replacement) in found {
        let copy = shader.copy_expr(replacement);
        shader.replace_expr(expr, copy);
    }
}

/// Statements whose insertion waits until a pass ends, so that the positions in its analysis stay valid.
#[derive(Default)]
pub struct Insertions(Vec<(BodyId, usize, Stmt)>);

impl Insertions {
    /// Puts `stmt` ahead of the statement at `index`, and after what has been put there so far.
    pub fn add(&mut self, body: BodyId, index: usize, stmt: Stmt) {
        self.0.push((body, index, stmt));
    }

    /// Makes the insertions.
    pub fn apply(mut self, shader: &mut Shader) {
        self.0.sort_by_key(|&(body, index, _)| (body.index(), index));
        for group in self.0.chunk_by(|a, b| a.0 == b.0) {
            let body = &mut shader.bodies[group[0].0];
            let old = std::mem::replace(body, Vec::with_capacity(body.len() + group.len()));
            let mut copied = 0;
            for &(_, index, stmt) in group {
                body.extend_from_slice(&old[copied..index]);
                body.push(stmt);
                copied = index;
            }
            body.extend_from_slice(&old[copied..]);
        }
    }
}
