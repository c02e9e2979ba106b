//! Types and constants.

use super::writer::{Holder, ItemKey, Writer};
use crate::ir::*;

impl Writer<'_, '_> {
    pub fn scalar_type(&mut self, scalar: Scalar) -> String {
        match scalar {
            Scalar::Bool => "bool".into(),
            Scalar::Float16 => "rt::F16".into(),
            Scalar::Float | Scalar::Double => format!("f{}", scalar.bits()),
            Scalar::Int8 | Scalar::Int16 | Scalar::Int | Scalar::Int64 => format!("i{}", scalar.bits()),
            Scalar::Uint8 | Scalar::Uint16 | Scalar::Uint | Scalar::Uint64 => format!("u{}", scalar.bits()),
            _ => self.refuse(format!("the type `{}`", Type::Scalar(scalar))),
        }
    }

    /// The type that a function computes with.
    pub fn ty(&mut self, ty: Type) -> String {
        match ty {
            Type::Void => "()".into(),
            Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix(scalar, ..) => {
                repeated(self.scalar_type(scalar), ty)
            }
            Type::Array(id) if let Some(length) = self.shader.arrays[id].length.known() => {
                format!("[{}; {length}]", self.ty(self.shader.arrays[id].element))
            }
            Type::Struct(id) if self.shader.structs[id].kind == StructKind::Plain => {
                self.type_marker(Holder::Struct(id))
            }
            Type::Image(Image { class: ImageClass::Combined | ImageClass::Texture, scalar, .. }) => {
                format!("rt::Sampled<'_, {}>", self.scalar_type(scalar))
            }
            Type::Image(Image { class: ImageClass::Storage, scalar, .. }) => {
                format!("&dyn rt::Image<{}>", self.scalar_type(scalar))
            }
            Type::Sampler | Type::ShadowSampler => "rt::Sampler".into(),
            _ => self.refuse_type(ty),
        }
    }

    pub fn refuse_type(&mut self, ty: Type) -> String {
        match ty {
            Type::Reference(_) => self.refuse("a buffer reference"),
            _ => self.refuse(format!("the type `{}`", self.shader.type_name(ty, self.context.names))),
        }
    }

    /// Whether the module may have another type for `ty` than the one that functions compute with.
    pub fn needs_conversion(&self, ty: Type) -> bool {
        matches!(self.shader.base_type(ty), Type::Vector(..) | Type::Matrix(..) | Type::Image(_))
    }

    /// A value of the type `ty`, for a field of one of the module's structs.
    pub fn stored(&self, value: String, ty: Type) -> String {
        if self.needs_conversion(ty) { format!("rt::store({value})") } else { value }
    }

    /// A struct whose members are what `member` gives for each position and type.
    pub fn structure(&mut self, id: StructId, member: &mut dyn FnMut(&mut Self, usize, Type) -> String) -> String {
        let mut text = format!("({} {{ ", self.ty(Type::Struct(id)));
        for (index, &Member { name, ty, .. }) in self.shader.structs[id].members.iter().enumerate() {
            let value = member(self, index, ty);
            text.extend([&self.field_marker(Holder::Struct(id), name), ": ", &self.stored(value, ty), ", "]);
        }
        text + "})"
    }

    /// The value of what has not been set.
    pub fn zero(&mut self, ty: Type) -> String {
        match ty {
            Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix(scalar, ..) => {
                repeated(self.number(eval::convert(Number::Int(0), scalar), scalar), ty)
            }
            Type::Array(id) if let Some(length) = self.shader.arrays[id].length.known() => {
                format!("[{}; {length}]", self.zero(self.shader.arrays[id].element))
            }
            Type::Struct(id) => self.item(ty, Some(ItemKey::Zero(id)), &mut |writer| {
                writer.structure(id, &mut |writer, _, ty| writer.zero(ty))
            }),
            _ => self.refuse_type(ty),
        }
    }

    pub fn number(&mut self, number: Number, scalar: Scalar) -> String {
        let ty = self.scalar_type(scalar);
        match number {
            Number::Bool(value) => value.to_string(),
            Number::Int(value) => format!("{value}{ty}"),
            Number::Uint(value) => format!("{value}{ty}"),
            Number::Float(_) if scalar == Scalar::Float16 => format!("{ty}({})", eval::to_bits(number, scalar)),
            Number::Float(value) if !value.is_finite() => format!("{ty}::from_bits({})", eval::to_bits(number, scalar)),
            Number::Float(value) if scalar == Scalar::Double => format!("{value:?}{ty}"),
            Number::Float(value) => format!("{:?}{ty}", value as f32),
        }
    }

    /// A constant, which may be the value of `variable`. An array or a struct becomes an item, which is spelt once.
    pub fn constant(&mut self, ty: Type, numbers: List<Number>, variable: Option<VariableId>) -> String {
        let numbers = &mut &self.shader.numbers[numbers];
        if ty.scalar().is_some() {
            return self.literal(ty, numbers);
        }
        self.item(ty, variable.map(ItemKey::Constant), &mut |writer| writer.literal(ty, numbers))
    }

    /// An expression for the item that holds a `value`, which is declared unless one has this `key`.
    fn item(&mut self, ty: Type, key: Option<ItemKey>, value: &mut dyn FnMut(&mut Self) -> String) -> String {
        // The conversion of a struct's members is not `const`.
        let is_static = self.shader.base_type(ty).scalar().is_some();
        let number = key.and_then(|key| self.named_tables.get(&key).copied()).unwrap_or_else(|| {
            let (ty, value, number) = (self.ty(ty), value(self), self.tables.len());
            self.named_tables.extend(key.map(|key| (key, number)));
            self.tables.push(match is_static {
                true => format!("static TABLE{number}: {ty} = {value};\n"),
                false => format!("#[inline] fn table{number}() -> {ty} {{ {value} }}\n"),
            });
            number
        });
        self.current.tables.push(number);
        if is_static { format!("TABLE{number}") } else { format!("table{number}()") }
    }

    /// Takes the components of a `ty` from the start of `numbers`.
    fn literal(&mut self, ty: Type, numbers: &mut &[Number]) -> String {
        match (ty, self.shader.part_type(ty, 0)) {
            (Type::Scalar(scalar), _) if let Some(&number) = numbers.split_off_first() => self.number(number, scalar),
            (Type::Struct(id), _) => self.structure(id, &mut |writer, _, ty| writer.literal(ty, numbers)),
            (_, Some(part)) => list((0..self.shader.part_count(ty)).map(|_| self.literal(part, numbers))),
            _ => self.refuse_type(ty),
        }
    }
}

/// `component`, a type or a value, in the shape of `ty`.
pub fn repeated(component: String, ty: Type) -> String {
    match ty {
        Type::Vector(_, size) => format!("[{component}; {size}]"),
        Type::Matrix(_, columns, rows) => format!("[[{component}; {rows}]; {columns}]"),
        _ => component,
    }
}

/// An array of `elements`.
pub fn list(elements: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(elements).join(", "))
}
