//! The `programs` option. Each entry is read as a call of its own, on top of the options around it.

use std::collections::HashSet;

use glasswing_core::Linkage;
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use super::arguments::{Call, Header, MacroKind};
use super::diagnostic::{Diagnostic, error};
use super::syntax::{TokenRun, is_word};

/// The options that concern what the programs share.
const SHARED_KEYS: [&str; 11] = [
    "api",
    "attributes",
    "bindings",
    "derive",
    "header",
    "include_dirs",
    "interface",
    "programs",
    "reserved_locations",
    "structs",
    "types",
];

impl Call {
    pub(super) fn read_programs(&mut self, form: MacroKind) {
        let mut names = HashSet::new();
        for entry in std::mem::take(&mut self.unread_programs) {
            match self.read_program(form, entry, &mut names) {
                Ok(mut program) => {
                    self.errors.append(&mut program.errors);
                    self.environment.append(&mut program.environment);
                    self.programs.push(program);
                }
                Err(error) => self.errors.push(error),
            }
        }
    }

    fn read_program(&self, form: MacroKind, entry: TokenRun, names: &mut HashSet<String>) -> Result<Call, Diagnostic> {
        let (attributes, entry) = entry.attributes();
        let is_cfg = |tokens: TokenStream| tokens.into_iter().next().is_some_and(|first| is_word(&first, "cfg"));
        if let Some(cfg) = attributes.iter().find(|attribute| is_cfg(attribute.stream())) {
            let error = error(cfg.span(), "a program cannot have a `cfg`, as the shared types depend on all of them");
            return Err(error.help("put it on the call's module, or on a define".into()));
        }
        let malformed = entry.error("expected a program, as in `lit = { \"lit.vert\", \"lit.frag\" }`");
        let Ok((name, Some(value))) = entry.named() else { return Err(malformed) };
        if !names.insert(name.to_string()) {
            return Err(error(name.span(), format!("`{name}` is given twice")));
        }
        let mut program = Call {
            header: Some(Header { attributes: quote!(#(# #attributes)*), visibility: quote!(pub), name }),
            options: self.options.clone(),
            defines: self.defines.clone(),
            wanted: self.wanted.clone(),
            ..Call::default()
        };
        program.options.linkage = Linkage::Module;
        program.options.functions.clear();
        for entry in value.table()? {
            let result = match &entry.tokens[..] {
                [TokenTree::Ident(key), ..] if SHARED_KEYS.iter().any(|shared| key == shared) => {
                    Err(error(key.span(), format!("`{key}` holds for all programs, so it goes beside `programs`")))
                }
                _ => program.read_entry(form, entry),
            };
            program.errors.extend(result.err());
        }
        program.finish(form);
        Ok(program)
    }
}
