//! The `Debug` of generated structs.

use core::fmt::{self, Debug, Formatter};

/// Prints a struct as a derive would. `names` has its own and then that of each field, with spaces between.
pub fn debug_struct(f: &mut Formatter, names: &str, fields: &[&dyn Debug]) -> fmt::Result {
    let mut names = names.split(' ');
    let mut out = f.debug_struct(names.next().unwrap_or_default());
    for (name, field) in names.zip(fields) {
        out.field(name, field);
    }
    out.finish()
}
