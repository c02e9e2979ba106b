//! Usage analysis: the call graph of the live functions, and how they use each variable and struct.
//!
//! It marks from the roots, which are `main`, subroutines and the globals that must stay, so dead code counts for
//! nothing.

use crate::ir::*;

/// The functions that use a variable.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Users {
    #[default]
    None,
    One(FunctionId),
    /// Several functions, or a global initializer.
    Many,
}

/// How live code uses a variable.
#[derive(Clone, Copy, Default)]
pub struct VariableUses {
    /// How often its value is needed. The target of a statement `x = y;` or `x += y;` does not count.
    pub reads: u32,
    pub writes: u32,
    pub users: Users,
    /// Where a global stands among the items.
    pub position: usize,
}

/// How live code uses a function.
#[derive(Clone, Default)]
pub struct FunctionUses {
    /// The calls of it.
    pub calls: Vec<ExprId>,
    /// Whether something besides `calls` can reach it, so that its signature must stay.
    pub is_root: bool,
    is_reached: bool,
    pub has_prototype: bool,
    /// Where its definition stands among the items.
    pub position: usize,
    /// The function that each call in its body names.
    pub callees: Vec<FunctionId>,
}

/// The live part of a shader. A pass that changes calls or uses leaves it out of date.
#[derive(Default)]
pub struct UsageAnalysis {
    /// Each comes after those that it calls.
    pub live_functions: Vec<FunctionId>,
    /// Whether other units of the stage may use this one's functions and globals.
    pub is_partial: bool,
    functions: Vec<FunctionUses>,
    variables: Vec<VariableUses>,
    is_struct_used: Vec<bool>,
}

/// How much of its stage a shader is.
#[derive(Clone, Copy)]
enum Extent {
    WholeStage,
    /// One unit of several, so that everything at global scope is a root.
    OneUnit,
}

/// Something that has been reached, and whose code is still to be visited.
enum WorkItem {
    Function(FunctionId),
    Global(VariableId),
}

impl UsageAnalysis {
    /// `must_keep` tells the globals that stay even if nothing uses them.
    pub fn new(shader: &Shader, must_keep: &dyn Fn(VariableId) -> bool) -> UsageAnalysis {
        if shader.main.is_some() {
            let usage = UsageAnalysis::from_roots(shader, must_keep, Extent::WholeStage);
            // A live function without a body is defined in another unit, which may call back into this one.
            if usage.live_functions.iter().all(|&function| !shader.functions[function].is_missing()) {
                return usage;
            }
        }
        UsageAnalysis::from_roots(shader, must_keep, Extent::OneUnit)
    }

    fn from_roots(shader: &Shader, must_keep: &dyn Fn(VariableId) -> bool, extent: Extent) -> UsageAnalysis {
        let is_partial = matches!(extent, Extent::OneUnit);
        let usage = UsageAnalysis {
            live_functions: Vec::new(),
            is_partial,
            functions: vec![FunctionUses::default(); shader.functions.count()],
            variables: vec![VariableUses::default(); shader.variables.count()],
            is_struct_used: vec![false; shader.structs.count()],
        };
        let mut visitor = UsageVisitor { shader, usage, worklist: Vec::new(), user: Users::Many, roots: Vec::new() };
        for (position, &item) in shader.items.iter().enumerate() {
            match item {
                Item::Variable(id) => {
                    visitor.usage.variables[id.index()].position = position;
                    if is_partial || must_keep(id) {
                        visitor.reach_variable(id);
                    }
                }
                Item::Function(id) => {
                    visitor.usage.functions[id.index()].position = position;
                    // The API selects a subroutine, so one is live without any call.
                    if is_partial || shader.functions[id].role != Role::Plain {
                        visitor.usage.functions[id.index()].is_root = true;
                        visitor.reach_function(id);
                    }
                }
                Item::Prototype(id) => {
                    visitor.usage.functions[id.index()].has_prototype = true;
                    if shader.functions[id].role == Role::SubroutineType {
                        visitor.signature(id);
                    }
                }
                Item::Struct(_) => {}
            }
        }
        // A length such as `[COUNT]` belongs to a type, so no walk of the code would find it.
        for expr in shader.type_exprs().chain(shader.modes.heap_offsets.iter().map(|entry| entry.1)) {
            visitor.expr(expr);
        }
        for intrinsic in shader.intrinsics.as_slice() {
            for operand in &intrinsic.operands {
                match *operand {
                    IntrinsicOperand::Variable(id) => visitor.reach_variable(id),
                    IntrinsicOperand::Type(ty) => visitor.ty(ty),
                    _ => {}
                }
            }
        }
        while let Some(item) = visitor.worklist.pop() {
            visitor.visit(item);
        }
        let UsageVisitor { mut usage, roots, .. } = visitor;
        usage.live_functions = usage.post_order(&roots);
        usage
    }

    /// The call graph in post-order. It does not recurse, because a chain of calls can be as long as the shader.
    fn post_order(&self, roots: &[FunctionId]) -> Vec<FunctionId> {
        let mut is_seen = vec![false; self.functions.len()];
        let (mut order, mut stack) = (Vec::new(), Vec::new());
        for &root in roots {
            if !std::mem::replace(&mut is_seen[root.index()], true) {
                stack.push((root, self.function(root).callees.iter()));
            }
            while let Some((function, callees)) = stack.last_mut() {
                let Some(&callee) = callees.next() else {
                    order.push(*function);
                    stack.pop();
                    continue;
                };
                if !std::mem::replace(&mut is_seen[callee.index()], true) {
                    stack.push((callee, self.function(callee).callees.iter()));
                }
            }
        }
        order
    }

    /// The bodies of the live functions.
    pub fn live_bodies(&self, shader: &Shader) -> impl Iterator<Item = BodyId> {
        self.live_functions.iter().filter_map(|&function| shader.functions[function].body)
    }

    pub fn function(&self, function: FunctionId) -> &FunctionUses {
        &self.functions[function.index()]
    }

    /// The uses of a variable, which must be older than the analysis.
    pub fn variable(&self, variable: VariableId) -> &VariableUses {
        &self.variables[variable.index()]
    }

    pub fn is_struct_used(&self, id: StructId) -> bool {
        self.is_struct_used[id.index()]
    }

    /// How many plain globals are only read, and how many are only written.
    pub fn count_read_only_and_write_only(&self, shader: &Shader) -> (usize, usize) {
        let (mut read_only, mut write_only) = (0, 0);
        for id in shader.globals().filter(|&id| shader.variables[id].qualifiers.storage == Storage::Plain) {
            match self.variable(id) {
                VariableUses { reads: 1.., writes: 0, .. } => read_only += 1,
                VariableUses { reads: 0, writes: 1.., .. } => write_only += 1,
                _ => {}
            }
        }
        (read_only, write_only)
    }
}

struct UsageVisitor<'a> {
    shader: &'a Shader,
    usage: UsageAnalysis,
    worklist: Vec<WorkItem>,
    /// The function being visited, or `Many` outside any.
    user: Users,
    /// The functions reached from outside any function.
    roots: Vec<FunctionId>,
}

impl UsageVisitor<'_> {
    fn visit(&mut self, item: WorkItem) {
        let shader = self.shader;
        match item {
            WorkItem::Function(id) => {
                self.user = Users::One(id);
                self.signature(id);
                if let Some(body) = shader.functions[id].body {
                    shader.walk_body(body, &mut |stmt| self.statement(&stmt.kind));
                }
            }
            WorkItem::Global(id) => {
                self.user = Users::Many;
                self.ty(shader.variables[id].ty);
                if let Some(value) = shader.variables[id].initializer {
                    self.expr(value);
                }
            }
        }
    }

    fn signature(&mut self, id: FunctionId) {
        let shader = self.shader;
        self.ty(shader.functions[id].result);
        for &parameter in &shader.functions[id].parameters {
            self.ty(shader.variables[parameter].ty);
        }
    }

    fn reach_function(&mut self, function: FunctionId) {
        match self.user {
            Users::One(caller) => self.usage.functions[caller.index()].callees.push(function),
            _ => self.roots.push(function),
        }
        if !std::mem::replace(&mut self.usage.functions[function.index()].is_reached, true) {
            self.worklist.push(WorkItem::Function(function));
        }
    }

    /// Marks the structs that `ty` needs.
    fn ty(&mut self, ty: Type) {
        let shader = self.shader;
        let mut pending = match shader.base_type(ty) {
            Type::Struct(id) | Type::Reference(id) if !self.usage.is_struct_used[id.index()] => vec![id],
            _ => return,
        };
        while let Some(id) = pending.pop() {
            if std::mem::replace(&mut self.usage.is_struct_used[id.index()], true) {
                continue;
            }
            for member in &shader.structs[id].members {
                if let Type::Struct(inner) | Type::Reference(inner) = shader.base_type(member.ty) {
                    pending.push(inner);
                }
            }
        }
    }

    fn reach_variable(&mut self, variable: VariableId) {
        let users = &mut self.usage.variables[variable.index()].users;
        if matches!(users, Users::None) {
            *users = self.user;
            if let Origin::Global | Origin::Builtin(_) = self.shader.variables[variable].origin {
                self.worklist.push(WorkItem::Global(variable));
            }
        } else if *users != self.user {
            *users = Users::Many;
        }
    }

    fn statement(&mut self, kind: &StmtKind) {
        let shader = self.shader;
        match *kind {
            StmtKind::Declare(variable) => self.ty(shader.variables[variable].ty),
            StmtKind::Expr(expr) if let ExprKind::Assign(_, target, value) = shader.exprs[expr].kind => {
                self.lvalue(target);
                return self.expr(value);
            }
            _ => {}
        }
        let [first, second] = shader.statement_exprs(kind);
        if let Some(expr) = first {
            self.expr(expr);
        }
        if let Some(expr) = second {
            self.expr(expr);
        }
    }

    /// Counts a write to `target`, and returns the variable that is written.
    fn lvalue(&mut self, target: ExprId) -> Option<VariableId> {
        match self.shader.exprs[target].kind {
            ExprKind::Variable(variable) => {
                self.reach_variable(variable);
                self.usage.variables[variable.index()].writes += 1;
                Some(variable)
            }
            ExprKind::Index(base, index) => {
                let root = self.lvalue(base);
                self.expr(index);
                root
            }
            // A store through a buffer reference only reads the reference.
            ExprKind::Member(base, _) | ExprKind::Swizzle(base, _)
                if !matches!(self.shader.exprs[base].ty, Type::Reference(_)) =>
            {
                self.lvalue(base)
            }
            _ => {
                self.expr(target);
                None
            }
        }
    }

    fn expr(&mut self, expr: ExprId) {
        let shader = self.shader;
        let Expr { kind, ty, .. } = &shader.exprs[expr];
        match *kind {
            ExprKind::Variable(variable) => {
                self.usage.variables[variable.index()].reads += 1;
                return self.reach_variable(variable);
            }
            ExprKind::Call(function, _) => {
                self.usage.functions[function.index()].calls.push(expr);
                self.reach_function(function);
            }
            ExprKind::Function(function) => {
                self.usage.functions[function.index()].is_root = true;
                self.reach_function(function);
            }
            _ if matches!(ty, Type::Struct(_) | Type::Array(_) | Type::Reference(_)) => self.ty(*ty),
            _ => {}
        }
        // This runs for every node after each pass over the shader, and at opt-level 0 `while` is measurably faster
        // than `for`.
        let (operands, mut index) = (kind.operands(), 0);
        while index < operands.count() {
            let operand = operands.get(index, shader);
            if !shader.writes_operand(kind, index) {
                self.expr(operand);
            } else if let Some(variable) = self.lvalue(operand) {
                // Within an expression a write may read too, as `i++` and an `inout` argument do.
                self.usage.variables[variable.index()].reads += 1;
            }
            index += 1;
        }
    }
}
