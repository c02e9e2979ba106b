//! Calls: name lookup, and passing arguments to user-defined functions (GLSL 4.60, section 6.1).

use super::narrow::is_narrow;
use super::overload::Callee;
use crate::diagnostics::catalogue::check as code;
use crate::front::check::names::NameKind;
use crate::front::check::scope::Symbol;
use crate::front::check::state::ExprInfo;
use crate::front::check::{Checker, Ident};
use crate::ir::*;
use crate::language::builtins::{Builtin, Operation};
use crate::source::Span;

impl Checker<'_, '_> {
    /// `ident(arguments)`, where `ident` is no type.
    pub fn call(&mut self, ident: Ident, arguments: &mut [ExprId], span: Span) -> ExprId {
        // Find the built-in function that takes part in overload resolution, if one does.
        let symbol = self.scopes.get(ident.name).symbol;
        let builtin = match symbol {
            Symbol::Builtin(builtin) => Some(builtin),
            Symbol::Unbound if let Some(builtin) = self.builtin_named(ident) => Some(builtin),
            // The name may still have overloads, from prototypes in other functions, but those are out of scope.
            Symbol::Unbound => {
                return match self.builtin_type(ident.name, ident.span) {
                    Some(ty) => self.construct(ty, arguments, span),
                    None => self.not_callable(ident, span),
                };
            }
            Symbol::Function if self.language.is_es() || self.is_vulkan() => self.builtin_named(ident),
            // In desktop OpenGL a function hides all the built-in overloads of its name (section 4.2).
            Symbol::Function => None,
            Symbol::Variable(id) if matches!(self.shader.variables[id].ty, Type::Subroutine(_)) => {
                let uniform = self.variable_expr(id, ident.span);
                return self.call_subroutine(uniform, arguments, span);
            }
            _ if !self.has_function_namespace() => return self.not_callable(ident, span),
            // In GLSL 1.10 a variable of the same name hides no function.
            _ if self.overloads.of(ident.name).is_empty() => self.builtin_named(ident),
            _ => None,
        };
        if builtin.is_none() && self.overloads.of(ident.name).is_empty() {
            return self.not_callable(ident, span);
        }
        if let Some(builtin) = builtin
            && let Operation::Printf = builtin.operation()
        {
            // It takes any number of arguments, so it has no overloads to resolve.
            return self.call_printf(builtin, arguments, span);
        }
        let mut types = std::mem::take(&mut self.argument_types);
        types.clear();
        for &argument in &*arguments {
            types.push(self.ty(argument));
        }
        let call = match self.resolve(ident, builtin, &types) {
            Ok(Callee::Function(id)) => self.call_function(id, arguments, span),
            Ok(Callee::Builtin(builtin, signature)) if is_narrow(builtin, signature.result) => {
                self.call_narrow(builtin, &signature, arguments, span)
            }
            Ok(Callee::Builtin(builtin, signature)) => self.call_builtin(builtin, &signature, arguments, span),
            Err(_) if types.contains(&Type::Error) => self.invalid(span),
            Err(_) if let Some(call) = builtin.and_then(|builtin| self.call_spirv(builtin, arguments, span)) => call,
            Err(error) => self.report_unresolved_call(ident, builtin, error, arguments, span),
        };
        self.argument_types = types;
        call
    }

    fn builtin_named(&mut self, ident: Ident) -> Option<Builtin> {
        let builtin = Builtin::from_name(self.context.text(ident.name))?;
        if let Symbol::Unbound = self.scopes.get(ident.name).symbol {
            self.scopes.bind_builtin(ident.name, Symbol::Builtin(builtin), ident.span);
        }
        Some(builtin)
    }

    fn not_callable(&mut self, ident: Ident, span: Span) -> ExprId {
        self.wrong_name(ident, NameKind::Function);
        self.invalid(span)
    }

    fn call_function(&mut self, id: FunctionId, arguments: &mut [ExprId], span: Span) -> ExprId {
        self.pass_all(id, arguments);
        let kind = ExprKind::Call(id, self.shader.operands.add(arguments));
        self.finish_call(id, kind, arguments, span)
    }

    fn finish_call(&mut self, id: FunctionId, kind: ExprKind, operands: &[ExprId], span: Span) -> ExprId {
        let function = &self.shader.functions[id];
        let expr = Expr { kind, ty: function.result, precision: function.qualifiers.precision, span };
        self.add(expr, self.join_operands(operands).0.join(ExprInfo::RUNTIME))
    }

    fn pass_all(&mut self, id: FunctionId, arguments: &mut [ExprId]) {
        for (index, argument) in arguments.iter_mut().enumerate() {
            let parameter = self.shader.functions[id].parameters[index];
            let flags = self.shader.variables[parameter].qualifiers.flags;
            if let Role::Instruction(_) = self.shader.functions[id].role
                && flags.intersects(Flags::BY_REFERENCE)
            {
                self.take_address(*argument);
                continue;
            } else if flags.intersects(Flags::LITERAL) {
                if self.constancy(*argument) != Constancy::Fixed {
                    self.error(
                        code::NOT_CONSTANT,
                        self.span(*argument),
                        "a `spirv_literal` must be a constant that is not specialized",
                    );
                }
            } else if self.shader.base_type(self.ty(*argument)).is_opaque() {
                self.check_handle_argument(*argument, parameter);
            }
            *argument = self.pass(*argument, self.formal(parameter));
        }
    }

    /// A parameter must keep every memory qualifier of an image argument, except `restrict` (section 4.10).
    fn check_handle_argument(&mut self, argument: ExprId, parameter: VariableId) {
        let Variable { ref qualifiers, span: declared, .. } = self.shader.variables[parameter];
        let kept = qualifiers.flags | Flags::RESTRICT;
        let dropped = ((self.record_use(argument) & Flags::MEMORY) - kept).keywords().next();
        let message = match (dropped, self.shader.exprs[argument].kind) {
            (Some(word), _) => format!("this image is `{word}`, and the parameter is not"),
            (_, ExprKind::Construct(_)) if self.is_vulkan() && self.ty(argument) != Type::AccelerationStructure => {
                "a sampler must be constructed where it is sampled".into()
            }
            _ => return,
        };
        self.conflict(code::BAD_ARGUMENT, self.span(argument), message, (declared, "the parameter"));
    }

    /// `callee(arguments)`, where `callee` must be a subroutine uniform or an element of one.
    pub fn call_subroutine(&mut self, callee: ExprId, arguments: &mut [ExprId], span: Span) -> ExprId {
        self.read(callee);
        let id = match self.ty(callee) {
            Type::Subroutine(id) if self.shader.functions[id].role == Role::SubroutineType => id,
            Type::Error => return callee,
            ty => return self.fail(code::BAD_OPERAND, span, format!("{} cannot be called", self.quote_type(ty))),
        };
        let parameters = &self.shader.functions[id].parameters;
        if parameters.len() != arguments.len() || self.first_mismatch(id, arguments).is_some() {
            let ident = Ident { name: self.shader.functions[id].name, span: self.span(callee) };
            return self.report_mismatch(ident, id, arguments, span);
        }
        self.pass_all(id, arguments);
        let operands = [&[callee], &*arguments].concat();
        let kind = ExprKind::CallSubroutine(self.shader.operands.add(&operands));
        self.finish_call(id, kind, &operands, span)
    }

    /// `nonuniformEXT(value)`
    pub fn nonuniform(&mut self, arguments: &[ExprId], span: Span) -> ExprId {
        let &[value] = arguments else {
            return self.fail(code::NO_OVERLOAD, span, "`nonuniformEXT` takes one argument");
        };
        self.record_use(value);
        let Some(builtin) = Builtin::with_operation(Operation::Nonuniform).next() else { return self.invalid(span) };
        let kind = ExprKind::Builtin(builtin, self.shader.operands.add(arguments));
        self.add(Expr { kind, span, ..self.shader.exprs[value] }, self.info(value).join(ExprInfo::RUNTIME))
    }
}
