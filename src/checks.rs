//! The checks that generated code makes at compile time.

use glasswing_reflect::same_text;

use crate::reflect::Variable;

/// Stops the compile unless a struct has the size of its fields, and so no padding.
#[track_caller]
pub const fn assert_size<T>(size: usize) {
    assert!(size_of::<T>() == size, "the struct has padding, so it cannot be `Pod`");
}

/// Implemented only by `T`. `Name` is a marker that lets the error name a field.
#[diagnostic::on_unimplemented(
    message = "the field `{Name}` of the shared struct is a `{Self}`, but the shader needs a `{T}`",
    label = "for a type in `structs`"
)]
pub trait Is<T, Name> {}

impl<T, Name> Is<T, Name> for T {}

/// Compiles only if the field of a shared struct is a `T`.
pub fn expect_field<Name, T, Actual: Is<T, Name>>(_: &Actual) {}

/// Stops the compile, naming the field, unless the table of the shared type is that of this module's block.
#[track_caller]
pub const fn assert_same_layout(block: &str, shared: &[Variable], own: &[Variable]) {
    let Some((field, fault)) = first_difference(shared, own) else { return };
    panic_with(&["the field `", field, "` of `", block, "` ", fault]);
}

/// Panics with `parts` joined, as many as fit. In a `const`, `panic!` formats nothing but a single `&str`.
#[track_caller]
const fn panic_with(mut parts: &[&str]) -> ! {
    let (mut buffer, mut length) = ([0; 4096], 0);
    while let [part, rest @ ..] = parts
        && length + part.len() <= buffer.len()
    {
        let (_, free) = buffer.split_at_mut(length);
        free.split_at_mut(part.len()).0.copy_from_slice(part.as_bytes());
        length += part.len();
        parts = rest;
    }
    match core::str::from_utf8(buffer.split_at(length).0) {
        Ok(message) => panic!("{}", message),
        Err(_) => unreachable!(),
    }
}

/// The name of the first field that differs, and the rest of a sentence that says how.
const fn first_difference(shared: &[Variable], own: &[Variable]) -> Option<(&'static str, &'static str)> {
    let mut index = 0;
    while index < shared.len() && index < own.len() {
        let (shared, own) = (&shared[index], &own[index]);
        if !same_text(shared.name, own.name) {
            return Some((own.name, "is not at this position in the shared type"));
        } else if !same_type(shared, own) {
            return Some((own.name, "has another type in the shared type"));
        } else if let Some(difference) = first_difference(shared.fields, own.fields) {
            return Some(difference);
        } else if !same_placement(shared, own) {
            return Some((own.name, "has another offset or stride in the shared type"));
        }
        index += 1;
    }
    match (shared.split_at(index).1, own.split_at(index).1) {
        ([extra, ..], _) => Some((extra.name, "is in the shared type, but not in this shader")),
        (_, [missing, ..]) => Some((missing.name, "is missing from the shared type")),
        _ => None,
    }
}

const fn same_type(a: &Variable, b: &Variable) -> bool {
    let same_base = match (a.ty.shape(), b.ty.shape()) {
        // `PartialEq` cannot be called in a `const fn`.
        (Some(a), Some(b)) => a.0 as u8 == b.0 as u8 && a.1 == b.1 && a.2 == b.2,
        (a, b) => a.is_none() && b.is_none(),
    };
    let mut sizes = (a.array_sizes, b.array_sizes);
    while let ([a, a_rest @ ..], [b, b_rest @ ..]) = sizes
        && *a == *b
    {
        sizes = (a_rest, b_rest);
    }
    same_base && sizes.0.is_empty() && sizes.1.is_empty()
}

const fn same_placement(a: &Variable, b: &Variable) -> bool {
    let (Some(a), Some(b)) = (a.placement, b.placement) else { return false };
    a.offset == b.offset
        && a.array_stride == b.array_stride
        && a.matrix_stride == b.matrix_stride
        && a.row_major == b.row_major
}
