//! What the linker reports.

codes! {}
