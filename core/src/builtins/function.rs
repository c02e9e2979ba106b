//! What the tables say of a built-in function.

use super::gates::COMPUTE_DERIVATIVES;
use super::generic::{Fit, Overload};
use super::texture::{OldSampler, read_name};
use super::{Builtin, ImageAccess, Lookup, ResultPrecision, Signature};
use crate::ir::{Dimension, Image, ImageClass, Precision, Scalar, Storage, Type};
use crate::language::keyword::{Keyword, Word, classify};
use crate::language::{Gate, Language};

/// What a call does besides computing its result and its `out` arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Nothing. Reading a texture at a stated level is pure.
    Pure,
    /// It compares with neighbouring fragments, so it must not move into a branch.
    Derivative,
    /// It reads something that can change: an image or a counter.
    ReadsMemory,
    /// It writes an image, a buffer, a counter or the debug log.
    WritesMemory,
    /// Its result depends on which other invocations make the same call.
    CrossInvocation,
    /// It orders memory accesses, waits for other invocations, or reads a clock.
    Barrier,
    /// It emits a vertex or ends a primitive: it reads all outputs, and leaves them undefined.
    Emit,
}

/// All that is known of one function.
pub(super) struct Row {
    gate: Gate,
    /// A second way for it to exist.
    other_gate: Option<&'static Gate>,
    overloads: Overloads,
    effect: Effect,
    precision: ResultPrecision,
    is_constant: bool,
}

enum Overloads {
    Listed(&'static [Overload]),
    Texture(Lookup),
    OldTexture(OldSampler, Lookup),
    Image(ImageAccess),
}

impl Row {
    const fn new(gate: Gate, effect: Effect, overloads: Overloads) -> Row {
        Row { gate, other_gate: None, overloads, effect, precision: ResultPrecision::Arguments, is_constant: false }
    }

    /// The row of the function called `name`.
    pub const fn called(self, name: &str) -> Row {
        let (sampler, lookup) = match self.overloads {
            Overloads::Texture(_) | Overloads::OldTexture(..) => read_name(name),
            Overloads::Listed(_) | Overloads::Image(_) => return self,
        };
        let overloads = match self.overloads {
            Overloads::Texture(_) => Overloads::Texture(lookup),
            _ => Overloads::OldTexture(sampler, lookup),
        };
        Row { overloads, effect: lookup.effect(), ..self }
    }

    pub const fn or(self, gate: &'static Gate) -> Row {
        Row { other_gate: Some(gate), ..self }
    }

    pub const fn returns(self, precision: Precision) -> Row {
        Row { precision: ResultPrecision::Fixed(precision), ..self }
    }

    /// The result has the precision of the first argument.
    pub const fn like_first(self) -> Row {
        Row { precision: ResultPrecision::FirstArgument, ..self }
    }
}

/// A pure function that may appear in a constant expression.
pub(super) const fn math(gate: Gate, overloads: &'static [Overload]) -> Row {
    Row { is_constant: true, ..call(Effect::Pure, gate, overloads) }
}

/// Any other function with listed overloads.
pub(super) const fn call(effect: Effect, gate: Gate, overloads: &'static [Overload]) -> Row {
    Row::new(gate, effect, Overloads::Listed(overloads))
}

pub(super) const fn derivative(gate: Gate, overloads: &'static [Overload]) -> Row {
    call(Effect::Derivative, gate, overloads).or(&COMPUTE_DERIVATIVES)
}

pub(super) const fn interpolation(gate: Gate, overloads: &'static [Overload]) -> Row {
    call(Effect::Pure, gate, overloads).like_first()
}

pub(super) const fn atomic(gate: Gate, overloads: &'static [Overload]) -> Row {
    call(Effect::WritesMemory, gate, overloads).returns(Precision::High)
}

pub(super) const fn group(gate: Gate, overloads: &'static [Overload]) -> Row {
    call(Effect::CrossInvocation, gate, overloads).like_first()
}

/// A lookup in any kind of texture. Its name says what arguments it takes.
pub(super) const fn texture(gate: Gate) -> Row {
    Row::new(gate, Effect::Pure, Overloads::Texture(Lookup::of(&[])))
}

/// A lookup whose name also says what kind of texture it takes.
pub(super) const fn named(gate: Gate) -> Row {
    Row::new(gate, Effect::Pure, Overloads::OldTexture(OldSampler::FLAT, Lookup::of(&[])))
}

/// A query of a texture, or any function on an image.
pub(super) const fn image(gate: Gate, access: ImageAccess) -> Row {
    Row::new(gate, access.effect(), Overloads::Image(access))
}

impl Builtin {
    /// What a call does besides computing its result and its `out` arguments.
    pub fn effect(self) -> Effect {
        self.row().effect
    }

    /// Whether a call with constant arguments is a constant expression.
    pub fn is_constant_foldable(self) -> bool {
        self.row().is_constant
    }

    /// What kind of texture lookup it is, if it is one. `texture2DLod` and `textureLod` are of one kind.
    pub fn lookup(self) -> Option<Lookup> {
        match self.row().overloads {
            Overloads::Texture(lookup) | Overloads::OldTexture(_, lookup) => Some(lookup),
            _ => None,
        }
    }

    /// What it does to an image or asks of a texture, if it is such a function.
    #[cfg(feature = "spirv")]
    pub fn image_access(self) -> Option<ImageAccess> {
        if let Overloads::Image(access) = self.row().overloads { Some(access) } else { None }
    }

    /// Whether some overload writes its argument at `index`. Only among the sparse lookups do overloads differ in
    /// that; [`Builtin::signature`] tells those apart.
    pub fn writes_argument(self, index: usize) -> bool {
        match self.row().overloads {
            Overloads::Listed([first, ..]) => {
                index < first.parameters.len() && !matches!(first.parameters[index].storage, Storage::In)
            }
            Overloads::Texture(lookup) => lookup.has(Lookup::SPARSE) && index >= 2,
            Overloads::Image(ImageAccess::SparseLoad | ImageAccess::SparseLoadLod) => index >= 2,
            _ => false,
        }
    }

    /// Whether the function exists in `language`.
    pub fn is_available(self, language: &Language) -> bool {
        let row = self.row();
        language.allows(&row.gate) || row.other_gate.is_some_and(|gate| language.allows(gate))
    }

    /// The gate that best explains why the function does not exist in `language`.
    pub fn closed_gate(self, language: &Language) -> Gate {
        *super::nearest_gate(self.gates(), language).unwrap_or(&Gate::NEVER)
    }

    /// The ways for the function to exist.
    pub fn gates(self) -> impl Iterator<Item = &'static Gate> {
        std::iter::once(&self.row().gate).chain(self.row().other_gate)
    }

    /// Visits the overloads that implicit conversions might fit to `arguments`, up to one that fits exactly.
    pub fn candidates(self, language: &Language, arguments: &[Type], visit: &mut dyn FnMut(&Signature)) {
        let row = self.row();
        match (&row.overloads, arguments) {
            (Overloads::Listed(overloads), _) => {
                let mut overloads = *overloads;
                while let [overload, rest @ ..] = overloads {
                    if let Fit::Exact = overload.candidates(language, row.precision, arguments, visit) {
                        return;
                    }
                    overloads = rest;
                }
            }
            (_, [Type::Image(image), ..]) => self.signatures_on(*image, language, &mut |signature| {
                if signature.arity() == arguments.len() {
                    visit(signature);
                }
            }),
            _ => {}
        }
    }

    /// The overload that a checked call with arguments of these types uses.
    pub fn signature(self, language: &Language, arguments: &[Type]) -> Option<Signature> {
        let mut found = None;
        self.candidates(language, arguments, &mut |signature| {
            let mut pairs = signature.parameters().iter().zip(arguments);
            if pairs.all(|(parameter, &ty)| {
                parameter.ty == ty || parameter.storage == Storage::Out || matches!(ty, Type::Array(_))
            }) {
                found = Some(*signature);
            }
        });
        found
    }

    /// The prototype of each overload that exists in `language`.
    pub fn describe_overloads(self, language: &Language) -> Vec<String> {
        let mut prototypes = Vec::new();
        let mut add = |signature: &Signature| {
            let prototype = signature.prototype(self.name());
            if !prototypes.contains(&prototype) {
                prototypes.push(prototype);
            }
        };
        match self.row().overloads {
            Overloads::Listed(overloads) => {
                overloads.iter().for_each(|overload| overload.signatures(language, self.row().precision, &mut add));
            }
            _ => image_types(language).for_each(|image| self.signatures_on(image, language, &mut add)),
        }
        prototypes
    }

    fn signatures_on(self, image: Image, language: &Language, visit: &mut dyn FnMut(&Signature)) {
        match self.row().overloads {
            Overloads::Texture(lookup) => lookup.signatures(image, language, visit),
            Overloads::OldTexture(sampler, lookup) => sampler.signatures(lookup, image, language, visit),
            Overloads::Image(access) => access.signatures(image, language, visit),
            Overloads::Listed(_) => {}
        }
    }
}

/// Every sampler, texture and image type of `language`.
fn image_types(language: &Language) -> impl Iterator<Item = Image> {
    use {Dimension::*, ImageClass::*};
    let kinds = [Combined, Texture, Storage, Subpass].into_iter().flat_map(|class| {
        [Scalar::Float, Scalar::Int, Scalar::Uint, Scalar::Int64, Scalar::Uint64].map(|scalar| (class, scalar))
    });
    let shapes = [D2, D3, Cube, D1, Rect, Buffer, External, ExternalYuv]
        .into_iter()
        .flat_map(|dimension| (0..8).map(move |bits| (dimension, bits & 1 != 0, bits & 2 != 0, bits & 4 != 0)));
    let images = kinds.flat_map(move |(class, scalar)| {
        shapes.clone().map(move |(dimension, array, multisample, shadow)| Image {
            class,
            scalar,
            dimension,
            array,
            multisample,
            shadow,
        })
    });
    images.filter(|&image| classify(&image.to_string(), language) == Word::Keyword(Keyword::Type(Type::Image(image))))
}
