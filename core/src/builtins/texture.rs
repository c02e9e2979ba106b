//! The signatures of texture lookups, derived from the sampler's type (GLSL 4.60, section 8.9).

use super::gates::{COMPUTE_DERIVATIVES, FRAGMENT};
use super::{Effect, ResultPrecision, Rule, Signature};
use crate::ir::Dimension::{self, *};
use crate::ir::{Image, ImageClass, Scalar, Storage, Type};
use crate::language::Extension::*;
use crate::language::{Gate, Language};

/// The parts of a lookup function's name, as a set. Plain `texture` has none.
///
/// Arguments come in this order: sampler, coordinates, a separate depth reference, level or sample or two gradients,
/// offset, level clamp, sparse texel, gather component, bias.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lookup(u16);

impl Lookup {
    /// The coordinates are divided by the last one.
    pub const PROJ: Lookup = Lookup(1);
    /// It takes a level of detail.
    pub const LOD: Lookup = Lookup(1 << 1);
    /// It takes two gradients.
    pub const GRAD: Lookup = Lookup(1 << 2);
    /// It takes a texel offset.
    pub const OFFSET: Lookup = Lookup(1 << 3);
    /// It takes four texel offsets.
    pub const OFFSETS: Lookup = Lookup(1 << 4);
    /// It reads one texel, at integer coordinates.
    pub const FETCH: Lookup = Lookup(1 << 5);
    /// It reads one component of four texels.
    pub const GATHER: Lookup = Lookup(1 << 6);
    /// It returns a residency code, and the texel through an argument.
    pub const SPARSE: Lookup = Lookup(1 << 7);
    /// It takes a least level of detail.
    pub const CLAMP: Lookup = Lookup(1 << 8);

    /// The lookup with all of `parts`.
    pub const fn of(parts: &[Lookup]) -> Lookup {
        match parts {
            [] => Lookup(0),
            [first, rest @ ..] => Lookup(first.0 | Lookup::of(rest).0),
        }
    }

    /// Whether it has any of `parts`.
    #[inline(always)]
    pub const fn has(self, parts: Lookup) -> bool {
        self.0 & parts.0 != 0
    }

    /// Whether derivatives of the coordinates choose the level of detail.
    #[inline(always)]
    pub const fn has_implicit_level(self) -> bool {
        !self.has(const { Lookup::of(&[Self::LOD, Self::GRAD, Self::FETCH, Self::GATHER]) })
    }

    pub(super) const fn effect(self) -> Effect {
        if self.has_implicit_level() { Effect::Derivative } else { Effect::Pure }
    }

    pub(super) fn signatures(self, image: Image, language: &Language, visit: &mut dyn FnMut(&Signature)) {
        let is_external = matches!(image.dimension, External);
        if self.takes(image, language) && (!is_external || language.has(OES_EGL_image_external_essl3)) {
            let is_depth = image.shadow && !self.has(Self::GATHER);
            self.forms(image, Type::vector(image.scalar, if is_depth { 1 } else { 4 }), language, visit);
        }
    }

    fn takes(self, image: Image, language: &Language) -> bool {
        let Image { dimension, array, shadow, multisample, .. } = image;
        let is_cube = matches!(dimension, Cube);
        let fits_class = match image.class {
            ImageClass::Combined => true,
            ImageClass::Texture => {
                self.has(Self::FETCH) && (dimension == Buffer || language.has(EXT_samplerless_texture_functions))
            }
            ImageClass::Storage | ImageClass::Subpass => false,
        };
        let fits_texels = match dimension {
            _ if multisample => self.has(Self::FETCH) && !self.has(Self::OFFSET),
            Buffer => self == Self::FETCH,
            External | ExternalYuv => self.0 == 0 || self == Self::PROJ || self == Self::FETCH,
            D1 => !self.has(Self::GATHER) && !self.has(Self::SPARSE),
            D3 => !self.has(Self::GATHER),
            Cube => !self.has(const { Lookup::of(&[Self::FETCH, Self::PROJ, Self::OFFSET, Self::OFFSETS]) }),
            Rect => !self.has(Self::LOD) && !self.has(Self::CLAMP),
            D2 => true,
        };
        let fits_depth = match shadow {
            false => true,
            true if self.has(Self::FETCH) => false,
            true if self.has(Self::GATHER) => !self.has(Self::LOD),
            true if self.has(Self::GRAD) => !(is_cube && array),
            true if self.has(Self::LOD) => !(is_cube || is_layered_2d(image)) || language.has(EXT_texture_shadow_lod),
            true if self.has(Self::OFFSET) && array => !language.is_es() || language.has(EXT_texture_shadow_lod),
            true => true,
        };
        let fits_gather = !self.has(Self::GATHER) || !(shadow || dimension == Rect) || language.allows(&FULL_GATHER);
        fits_class && fits_texels && fits_depth && fits_gather && !(array && self.has(Self::PROJ))
    }

    /// Visits the signatures for each size of coordinates, with and without the optional arguments.
    fn forms(self, image: Image, texel: Type, language: &Language, visit: &mut dyn FnMut(&Signature)) {
        let mut size = image.dimension.coordinates() + image.array as u8;
        if image.shadow && !self.has(Self::GATHER) {
            size = if size == 1 { 3 } else { size + 1 };
        }
        if self.has(Self::PROJ) {
            if size < 3 {
                self.with_options(self.required(image, size + 1, texel), image, language, visit);
            }
            size = 4;
        }
        self.with_options(self.required(image, size, texel), image, language, visit);
    }

    fn required(self, image: Image, size: u8, texel: Type) -> Signature {
        let mut signature = match self.has(Self::SPARSE) {
            true => Signature::returning(Type::INT, ResultPrecision::Arguments),
            false => Signature::returning(texel, ResultPrecision::FirstArgument),
        };
        let spatial = image.dimension.coordinates();
        let coordinate = if self.has(Self::FETCH) { Scalar::Int } else { Scalar::Float };
        signature.input(Type::Image(image));
        signature.input(Type::vector(coordinate, if size > 4 { 4 } else { size }));
        if size > 4 || image.shadow && self.has(Self::GATHER) {
            signature.input(Type::FLOAT);
        }
        if self.has(Self::LOD) || self.has(Self::FETCH) && !matches!(image.dimension, Rect | Buffer) {
            signature.input(Type::Scalar(coordinate));
        }
        if self.has(Self::GRAD) {
            signature.input(Type::vector(Scalar::Float, spatial));
            signature.input(Type::vector(Scalar::Float, spatial));
        }
        if self.has(Self::OFFSET) {
            let rule = if self.has(Self::GATHER) { Rule::GatherOffset } else { Rule::TexelOffset };
            signature.ruled(Type::vector(Scalar::Int, spatial), rule);
        }
        if self.has(Self::OFFSETS) {
            signature.ruled(Type::vector(Scalar::Int, spatial), Rule::GatherOffsets);
        }
        if self.has(Self::CLAMP) {
            signature.input(Type::FLOAT);
        }
        if self.has(Self::SPARSE) {
            signature.push(texel, Storage::Out, Rule::None);
        }
        signature
    }

    fn with_options(self, mut base: Signature, image: Image, language: &Language, visit: &mut dyn FnMut(&Signature)) {
        visit(&base);
        let takes_bias = if self.has(Self::GATHER) {
            if image.shadow || !language.allows(&FULL_GATHER) {
                return;
            }
            base.ruled(Type::INT, Rule::Component);
            visit(&base);
            !self.has(Self::LOD) && language.has(AMD_texture_gather_bias_lod)
        } else {
            let is_deep_shadow = image.shadow && image.array && !matches!(image.dimension, D1);
            self.has_implicit_level() && (!is_deep_shadow || language.has(EXT_texture_shadow_lod))
        };
        let has_levels = match image.dimension {
            Rect => false,
            External => language.has(OES_EGL_image_external_essl3),
            _ => true,
        };
        if takes_bias && has_levels && has_derivatives(language) {
            base.input(Type::FLOAT);
            visit(&base);
        }
    }
}

/// Where a gather can choose a component or compare depths, which `ARB_texture_gather` alone does not allow.
const FULL_GATHER: Gate = Gate::since(400, 310).or(&[ARB_gpu_shader5]);

fn has_derivatives(language: &Language) -> bool {
    language.allows(&FRAGMENT) || language.allows(&COMPUTE_DERIVATIVES)
}

fn is_layered_2d(image: Image) -> bool {
    image.array && image.dimension == D2
}

/// The kind of sampler that the name of a function such as `shadow2DArray` states.
#[derive(Clone, Copy)]
pub(super) struct OldSampler {
    dimension: Dimension,
    array: bool,
    shadow: bool,
}

/// What the words in the name of a lookup function say. Two letters tell most of them apart.
pub(super) const fn read_name(name: &str) -> (OldSampler, Lookup) {
    let (mut sampler, mut parts) = (OldSampler::FLAT, 0);
    let mut rest = name.as_bytes();
    while let [_, after @ ..] = rest {
        match rest {
            [b's', b'p', ..] => parts |= Lookup::SPARSE.0,
            [b'F', b'e', ..] => parts |= Lookup::FETCH.0,
            [b'G', b'a', ..] => parts |= Lookup::GATHER.0,
            [b'P', b'r', ..] => parts |= Lookup::PROJ.0,
            [b'L', b'o', ..] => parts |= Lookup::LOD.0,
            [b'G', b'r', ..] => parts |= Lookup::GRAD.0,
            [b'O', b'f', b'f', b's', b'e', b't', b's', ..] => parts |= Lookup::OFFSETS.0,
            [b'O', b'f', ..] => parts |= Lookup::OFFSET.0,
            [b'C', b'l', ..] => parts |= Lookup::CLAMP.0,
            [b's', b'h', ..] => sampler.shadow = true,
            [b'A', b'r', ..] => sampler.array = true,
            [b'1', b'D', ..] => sampler.dimension = D1,
            [b'3', b'D', ..] => sampler.dimension = D3,
            [b'C', b'u', ..] => sampler.dimension = Cube,
            [b'R', b'e', ..] => sampler.dimension = Rect,
            [b'B', b'u', ..] => sampler.dimension = Buffer,
            _ => {}
        }
        rest = after;
    }
    (sampler, Lookup(parts))
}

impl OldSampler {
    /// `sampler2D`.
    pub const FLAT: OldSampler = OldSampler { dimension: D2, array: false, shadow: false };

    pub fn signatures(self, lookup: Lookup, image: Image, language: &Language, visit: &mut dyn FnMut(&Signature)) {
        let fits_dimension = match (self.dimension, image.dimension) {
            (D2, External) => lookup.has_implicit_level(),
            (wanted, given) => wanted as u8 == given as u8,
        };
        let fits_texel = matches!(image.scalar, Scalar::Float) || language.has(EXT_gpu_shader4);
        let is_plain = matches!(image.class, ImageClass::Combined) && !image.multisample;
        if fits_dimension && fits_texel && is_plain && image.array == self.array && image.shadow == self.shadow {
            // Only ES gives a comparison's result as one number.
            let texel = Type::vector(image.scalar, if image.shadow && language.is_es() { 1 } else { 4 });
            lookup.forms(image, texel, language, visit);
        }
    }
}
