//! What the output calls the names of a private interface.

use std::collections::HashMap;

/// The short names that all the stages, variants, device configurations and targets of a compile share.
///
/// They stand for spellings, not for symbols, so whatever matched by name before still does.
#[derive(Clone, Default)]
pub struct OutputNames {
    pub short: HashMap<String, String>,
}

impl OutputNames {
    /// What the output calls `path`, which is a name as the graphics API spells it: `lights[0].color`.
    pub fn path(&self, path: &str) -> String {
        if path.starts_with("gl_") {
            return path.into();
        }
        let rename = |step: &str| {
            let (name, indices) = step.split_at(step.find('[').unwrap_or(step.len()));
            [self.get(name), indices].concat()
        };
        path.split('.').map(rename).collect::<Vec<_>>().join(".")
    }

    /// What the output calls one name of the interface.
    pub fn get<'a>(&'a self, name: &'a str) -> &'a str {
        if self.short.is_empty() { name } else { self.short.get(name).map_or(name, String::as_str) }
    }
}
