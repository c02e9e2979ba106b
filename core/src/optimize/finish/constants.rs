//! Puts a constant in a global: where a literal would lower the precision of an operation, or where one name for it is
//! shorter than spelling it each time.

use std::collections::HashMap;

use crate::ir::*;
use crate::optimize::precision::{self, ANY, Floor};
use crate::optimize::size::{constant_size, declaration_size};
use crate::optimize::{Optimizer, tree};

/// The bytes that a name must save, because repeated text compresses well and a declaration does not.
const LEAST_GAIN: usize = 12;

/// The places of one value.
struct Group {
    exprs: Vec<ExprId>,
    /// The precision that a variable in these places must have.
    precision: Option<Precision>,
    is_needed: bool,
    storage: Storage,
}

/// What a place in the code can take in the stead of a literal.
#[derive(Clone, Copy, PartialEq)]
enum Demand {
    Anything,
    /// Only a constant expression.
    Constant,
}

/// What makes two constants share a variable.
type Key = (Type, Vec<u64>, Option<Precision>, bool, Storage);

#[derive(Default)]
struct Groups {
    list: Vec<Group>,
    positions: HashMap<Key, usize>,
}

impl Optimizer<'_> {
    pub(super) fn name_constants(&mut self) {
        let (shader, mut groups) = (&*self.shader, Groups::default());
        for value in shader.globals().filter_map(|id| shader.variables[id].initializer) {
            self.find_constants(value, ANY, Demand::Constant, &mut groups);
        }
        for body in self.census.order.iter().filter_map(|&function| shader.functions[function].body) {
            shader.walk_body(body, &mut |stmt| {
                for expr in shader.statement_exprs(&stmt.kind).into_iter().flatten() {
                    self.find_constants(expr, ANY, self.demand_of_statement(&stmt.kind, expr), &mut groups);
                }
            });
        }
        let mut items = Vec::new();
        for group in groups.list {
            let node = self.shader.exprs[group.exprs[0]];
            let ExprKind::Constant(list) = node.kind else { continue };
            let (size, count) = (constant_size(&self.shader.numbers[list], node.ty), group.exprs.len());
            if group.is_needed || size * count >= size + declaration_size(node.ty) + count + LEAST_GAIN {
                items.push(Item::Variable(self.name_constant(node, &group)));
            }
        }
        self.shader.items.splice(..0, items);
    }

    fn demand_of_statement(&self, kind: &StmtKind, expr: ExprId) -> Demand {
        let needs_constant = match *kind {
            StmtKind::Case(_) => true,
            // Appendix A of ES 1.00 wants constants in a loop's header, and this declaration may be its counter.
            StmtKind::Declare(_) if self.settings.is_es_100 => self.shader.is_constant_expression(expr),
            StmtKind::Declare(id) => self.shader.variables[id].qualifiers.storage == Storage::Const,
            StmtKind::Loop(_) => self.settings.is_es_100,
            _ => false,
        };
        if needs_constant { Demand::Constant } else { Demand::Anything }
    }

    fn demand_of_operand(&self, parent: &Expr, index: usize) -> Demand {
        let needs_constant = match parent.kind {
            ExprKind::Index(_, position) if index == 1 => {
                self.settings.is_es_100 || self.shader.is_constant_expression(position)
            }
            _ => self.shader.is_constant_argument(&parent.kind, index),
        };
        if needs_constant { Demand::Constant } else { Demand::Anything }
    }

    fn name_constant(&mut self, node: Expr, group: &Group) -> VariableId {
        let (shader, name) = (&mut *self.shader, self.names.intern("constant"));
        let qualifiers = Qualifiers { storage: group.storage, precision: group.precision, ..Qualifiers::default() };
        let mut variable = Variable::new(name, node.ty, qualifiers, Origin::Global, node.span);
        if let (Storage::Const, ExprKind::Constant(value)) = (group.storage, node.kind) {
            (variable.constancy, variable.value) = (Constancy::Fixed, Some(value));
        }
        let initializer = Some(shader.exprs.add(node));
        let variable = shader.variables.add(Variable { initializer, ..variable });
        self.effects.place_local(variable, None);
        group.exprs.iter().for_each(|&expr| shader.exprs[expr].kind = ExprKind::Variable(variable));
        variable
    }

    fn find_constants(&self, expr: ExprId, floor: Floor, demand: Demand, groups: &mut Groups) {
        let (shader, settings) = (&*self.shader, &self.settings);
        let node = &shader.exprs[expr];
        if let ExprKind::Constant(list) = node.kind {
            let numbers = &shader.numbers[list];
            let is_needed = settings.has_precision && node.precision > floor && tree::is_numeric(node.ty);
            let is_shared = demand == Demand::Anything
                && settings.is_full
                && settings.is_minified
                && node.ty.scalar() == Some(Scalar::Float)
                && !self.census.is_open
                && !matches!(numbers, [Number::Float(value)] if (value * 8.0).fract() == 0.0);
            if is_needed || is_shared {
                // A name for a literal has the precision that the literal is used at, which then stays as it is.
                let own = if is_needed { node.precision } else { floor.map(|it| it.min(settings.highest_precision)) };
                let precision = own.or(Some(settings.highest_precision)).filter(|_| settings.has_precision);
                let bits = numbers.iter().map(|&number| crate::ir::eval::to_bits(number, Scalar::Double)).collect();
                // Mesa ignores the precision of a `const`, so that serves only where nothing else can stand.
                let storage = if demand == Demand::Constant { Storage::Const } else { Storage::Plain };
                let position = *groups
                    .positions
                    .entry((node.ty, bits, precision, is_needed, storage))
                    .or_insert(groups.list.len());
                match groups.list.get_mut(position) {
                    Some(group) => group.exprs.push(expr),
                    None => groups.list.push(Group { exprs: vec![expr], precision, is_needed, storage }),
                }
            }
            return;
        }
        let operands = node.kind.operands();
        for index in 0..operands.count() {
            let operand = operands.get(index, shader);
            let floor = if settings.has_precision && !self.is_exact_with(node, operand) {
                precision::floor(shader, node, index, floor)
            } else {
                ANY
            };
            let demand = if demand == Demand::Constant { demand } else { self.demand_of_operand(node, index) };
            self.find_constants(operand, floor, demand, groups);
        }
    }

    /// Whether `operand` is a constant that every precision holds, in an operation that only compares or moves values.
    fn is_exact_with(&self, operation: &Expr, operand: ExprId) -> bool {
        let ExprKind::Constant(list) = self.shader.exprs[operand].kind else { return false };
        let is_small = |number: &Number| match *number {
            Number::Float(value) => value.abs() <= 1.0 && (value * 256.0).fract() == 0.0,
            _ => number.integer().is_none_or(|value| value.abs() < 128),
        };
        matches!(operation.kind, ExprKind::Binary(..) if operation.ty == Type::BOOL)
            && self.shader.numbers[list].iter().all(is_small)
    }
}
