//! Refuses a call whose sources or options make no sense, ahead of any step.

use crate::options::{self, Options};
use crate::source::Source;

pub(super) fn validate(sources: &[Source], options: &Options) -> Result<(), String> {
    if sources.is_empty() || sources.iter().any(|source| source.files.is_empty()) {
        return Err("there is no shader to compile".into());
    }
    if let Some(target) = options.targets.iter().find(|target| !target.is_available()) {
        return Err(format!("the target `{target}` needs the `{}` feature", target.feature().unwrap_or_default()));
    }
    if !options.functions.is_empty() && !cfg!(feature = "cpu") {
        return Err("`functions` needs the `cpu` feature".into());
    }
    options
        .allow
        .iter()
        .chain(&options.warn)
        .chain(&options.deny)
        .try_for_each(|name| options::warning(name).map(drop))?;
    let names =
        options.defines.iter().map(|define| &define.0).chain(options.variants.iter().map(|variant| &variant.name));
    names.map(|name| name.split_once('(').map_or(&**name, |(name, _)| name)).try_for_each(validate_macro_name)
}

fn validate_macro_name(name: &str) -> Result<(), String> {
    let is_word =
        name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_word { Ok(()) } else { Err(format!("`{name}` is not a macro's name")) }
}
