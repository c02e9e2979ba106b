//! Uniform and storage blocks. Each keeps its layout, or else becomes plain uniforms under the names that OpenGL gives
//! its members: `Block.member` if it has an instance name, and `member` if not.

use super::pass::Pass;
use crate::ir::memory::{self, Rules, Standard};
use crate::ir::*;
use crate::language::{Api, feature};
use crate::source::Name;

pub fn lower(pass: &mut Pass) {
    let mut split = Split::default();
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
            split.add(pass, id, block, |_, member| member);
        } else {
            into_struct(pass, id, block);
        }
    }
    split.finish(pass.shader);
}

fn into_struct(pass: &mut Pass, id: VariableId, block: StructId) {
    let name = pass.shader.structs[block].name;
    let type_name = pass.name("Members");
    pass.shader.structs[block].name = pass.join(name, type_name);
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
    if pass.lacks(&feature::LAYOUT_EXPRESSIONS) {
        pad(pass, id, block, rules);
    }
    if pass.lacks(&feature::BLOCK_INSTANCES) && pass.shader.variables[id].ty == Type::Struct(block) {
        // The members become global names, which the block's name keeps apart.
        if std::mem::replace(&mut pass.shader.variables[id].name, Name::EMPTY) != Name::EMPTY {
            for index in 0..pass.shader.structs[block].members.len() {
                let Struct { name, ref members, .. } = pass.shader.structs[block];
                pass.shader.structs[block].members[index].name = pass.join(name, members[index].name);
            }
        }
    }
}

/// Puts members of padding in the place of `offset` and `align`, which came with GLSL 4.40.
fn pad(pass: &mut Pass, id: VariableId, block: StructId, rules: Rules) {
    let placements = memory::place_members(pass.shader, block, rules);
    let mut members: Vec<_> = std::mem::take(&mut pass.shader.structs[block].members).into_iter().enumerate().collect();
    members.sort_by_key(|&(index, _)| placements[index].offset);
    pass.shader.variables[id].qualifiers.layout.remove(LayoutKey::Align);
    let (mut positions, mut end) = (vec![0; members.len()], 0u32);
    for (index, mut member) in members {
        let placement = placements[index];
        while end.checked_next_multiple_of(placement.alignment).is_some_and(|next| next < placement.offset) {
            let (ty, size) = match (end % 16, (placement.offset - end) / 16) {
                (0, rows @ 1..) => {
                    (pass.shader.array_of(Type::Vector(Scalar::Float, 4), Length::Fixed(rows)), rows * 16)
                }
                _ => (Type::FLOAT, 4),
            };
            let suffix = pass.name(&format!("padding{end}"));
            let name = pass.join(pass.shader.structs[block].name, suffix);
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

/// Blocks that give way to a variable for each member.
#[derive(Default)]
pub struct Split {
    /// By the number of the block's variable.
    members: Vec<Vec<VariableId>>,
}

impl Split {
    /// Makes the variables of one block, which is no array. `rename` names each after its member.
    pub fn add(&mut self, pass: &mut Pass, id: VariableId, block: StructId, rename: impl Fn(&mut Pass, Name) -> Name) {
        self.members.resize(self.members.len().max(id.index() + 1), Vec::new());
        let Qualifiers { storage, flags, .. } = pass.shader.variables[id].qualifiers;
        for Member { name, ty, qualifiers, span, usage } in pass.shader.structs[block].members.clone() {
            let (flags, precision) = (flags | qualifiers.flags, qualifiers.precision);
            let qualifiers = Qualifiers { storage, flags, precision, layout: Layout::default() };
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
            match if let Item::Variable(id) = item { members(id) } else { None } {
                Some(members) => shader.items.extend(members.iter().copied().map(Item::Variable)),
                None => shader.items.push(item),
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
