//! The defaults of the fixed form, which a `const` cannot get from `Default`.

/// The value of a field that a generated table leaves out. It is the `Default` of the owned form.
pub(crate) trait Empty {
    const EMPTY: Self;
}

impl<T> Empty for &[T] {
    const EMPTY: Self = &[];
}

impl<T> Empty for Option<T> {
    const EMPTY: Self = None;
}
