//! Puts back the static uses that mean something even in dead code, as statements that do nothing.
//!
//! ```glsl
//! uniform float weights[];
//! if (false) color = vec4(weights[7] * float(gl_SampleID)); color = vec4(weights[0]);
//! // becomes
//! weights[7]; gl_SampleID; color = vec4(weights[0]);
//! ```
//!
//! - The largest constant index gives an implicitly sized array its length (GLSL 4.60, section 4.1.9).
//! - A static use of `gl_SampleID` or `gl_SamplePosition` turns on per-sample shading (section 7.1.5), and so does one
//!   of a `sample` input.
//! - Before GLSL 1.40, a linker refuses a vertex shader that never writes an output which is needed.

use crate::ir::*;
use crate::language::Stage;
use crate::language::builtins::BuiltinVariable;
use crate::optimize::usage::Users;
use crate::optimize::{Optimizer, tree};

impl Optimizer<'_> {
    pub(super) fn restore_static_uses(&mut self) {
        let Some(&last) = self.usage.live_functions.last() else { return };
        // A use counts in any function, so a unit without `main` can take them too.
        let function = self.shader.main.unwrap_or(last);
        let Some(body) = self.shader.functions[function].body else { return };
        let mut statements = Vec::new();
        for id in self.shader.variables.ids() {
            let Variable { origin, usage, .. } = self.shader.variables[id];
            let is_declared = matches!(origin, Origin::Builtin(_))
                || origin == Origin::Global && self.usage.variable(id).users != Users::None;
            if is_declared && let Some(span) = usage.used() {
                statements.extend(self.lost_use(id));
                for expr in self.lost_last_elements(id) {
                    statements.push(Stmt { kind: StmtKind::Expr(expr), span });
                }
            }
        }
        if !statements.is_empty() {
            self.shader.bodies[body].splice(..0, statements);
            // The variables may be declared after the function.
            tree::move_to_end(self.shader, function);
        }
    }

    /// Compilers refuse a function with a result and no `return`, even one that always discards or never ends.
    pub(super) fn restore_returns(&mut self) {
        for &function in &self.usage.live_functions {
            let Function { body, result, name, span, ref qualifiers, .. } = self.shader.functions[function];
            let Some(body) = body else { continue };
            if result == Type::Void || tree::body_has_return(self.shader, body) {
                continue;
            }
            let qualifiers = Qualifiers { precision: qualifiers.precision, ..Qualifiers::default() };
            let mut at = self.shader.at(span);
            let unset = at.new_variable(name, result, qualifiers, Origin::Local);
            let value = at.variable(unset);
            let statements = [at.stmt(StmtKind::Declare(unset)), at.stmt(StmtKind::Return(Some(value)))];
            self.shader.bodies[body].extend(statements);
        }
    }

    /// A write of an output or a read of a per-sample input, if the source had one and live code has none.
    fn lost_use(&mut self, id: VariableId) -> Option<Stmt> {
        let (shader, uses) = (&mut *self.shader, self.usage.variable(id));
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
        if is_sampled && uses.reads == 0 {
            let read = at.variable_or_first_element(id);
            return Some(at.stmt(StmtKind::Expr(read)));
        }
        None
    }

    /// An access to the last element of `id`, or of each of its members, whose length would otherwise shrink.
    fn lost_last_elements(&mut self, id: VariableId) -> Vec<ExprId> {
        let shader = &mut *self.shader;
        let Variable { ty, span, usage, origin, ref qualifiers, .. } = shader.variables[id];
        if origin == Origin::Global && !shader.type_contains(ty, &|ty| is_implicit(shader, ty)) {
            return Vec::new();
        }
        let mut arrays = Vec::new();
        // The stage gives a per-vertex array its length.
        if is_implicit(shader, ty) && !shader.is_per_vertex(qualifiers) {
            arrays.push((None, usage.least_length));
        }
        if let Some(block) = shader.block(ty) {
            let members =
                (0..).zip(&shader.structs[block].members).filter(|(_, member)| is_implicit(shader, member.ty));
            arrays.extend(members.map(|(index, member)| (Some(index), member.usage.least_length)));
        }
        arrays.retain(|&(member, length)| length > 0 && !self.is_indexed_at(id, member, length as usize - 1));
        let shader = &mut *self.shader;
        let last_element = |(member, length): (Option<u32>, u32)| {
            let mut at = shader.at(span);
            let mut array = at.variable(id);
            if let Some(member) = member {
                array = if let Type::Array(_) = ty { at.part(array, 0) } else { array };
                array = at.part(array, member);
            }
            at.part(array, length - 1)
        };
        arrays.into_iter().map(last_element).collect()
    }

    /// Whether live code indexes the variable, or that member of it, with the constant `position`.
    fn is_indexed_at(&self, id: VariableId, member: Option<u32>, position: usize) -> bool {
        let (shader, mut found) = (&*self.shader, false);
        for body in self.usage.live_bodies(shader) {
            shader.walk_body_exprs(body, &mut |expr| {
                let ExprKind::Index(base, index) = shader.exprs[expr].kind else { return };
                let is_array = match shader.exprs[base].kind {
                    ExprKind::Member(_, index) => member == Some(index),
                    kind => member.is_none() && kind == ExprKind::Variable(id),
                };
                found |= is_array
                    && shader.root_variable(base) == Some(id)
                    && tree::constant_index(shader, index) == Some(position);
            });
        }
        found
    }
}

fn is_implicit(shader: &Shader, ty: Type) -> bool {
    shader.array(ty).is_some_and(|array| array.length == Length::Implicit)
}
