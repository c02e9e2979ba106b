//! The macro behind the plain enums.

/// Declares enums whose first variant is the default.
macro_rules! choices {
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
        }

        impl crate::forms::Empty for $name {
            const EMPTY: Self = $name::$first;
        }

        #[cfg(feature = "owned")]
        impl crate::forms::Literal for $name {
            fn write_rust(&self, out: &mut alloc::string::String) {
                out.push_str(match self {
                    Self::$first => concat!(stringify!($name), "::", stringify!($first)),
                    $(Self::$variant => concat!(stringify!($name), "::", stringify!($variant)),)*
                });
            }
        }

        #[cfg(feature = "owned")]
        crate::forms::leaks_as_itself!($name);
    )*};
}

pub(crate) use choices;
