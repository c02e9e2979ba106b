//! What code reads and writes, as sets of places.
//!
//! There are 128 places, and each variable that can change is given one. Variables may share a place: that can
//! only hide a rewrite, never allow a wrong one, and it keeps every question about order to a few instructions.

use std::ops::BitOrAssign;

use crate::ir::*;
use crate::language::Stage;
use crate::language::builtins::{Builtin, BuiltinVariable, Effect, ImageAccess, Operation};

/// A set of places.
pub type Places = u128;

/// Buffers, images, counters, and whatever else other invocations can reach.
pub const MEMORY: Places = 1;
/// Which invocations run together. Derivatives read it; `discard` and jumps write it.
pub const CONTROL: Places = 2;
/// Read by a convergent operation, such as a subgroup reduction or a barrier. Each call of one has its own set of lanes,
/// so two calls that look alike are not the same, and the branches around them stay as written.
pub const CONVERGENCE: Places = 4;

const FIRST_GLOBAL: usize = 3;
const FIRST_LOCAL: usize = 48;
const PLACE_COUNT: usize = Places::BITS as usize;
/// The places that outlive a call.
const OUTER: Places = (1 << FIRST_LOCAL) - 1;

/// How many levels of statements are looked into. Each loop asks for the effects of all that is within it.
const MAX_DEPTH: u32 = 64;

/// What some code may read and write.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Effects {
    pub reads: Places,
    pub writes: Places,
}

impl Effects {
    pub const NONE: Effects = Effects { reads: 0, writes: 0 };
    /// Those of a call about which nothing is known.
    const UNKNOWN: Effects = Effects { reads: OUTER, writes: OUTER };
    /// Those of code that has not been looked at.
    const ALL: Effects = Effects { reads: Places::MAX, writes: Places::MAX };
    const VOLATILE: Effects = Effects { reads: MEMORY, writes: MEMORY };

    /// Whether the code can be left out when its value is not needed.
    #[inline(always)]
    pub fn is_pure(&self) -> bool {
        self.writes == 0
    }

    /// Whether the code depends on which lanes run it.
    pub fn is_convergent(&self) -> bool {
        self.reads & CONVERGENCE != 0
    }

    /// Whether it matters which of two pieces of code runs first.
    pub fn conflicts(&self, other: &Effects) -> bool {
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

/// The effects of reading the local that has this number among those that can change.
fn local(number: usize) -> Effects {
    Effects { reads: 1 << (FIRST_LOCAL + number % (PLACE_COUNT - FIRST_LOCAL)), writes: 0 }
}

impl EffectTable {
    /// A table in which any local may change, and any call may do anything.
    pub fn new(shader: &Shader) -> EffectTable {
        let mut globals = (FIRST_GLOBAL..FIRST_LOCAL).cycle();
        let read = |reads| Effects { reads, writes: 0 };
        let variables = shader.variables.ids().map(|id| {
            let variable = &shader.variables[id];
            match (variable.origin, variable.qualifiers.storage) {
                (Origin::Local | Origin::Parameter, _) => local(id.index()),
                (Origin::Builtin(BuiltinVariable::HelperInvocation), _) => read(CONTROL),
                _ if is_volatile(shader, variable) => Effects::VOLATILE,
                (_, Storage::Const | Storage::In | Storage::Uniform) => Effects::NONE,
                (_, Storage::Buffer | Storage::Shared) => read(MEMORY),
                (_, Storage::Out) if shader.language.stage == Stage::TessControl => read(MEMORY),
                _ => read(1 << globals.next().unwrap_or(FIRST_GLOBAL)),
            }
        });
        EffectTable { variables: variables.collect(), functions: vec![Effects::UNKNOWN; shader.functions.count()] }
    }

    /// Gives a local its place: none if it keeps its first value, or else that of its `number` among the rest.
    pub fn place_local(&mut self, variable: VariableId, number: Option<usize>) {
        self.set(variable, number.map_or(Effects::NONE, local));
    }

    /// Gives `new` the place of `old`.
    pub fn alias(&mut self, new: VariableId, old: VariableId) {
        self.set(new, self.of_variable(old));
    }

    fn set(&mut self, variable: VariableId, effects: Effects) {
        while self.variables.len() <= variable.index() {
            self.variables.push(local(self.variables.len()));
        }
        self.variables[variable.index()] = effects;
    }

    /// Works out what a call of `function` does, from its body and from what is known of those that it calls.
    pub fn summarize(&mut self, shader: &Shader, function: FunctionId) {
        if let Some(body) = shader.functions[function].body {
            let Effects { reads, writes } = self.of_body(shader, body, 0);
            self.functions[function.index()] = Effects { reads: reads & OUTER, writes: writes & OUTER };
        }
    }

    #[inline(always)]
    pub fn of_variable(&self, variable: VariableId) -> Effects {
        let index = variable.index();
        if index < self.variables.len() { self.variables.as_slice()[index] } else { local(index) }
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

    fn add(&self, shader: &Shader, expr: ExprId, effects: &mut Effects) {
        match shader.exprs[expr].kind {
            ExprKind::Constant(_) => {}
            ExprKind::Variable(variable) => *effects |= self.of_variable(variable),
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
        let (operands, mut index) = (kind.operands(), 0);
        while index < operands.count() {
            self.add(shader, operands.get(index, shader), effects);
            index += 1;
        }
    }

    /// The effects of one operation, without those of evaluating its operands.
    pub fn of_operation(&self, shader: &Shader, kind: &ExprKind) -> Effects {
        let mut effects = match *kind {
            ExprKind::Variable(variable) => return self.of_variable(variable),
            ExprKind::Member(base, _) if matches!(shader.exprs[base].ty, Type::Reference(_)) => Effects::VOLATILE,
            ExprKind::Call(function, _) => self.functions[function.index()],
            ExprKind::CallSubroutine(_) => Effects::UNKNOWN,
            ExprKind::Builtin(builtin, _) => of_builtin(builtin),
            ExprKind::Assign(..) | ExprKind::Unary(..) => Effects::NONE,
            _ => return Effects::NONE,
        };
        let (operands, mut index) = (kind.operands(), 0);
        while index < operands.count() {
            if shader.writes_operand(kind, index) {
                effects.writes |= self.place_of_target(shader, operands.get(index, shader));
            }
            index += 1;
        }
        effects
    }

    pub fn place_of_target(&self, shader: &Shader, target: ExprId) -> Places {
        match shader.root_variable(target).map(|root| self.of_variable(root).reads) {
            None | Some(0) => MEMORY,
            Some(place) => place,
        }
    }

    /// The effects of a whole expression: first all but its last store, and then the places of that store.
    pub fn in_steps(&self, shader: &Shader, expr: ExprId) -> (Effects, Places) {
        let kind = &shader.exprs[expr].kind;
        let mut early = Effects::NONE;
        let last = self.of_operation(shader, kind);
        self.add_operands(shader, kind, &mut early);
        early.reads |= last.reads;
        match kind {
            ExprKind::Assign(..) => (early, last.writes),
            ExprKind::Builtin(builtin, _) if builtin.operation() == Operation::Image(ImageAccess::Store) => {
                (early, last.writes)
            }
            _ => (Effects { writes: early.writes | last.writes, ..early }, 0),
        }
    }

    /// The effects of finding the l-value `target`, without reading it.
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

    /// The effects of a statement. A jump is not one.
    pub fn of_statement(&self, shader: &Shader, kind: &StmtKind) -> Effects {
        self.of_nested_statement(shader, kind, 0)
    }

    fn of_nested_statement(&self, shader: &Shader, kind: &StmtKind, depth: u32) -> Effects {
        let mut effects = Effects::NONE;
        if let StmtKind::Discard | StmtKind::Terminate | StmtKind::Demote = kind {
            effects.writes = CONTROL;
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

/// Whether reading `variable` twice may give two values, with no write between.
fn is_volatile(shader: &Shader, variable: &Variable) -> bool {
    let is_marked = |qualifiers: &Qualifiers| qualifiers.flags.intersects(Flags::VOLATILE | Flags::COHERENCE);
    let members = shader.block(variable.ty).map_or(&[][..], |block| &shader.structs[block].members);
    is_marked(&variable.qualifiers) || members.iter().any(|member| is_marked(&member.qualifiers))
}

fn of_builtin(builtin: Builtin) -> Effects {
    match builtin.effect() {
        Effect::Pure => Effects::NONE,
        Effect::Derivative => Effects { reads: CONTROL, writes: 0 },
        Effect::ReadsMemory => Effects { reads: MEMORY | CONTROL, writes: 0 },
        Effect::WritesMemory => Effects { reads: MEMORY | CONTROL, writes: MEMORY },
        Effect::CrossInvocation | Effect::Barrier => Effects { reads: MEMORY | CONTROL | CONVERGENCE, writes: MEMORY },
        Effect::Emit => Effects::UNKNOWN,
    }
}

/// When each place was last written, in a walk that follows the order of the text.
pub struct Clock([u32; PLACE_COUNT]);

impl Clock {
    pub fn new() -> Clock {
        Clock([0; PLACE_COUNT])
    }

    pub fn record(&mut self, mut written: Places, time: u32) {
        while written != 0 {
            self.0[written.trailing_zeros() as usize] = time;
            written &= written - 1;
        }
    }

    /// The time of the last write to any of `places`, or 0.
    pub fn last_write(&self, mut places: Places) -> u32 {
        let mut last = 0;
        while places != 0 {
            last = last.max(self.0[places.trailing_zeros() as usize]);
            places &= places - 1;
        }
        last
    }
}
