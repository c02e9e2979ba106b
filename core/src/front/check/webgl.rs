//! What WebGL forbids beyond OpenGL ES: Appendix A of GLSL ES 1.00, and chapter 6 of both WebGL specifications.
//!
//! It reads a finished tree, so it serves a shader that has been rewritten for WebGL as well.

use crate::context::Context;
use crate::diagnostics::catalogue::check::WEBGL_RESTRICTION;
use crate::ir::*;
use crate::language::Stage;
use crate::limits::ERRORS;
use crate::source::Span;

const STRUCT_DEPTH: usize = 4;

/// Reports what `shader`, which is valid GLSL ES, may not do in WebGL.
pub fn check(context: &mut Context, shader: &Shader) {
    let is_webgl_1 = shader.language.version.number == 100;
    let mut walk = Walk {
        context,
        shader,
        is_webgl_1,
        refusals: 0,
        loop_indices: vec![false; shader.variables.count()],
        structs: vec![None; shader.structs.count()],
    };
    for item in &shader.items {
        match *item {
            Item::Struct(id) if walk.nesting(Type::Struct(id)).struct_depth == STRUCT_DEPTH + 1 => {
                walk.refuse(shader.structs[id].span, format!("WebGL allows {STRUCT_DEPTH} levels of structs"));
            }
            Item::Variable(id) => walk.global(&shader.variables[id]),
            Item::Function(id) => shader.functions[id].body.into_iter().for_each(|body| walk.body(body)),
            Item::Struct(_) | Item::Prototype(_) => {}
        }
    }
}

/// What WebGL asks of a type.
#[derive(Clone, Copy, Default)]
struct Nesting {
    struct_depth: usize,
    has_array: bool,
}

struct Walk<'a, 'o> {
    context: &'a mut Context<'o>,
    shader: &'a Shader,
    is_webgl_1: bool,
    refusals: usize,
    /// Whether each variable counts a loop that is open.
    loop_indices: Vec<bool>,
    /// Each struct is looked into once.
    structs: Vec<Option<Nesting>>,
}

impl Walk<'_, '_> {
    fn refuse(&mut self, span: Span, message: impl Into<String>) {
        self.refusals += 1;
        self.context.report(WEBGL_RESTRICTION, span, message);
    }

    fn nesting(&mut self, ty: Type) -> Nesting {
        let shader = self.shader;
        match ty {
            Type::Array(id) => Nesting { has_array: true, ..self.nesting(shader.arrays[id].element) },
            Type::Struct(id) => self.structs[id.index()].unwrap_or_else(|| {
                let mut whole = Nesting::default();
                for member in &shader.structs[id].members {
                    let part = self.nesting(member.ty);
                    whole.struct_depth = whole.struct_depth.max(part.struct_depth + 1);
                    whole.has_array |= part.has_array;
                }
                *self.structs[id.index()].insert(whole)
            }),
            _ => Nesting::default(),
        }
    }

    fn global(&mut self, variable: &Variable) {
        if let Some(key @ (LayoutKey::Shared | LayoutKey::Packed)) =
            variable.qualifiers.layout.choice(LayoutGroup::Packing)
        {
            self.refuse(variable.span, format!("WebGL has no `{}` layout, only `std140`", key.name()));
        }
        variable.initializer.into_iter().for_each(|value| self.expr(value));
    }

    fn body(&mut self, body: BodyId) {
        for stmt in &self.shader.bodies[body] {
            match stmt.kind {
                StmtKind::Loop(header) if self.is_webgl_1 => self.counted_loop(&header, stmt.span),
                _ => {
                    self.shader.statement_exprs(&stmt.kind).into_iter().flatten().for_each(|expr| self.expr(expr));
                    stmt.kind.bodies().into_iter().flatten().for_each(|inner| self.body(inner));
                }
            }
        }
    }

    fn counted_loop(&mut self, header: &Loop, span: Span) {
        let index = match self.shader.bodies[header.init][..] {
            [Stmt { kind: StmtKind::Declare(index), .. }] => Some(index),
            _ => None,
        };
        if let Err((span, need)) = self.check_header(header, index, span) {
            self.refuse(span, format!("in WebGL 1 a loop must {need}"));
        }
        index.into_iter().for_each(|index| self.loop_indices[index.index()] = true);
        self.body(header.body);
    }

    fn check_header(&self, header: &Loop, index: Option<VariableId>, span: Span) -> Result<(), (Span, &'static str)> {
        use {BinaryOp::*, ExprKind::*};
        if header.form != LoopForm::For {
            return Err((span, "be a `for` loop"));
        }
        let starts_well = |&index: &VariableId| {
            let variable = &self.shader.variables[index];
            matches!(variable.ty, Type::INT | Type::FLOAT)
                && variable.initializer.is_some_and(|it| self.is_constant(it))
        };
        let index =
            index.filter(starts_well).ok_or((span, "declare one `int` or `float` index, with a constant value"))?;
        let is_index = |expr: ExprId| self.shader.exprs[expr].kind == Variable(index);
        let part = |expr: Option<ExprId>| {
            expr.map_or((Error, span), |it| (self.shader.exprs[it].kind, self.shader.exprs[it].span))
        };
        match part(header.condition) {
            (Binary(Less | Greater | LessEqual | GreaterEqual | Equal | NotEqual, left, right), _)
                if is_index(left) && self.is_constant(right) => {}
            (_, span) => return Err((span, "compare its index with a constant expression")),
        }
        match part(header.step) {
            (Unary(op, operand), _) if op.writes() && is_index(operand) => Ok(()),
            (Assign(Some(Add | Subtract), left, right), _) if is_index(left) && self.is_constant(right) => Ok(()),
            (_, span) => Err((span, "step its index with `++`, `--`, or `+=` or `-=` a constant expression")),
        }
    }

    fn is_constant(&self, expr: ExprId) -> bool {
        self.is_made_of(expr, &|_| false)
    }

    /// Whether `expr` is a constant expression, but for the variables that pass `also`.
    fn is_made_of(&self, expr: ExprId, also: &dyn Fn(VariableId) -> bool) -> bool {
        let mut holds = true;
        self.shader.walk_expr(expr, &mut |part| {
            holds &= match self.shader.exprs[part].kind {
                ExprKind::Variable(id) => self.shader.variables[id].qualifiers.storage == Storage::Const || also(id),
                ExprKind::Builtin(builtin, _) => builtin.is_constant_foldable(),
                ExprKind::Assign(..) | ExprKind::Call(..) => false,
                _ => true,
            }
        });
        holds
    }

    fn expr(&mut self, root: ExprId) {
        let shader = self.shader;
        shader.walk_expr(root, &mut |expr| match shader.exprs[expr].kind {
            ExprKind::Select(_, then, _) => self.operand("?:", then),
            ExprKind::Sequence(left, right) if !self.is_webgl_1 => {
                [left, right].into_iter().for_each(|it| self.operand(",", it))
            }
            ExprKind::Index(base, index) if self.is_webgl_1 => self.index(base, index),
            ExprKind::Assign(_, target, _) => self.write(target),
            ExprKind::Unary(op, target) if op.writes() => self.write(target),
            ExprKind::Call(function, arguments) => {
                let pairs = shader.functions[function].parameters.iter().zip(&shader.operands[arguments]);
                let written = pairs.filter(|pair| shader.variables[*pair.0].qualifiers.storage != Storage::In);
                written.for_each(|(_, &argument)| self.write(argument));
            }
            _ => {}
        });
    }

    fn operand(&mut self, operator: &str, operand: ExprId) {
        let Expr { ty, span, .. } = self.shader.exprs[operand];
        if ty == Type::Void && !self.is_webgl_1 || self.nesting(ty).has_array {
            self.refuse(span, format!("in WebGL `{operator}` takes no `void`, array, or struct that holds an array"));
        } else if self.is_webgl_1 && matches!(ty, Type::Struct(_)) {
            self.refuse(span, format!("in WebGL 1 `{operator}` takes no struct"));
        }
    }

    fn index(&mut self, base: ExprId, index: ExprId) {
        let root = self.shader.root_variable(base).map(|id| &self.shader.variables[id]);
        let is_free = self.shader.language.stage == Stage::Vertex
            && root.is_some_and(|variable| variable.qualifiers.storage == Storage::Uniform)
            && !self.shader.base_type(self.shader.exprs[base].ty).is_opaque();
        // Indices that are refused can nest, and each would be walked again for the one around it.
        if !is_free && self.refusals < ERRORS && !self.is_made_of(index, &|id| self.loop_indices[id.index()]) {
            self.refuse(
                self.shader.exprs[index].span,
                "in WebGL 1 this index must be made of constants and loop indices",
            );
        }
    }

    fn write(&mut self, target: ExprId) {
        let Expr { kind, span, .. } = self.shader.exprs[target];
        if matches!(kind, ExprKind::Variable(id) if self.loop_indices[id.index()]) {
            self.refuse(span, "in WebGL 1 the body of a loop cannot change its index");
        }
    }
}
