//! Overload resolution (GLSL 4.60, section 6.1).
//!
//! An exact match wins. Otherwise the winner is the one viable overload whose conversions are better than those of
//! every other; a version that does not rank conversions allows only one viable overload.

use crate::front::check::{Checker, Ident};
use crate::ir::{ExprId, FunctionId, Scalar, Storage, Type, VariableId};
use crate::language::builtins::{Builtin, Signature};
use crate::language::{Language, conversion};

/// A formal parameter, as resolution sees it: its type, and `in`, `out` or `inout`.
pub type Formal = (Type, Storage);

/// What a call resolves to.
#[derive(Clone, Copy)]
pub enum Callee {
    Function(FunctionId),
    Builtin(Builtin, Signature),
}

pub enum ResolveError {
    NoMatch,
    Ambiguous,
}

/// The viable overloads of one call.
struct Candidates {
    exact: Option<Callee>,
    inexact: Vec<Candidate>,
}

/// An overload that needs an implicit conversion.
struct Candidate {
    callee: Callee,
    formals: Vec<Formal>,
}

impl Candidates {
    /// Adds an overload, if it is viable. It has as many parameters as there are arguments.
    fn consider(&mut self, checker: &Checker, callee: &Callee, arguments: &[Type], formal: impl Fn(usize) -> Formal) {
        let mut is_exact = true;
        for (index, &argument) in arguments.iter().enumerate() {
            if formal(index).0 != argument {
                if !checker.is_passable(argument, formal(index)) {
                    return;
                }
                is_exact = false;
            }
        }
        if is_exact {
            self.exact = Some(*callee);
        } else {
            self.inexact.push(Candidate { callee: *callee, formals: (0..arguments.len()).map(formal).collect() });
        }
    }

    fn has_exact(&self) -> bool {
        self.exact.is_some()
    }

    /// The overload to call. Of several with the same parameters, the first hides the others.
    fn best(self, arguments: &[Type], language: &Language) -> Result<Callee, ResolveError> {
        if let Some(callee) = self.exact {
            return Ok(callee);
        }
        let [first, rest @ ..] = &self.inexact[..] else { return Err(ResolveError::NoMatch) };
        if rest.iter().all(|other| other.formals == first.formals) {
            return Ok(first.callee);
        }
        if !conversion::ranks_overloads(language) {
            return Err(ResolveError::Ambiguous);
        }
        // "Better" is only a partial order: one pass finds the only possible winner, and a second confirms it.
        let wins = |a: &Candidate, b: &Candidate| beats(&a.formals, &b.formals, arguments, language);
        let best = rest.iter().fold(first, |best, next| if wins(next, best) { next } else { best });
        let beats_all = self.inexact.iter().all(|other| other.formals == best.formals || wins(best, other));
        if beats_all { Ok(best.callee) } else { Err(ResolveError::Ambiguous) }
    }
}

/// Whether `a` takes some argument better than `b` does, and none worse.
fn beats(a: &[Formal], b: &[Formal], arguments: &[Type], language: &Language) -> bool {
    let any_better = |a: &[Formal], b: &[Formal]| {
        arguments.iter().zip(a.iter().zip(b)).any(|(&argument, (&a, &b))| {
            let conversions = conversion_for(argument, a).zip(conversion_for(argument, b));
            conversions.is_some_and(|(a, b)| conversion::is_better(a, b, language))
        })
    };
    any_better(a, b) && !any_better(b, a)
}

/// The conversion that passing a number takes, as `(from, to)`. An `out` parameter converts to its argument.
fn conversion_for(argument: Type, (parameter, direction): Formal) -> Option<(Scalar, Scalar)> {
    let (argument, parameter) = (argument.component()?, parameter.component()?);
    Some(if direction == Storage::In { (argument, parameter) } else { (parameter, argument) })
}

impl Checker<'_, '_> {
    /// Chooses among the functions named `ident` and the overloads of `builtin`, for arguments of these types.
    pub(in crate::front::check) fn resolve(
        &self,
        ident: Ident,
        builtin: Option<Builtin>,
        types: &[Type],
    ) -> Result<Callee, ResolveError> {
        let mut candidates = Candidates { exact: None, inexact: Vec::new() };
        // User-defined functions come first, so that one hides a built-in with the same parameters.
        for &id in self.overloads.of(ident.name) {
            let parameters = self.shader.functions[id].parameters.as_slice();
            if parameters.len() == types.len() && !candidates.has_exact() {
                candidates.consider(self, &Callee::Function(id), types, |index| self.formal(parameters[index]));
            }
        }
        if let Some(builtin) = builtin
            && !candidates.has_exact()
            && builtin.is_available(&self.language)
        {
            builtin.candidates(&self.language, types, &mut |signature| {
                if !candidates.has_exact() {
                    let formal = |index: usize| self.builtin_formal(&signature.parameters()[index], types[index]);
                    candidates.consider(self, &Callee::Builtin(builtin, *signature), types, formal);
                }
            });
        }
        candidates.best(types, &self.language)
    }

    pub(super) fn formal(&self, parameter: VariableId) -> Formal {
        let variable = &self.shader.variables[parameter];
        (variable.ty, variable.qualifiers.storage)
    }

    /// Whether an argument of this type can be passed as the parameter.
    pub(super) fn is_passable(&self, argument: Type, (parameter, direction): Formal) -> bool {
        match direction {
            Storage::In => conversion::type_converts(argument, parameter, &self.language),
            Storage::Out => conversion::type_converts(parameter, argument, &self.language),
            // `inout` would need a conversion in both directions, and no two types have that.
            _ => argument == parameter,
        }
    }

    /// Passes an argument that fits its parameter, and gives it converted.
    pub(in crate::front::check) fn pass(&mut self, argument: ExprId, (parameter, direction): Formal) -> ExprId {
        if !matches!(direction, Storage::Out) {
            self.read(argument);
        }
        if let Storage::In = direction {
            return self.convert(argument, parameter);
        }
        self.write(argument);
        argument
    }
}
