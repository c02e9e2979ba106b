//! In ES 1.00 an array is no value: it has no constructor, initializer or assignment. Those go element by element.

use super::pass::Pass;
use crate::ir::*;
use crate::language::feature;
use crate::source::{Name, Span};

/// The most statements that one assignment may become. A larger one stays, and is refused.
const MOST_STATEMENTS: usize = 4096;

/// The same for all the assignments of a shader.
const MOST_IN_SHADER: usize = 1 << 16;
/// An array with more elements than this is copied by a loop.
const LONGEST_UNROLLED: u32 = 8;

pub fn holds_array(shader: &Shader, ty: Type) -> bool {
    shader.type_contains(ty, &|ty| matches!(ty, Type::Array(_)))
}

/// Gives each array that a lone unit left without a size the least that it needs, which the linker would give it.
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

/// Folds what is read from a constant array at a constant place, while the arrays are still constants, and gives a
/// name to each constant array that is indexed where it is made.
pub fn settle_constants(pass: &mut Pass) {
    for id in pass.shader.exprs.ids() {
        let Expr { kind, ty, span, .. } = pass.shader.exprs[id];
        let (ExprKind::Index(base, _) | ExprKind::Member(base, _) | ExprKind::Binary(_, base, _)) = kind else {
            continue;
        };
        let Expr { kind: made, ty: whole, precision, .. } = pass.shader.exprs[base];
        if !pass.shader.is_constant_expression(base)
            || !holds_array(pass.shader, whole)
            || holds_array(pass.shader, ty)
            || pass.fold(id)
        {
            continue;
        }
        let is_of_numbers = pass.shader.base_type(whole).scalar().is_some();
        if matches!(made, ExprKind::Construct(_)) && is_of_numbers && pass.fold(base) {
            let table = pass.add_global("table", whole, Qualifiers { precision, ..Qualifiers::default() }, span);
            let value = pass.shader.copy_expr(base);
            pass.shader.variables[table].initializer = Some(value);
            pass.shader.exprs[base].kind = ExprKind::Variable(table);
        }
    }
}

pub fn lower(pass: &mut Pass) {
    let (temporary, counter) = (pass.name("copy"), pass.name("element"));
    let mut added = 0;
    pass.rewrite_statements(|shader, stmt, out| {
        let start = out.len();
        let mut splitter = Splitter { shader, span: stmt.span, temporary, counter, out };
        match stmt.kind {
            _ if added > MOST_IN_SHADER => out.push(stmt),
            StmtKind::Declare(id) => splitter.declare(id),
            _ => splitter.statement(stmt),
        }
        added += (out.len() - start).saturating_sub(1);
    });
}

struct Splitter<'a> {
    shader: &'a mut Shader,
    span: Span,
    temporary: Name,
    counter: Name,
    out: &'a mut Body,
}

impl Splitter<'_> {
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
            && self.is_place(target)
        {
            if !self.is_place(value) && !self.shader.is_constant_expression(value) {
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
        let statements = match kind {
            _ if ty.scalar().is_some() || !holds_array(self.shader, ty) => return false,
            ExprKind::Construct(_) | ExprKind::Constant(_) => self.shader.component_count(ty),
            _ if self.is_place(value) => self.statements_to_copy(ty),
            _ => return false,
        };
        statements <= MOST_STATEMENTS
    }

    fn statements_to_copy(&self, ty: Type) -> usize {
        let count = self.shader.part_count(ty);
        let of_part = |index| self.shader.part_type(ty, index).map_or(0, |part| self.statements_to_copy(part));
        match ty {
            Type::Array(_) if count > LONGEST_UNROLLED => of_part(0),
            Type::Array(_) => of_part(0).saturating_mul(count as usize),
            Type::Struct(_) if holds_array(self.shader, ty) => (0..count).map(of_part).fold(0, usize::saturating_add),
            _ => 1,
        }
    }

    /// Whether `expr` names the same storage however often it is written out.
    fn is_place(&self, expr: ExprId) -> bool {
        let is_simple = |index| matches!(self.shader.exprs[index].kind, ExprKind::Constant(_) | ExprKind::Variable(_));
        match self.shader.exprs[expr].kind {
            ExprKind::Variable(_) => true,
            ExprKind::Member(base, _) => self.is_place(base),
            ExprKind::Index(base, index) => self.is_place(base) && is_simple(index),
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
        if matches!(ty, Type::Array(_)) && count > LONGEST_UNROLLED && self.is_place(value) {
            return self.copy_in_loop(target, value, count);
        }
        let mut start = 0;
        for index in 0..count {
            let place = self.part(target, index);
            let part = match kind {
                ExprKind::Construct(arguments) => self.shader.operands.get(arguments, index as usize),
                ExprKind::Constant(numbers) => {
                    let ty = self.shader.exprs[place].ty;
                    let numbers = numbers.part(start, self.shader.component_count(ty));
                    start += numbers.count();
                    self.shader.at(self.span).expr(ExprKind::Constant(numbers), ty)
                }
                _ => self.part(value, index),
            };
            self.assign(place, part);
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
        Splitter { shader: self.shader, out: &mut statements, ..*self }.assign(target, value);
        self.shader.bodies[body] = statements;
        self.out.push(repeat);
    }

    fn part(&mut self, place: ExprId, index: u32) -> ExprId {
        let copy = self.shader.copy_expr(place);
        self.shader.at(self.span).part(copy, index)
    }
}
