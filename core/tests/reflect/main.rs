//! What reflection says of a program, through the library.

mod assignment;
mod declarations;
mod facts;
mod merging;

use glasswing_core::reflect::{Reflection, Variable};
use glasswing_core::{Api, Error, Linkage, NoIncludes, Options, Output, Source, Variant, compile};

/// Compiles texts, each under a file name that gives its stage.
fn try_compile(options: &Options, sources: &[(&str, &str)]) -> Result<Output, Error> {
    let sources: Vec<_> = sources.iter().map(|&(ending, text)| Source::new(format!("a.{ending}"), text)).collect();
    compile(&sources, options, &mut NoIncludes)
}

#[track_caller]
fn reflect(options: &Options, sources: &[(&str, &str)]) -> Reflection {
    try_compile(options, sources).unwrap().reflection
}

#[track_caller]
fn lone(ending: &str, text: &str) -> Reflection {
    reflect(&Options::default(), &[(ending, text)])
}

/// The name and message of the one error, then the text at each of its places.
#[track_caller]
fn refusal(options: &Options, sources: &[(&str, &str)]) -> Vec<String> {
    let rejected = try_compile(options, sources).unwrap_err();
    let [error] = rejected.errors().collect::<Vec<_>>()[..] else { panic!("{rejected}") };
    let places = error.location.iter().chain(error.labels.iter().map(|label| &label.location));
    let mut parts = vec![error.code.name().into(), error.message.clone()];
    parts.extend(places.map(|place| place.text().into()));
    parts
}

fn module() -> Options {
    Options { linkage: Linkage::Module, ..Options::default() }
}

fn vulkan() -> Options {
    Options { api: Api::Vulkan, ..module() }
}

fn with_variant(name: &str, values: &[&str]) -> Options {
    let values = values.iter().map(|&value| value.into()).collect();
    Options { variants: vec![Variant { name: name.into(), values }], ..module() }
}

/// One fact of each variable, by name.
fn each<T>(variables: &[Variable], fact: impl Fn(&Variable) -> T) -> Vec<(&str, T)> {
    variables.iter().map(|variable| (variable.name.as_str(), fact(variable))).collect()
}

fn offset(variable: &Variable) -> u32 {
    variable.placement.as_ref().unwrap().offset
}
