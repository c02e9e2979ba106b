//! Every barrier of WGSL waits for the whole work group, so a memory barrier can only join a `barrier()` beside it.
//!
//! ```glsl
//! memoryBarrierBuffer(); barrier();
//! // becomes `storageBarrier(); workgroupBarrier();`. Alone, in code that only some invocations run,
//! memoryBarrierBuffer();
//! // is refused if the shader has a `coherent` buffer, and otherwise joins each `barrier()`.
//! ```

use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::builtins::{Barrier, Builtin, ImageAccess, Memory, Operation, Visibility};
use crate::lower::pass::Pass;
use crate::source::Span;

bitflags::bitflags! {
    /// The values of `gl_StorageSemantics*`.
    #[derive(Clone, Copy, PartialEq)]
    struct Classes: u32 {
        const BUFFERS = 0x40;
        const SHARED = 0x100;
        const IMAGES = 0x800;
    }
}

/// What one or more barriers in a row do.
#[derive(Clone, Copy)]
struct Effect {
    /// The invocations that wait for each other.
    waits_for: Option<Visibility>,
    orders: Classes,
    /// The classes that it orders for more than the subgroup, and for more than the work group.
    beyond_subgroup: Classes,
    beyond_work_group: Classes,
}

/// What a shader can pass to other invocations.
struct Channels {
    /// Only `shared` and `coherent` variables show another invocation's writes (GLSL 4.60, section 4.10).
    coherent: Classes,
    /// Whether it can signal to another work group, which takes an atomic operation or a `volatile` variable.
    can_signal: bool,
    /// The classes that it has memory of.
    used: Classes,
    /// The classes of the memory barriers that stand alone. What they order shows after the next `barrier()`.
    ordered_apart: Classes,
}

pub fn lower(pass: &mut Pass) {
    let (mut pending, mut bodies) = (Vec::from_iter(pass.shader.function_bodies()), Vec::new());
    while let Some(body) = pending.pop() {
        pending.extend(pass.shader.bodies[body].iter().flat_map(|stmt| stmt.kind.bodies()).flatten());
        if pass.shader.bodies[body].iter().any(|stmt| effect_of(pass.shader, stmt).is_some()) {
            bodies.push((body, runs(pass.shader, body)));
        }
    }
    if bodies.is_empty() {
        return;
    }
    let mut channels = find_channels(pass.shader);
    let effects = bodies.iter().flat_map(|(_, runs)| runs).filter_map(|&(_, effect)| effect);
    effects.filter(|effect| effect.waits_for.is_none()).for_each(|effect| channels.ordered_apart |= effect.orders);
    for (body, runs) in bodies {
        let mut new = Body::new();
        for (stmt, effect) in runs {
            match effect {
                Some(effect) => replace(pass, effect, &channels, stmt.span, &mut new),
                None => new.push(stmt),
            }
        }
        pass.shader.bodies[body] = new;
    }
}

/// The statements of `body`, with each run of barriers as its first statement and their joint effect.
fn runs(shader: &mut Shader, body: BodyId) -> Vec<(Stmt, Option<Effect>)> {
    let mut runs = Vec::from_iter(shader.bodies[body].iter().map(|stmt| (*stmt, effect_of(shader, stmt))));
    runs.dedup_by(|(_, next), (_, run)| next.zip(*run).map(|(next, so_far)| *run = Some(so_far.join(next))).is_some());
    for index in 1..runs.len() {
        if let (before, Some(effect)) = (runs[index - 1].0, &mut runs[index].1)
            && effect.waits_for.is_some()
        {
            take_trailing(shader, before, effect);
        }
    }
    runs
}

/// Moves the memory barriers that end the branches of `stmt` into `effect`, which follows it.
fn take_trailing(shader: &mut Shader, stmt: Stmt, effect: &mut Effect) {
    if !matches!(stmt.kind, StmtKind::If { .. } | StmtKind::Block(_)) {
        return;
    }
    for branch in stmt.kind.bodies().into_iter().flatten() {
        while let Some(&last) = shader.bodies[branch].last() {
            let Some(own) = effect_of(shader, &last).filter(|own| own.waits_for.is_none()) else {
                take_trailing(shader, last, effect);
                break;
            };
            shader.bodies[branch].pop();
            *effect = effect.join(own);
        }
    }
}

fn replace(pass: &mut Pass, effect: Effect, channels: &Channels, span: Span, out: &mut Body) {
    let too_wide = match effect.waits_for {
        None => effect.orders,
        Some(Visibility::Subgroup) => effect.beyond_subgroup,
        Some(_) if channels.can_signal => effect.beyond_work_group - Classes::SHARED,
        Some(_) => Classes::empty(),
    };
    if too_wide.intersects(channels.coherent) {
        let what = match effect.waits_for {
            None => "memory barriers without a `barrier()` beside them",
            Some(_) => "barriers that order memory for more invocations than they wait for",
        };
        return pass.context.refuse_for_wgpu(span, what);
    }
    // Programs count on this without `coherent` too, and devices let them.
    let orders = (effect.orders | channels.ordered_apart) & channels.used;
    let ordered = |class, memory| orders.contains(class).then_some(Barrier::Memory(memory, Visibility::Device));
    let barriers = match effect.waits_for {
        None => [None; 3],
        Some(Visibility::Subgroup) => [None, None, Some(Barrier::Subgroup)],
        Some(_) => [
            ordered(Classes::BUFFERS, Memory::Buffers),
            ordered(Classes::IMAGES, Memory::Images),
            Some(Barrier::WorkGroup),
        ],
    };
    for builtin in
        barriers.into_iter().flatten().filter_map(|barrier| Builtin::with_operation(Operation::Barrier(barrier)).next())
    {
        let call = pass.shader.at(span).builtin(builtin, &[], Type::Void);
        out.push(Stmt { kind: StmtKind::Expr(call), span });
    }
}

impl Effect {
    fn new(waits_for: Option<Visibility>, orders: Classes, visibility: Visibility) -> Effect {
        let beyond = |is_beyond| if is_beyond { orders } else { Classes::empty() };
        let (beyond_subgroup, beyond_work_group) =
            (beyond(visibility != Visibility::Subgroup), beyond(visibility == Visibility::Device));
        Effect { waits_for, orders, beyond_subgroup, beyond_work_group }
    }

    fn join(self, other: Effect) -> Effect {
        Effect {
            waits_for: if self.waits_for == Some(Visibility::WorkGroup) {
                self.waits_for
            } else {
                other.waits_for.or(self.waits_for)
            },
            orders: self.orders | other.orders,
            beyond_subgroup: self.beyond_subgroup | other.beyond_subgroup,
            beyond_work_group: self.beyond_work_group | other.beyond_work_group,
        }
    }
}

fn effect_of(shader: &Shader, stmt: &Stmt) -> Option<Effect> {
    let StmtKind::Expr(call) = stmt.kind else { return None };
    let Operation::Barrier(barrier) = shader.exprs[call].kind.operation()? else { return None };
    let value =
        |argument| evaluate(shader, argument, Mode::Defaults).and_then(|value| value[0].integer()).unwrap_or(0) as u32;
    // These are `gl_ScopeWorkgroup`, and `gl_ScopeSubgroup` or `gl_ScopeInvocation`.
    let scope = |value| match value {
        2 => Visibility::WorkGroup,
        3 | 4 => Visibility::Subgroup,
        _ => Visibility::Device,
    };
    Some(match (barrier, &Vec::from_iter(shader.operands_of(call).into_iter().map(value))[..]) {
        (Barrier::Control, &[execution, memory, classes, _]) => {
            Effect::new(Some(scope(execution)), Classes::from_bits_truncate(classes), scope(memory))
        }
        (_, &[memory, classes, _]) => Effect::new(None, Classes::from_bits_truncate(classes), scope(memory)),
        (Barrier::WorkGroup | Barrier::Control | Barrier::Arrive | Barrier::Wait, _) => {
            Effect::new(Some(Visibility::WorkGroup), Classes::SHARED, Visibility::WorkGroup)
        }
        (Barrier::Subgroup, _) => Effect::new(Some(Visibility::Subgroup), Classes::all(), Visibility::Subgroup),
        (Barrier::Memory(memory, visibility), _) => {
            let classes = match memory {
                Memory::All => Classes::all(),
                Memory::Buffers | Memory::Counters => Classes::BUFFERS,
                Memory::Shared => Classes::SHARED,
                Memory::Images => Classes::IMAGES,
            };
            Effect::new(None, classes, visibility)
        }
    })
}

fn find_channels(shader: &Shader) -> Channels {
    let mut channels = Channels {
        coherent: Classes::empty(),
        can_signal: false,
        used: Classes::empty(),
        ordered_apart: Classes::empty(),
    };
    for global in Global::declared(shader).filter(|global| global.variable.usage.used().is_some()) {
        let flags = global.flags_with_members();
        channels.can_signal |= flags.contains(Flags::VOLATILE);
        let class = match (global.storage(), shader.base_type(global.variable.ty)) {
            (Storage::Shared, _) => Classes::SHARED,
            (Storage::Buffer, _) => Classes::BUFFERS,
            (_, Type::Image(Image { class: ImageClass::Storage, .. })) => Classes::IMAGES,
            _ => continue,
        };
        channels.used |= class;
        if class == Classes::SHARED || flags.intersects(Flags::COHERENCE | Flags::VOLATILE) {
            channels.coherent |= class;
        }
    }
    for body in shader.function_bodies() {
        shader.walk_body_exprs(body, &mut |expr| {
            if let Some(Operation::Atomic(_) | Operation::Image(ImageAccess::Atomic(_))) =
                shader.exprs[expr].kind.operation()
            {
                let root = shader.root_variable(shader.operands_of(expr)[0]);
                channels.can_signal |= root.is_none_or(|id| shader.variables[id].qualifiers.storage != Storage::Shared);
            }
        });
    }
    channels
}
