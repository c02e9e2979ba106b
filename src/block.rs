//! The traits of the structs that stand for a whole block.

use bytemuck::Zeroable;

use crate::byte_writer::ByteWriter;
use crate::reflect::{self, Placement, Variable};
use crate::visit::value::read_bytes;
use crate::visit::{Fields, Value, Visitor, Walk};

/// The block `B` as a `bytemuck::Pod` type with the layout of its buffer: `B` itself, unless it needs padding.
pub type Pod<B> = <B as Block>::Pod;

/// An element of the runtime array of `B` as a `bytemuck::Pod` type whose size is the array's stride: the element's
/// own type, unless it needs padding.
pub type PodElement<B> = <B as RuntimeArray>::PodElement;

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
    /// What [`Pod`] stands for.
    type Pod: bytemuck::Pod + Send + Sync;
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
        self.visit(&mut ByteWriter(&mut bytes[..Self::BYTE_SIZE]));
    }

    /// Reads it from the start of `bytes`.
    ///
    /// # Panics
    /// If `bytes` is shorter than [`BYTE_SIZE`](Self::BYTE_SIZE).
    #[inline]
    fn from_bytes(bytes: &[u8]) -> Self {
        read_bytes(&Variable { fields: Self::FIELDS, ..Variable::EMPTY }, &bytes[..Self::BYTE_SIZE])
    }

    /// Its [`Pod`] form, for a typed buffer.
    #[inline(always)]
    fn to_pod(&self) -> Self::Pod {
        let mut pod = Self::Pod::zeroed();
        self.write_bytes(bytemuck::bytes_of_mut(&mut pod));
        pod
    }

    /// Reads it from its [`Pod`] form.
    #[inline]
    fn from_pod(pod: &Self::Pod) -> Self {
        Self::from_bytes(bytemuck::bytes_of(pod))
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
    type Pod = ();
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
    /// What [`PodElement`] stands for.
    type PodElement: bytemuck::Pod + Send + Sync;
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
        Value::visit_all(elements, array, 0, &mut Walk { visitor: &mut ByteWriter(bytes), unit: &mut 0 });
    }

    /// The elements in `bytes`, which starts where the first of them does: at `BYTE_SIZE` in the whole block.
    #[inline]
    fn read_elements(bytes: &[u8]) -> impl ExactSizeIterator<Item = Self::Element> {
        let array = const { &at_start(&Self::FIELDS[Self::FIELDS.len() - 1]) };
        bytes.chunks_exact(Self::STRIDE).map(|element| read_bytes(array, element))
    }

    /// The [`PodElement`] form of `element`, for a typed buffer.
    #[inline]
    fn element_to_pod(element: &Self::Element) -> Self::PodElement {
        let mut pod = Self::PodElement::zeroed();
        Self::write_elements(core::slice::from_ref(element), bytemuck::bytes_of_mut(&mut pod));
        pod
    }

    /// Reads an element from its [`PodElement`] form.
    #[inline]
    fn element_from_pod(pod: &Self::PodElement) -> Self::Element {
        read_bytes(const { &at_start(&Self::FIELDS[Self::FIELDS.len() - 1]) }, bytemuck::bytes_of(pod))
    }
}

/// `variable` moved to the offset 0, for bytes that begin with it and not with its block.
#[inline(always)]
pub(crate) const fn at_start(variable: &Variable) -> Variable {
    let Some(placement) = variable.placement else { return *variable };
    Variable { placement: Some(Placement { offset: 0, ..placement }), ..*variable }
}
