//! Removes the globals and functions that nothing reaches, and makes locals of the globals that only `main` uses.
//!
//! ```glsl
//! float total; uniform float unused;
//! void main() { total = sin(a); f(total * total); }
//! // becomes
//! void main() { float total; total = sin(a); f(total * total); }
//! ```

use super::effects::Effects;
use super::usage::Users;
use super::{Optimizer, tree};
use crate::ir::*;
use crate::language::Api;

impl Optimizer<'_> {
    /// Whether the graphics API, or a stage that is compiled elsewhere, could tell if an unused global were gone.
    pub(super) fn must_keep_global(&self, id: VariableId) -> bool {
        let shader = &*self.shader;
        let variable = &shader.variables[id];
        let (layout, block) = (&variable.qualifiers.layout, shader.block(variable.ty));
        if let Some(block) = block.map(|block| &shader.structs[block]).filter(|block| block.is_builtin(self.names)) {
            return self.settings.keeps_vertex_block || !says_nothing(variable, block);
        }
        if variable.origin != Origin::Global || !variable.qualifiers.intrinsics.is_empty() {
            return true;
        }
        match variable.qualifiers.storage {
            // The initializer may have side effects.
            Storage::Plain => variable.initializer.is_some_and(|value| !shader.is_repeatable(value)),
            // The pipeline may set a specialization constant, used or not.
            Storage::Const => layout.has(LayoutKey::ConstantId),
            Storage::Shared => block.is_some(),
            // Transform feedback, or a stage that is compiled elsewhere, may read it.
            Storage::Out | Storage::InOut => true,
            // Another shader of the pipeline reads or writes it, through a declaration of the same type.
            Storage::PayloadIn | Storage::HitAttribute | Storage::CallableDataIn | Storage::TaskPayload => true,
            // A call names it by its location.
            Storage::Payload | Storage::CallableData | Storage::HitObjectAttribute => true,
            Storage::TileImage | Storage::ResourceHeap | Storage::SamplerHeap | Storage::Spirv => false,
            Storage::In => {
                // A static use of a `sample` input turns on per-sample shading.
                variable.usage.used().is_some() && tree::has_any_flag(shader, variable, Flags::SAMPLE)
                    || self.settings.keeps_inputs && !layout.has(LayoutKey::Location)
            }
            // Vulkan never asks a shader what resources it has.
            Storage::Uniform | Storage::Buffer if shader.language.api == Api::Vulkan => false,
            // In OpenGL a block is active even when unused, unless it is `packed`.
            Storage::Uniform | Storage::Buffer if block.is_some() => !layout.has(LayoutKey::Packed),
            // Another stage may rely on this one for the uniform's value, location, binding or length.
            Storage::Uniform | Storage::Buffer => {
                variable.initializer.is_some()
                    || !layout.entries().is_empty()
                    || matches!(shader.base_type(variable.ty), Type::Subroutine(_))
                    || matches!(variable.ty, Type::Array(_)) && !shader.language.is_es()
            }
        }
    }

    /// Removes the items that the usage analysis did not reach.
    pub(super) fn remove_dead_items(&mut self) {
        let (shader, usage) = (&mut *self.shader, &self.usage);
        let mut is_live = vec![false; shader.functions.count()];
        for function in &usage.live_functions {
            is_live[function.index()] = true;
        }
        let functions = &shader.functions;
        shader.items.retain(|&item| match item {
            Item::Variable(id) => usage.variable(id).users != Users::None,
            Item::Struct(id) => usage.is_struct_used(id),
            Item::Prototype(id) if functions[id].role == Role::SubroutineType => true,
            Item::Prototype(id) | Item::Function(id) => is_live[id.index()],
        });
    }

    /// Declares in `main` the plain globals that nothing else uses.
    pub(super) fn localize_globals(&mut self) {
        // Another unit may use any global. If `main` is also called, a global keeps its value from one run to the next.
        let Some((main, body)) = self.sole_entry() else { return };
        let can_move = |&id: &VariableId| {
            let Variable { origin, initializer, ty, ref qualifiers, .. } = self.shader.variables[id];
            (origin, qualifiers.storage) == (Origin::Global, Storage::Plain)
                && self.usage.variable(id).users == Users::One(main)
                && !self.held.has_variable(id)
                && self.shader.dimensions(ty).all(|length| length.known().is_some())
                // It will run after the other globals' initializers, so it must not depend on their order.
                && initializer.is_none_or(|value| self.effects_of(value) == Effects::NONE)
        };
        let moved: Vec<_> = self.shader.globals().filter(can_move).collect();
        if moved.is_empty() {
            return;
        }
        let shader = &mut *self.shader;
        let declarations: Vec<_> =
            moved.iter().map(|&id| shader.declare_local(id, shader.variables[id].initializer)).collect();
        shader.bodies[body].splice(..0, declarations);
        let variables = &shader.variables;
        shader.items.retain(|item| !matches!(*item, Item::Variable(id) if variables[id].origin == Origin::Local));
        // What their initializers use is declared ahead of them, but perhaps after `main`.
        tree::move_to_end(shader, main);
        self.is_dirty[main.index()] = true;
    }
}

/// Whether a redeclaration of `gl_PerVertex` only lists outputs, and gives none a qualifier or a length.
fn says_nothing(variable: &Variable, block: &Struct) -> bool {
    let is_bare = |qualifiers: &Qualifiers| qualifiers.flags.is_empty() && qualifiers.layout.entries().is_empty();
    variable.qualifiers.storage == Storage::Out
        && is_bare(&variable.qualifiers)
        && block.members.iter().all(|member| is_bare(&member.qualifiers) && tree::is_numeric(member.ty))
}
