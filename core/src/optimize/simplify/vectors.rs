//! Peephole rules for swizzles, constructors and the parts of values.

use super::Simplifier;
use crate::ir::*;
use crate::language::feature;
use crate::optimize::tree::{self, LANES};

impl Simplifier<'_, '_> {
    /// The scalar that the vector `expr` has in every component, if it is written that way.
    pub(super) fn splatted(&mut self, expr: ExprId) -> Option<ExprId> {
        let node = self.node(expr);
        let Type::Vector(scalar, _) = node.ty else { return None };
        let ty = Type::Scalar(scalar);
        let kind = match node.kind {
            ExprKind::Constant(list) => {
                tree::uniform_number(self.shader, expr).and(Some(ExprKind::Constant(list.part(0, 1))))?
            }
            ExprKind::Construct(list) if list.count() == 1 => {
                return Some(self.shader.operands.get(list, 0)).filter(|&it| self.node(it).ty == ty);
            }
            ExprKind::Swizzle(base, swizzle) if swizzle.lanes().iter().all(|&lane| lane == swizzle.lanes()[0]) => {
                return Some(self.lanes_of(base, &swizzle.lanes()[..1]));
            }
            _ => return None,
        };
        Some(self.shader.exprs.add(Expr { kind, ty, ..node }))
    }

    /// The `lanes` of `base`, simplified.
    fn lanes_of(&mut self, base: ExprId, lanes: &[u8]) -> ExprId {
        let swizzle = self.shader.swizzle(base, lanes);
        self.add_simple(self.node(swizzle))
    }

    pub(super) fn index(&mut self, expr: ExprId, base: ExprId, index: ExprId) -> Option<Expr> {
        let (node, whole) = (self.node(expr), self.node(base).ty);
        let value = tree::uniform_number(self.shader, index)?.integer()?;
        let length = match whole {
            Type::Vector(_, count) | Type::Matrix(_, count, _) => Some(count.into()),
            // A length that the device or the pipeline sets may be more than its default.
            _ => self
                .shader
                .array(whole)?
                .length
                .known()
                .filter(|_| self.shader.length_constancy(whole) == Constancy::Fixed),
        };
        // Out of bounds, a variable index gives an undefined value, but a constant one would not compile.
        let within = value.min(length.map_or(i32::MAX.into(), |length| i128::from(length) - 1)).max(0);
        if within != value {
            let scalar = self.node(index).ty.scalar()?;
            let index = self.shader.at(node.span).number(scalar, within as i64);
            return Some(Expr { kind: ExprKind::Index(base, index), ..node });
        }
        match whole {
            Type::Vector(..) => Some(Expr { kind: ExprKind::Swizzle(base, Swizzle::new(&[value as u8])), ..node }),
            _ => self.part(expr, base, value as usize),
        }
    }

    /// Rules for `expr`, which is the member, element or column of `base` at `position`.
    pub(super) fn part(&mut self, expr: ExprId, base: ExprId, position: usize) -> Option<Expr> {
        let node = self.node(expr);
        let ExprKind::Construct(list) = self.node(base).kind else {
            let root = &self.shader.variables[tree::path_root(self.shader, base)?];
            let is_folded = root.initializer.is_some_and(|value| tree::is_constant(self.shader, value));
            return (root.constancy == Constancy::Fixed && is_folded && tree::is_numeric(node.ty))
                .then(|| self.value(expr))?;
        };
        let arguments = &self.shader.operands[list];
        let is_listed = match self.node(base).ty {
            Type::Struct(_) | Type::Array(_) => true,
            Type::Matrix(..) => arguments.iter().all(|&column| self.node(column).ty == node.ty),
            // The argument of a reference's constructor is an address, and none of its members.
            _ => false,
        };
        (is_listed && position < arguments.len() && self.is_pure(base)).then(|| self.node(arguments[position]))
    }

    pub(super) fn swizzle(&mut self, node: Expr, base: ExprId, swizzle: Swizzle) -> Option<Expr> {
        let (inner, lanes) = (self.node(base), swizzle.lanes());
        match inner.kind {
            _ if node.ty == inner.ty && *lanes == LANES[..lanes.len()] => Some(inner),
            ExprKind::Swizzle(vector, first) => {
                let lanes: Vec<_> = lanes.iter().map(|&lane| first.lanes()[usize::from(lane)]).collect();
                Some(Expr { kind: ExprKind::Swizzle(vector, Swizzle::new(&lanes)), ..node })
            }
            ExprKind::Construct(_) if let Some(scalar) = self.splatted(base) => Some(self.widened(scalar, node.ty)),
            ExprKind::Construct(list) if self.is_pure(base) => self.pick(node, list, lanes),
            _ => None,
        }
    }

    /// The `lanes` of the vector that `list` constructs, if no argument is then needed twice.
    fn pick(&mut self, node: Expr, list: List<ExprId>, lanes: &[u8]) -> Option<Expr> {
        let mut sources = Vec::new();
        for &argument in &self.shader.operands[list] {
            // With only a storage extension, a 16-bit vector can be converted but not swizzled.
            let ty @ (Type::Scalar(_) | Type::Vector(..)) = self.node(argument).ty else { return None };
            if !tree::is_numeric(ty) && ty.components() > 1 {
                return None;
            }
            sources.extend((0..self.node(argument).ty.components()).map(|lane| (argument, lane)));
        }
        let picked: Vec<_> =
            lanes.iter().map(|&lane| sources.get(usize::from(lane)).copied()).collect::<Option<_>>()?;
        let mut arguments = Vec::new();
        for (count, run) in picked.chunk_by(|a, b| a.0 == b.0).enumerate() {
            let (argument, lanes) = (run[0].0, run.iter().map(|it| it.1).collect::<Vec<_>>());
            let is_repeated = picked.chunk_by(|a, b| a.0 == b.0).take(count).any(|earlier| earlier[0].0 == argument);
            if is_repeated || (lanes.len() > 1 && matches!(self.node(argument).ty, Type::Scalar(_))) {
                return None;
            }
            arguments.push(self.lanes_of(argument, &lanes));
        }
        let precision = self.highest_precision(&arguments).filter(|_| node.ty.has_precision());
        Some(Expr { kind: ExprKind::Construct(self.shader.operands.add(&arguments)), precision, ..node })
            .filter(|_| !self.settings.has_precision || arguments.len() == 1 || precision >= node.precision)
    }

    fn highest_precision(&self, operands: &[ExprId]) -> Option<Precision> {
        operands.iter().filter_map(|&it| self.node(it).precision).max()
    }

    pub(super) fn construct(&mut self, node: Expr, list: List<ExprId>) -> Option<Expr> {
        tree::is_numeric(node.ty).then_some(())?;
        if list.count() == 1 {
            return self.cast(node, self.shader.operands.get(list, 0));
        }
        let mut arguments = Vec::with_capacity(4);
        if let Some(matrix) = self.corner_of_matrix(node.ty, list) {
            arguments.push(matrix);
        } else if let Some(scalar) = self.repeated_scalar(node.ty, list) {
            arguments.push(scalar);
        } else {
            (0..list.count())
                .for_each(|index| self.add_argument(&mut arguments, self.shader.operands.get(list, index), node.ty));
        }
        // A lone scalar would be a splat or a diagonal, and an argument that is not used at all is an error.
        let before_last: u8 = arguments[..arguments.len() - 1].iter().map(|&it| self.node(it).ty.components()).sum();
        (arguments != self.shader.operands[list] && before_last < node.ty.components())
            .then(|| Expr { kind: ExprKind::Construct(self.shader.operands.add(&arguments)), ..node })
    }

    /// Rules for a constructor with one argument.
    fn cast(&mut self, node: Expr, argument: ExprId) -> Option<Expr> {
        let (inner, size) = (self.node(argument), usize::from(node.ty.components()));
        let is_same_scalar = inner.ty.scalar() == node.ty.scalar();
        let kind = match (node.ty, inner.ty, inner.kind) {
            _ if inner.ty == node.ty => return Some(inner),
            (Type::Scalar(_) | Type::Vector(..), Type::Vector(..), _) if is_same_scalar => {
                ExprKind::Swizzle(argument, Swizzle::new(&LANES[..size]))
            }
            (Type::Vector(..), Type::Scalar(_), ExprKind::Swizzle(vector, lane))
                if is_same_scalar && matches!(self.node(vector).ty, Type::Vector(..)) =>
            {
                ExprKind::Swizzle(vector, Swizzle::new(&[lane.lanes()[0]; 4][..size]))
            }
            _ => {
                let value = self.unconverted(argument, node.ty)?;
                ExprKind::Construct(self.shader.operands.add(&[value]))
            }
        };
        Some(Expr { kind, ..node })
    }

    /// `x`, if `argument` only converts `x` to the component type of `ty`, as a constructor of `ty` does itself.
    fn unconverted(&self, argument: ExprId, ty: Type) -> Option<ExprId> {
        let node = self.node(argument);
        let value = match node.kind {
            ExprKind::Convert(value) => value,
            ExprKind::Construct(list) if list.count() == 1 => self.shader.operands.get(list, 0),
            _ => return None,
        };
        let from = self.node(value).ty;
        (node.ty.scalar() == ty.scalar() && from.shape() == node.ty.shape() && tree::is_numeric(from)).then_some(value)
    }

    /// Appends `argument` to those of a constructor of `ty`, opened up or joined to the one before where it can be.
    fn add_argument(&mut self, arguments: &mut Vec<ExprId>, argument: ExprId, ty: Type) {
        let node = self.node(argument);
        if let Some(value) = self.unconverted(argument, ty) {
            return self.add_argument(arguments, value, ty);
        }
        match node.kind {
            ExprKind::Construct(list) if node.ty.scalar() == ty.scalar() && self.is_exact_list(node.ty, list) => {
                (0..list.count())
                    .for_each(|index| self.add_argument(arguments, self.shader.operands.get(list, index), ty));
            }
            ExprKind::Swizzle(vector, swizzle)
                if let Some(last) = arguments.last_mut()
                    && let ExprKind::Swizzle(other, before) = self.node(*last).kind
                    && before.lanes().len() + swizzle.lanes().len() <= 4
                    && self.shader.same_expr(vector, other)
                    && self.is_pure(vector) =>
            {
                *last = self.lanes_of(other, &[before.lanes(), swizzle.lanes()].concat());
            }
            _ => arguments.push(argument),
        }
    }

    /// Whether `list` is scalars and vectors that fill the vector `ty` with nothing left over.
    fn is_exact_list(&self, ty: Type, list: List<ExprId>) -> bool {
        let sizes = self.shader.operands[list].iter().map(|&it| match self.node(it).ty {
            Type::Matrix(..) => None,
            other => Some(other.components()),
        });
        matches!(ty, Type::Vector(_, size) if sizes.sum::<Option<u8>>() == Some(size))
    }

    /// `x`, for `vec3(x, x, x)`.
    fn repeated_scalar(&self, ty: Type, list: List<ExprId>) -> Option<ExprId> {
        let (&first, rest) = self.shader.operands[list].split_first()?;
        let is_splat = matches!((ty, self.node(first).ty), (Type::Vector(..), Type::Scalar(_)));
        (is_splat && rest.iter().all(|&it| self.shader.same_expr(it, first)) && self.is_pure(first)).then_some(first)
    }

    /// `m`, for `mat3(m[0].xyz, m[1].xyz, m[2].xyz)`.
    fn corner_of_matrix(&self, ty: Type, list: List<ExprId>) -> Option<ExprId> {
        let Type::Matrix(_, _, rows) = ty else { return None };
        let matrix_of = |(position, &column): (usize, &ExprId)| {
            let whole = match self.node(column).kind {
                ExprKind::Swizzle(whole, swizzle) if *swizzle.lanes() == LANES[..rows.into()] => whole,
                _ => column,
            };
            let ExprKind::Index(matrix, index) = self.node(whole).kind else { return None };
            let fits = self.node(column).ty.components() == rows && matches!(self.node(matrix).ty, Type::Matrix(..));
            (fits && tree::position(self.shader, index) == Some(position)).then_some(matrix)
        };
        let mut matrices = self.shader.operands[list].iter().enumerate().map(matrix_of);
        let first = matrices.next()??;
        (matrices.all(|it| it.is_some_and(|it| self.shader.same_expr(it, first)))
            && self.is_pure(first)
            && (self.node(first).ty == ty
                || self.shader.language.allows(&feature::MATRIX_FROM_MATRIX.gate) && !self.settings.is_es_100))
            .then_some(first)
    }
}
