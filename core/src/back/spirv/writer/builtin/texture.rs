//! Texture lookups: sampling, gathering and fetching.
//!
//! ```glsl
//! textureLod(t, p, level)
//! // becomes
//! %1 = OpLoad %sampled_image %t
//! %2 = OpImageSampleExplicitLod %v4float %1 %p Lod %level
//! ```

use spirv::{Capability, ImageOperands, Op};

use crate::back::spirv::module::{Id, Need, Operand, Purity, ResultDecoration};
use crate::back::spirv::writer::Writer;
use crate::back::spirv::writer::access_chain::AccessChain;
use crate::ir::{Dimension, ExprId, ExprKind, Image, LayoutGroup, Precision, Type};
use crate::language::builtins::{Lookup, Operation};
use crate::language::{Extension, Stage};

/// A texture argument that has been evaluated but not loaded. It must be loaded in the block that uses it (SPIR-V 1.6,
/// section 2.16.1), and a later argument may have branches.
pub struct Texture {
    pub chain: AccessChain,
    /// The sampler that a constructor adds to it.
    sampler: Option<AccessChain>,
}

/// The optional operands of an image instruction, and what they need.
#[derive(Default)]
pub struct OptionalOperands {
    operands: Vec<(ImageOperands, Id)>,
    pub needs: Vec<Need>,
}

impl OptionalOperands {
    /// Adds an operand, or only its bit if `value` is none.
    pub fn add(&mut self, bit: ImageOperands, value: Id) {
        let position = self.operands.partition_point(|(other, _)| other.bits() <= bit.bits());
        self.operands.insert(position, (bit, value));
    }

    fn has(&self, bits: ImageOperands) -> bool {
        self.operands.iter().any(|&(bit, _)| bits.contains(bit))
    }

    /// `fixed`, then the mask and the operands in the order of their bits.
    pub fn appended_to(&self, fixed: &[Id]) -> Vec<Operand> {
        let mask = self.operands.iter().map(|(bit, _)| bit.bits()).reduce(|mask, bit| mask | bit).map(Operand::Literal);
        let values = self.operands.iter().filter(|(_, value)| !value.is_none()).map(|&(_, value)| value.into());
        fixed.iter().map(|&id| id.into()).chain(mask).chain(values).collect()
    }
}

/// The operands of a lookup, after the image.
struct LookupOperands {
    coordinates: Id,
    /// The depth to compare with, or the component to gather.
    depth_or_component: Option<Id>,
    optional: OptionalOperands,
    /// Where a sparse lookup puts the texel.
    texel: Option<AccessChain>,
}

impl Writer<'_> {
    pub(in crate::back::spirv::writer) fn texture(&mut self, expr: ExprId) -> Texture {
        let shader = self.shader;
        match shader.exprs[expr].kind {
            ExprKind::Construct(parts) => Texture {
                chain: self.access_chain(shader.operands.get(parts, 0)),
                sampler: Some(self.access_chain(shader.operands.get(parts, 1))),
            },
            ExprKind::Builtin(builtin, inner) if builtin.operation() == Operation::Nonuniform => {
                self.nonuniformly(|writer| writer.texture(shader.operands.get(inner, 0)))
            }
            _ => Texture { chain: self.access_chain(expr), sampler: None },
        }
    }

    /// Loads the texture, and combines it with its sampler if that is separate.
    pub(in crate::back::spirv::writer) fn sampled_image(&mut self, texture: &Texture) -> Id {
        let image = self.load(&texture.chain);
        let Some(sampler) = texture.sampler.as_ref().map(|sampler| self.load(sampler)) else { return image };
        let ty = self.module.global(Op::TypeSampledImage, Id::NONE, &[self.module.type_of(image)]);
        // The pair is `NonUniform` if either half is.
        let decoration = match self.module.instruction(image).decoration {
            ResultDecoration::None => self.module.instruction(sampler).decoration,
            decoration => decoration,
        };
        self.module.add(Purity::Pure, decoration, Op::SampledImage, ty, &[image, sampler])
    }

    /// Loads the texture, without its sampler.
    pub(super) fn bare_image(&mut self, texture: &Texture) -> Id {
        // Tools that turn SPIR-V into OpenGL's GLSL need the pair that the author made.
        let handle = self.sampled_image(texture);
        let (ty, decoration) = (self.module.type_of(handle), self.module.instruction(handle).decoration);
        match self.module.op(ty) {
            Op::TypeSampledImage => {
                self.module.add(Purity::Pure, decoration, Op::Image, self.module.operand(ty, 0), &[handle])
            }
            _ => handle,
        }
    }

    pub(super) fn lookup(&mut self, expr: ExprId, lookup: Lookup, arguments: &[ExprId]) -> Id {
        let Type::Image(image) = self.shader.exprs[arguments[0]].ty else {
            return Id::NONE;
        };
        let texture = self.texture(arguments[0]);
        let LookupOperands { coordinates, depth_or_component, optional, texel } =
            self.lookup_operands(lookup, image, &arguments[1..]);
        self.module.span = self.shader.exprs[expr].span;
        let handle =
            if lookup.contains(Lookup::FETCH) { self.bare_image(&texture) } else { self.sampled_image(&texture) };
        let op = lookup_opcode(lookup, image, &optional);
        let ty = Type::vector(image.scalar, if image.shadow && !lookup.contains(Lookup::GATHER) { 1 } else { 4 });
        let fixed: Vec<Id> = [handle, coordinates].into_iter().chain(depth_or_component).collect();
        self.read_texel(expr, Purity::Pure, op, ty, (&fixed, optional), texel)
    }

    /// Adds an instruction that gives a texel of type `ty`. A sparse one stores that to `texel`, and returns the
    /// residency code.
    pub(super) fn read_texel(
        &mut self,
        expr: ExprId,
        purity: Purity,
        op: Op,
        ty: Type,
        (fixed, optional): (&[Id], OptionalOperands),
        texel: Option<AccessChain>,
    ) -> Id {
        let is_relaxed =
            texel.is_none() && matches!(self.shader.exprs[expr].precision, Some(Precision::Low | Precision::Medium));
        let spirv_type = if texel.is_some() { self.pair_type(Type::INT, ty) } else { self.ty(ty) };
        let decoration = if is_relaxed { ResultDecoration::RelaxedPrecision } else { ResultDecoration::None };
        let result = self.module.add(purity, decoration, op, spirv_type, &optional.appended_to(fixed));
        for need in optional.needs {
            self.module.require(result, need);
        }
        let Some(chain) = texel else { return result };
        self.module.require(result, Capability::SparseResidency);
        let value = self.module.extract(result, 1);
        self.store_converted(&chain, value, ty);
        self.module.extract(result, 0)
    }

    /// Evaluates the arguments after the sampler, which come in the order that [`Lookup`] states.
    fn lookup_operands(&mut self, lookup: Lookup, image: Image, arguments: &[ExprId]) -> LookupOperands {
        let mut parts = LookupOperands {
            coordinates: self.value(arguments[0]),
            depth_or_component: None,
            optional: OptionalOperands::default(),
            texel: None,
        };
        let mut rest = arguments[1..].iter().copied();
        // Takes the next argument, if this lookup has it.
        let mut take = |is_present: bool| if is_present { rest.next() } else { None };
        let (is_gather, is_fetch) = (lookup.contains(Lookup::GATHER), lookup.contains(Lookup::FETCH));
        let optional = &mut parts.optional;
        let size = image.dimension.coordinates() + u8::from(image.array);
        if image.shadow {
            // The depth is an argument of its own for a gather, or if the coordinates fill a `vec4`. Otherwise it
            // follows them, and is the third component even for a 1D texture.
            parts.depth_or_component = Some(match take(is_gather || size == 4) {
                Some(depth) => self.value(depth),
                None => self.module.extract(parts.coordinates, size.max(2).into()),
            });
        }
        let has_level =
            lookup.contains(Lookup::LOD) || is_fetch && !matches!(image.dimension, Dimension::Rect | Dimension::Buffer);
        if let Some(level) = take(has_level) {
            optional.add(if image.multisample { ImageOperands::SAMPLE } else { ImageOperands::LOD }, self.value(level));
        }
        let has_gradients = lookup.contains(Lookup::GRAD);
        for gradient in [take(has_gradients), take(has_gradients)].into_iter().flatten() {
            optional.add(ImageOperands::GRAD, self.value(gradient));
        }
        if let Some(offset) = take(lookup.contains(Lookup::OFFSET) || lookup.contains(Lookup::OFFSETS)) {
            self.add_offset(lookup, offset, &mut parts);
        }
        let optional = &mut parts.optional;
        if let Some(least) = take(lookup.contains(Lookup::CLAMP)) {
            optional.add(ImageOperands::MIN_LOD, self.value(least));
            optional.needs.push(Capability::MinLod.into());
        }
        parts.texel = take(lookup.contains(Lookup::SPARSE)).map(|texel| self.access_chain(texel));
        if is_gather && !image.shadow {
            parts.depth_or_component = Some(match take(true) {
                Some(component) => self.constant_expression(component),
                None => self.int(0),
            });
        }
        if let Some(bias) = take(true) {
            optional.add(ImageOperands::BIAS, self.value(bias));
        }
        if is_gather && optional.has(ImageOperands::BIAS | ImageOperands::LOD) {
            optional.needs.push(Capability::ImageGatherBiasLodAMD.into());
        }
        // Without derivatives GLSL samples the base level, and SPIR-V allows no implicit one.
        if lookup.has_implicit_level() && !self.has_derivatives() {
            optional.add(ImageOperands::LOD, self.splat_constant(Type::FLOAT, 0));
        }
        if lookup.contains(Lookup::PROJ) {
            // The divisor is the last component, and must come right after those that it divides.
            let last = self.module.width(parts.coordinates) as u8 - 1;
            parts.coordinates = self.module.swizzle(parts.coordinates, &(0..size).chain([last]).collect::<Vec<_>>());
        }
        parts
    }

    fn has_derivatives(&self) -> bool {
        self.shader.language.stage == Stage::Fragment
            || self.shader.modes.input.choice(LayoutGroup::Derivatives).is_some()
    }

    fn add_offset(&mut self, lookup: Lookup, offset: ExprId, parts: &mut LookupOperands) {
        let value = self.constant_expression(offset);
        if lookup.contains(Lookup::OFFSET) && self.module.is_global(value) {
            parts.optional.add(ImageOperands::CONST_OFFSET, value);
        } else {
            let has_four = lookup.contains(Lookup::OFFSETS);
            parts.optional.add(if has_four { ImageOperands::CONST_OFFSETS } else { ImageOperands::OFFSET }, value);
            // Only a gather with one offset may compute it at run time (VUID-RuntimeSpirv-Offset-10213).
            let is_allowed = self.module.is_global(value)
                || !has_four
                    && (lookup.contains(Lookup::GATHER)
                        || self.shader.language.has(Extension::EXT_texture_offset_non_const));
            parts.optional.needs.push(if is_allowed {
                Capability::ImageGatherExtended.into()
            } else {
                Need::Missing("texel offsets that are computed in this way from specialization constants")
            });
        }
    }
}

fn lookup_opcode(lookup: Lookup, image: Image, optional: &OptionalOperands) -> Op {
    use Op::*;
    let has_explicit_lod = optional.has(ImageOperands::LOD | ImageOperands::GRAD);
    let [plain, sparse] = if lookup.contains(Lookup::FETCH) {
        [ImageFetch, ImageSparseFetch]
    } else if lookup.contains(Lookup::GATHER) {
        if image.shadow { [ImageDrefGather, ImageSparseDrefGather] } else { [ImageGather, ImageSparseGather] }
    } else if lookup.contains(Lookup::PROJ) {
        // GLSL has no sparse projective lookups.
        match (image.shadow, has_explicit_lod) {
            (false, false) => [ImageSampleProjImplicitLod; 2],
            (false, true) => [ImageSampleProjExplicitLod; 2],
            (true, false) => [ImageSampleProjDrefImplicitLod; 2],
            (true, true) => [ImageSampleProjDrefExplicitLod; 2],
        }
    } else {
        match (image.shadow, has_explicit_lod) {
            (false, false) => [ImageSampleImplicitLod, ImageSparseSampleImplicitLod],
            (false, true) => [ImageSampleExplicitLod, ImageSparseSampleExplicitLod],
            (true, false) => [ImageSampleDrefImplicitLod, ImageSparseSampleDrefImplicitLod],
            (true, true) => [ImageSampleDrefExplicitLod, ImageSparseSampleDrefExplicitLod],
        }
    };
    if lookup.contains(Lookup::SPARSE) { sparse } else { plain }
}
