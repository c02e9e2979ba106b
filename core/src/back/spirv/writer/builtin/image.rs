//! Queries of textures, and the functions on storage images and subpass inputs.

use spirv::{Capability, ImageFormat, ImageOperands, Op, StorageClass};

use super::lookup::Extras;
use crate::back::spirv::module::{Id, Kind, Mark, Need};
use crate::back::spirv::writer::memory::Access;
use crate::back::spirv::writer::{Baseline, Flavor, Writer};
use crate::ir::{ExprId, Flags, Image, ImageClass, Scalar, Type};
use crate::language::builtins::{Atomic, ImageAccess};

/// Where `OpTypeImage` has its format.
const FORMAT_OPERAND: usize = 6;

impl Writer<'_> {
    pub(super) fn image_access(&mut self, expr: ExprId, access: ImageAccess, arguments: &[ExprId]) -> Id {
        use ImageAccess::*;
        let Type::Image(image) = self.shader.exprs[arguments[0]].ty else { return Id::NONE };
        let op = match access {
            TextureSize if arguments.len() == 2 => Op::ImageQuerySizeLod,
            TextureSize | Size => Op::ImageQuerySize,
            TextureLevels => Op::ImageQueryLevels,
            TextureSamples | Samples => Op::ImageQuerySamples,
            TextureLod => Op::ImageQueryLod,
            Atomic(operation) => return self.atomic_on_texel(expr, operation, image, arguments),
            Load | LoadLod | SparseLoad | SparseLoadLod | Store | StoreLod | SubpassLoad => {
                return self.transfer(expr, access, image, arguments);
            }
        };
        let (texture, ty) = (self.texture(arguments[0]), self.shader.exprs[expr].ty);
        let mut operands = self.arguments(expr, &arguments[1..]);
        operands.insert(0, if access == TextureLod { self.sampled_image(&texture) } else { self.bare_image(&texture) });
        let result = self.compute(op, ty, &operands);
        self.module.require(result, Capability::ImageQuery);
        match (self.flavor, access) {
            (Flavor::Wgpu, TextureLod) => {
                self.module.require(result, Need::Missing("queries of a lookup's level of detail"))
            }
            (Flavor::Wgpu, TextureSize | Size) if image.array => {
                let mut parts: Vec<Id> =
                    (1..ty.components()).map(|count| self.module.extract(result, u32::from(count) - 1)).collect();
                parts.push(self.missing(Type::INT, Need::Missing("queries of the number of layers")));
                self.composite(ty, &parts)
            }
            _ => result,
        }
    }

    /// Loads or stores a texel.
    fn transfer(&mut self, expr: ExprId, function: ImageAccess, image: Image, arguments: &[ExprId]) -> Id {
        use ImageAccess::*;
        let (texture, mut rest, mut extras) =
            (self.texture(arguments[0]), arguments[1..].iter().copied(), Extras::default());
        let mut take = |is_present: bool| if is_present { rest.next() } else { None };
        let coordinates = match take(function != SubpassLoad) {
            Some(coordinates) => self.value(coordinates),
            None => {
                // Vulkan asks for zeros here, and not for a null constant.
                let (ty, zero) = (self.ty(Type::Vector(Scalar::Int, 2)), self.int(0));
                self.module.global(Op::ConstantComposite, ty, &[zero; 2])
            }
        };
        if let Some(sample) = take(image.multisample) {
            extras.add(ImageOperands::SAMPLE, self.value(sample));
        }
        if let Some(level) = take(matches!(function, LoadLod | SparseLoadLod | StoreLod)) {
            extras.add(ImageOperands::LOD, self.value(level));
            extras.needs.push(Capability::ImageReadWriteLodAMD.into());
        }
        let stored = take(matches!(function, Store | StoreLod)).map(|texel| self.value(texel));
        let sparse = take(true).map(|texel| self.place(texel));
        self.locate(expr);
        let (handle, flags) = (self.bare_image(&texture), texture.place.flags);
        self.describe_coherence(flags, if stored.is_some() { Access::Write } else { Access::Read }, &mut extras);
        if image.class == ImageClass::Storage
            && self.module.literal(self.module.type_of(handle), FORMAT_OPERAND) == ImageFormat::Unknown as u32
        {
            let capability = if stored.is_some() {
                Capability::StorageImageWriteWithoutFormat
            } else {
                Capability::StorageImageReadWithoutFormat
            };
            extras.needs.push(capability.into());
        }
        let Some(stored) = stored else {
            let kind = if flags.intersects(Flags::VOLATILE) { Kind::Effect } else { Kind::Read };
            let op = if sparse.is_some() { Op::ImageSparseRead } else { Op::ImageRead };
            return self.read_texel(
                expr,
                kind,
                op,
                Type::Vector(image.scalar, 4),
                (&[handle, coordinates], extras),
                sparse,
            );
        };
        let id = self.module.statement(Op::ImageWrite, &extras.after(&[handle, coordinates, stored]));
        extras.needs.into_iter().fold(id, |id, need| self.module.require(id, need))
    }

    fn describe_coherence(&mut self, flags: Flags, access: Access, extras: &mut Extras) {
        if self.baseline != Baseline::MemoryModel {
            return;
        }
        if let Some(scope) = self.coherence_scope(flags) {
            extras.add(
                if access == Access::Read {
                    ImageOperands::MAKE_TEXEL_VISIBLE
                } else {
                    ImageOperands::MAKE_TEXEL_AVAILABLE
                },
                scope,
            );
        }
        if flags.intersects(Flags::COHERENCE | Flags::VOLATILE | Flags::NONPRIVATE) {
            extras.add(ImageOperands::NON_PRIVATE_TEXEL, Id::NONE);
        }
        if flags.intersects(Flags::VOLATILE) {
            extras.add(ImageOperands::VOLATILE_TEXEL, Id::NONE);
        }
    }

    fn atomic_on_texel(&mut self, expr: ExprId, operation: Atomic, image: Image, arguments: &[ExprId]) -> Id {
        let (address, rest) = arguments[1..].split_at(1 + usize::from(image.multisample));
        let place = self.place(arguments[0]);
        let (variable, address) = (self.pointer(&place), self.arguments(expr, address));
        let (sample, texel) =
            (address.get(1).copied().unwrap_or_else(|| self.uint(0)), self.ty(Type::Scalar(image.scalar)));
        let (ty, mark): (Id, Mark) =
            (self.pointer_type(StorageClass::Image, texel), self.module.instruction(variable).mark);
        let pointer = self.module.add(Kind::Read, mark, Op::ImageTexelPointer, ty, &[variable, address[0], sample]);
        if self.flavor == Flavor::Wgpu {
            self.module.require(pointer, Need::Missing("atomic operations on images"));
        }
        self.atomic(expr, operation, (pointer, image.scalar, place.flags), rest)
    }
}
