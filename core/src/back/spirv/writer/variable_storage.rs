//! Decides which variables can be in SSA form, and which need an `OpVariable`.

use crate::ir::*;
use crate::language::Stage;

/// Arrays with more components than this stay in memory once written, as each change of a value copies all of it.
const MAX_SSA_ARRAY: usize = 32;

/// The limit on the phis of one variable, which keeps the module from growing with the square of the source.
///
/// A variable stays in memory if it is written under more levels of branches and loops than this, each of which would
/// need a phi; or in a function, loop or `switch` with more exits than this, each of which would need an operand.
pub const MAX_MERGES: usize = 32;

/// Where a variable's value is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VariableStorage {
    /// Nothing mentions it.
    Unused,
    /// In SSA form. An output or `out` parameter is stored when its function returns.
    Ssa,
    Memory,
    /// It is a constant whose value is known.
    Constant,
}

#[derive(Clone, Copy, Default)]
struct Uses {
    mentions: u32,
    /// How many of those are the whole target of `=`.
    assignments: u32,
    is_written: bool,
    is_outside_main: bool,
    /// Whether an array or matrix within it has an index that is not constant. Only `OpAccessChain` can take one.
    /// An instruction that the shader spells out may need its address too.
    has_dynamic_index: bool,
    /// Whether its value would have to be merged more than [`MAX_MERGES`] times.
    has_too_many_merges: bool,
}

/// The storage of each variable, by its index.
pub fn assign(shader: &Shader) -> Vec<VariableStorage> {
    let mut uses = vec![Uses::default(); shader.variables.count()];
    for item in &shader.items {
        match *item {
            Item::Function(id) => {
                let is_outside_main = Some(id) != shader.main;
                if let Some(body) = shader.functions[id].body {
                    shader.walk_body_exprs(body, &mut |expr| record_use(shader, expr, is_outside_main, &mut uses));
                    let mut counter =
                        MergeCounter { shader, uses: &mut uses, written: Vec::new(), jumps: 0, returns: 0 };
                    counter.body(body, 0);
                    counter.finish_function();
                }
            }
            Item::Variable(id) => {
                if let Some(initializer) = shader.variables[id].initializer {
                    shader.walk_expr(initializer, &mut |expr| record_use(shader, expr, false, &mut uses));
                }
            }
            Item::Struct(_) | Item::Prototype(_) => {}
        }
    }
    shader.variables.ids().map(|id| storage_of(shader, &shader.variables[id], uses[id.index()])).collect()
}

/// Walks one function to find the variables that would need too many phis.
struct MergeCounter<'a> {
    shader: &'a Shader,
    uses: &'a mut [Uses],
    /// The variables written so far that are not yet known to need too many.
    written: Vec<VariableId>,
    /// The jumps and labels of the innermost loop or `switch`.
    jumps: usize,
    returns: usize,
}

impl MergeCounter<'_> {
    fn body(&mut self, body: BodyId, depth: usize) {
        let shader = self.shader;
        for stmt in &shader.bodies[body] {
            let (start, outer_jumps) = (self.written.len(), self.jumps);
            for expr in shader.statement_exprs(&stmt.kind).into_iter().flatten() {
                self.expr(expr, depth);
            }
            stmt.kind.bodies().into_iter().flatten().for_each(|inner| self.body(inner, depth + 1));
            let is_target = matches!(stmt.kind, StmtKind::Loop(_) | StmtKind::Switch { .. });
            if depth >= MAX_MERGES || is_target && self.jumps - outer_jumps > MAX_MERGES {
                self.written.drain(start..).for_each(|id| self.uses[id.index()].has_too_many_merges = true);
            }
            match stmt.kind {
                StmtKind::Break | StmtKind::Continue | StmtKind::Case(_) => self.jumps += 1,
                StmtKind::Return(_) => self.returns += 1,
                // The `continue`s within a `switch` belong to the loop around it.
                StmtKind::Loop(_) => self.jumps = outer_jumps,
                _ => {}
            }
        }
    }

    fn expr(&mut self, expr: ExprId, depth: usize) {
        visit_written(self.shader, expr, &mut |id| {
            self.uses[id.index()].has_too_many_merges |= depth >= MAX_MERGES;
            self.written.push(id);
        });
        let kind = self.shader.exprs[expr].kind;
        let operands = kind.operands();
        for index in 0..operands.count() {
            // `?:`, `&&` and `||` are branches too.
            self.expr(operands.get(index, self.shader), depth + usize::from(kind.is_lazy_operand(index)));
        }
    }

    /// An output or `out` parameter in SSA form is stored at each `return`, so those count as exits.
    fn finish_function(self) {
        if self.returns <= MAX_MERGES {
            return;
        }
        for id in self.written {
            self.uses[id.index()].has_too_many_merges |= self.shader.variables[id].qualifiers.storage != Storage::Plain;
        }
    }
}

fn record_use(shader: &Shader, expr: ExprId, is_outside_main: bool, uses: &mut [Uses]) {
    match shader.exprs[expr].kind {
        ExprKind::Variable(id) => {
            uses[id.index()].mentions += 1;
            uses[id.index()].is_outside_main |= is_outside_main;
        }
        ExprKind::Index(base, index) => {
            let is_dynamic = !matches!(shader.exprs[index].kind, ExprKind::Constant(_));
            if is_dynamic
                && matches!(shader.exprs[base].ty, Type::Array(_) | Type::Matrix(..) | Type::Generic(..))
                && let Some(id) = holder(shader, base)
            {
                uses[id.index()].has_dynamic_index = true;
            }
        }
        kind => {
            if let ExprKind::Assign(None, target, _) = kind
                && let ExprKind::Variable(id) = shader.exprs[target].kind
            {
                uses[id.index()].assignments += 1;
            }
            let is_spelled = matches!(kind, ExprKind::Call(function, _) if matches!(shader.functions[function].role, Role::Instruction(_)));
            visit_written(shader, expr, &mut |id| {
                uses[id.index()].is_written = true;
                uses[id.index()].has_dynamic_index |= is_spelled;
            });
        }
    }
}

/// The variable that `place` is a part of. What lies behind a reference is no part of the variable that holds that.
fn holder(shader: &Shader, mut place: ExprId) -> Option<VariableId> {
    loop {
        place = match shader.exprs[place].kind {
            ExprKind::Variable(id) => return Some(id),
            ExprKind::Member(base, _) if matches!(shader.exprs[base].ty, Type::Reference(_)) => return None,
            ExprKind::Index(base, _) | ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => base,
            _ => return None,
        };
    }
}

/// Visits the variables that the operation `expr` itself may write.
pub fn visit_written(shader: &Shader, expr: ExprId, visit: &mut dyn FnMut(VariableId)) {
    let mut write = |target| holder(shader, target).into_iter().for_each(&mut *visit);
    match shader.exprs[expr].kind {
        ExprKind::Assign(_, target, _) => write(target),
        ExprKind::Unary(op, target) if op.writes() => write(target),
        ExprKind::Call(function, arguments) => {
            for (&argument, &parameter) in shader.operands[arguments].iter().zip(&shader.functions[function].parameters)
            {
                if shader.variables[parameter].qualifiers.storage != Storage::In {
                    write(argument);
                }
            }
        }
        ExprKind::Builtin(builtin, arguments) => {
            for index in 0..arguments.count() {
                if builtin.writes_argument(index) {
                    write(shader.operands.get(arguments, index));
                }
            }
        }
        _ => {}
    }
}

fn storage_of(shader: &Shader, variable: &Variable, uses: Uses) -> VariableStorage {
    if variable.constancy <= Constancy::Device && variable.value.is_some() {
        return VariableStorage::Constant;
    }
    if uses.mentions == 0 {
        return VariableStorage::Unused;
    }
    // A constant table that is indexed by a variable is put in memory where that happens, with an initializer and no
    // stores.
    let is_table = !uses.is_written
        && variable.initializer.is_some_and(|value| matches!(shader.exprs[value].kind, ExprKind::Constant(_)));
    let is_large = matches!(variable.ty, Type::Array(_)) && shader.component_count(variable.ty) > MAX_SSA_ARRAY;
    let fits = is_table || !(uses.has_dynamic_index || uses.has_too_many_merges || is_large && uses.is_written);
    let is_ssa = match (variable.origin, variable.qualifiers.storage) {
        _ if shader.base_type(variable.ty).is_opaque() || !variable.qualifiers.intrinsics.is_empty() => false,
        (Origin::Local | Origin::Parameter, _) => fits,
        (_, Storage::Plain | Storage::Const) => fits && !uses.is_outside_main,
        // Other invocations may see the outputs, and a geometry shader hands its own on at each vertex.
        (_, Storage::Out) if !shader.language.stage.shares_outputs() && shader.language.stage != Stage::Geometry => {
            // An output that is only ever assigned whole gains nothing: each assignment is one store.
            fits && !uses.is_outside_main && variable.ty.scalar().is_some() && uses.assignments < uses.mentions
        }
        _ => false,
    };
    if is_ssa { VariableStorage::Ssa } else { VariableStorage::Memory }
}
