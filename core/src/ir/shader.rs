//! A checked unit or a linked stage, and the questions that need its tables.

use std::collections::HashMap;

use super::*;
use crate::language::builtins::Operation;
use crate::language::{Behavior, Directive};
use crate::language::{Extension, Language, Stage};
use crate::source::{Name, Names, Span};

/// The code of one stage.
#[derive(Clone, Debug)]
pub struct Shader {
    /// Its language, with every extension that is on anywhere in it.
    pub language: Language,
    /// The `#extension` and `#pragma` lines that the output keeps.
    pub directives: Vec<Directive>,
    /// Its global declarations. Each comes after those that it mentions.
    pub items: Vec<Item>,
    /// Its `main`, if it defines one.
    pub main: Option<FunctionId>,
    /// What it says of itself as a whole.
    pub modes: Modes,
    /// Its tokens; of a linked stage, those of the first unit.
    pub span: Span,
    /// Its expressions.
    pub exprs: Arena<ExprId, Expr>,
    /// The argument lists of its calls and constructors.
    pub operands: Pool<ExprId>,
    /// The components of its constants.
    pub numbers: Pool<Number>,
    /// Its lists of statements.
    pub bodies: Arena<BodyId, Body>,
    /// Its variables, and the built-in ones that it mentions.
    pub variables: Arena<VariableId, Variable>,
    /// Its functions.
    pub functions: Arena<FunctionId, Function>,
    /// Its structs and blocks.
    pub structs: Arena<StructId, Struct>,
    /// Its array types. Add to them with [`Shader::array_of`].
    pub arrays: Arena<ArrayId, Array>,
    array_ids: HashMap<Array, ArrayId>,
}

/// A declaration at global scope.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    /// A global variable, an interface block, or a redeclared built-in.
    Variable(VariableId),
    /// A struct, or a `buffer_reference` block. A reference may be mentioned ahead of its block.
    Struct(StructId),
    /// A function ahead of its definition or without one, or a subroutine type.
    Prototype(FunctionId),
    /// The definition of a function.
    Function(FunctionId),
}

/// What a stage declares of itself, and not of a variable.
#[derive(Clone, Debug, Default)]
pub struct Modes {
    /// All that `layout(...) in;` says.
    pub input: Layout,
    /// All that `layout(...) out;` says, but for streams and transform feedback.
    pub output: Layout,
    /// Where each key of those two was first set.
    pub spans: Vec<(LayoutKey, Span)>,
    /// The stride of each transform-feedback buffer for which any declaration gives one.
    pub xfb_strides: Vec<XfbStride>,
    /// The last global default precision for `float`, which an operation with no other source of one takes.
    pub float_precision: Option<Precision>,
    /// The same for `int`.
    pub int_precision: Option<Precision>,
    /// Whether `highp` is the target's addition, so that a device without it is to get `mediump`.
    pub highp_is_optional: bool,
    /// Whether `main` has the attribute `[[subgroup_uniform_control_flow]]`.
    pub subgroup_uniform_control_flow: bool,
}

/// A declared `xfb_stride`.
#[derive(Clone, Copy, Debug)]
pub struct XfbStride {
    /// The buffer.
    pub buffer: u32,
    /// Its stride in bytes.
    pub stride: u32,
    /// The first declaration that gives it.
    pub span: Span,
}

impl Shader {
    /// A shader with nothing in it.
    pub fn new(language: Language, span: Span) -> Shader {
        Shader {
            language,
            directives: Vec::new(),
            items: Vec::new(),
            main: None,
            modes: Modes::default(),
            span,
            exprs: Arena::default(),
            operands: Pool::default(),
            numbers: Pool::default(),
            bodies: Arena::default(),
            variables: Arena::default(),
            functions: Arena::default(),
            structs: Arena::default(),
            arrays: Arena::default(),
            array_ids: HashMap::new(),
        }
    }

    /// Turns on an extension, with a directive for it.
    pub fn enable(&mut self, extension: Extension, behavior: Behavior) {
        self.language = self.language.with(extension);
        self.directives.push(Directive::Extension { name: extension.name().into(), behavior });
    }

    /// The global variables and blocks that are items, in order.
    pub fn globals(&self) -> impl Iterator<Item = VariableId> {
        self.items.iter().filter_map(|item| if let Item::Variable(id) = *item { Some(id) } else { None })
    }

    /// The bodies of the functions that are items, in order.
    pub fn function_bodies(&self) -> impl Iterator<Item = BodyId> {
        self.items.iter().filter_map(|item| if let Item::Function(id) = *item { self.functions[id].body } else { None })
    }

    /// The array type with this element and length.
    pub fn array_of(&mut self, element: Type, length: Length) -> Type {
        let array = Array { element, length };
        Type::Array(*self.array_ids.entry(array).or_insert_with(|| self.arrays.add(array)))
    }

    /// The element and length of `ty`, if it is an array.
    #[inline(always)]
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
            keyword => keyword.to_string(),
        };
        self.dimensions(ty).fold(base, |text, length| match length.known() {
            Some(count) => format!("{text}[{count}]"),
            None => text + "[]",
        })
    }

    /// Whether a global with these qualifiers has an outer array dimension that counts vertices.
    pub fn is_per_vertex(&self, qualifiers: &Qualifiers) -> bool {
        match (self.language.stage, qualifiers.storage) {
            (Stage::Geometry | Stage::TessControl | Stage::TessEvaluation, Storage::In)
            | (Stage::TessControl, Storage::Out) => !qualifiers.flags.intersects(Flags::PATCH),
            (Stage::Fragment, Storage::In) => qualifiers.flags.intersects(Flags::PER_VERTEX),
            _ => false,
        }
    }

    /// The variable that `expr` is, or is an element, member or component of.
    pub fn root_variable(&self, mut expr: ExprId) -> Option<VariableId> {
        loop {
            match self.exprs[expr].kind {
                ExprKind::Variable(id) => return Some(id),
                ExprKind::Index(base, _) | ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => expr = base,
                _ => return None,
            }
        }
    }

    /// The expressions directly within `stmt`, not counting those of its bodies.
    pub fn statement_exprs(&self, stmt: &StmtKind) -> [Option<ExprId>; 2] {
        match *stmt {
            StmtKind::Expr(expr) | StmtKind::If { condition: expr, .. } | StmtKind::Switch { selector: expr, .. } => {
                [Some(expr), None]
            }
            StmtKind::Declare(id) => [self.variables[id].initializer, None],
            StmtKind::Loop(Loop { condition, step, .. }) => [condition, step],
            StmtKind::Case(expr) | StmtKind::Return(expr) => [expr, None],
            _ => [None, None],
        }
    }

    /// Calls `visit` on `expr` and on every expression within it, parents first.
    pub fn walk_expr(&self, expr: ExprId, visit: &mut dyn FnMut(ExprId)) {
        visit(expr);
        let operands = self.exprs[expr].kind.operands();
        for index in 0..operands.count() {
            self.walk_expr(operands.get(index, self), visit);
        }
    }

    /// Calls `visit` on every statement within `body`, parents first.
    pub fn walk_body(&self, body: BodyId, visit: &mut dyn FnMut(&Stmt)) {
        for stmt in &self.bodies[body] {
            visit(stmt);
            for inner in stmt.kind.bodies().into_iter().flatten() {
                self.walk_body(inner, visit);
            }
        }
    }

    /// Calls `visit` on every expression within `body`.
    pub fn walk_body_exprs(&self, body: BodyId, visit: &mut dyn FnMut(ExprId)) {
        self.walk_body(body, &mut |stmt| {
            for expr in self.statement_exprs(&stmt.kind).into_iter().flatten() {
                self.walk_expr(expr, visit);
            }
        });
    }

    /// Whether operand `index` of `kind` is an l-value that the operation may write.
    #[inline(always)]
    pub fn writes_operand(&self, kind: &ExprKind, index: usize) -> bool {
        let is_output = |function: FunctionId, index: usize| {
            let parameter = self.functions[function].parameters[index];
            matches!(self.variables[parameter].qualifiers.storage, Storage::Out | Storage::InOut)
        };
        match *kind {
            ExprKind::Assign(..) => index == 0,
            ExprKind::Unary(op, _) => op.writes(),
            ExprKind::Builtin(builtin, _) => builtin.writes_argument(index),
            ExprKind::Call(function, _) => is_output(function, index),
            ExprKind::CallSubroutine(list) => match self.exprs[self.operands.get(list, 0)].ty {
                Type::Subroutine(function) => index > 0 && is_output(function, index - 1),
                _ => true,
            },
            _ => false,
        }
    }

    /// Whether evaluating `expr` again changes nothing.
    pub fn is_repeatable(&self, expr: ExprId) -> bool {
        let mut is_repeatable = true;
        self.walk_expr(expr, &mut |id| {
            is_repeatable &= match self.exprs[id].kind {
                ExprKind::Assign(..) | ExprKind::Call(..) | ExprKind::CallSubroutine(_) => false,
                ExprKind::Unary(op, _) => !op.writes(),
                ExprKind::Builtin(builtin, _) => {
                    builtin.is_constant_foldable() || builtin.operation() == Operation::Nonuniform
                }
                _ => true,
            };
        });
        is_repeatable
    }

    /// A copy of `expr` that shares no node with it.
    pub fn copy_expr(&mut self, expr: ExprId) -> ExprId {
        let node = self.exprs[expr];
        let operands = node.kind.operands();
        let copies: Vec<_> = (0..operands.count()).map(|index| self.copy_expr(operands.get(index, self))).collect();
        let kind = node.kind.with_operands(&copies, &mut self.operands);
        self.exprs.add(Expr { kind, ..node })
    }

    /// Whether two expressions are written the same.
    pub fn same_expr(&self, a: ExprId, b: ExprId) -> bool {
        use ExprKind::*;
        let (a, b) = (&self.exprs[a], &self.exprs[b]);
        let same_operation = match (a.kind, b.kind) {
            (Constant(x), Constant(y)) => self.numbers[x] == self.numbers[y],
            (Variable(_) | String(_), _) => a.kind == b.kind,
            (Unary(x, _), Unary(y, _)) => x == y,
            (Binary(x, ..), Binary(y, ..)) => x == y,
            (Assign(x, ..), Assign(y, ..)) => x == y,
            (Member(_, x), Member(_, y)) => x == y,
            (Swizzle(_, x), Swizzle(_, y)) => x == y,
            (Call(x, _), Call(y, _)) => x == y,
            (Builtin(x, _), Builtin(y, _)) => x == y,
            (x, y) => std::mem::discriminant(&x) == std::mem::discriminant(&y),
        };
        let (x, y) = (a.kind.operands(), b.kind.operands());
        same_operation
            && a.ty == b.ty
            && x.count() == y.count()
            && (0..x.count()).all(|index| self.same_expr(x.get(index, self), y.get(index, self)))
    }

    /// Brings the types of expressions up to date, after arrays among variables and members have been given lengths.
    pub fn refresh_types(&mut self) {
        for id in self.exprs.ids() {
            self.exprs[id].ty = self.declared_type(id);
        }
    }

    fn declared_type(&self, expr: ExprId) -> Type {
        let Expr { kind, ty, .. } = self.exprs[expr];
        match (kind, ty) {
            (ExprKind::Variable(id), Type::Array(_)) => self.variables[id].ty,
            (ExprKind::Member(base, index), Type::Array(_)) => match self.exprs[base].ty {
                Type::Struct(id) => self.structs[id].members[index as usize].ty,
                _ => ty,
            },
            _ => ty,
        }
    }
}
