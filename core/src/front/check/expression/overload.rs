//! Choosing among overloads (GLSL 4.60, section 6.1.1).

use crate::front::check::Checker;
use crate::ir::{ExprId, Scalar, Storage, Type};
use crate::language::{Language, conversion};

/// The type and the direction of a parameter.
pub type Slot = (Type, Storage);

/// Keeps the overloads that fit a call, as they are offered one by one.
pub struct Contest<T> {
    exact: Option<T>,
    /// Those that need conversions.
    near: Vec<(T, Vec<Slot>)>,
}

/// Why no overload wins.
pub enum Loss {
    NoneFits,
    Ambiguous,
}

impl<T: Copy> Contest<T> {
    pub fn new() -> Self {
        Contest { exact: None, near: Vec::new() }
    }

    #[inline(always)]
    pub fn is_decided(&self) -> bool {
        self.exact.is_some()
    }

    /// Offers an overload that has as many parameters as there are arguments.
    #[inline(always)]
    pub fn offer(&mut self, checker: &Checker, overload: &T, arguments: &[Type], slot: impl Fn(usize) -> Slot) {
        let (mut index, mut is_exact) = (0, true);
        while index < arguments.len() {
            if slot(index).0 != arguments[index] {
                if !checker.passes(arguments[index], slot(index)) {
                    return;
                }
                is_exact = false;
            }
            index += 1;
        }
        if is_exact {
            self.exact = Some(*overload);
        } else {
            self.near.push((*overload, (0..arguments.len()).map(slot).collect()));
        }
    }

    /// The overload to call. Of several with the same parameters, the first offered hides the others.
    pub fn winner(self, checker: &Checker, arguments: &[Type]) -> Result<T, Loss> {
        match (self.exact, &self.near[..]) {
            (Some(overload), _) => Ok(overload),
            (None, [first, rest @ ..]) if rest.iter().all(|other| other.1 == first.1) => Ok(first.0),
            (None, []) => Err(Loss::NoneFits),
            (None, _) if !conversion::ranks_overloads(&checker.language) => Err(Loss::Ambiguous),
            (None, near @ [first, ..]) => {
                // An overload that beats all the others is the last one left after a round of duels.
                let wins = |a: &(T, Vec<Slot>), b: &(T, Vec<Slot>)| beats(&a.1, &b.1, arguments, &checker.language);
                let best = near.iter().fold(first, |best, next| if wins(next, best) { next } else { best });
                let beats_all = near.iter().all(|other| other.1 == best.1 || wins(best, other));
                if beats_all { Ok(best.0) } else { Err(Loss::Ambiguous) }
            }
        }
    }
}

/// Whether `a` takes some argument better than `b` does, and none worse.
fn beats(a: &[Slot], b: &[Slot], arguments: &[Type], language: &Language) -> bool {
    let any_better = |a: &[Slot], b: &[Slot]| {
        arguments.iter().zip(a.iter().zip(b)).any(|(&argument, (&a, &b))| {
            let conversions = conversion_for(argument, a).zip(conversion_for(argument, b));
            conversions.is_some_and(|(a, b)| conversion::is_better(a, b, language))
        })
    };
    any_better(a, b) && !any_better(b, a)
}

/// The conversion that passing a number takes, as `(from, to)`. A result converts from the parameter.
fn conversion_for(argument: Type, (parameter, direction): Slot) -> Option<(Scalar, Scalar)> {
    let (argument, parameter) = (argument.scalar()?, parameter.scalar()?);
    Some(if direction == Storage::In { (argument, parameter) } else { (parameter, argument) })
}

impl Checker<'_, '_> {
    /// Whether an argument of this type can be passed as the parameter.
    pub(super) fn passes(&self, argument: Type, (parameter, direction): Slot) -> bool {
        match direction {
            Storage::In => conversion::type_converts(argument, parameter, &self.language),
            Storage::Out => conversion::type_converts(parameter, argument, &self.language),
            _ => argument == parameter,
        }
    }

    /// Passes an argument that fits its parameter, and gives it converted.
    pub(super) fn pass(&mut self, argument: ExprId, (parameter, direction): Slot) -> ExprId {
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
