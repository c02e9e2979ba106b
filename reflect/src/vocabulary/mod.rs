//! The small values in the tables. They hold no text, so the compiler and both forms of the tables share them.

mod declaration;
mod format;
mod image;
mod number;
mod plain_enums;
mod stage;
mod wgpu;

pub use declaration::{Access, BlockKind, Interpolation, Packing, Precision, Type};
pub use format::ImageFormat;
pub use image::{Dimension, Image, ImageClass};
pub use number::{Number, Scalar};
pub use stage::{Pipeline, Stage, Stages, UnknownStage};
pub use wgpu::WgpuFeature;
