//! Rewrites each access to a block or variable that the plan replaces.

use super::address::{Address, Region, with_constant};
use super::plan::{Home, Plan};
use super::words::WordAccess;
use crate::ir::*;
use crate::language::builtins::{Atomic, Builtin, Operation};
use crate::lower::pass::Pass;

pub fn rewrite(pass: &mut Pass, plan: &Plan) {
    let roots = Vec::from_iter(pass.shader.defined_functions().into_iter().flat_map(|id| pass.shader.roots_of(id)));
    let mut rewriter = Rewriter { plan, access: WordAccess::new(pass) };
    roots.into_iter().for_each(|root| rewriter.expr(root));
}

struct Rewriter<'a, 'p, 'o> {
    plan: &'a Plan,
    access: WordAccess<'a, 'p, 'o>,
}

impl<'a> Rewriter<'a, '_, '_> {
    fn shader(&mut self) -> &mut Shader {
        self.access.pass.shader
    }

    fn expr(&mut self, expr: ExprId) {
        let Expr { kind, span, .. } = self.shader().exprs[expr];
        let (operands, is_path) =
            (kind.operands(), !matches!(kind, ExprKind::Swizzle(_, swizzle) if swizzle.lanes().len() > 1));
        let uses_place = matches!(kind, ExprKind::Assign(..) | ExprKind::Length(_))
            || matches!(kind.operation(), Some(Operation::Atomic(_)));
        let path = if uses_place { operands.get(0, self.shader()) } else { expr };
        let Some((region, address)) = is_path.then(|| self.address(path)).flatten() else {
            // `address` has seen to the indices of a path that it knows.
            for index in 0..operands.count() {
                let operand = operands.get(index, self.shader());
                self.expr(operand);
            }
            return self.move_member(expr);
        };
        for operand in self.shader().operands_of(expr).into_iter().skip(1).filter(|_| uses_place) {
            self.expr(operand);
        }
        self.access.span = span;
        let new = match kind {
            ExprKind::Assign(op, _, mut value) => {
                if let Some(op) = op {
                    let source = address.copy(self.shader());
                    let old = self.access.load(region, source);
                    value = self.access.at().expr(ExprKind::Binary(op, old, value), address.ty);
                }
                self.access.store(region, address, value)
            }
            ExprKind::Length(_) => self.runtime_length(region, address),
            ExprKind::Builtin(builtin, _) => self.atomic(expr, builtin, region, address),
            _ => self.access.load(region, address),
        };
        self.shader().replace_expr(expr, new);
    }

    /// If `expr` is a member of a replaced block, or a replaced variable: its new variable, its block's index and its home.
    fn home(&mut self, expr: ExprId) -> Option<(VariableId, Option<ExprId>, Home)> {
        let (plan, exprs) = (self.plan, &self.shader().exprs);
        let (holder, member) = match exprs[expr].kind {
            ExprKind::Member(block, member) => (block, Some(member)),
            _ => (expr, None),
        };
        let (root, block_index) = match exprs[holder].kind {
            ExprKind::Index(array, index) if member.is_some() => (array, Some(index)),
            _ => (holder, None),
        };
        let ExprKind::Variable(root) = exprs[root].kind else { return None };
        let replacement = plan.variables.get(&root)?;
        let home = *replacement.homes.get(member.unwrap_or(0) as usize)?;
        (home.member.is_some() == member.is_some()).then_some((replacement.variable, block_index, home))
    }

    /// Points a member that has kept its type to its place in the new block.
    fn move_member(&mut self, expr: ExprId) {
        if let Some((variable, index, Home { member: Some(member), .. })) = self.home(expr) {
            let span = self.shader().exprs[expr].span;
            let mut at = self.shader().at(span);
            let variable = at.variable(variable);
            let block = index.map_or(variable, |index| at.element(variable, index));
            self.shader().exprs[expr].kind = ExprKind::Member(block, member);
        }
    }

    /// Where `path` lies, if that is in words. Then its indices have been rewritten.
    fn address(&mut self, path: ExprId) -> Option<(Region, Address)> {
        let Expr { kind, ty, span, .. } = self.shader().exprs[path];
        if let Some((variable, block_index, home)) = self.home(path) {
            let (words, offset, rules) = home.words?;
            let shader = self.shader();
            let is_specialized =
                |part| shader.array(part).is_some() && shader.length_constancy(part) == Constancy::Pipeline;
            let is_open = matches!(words.length, Some(Length::Symbolic(..) | Length::Runtime)) && offset == 0;
            let fixed_part = shader.array(ty).filter(|_| is_open).map_or(ty, |array| array.element);
            if shader.type_contains(fixed_part, &is_specialized) {
                self.access
                    .pass
                    .context
                    .refuse_for_wgpu(span, "arrays in this place whose length is a specialization constant");
            }
            block_index.into_iter().for_each(|index| self.expr(index));
            let region = Region { variable, block_index, member: home.member, words };
            return Some((region, Address { ty, rules, lane_stride: None, offset, dynamic: None }));
        }
        let (ExprKind::Member(base, _) | ExprKind::Index(base, _) | ExprKind::Swizzle(base, _)) = kind else {
            return None;
        };
        let (region, whole) = self.address(base)?;
        if let ExprKind::Index(_, index) = kind {
            self.expr(index);
        }
        let (shader, layouts) = (&mut *self.access.pass.shader, &mut self.access.layouts);
        let part = match kind {
            ExprKind::Member(_, index) => whole.part(shader, layouts, index),
            ExprKind::Swizzle(_, swizzle) => whole.part(shader, layouts, swizzle.lanes()[0].into()),
            _ => whole.element(shader, layouts, kind.operands().get(1, shader)),
        };
        Some((region, part))
    }

    /// How many elements fit in the words that the bound buffer has.
    fn runtime_length(&mut self, region: Region, array: Address) -> ExprId {
        let (span, unit_size) = (self.access.span, region.words.unit_size());
        let words = region.variable_expr(self.shader(), span);
        let (_, stride) = array.first_element(self.access.pass.shader, &mut self.access.layouts);
        let mut at = self.access.at();
        let length = at.expr(ExprKind::Length(words), Type::INT);
        let mut length = at.convert(length, Type::UINT);
        for (op, constant, neutral) in
            [(BinaryOp::Subtract, array.offset / unit_size, 0), (BinaryOp::Divide, stride / unit_size, 1)]
        {
            if constant != neutral {
                length = with_constant(&mut at, op, length, constant);
            }
        }
        at.convert(length, Type::INT)
    }

    fn atomic(&mut self, call: ExprId, builtin: Builtin, region: Region, address: Address) -> ExprId {
        let (mut arguments, result) = (self.shader().operands_of(call), self.shader().exprs[call].ty);
        let is_arithmetic = match builtin.operation() {
            Operation::Atomic(Atomic::Min | Atomic::Max) => true,
            Operation::Atomic(Atomic::Load | Atomic::Store | Atomic::Exchange) => false,
            _ => region.words.scalar().is_float() || address.ty.scalar().is_some_and(Scalar::is_float),
        };
        let ty = region.words.unit;
        let Some(place) = self.access.place(region, address).filter(|_| ty == address.ty || !is_arithmetic) else {
            self.access
                .pass
                .context
                .refuse_for_wgpu(self.access.span, "atomic operations of two types on one array or struct");
            return call;
        };
        arguments[0] = place;
        let values = match builtin.operation() {
            Operation::Atomic(Atomic::Load) => 0,
            Operation::Atomic(Atomic::CompSwap) => 2,
            _ => 1,
        };
        for value in &mut arguments[1..=values] {
            *value = self.access.reinterpret(*value, ty);
        }
        let call = self.access.at().builtin(builtin, &arguments, if result == Type::Void { result } else { ty });
        self.access.reinterpret(call, result)
    }
}
