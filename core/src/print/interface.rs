//! The short names of a private interface.

use std::collections::HashMap;

use super::short_names::Sequence;
use super::symbols::{Part, is_open, visit_interface};
use crate::context::Context;
use crate::ir::{ExprKind, Shader, Type};
use crate::options::{Interface, Opt, Style};
use crate::sort::sort_by_number;
use crate::source::Name;

/// The short names of a private interface, shared by all the stages, variants, sides and targets of a compile.
///
/// They stand for spellings, not for symbols, so whatever matched by name before still does.
#[derive(Default)]
pub struct OutputNames {
    short: HashMap<String, String>,
    unused: Sequence,
}

impl OutputNames {
    /// Gives a short name to each interface name of a linked program that has none yet, if the options ask for it.
    pub fn assign(&mut self, context: &Context, program: &[Shader]) {
        let options = context.options;
        let is_wanted =
            options.interface == Interface::Private && options.style == Style::Minified && options.opt != Opt::None;
        if !is_wanted || program.iter().any(is_open) {
            return;
        }
        let mut names = Vec::new();
        let mut uses = vec![0usize; context.names.count()];
        for shader in program {
            visit_interface(shader, &mut |part| names.push(part.name(shader)));
            // A target without blocks can make a uniform of an instance name.
            let blocks = shader.globals().filter(|&id| shader.block(shader.variables[id].ty).is_some());
            names.extend(blocks.map(|id| shader.variables[id].name));
            mentions(shader).for_each(|part| uses[part.name(shader).index()] += 1);
        }
        sort_by_number(&mut names, &|name| u64::MAX - uses[name.index()] as u64);
        for name in names.into_iter().filter(|&name| name != Name::EMPTY).map(|name| context.text(name)) {
            // The runtime looks for what retargeting adds under these names.
            if !name.starts_with("gl_") && !name.starts_with("glasswing_") && !self.short.contains_key(name) {
                self.short.insert(name.into(), self.unused.next_capitalized());
            }
        }
    }

    /// What the output calls `path`, which is a name as the graphics API spells it: `lights[0].color`.
    pub fn path(&self, _context: &Context, path: &str) -> String {
        if path.starts_with("gl_") {
            return path.into();
        }
        let rename = |step: &str| {
            let (name, indices) = step.split_at(step.find('[').unwrap_or(step.len()));
            [self.get(name), indices].concat()
        };
        path.split('.').map(rename).collect::<Vec<_>>().join(".")
    }

    /// What the output calls one name of the interface.
    pub(super) fn get<'a>(&'a self, name: &'a str) -> &'a str {
        if self.short.is_empty() { name } else { self.short.get(name).map_or(name, String::as_str) }
    }
}

/// The variable or member of each expression that names one.
fn mentions(shader: &Shader) -> impl Iterator<Item = Part> {
    shader.exprs.ids().filter_map(|id| match shader.exprs[id].kind {
        ExprKind::Variable(variable) => Some(Part::Variable(variable)),
        ExprKind::Member(base, index) => match shader.exprs[base].ty {
            Type::Struct(id) => Some(Part::Member(id, index as usize)),
            _ => None,
        },
        _ => None,
    })
}
