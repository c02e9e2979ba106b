//! One overload of a built-in function, with concrete types.

use crate::language::qualifiers::{Precision, Storage};
use crate::language::types::Type;

/// The most that a built-in takes: `hitObjectTraceMotionReorderExecuteEXT`, with a hint.
const MAX_PARAMETERS: usize = 15;

/// One overload of a built-in function.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    /// The type that it returns.
    pub result: Type,
    /// Where the result's precision comes from.
    pub precision: ResultPrecision,
    parameters: [Parameter; MAX_PARAMETERS],
    count: usize,
}

/// A parameter of a built-in function.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// Its type; under [`Rule::GatherOffsets`] and [`Rule::Triangle`], that of an element.
    pub ty: Type,
    /// `In`, `Out` or `InOut`.
    pub storage: Storage,
    /// What the argument must be, beyond its type.
    pub rule: Rule,
}

/// What an argument of a built-in function must be, beyond its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Anything.
    None,
    /// A constant expression.
    Constant,
    /// A constant within the device's range of texel offsets.
    TexelOffset,
    /// A constant, unless `gpu_shader5` is on.
    GatherOffset,
    /// A constant array of four.
    GatherOffsets,
    /// A constant from 0 to 3.
    Component,
    /// An input of the stage, or part of one.
    Interpolant,
    /// A buffer or shared l-value of the exact type.
    Memory,
    /// An image with any memory qualifiers.
    ImageQuery,
    /// An image that is not `writeonly`.
    ImageRead,
    /// An image that is not `readonly`.
    ImageWrite,
    /// An image that can be read and written, in a format that atomics work on.
    ImageAtomic,
    /// An array of three that the function writes.
    Triangle,
    /// A constant, which is the location of a variable with this storage or with its incoming counterpart.
    Location(Storage),
}

/// Where the precision of a built-in function's result comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultPrecision {
    /// The highest among the arguments.
    Arguments,
    /// That of the first argument, such as a sampler.
    FirstArgument,
    /// The specification states it.
    Fixed(Precision),
}

impl Signature {
    /// A signature with no parameters yet.
    pub(super) fn returning(result: Type, precision: ResultPrecision) -> Signature {
        const UNUSED: [Parameter; MAX_PARAMETERS] =
            [Parameter { ty: Type::Void, storage: Storage::In, rule: Rule::None }; MAX_PARAMETERS];
        Signature { result, precision, parameters: UNUSED, count: 0 }
    }

    /// Its parameters, in order.
    pub fn parameters(&self) -> &[Parameter] {
        self.parameters.split_at(self.count).0
    }

    pub(super) fn arity(&self) -> usize {
        self.count
    }

    pub(super) fn push(&mut self, ty: Type, storage: Storage, rule: Rule) {
        self.parameters[self.count] = Parameter { ty, storage, rule };
        self.count += 1;
    }

    /// Adds an `in` parameter.
    pub(super) fn input(&mut self, ty: Type) {
        self.push(ty, Storage::In, Rule::None);
    }

    /// Adds an `in` parameter with a rule.
    pub(super) fn ruled(&mut self, ty: Type, rule: Rule) {
        self.push(ty, Storage::In, rule);
    }

    /// The prototype of a function called `name` with this signature.
    pub fn prototype(&self, name: &str) -> String {
        let describe = |parameter: &Parameter| match parameter {
            Parameter { ty, rule: Rule::GatherOffsets, .. } => format!("{ty}[4]"),
            Parameter { ty, rule: Rule::Triangle, .. } => format!("out {ty}[3]"),
            Parameter { ty, storage: Storage::In, .. } => ty.to_string(),
            Parameter { ty, storage, .. } => format!("{} {ty}", storage.keyword()),
        };
        let parameters: Vec<_> = self.parameters().iter().map(describe).collect();
        format!("{} {name}({})", self.result, parameters.join(", "))
    }
}
