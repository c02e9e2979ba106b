//! The entries, each of which runs one function as an invocation of its own would, and the text of all that they need.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::mem::take;

use super::writer::{Holder, ItemKey, Obstacle, Slot, Slots, Writer};
use crate::diagnostics::catalogue::lower::NOT_ON_CPU;
use crate::ir::*;
use crate::slices::Sort;
use crate::source::Span;

/// Rust items, with markers.
pub struct Code {
    pub text: String,
    pub entries: Vec<Entry>,
    pub holders: Vec<Holder>,
    pub places: Vec<Span>,
}

/// A function of the text that the module may call. It takes the shader's parameters, and then its inputs.
pub struct Entry {
    pub name: String,
    pub function: FunctionId,
    pub inputs: Slots,
}

impl Writer<'_, '_> {
    pub fn finish(mut self, functions: &[FunctionId], earlier: &[Entry]) -> Code {
        let (mut text, mut entries, mut pending) = (String::new(), Vec::new(), Vec::new());
        let mut tables = BTreeSet::new();
        for (index, &function) in functions.iter().enumerate() {
            let name = format!("entry{index}");
            let inputs = self.entry(&name, function, earlier.get(index).map(|entry| &entry.inputs));
            let written = take(&mut self.current);
            if let Some(obstacle) = written.obstacle {
                self.report(function, obstacle);
            }
            text += &written.text;
            pending.extend(written.callees);
            entries.push(Entry { name, function, inputs });
        }
        while let Some(function) = pending.pop() {
            let Some(written) = self.functions.remove(&function) else { continue };
            text += &written.text;
            tables.extend(written.tables);
            pending.extend(written.callees);
        }
        // Entries and other tables use these too.
        tables
            .extend(self.named_tables.iter().filter(|(key, _)| matches!(key, ItemKey::Zero(_))).map(|table| *table.1));
        text.extend(tables.into_iter().map(|number| &*self.tables[number]));
        Code { text, entries, holders: self.holders.keys, places: self.places }
    }

    /// Leaves the entry as the current function, and returns its inputs.
    fn entry(&mut self, name: &str, function: FunctionId, inputs: Option<&Slots>) -> Slots {
        let (shader, initializers) = (self.shader, self.initializers(function));
        let Function { ref parameters, result, span, .. } = shader.functions[function];
        self.start_function(span);
        let declared = Vec::from_iter(parameters.iter().map(|&id| self.parameter(id)));
        let mut steps = String::new();
        for (global, initializer) in initializers {
            self.span = shader.variables[global].span;
            let value = self.call_with(initializer, Vec::new());
            steps += &format!("*{} = {value};\n", self.slot(Slot::Global(global.index(), false), true));
        }
        let is_output = |id: &VariableId| shader.variables[*id].qualifiers.storage != Storage::In;
        let mut arguments = parameters.clone();
        arguments.order_by(is_output);
        let arguments = Vec::from_iter(arguments.into_iter().map(|id| self.local(id)));
        self.span = span;
        steps += &self.call_with(function, arguments);
        let (mut globals, mut inputs) = (String::new(), inputs.cloned().unwrap_or_default());
        for (slot, is_written) in self.current.slots.clone() {
            let Some(id) = self.private_global(slot) else {
                *inputs.entry(slot).or_default() |= is_written;
                continue;
            };
            let (ty, zero) = (self.ty(shader.variables[id].ty), self.zero(shader.variables[id].ty));
            globals += &format!("let {}: &mut {ty} = &mut {zero};\n", self.slot(slot, true));
        }
        if self.has_aliased_write(&inputs) {
            self.refuse("two views of one binding, of which it writes one");
        }
        let signature = self.signature(declared, &inputs, result);
        self.current.text = format!("#[inline]\npub fn {name}{signature} {{\n{globals}{steps}\n}}\n");
        inputs
    }

    /// Each view of a binding is a reference of its own, so a write through one would not show in another.
    fn has_aliased_write(&self, inputs: &Slots) -> bool {
        let mut views = HashMap::new();
        inputs.iter().any(|(&slot, &is_written)| {
            let Slot::Global(index, _) = slot else { return false };
            let global = Global::new(self.shader, VariableId::new(index));
            let Some(binding) = global.block().and(global.layout(LayoutKey::Binding)) else { return false };
            let place = (global.storage(), global.layout(LayoutKey::Set).unwrap_or(0), binding);
            let (first, has_several, is_any_written) = views.entry(place).or_insert((index, false, false));
            (*has_several, *is_any_written) = (*has_several || *first != index, *is_any_written || is_written);
            *has_several && *is_any_written
        })
    }

    /// The globals whose initializers run ahead of `function`, in order, each with the function that computes it. They
    /// are those that it uses, and those whose initializers write one of them.
    fn initializers(&mut self, function: FunctionId) -> Vec<(VariableId, FunctionId)> {
        let shader = self.shader;
        let initializer = |global: VariableId| match shader.exprs[shader.variables[global].initializer?].kind {
            ExprKind::Call(initializer, _) => Some((global, initializer)),
            _ => None,
        };
        let mut all = Vec::from_iter(shader.globals().filter_map(initializer));
        let mut used: HashSet<Slot> = self.functions[&function].slots.keys().copied().collect();
        let mut needed = Vec::new();
        // An initializer uses only earlier globals, unless it calls a function that is defined later.
        loop {
            let count = needed.len();
            for &(global, initializer) in all.iter().rev() {
                let own = Slot::Global(global.index(), false);
                if !used.contains(&own) && !may_write(shader, initializer) {
                    continue;
                }
                self.function_and_callees(initializer);
                let slots = &self.functions[&initializer].slots;
                let matters = |slot| used.contains(slot) || Some(function) == shader.main;
                if used.contains(&own) || slots.iter().any(|(slot, &is_written)| is_written && matters(slot)) {
                    used.extend(slots.keys());
                    needed.push((global, initializer));
                }
            }
            if needed.len() == count {
                break;
            }
            let found = HashSet::<&_>::from_iter(&needed);
            all.retain(|initializer| !found.contains(initializer));
        }
        // Their functions were made in the order of the globals.
        needed.order_by(|(_, initializer)| initializer.index());
        needed
    }

    /// Reports what keeps `function` from running, with the calls that lead there.
    fn report(&mut self, function: FunctionId, mut obstacle: Obstacle) {
        let name = |writer: &Self, id: FunctionId| writer.context.text(writer.shader.functions[id].name).to_owned();
        let (mut chain, mut labels) = (vec![name(self, function)], Vec::new());
        let (span, what) = loop {
            match obstacle {
                Obstacle::Own(span, what) => break (span, what),
                Obstacle::Call(span, callee) => {
                    // The entry's own call is not in the shader.
                    if callee != function {
                        labels.push((self.context.locate(span), format!("`{}` is needed here", name(self, callee))));
                        chain.push(name(self, callee));
                    }
                    obstacle = self.functions[&callee].obstacle.clone().expect("the call was noted for its obstacle");
                }
            }
        };
        let message = format!("`{}` cannot run on the CPU, because it needs {what}", chain[0]);
        let error = self.context.report(NOT_ON_CPU, span, message);
        labels.into_iter().for_each(|(location, text)| _ = error.label(location, text));
        if chain.len() > 1 {
            error.note(format!("the chain of calls is `{}`", chain.join("` -> `")));
        }
        error.help("move the rest into a function with a name of its own, and pass it what it needs as arguments");
    }
}

fn may_write(shader: &Shader, function: FunctionId) -> bool {
    shader.roots_of(function).into_iter().any(|root| !shader.is_repeatable(root))
}
