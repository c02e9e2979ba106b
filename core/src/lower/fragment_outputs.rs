//! Fragment outputs: `gl_FragColor` and `gl_FragData` become `out` variables, or the reverse.
//!
//! ```glsl
//! void main() { gl_FragColor = tint; }
//! // becomes, from ES 1.00 to GLSL 3.30,
//! out vec4 fragColor;
//! void main() { fragColor = tint; }
//! ```

use super::pass::Pass;
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::builtins::BuiltinVariable::{self, *};
use crate::language::{Behavior, Devices, Extension, Limits, feature};
use crate::slices::Sort;
use crate::source::Span;

const VEC4: Type = Type::Vector(Scalar::Float, 4);

/// The most draw buffers that colours are copied to, one statement for each.
const MAX_DRAW_BUFFERS: u32 = 32;

/// The single colour and the array of colours, by the `index` of dual-source blending.
const BUILTINS: [[BuiltinVariable; 2]; 2] = [[FragColor, FragData], [SecondaryFragColorEXT, SecondaryFragDataEXT]];

pub fn lower(pass: &mut Pass) {
    let (outputs, broadcasts) = (locate_outputs(pass), broadcasts(pass));
    let mut copies = Body::new();
    if pass.lacks(&feature::IN_OUT) {
        // Only in ES does `gl_FragColor` go to the first draw buffer alone.
        let is_single = pass.shader.language.is_es() && outputs.iter().all(|output| output.slots == (0..1));
        let destination = if is_single { Destination::FragColor } else { Destination::FragData };
        for output in &outputs {
            to_builtin(pass, output, destination, &mut copies);
        }
    } else if outputs.len() > 1 && pass.shader.language.is_es() {
        // ES wants a location on every output once there are several.
        for output in outputs {
            pass.shader.variables[output.id].qualifiers.layout.set(LayoutKey::Location, output.slots.start);
        }
    }
    for (index, builtins) in (0..).zip(BUILTINS) {
        for builtin in builtins {
            let Some(id) = pass.find_builtin(builtin) else { continue };
            if pass.is_modern() || builtin.storage(&pass.extended_target).is_none() && !pass.lacks(&feature::IN_OUT) {
                to_variable(pass, id, index, &mut copies);
            } else if builtin == FragColor && broadcasts {
                pass.enable(Extension::EXT_draw_buffers, Behavior::Enable);
            }
        }
    }
    pass.copy_around_main(Body::new(), copies);
}

/// The built-in that stands for the `out` variables.
#[derive(Clone, Copy, PartialEq)]
enum Destination {
    FragColor,
    FragData,
}

struct Output {
    id: VariableId,
    /// Its draw buffers.
    slots: std::ops::Range<u32>,
}

/// The `out` variables. Those with no location take the first that are free.
fn locate_outputs(pass: &Pass) -> Vec<Output> {
    let shader = &*pass.shader;
    let is_output =
        |variable: &Variable| variable.qualifiers.storage == Storage::Out && variable.origin == Origin::Global;
    let mut ids: Vec<_> = shader.globals().filter(|&id| is_output(&shader.variables[id])).collect();
    let location = |id: VariableId| shader.variables[id].qualifiers.layout.get(LayoutKey::Location);
    ids.order_by(|&id| location(id).is_none());
    let mut outputs: Vec<Output> = Vec::new();
    for id in ids {
        let count = shader.array(shader.variables[id].ty).and_then(|array| array.length.known()).unwrap_or(1);
        let overlaps =
            |start: u32, other: &Output| start < other.slots.end && other.slots.start < start.saturating_add(count);
        let starts = outputs.iter().map(|output| output.slots.end).chain([0]);
        let free = || starts.filter(|&start| !outputs.iter().any(|output| overlaps(start, output))).min();
        let start = location(id).or_else(free).unwrap_or(0);
        outputs.push(Output { id, slots: start..start.saturating_add(count) });
    }
    outputs
}

/// Whether the source writes `gl_FragColor` with the meaning that it goes to each of several draw buffers.
fn broadcasts(pass: &Pass) -> bool {
    let has_several = !pass.source.is_es() || pass.source.has(Extension::EXT_draw_buffers);
    let is_written = |builtin| pass.find_builtin(builtin).is_some();
    let is_stated_single = pass.context.options.limits.stated(MaxDrawBuffers) == Some(1);
    has_several && !is_stated_single && is_written(FragColor) && !is_written(SecondaryFragColorEXT)
}

/// How many draw buffers the device has: as stated, or else the least that the target guarantees.
fn draw_buffers(pass: &Pass) -> u32 {
    let stated = pass.context.options.limits.stated(MaxDrawBuffers);
    stated
        .or(Limits::guaranteed(MaxDrawBuffers, &pass.shader.language, Devices::All))
        .unwrap_or(1)
        .clamp(1, MAX_DRAW_BUFFERS as i32) as u32
}

/// Replaces an `out` variable with `gl_FragColor` or `gl_FragData`. Those are `mediump` in ES, so a variable that is
/// read back becomes a private global and is copied out after `main`.
fn to_builtin(pass: &mut Pass, output: &Output, destination: Destination, copies: &mut Body) {
    let Variable { name, ty, span, usage, ref qualifiers, .. } = pass.shader.variables[output.id];
    let (element, precision) = (pass.shader.base_type(ty), qualifiers.precision);
    let is_direct = element == ty && (usage.read.is_none() || pass.shader.main.is_none());
    let can_copy = pass.shader.main.is_some()
        && pass.shader.dimensions(ty).count() <= 1
        && output.slots.len() <= MAX_DRAW_BUFFERS as usize;
    if element.scalar() != Some(Scalar::Float) || qualifiers.layout.has(LayoutKey::Component) || !is_direct && !can_copy
    {
        return;
    }
    let [color, data] = BUILTINS[usize::from(qualifiers.layout.get(LayoutKey::Index) == Some(1))];
    let is_single = destination == Destination::FragColor;
    let Some(builtin) = pass.use_builtin(if is_single { color } else { data }, span) else { return };
    let least_length = &mut pass.shader.variables[builtin].usage.least_length;
    *least_length = output.slots.end.max(*least_length);
    let slot = |at: &mut Builder, location| {
        let whole = at.variable(builtin);
        let color = if is_single { whole } else { at.part(whole, location) };
        at.truncate(color, element.components())
    };
    if is_direct {
        // The built-in keeps the variable's precision until `builtin_precision` has seen whether anything depends on
        // it.
        let own = &mut pass.shader.variables[builtin].qualifiers.precision;
        *own = precision.max(*own);
        pass.shader.substitute(output.id, &|at| slot(at, output.slots.start));
        return pass.shader.items.retain(|item| *item != Item::Variable(output.id));
    }
    pass.make_private(output.id, name);
    for (index, location) in (0..).zip(output.slots.clone()) {
        let mut at = pass.shader.at(span);
        let (target, whole) = (slot(&mut at, location), at.variable(output.id));
        let value = if element == ty { whole } else { at.part(whole, index) };
        copies.push(at.assign(target, value));
    }
}

/// Replaces `gl_FragColor`, `gl_FragData` or their like with an `out` variable at location 0 and this blend `index`.
fn to_variable(pass: &mut Pass, id: VariableId, index: u32, copies: &mut Body) {
    let Variable { ty, span, origin, ref qualifiers, .. } = pass.shader.variables[id];
    let mut qualifiers = Qualifiers { storage: Storage::Out, precision: qualifiers.precision, ..Qualifiers::default() };
    let is_dual = BUILTINS[1].iter().any(|&builtin| pass.find_builtin(builtin).is_some());
    let (is_array, name) = (ty != VEC4, ["fragColor", "secondaryFragColor"][index as usize]);
    let count = if is_array {
        used_draw_buffers(pass, id)
    } else if origin == Origin::Builtin(FragColor) && pass.shader.main.is_some() && broadcasts(pass) {
        draw_buffers(pass)
    } else {
        1
    };
    if is_dual {
        qualifiers.layout.set(LayoutKey::Location, 0);
        qualifiers.layout.set(LayoutKey::Index, index);
    }
    if count > 1 && pass.shader.main.is_none() {
        return;
    }
    let colors = pass.shader.array_of(VEC4, Length::Fixed(count));
    let output = pass.add_global(name, if count == 1 { VEC4 } else { colors }, qualifiers, span);
    if count == 1 && (!is_array || highest_index(pass.shader, id).is_some()) {
        return redirect(pass.shader, id, output);
    }
    let private = pass.name("color");
    pass.make_private(id, private);
    if is_array {
        pass.shader.variables[id].ty = colors;
        pass.shader.refresh_types();
    }
    copies.extend((0..count).map(|index| copy_element(pass.shader, output, id, index, span)));
}

/// Turns the built-in output `id` into a private global that is copied out after `main`. Returns the new output.
pub fn redirect_to_private(pass: &mut Pass, id: VariableId) -> VariableId {
    let output = pass.shader.variables[id].clone();
    let (ty, span) = (output.ty, output.span);
    let mut count = 1;
    if let Some(array) = pass.shader.array(ty) {
        count = used_draw_buffers(pass, id);
        pass.shader.variables[id].ty = pass.shader.array_of(array.element, Length::Fixed(count));
        pass.shader.refresh_types();
    }
    let name = pass.context.text(output.name).trim_start_matches("gl_").to_owned();
    let (name, output) = (pass.name(&name), pass.shader.variables.add(output));
    pass.make_private(id, name);
    let copies = (0..count).map(|index| copy_element(pass.shader, output, id, index, span)).collect();
    pass.copy_around_main(Body::new(), copies);
    output
}

/// How many elements of `gl_FragData`, or its like, the code may write.
fn used_draw_buffers(pass: &Pass, array: VariableId) -> u32 {
    match highest_index(pass.shader, array) {
        Some(highest) if highest < MAX_DRAW_BUFFERS => highest + 1,
        _ => draw_buffers(pass),
    }
}

/// `output[index] = private[index];`, with no index on what is no array.
fn copy_element(shader: &mut Shader, output: VariableId, private: VariableId, index: u32, span: Span) -> Stmt {
    let [target, value] = [output, private].map(|id| {
        let whole = shader.at(span).variable(id);
        if let Type::Array(_) = shader.variables[id].ty { shader.at(span).part(whole, index) } else { whole }
    });
    shader.at(span).assign(target, value)
}

/// The highest index on `array`, if every mention of it has a constant one.
fn highest_index(shader: &Shader, array: VariableId) -> Option<u32> {
    let (mut highest, mut unindexed) = (0, 0);
    for id in shader.exprs.ids() {
        match shader.exprs[id].kind {
            ExprKind::Variable(variable) if variable == array => unindexed += 1,
            ExprKind::Index(base, index) if shader.exprs[base].kind == ExprKind::Variable(array) => {
                highest = highest.max(evaluate(shader, index, Mode::Exact)?[0].integer()? as u32);
                unindexed -= 1;
            }
            _ => {}
        }
    }
    (unindexed == 0).then_some(highest)
}

/// Puts `output` in the place of `builtin`, or of its one element.
fn redirect(shader: &mut Shader, builtin: VariableId, output: VariableId) {
    shader.items.retain(|item| *item != Item::Variable(builtin));
    for id in shader.exprs.ids() {
        let Expr { kind, ty, .. } = shader.exprs[id];
        let is_color = matches!(kind, ExprKind::Variable(_) | ExprKind::Index(..)) && ty == VEC4;
        if is_color && shader.root_variable(id) == Some(builtin) {
            shader.exprs[id].kind = ExprKind::Variable(output);
        }
    }
}
