//! The structs that have a table: each block, `Uniforms` and `Specialization`.

use glasswing_core::reflect::{Block, BlockKind};

use super::Writer;
use super::names::{Case, Scope};
use super::numbers::array_type;
use super::structs::{Field, Struct};

impl<'a> Writer<'a> {
    pub(super) fn write_blocks(&mut self) {
        let blocks = &self.reflection.blocks;
        let names: Vec<_> = blocks.iter().enumerate().map(|(index, block)| self.write_block(index, block)).collect();
        if names.is_empty() {
            return;
        }
        let slots = Scope::default().name_all(&Vec::from_iter(names.iter().map(String::as_str)), Case::Constant);
        self.out += "impl Shader{";
        for (index, (slot, name)) in slots.iter().zip(&names).enumerate() {
            emit!(
                self.out,
                "#[doc=\"The place of the block `{}`.\"]pub const {slot}:__rt::BlockSlot<Self,{name}>=__rt::BlockSlot::new({index});",
                blocks[index].name
            );
        }
        self.out.push('}');
    }

    /// Returns the name of its struct.
    fn write_block(&mut self, index: usize, block: &'a Block) -> String {
        let name = self.types.name_type(&block.name, &self.suffix(block));
        let shared = self.take_shared(&block.name);
        let item = Struct { name, glsl_name: &block.name, summary: summary(block), fields: self.fields(&block.fields) };
        let element =
            block.runtime_array().and_then(|array| Some(array_type(self.base_type(array)?, &array.array_sizes[1..])));
        let table = format!("REFLECTION.blocks[{index}].fields");
        match shared {
            Some(shared) if !shared.adopts => {
                self.write_shared_block(&item, shared, &table);
                return item.name;
            }
            Some(shared) => self.write_shared_struct(&item, shared),
            None => self.write_struct(&item, "&[]"),
        }
        self.write_block_impl(&item, &table, block.size);
        if let Some(element) = element {
            emit!(self.out, "impl __rt::RuntimeArray for {}{{type Element={element};}}", item.name);
        }
        item.name
    }

    /// What tells a block from another type of its name. Vulkan stages often give one name to different blocks.
    fn suffix(&self, block: &Block) -> String {
        match block.declared_in.iter().next() {
            Some(stage) if self.written.contains(block.name.as_str()) => format!("{stage:?}"),
            _ => "Block".into(),
        }
    }

    pub(super) fn write_uniforms(&mut self) {
        let (uniforms, size) = (&self.reflection.uniforms, self.reflection.gathered_size);
        if !uniforms.is_empty() {
            let (fields, summary) = (self.fields(uniforms), "The uniforms outside blocks.".into());
            self.write_globals(&Struct { name: "Uniforms".into(), glsl_name: "", summary, fields }, "uniforms", size);
        }
    }

    pub(super) fn write_specialization(&mut self) {
        let constants = &self.reflection.specialization_constants;
        if let Some(last) = constants.last().and_then(|constant| constant.placement.as_ref()) {
            let (fields, summary) = (self.fields(constants), "The specialization constants.".into());
            let item = Struct { name: "Specialization".into(), glsl_name: "", summary, fields };
            self.write_globals(&item, "specialization_constants", last.offset + last.size);
        }
    }

    /// Writes the struct for a list of the reflection.
    fn write_globals(&mut self, item: &Struct, list: &str, size: u32) {
        let table = format!("REFLECTION.{list}");
        self.write_struct(item, &table);
        self.write_block_impl(item, &table, size);
    }

    fn write_block_impl(&mut self, Struct { name, fields, .. }: &Struct, table: &str, size: u32) {
        emit!(
            self.out,
            "impl __rt::Block for {name}{{\
                type Module=Shader;type Bytes=[u8;{size}];const FIELDS:&'static[__rt::reflect::Variable]={table};\
            }}impl {name}{{"
        );
        for Field { index, name, ty, .. } in fields {
            let handle = name.trim_start_matches("r#").to_ascii_uppercase();
            emit!(
                self.out,
                "#[doc=\"Stands for the field `{name}`, to set it alone.\"]\
                pub const {handle}:__rt::Field<Self,{ty}>=__rt::Field::new({index});"
            );
        }
        // The two that nearly every user calls need no trait in scope.
        if size > 0 {
            emit!(
                self.out,
                "#[doc=\"Its bytes, with zeros for padding.\"]#[inline]#[must_use]\
                pub fn to_bytes(&self)->[u8;{size}]{{__rt::Block::to_bytes(self)}}\
                #[doc=\"Reads it from the start of `bytes`, and panics if those are too few.\"]#[inline]#[must_use]\
                pub fn from_bytes(bytes:&[u8])->Self{{__rt::Block::from_bytes(bytes)}}"
            );
        }
        self.out.push('}');
    }
}

fn summary(block: &Block) -> String {
    let kind = match block.kind {
        BlockKind::Uniform => "uniform block",
        BlockKind::Storage => "storage block",
        BlockKind::PushConstant => "push constants",
        BlockKind::Reference => "block behind the reference",
        _ => "block",
    };
    match block.runtime_array() {
        Some(array) => format!("The {kind} `{}`, up to its runtime array `{}`.", block.name, array.name),
        None => format!("The {kind} `{}`.", block.name),
    }
}
