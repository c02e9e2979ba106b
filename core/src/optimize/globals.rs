//! Which globals must stay, which can go, and which can become locals of `main`.

use super::Optimizer;
use super::census::Users;
use crate::ir::*;
use crate::language::Api;

impl Optimizer<'_> {
    /// Whether the graphics API, or a stage that is compiled elsewhere, could tell if an unused global were gone.
    pub(super) fn is_kept(&self, id: VariableId) -> bool {
        let Variable { ty, origin, initializer, usage, ref qualifiers, .. } = self.shader.variables[id];
        let (layout, block) = (&qualifiers.layout, self.shader.block(ty));
        let is_builtin_block = block.is_some_and(|it| self.names.text(self.shader.structs[it].name).starts_with("gl_"));
        match qualifiers.storage {
            _ if origin != Origin::Global || is_builtin_block => true,
            Storage::Plain => initializer.is_some_and(|value| !self.shader.is_repeatable(value)),
            Storage::Const => layout.has(LayoutKey::ConstantId),
            Storage::Shared => block.is_some(),
            Storage::Out | Storage::InOut => true,
            // Mentioning a `sample` input turns on shading by the sample.
            Storage::In if usage.used().is_some() && self.has_flag(id, Flags::SAMPLE) => true,
            Storage::In => self.settings.keeps_inputs && !layout.has(LayoutKey::Location),
            _ if self.shader.language.api == Api::Vulkan => false,
            _ if block.is_some() => !layout.has(LayoutKey::Packed),
            _ => {
                initializer.is_some()
                    || !layout.entries().is_empty()
                    || matches!(self.shader.base_type(ty), Type::Subroutine(_))
                    // Another stage may take its length from this one.
                    || matches!(ty, Type::Array(_)) && !self.shader.language.is_es()
            }
        }
    }

    fn has_flag(&self, id: VariableId, flag: Flags) -> bool {
        let Variable { ty, ref qualifiers, .. } = self.shader.variables[id];
        let members = self.shader.block(ty).map_or(&[][..], |block| &self.shader.structs[block].members);
        qualifiers.flags.intersects(flag) || members.iter().any(|member| member.qualifiers.flags.intersects(flag))
    }

    /// Removes the items that the census does not reach.
    pub(super) fn remove_dead_items(&mut self) {
        let (shader, census) = (&mut *self.shader, &self.census);
        let mut is_live = vec![false; shader.functions.count()];
        census.order.iter().for_each(|function| is_live[function.index()] = true);
        let functions = &shader.functions;
        shader.items.retain(|&item| match item {
            Item::Variable(id) => census.uses(id).users != Users::None,
            Item::Struct(id) => census.needs_struct(id),
            Item::Prototype(id) if functions[id].role == Role::SubroutineType => true,
            Item::Prototype(id) | Item::Function(id) => is_live[id.index()],
        });
    }

    /// Declares in `main` the plain globals that nothing else uses.
    pub(super) fn localize_globals(&mut self) {
        let Some((main, Some(body))) = self.shader.main.map(|main| (main, self.shader.functions[main].body)) else {
            return;
        };
        let is_called = !self.census.callers(main).calls.is_empty();
        let can_move = |&id: &VariableId| {
            let Variable { origin, initializer, ty, ref qualifiers, .. } = self.shader.variables[id];
            (origin, qualifiers.storage) == (Origin::Global, Storage::Plain)
                && self.census.uses(id).users == Users::One(main)
                && self.shader.dimensions(ty).all(|length| length.known().is_some())
                && initializer.is_none_or(|value| self.effects_of(value) == super::Effects::NONE)
        };
        let moved: Vec<_> = self.shader.globals().filter(can_move).collect();
        if moved.is_empty() || self.census.is_open || is_called {
            return;
        }
        let shader = &mut *self.shader;
        let declarations: Vec<_> =
            moved.iter().map(|&id| shader.declare_local(id, shader.variables[id].initializer)).collect();
        shader.bodies[body].splice(..0, declarations);
        let variables = &shader.variables;
        shader.items.retain(|item| !matches!(*item, Item::Variable(id) if variables[id].origin == Origin::Local));
        // What their initializers mention is declared ahead of them, but perhaps after `main`.
        shader.items.retain(|item| *item != Item::Function(main));
        shader.items.push(Item::Function(main));
        self.is_dirty[main.index()] = true;
    }
}
