//! Calls: finding the function, and passing arguments to the author's own (GLSL 4.60, section 6.1).

use super::Facts;
use super::narrow::is_narrow;
use super::overload::{Contest, Loss, Slot};
use crate::diagnostics::Label;
use crate::diagnostics::catalogue::check as code;
use crate::front::check::names::Wanted;
use crate::front::check::scope::Symbol;
use crate::front::check::{Checker, Ident};
use crate::ir::*;
use crate::language::builtins::Builtin;
use crate::language::builtins::Operation;
use crate::source::Span;

/// How many overloads an error lists.
const LISTED: usize = 6;

/// What a call resolves to.
#[derive(Clone, Copy)]
pub enum Callee {
    Function(FunctionId),
    Builtin(Builtin, crate::language::builtins::Signature),
}

impl Checker<'_, '_> {
    /// `ident(arguments)`, where `ident` is no type.
    pub fn call(&mut self, ident: Ident, arguments: &mut [ExprId], span: Span) -> ExprId {
        let builtin = match self.scopes.get(ident.name).symbol {
            Symbol::Builtin(builtin) => Some(builtin),
            // The overloads of a name that is out of scope come from prototypes in other functions.
            Symbol::Unbound => match self.builtin_named(ident) {
                None => {
                    return match self.builtin_type(ident.name, ident.span) {
                        Some(ty) => self.construct(ty, arguments, span),
                        None => self.not_callable(ident, span),
                    };
                }
                builtin => builtin,
            },
            Symbol::Function if self.language.is_es() || self.is_vulkan() => self.builtin_named(ident),
            Symbol::Function => None,
            Symbol::Variable(id) if matches!(self.shader.variables[id].ty, Type::Subroutine(_)) => {
                let uniform = self.variable_expr(id, ident.span);
                return self.call_through(uniform, arguments, span);
            }
            _ if self.has_function_namespace() && self.overloads.of(ident.name).is_empty() => self.builtin_named(ident),
            _ if self.has_function_namespace() => None,
            _ => return self.not_callable(ident, span),
        };
        if builtin.is_none() && self.overloads.of(ident.name).is_empty() {
            return self.not_callable(ident, span);
        }
        let mut types = std::mem::take(&mut self.argument_types);
        types.clear();
        for index in 0..arguments.len() {
            types.push(self.ty(arguments[index]));
        }
        let call = match self.resolve(ident, builtin, &types) {
            _ if let Some(builtin) = builtin
                && let Operation::Printf = builtin.operation() =>
            {
                self.call_printf(builtin, arguments, span)
            }
            Ok(Callee::Function(id)) => self.call_function(id, arguments, span),
            Ok(Callee::Builtin(builtin, signature)) if is_narrow(builtin, signature.result) => {
                self.call_narrow(builtin, &signature, arguments, span)
            }
            Ok(Callee::Builtin(builtin, signature)) => self.call_builtin(builtin, &signature, arguments, span),
            Err(_) if types.contains(&Type::Error) => self.invalid(span),
            Err(loss) => self.no_overload(ident, builtin, loss, arguments, span),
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
        self.wrong_name(ident, Wanted::Function);
        self.invalid(span)
    }

    fn resolve(&self, ident: Ident, builtin: Option<Builtin>, types: &[Type]) -> Result<Callee, Loss> {
        let mut contest = Contest::new();
        for &id in self.overloads.of(ident.name) {
            let parameters = self.shader.functions[id].parameters.as_slice();
            if parameters.len() == types.len() && !contest.is_decided() {
                contest.offer(self, &Callee::Function(id), types, |index| self.slot(parameters[index]));
            }
        }
        if let Some(builtin) = builtin.filter(|builtin| !contest.is_decided() && builtin.is_available(&self.language)) {
            builtin.candidates(&self.language, types, &mut |signature| {
                if !contest.is_decided() {
                    let slot = |index: usize| self.builtin_slot(&signature.parameters()[index], types[index]);
                    contest.offer(self, &Callee::Builtin(builtin, *signature), types, slot);
                }
            });
        }
        contest.winner(self, types)
    }

    #[inline(always)]
    fn slot(&self, parameter: VariableId) -> Slot {
        let variable = &self.shader.variables[parameter];
        (variable.ty, variable.qualifiers.storage)
    }

    fn call_function(&mut self, id: FunctionId, arguments: &mut [ExprId], span: Span) -> ExprId {
        self.pass_all(id, arguments);
        let kind = ExprKind::Call(id, self.shader.operands.add(arguments));
        self.finish_call(id, kind, arguments, span)
    }

    fn finish_call(&mut self, id: FunctionId, kind: ExprKind, operands: &[ExprId], span: Span) -> ExprId {
        let function = &self.shader.functions[id];
        let expr = Expr { kind, ty: function.result, precision: function.qualifiers.precision, span };
        self.add(expr, self.of_all(operands).0.and(Facts::RUNTIME))
    }

    fn pass_all(&mut self, id: FunctionId, arguments: &mut [ExprId]) {
        for index in 0..arguments.len() {
            let parameter = self.shader.functions[id].parameters.as_slice()[index];
            if self.shader.base_type(self.ty(arguments[index])).is_opaque() {
                self.check_handle_argument(arguments[index], parameter);
            }
            arguments[index] = self.pass(arguments[index], self.slot(parameter));
        }
    }

    fn check_handle_argument(&mut self, argument: ExprId, parameter: VariableId) {
        let Variable { ref qualifiers, span: declared, .. } = self.shader.variables[parameter];
        let kept = qualifiers.flags | Flags::RESTRICT;
        let dropped = ((self.mention(argument) & Flags::MEMORY) - kept).keywords().next();
        let message = match (dropped, self.shader.exprs[argument].kind) {
            (Some(word), _) => format!("this image is `{word}`, and the parameter is not"),
            (_, ExprKind::Construct(_)) if self.is_vulkan() => {
                "a sampler must be constructed where it is sampled".into()
            }
            _ => return,
        };
        self.conflict(code::BAD_ARGUMENT, self.span(argument), message, (declared, "the parameter"));
    }

    /// `callee(arguments)`, where `callee` must be a subroutine uniform or an element of one.
    pub fn call_through(&mut self, callee: ExprId, arguments: &mut [ExprId], span: Span) -> ExprId {
        self.read(callee);
        let id = match self.ty(callee) {
            Type::Subroutine(id) => id,
            Type::Error => return callee,
            ty => return self.fail(code::BAD_OPERAND, span, format!("{} cannot be called", self.quote_type(ty))),
        };
        let parameters = &self.shader.functions[id].parameters;
        if parameters.len() != arguments.len() || self.first_misfit(id, arguments).is_some() {
            let ident = Ident { name: self.shader.functions[id].name, span: self.span(callee) };
            return self.report_misfit(ident, id, arguments, span);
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
        self.mention(value);
        let Some(builtin) = Builtin::doing(Operation::Nonuniform).next() else { return self.invalid(span) };
        let kind = ExprKind::Builtin(builtin, self.shader.operands.add(arguments));
        self.add(Expr { kind, span, ..self.shader.exprs[value] }, self.facts(value).and(Facts::RUNTIME))
    }

    /// The first argument that does not fit its parameter, and that parameter.
    fn first_misfit(&self, id: FunctionId, arguments: &[ExprId]) -> Option<(ExprId, VariableId)> {
        let mut pairs = arguments.iter().copied().zip(self.shader.functions[id].parameters.iter().copied());
        pairs.find(|&(argument, parameter)| !self.passes(self.ty(argument), self.slot(parameter)))
    }

    /// Says why the only function of its name does not take `arguments`.
    fn report_misfit(&mut self, ident: Ident, id: FunctionId, arguments: &[ExprId], span: Span) -> ExprId {
        let (name, count) = (self.quote(ident.name), self.shader.functions[id].parameters.len());
        match self.first_misfit(id, arguments).filter(|_| count == arguments.len()) {
            Some((argument, parameter)) => {
                let Variable { ty, span: declared, .. } = self.shader.variables[parameter];
                if ty != Type::Error && self.ty(argument) != Type::Error {
                    let message = format!(
                        "{name} takes {} here, not {}",
                        self.quote_type(ty),
                        self.quote_type(self.ty(argument))
                    );
                    let (declared, help) = (self.context.locate(declared), self.conversion_help(argument, ty));
                    self.report(code::NO_OVERLOAD, self.span(argument), message)
                        .label(declared, "the parameter")
                        .help = help;
                }
            }
            None => {
                let plural = if count == 1 { "" } else { "s" };
                let message = format!("{name} takes {count} argument{plural}, and gets {}", arguments.len());
                self.conflict(code::NO_OVERLOAD, span, message, (self.shader.functions[id].span, "declared here"));
            }
        }
        self.invalid(span)
    }

    #[cold]
    fn no_overload(
        &mut self,
        ident: Ident,
        builtin: Option<Builtin>,
        loss: Loss,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let own = self.overloads.of(ident.name);
        let open_builtin = builtin.filter(|builtin| builtin.is_available(&self.language));
        match (own, builtin, open_builtin) {
            (&[only], _, None) => return self.report_misfit(ident, only, arguments, span),
            ([], Some(builtin), None) => return self.unavailable_builtin(builtin, ident.span),
            _ if own
                .iter()
                .flat_map(|&id| &self.shader.functions[id].parameters)
                .any(|&it| self.slot(it).0 == Type::Error) =>
            {
                return self.invalid(span);
            }
            _ => {}
        }
        let mut overloads: Vec<_> = own.iter().map(|&id| self.describe_function(id)).collect();
        overloads.extend(open_builtin.into_iter().flat_map(|builtin| builtin.describe_overloads(&self.language)));
        let types: Vec<_> =
            arguments.iter().map(|&it| self.shader.type_name(self.ty(it), self.context.names)).collect();
        let (name, types) = (self.quote(ident.name), types.join(", "));
        let (code, message, help) = match loss {
            Loss::NoneFits => {
                let help = open_builtin.and_then(|builtin| self.integer_argument_help(builtin, arguments));
                (code::NO_OVERLOAD, format!("no overload of {name} takes `({types})`"), help)
            }
            Loss::Ambiguous => {
                let help = "convert the arguments to the types of the one that is meant".to_string();
                (code::AMBIGUOUS_CALL, format!("several overloads of {name} fit `({types})`"), Some(help))
            }
        };
        let more = overloads.len().saturating_sub(LISTED);
        let tail = if more > 0 { format!("\nand {more} more") } else { String::new() };
        overloads.truncate(LISTED);
        let culprit = self.culprit(ident, open_builtin, arguments).filter(|_| code == code::NO_OVERLOAD);
        let diagnostic = self.report(code, ident.span, message);
        diagnostic.note(format!("the overloads are\n{}{tail}", overloads.join("\n"))).help = help;
        diagnostic.labels.extend(culprit);
        self.invalid(span)
    }

    /// The last argument that alone stands in the way of a call, with a type that would do.
    fn culprit(&self, ident: Ident, builtin: Option<Builtin>, arguments: &[ExprId]) -> Option<Label> {
        const MOST_ARGUMENTS: usize = 16;
        let given = Vec::from_iter(arguments.iter().map(|&it| self.ty(it)));
        let common = [Scalar::Float, Scalar::Int, Scalar::Uint, Scalar::Bool]
            .map(|it| [1, 2, 3, 4].map(|size| Type::vector(it, size)));
        (0..given.len()).rev().filter(|_| given.len() <= MOST_ARGUMENTS).find_map(|index| {
            let fits = |ty: &&Type| {
                self.resolve(ident, builtin, &[&given[..index], &[**ty], &given[index + 1..]].concat()).is_ok()
            };
            let ty = given.iter().chain(common.as_flattened()).find(fits)?;
            let location = self.context.locate(self.span(arguments[index]));
            Some(Label { location, message: format!("{} would fit here", self.quote_type(*ty)) })
        })
    }

    fn describe_function(&self, id: FunctionId) -> String {
        let (function, type_name) = (&self.shader.functions[id], |ty| self.shader.type_name(ty, self.context.names));
        let parameters = function.parameters.iter().map(|&parameter| match self.slot(parameter) {
            (ty, Storage::In) => type_name(ty),
            (ty, direction) => format!("{} {}", direction.keyword(), type_name(ty)),
        });
        let parameters = parameters.collect::<Vec<_>>().join(", ");
        format!("{} {}({parameters})", type_name(function.result), self.context.text(function.name))
    }
}
