//! What the preprocessor and the driver report.

codes! {}
