//! Queries of textures, and the functions on storage images and subpass inputs.
//!
//! ```glsl
//! imageStore(image, p, imageLoad(image, q));
//! // becomes
//! %1 = OpLoad %image_type %image
//! %2 = OpImageRead %v4float %1 %q
//!      OpImageWrite %1 %p %2
//! ```

use spirv::{Capability, ImageFormat, ImageOperands, Op, StorageClass};

use super::atomic::AtomicTarget;
use super::texture::OptionalOperands;
use crate::back::spirv::module::{Id, Purity};
use crate::back::spirv::writer::coherence::AccessDirection;
use crate::back::spirv::writer::{BufferModel, Writer};
use crate::ir::{ExprId, Flags, Image, ImageClass, Scalar, Type};
use crate::language::builtins::{Atomic, ImageAccess};

/// The position of the format among the operands of `OpTypeImage`.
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
                return self.load_or_store_texel(expr, access, image, arguments);
            }
        };
        let (texture, ty) = (self.texture(arguments[0]), self.shader.exprs[expr].ty);
        let mut operands = self.arguments(expr, &arguments[1..]);
        operands.insert(0, if access == TextureLod { self.sampled_image(&texture) } else { self.bare_image(&texture) });
        let result = self.compute(op, ty, &operands);
        self.module.require(result, Capability::ImageQuery)
    }

    fn load_or_store_texel(&mut self, expr: ExprId, function: ImageAccess, image: Image, arguments: &[ExprId]) -> Id {
        use ImageAccess::*;
        let texture = self.texture(arguments[0]);
        let (mut rest, mut optional) = (arguments[1..].iter().copied(), OptionalOperands::default());
        // Takes the next argument, if this function has it.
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
            optional.add(ImageOperands::SAMPLE, self.value(sample));
        }
        if let Some(level) = take(matches!(function, LoadLod | SparseLoadLod | StoreLod)) {
            optional.add(ImageOperands::LOD, self.value(level));
            optional.needs.push(Capability::ImageReadWriteLodAMD.into());
        }
        let stored = take(matches!(function, Store | StoreLod)).map(|texel| self.value(texel));
        let sparse = take(true).map(|texel| self.access_chain(texel));
        self.set_span_and_precision(expr);
        let (handle, flags) = (self.bare_image(&texture), texture.chain.flags);
        let direction = if stored.is_some() { AccessDirection::Write } else { AccessDirection::Read };
        self.add_coherence_operands(flags, direction, &mut optional);
        if image.class == ImageClass::Storage
            && self.module.literal(self.module.type_of(handle), FORMAT_OPERAND) == ImageFormat::Unknown as u32
        {
            let capability = if stored.is_some() {
                Capability::StorageImageWriteWithoutFormat
            } else {
                Capability::StorageImageReadWithoutFormat
            };
            optional.needs.push(capability.into());
        }
        let Some(stored) = stored else {
            let purity = if flags.intersects(Flags::VOLATILE) { Purity::Effect } else { Purity::Read };
            let op = if sparse.is_some() { Op::ImageSparseRead } else { Op::ImageRead };
            let ty = Type::Vector(image.scalar, 4);
            return self.read_texel(expr, purity, op, ty, (&[handle, coordinates], optional), sparse);
        };
        let id = self.module.statement(Op::ImageWrite, &optional.appended_to(&[handle, coordinates, stored]));
        for need in optional.needs {
            self.module.require(id, need);
        }
        id
    }

    /// Under the Vulkan memory model, each access states what the memory qualifiers of its image ask for.
    fn add_coherence_operands(&mut self, flags: Flags, access: AccessDirection, optional: &mut OptionalOperands) {
        if self.buffer_model != BufferModel::MemoryModel {
            return;
        }
        if let Some(scope) = self.coherence_scope(flags) {
            let bit = match access {
                AccessDirection::Read => ImageOperands::MAKE_TEXEL_VISIBLE,
                AccessDirection::Write => ImageOperands::MAKE_TEXEL_AVAILABLE,
            };
            optional.add(bit, scope);
        }
        if flags.intersects(Flags::COHERENCE | Flags::VOLATILE | Flags::NONPRIVATE) {
            optional.add(ImageOperands::NON_PRIVATE_TEXEL, Id::NONE);
        }
        if flags.intersects(Flags::VOLATILE) {
            optional.add(ImageOperands::VOLATILE_TEXEL, Id::NONE);
        }
    }

    fn atomic_on_texel(&mut self, expr: ExprId, operation: Atomic, image: Image, arguments: &[ExprId]) -> Id {
        let (address, rest) = arguments[1..].split_at(1 + usize::from(image.multisample));
        let chain = self.access_chain(arguments[0]);
        let (variable, address) = (self.pointer(&chain), self.arguments(expr, address));
        // `OpImageTexelPointer` always takes a sample, which is 0 for an image that has only one.
        let sample = address.get(1).copied().unwrap_or_else(|| self.uint(0));
        let texel = self.ty(Type::Scalar(image.scalar));
        let ty = self.pointer_type(StorageClass::Image, texel);
        let decoration = self.module.instruction(variable).decoration;
        let pointer = if self.module.op(self.module.type_of(variable)) == Op::TypeUntypedPointerKHR {
            let ty = self.untyped_pointer(StorageClass::Image, texel);
            self.module.read(
                Op::UntypedImageTexelPointerEXT,
                ty,
                &[self.module.pointee(variable), variable, address[0], sample],
            )
        } else {
            self.module.add(Purity::Read, decoration, Op::ImageTexelPointer, ty, &[variable, address[0], sample])
        };
        self.atomic(expr, operation, AtomicTarget { pointer, scalar: image.scalar, flags: chain.flags }, rest)
    }
}
