//! Initializers: which variables may have one, and when it must be constant (GLSL 4.60, sections 4.1.11 and 4.3).

use crate::diagnostics::catalogue::check as code;
use crate::front::check::Checker;
use crate::front::check::type_info::Contents;
use crate::ir::*;
use crate::language::{Api, feature};
use crate::limits;
use crate::source::Span;

impl Checker<'_, '_> {
    /// Checks `value` as the initializer of `variable`, and gives a constant its value.
    pub(super) fn initialize(&mut self, variable: &mut Variable, value: ExprId) {
        let (storage, span) = (variable.qualifiers.storage, self.span(value));
        let is_null = matches!(self.shader.exprs[value].kind, ExprKind::NullInitializer);
        if matches!(self.ty(value), Type::Error) && self.contents(variable.ty).intersects(Contents::UNSIZED) {
            variable.ty = Type::Error;
        }
        let value = self.coerce(value, variable.ty);
        variable.initializer = Some(value);
        let contents = self.contents(variable.ty);
        if contents.intersects(Contents::ARRAY) && (self.language.is_es() || matches!(variable.ty, Type::Array(_))) {
            self.require(&feature::ARRAY_VALUES, span);
        }
        if contents.intersects(Contents::UNSIZED) {
            variable.ty = self.require_sized(variable.ty, variable.span);
            return;
        }
        if contents.intersects(Contents::SPECIALIZED) && !is_null {
            // Section 4.11: its length is not known here.
            return self.no_initializer("an array whose size is a specialization constant", span);
        }
        if contents.intersects(Contents::OPAQUE)
            && (is_null || storage == Storage::Uniform || contents.intersects(Contents::TRAVERSAL))
        {
            return self.no_initializer("an opaque type", span);
        }
        let must_be_constant = match (storage, variable.origin) {
            // Nothing evaluates these, so such a constant is a variable that cannot be written.
            (Storage::Const, _) if contents.intersects(Contents::GENERIC) => {
                variable.qualifiers.storage = Storage::Plain;
                return variable.qualifiers.flags |= Flags::CONST_PARAMETER;
            }
            (Storage::Plain, Origin::Local) => return,
            (Storage::Plain, _) => return self.check_global_initializer(value),
            (Storage::Const, Origin::Local) => !self.allows(&feature::RUNTIME_CONST),
            (Storage::Const, _) => true,
            (Storage::Uniform, _) => self.require(&feature::UNIFORM_INITIALIZERS, span),
            (Storage::Shared, _) if is_null => return,
            _ => return self.no_initializer(&format!("this `{}` variable", storage.keyword()), span),
        };
        let is_valid = !must_be_constant || self.require_constant(value, "this initializer");
        if let Storage::Const = storage {
            // After an error it still counts as a constant, so that its uses give no more errors.
            variable.constancy = if is_valid { self.constancy(value) } else { Constancy::Fixed };
        }
        variable.value = self.store_constant(value);
    }

    fn no_initializer(&mut self, subject: &str, span: Span) {
        self.error(code::BAD_INITIALIZER, span, format!("{subject} cannot have an initializer"));
    }

    fn check_global_initializer(&mut self, value: ExprId) {
        if self.allows(&feature::RUNTIME_GLOBAL_INITIALIZERS) {
            return;
        }
        // Browsers let WebGL 1 read uniforms and other globals here, because the web has come to rely on it.
        let mut is_tolerated = self.is_es_100() && self.language.api == Api::WebGl;
        self.shader.walk_expr(value, &mut |part| {
            is_tolerated &= match self.shader.exprs[part].kind {
                ExprKind::Variable(id) => match self.shader.variables[id].qualifiers.storage {
                    Storage::Const => true,
                    Storage::In | Storage::Out => false,
                    _ => self.shader.variables[id].origin == Origin::Global,
                },
                ExprKind::Builtin(builtin, _) => builtin.is_constant_foldable(),
                ExprKind::Unary(op, _) => !op.writes(),
                ExprKind::Assign(..) | ExprKind::Call(..) => false,
                _ => true,
            }
        });
        if !is_tolerated {
            self.require_constant(value, "the initializer of a global");
        }
    }

    /// Evaluates `value`, if it is a constant expression, and stores its components in the shader.
    fn store_constant(&mut self, value: ExprId) -> Option<List<Number>> {
        match self.shader.exprs[value].kind {
            ExprKind::Constant(list) => return Some(list),
            _ if self.constancy(value) == Constancy::Runtime => return None,
            _ => self.globals.constant_components += self.measure(self.ty(value)).components,
        }
        if self.globals.constant_components > limits::CONSTANT_COMPONENTS {
            let message = format!("the shader's constants hold more than {} numbers", limits::CONSTANT_COMPONENTS);
            self.exceed_limit(self.span(value), message);
            return None;
        }
        self.constant(value).map(|numbers| self.shader.numbers.add(&numbers))
    }

    /// Gives an array the initializer of its redeclaration: `float a[]; float a[2] = ...;`
    pub(super) fn initialize_late(&mut self, id: VariableId, value: ExprId, body: &mut Body) {
        let span = self.span(value);
        if !self.scopes.is_global() {
            let target = self.variable_expr(id, span);
            return body.push(Stmt { kind: StmtKind::Expr(self.assign(None, span, target, value)), span });
        }
        // The initializer moves up to the first declaration, ahead of the constants that it may name, so it is folded.
        let value = self.coerce(value, self.shader.variables[id].ty);
        if self.require_constant(value, "this initializer")
            && let Some(numbers) = self.store_constant(value)
        {
            self.shader.exprs[value].kind = ExprKind::Constant(numbers);
            self.shader.variables[id].initializer = Some(value);
        }
    }
}
