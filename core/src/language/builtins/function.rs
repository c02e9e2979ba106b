//! What the tables say of a built-in function.

use super::function_row::{Overloads, Row};
use super::generic::Fit;
use super::index::NameIndex;
use super::lookup::Lookup;
use super::operation::{Effect, ImageAccess, Operation};
use super::signature::Signature;
use super::{functions, spirv_functions};
use crate::language::keyword::{Keyword, Word, classify};
use crate::language::qualifiers::Storage;
use crate::language::types::{Dimension, Image, ImageClass, Scalar, Type};
use crate::language::{Gate, Language};

/// A built-in function, with all its overloads: one name of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Builtin(u16);

/// The names of both tables, one after the other.
static NAMES: [&str; functions::NAMES.len() + spirv_functions::NAMES.len()] = {
    let mut names = [""; _];
    let (first, second) = names.split_at_mut(functions::NAMES.len());
    first.copy_from_slice(functions::NAMES);
    second.copy_from_slice(spirv_functions::NAMES);
    names
};
static INDEX: NameIndex = NameIndex::new(&NAMES);

impl Builtin {
    /// The one that GLSL calls `name`, in any version.
    pub fn from_name(name: &str) -> Option<Builtin> {
        INDEX.find(name).map(|position| Builtin(position as u16))
    }

    /// Those that do `operation`, in the order of the table.
    pub fn with_operation(operation: Operation) -> impl Iterator<Item = Builtin> {
        Builtin::all().filter(move |builtin| builtin.operation() == operation)
    }

    /// Every one of them.
    pub fn all() -> impl Iterator<Item = Builtin> + Clone {
        (0..NAMES.len() as u16).map(Builtin)
    }

    /// Its position in the table.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Its name in GLSL.
    pub fn name(self) -> &'static str {
        NAMES[self.0 as usize]
    }

    #[inline(always)]
    fn row(self) -> &'static Row {
        let (index, count) = (self.0 as usize, functions::ROWS.len());
        if index < count { &functions::ROWS[index] } else { &spirv_functions::ROWS[index - count] }
    }

    /// What it means.
    #[inline(always)]
    pub fn operation(self) -> Operation {
        self.row().operation
    }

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
        if let Operation::Lookup(lookup) = self.operation() { Some(lookup) } else { None }
    }

    /// Whether some overload writes its argument at `index`. Only among the sparse lookups do overloads differ in
    /// that; [`Builtin::signature`] tells those apart.
    pub fn writes_argument(self, index: usize) -> bool {
        match (self.row().overloads, self.operation()) {
            (Overloads::Listed([first, ..]), _) => {
                index < first.parameters.len() && !matches!(first.parameters[index].storage, Storage::In)
            }
            (_, Operation::Cooperative(operation)) => operation.takes_place(index),
            (_, Operation::SaturatedConvert) => index == 0,
            (_, Operation::Lookup(lookup)) => lookup.contains(Lookup::SPARSE) && index >= 2,
            (_, Operation::Image(ImageAccess::SparseLoad | ImageAccess::SparseLoadLod)) => index >= 2,
            _ => false,
        }
    }

    /// Whether no list of overloads can describe it, so that the checker has code for it.
    pub fn is_irregular(self) -> bool {
        matches!(self.row().overloads, Overloads::Listed([])) && self.operation() != Operation::Nonuniform
    }

    /// Whether the function exists in `language`.
    pub fn is_available(self, language: &Language) -> bool {
        let row = self.row();
        language.allows(&row.gate) || row.other_gate.is_some_and(|gate| language.allows(gate))
    }

    /// The gate that best explains why the function does not exist in `language`.
    pub fn closed_gate(self, language: &Language) -> Gate {
        *Gate::nearest(self.gates(), language).unwrap_or(&Gate::NEVER)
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
        self.visit_overloads(language, &mut |signature| {
            let prototype = signature.prototype(self.name());
            if !prototypes.contains(&prototype) {
                prototypes.push(prototype);
            }
        });
        prototypes
    }

    /// Visits every overload that exists in `language`, some of them more than once.
    pub fn visit_overloads(self, language: &Language, visit: &mut dyn FnMut(&Signature)) {
        match self.row().overloads {
            Overloads::Listed(overloads) => {
                overloads.iter().for_each(|overload| overload.signatures(language, self.row().precision, visit));
            }
            _ => image_types(language).for_each(|image| self.signatures_on(image, language, visit)),
        }
    }

    fn signatures_on(self, image: Image, language: &Language, visit: &mut dyn FnMut(&Signature)) {
        match (self.operation(), self.row().overloads) {
            (Operation::Lookup(lookup), Overloads::On(sampler)) => sampler.signatures(lookup, image, language, visit),
            (Operation::Lookup(lookup), _) => lookup.signatures(image, language, visit),
            (Operation::Image(access), _) => access.signatures(image, language, visit),
            _ => {}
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
