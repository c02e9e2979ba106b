//! Choosing among overloads (GLSL 4.60, section 6.1.1).

use crate::check::Checker;
use crate::ir::{ExprId, Storage, Type};
use crate::language::{conversion, feature};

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
        } else if let slots = (0..arguments.len()).map(slot).collect()
            && !self.near.iter().any(|known| known.1 == slots)
        {
            self.near.push((*overload, slots));
        }
    }

    pub fn winner(self, checker: &Checker, arguments: &[Type]) -> Result<T, Loss> {
        match (self.exact, &self.near[..]) {
            (Some(overload), _) | (None, &[(overload, _)]) => Ok(overload),
            (None, []) => Err(Loss::NoneFits),
            (None, near) => {
                let beats_all = |one: &&(T, Vec<Slot>)| {
                    near.iter().all(|other| std::ptr::eq(*one, other) || beats(&one.1, &other.1, arguments))
                };
                let best = near.iter().find(beats_all).filter(|_| checker.ranks_overloads());
                best.map(|best| best.0).ok_or(Loss::Ambiguous)
            }
        }
    }
}

/// Whether `a` takes some argument better than `b` does, and none worse.
fn beats(a: &[Slot], b: &[Slot], arguments: &[Type]) -> bool {
    let any_better =
        |a: &[Slot], b: &[Slot]| (0..arguments.len()).any(|index| is_better(arguments[index], a[index], b[index]));
    any_better(a, b) && !any_better(b, a)
}

fn is_better(argument: Type, a: Slot, b: Slot) -> bool {
    match (argument.scalar(), a.0.scalar(), b.0.scalar()) {
        (Some(own), Some(x), Some(y)) if a.1 == Storage::In && b.1 == Storage::In => conversion::is_better(own, x, y),
        // A result converts from the parameter, so there a float is nearer to a double than an integer is.
        (Some(own), Some(x), Some(y)) => y != own && (x == own || x.is_float() && !y.is_float()),
        _ => false,
    }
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

    fn ranks_overloads(&self) -> bool {
        self.allows(&feature::RANKED_OVERLOADS)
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
