//! The shader's global constants and numeric macros.

use glasswing_core::reflect::{Number, Variable};

use super::names::{Case, Scope};
use super::numbers::Shape;
use super::{Writer, docs};

impl<'a> Writer<'a> {
    pub(super) fn write_constants(&mut self) {
        let constants = &self.declarations.constants;
        let mut scope = Scope::default();
        scope.reserve("REFLECTION");
        self.input.output.programs[0].stages.iter().for_each(|it| scope.reserve(&it.stage.key().to_uppercase()));
        let names = scope.name_all(&Vec::from_iter(constants.iter().map(|it| it.name.as_str())), Case::Constant);
        for (constant, name) in constants.iter().zip(names) {
            if let Some(ty) = self.rust_type(constant).filter(|_| !constant.initializer.is_empty()) {
                let value = self.literal(constant, &constant.array_sizes, &mut constant.initializer.iter().copied());
                let docs = docs::attribute(self.declarations.doc("", &constant.name), &docs::declaration(constant));
                emit!(self.out, "{docs}#[allow(clippy::approx_constant)]pub const {name}:{ty}={value};");
            }
        }
    }

    /// The value of `variable`, or of an element of it that has the array dimensions `sizes`.
    fn literal(&mut self, variable: &'a Variable, sizes: &[u32], numbers: &mut dyn Iterator<Item = Number>) -> String {
        if let [count, inner @ ..] = sizes {
            return format!(
                "[{}]",
                Vec::from_iter((0..*count).map(|_| self.literal(variable, inner, numbers))).join(",")
            );
        }
        if let Some(shape) = Shape::of(variable.ty) {
            return shape.literal(self.input.rust.types, numbers);
        }
        let (mut text, fields) = self.struct_type(variable);
        text.push('{');
        for field in fields {
            emit!(text, "{}:{},", field.name, self.literal(field.variable, &field.variable.array_sizes, numbers));
        }
        text + "}"
    }
}
