//! Explains why a call fits no overload, or several.

use super::overload::ResolveError;
use crate::diagnostics::Label;
use crate::diagnostics::catalogue::check as code;
use crate::front::check::{Checker, Ident};
use crate::ir::*;
use crate::language::builtins::Builtin;
use crate::source::Span;

/// How many overloads an error lists.
const MAX_LISTED_OVERLOADS: usize = 6;

impl Checker<'_, '_> {
    /// The first argument that does not fit its parameter, and that parameter.
    pub(super) fn first_mismatch(&self, id: FunctionId, arguments: &[ExprId]) -> Option<(ExprId, VariableId)> {
        let mut pairs = arguments.iter().copied().zip(self.shader.functions[id].parameters.iter().copied());
        pairs.find(|&(argument, parameter)| !self.is_passable(self.ty(argument), self.formal(parameter)))
    }

    /// Says why the only function of its name does not take `arguments`.
    pub(super) fn report_mismatch(&mut self, ident: Ident, id: FunctionId, arguments: &[ExprId], span: Span) -> ExprId {
        let (name, count) = (self.quote(ident.name), self.shader.functions[id].parameters.len());
        match self.first_mismatch(id, arguments).filter(|_| count == arguments.len()) {
            Some((argument, parameter)) => {
                let Variable { ty, span: declared, .. } = self.shader.variables[parameter];
                if ty != Type::Error && self.ty(argument) != Type::Error {
                    let (wanted, found) = (self.quote_type(ty), self.quote_type(self.ty(argument)));
                    let message = format!("{name} takes {wanted} here, not {found}");
                    let (declared, help) = (self.context.locate(declared), self.conversion_help(argument, ty));
                    let diagnostic = self.report(code::NO_OVERLOAD, self.span(argument), message);
                    diagnostic.label(declared, "the parameter").help = help;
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
    pub(super) fn report_unresolved_call(
        &mut self,
        ident: Ident,
        builtin: Option<Builtin>,
        error: ResolveError,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let own = self.overloads.of(ident.name);
        let available_builtin = builtin.filter(|builtin| builtin.is_available(&self.language));
        match (own, builtin, available_builtin) {
            (&[only], _, None) => return self.report_mismatch(ident, only, arguments, span),
            ([], Some(builtin), None) => return self.unavailable_builtin(builtin, arguments, ident.span),
            _ => {}
        }
        // An overload whose declaration had an error may be the one that is meant.
        let mut parameters = own.iter().flat_map(|&id| &self.shader.functions[id].parameters);
        if parameters.any(|&parameter| self.shader.variables[parameter].ty == Type::Error) {
            return self.invalid(span);
        }
        let mut overloads: Vec<_> = own.iter().map(|&id| self.describe_function(id)).collect();
        overloads.extend(available_builtin.into_iter().flat_map(|builtin| builtin.describe_overloads(&self.language)));
        let types: Vec<_> =
            arguments.iter().map(|&argument| self.shader.type_name(self.ty(argument), self.context.names)).collect();
        let (name, types) = (self.quote(ident.name), types.join(", "));
        let (code, message, help) = match error {
            ResolveError::NoMatch => {
                let help = available_builtin.and_then(|builtin| self.integer_argument_help(builtin, arguments));
                (code::NO_OVERLOAD, format!("no overload of {name} takes `({types})`"), help)
            }
            ResolveError::Ambiguous => {
                let help = "convert the arguments to the types of the one that is meant".to_string();
                (code::AMBIGUOUS_CALL, format!("several overloads of {name} fit `({types})`"), Some(help))
            }
        };
        let more = overloads.len().saturating_sub(MAX_LISTED_OVERLOADS);
        let tail = if more > 0 { format!("\nand {more} more") } else { String::new() };
        overloads.truncate(MAX_LISTED_OVERLOADS);
        let suggestion =
            self.suggest_argument_type(ident, available_builtin, arguments).filter(|_| code == code::NO_OVERLOAD);
        let diagnostic = self.report(code, ident.span, message);
        diagnostic.note(format!("the overloads are\n{}{tail}", overloads.join("\n"))).help = help;
        diagnostic.labels.extend(suggestion);
        self.invalid(span)
    }

    /// A label on the last argument that alone keeps the call from resolving, with a type that would fit there.
    fn suggest_argument_type(&self, ident: Ident, builtin: Option<Builtin>, arguments: &[ExprId]) -> Option<Label> {
        // Each trial resolves the call again, so the work grows quickly with the number of arguments.
        const MAX_ARGUMENTS: usize = 16;
        if arguments.len() > MAX_ARGUMENTS {
            return None;
        }
        let given = Vec::from_iter(arguments.iter().map(|&argument| self.ty(argument)));
        let scalars = [Scalar::Float, Scalar::Int, Scalar::Uint, Scalar::Bool];
        let common = scalars.map(|scalar| [1, 2, 3, 4].map(|size| Type::vector(scalar, size)));
        for index in (0..given.len()).rev() {
            let mut trial = given.clone();
            for &ty in given.iter().chain(common.as_flattened()) {
                trial[index] = ty;
                if self.resolve(ident, builtin, &trial).is_ok() {
                    let location = self.context.locate(self.span(arguments[index]));
                    return Some(Label { location, message: format!("{} would fit here", self.quote_type(ty)) });
                }
            }
        }
        None
    }

    fn describe_function(&self, id: FunctionId) -> String {
        let (function, type_name) = (&self.shader.functions[id], |ty| self.shader.type_name(ty, self.context.names));
        let parameters = function.parameters.iter().map(|&parameter| match self.formal(parameter) {
            (ty, Storage::In) => type_name(ty),
            (ty, direction) => format!("{} {}", direction.keyword(), type_name(ty)),
        });
        let parameters = parameters.collect::<Vec<_>>().join(", ");
        format!("{} {}({parameters})", type_name(function.result), self.context.text(function.name))
    }
}
