//! Access chains: a variable or value with the indices and swizzle that pick a part of it.
//!
//! `lvalue` builds them from expressions. Only one that starts in memory becomes an `OpAccessChain`.

use spirv::StorageClass;

use crate::back::spirv::module::{Id, ResultDecoration};
use crate::ir::memory::Standard;
use crate::ir::{Flags, Storage, Swizzle, Type, VariableId};

/// A variable or value, or a part of one. Its indices have been evaluated, and nothing has been read from it yet.
pub struct AccessChain {
    pub base: Base,
    pub indices: Vec<Id>,
    /// The type of what the indices lead to.
    pub ty: Type,
    pub swizzle: Option<Swizzle>,
    /// The qualifiers of the variable and of the members on the way.
    pub flags: Flags,
}

/// What an access chain starts from.
#[derive(Clone, Copy)]
pub enum Base {
    /// An r-value, which cannot be stored to.
    Value(Id),
    Ssa(VariableId),
    Memory(Memory),
}

/// The memory of a variable, or of the block behind a reference.
#[derive(Clone, Copy)]
pub struct Memory {
    pub pointer: Id,
    pub class: StorageClass,
    /// Whether invocations may differ in the descriptor that they pick.
    pub decoration: ResultDecoration,
    pub storage: Storage,
    /// Whether its contents stay the same while the shader runs, so that one load serves for all.
    pub is_read_only: bool,
    /// Behind a reference: the block's `buffer_reference_align`, and its layout.
    pub alignment: Option<(u32, Standard)>,
}

impl AccessChain {
    pub fn new(base: Base, ty: Type, flags: Flags) -> AccessChain {
        AccessChain { base, indices: Vec::new(), ty, swizzle: None, flags }
    }

    /// Its type, with the swizzle.
    pub fn selected_type(&self) -> Type {
        match (self.swizzle, self.ty.scalar()) {
            (Some(swizzle), Some(scalar)) => Type::vector(scalar, swizzle.lanes().len() as u8),
            _ => self.ty,
        }
    }

    /// Applies a swizzle after the one that it has.
    pub fn select(&mut self, mut lanes: Swizzle) {
        if let Some(inner) = self.swizzle {
            lanes =
                Swizzle::new(&lanes.lanes().iter().map(|&lane| inner.lanes()[usize::from(lane)]).collect::<Vec<_>>());
        }
        self.swizzle = Some(lanes);
    }

    /// The one component of a vector that it picks, if it does.
    pub fn single_lane(&self) -> Option<u8> {
        match (self.ty, self.swizzle.as_ref()?.lanes()) {
            (Type::Vector(..), &[lane]) => Some(lane),
            _ => None,
        }
    }
}
