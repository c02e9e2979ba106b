//! Which expressions have side effects, and which cannot stay expressions.

use crate::ir::*;
use crate::language::Stage;
use crate::language::builtins::{Atomic, Builtin, Effect, ImageAccess, Lookup, Operation};

bitflags::bitflags! {
    /// What holds of an expression or of something within it.
    #[derive(Clone, Copy)]
    pub struct Traits: u8 {
        const EFFECTS = 1;
        /// Part of it has to become a statement.
        const STATEMENTS = 2;
        /// It is not to be evaluated unless the source does so: it is slow, or its index may be out of range.
        const GUARDED = 4;
        const CALLS = 8;
    }
}

/// The traits that expressions had before they were rewritten.
pub struct Classifier {
    exprs: Vec<Option<Traits>>,
    /// Whether a call of each function has side effects, beyond writing its arguments.
    functions: Vec<Option<bool>>,
}

impl Classifier {
    pub fn new(shader: &Shader) -> Classifier {
        Classifier { exprs: vec![None; shader.exprs.count()], functions: vec![None; shader.functions.count()] }
    }

    pub fn traits(&mut self, shader: &Shader, expr: ExprId) -> Traits {
        if let Some(&Some(known)) = self.exprs.get(expr.index()) {
            return known;
        }
        let Expr { kind, ty, .. } = shader.exprs[expr];
        let (operands, mut first, mut others) = (kind.operands(), Traits::empty(), Traits::empty());
        let mut writes = false;
        for index in 0..operands.count() {
            *if index == 0 { &mut first } else { &mut others } |= self.traits(shader, operands.get(index, shader));
            writes |= shader.writes_operand(&kind, index);
        }
        let mut traits = first | others;
        let needs_statements = match kind {
            ExprKind::Sequence(..) => true,
            ExprKind::Select(..) => !can_select(ty, others) || first.contains(Traits::EFFECTS),
            // The call may hold a barrier, whose condition must then be in a statement for the uniformity analysis.
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) => {
                others.contains(Traits::CALLS | Traits::EFFECTS) && shader.language.stage == Stage::Compute
            }
            ExprKind::Length(_) => traits.contains(Traits::EFFECTS),
            ExprKind::Index(_, index) => {
                traits.set(Traits::GUARDED, traits.contains(Traits::GUARDED) || !is_literal(shader, index));
                false
            }
            ExprKind::Call(function, _) => {
                traits |= Traits::GUARDED | Traits::CALLS;
                if self.has_effects(shader, function) {
                    traits |= Traits::EFFECTS;
                }
                false
            }
            ExprKind::Builtin(builtin, arguments) => {
                let is_rearranged = is_rearranged(builtin) && traits.contains(Traits::EFFECTS);
                if !builtin.is_constant_foldable() {
                    traits |= Traits::GUARDED;
                }
                if has_own_effect(builtin) {
                    traits |= Traits::EFFECTS;
                }
                // An atomic function works on the memory itself, and not on a copy.
                writes &= !matches!(builtin.operation(), Operation::Atomic(_));
                is_rearranged
                    || builtin.operation() == Operation::Atomic(Atomic::CompSwap)
                    || split_argument(shader, builtin, arguments).is_some()
            }
            _ => false,
        };
        if writes {
            traits |= Traits::EFFECTS | Traits::STATEMENTS;
        } else if needs_statements {
            traits |= Traits::STATEMENTS;
        }
        if let Some(known) = self.exprs.get_mut(expr.index()) {
            *known = Some(traits);
        }
        traits
    }

    fn has_effects(&mut self, shader: &Shader, function: FunctionId) -> bool {
        if let Some(known) = self.functions[function.index()] {
            return known;
        }
        let Some(body) = shader.functions[function].body else { return true };
        let is_global = |id: VariableId| !matches!(shader.variables[id].origin, Origin::Local | Origin::Parameter);
        let mut found = false;
        shader.walk_body(body, &mut |stmt| {
            found |= matches!(stmt.kind, StmtKind::Discard | StmtKind::Terminate | StmtKind::Demote);
        });
        shader.walk_body_exprs(body, &mut |expr| {
            shader.visit_written(expr, &mut |variable| found |= is_global(variable));
            found |= match shader.exprs[expr].kind {
                ExprKind::Call(callee, _) => self.has_effects(shader, callee),
                ExprKind::Builtin(builtin, _) => has_own_effect(builtin),
                _ => false,
            };
        });
        *self.functions[function.index()].insert(found)
    }
}

fn is_literal(shader: &Shader, expr: ExprId) -> bool {
    matches!(shader.exprs[expr].kind, ExprKind::Constant(_))
}

/// Whether a `?:` whose values have these traits may evaluate both.
pub fn can_select(ty: Type, values: Traits) -> bool {
    matches!(ty, Type::Scalar(_) | Type::Vector(..)) && values.is_empty()
}

pub fn has_own_effect(builtin: Builtin) -> bool {
    !matches!(builtin.effect(), Effect::Pure | Effect::Derivative | Effect::ReadsMemory)
}

/// Whether the target takes the arguments in another order, or some of them twice.
pub fn is_rearranged(builtin: Builtin) -> bool {
    matches!(builtin.operation(), Operation::Lookup(_) | Operation::Image(_) | Operation::Atomic(_))
}

/// The coordinates of a lookup, if the target takes their layer, depth or divisor apart and they are more than a name.
pub fn split_argument(shader: &Shader, builtin: Builtin, arguments: List<ExprId>) -> Option<ExprId> {
    let &[image, coordinates, ..] = &shader.operands[arguments] else { return None };
    let Type::Image(image) = shader.exprs[image].ty else { return None };
    let is_split = match builtin.operation() {
        Operation::Lookup(lookup) => image.array || image.shadow || lookup.contains(Lookup::PROJ),
        Operation::Image(access) => image.array && access != ImageAccess::TextureSize,
        _ => false,
    };
    let is_name = matches!(shader.exprs[coordinates].kind, ExprKind::Variable(_) | ExprKind::Constant(_));
    (is_split && !is_name).then_some(coordinates)
}
