//! Calls of built-in functions: the rules on their arguments and their places (GLSL 4.60, chapter 8).

use std::ops::RangeInclusive;

use super::overload::Formal;
use crate::diagnostics::catalogue::check as code;
use crate::front::check::Checker;
use crate::front::check::state::ExprInfo;
use crate::ir::*;
use crate::language::builtins::{
    Accuracy, Barrier, Builtin, BuiltinVariable, Effect, Operation, Parameter, ResultPrecision, Rule, Signature,
};
use crate::language::{Extension, Literal, Stage, feature};
use crate::source::{Name, Span};

impl Checker<'_, '_> {
    /// A parameter as overload resolution sees it. The table of built-ins has no array types, so the four offsets of
    /// `textureGatherOffsets` are matched here, against the argument's type.
    pub(super) fn builtin_formal(&self, parameter: &Parameter, argument: Type) -> Formal {
        match parameter.rule {
            Rule::GatherOffsets => {
                let wanted = Array { element: parameter.ty, length: Length::Fixed(4) };
                (if self.shader.array(argument) == Some(wanted) { argument } else { Type::Error }, Storage::In)
            }
            Rule::Triangle => {
                let wanted = Array { element: parameter.ty, length: Length::Fixed(3) };
                (if self.shader.array(argument) == Some(wanted) { argument } else { Type::Error }, Storage::Out)
            }
            _ => (parameter.ty, parameter.storage),
        }
    }

    pub(super) fn call_builtin(
        &mut self,
        builtin: Builtin,
        signature: &Signature,
        arguments: &mut [ExprId],
        span: Span,
    ) -> ExprId {
        for (argument, parameter) in arguments.iter_mut().zip(signature.parameters()) {
            *argument = match parameter.rule {
                Rule::None => self.pass(*argument, (parameter.ty, parameter.storage)),
                _ => self.pass_under_rule(builtin, parameter, *argument),
            };
        }
        self.check_call_site(builtin, span);
        if !matches!(builtin.effect(), Effect::Pure | Effect::Derivative) {
            self.check_synchronization(builtin, arguments, span);
        }
        let (info, highest) = self.join_operands(arguments);
        if let (Operation::Derivative(_, Accuracy::Either), Constancy::Fixed) = (builtin.operation(), info.constancy)
            && self.allows(&feature::CONSTANT_DERIVATIVES)
        {
            return self.zero(signature.result, span);
        }
        let precision = match signature.precision {
            _ if !signature.result.has_precision() => None,
            ResultPrecision::Arguments => highest,
            ResultPrecision::FirstArgument => self.precision(arguments[0]),
            ResultPrecision::Fixed(precision) => self.language.builtin_precision(precision),
        };
        let is_constant = !matches!(info.constancy, Constancy::Runtime)
            && builtin.is_constant_foldable()
            && self.allows(&feature::CONSTANT_BUILTIN_CALLS);
        let kind = ExprKind::Builtin(builtin, self.shader.operands.add(arguments));
        let info = if is_constant { info } else { info.join(ExprInfo::RUNTIME) };
        self.add(Expr { kind, ty: signature.result, precision, span }, info)
    }

    /// The derivative of a constant, which is a constant expression (GLSL 4.20, section 4.3.3).
    fn zero(&mut self, ty: Type, span: Span) -> ExprId {
        let zero = self.literal(Literal::Float { scalar: Scalar::Float, value: 0.0, has_suffix: false }, span);
        self.construct(ty, &mut [zero], span)
    }

    fn check_call_site(&mut self, builtin: Builtin, span: Span) {
        if !self.warn_extensions.is_empty() {
            self.warn_of_extension(span, |language| builtin.is_available(language));
        }
        // Every invocation must reach these, so they may not be in control flow (section 8.16).
        let must_be_reached_by_all = match builtin.operation() {
            Operation::Barrier(Barrier::WorkGroup) => self.stage() == Stage::TessControl,
            Operation::BeginInterlock | Operation::EndInterlock => true,
            _ => false,
        };
        if must_be_reached_by_all && !self.is_always_reached() {
            let message =
                format!("`{}` must be in `main`, outside all control flow and ahead of any `return`", builtin.name());
            self.error(code::MISPLACED, span, message);
        }
    }

    /// Passes an argument that must be more than of the right type: a constant, an input, an image, or in memory.
    fn pass_under_rule(&mut self, builtin: Builtin, parameter: &Parameter, argument: ExprId) -> ExprId {
        use BuiltinVariable::{MaxProgramTexelOffset, MinProgramTexelOffset};
        let problem = match parameter.rule {
            Rule::Interpolant => self.check_interpolant(argument),
            Rule::ImageQuery | Rule::ImageRead | Rule::ImageWrite | Rule::ImageAtomic => {
                self.check_image(builtin, parameter.rule, argument)
            }
            Rule::Memory => self.check_memory(parameter, argument),
            Rule::GatherOffset if self.allows(&feature::DYNAMIC_GATHER_OFFSET) => {
                self.read(argument);
                Ok(())
            }
            Rule::TexelOffset
                if self.language.has(Extension::EXT_texture_offset_non_const)
                    && self.constancy(argument) == Constancy::Runtime =>
            {
                self.read(argument);
                Ok(())
            }
            Rule::Location(storage) => self.use_location(argument, storage),
            Rule::Triangle => {
                self.write(argument);
                Ok(())
            }
            Rule::TexelOffset => {
                let bound = |limit| self.context.options.limits.value(limit, &self.language).into();
                self.check_constant(argument, Some(bound(MinProgramTexelOffset)..=bound(MaxProgramTexelOffset)))
            }
            Rule::Component => self.check_constant(argument, Some(0..=3)),
            Rule::Constant | Rule::GatherOffset | Rule::GatherOffsets | Rule::None => {
                self.check_constant(argument, None)
            }
        };
        if let Err(need) = problem {
            let message = format!("this argument of `{}` must {need}", builtin.name());
            self.error(code::BAD_ARGUMENT, self.span(argument), message);
        }
        self.convert(argument, self.builtin_formal(parameter, self.ty(argument)).0)
    }

    fn check_constant(&mut self, argument: ExprId, range: Option<RangeInclusive<i128>>) -> Result<(), String> {
        self.read(argument);
        if !self.require_constant(argument, "this argument") {
            return Ok(());
        }
        let numbers = self.constant(argument).unwrap_or_default();
        let mut values = numbers.iter().filter_map(|number| number.integer());
        if let Some(range) = range
            && values.any(|value| !range.contains(&value))
        {
            return Err(format!("lie between {} and {}", range.start(), range.end()));
        }
        Ok(())
    }

    /// The first argument of `interpolateAt...` names an input, which the function samples again.
    fn check_interpolant(&mut self, argument: ExprId) -> Result<(), String> {
        self.record_use(argument);
        let mut expr = argument;
        loop {
            expr = match self.shader.exprs[expr].kind {
                ExprKind::Variable(id)
                    if self.shader.variables[id].qualifiers.storage == Storage::In
                        && self.shader.variables[id].origin != Origin::Parameter =>
                {
                    return Ok(());
                }
                ExprKind::Swizzle(..) if !self.allows(&feature::INTERPOLANT_SWIZZLE) => {
                    return Err("have no swizzle".into());
                }
                ExprKind::Member(base, _) if self.language.is_es() && !self.is_anonymous_block(base) => {
                    return Err("not be a member of a struct or of a named block".into());
                }
                ExprKind::Index(base, _) | ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => base,
                _ => return Err("be an input of the shader".into()),
            };
        }
    }

    fn is_anonymous_block(&self, expr: ExprId) -> bool {
        matches!(self.shader.exprs[expr].kind, ExprKind::Variable(id) if self.shader.variables[id].name == Name::EMPTY)
    }

    /// The first argument of an atomic function is operated on in place, so it takes no conversion.
    fn check_memory(&mut self, parameter: &Parameter, argument: ExprId) -> Result<(), String> {
        self.allow_update(argument);
        if !self.is_in_memory(argument) || self.ty(argument) != parameter.ty {
            self.record_use(argument);
            return Err(format!("be a `{}` in a buffer or in shared memory", parameter.ty));
        }
        self.pass(argument, (parameter.ty, parameter.storage));
        Ok(())
    }

    /// Whether other invocations can reach `place`.
    pub(in crate::front::check) fn is_in_memory(&self, place: ExprId) -> bool {
        match self.shader.exprs[place].kind {
            ExprKind::Variable(id) => matches!(
                self.shader.variables[id].qualifiers.storage,
                Storage::Buffer | Storage::Shared | Storage::TaskPayload
            ),
            ExprKind::Member(base, _) if matches!(self.ty(base), Type::Reference(_)) => true,
            ExprKind::Index(base, _) | ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => {
                self.is_in_memory(base)
            }
            _ => false,
        }
    }

    fn check_image(&mut self, builtin: Builtin, rule: Rule, argument: ExprId) -> Result<(), String> {
        use ImageFormat::{R32f, R32i, R32ui, R64i, R64ui};
        let flags = self.record_use(argument);
        let uniform = self.shader.root_variable(argument).map(|id| &self.shader.variables[id]);
        let is_parameter = uniform.is_some_and(|root| root.origin == Origin::Parameter);
        let uniform =
            uniform.filter(|root| root.origin == Origin::Global && self.shader.base_type(root.ty).is_opaque());
        // `None` where the format cannot be known, as for a parameter; `Some(None)` for a uniform that declares none.
        let format = uniform.map(|uniform| uniform.qualifiers.layout.format());
        let takes_any_format = self.language.has(Extension::EXT_shader_image_load_formatted);
        let need = match (rule, format) {
            (Rule::ImageRead | Rule::ImageAtomic, _) if flags.intersects(Flags::WRITEONLY) => "not be `writeonly`",
            (Rule::ImageWrite, _) if flags.intersects(Flags::READONLY) => "not be `readonly`",
            (Rule::ImageAtomic, _) if flags.intersects(Flags::READONLY) && builtin.effect() == Effect::WritesMemory => {
                "not be `readonly`"
            }
            // A heap's image is reached by its format, which a parameter does not have.
            (Rule::ImageAtomic, None) if is_parameter && self.language.has(Extension::EXT_descriptor_heap) => {
                "not be a parameter"
            }
            (Rule::ImageAtomic, Some(Some(R32f | R32i | R32ui | R64i | R64ui)) | None) => return Ok(()),
            (Rule::ImageAtomic, Some(Some(_))) => "have the format `r32i`, `r32ui` or `r32f`",
            (Rule::ImageRead | Rule::ImageAtomic, Some(None)) if !takes_any_format => "be declared with a format",
            _ => return Ok(()),
        };
        Err(need.into())
    }

    /// `debugPrintfEXT` or `abortEXT`, which take a string and then anything.
    pub(in crate::front::check) fn call_printf(
        &mut self,
        builtin: Builtin,
        arguments: &mut [ExprId],
        span: Span,
    ) -> ExprId {
        if !builtin.is_available(&self.language) {
            return self.unavailable_builtin(builtin, arguments, span);
        }
        let Some((format, values)) = arguments.split_first_mut() else {
            return self.fail(code::NO_OVERLOAD, span, "`debugPrintfEXT` needs a format string");
        };
        *format = self.coerce(*format, Type::String);
        for &mut value in values {
            self.read(value);
            if !matches!(self.ty(value), Type::Scalar(_) | Type::Vector(..) | Type::Reference(_) | Type::Error) {
                self.error(code::BAD_ARGUMENT, self.span(value), "only scalars and vectors can be printed");
            }
        }
        let kind = ExprKind::Builtin(builtin, self.shader.operands.add(arguments));
        self.add(
            Expr { kind, ty: Type::Void, precision: None, span },
            self.join_operands(arguments).0.join(ExprInfo::RUNTIME),
        )
    }

    pub(super) fn unavailable_builtin(&mut self, builtin: Builtin, arguments: &[ExprId], span: Span) -> ExprId {
        let (name, types) = (builtin.name(), Vec::from_iter(arguments.iter().map(|&argument| self.ty(argument))));
        let message = format!("`{name}` {}", builtin.closed_gate(&self.language).reason(&self.language));
        let synonym = Builtin::with_operation(builtin.operation())
            .filter(|_| builtin.lookup().is_some())
            .find(|other| other.is_available(&self.language) && other.signature(&self.language, &types).is_some());
        self.report(code::UNAVAILABLE, span, message).help =
            synonym.map(|synonym| format!("here it is called `{}`", synonym.name()));
        self.invalid(span)
    }

    /// The advice for a call that would fit if its integers were floats.
    pub(super) fn integer_argument_help(&self, builtin: Builtin, arguments: &[ExprId]) -> Option<String> {
        let as_float = |ty: Type| if ty.scalar() == Some(Scalar::Int) { ty.with_scalar(Scalar::Float) } else { ty };
        let types: Vec<_> = arguments.iter().map(|&argument| as_float(self.ty(argument))).collect();
        builtin.signature(&self.language, &types)?;
        let position = (0..types.len()).find(|&index| self.ty(arguments[index]) != types[index])?;
        Some(format!("for argument {}, {}", position + 1, self.conversion_help(arguments[position], types[position])?))
    }
}
