//! Puts back the mentions that mean something even in dead code, as statements that do nothing.
//!
//! The largest index gives an array without a size its length, a mention of `gl_SampleID` turns on shading by the
//! sample, and before GLSL 1.40 a linker refuses a vertex shader that never writes an output which is needed.

use super::census::Users;
use super::{Optimizer, tree};
use crate::ir::*;
use crate::language::Stage;
use crate::language::builtins::BuiltinVariable;

impl Optimizer<'_> {
    pub(super) fn anchor_static_uses(&mut self) {
        let Some(&last) = self.census.order.last() else { return };
        let Some(body) = self.shader.functions[self.shader.main.unwrap_or(last)].body else { return };
        let mut anchors = Vec::new();
        for id in self.shader.variables.ids() {
            let Variable { origin, usage, .. } = self.shader.variables[id];
            let is_declared = matches!(origin, Origin::Builtin(_))
                || origin == Origin::Global && self.census.uses(id).users != Users::None;
            if let Some(span) = usage.used().filter(|_| is_declared) {
                let anchor = |expr| Stmt { kind: StmtKind::Expr(expr), span };
                anchors
                    .extend(self.mention_anchor(id).into_iter().chain(self.length_anchors(id).into_iter().map(anchor)));
            }
        }
        if !anchors.is_empty() {
            self.shader.bodies[body].splice(..0, anchors);
            // It may be declared after the function.
            let function = Item::Function(self.shader.main.unwrap_or(last));
            self.shader.items.retain(|item| *item != function);
            self.shader.items.push(function);
        }
    }

    /// Compilers refuse a function with a result and no `return`, even one that always discards or never ends.
    pub(super) fn anchor_returns(&mut self) {
        for &function in &self.census.order {
            let Function { body: Some(body), result, name, span, ref qualifiers, .. } = self.shader.functions[function]
            else {
                continue;
            };
            let (precision, mut returns) = (qualifiers.precision, result == Type::Void);
            if !returns {
                self.shader.walk_body(body, &mut |stmt| returns |= matches!(stmt.kind, StmtKind::Return(_)));
            }
            if !returns {
                let qualifiers = Qualifiers { precision, ..Qualifiers::default() };
                let mut at = self.shader.at(span);
                let unset = at.new_variable(name, result, qualifiers, Origin::Local);
                let value = at.variable(unset);
                let statements = [at.stmt(StmtKind::Declare(unset)), at.stmt(StmtKind::Return(Some(value)))];
                self.shader.bodies[body].extend(statements);
            }
        }
    }

    fn mention_anchor(&mut self, id: VariableId) -> Option<Stmt> {
        let (shader, uses) = (&mut *self.shader, self.census.uses(id));
        let Variable { origin, usage, span, ref qualifiers, .. } = shader.variables[id];
        let is_sampled = matches!(origin, Origin::Builtin(BuiltinVariable::SampleID | BuiltinVariable::SamplePosition))
            || qualifiers.storage == Storage::In && qualifiers.flags.intersects(Flags::SAMPLE);
        let language = shader.language;
        let must_be_written = !language.is_es()
            && language.version.number < 140
            && (language.stage, qualifiers.storage) == (Stage::Vertex, Storage::Out)
            && matches!(origin, Origin::Global | Origin::Builtin(BuiltinVariable::Position));
        let mut at = shader.at(span);
        if must_be_written && usage.written.is_some() && uses.writes == 0 {
            return Some(at.self_assignment(id));
        }
        let mention = (is_sampled && uses.reads == 0).then(|| at.least_mention(id))?;
        Some(at.stmt(StmtKind::Expr(mention)))
    }

    /// A mention of the last element of `id`, or of each of its members, whose length would otherwise shrink.
    fn length_anchors(&mut self, id: VariableId) -> Vec<ExprId> {
        let shader = &mut *self.shader;
        let Variable { ty, span, usage, origin, ref qualifiers, .. } = shader.variables[id];
        if origin == Origin::Global && !shader.type_contains(ty, &|ty| is_implicit(shader, ty)) {
            return Vec::new();
        }
        let mut arrays = Vec::new();
        if is_implicit(shader, ty) && !shader.is_per_vertex(qualifiers) {
            arrays.push((None, usage.least_length));
        }
        if let Some(block) = shader.block(ty) {
            let members = (0..).zip(&shader.structs[block].members).filter(|(_, it)| is_implicit(shader, it.ty));
            arrays.extend(members.map(|(index, member)| (Some(index), member.usage.least_length)));
        }
        arrays.retain(|&(member, length)| length > 0 && !self.reaches(id, member, length as usize - 1));
        let shader = &mut *self.shader;
        let anchor = |(member, length): (Option<u32>, u32)| {
            let mut at = shader.at(span);
            let mut array = at.variable(id);
            if let Some(member) = member {
                array = if let Type::Array(_) = ty { at.part(array, 0) } else { array };
                array = at.part(array, member);
            }
            at.part(array, length - 1)
        };
        arrays.into_iter().map(anchor).collect()
    }

    /// Whether live code indexes the variable, or that member of it, with the constant `position`.
    fn reaches(&self, id: VariableId, member: Option<u32>, position: usize) -> bool {
        let (shader, mut found) = (&*self.shader, false);
        for body in self.census.order.iter().filter_map(|&function| shader.functions[function].body) {
            shader.walk_body_exprs(body, &mut |expr| {
                let ExprKind::Index(base, index) = shader.exprs[expr].kind else { return };
                let is_array = match shader.exprs[base].kind {
                    ExprKind::Member(_, index) => member == Some(index),
                    kind => member.is_none() && kind == ExprKind::Variable(id),
                };
                found |= is_array
                    && shader.root_variable(base) == Some(id)
                    && tree::position(shader, index) == Some(position);
            });
        }
        found
    }
}

fn is_implicit(shader: &Shader, ty: Type) -> bool {
    shader.array(ty).is_some_and(|array| array.length == Length::Implicit)
}
