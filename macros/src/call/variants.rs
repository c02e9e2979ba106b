//! The options `variants` and `only`.

use glasswing_core::diagnostics::nearest;
use glasswing_core::{Variant, Wanted};
use proc_macro2::{Delimiter, Ident};

use super::arguments::{Call, Combination};
use super::diagnostic::{Diagnostic, error};
use super::syntax::TokenRun;

impl Call {
    pub(super) fn read_variant(&mut self, name: Ident, cases: Option<TokenRun>) -> Result<(), Diagnostic> {
        let mut values = Vec::new();
        for case in cases.map_or(Ok(Vec::new()), TokenRun::non_empty_list)? {
            let value = self.read_replacement(&case)?;
            if values.contains(&value) {
                return Err(case.error(format!("`{name}` has the value `{value}` twice")));
            }
            values.push(value);
        }
        self.options.variants.push(Variant { name: name.to_string(), values });
        Ok(())
    }

    /// Reads a condition, or a list of combinations such as `[{}, { SHADOWS, LIGHTS = 4 }]`.
    pub(super) fn read_only(&mut self, value: TokenRun) -> Result<(), Diagnostic> {
        self.wanted = None;
        if value.group(Delimiter::Bracket).is_none() {
            let condition = self.read_string(&value, "a condition in a string, or a list of combinations")?;
            self.options.only = Wanted::Condition(condition.value);
            return Ok(());
        }
        let mut list = Vec::new();
        for entry in value.non_empty_list()? {
            let combination: &mut Combination = list.push_mut(Vec::new());
            self.read_table(&entry, |call, name, value| {
                combination.push((name, value.map(|value| call.read_replacement(&value)).transpose()?));
                Ok(())
            })?;
        }
        self.wanted = Some(list);
        Ok(())
    }

    /// Turns the names of an `only` list into cases. A variant that an entry leaves out has its first.
    pub(super) fn look_up_wanted(&mut self) -> Result<(), Diagnostic> {
        let (Some(wanted), variants) = (&self.wanted, &self.options.variants) else { return Ok(()) };
        let mut list = Vec::new();
        for combination in wanted {
            let cases = list.push_mut(vec![0; variants.len()]);
            for (name, value) in combination {
                let (index, case) = case_of(variants, name, value.as_deref())?;
                cases[index] = case;
            }
        }
        self.options.only = Wanted::List(list);
        Ok(())
    }
}

/// The index of the variant `name`, and that of its case.
fn case_of(variants: &[Variant], name: &Ident, value: Option<&str>) -> Result<(usize, usize), Diagnostic> {
    let Some(index) = variants.iter().position(|variant| *name == variant.name) else {
        let unknown = error(name.span(), format!("there is no variant `{name}`"));
        return Err(match nearest(&name.to_string(), variants.iter().map(|variant| variant.name.as_str())) {
            Some(meant) => unknown.help(format!("did you mean `{meant}`?")),
            None => unknown,
        });
    };
    let values = &variants[index].values;
    let values = if values.is_empty() { vec!["false", "true"] } else { values.iter().map(String::as_str).collect() };
    match values.iter().position(|&own| own == value.unwrap_or("true")) {
        Some(case) => Ok((index, case)),
        None => Err(error(name.span(), format!("`{name}` takes one of `{}`", values.join("`, `")))),
    }
}
