//! The functions on cooperative matrices (`GL_KHR_cooperative_matrix` and `GL_NV_cooperative_matrix2`).

use super::calls::{Verdict, need};
use crate::diagnostics::catalogue::check::BEYOND_SPECIFICATION;
use crate::front::check::Checker;
use crate::ir::*;
use crate::language::builtins::{Builtin, Cooperative};
use crate::language::{Extension, feature};

impl Checker<'_, '_> {
    pub(super) fn check_cooperative(
        &mut self,
        builtin: Builtin,
        operation: Cooperative,
        arguments: &mut [ExprId],
    ) -> Verdict {
        use Cooperative::*;
        let (ty, shape) = self.matrix(*arguments.first().ok_or("arguments")?)?;
        let component = Type::Scalar(ty.component().unwrap_or(Scalar::Float));
        let direction = match operation {
            Load | Reduce | PerElement | Transpose => Storage::Out,
            LoadTensor => Storage::InOut,
            _ => Storage::In,
        };
        self.pass(arguments[0], (ty, direction));
        match (operation, &mut arguments[1..]) {
            (Load | Store, [memory, offset, stride, layout]) => {
                let element = self.check_matrix_memory(*memory, offset, operation == Store)?;
                need(matches!(element, Type::Scalar(_) | Type::Vector(..) | Type::Generic(..)), "an array of numbers")?;
                *stride = self.coerce(*stride, Type::UINT);
                self.constant_integer(*layout, "the layout of a matrix");
            }
            (LoadTensor | StoreTensor, [memory, offset, layout, rest @ ..]) => {
                self.check_matrix_memory(*memory, offset, operation == StoreTensor)?;
                let dimensions = self.tensor(*layout, Generic::TensorLayout).ok_or("a `tensorLayoutNV`")?;
                let view = rest.first().and_then(|&view| self.tensor(view, Generic::TensorView));
                if view.is_some_and(|own| own != dimensions) {
                    self.context.report(
                        BEYOND_SPECIFICATION,
                        self.span(rest[0]),
                        "this has other dimensions than the layout",
                    );
                }
                let decoders = &rest[usize::from(view.is_some())..];
                need(operation == LoadTensor || decoders.is_empty(), "fewer arguments")?;
                self.check_decoders(decoders, component, dimensions)?;
            }
            (MulAdd, &mut [b, c, ref operands @ ..]) if operands.len() < 2 => {
                let ((_, right), (sum, total)) = (self.matrix(b)?, self.matrix(c)?);
                [b, c].into_iter().for_each(|matrix| self.read(matrix));
                for &operands in operands {
                    self.fixed_integer(operands)?;
                }
                return check_product(shape, right, total).map(|()| sum);
            }
            (Coordinate, [index]) => {
                *index = self.coerce(*index, Type::UINT);
                return Ok(Type::Vector(Scalar::Uint, 2));
            }
            (Reduce, &mut [matrix, mask, combine]) => {
                let (from, _) = self.matrix(matrix)?;
                self.read(matrix);
                need(
                    matches!(self.fixed_integer(mask)?, 1..=4),
                    "one of the constants `gl_CooperativeMatrixReduce...`",
                )?;
                need(from.component() == ty.component(), "a result with the components of the matrix")?;
                need(
                    self.callback(combine)? == (component, vec![component; 2]),
                    "a function that joins two components",
                )?;
            }
            (PerElement, [matrix, function, rest @ ..]) => {
                need(self.ty(*matrix) == ty, "a result with the type of the matrix")?;
                self.read(*matrix);
                let (result, parameters) = self.callback(*function)?;
                let fits = result == component && parameters.starts_with(&[Type::UINT, Type::UINT, component]);
                need(fits, "a function that takes a row, a column and a component, and gives a component")?;
                need(parameters.len() == 3 + rest.len(), "an argument for each further parameter of the function")?;
                for (argument, &parameter) in rest.iter_mut().zip(&parameters[3..]) {
                    // A matrix gives each call its own component.
                    let is_spread = self.shader.matrix_shape(self.ty(*argument)).is_some() && parameter == component;
                    *argument = self.coerce(*argument, if is_spread { ty } else { parameter });
                }
            }
            (Transpose, &mut [matrix]) => {
                let (_, from) = self.matrix(matrix)?;
                self.read(matrix);
                let known = |lengths: [Length; 3]| lengths.map(Length::known);
                let fits =
                    known([from.scope, from.columns, from.rows]) == known([shape.scope, shape.rows, shape.columns]);
                need(fits, "a result whose rows are the columns of the matrix")?;
                let uses = (from.role.known(), shape.role.known());
                let fits = builtin.name().ends_with("EXT") || uses == (MatrixShape::ACCUMULATOR, MatrixShape::B);
                need(fits, "an accumulator, and a result with `gl_MatrixUseB`")?;
            }
            _ => return Err("another number of arguments".into()),
        }
        Ok(Type::Void)
    }

    fn matrix(&self, argument: ExprId) -> Result<(Type, MatrixShape), String> {
        let ty = self.ty(argument);
        let shape = self.shader.matrix_shape(ty);
        shape.map(|shape| (ty, shape)).ok_or_else(|| format!("a `coopmat`, and gets {}", self.quote_type(ty)))
    }

    /// The dimensions of `argument`, if it is of this family.
    fn tensor(&mut self, argument: ExprId, family: Generic) -> Option<Length> {
        let ty = self.ty(argument);
        matches!(ty, Type::Generic(own, ..) if own == family).then(|| {
            self.read(argument);
            self.shader.parameters_of(ty)[0]
        })
    }

    /// The value of an argument that becomes a literal of the instruction.
    fn fixed_integer(&mut self, argument: ExprId) -> Result<i128, String> {
        let value = self.known_integer(argument).filter(|_| self.constancy(argument) == Constancy::Fixed);
        self.read(argument);
        value
            .filter(|_| matches!(self.ty(argument), Type::Scalar(_)))
            .ok_or("a constant integer that is not specialized".into())
    }

    /// Checks the array that a matrix lies in and the offset into it, and gives the type of its elements.
    fn check_matrix_memory(&mut self, memory: ExprId, offset: &mut ExprId, is_stored: bool) -> Verdict {
        let array = self.shader.array(self.ty(memory)).filter(|_| self.is_in_memory(memory));
        let array = array.ok_or("an array in a buffer or in shared memory")?;
        self.pass(memory, (self.ty(memory), if is_stored { Storage::Out } else { Storage::In }));
        let is_wide =
            self.allows(&feature::WIDE_INDICES) && self.ty(*offset).scalar().is_some_and(|it| it.bits() == 64);
        *offset = self.coerce(*offset, Type::Scalar(if is_wide { Scalar::Uint64 } else { Scalar::Uint }));
        Ok(array.element)
    }

    /// The result and the parameters of the function that `argument` names.
    fn callback(&self, argument: ExprId) -> Result<(Type, Vec<Type>), String> {
        let ExprKind::Function(id) = self.shader.exprs[argument].kind else {
            return Err("the name of a function".into());
        };
        let function = &self.shader.functions[id];
        let parameters = || function.parameters.iter().map(|&id| &self.shader.variables[id]);
        let is_const = parameters().all(|parameter| parameter.qualifiers.flags.intersects(Flags::CONST_PARAMETER));
        need(is_const && function.role == Role::Plain, "a function whose parameters are all `const in`")?;
        Ok((function.result, parameters().map(|parameter| parameter.ty).collect()))
    }

    /// The function that decodes one component of a block, and the one that decodes several.
    fn check_decoders(&mut self, decoders: &[ExprId], component: Type, dimensions: Length) -> Result<(), String> {
        let most = if self.language.has(Extension::NV_cooperative_matrix_decode_vector) { 2 } else { 1 };
        need(decoders.len() <= most, "fewer arguments")?;
        let coordinates = self.shader.array_of(Type::UINT, dimensions);
        for (index, &decoder) in decoders.iter().enumerate() {
            let (result, parameters) = self.callback(decoder)?;
            let fits = matches!(parameters[..], [Type::Reference(_), a, b] if a == coordinates && b == coordinates);
            need(
                fits,
                "a function that takes a reference and two arrays of `uint`, with an element for each dimension",
            )?;
            let is_vector =
                matches!(result, Type::Vector(_, 2 | 4)) || self.shader.long_length(result) == Some(Length::Fixed(8));
            match index {
                0 => need(result == component, "a function that gives a component of the matrix")?,
                _ => need(
                    is_vector && result.component() == component.scalar(),
                    "a second function that gives 2, 4 or 8 components",
                )?,
            }
        }
        Ok(())
    }
}

/// `a * b + sum`. Sizes that are specialization constants must be the same constants.
fn check_product(a: MatrixShape, b: MatrixShape, sum: MatrixShape) -> Result<(), String> {
    let roles = [a, b, sum].map(|shape| shape.role.known());
    need(
        roles == [MatrixShape::A, MatrixShape::B, MatrixShape::ACCUMULATOR],
        "the uses A, B and accumulator, in that order",
    )?;
    need(a.scope == b.scope && a.scope == sum.scope, "matrices of one scope")?;
    need(a.columns == b.rows && a.rows == sum.rows && b.columns == sum.columns, "matrices of M by K, K by N and M by N")
}
