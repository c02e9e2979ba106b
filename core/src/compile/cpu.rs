//! Takes the functions that the options name through the later steps, to Rust.
//!
//! They are first written as they are declared. That settles their signatures and their errors, which therefore do not
//! change with `opt`.

use super::front::Build;
use super::functions::{Entry, Functions, Holder, Symbol, fill_in};
use super::report::Report;
use crate::back::rust::{self, Code, Slot};
use crate::context::Context;
use crate::diagnostics::catalogue::lower::NOT_ON_CPU;
use crate::diagnostics::catalogue::preprocess::BAD_OPTION;
use crate::diagnostics::catalogue::reflect::INTERFACE_TOO_LARGE;
use crate::diagnostics::{Diagnostic, nearest};
use crate::front;
use crate::interface::reflect::signatures;
use crate::ir::{self, Function, FunctionId, Shader, Storage, Type, VariableId};
use crate::lower::{self, LoweringTarget};
use crate::optimize::{OutputKind, optimize};
use crate::options::{Opt, Target};

/// The functions of each stage that is the first to define one of them.
pub(super) fn write_all(context: &mut Context, builds: &[Build], report: &mut Report) -> Vec<Functions> {
    if context.options.functions.is_empty() {
        return Vec::new();
    }
    // A function is that of the device that has everything.
    let programs =
        builds.iter().filter_map(|build| Some((build, &*build.configurations[0].linked.as_ref().ok()?.shaders)));
    let programs = Vec::from_iter(programs);
    let Some(&(_, shaders)) = programs.first() else { return Vec::new() };
    let mut wanted = vec![Vec::new(); shaders.len()];
    for name in &context.options.functions {
        let mut first = None;
        for &(build, shaders) in &programs {
            let found = context.step(|context| find(context, shaders, name, programs.len() > 1, &mut first));
            report.add(&found.diagnostics, &build.combinations);
            if let Some((stage, overloads)) = found.value.filter(|_| std::ptr::eq(build, programs[0].0)) {
                wanted[stage].extend(overloads);
            }
        }
    }
    if report.has_errors() {
        return Vec::new();
    }
    let mut found = Vec::new();
    let stages = shaders.iter().zip(wanted).filter(|(_, functions)| !functions.is_empty());
    let written = stages.filter_map(|(shader, functions)| write(context, shader, &functions, &mut found)).collect();
    report.add_to_all(&found);
    written
}

fn overloads(context: &Context, shader: &Shader, name: &str) -> Vec<FunctionId> {
    let name = context.names.find(name);
    shader.defined_functions().into_iter().filter(|&id| Some(shader.functions[id].name) == name).collect()
}

/// The first stage that defines `name`, and its overloads there. Every definition must have the meaning of the `first`.
fn find(
    context: &mut Context,
    shaders: &[Shader],
    name: &str,
    has_variants: bool,
    first: &mut Option<(String, crate::source::Location)>,
) -> Option<(usize, Vec<FunctionId>)> {
    let stages = shaders.iter().map(|shader| overloads(context, shader, name)).enumerate();
    let stages = Vec::from_iter(stages.filter(|(_, overloads)| !overloads.is_empty()));
    if stages.is_empty() {
        let names = shaders
            .iter()
            .flat_map(|shader| shader.defined_functions().into_iter().map(|id| shader.functions[id].name));
        let help = nearest(name, names.map(|name| context.text(name))).map(|meant| format!("did you mean `{meant}`?"));
        context.report_at(BAD_OPTION, None, format!("the shader defines no function `{name}`")).help = help;
    }
    for (stage, overloads) in stages.iter().filter(|_| has_variants || stages.len() > 1) {
        let span = shaders[*stage].functions[overloads[0]].span;
        let meaning = meaning(context, &shaders[*stage], overloads);
        let (expected, location) = first.get_or_insert_with(|| (meaning.clone(), context.locate(span)));
        if meaning != *expected {
            let is_elsewhere = *location != context.locate(span);
            let message =
                format!("`{name}` differs between stages, variants or targets, so no one Rust function is it");
            let error = context.report(NOT_ON_CPU, span, message);
            error.note("the functions that it calls, and the globals and structs that it uses, count as part of it");
            error.help("take it from a module of its own, with `header` and the `defines` that you want");
            if is_elsewhere {
                error.label(location.clone(), "this is the first definition");
            }
        }
    }
    stages.into_iter().next()
}

/// A text that is equal for functions that do the same.
fn meaning(context: &mut Context, shader: &Shader, functions: &[FunctionId]) -> String {
    let code = lower_and_write(context, shader.clone(), functions, &[]).value;
    let name = |holder: rust::Holder| match holder {
        rust::Holder::Struct(id) => {
            let type_name = |ty| shader.type_name(ty, context.names);
            let members = shader.structs[id].members.iter().map(|it| type_name(it.ty) + context.text(it.name));
            type_name(Type::Struct(id)) + &String::from_iter(members)
        }
        rust::Holder::Input(Slot::Global(index, is_array)) => {
            format!("{} {is_array}", context.text(ir::Global::new(shader, VariableId::new(index)).name()))
        }
        rust::Holder::Input(slot) => format!("{slot:?}"),
    };
    let mut spell = |symbol: Symbol| match symbol {
        Symbol::Type(holder) => name(code.holders[holder]),
        Symbol::Field(_, field) => field.into(),
    };
    fill_in(&code.text, &mut spell, &|_| String::new())
}

fn lower_and_write(
    context: &mut Context,
    mut shader: Shader,
    functions: &[FunctionId],
    earlier: &[rust::Entry],
) -> crate::context::Outcome<Code> {
    let route = LoweringTarget { target: Target::Glsl(shader.language.version), check: front::check_snippet };
    lower::rust::lower(context, &mut shader, functions, route);
    rust::write(context, &shader, functions, earlier)
}

fn write(
    context: &mut Context,
    shader: &Shader,
    functions: &[FunctionId],
    found: &mut Vec<Diagnostic>,
) -> Option<Functions> {
    let mut code = lower_and_write(context, shader.clone(), functions, &[]).or_report(found)?;
    if context.options.opt != Opt::None {
        let mut optimized = shader.clone();
        lower::rust::prepare(context, &mut optimized, functions);
        optimize(context, std::slice::from_mut(&mut optimized), OutputKind::Rust);
        code = lower_and_write(context, optimized, functions, &code.entries).or_report(found)?;
    }
    let described = describe(context, shader, code);
    if described.is_none() {
        found.push(Diagnostic::new(INTERFACE_TOO_LARGE, None, "a function uses a struct with too many members".into()));
    }
    described
}

fn describe(context: &Context, shader: &Shader, code: Code) -> Option<Functions> {
    let holder = |holder: &rust::Holder| {
        Some(match *holder {
            rust::Holder::Struct(id) => Holder::Struct(signatures::describe_struct(context, shader, id)?),
            rust::Holder::Input(Slot::Uniforms) => Holder::Uniforms,
            rust::Holder::Input(Slot::Specialization) => Holder::Specialization,
            rust::Holder::Input(Slot::Global(index, is_array)) => {
                let id = VariableId::new(index);
                match signatures::describe_block(context, shader, id) {
                    Some(block) if is_array => Holder::RuntimeArray(block),
                    Some(block) => Holder::Block(block),
                    None => Holder::Handle(signatures::describe_variable(context, shader, &shader.variables[id])?),
                }
            }
        })
    };
    let entries = code.entries.iter().map(|entry| describe_entry(context, shader, entry, &code));
    Some(Functions {
        entries: entries.collect::<Option<_>>()?,
        holders: code.holders.iter().map(holder).collect::<Option<_>>()?,
        places: code.places.iter().map(|&span| context.locate(span)).collect(),
        text: code.text,
    })
}

fn describe_entry(context: &Context, shader: &Shader, entry: &rust::Entry, code: &Code) -> Option<Entry> {
    let Function { name, result, ref parameters, span, .. } = shader.functions[entry.function];
    let parameters = Vec::from_iter(parameters.iter().map(|&id| &shader.variables[id]));
    let type_name = |ty| shader.type_name(ty, context.names);
    let declarations = parameters.iter().map(|&&ir::Variable { name, ty, ref qualifiers, .. }| {
        let storage = if qualifiers.storage == Storage::In { "" } else { qualifiers.storage.keyword() };
        format!("{storage} {} {}", type_name(ty), context.text(name)).trim().to_owned()
    });
    let prototype =
        format!("{} {}({})", type_name(result), context.text(name), Vec::from_iter(declarations).join(", "));
    let mut full_name = context.text(name).to_owned();
    if code.entries.iter().filter(|other| shader.functions[other.function].name == name).count() > 1 {
        full_name.extend(parameters.iter().map(|parameter| format!("_{}", type_name(parameter.ty))));
    }
    let describe = |variable: &ir::Variable| signatures::describe_variable(context, shader, variable);
    let parameter = |variable: &&ir::Variable| Some((describe(variable)?, variable.qualifiers.storage != Storage::In));
    let input = |(&slot, &is_written): (&Slot, &bool)| {
        Some((code.holders.iter().position(|&holder| holder == rust::Holder::Input(slot))?, is_written))
    };
    let result = ir::Variable::new(name, result, Default::default(), ir::Origin::Local, span);
    Some(Entry {
        name: full_name,
        rust_name: entry.name.clone(),
        prototype,
        comment: signatures::function_comment(context, shader, entry.function),
        parameters: parameters.iter().map(parameter).collect::<Option<_>>()?,
        result: if result.ty == Type::Void { None } else { Some(describe(&result)?) },
        inputs: entry.inputs.iter().map(input).collect::<Option<_>>()?,
    })
}
