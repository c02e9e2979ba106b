//! The rules of the extensions that only SPIR-V can express. `no_spirv.rs` lists what the rest of the checker calls.

mod calls;
mod generic;
mod intrinsics;
mod matrices;
mod storage;
