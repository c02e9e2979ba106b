//! Questions about a type that need the shader's tables of arrays and structs.

use super::*;
use crate::source::{Name, Names};

impl Shader {
    /// The element and length of `ty`, if it is an array.
    pub fn array(&self, ty: Type) -> Option<Array> {
        if let Type::Array(id) = ty { Some(self.arrays[id]) } else { None }
    }

    /// `ty` without its array dimensions.
    #[inline(always)]
    pub fn base_type(&self, mut ty: Type) -> Type {
        while let Type::Array(id) = ty {
            ty = self.arrays[id].element;
        }
        ty
    }

    /// The lengths of the array dimensions of `ty`, outermost first.
    pub fn dimensions(&self, ty: Type) -> impl Iterator<Item = Length> {
        std::iter::successors(self.array(ty), |array| self.array(array.element)).map(|array| array.length)
    }

    /// The block that `ty` is, or is an array of.
    pub fn block(&self, ty: Type) -> Option<StructId> {
        match self.base_type(ty) {
            Type::Struct(id) if matches!(self.structs[id].kind, StructKind::Block) => Some(id),
            _ => None,
        }
    }

    /// The qualifiers of `ty`, if it is a `buffer_type`: a block that is reached through a descriptor in a heap.
    pub fn buffer_type(&self, ty: Type) -> Option<&Qualifiers> {
        let Type::Reference(id) = ty else { return None };
        let StructKind::Reference(qualifiers) = &self.structs[id].kind else { return None };
        qualifiers.layout.has(LayoutKey::BufferType).then_some(qualifiers)
    }

    /// Whether `ty`, or the type of an element or member at any depth, passes `test`.
    pub fn type_contains(&self, ty: Type, test: &dyn Fn(Type) -> bool) -> bool {
        test(ty)
            || match ty {
                Type::Array(id) => self.type_contains(self.arrays[id].element, test),
                Type::Struct(id) => self.structs[id].members.iter().any(|member| self.type_contains(member.ty, test)),
                _ => false,
            }
    }

    /// The sum of `weigh` over the scalars, vectors, matrices and handles within `ty`. An array of no known length counts
    /// as one element.
    pub fn sum_over_leaves(&self, ty: Type, weigh: &dyn Fn(Type) -> u64) -> u64 {
        match ty {
            Type::Array(id) => {
                let Array { element, length } = self.arrays[id];
                self.sum_over_leaves(element, weigh).saturating_mul(length.known().unwrap_or(1).into())
            }
            Type::Struct(id) => {
                let sums = self.structs[id].members.iter().map(|member| self.sum_over_leaves(member.ty, weigh));
                sums.fold(0, u64::saturating_add)
            }
            _ => weigh(ty),
        }
    }

    /// How many numbers a constant of type `ty` has.
    pub fn component_count(&self, ty: Type) -> usize {
        self.sum_over_leaves(ty, &|leaf| leaf.components().into()) as usize
    }

    /// How many components, columns, elements or members `ty` has.
    pub fn part_count(&self, ty: Type) -> u32 {
        match ty {
            Type::Vector(_, count) | Type::Matrix(_, count, _) => count.into(),
            Type::Array(id) => self.arrays[id].length.known().unwrap_or(1),
            Type::Struct(id) => self.structs[id].members.len() as u32,
            _ => 0,
        }
    }

    /// The type of the component, column, element or member of `ty` at `index`, if it has such parts.
    pub fn part_type(&self, ty: Type, index: u32) -> Option<Type> {
        match ty {
            Type::Vector(scalar, _) => Some(Type::Scalar(scalar)),
            Type::Matrix(scalar, _, rows) => Some(Type::Vector(scalar, rows)),
            Type::Generic(family, scalar, _) if family.has_components() => Some(Type::Scalar(scalar)),
            Type::Array(id) => Some(self.arrays[id].element),
            Type::Struct(id) => self.structs[id].members.get(index as usize).map(|member| member.ty),
            _ => None,
        }
    }

    /// The type of each of `arguments`.
    pub fn argument_types(&self, arguments: List<ExprId>) -> Vec<Type> {
        self.operands[arguments].iter().map(|&argument| self.exprs[argument].ty).collect()
    }

    /// `ty` with `base` in the place of its innermost element.
    pub fn with_base_type(&mut self, ty: Type, base: Type) -> Type {
        let Some(Array { element, length }) = self.array(ty) else { return base };
        let element = self.with_base_type(element, base);
        self.array_of(element, length)
    }

    /// `ty` as the author would write it, as `Light[4]`.
    pub fn type_name(&self, ty: Type, names: &Names) -> String {
        let base = match self.base_type(ty) {
            Type::Struct(id) if self.structs[id].name == Name::EMPTY => "struct { ... }".into(),
            Type::Struct(id) | Type::Reference(id) => names.text(self.structs[id].name).into(),
            Type::Subroutine(id) => names.text(self.functions[id].name).into(),
            ty @ Type::Generic(family, scalar, _) => {
                let component = family.has_components().then(|| scalar.spelling().0.to_owned());
                let numbers = self.parameters_of(ty).iter().map(|number| match *number {
                    Length::Symbolic(expr, _) if let ExprKind::Variable(id) = self.exprs[expr].kind => {
                        names.text(self.variables[id].name).to_owned()
                    }
                    _ => number.known().unwrap_or(0).to_string(),
                });
                format!("{ty}<{}>", Vec::from_iter(component.into_iter().chain(numbers)).join(", "))
            }
            keyword => keyword.to_string(),
        };
        self.dimensions(ty).fold(base, |text, length| match length.known() {
            Some(count) => format!("{text}[{count}]"),
            None => text + "[]",
        })
    }
}
