//! Conversions and constructors.

use spirv::Op;

use super::Writer;
use super::expression::Typed;
use super::operator::by_kind;
use crate::back::spirv::module::{Id, Lane};
use crate::ir::{BinaryOp, ExprId, Scalar, Type};

impl Writer<'_> {
    /// `value` with another component type, or as a reference or its address.
    pub(super) fn convert(&mut self, value: Id, from: Type, to: Type) -> Id {
        let (source, target) = match (from, to) {
            _ if from == to => return value,
            (Type::Reference(_), _) | (_, Type::Reference(_)) if self.ty(from) == self.ty(to) => return value,
            (Type::Reference(_), _) | (_, Type::Reference(_)) => return self.compute(Op::Bitcast, to, &[value]),
            (Type::Scalar(source) | Type::Vector(source, _), Type::Scalar(target) | Type::Vector(target, _)) => {
                (source, target)
            }
            _ => {
                let count = self.shader.part_count(to);
                let convert_part = |index| {
                    let part = self.module.extract(value, index);
                    self.convert(part, self.part(from, index), self.part(to, index))
                };
                let parts: Vec<Id> = (0..count).map(convert_part).collect();
                return self.composite(to, &parts);
            }
        };
        let op = match (source, target) {
            (Scalar::Bool, _) => {
                let (one, zero) = (self.repeated(to, 1), self.repeated(to, 0));
                return self.select(value, one, zero);
            }
            (_, Scalar::Bool) => {
                let zero = self.repeated(from, 0);
                return self.compute(self.opcode(BinaryOp::NotEqual, from), to, &[value, zero]);
            }
            _ if source.is_float() => by_kind(to, [Op::FConvert, Op::ConvertFToS, Op::ConvertFToU]),
            _ if target.is_float() => by_kind(from, [Op::FConvert, Op::ConvertSToF, Op::ConvertUToF]),
            _ => return self.convert_integer(value, source, target, to),
        };
        self.compute(op, to, &[value])
    }

    fn convert_integer(&mut self, value: Id, source: Scalar, target: Scalar, to: Type) -> Id {
        let extends_sign = source.is_signed() || source.bits() > target.bits();
        if source.bits() == target.bits() && self.module.specializes {
            // No specialization constant can be made with `OpBitcast`, or with `OpUConvert` below.
            let zero = self.repeated(to, 0);
            self.compute(Op::IAdd, to, &[value, zero])
        } else if source.bits() == target.bits() {
            self.compute(Op::Bitcast, to, &[value])
        } else if extends_sign {
            self.compute(Op::SConvert, to, &[value])
        } else if self.module.specializes {
            let operands = [self.compute(Op::SConvert, to, &[value]), self.repeated(to, (1 << source.bits()) - 1)];
            self.compute(Op::BitwiseAnd, to, &operands)
        } else {
            let is_like_target =
                |scalar: &Scalar| scalar.bits() == target.bits() && scalar.is_integer() && !scalar.is_signed();
            let unsigned = to.with_scalar(Scalar::ALL.iter().copied().find(is_like_target).unwrap_or(target));
            let wide = self.compute(Op::UConvert, unsigned, &[value]);
            self.convert(wide, unsigned, to)
        }
    }

    /// The composite of type `ty` with these components, columns, elements or members.
    pub(super) fn composite(&mut self, ty: Type, parts: &[Id]) -> Id {
        let ty = self.ty(ty);
        self.module.construct(ty, parts)
    }

    pub(super) fn construct(&mut self, expr: ExprId, arguments: &[ExprId]) -> Id {
        let ty = self.shader.exprs[expr].ty;
        if let Type::Image(_) = ty {
            let texture = self.texture(expr);
            return self.sampled_image(&texture);
        }
        let arguments: Vec<Typed> = arguments.iter().map(|&argument| self.typed(argument)).collect();
        self.locate(expr);
        match (ty, arguments.as_slice()) {
            (Type::Array(_) | Type::Struct(_), _) => {
                let parts = (0..).zip(&arguments).map(|(index, it)| self.convert(it.id, it.ty, self.part(ty, index)));
                let parts: Vec<Id> = parts.collect();
                self.composite(ty, &parts)
            }
            (Type::Reference(_), [only]) | (_, [only @ Typed { ty: Type::Reference(_), .. }]) => {
                self.convert(only.id, only.ty, ty)
            }
            (Type::Matrix(..), &[only @ Typed { ty: Type::Scalar(_) | Type::Matrix(..), .. }]) => {
                self.resize_matrix(only, ty)
            }
            _ => {
                let mut lanes = [Lane { source: Id::NONE, index: 0 }; 16];
                let lanes = &mut lanes[..ty.components() as usize];
                let mut count = 0;
                for &argument in &arguments {
                    count += self.gather(argument, ty, &mut lanes[count..]);
                }
                // One scalar goes to every component.
                let first = lanes[0];
                lanes[count..].fill(first);
                self.join_lanes(ty, lanes)
            }
        }
    }

    /// Puts as many of the components of `value` as fit into `lanes`, with the component type of `ty`, and counts them.
    fn gather(&mut self, value: Typed, ty: Type, lanes: &mut [Lane]) -> usize {
        let (Some(source), Some(target), false) = (value.ty.scalar(), ty.scalar(), lanes.is_empty()) else { return 0 };
        if let Type::Matrix(_, columns, rows) = value.ty {
            return (0..columns.into()).fold(0, |count, index| {
                let column = Typed { id: self.module.extract(value.id, index), ty: Type::Vector(source, rows) };
                count + self.gather(column, ty, &mut lanes[count..])
            });
        }
        let (count, mut id) = (value.ty.components().min(lanes.len() as u8), value.id);
        if source != target {
            id = self.module.truncate(id, count);
            id = self.convert(id, Type::vector(source, count), Type::vector(target, count));
        }
        for index in 0..count {
            lanes[index as usize] = Lane { source: id, index: index as u32 };
        }
        count as usize
    }

    fn join_lanes(&mut self, ty: Type, lanes: &[Lane]) -> Id {
        let Type::Matrix(_, _, rows) = ty else { return self.module.vector(lanes) };
        let columns: Vec<Id> = lanes.chunks(rows.into()).map(|column| self.module.vector(column)).collect();
        self.composite(ty, &columns)
    }

    /// A matrix from a scalar for its diagonal, or from another matrix with the identity around it.
    fn resize_matrix(&mut self, value: Typed, ty: Type) -> Id {
        let (scalar, (columns, rows)) = (ty.scalar().unwrap_or(Scalar::Float), ty.shape());
        let source = self.convert(value.id, value.ty, value.ty.with_scalar(scalar));
        let (diagonal, (given_columns, given_rows)) = match value.ty {
            Type::Matrix(..) if value.ty.shape() == ty.shape() => return source,
            Type::Matrix(..) => (self.repeated(Type::Scalar(scalar), 1), value.ty.shape()),
            _ => (source, (0, 0)),
        };
        let zero = self.repeated(Type::Scalar(scalar), 0);
        let cells = (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row)));
        let lane = |(column, row): (u8, u8)| match column < given_columns && row < given_rows {
            true => Lane { source: self.module.extract(source, column.into()), index: row.into() },
            false => Lane { source: if column == row { diagonal } else { zero }, index: 0 },
        };
        let lanes: Vec<Lane> = cells.map(lane).collect();
        self.join_lanes(ty, &lanes)
    }
}
