//! Decides which variables need memory.

use crate::ir::*;
use crate::language::Stage;

/// Arrays with more components than this stay in memory once written, as each change of a value copies all of it.
const LARGEST_ARRAY: usize = 32;

/// A variable that is written within more levels of branches and loops than this stays in memory, and so does one that is
/// written in a function, loop or `switch` with more ways out than this. It would need a phi at each level, or an operand
/// for each way, and the module would grow with the square of the source.
pub const MOST_MERGES: usize = 32;

/// Where a variable's value is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    /// Nothing mentions it.
    Unused,
    /// In SSA form. An output or `out` parameter is stored when its function returns.
    Register,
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
    /// Whether an array or matrix within it has an index that is not constant.
    is_addressed: bool,
    /// Whether its value would have to be merged more than [`MOST_MERGES`] times.
    is_tangled: bool,
}

pub fn assign(shader: &Shader) -> Vec<Home> {
    let mut uses = vec![Uses::default(); shader.variables.count()];
    for item in &shader.items {
        match *item {
            Item::Function(id) => {
                let is_outside_main = Some(id) != shader.main;
                if let Some(body) = shader.functions[id].body {
                    shader.walk_body_exprs(body, &mut |expr| note(shader, expr, is_outside_main, &mut uses));
                    let mut tangles = Tangles { shader, uses: &mut uses, written: Vec::new(), jumps: 0, returns: 0 };
                    tangles.body(body, 0);
                    tangles.finish_function();
                }
            }
            Item::Variable(id) => {
                if let Some(initializer) = shader.variables[id].initializer {
                    shader.walk_expr(initializer, &mut |expr| note(shader, expr, false, &mut uses));
                }
            }
            Item::Struct(_) | Item::Prototype(_) => {}
        }
    }
    shader.variables.ids().map(|id| home(shader, &shader.variables[id], uses[id.index()])).collect()
}

/// A walk over one function that finds the variables whose phis would be too many.
struct Tangles<'a> {
    shader: &'a Shader,
    uses: &'a mut [Uses],
    /// The variables written so far that are not yet known to be tangled.
    written: Vec<VariableId>,
    /// The jumps and labels of the innermost loop or `switch`.
    jumps: usize,
    returns: usize,
}

impl Tangles<'_> {
    fn body(&mut self, body: BodyId, depth: usize) {
        let shader = self.shader;
        for stmt in &shader.bodies[body] {
            let (start, outer_jumps) = (self.written.len(), self.jumps);
            for expr in shader.statement_exprs(&stmt.kind).into_iter().flatten() {
                self.expr(expr, depth);
            }
            stmt.kind.bodies().into_iter().flatten().for_each(|inner| self.body(inner, depth + 1));
            let is_target = matches!(stmt.kind, StmtKind::Loop(_) | StmtKind::Switch { .. });
            if depth >= MOST_MERGES || is_target && self.jumps - outer_jumps > MOST_MERGES {
                self.written.drain(start..).for_each(|id| self.uses[id.index()].is_tangled = true);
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
            self.uses[id.index()].is_tangled |= depth >= MOST_MERGES;
            self.written.push(id);
        });
        let kind = self.shader.exprs[expr].kind;
        let operands = kind.operands();
        for index in 0..operands.count() {
            // `?:`, `&&` and `||` are branches too.
            self.expr(operands.get(index, self.shader), depth + usize::from(kind.is_lazy_operand(index)));
        }
    }

    /// Outputs in registers are stored at each `return`.
    fn finish_function(self) {
        for id in self.written.into_iter().filter(|_| self.returns > MOST_MERGES) {
            self.uses[id.index()].is_tangled |= self.shader.variables[id].qualifiers.storage != Storage::Plain;
        }
    }
}

fn note(shader: &Shader, expr: ExprId, is_outside_main: bool, uses: &mut [Uses]) {
    match shader.exprs[expr].kind {
        ExprKind::Variable(id) => {
            uses[id.index()].mentions += 1;
            uses[id.index()].is_outside_main |= is_outside_main;
        }
        ExprKind::Index(base, index) => {
            let is_dynamic = !matches!(shader.exprs[index].kind, ExprKind::Constant(_));
            if let (true, Type::Array(_) | Type::Matrix(..)) = (is_dynamic, shader.exprs[base].ty)
                && let Some(id) = shader.root_variable(base)
            {
                uses[id.index()].is_addressed = true;
            }
        }
        kind => {
            if let ExprKind::Assign(None, target, _) = kind
                && let ExprKind::Variable(id) = shader.exprs[target].kind
            {
                uses[id.index()].assignments += 1;
            }
            visit_written(shader, expr, &mut |id| uses[id.index()].is_written = true);
        }
    }
}

/// Visits the variables that the operation `expr` itself may write.
pub fn visit_written(shader: &Shader, expr: ExprId, visit: &mut dyn FnMut(VariableId)) {
    let mut write = |target| shader.root_variable(target).into_iter().for_each(&mut *visit);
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
            for index in 1..arguments.count() {
                if builtin.writes_argument(index) {
                    write(shader.operands.get(arguments, index));
                }
            }
        }
        _ => {}
    }
}

fn home(shader: &Shader, variable: &Variable, uses: Uses) -> Home {
    if variable.constancy <= Constancy::Device && variable.value.is_some() {
        return Home::Constant;
    }
    if uses.mentions == 0 {
        return Home::Unused;
    }
    let is_table = !uses.is_written
        && variable.initializer.is_some_and(|it| matches!(shader.exprs[it].kind, ExprKind::Constant(_)));
    let is_large = matches!(variable.ty, Type::Array(_)) && shader.component_count(variable.ty) > LARGEST_ARRAY;
    let fits = is_table || !(uses.is_addressed || uses.is_tangled || is_large && uses.is_written);
    let is_register = match (variable.origin, variable.qualifiers.storage) {
        (Origin::Local | Origin::Parameter, _) => fits && !shader.base_type(variable.ty).is_opaque(),
        (_, Storage::Plain | Storage::Const) => fits && !uses.is_outside_main,
        // Other invocations see a control shader's outputs, and a geometry shader hands its own on at each vertex.
        (_, Storage::Out) if !matches!(shader.language.stage, Stage::TessControl | Stage::Geometry) => {
            fits && !uses.is_outside_main && variable.ty.scalar().is_some() && uses.assignments < uses.mentions
        }
        _ => false,
    };
    if is_register { Home::Register } else { Home::Memory }
}
