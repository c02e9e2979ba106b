//! The structs that implement the runtime's `Block`: one for each GLSL block, `Uniforms` and `Specialization`.

use glasswing_core::reflect::{Block, BlockKind};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::generator::Generator;
use super::names::Case;
use super::numeric::array_type;
use super::pod::padded_type;
use super::rust_struct::{Field, RustStruct};

impl<'a> Generator<'a> {
    /// Writes a struct for each block, and a constant for its slot, as `Shader::CAMERA`.
    pub(super) fn write_blocks(&mut self) {
        let blocks = &self.reflection.blocks;
        if blocks.is_empty() {
            return;
        }
        let indices: Vec<_> = (0..blocks.len()).map(Literal::usize_unsuffixed).collect();
        let types: Vec<_> = blocks.iter().zip(&indices).map(|(block, index)| self.write_block(block, index)).collect();
        let type_names: Vec<_> = types.iter().map(Ident::to_string).collect();
        let slots = self.slot_names.name_all(&Vec::from_iter(type_names.iter().map(String::as_str)), Case::Constant);
        let docs = blocks.iter().map(|block| format!("The place of the block `{}`.", block.name));
        self.items.extend(quote! {
            impl Shader {
                #(
                    #[doc = #docs]
                    pub const #slots: __rt::BlockSlot<Self, #types> = __rt::BlockSlot::new(#indices);
                )*
            }
        });
        self.block_types = types;
    }

    /// Returns the name of its struct.
    fn write_block(&mut self, block: &'a Block, index: &Literal) -> Ident {
        let name = self.type_names.name_type(&block.name, self.collision_suffix(block));
        let shared = self.declare(&block.name);
        self.rust_names.push((&block.name, name.clone()));
        let fields = self.fields(&block.fields);
        let item = RustStruct { name, glsl_name: &block.name, summary: summary(block), fields };
        let element = block
            .runtime_array()
            .and_then(|array| Some((array, array_type(self.base_type(array)?, &array.array_sizes[1..]))));
        let table = quote!(REFLECTION.blocks[#index].fields);
        let pod = match shared {
            Some(shared) if shared.needs_layout => {
                self.items.extend(shared.struct_items(&item, self.declarations));
                padded_type(&item.name, block.size)
            }
            Some(shared) => {
                // Another module has implemented `Block` for it.
                self.items.extend(shared.block_items(&item, self.declarations, &table));
                return item.name;
            }
            None => {
                let derives = self.derives(&item);
                self.items.extend(item.definition_and_impls(self.declarations, &derives, None));
                self.block_pod(&item.name, &block.fields, block.size)
            }
        };
        self.items.extend(block_impls(&item, &table, block.size, &pod));
        let name = item.name;
        if let Some((array, element)) = element {
            let pod = self.element_pod(array, &element, block.runtime_stride());
            self.items.extend(quote! {
                impl __rt::RuntimeArray for #name {
                    type Element = #element;
                    type PodElement = #pod;
                }
            });
        }
        name
    }

    /// What the name of a block's struct gains if it is taken. Vulkan stages often give one name to different blocks.
    fn collision_suffix(&self, block: &Block) -> &'static str {
        match block.declared_in.iter().next() {
            Some(stage) if self.declared.contains(block.name.as_str()) => stage.variant_name(),
            _ => "Block",
        }
    }

    pub(super) fn write_uniforms(&mut self) {
        let uniforms = &self.reflection.uniforms;
        if uniforms.is_empty() {
            return;
        }
        let item = RustStruct {
            name: format_ident!("Uniforms"),
            glsl_name: "",
            summary: "The uniforms outside blocks.".into(),
            fields: self.fields(uniforms),
        };
        self.write_globals(&item, &quote!(REFLECTION.uniforms), self.reflection.gathered_size);
    }

    pub(super) fn write_specialization(&mut self) {
        let constants = &self.reflection.specialization_constants;
        let Some(last) = constants.last().and_then(|constant| constant.placement.as_ref()) else { return };
        let item = RustStruct {
            name: format_ident!("Specialization"),
            glsl_name: "",
            summary: "The specialization constants.".into(),
            fields: self.fields(constants),
        };
        self.write_globals(&item, &quote!(REFLECTION.specialization_constants), last.offset + last.size);
    }

    /// Writes the struct for a list of globals. Unlike the members of a block, they may have initializers.
    fn write_globals(&mut self, item: &RustStruct, table: &TokenStream, size: u32) {
        let derives = self.derives(item);
        self.items.extend(item.definition_and_impls(self.declarations, &derives, Some(table)));
        self.items.extend(block_impls(item, table, size, &padded_type(&item.name, size)));
    }
}

/// The `impl Block` of a struct of `size` bytes whose members are `table`, and its inherent items.
fn block_impls(
    RustStruct { name, fields, .. }: &RustStruct,
    table: &TokenStream,
    size: u32,
    pod: &TokenStream,
) -> TokenStream {
    let byte_count = Literal::u32_unsuffixed(size);
    let handles = fields.iter().map(|field @ Field { index, name, ty, .. }| {
        let handle = field.handle();
        let docs = format!("Stands for the field `{name}`, to set it alone.");
        quote! {
            #[doc = #docs]
            pub const #handle: __rt::Field<Self, #ty> = __rt::Field::new(#index);
        }
    });
    // Nearly every user calls these two, and as inherent methods they need no trait in scope.
    let conversions = (size > 0).then(|| {
        quote! {
            #[doc = "Its bytes, with zeros for padding."]
            #[inline]
            #[must_use]
            pub fn to_bytes(&self) -> [u8; #byte_count] {
                __rt::Block::to_bytes(self)
            }

            #[doc = "Reads it from the start of `bytes`, and panics if those are too few."]
            #[inline]
            #[must_use]
            pub fn from_bytes(bytes: &[u8]) -> Self {
                __rt::Block::from_bytes(bytes)
            }
        }
    });
    quote! {
        impl __rt::Block for #name {
            type Module = Shader;
            type Bytes = [u8; #byte_count];
            type Pod = #pod;
            const FIELDS: &'static [__rt::reflect::Variable] = #table;
        }

        impl #name {
            #(#handles)*
            #conversions
        }
    }
}

fn summary(block: &Block) -> String {
    let kind = match block.kind {
        BlockKind::Uniform => "uniform block",
        BlockKind::Storage => "storage block",
        BlockKind::PushConstant => "push constants",
        BlockKind::ShaderRecord => "shader record",
        BlockKind::Reference => "block behind the reference",
        _ => "block",
    };
    match block.runtime_array() {
        Some(array) => format!("The {kind} `{}`, up to its runtime array `{}`.", block.name, array.name),
        None => format!("The {kind} `{}`.", block.name),
    }
}
