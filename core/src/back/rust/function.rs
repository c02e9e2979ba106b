//! The definitions of functions.

use std::mem::take;

use super::writer::{Holder, Slot, Slots, Writer};
use crate::ir::*;

impl Writer<'_, '_> {
    /// Writes those of them that are not written yet. A call needs to know the slots of its callee.
    pub fn function_and_callees(&mut self, function: FunctionId) {
        for id in self.shader.newly_reached(function, &mut self.is_reached) {
            self.function(id);
        }
    }

    fn function(&mut self, id: FunctionId) {
        let Function { name, result, ref parameters, body, span, .. } = self.shader.functions[id];
        self.start_function(span);
        let is_output = |id: &&VariableId| self.shader.variables[**id].qualifiers.storage != Storage::In;
        let (outputs, inputs): (Vec<_>, Vec<_>) = parameters.iter().partition(is_output);
        let parameters = Vec::from_iter(inputs.into_iter().chain(outputs).map(|id| self.parameter(id)));
        let mut text = match body {
            Some(body) => self.statements(&self.shader.bodies[body]),
            None => self.refuse("a function that is declared and never defined"),
        };
        self.span = span;
        let last = body.and_then(|body| self.shader.bodies[body].last());
        if result != Type::Void && !last.is_some_and(|last| matches!(last.kind, StmtKind::Return(_))) {
            text += &self.zero(result);
        }
        let name = format!("f{}_{}", self.functions.len(), self.context.text(name));
        let signature = self.signature(parameters, &self.current.slots.clone(), result);
        self.current.text = format!("#[inline]\nfn {name}{signature} {{\n{text}}}\n");
        self.current.name = name;
        self.functions.insert(id, take(&mut self.current));
    }

    pub fn start_function(&mut self, span: crate::source::Span) {
        (self.locals, self.made_up, self.span) = (Default::default(), 0, span);
    }

    pub fn parameter(&mut self, id: VariableId) -> String {
        let Variable { ty, span, ref qualifiers, .. } = self.shader.variables[id];
        self.span = span;
        let reference = if qualifiers.storage == Storage::In { "" } else { "&mut " };
        format!("{}: {reference}{}", self.local(id), self.ty(ty))
    }

    /// What follows the name of a function.
    pub fn signature(&mut self, mut parameters: Vec<String>, slots: &Slots, result: Type) -> String {
        for (&slot, &is_written) in slots {
            let reference = if is_written { "&mut " } else { "&" };
            parameters.push(format!("{}: {reference}{}", self.slot(slot, is_written), self.slot_type(slot)));
        }
        format!("({}) -> {}", parameters.join(", "), self.ty(result))
    }

    fn slot_type(&mut self, slot: Slot) -> String {
        match self.private_global(slot) {
            Some(id) => self.ty(self.shader.variables[id].ty),
            None => self.type_marker(Holder::Input(slot)),
        }
    }
}
