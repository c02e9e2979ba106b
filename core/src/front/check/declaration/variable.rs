//! Variables, constants and their initializers (GLSL 4.60, sections 4.1.11 and 4.3).

use std::collections::HashSet;

use crate::diagnostics::catalogue::check as code;
use crate::front::check::scope::Symbol;
use crate::front::check::types::Contents;
use crate::front::check::{Checker, Declarator, Ident, TypeSpec, Written};
use crate::ir::*;
use crate::language::DeclarationKind;
use crate::language::{Api, Stage, feature};
use crate::limits;
use crate::source::Span;

impl Checker<'_, '_> {
    /// Declares a variable. The statement that declares a local is added to `body`.
    pub fn declare_variable(&mut self, declarator: Declarator, initializer: Option<ExprId>, body: &mut Body) {
        let Declarator { ref written, spec, ident, .. } = declarator;
        let (form, origin, storage) = match self.scopes.is_global() {
            true => (DeclarationKind::Global, Origin::Global, self.global_storage(written)),
            false => {
                (DeclarationKind::Local, Origin::Local, if written.is_const { Storage::Const } else { Storage::Plain })
            }
        };
        let ty = self.object_type(&declarator);
        let ty = initializer.map_or(ty, |value| self.fill_sizes(ty, self.ty(value)));
        match initializer {
            None if self.redeclare(&declarator, storage) => return,
            Some(value)
                if storage == Storage::Plain
                    && let Some(id) = self.unsized_array(ident, ty, storage) =>
            {
                self.give_size(id, ty, ident);
                return self.initialize_late(id, value, body);
            }
            _ => {}
        }
        let qualifiers = self.qualify(written, form, storage, ty, spec.span);
        let mut variable = Variable::new(ident.name, ty, qualifiers, origin, ident.span);
        self.check_variable_type(&mut variable, initializer, spec.span);
        match initializer {
            Some(value) => self.initialize(&mut variable, value),
            None if matches!(storage, Storage::Const) => {
                self.error(code::BAD_INITIALIZER, ident.span, "a constant needs an initializer");
            }
            None => {}
        }
        if let DeclarationKind::Global = form {
            self.check_global(&mut variable, &declarator);
        }
        // The lengths of arrays may mention such a constant, and types have no scope.
        let is_hoisted = matches!(variable.constancy, Constancy::Device | Constancy::Pipeline);
        if let (Origin::Local, true, Some(value)) = (origin, is_hoisted, variable.initializer) {
            self.replace_local_constants(value);
            variable.origin = Origin::Global;
        }
        let id = self.shader.variables.add(variable);
        self.declare(ident, Symbol::Variable(id));
        match form {
            DeclarationKind::Local if !is_hoisted => body.push(Stmt { kind: StmtKind::Declare(id), span: ident.span }),
            _ => self.add_global(id),
        }
    }

    pub(super) fn add_global(&mut self, id: VariableId) {
        let Variable { ty, span, ref qualifiers, .. } = self.shader.variables[id];
        // The linker and the reflection walk the type of each of these.
        if !matches!(qualifiers.storage, Storage::Plain | Storage::Const) {
            self.globals.interface_members += self.measure(ty).members;
            if self.globals.interface_members > limits::INTERFACE_MEMBERS {
                self.exceed(
                    span,
                    format!("the shader's interface has more than {} members", limits::INTERFACE_MEMBERS),
                );
            }
        }
        self.shader.items.push(Item::Variable(id));
        self.size_by_stage(id);
    }

    fn check_global(&mut self, variable: &mut Variable, declarator: &Declarator) {
        match variable.qualifiers.storage {
            storage
                if matches!(variable.ty, Type::Error)
                    || !self.may_stand_alone(storage, &declarator.written, variable.span) => {}
            Storage::In | Storage::Out | Storage::InOut => self.check_interface_variable(variable, declarator),
            Storage::Uniform => self.check_uniform(variable, declarator),
            Storage::Const if variable.qualifiers.layout.has(LayoutKey::ConstantId) => {
                if !matches!(variable.ty, Type::Scalar(_)) {
                    self.misplaced_layout(&declarator.written, LayoutKey::ConstantId, "anything but a scalar");
                } else if variable.constancy == Constancy::Pipeline {
                    self.error(
                        code::NOT_CONSTANT,
                        variable.span,
                        "a default cannot be another specialization constant",
                    );
                }
                variable.constancy = Constancy::Pipeline;
            }
            _ => self.misplaced_layout(&declarator.written, LayoutKey::Noncoherent, "a plain global"),
        }
    }

    /// Reports a storage qualifier that this stage has no variables of, outside blocks.
    fn may_stand_alone(&mut self, storage: Storage, written: &Written, name: Span) -> bool {
        match (storage, self.stage()) {
            (Storage::Buffer, _) => self.error(code::BAD_BLOCK, name, "a `buffer` variable must be in a block"),
            (Storage::In | Storage::Out | Storage::InOut, Stage::Compute) => {
                self.error(code::BAD_QUALIFIER, written.span, "a compute shader has no inputs or outputs of its own")
            }
            _ => return true,
        }
        false
    }

    fn check_variable_type(&mut self, variable: &mut Variable, initializer: Option<ExprId>, span: Span) {
        let (contents, storage) = (self.contents(variable.ty), variable.qualifiers.storage);
        let handles =
            if self.is_bindless() && storage != Storage::Shared { Contents::ATOMIC } else { Contents::OPAQUE };
        if contents.intersects(handles | Contents::NO_VALUE) && !matches!(storage, Storage::Uniform) {
            let message = format!("a variable of type {} must be a uniform", self.quote_type(variable.ty));
            self.error(code::BAD_TYPE, span, message);
        }
        if storage == Storage::Const && contents.intersects(Contents::REFERENCE) {
            self.error(code::BAD_TYPE, span, "a reference cannot be `const`");
        }
        if contents.intersects(Contents::SMALL) {
            self.require_arithmetic(contents, span);
        }
        if contents.intersects(Contents::SPECIALIZED)
            && matches!(storage, Storage::In | Storage::Out | Storage::Uniform)
        {
            self.check_inner_lengths(variable.ty, variable.span);
        }
        if contents.intersects(Contents::UNSIZED) && initializer.is_none() {
            variable.ty = self.with_inner_sizes(variable.ty, variable.span);
            let is_descriptor = contents.intersects(Contents::HANDLE) && self.allows(&feature::DESCRIPTOR_ARRAYS);
            if !self.allows(&feature::IMPLICIT_ARRAYS)
                && !self.shader.is_per_vertex(&variable.qualifiers)
                && !is_descriptor
            {
                variable.ty = self.with_sizes(variable.ty, variable.span);
            }
        }
    }

    fn initialize(&mut self, variable: &mut Variable, value: ExprId) {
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
        let must_be_constant = match (storage, variable.origin) {
            _ if contents.intersects(Contents::UNSIZED) => {
                return variable.ty = self.with_sizes(variable.ty, variable.span);
            }
            _ if contents.intersects(Contents::SPECIALIZED) && !is_null => {
                return self.no_initializer("an array whose size is a specialization constant", span);
            }
            _ if is_null && contents.intersects(Contents::OPAQUE) => {
                return self.no_initializer("an opaque type", span);
            }
            (Storage::Plain, Origin::Local) => return,
            (Storage::Plain, _) => return self.check_global_initializer(value),
            (Storage::Const, Origin::Local) => !self.allows(&feature::RUNTIME_CONST),
            (Storage::Const, _) => true,
            (Storage::Uniform, _) if contents.intersects(Contents::OPAQUE) => {
                return self.no_initializer("an opaque type", span);
            }
            (Storage::Uniform, _) => self.require(&feature::UNIFORM_INITIALIZERS, span),
            (Storage::Shared, _) if is_null => return,
            _ => return self.no_initializer(&format!("this `{}` variable", storage.keyword()), span),
        };
        let is_settled = !must_be_constant || self.require_constant(value, "this initializer");
        if let Storage::Const = storage {
            variable.constancy = if is_settled { self.constancy(value) } else { Constancy::Fixed };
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

    fn store_constant(&mut self, value: ExprId) -> Option<List<Number>> {
        match self.shader.exprs[value].kind {
            ExprKind::Constant(list) => return Some(list),
            _ if self.constancy(value) == Constancy::Runtime => return None,
            _ => self.globals.constant_components += self.measure(self.ty(value)).components,
        }
        if self.globals.constant_components > limits::CONSTANT_COMPONENTS {
            let message = format!("the shader's constants hold more than {} numbers", limits::CONSTANT_COMPONENTS);
            self.exceed(self.span(value), message);
            return None;
        }
        self.constant(value).map(|numbers| self.shader.numbers.add(&numbers))
    }

    /// The variable that a loop's condition declares, and the condition, which assigns to it.
    pub fn declare_condition(&mut self, declarator: Declarator, value: ExprId, body: &mut Body) -> ExprId {
        let span = declarator.ident.span;
        self.declare_variable(declarator, Some(value), body);
        let Some(&Stmt { kind: StmtKind::Declare(id), .. }) = body.last() else { return self.condition(value) };
        let variable = &mut self.shader.variables[id];
        let value = variable.initializer.take().unwrap_or(value);
        (variable.qualifiers.storage, variable.constancy, variable.value) = (Storage::Plain, Constancy::Runtime, None);
        let target = self.variable_expr(id, span);
        let assignment = self.assign(None, span, target, value);
        self.condition(assignment)
    }

    /// A type with no name after it, which may define a struct or set the offset of atomic counters.
    pub fn declare_nothing(&mut self, written: &Written, spec: TypeSpec) {
        if self.language.is_es() {
            self.with_sizes(spec.ty, spec.span);
        }
        let (form, storage) = match self.scopes.is_global() {
            true => (DeclarationKind::Global, self.global_storage(written)),
            false => (DeclarationKind::Local, Storage::Plain),
        };
        // The qualifiers are held to the same rules with no variable (GLSL 4.60, section 4.13), but for precision.
        self.may_stand_alone(storage, written, spec.span);
        let written = Written {
            precision: written.precision.or(spec.ty.has_precision().then_some(Precision::High)),
            ..written.clone()
        };
        let mut layout = self.qualify(&written, form, storage, spec.ty, spec.span).layout;
        if spec.ty == Type::AtomicCounter {
            self.place_counters(&mut layout, 0, &written, spec.span);
        } else if let Some(&(key, _)) = layout.entries().first().filter(|_| self.language.is_es()) {
            self.misplaced_layout(&written, key, "a declaration without a name");
        }
    }

    /// Reports a `;` that stands alone at global scope.
    pub fn empty_declaration_at_top(&mut self, span: Span) {
        self.require(
            if self.is_vulkan() { &feature::VULKAN_EMPTY_DECLARATION } else { &feature::EMPTY_DECLARATION },
            span,
        );
    }

    /// Reports a unit that declares nothing.
    pub fn empty_unit(&mut self, span: Span) {
        if self.language.is_es() {
            self.error(code::SYNTAX, span, "the shader is empty");
        }
    }

    /// Handles `declarator` if it declares a built-in or an array again, and tells whether it does.
    fn redeclare(&mut self, declarator: &Declarator, storage: Storage) -> bool {
        let Declarator { ident, ty, .. } = *declarator;
        if self.scopes.is_global() && self.context.text(ident.name).starts_with("gl_") {
            return self.redeclare_builtin(declarator, storage);
        }
        self.unsized_array(ident, ty, storage).map(|id| self.give_size(id, ty, ident)).is_some()
    }

    /// The array without a size that a declaration of `ident` in the same scope declares again.
    fn unsized_array(&self, ident: Ident, ty: Type, storage: Storage) -> Option<VariableId> {
        let Symbol::Variable(id) = self.scopes.innermost(ident.name)?.symbol else { return None };
        let earlier = &self.shader.variables[id];
        let (old, new) = self.shader.array(earlier.ty).zip(self.shader.array(ty))?;
        (old.length == Length::Implicit && old.element == new.element && earlier.qualifiers.storage == storage)
            .then_some(id)
    }

    /// Gives an array the initializer with which it is declared again.
    fn initialize_late(&mut self, id: VariableId, value: ExprId, body: &mut Body) {
        let span = self.span(value);
        if !self.scopes.is_global() {
            let target = self.variable_expr(id, span);
            return body.push(Stmt { kind: StmtKind::Expr(self.assign(None, span, target, value)), span });
        }
        // It moves to the first declaration, ahead of what it may mention.
        let value = self.coerce(value, self.shader.variables[id].ty);
        if self.require_constant(value, "this initializer")
            && let Some(numbers) = self.store_constant(value)
        {
            self.shader.exprs[value].kind = ExprKind::Constant(numbers);
            self.shader.variables[id].initializer = Some(value);
        }
    }

    /// Gives an array without a size that of `ty`, with which it is declared again at `ident`.
    pub(super) fn give_size(&mut self, id: VariableId, ty: Type, ident: Ident) {
        let Some(Array { length, .. }) = self.shader.array(ty) else { return };
        let (least, most) = (self.shader.variables[id].usage.least_length, self.builtin_array_limit(ident.name));
        let problem = match (length.known(), most) {
            (Some(count), _) if count < least => format!("element {} has been used", least - 1),
            (Some(count), Some(most)) if count > most => format!("the device may allow only {most}"),
            _ => {
                self.resize(id, length);
                return self.size_by_stage(id);
            }
        };
        self.error(code::BAD_ARRAY_SIZE, ident.span, format!("this size does not fit: {problem}"));
    }

    pub(in crate::front::check) fn resize(&mut self, id: VariableId, length: Length) {
        self.shader.variables[id].ty = self.with_length(self.shader.variables[id].ty, length);
        self.globals.has_resized_arrays = true;
        // A symbolic length mentions constants, which must come first.
        let Variable { origin, usage, .. } = self.shader.variables[id];
        if let (Length::Symbolic(..), None) = (length, usage.used())
            && (origin == Origin::Global || self.globals.redeclared.contains(&id))
        {
            self.shader.items.push(Item::Variable(id));
            self.globals.moved.push(id);
        }
    }

    /// Brings the tree up to date with the arrays that were sized after their declarations.
    pub(in crate::front::check) fn finish_resizing(&mut self) {
        if self.globals.has_resized_arrays {
            let mut moved: HashSet<_> = self.globals.moved.iter().collect();
            self.shader.items.retain(|item| !matches!(item, Item::Variable(id) if moved.remove(id)));
            self.shader.refresh_types();
        }
    }

    /// `invariant name;` or `precise name;`. With other qualifiers it announces a reference type.
    pub fn requalify(&mut self, written: &Written, ident: Ident) {
        if written.layout.has(LayoutKey::BufferReference) {
            return self.announce_reference(written, ident);
        }
        let has_more = written.subroutine.is_some()
            || written.storage.is_some()
            || written.is_const
            || written.precision.is_some();
        if has_more || !(written.flags - Flags::INVARIANT - Flags::PRECISE).is_empty() {
            let message = format!("only `invariant` and `precise` can be added to {}", self.quote(ident.name));
            return self.error(code::BAD_REDECLARATION, written.span, message);
        }
        let expr = self.variable(ident);
        let Some(id) = self.shader.root_variable(expr) else { return };
        if let Some(&(key, _)) = written.layout.entries().first() {
            return self.specialize_builtin(id, written, key);
        }
        let member = match (self.shader.exprs[expr].kind, self.shader.variables[id].ty) {
            (ExprKind::Member(_, index), Type::Struct(block)) => Some((block, index as usize)),
            _ => None,
        };
        let used = member
            .map_or(self.shader.variables[id].usage, |(block, index)| self.shader.structs[block].members[index].usage);
        let problem = match written.flags.intersects(Flags::INVARIANT) {
            true if !self.scopes.is_global() => Some("only at global scope"),
            true if !self.can_be_invariant(id) => Some("only to an output"),
            false if self.scopes.innermost(ident.name).is_none() && !self.scopes.is_global() => {
                Some("only in the scope of the declaration")
            }
            _ => used.used().map(|_| "only ahead of any use"),
        };
        if let Some(problem) = problem {
            let word = written.flags.keywords().last().unwrap_or_default();
            self.error(code::BAD_REDECLARATION, ident.span, format!("`{word}` can be added {problem}"));
        }
        match member {
            Some((block, index)) => self.shader.structs[block].members[index].qualifiers.flags |= written.flags,
            None => self.shader.variables[id].qualifiers.flags |= written.flags,
        }
    }
}
