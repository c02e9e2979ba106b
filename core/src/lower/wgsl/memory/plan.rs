//! Chooses the members that each block has in WGSL.

use std::collections::HashMap;

use crate::ir::memory::{Calculator, Placement, Rules, Standard};
use crate::ir::*;
use crate::language::builtins::{Atomic, Operation};
use crate::lower::pass::Pass;
use crate::slices::Sort;
use crate::source::Span;

/// The blocks and the `shared` variables that change.
pub struct Plan {
    pub variables: HashMap<VariableId, Replacement>,
}

pub struct Replacement {
    /// The variable that takes its place.
    pub variable: VariableId,
    /// Where each member of a block has gone. Any other variable has one entry, for itself.
    pub homes: Vec<Home>,
}

#[derive(Clone, Copy)]
pub struct Home {
    /// Its position among the new members; `None` for a variable that is no block.
    pub member: Option<u32>,
    /// If its type has not stayed: its words, its offset within them, and the layout that they hold.
    pub words: Option<(Words, u32, Rules)>,
}

/// What stands for a member: one unit, or an array of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Words {
    /// A scalar, or a vector where an array must have a stride of 16 bytes.
    pub unit: Type,
    pub length: Option<Length>,
    pub is_atomic: bool,
}

impl Words {
    pub fn scalar(self) -> Scalar {
        self.unit.scalar().unwrap_or(Scalar::Uint)
    }

    pub fn unit_size(self) -> u32 {
        self.scalar().size() as u32 * u32::from(self.unit.components())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Space {
    /// OpenGL takes it as `std140`, and the other back ends as WGSL lays it out, which is `std430`.
    Uniform,
    /// The same, for push constants, but as `std430` everywhere.
    Immediate,
    Storage,
}

const NATURAL: Rules = Rules::new(Standard::Std430);

impl Plan {
    pub fn new(pass: &mut Pass) -> Plan {
        let (atomics, mut variables) = (find_atomics(pass.shader), HashMap::new());
        for position in 0..pass.shader.items.len() {
            let Item::Variable(id) = pass.shader.items[position] else { continue };
            let Variable { ty, ref qualifiers, .. } = pass.shader.variables[id];
            let replaced = match (qualifiers.storage, pass.shader.block(ty)) {
                (Storage::Uniform | Storage::Buffer, Some(block)) => replace_block(pass, id, block, &atomics),
                (Storage::Shared, _) => atomics.get(&(id, None)).map(|&scalar| replace_shared(pass.shader, id, scalar)),
                _ => None,
            };
            if let Some((ty, flags, homes)) = replaced {
                let mut variable = Variable { ty, ..pass.shader.variables[id].clone() };
                variable.qualifiers.flags |= flags;
                let variable = pass.shader.variables.add(variable);
                pass.shader.items[position] = Item::Variable(variable);
                variables.insert(id, Replacement { variable, homes });
            }
        }
        Plan { variables }
    }
}

/// The type of the atomic operations on each `shared` variable, and on each member of a buffer.
type Atomics = HashMap<(VariableId, Option<u32>), Scalar>;

fn find_atomics(shader: &Shader) -> Atomics {
    let mut found = Atomics::new();
    for body in shader.function_bodies() {
        shader.walk_body_exprs(body, &mut |expr| {
            let Some(Operation::Atomic(operation)) = shader.exprs[expr].kind.operation() else { return };
            let (mut path, mut member) = (shader.operands_of(expr)[0], None);
            let scalar = shader.exprs[path].ty.scalar().unwrap_or(Scalar::Uint);
            while let ExprKind::Member(base, _) | ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) =
                shader.exprs[path].kind
            {
                if let ExprKind::Member(_, index) = shader.exprs[path].kind {
                    member = Some(index);
                }
                path = base;
            }
            let ExprKind::Variable(root) = shader.exprs[path].kind else { return };
            let key = (root, member.filter(|_| shader.variables[root].qualifiers.storage == Storage::Buffer));
            // Only these give other bits on another type.
            if matches!(operation, Atomic::Min | Atomic::Max) || scalar.is_float() && operation == Atomic::Add {
                found.insert(key, scalar);
            } else {
                found.entry(key).or_insert(if scalar == Scalar::Float { Scalar::Uint } else { scalar });
            }
        });
    }
    found
}

fn replace_shared(shader: &mut Shader, id: VariableId, atomic: Scalar) -> (Type, Flags, Vec<Home>) {
    let (ty, rules) = (shader.variables[id].ty, Rules::new(Standard::Scalar));
    let size = Calculator::new(shader).measure(ty, rules).size;
    let mut words = choose_words(shader, ty, size, Space::Storage, Some(atomic));
    // A specialization constant can size only an array that keeps its shape.
    if let Some(array) = shader.array(ty).filter(|array| array.element.components() == 1) {
        words.length = Some(array.length);
    }
    (type_of(shader, words), Flags::ATOMIC, vec![Home { member: None, words: Some((words, 0, rules)) }])
}

fn replace_block(
    pass: &mut Pass,
    id: VariableId,
    block: StructId,
    atomics: &Atomics,
) -> Option<(Type, Flags, Vec<Home>)> {
    let (shader, qualifiers) = (&*pass.shader, &pass.shader.variables[id].qualifiers);
    let space = match qualifiers.storage {
        Storage::Buffer => Space::Storage,
        _ if qualifiers.layout.has(LayoutKey::PushConstant) => Space::Immediate,
        _ => Space::Uniform,
    };
    let (mut comparer, original) = (Comparer::new(shader, space), shader.structs[block].clone());
    let placements = comparer.calculator.place_members(block, Rules::of(qualifiers, pass.source.api));
    let mut order = Vec::from_iter(0..placements.len());
    order.order_by(|&index| placements[index].offset);

    let mut slots = Vec::new();
    for &index in &order {
        let (ty, Placement { offset, size, rules, .. }) = (original.members[index].ty, placements[index]);
        let atomic = atomics.get(&(id, Some(index as u32))).copied();
        let natural = comparer.calculator.measure(ty, NATURAL);
        // No constant of the pipeline can size an array here, but what is bound can size the last one.
        let is_open =
            space == Space::Storage && index + 1 == order.len() && shader.length_constancy(ty) == Constancy::Pipeline;
        let stays = atomic.is_none() && !is_open && offset % natural.alignment == 0 && comparer.is_natural(ty, rules);
        let words = (!stays).then(|| choose_words(shader, ty, size, space, atomic));
        let words = words.map(|words| if is_open { Words { length: Some(Length::Runtime), ..words } } else { words });
        let (alignment, size) = words.map_or((natural.alignment, natural.size), words_extent);
        slots.push(Slot { index, offset, alignment, size, words });
    }
    let fits = |(slot, next): (&Slot, Option<&Slot>)| {
        slot.offset % slot.alignment == 0
            && next.is_none_or(|next| slot.offset.saturating_add(slot.size) <= next.offset)
    };
    let mut homes = vec![Home { member: None, words: None }; placements.len()];
    let mut builder = MemberList { members: Vec::new(), end: 0, space, span: original.span };
    if slots.iter().zip(slots.iter().skip(1).map(Some).chain([None])).all(fits) {
        for Slot { index, offset, alignment, size, words } in slots {
            builder.pad(pass, offset, alignment);
            homes[index] = Home {
                member: Some(builder.members.len() as u32),
                words: words.map(|words| (words, 0, placements[index].rules)),
            };
            builder.push(pass.shader, original.members[index].clone(), words, offset.saturating_add(size));
        }
    } else {
        // A `scalar` or `std430` uniform block can put an array where no `vec4` starts, so all of it becomes words.
        let size = placements.iter().map(|placement| placement.offset.saturating_add(placement.size)).max()?;
        let atomic = (0..placements.len() as u32).find_map(|index| atomics.get(&(id, Some(index))).copied());
        let words = choose_words(shader, Type::Struct(block), size, space, atomic);
        builder.push(
            pass.shader,
            Member { name: pass.context.names.intern("words"), ..original.members[0].clone() },
            Some(words),
            size,
        );
        for (home, placement) in homes.iter_mut().zip(&placements) {
            *home = Home { member: Some(0), words: Some((words, placement.offset, placement.rules)) };
        }
    }
    if (0..).zip(&homes).all(|(index, home)| home.member == Some(index) && home.words.is_none()) {
        return None;
    }
    let block = Type::Struct(pass.shader.structs.add(Struct { members: builder.members, ..original }));
    Some((pass.shader.with_base_type(pass.shader.variables[id].ty, block), Flags::NONE, homes))
}

/// A member as WGSL is to have it.
struct Slot {
    index: usize,
    offset: u32,
    alignment: u32,
    size: u32,
    words: Option<Words>,
}

/// The alignment and the size of `words`.
fn words_extent(words: Words) -> (u32, u32) {
    let count = words.length.map_or(1, |length| length.known().unwrap_or(0));
    (words.unit_size().next_power_of_two(), words.unit_size().saturating_mul(count))
}

fn type_of(shader: &mut Shader, words: Words) -> Type {
    words.length.map_or(words.unit, |length| shader.array_of(words.unit, length))
}

/// The words for `size` bytes that hold a `ty`.
fn choose_words(shader: &Shader, ty: Type, size: u32, space: Space, atomic: Option<Scalar>) -> Words {
    let stored = |scalar| if scalar == Scalar::Bool { Scalar::Uint } else { scalar };
    let first = std::cell::Cell::new(None);
    let is_mixed = shader.type_contains(ty, &|part| {
        part.scalar().map(stored).is_some_and(|scalar| first.replace(Some(scalar)).is_some_and(|other| other != scalar))
    });
    // With the type of all its numbers, the code needs no casts.
    let own = first.get().filter(|scalar| !is_mixed && (space != Space::Uniform || scalar.bits() == 32));
    let scalar = atomic.or(own).unwrap_or(Scalar::Uint);
    let unit = match ty {
        Type::Scalar(_) => Type::Scalar(scalar),
        Type::Vector(Scalar::Bool, lanes) if space == Space::Uniform => Type::Vector(scalar, lanes),
        _ if space == Space::Uniform => Type::Vector(scalar, 4),
        _ => Type::Scalar(scalar),
    };
    let mut words = Words { unit, length: None, is_atomic: atomic.is_some() };
    let is_open = |part| shader.array(part).is_some_and(|array| array.length.known().is_none());
    if shader.type_contains(ty, &is_open) {
        words.length = Some(Length::Runtime);
    } else if size > words.unit_size() || ty.scalar().is_none() {
        words.length = Some(Length::Fixed(size.div_ceil(words.unit_size())));
    }
    words
}

struct MemberList {
    members: Vec<Member>,
    end: u32,
    space: Space,
    span: Span,
}

impl MemberList {
    fn push(&mut self, shader: &mut Shader, mut member: Member, words: Option<Words>, end: u32) {
        if let Some(words) = words {
            member.ty = type_of(shader, words);
            member.qualifiers.flags.set(Flags::ATOMIC, words.is_atomic);
        }
        self.members.push(member);
        self.end = end;
    }

    /// Adds members until the next one, which has `alignment`, falls at `offset`.
    fn pad(&mut self, pass: &mut Pass, offset: u32, alignment: u32) {
        while self.end.next_multiple_of(alignment) < offset {
            let (start, gap) = (self.end, offset - self.end);
            let (unit, count) = match self.space {
                _ if start % 4 != 0 || gap < 4 => (Type::Scalar(Scalar::Float16), 1),
                // A vector would raise the alignment of the block, and so the size of the least buffer.
                Space::Storage => (Type::UINT, gap / 4),
                Space::Uniform if start % 16 == 0 && gap >= 16 => (Type::Vector(Scalar::Uint, 4), gap / 16),
                _ => (Type::UINT, 1),
            };
            let words = Words { unit, length: (count > 1).then_some(Length::Fixed(count)), is_atomic: false };
            let (name, qualifiers, usage) =
                (pass.name(&format!("padding_{start}")), Qualifiers::default(), Usage::default());
            let member = Member { name, ty: Type::Void, qualifiers, span: self.span, usage };
            self.push(pass.shader, member, Some(words), start + words_extent(words).1);
        }
    }
}

/// Tells whether every back end lays a type out as a block's rules do.
struct Comparer<'a> {
    shader: &'a Shader,
    calculator: Calculator<'a>,
    space: Space,
    structs: HashMap<(StructId, Rules), bool>,
}

impl<'a> Comparer<'a> {
    fn new(shader: &'a Shader, space: Space) -> Self {
        Comparer { shader, calculator: Calculator::new(shader), space, structs: HashMap::new() }
    }

    fn is_natural(&mut self, ty: Type, rules: Rules) -> bool {
        let (own, natural) = (self.calculator.measure(ty, rules), self.calculator.measure(ty, NATURAL));
        let in_opengl = if self.space == Space::Uniform {
            self.calculator.measure(ty, Rules::new(Standard::Std140))
        } else {
            natural
        };
        natural == in_opengl
            && own.stride == natural.stride
            && match ty {
                Type::Scalar(scalar) | Type::Vector(scalar, _) => scalar != Scalar::Bool,
                Type::Matrix(..) => !rules.row_major,
                Type::Array(id) => self.is_natural(self.shader.arrays[id].element, rules),
                Type::Struct(id) => self.has_natural_members(id, rules),
                _ => true,
            }
    }

    fn has_natural_members(&mut self, id: StructId, rules: Rules) -> bool {
        if let Some(&known) = self.structs.get(&(id, rules)) {
            return known;
        }
        let (own, natural) = (self.calculator.place_members(id, rules), self.calculator.place_members(id, NATURAL));
        let mut members = self.shader.structs[id].members.iter().zip(own.into_iter().zip(natural));
        let is_natural = members
            .all(|(member, (own, natural))| own.offset == natural.offset && self.is_natural(member.ty, own.rules));
        self.structs.insert((id, rules), is_natural);
        is_natural
    }
}
