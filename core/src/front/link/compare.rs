//! Finds the first way in which two declarations, in different shaders, differ.

use std::collections::HashSet;

use super::report::conflict;
use crate::context::Context;
use crate::diagnostics::{Code, Diagnostic};
use crate::ir::*;
use crate::language::Api;
use crate::slices::Pair;
use crate::source::{Name, Names, Span};

/// How the later of two declarations differs from the earlier.
pub(super) struct Difference {
    /// The members that lead to it, innermost first.
    path: Vec<Name>,
    /// What each has, as "the type `vec3`".
    phrases: [String; 2],
    /// The innermost members that differ.
    spans: Option<[Span; 2]>,
}

/// `Err` at the first difference.
pub(super) type Agreement = Result<(), Box<Difference>>;

/// What counts as a difference, besides types and the names of members.
#[derive(Clone, Copy)]
pub(super) struct Strictness {
    pub precision: bool,
    pub struct_names: bool,
    /// The qualifiers that must be the same.
    pub flags: Flags,
}

pub(super) struct Comparer<'a> {
    shaders: [&'a Shader; 2],
    names: &'a Names,
    strictness: Strictness,
    /// Nested structs are compared once, however often they occur.
    compared: HashSet<[StructId; 2]>,
}

/// Fails unless the two values are equal. `phrase` words each for the message.
pub(super) fn agree<T: PartialEq>(values: [T; 2], phrase: impl Fn(T) -> String) -> Agreement {
    if values[0] == values[1] { Ok(()) } else { differ(values.each(phrase)) }
}

#[cold]
pub(super) fn differ(phrases: [String; 2]) -> Agreement {
    Err(Box::new(Difference { path: Vec::new(), phrases, spans: None }))
}

#[cold]
pub(super) fn different_types(shaders: [&Shader; 2], types: [Type; 2], names: &Names) -> Agreement {
    differ([0, 1].each(|side| format!("the type `{}`", shaders[side].type_name(types[side], names))))
}

/// Fails unless both have the same value for `key`, or neither has one.
pub(super) fn same_value(layouts: [&Layout; 2], key: LayoutKey) -> Agreement {
    agree(layouts.each(|layout| layout.get(key)), |value| match value {
        Some(value) => layout_text(key, value),
        None => format!("no `{}`", key.name()),
    })
}

/// Fails if the two set one key to different values, or choose differently within one group.
pub(super) fn consistent([first, second]: [&Layout; 2]) -> Agreement {
    for &(key, value) in second.entries() {
        if let Some(&earlier) = first.entries().iter().find(|earlier| key.replaces(earlier.0)) {
            agree([earlier, (key, value)], |(key, value)| layout_text(key, value))?;
        }
    }
    Ok(())
}

/// Fails unless both have the same qualifiers among `mask`.
pub(super) fn same_flags(flags: [Flags; 2], mask: Flags) -> Agreement {
    let differing = ((flags[0] - flags[1]) | (flags[1] - flags[0])) & mask;
    agree(flags.each(|own| own & differing), |own| {
        if own.is_empty() {
            format!("no `{}`", differing.keywords().collect::<Vec<_>>().join("` or `"))
        } else {
            format!("`{}`", own.keywords().collect::<Vec<_>>().join(" "))
        }
    })
}

/// A layout qualifier in backticks.
pub(super) fn layout_text(key: LayoutKey, value: u32) -> String {
    format!("`{}`", key.spell(value))
}

impl<'a> Comparer<'a> {
    pub fn new(shaders: [&'a Shader; 2], names: &'a Names, strictness: Strictness) -> Self {
        Comparer { shaders, names, strictness, compared: HashSet::new() }
    }

    /// Compares the types, precisions and one-word qualifiers of two variables or members.
    pub fn declarations(&mut self, types: [Type; 2], qualifiers: [&Qualifiers; 2]) -> Agreement {
        self.types(types)?;
        if self.strictness.precision {
            agree(qualifiers.each(|own| own.precision), |precision| {
                precision.map_or("no precision".into(), |precision| format!("the precision `{}`", precision.keyword()))
            })?;
        }
        same_flags(qualifiers.each(|own| own.flags), self.strictness.flags)
    }

    /// Compares two types. An implicit length fits any other, and in Vulkan GLSL so does a run-time one.
    pub fn types(&mut self, types: [Type; 2]) -> Agreement {
        let [first, second] = self.shaders;
        let [mut a, mut b] = types;
        while let (Some(x), Some(y)) = (first.array(a), second.array(b)) {
            let is_unsized =
                |length| length == Length::Implicit || length == Length::Runtime && first.language.api == Api::Vulkan;
            let is_implicit = is_unsized(x.length) || is_unsized(y.length);
            if !is_implicit && x.length.known() != y.length.known() {
                return different_types(self.shaders, types, self.names);
            }
            [a, b] = [x.element, y.element];
        }
        let is_same = match (a, b) {
            (Type::Struct(x), Type::Struct(y)) if self.are_comparable([x, y]) => return self.members([x, y]),
            // Ids mean nothing across shaders. A reference goes by its name, as its block may refer to itself.
            (Type::Reference(x), Type::Reference(y)) => first.structs[x].name == second.structs[y].name,
            (Type::Subroutine(x), Type::Subroutine(y)) => first.functions[x].name == second.functions[y].name,
            (Type::Struct(_) | Type::Array(_), _) => false,
            _ => a == b,
        };
        if is_same { Ok(()) } else { different_types(self.shaders, types, self.names) }
    }

    fn are_comparable(&self, ids: [StructId; 2]) -> bool {
        let [a, b] = [0, 1].each(|side| &self.shaders[side].structs[ids[side]]);
        (a.kind == StructKind::Block) == (b.kind == StructKind::Block)
            && (a.name == b.name || !self.strictness.struct_names)
    }

    fn members(&mut self, ids: [StructId; 2]) -> Agreement {
        if !self.compared.insert(ids) {
            return Ok(());
        }
        let [first, second] = [0, 1].each(|side| &self.shaders[side].structs[ids[side]].members);
        for (a, b) in first.iter().zip(second) {
            agree([a.name, b.name], |name| format!("the member `{}`", self.names.text(name)))
                .map_err(|difference| difference.at([a.span, b.span]))?;
            self.member([a, b]).map_err(|difference| difference.within([a, b]))?;
        }
        agree([first.len(), second.len()], |count| format!("{count} member{}", if count == 1 { "" } else { "s" }))
    }

    fn member(&mut self, members: [&Member; 2]) -> Agreement {
        self.declarations(members.map(|member| member.ty), members.map(|member| &member.qualifiers))?;
        let layouts = members.map(|member| &member.qualifiers.layout);
        [LayoutKey::Offset, LayoutKey::Location, LayoutKey::Component]
            .into_iter()
            .try_for_each(|key| same_value(layouts, key))
    }
}

impl Difference {
    fn at(mut self: Box<Self>, spans: [Span; 2]) -> Box<Self> {
        self.spans.get_or_insert(spans);
        self
    }

    /// The same difference, as part of these two members.
    pub fn within(mut self: Box<Self>, members: [&Member; 2]) -> Box<Self> {
        self.path.push(members[1].name);
        self.at(members.map(|member| member.span))
    }

    /// Reports it at the later of two globals.
    pub fn report_globals(self, context: &mut Context, code: Code, globals: [Global; 2]) {
        let [earlier, later] = globals.each(|global| global.shader.language.stage);
        let place = if earlier == later { "another unit".into() } else { format!("the {earlier} shader") };
        let subject = self.path.iter().rev().fold(context.text(globals[1].name()).to_owned(), |path, &member| {
            format!("{path}.{}", context.text(member))
        });
        self.report(context, code, &format!("`{subject}`"), &place, globals.each(|global| global.variable.span));
    }

    /// Reports it at the later of `spans`, as a difference in `subject` from what `place` says.
    pub fn report<'a>(
        self,
        context: &'a mut Context,
        code: Code,
        subject: &str,
        place: &str,
        spans: [Span; 2],
    ) -> &'a mut Diagnostic {
        let ([earlier, later], [there, here]) = (self.spans.unwrap_or(spans), self.phrases);
        let message = format!("{subject} has {here} here, but {there} in {place}");
        conflict(context, code, (later, message), (earlier, &format!("it has {there} here")))
    }
}
