//! What a target cannot do.

codes! {}
