//! Side-effect analysis: what code reads and writes, as sets of alias classes.
//!
//! There are 128 classes, and each variable that can change belongs to one. Variables may share a class: that can
//! only hide a rewrite, never allow a wrong one, and it keeps every question about order to a few instructions.

use std::ops::BitOrAssign;

use super::tree;
use crate::ir::*;
use crate::language::builtins::{Builtin, BuiltinVariable, Effect, ImageAccess, Operation};

/// A set of alias classes, with one bit for each.
pub type AliasSet = u128;

/// Buffers, images, counters, and whatever else other invocations can reach.
pub const MEMORY: AliasSet = 1;
/// Which invocations run together. Derivatives read it; `discard` and jumps write it.
pub const CONTROL: AliasSet = 2;
/// Read by a convergent operation, such as a subgroup reduction or a barrier. Each call of one has its own set of
/// invocations, so two calls that look alike are not the same, and the branches around them stay as written.
pub const CONVERGENCE: AliasSet = 4;

// After those three, the classes of globals, and then those of locals.
const FIRST_GLOBAL: usize = 3;
const FIRST_LOCAL: usize = 48;
const CLASS_COUNT: usize = AliasSet::BITS as usize;
/// The classes that outlive a call.
const NON_LOCAL: AliasSet = (1 << FIRST_LOCAL) - 1;

/// How many levels of statements are looked into. Each loop asks for the effects of all that is within it, which
/// without a limit would be quadratic in the depth.
const MAX_DEPTH: u32 = 64;

/// What some code may read and write.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Effects {
    pub reads: AliasSet,
    pub writes: AliasSet,
}

impl Effects {
    pub const NONE: Effects = Effects { reads: 0, writes: 0 };
    /// Those of a call about which nothing is known.
    const UNKNOWN: Effects = Effects { reads: NON_LOCAL, writes: NON_LOCAL };
    /// Those of code that has not been looked at.
    const ALL: Effects = Effects { reads: AliasSet::MAX, writes: AliasSet::MAX };
    /// Those of a read that may give a new value each time. Counting it as a write keeps it from being moved or merged.
    const VOLATILE: Effects = Effects { reads: MEMORY, writes: MEMORY };

    /// Whether the code can be left out when its value is not needed.
    pub fn is_pure(&self) -> bool {
        self.writes == 0
    }

    /// Whether the code depends on which invocations run it together.
    pub fn is_convergent(&self) -> bool {
        self.reads & CONVERGENCE != 0
    }

    /// Whether it matters which of two pieces of code runs first.
    pub fn conflicts(&self, other: &Effects) -> bool {
        // Any two writes keep their order, even to different classes.
        self.writes & other.reads != 0 || other.writes & self.reads != 0 || !(self.is_pure() || other.is_pure())
    }
}

impl BitOrAssign for Effects {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Effects) {
        self.reads |= other.reads;
        self.writes |= other.writes;
    }
}

/// The effects of reading each variable and of calling each function.
#[derive(Default)]
pub struct EffectTable {
    variables: Vec<Effects>,
    functions: Vec<Effects>,
}

/// The effects of reading a local, given its number among those that can change.
fn local_read(number: usize) -> Effects {
    Effects { reads: 1 << (FIRST_LOCAL + number % (CLASS_COUNT - FIRST_LOCAL)), writes: 0 }
}

impl EffectTable {
    /// A table in which any local may change, and any call may do anything.
    pub fn new(shader: &Shader) -> EffectTable {
        let mut globals = (FIRST_GLOBAL..FIRST_LOCAL).cycle();
        let read = |reads| Effects { reads, writes: 0 };
        let variables = shader.variables.ids().map(|id| {
            let variable = &shader.variables[id];
            match (variable.origin, variable.qualifiers.storage) {
                (Origin::Local | Origin::Parameter, _) => local_read(id.index()),
                (Origin::Builtin(BuiltinVariable::HelperInvocation), _) => read(CONTROL),
                // Another invocation or the host may change it between two reads.
                _ if tree::has_any_flag(shader, variable, Flags::VOLATILE | Flags::COHERENCE) => Effects::VOLATILE,
                (_, Storage::Spirv) => Effects::VOLATILE,
                (_, Storage::Const | Storage::In | Storage::Uniform | Storage::TileImage) => Effects::NONE,
                (_, Storage::Buffer | Storage::Shared | Storage::TaskPayload) => read(MEMORY),
                // The other invocations of the patch or the work group can read these outputs.
                (_, Storage::Out) if shader.language.stage.shares_outputs() => read(MEMORY),
                _ => read(1 << globals.next().unwrap_or(FIRST_GLOBAL)),
            }
        });
        EffectTable { variables: variables.collect(), functions: vec![Effects::UNKNOWN; shader.functions.count()] }
    }

    /// Gives `variable` the class for its `number` among the locals that change, or none if it keeps its first value.
    pub fn classify(&mut self, variable: VariableId, number: Option<usize>) {
        self.set(variable, number.map_or(Effects::NONE, local_read));
    }

    /// Puts `new` in the class of `old`.
    pub fn alias(&mut self, new: VariableId, old: VariableId) {
        self.set(new, self.of_variable(old));
    }

    fn set(&mut self, variable: VariableId, effects: Effects) {
        while self.variables.len() <= variable.index() {
            self.variables.push(local_read(self.variables.len()));
        }
        self.variables[variable.index()] = effects;
    }

    /// Works out what a call of `function` does, from its body and from what is known of those that it calls.
    pub fn summarize(&mut self, shader: &Shader, function: FunctionId) {
        if let Some(body) = shader.functions[function].body {
            let Effects { reads, writes } = self.of_body(shader, body, 0);
            self.functions[function.index()] = Effects { reads: reads & NON_LOCAL, writes: writes & NON_LOCAL };
        }
    }

    #[inline(always)]
    pub fn of_variable(&self, variable: VariableId) -> Effects {
        let index = variable.index();
        if index < self.variables.len() { self.variables[index] } else { local_read(index) }
    }

    /// The effects of calling `function`, without those of its arguments.
    pub fn of_function(&self, function: FunctionId) -> Effects {
        self.functions[function.index()]
    }

    pub fn of(&self, shader: &Shader, expr: ExprId) -> Effects {
        let mut effects = Effects::NONE;
        self.add(shader, expr, &mut effects);
        effects
    }

    /// Half of all nodes are leaves, which take no call this way.
    #[inline(always)]
    fn add(&self, shader: &Shader, expr: ExprId, effects: &mut Effects) {
        match &shader.exprs[expr] {
            Expr { kind: ExprKind::Constant(_), .. } => {}
            Expr { kind: ExprKind::Variable(variable), .. } => *effects |= self.of_variable(*variable),
            node => self.add_operation(shader, node, effects),
        }
    }

    fn add_operation(&self, shader: &Shader, node: &Expr, effects: &mut Effects) {
        match node.kind {
            // All the invocations that share a matrix must compute it together, so that must not sink into a branch.
            ref kind if matches!(node.ty, Type::Generic(Generic::CooperativeMatrix, ..)) => {
                effects.reads |= CONTROL;
                *effects |= self.of_operation(shader, kind);
                self.add_operands(shader, kind, effects);
            }
            ExprKind::Swizzle(base, _) => self.add(shader, base, effects),
            ExprKind::Binary(_, a, b) => {
                self.add(shader, a, effects);
                self.add(shader, b, effects);
            }
            ref kind => {
                *effects |= self.of_operation(shader, kind);
                self.add_operands(shader, kind, effects);
            }
        }
    }

    fn add_operands(&self, shader: &Shader, kind: &ExprKind, effects: &mut Effects) {
        // Macros run at opt-level 0, where `for` costs a call per step. This loop and the one in `of_rarer_operation` run
        // often enough for that to show in the time of a whole compile.
        let (operands, mut index) = (kind.operands(), 0);
        while index < operands.count() {
            self.add(shader, operands.get(index, shader), effects);
            index += 1;
        }
    }

    /// The effects of one operation, without those of evaluating its operands.
    #[inline(always)]
    pub fn of_operation(&self, shader: &Shader, kind: &ExprKind) -> Effects {
        match *kind {
            ExprKind::Variable(variable) => self.of_variable(variable),
            ExprKind::Constant(_) | ExprKind::Binary(..) | ExprKind::Swizzle(..) | ExprKind::Construct(_) => {
                Effects::NONE
            }
            ExprKind::Builtin(builtin, _)
                if matches!(builtin.operation(), Operation::Math(_) | Operation::Geometry(_)) =>
            {
                Effects::NONE
            }
            _ => self.of_rarer_operation(shader, kind),
        }
    }

    fn of_rarer_operation(&self, shader: &Shader, kind: &ExprKind) -> Effects {
        let mut effects = match *kind {
            ExprKind::Member(base, _) if matches!(shader.exprs[base].ty, Type::Reference(_)) => Effects::VOLATILE,
            // The function that takes another one as its argument calls it.
            ExprKind::Call(function, _) | ExprKind::Function(function) => self.functions[function.index()],
            ExprKind::CallSubroutine(_) => Effects::UNKNOWN,
            ExprKind::Builtin(builtin, _) => of_builtin(builtin),
            ExprKind::Assign(_, target, _) => {
                return Effects { reads: 0, writes: self.class_of_lvalue(shader, target) };
            }
            ExprKind::Unary(op, _) if op.writes() => Effects::NONE,
            _ => return Effects::NONE,
        };
        let (operands, mut index) = (kind.operands(), 0);
        while index < operands.count() {
            if shader.writes_operand(kind, index) {
                effects.writes |= self.class_of_lvalue(shader, operands.get(index, shader));
            }
            index += 1;
        }
        effects
    }

    /// What a store to `target` writes. Where its root has no class, as an unchanging buffer reference has none, that
    /// is memory.
    pub fn class_of_lvalue(&self, shader: &Shader, target: ExprId) -> AliasSet {
        match shader.root_variable(target).map(|root| self.of_variable(root).reads) {
            None | Some(0) => MEMORY,
            Some(class) => class,
        }
    }

    /// The effects of a full expression without its final store, and the classes that this store writes. Only the
    /// outermost assignment or `imageStore` is sure to come after all that the expression reads.
    pub fn split_final_store(&self, shader: &Shader, expr: ExprId) -> (Effects, AliasSet) {
        let kind = &shader.exprs[expr].kind;
        let mut early = Effects::NONE;
        let last = self.of_operation(shader, kind);
        self.add_operands(shader, kind, &mut early);
        early.reads |= last.reads;
        let is_store = match kind {
            ExprKind::Assign(..) => true,
            ExprKind::Builtin(builtin, _) => builtin.operation() == Operation::Image(ImageAccess::Store),
            _ => false,
        };
        if is_store {
            return (early, last.writes);
        }
        early.writes |= last.writes;
        (early, 0)
    }

    /// The effects of evaluating the lvalue `target`, which are those of its indices, without reading it.
    pub fn of_address(&self, shader: &Shader, mut target: ExprId) -> Effects {
        let mut effects = Effects::NONE;
        loop {
            match shader.exprs[target].kind {
                ExprKind::Variable(_) => return effects,
                ExprKind::Index(base, index) => {
                    self.add(shader, index, &mut effects);
                    target = base;
                }
                ExprKind::Swizzle(base, _) => target = base,
                ExprKind::Member(base, _) if !matches!(shader.exprs[base].ty, Type::Reference(_)) => target = base,
                _ => {
                    self.add(shader, target, &mut effects);
                    return effects;
                }
            }
        }
    }

    /// The effects of a statement and all within it. `break`, `continue` and `return` have none.
    pub fn of_statement(&self, shader: &Shader, kind: &StmtKind) -> Effects {
        self.of_nested_statement(shader, kind, 0)
    }

    fn of_nested_statement(&self, shader: &Shader, kind: &StmtKind, depth: u32) -> Effects {
        let mut effects = Effects::NONE;
        if let StmtKind::Discard | StmtKind::Terminate | StmtKind::Demote = kind {
            effects.writes = CONTROL;
        } else if let StmtKind::EndHit(_) = kind {
            // The payload is handed back as it is then.
            effects = Effects { reads: NON_LOCAL, writes: CONTROL };
        }
        if let [Some(expr), _] = shader.statement_exprs(kind) {
            self.add(shader, expr, &mut effects);
        }
        if let StmtKind::Loop(Loop { step: Some(step), .. }) = *kind {
            self.add(shader, step, &mut effects);
        }
        if let [Some(first), second] = kind.bodies() {
            effects |= self.of_body(shader, first, depth + 1);
            effects |= second.map_or(Effects::NONE, |body| self.of_body(shader, body, depth + 1));
        }
        effects
    }

    fn of_body(&self, shader: &Shader, body: BodyId, depth: u32) -> Effects {
        if depth > MAX_DEPTH {
            return Effects::ALL;
        }
        let mut effects = Effects::NONE;
        for stmt in &shader.bodies[body] {
            effects |= self.of_nested_statement(shader, &stmt.kind, depth);
        }
        effects
    }
}

fn of_builtin(builtin: Builtin) -> Effects {
    match builtin.effect() {
        Effect::Pure => Effects::NONE,
        Effect::Derivative => Effects { reads: CONTROL, writes: 0 },
        Effect::ReadsMemory => Effects { reads: MEMORY | CONTROL, writes: 0 },
        Effect::WritesMemory => Effects { reads: MEMORY | CONTROL, writes: MEMORY },
        Effect::CrossInvocation | Effect::Barrier => Effects { reads: MEMORY | CONTROL | CONVERGENCE, writes: MEMORY },
        Effect::Emit | Effect::CallsShaders => Effects::UNKNOWN,
    }
}

/// How far time advances for each statement. A statement is evaluated at an even time, and its final store happens at
/// the odd time after.
pub const TICKS_PER_STATEMENT: u32 = 2;

/// When each class was last written, in a walk that follows the order of the text.
pub struct LastWrites([u32; CLASS_COUNT]);

impl LastWrites {
    pub fn new() -> LastWrites {
        LastWrites([0; CLASS_COUNT])
    }

    pub fn record(&mut self, mut written: AliasSet, time: u32) {
        while written != 0 {
            self.0[written.trailing_zeros() as usize] = time;
            written &= written - 1;
        }
    }

    /// The time of the last write to any of `classes`, or 0.
    pub fn last_write(&self, mut classes: AliasSet) -> u32 {
        let mut last = 0;
        while classes != 0 {
            last = last.max(self.0[classes.trailing_zeros() as usize]);
            classes &= classes - 1;
        }
        last
    }
}
