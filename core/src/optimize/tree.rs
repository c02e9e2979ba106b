//! Small questions about the tree, and small ways to add to it.

use crate::ir::eval::convert;
use crate::ir::*;

/// No rewrite nests an expression deeper than this, which is well within what drivers take.
pub const MAX_EXPR_DEPTH: u32 = 64;
/// The same for statements.
pub const MAX_BODY_DEPTH: u32 = 32;

/// The lanes of a vector in order, from which a run of them is cut.
pub const LANES: [u8; 4] = [0, 1, 2, 3];

/// Whether `expr` is a constant node.
#[inline(always)]
pub fn is_constant(shader: &Shader, expr: ExprId) -> bool {
    matches!(shader.exprs[expr].kind, ExprKind::Constant(_))
}

/// The number that every component of a constant scalar or vector has.
pub fn uniform_number(shader: &Shader, expr: ExprId) -> Option<Number> {
    let Expr { kind: ExprKind::Constant(list), ty: Type::Scalar(_) | Type::Vector(..), .. } = shader.exprs[expr] else {
        return None;
    };
    let numbers = &shader.numbers[list];
    numbers[1..].iter().all(|number| *number == numbers[0]).then_some(numbers[0])
}

/// Whether every component of a constant scalar or vector is `value`. `-0.0` is not 0.
pub fn is_number(shader: &Shader, expr: ExprId, value: i64) -> bool {
    match (uniform_number(shader, expr), shader.exprs[expr].ty.scalar()) {
        (Some(number), Some(scalar)) => number == convert(Number::Int(value), scalar),
        _ => false,
    }
}

/// The value of a constant `bool`.
pub fn truth(shader: &Shader, expr: ExprId) -> Option<bool> {
    if let Some(Number::Bool(value)) = uniform_number(shader, expr) { Some(value) } else { None }
}

/// The value of a constant index.
pub fn position(shader: &Shader, index: ExprId) -> Option<usize> {
    usize::try_from(uniform_number(shader, index)?.integer()?).ok()
}

/// The variable that `expr` is, or is a fixed part of. Reading such a path costs nothing.
pub fn path_root(shader: &Shader, mut expr: ExprId) -> Option<VariableId> {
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
    is_constant(shader, expr) || path_root(shader, expr).is_some()
}

/// Whether `expr` is `a && b`. Drivers have miscompiled that under `!` and ahead of `discard`, so none is put there.
#[inline(always)]
pub fn is_conjunction(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Binary(BinaryOp::And, ..))
}

/// Whether `ty` is a scalar, vector or matrix that every shader which mentions it can also compute with.
#[inline(always)]
pub fn is_numeric(ty: Type) -> bool {
    matches!(ty.scalar(), Some(scalar) if scalar.bits() >= 32)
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
    let (mut deepest, mut index) = (0, 0);
    while index < operands.count() {
        deepest = deepest.max(expr_depth(shader, operands.get(index, shader)));
        index += 1;
    }
    deepest + 1
}

/// How deep the bodies of `statements` nest, counted no further than [`MAX_BODY_DEPTH`].
pub fn body_depth(shader: &Shader, statements: &[Stmt]) -> u32 {
    fn depth(shader: &Shader, statements: &[Stmt], room: u32) -> u32 {
        let inner = statements.iter().filter(|_| room > 0).flat_map(|stmt| stmt.kind.bodies()).flatten();
        inner.map(|body| 1 + depth(shader, &shader.bodies[body], room - 1)).max().unwrap_or(0)
    }
    depth(shader, statements, MAX_BODY_DEPTH)
}

/// Whether control never reaches the end of `statements`, as far as [`MAX_BODY_DEPTH`] levels show.
pub fn ends_in_jump(shader: &Shader, statements: &[Stmt]) -> bool {
    fn jumps(shader: &Shader, statements: &[Stmt], room: u32) -> bool {
        statements.last().is_some_and(|last| match last.kind {
            StmtKind::Break | StmtKind::Continue | StmtKind::Return(_) => true,
            StmtKind::If { then, otherwise, .. } if room > 0 => {
                jumps(shader, &shader.bodies[otherwise], room - 1) && jumps(shader, &shader.bodies[then], room - 1)
            }
            // Under Vulkan's `demote` semantics and on some drivers, helper invocations run on past `discard`.
            _ => false,
        })
    }
    jumps(shader, statements, MAX_BODY_DEPTH)
}

/// Whether a local can hold a copy of a value of type `ty`.
pub fn can_copy(shader: &Shader, ty: Type) -> bool {
    let has_array_values = shader.language.allows(&crate::language::feature::ARRAY_VALUES.gate);
    // An array that a specialization constant sizes can have no initializer.
    let is_copyable = |array: Array| {
        has_array_values
            && !matches!(array.length, Length::Symbolic(size, _) if shader.constancy(size) == Constancy::Pipeline)
    };
    !shader.type_contains(ty, &|ty| ty.is_opaque() || shader.array(ty).is_some_and(|array| !is_copyable(array)))
}

/// Puts a copy of its path in the place of each mention, within `body`, of one of these variables.
pub fn substitute(shader: &mut Shader, body: BodyId, paths: &[(VariableId, ExprId)]) {
    if paths.is_empty() {
        return;
    }
    let mut found = Vec::new();
    shader.walk_body_exprs(body, &mut |expr| {
        if let ExprKind::Variable(variable) = shader.exprs[expr].kind {
            found.extend(paths.iter().find(|it| it.0 == variable).map(|it| (expr, it.1)));
        }
    });
    for (expr, path) in found {
        let copy = shader.copy_expr(path);
        shader.exprs[expr] = shader.exprs[copy];
    }
}

/// Statements that wait to be put ahead of others, so that positions stay true until a pass ends.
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
