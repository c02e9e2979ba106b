//! Declarations of variables and constants (GLSL 4.60, section 4.3).

use crate::diagnostics::catalogue::check as code;
use crate::front::check::scope::Symbol;
use crate::front::check::type_info::Contents;
use crate::front::check::{Checker, Declarator, Ident, ParsedQualifiers, TypeSpec};
use crate::ir::*;
use crate::language::{DeclarationKind, Stage, feature};
use crate::limits;
use crate::source::Span;

impl Checker<'_, '_> {
    /// Declares a variable. The statement that declares a local is added to `body`.
    pub fn declare_variable(&mut self, declarator: Declarator, initializer: Option<ExprId>, body: &mut Body) {
        let Declarator { ref written, spec, ident, .. } = declarator;
        let (kind, origin, storage) = if self.scopes.is_global() {
            (DeclarationKind::Global, Origin::Global, self.global_storage(written))
        } else {
            (DeclarationKind::Local, Origin::Local, if written.is_const { Storage::Const } else { Storage::Plain })
        };
        let ty = self.object_type(&declarator);
        let ty = initializer.map_or(ty, |value| self.fill_sizes(ty, self.ty(value)));
        if initializer.is_none() && self.redeclare(&declarator, storage) {
            return;
        }
        if let Some(value) = initializer
            && self.is_vulkan()
            && origin == Origin::Global
            && self.set_micromap_switch(&declarator, value)
        {
            return;
        }
        if let Some(value) = initializer
            && storage == Storage::Plain
            && let Some(id) = self.unsized_array(ident, ty, storage)
        {
            self.size_by_redeclaration(id, ty, ident);
            return self.initialize_late(id, value, body);
        }
        let qualifiers = self.qualify(written, kind, storage, ty, spec.span);
        let mut variable = Variable::new(ident.name, ty, qualifiers, origin, ident.span);
        self.check_variable_type(&mut variable, initializer, spec.span);
        match initializer {
            Some(value) => self.initialize(&mut variable, value),
            None if matches!(storage, Storage::Const) => {
                self.error(code::BAD_INITIALIZER, ident.span, "a constant needs an initializer");
            }
            None => {}
        }
        if let DeclarationKind::Global = kind {
            self.check_global(&mut variable, &declarator);
        }
        // A local constant that the device or the pipeline settles becomes a global: array types may mention it, and
        // types have no scope.
        let is_hoisted = matches!(variable.constancy, Constancy::Device | Constancy::Pipeline);
        if is_hoisted
            && let Origin::Local = origin
            && let Some(value) = variable.initializer
        {
            self.replace_local_constants(value);
            variable.origin = Origin::Global;
        }
        let id = self.shader.variables.add(variable);
        self.declare(ident, Symbol::Variable(id));
        match kind {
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
                let message = format!("the shader's interface has more than {} members", limits::INTERFACE_MEMBERS);
                self.exceed_limit(span, message);
            }
        }
        self.shader.items.push(Item::Variable(id));
        self.size_by_stage(id);
    }

    fn check_global(&mut self, variable: &mut Variable, declarator: &Declarator) {
        let storage = variable.qualifiers.storage;
        if matches!(variable.ty, Type::Error) || !self.may_stand_alone(storage, &declarator.written, variable.span) {
            return;
        }
        if self.is_vulkan() {
            self.check_spirv_global(variable, &declarator.written);
        }
        match storage {
            Storage::In | Storage::Out | Storage::InOut => self.check_interface_variable(variable, declarator),
            Storage::Uniform => self.check_uniform(variable, declarator),
            Storage::Const if variable.qualifiers.layout.has(LayoutKey::ConstantId) => {
                if !matches!(variable.ty, Type::Scalar(_)) {
                    self.misplaced_layout(&declarator.written, LayoutKey::ConstantId, "anything but a scalar");
                } else if variable.constancy == Constancy::Pipeline {
                    let message = "a default cannot be another specialization constant";
                    self.error(code::NOT_CONSTANT, variable.span, message);
                }
                variable.constancy = Constancy::Pipeline;
            }
            _ => self.misplaced_layout(&declarator.written, LayoutKey::Noncoherent, "a plain global"),
        }
    }

    /// Whether a variable outside a block may have this storage in this stage. Reports it if not.
    fn may_stand_alone(&mut self, storage: Storage, written: &ParsedQualifiers, name: Span) -> bool {
        match (storage, self.missing_interface(storage)) {
            (Storage::Buffer, _) => self.error(code::BAD_BLOCK, name, "a `buffer` variable must be in a block"),
            (_, Some(problem)) if written.intrinsics.is_empty() => {
                self.error(code::BAD_QUALIFIER, written.span, problem)
            }
            _ => return true,
        }
        false
    }

    /// Why the stage can declare nothing with this storage, if it is that of inputs or outputs.
    pub(super) fn missing_interface(&self, storage: Storage) -> Option<String> {
        let lacked = match (storage, self.stage()) {
            (Storage::In | Storage::Out | Storage::InOut, stage) if !stage.has_varyings() => "inputs or outputs",
            (Storage::In, Stage::Mesh) => "inputs",
            _ => return None,
        };
        Some(format!("the {} stage has no {lacked} of its own", self.stage()))
    }

    fn check_variable_type(&mut self, variable: &mut Variable, initializer: Option<ExprId>, span: Span) {
        let (contents, storage) = (self.contents(variable.ty), variable.qualifiers.storage);
        let opaque = if let Storage::Shared = storage { Contents::OPAQUE } else { self.restricted_opaque_types() };
        let may_be_opaque = match storage {
            Storage::Plain => self.shader.base_type(variable.ty).is_traversal(),
            _ => matches!(storage, Storage::Uniform | Storage::TileImage | Storage::Spirv),
        };
        if contents.intersects(opaque | Contents::NO_VALUE) && !may_be_opaque {
            let message = format!("a variable of type {} must be a uniform", self.quote_type(variable.ty));
            self.error(code::BAD_TYPE, span, message);
        } else if self.is_vulkan() && variable.ty != Type::Error {
            self.check_spirv_storage(variable.ty, &variable.qualifiers, span);
        }
        if storage == Storage::Const && contents.intersects(Contents::REFERENCE) {
            self.error(code::BAD_TYPE, span, "a reference cannot be `const`");
        }
        self.require_arithmetic(contents, span);
        if contents.intersects(Contents::SPECIALIZED)
            && matches!(storage, Storage::In | Storage::Out | Storage::Uniform)
        {
            self.check_inner_lengths(variable.ty, variable.span);
        }
        if contents.intersects(Contents::UNSIZED) && initializer.is_none() {
            variable.ty = self.require_inner_sizes(variable.ty, variable.span);
            let is_descriptor = contents.intersects(Contents::HANDLE) && self.allows(&feature::DESCRIPTOR_ARRAYS);
            if !self.allows(&feature::IMPLICIT_ARRAYS)
                && !self.shader.is_per_vertex(&variable.qualifiers)
                && !is_descriptor
            {
                variable.ty = self.require_sized(variable.ty, variable.span);
            }
        }
    }

    /// `while (bool b = value)`: adds the declaration of `b` to `body`, and returns the condition `b = value`.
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
    pub fn declare_type_only(&mut self, written: &ParsedQualifiers, spec: TypeSpec) {
        if self.language.is_es() {
            self.require_sized(spec.ty, spec.span);
        }
        let (kind, storage) = if self.scopes.is_global() {
            (DeclarationKind::Global, self.global_storage(written))
        } else {
            (DeclarationKind::Local, Storage::Plain)
        };
        // The qualifiers follow the same rules as with a variable (section 4.13), except that no precision is needed.
        self.may_stand_alone(storage, written, spec.span);
        let written = ParsedQualifiers {
            precision: written.precision.or(spec.ty.has_precision().then_some(Precision::High)),
            ..written.clone()
        };
        let mut layout = self.qualify(&written, kind, storage, spec.ty, spec.span).layout;
        if spec.ty == Type::AtomicCounter {
            self.place_counters(&mut layout, 0, &written, spec.span);
        } else if let Some(&(key, _)) = layout.entries().first().filter(|_| self.language.is_es()) {
            self.misplaced_layout(&written, key, "a declaration without a name");
        }
    }

    /// Reports a `;` that stands alone at global scope.
    pub fn empty_global_declaration(&mut self, span: Span) {
        let feature = if self.is_vulkan() { &feature::VULKAN_EMPTY_DECLARATION } else { &feature::EMPTY_DECLARATION };
        self.require(feature, span);
    }

    /// Reports a unit that declares nothing.
    pub fn empty_unit(&mut self, span: Span) {
        if self.language.is_es() {
            self.error(code::SYNTAX, span, "the shader is empty");
        }
    }

    /// Handles `declarator` if it redeclares a built-in or an unsized array, and returns whether it does.
    fn redeclare(&mut self, declarator: &Declarator, storage: Storage) -> bool {
        let Declarator { ident, ty, .. } = *declarator;
        if self.scopes.is_global()
            && self.context.text(ident.name).starts_with("gl_")
            && declarator.written.intrinsics.is_empty()
        {
            return self.redeclare_builtin(declarator, storage);
        }
        let Some(id) = self.unsized_array(ident, ty, storage) else { return false };
        self.size_by_redeclaration(id, ty, ident);
        true
    }

    /// `invariant name;` or `precise name;`. A forward declaration of a buffer reference has the same shape.
    pub fn requalify(&mut self, written: &ParsedQualifiers, ident: Ident) {
        if written.layout.has(LayoutKey::BufferReference) {
            return self.forward_declare_reference(written, ident);
        }
        let has_other_qualifiers = written.subroutine.is_some()
            || written.storage.is_some()
            || written.is_const
            || written.precision.is_some();
        if has_other_qualifiers || !(written.flags - Flags::INVARIANT - Flags::PRECISE).is_empty() {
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
        let usage = match member {
            Some((block, index)) => self.shader.structs[block].members[index].usage,
            None => self.shader.variables[id].usage,
        };
        let (is_invariant, is_global) = (written.flags.intersects(Flags::INVARIANT), self.scopes.is_global());
        let problem = if is_invariant && !is_global {
            Some("only at global scope")
        } else if is_invariant && !self.can_be_invariant(id) {
            Some("only to an output")
        } else if !is_global && self.scopes.innermost(ident.name).is_none() {
            Some("only in the scope of the declaration")
        } else {
            usage.used().map(|_| "only ahead of any use")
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
