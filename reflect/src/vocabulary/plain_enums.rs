//! The macro that declares the enums without fields.

/// Declares enums whose first variant is the default, with what the tables need of a field's type.
macro_rules! plain_enums {
    ($($(#[$doc:meta])* pub enum $name:ident {
        $(#[$first_doc:meta])* $first:ident, $($(#[$variant_doc:meta])* $variant:ident,)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
        pub enum $name {
            $(#[$first_doc])*
            #[default]
            $first,
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            /// Every variant, in order.
            pub const ALL: &[$name] = &[$name::$first, $($name::$variant),*];

            /// The variant's identifier, for generated Rust.
            #[cfg(feature = "owned")]
            #[doc(hidden)]
            pub const fn variant_name(self) -> &'static str {
                match self {
                    Self::$first => stringify!($first),
                    $(Self::$variant => stringify!($variant),)*
                }
            }
        }

        impl crate::empty::Empty for $name {
            const EMPTY: Self = $name::$first;
        }

        #[cfg(feature = "owned")]
        impl crate::convert::Literal for $name {
            fn write_rust(&self, out: &mut crate::convert::Writer) {
                out.text.push_str(concat!(stringify!($name), "::"));
                out.text.push_str(self.variant_name());
            }
        }

        #[cfg(feature = "owned")]
        crate::convert::leaks_as_itself!($name);
    )*};
}

pub(crate) use plain_enums;
