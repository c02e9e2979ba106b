//! Chooses the names. Each is unique in its function and hides nothing that the function uses, so scopes need no care.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::spacing::split_at_names;
use super::writer::{Draft, Symbol, Writer};
use crate::ir::*;
use crate::language::ShortNames;
use crate::slices::Sort;
use crate::source::Name;

/// The keywords and the reserved words of WGSL, sections 16.1 and 16.2, with a space around each.
const RESERVED: &str = " alias break case const const_assert continue continuing default diagnostic discard else enable \
    false fn for if let loop override requires return struct switch true var while NULL Self abstract active alignas \
    alignof as asm asm_fragment async attribute auto await become binding_array cast catch class co_await co_return \
    co_yield coherent column_major common compile compile_fragment concept const_cast consteval constexpr constinit \
    crate debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit export extends extern external \
    fallthrough filter final finally friend from fxgroup get goto groupshared highp impl implements import inline \
    instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut mutable namespace new nil \
    noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr of operator package packoffset \
    partition pass patch pixelfragment precise precision premerge priv protected pub public readonly ref regardless \
    register reinterpret_cast require resource restrict self set shared sizeof smooth snorm static static_assert \
    static_cast std subroutine super target template this thread_local throw trait try type typedef typeid typename \
    typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl where with writeonly yield ";

/// The types that WGSL declares whose names are short enough to be taken.
const SHORT_TYPES: [&str; 9] = ["i16", "u16", "f16", "i32", "u32", "f32", "i64", "u64", "f64"];

fn is_reserved(name: &str) -> bool {
    name.len() > 1 && RESERVED.contains(&format!(" {name} "))
}

/// The names that minified code may use, shortest first.
#[derive(Default)]
struct ShortNameList {
    names: Vec<String>,
    source: ShortNames,
}

impl ShortNameList {
    fn get(&mut self, index: usize) -> String {
        while self.names.len() <= index {
            let name = self.source.take();
            if !is_reserved(&name) && name != "ptr" && !SHORT_TYPES.contains(&&*name) {
                self.names.push(name);
            }
        }
        self.names[index].clone()
    }
}

/// Gives out the author's names, with a number where one is taken.
#[derive(Clone, Default)]
struct Scope {
    /// Each name, with the last number that was put after it.
    taken: HashMap<String, u32>,
}

impl Scope {
    fn take(&mut self, wanted: &str, outer: &Scope) -> String {
        let letters = wanted.trim_start_matches("gl_").replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        // WGSL reserves `_` and all that starts with two.
        let stem = if letters.len() < 2 && !letters.starts_with(char::is_alphabetic) || letters.starts_with("__") {
            format!("x{letters}")
        } else {
            letters
        };
        let mut name = stem.clone();
        while is_reserved(&name) || self.taken.contains_key(&name) || outer.taken.contains_key(&name) {
            let number = self.taken.entry(stem.clone()).or_insert(1);
            *number += 1;
            name = format!("{}_{number}", stem.trim_end_matches('_'));
        }
        self.taken.insert(name.clone(), 1);
        name
    }
}

/// The names of the members of a struct.
pub fn members(writer: &Writer, wanted: &mut dyn Iterator<Item = Name>) -> Vec<String> {
    let (mut short, mut scope) = (ShortNameList::default(), Scope::default());
    let name = |(index, wanted)| match writer.is_minified {
        true => short.get(index),
        false => scope.take(writer.context.text(wanted), &Scope::default()),
    };
    wanted.enumerate().map(name).collect()
}

/// How often each symbol is named in the drafts so far.
struct SymbolCounts {
    counts: Vec<u32>,
    /// False between drafts.
    is_in_draft: Vec<bool>,
}

impl SymbolCounts {
    fn new(writer: &Writer) -> SymbolCounts {
        SymbolCounts { counts: vec![0; writer.is_named.len()], is_in_draft: vec![false; writer.is_named.len()] }
    }

    /// Counts those of `draft`, and gives its symbols in the order of their first mentions.
    fn add(&mut self, draft: &Draft) -> Vec<usize> {
        let mut symbols = Vec::new();
        for (number, _) in split_at_names(&draft.text).1 {
            self.counts[number] += 1;
            if !std::mem::replace(&mut self.is_in_draft[number], true) {
                symbols.push(number);
            }
        }
        symbols.iter().for_each(|&number| self.is_in_draft[number] = false);
        symbols
    }
}

/// By symbol. The most used get the shortest, and each function starts again.
pub fn short(writer: &Writer, drafts: &[Draft]) -> Vec<String> {
    let (mut usage, mut list) = (SymbolCounts::new(writer), ShortNameList::default());
    let symbols_by_draft = Vec::from_iter(drafts.iter().map(|draft| usage.add(draft)));
    let counts = usage.counts;
    let mut globals = Vec::from_iter(drafts.iter().map(|draft| writer.number(draft.symbol)));
    globals.order_by(|&number| Reverse(counts[number]));
    let (mut names, mut ranks) = (vec![String::new(); counts.len()], vec![None; counts.len()]);
    for (rank, number) in globals.into_iter().enumerate() {
        (names[number], ranks[number]) = (list.get(rank), Some(rank));
    }
    for mut symbols in symbols_by_draft {
        let mut taken = Vec::from_iter(symbols.iter().filter_map(|&number| ranks[number]));
        taken.order_by(|&rank| rank);
        symbols.retain(|&number| ranks[number].is_none());
        symbols.order_by(|&number| Reverse(counts[number]));
        for (number, rank) in symbols.into_iter().zip((0..).filter(|rank| taken.binary_search(rank).is_err())) {
            names[number] = list.get(rank);
        }
    }
    names[writer.number(Symbol::Attempt)] = "attempt".into();
    names
}

/// By symbol: the author's, as far as WGSL lets them be.
pub fn readable(writer: &Writer, drafts: &[Draft]) -> Vec<String> {
    let (mut usage, mut names) = (SymbolCounts::new(writer), vec![String::new(); writer.is_named.len()]);
    let (mut predeclared, mut module) = (Scope::default(), Scope::default());
    drafts
        .iter()
        .for_each(|draft| predeclared.taken.extend(predeclared_names(&draft.text).map(|word| (word.into(), 1))));
    for symbol in drafts.iter().map(|draft| draft.symbol).chain([Symbol::Attempt]) {
        if !matches!(symbol, Symbol::Function(id) if Some(id) == writer.shader.main) {
            names[writer.number(symbol)] = module.take(&wanted_name(writer, symbol), &predeclared);
        }
    }
    for draft in drafts {
        let (locals, globals): (Vec<_>, Vec<_>) =
            usage.add(draft).into_iter().partition(|&number| names[number].is_empty());
        let mut scope = Scope { taken: globals.into_iter().map(|number| (names[number].clone(), 1)).collect() };
        for number in locals {
            names[number] = scope.take(&wanted_name(writer, writer.symbol(number)), &predeclared);
        }
    }
    names
}

fn wanted_name(writer: &Writer, symbol: Symbol) -> String {
    let (shader, text) = (writer.shader, |name| writer.context.text(name).to_owned());
    match symbol {
        // A block without an instance name needs one here.
        Symbol::Variable(id) if shader.variables[id].name == Name::EMPTY => {
            text(Global::new(shader, id).name()).to_lowercase()
        }
        Symbol::Variable(id) => text(shader.variables[id].name),
        Symbol::Function(id) => text(shader.functions[id].name),
        Symbol::Struct(id) => text(shader.structs[id].name),
        Symbol::OutputStruct => "Outputs".into(),
        Symbol::Outputs if let [(id, _)] = writer.outputs[..] => text(shader.variables[id].name),
        Symbol::Outputs => "outputs".into(),
        Symbol::Attempt => "attempt".into(),
    }
}

/// The words of a draft that a declaration would hide: all but members, attributes and what attributes enumerate.
fn predeclared_names(draft: &str) -> impl Iterator<Item = &str> {
    let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let starts = draft
        .char_indices()
        .filter(move |&(at, letter)| letter.is_ascii_alphabetic() && !draft[..at].ends_with(is_letter));
    starts.filter_map(move |(start, _)| {
        let (before, word) = (&draft[..start], draft[start..].split(|letter| !is_letter(letter)).next()?);
        let is_scoped = !before.ends_with(['.', '@'])
            && !before.ends_with("@builtin(")
            && !draft[start + word.len()..].starts_with(':');
        is_scoped.then_some(word)
    })
}
