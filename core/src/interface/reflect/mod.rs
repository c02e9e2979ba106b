//! What a program's interface is: the tables behind `REFLECTION` and `glasswing reflect`.
//!
//! Reflection reads the shaders as they are declared, ahead of the optimizer, so it does not change with `opt`. One
//! [`Reflection`] covers every stage, variant and target of a compile.

mod assign;
mod comments;
mod declarations;
mod describe;
mod entry;
mod gather;
mod interface_table;
mod lengths;
mod place;
mod shared;
mod shared_units;
#[cfg(feature = "cpu")]
pub(crate) mod signatures;
#[cfg(feature = "wgsl")]
mod wgpu;

pub use declarations::Declarations;
pub(crate) use gather::Reflector;
pub use glasswing_reflect::owned::*;
#[cfg(feature = "wgsl")]
pub(crate) use wgpu::require as require_wgpu_features;
