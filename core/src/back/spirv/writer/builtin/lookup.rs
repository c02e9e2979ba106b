//! Sampling, gathering and fetching from textures.

use spirv::{Capability, GlslStd450Op, ImageOperands, Op};

use crate::back::spirv::module::{Id, Kind, Mark, Need, Operand};
use crate::back::spirv::writer::place::Place;
use crate::back::spirv::writer::{Flavor, Writer};
use crate::ir::{Dimension, ExprId, ExprKind, Image, LayoutGroup, Precision, Scalar, Type};
use crate::language::Stage;
use crate::language::builtins::{Lookup, Operation};

/// A texture argument that has been evaluated but not loaded, since it must be loaded in the block that uses it.
pub struct Texture {
    pub place: Place,
    /// The sampler that a constructor adds to it.
    sampler: Option<Place>,
}

/// The optional operands of an image instruction, and what they need.
#[derive(Default)]
pub struct Extras {
    operands: Vec<(ImageOperands, Id)>,
    pub needs: Vec<Need>,
}

impl Extras {
    /// Adds an operand, or only its bit if `value` is none.
    pub fn add(&mut self, bit: ImageOperands, value: Id) {
        self.operands.insert(self.operands.partition_point(|it| it.0.bits() <= bit.bits()), (bit, value));
    }

    fn has(&self, bits: ImageOperands) -> bool {
        self.operands.iter().any(|it| bits.contains(it.0))
    }

    /// `fixed`, then the mask and the operands in the order of their bits.
    pub fn after(&self, fixed: &[Id]) -> Vec<Operand> {
        let mask = self.operands.iter().map(|it| it.0.bits()).reduce(|mask, bit| mask | bit).map(Operand::Literal);
        let values = self.operands.iter().filter(|it| !it.1.is_none()).map(|it| it.1.into());
        fixed.iter().map(|&id| id.into()).chain(mask).chain(values).collect()
    }
}

/// The arguments of a lookup, by what they are for.
struct Request {
    coordinates: Id,
    /// The depth to compare with, or the component to gather.
    third: Option<Id>,
    extras: Extras,
    /// Where a sparse lookup puts the texel.
    texel: Option<Place>,
}

impl Writer<'_> {
    pub(in crate::back::spirv::writer) fn texture(&mut self, expr: ExprId) -> Texture {
        let shader = self.shader;
        match shader.exprs[expr].kind {
            ExprKind::Construct(parts) => Texture {
                place: self.place(shader.operands.get(parts, 0)),
                sampler: Some(self.place(shader.operands.get(parts, 1))),
            },
            ExprKind::Builtin(builtin, inner) if builtin.operation() == Operation::Nonuniform => {
                self.nonuniformly(|writer| writer.texture(shader.operands.get(inner, 0)))
            }
            _ => Texture { place: self.place(expr), sampler: None },
        }
    }

    pub(in crate::back::spirv::writer) fn sampled_image(&mut self, texture: &Texture) -> Id {
        let image = self.load(&texture.place);
        let Some(sampler) = texture.sampler.as_ref().map(|sampler| self.load(sampler)) else { return image };
        let ty = self.module.global(Op::TypeSampledImage, Id::NONE, &[self.module.type_of(image)]);
        let mark =
            [image, sampler].map(|id| self.module.instruction(id).mark).into_iter().find(|&mark| mark != Mark::None);
        self.module.add(Kind::Pure, mark.unwrap_or(Mark::None), Op::SampledImage, ty, &[image, sampler])
    }

    /// The texture without its sampler.
    pub(super) fn bare_image(&mut self, texture: &Texture) -> Id {
        // Tools that turn SPIR-V into OpenGL's GLSL need the pair that the author made.
        let handle = if self.flavor == Flavor::Wgpu { self.load(&texture.place) } else { self.sampled_image(texture) };
        let (ty, mark) = (self.module.type_of(handle), self.module.instruction(handle).mark);
        match self.module.op(ty) {
            Op::TypeSampledImage => self.module.add(Kind::Pure, mark, Op::Image, self.module.operand(ty, 0), &[handle]),
            _ => handle,
        }
    }

    pub(super) fn lookup(&mut self, expr: ExprId, lookup: Lookup, arguments: &[ExprId]) -> Id {
        let (node, Type::Image(image)) = (&self.shader.exprs[expr], self.shader.exprs[arguments[0]].ty) else {
            return Id::NONE;
        };
        let texture = self.texture(arguments[0]);
        let Request { coordinates, third, extras, texel } = self.request(lookup, image, &arguments[1..]);
        self.module.span = node.span;
        let handle =
            if lookup.contains(Lookup::FETCH) { self.bare_image(&texture) } else { self.sampled_image(&texture) };
        let op = opcode(lookup, image, extras.has(ImageOperands::LOD | ImageOperands::GRAD));
        let ty = Type::vector(image.scalar, if image.shadow && !lookup.contains(Lookup::GATHER) { 1 } else { 4 });
        let fixed: Vec<Id> = [handle, coordinates].into_iter().chain(third).collect();
        self.read_texel(expr, Kind::Pure, op, ty, (&fixed, extras), texel)
    }

    /// Adds an instruction that gives a texel of type `ty`; or, if that goes to `texel`, a code of residency too.
    pub(super) fn read_texel(
        &mut self,
        expr: ExprId,
        kind: Kind,
        op: Op,
        ty: Type,
        (fixed, extras): (&[Id], Extras),
        texel: Option<Place>,
    ) -> Id {
        let is_relaxed =
            texel.is_none() && matches!(self.shader.exprs[expr].precision, Some(Precision::Low | Precision::Medium));
        let own_type = if texel.is_some() { self.pair_type(Type::INT, ty) } else { self.ty(ty) };
        let result = self.module.add(
            kind,
            if is_relaxed { Mark::RelaxedPrecision } else { Mark::None },
            op,
            own_type,
            &extras.after(fixed),
        );
        extras.needs.into_iter().for_each(|need| _ = self.module.require(result, need));
        let Some(place) = texel else { return result };
        self.module.require(result, Capability::SparseResidency);
        let value = self.module.extract(result, 1);
        self.store_converted(&place, value, ty);
        self.module.extract(result, 0)
    }

    /// Evaluates the arguments after the sampler, which come in the order that [`Lookup`] states.
    fn request(&mut self, lookup: Lookup, image: Image, arguments: &[ExprId]) -> Request {
        let mut request =
            Request { coordinates: self.value(arguments[0]), third: None, extras: Extras::default(), texel: None };
        let mut rest = arguments[1..].iter().copied();
        let mut take = |is_present: bool| if is_present { rest.next() } else { None };
        let (is_gather, is_fetch, extras) =
            (lookup.contains(Lookup::GATHER), lookup.contains(Lookup::FETCH), &mut request.extras);
        let size = image.dimension.coordinates() + u8::from(image.array);
        if image.shadow {
            request.third = Some(match take(is_gather || size == 4) {
                Some(depth) => self.value(depth),
                None => self.module.extract(request.coordinates, size.max(2).into()),
            });
        }
        let has_level =
            lookup.contains(Lookup::LOD) || is_fetch && !matches!(image.dimension, Dimension::Rect | Dimension::Buffer);
        if let Some(level) = take(has_level) {
            extras.add(if image.multisample { ImageOperands::SAMPLE } else { ImageOperands::LOD }, self.value(level));
        }
        for gradient in [(); 2].map(|()| take(lookup.contains(Lookup::GRAD))).into_iter().flatten() {
            extras.add(ImageOperands::GRAD, self.value(gradient));
        }
        if let Some(offset) = take(lookup.contains(Lookup::OFFSET) || lookup.contains(Lookup::OFFSETS)) {
            self.offset(lookup, offset, size, &mut request);
        }
        let extras = &mut request.extras;
        if let Some(least) = take(lookup.contains(Lookup::CLAMP)) {
            extras.add(ImageOperands::MIN_LOD, self.value(least));
            extras.needs.push(Capability::MinLod.into());
        }
        request.texel = take(lookup.contains(Lookup::SPARSE)).map(|texel| self.place(texel));
        if is_gather && !image.shadow {
            request.third =
                Some(take(true).map(|component| self.constant_expression(component)).unwrap_or_else(|| self.int(0)));
        }
        if let Some(bias) = take(true) {
            extras.add(ImageOperands::BIAS, self.value(bias));
        }
        if is_gather && extras.has(ImageOperands::BIAS | ImageOperands::LOD) {
            extras.needs.push(Capability::ImageGatherBiasLodAMD.into());
        }
        if lookup.has_implicit_level() && !self.has_derivatives() {
            extras.add(ImageOperands::LOD, self.repeated(Type::FLOAT, 0));
        }
        if lookup.contains(Lookup::PROJ) {
            // The divisor is the last component, and must come right after those that it divides.
            let last = self.module.width(request.coordinates) as u8 - 1;
            request.coordinates =
                self.module.swizzle(request.coordinates, &(0..size).chain([last]).collect::<Vec<_>>());
        }
        if self.flavor == Flavor::Wgpu && !is_fetch {
            self.adapt_to_wgpu(image, &mut request);
        }
        request
    }

    fn has_derivatives(&self) -> bool {
        self.shader.language.stage == Stage::Fragment
            || self.shader.modes.input.choice(LayoutGroup::Derivatives).is_some()
    }

    fn offset(&mut self, lookup: Lookup, offset: ExprId, size: u8, request: &mut Request) {
        let value = self.constant_expression(offset);
        if lookup.contains(Lookup::FETCH) && self.flavor == Flavor::Wgpu {
            // wgpu would drop the operand without a word.
            let ty = Type::vector(Scalar::Int, size);
            let (zero, lanes) = (self.repeated(ty, 0), &[0, 1, 2][..self.module.width(value) as usize]);
            let offset = self.module.insert_lanes(zero, lanes, value);
            request.coordinates = self.compute(Op::IAdd, ty, &[request.coordinates, offset]);
        } else if lookup.contains(Lookup::OFFSET) && self.module.is_global(value) {
            request.extras.add(ImageOperands::CONST_OFFSET, value);
        } else {
            request.extras.add(
                if lookup.contains(Lookup::OFFSETS) { ImageOperands::CONST_OFFSETS } else { ImageOperands::OFFSET },
                value,
            );
            request.extras.needs.push(
                match self.module.is_global(value)
                    || !lookup.contains(Lookup::OFFSETS) && lookup.contains(Lookup::GATHER)
                {
                    true => Capability::ImageGatherExtended.into(),
                    false => Need::Missing("texel offsets that are computed in this way from specialization constants"),
                },
            );
        }
    }

    /// wgpu truncates a layer where GLSL rounds it, and compares depths only at the implicit level or the first.
    fn adapt_to_wgpu(&mut self, image: Image, request: &mut Request) {
        if image.array {
            let index = image.dimension.coordinates().into();
            let layer = self.module.extract(request.coordinates, index);
            self.mark = Mark::None;
            let layer = self.extended(GlslStd450Op::RoundEven, Type::FLOAT, &[layer]);
            request.coordinates = self.module.insert(request.coordinates, index, layer);
        }
        let Extras { operands, needs } = &mut request.extras;
        let level = ImageOperands::LOD | ImageOperands::GRAD | ImageOperands::BIAS;
        if image.shadow && operands.iter().any(|&(bit, value)| level.contains(bit) && !self.module.is_zero(value)) {
            needs.push(Need::Missing("depth comparisons with a bias, gradients, or a level other than 0"));
        }
    }
}

fn opcode(lookup: Lookup, image: Image, is_explicit: bool) -> Op {
    use Op::*;
    let [plain, sparse] = match (image.shadow, is_explicit) {
        _ if lookup.contains(Lookup::FETCH) => [ImageFetch, ImageSparseFetch],
        (false, _) if lookup.contains(Lookup::GATHER) => [ImageGather, ImageSparseGather],
        (true, _) if lookup.contains(Lookup::GATHER) => [ImageDrefGather, ImageSparseDrefGather],
        (false, false) if lookup.contains(Lookup::PROJ) => [ImageSampleProjImplicitLod; 2],
        (false, true) if lookup.contains(Lookup::PROJ) => [ImageSampleProjExplicitLod; 2],
        (true, false) if lookup.contains(Lookup::PROJ) => [ImageSampleProjDrefImplicitLod; 2],
        (true, true) if lookup.contains(Lookup::PROJ) => [ImageSampleProjDrefExplicitLod; 2],
        (false, false) => [ImageSampleImplicitLod, ImageSparseSampleImplicitLod],
        (false, true) => [ImageSampleExplicitLod, ImageSparseSampleExplicitLod],
        (true, false) => [ImageSampleDrefImplicitLod, ImageSparseSampleDrefImplicitLod],
        (true, true) => [ImageSampleDrefExplicitLod, ImageSparseSampleDrefExplicitLod],
    };
    if lookup.contains(Lookup::SPARSE) { sparse } else { plain }
}
