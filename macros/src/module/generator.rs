//! The state of a module that is being generated. The files beside this one add a method for each kind of item.

use std::collections::{HashMap, HashSet};

use crate::call::Diagnostic;
use glasswing_core::diagnostics::nearest;
use glasswing_core::reflect::{Declarations, Reflection, Variable};
use glasswing_core::{Options, Output, Variant};
use proc_macro2::{Ident, Span, TokenStream};

use super::names::Scope;
use super::shaders::{self, NamedShader};
use crate::call::{RustOptions, Unit, error};

/// What a module is generated from.
pub(super) struct Input<'a> {
    /// The path of the `glasswing` crate.
    pub krate: &'a TokenStream,
    pub options: &'a Options,
    pub output: &'a Output,
    pub units: &'a [Unit],
    pub rust: &'a RustOptions,
    /// The module's name in the call, where an error goes that has no token of its own.
    pub name_span: Span,
    pub role: Role<'a>,
}

/// Which of a call's modules it is.
#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    /// The only one.
    Whole,
    /// The one around the `programs`, with what they share.
    Shared,
    /// One of those, with the module around it.
    Program(&'a Generator<'a>),
}

impl Input<'_> {
    /// The variants that it has code for. A header has no code, and nor has what programs share.
    pub fn variants(&self) -> &[Variant] {
        if self.output.programs.is_empty() { &[] } else { &self.options.variants }
    }
}

/// A module that is being generated.
pub(super) struct Generator<'a> {
    pub input: &'a Input<'a>,
    pub reflection: &'a Reflection,
    pub declarations: &'a Declarations,
    /// The shaders that each program has.
    pub shaders: Vec<NamedShader<'a>>,
    /// The items so far.
    pub items: TokenStream,
    /// The names that types have taken.
    pub type_names: Scope,
    /// The names that the constants of `Shader` have taken.
    pub slot_names: Scope,
    /// The struct of each block of the reflection.
    pub block_types: Vec<Ident>,
    /// The Rust name of each GLSL struct, by its name and Rust fields: stages may give one name to different structs.
    pub struct_names: HashMap<(&'a str, String), Ident>,
    /// The GLSL names of the structs and blocks that have a Rust type by now.
    pub declared: HashSet<&'a str>,
    /// The GLSL name and the Rust name of each block and named struct.
    pub rust_names: Vec<(&'a str, Ident)>,
    /// The first struct of each GLSL name, which is the one that programs can share.
    pub first_structs: HashMap<&'a str, &'a Variable>,
    /// The Rust names of the structs that the module defines itself.
    pub defined: Vec<String>,
    /// The GLSL structs that have an `impl Pod`.
    pub pod_structs: HashSet<Ident>,
    pub errors: Vec<Diagnostic>,
}

impl<'a> Generator<'a> {
    pub fn new(input: &'a Input<'a>) -> Self {
        let mut errors = Vec::new();
        let stages = input.output.programs.first().map_or(&[][..], |program| &program.stages);
        Generator {
            input,
            shaders: shaders::name_all(stages, input.units, &mut errors),
            slot_names: Scope::default(),
            block_types: Vec::new(),
            reflection: &input.output.reflection,
            declarations: &input.output.declarations,
            items: TokenStream::new(),
            type_names: fixed_type_names(input),
            struct_names: HashMap::new(),
            declared: HashSet::new(),
            rust_names: Vec::new(),
            first_structs: HashMap::new(),
            defined: Vec::new(),
            pod_structs: HashSet::new(),
            errors,
        }
    }
}

/// The module's own types keep their names, whatever the shader calls its blocks and structs.
fn fixed_type_names(Input { options, output, rust, .. }: &Input) -> Scope {
    let reflection = &output.reflection;
    let types = [
        ("Shader", true),
        ("Vertex", !reflection.attributes.is_empty()),
        ("Instance", rust.attributes.iter().any(|attribute| attribute.per_instance)),
        ("Uniforms", !reflection.uniforms.is_empty()),
        ("Specialization", !reflection.specialization_constants.is_empty()),
        ("Variant", !options.variants.is_empty()),
        ("Target", options.targets.len() > 1),
        ("Code", output.programs.len() > 1 || !options.variants.is_empty()),
    ];
    let mut scope = Scope::default();
    for (name, is_generated) in types {
        if is_generated {
            scope.reserve(name);
        }
    }
    scope
}

/// The error for an option whose key `name` is none of the shader's `known` names.
pub(super) fn unknown_name<'n>(name: &Ident, what: &str, known: impl Iterator<Item = &'n str>) -> Diagnostic {
    let help = nearest(&name.to_string(), known).map_or(String::new(), |meant| format!("; did you mean `{meant}`?"));
    error(name.span(), format!("the shader has no {what} `{name}`{help}"))
}
