//! Loads and stores of a value that lies in words. One that takes several words gets a function.

use std::collections::HashMap;
use std::mem::take;

use super::address::{Address, Layouts, Region, with_constant};
use crate::ir::memory::Rules;
use crate::ir::*;
use crate::language::builtins::Builtin;
use crate::lower::helpers::Part;
use crate::lower::pass::Pass;
use crate::source::Span;

/// What tells one accessor function from another. `step` and `phase` say how its parameter gives the offset.
#[derive(PartialEq, Eq, Hash)]
struct Accessor {
    region: (VariableId, Option<u32>),
    layout: (Type, Rules, Option<u32>),
    step: u32,
    phase: u32,
    stores: bool,
}

pub struct WordAccess<'a, 'p, 'o> {
    pub pass: &'a mut Pass<'p, 'o>,
    /// The access that is being rewritten.
    pub span: Span,
    pub layouts: Layouts,
    accessors: HashMap<Accessor, FunctionId>,
}

impl<'a, 'p, 'o> WordAccess<'a, 'p, 'o> {
    pub fn new(pass: &'a mut Pass<'p, 'o>) -> Self {
        WordAccess { span: pass.shader.span, pass, layouts: Layouts::default(), accessors: HashMap::new() }
    }

    pub fn at(&mut self) -> Builder<'_> {
        self.pass.shader.at(self.span)
    }

    pub fn load(&mut self, region: Region, address: Address) -> ExprId {
        match self.place(region, address) {
            Some(place) => self.reinterpret(place, address.ty),
            None => self.call_accessor(region, address, None),
        }
    }

    /// An expression that stores `value`.
    pub fn store(&mut self, region: Region, address: Address, value: ExprId) -> ExprId {
        let Some(place) = self.place(region, address) else { return self.call_accessor(region, address, Some(value)) };
        let ty = self.pass.shader.exprs[place].ty;
        let value = self.reinterpret(value, ty);
        self.at().expr(ExprKind::Assign(None, place, value), ty)
    }

    /// The value of type `ty` that has the bits of `value`. A `bool` is stored as 0 or 1.
    pub fn reinterpret(&mut self, value: ExprId, ty: Type) -> ExprId {
        let (Some(from), Some(to)) = (self.pass.shader.exprs[value].ty.scalar(), ty.scalar()) else { return value };
        let (mut at, bits) = (self.at(), ty.with_scalar(Scalar::Uint));
        let value = if from == Scalar::Bool { at.convert(value, bits) } else { value };
        let value = at.bit_cast(value, if to == Scalar::Bool { Scalar::Uint } else { to });
        at.convert(value, ty)
    }

    /// The one word, or the components of the one unit, that a scalar or a vector takes.
    pub fn place(&mut self, region: Region, address: Address) -> Option<ExprId> {
        let (words, lanes) = (region.words, u32::from(address.ty.components()));
        let (word_size, unit_size) = (words.scalar().size() as u32, words.unit_size());
        let first_lane = address.offset % unit_size / word_size;
        let is_one_piece = address.ty.shape().0 == 1
            && address.ty.scalar()?.bits() == words.scalar().bits()
            && (lanes == 1 || address.lane_stride.is_none())
            && address.keeps_phase(unit_size)
            && first_lane + lanes <= words.unit.components().into();
        if !is_one_piece {
            return None;
        }
        let mut unit = region.variable_expr(self.pass.shader, self.span);
        if words.length.is_some() {
            let index = address.count(&mut self.at(), unit_size);
            unit = self.at().element(unit, index);
        }
        let lanes = &[0, 1, 2, 3][first_lane as usize..][..lanes as usize];
        Some(if lanes.len() == words.unit.components().into() { unit } else { self.pass.shader.swizzle(unit, lanes) })
    }

    fn call_accessor(&mut self, region: Region, address: Address, value: Option<ExprId>) -> ExprId {
        let (word_size, unit_size) = (region.words.scalar().size() as u32, region.words.unit_size());
        let step = [unit_size, word_size, 2].into_iter().find(|&size| address.keeps_phase(size)).unwrap_or(1);
        let key = Accessor {
            region: (region.variable, region.member),
            layout: (address.ty, address.rules, address.lane_stride),
            step,
            phase: address.offset % step,
            stores: value.is_some(),
        };
        let function = self.accessors.get(&key).copied().unwrap_or_else(|| self.define(region, address, &key));
        self.accessors.insert(key, function);
        let count = address.count(&mut self.at(), step);
        let block = region.block_index.map(|index| {
            let index = self.pass.shader.copy_expr(index);
            self.at().convert(index, Type::UINT)
        });
        self.at().call(function, &Vec::from_iter([block, Some(count), value].into_iter().flatten()))
    }

    fn define(&mut self, region: Region, address: Address, key: &Accessor) -> FunctionId {
        let (span, ty) = (self.span, address.ty);
        let block = region.block_index.map(|_| self.pass.add_parameter("block", Type::UINT, span));
        let (start, value) = (
            self.pass.add_parameter("start", Type::UINT, span),
            key.stores.then(|| self.pass.add_parameter("value", ty, span)),
        );
        let region = Region { block_index: block.map(|block| self.at().variable(block)), ..region };
        let address = Address { offset: key.phase, dynamic: Some((self.at().variable(start), key.step)), ..address };
        let (body, result) = match (ty, value) {
            (Type::Scalar(scalar), None) => (Body::new(), Some(self.load_scalar(region, address, scalar))),
            (Type::Scalar(scalar), Some(value)) => (self.store_scalar(region, address, scalar, value), None),
            (Type::Array(_), _) | (_, Some(_)) => self.copy_parts(region, address, value),
            (_, None) => {
                let parts = Vec::from_iter((0..self.pass.shader.part_count(ty)).map(|index| {
                    let part = address.copy(self.pass.shader).part(self.pass.shader, &mut self.layouts, index);
                    self.load(region, part)
                }));
                (Body::new(), Some(self.at().construct(ty, &parts)))
            }
        };
        let name = format!(
            "{}_{}",
            if key.stores { "store" } else { "load" },
            self.pass.shader.type_name(self.pass.shader.base_type(ty), self.pass.context.names)
        );
        self.pass.add_function(
            &name,
            &Vec::from_iter([block, Some(start), value].into_iter().flatten()),
            body,
            result,
            span,
        )
    }

    /// Stores each part of `value`; or without one, loads each into a local, which is the result.
    fn copy_parts(&mut self, region: Region, address: Address, value: Option<VariableId>) -> (Body, Option<ExprId>) {
        let (span, mut body) = (self.span, Body::new());
        let whole = value.unwrap_or_else(|| {
            let name = self.pass.name("result");
            let local = self.at().new_variable(name, address.ty, Qualifiers::default(), Origin::Local);
            body.push(Stmt { kind: StmtKind::Declare(local), span });
            local
        });
        let (mut accessors, mut layouts) = (take(&mut self.accessors), take(&mut self.layouts));
        body.extend(self.pass.for_each_part(address.ty, span, &mut |pass, part| {
            let mut access = WordAccess { pass, span, accessors: take(&mut accessors), layouts: take(&mut layouts) };
            let stmt = access.copy_part(region, address, whole, part, value.is_some());
            (accessors, layouts) = (access.accessors, access.layouts);
            stmt
        }));
        (self.accessors, self.layouts) = (accessors, layouts);
        (body, value.is_none().then(|| self.at().variable(whole)))
    }

    fn copy_part(&mut self, region: Region, address: Address, whole: VariableId, part: Part, stores: bool) -> Stmt {
        let address = address.copy(self.pass.shader);
        let address = match part {
            Part::Member(index) => address.part(self.pass.shader, &mut self.layouts, index),
            Part::Element(counter) => {
                let index = self.at().variable(counter);
                address.element(self.pass.shader, &mut self.layouts, index)
            }
        };
        let whole = self.at().variable(whole);
        let part = part.of(&mut self.at(), whole);
        if stores {
            return Stmt { kind: StmtKind::Expr(self.store(region, address, part)), span: self.span };
        }
        let value = self.load(region, address);
        self.at().assign(part, value)
    }

    /// The 32 bits `skip` bytes after the word in which `address` lies.
    fn word(address: Address, skip: u32) -> Address {
        Address { ty: Type::UINT, offset: address.offset / 4 * 4 + skip, ..address }
    }

    /// Loads a scalar that is not one word in a known lane. The words have 32 bits.
    fn load_scalar(&mut self, region: Region, address: Address, scalar: Scalar) -> ExprId {
        let load_word = |access: &mut Self, skip| {
            let word = Self::word(address, skip).copy(access.pass.shader);
            access.load(region, word)
        };
        match scalar.bits() {
            _ if !address.keeps_phase(4) || region.words.scalar().bits() != 32 || scalar.bits() == 8 => {
                self.pass
                    .context
                    .refuse_for_wgpu(self.span, "way to read a number of this size where this layout puts it");
                self.at().number(scalar, 0)
            }
            64 => {
                let [low, high] = [0, 4].map(|skip| {
                    let word = load_word(self, skip);
                    self.at().convert(word, Type::Scalar(Scalar::Uint64))
                });
                let (mut at, ty) = (self.at(), Type::Scalar(Scalar::Uint64));
                let count = at.number(Scalar::Uint, 32);
                let high = at.expr(ExprKind::Binary(BinaryOp::ShiftLeft, high, count), ty);
                let bits = at.expr(ExprKind::Binary(BinaryOp::BitOr, low, high), ty);
                at.bit_cast(bits, scalar)
            }
            16 => {
                let (word, half) = (load_word(self, 0), address.offset % 4 / 2);
                let value = match Builtin::from_name("unpackHalf2x16").filter(|_| scalar == Scalar::Float16) {
                    Some(unpack) => {
                        let halves = self.at().builtin(unpack, &[word], Type::Vector(Scalar::Float, 2));
                        self.pass.shader.swizzle(halves, &[half as u8])
                    }
                    None => with_constant(&mut self.at(), BinaryOp::ShiftRight, word, 16 * half),
                };
                self.at().convert(value, address.ty)
            }
            _ => {
                let (units, copy) = (region.variable_expr(self.pass.shader, self.span), address.copy(self.pass.shader));
                let mut at = self.at();
                let [unit, lane] = [(address, BinaryOp::Divide), (copy, BinaryOp::Remainder)].map(|(address, op)| {
                    let word = address.count(&mut at, 4);
                    with_constant(&mut at, op, word, region.words.unit.components().into())
                });
                let unit = if region.words.length.is_some() { at.element(units, unit) } else { units };
                let word = at.element(unit, lane);
                self.reinterpret(word, address.ty)
            }
        }
    }

    /// Stores a scalar that takes two words. One that takes half of one would race with its neighbour.
    fn store_scalar(&mut self, region: Region, address: Address, scalar: Scalar, value: VariableId) -> Body {
        if scalar.bits() != 64 || region.words.scalar().bits() != 32 {
            self.pass
                .context
                .refuse_for_wgpu(self.span, "way to write a number of this size where this layout puts it");
            return Body::new();
        }
        let store_half = |skip: u32| {
            let (word, mut at) = (Self::word(address, skip).copy(self.pass.shader), self.at());
            let (value, count) = (at.variable(value), at.number(Scalar::Uint, (8 * skip).into()));
            let bits = at.bit_cast(value, Scalar::Uint64);
            let bits = at.expr(ExprKind::Binary(BinaryOp::ShiftRight, bits, count), Type::Scalar(Scalar::Uint64));
            let half = at.convert(bits, Type::UINT);
            Stmt { kind: StmtKind::Expr(self.store(region, word, half)), span: self.span }
        };
        [0, 4].map(store_half).into()
    }
}
