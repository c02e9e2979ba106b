//! Puts a constant in a global: where a literal would lower the precision of an operation, or where one name for it is
//! shorter than spelling it each time.
//!
//! ```glsl
//! uniform mediump float a;
//! highp float big = 1000.5; color = vec4(a * big);
//! // is folded to `a * 1000.5`, which would be `mediump`, and so becomes
//! highp float constant = 1000.5;    // a global
//! color = vec4(a * constant);
//! ```

use std::collections::HashMap;

use crate::ir::*;
use crate::optimize::precision::{self, ContextPrecision, UNCONSTRAINED};
use crate::optimize::size::{constant_size, size_with_variable};
use crate::optimize::{Optimizer, tree};

/// The bytes that a name must save, because repeated text compresses well and a declaration does not.
const MIN_SAVING: usize = 12;

/// A scalar that is a multiple of one part in so many, as `2.` and `.25` are, is too short to be worth a name.
const SHORT_FRACTION: f64 = 8.0;
/// `lowp` holds a float from -1 to 1 that is a multiple of one part in so many (GLSL ES 3.20, section 4.7.1).
const LOWP_FRACTION: f64 = 256.0;
/// `lowp` holds every integer of a smaller magnitude.
const LOWP_INT_LIMIT: i128 = 128;

/// The constants that one global can stand for.
struct ConstantGroup {
    exprs: Vec<ExprId>,
    /// The precision that the global must have.
    precision: Option<Precision>,
    /// Whether literals would lose precision, so that there must be a global whatever its size.
    is_needed: bool,
    storage: Storage,
}

/// What may replace a literal at some place in the code.
#[derive(Clone, Copy, PartialEq)]
enum Requirement {
    AnyExpression,
    ConstantExpression,
}

/// What makes two constants share a global: the type, the bits, and the other fields of their group.
type GroupKey = (Type, Vec<u64>, Option<Precision>, bool, Storage);

#[derive(Default)]
struct ConstantGroups {
    /// In the order of the text, so that the output does not depend on the order of a hash map.
    list: Vec<ConstantGroup>,
    positions: HashMap<GroupKey, usize>,
}

impl Optimizer<'_> {
    pub(super) fn name_constants(&mut self) {
        let (shader, mut groups) = (&*self.shader, ConstantGroups::default());
        for value in shader.globals().filter_map(|id| shader.variables[id].initializer) {
            self.find_constants(value, UNCONSTRAINED, Requirement::ConstantExpression, &mut groups);
        }
        for body in self.usage.live_bodies(shader) {
            shader.walk_body(body, &mut |stmt| {
                for expr in shader.statement_exprs(&stmt.kind).into_iter().flatten() {
                    self.find_constants(
                        expr,
                        UNCONSTRAINED,
                        self.requirement_of_statement(&stmt.kind, expr),
                        &mut groups,
                    );
                }
            });
        }
        let mut items = Vec::new();
        for group in groups.list {
            let node = self.shader.exprs[group.exprs[0]];
            let ExprKind::Constant(list) = node.kind else { continue };
            let (size, count) = (constant_size(&self.shader.numbers[list], node.ty), group.exprs.len());
            if group.is_needed || size * count >= size_with_variable(size, node.ty, count) + MIN_SAVING {
                items.push(Item::Variable(self.name_constant(node, &group)));
            }
        }
        self.shader.items.splice(..0, items);
    }

    fn requirement_of_statement(&self, kind: &StmtKind, expr: ExprId) -> Requirement {
        let needs_constant = match *kind {
            StmtKind::Case(_) => true,
            // Appendix A of ES 1.00 wants constants in a loop's header, and this declaration may be its counter.
            StmtKind::Declare(_) if self.settings.is_es_100 => self.shader.is_constant_expression(expr),
            StmtKind::Declare(id) => self.shader.variables[id].qualifiers.storage == Storage::Const,
            StmtKind::Loop(_) => self.settings.is_es_100,
            _ => false,
        };
        if needs_constant { Requirement::ConstantExpression } else { Requirement::AnyExpression }
    }

    fn requirement_of_operand(&self, parent: &Expr, index: usize) -> Requirement {
        let needs_constant = match parent.kind {
            // ES 1.00 restricts every index, and later versions those of some arrays, such as arrays of samplers.
            ExprKind::Index(_, position) if index == 1 => {
                self.settings.is_es_100 || self.shader.is_constant_expression(position)
            }
            _ => self.shader.is_constant_argument(&parent.kind, index),
        };
        if needs_constant { Requirement::ConstantExpression } else { Requirement::AnyExpression }
    }

    fn name_constant(&mut self, node: Expr, group: &ConstantGroup) -> VariableId {
        let (shader, name) = (&mut *self.shader, self.names.intern("constant"));
        let qualifiers = Qualifiers { storage: group.storage, precision: group.precision, ..Qualifiers::default() };
        let mut variable = Variable::new(name, node.ty, qualifiers, Origin::Global, node.span);
        if let (Storage::Const, ExprKind::Constant(value)) = (group.storage, node.kind) {
            (variable.constancy, variable.value) = (Constancy::Fixed, Some(value));
        }
        let initializer = Some(shader.exprs.add(node));
        let variable = shader.variables.add(Variable { initializer, ..variable });
        self.effects.classify(variable, None);
        for &expr in &group.exprs {
            shader.exprs[expr].kind = ExprKind::Variable(variable);
        }
        variable
    }

    fn find_constants(
        &self,
        expr: ExprId,
        context: ContextPrecision,
        requirement: Requirement,
        groups: &mut ConstantGroups,
    ) {
        let shader = &*self.shader;
        let node = &shader.exprs[expr];
        if let ExprKind::Constant(_) = node.kind {
            return self.group_constant(expr, context, requirement, groups);
        }
        let operands = node.kind.operands();
        for index in 0..operands.count() {
            let operand = operands.get(index, shader);
            if let ExprKind::Variable(_) = shader.exprs[operand].kind {
                continue;
            }
            let context = if self.settings.has_precision && !self.is_exact_with(node, operand) {
                precision::operand_context(shader, node, index, context)
            } else {
                UNCONSTRAINED
            };
            let requirement = match requirement {
                Requirement::ConstantExpression => requirement,
                Requirement::AnyExpression => self.requirement_of_operand(node, index),
            };
            self.find_constants(operand, context, requirement, groups);
        }
    }

    /// Adds the constant `expr` to its group, if it needs a global or may gain from one.
    fn group_constant(
        &self,
        expr: ExprId,
        context: ContextPrecision,
        requirement: Requirement,
        groups: &mut ConstantGroups,
    ) {
        let (node, settings) = (&self.shader.exprs[expr], &self.settings);
        let ExprKind::Constant(list) = node.kind else { return };
        let numbers = &self.shader.numbers[list];
        let is_needed = settings.has_precision && node.precision > context && tree::is_numeric(node.ty);
        let may_be_shorter = requirement == Requirement::AnyExpression
            && settings.is_full
            && !settings.holds_values
            && settings.is_minified
            && node.ty.scalar() == Some(Scalar::Float)
            // The new global's name could clash with one in another unit.
            && !self.usage.is_partial
            && !matches!(numbers, [Number::Float(value)] if (value * SHORT_FRACTION).fract() == 0.0);
        if !is_needed && !may_be_shorter {
            return;
        }
        let precision = if !settings.has_precision {
            None
        } else if is_needed {
            node.precision
        } else {
            // The global takes the precision that the literal is used at, so the operation keeps its own.
            Some(context.map_or(settings.highest_precision, |context| context.min(settings.highest_precision)))
        };
        // Mesa ignores the precision of a `const`, so that serves only where nothing else can stand.
        let storage = if requirement == Requirement::ConstantExpression { Storage::Const } else { Storage::Plain };
        let bits = numbers.iter().map(|&number| eval::to_bits(number, Scalar::Double)).collect();
        let key = (node.ty, bits, precision, is_needed, storage);
        let position = *groups.positions.entry(key).or_insert(groups.list.len());
        match groups.list.get_mut(position) {
            Some(group) => group.exprs.push(expr),
            None => groups.list.push(ConstantGroup { exprs: vec![expr], precision, is_needed, storage }),
        }
    }

    /// Whether `operand` is a constant that every precision holds exactly, and `operation` only compares it.
    fn is_exact_with(&self, operation: &Expr, operand: ExprId) -> bool {
        let ExprKind::Constant(list) = self.shader.exprs[operand].kind else { return false };
        let is_small = |number: &Number| match *number {
            Number::Float(value) => value.abs() <= 1.0 && (value * LOWP_FRACTION).fract() == 0.0,
            _ => number.integer().is_none_or(|value| value.abs() < LOWP_INT_LIMIT),
        };
        matches!(operation.kind, ExprKind::Binary(..) if operation.ty == Type::BOOL)
            && self.shader.numbers[list].iter().all(is_small)
    }
}
