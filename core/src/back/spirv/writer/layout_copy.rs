//! Copies a value between two representations of its type, part by part. A struct in a buffer and the same struct as a
//! value are different types in SPIR-V, and before 1.4 no instruction converts between them.
//!
//! ```glsl
//! buf.flag
//! // becomes, for a `bool` in a buffer,
//! %1 = OpLoad %uint %pointer
//! %2 = OpINotEqual %bool %1 %uint_0
//! ```

use spirv::Op;

use super::Writer;
use crate::back::spirv::module::{Id, Need, TOO_LARGE};
use crate::ir::{Scalar, Type};

/// The most components that are copied one by one from one layout to another.
const MAX_COPIED: usize = 1 << 16;

impl Writer<'_> {
    /// `value`, whose GLSL type is `ty`, in another representation of that type.
    pub(super) fn copy_as(&mut self, value: Id, target: Id, ty: Type) -> Id {
        if self.module.type_of(value) == target {
            value
        } else if self.shader.component_count(ty) > MAX_COPIED {
            self.placeholder(target, TOO_LARGE)
        } else {
            self.restructure(value, target)
        }
    }

    fn restructure(&mut self, value: Id, target: Id) -> Id {
        let source = self.module.type_of(value);
        if source == target {
            return value;
        }
        match self.module.op(target) {
            Op::TypeBool | Op::TypeInt | Op::TypeVector => self.restructure_number(value, target),
            _ => {
                let Some(count) = self.module.part_count(target) else {
                    return self
                        .placeholder(target, Need::Missing("copies of whole arrays whose length is specialized"));
                };
                let copy_part = |index| {
                    let part = self.module.extract(value, index);
                    self.restructure(part, self.module.part_type(target, index))
                };
                let parts: Vec<Id> = (0..count).map(copy_part).collect();
                self.module.construct(target, &parts)
            }
        }
    }

    /// Between booleans and the integers that store them, and from a mask of four words to one of 64 bits.
    fn restructure_number(&mut self, value: Id, target: Id) -> Id {
        let size = self.module.width(value) as u8;
        let (bools, words) = (Type::vector(Scalar::Bool, size), Type::vector(Scalar::Uint, size));
        if target == self.ty(bools) {
            self.convert(value, words, bools)
        } else if target == self.ty(words) {
            self.convert(value, bools, words)
        } else {
            self.low_64_bits(value)
        }
    }

    /// The first two of the four words of a subgroup mask, as one number.
    pub(super) fn low_64_bits(&mut self, mask: Id) -> Id {
        let words = self.module.truncate(mask, 2);
        self.compute(Op::Bitcast, Type::Scalar(Scalar::Uint64), &[words])
    }
}
