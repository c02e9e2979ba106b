//! Compares the buffers that two compiles of a kernel have left.

use glasswing_core::reflect::{Reflection, Scalar};

/// How the first buffer that differs does so. All NaNs count as equal, since GLSL leaves their bits open.
pub fn difference(reflection: &Reflection, expected: &[Vec<u8>], actual: &[Vec<u8>]) -> Option<String> {
    let mut unequal = (0..).zip(expected.iter().zip(actual)).filter(|(_, (expected, actual))| expected != actual);
    unequal.find_map(|(binding, (expected, actual))| {
        let shape = reflection.block_at(0, binding).and_then(|block| block.runtime_array()?.ty.shape());
        let scalar = shape.map_or(Scalar::Uint, |(scalar, ..)| scalar);
        let pairs = expected.chunks(scalar.size()).zip(actual.chunks(scalar.size())).enumerate();
        let pairs =
            pairs.filter(|(_, (a, b))| a != b).map(|(index, (a, b))| (index, number(scalar, a), number(scalar, b)));
        let differing = Vec::from_iter(pairs.filter(|(_, a, b)| !(a.is_nan() && b.is_nan())));
        let distance = |&(_, a, b): &(usize, f64, f64)| ((a - b) / a.abs().max(b.abs()).max(1.0)).abs();
        let (index, expected, actual) = differing.iter().max_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        Some(format!(
            "{} of {scalar:?} in binding {binding}, at worst {actual} for {expected} at {index}",
            differing.len()
        ))
    })
}

fn number(scalar: Scalar, bytes: &[u8]) -> f64 {
    let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    match scalar {
        Scalar::Double => f64::from_bits(bits),
        Scalar::Float => f32::from_bits(bits as u32).into(),
        Scalar::Float16 => glasswing::F16(bits as u16).to_f32().into(),
        _ => bits as f64,
    }
}
