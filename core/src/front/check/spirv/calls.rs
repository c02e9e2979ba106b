//! The calls that no list of overloads describes: on long vectors, compact floats and tensor layouts.

use crate::diagnostics::catalogue::check as code;
use crate::front::check::expression::{Callee, is_narrow};
use crate::front::check::state::ExprInfo;
use crate::front::check::{Checker, Ident};
use crate::ir::*;
use crate::language::Extension;
use crate::language::builtins::{Builtin, Geometry, Operation, Tensor};
use crate::source::{Name, Span};

/// The type of a call's result, or what the call needs and lacks.
pub(super) type Verdict = Result<Type, String>;

/// Fails with `need` unless it `holds`.
pub(super) fn need(holds: bool, need: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(need.into()) }
}

impl Checker<'_, '_> {
    /// Checks a call that fits none of the listed overloads, if `builtin` has others.
    pub(in crate::front::check) fn call_spirv(
        &mut self,
        builtin: Builtin,
        arguments: &mut [ExprId],
        span: Span,
    ) -> Option<ExprId> {
        let verdict = match builtin.operation() {
            _ if !builtin.is_available(&self.language) => return None,
            Operation::Abort => return Some(self.call_printf(builtin, arguments, span)),
            Operation::Cooperative(operation) => self.check_cooperative(builtin, operation, arguments),
            Operation::Tensor(operation) => self.check_tensor(operation, arguments, span),
            Operation::SaturatedConvert => self.check_saturation(arguments),
            Operation::PackCompact(scalar, count) => self.check_packing(scalar, count, arguments, false),
            Operation::UnpackCompact(scalar, count) => self.check_packing(scalar, count, arguments, true),
            _ => Ok(self.check_on_long_vectors(builtin, arguments, span)?),
        };
        let ty = match verdict {
            Ok(ty) => ty,
            Err(need) => {
                return Some(self.fail(code::BAD_ARGUMENT, span, format!("`{}` needs {need}", builtin.name())));
            }
        };
        let kind = ExprKind::Builtin(builtin, self.shader.operands.add(arguments));
        let (info, precision) = (self.join_operands(arguments).0, ty.has_precision().then_some(Precision::High));
        Some(self.add(Expr { kind, ty, precision, span }, info.join(ExprInfo::RUNTIME)))
    }

    /// A function that works on vectors of any size takes long ones too. It is resolved as if they had four components.
    fn check_on_long_vectors(&mut self, builtin: Builtin, arguments: &mut [ExprId], span: Span) -> Option<Type> {
        use Operation::*;
        let mut types = Vec::from_iter(arguments.iter().map(|&argument| self.ty(argument)));
        let long = *types.iter().find(|&&ty| self.shader.long_length(ty).is_some())?;
        let takes_any_size = match builtin.operation() {
            Geometry(function) => function != self::Geometry::Cross,
            operation => matches!(operation, Math(_) | Compare(_) | TwoResults(_) | Bitcast | BitcastExtract | Expect),
        };
        for ty in &mut types {
            *ty = match *ty {
                Type::Generic(_, scalar, _) if long.with_scalar(scalar) == *ty => Type::Vector(scalar, 4),
                Type::Scalar(_) => *ty,
                _ => return None,
            };
        }
        // glslang lets the exponent of a `float16_t` have 16 bits too.
        let has_short_exponent = builtin.name() == "frexp"
            && matches!(types[..], [Type::Vector(Scalar::Float16, _), Type::Vector(Scalar::Int16, _)]);
        if has_short_exponent {
            types[1] = types[1].with_scalar(Scalar::Int);
        }
        let callee = self.resolve(Ident { name: Name::EMPTY, span }, Some(builtin), &types);
        let (true, Ok(Callee::Builtin(_, signature))) = (takes_any_size, callee) else { return None };
        if is_narrow(builtin, signature.result) {
            return None;
        }
        let lengthen = |ty| if let Type::Vector(scalar, _) = ty { long.with_scalar(scalar) } else { ty };
        for (argument, parameter) in arguments.iter_mut().zip(signature.parameters()) {
            *argument = self.pass(*argument, (lengthen(parameter.ty), parameter.storage));
        }
        Some(lengthen(signature.result))
    }

    fn check_saturation(&mut self, arguments: &[ExprId]) -> Verdict {
        let &[result, value] = arguments else { return Err("a result and a value".into()) };
        let (to, from) = (self.ty(result), self.ty(value));
        let target = to.component().filter(|scalar| matches!(scalar, Scalar::FloatE4M3 | Scalar::FloatE5M2));
        let target = target.ok_or("a result of `floate4m3_t` or `floate5m2_t`")?;
        let is_number = from.component().is_some_and(|scalar| scalar != Scalar::Bool);
        let shapes = self.shader.matrix_shape(from).zip(self.shader.matrix_shape(to));
        let fits =
            shapes.map_or(from.with_scalar(target) == to, |(from, to)| self.check_matrix_conversion(from, to).is_ok());
        need(is_number && from.component() != Some(target) && fits, "a value of another type and the same shape")?;
        self.read(value);
        self.write(result);
        Ok(Type::Void)
    }

    /// `packFloat4xfe2m1EXT` and its like, or their inverses.
    fn check_packing(&mut self, scalar: Scalar, count: u8, arguments: &mut [ExprId], unpacks: bool) -> Verdict {
        need(count <= 4 || self.language.has(Extension::EXT_long_vector), "`GL_EXT_long_vector`")?;
        let floats = self.shader.generic(Generic::Vector, scalar, vec![Length::Fixed(count.into())]);
        let bits = match (scalar.bits(), count) {
            (4, 2) => Type::Scalar(Scalar::Uint8),
            (4, 4) => Type::Scalar(Scalar::Uint16),
            (4, _) => Type::vector(Scalar::Uint, count / 8),
            (_, 4) => Type::Vector(Scalar::Uint8, 3),
            (_, 8) => Type::Vector(Scalar::Uint16, 3),
            _ => Type::Vector(Scalar::Uint, 3),
        };
        let [argument] = arguments else { return Err("one argument".into()) };
        *argument = self.coerce(*argument, if unpacks { bits } else { floats });
        Ok(if unpacks { floats } else { bits })
    }

    fn check_tensor(&mut self, operation: Tensor, arguments: &mut [ExprId], span: Span) -> Verdict {
        use Tensor::*;
        let family = match operation {
            CreateView | ViewDimensions | ViewStride | ViewClip => Generic::TensorView,
            _ => Generic::TensorLayout,
        };
        if let CreateLayout | CreateView = operation {
            return Ok(self.generic_type(family, Type::UINT, arguments, span));
        }
        let own = arguments.first().map(|&first| self.ty(first));
        let ty = own.filter(|&ty| matches!(ty, Type::Generic(own, ..) if own == family));
        let ty = ty.ok_or_else(|| format!("a `{}` first", family.keyword()))?;
        let dimensions = self.shader.parameters_of(ty)[0].known().unwrap_or(0) as usize;
        let count = match operation {
            Slice => dimensions * 2,
            ClampValue => 1,
            ViewClip => 4,
            _ => dimensions,
        };
        need(arguments.len() == count + 1, &format!("{count} numbers after it"))?;
        self.read(arguments[0]);
        for argument in &mut arguments[1..] {
            *argument = self.coerce(*argument, Type::UINT);
        }
        Ok(ty)
    }

    /// `argument` is the location of a variable with this storage, which the call reads and writes.
    pub(in crate::front::check) fn use_location(&mut self, argument: ExprId, storage: Storage) -> Result<(), String> {
        let location =
            self.constant_integer(argument, "a location").filter(|_| self.constancy(argument) == Constancy::Fixed);
        let id = location.and_then(|location| self.shader.ray_data(storage, u32::try_from(location).ok()?));
        let id = id.ok_or_else(|| format!("be the location of a `{}` that is declared", storage.keyword()))?;
        let (span, usage) = (self.span(argument), &mut self.shader.variables[id].usage);
        usage.read.get_or_insert(span);
        usage.written.get_or_insert(span);
        Ok(())
    }
}
