//! What takes a value from one form of the tables to the other.

/// The value that a generated table leaves out. It is the `Default` of the owned form.
pub(crate) trait Empty {
    const EMPTY: Self;
}

impl<T> Empty for &[T] {
    const EMPTY: Self = &[];
}

impl<T> Empty for Option<T> {
    const EMPTY: Self = None;
}

#[cfg(feature = "owned")]
pub(crate) use conversions::leaks_as_itself;
#[cfg(feature = "owned")]
pub use conversions::{Leak, Literal};

#[cfg(feature = "owned")]
mod conversions {
    use alloc::string::String;
    use alloc::vec::Vec;
    use core::fmt::Write;

    /// A table, or a value in one, that can be written as Rust.
    #[doc(hidden)]
    pub trait Literal {
        /// Appends an expression for the fixed form, in a scope that has imported all of [`fixed`](crate::fixed).
        fn write_rust(&self, out: &mut String);
    }

    /// A table, or a value in one, that can take the fixed form at run time.
    #[doc(hidden)]
    pub trait Leak {
        /// The fixed form.
        type Fixed: 'static;

        /// The fixed form, whose memory is never freed.
        fn leak_fixed(self) -> Self::Fixed;
    }

    macro_rules! leaks_as_itself {
    ($($ty:ty),*) => {$(
        impl crate::forms::Leak for $ty {
            type Fixed = $ty;

            fn leak_fixed(self) -> $ty {
                self
            }
        }
    )*};
}

    pub(crate) use leaks_as_itself;

    impl Leak for String {
        type Fixed = &'static str;

        fn leak_fixed(self) -> &'static str {
            self.leak()
        }
    }

    impl<T: Leak> Leak for Vec<T> {
        type Fixed = &'static [T::Fixed];

        fn leak_fixed(self) -> Self::Fixed {
            self.into_iter().map(T::leak_fixed).collect::<Vec<_>>().leak()
        }
    }

    impl<T: Leak> Leak for Option<T> {
        type Fixed = Option<T::Fixed>;

        fn leak_fixed(self) -> Self::Fixed {
            self.map(T::leak_fixed)
        }
    }

    macro_rules! written_as_debugged {
    ($($ty:ty),*) => {$(
        impl Literal for $ty {
            fn write_rust(&self, out: &mut String) {
                _ = write!(out, "{self:?}");
            }
        }
    )*};
}

    written_as_debugged!(bool, u32, [u32; 2], [u32; 3], String);

    impl<T: Literal> Literal for Vec<T> {
        fn write_rust(&self, out: &mut String) {
            out.push_str("&[");
            for item in self {
                item.write_rust(out);
                out.push(',');
            }
            out.push(']');
        }
    }

    impl<T: Literal> Literal for Option<T> {
        fn write_rust(&self, out: &mut String) {
            let Some(value) = self else { return out.push_str("None") };
            out.push_str("Some(");
            value.write_rust(out);
            out.push(')');
        }
    }
}
