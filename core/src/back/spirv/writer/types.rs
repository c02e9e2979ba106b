//! Types, with the decorations that lay them out.
//!
//! ```glsl
//! buffer B { bool flag; vec4 v; };
//! // becomes
//! %B = OpTypeStruct %uint %v4float ; with Offset 0 and Offset 16
//! ```

use spirv::{Capability, Decoration, Dim, Op, StorageClass};

use super::Writer;
use super::representation::Representation;
use crate::back::spirv::module::{Id, Need, Operand, operands};
use crate::ir::*;

impl Writer<'_> {
    /// The type of a value.
    pub(super) fn ty(&mut self, ty: Type) -> Id {
        let (scalar, columns, rows) = match ty {
            Type::Scalar(scalar) => (scalar, 1, 1),
            Type::Vector(scalar, size) => (scalar, 1, size as usize),
            Type::Matrix(scalar, columns, rows) => (scalar, columns as usize, rows as usize),
            _ => return self.type_in(ty, Representation::Value),
        };
        if self.types.numeric[scalar as usize][columns][rows].is_none() {
            self.types.numeric[scalar as usize][columns][rows] = self.numeric_type(scalar, columns as u8, rows as u8);
        }
        self.types.numeric[scalar as usize][columns][rows]
    }

    fn numeric_type(&mut self, scalar: Scalar, columns: u8, rows: u8) -> Id {
        let (op, operands) = match (scalar, columns, rows) {
            (_, 2.., _) => (Op::TypeMatrix, operands![self.ty(Type::Vector(scalar, rows)), u32::from(columns)]),
            (_, _, 2..) => (Op::TypeVector, operands![self.ty(Type::Scalar(scalar)), u32::from(rows)]),
            (Scalar::Bool, ..) => (Op::TypeBool, operands![]),
            _ if let Some((encoding, _)) = encoding(scalar) => (Op::TypeFloat, operands![scalar.bits(), encoding]),
            _ if scalar.is_float() => (Op::TypeFloat, operands![scalar.bits()]),
            _ => (Op::TypeInt, operands![scalar.bits(), u32::from(scalar.is_signed())]),
        };
        let id = self.module.global(op, Id::NONE, operands);
        match scalar {
            _ if let Some((_, need)) = encoding(scalar) => {
                if let Need::RawCapability(_) = need {
                    self.module.require(id, Need::Extension(MICROSCALING));
                }
                self.module.require(id, need)
            }
            Scalar::Double => self.module.require(id, Capability::Float64),
            Scalar::Int64 | Scalar::Uint64 => self.module.require(id, Capability::Int64),
            _ => id,
        }
    }

    /// The type that `ty` has in a buffer, in a uniform or as a value.
    pub(super) fn type_in(&mut self, ty: Type, representation: Representation) -> Id {
        match (ty, representation) {
            (
                Type::Scalar(Scalar::Bool) | Type::Vector(Scalar::Bool, _) | Type::Generic(_, Scalar::Bool, _),
                Representation::Buffer(_),
            ) => self.ty(ty.with_scalar(Scalar::Uint)),
            (Type::Scalar(_) | Type::Vector(..) | Type::Matrix(..), _) => self.ty(ty),
            (Type::Reference(_), _) => self.ty(Type::Vector(Scalar::Uint, 2)),
            (Type::Array(_) | Type::Struct(_), _) => self.aggregate_type(ty, representation),
            (Type::Image(image), _) => {
                self.image_type(image, if let Representation::Handle(format) = representation { format } else { None })
            }
            (Type::Sampler | Type::ShadowSampler, _) => self.module.global(Op::TypeSampler, Id::NONE, operands![]),
            (Type::AccelerationStructure, _) => {
                let id = self.module.global(Op::TypeAccelerationStructureKHR, Id::NONE, operands![]);
                let traces_rays = self.shader.language.stage.traces_rays();
                self.module.require(id, if traces_rays { Capability::RayTracingKHR } else { Capability::RayQueryKHR })
            }
            (Type::RayQuery, _) => {
                let id = self.module.global(Op::TypeRayQueryKHR, Id::NONE, operands![]);
                self.module.require(id, Capability::RayQueryKHR)
            }
            (Type::HitObject, _) => {
                let id = self.module.global(Op::TypeHitObjectEXT, Id::NONE, operands![]);
                self.module.require(id, Capability::ShaderInvocationReorderEXT)
            }
            (Type::Attachment(scalar), _) => {
                let operands = operands![self.ty(Type::Scalar(scalar)), Dim::DimTileImageDataEXT as u32, 0, 0, 0, 2, 0];
                let id = self.module.global(Op::TypeImage, Id::NONE, operands);
                self.module.require(id, Capability::TileImageColorReadAccessEXT)
            }
            (Type::Generic(..) | Type::Spirv(_), _) => self.aggregate_type(ty, Representation::Value),
            (Type::Void, _) => self.module.global(Op::TypeVoid, Id::NONE, operands![]),
            _ => {
                let id = self.module.global(Op::TypeInt, Id::NONE, operands![32, 0, Operand::Tag(0)]);
                self.module.require(id, Need::Missing("atomic counters, subroutines or YUV standards"))
            }
        }
    }

    fn aggregate_type(&mut self, ty: Type, representation: Representation) -> Id {
        if let Some(&id) = self.types.aggregates.get(&(ty, representation)) {
            return id;
        }
        let id = match (ty, self.shader.array(ty)) {
            (Type::Struct(id), _) => self.struct_type(id, representation),
            (Type::Generic(family, scalar, _), _) => self.generic_type(family, scalar, self.shader.parameters_of(ty)),
            (Type::Spirv(id), _) => self.intrinsic_type(id),
            (_, Some(array)) => {
                let element = self.type_in(array.element, representation);
                let stride = match representation {
                    // An array of blocks is an array of descriptors, and has no stride.
                    Representation::Buffer(rules) if self.shader.block(ty).is_none() => {
                        Some(self.layouts.measure(ty, rules).stride)
                    }
                    _ => None,
                };
                self.array_type(element, array.length, stride)
            }
            _ => Id::NONE,
        };
        self.types.aggregates.insert((ty, representation), id);
        id
    }

    pub(super) fn array_type(&mut self, element: Id, length: Length, stride: Option<u32>) -> Id {
        // The stride is a decoration of the type, so arrays that differ in it must be different types.
        let tag = Operand::Tag(stride.unwrap_or(0));
        let id = match self.array_length(length) {
            Some(count) => self.module.global(Op::TypeArray, Id::NONE, operands![element, count, tag]),
            None => self.module.global(Op::TypeRuntimeArray, Id::NONE, operands![element, tag]),
        };
        match (stride, length) {
            (Some(_), _) => self.module.decorate(id, None, Decoration::ArrayStride, stride),
            (None, Length::Runtime) => _ = self.module.require(id, Capability::RuntimeDescriptorArray),
            (None, _) => {}
        }
        id
    }

    /// The constant that is an array's length, unless that is left to run time.
    pub(super) fn array_length(&mut self, length: Length) -> Option<Id> {
        let Length::Symbolic(expr, default) = length else {
            return if length == Length::Runtime { None } else { Some(self.uint(length.known().unwrap_or(1))) };
        };
        let (shader, mut is_specialized) = (self.shader, false);
        shader.walk_expr(expr, &mut |expr| {
            if let ExprKind::Variable(id) = shader.exprs[expr].kind {
                is_specialized |= shader.variables[id].constancy == Constancy::Pipeline;
            }
        });
        if !is_specialized {
            return Some(self.uint(default));
        }
        // A type may be needed in the middle of an operation, which must keep its precision.
        let decoration = self.precision;
        let count = self.constant_expression(expr);
        self.precision = decoration;
        if self.module.is_global(count) {
            return Some(count);
        }
        let uint = self.ty(Type::UINT);
        let stand_in = self.module.global(Op::Constant, uint, operands![default, count.tag()]);
        let what = "array lengths that are computed in this way from specialization constants";
        Some(self.module.require(stand_in, Need::Missing(what)))
    }

    fn struct_type(&mut self, id: StructId, representation: Representation) -> Id {
        let declared = &self.shader.structs[id];
        let placements = if let Representation::Buffer(rules) = representation {
            self.layouts.place_members(id, rules)
        } else {
            Vec::new()
        };
        let mut operands = Vec::with_capacity(declared.members.len() + 2);
        for (index, member) in declared.members.iter().enumerate() {
            let representation =
                placements.get(index).map_or(representation, |placement| Representation::Buffer(placement.rules));
            operands.push(self.type_in(member.ty, representation).into());
        }
        let layout = if let Representation::Buffer(rules) = representation {
            1 + rules.standard as u32 * 2 + u32::from(rules.row_major)
        } else {
            0
        };
        // Structs with equal members still differ in their names and offsets, which are decorations.
        operands.extend([Operand::Tag(id.index() as u32), Operand::Tag(layout)]);
        let ty = self.module.global(Op::TypeStruct, Id::NONE, &operands);
        self.name(ty, None, declared.name);
        for (index, member) in (0..).zip(&declared.members) {
            self.name(ty, Some(index), member.name);
            self.decorate_precision(ty, Some(index), &member.qualifiers);
            self.decorate_as_spelled(ty, Some(index), &member.qualifiers);
            let base = self.shader.base_type(member.ty);
            if base.is_opaque() || self.shader.buffer_type(base).is_some() {
                self.module.require(ty, Need::Missing("samplers or images within structs"));
            }
            let Some(placement) = placements.get(index as usize) else { continue };
            self.module.decorate(ty, Some(index), Decoration::Offset, Some(placement.offset));
            self.decorate_matrices(ty, index, member.ty, placement.rules);
            let inherited = if let StructKind::Reference(block) = &declared.kind { block.flags } else { Flags::NONE };
            self.decorate_memory(ty, Some(index), member.qualifiers.flags | inherited);
        }
        ty
    }

    /// Gives the member of `target` at `index` its order and stride, if its type `ty` is made of matrices.
    pub(super) fn decorate_matrices(&mut self, target: Id, index: u32, ty: Type, rules: memory::Rules) {
        if let base @ Type::Matrix(..) = self.shader.base_type(ty) {
            let order = if rules.row_major { Decoration::RowMajor } else { Decoration::ColMajor };
            self.module.decorate(target, Some(index), order, None);
            let stride = self.layouts.measure(base, rules).stride;
            self.module.decorate(target, Some(index), Decoration::MatrixStride, Some(stride));
        }
    }

    fn image_type(&mut self, image: Image, format: Option<ImageFormat>) -> Id {
        use {Capability::*, Dimension::*};
        let is_storage = image.class == ImageClass::Storage;
        let (dim, [sampled, storage]) = match image.dimension {
            _ if image.class == ImageClass::Subpass => (Dim::DimSubpassData, [InputAttachment; 2]),
            D1 => (Dim::Dim1D, [Sampled1D, Image1D]),
            D3 => (Dim::Dim3D, [Shader; 2]),
            Cube if image.array => (Dim::DimCube, [SampledCubeArray, ImageCubeArray]),
            Cube => (Dim::DimCube, [Shader; 2]),
            Buffer => (Dim::DimBuffer, [SampledBuffer, ImageBuffer]),
            _ if image.multisample => (Dim::Dim2D, [Shader, StorageImageMultisample]),
            D2 | Rect | External | ExternalYuv => (Dim::Dim2D, [Shader; 2]),
        };
        let format = FORMATS.iter().position(|&known| Some(known) == format).map_or(0, |index| index as u32 + 1);
        // The operand "Sampled" is 1 for an image that is used with a sampler, and 2 for one that is not.
        let usage = if matches!(image.class, ImageClass::Storage | ImageClass::Subpass) { 2 } else { 1 };
        let [shadow, array, multisample] = [image.shadow, image.array, image.multisample].map(u32::from);
        let texel = self.ty(Type::Scalar(image.scalar));
        // A rectangle texture is refused, so it must not share its type with a 2D one.
        let tag = Operand::Tag(u32::from(image.dimension == Rect));
        let operands = operands![texel, dim as u32, shadow, array, multisample, usage, format, tag];
        let id = self.module.global(Op::TypeImage, Id::NONE, operands);
        self.module.require(id, if is_storage { storage } else { sampled });
        if is_storage && image.multisample && image.array {
            self.module.require(id, ImageMSArray);
        }
        if image.scalar.bits() == 64 {
            self.module.require(id, Int64ImageEXT);
        }
        if is_extended_format(format) {
            self.module.require(id, StorageImageExtendedFormats);
        }
        if image.dimension == Rect {
            self.module.require(id, Need::Missing("rectangle textures"));
        }
        if image.class == ImageClass::Combined { self.module.global(Op::TypeSampledImage, Id::NONE, &[id]) } else { id }
    }

    pub(super) fn pointer_type(&mut self, class: StorageClass, pointee: Id) -> Id {
        self.module.global(Op::TypePointer, Id::NONE, operands![class as u32, pointee])
    }

    /// An anonymous struct of two values, which some instructions give.
    pub(super) fn pair_type(&mut self, first: Type, second: Type) -> Id {
        let members = [self.ty(first), self.ty(second)];
        self.module.global(Op::TypeStruct, Id::NONE, &members)
    }

    /// The type of a component, column, element or member.
    pub(super) fn part_type(&self, ty: Type, index: u32) -> Type {
        self.shader.part_type(ty, index).unwrap_or(ty)
    }
}

/// The extension of the floats that have fewer than eight bits, and of their scales.
pub const MICROSCALING: &str = "SPV_EXT_ocp_microscaling_types";

/// The number of the encoding of a compact float, and the capability for its type.
fn encoding(scalar: Scalar) -> Option<(u32, Need)> {
    Some(match scalar {
        Scalar::BFloat16 => (0, Capability::BFloat16TypeKHR.into()),
        Scalar::FloatE4M3 => (4214, Capability::Float8EXT.into()),
        Scalar::FloatE5M2 => (4215, Capability::Float8EXT.into()),
        Scalar::FloatE2M3 => (4223, Need::RawCapability(4228)),
        Scalar::FloatE3M2 => (4224, Need::RawCapability(4228)),
        Scalar::FloatE2M1 => (4225, Need::RawCapability(4229)),
        Scalar::FloatUE8M0 => (4226, Need::RawCapability(4230)),
        Scalar::FloatMxInt8 => (4227, Need::RawCapability(4231)),
        _ => return None,
    })
}

/// The image formats, in the order of their numbers in SPIR-V, from 1.
#[rustfmt::skip]
const FORMATS: [ImageFormat; ImageFormat::ALL.len()] = {
    use ImageFormat::*;
    [
        Rgba32f, Rgba16f, R32f, Rgba8, Rgba8Snorm, Rg32f, Rg16f, R11fG11fB10f, R16f, Rgba16, Rgb10A2, Rg16, Rg8, R16, R8,
        Rgba16Snorm, Rg16Snorm, Rg8Snorm, R16Snorm, R8Snorm, Rgba32i, Rgba16i, Rgba8i, R32i, Rg32i, Rg16i, Rg8i, R16i,
        R8i, Rgba32ui, Rgba16ui, Rgba8ui, R32ui, Rgb10A2ui, Rg32ui, Rg16ui, Rg8ui, R16ui, R8ui, R64ui, R64i,
    ]
};

/// Whether the format with this number needs `StorageImageExtendedFormats`.
fn is_extended_format(format: u32) -> bool {
    use spirv::ImageFormat::*;
    [(Rg32f, R8Snorm), (Rg32i, R8i), (Rgb10a2ui, R8ui)]
        .iter()
        .any(|&(first, last)| (first as u32..=last as u32).contains(&format))
}
