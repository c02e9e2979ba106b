//! Every diagnostic that the compiler can give, in a file for the part that reports it.

/// Whether a diagnostic stops the compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// The shader is rejected.
    Error,
    /// The shader is accepted.
    Warning,
}

/// A kind of diagnostic. Its name is stable: users write it in `allow`, `warn` and `deny`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(&'static Entry);

#[derive(Debug, PartialEq, Eq)]
struct Entry {
    name: &'static str,
    level: Level,
    summary: &'static str,
}

impl Code {
    /// The whole catalogue.
    pub fn all() -> impl Iterator<Item = Code> {
        let steps = [preprocess::ALL, check::ALL, link::ALL, lint::ALL, reflect::ALL, lower::ALL, spirv::ALL];
        steps.into_iter().flatten().copied()
    }

    /// The stable name, as `undeclared_name`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The level that it has unless the user says otherwise.
    pub fn level(self) -> Level {
        self.0.level
    }

    /// Whether it is given without being asked for. The rest tell of what does no harm.
    pub fn is_default(self) -> bool {
        !lint::ON_REQUEST.contains(&self)
    }

    /// What it means, in one sentence.
    pub fn summary(self) -> &'static str {
        self.0.summary
    }
}

/// Declares a step's diagnostics, each as `Level CONSTANT "stable_name" "Summary.";`.
macro_rules! codes {
    ($($level:ident $constant:ident $name:literal $summary:literal;)*) => {
        use super::{Code, Entry, Level};

        $(
            #[doc = $summary]
            pub const $constant: Code = Code(&Entry { name: $name, level: Level::$level, summary: $summary });
        )*

        pub(super) const ALL: &[Code] = &[$($constant),*];
    };
}

pub mod check;
pub mod link;
pub mod lint;
pub mod lower;
pub mod preprocess;
pub mod reflect;
pub mod spirv;

#[cfg(test)]
mod tests {
    use super::Code;

    /// Codes are compared as values but known to users by name, so two with one name would act differently.
    #[test]
    fn no_two_codes_share_a_name() {
        let mut names = std::collections::HashSet::new();
        assert_eq!(Code::all().map(Code::name).find(|name| !names.insert(*name)), None);
    }
}
