//! Where the members of a block lie in memory: the one calculator behind the checker, reflection and SPIR-V.
//!
//! It follows section 7.6.2.2 of OpenGL 4.6 and `GL_EXT_scalar_block_layout`. It reports nothing: an explicit offset
//! is honoured even where it is wrong, and a size past `u32::MAX` stays there.

use std::collections::HashMap;

use crate::ir::{Generic, LayoutGroup, LayoutKey, Qualifiers, Scalar, Shader, Storage, StructId, Type};
use crate::language::Api;

/// A standard way to lay a block out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Standard {
    /// `std140`, which also stands in for `shared` and `packed`.
    Std140,
    /// `std430`.
    Std430,
    /// `scalar`.
    Scalar,
}

/// What a block or member passes down to the types within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// The alignment rules.
    pub standard: Standard,
    /// Whether a matrix is stored row by row.
    pub row_major: bool,
    /// The block's `align`, for those of its members that have none.
    align: Option<u32>,
}

impl Rules {
    /// The rules of `standard`, with matrices stored column by column.
    pub const fn new(standard: Standard) -> Rules {
        Rules { standard, row_major: false, align: None }
    }

    /// The rules of a block with these qualifiers.
    pub fn of(block: &Qualifiers, api: Api) -> Rules {
        let is_uniform_buffer = block.storage == Storage::Uniform && !block.layout.has(LayoutKey::PushConstant);
        let standard = match block.layout.choice(LayoutGroup::Packing) {
            Some(LayoutKey::Std430) => Standard::Std430,
            Some(LayoutKey::Scalar) => Standard::Scalar,
            None if block.storage.is_heap() => Standard::Scalar,
            None if api == Api::Vulkan && !is_uniform_buffer => Standard::Std430,
            _ => Standard::Std140,
        };
        Rules { standard, row_major: block.layout.has(LayoutKey::RowMajor), align: block.layout.get(LayoutKey::Align) }
    }

    /// The rules for the type of a member with these qualifiers.
    pub fn within(self, member: &Qualifiers) -> Rules {
        let order = member.layout.choice(LayoutGroup::MatrixOrder);
        Rules { row_major: order.map_or(self.row_major, |order| order == LayoutKey::RowMajor), align: None, ..self }
    }

    /// The alignment of an array or struct whose most demanding part has `alignment`.
    fn aggregate_alignment(self, alignment: u32) -> u32 {
        if self.standard == Standard::Std140 { alignment.max(16) } else { alignment }
    }
}

/// The room that a type takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// Its size in bytes. An array of no known length takes none.
    pub size: u32,
    /// Its base alignment.
    pub alignment: u32,
    /// The distance between an array's elements, or a matrix's columns (rows, if row-major). Other types have 0.
    pub stride: u32,
}

/// Where a member lies in its struct or block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// Its distance from the start of the struct or block.
    pub offset: u32,
    /// Its size in bytes. An array of no known length takes none.
    pub size: u32,
    /// Its base alignment, before any `align`.
    pub alignment: u32,
    /// The rules for its type.
    pub rules: Rules,
}

/// Where each member of a struct or block lies.
pub fn place_members(shader: &Shader, id: StructId, rules: Rules) -> Vec<Placement> {
    Calculator::new(shader).place_members(id, rules)
}

/// The room that `ty` takes.
pub fn measure(shader: &Shader, ty: Type, rules: Rules) -> Extent {
    Calculator::new(shader).measure(ty, rules)
}

/// Answers many questions about one shader. It measures each struct once, as nesting would otherwise multiply the work.
pub struct Calculator<'a> {
    shader: &'a Shader,
    structs: HashMap<(StructId, Rules), Extent>,
}

impl<'a> Calculator<'a> {
    /// A calculator for the types of `shader`.
    pub fn new(shader: &'a Shader) -> Self {
        Calculator { shader, structs: HashMap::new() }
    }

    /// Where each member of a struct or block lies.
    pub fn place_members(&mut self, id: StructId, rules: Rules) -> Vec<Placement> {
        let mut next = 0;
        let members = self.shader.structs[id].members.iter().map(|member| {
            let layout = &member.qualifiers.layout;
            let inner = rules.within(&member.qualifiers);
            let Extent { size, alignment, .. } = self.measure(member.ty, inner);
            let start = layout.get(LayoutKey::Offset).unwrap_or_else(|| round_up(next, alignment));
            let offset = round_up(start, layout.get(LayoutKey::Align).or(rules.align).unwrap_or(1));
            next = offset.saturating_add(size);
            Placement { offset, size, alignment, rules: inner }
        });
        members.collect()
    }

    /// The room that `ty` takes.
    pub fn measure(&mut self, ty: Type, rules: Rules) -> Extent {
        match ty {
            Type::Scalar(scalar) => vector(scalar, 1, rules),
            Type::Vector(scalar, size) => vector(scalar, size, rules),
            Type::Matrix(scalar, columns, rows) => {
                let (count, size) = if rules.row_major { (rows, columns) } else { (columns, rows) };
                array(vector(scalar, size, rules), count.into(), rules)
            }
            Type::Array(id) => {
                let of = self.shader.arrays[id];
                array(self.measure(of.element, rules), of.length.known().unwrap_or(0), rules)
            }
            Type::Generic(Generic::Vector, scalar, id) => {
                let count = self.shader.parameters[id][0].known().unwrap_or(1);
                let size = (scalar.size() as u32).saturating_mul(count);
                Extent { size, ..vector(scalar, count.min(4) as u8, rules) }
            }
            Type::Struct(id) => self.measure_struct(id, rules),
            // A reference, or the handle of a bindless texture.
            Type::Reference(_) | Type::Image(_) => vector(Scalar::Uint64, 1, rules),
            _ => vector(Scalar::Uint, 1, rules),
        }
    }

    fn measure_struct(&mut self, id: StructId, rules: Rules) -> Extent {
        if let Some(&extent) = self.structs.get(&(id, rules)) {
            return extent;
        }
        let members = self.place_members(id, rules);
        let alignment = rules.aggregate_alignment(members.iter().map(|member| member.alignment).max().unwrap_or(1));
        let end = members.iter().map(|member| member.offset.saturating_add(member.size)).max().unwrap_or(0);
        let size = if rules.standard == Standard::Scalar { end } else { round_up(end, alignment) };
        *self.structs.entry((id, rules)).or_insert(Extent { size, alignment, stride: 0 })
    }
}

fn vector(scalar: Scalar, count: u8, rules: Rules) -> Extent {
    let (width, count) = (scalar.size() as u32, u32::from(count));
    let alignment = if rules.standard == Standard::Scalar { width } else { width * count.next_power_of_two() };
    Extent { size: width * count, alignment, stride: 0 }
}

fn array(element: Extent, count: u32, rules: Rules) -> Extent {
    let alignment = rules.aggregate_alignment(element.alignment);
    let stride = round_up(element.size, alignment);
    // Only `scalar` lets the next member into the padding after the last element.
    let last = if rules.standard == Standard::Scalar { element.size } else { stride };
    let size = count.checked_sub(1).map_or(0, |others| stride.saturating_mul(others).saturating_add(last));
    Extent { size, alignment, stride }
}

fn round_up(offset: u32, alignment: u32) -> u32 {
    offset.checked_next_multiple_of(alignment.max(1)).unwrap_or(u32::MAX)
}

/// The layout and the alignment of the `buffer_reference` block `id`.
pub fn referent(shader: &Shader, id: StructId) -> (Rules, u32) {
    let crate::ir::StructKind::Reference(qualifiers) = &shader.structs[id].kind else {
        return (Rules::new(Standard::Std430), 16);
    };
    (Rules::of(qualifiers, shader.language.api), qualifiers.layout.get(LayoutKey::BufferReferenceAlign).unwrap_or(16))
}

/// The bytes that adding 1 to a reference to the block `id` steps over.
pub fn reference_stride(shader: &Shader, id: StructId) -> u64 {
    let (rules, alignment) = referent(shader, id);
    u64::from(measure(shader, Type::Struct(id), rules).size).next_multiple_of(alignment.max(1).into())
}
