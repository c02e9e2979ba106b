//! Random expressions of a given type.

use super::operators::{self, Growth};
use super::scope::Access;
use super::types::{Kind, LENGTH, Ty};
use super::{COMPUTED, Flavour, Generator, STORED, Value};

impl Generator {
    /// An expression that can stand as any operand.
    pub(super) fn value(&mut self, ty: Ty, depth: u32) -> Value {
        self.fuel -= self.repeats;
        if depth == 0 || self.fuel <= 0 {
            return self.chance(75).then(|| self.read(ty, 0)).flatten().unwrap_or_else(|| self.literal(ty));
        }
        let made = match self.random.u32(..100) {
            0..22 => self.read(ty, depth),
            22..50 => self.operation(ty, depth - 1),
            50..70 => self.call(Some(ty), depth - 1).map(|text| Value { text, bound: self.stored_bound(ty) }),
            70..78 => self.assignment(ty, depth - 1),
            78..89 => Some(self.lazy(ty, depth - 1)),
            89..94 => Some(self.construct(ty, &mut |this, part| this.value(part, depth - 1))),
            94..97 => self.part_of_value(ty, depth - 1),
            _ => None,
        };
        let made = made.or_else(|| self.operation(ty, depth - 1)).unwrap_or_else(|| self.value(ty, 0));
        self.fit(made, ty, COMPUTED)
    }

    /// An expression that is small enough to store.
    pub(super) fn storable(&mut self, ty: Ty, depth: u32) -> String {
        let value = self.value(ty, depth);
        self.fit(value, ty, STORED).text
    }

    /// `value`, made small if it can pass `limit`.
    pub(super) fn fit(&mut self, value: Value, ty: Ty, limit: u32) -> Value {
        if !self.is_bounded(ty) {
            return Value { bound: 0, ..value };
        }
        let text = match ty {
            _ if value.bound <= limit => return value,
            Ty::Matrix(_) => format!("shrink({})", value.text),
            Ty::Vector(Kind::Int, size) => {
                format!("{ty}(mod({}({}), 16.0))", Ty::Vector(Kind::Float, size), value.text)
            }
            _ => format!("mod({}, 16.0)", value.text),
        };
        Value { text, bound: 16 }
    }

    pub(super) fn literal(&mut self, ty: Ty) -> Value {
        let number: i32 = self.pick(&[0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 7, 10, -1, -1, -2, -3]);
        let large = self.is_modern() && self.chance(5);
        let text = match ty {
            Ty::Vector(Kind::Bool, 1) => self.chance(50).to_string(),
            Ty::Vector(Kind::Int, 1) if large => self.pick(&["2147483647", "0x80000000", "65537", "0x7fff0000"]).into(),
            Ty::Vector(Kind::Uint, 1) if large => self.pick(&["4294967295u", "0x80000000u", "65537u"]).into(),
            Ty::Vector(Kind::Int, 1) => format!("({number})"),
            Ty::Vector(Kind::Uint, 1) => format!("{}u", number.abs()),
            Ty::Vector(Kind::Float, 1) => format!("({number}.0)"),
            _ => return self.construct(ty, &mut Self::literal),
        };
        let text = if number < 0 { text } else { text.replace(['(', ')'], "") };
        Value { text, bound: number.unsigned_abs().max(1) }
    }

    fn construct(&mut self, ty: Ty, part: &mut dyn FnMut(&mut Self, Ty) -> Value) -> Value {
        let parts = match ty {
            Ty::Vector(kind, size) => {
                let first = self.random.u8(1..=size);
                let rest = if first == 1 && self.chance(40) { 0 } else { size - first };
                let mut parts = vec![Ty::Vector(kind, 1); usize::from(rest)];
                parts.insert(self.random.usize(..=parts.len()), Ty::Vector(kind, first));
                parts
            }
            Ty::Matrix(size) => vec![Ty::Vector(Kind::Float, size); size.into()],
            Ty::Array(kind, size) => vec![Ty::Vector(kind, size); LENGTH.into()],
            Ty::Struct(index) => self.structs[index].clone(),
        };
        let limit = if self.is_bounded(ty) { COMPUTED } else { STORED };
        let mut fitted = |ty| {
            let value = part(self, ty);
            self.fit(value, ty, limit)
        };
        let values: Vec<_> = parts.into_iter().map(&mut fitted).collect();
        let texts: Vec<_> = values.iter().map(|value| value.text.as_str()).collect();
        Value { text: format!("{ty}({})", texts.join(", ")), bound: largest(&values) }
    }

    fn part_of_value(&mut self, ty: Ty, depth: u32) -> Option<Value> {
        let whole = (0..6).map(|_| self.any_type()).collect::<Vec<_>>().into_iter().find(|&it| self.holds(it, ty))?;
        let value = self.value(whole, depth);
        Some(Value { text: value.text + &self.path(whole, ty, depth), bound: value.bound.max(STORED) })
    }

    fn operation(&mut self, ty: Ty, depth: u32) -> Option<Value> {
        let mut rows =
            operators::rows(ty, self.is_modern(), matches!(self.flavour, Flavour::Desktop | Flavour::Compute));
        rows.retain(|(template, _)| !self.is_hidden(template.split('(').next().unwrap_or_default()));
        let (template, growth) = self.random.choice(rows)?;
        let (kind, size) = match ty {
            Ty::Vector(kind, size) => (kind, size),
            Ty::Matrix(size) => (Kind::Float, size),
            Ty::Array(..) | Ty::Struct(_) => return None,
        };
        let (drawn_kind, drawn_type) = (self.number_kind(), self.any_type());
        let type_of = |letter| match letter {
            'S' => Ty::Vector(kind, 1),
            'B' => Ty::Vector(Kind::Bool, size),
            'I' => Ty::Vector(Kind::Int, size),
            'U' => Ty::Vector(Kind::Uint, size),
            'F' | 'C' => Ty::Vector(Kind::Float, size),
            'N' => Ty::Vector(drawn_kind, 1),
            'V' => Ty::Vector(drawn_kind, 2),
            'A' => drawn_type,
            'W' => Ty::Vector(Kind::Float, 3),
            'P' => Ty::Vector(Kind::Bool, 3),
            'M' => Ty::Matrix(size),
            _ => ty,
        };
        let limit = if matches!(growth, Growth::Product) { STORED } else { COMPUTED };
        let (mut text, mut operands, mut letters) = (String::new(), Vec::new(), template.chars());
        while let Some(letter) = letters.next() {
            match letter {
                '#' => text += &type_of(letters.next()?).to_string(),
                '$' => {
                    let ty = type_of(letters.next()?);
                    let operand = self.value(ty, depth);
                    text += &operands.push_mut(self.fit(operand, ty, limit)).text;
                }
                _ => text.push(letter),
            }
        }
        let bound = match growth {
            Growth::Largest => largest(&operands),
            Growth::Sum => operands.iter().map(|operand| operand.bound).sum(),
            Growth::Product => 4 * largest(&operands).max(3).pow(2),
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
        let ty = self.type_in_scope();
        let made = match self.random.u32(..10) {
            // WebGL has no `,` on `void`.
            0..4 => self.call((!self.is_modern()).then_some(ty), depth),
            4..9 => self.assignment(ty, depth).map(|value| value.text),
            _ => None,
        };
        made.unwrap_or_else(|| self.value(ty, depth).text)
    }

    /// Most often the type of a variable, so that something can be done with it.
    pub(super) fn type_in_scope(&mut self) -> Ty {
        let variable =
            self.find_variable(|this, index| this.is_modern() || !matches!(this.variables[index].ty, Ty::Array(..)));
        variable.filter(|_| self.chance(65)).map(|index| self.variables[index].ty).unwrap_or_else(|| self.vector_type())
    }

    pub(super) fn assignment(&mut self, ty: Ty, depth: u32) -> Option<Value> {
        let (place, write) = self.place(ty, depth, self.touched)?;
        let is_number = matches!(ty, Ty::Vector(Kind::Int | Kind::Uint | Kind::Float, _) | Ty::Matrix(_));
        let text = match self.random.u32(..10) {
            0..3 if is_number => self.pick(&["(@++)", "(@--)", "(++@)", "(--@)"]).replace('@', &place),
            3..6 if is_number && !self.is_bounded(ty) => {
                self.touch(Access { reads: write.writes, writes: 0 });
                let operator = self.pick(&["+=", "-=", "*=", "^=", "|=", "&="]);
                format!("({place} {operator} {})", self.value(ty, depth).text)
            }
            _ => format!("({place} = {})", self.storable(ty, depth)),
        };
        self.touch(write);
        Some(Value { text, bound: self.stored_bound(ty) })
    }
}

fn largest(values: &[Value]) -> u32 {
    values.iter().map(|value| value.bound).fold(1, u32::max)
}
