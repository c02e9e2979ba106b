//! The short names of a private interface.

use std::cmp::Reverse;

use crate::context::Context;
use crate::ir::{ExprKind, OutputNames, Shader, SymbolRef, Type};
use crate::language::ShortNames;
use crate::options::{Interface, Opt, Style};
use crate::source::Name;

/// Hands out short names, the shortest to what is mentioned most.
#[derive(Default)]
pub struct PrivateNames {
    pub given: OutputNames,
    unused: ShortNames,
}

impl PrivateNames {
    /// Gives a short name to each interface name of a linked program that has none yet, if the options ask for it.
    pub fn assign(&mut self, context: &Context, program: &[Shader]) {
        let options = context.options;
        let is_wanted =
            options.interface == Interface::Private && options.style == Style::Minified && options.opt != Opt::None;
        if !is_wanted || program.iter().any(Shader::is_partial) {
            return;
        }
        let mut names = Vec::new();
        let mut uses = vec![0usize; context.names.count()];
        for shader in program {
            shader.visit_interface(&mut |part| names.push(part.name(shader)));
            // A target without blocks can make a uniform of an instance name.
            let blocks = shader.globals().filter(|&id| shader.block(shader.variables[id].ty).is_some());
            names.extend(blocks.map(|id| shader.variables[id].name));
            mentions(shader).for_each(|part| uses[part.name(shader).index()] += 1);
        }
        names.sort_by_key(|name| Reverse(uses[name.index()]));
        for name in names.into_iter().filter(|&name| name != Name::EMPTY).map(|name| context.text(name)) {
            // The runtime looks for what retargeting adds under these names.
            if !name.starts_with("gl_") && !name.starts_with("glasswing_") && !self.given.short.contains_key(name) {
                self.given.short.insert(name.into(), self.unused.take_capitalized());
            }
        }
    }
}

/// The variable or member of each expression that names one.
fn mentions(shader: &Shader) -> impl Iterator<Item = SymbolRef> {
    shader.exprs.ids().filter_map(|id| match shader.exprs[id].kind {
        ExprKind::Variable(variable) => Some(SymbolRef::Variable(variable)),
        ExprKind::Member(base, index) => match shader.exprs[base].ty {
            Type::Struct(id) => Some(SymbolRef::Member(id, index as usize)),
            _ => None,
        },
        _ => None,
    })
}
