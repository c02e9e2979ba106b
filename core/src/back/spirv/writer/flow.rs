//! Blocks, the edges between them, and two-way choices: `if`, `?:`, `&&` and `||`.

use spirv::{Op, SelectionControl};

use super::Writer;
use super::registers::Checkpoint;
use crate::back::spirv::module::{Id, Kind, Mark, Operand, operands};
use crate::ir::{BodyId, ExprId, Hint, Type, VariableId};

/// How many instructions are worth running for nothing to save a branch.
const MOST_SPECULATED: usize = 8;

/// A way into a block.
pub struct Edge {
    pub from: Id,
    /// What has changed since the start of the construct that the block belongs to.
    pub changes: Vec<(VariableId, Id)>,
}

/// One side of a choice.
#[derive(Clone, Copy)]
pub enum Arm {
    Body(BodyId),
    Expr(ExprId),
    Value(Id),
}

pub fn selection_control(hint: Option<Hint>) -> u32 {
    let control = match hint {
        Some(Hint::Flatten) => SelectionControl::FLATTEN,
        Some(Hint::DontFlatten) => SelectionControl::DONT_FLATTEN,
        _ => SelectionControl::NONE,
    };
    control.bits()
}

impl Writer<'_> {
    pub(super) fn label(&mut self) -> Id {
        self.module.reserve(Kind::Effect, Op::Label, Id::NONE)
    }

    pub(super) fn begin(&mut self, label: Id) {
        self.module.code.push(label);
        self.block = label;
    }

    /// Ends the current block.
    pub(super) fn terminate(&mut self, op: Op, operands: &[Operand]) -> Id {
        self.block = Id::NONE;
        self.module.statement(op, operands)
    }

    /// The edge that leaves the current block, within the construct that began at `checkpoint`.
    pub(super) fn edge(&self, checkpoint: Checkpoint) -> Edge {
        Edge { from: self.block, changes: self.registers.changes_since(checkpoint) }
    }

    /// Ends the current block with a branch to `target`, if control gets here.
    pub(super) fn jump(&mut self, target: Id, checkpoint: Checkpoint) -> Option<Edge> {
        let edge = (!self.block.is_none()).then(|| self.edge(checkpoint))?;
        self.terminate(Op::Branch, operands![target]);
        Some(edge)
    }

    /// Begins the block that `edges` lead to. The registers must be as they were at the start of their construct.
    pub(super) fn join(&mut self, label: Id, edges: &[Edge]) {
        self.begin(label);
        if edges.is_empty() {
            self.terminate(Op::Unreachable, operands![]);
        }
        self.merge_registers(edges, |writer, values| writer.phi(edges, values));
    }

    /// Sets each variable that an edge changes to what `merge` makes of its values along the edges.
    fn merge_registers(&mut self, edges: &[Edge], merge: impl Fn(&mut Self, &[Id]) -> Id) {
        let mut changes = Vec::new();
        for (index, edge) in edges.iter().enumerate() {
            changes.extend(edge.changes.iter().map(|&(variable, value)| (variable, index, value)));
        }
        changes.sort_by_key(|change| change.0.index());
        for changes in changes.chunk_by(|a, b| a.0 == b.0) {
            let mut values = vec![self.registers.get(changes[0].0); edges.len()];
            changes.iter().for_each(|&(_, index, value)| values[index] = value);
            let value = merge(self, &values);
            self.registers.set(changes[0].0, value);
        }
    }

    fn phi(&mut self, edges: &[Edge], values: &[Id]) -> Id {
        if values.iter().all(|&value| value == values[0]) {
            return values[0];
        }
        let pairs: Vec<Id> = values.iter().zip(edges).flat_map(|(&value, edge)| [value, edge.from]).collect();
        self.module.read(Op::Phi, self.module.type_of(values[0]), &pairs)
    }

    /// Runs the first arm if `condition` holds, and else the second. Gives the arm's value, if it has one.
    pub(super) fn choose(&mut self, condition: Id, arms: [Arm; 2], hint: Option<Hint>) -> Id {
        let (header, start, merge) = (self.block, self.module.code.len(), self.label());
        self.module.statement(Op::SelectionMerge, operands![merge, selection_control(hint)]);
        let branch = self.terminate(Op::BranchConditional, operands![]);
        let checkpoint = self.registers.checkpoint();
        let (mut targets, mut values, mut edges) = ([Id::NONE; 2], [Id::NONE; 2], Vec::with_capacity(2));
        for side in 0..2 {
            targets[side] = self.label();
            self.begin(targets[side]);
            values[side] = self.arm(arms[side]);
            if self.module.code.last() == Some(&targets[side]) && targets[0] != merge {
                self.module.code.pop();
                (targets[side], self.block) = (merge, header);
                edges.push(self.edge(checkpoint));
            } else {
                edges.extend(self.jump(merge, checkpoint));
            }
            self.registers.rewind(checkpoint);
        }
        self.registers.close(checkpoint);

        if hint != Some(Hint::DontFlatten) && self.can_flatten(start + 2, &edges, values[0]) {
            let mut arms = self.module.code.split_off(start);
            arms.retain(|&id| self.module.instruction(id).kind != Kind::Effect);
            self.module.code.append(&mut arms);
            self.block = header;
            self.merge_registers(&edges, |writer, values| writer.select(condition, values[0], values[1]));
            return self.select(condition, values[0], values[1]);
        }
        self.module.fill(branch, &[condition, targets[0], targets[1]]);
        self.join(merge, &edges);
        self.phi(&edges, &values)
    }

    fn arm(&mut self, arm: Arm) -> Id {
        let outer = self.module.enter();
        let value = match arm {
            Arm::Body(body) => {
                self.body(body);
                Id::NONE
            }
            Arm::Expr(expr) => {
                Some(self.value(expr)).filter(|_| self.shader.exprs[expr].ty != Type::Void).unwrap_or_default()
            }
            Arm::Value(value) => value,
        };
        self.module.leave(outer);
        value
    }

    /// Whether both arms, which are the code from `start`, can simply be run, and `OpSelect` can pick their results.
    fn can_flatten(&self, start: usize, edges: &[Edge], value: Id) -> bool {
        let (module, code) = (&self.module, &self.module.code[start..]);
        let is_selectable =
            |id| matches!(module.op(module.type_of(id)), Op::TypeBool | Op::TypeInt | Op::TypeFloat | Op::TypeVector);
        edges.len() == 2
            && code.len() <= MOST_SPECULATED + 4
            && code.iter().all(|&id| matches!(module.op(id), Op::Label | Op::Branch) || self.is_harmless(id))
            && (value.is_none() || is_selectable(value))
            && edges.iter().all(|edge| edge.changes.iter().all(|change| is_selectable(change.1)))
    }

    /// Whether an instruction is cheap and defined on any operands, so that no condition has to guard it.
    fn is_harmless(&self, id: Id) -> bool {
        let module = &self.module;
        module.instruction(id).kind == Kind::Pure
            && match module.op(id) {
                Op::AccessChain => module.inputs(id).skip(1).all(|index| module.is_fixed(index)),
                // A tag marks the load of an image or sampler.
                Op::Load => module.operands(id).len() == 1,
                Op::SDiv | Op::UDiv | Op::SMod | Op::SRem | Op::UMod => false,
                Op::VectorExtractDynamic | Op::VectorInsertDynamic => false,
                op => !(Op::SampledImage as u32..=Op::ImageQuerySamples as u32).contains(&(op as u32)),
            }
    }

    /// `condition ? a : b` on scalars or vectors, component by component if the condition is a vector.
    pub(super) fn select(&mut self, condition: Id, a: Id, b: Id) -> Id {
        let module = &mut self.module;
        let (op, operands): (Op, &[Id]) = match (module.op(a), module.op(b)) {
            _ if a == b => return a,
            (Op::ConstantTrue, Op::ConstantFalse) => return condition,
            (_, Op::ConstantFalse) => (Op::LogicalAnd, &[condition, a]),
            (Op::ConstantTrue, _) => (Op::LogicalOr, &[condition, b]),
            _ => (Op::Select, &[module.splat(condition, module.width(a) as u8), a, b]),
        };
        module.compute(Mark::None, op, module.type_of(a), operands)
    }
}
