//! Peephole rules for swizzles, constructors, indices and members.
//!
//! ```glsl
//! vec4(v.x, v.y, vec2(a, b)); v.zyx.x; vec2(a, b).y
//! // become
//! vec4(v.xy, a, b); v.z; b
//! ```

use super::Simplifier;
use crate::ir::*;
use crate::language::feature;
use crate::optimize::lanes::XYZW;
use crate::optimize::{OutputKind, tree};

impl Simplifier<'_, '_> {
    /// The scalar that the vector `expr` has in every component, if it is written that way.
    pub(super) fn splat_operand(&mut self, expr: ExprId) -> Option<ExprId> {
        let node = self.node(expr);
        let Type::Vector(scalar, _) = node.ty else { return None };
        let ty = Type::Scalar(scalar);
        let kind = match node.kind {
            ExprKind::Constant(list) if tree::splat_value(self.shader, expr).is_some() => {
                ExprKind::Constant(list.part(0, 1))
            }
            ExprKind::Construct(list) if list.count() == 1 => {
                return Some(self.shader.operands.get(list, 0)).filter(|&argument| self.node(argument).ty == ty);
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
        self.add_simplified(self.node(swizzle))
    }

    /// Rules for `base[index]` with a constant index: it is clamped, and that of a vector becomes a swizzle.
    pub(super) fn index(&mut self, expr: ExprId, base: ExprId, index: ExprId) -> Option<Expr> {
        let (node, whole) = (self.node(expr), self.node(base).ty);
        let value = tree::splat_value(self.shader, index)?.integer()?;
        let length = match whole {
            Type::Vector(_, count) | Type::Matrix(_, count, _) => Some(count.into()),
            // A length that the device or the pipeline sets may be more than its default.
            _ => {
                let length = self.shader.array(whole)?.length.known();
                length.filter(|_| self.shader.length_constancy(whole) == Constancy::Fixed)
            }
        };
        // Out of bounds, a variable index gives an undefined value, but a constant one would not compile.
        let last = length.map_or(i32::MAX.into(), |length| i128::from(length) - 1);
        let within = value.min(last).max(0);
        if within != value && self.settings.output == OutputKind::Rust {
            // There it must panic.
            return None;
        } else if within != value {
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
            // A part of a `const` variable.
            let root = &self.shader.variables[tree::access_chain_root(self.shader, base)?];
            let is_folded = root.initializer.is_some_and(|value| tree::is_constant(self.shader, value));
            let is_known = root.constancy == Constancy::Fixed && is_folded && tree::is_numeric(node.ty);
            return if is_known { self.constant_value(expr) } else { None };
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

    /// An identity swizzle goes, two swizzles become one, and one of a constructor selects among its arguments.
    pub(super) fn swizzle(&mut self, node: Expr, base: ExprId, swizzle: Swizzle) -> Option<Expr> {
        let (inner, lanes) = (self.node(base), swizzle.lanes());
        if node.ty == inner.ty && *lanes == XYZW[..lanes.len()] {
            return Some(inner);
        }
        match inner.kind {
            ExprKind::Swizzle(vector, first) => {
                let lanes: Vec<_> = lanes.iter().map(|&lane| first.lanes()[usize::from(lane)]).collect();
                Some(Expr { kind: ExprKind::Swizzle(vector, Swizzle::new(&lanes)), ..node })
            }
            ExprKind::Construct(_) if let Some(scalar) = self.splat_operand(base) => {
                Some(self.splat_to(scalar, node.ty))
            }
            ExprKind::Construct(list) if self.is_pure(base) => self.swizzle_of_constructor(node, list, lanes),
            _ => None,
        }
    }

    /// The `lanes` of the vector that `list` constructs, if no argument is then needed twice.
    fn swizzle_of_constructor(&mut self, node: Expr, list: List<ExprId>, lanes: &[u8]) -> Option<Expr> {
        // For each lane of the constructed vector, the argument and the lane of it that it comes from.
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
        let runs = || picked.chunk_by(|a, b| a.0 == b.0);
        for (count, run) in runs().enumerate() {
            let argument = run[0].0;
            let lanes: Vec<_> = run.iter().map(|&(_, lane)| lane).collect();
            let is_repeated = runs().take(count).any(|earlier| earlier[0].0 == argument);
            if is_repeated || (lanes.len() > 1 && matches!(self.node(argument).ty, Type::Scalar(_))) {
                return None;
            }
            arguments.push(self.lanes_of(argument, &lanes));
        }
        let highest = arguments.iter().filter_map(|&argument| self.node(argument).precision).max();
        let precision = highest.filter(|_| node.ty.has_precision());
        // The argument that gave the constructor its precision may be one that is dropped.
        if self.settings.has_precision && arguments.len() > 1 && precision < node.precision {
            return None;
        }
        Some(Expr { kind: ExprKind::Construct(self.shader.operands.add(&arguments)), precision, ..node })
    }

    /// Rules for the constructor of a scalar, vector or matrix, which give it fewer or simpler arguments.
    pub(super) fn construct(&mut self, node: Expr, list: List<ExprId>) -> Option<Expr> {
        if !tree::is_numeric(node.ty) {
            return None;
        }
        if list.count() == 1 {
            return self.cast(node, self.shader.operands.get(list, 0));
        }
        let mut arguments = Vec::with_capacity(4);
        if let Some(matrix) = self.submatrix(node.ty, list) {
            arguments.push(matrix);
        } else if let Some(scalar) = self.repeated_scalar(node.ty, list) {
            arguments.push(scalar);
        } else {
            self.add_arguments(&mut arguments, list, node.ty);
        }
        // An argument that is not used at all is an error (GLSL 4.60, section 5.4.2), and flattening can expose one.
        let all_but_last = &arguments[..arguments.len() - 1];
        let filled: u8 = all_but_last.iter().map(|&argument| self.node(argument).ty.components()).sum();
        if arguments == self.shader.operands[list] || filled >= node.ty.components() {
            return None;
        }
        Some(Expr { kind: ExprKind::Construct(self.shader.operands.add(&arguments)), ..node })
    }

    /// Rules for a constructor with one argument: `vec3(v)` is `v` or `v.xyz`, and `vec3(v.x)` is `v.xxx`.
    fn cast(&mut self, node: Expr, argument: ExprId) -> Option<Expr> {
        let (inner, size) = (self.node(argument), usize::from(node.ty.components()));
        if inner.ty == node.ty {
            return Some(inner);
        }
        let is_same_scalar = inner.ty.scalar() == node.ty.scalar();
        let kind = match (node.ty, inner.ty, inner.kind) {
            (Type::Scalar(_) | Type::Vector(..), Type::Vector(..), _) if is_same_scalar => {
                ExprKind::Swizzle(argument, Swizzle::new(&XYZW[..size]))
            }
            (Type::Vector(..), Type::Scalar(_), ExprKind::Swizzle(vector, lane))
                if is_same_scalar && matches!(self.node(vector).ty, Type::Vector(..)) =>
            {
                ExprKind::Swizzle(vector, Swizzle::new(&[lane.lanes()[0]; 4][..size]))
            }
            _ => {
                let value = self.strip_conversion(argument, node.ty)?;
                ExprKind::Construct(self.shader.operands.add(&[value]))
            }
        };
        Some(Expr { kind, ..node })
    }

    /// `x`, if `argument` only converts `x` to the component type of `ty`, as a constructor of `ty` does itself.
    fn strip_conversion(&self, argument: ExprId, ty: Type) -> Option<ExprId> {
        let node = self.node(argument);
        let value = match node.kind {
            ExprKind::Convert(value) => value,
            ExprKind::Construct(list) if list.count() == 1 => self.shader.operands.get(list, 0),
            _ => return None,
        };
        let from = self.node(value).ty;
        (node.ty.scalar() == ty.scalar() && from.shape() == node.ty.shape() && tree::is_numeric(from)).then_some(value)
    }

    fn add_arguments(&mut self, arguments: &mut Vec<ExprId>, list: List<ExprId>, ty: Type) {
        for index in 0..list.count() {
            self.add_argument(arguments, self.shader.operands.get(list, index), ty);
        }
    }

    /// Appends `argument` to those of a constructor of `ty`. A nested constructor is flattened, and a swizzle joins one
    /// of the same vector before it.
    fn add_argument(&mut self, arguments: &mut Vec<ExprId>, argument: ExprId, ty: Type) {
        let node = self.node(argument);
        if let Some(value) = self.strip_conversion(argument, ty) {
            return self.add_argument(arguments, value, ty);
        }
        match node.kind {
            ExprKind::Construct(list) if node.ty.scalar() == ty.scalar() && self.is_exact_list(node.ty, list) => {
                self.add_arguments(arguments, list, ty);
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
        let sizes = self.shader.operands[list].iter().map(|&argument| match self.node(argument).ty {
            Type::Matrix(..) => None,
            other => Some(other.components()),
        });
        matches!(ty, Type::Vector(_, size) if sizes.sum::<Option<u8>>() == Some(size))
    }

    /// `x`, for `vec3(x, x, x)`.
    fn repeated_scalar(&self, ty: Type, list: List<ExprId>) -> Option<ExprId> {
        let (&first, rest) = self.shader.operands[list].split_first()?;
        let is_splat = matches!((ty, self.node(first).ty), (Type::Vector(..), Type::Scalar(_)));
        (is_splat && rest.iter().all(|&argument| self.shader.same_expr(argument, first)) && self.is_pure(first))
            .then_some(first)
    }

    /// `m`, for `mat3(m[0].xyz, m[1].xyz, m[2].xyz)`.
    fn submatrix(&self, ty: Type, list: List<ExprId>) -> Option<ExprId> {
        let Type::Matrix(_, _, rows) = ty else { return None };
        let matrix_of = |(position, &column): (usize, &ExprId)| {
            let whole = match self.node(column).kind {
                ExprKind::Swizzle(whole, swizzle) if *swizzle.lanes() == XYZW[..rows.into()] => whole,
                _ => column,
            };
            let ExprKind::Index(matrix, index) = self.node(whole).kind else { return None };
            let fits = self.node(column).ty.components() == rows && matches!(self.node(matrix).ty, Type::Matrix(..));
            (fits && tree::constant_index(self.shader, index) == Some(position)).then_some(matrix)
        };
        let mut matrices = self.shader.operands[list].iter().enumerate().map(matrix_of);
        let first = matrices.next()??;
        let is_one_matrix = matrices.all(|matrix| matrix.is_some_and(|matrix| self.shader.same_expr(matrix, first)));
        if !is_one_matrix || !self.is_pure(first) {
            return None;
        }
        let can_resize = self.shader.language.allows(&feature::MATRIX_FROM_MATRIX.gate) && !self.settings.is_es_100;
        (self.node(first).ty == ty || can_resize).then_some(first)
    }
}
