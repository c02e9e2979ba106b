//! Chooses the names of readable code: the author's, with a number added where one is illegal or would clash.
//!
//! ```glsl
//! float wave(float x) { float s = cos(x); return s * s; }
//! float s = sin(a); f(s * s + wave(b));
//! // is printed, after inlining, as
//! float s = sin(a); float s_2 = cos(b); f(s * s + s_2 * s_2);
//! ```

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::draft::{Draft, Mark};
use super::symbols::{Naming, Symbol, SymbolId, SymbolKind};
use crate::language::builtins::Builtin;
use crate::language::keyword;
use crate::slices::Sort;

/// The name of each symbol of `draft`.
pub fn choose<'a>(draft: &'a Draft) -> Vec<Cow<'a, str>> {
    let mut namer = Namer {
        draft,
        names: draft.symbols.iter().map(|symbol| Cow::Borrowed(&*symbol.name)).collect(),
        written: draft.symbols.iter().map(|symbol| &*symbol.name).collect(),
        called: draft.builtins.iter().map(|builtin| builtin.name()).collect(),
        numbers: HashMap::new(),
        visible: HashMap::new(),
        occurrences: vec![Vec::new(); draft.symbols.len()],
    };
    for (position, &(_, mark)) in draft.marks.iter().enumerate() {
        if let Mark::Declare(id) | Mark::Use(id) = mark {
            namer.occurrences[id].push(position);
        }
    }
    namer.name_globals();
    namer.name_locals();
    namer.names
}

struct Namer<'a> {
    draft: &'a Draft<'a>,
    names: Vec<Cow<'a, str>>,
    /// Every name of the author's.
    written: HashSet<&'a str>,
    /// The built-in functions that are called.
    called: HashSet<&'static str>,
    /// The last number that was added to each stem.
    numbers: HashMap<&'a str, u32>,
    /// The symbols that have each name at the mark being looked at, with the depth of their scopes.
    visible: HashMap<&'a str, Vec<(SymbolId, usize)>>,
    /// For each symbol, the positions of its marks, in order.
    occurrences: Vec<Vec<usize>>,
}

impl<'a> Namer<'a> {
    fn name_globals(&mut self) {
        let symbols = &self.draft.symbols;
        let mut globals: Vec<_> =
            (0..symbols.len()).filter(|&id| symbols[id].is_global() && !self.occurrences[id].is_empty()).collect();
        // Fixed names go first, so that in a clash it is the free one that changes.
        globals.order_by(|&id| (symbols[id].naming == Naming::Free, self.occurrences[id][0]));
        let mut signatures = HashSet::new();
        for id in globals {
            let symbol = &symbols[id];
            let first = self.visible.get(&*symbol.name).map(|namesakes| symbols[namesakes[0].0].kind);
            let is_builtin = || Builtin::from_name(&symbol.name).is_some();
            let is_clash = match (symbol.kind, first) {
                // Functions may share a name as overloads.
                (SymbolKind::Function(signature), None | Some(SymbolKind::Function(_))) => {
                    is_builtin() || !signatures.insert((&symbol.name, signature))
                }
                // Android's drivers refuse a global with the name of a built-in function, and so does glslang from ES
                // 3.00.
                _ => first.is_some() || self.draft.language.is_es() && is_builtin(),
            };
            self.settle_name(id, 0, is_clash);
        }
    }

    fn name_locals(&mut self) {
        let (marks, symbols) = (&self.draft.marks, &self.draft.symbols);
        let ends = scope_ends(marks);
        // For each open scope, the mark that closes it and the author's names that it declares.
        let mut scopes: Vec<(usize, Vec<&str>)> = Vec::new();
        for (position, &(_, mark)) in marks.iter().enumerate() {
            match mark {
                Mark::OpenScope => scopes.push((ends[position], Vec::new())),
                Mark::CloseScope => {
                    for name in scopes.pop().into_iter().flat_map(|(_, declared)| declared) {
                        self.visible.get_mut(name).and_then(Vec::pop);
                    }
                }
                // A member is reached through a value, so it hides nothing.
                Mark::Declare(id) if matches!(symbols[id].kind, SymbolKind::Member) => {
                    let is_illegal = symbols[id].naming == Naming::Free && !self.is_legal(&symbols[id].name);
                    if is_illegal {
                        self.renumber(id);
                    }
                }
                Mark::Declare(id) => {
                    let depth = scopes.len();
                    let Some((end, declared)) = scopes.last_mut() else { continue };
                    let is_clash = self.would_capture(&symbols[id], depth, position..*end);
                    if self.settle_name(id, depth, is_clash) {
                        declared.push(&symbols[id].name);
                    }
                }
                _ => {}
            }
        }
    }

    /// Whether a local of this name would be declared twice, or hide something that is used within the marks `scope`.
    fn would_capture(&self, symbol: &Symbol, depth: usize, scope: std::ops::Range<usize>) -> bool {
        let Some(namesakes) = self.visible.get(&*symbol.name) else { return false };
        let Some(&(_, innermost)) = namesakes.last() else { return false };
        if innermost == depth {
            return true;
        }
        // Those further out are hidden already. Several at one depth are overloads.
        namesakes.iter().rev().take_while(|&&(_, other_depth)| other_depth == innermost).any(|&(other, _)| {
            let positions = &self.occurrences[other];
            let next = positions.get(positions.partition_point(|&position| position < scope.start));
            next.is_some_and(|position| scope.contains(position))
        })
    }

    /// Settles the name of a symbol, and returns whether it is the author's.
    fn settle_name(&mut self, id: SymbolId, depth: usize, is_clash: bool) -> bool {
        let (name, naming) = (&*self.draft.symbols[id].name, self.draft.symbols[id].naming);
        let is_kept = naming == Naming::Fixed || !is_clash && self.is_legal(name) && !self.called.contains(name);
        if is_kept {
            self.visible.entry(name).or_default().push((id, depth));
        } else {
            self.renumber(id);
        }
        is_kept
    }

    fn is_legal(&self, name: &str) -> bool {
        !name.is_empty() && !is_reserved_form(name) && !keyword::is_reserved_by_anyone(name, &self.draft.language)
    }

    /// Gives a symbol its name with a number, as `x_2`.
    fn renumber(&mut self, id: SymbolId) {
        // A name with `__` is reserved.
        let stem = self.draft.symbols[id].name.trim_end_matches('_');
        let stem = if stem.is_empty() || is_reserved_form(&format!("{stem}_")) { "unnamed" } else { stem };
        let number = self.numbers.entry(stem).or_insert(1);
        self.names[id] = loop {
            *number += 1;
            let name = format!("{stem}_{number}");
            if !self.written.contains(name.as_str()) {
                break name.into();
            }
        };
    }
}

fn is_reserved_form(name: &str) -> bool {
    name.contains("__")
        || name.starts_with("gl_")
        || name.starts_with("GL_")
        || crate::language::keyword::has_webgl_prefix(name)
}

/// For each mark that opens a scope, the mark that closes it.
fn scope_ends(marks: &[(usize, Mark)]) -> Vec<usize> {
    let (mut ends, mut open) = (vec![0; marks.len()], Vec::new());
    for (position, (_, mark)) in marks.iter().enumerate() {
        match mark {
            Mark::OpenScope => open.push(position),
            Mark::CloseScope => ends[open.pop().unwrap_or(position)] = position,
            _ => {}
        }
    }
    ends
}
