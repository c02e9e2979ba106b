//! Specialization constants, which WGSL has as `override`s.

use alloc::vec::Vec;

use crate::reflect::{Reflection, Scalar, Stage, Type};
use crate::{Block, F16};

/// The id and the value of each constant among `values` that `stage` declares.
pub(super) fn constants<S: Block>(values: &S, stage: Stage) -> Vec<(&'static str, f64)> {
    let bytes = values.to_bytes();
    let declared = S::FIELDS.iter().filter(|field| field.constant_id.is_some() && field.declared_in.contains(stage));
    let constants = declared.filter_map(|constant| {
        let bytes = &bytes.as_ref()[constant.placement?.offset as usize..];
        let value = match constant.ty {
            Type::Scalar(Scalar::Float16) => F16(u16::from_ne_bytes(*bytes.first_chunk()?)).to_f32().into(),
            Type::Scalar(Scalar::Float) => f32::from_ne_bytes(*bytes.first_chunk()?).into(),
            Type::Scalar(Scalar::Int) => i32::from_ne_bytes(*bytes.first_chunk()?).into(),
            _ => u32::from_ne_bytes(*bytes.first_chunk()?).into(),
        };
        Some((constant.pipeline_key, value))
    });
    constants.collect()
}

/// The size of a work group, with those of `constants` that set an axis in the place of its default.
pub(super) fn work_group_size(reflection: &Reflection, default: [u32; 3], constants: &[(&str, f64)]) -> [u32; 3] {
    let layout = reflection.stage(Stage::Compute).map_or(&[][..], |info| info.input_layout);
    core::array::from_fn(|axis| {
        let key = ["local_size_x_id", "local_size_y_id", "local_size_z_id"][axis];
        let id = layout.iter().find(|qualifier| qualifier.name == key).and_then(|qualifier| qualifier.value);
        let constant =
            reflection.specialization_constants.iter().find(|constant| id.is_some() && constant.constant_id == id);
        let value = constant.and_then(|constant| constants.iter().find(|entry| entry.0 == constant.pipeline_key));
        value.map_or(default[axis], |entry| entry.1 as u32)
    })
}
