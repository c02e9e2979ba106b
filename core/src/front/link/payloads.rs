//! What passes between ray tracing shaders, and from a task shader to a mesh shader.
//!
//! The shader binding table decides at run time which shader a trace or a call reaches, and a location means nothing
//! outside its own shader. So what a shader receives is right if anything in the pipeline sends that type.

use super::overlap::{self, Allocation};
use super::report::conflict;
use crate::context::Context;
use crate::diagnostics::catalogue::link as code;
use crate::ir::*;
use crate::language::Stage;

/// The rules for one shader: it has one of each thing that it receives, and no two of a kind share a location.
pub(super) fn check_declarations(context: &mut Context, shader: &Shader) {
    use Storage::*;
    if !shader.language.stage.traces_rays() && !shader.language.stage.has_work_groups() {
        return;
    }
    for storage in [PayloadIn, HitAttribute, CallableDataIn, TaskPayload] {
        // Headers declare these for several shaders, so only those that are used count.
        let mut used = Global::stored(shader, storage).filter(|global| global.variable.usage.used().is_some());
        if let (Some(first), Some(second)) = (used.next(), used.next()) {
            let message = format!("a shader can use only one `{}`", storage.keyword());
            conflict(context, code::OVERLAP, (second.variable.span, message), (first.variable.span, "the first"));
        }
    }
    let allocations = Global::declared(shader).filter_map(|global| {
        let space = match global.storage() {
            Payload | PayloadIn => 0,
            CallableData | CallableDataIn => 1,
            HitObjectAttribute => 2,
            _ => return None,
        };
        let start = global.layout(LayoutKey::Location)?.into();
        Some(Allocation { space, start, count: 1, name: global.name(), span: global.variable.span })
    });
    overlap::check_disjoint(context, allocations.collect(), "the location");
}

/// Holds what each shader receives to what the others send.
pub(super) fn check_pipeline(context: &mut Context, shaders: &[Shader]) {
    let has = |stage| shaders.iter().any(|shader| shader.language.stage == stage);
    let stored = |storage| shaders.iter().flat_map(move |shader| Global::stored(shader, storage));
    let check = |context: &mut Context, sent: Vec<Global>, received: Vec<Global>| {
        received.into_iter().for_each(|global| check_received(context, global, &sent));
    };
    // Without a ray generation shader this is a library, and the senders may be elsewhere.
    if has(Stage::RayGeneration) {
        check(context, stored(Storage::Payload).collect(), stored(Storage::PayloadIn).collect());
        check(context, stored(Storage::CallableData).collect(), stored(Storage::CallableDataIn).collect());
        let (sent, mut received): (Vec<_>, Vec<_>) =
            stored(Storage::HitAttribute).partition(|global| global.shader.language.stage == Stage::Intersection);
        received.retain(|global| !fits_triangles(*global));
        check(context, sent, received);
    }
    if has(Stage::Task) {
        let (sent, received) =
            stored(Storage::TaskPayload).partition(|global| global.shader.language.stage == Stage::Task);
        check(context, sent, received);
    }
}

/// A triangle gives two barycentric coordinates, which much code declares as the start of a `vec3`.
fn fits_triangles(attribute: Global) -> bool {
    let Global { shader, variable, .. } = attribute;
    shader.sum_over_leaves(variable.ty, &|leaf| if leaf.scalar() == Some(Scalar::Float) { 0 } else { 1 }) == 0
        && shader.component_count(variable.ty) <= 4
}

fn check_received(context: &mut Context, received: Global, sent: &[Global]) {
    let fits = |sent: &Global| same_shape(sent.shader, unwrapped(*sent), received.shader, unwrapped(received));
    if received.variable.usage.used().is_none() || sent.iter().any(fits) {
        return;
    }
    let type_name = |global: Global| global.shader.type_name(global.variable.ty, context.names);
    let message = format!("this receives a `{}`, and no shader of the pipeline sends one like it", type_name(received));
    let location = received.layout(LayoutKey::Location);
    let Some(&likeliest) = sent.iter().find(|sent| sent.layout(LayoutKey::Location) == location).or(sent.first())
    else {
        context.report(code::VARYING_MISMATCH, received.variable.span, message);
        return;
    };
    let label = format!("the {} shader sends this `{}`", likeliest.shader.language.stage, type_name(likeliest));
    let label = label + &first_difference(context, likeliest, received).unwrap_or_default();
    conflict(context, code::VARYING_MISMATCH, (received.variable.span, message), (likeliest.variable.span, &label));
}

/// Names the first member in which two structs differ.
fn first_difference(context: &Context, sent: Global, received: Global) -> Option<String> {
    let (Type::Struct(a), Type::Struct(b)) = (sent.variable.ty, received.variable.ty) else { return None };
    let (given, wanted) = (&sent.shader.structs[a].members, &received.shader.structs[b].members);
    let pair = given.iter().zip(wanted).find(|(a, b)| !same_shape(sent.shader, a.ty, received.shader, b.ty));
    let member = pair.map(|pair| pair.0).or(given.get(wanted.len())).or(wanted.get(given.len()))?;
    Some(format!(", which differs at `{}`", context.text(member.name)))
}

/// The type of `global`, less the structs around it that hold nothing else.
fn unwrapped(global: Global) -> Type {
    let mut ty = global.variable.ty;
    while let Type::Struct(id) = ty
        && let [only] = &global.shader.structs[id].members[..]
    {
        ty = only.ty;
    }
    ty
}
