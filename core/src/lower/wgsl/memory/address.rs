//! Where a part of a member lies among its words.

use std::collections::HashMap;

use super::plan::Words;
use crate::ir::eval::{Mode, evaluate};
use crate::ir::memory::{Placement, Rules, measure, place_members};
use crate::ir::*;
use crate::source::Span;

/// The layouts that have been asked for. Working one out takes as long as its type is large.
#[derive(Default)]
pub struct Layouts {
    members: HashMap<(StructId, Rules), Vec<Placement>>,
    strides: HashMap<(Type, Rules), u32>,
}

/// The words of one member, and which block of an array they are in.
#[derive(Clone, Copy)]
pub struct Region {
    pub variable: VariableId,
    pub block_index: Option<ExprId>,
    pub member: Option<u32>,
    pub words: Words,
}

/// A value's type and layout, and its distance from the start of a region.
#[derive(Clone, Copy)]
pub struct Address {
    pub ty: Type,
    pub rules: Rules,
    /// The bytes between the components of a vector, if it is a column of a row-major matrix.
    pub lane_stride: Option<u32>,
    /// The part that is constant, in bytes.
    pub offset: u32,
    /// The rest: a `uint`, and the bytes that it counts in.
    pub dynamic: Option<(ExprId, u32)>,
}

impl Region {
    /// The member, as an expression.
    pub fn variable_expr(self, shader: &mut Shader, span: Span) -> ExprId {
        let index = self.block_index.map(|index| shader.copy_expr(index));
        let mut at = shader.at(span);
        let variable = at.variable(self.variable);
        let block = index.map_or(variable, |index| at.element(variable, index));
        self.member.map_or(block, |member| at.part(block, member))
    }
}

impl Address {
    /// The same with an index expression of its own, since no node may have two parents.
    pub fn copy(self, shader: &mut Shader) -> Address {
        Address { dynamic: self.dynamic.map(|(count, step)| (shader.copy_expr(count), step)), ..self }
    }

    /// The member, element, column or component at `index`.
    pub fn part(self, shader: &Shader, layouts: &mut Layouts, index: u32) -> Address {
        if let Type::Struct(id) = self.ty {
            let placements =
                layouts.members.entry((id, self.rules)).or_insert_with(|| place_members(shader, id, self.rules));
            let (ty, placement) = (shader.structs[id].members[index as usize].ty, placements[index as usize]);
            return Address { ty, rules: placement.rules, offset: self.offset.wrapping_add(placement.offset), ..self };
        }
        let (first, stride) = self.first_element(shader, layouts);
        Address { offset: self.offset.wrapping_add(index.wrapping_mul(stride)), ..first }
    }

    /// The element, column or component that the integer `index` picks.
    pub fn element(self, shader: &mut Shader, layouts: &mut Layouts, index: ExprId) -> Address {
        if let Some(constant) = evaluate(shader, index, Mode::Exact).and_then(|value| value[0].integer()) {
            return self.part(shader, layouts, constant as u32);
        }
        let (first, stride) = self.first_element(shader, layouts);
        let mut at = shader.at(shader.exprs[index].span);
        let index = at.convert(index, Type::UINT);
        let Some((count, step)) = self.dynamic else { return Address { dynamic: Some((index, stride)), ..first } };
        let common = greatest_common_divisor(step, stride);
        let (outer, inner) = (scale(&mut at, count, step / common), scale(&mut at, index, stride / common));
        Address { dynamic: Some((at.expr(ExprKind::Binary(BinaryOp::Add, outer, inner), Type::UINT), common)), ..first }
    }

    /// The first element, column or component, and the bytes from each to the next.
    pub fn first_element(self, shader: &Shader, layouts: &mut Layouts) -> (Address, u32) {
        let (ty, width) = (
            shader.part_type(self.ty, 0).unwrap_or(self.ty),
            self.ty.scalar().map_or(0, |scalar| scalar.size() as u32),
        );
        let stride = *layouts
            .strides
            .entry((self.ty, self.rules))
            .or_insert_with(|| measure(shader, self.ty, self.rules).stride);
        let (stride, lane_stride) = match self.ty {
            Type::Vector(..) => (self.lane_stride.unwrap_or(width), None),
            Type::Matrix(..) if self.rules.row_major => (width, Some(stride)),
            _ => (stride, None),
        };
        (Address { ty, lane_stride, ..self }, stride)
    }

    /// Whether it is always the same number of bytes past a multiple of `size`.
    pub fn keeps_phase(self, size: u32) -> bool {
        self.dynamic.is_none_or(|(_, step)| step % size == 0)
    }

    /// A `uint` for how many whole steps of `size` bytes lie before it. It must keep its phase in those.
    pub fn count(self, at: &mut Builder, size: u32) -> ExprId {
        let constant = at.number(Scalar::Uint, (self.offset / size).into());
        match self.dynamic.map(|(count, step)| scale(at, count, step / size)) {
            None => constant,
            Some(dynamic) if self.offset < size => dynamic,
            Some(dynamic) => at.expr(ExprKind::Binary(BinaryOp::Add, dynamic, constant), Type::UINT),
        }
    }
}

fn scale(at: &mut Builder, count: ExprId, factor: u32) -> ExprId {
    if factor == 1 { count } else { with_constant(at, BinaryOp::Multiply, count, factor) }
}

/// `value op constant`, on `uint`s.
pub fn with_constant(at: &mut Builder, op: BinaryOp, value: ExprId, constant: u32) -> ExprId {
    let constant = at.number(Scalar::Uint, constant.into());
    at.expr(ExprKind::Binary(op, value, constant), Type::UINT)
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a.max(1) } else { greatest_common_divisor(b, a % b) }
}
