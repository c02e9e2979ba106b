//! The GLSL printer.
//!
//! A shader is first written as a [`Draft`]: its text, with marks where names and precision qualifiers go. Names are
//! then chosen for the scopes as printed, and default precisions for the declarations as merged, so neither can
//! disagree with the text. The printer changes spelling only: it drops no item and reorders no evaluation.

mod author_names;
mod constant;
mod declaration;
mod devices;
mod draft;
mod expression;
mod number;
mod order;
mod precision;
mod qualifiers;
mod short_names;
mod statement;
mod symbols;
mod unit;
mod writer;

pub use devices::{DeviceCode, print_for_devices};

use crate::context::Context;
use crate::ir::{OutputNames, Shader};
use crate::options::Style;
use draft::Draft;
pub use draft::SourceMap;
use writer::Writer;

/// The text of one shader.
pub fn print(context: &Context, shader: &Shader, names: &OutputNames) -> String {
    print_alike(context, &[shader], names).swap_remove(0)
}

/// The same text, and what each part of it stands for.
pub fn print_with_map(context: &Context, shader: &Shader, names: &OutputNames) -> (String, SourceMap) {
    let mut writer = Writer::new(context, shader, names);
    writer.maps_source = true;
    finish(&[writer.unit()], context.options.style).swap_remove(0)
}

/// The texts of several forms of one stage, in which what they share has the same names.
fn print_alike(context: &Context, shaders: &[&Shader], names: &OutputNames) -> Vec<String> {
    let drafts: Vec<Draft> = shaders.iter().map(|shader| Writer::new(context, shader, names).unit()).collect();
    finish(&drafts, context.options.style).into_iter().map(|(text, _)| text).collect()
}

fn finish(drafts: &[Draft], style: Style) -> Vec<(String, SourceMap)> {
    match style {
        Style::Minified => {
            let chosen = short_names::choose(drafts);
            drafts.iter().enumerate().map(|(index, draft)| draft.finish(&chosen.of_draft(index))).collect()
        }
        Style::Readable => {
            let finish =
                |draft: &Draft| draft.finish(&author_names::choose(draft).iter().map(|it| &**it).collect::<Vec<_>>());
            drafts.iter().map(finish).collect()
        }
    }
}
