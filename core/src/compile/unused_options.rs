//! Warns of a define, a variant or a version that has no effect on any program of a compile.

use std::collections::HashSet;

use crate::diagnostics::Diagnostic;
use crate::diagnostics::catalogue::preprocess::UNUSED_OPTION;
use crate::front::Unit;
use crate::options::Options;
use crate::source::Sources;

#[derive(Default)]
pub(super) struct OptionUses {
    macros: HashSet<String>,
    takes_version: bool,
}

impl OptionUses {
    pub fn add(&mut self, unit: &Unit, options: &Options) {
        let defines = options.defines.iter().zip(&unit.uses_define).filter(|(_, is_used)| **is_used);
        let variants = unit.variants.iter().map(|&index| &options.variants[index].name);
        self.macros.extend(defines.map(|((name, _), _)| name).chain(variants).cloned());
        self.takes_version |= unit.takes_version;
    }

    pub fn absorb(&mut self, other: OptionUses) {
        self.macros.extend(other.macros);
        self.takes_version |= other.takes_version;
    }

    pub fn warnings(&self, options: &Options, sources: &Sources) -> Vec<Diagnostic> {
        let defines = options.defines.iter().map(|(name, _)| ("define", name));
        let macros = defines.chain(options.variants.iter().map(|variant| ("variant", &variant.name)));
        // One in a skipped branch has its use under another `cfg` or target.
        let unused = macros.filter(|(_, name)| {
            !self.macros.contains(*name) && !sources.mentions(name.split('(').next().unwrap_or(name))
        });
        let mut messages = Vec::from_iter(unused.map(|(kind, name)| format!("no source mentions the {kind} `{name}`")));
        if !self.takes_version && (options.version.is_some() || options.is_portable) {
            messages.push("`version` has no effect, as every source has a `#version` line".into());
        }
        messages.into_iter().map(|message| Diagnostic::new(UNUSED_OPTION, None, message)).collect()
    }
}
