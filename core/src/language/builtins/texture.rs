//! The signatures of texture lookups, derived from the sampler's type (GLSL 4.60, section 8.9).

use super::gates::{COMPUTE_DERIVATIVES, FRAGMENT};
use super::lookup::Lookup;
use super::signature::{ResultPrecision, Rule, Signature};
use crate::language::Extension::*;
use crate::language::qualifiers::Storage;
use crate::language::types::Dimension::{self, *};
use crate::language::types::{Image, ImageClass, Scalar, Type};
use crate::language::{Gate, Language};

impl Lookup {
    pub(super) fn signatures(self, image: Image, language: &Language, visit: &mut dyn FnMut(&Signature)) {
        let is_external = matches!(image.dimension, External);
        if self.takes(image, language) && (!is_external || language.has(OES_EGL_image_external_essl3)) {
            let is_depth = image.shadow && !self.intersects(Self::GATHER);
            self.forms(image, Type::vector(image.scalar, if is_depth { 1 } else { 4 }), language, visit);
        }
    }

    fn takes(self, image: Image, language: &Language) -> bool {
        let Image { dimension, array, shadow, multisample, .. } = image;
        let is_cube = matches!(dimension, Cube);
        let fits_class = match image.class {
            ImageClass::Combined => true,
            ImageClass::Texture => {
                self.intersects(Self::FETCH) && (dimension == Buffer || language.has(EXT_samplerless_texture_functions))
            }
            ImageClass::Storage | ImageClass::Subpass => false,
        };
        let fits_texels = match dimension {
            _ if multisample => self.intersects(Self::FETCH) && !self.intersects(Self::OFFSET),
            Buffer => self == Self::FETCH,
            External | ExternalYuv => self.is_empty() || self == Self::PROJ || self == Self::FETCH,
            D1 => !self.intersects(Self::GATHER) && !self.intersects(Self::SPARSE),
            D3 => !self.intersects(Self::GATHER),
            Cube => !self.intersects(Self::FETCH | Self::PROJ | Self::OFFSET | Self::OFFSETS),
            Rect => !self.intersects(Self::LOD) && !self.intersects(Self::CLAMP),
            D2 => true,
        };
        let fits_depth = match shadow {
            false => true,
            true if self.intersects(Self::FETCH) => false,
            true if self.intersects(Self::GATHER) => !self.intersects(Self::LOD),
            true if self.intersects(Self::GRAD) => !(is_cube && array),
            true if self.intersects(Self::LOD) => {
                !(is_cube || is_layered_2d(image)) || language.has(EXT_texture_shadow_lod)
            }
            true if self.intersects(Self::OFFSET) && array => !language.is_es() || language.has(EXT_texture_shadow_lod),
            true => true,
        };
        let fits_gather =
            !self.intersects(Self::GATHER) || !(shadow || dimension == Rect) || language.allows(&FULL_GATHER);
        fits_class && fits_texels && fits_depth && fits_gather && !(array && self.intersects(Self::PROJ))
    }

    /// Visits the signatures for each size of coordinates, with and without the optional arguments.
    fn forms(self, image: Image, texel: Type, language: &Language, visit: &mut dyn FnMut(&Signature)) {
        let mut size = image.dimension.coordinates() + image.array as u8;
        if image.shadow && !self.intersects(Self::GATHER) {
            size = if size == 1 { 3 } else { size + 1 };
        }
        if self.intersects(Self::PROJ) {
            if size < 3 {
                self.with_options(self.required(image, size + 1, texel), image, language, visit);
            }
            size = 4;
        }
        self.with_options(self.required(image, size, texel), image, language, visit);
    }

    fn required(self, image: Image, size: u8, texel: Type) -> Signature {
        let mut signature = match self.intersects(Self::SPARSE) {
            true => Signature::returning(Type::INT, ResultPrecision::Arguments),
            false => Signature::returning(texel, ResultPrecision::FirstArgument),
        };
        let spatial = image.dimension.coordinates();
        let coordinate = if self.intersects(Self::FETCH) { Scalar::Int } else { Scalar::Float };
        signature.input(Type::Image(image));
        signature.input(Type::vector(coordinate, if size > 4 { 4 } else { size }));
        if size > 4 || image.shadow && self.intersects(Self::GATHER) {
            signature.input(Type::FLOAT);
        }
        if self.intersects(Self::LOD) || self.intersects(Self::FETCH) && !matches!(image.dimension, Rect | Buffer) {
            signature.input(Type::Scalar(coordinate));
        }
        if self.intersects(Self::GRAD) {
            signature.input(Type::vector(Scalar::Float, spatial));
            signature.input(Type::vector(Scalar::Float, spatial));
        }
        if self.intersects(Self::OFFSET) {
            let rule = if self.intersects(Self::GATHER) { Rule::GatherOffset } else { Rule::TexelOffset };
            signature.ruled(Type::vector(Scalar::Int, spatial), rule);
        }
        if self.intersects(Self::OFFSETS) {
            signature.ruled(Type::vector(Scalar::Int, spatial), Rule::GatherOffsets);
        }
        if self.intersects(Self::CLAMP) {
            signature.input(Type::FLOAT);
        }
        if self.intersects(Self::SPARSE) {
            signature.push(texel, Storage::Out, Rule::None);
        }
        signature
    }

    fn with_options(self, mut base: Signature, image: Image, language: &Language, visit: &mut dyn FnMut(&Signature)) {
        visit(&base);
        let takes_bias = if self.intersects(Self::GATHER) {
            if image.shadow || !language.allows(&FULL_GATHER) {
                return;
            }
            base.ruled(Type::INT, Rule::Component);
            visit(&base);
            !self.intersects(Self::LOD) && language.has(AMD_texture_gather_bias_lod)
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
pub struct OldSampler {
    dimension: Dimension,
    array: bool,
    shadow: bool,
}

impl OldSampler {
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

/// The samplers that functions are named after.
pub(super) mod named {
    use super::OldSampler;
    use crate::language::types::Dimension::*;

    pub const SAMPLER_1D: OldSampler = OldSampler { dimension: D1, array: false, shadow: false };
    pub const SAMPLER_1D_ARRAY: OldSampler = OldSampler { dimension: D1, array: true, shadow: false };
    pub const SAMPLER_2D: OldSampler = OldSampler { dimension: D2, array: false, shadow: false };
    pub const SAMPLER_2D_ARRAY: OldSampler = OldSampler { dimension: D2, array: true, shadow: false };
    pub const SAMPLER_3D: OldSampler = OldSampler { dimension: D3, array: false, shadow: false };
    pub const SAMPLER_BUFFER: OldSampler = OldSampler { dimension: Buffer, array: false, shadow: false };
    pub const SAMPLER_CUBE: OldSampler = OldSampler { dimension: Cube, array: false, shadow: false };
    pub const SAMPLER_RECT: OldSampler = OldSampler { dimension: Rect, array: false, shadow: false };
    pub const SHADOW_1D: OldSampler = OldSampler { dimension: D1, array: false, shadow: true };
    pub const SHADOW_1D_ARRAY: OldSampler = OldSampler { dimension: D1, array: true, shadow: true };
    pub const SHADOW_2D: OldSampler = OldSampler { dimension: D2, array: false, shadow: true };
    pub const SHADOW_2D_ARRAY: OldSampler = OldSampler { dimension: D2, array: true, shadow: true };
    pub const SHADOW_CUBE: OldSampler = OldSampler { dimension: Cube, array: false, shadow: true };
    pub const SHADOW_RECT: OldSampler = OldSampler { dimension: Rect, array: false, shadow: true };
}
