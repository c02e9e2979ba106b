//! What a shader can reach: its live functions with their calls, and the uses of its variables and structs.

use crate::ir::*;

/// The functions that mention a variable.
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
pub struct Uses {
    /// Mentions that need its value. A statement that only stores to it, or updates it, is not one.
    pub reads: u32,
    pub writes: u32,
    pub users: Users,
    /// Where a global stands among the items.
    pub position: usize,
}

/// How live code uses a function.
#[derive(Clone, Default)]
pub struct Callers {
    pub calls: Vec<ExprId>,
    /// Whether something besides `calls` can reach it, so that its signature must stay.
    pub is_root: bool,
    is_reached: bool,
    pub has_prototype: bool,
    /// Where its definition stands among the items.
    pub position: usize,
    pub callees: Vec<FunctionId>,
}

/// The live part of a shader at one moment.
#[derive(Default)]
pub struct Census {
    /// The live functions, each after those that it calls.
    pub order: Vec<FunctionId>,
    /// Whether other units of the stage may use this one's functions and globals.
    pub is_open: bool,
    functions: Vec<Callers>,
    variables: Vec<Uses>,
    structs: Vec<bool>,
}

enum Unit {
    Function(FunctionId),
    Initializer(VariableId),
}

impl Census {
    /// Takes the census. `is_kept` tells the globals that stay even if nothing mentions them.
    pub fn take(shader: &Shader, is_kept: &dyn Fn(VariableId) -> bool) -> Census {
        let census = Census::from_roots(shader, is_kept, shader.main.is_none());
        let calls_out = census.order.iter().any(|&function| shader.functions[function].body.is_none());
        if calls_out && !census.is_open { Census::from_roots(shader, is_kept, true) } else { census }
    }

    fn from_roots(shader: &Shader, is_kept: &dyn Fn(VariableId) -> bool, is_open: bool) -> Census {
        let census = Census {
            order: Vec::new(),
            is_open,
            functions: vec![Callers::default(); shader.functions.count()],
            variables: vec![Uses::default(); shader.variables.count()],
            structs: vec![false; shader.structs.count()],
        };
        let mut taker = Taker { shader, census, pending: Vec::new(), user: Users::Many, roots: Vec::new() };
        for (position, &item) in shader.items.iter().enumerate() {
            match item {
                Item::Variable(id) => taker.census.variables[id.index()].position = position,
                Item::Function(id) => taker.census.functions[id.index()].position = position,
                Item::Prototype(id) => taker.census.functions[id.index()].has_prototype = true,
                Item::Struct(_) => {}
            }
            match item {
                Item::Variable(id) if is_open || is_kept(id) => taker.mention(id),
                Item::Function(id) if is_open || shader.functions[id].role != Role::Plain => {
                    taker.census.functions[id.index()].is_root = true;
                    taker.reach(id);
                }
                Item::Prototype(id) if shader.functions[id].role == Role::SubroutineType => taker.signature(id),
                _ => {}
            }
        }
        for id in shader.arrays.ids() {
            if let Length::Symbolic(length, _) = shader.arrays[id].length {
                taker.expr(length);
            }
        }
        while let Some(unit) = taker.pending.pop() {
            taker.unit(unit);
        }
        let Taker { mut census, roots, .. } = taker;
        census.sort(&roots);
        census
    }

    /// Fills in `order`, without recursion: a chain of calls can be as long as the shader.
    fn sort(&mut self, roots: &[FunctionId]) {
        let mut is_seen = vec![false; self.functions.len()];
        let mut stack = Vec::new();
        for &root in roots {
            let mut next = Some(root);
            while next.is_some() || !stack.is_empty() {
                if let Some(function) = next.filter(|it| !std::mem::replace(&mut is_seen[it.index()], true)) {
                    stack.push((function, self.functions[function.index()].callees.iter()));
                }
                next = stack.last_mut().and_then(|(_, callees)| callees.next().copied());
                if next.is_none() {
                    self.order.extend(stack.pop().map(|(function, _)| function));
                }
            }
        }
    }

    pub fn callers(&self, function: FunctionId) -> &Callers {
        &self.functions[function.index()]
    }

    /// The uses of a variable that existed when the census was taken.
    #[inline(always)]
    pub fn uses(&self, variable: VariableId) -> &Uses {
        &self.variables.as_slice()[variable.index()]
    }

    pub fn needs_struct(&self, id: StructId) -> bool {
        self.structs[id.index()]
    }

    /// How many plain globals are only read, and how many only written. A change is news for every function.
    pub fn digest(&self, shader: &Shader) -> [usize; 2] {
        let plain = || shader.globals().filter(|&id| shader.variables[id].qualifiers.storage == Storage::Plain);
        let count = |test: fn(&Uses) -> bool| plain().filter(|&id| test(self.uses(id))).count();
        [count(|it| it.reads > 0 && it.writes == 0), count(|it| it.reads == 0 && it.writes > 0)]
    }
}

struct Taker<'a> {
    shader: &'a Shader,
    census: Census,
    pending: Vec<Unit>,
    /// The function being walked.
    user: Users,
    /// The functions reached from outside any function.
    roots: Vec<FunctionId>,
}

impl Taker<'_> {
    fn unit(&mut self, unit: Unit) {
        let shader = self.shader;
        match unit {
            Unit::Function(id) => {
                self.user = Users::One(id);
                self.signature(id);
                if let Some(body) = shader.functions[id].body {
                    shader.walk_body(body, &mut |stmt| self.statement(&stmt.kind));
                }
            }
            Unit::Initializer(id) => {
                self.user = Users::Many;
                self.ty(shader.variables[id].ty);
                shader.variables[id].initializer.into_iter().for_each(|value| self.expr(value));
            }
        }
    }

    fn signature(&mut self, id: FunctionId) {
        let shader = self.shader;
        self.ty(shader.functions[id].result);
        shader.functions[id].parameters.iter().for_each(|&parameter| self.ty(shader.variables[parameter].ty));
    }

    fn reach(&mut self, function: FunctionId) {
        match self.user {
            Users::One(caller) => self.census.functions[caller.index()].callees.push(function),
            _ => self.roots.push(function),
        }
        if !std::mem::replace(&mut self.census.functions[function.index()].is_reached, true) {
            self.pending.push(Unit::Function(function));
        }
    }

    fn ty(&mut self, ty: Type) {
        let shader = self.shader;
        let mut pending = match shader.base_type(ty) {
            Type::Struct(id) | Type::Reference(id) if !self.census.structs[id.index()] => vec![id],
            _ => return,
        };
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut self.census.structs[id.index()], true) {
                pending.extend(shader.structs[id].members.iter().filter_map(|it| match shader.base_type(it.ty) {
                    Type::Struct(inner) | Type::Reference(inner) => Some(inner),
                    _ => None,
                }));
            }
        }
    }

    fn mention(&mut self, variable: VariableId) {
        let users = &mut self.census.variables[variable.index()].users;
        if matches!(users, Users::None) {
            *users = self.user;
            if let Origin::Global | Origin::Builtin(_) = self.shader.variables[variable].origin {
                self.pending.push(Unit::Initializer(variable));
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
                self.target(target, 0);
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

    fn target(&mut self, target: ExprId, reads: u32) {
        match self.shader.exprs[target].kind {
            ExprKind::Variable(variable) => {
                self.mention(variable);
                self.census.variables[variable.index()].writes += 1;
                self.census.variables[variable.index()].reads += reads;
            }
            ExprKind::Index(base, index) => {
                self.target(base, reads);
                self.expr(index);
            }
            ExprKind::Member(base, _) | ExprKind::Swizzle(base, _)
                if !matches!(self.shader.exprs[base].ty, Type::Reference(_)) =>
            {
                self.target(base, reads)
            }
            _ => self.expr(target),
        }
    }

    fn expr(&mut self, expr: ExprId) {
        let shader = self.shader;
        let Expr { kind, ty, .. } = &shader.exprs[expr];
        match *kind {
            ExprKind::Variable(variable) => {
                self.census.variables[variable.index()].reads += 1;
                return self.mention(variable);
            }
            ExprKind::Call(function, _) => {
                self.census.functions[function.index()].calls.push(expr);
                self.reach(function);
            }
            _ if matches!(ty, Type::Struct(_) | Type::Array(_) | Type::Reference(_)) => self.ty(*ty),
            _ => {}
        }
        let (operands, mut index) = (kind.operands(), 0);
        while index < operands.count() {
            match shader.writes_operand(kind, index) {
                true => self.target(operands.get(index, shader), 1),
                false => self.expr(operands.get(index, shader)),
            }
            index += 1;
        }
    }
}
