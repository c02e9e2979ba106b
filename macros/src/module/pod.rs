//! The `Pod` form of each block and element: its own type if Rust lays that out as the buffer does, or else `Padded`.

use glasswing_core::reflect::{Scalar, Type, Variable};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;

use super::generator::Generator;
use super::numeric::{Shape, array_type};
use crate::call::MathLibrary;

/// The room that a type without padding takes, in Rust as in its buffer.
#[derive(Clone, Copy)]
struct Dense {
    size: u32,
    /// The most that Rust may align it to.
    alignment: u32,
}

/// The `impl Pod` of a struct whose fields are all numbers and take `size` bytes together. The assertion rules out
/// padding, which makes it sound.
pub(super) fn pod_impls(name: &Ident, size: &Literal) -> TokenStream {
    quote! {
        const _: () = __rt::assert_size::<#name>(#size);
        unsafe impl __rt::Zeroable for #name {}
        unsafe impl __rt::Pod for #name {}
    }
}

pub(super) fn padded_type(ty: &impl ToTokens, size: u32) -> TokenStream {
    let size = Literal::u32_unsuffixed(size);
    quote!(__rt::Padded<#ty, #size>)
}

impl<'a> Generator<'a> {
    /// The `Pod` form of the generated struct `name`, which stands for `members` in a block of `size` bytes.
    pub(super) fn block_pod(&mut self, name: &Ident, members: &[Variable], size: u32) -> TokenStream {
        let sized = members.split_last().filter(|(last, _)| last.is_runtime_array()).map_or(members, |(_, rest)| rest);
        if self.dense_members(sized).is_none_or(|dense| dense.size != size) {
            return padded_type(name, size);
        }
        self.items.extend(pod_impls(name, &Literal::u32_unsuffixed(size)));
        quote!(Self)
    }

    /// The `Pod` form of an element of the runtime array `array`, whose Rust type is `element`.
    pub(super) fn element_pod(&mut self, array: &'a Variable, element: &TokenStream, stride: u32) -> TokenStream {
        let offset = array.placement.as_ref().map_or(0, |placement| placement.offset);
        let Some(dense) = self.dense_element(array).filter(|dense| offset.is_multiple_of(dense.alignment)) else {
            return padded_type(element, stride);
        };
        if let Some(shape) = Shape::of(array.ty) {
            // A math library's types are `Pod` only with a feature of that library, if at all.
            return array_type(shape.rust_type(MathLibrary::Arrays), &array.array_sizes[1..]);
        }
        let (name, _) = self.struct_type(array);
        if self.pod_structs.insert(name.clone()) {
            self.items.extend(pod_impls(&name, &Literal::u32_unsuffixed(dense.size)));
        }
        element.clone()
    }

    fn dense_members(&self, members: &[Variable]) -> Option<Dense> {
        let mut whole = Dense { size: 0, alignment: 1 };
        for member in members {
            let Dense { size, alignment } = self.dense_element(member)?;
            if member.placement.as_ref()?.offset != whole.size || !whole.size.is_multiple_of(alignment) {
                return None;
            }
            whole.size = whole.size.checked_add(size.checked_mul(member.element_count())?)?;
            whole.alignment = whole.alignment.max(alignment);
        }
        (whole.size > 0 && whole.size.is_multiple_of(whole.alignment)).then_some(whole)
    }

    /// One element of `variable`, if its elements follow each other too.
    fn dense_element(&self, variable: &Variable) -> Option<Dense> {
        let placement = variable.placement.as_ref()?;
        let element = match (variable.ty, Shape::of(variable.ty)) {
            // The order of fields in a user's own struct is not known.
            (Type::Struct, _) if self.input.rust.structs.iter().any(|it| it.name.unraw() == variable.type_name) => None,
            (Type::Struct, _) => self.dense_members(&variable.fields),
            // A `bool` takes four bytes in a buffer.
            (_, None | Some(Shape { scalar: Scalar::Bool, .. })) => None,
            (_, Some(Shape { scalar, columns, rows })) => {
                let (width, column) = (scalar.size() as u32, (scalar.size() * rows) as u32);
                let size = column * columns as u32;
                // glam aligns its types of two or four rows for SIMD, depending on the machine and on its features.
                let alignment =
                    if self.input.rust.library == MathLibrary::Glam && rows != 3 { size.min(16) } else { width };
                let has_dense_columns = columns == 1 || !placement.row_major && placement.matrix_stride == column;
                has_dense_columns.then_some(Dense { size, alignment: 1 << alignment.trailing_zeros() })
            }
        }?;
        (variable.array_sizes.is_empty() || placement.array_stride == element.size).then_some(element)
    }
}
