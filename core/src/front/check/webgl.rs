//! What WebGL forbids beyond OpenGL ES: Appendix A of GLSL ES 1.00, and chapter 6 of both WebGL specifications.
//!
//! These rules concern whole loops and expressions, so they are a pass over the finished tree of a valid unit.

use super::type_info::{Contents, TypeInfo};
use crate::context::Context;
use crate::diagnostics::catalogue::check::WEBGL_RESTRICTION;
use crate::ir::*;
use crate::language::Stage;
use crate::limits::ERRORS;
use crate::source::Span;

const STRUCT_DEPTH: u32 = 4;

/// Reports what `shader`, which is valid GLSL ES, may not do in WebGL.
pub fn check(context: &mut Context, shader: &Shader, structs: &[TypeInfo]) {
    let is_webgl_1 = shader.language.version.number == 100;
    let loop_indices = vec![false; shader.variables.count()];
    let mut checker = WebGlChecker { context, shader, structs, is_webgl_1, refusals: 0, loop_indices };
    for item in &shader.items {
        match *item {
            // A struct that is deeper still contains one that is reported here.
            Item::Struct(id) if structs[id.index()].struct_depth == STRUCT_DEPTH + 1 => {
                checker.refuse(shader.structs[id].span, format!("WebGL allows {STRUCT_DEPTH} levels of structs"));
            }
            Item::Variable(id) => checker.global(&shader.variables[id]),
            Item::Function(id) if let Some(body) = shader.functions[id].body => checker.body(body),
            Item::Struct(_) | Item::Function(_) | Item::Prototype(_) => {}
        }
    }
}

struct WebGlChecker<'a, 'o> {
    context: &'a mut Context<'o>,
    shader: &'a Shader,
    is_webgl_1: bool,
    refusals: usize,
    /// For each variable, whether it is the index of a loop. It can be named only inside that loop.
    loop_indices: Vec<bool>,
    structs: &'a [TypeInfo],
}

impl WebGlChecker<'_, '_> {
    fn refuse(&mut self, span: Span, message: impl Into<String>) {
        self.refusals += 1;
        self.context.report(WEBGL_RESTRICTION, span, message);
    }

    fn global(&mut self, variable: &Variable) {
        if let Some(key @ (LayoutKey::Shared | LayoutKey::Packed)) =
            variable.qualifiers.layout.choice(LayoutGroup::Packing)
        {
            self.refuse(variable.span, format!("WebGL has no `{}` layout, only `std140`", key.name()));
        }
        if let Some(value) = variable.initializer {
            self.expr(value);
        }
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

    /// WebGL 1 has only loops whose trip count is known at compile time: `for (int i = 0; i < 4; i++)`.
    fn counted_loop(&mut self, header: &Loop, span: Span) {
        let index = match self.shader.bodies[header.init][..] {
            [Stmt { kind: StmtKind::Declare(index), .. }] => Some(index),
            _ => None,
        };
        if let Err((span, need)) = self.check_header(header, index, span) {
            self.refuse(span, format!("in WebGL 1 a loop must {need}"));
        }
        if let Some(index) = index {
            self.loop_indices[index.index()] = true;
        }
        self.body(header.body);
    }

    fn check_header(&self, header: &Loop, index: Option<VariableId>, span: Span) -> Result<(), (Span, &'static str)> {
        use {BinaryOp::*, ExprKind::*};
        if header.form != LoopForm::For {
            return Err((span, "be a `for` loop"));
        }
        let is_valid_index = |&index: &VariableId| {
            let variable = &self.shader.variables[index];
            matches!(variable.ty, Type::INT | Type::FLOAT)
                && variable.initializer.is_some_and(|value| self.is_constant(value))
        };
        let index =
            index.filter(is_valid_index).ok_or((span, "declare one `int` or `float` index, with a constant value"))?;
        let is_index = |expr: ExprId| self.shader.exprs[expr].kind == Variable(index);
        let part = |expr: Option<ExprId>| {
            expr.map_or((Error, span), |id| (self.shader.exprs[id].kind, self.shader.exprs[id].span))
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
        self.is_constant_but_for(expr, &|_| false)
    }

    /// Whether `expr` is a constant expression, but for the variables that pass `also`.
    fn is_constant_but_for(&self, expr: ExprId, also: &dyn Fn(VariableId) -> bool) -> bool {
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
                self.operand(",", left);
                self.operand(",", right);
            }
            ExprKind::Index(base, index) if self.is_webgl_1 => self.index(base, index),
            ExprKind::Assign(_, target, _) => self.write(target),
            ExprKind::Unary(op, target) if op.writes() => self.write(target),
            ExprKind::Call(function, arguments) => {
                for (&parameter, &argument) in
                    shader.functions[function].parameters.iter().zip(&shader.operands[arguments])
                {
                    if shader.variables[parameter].qualifiers.storage != Storage::In {
                        self.write(argument);
                    }
                }
            }
            _ => {}
        });
    }

    fn operand(&mut self, operator: &str, operand: ExprId) {
        let Expr { ty, span, .. } = self.shader.exprs[operand];
        let has_array = match ty {
            Type::Struct(id) => self.structs[id.index()].contents.intersects(Contents::ARRAY),
            _ => matches!(ty, Type::Array(_)),
        };
        if ty == Type::Void && !self.is_webgl_1 || has_array {
            self.refuse(span, format!("in WebGL `{operator}` takes no `void`, array, or struct that holds an array"));
        } else if self.is_webgl_1 && matches!(ty, Type::Struct(_)) {
            self.refuse(span, format!("in WebGL 1 `{operator}` takes no struct"));
        }
    }

    fn index(&mut self, base: ExprId, index: ExprId) {
        let root = self.shader.root_variable(base).map(|id| &self.shader.variables[id]);
        // Appendix A allows any index only on a vertex shader's uniforms, and not on its samplers.
        let takes_any_index = self.shader.language.stage == Stage::Vertex
            && root.is_some_and(|variable| variable.qualifiers.storage == Storage::Uniform)
            && !self.shader.base_type(self.shader.exprs[base].ty).is_opaque();
        // Bad indices can nest, and each is walked again for the one around it. The limit bounds that work.
        if !takes_any_index
            && self.refusals < ERRORS
            && !self.is_constant_but_for(index, &|id| self.loop_indices[id.index()])
        {
            let message = "in WebGL 1 this index must be made of constants and loop indices";
            self.refuse(self.shader.exprs[index].span, message);
        }
    }

    fn write(&mut self, target: ExprId) {
        let Expr { kind, span, .. } = self.shader.exprs[target];
        if matches!(kind, ExprKind::Variable(id) if self.loop_indices[id.index()]) {
            self.refuse(span, "in WebGL 1 the body of a loop cannot change its index");
        }
    }
}
