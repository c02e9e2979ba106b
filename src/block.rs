//! The structs that stand for a whole block, and typed handles to their parts.

use core::marker::PhantomData;
use core::ops::Range;

use crate::Module;
use crate::bytes::{self, Writer};
use crate::reflect::{self, Placement, Variable};
use crate::visit::{Fields, Value, Visitor, Walk};

/// A struct with a table of its fields: a block, the push constants, `Uniforms` or `Specialization`.
///
/// Bytes are in the machine's own order, as graphics APIs take them.
#[diagnostic::on_unimplemented(
    note = "for a type of your own, one module must say `structs = {{ Name = impl {Self} }}`, which gives it that module's layout"
)]
pub trait Block: Value<Self::Module> {
    /// The module that declares it.
    type Module;
    /// `[u8; BYTE_SIZE]`.
    type Bytes: Bytes;
    /// The type and place of each member.
    const FIELDS: &'static [Variable];
    /// Its size in a buffer, up to the start of its runtime array if it has one.
    const BYTE_SIZE: usize = size_of::<Self::Bytes>();

    /// Its bytes, with zeros for padding.
    #[inline(always)]
    fn to_bytes(&self) -> Self::Bytes {
        let mut bytes = Self::Bytes::ZERO;
        self.write_bytes(bytes.as_mut());
        bytes
    }

    /// Writes it at the start of `bytes`, such as a mapped buffer, and leaves the padding alone.
    ///
    /// # Panics
    /// If `bytes` is shorter than [`BYTE_SIZE`](Self::BYTE_SIZE).
    #[inline(always)]
    fn write_bytes(&self, bytes: &mut [u8]) {
        self.visit(&mut Writer(&mut bytes[..Self::BYTE_SIZE]));
    }

    /// Reads it from the start of `bytes`.
    ///
    /// # Panics
    /// If `bytes` is shorter than [`BYTE_SIZE`](Self::BYTE_SIZE).
    #[inline]
    fn from_bytes(bytes: &[u8]) -> Self {
        bytes::read(&Variable { fields: Self::FIELDS, ..Variable::EMPTY }, &bytes[..Self::BYTE_SIZE])
    }

    /// Gives each of its values to `visitor`.
    #[inline(always)]
    fn visit(&self, visitor: &mut impl Visitor) {
        self.visit_fields(Fields::new(Self::FIELDS, 0, &mut Walk { visitor, unit: &mut 0 }));
    }
}

/// The `Uniforms` of a module that has none.
impl Block for () {
    type Module = ();
    type Bytes = [u8; 0];
    const FIELDS: &'static [Variable] = &[];
}

/// An array of bytes.
pub trait Bytes: AsRef<[u8]> + AsMut<[u8]> + Copy {
    /// All zeros.
    const ZERO: Self;
}

impl<const N: usize> Bytes for [u8; N] {
    const ZERO: Self = [0; N];
}

/// A block that ends in an array whose length is left to run time. The struct holds the members ahead of the array.
pub trait RuntimeArray: Block {
    /// One element of the array.
    type Element: Value<Self::Module>;
    /// The distance between elements, in bytes.
    const STRIDE: usize = reflect::Block { fields: Self::FIELDS, ..reflect::Block::EMPTY }.runtime_stride() as usize;

    /// The size of a buffer that holds `count` elements; and so the offset of the element at that index.
    #[inline]
    fn byte_size(count: usize) -> usize {
        Self::BYTE_SIZE + count * Self::STRIDE
    }

    /// How many elements a buffer of `byte_size` holds, as `.length()` gives it.
    #[inline]
    fn element_count(byte_size: usize) -> usize {
        byte_size.saturating_sub(Self::BYTE_SIZE) / Self::STRIDE
    }

    /// The bytes of the whole block, with `elements` in its array and zeros for padding.
    #[cfg(feature = "alloc")]
    fn to_vec(&self, elements: &[Self::Element]) -> alloc::vec::Vec<u8> {
        let mut bytes = alloc::vec![0; Self::byte_size(elements.len())];
        self.write_bytes(&mut bytes);
        Self::write_elements(elements, &mut bytes[Self::BYTE_SIZE..]);
        bytes
    }

    /// Writes `elements` at the start of `bytes`, which is where the first of them goes.
    ///
    /// # Panics
    /// If `bytes` is too short for them.
    #[inline]
    fn write_elements(elements: &[Self::Element], bytes: &mut [u8]) {
        let array = const { &at_start(&Self::FIELDS[Self::FIELDS.len() - 1]) };
        Value::visit_all(elements, array, 0, &mut Walk { visitor: &mut Writer(bytes), unit: &mut 0 });
    }

    /// The elements in `bytes`, which starts where the first of them does: at `BYTE_SIZE` in the whole block.
    #[inline]
    fn read_elements(bytes: &[u8]) -> impl ExactSizeIterator<Item = Self::Element> {
        let array = const { &at_start(&Self::FIELDS[Self::FIELDS.len() - 1]) };
        bytes.chunks_exact(Self::STRIDE).map(|element| bytes::read(array, element))
    }
}

/// `variable`, moved to the offset 0.
#[inline(always)]
const fn at_start(variable: &Variable) -> Variable {
    let Some(placement) = variable.placement else { return *variable };
    Variable { placement: Some(Placement { offset: 0, ..placement }), ..*variable }
}

/// Declares the traits of a handle, which derives would also ask of its parameters.
macro_rules! handle {
    ($name:ident) => {
        impl<A, B> $name<A, B> {
            #[doc(hidden)]
            pub const fn new(index: usize) -> Self {
                $name(index, PhantomData)
            }
        }

        impl<A, B> Copy for $name<A, B> {}

        impl<A, B> Clone for $name<A, B> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<A, B> core::fmt::Debug for $name<A, B> {
            fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.0).finish()
            }
        }
    };
}

/// The field of type `T` in the block `B`, as `Camera::EYE` or `Uniforms::TINT`. With it, one field is set alone.
pub struct Field<B, T>(usize, PhantomData<fn(B) -> T>);

handle!(Field);

impl<B: Block, T: Value<B::Module>> Field<B, T> {
    /// Its position in [`Block::FIELDS`].
    pub const fn index(self) -> usize {
        self.0
    }

    /// Its entry in the reflection.
    #[inline(always)]
    pub const fn variable(self) -> &'static Variable {
        &B::FIELDS[self.0]
    }

    /// The bytes of the block that it takes.
    #[inline(always)]
    pub const fn range(self) -> Range<usize> {
        match self.variable().placement {
            Some(Placement { offset, size, .. }) => offset as usize..offset as usize + size as usize,
            None => 0..0,
        }
    }

    /// Writes `value` at the start of `bytes`, which stands for its [`range`](Self::range) of the block.
    ///
    /// # Panics
    /// If `bytes` is shorter than that range.
    #[inline(always)]
    pub fn write(self, value: &T, bytes: &mut [u8]) {
        let mut walk = Walk { visitor: &mut Writer(&mut bytes[..self.range().len()]), unit: &mut 0 };
        T::visit_all(core::slice::from_ref(value), &at_start(self.variable()), 0, &mut walk);
    }

    /// Reads it from the start of `bytes`, which stands for its [`range`](Self::range) of the block.
    ///
    /// # Panics
    /// If `bytes` is shorter than that range.
    #[inline]
    pub fn read(self, bytes: &[u8]) -> T {
        bytes::read(&at_start(self.variable()), &bytes[..self.range().len()])
    }

    /// Gives `value` to `visitor`, as [`Block::visit`] would give this field.
    #[inline(always)]
    pub fn visit(self, value: &T, visitor: &mut impl Visitor) {
        Fields::new(B::FIELDS, 0, &mut Walk { visitor, unit: &mut 0 }).field(self.0, value);
    }
}

/// The place in the module `M` for a buffer that holds a `B`, as `Shader::CAMERA`.
pub struct BlockSlot<M, B>(usize, PhantomData<fn(M) -> B>);

handle!(BlockSlot);

impl<M: Module, B> BlockSlot<M, B> {
    /// Its position among the blocks of the reflection.
    pub const fn index(self) -> usize {
        self.0
    }

    /// Its entry in the reflection, which has its binding.
    pub const fn block(self) -> &'static reflect::Block {
        &M::REFLECTION.blocks[self.0]
    }
}
