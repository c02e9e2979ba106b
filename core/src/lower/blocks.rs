//! Uniform and storage blocks. A block keeps its memory layout if the target has blocks. Otherwise, and for push
//! constants, it becomes plain uniforms under the names that OpenGL gives its members.
//!
//! ```glsl
//! uniform Light { vec3 color; } light;
//! uniform Fog { float density; };
//! // becomes, in ES 1.00,
//! struct Light_Members { vec3 color; };
//! uniform Light_Members Light;
//! uniform float density;
//! ```

use super::pass::Pass;
use crate::ir::memory::{self, Rules, Standard};
use crate::ir::*;
use crate::language::{Api, feature};
use crate::slices::Sort;
use crate::source::Name;

pub fn lower(pass: &mut Pass) {
    let mut splitter = BlockSplitter::default();
    for id in pass.globals() {
        let Variable { name, ty, ref qualifiers, .. } = pass.shader.variables[id];
        let (Some(block), Storage::Uniform | Storage::Buffer) = (pass.shader.block(ty), qualifiers.storage) else {
            continue;
        };
        let is_flattened = qualifiers.layout.has(LayoutKey::PushConstant)
            || qualifiers.storage == Storage::Uniform && pass.lacks(&feature::UNIFORM_BLOCKS);
        if !is_flattened {
            keep(pass, id, block);
        } else if name == Name::EMPTY {
            splitter.add(pass, id, block, |_, member| member);
        } else {
            into_struct(pass, id, block);
        }
    }
    splitter.finish(pass.shader);
}

/// Makes a block with an instance name a struct uniform. It takes the block's name, so the API still finds
/// `Block.member`.
fn into_struct(pass: &mut Pass, id: VariableId, block: StructId) {
    let name = pass.shader.structs[block].name;
    let type_name = pass.name("Members");
    pass.shader.structs[block].name = pass.join_names(name, type_name);
    make_plain(pass.shader, id, block);
    let variable = &mut pass.shader.variables[id];
    (variable.name, variable.qualifiers.storage) = (name, Storage::Uniform);
}

/// Makes a block an ordinary struct and a private variable.
fn make_plain(shader: &mut Shader, id: VariableId, block: StructId) {
    shader.variables[id].qualifiers = Qualifiers::default();
    shader.structs[block].kind = StructKind::Plain;
    for member in &mut shader.structs[block].members {
        member.qualifiers = Qualifiers { precision: member.qualifiers.precision, ..Qualifiers::default() };
    }
    let position = shader.items.iter().position(|item| *item == Item::Variable(id));
    shader.items.insert(position.unwrap_or_default(), Item::Struct(block));
}

/// Keeps a block, with the same memory layout, in the syntax that the target has.
fn keep(pass: &mut Pass, id: VariableId, block: StructId) {
    let variable = &mut pass.shader.variables[id];
    let rules = Rules::of(&variable.qualifiers, pass.source.api);
    // Vulkan's defaults are not OpenGL's, and WebGL has `std140` alone.
    if pass.source.api == Api::Vulkan || pass.shader.language.api == Api::WebGl {
        let packing = match rules.standard {
            Standard::Std140 => LayoutKey::Std140,
            Standard::Std430 => LayoutKey::Std430,
            Standard::Scalar => LayoutKey::Scalar,
        };
        variable.qualifiers.layout.set(packing, 0);
    }
    // `offset` and `align` come with the same version and extension as expressions in `layout`.
    if pass.lacks(&feature::LAYOUT_EXPRESSIONS) {
        pad(pass, id, block, rules);
    }
    let Variable { name: instance_name, ty, .. } = pass.shader.variables[id];
    if pass.lacks(&feature::BLOCK_INSTANCES) && ty == Type::Struct(block) && instance_name != Name::EMPTY {
        pass.shader.variables[id].name = Name::EMPTY;
        // The members become global names, so each takes the block's name as a prefix.
        for index in 0..pass.shader.structs[block].members.len() {
            let Struct { name, ref members, .. } = pass.shader.structs[block];
            pass.shader.structs[block].members[index].name = pass.join_names(name, members[index].name);
        }
    }
}

/// Replaces `offset` and `align` with padding members.
fn pad(pass: &mut Pass, id: VariableId, block: StructId, rules: Rules) {
    let placements = memory::place_members(pass.shader, block, rules);
    let mut members: Vec<_> = std::mem::take(&mut pass.shader.structs[block].members).into_iter().enumerate().collect();
    members.order_by(|&(index, _)| placements[index].offset);
    pass.shader.variables[id].qualifiers.layout.remove(LayoutKey::Align);
    let (mut positions, mut end) = (vec![0; members.len()], 0u32);
    for (index, mut member) in members {
        let placement = placements[index];
        while end.checked_next_multiple_of(placement.alignment).is_some_and(|next| next < placement.offset) {
            // An array of `float` has a stride of 16 in `std140`, so whole rows are `vec4`s and the rest is single
            // `float`s.
            let (ty, size) = match (end % 16, (placement.offset - end) / 16) {
                (0, rows @ 1..) => {
                    (pass.shader.array_of(Type::Vector(Scalar::Float, 4), Length::Fixed(rows)), rows * 16)
                }
                _ => (Type::FLOAT, 4),
            };
            let suffix = pass.name(&format!("padding{end}"));
            let name = pass.join_names(pass.shader.structs[block].name, suffix);
            let padding =
                Member { name, ty, qualifiers: Qualifiers::default(), span: member.span, usage: Usage::default() };
            pass.shader.structs[block].members.push(padding);
            end += size;
        }
        member.qualifiers.layout.remove(LayoutKey::Offset);
        member.qualifiers.layout.remove(LayoutKey::Align);
        let members = &mut pass.shader.structs[block].members;
        (positions[index], end) = (members.len() as u32, placement.offset.saturating_add(placement.size));
        members.push(member);
    }
    move_members(pass.shader, block, &positions);
}

/// Replaces blocks with one variable for each member.
#[derive(Default)]
pub struct BlockSplitter {
    /// The new variables, by the index of the block's variable.
    members: Vec<Vec<VariableId>>,
}

impl BlockSplitter {
    /// Makes the variables of one block, which is no array. `rename` names each after its member.
    pub fn add(&mut self, pass: &mut Pass, id: VariableId, block: StructId, rename: impl Fn(&mut Pass, Name) -> Name) {
        self.members.resize(self.members.len().max(id.index() + 1), Vec::new());
        let Qualifiers { storage, flags, .. } = pass.shader.variables[id].qualifiers;
        for Member { name, ty, qualifiers, span, usage } in pass.shader.structs[block].members.clone() {
            let (flags, precision) = (flags | qualifiers.flags, qualifiers.precision);
            let qualifiers = Qualifiers { storage, flags, precision, ..Qualifiers::default() };
            let variable = Variable::new(rename(pass, name), ty, qualifiers, Origin::Global, span);
            self.members[id.index()].push(pass.shader.variables.add(Variable { usage, ..variable }));
        }
    }

    /// Puts the new variables in the place of the blocks, and of the uses of their members.
    pub fn finish(self, shader: &mut Shader) {
        if self.members.is_empty() {
            return;
        }
        let members = |id: VariableId| self.members.get(id.index()).filter(|members| !members.is_empty());
        for item in std::mem::take(&mut shader.items) {
            if let Item::Variable(id) = item
                && let Some(members) = members(id)
            {
                shader.items.extend(members.iter().copied().map(Item::Variable));
            } else {
                shader.items.push(item);
            }
        }
        for id in shader.exprs.ids() {
            if let ExprKind::Member(base, index) = shader.exprs[id].kind
                && let ExprKind::Variable(block) = shader.exprs[base].kind
                && let Some(members) = members(block)
            {
                shader.exprs[id].kind = ExprKind::Variable(members[index as usize]);
            }
        }
    }
}
