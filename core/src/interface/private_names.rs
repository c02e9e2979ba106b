//! Short names for a private interface, whose names the application takes from the reflection.
//!
//! ```glsl
//! uniform vec4 tint;
//! out vec4 color;
//! // is printed as
//! uniform vec4 C;
//! out vec4 T;
//! ```

use std::cmp::Reverse;

use crate::context::Context;
use crate::ir::{ExprKind, OutputNames, Shader, SymbolRef, Type};
use crate::language::ShortNames;
use crate::options::{Interface, Opt, Options, Style};
use crate::slices::Sort;
use crate::source::Name;

/// Hands out short names, the shortest to the names that are used most.
#[derive(Clone, Default)]
pub struct PrivateNames {
    pub given: OutputNames,
    unused: ShortNames,
}

impl PrivateNames {
    pub fn are_wanted(options: &Options) -> bool {
        options.interface == Interface::Private && options.style == Style::Minified && options.opt != Opt::None
    }

    /// Gives a short name to each interface name of a linked program that has none yet, if the options ask for it.
    pub fn assign(&mut self, context: &Context, program: &[Shader]) {
        if !Self::are_wanted(context.options) || program.iter().any(Shader::is_partial) {
            return;
        }
        let mut names = Vec::new();
        let mut uses = vec![0usize; context.names.count()];
        for shader in program {
            shader.visit_interface(&mut |part| names.push(part.name(shader)));
            // A target without blocks can make a uniform of an instance name.
            let blocks = shader.globals().filter(|&id| shader.block(shader.variables[id].ty).is_some());
            names.extend(blocks.map(|id| shader.variables[id].name));
            used_symbols(shader).for_each(|part| uses[part.name(shader).index()] += 1);
        }
        names.order_by(|name| Reverse(uses[name.index()]));
        for name in names.into_iter().filter(|&name| name != Name::EMPTY).map(|name| context.text(name)) {
            // The runtime finds what lowering adds, such as `glasswing_base_instance`, by its name.
            if !name.starts_with("gl_") && !name.starts_with("glasswing_") && !self.given.short.contains_key(name) {
                self.given.short.insert(name.into(), self.unused.take_capitalized());
            }
        }
    }
}

/// The variable or member that each expression names, if any.
fn used_symbols(shader: &Shader) -> impl Iterator<Item = SymbolRef> {
    shader.exprs.ids().filter_map(|id| match shader.exprs[id].kind {
        ExprKind::Variable(variable) => Some(SymbolRef::Variable(variable)),
        ExprKind::Member(base, index) => match shader.exprs[base].ty {
            Type::Struct(id) => Some(SymbolRef::Member(id, index as usize)),
            _ => None,
        },
        _ => None,
    })
}
