//! The WGSL writer. It only spells: `lower::wgsl` has left nothing but what WGSL has, or what is to be refused.
//!
//! It starts at the entry point, and writes each declaration when something first names it. Names are chosen last.

mod builtin;
mod constant;
mod declaration;
mod entry_point;
mod expression;
mod names;
mod spacing;
mod statement;
mod texture;
mod types;
mod writer;

use glasswing_reflect::vocabulary::WgpuFeature;
use writer::Writer;

use crate::context::{Context, Outcome};
use crate::ir::Shader;
use crate::options::Style;
use crate::slices::Sort;

/// The code of one stage.
pub struct Module {
    pub text: String,
    /// What the code needs of a device, beyond what its resources do.
    pub features: Vec<WgpuFeature>,
    /// The fewest bytes that each block takes, by its group and binding.
    pub sizes: std::collections::HashMap<(u32, u32), u32>,
}

pub fn write(context: &mut Context, shader: &Shader) -> Outcome<Module> {
    context.step(|context| {
        let is_minified = context.options.style == Style::Minified;
        let mut writer = Writer::new(context, shader);
        let mut drafts = vec![writer.entry_point()];
        // A pipeline may set any of these, and wgpu refuses a value for one that is not declared.
        for global in crate::ir::Global::declared(shader)
            .filter(|global| global.layout(crate::ir::LayoutKey::ConstantId).is_some())
        {
            writer.text_of(|writer| writer.name(writer::Symbol::Variable(global.id)));
        }
        while let Some(symbol) = writer.pending.pop() {
            drafts.push(writer.declaration(symbol));
        }
        drafts.order_by(|draft| writer.position(draft.symbol));
        let names = if is_minified { names::short(&writer, &drafts) } else { names::readable(&writer, &drafts) };
        let directives = writer.directives();
        let pieces = std::iter::once(&*directives).chain(drafts.iter().map(|draft| &*draft.text));
        let text = if is_minified { spacing::minify(pieces, &names) } else { spacing::indent(pieces, &names) };
        Module { text, features: writer.features, sizes: writer.bindings }
    })
}
