//! The exit status.

/// How a job or the whole command ends, from best to worst. The command's status is the worst of its jobs'.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Accepted = 0,
    /// A shader has an error.
    Rejected = 1,
    /// A wrong call, or a file that cannot be read or written.
    Failed = 2,
}
