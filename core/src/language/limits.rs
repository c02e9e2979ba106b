//! The device's limits.

/// The limits that the user has stated for the device.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Limits {}
