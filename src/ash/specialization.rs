//! Specialization constants, and the arrays whose lengths they set.

use alloc::vec::Vec;

use ash::vk;

use super::layout::{self, SetLayoutBindings};
use crate::descriptors::{self, Length};
use crate::reflect::{Scalar, Type, Variable};
use crate::{Block, Module};

/// The values of a module's `Specialization`, in the form that a pipeline takes. It serves every stage.
pub struct Specialization<S: Block> {
    entries: Vec<vk::SpecializationMapEntry>,
    bytes: S::Bytes,
}

impl<S: Block<Module: Module> + Default> Specialization<S> {
    /// Takes a copy of `values`, for a pipeline that has the layout of [`set_layout_bindings`](super::set_layout_bindings).
    ///
    /// # Panics
    /// If they make an array of resources longer than it is in that layout, and where
    /// [`with_bindings`](Self::with_bindings) does.
    #[track_caller]
    pub fn new(values: &S) -> Self {
        let this = Self::checked_against_blocks(values);
        for resource in descriptors::declarations(S::Module::REFLECTION) {
            let (name, count) = (resource.length.name, this.element_count(resource.length));
            assert!(
                count <= resource.length.default_count(),
                "`{name}` is specialized to {count} descriptors: take the layout from `Specialization::with_bindings`"
            );
        }
        this
    }

    /// Takes a copy of `values`, and gives the bindings of each set with the descriptor counts that follow from them.
    ///
    /// # Panics
    /// If they make an array in a block longer than its default: a block keeps the layout of its defaults, in SPIR-V
    /// as in its struct. Also if they change a constant from which the length of such an array, or of an array of
    /// resources, is computed, as in `[2 * N]`.
    #[track_caller]
    pub fn with_bindings(values: &S) -> (Self, SetLayoutBindings) {
        let this = Self::checked_against_blocks(values);
        let mut resources = descriptors::declarations(S::Module::REFLECTION);
        for resource in &mut resources {
            resource.count = resource.count.and(Some(this.element_count(resource.length)));
        }
        (this, layout::bindings_of(&resources))
    }

    #[track_caller]
    fn checked_against_blocks(values: &S) -> Self {
        let entries = S::FIELDS.iter().filter_map(|constant| {
            let (constant_id, place) = constant.constant_id.zip(constant.placement)?;
            Some(vk::SpecializationMapEntry { constant_id, offset: place.offset, size: place.size as usize })
        });
        let this = Specialization { entries: entries.collect(), bytes: values.to_bytes() };
        for block in S::Module::REFLECTION.blocks {
            this.check_members(block.fields);
        }
        this
    }

    #[track_caller]
    fn check_members(&self, members: &'static [Variable]) {
        for member in members {
            let (name, count, room) = (member.name, self.element_count(member.into()), member.element_count());
            assert!(
                count <= room,
                "`{name}` is specialized to {count} elements, and its block has room for {room}: raise the constant's default"
            );
            self.check_members(member.fields);
        }
    }

    /// How many elements an array has under these values.
    #[track_caller]
    fn element_count(&self, length: Length) -> u32 {
        let Length { name, sizes, sized_by, length_id } = length;
        for &id in sized_by.iter().filter(|&&id| Some(id) != length_id) {
            assert!(
                value::<S>(&self.bytes, id) == value::<S>(&S::default().to_bytes(), id),
                "the length of `{name}` is computed from the constant with the id {id}, which must keep its default"
            );
        }
        let Some(outermost) = length_id.and_then(|id| value::<S>(&self.bytes, id)) else {
            return length.default_count();
        };
        assert!(outermost > 0, "`{name}` is specialized to the length {outermost}");
        sizes.iter().skip(1).fold(u32::try_from(outermost).unwrap_or(u32::MAX), |all, &size| all.saturating_mul(size))
    }
}

impl<S: Block> Specialization<S> {
    /// What a stage's `specialization_info` points to.
    pub fn info(&self) -> vk::SpecializationInfo<'_> {
        vk::SpecializationInfo::default().map_entries(&self.entries).data(self.bytes.as_ref())
    }
}

/// The integer that the constant `id` is in `bytes`, or the bits of one that is no integer.
fn value<S: Block>(bytes: &S::Bytes, id: u32) -> Option<i64> {
    let constant = S::FIELDS.iter().find(|constant| constant.constant_id == Some(id))?;
    let place = constant.placement?;
    let bytes = &bytes.as_ref()[place.offset as usize..];
    Some(match place.size {
        1 => (*bytes.first()?).into(),
        2 => u16::from_ne_bytes(*bytes.first_chunk()?).into(),
        4 if constant.ty == Type::Scalar(Scalar::Int) => i32::from_ne_bytes(*bytes.first_chunk()?).into(),
        4 => u32::from_ne_bytes(*bytes.first_chunk()?).into(),
        _ => i64::from_ne_bytes(*bytes.first_chunk()?),
    })
}
