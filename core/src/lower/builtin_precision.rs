//! ES precision of built-ins.
//!
//! ES gives some built-in variables and results a low precision, which the operations on them would inherit. Passing
//! the value through a `highp` identity function keeps the arithmetic as precise as in the source. The optimizer takes
//! the call out again wherever another operand does that job.
//!
//! ```glsl
//! bitCount(x) * 10000
//! // becomes
//! raised(bitCount(x)) * 10000
//! ```

use super::fragment_outputs;
use super::pass::Pass;
use super::polyfill::Polyfills;
use crate::ir::*;
use crate::language::builtins::{Math, Operation};

/// The precision that each operation had in the source.
#[derive(Clone, Copy, PartialEq)]
pub enum SourcePrecision {
    /// The source has precisions, and the expressions are marked with them.
    AsMarked,
    /// The source computes everything in full.
    Highp,
}

/// Gives each expression its precision in the target. The declarations must have theirs already.
pub fn lower(pass: &mut Pass, source: SourcePrecision) {
    if source == SourcePrecision::Highp {
        // `is_only_stored` needs to know which expressions have no precision of their own.
        roots(pass.shader).into_iter().for_each(|root| rederive(pass.shader, root));
    }
    for id in pass.shader.variables.ids() {
        let Some(actual) = lowered_precision(pass.shader, id) else { continue };
        let is_output = pass.shader.variables[id].qualifiers.storage == Storage::Out;
        let needs_copy = is_output && pass.shader.main.is_some() && !is_only_stored(pass.shader, id);
        let builtin = if needs_copy { fragment_outputs::redirect_to_private(pass, id) } else { id };
        pass.shader.variables[builtin].qualifiers.precision = Some(actual);
    }
    let mut raiser = Raiser { polyfills: Polyfills::default(), source };
    for root in roots(pass.shader) {
        raiser.expr(pass, root);
    }
}

/// Every live expression that is part of no other.
fn roots(shader: &Shader) -> Vec<ExprId> {
    let mut roots = Vec::from_iter(shader.globals().filter_map(|id| shader.variables[id].initializer));
    for body in shader.function_bodies() {
        shader.walk_body(body, &mut |stmt| roots.extend(shader.statement_exprs(&stmt.kind).into_iter().flatten()));
    }
    roots
}

fn rederive(shader: &mut Shader, expr: ExprId) {
    let operands = shader.exprs[expr].kind.operands();
    (0..operands.count()).for_each(|index| rederive(shader, operands.get(index, shader)));
    shader.exprs[expr].precision = shader.derived_precision(expr);
}

/// The precision that the target gives the built-in variable `id`, if that is less than it has had so far.
fn lowered_precision(shader: &Shader, id: VariableId) -> Option<Precision> {
    let Variable { origin: Origin::Builtin(builtin), ref qualifiers, .. } = shader.variables[id] else { return None };
    let actual = builtin.qualifiers(&shader.language).precision?;
    // A redeclaration states its own precision.
    (Some(actual) < qualifiers.precision && !shader.items.contains(&Item::Variable(id))).then_some(actual)
}

/// Whether `output` is only ever assigned values that have a precision of their own, so that its lower one affects no
/// arithmetic.
fn is_only_stored(shader: &Shader, output: VariableId) -> bool {
    let (mut mentions, mut stores) = (0, 0);
    for body in shader.function_bodies() {
        shader.walk_body_exprs(body, &mut |expr| {
            mentions += usize::from(shader.exprs[expr].kind == ExprKind::Variable(output))
        });
        shader.walk_body(body, &mut |stmt| {
            if let StmtKind::Expr(expr) = stmt.kind
                && let ExprKind::Assign(None, target, value) = shader.exprs[expr].kind
                && shader.root_variable(target) == Some(output)
            {
                stores += usize::from(!shader.takes_precision_of_consumer(&shader.exprs[value]));
            }
        });
    }
    mentions == stores
}

/// Walks expressions bottom-up, and wraps the values that would lower the precision of their consumers.
struct Raiser {
    polyfills: Polyfills,
    source: SourcePrecision,
}

impl Raiser {
    /// Returns whether `expr` is a constant expression.
    fn expr(&mut self, pass: &mut Pass, expr: ExprId) -> bool {
        let node = pass.shader.exprs[expr];
        let (operands, mut constants) = (node.kind.operands(), Vec::new());
        for index in 0..operands.count() {
            if self.expr(pass, operands.get(index, pass.shader)) {
                constants.push(index);
            }
        }
        let is_constant = constants.len() == operands.count() && pass.shader.own_constancy(expr) != Constancy::Runtime;
        let wanted = if self.source == SourcePrecision::Highp { Some(Precision::High) } else { node.precision };
        let actual = pass.shader.derived_precision(expr);
        pass.shader.exprs[expr].precision = actual.min(wanted);
        // Mesa computes a bit field of literals at `mediump`, where the specification gives it its consumer's precision.
        let is_bit_field =
            matches!(node.kind.operation(), Some(Operation::Math(Math::BitfieldExtract | Math::BitfieldInsert)));
        if is_bit_field && actual.is_none() && wanted.is_some() && !is_constant {
            self.raise(pass, operands.get(0, pass.shader), wanted);
            pass.shader.exprs[expr].precision = pass.shader.derived_precision(expr);
        }
        if actual.is_none() || actual >= wanted {
            return is_constant;
        }
        if is_builtin_value(pass.shader, expr) {
            // A constant expression is computed in full, and would be none with a call in it.
            if !is_constant {
                self.raise(pass, expr, wanted);
            } else if pass.shader.constancy(expr) == Constancy::Fixed && pass.fold(expr) {
                pass.shader.exprs[expr].precision = wanted;
            }
        } else if !is_constant
            && matches!(node.kind, ExprKind::Binary(..) | ExprKind::Construct(_) | ExprKind::Select(..))
        {
            // A constant operand such as `gl_MaxDrawBuffers` may be all that gives this operation its low precision.
            let mut constants = constants.into_iter().map(|index| operands.get(index, pass.shader));
            if let Some(constant) = constants.find(|&operand| pass.shader.exprs[operand].precision == actual) {
                self.raise(pass, constant, wanted);
                pass.shader.exprs[expr].precision = pass.shader.derived_precision(expr);
            }
        }
        is_constant
    }

    /// Replaces `expr` with `raised(expr)`.
    fn raise(&mut self, pass: &mut Pass, expr: ExprId, wanted: Option<Precision>) {
        let value = pass.shader.exprs.add(pass.shader.exprs[expr]);
        pass.shader.exprs[expr].precision = wanted;
        let call = self.polyfills.identity(pass, expr, value);
        pass.shader.replace_expr(expr, call.unwrap_or(value));
    }
}

/// Whether `expr` is a number or vector that comes straight from a built-in function or input.
fn is_builtin_value(shader: &Shader, expr: ExprId) -> bool {
    let Expr { kind, ty, .. } = shader.exprs[expr];
    let is_input = |variable: &Variable| {
        variable.qualifiers.storage != Storage::Out && matches!(variable.origin, Origin::Builtin(_))
    };
    ty.scalar().is_some()
        && (matches!(kind, ExprKind::Builtin(..))
            || shader.root_variable(expr).is_some_and(|id| is_input(&shader.variables[id])))
}
