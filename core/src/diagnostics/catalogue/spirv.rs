//! What SPIR-V or wgpu cannot do.

codes! {}
