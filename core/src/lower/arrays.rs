//! Arrays as values. ES 1.00 and GLSL 1.10 cannot construct, initialize or assign a whole array, so that is done
//! element by element.
//!
//! ```glsl
//! float a[2] = float[](x, y);
//! // becomes
//! float a[2];
//! a[0] = x;
//! a[1] = y;
//! ```

use super::pass::Pass;
use crate::ir::*;
use crate::language::feature;
use crate::source::{Name, Span};

/// The most statements that one assignment may become. A larger one is left as it is, and the target refuses it.
const MAX_STATEMENTS: usize = 4096;

/// The most statements that are added to a whole shader.
const MAX_ADDED_STATEMENTS: usize = 1 << 16;

/// An array with more elements than this is copied by a loop.
const MAX_UNROLLED_LENGTH: u32 = 8;

pub fn holds_array(shader: &Shader, ty: Type) -> bool {
    shader.type_contains(ty, &|ty| matches!(ty, Type::Array(_)))
}

/// Sizes each implicitly sized array by its highest constant index, as the linker would have. ES has no such arrays.
pub fn size_implicit(pass: &mut Pass) {
    if !pass.loses(&feature::IMPLICIT_ARRAYS) {
        return;
    }
    let shader = &mut *pass.shader;
    for id in shader.variables.ids() {
        let Variable { ty, origin, usage, ref qualifiers, .. } = shader.variables[id];
        if let Some(Array { element, length: Length::Implicit }) = shader.array(ty)
            && !matches!(origin, Origin::Builtin(_))
            && !shader.is_per_vertex(qualifiers)
        {
            shader.variables[id].ty = shader.array_of(element, Length::Fixed(usage.least_length.max(1)));
        }
    }
    shader.refresh_types();
}

/// Folds reads of constant arrays at constant indices. A constructor that is indexed by a variable, as in `float[](1.0,
/// 2.0)[i]`, moves to a global, which later transforms fill element by element.
pub fn fold_constant_reads(pass: &mut Pass) {
    for id in pass.shader.exprs.ids() {
        let Expr { kind, ty, span, .. } = pass.shader.exprs[id];
        let (ExprKind::Index(base, _) | ExprKind::Member(base, _) | ExprKind::Binary(_, base, _)) = kind else {
            continue;
        };
        let Expr { kind: base_kind, ty: base_type, precision, .. } = pass.shader.exprs[base];
        let reads_constant_array = pass.shader.is_constant_expression(base)
            && holds_array(pass.shader, base_type)
            && !holds_array(pass.shader, ty);
        if !reads_constant_array || pass.fold(id) {
            continue;
        }
        let is_numeric = pass.shader.base_type(base_type).scalar().is_some();
        if matches!(base_kind, ExprKind::Construct(_)) && is_numeric && pass.fold(base) {
            let table = pass.add_global("table", base_type, Qualifiers { precision, ..Qualifiers::default() }, span);
            let value = pass.shader.copy_expr(base);
            pass.shader.variables[table].initializer = Some(value);
            pass.shader.exprs[base].kind = ExprKind::Variable(table);
        }
    }
}

/// Splits each initializer and assignment of an array, or of a struct that holds one.
pub fn lower(pass: &mut Pass) {
    let (temporary, counter) = (pass.name("copy"), pass.name("element"));
    let mut added = 0;
    pass.shader.rewrite_statements(&mut |shader, stmt, out| {
        if added > MAX_ADDED_STATEMENTS {
            return out.push(stmt);
        }
        let start = out.len();
        let mut splitter = ArraySplitter { shader, span: stmt.span, temporary, counter, out };
        match stmt.kind {
            StmtKind::Declare(id) => splitter.declare(id),
            _ => splitter.statement(stmt),
        }
        added += (out.len() - start).saturating_sub(1);
    });
}

/// Appends to `out` the statements that stand for one statement.
struct ArraySplitter<'a> {
    shader: &'a mut Shader,
    span: Span,
    temporary: Name,
    counter: Name,
    out: &'a mut Body,
}

impl ArraySplitter<'_> {
    fn declare(&mut self, id: VariableId) {
        self.out.push(Stmt { kind: StmtKind::Declare(id), span: self.span });
        if let Some(value) = self.shader.variables[id].initializer.filter(|&value| self.can_split(value)) {
            self.shader.detach_initializer(id);
            let target = self.shader.at(self.span).variable(id);
            self.assign(target, value);
        }
    }

    fn statement(&mut self, stmt: Stmt) {
        if let StmtKind::Expr(expr) = stmt.kind
            && let ExprKind::Assign(None, target, mut value) = self.shader.exprs[expr].kind
            && self.can_split(value)
            && self.is_repeatable_lvalue(target)
        {
            if !self.is_repeatable_lvalue(value) && !self.shader.is_constant_expression(value) {
                // The new elements may be made from the old ones.
                let (copy, _) = self.shader.at(self.span).local(self.temporary, value);
                self.declare(copy);
                value = self.shader.at(self.span).variable(copy);
            }
            return self.assign(target, value);
        }
        self.out.push(stmt);
    }

    fn can_split(&self, value: ExprId) -> bool {
        let Expr { kind, ty, .. } = self.shader.exprs[value];
        if ty.scalar().is_some() || !holds_array(self.shader, ty) {
            return false;
        }
        let statements = match kind {
            ExprKind::Construct(_) | ExprKind::Constant(_) => self.shader.component_count(ty),
            _ if self.is_repeatable_lvalue(value) => self.statements_to_copy(ty),
            _ => return false,
        };
        statements <= MAX_STATEMENTS
    }

    fn statements_to_copy(&self, ty: Type) -> usize {
        let count = self.shader.part_count(ty);
        let of_part = |index| self.shader.part_type(ty, index).map_or(0, |part| self.statements_to_copy(part));
        match ty {
            Type::Array(_) if count > MAX_UNROLLED_LENGTH => of_part(0),
            Type::Array(_) => of_part(0).saturating_mul(count as usize),
            Type::Struct(_) if holds_array(self.shader, ty) => (0..count).map(of_part).fold(0, usize::saturating_add),
            _ => 1,
        }
    }

    /// Whether `expr` is an l-value without side effects, which can be repeated for each element.
    fn is_repeatable_lvalue(&self, expr: ExprId) -> bool {
        let is_simple = |index| matches!(self.shader.exprs[index].kind, ExprKind::Constant(_) | ExprKind::Variable(_));
        match self.shader.exprs[expr].kind {
            ExprKind::Variable(_) => true,
            ExprKind::Member(base, _) => self.is_repeatable_lvalue(base),
            ExprKind::Index(base, index) => self.is_repeatable_lvalue(base) && is_simple(index),
            _ => false,
        }
    }

    fn assign(&mut self, target: ExprId, value: ExprId) {
        let Expr { kind, ty, .. } = self.shader.exprs[value];
        let count = match ty {
            Type::Array(id) if self.can_split(value) => self.shader.arrays[id].length.known().unwrap_or(0),
            Type::Struct(id) if self.can_split(value) => self.shader.structs[id].members.len() as u32,
            _ => return self.out.push(self.shader.at(self.span).assign(target, value)),
        };
        if matches!(ty, Type::Array(_)) && count > MAX_UNROLLED_LENGTH && self.is_repeatable_lvalue(value) {
            return self.copy_in_loop(target, value, count);
        }
        let mut start = 0;
        for index in 0..count {
            let lvalue = self.part(target, index);
            let part = match kind {
                ExprKind::Construct(arguments) => self.shader.operands.get(arguments, index as usize),
                ExprKind::Constant(numbers) => {
                    let ty = self.shader.exprs[lvalue].ty;
                    let numbers = numbers.part(start, self.shader.component_count(ty));
                    start += numbers.count();
                    self.shader.at(self.span).expr(ExprKind::Constant(numbers), ty)
                }
                _ => self.part(value, index),
            };
            self.assign(lvalue, part);
        }
    }

    fn copy_in_loop(&mut self, target: ExprId, value: ExprId, count: u32) {
        let (body, mut statements) = (self.shader.bodies.add(Body::new()), Body::new());
        let mut at = self.shader.at(self.span);
        let (counter, repeat) = at.counted_loop(self.counter, count, body);
        let [target, value] = [target, value].map(|array| {
            let index = at.variable(counter);
            at.element(array, index)
        });
        ArraySplitter { shader: self.shader, out: &mut statements, ..*self }.assign(target, value);
        self.shader.bodies[body] = statements;
        self.out.push(repeat);
    }

    fn part(&mut self, lvalue: ExprId, index: u32) -> ExprId {
        let copy = self.shader.copy_expr(lvalue);
        self.shader.at(self.span).part(copy, index)
    }
}
