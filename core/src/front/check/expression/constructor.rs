//! Constructors and initializer lists (GLSL 4.60, sections 5.4 and 4.1.11).

use super::Facts;
use crate::diagnostics::catalogue::check as code;
use crate::front::check::Checker;
use crate::front::check::precision::higher;
use crate::front::check::types::Contents;
use crate::ir::*;
use crate::language::{Extension, feature};
use crate::source::Span;

const HANDLE_BITS: Type = Type::Vector(Scalar::Uint, 2);
const ADDRESS: Type = Type::Scalar(Scalar::Uint64);

impl Checker<'_, '_> {
    /// `ty(arguments)`
    pub fn construct(&mut self, ty: Type, arguments: &mut [ExprId], span: Span) -> ExprId {
        if !self.read_arguments(arguments) || matches!(ty, Type::Error) {
            return self.invalid(span);
        }
        if let Type::Array(_) = ty
            && self.is_es_100()
            && self.error_count() == 0
        {
            self.require(&feature::ARRAY_VALUES, span);
        }
        let made = match (ty, &*arguments) {
            (_, []) => Err("it needs arguments".into()),
            (_, &[only]) if self.is_reinterpretation(self.ty(only), ty) => Ok(ty),
            (Type::Scalar(_) | Type::Vector(..) | Type::Matrix(..), _) => self.check_components(ty, arguments, span),
            (Type::Array(_) | Type::Struct(_), _) => self.check_parts(ty, arguments, span),
            (Type::Image(image), &[texture, sampler]) if self.is_vulkan() => self.combine(image, texture, sampler),
            _ => Err("the type has no constructor".into()),
        };
        self.finish_construct(ty, made, arguments, span)
    }

    /// Reads the arguments, and tells whether all are free of errors.
    fn read_arguments(&mut self, arguments: &[ExprId]) -> bool {
        let mut are_valid = true;
        for index in 0..arguments.len() {
            self.read(arguments[index]);
            are_valid &= !matches!(self.ty(arguments[index]), Type::Error);
        }
        are_valid
    }

    fn finish_construct(&mut self, asked: Type, made: Result<Type, String>, parts: &[ExprId], span: Span) -> ExprId {
        let ty = match made {
            Ok(ty) => ty,
            Err(why) => {
                return self.fail(
                    code::BAD_CONSTRUCTOR,
                    span,
                    format!("cannot make {}: {why}", self.quote_type(asked)),
                );
            }
        };
        let (facts, precision) = self.of_all(parts);
        let precision = match ty {
            Type::Image(_) => self.precision(parts[0]),
            _ if self.shader.base_type(ty).has_precision() => precision,
            _ => None,
        };
        let facts = if let Type::Image(_) = ty { facts.and(Facts::RUNTIME) } else { facts };
        let kind = ExprKind::Construct(self.shader.operands.add(parts));
        self.add(Expr { kind, ty, precision, span }, facts)
    }

    /// The facts of `exprs` together, and their highest precision.
    pub(super) fn of_all(&self, exprs: &[ExprId]) -> (Facts, Option<Precision>) {
        let (mut facts, mut precision, mut index) = (Facts::FIXED, None, 0);
        while index < exprs.len() {
            (facts, precision) = (facts.and(self.facts(exprs[index])), higher(precision, self.precision(exprs[index])));
            index += 1;
        }
        (facts, precision)
    }

    /// Whether a constructor turns a handle or a reference into its bits, or back.
    fn is_reinterpretation(&self, from: Type, to: Type) -> bool {
        match (from, to) {
            (Type::Image(_), HANDLE_BITS) | (HANDLE_BITS, Type::Image(_)) => self.is_bindless(),
            (Type::Image(a), Type::Image(b)) => a == b && self.is_bindless(),
            (Type::Reference(_), Type::Reference(_) | ADDRESS) | (ADDRESS, Type::Reference(_)) => true,
            (Type::Reference(_), HANDLE_BITS) | (HANDLE_BITS, Type::Reference(_)) => {
                self.language.has(Extension::EXT_buffer_reference_uvec2)
            }
            (Type::YuvStandard, Type::YuvStandard) => true,
            _ => false,
        }
    }

    /// A scalar, vector or matrix is filled from the components of the arguments, in order.
    fn check_components(&mut self, ty: Type, arguments: &[ExprId], span: Span) -> Result<Type, String> {
        let (needed, mut given, mut contents) = (ty.components(), 0, self.contents(ty));
        for index in 0..arguments.len() {
            let argument = self.ty(arguments[index]);
            contents = contents | self.contents(argument);
            match (ty, argument) {
                _ if argument.scalar().is_none() => return Err(format!("it takes no {}", self.quote_type(argument))),
                (Type::Matrix(..), Type::Matrix(..)) if arguments.len() > 1 => {
                    return Err("a matrix must be its only argument".into());
                }
                (Type::Matrix(..), Type::Matrix(..)) => {
                    self.require(&feature::MATRIX_FROM_MATRIX, span);
                    return Ok(ty);
                }
                _ if given >= needed => return Err(format!("it is full before argument {}", index + 1)),
                _ => given += argument.components(),
            }
        }
        if contents.intersects(Contents::SMALL) && !is_change_of_width(ty, self.ty(arguments[0])) {
            self.require_arithmetic(contents, span);
        }
        if given >= needed || given == 1 {
            Ok(ty)
        } else {
            Err(format!("it needs {needed} components, and gets {given}"))
        }
    }

    /// An array or a struct is made from one argument for each part, as is anything from an initializer list.
    fn check_parts(&mut self, mut ty: Type, parts: &mut [ExprId], span: Span) -> Result<Type, String> {
        let contents = self.contents(ty);
        let handles = if self.is_bindless() { Contents::ATOMIC } else { Contents::OPAQUE };
        if contents.intersects(handles | Contents::NO_VALUE) {
            return Err("it holds an opaque type".into());
        }
        if contents.intersects(Contents::SMALL) {
            self.require_arithmetic(contents, span);
        }
        let count = match ty {
            Type::Array(id) => {
                let model = self.shader.array_of(self.ty(parts[0]), Length::Fixed(parts.len() as u32));
                ty = self.fill_sizes(ty, model);
                ty = self.limit_type(ty, span);
                self.shader.arrays[id].length.known().map_or(parts.len(), |count| count as usize)
            }
            Type::Struct(id) => self.shader.structs[id].members.len(),
            Type::Matrix(_, count, _) | Type::Vector(_, count) => count.into(),
            _ => return Err("it has no parts".into()),
        };
        if count != parts.len() {
            return Err(format!("it has {count} parts, and gets {}", parts.len()));
        }
        for (index, part) in parts.iter_mut().enumerate() {
            let wanted = self.part_type(ty, index);
            let wanted = self.with_sizes(wanted, self.span(*part));
            *part = self.coerce(*part, wanted);
        }
        Ok(ty)
    }

    /// Vulkan's `sampler2D(texture, sampler)`.
    fn combine(&self, image: Image, texture: ExprId, sampler: ExprId) -> Result<Type, String> {
        let wanted = Type::Image(Image { class: ImageClass::Texture, shadow: false, ..image });
        let is_sampler = matches!(self.ty(sampler), Type::Sampler | Type::ShadowSampler);
        match image.class {
            ImageClass::Combined if self.ty(texture) == wanted && is_sampler => Ok(Type::Image(image)),
            ImageClass::Combined => Err(format!("it takes a `{wanted}` and a `sampler`")),
            _ => Err("the type has no constructor".into()),
        }
    }

    /// The type of the element, member, column or component of `ty` at `index`.
    pub fn part_type(&self, ty: Type, index: usize) -> Type {
        match ty {
            Type::Array(id) => self.shader.arrays[id].element,
            Type::Struct(id) => self.shader.structs[id].members.get(index).map_or(Type::Error, |member| member.ty),
            Type::Matrix(scalar, _, rows) => Type::Vector(scalar, rows),
            Type::Vector(scalar, _) => Type::Scalar(scalar),
            _ => Type::Error,
        }
    }

    /// `{ parts }`, for a variable of type `ty`.
    pub fn initializer_list(&mut self, ty: Type, parts: &mut [ExprId], span: Span) -> ExprId {
        let feature = if parts.is_empty() { &feature::NULL_INITIALIZER } else { &feature::INITIALIZER_LISTS };
        if !self.read_arguments(parts) || ty == Type::Error || !self.require(feature, span) {
            return self.invalid(span);
        }
        if parts.is_empty() {
            let ty = self.with_sizes(ty, span);
            return self.add(Expr { kind: ExprKind::NullInitializer, ty, precision: None, span }, Facts::FIXED);
        }
        let made = self.check_parts(ty, parts, span);
        self.finish_construct(ty, made, parts, span)
    }
}

/// The only constructors that the 8- and 16-bit storage extensions bring.
fn is_change_of_width(to: Type, from: Type) -> bool {
    let kind = |ty: Type| ty.scalar().map(|scalar| (scalar.is_float(), scalar.is_integer()));
    to.shape() == from.shape() && kind(to) == kind(from)
}
