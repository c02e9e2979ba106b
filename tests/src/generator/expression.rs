//! Random expressions of a given type.

use super::dialect::Feature;
use super::interface::{NODE_SIZE, NODES};
use super::operators::{Growth, OPERATIONS};
use super::scope::Access;
use super::types::{Bounds, Kind, LENGTH, Ty};
use super::{Generator, Inputs, Value};

impl Generator<'_> {
    /// An expression that can stand as any operand.
    pub(super) fn value(&mut self, ty: Ty, depth: u32) -> Value {
        self.fuel -= self.repeats;
        if depth == 0 || self.fuel <= 0 {
            return self.leaf(ty);
        }
        let made = match self.random.u32(..100) {
            0..22 => self.read(ty, depth),
            22..50 => self.operation(ty, depth - 1),
            50..70 => self.call(Some(ty), depth - 1).map(|text| Value { text, bound: self.bounds(ty).stored }),
            70..78 => self.assignment(ty, depth - 1),
            78..89 if self.has(Feature::AnyOperand) || !ty.is_aggregate() => Some(self.lazy(ty, depth - 1)),
            89..94 => Some(self.construct(ty, &mut |this, part| this.value(part, depth - 1))),
            94..97 => self.part_of_value(ty, depth - 1),
            _ => None,
        };
        let made = made.or_else(|| self.operation(ty, depth - 1)).unwrap_or_else(|| self.value(ty, 0));
        self.fit(made, ty, self.bounds(ty).computed)
    }

    fn leaf(&mut self, ty: Ty) -> Value {
        let read = self.chance(75).then(|| self.read(ty, 0).or_else(|| self.converted_input(ty)));
        read.flatten().unwrap_or_else(|| self.literal(ty))
    }

    /// A value that does not fold, for a type that no variable has.
    fn converted_input(&mut self, ty: Ty) -> Option<Value> {
        let order = self.pick(&["", ".yzwx", ".zwxy", ".wxyz"]);
        let value = Value { text: format!("{ty}(ints{order})"), bound: Inputs::BOUND };
        matches!(ty, Ty::Vector(..) | Ty::Matrix(2)).then_some(value)
    }

    /// An expression that is small enough to store. Storing it may raise its precision, or convert it.
    pub(super) fn storable(&mut self, ty: Ty, depth: u32) -> String {
        let template = match ty {
            Ty::Vector(Kind::Float | Kind::Int, _) if self.has(Feature::Narrow) && self.chance(10) => "$L",
            Ty::Vector(..) if self.has(Feature::SizedTypes) && self.chance(10) => "$X",
            _ => "$T",
        };
        self.fill(template, ty, depth, |bounds| bounds.stored).map_or_else(|| self.literal(ty).text, |filled| filled.0)
    }

    /// `value`, made small if it can pass `limit`.
    pub(super) fn fit(&mut self, value: Value, ty: Ty, limit: u32) -> Value {
        if self.bounds(ty) == Bounds::EXACT {
            return Value { bound: 0, ..value };
        }
        let text = match ty {
            _ if value.bound <= limit => return value,
            Ty::Vector(kind, _) if kind.is_float() => format!("mod({}, {})", value.text, kind.literal("16")),
            Ty::Vector(_, size) => format!("{ty}(mod({}({}), 16.0))", Ty::Vector(Kind::Float, size), value.text),
            _ => format!("shrink_{ty}({})", value.text),
        };
        Value { text, bound: 16 }
    }

    pub(super) fn literal(&mut self, ty: Ty) -> Value {
        let number: i32 = self.pick(&[0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 7, 10, -1, -1, -2, -3]);
        let large = self.bounds(ty) == Bounds::EXACT && self.chance(5);
        let text = match ty {
            Ty::Vector(Kind::Bool, 1) => self.chance(50).to_string(),
            Ty::Vector(kind, 1) if large => {
                let (top, all) = (1u64 << (kind.bits() - 1), u64::MAX >> (64 - kind.bits()));
                kind.literal(&format!("{:#x}", self.pick(&[top, top - 1, all, (top >> (kind.bits() / 2 - 1)) + 1])))
            }
            Ty::Vector(kind, 1) if number < 0 && !kind.is_unsigned() => {
                format!("(-{})", kind.literal(&number.abs().to_string()))
            }
            Ty::Vector(kind, 1) => kind.literal(&number.abs().to_string()),
            _ => return self.construct(ty, &mut Self::literal),
        };
        Value { text, bound: number.unsigned_abs().max(1) }
    }

    fn construct(&mut self, ty: Ty, part: &mut dyn FnMut(&mut Self, Ty) -> Value) -> Value {
        let parts = match ty {
            Ty::Vector(kind, size) => {
                let first = self.random.u8(1..=size).min(self.random.u8(1..=size));
                let rest = if first == 1 && self.chance(40) { 0 } else { size - first };
                let mut parts = vec![Ty::Vector(kind, 1); usize::from(rest)];
                parts.insert(self.random.usize(..=parts.len()), Ty::Vector(kind, first));
                parts
            }
            Ty::Matrix(size) => vec![Ty::Vector(Kind::Float, size); size.into()],
            Ty::Array(kind, size) => vec![Ty::Vector(kind, size); LENGTH.into()],
            Ty::Struct(index) => self.structs[index].clone(),
            Ty::Reference => {
                return Value { text: format!("Node(HEAP + {}ul)", self.random.usize(..NODES) * NODE_SIZE), bound: 0 };
            }
        };
        let stores_parts = self.bounds(ty) == Bounds::EXACT;
        let mut fitted = |ty| {
            let (value, bounds) = (part(self, ty), self.bounds(ty));
            self.fit(value, ty, if stores_parts { bounds.stored } else { bounds.computed })
        };
        let values: Vec<_> = parts.into_iter().map(&mut fitted).collect();
        let texts: Vec<_> = values.iter().map(|value| value.text.as_str()).collect();
        Value { text: format!("{ty}({})", texts.join(", ")), bound: largest(&values) }
    }

    fn part_of_value(&mut self, ty: Ty, depth: u32) -> Option<Value> {
        let whole = (0..6).map(|_| self.any_type()).collect::<Vec<_>>().into_iter().find(|&it| self.holds(it, ty))?;
        let value = self.value(whole, depth);
        Some(Value { text: value.text + &self.path(whole, ty, depth), bound: value.bound.max(self.bounds(ty).stored) })
    }

    fn operation(&mut self, ty: Ty, depth: u32) -> Option<Value> {
        let (template, growth) = self.choose(OPERATIONS, ty)?;
        let (text, operands) = match growth {
            Growth::Product | Growth::Residue => self.fill(template, ty, depth, |bounds| bounds.stored)?,
            _ => self.fill(template, ty, depth, |bounds| bounds.computed)?,
        };
        let bound = match growth {
            Growth::Largest => largest(&operands),
            Growth::Sum => operands.iter().map(|operand| operand.bound).sum(),
            Growth::Product => 4 * largest(&operands).max(3).pow(2),
            Growth::Residue => 16,
            Growth::AtMost(bound) => bound,
        };
        Some(Value { text, bound })
    }

    /// `&&`, `||`, `?:` or `,`, whose later operands may touch what the first does.
    fn lazy(&mut self, ty: Ty, depth: u32) -> Value {
        let is_sequence = self.chance(25);
        let (first, first_access) =
            self.ordered(|this| if is_sequence { this.effect(depth) } else { this.value(Ty::BOOL, depth).text });
        let (second, second_access) = self.ordered(|this| this.value(ty, depth));
        let value = if is_sequence {
            Value { text: format!("({first}, {})", second.text), ..second }
        } else if ty == Ty::BOOL && self.chance(80) {
            Value { text: format!("({first} {} {})", self.pick(&["&&", "||"]), second.text), bound: 0 }
        } else {
            let third = self.value(ty, depth);
            Value {
                text: format!("({first} ? {} : {})", second.text, third.text),
                bound: second.bound.max(third.bound),
            }
        };
        self.touch(first_access.with(second_access));
        value
    }

    /// An expression that is there for what it does.
    pub(super) fn effect(&mut self, depth: u32) -> String {
        let (ty, is_free) = (self.type_in_scope(), self.has(Feature::AnyOperand));
        let ty = if is_free || !ty.is_aggregate() { ty } else { self.vector_type() };
        let made = match self.random.u32(..10) {
            0..4 => self.call((!is_free).then_some(ty), depth),
            4..9 => self.assignment(ty, depth).map(|value| value.text),
            _ => None,
        };
        made.unwrap_or_else(|| self.value(ty, depth).text)
    }

    /// Most often the type of a variable, so that something can be done with it.
    pub(super) fn type_in_scope(&mut self) -> Ty {
        let is_value = |this: &Self, ty| match ty {
            Ty::Array(..) => this.has(Feature::ArrayValues),
            Ty::Vector(kind, _) => kind == Kind::Bool || this.number_kinds().contains(&kind),
            _ => true,
        };
        let variable = self.find_variable(|this, index| is_value(this, this.variables[index].ty));
        variable.filter(|_| self.chance(65)).map(|index| self.variables[index].ty).unwrap_or_else(|| self.vector_type())
    }

    pub(super) fn assignment(&mut self, ty: Ty, depth: u32) -> Option<Value> {
        let (place, write) = self.place(ty, depth, self.touched)?;
        let is_number = matches!(ty, Ty::Vector(kind, _) if kind != Kind::Bool) || matches!(ty, Ty::Matrix(_));
        let text = match self.random.u32(..10) {
            0..3 if is_number && self.bounds(ty) != Bounds::HALF => {
                self.pick(&["(@++)", "(@--)", "(++@)", "(--@)"]).replace('@', &place)
            }
            3..6 if is_number && self.bounds(ty) == Bounds::EXACT => {
                self.touch(Access { reads: write.writes, writes: 0 });
                let operator = self.pick(&["+=", "-=", "*=", "^=", "|=", "&="]);
                format!("({place} {operator} {})", self.value(ty, depth).text)
            }
            _ => format!("({place} = {})", self.storable(ty, depth)),
        };
        self.touch(write);
        Some(Value { text, bound: self.bounds(ty).stored })
    }
}

fn largest(values: &[Value]) -> u32 {
    values.iter().map(|value| value.bound).fold(1, u32::max)
}
