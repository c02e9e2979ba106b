//! The signatures of image functions and texture queries, derived from the type of the first argument.

use super::gates::{IMAGE_ATOMICS, SCOPES};
use super::operation::{Atomic, ImageAccess};
use super::overloads::has_atomics;
use super::signature::{ResultPrecision, Rule, Signature};
use crate::language::qualifiers::{Precision, Storage};
use crate::language::types::Dimension::*;
use crate::language::types::{Image, ImageClass, Scalar, Type};
use crate::language::{Extension, Language};

const HIGH: ResultPrecision = ResultPrecision::Fixed(Precision::High);

impl ImageAccess {
    pub(super) fn signatures(self, image: Image, language: &Language, visit: &mut dyn FnMut(&Signature)) {
        use ImageAccess::*;
        if !self.takes(image, language) {
            return;
        }
        match self {
            TextureSize | TextureLevels | TextureSamples | TextureLod | Size | Samples => visit(&self.query(image)),
            Load | LoadLod | SparseLoad | SparseLoadLod | Store | StoreLod | SubpassLoad => {
                visit(&self.transfer(image));
            }
            Atomic(operation) => operation.signatures(image, language, visit),
        }
    }

    fn takes(self, image: Image, language: &Language) -> bool {
        use ImageAccess::*;
        let fits_class = match (self, image.class) {
            (TextureSize | TextureLevels | TextureSamples | TextureLod, ImageClass::Combined) => true,
            (TextureSize | TextureLevels | TextureSamples, ImageClass::Texture) => {
                language.has(Extension::EXT_samplerless_texture_functions)
            }
            (TextureSize | TextureLevels | TextureSamples | TextureLod, _) => false,
            (SubpassLoad, class) => class == ImageClass::Subpass,
            (_, class) => class == ImageClass::Storage,
        };
        let can_be_sparse = !matches!(image.dimension, D1 | Buffer);
        fits_class
            && match self {
                TextureSize => image.dimension != External || language.has(Extension::OES_EGL_image_external_essl3),
                TextureLevels | TextureLod | LoadLod | StoreLod => has_levels(image),
                TextureSamples | Samples => image.multisample,
                SparseLoad => can_be_sparse,
                SparseLoadLod => can_be_sparse && has_levels(image),
                Size | Load | Store | Atomic(_) | SubpassLoad => true,
            }
    }

    fn query(self, image: Image) -> Signature {
        use ImageAccess::*;
        let extent = if image.dimension == Cube { 2 } else { image.dimension.coordinates() };
        let result = match self {
            TextureSize | Size => Type::vector(Scalar::Int, extent + image.array as u8),
            TextureLod => Type::Vector(Scalar::Float, 2),
            _ => Type::INT,
        };
        let mut signature = Signature::returning(result, HIGH);
        signature.ruled(Type::Image(image), if matches!(self, Size | Samples) { Rule::ImageQuery } else { Rule::None });
        match self {
            TextureSize if has_levels(image) => signature.input(Type::INT),
            TextureLod => signature.input(Type::vector(Scalar::Float, image.dimension.coordinates())),
            _ => {}
        }
        signature
    }

    fn transfer(self, image: Image) -> Signature {
        use ImageAccess::*;
        let texel = Type::Vector(image.scalar, 4);
        let mut signature = match self {
            Store | StoreLod => addressing(Type::Void, image, Rule::ImageWrite),
            SparseLoad | SparseLoadLod => addressing(Type::INT, image, Rule::ImageRead),
            SubpassLoad => addressing(texel, image, Rule::None),
            _ => addressing(texel, image, Rule::ImageRead),
        };
        if matches!(self, LoadLod | SparseLoadLod | StoreLod) {
            signature.input(Type::INT);
        }
        match self {
            Store | StoreLod => signature.input(texel),
            SparseLoad | SparseLoadLod => signature.push(texel, Storage::Out, Rule::None),
            _ => {}
        }
        signature
    }
}

impl Atomic {
    fn signatures(self, image: Image, language: &Language, visit: &mut dyn FnMut(&Signature)) {
        use Atomic::*;
        let fits_texel = match self {
            _ if image.scalar.is_integer() => true,
            Exchange => {
                language.is_es() && language.allows(&IMAGE_ATOMICS)
                    || language.version.number >= 450
                    || language.has(Extension::ARB_ES3_1_compatibility)
                    || has_atomics(image.scalar, language)
            }
            Add | Load | Store => has_atomics(image.scalar, language),
            Min | Max => language.has(Extension::EXT_shader_atomic_float2),
            And | Or | Xor | CompSwap => false,
        };
        if !fits_texel {
            return;
        }
        let value = Type::Scalar(image.scalar);
        let mut signature = addressing(if self == Store { Type::Void } else { value }, image, Rule::ImageAtomic);
        signature.precision = HIGH;
        let (values, scopes) = match self {
            Load => (0, 3),
            CompSwap => (2, 5),
            _ => (1, 3),
        };
        (0..values).for_each(|_| signature.input(value));
        if !matches!(self, Load | Store) {
            visit(&signature);
        }
        if language.allows(&SCOPES) {
            (0..scopes).for_each(|_| signature.ruled(Type::INT, Rule::Constant));
            visit(&signature);
        }
    }
}

fn has_levels(image: Image) -> bool {
    !image.multisample && !matches!(image.dimension, Rect | Buffer)
}

/// A signature that begins with an image and the address of a texel.
fn addressing(result: Type, image: Image, rule: Rule) -> Signature {
    let mut signature = Signature::returning(result, ResultPrecision::FirstArgument);
    signature.ruled(Type::Image(image), rule);
    if image.class != ImageClass::Subpass {
        // A cube's face and layer share one coordinate.
        let layer = image.array && image.dimension != Cube;
        signature.input(Type::vector(Scalar::Int, image.dimension.coordinates() + layer as u8));
    }
    if image.multisample {
        signature.input(Type::INT);
    }
    signature
}
