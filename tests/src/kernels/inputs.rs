//! Makes up the inputs of a kernel from its reflection. Nothing is known of what they mean, so each trial draws its
//! sizes and strides anew, and robust buffer access covers for those that do not fit.

use ash::vk;
use fastrand::Rng;
use glasswing_core::reflect::{BlockKind, Number, Reflection, Scalar, Variable};

/// The size of every buffer.
pub const BUFFER_SIZE: usize = 1 << 18;

/// What the integers among the push constants are drawn from, in each trial. Those that may take long come last.
const PARAMETERS: [&[u64]; 14] = [
    &[1],
    &[4],
    &[1, 2, 3],
    &[1, 1, 1, 2, 8],
    &[3, 4, 5, 8, 16],
    &[32],
    &[1, 8, 32, 64],
    &[2, 3, 7, 33, 100],
    &[0, 1, 2, 3, 4],
    &[0, 1, 1, 4, 64, 256],
    &[0, 1, 16, 256],
    &[1, 2, 256, 512],
    &[256],
    &[1, 1, 2, 4096],
];

/// How many trials each specialization has.
pub const PARAMETER_SETS: usize = PARAMETERS.len();

/// The values that a user gives to specialization constants, by name.
pub type Overrides = [(String, u64)];

/// The specialization constants.
#[derive(Default, PartialEq)]
pub struct Constants {
    entries: Vec<(u32, usize, usize)>,
    bytes: Vec<u8>,
}

impl Constants {
    /// The defaults. With `turns_on`, those that are zero or false get a small value, which takes other branches.
    pub fn new(reflection: &Reflection, overrides: &Overrides, turns_on: bool) -> Constants {
        let (mut constants, mut rng) = (Constants::default(), Rng::with_seed(1));
        for constant in &reflection.specialization_constants {
            let (Some(id), Some((scalar, ..))) = (constant.constant_id, constant.ty.shape()) else { continue };
            let stated = overrides.iter().find(|(name, _)| *name == constant.name).map(|&(_, value)| value);
            let default = match constant.initializer[0] {
                Number::Float(value) => value,
                Number::Int(value) => value as f64,
                Number::Uint(value) => value as f64,
                Number::Bool(value) => u8::from(value).into(),
            };
            let value = match stated {
                Some(value) => value as f64,
                // Only the application gives a size to such an axis.
                None if constant.name.starts_with("local_size_") && default == 1.0 => 4.0,
                None if turns_on && default == 0.0 => {
                    [0.0, 1.0, 1.0, 2.0][rng.usize(..if scalar == Scalar::Bool { 2 } else { 4 })]
                }
                None => default,
            };
            constants.entries.push((id, constants.bytes.len(), scalar.size()));
            constants.bytes.extend(&bits(scalar, value).to_le_bytes()[..scalar.size()]);
        }
        constants
    }

    pub fn with_info<T>(&self, work: impl FnOnce(&vk::SpecializationInfo) -> T) -> T {
        let entry =
            |&(constant_id, offset, size)| vk::SpecializationMapEntry { constant_id, offset: offset as u32, size };
        let entries = Vec::from_iter(self.entries.iter().map(entry));
        work(&vk::SpecializationInfo::default().map_entries(&entries).data(&self.bytes))
    }
}

/// The storage buffers by binding, or `None` if the kernel has another kind of resource.
pub fn buffers(reflection: &Reflection) -> Option<Vec<Vec<u8>>> {
    let (mut buffers, mut rng) = (Vec::new(), Rng::with_seed(2));
    reflection.uniforms.is_empty().then_some(())?;
    // The first view of a binding is written last, since the others tend to read its bytes as plain words.
    for block in reflection.blocks.iter().rev() {
        let Some(descriptor) = &block.descriptor else { continue };
        (block.kind == BlockKind::Storage && descriptor.set == 0 && block.array_sizes.is_empty()).then_some(())?;
        let binding = descriptor.binding as usize;
        buffers.resize(buffers.len().max(binding + 1), vec![0; BUFFER_SIZE]);
        for field in &block.fields {
            // A plain array of words may hold indices. Other integers are packed data.
            let holds_indices = matches!(field.ty.shape(), Some((Scalar::Int | Scalar::Uint, 1, 1)));
            fill(field, &mut buffers[binding], &mut |scalar| match scalar {
                _ if scalar.is_integer() => rng.u64(..=if holds_indices { 3 } else { u64::MAX }),
                _ => float(scalar, &mut rng),
            });
        }
    }
    Some(buffers)
}

/// How many work groups to dispatch.
pub fn groups(reflection: &Reflection) -> [u32; 3] {
    let stage = &reflection.stages[0];
    if stage.work_group_size == Some([1; 3])
        && stage.input_layout.iter().all(|it| it.value == Some(1) && !it.name.ends_with("_id"))
    {
        [16, 8, 4]
    } else {
        [3, 2, 2]
    }
}

pub fn push_constants(reflection: &Reflection, trial: usize) -> Vec<u8> {
    let Some(block) = reflection.push_constants() else { return Vec::new() };
    let (mut bytes, mut rng, choices) = (vec![0; block.size as usize], Rng::with_seed(trial as u64), PARAMETERS[trial]);
    for field in &block.fields {
        fill(field, &mut bytes, &mut |scalar| match scalar {
            _ if scalar.is_integer() => choices[rng.usize(..choices.len())],
            _ => float(scalar, &mut rng),
        });
    }
    bytes
}

/// Sets each component of `variable` in `bytes`, which begin with the struct or block that holds it.
fn fill(variable: &Variable, bytes: &mut [u8], next: &mut dyn FnMut(Scalar) -> u64) {
    let Some(placement) = &variable.placement else { return };
    let size = if variable.array_sizes.is_empty() { placement.size } else { placement.array_stride } as usize;
    let count = if variable.is_runtime_array() { usize::MAX } else { variable.element_count() as usize };
    let Some(bytes) = bytes.get_mut(placement.offset as usize..) else { return };
    for element in bytes.chunks_exact_mut(size).take(count) {
        match variable.ty.shape() {
            Some((scalar, ..)) => {
                let width = scalar.size();
                element.chunks_exact_mut(width).for_each(|it| it.copy_from_slice(&next(scalar).to_le_bytes()[..width]));
            }
            None => variable.fields.iter().for_each(|field| fill(field, element, next)),
        }
    }
}

/// A number of either sign, from a quarter to two in size.
fn float(scalar: Scalar, rng: &mut Rng) -> u64 {
    bits(scalar, (0.25 + 1.75 * rng.f64()) * if rng.u8(..4) == 0 { -1.0 } else { 1.0 })
}

fn bits(scalar: Scalar, value: f64) -> u64 {
    match scalar {
        Scalar::Double => value.to_bits(),
        Scalar::Float => (value as f32).to_bits().into(),
        Scalar::Float16 => glasswing::F16::from_f32(value as f32).0.into(),
        _ => value as i64 as u64,
    }
}
