//! The GLSL printer.
//!
//! A shader is first written as a [`Draft`]: its text, with marks where names and precision qualifiers go. Names are
//! then chosen for the scopes as printed, and default precisions for the declarations as merged, so neither can
//! disagree with the text. The printer changes spelling only: it drops no item and reorders no evaluation.

mod constant;
mod declaration;
mod devices;
mod draft;
mod expression;
mod order;
mod precision;
mod printer;
mod qualifiers;
mod readable_names;
mod short_names;
mod spirv_syntax;
mod statement;
mod symbols;
mod unit;

pub use devices::{DeviceCode, print_for_devices};
pub use draft::SourceMap;

use crate::context::Context;
use crate::ir::{OutputNames, Shader};
use crate::options::Style;
use draft::Draft;
use precision::DefaultPolicy;
use printer::Printer;

/// The text of one shader.
pub fn print(context: &Context, shader: &Shader, names: &OutputNames) -> String {
    print_with_shared_names(context, &[shader], names, DefaultPolicy::Shortest).swap_remove(0)
}

/// The same text, and what each part of it stands for.
pub fn print_with_map(context: &Context, shader: &Shader, names: &OutputNames) -> (String, SourceMap) {
    let mut printer = Printer::new(context, shader, names);
    printer.maps_source = true;
    finish(&[printer.unit(DefaultPolicy::Shortest)], context.options.style).swap_remove(0)
}

/// The texts of one stage in several device configurations. What they share gets the same names in all.
fn print_with_shared_names(
    context: &Context,
    shaders: &[&Shader],
    names: &OutputNames,
    defaults: DefaultPolicy,
) -> Vec<String> {
    let drafts: Vec<Draft> = shaders.iter().map(|shader| Printer::new(context, shader, names).unit(defaults)).collect();
    finish(&drafts, context.options.style).into_iter().map(|(text, _)| text).collect()
}

/// Chooses the names for `drafts`, and fills them in.
fn finish(drafts: &[Draft], style: Style) -> Vec<(String, SourceMap)> {
    match style {
        Style::Minified => {
            let names = short_names::choose(drafts);
            drafts.iter().enumerate().map(|(index, draft)| draft.finish(&names.of_draft(index))).collect()
        }
        Style::Readable => {
            let finish = |draft: &Draft| {
                let names = readable_names::choose(draft);
                draft.finish(&names.iter().map(|name| &**name).collect::<Vec<_>>())
            };
            drafts.iter().map(finish).collect()
        }
    }
}
