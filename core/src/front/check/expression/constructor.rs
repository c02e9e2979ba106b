//! Constructors and initializer lists (GLSL 4.60, sections 5.4 and 4.1.11).

use crate::diagnostics::catalogue::check as code;
use crate::front::check::Checker;
use crate::front::check::state::ExprInfo;
use crate::front::check::type_info::Contents;
use crate::ir::*;
use crate::language::{Extension, feature};
use crate::source::Span;

const HANDLE_AS_UVEC2: Type = Type::Vector(Scalar::Uint, 2);
const ADDRESS: Type = Type::Scalar(Scalar::Uint64);

impl Checker<'_, '_> {
    /// `ty(arguments)`
    pub fn construct(&mut self, ty: Type, arguments: &mut [ExprId], span: Span) -> ExprId {
        if !self.read_arguments(arguments) || matches!(ty, Type::Error) {
            return self.invalid(span);
        }
        // `check_array_on_type` lets `float[2]` pass in some of ES 1.00. Where it has not, one error is enough.
        if let Type::Array(_) = ty
            && self.is_es_100()
            && self.error_count() == 0
        {
            self.require(&feature::ARRAY_VALUES, span);
        }
        let checked = match (ty, &*arguments) {
            (_, []) => Err("it needs arguments".into()),
            (_, &[only]) if self.is_reinterpretation(self.ty(only), ty) => Ok(ty),
            (Type::Scalar(_) | Type::Vector(..) | Type::Matrix(..) | Type::Generic(..), _) => {
                self.check_compact_conversions(ty, arguments).and_then(|()| self.check_components(ty, arguments, span))
            }
            (Type::Array(_) | Type::Struct(_), _) => self.check_parts(ty, arguments, span),
            (Type::Image(image), &[texture, sampler]) if self.is_vulkan() => {
                self.check_combined_sampler(image, texture, sampler)
            }
            _ => Err("the type has no constructor".into()),
        };
        self.finish_construct(ty, checked, arguments, span)
    }

    /// Reads the arguments, and tells whether all are free of errors.
    fn read_arguments(&mut self, arguments: &[ExprId]) -> bool {
        let mut are_valid = true;
        for &argument in arguments {
            self.read(argument);
            are_valid &= !matches!(self.ty(argument), Type::Error);
        }
        are_valid
    }

    fn finish_construct(&mut self, asked: Type, checked: Result<Type, String>, parts: &[ExprId], span: Span) -> ExprId {
        let ty = match checked {
            Ok(ty) => ty,
            Err(why) => {
                let message = format!("cannot make {}: {why}", self.quote_type(asked));
                return self.fail(code::BAD_CONSTRUCTOR, span, message);
            }
        };
        let (info, precision) = self.join_operands(parts);
        let (info, precision) = if let Type::Image(_) = ty {
            // A combined sampler has the precision of its texture.
            (info.join(ExprInfo::RUNTIME), self.precision(parts[0]))
        } else if let Type::Generic(..) | Type::AccelerationStructure = ty {
            (info.join(ExprInfo::RUNTIME), None)
        } else if self.shader.base_type(ty).has_precision() {
            (info, precision)
        } else {
            (info, None)
        };
        let kind = ExprKind::Construct(self.shader.operands.add(parts));
        self.add(Expr { kind, ty, precision, span }, info)
    }

    /// Whether a constructor turns a handle or a reference into its bits, or back.
    fn is_reinterpretation(&self, from: Type, to: Type) -> bool {
        match (from, to) {
            _ if self.shader.buffer_type(from).or(self.shader.buffer_type(to)).is_some() => false,
            (Type::Image(_), HANDLE_AS_UVEC2) | (HANDLE_AS_UVEC2, Type::Image(_)) => self.is_bindless(),
            (Type::Image(a), Type::Image(b)) => a == b && self.is_bindless(),
            (Type::Reference(_), Type::Reference(_) | ADDRESS) | (ADDRESS, Type::Reference(_)) => true,
            (Type::Reference(_), HANDLE_AS_UVEC2) | (HANDLE_AS_UVEC2, Type::Reference(_)) => {
                self.language.has(Extension::EXT_buffer_reference_uvec2)
            }
            (Type::YuvStandard, Type::YuvStandard) | (HANDLE_AS_UVEC2 | ADDRESS, Type::AccelerationStructure) => true,
            _ => false,
        }
    }

    /// The compact floats convert to fewer types than other numbers do.
    fn check_compact_conversions(&self, ty: Type, arguments: &[ExprId]) -> Result<(), String> {
        use Scalar::*;
        for &argument in arguments {
            let (Some(from), Some(to)) = (self.ty(argument).component(), ty.component()) else { continue };
            match (from, to) {
                _ if from == to || !from.is_compact_float() && !to.is_compact_float() => {}
                (Bool, _) | (_, Bool) => return Err("a compact float and a `bool` do not convert".into()),
                (_, FloatE2M1 | FloatE2M3 | FloatE3M2 | FloatUE8M0 | FloatMxInt8)
                    if self.constancy(argument) != Constancy::Fixed =>
                {
                    return Err("only a constant converts to this type".into());
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A scalar, vector or matrix is filled from the components of the arguments, in order.
    fn check_components(&mut self, ty: Type, arguments: &[ExprId], span: Span) -> Result<Type, String> {
        if matches!(ty, Type::Generic(..)) {
            return self.check_generic_parts(ty, arguments);
        }
        let (needed, mut given, mut contents) = (ty.components(), 0, self.contents(ty));
        for index in 0..arguments.len() {
            let argument = self.ty(arguments[index]);
            contents |= self.contents(argument);
            if let Type::Generic(..) = argument {
                return self.check_generic_parts(ty, arguments);
            } else if argument.scalar().is_none() {
                return Err(format!("it takes no {}", self.quote_type(argument)));
            }
            if let (Type::Matrix(..), Type::Matrix(..)) = (ty, argument) {
                if arguments.len() > 1 {
                    return Err("a matrix must be its only argument".into());
                }
                self.require(&feature::MATRIX_FROM_MATRIX, span);
                return Ok(ty);
            }
            // The last argument may have components to spare, but no argument may go wholly unused (section 5.4.2).
            if given >= needed {
                return Err(format!("it is full before argument {}", index + 1));
            }
            given += argument.components();
        }
        // glslang widens each argument of a wide vector by itself.
        let is_widened = |&argument: &ExprId| {
            is_change_of_width(ty, self.ty(argument).scalar().map_or(ty, |own| ty.with_scalar(own)))
        };
        let only_widens = || {
            self.is_vulkan()
                && !self.contents(ty).intersects(Contents::SMALL_NUMBER)
                && arguments.iter().all(is_widened)
        };
        if contents.intersects(Contents::SMALL_NUMBER)
            && !is_change_of_width(ty, self.ty(arguments[0]))
            && !only_widens()
        {
            self.require_arithmetic(contents, span);
        }
        // A single scalar fills a vector, or the diagonal of a matrix.
        if given >= needed || given == 1 {
            Ok(ty)
        } else {
            Err(format!("it needs {needed} components, and gets {given}"))
        }
    }

    /// An array or a struct is made from one argument for each part, as is anything from an initializer list.
    fn check_parts(&mut self, mut ty: Type, parts: &mut [ExprId], span: Span) -> Result<Type, String> {
        let contents = self.contents(ty);
        if contents.intersects(self.restricted_opaque_types() | Contents::NO_VALUE) {
            return Err("it holds an opaque type".into());
        }
        self.require_arithmetic(contents, span);
        let count = match ty {
            Type::Array(id) => {
                // `float[](a, b)` takes the sizes that it lacks from its arguments.
                let model = self.shader.array_of(self.ty(parts[0]), Length::Fixed(parts.len() as u32));
                ty = self.fill_sizes(ty, model);
                ty = self.check_type_limits(ty, span);
                self.shader.arrays[id].length.known().map_or(parts.len(), |count| count as usize)
            }
            Type::Struct(id) => self.shader.structs[id].members.len(),
            Type::Matrix(_, count, _) | Type::Vector(_, count) => count.into(),
            _ if let Some(Length::Fixed(count)) = self.shader.long_length(ty) => count as usize,
            _ => return Err("it has no parts".into()),
        };
        if count != parts.len() {
            return Err(format!("it has {count} parts, and gets {}", parts.len()));
        }
        for (index, part) in parts.iter_mut().enumerate() {
            let wanted = self.part_type(ty, index);
            let wanted = self.require_sized(wanted, self.span(*part));
            *part = self.coerce(*part, wanted);
        }
        Ok(ty)
    }

    /// Vulkan's `sampler2D(texture, sampler)`.
    fn check_combined_sampler(&self, image: Image, texture: ExprId, sampler: ExprId) -> Result<Type, String> {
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
            Type::Vector(scalar, _) | Type::Generic(Generic::Vector, scalar, _) => Type::Scalar(scalar),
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
            let ty = self.require_sized(ty, span);
            return self.add(
                Expr { kind: ExprKind::NullInitializer, ty, precision: None, span },
                if self.contents(ty).intersects(Contents::GENERIC) { ExprInfo::RUNTIME } else { ExprInfo::FIXED },
            );
        }
        let checked = self.check_parts(ty, parts, span);
        self.finish_construct(ty, checked, parts, span)
    }
}

/// The only constructors that the 8- and 16-bit storage extensions bring.
fn is_change_of_width(to: Type, from: Type) -> bool {
    let kind = |ty: Type| ty.scalar().map(|scalar| (scalar.is_float(), scalar.is_integer()));
    to.shape() == from.shape() && kind(to) == kind(from)
}
