//! Functions, their prototypes and subroutines (GLSL 4.60, section 6.1).

use crate::diagnostics::catalogue::check as code;
use crate::front::check::scope::Symbol;
use crate::front::check::state::CurrentFunction;
use crate::front::check::type_info::Contents;
use crate::front::check::{Checker, Declarator, FunctionHeader, Ident, Stop};
use crate::ir::*;
use crate::language::builtins::{Builtin, Operation};
use crate::language::{Api, DeclarationKind, feature};
use crate::limits::OVERLOADS;
use crate::source::Span;

impl Checker<'_, '_> {
    /// A header with no body.
    pub fn declare_prototype(&mut self, header: FunctionHeader) {
        let ident = header.result.ident;
        if !self.scopes.is_global() {
            self.require(&feature::LOCAL_PROTOTYPES, ident.span);
        }
        let function = self.signature(&header);
        // The names in a prototype are not in any scope, so they may repeat.
        header.parameters.iter().for_each(|parameter| self.check_name(parameter.ident));
        let id = match (&function.role, self.find_prototype(&function)) {
            (Role::SubroutineType, _) => {
                let id = self.shader.functions.add(function);
                self.declare(ident, Symbol::Type(Type::Subroutine(id)));
                id
            }
            (Role::Instruction(_), Some(id)) => return self.redeclared(ident, self.shader.functions[id].span),
            (Role::Subroutine(_), _) => return self.error(code::BAD_FUNCTION, ident.span, "a subroutine needs a body"),
            // ES 1.00 allows one prototype beside the definition (section 4.2.7).
            (_, Some(id)) if self.is_es_100() && !self.overloads.prototyped.insert(id) => {
                return self.redeclared(ident, self.shader.functions[id].span);
            }
            (_, Some(id)) => {
                self.declare(ident, Symbol::Function);
                return self.match_prototype(id, &function);
            }
            (_, None) => {
                let id = self.add_function(function);
                self.overloads.prototyped.insert(id);
                id
            }
        };
        self.shader.items.push(Item::Prototype(id));
    }

    /// A header that a body follows. Its scope stays open until [`Self::end_function`].
    pub fn begin_function(&mut self, header: FunctionHeader) -> Result<(), Stop> {
        let ident = header.result.ident;
        if !self.scopes.is_global() {
            self.error(code::MISPLACED, ident.span, "a function cannot be defined within another");
            return Err(Stop);
        }
        let function = self.signature(&header);
        if function.role == Role::SubroutineType {
            self.error(code::BAD_FUNCTION, ident.span, "a subroutine type has no body");
        }
        let prototype = self.find_prototype(&function).map(|id| &self.shader.functions[id]);
        if prototype.into_iter().chain([&function]).any(|function| matches!(function.role, Role::Instruction(_))) {
            self.error(code::BAD_FUNCTION, ident.span, "a `spirv_instruction` has no body");
        }
        let id = match self.find_prototype(&function) {
            Some(id) if self.shader.functions[id].body.is_some() => {
                let message = format!("{} is already defined with these parameters", self.quote(ident.name));
                let earlier = (self.shader.functions[id].span, "first defined here");
                self.conflict(code::REDECLARED, ident.span, message, earlier);
                // It gets an id of its own, so that its body is still checked.
                self.shader.functions.add(function)
            }
            Some(id) => {
                self.declare(ident, Symbol::Function);
                self.match_prototype(id, &function);
                // The definition takes the prototype's id, which earlier calls hold.
                self.shader.functions[id] = function;
                id
            }
            None => self.add_function(function),
        };
        if self.shader.functions[id].role == Role::Main {
            self.shader.main = Some(id);
        }
        self.scopes.open();
        self.declare_parameters(&self.shader.functions[id].parameters.clone());
        // Parameters and body form one scope (section 4.2), except in ES 1.00.
        if self.allows(&feature::FUNCTION_BODY_SCOPE) {
            self.scopes.open();
        }
        self.function = Some(CurrentFunction { id, has_returned: false, errors_before: self.error_count() });
        Ok(())
    }

    /// The body has ended. It is missing if it could not be read.
    pub fn end_function(&mut self, body: Option<BodyId>) {
        while !self.scopes.is_global() {
            self.scopes.close();
        }
        let CurrentFunction { id, has_returned, errors_before } = self.function.take().expect("a function has begun");
        self.shader.functions[id].body = Some(body.unwrap_or_else(|| self.body(Body::new())));
        self.shader.items.push(Item::Function(id));
        let Function { name, result, span, .. } = self.shader.functions[id];
        if let Some((Operation::BeginInterlock, begin)) = self.globals.interlock.take()
            && self.error_count() == errors_before
        {
            self.error(code::BAD_ARGUMENT, begin, "this critical section has no `endInvocationInterlockARB()`");
        }
        // After an error in the body, the `return` may be among the tokens that were skipped.
        if !has_returned && !matches!(result, Type::Void | Type::Error) && self.error_count() == errors_before {
            let message = format!("{} must return {}, and has no `return`", self.quote(name), self.quote_type(result));
            self.error(code::BAD_RETURN, span, message);
        }
    }

    fn declare_parameters(&mut self, parameters: &[VariableId]) {
        for &id in parameters {
            let Variable { name, span, .. } = self.shader.variables[id];
            self.declare(Ident { name, span }, Symbol::Variable(id));
        }
    }

    fn signature(&mut self, header: &FunctionHeader) -> Function {
        let Declarator { ref written, spec, ident, ty } = header.result;
        let result = self.require_sized(ty, spec.span);
        let mut qualifiers = self.qualify(written, DeclarationKind::Result, Storage::Plain, result, spec.span);
        qualifiers.flags |= std::mem::take(&mut self.globals.function_flags);
        self.check_passed_type(&header.result, Storage::Out);
        if self.is_es_100() && self.contents(result).intersects(Contents::ARRAY) {
            self.require(&feature::ARRAY_VALUES, spec.span);
        }
        let parameters = header.parameters.iter().map(|parameter| self.parameter(parameter)).collect();
        let role = match &written.subroutine {
            Some(types) if types.is_empty() => Role::SubroutineType,
            Some(types) => Role::Subroutine(types.to_vec()),
            None if self.context.text(ident.name) == "main" => Role::Main,
            None if let Some(instruction) = qualifiers.intrinsics.pop() => Role::Instruction(instruction),
            None => Role::Plain,
        };
        let function =
            Function { name: ident.name, result, qualifiers, parameters, body: None, role, span: ident.span };
        match &function.role {
            Role::Main if result != Type::Void || !function.parameters.is_empty() => {
                self.error(code::BAD_FUNCTION, ident.span, "`main` must be `void main()`");
            }
            Role::Subroutine(types) => types.iter().for_each(|&ty| self.match_subroutine_type(ty, &function)),
            _ => self.misplaced_layout(written, LayoutKey::Index, "a function that is no subroutine"),
        }
        function
    }

    fn parameter(&mut self, declarator: &Declarator) -> VariableId {
        let Declarator { ref written, spec, ident, .. } = *declarator;
        let storage = written.storage.map(|word| word.storage(self.stage()));
        let storage = storage.filter(|storage| matches!(storage, Storage::Out | Storage::InOut));
        let storage =
            storage.unwrap_or(if written.flags.intersects(Flags::BY_REFERENCE) { Storage::InOut } else { Storage::In });
        let ty = self.sized_type(declarator);
        let mut qualifiers = self.qualify(written, DeclarationKind::Parameter, storage, ty, spec.span);
        if written.is_const {
            qualifiers.flags |= Flags::CONST_PARAMETER;
        }
        // A ray query is always passed by reference, whatever its qualifier says.
        if self.shader.base_type(ty).is_traversal() {
            qualifiers.storage = Storage::In;
        }
        self.check_passed_type(declarator, qualifiers.storage);
        // In GLSL 1.10 an array is not an l-value, so it cannot be passed out.
        if matches!(ty, Type::Array(_)) && storage != Storage::In && self.language.version.number == 110 {
            self.require(&feature::ARRAY_VALUES, ident.span);
        }
        self.shader.variables.add(Variable::new(ident.name, ty, qualifiers, Origin::Parameter, ident.span))
    }

    /// The type of a parameter, or of a result, which passes like an `out` parameter.
    fn check_passed_type(&mut self, declarator: &Declarator, direction: Storage) {
        let (contents, spec) = (self.contents(declarator.ty), declarator.spec);
        let returns_opaque = direction != Storage::In && contents.intersects(self.restricted_opaque_types());
        if contents.intersects(Contents::NO_VALUE | Contents::BUFFER_TYPE) || returns_opaque {
            let message = format!("a function cannot give back {}", self.quote_type(declarator.ty));
            self.error(code::BAD_TYPE, spec.span, message);
        }
        if spec.defines_struct {
            self.require(&feature::STRUCT_IN_HEADER, spec.span);
            if direction == Storage::In && self.language.api == Api::WebGl {
                self.error(code::BAD_TYPE, spec.span, "WebGL cannot define a struct in a parameter");
            }
        }
        self.require_arithmetic(contents, spec.span);
    }

    fn parameter_types<'a>(&'a self, function: &'a Function) -> impl Iterator<Item = Type> {
        function.parameters.iter().map(|&id| self.shader.variables[id].ty)
    }

    /// The earlier declaration with the same name and parameter types.
    fn find_prototype(&self, function: &Function) -> Option<FunctionId> {
        let is_same =
            |&id: &FunctionId| self.parameter_types(&self.shader.functions[id]).eq(self.parameter_types(function));
        self.overloads.of(function.name).iter().copied().find(is_same)
    }

    fn match_prototype(&mut self, id: FunctionId, function: &Function) {
        if let Some((span, what)) = self.first_difference(&self.shader.functions[id], function) {
            let message = format!("{what} differs from the earlier declaration of {}", self.quote(function.name));
            self.conflict(code::BAD_FUNCTION, span, message, (self.shader.functions[id].span, "declared here"));
        }
    }

    fn match_subroutine_type(&mut self, id: FunctionId, function: &Function) {
        let ty = &self.shader.functions[id];
        if !self.parameter_types(ty).eq(self.parameter_types(function)) || self.first_difference(ty, function).is_some()
        {
            let message =
                format!("{} does not fit the subroutine type {}", self.quote(function.name), self.quote(ty.name));
            self.conflict(code::BAD_FUNCTION, function.span, message, (ty.span, "declared here"));
        }
    }

    /// Where two headers with the same parameter types differ.
    fn first_difference(&self, earlier: &Function, later: &Function) -> Option<(Span, &'static str)> {
        let precision = |qualifiers: &Qualifiers| qualifiers.precision.filter(|_| self.language.is_es());
        if earlier.result != later.result || precision(&earlier.qualifiers) != precision(&later.qualifiers) {
            return Some((later.span, "the result"));
        }
        let key = |id: VariableId| {
            let qualifiers = &self.shader.variables[id].qualifiers;
            (qualifiers.storage, qualifiers.flags - Flags::PRECISE - Flags::NONUNIFORM, precision(qualifiers))
        };
        let (_, &differing) = earlier.parameters.iter().zip(&later.parameters).find(|&(&a, &b)| key(a) != key(b))?;
        Some((self.shader.variables[differing].span, "a qualifier"))
    }

    fn add_function(&mut self, function: Function) -> FunctionId {
        let ident = Ident { name: function.name, span: function.span };
        if self.language.is_es() {
            self.check_against_builtins(&function);
        }
        let is_subroutine = |function: &Function| matches!(function.role, Role::Subroutine(_));
        if let Some(&other) = self.overloads.of(ident.name).first()
            && (is_subroutine(&function) || is_subroutine(&self.shader.functions[other]))
        {
            let earlier = (self.shader.functions[other].span, "the other overload");
            self.conflict(code::BAD_FUNCTION, ident.span, "a subroutine cannot be overloaded".into(), earlier);
        }
        // Each declaration and each call scans the overloads of its name.
        if self.overloads.of(ident.name).len() == OVERLOADS {
            self.exceed_limit(ident.span, format!("{} has more than {OVERLOADS} overloads", self.quote(ident.name)));
        }
        self.declare(ident, Symbol::Function);
        let id = self.shader.functions.add(function);
        self.overloads.add(ident.name, id);
        id
    }

    /// ES 1.00 lets a built-in function be overloaded but not replaced. Later versions of ES allow neither.
    fn check_against_builtins(&mut self, function: &Function) {
        let builtin = Builtin::from_name(self.context.text(function.name));
        let Some(builtin) = builtin.filter(|builtin| builtin.is_available(&self.language)) else { return };
        let types: Vec<_> = self.parameter_types(function).collect();
        if !self.is_es_100() || builtin.signature(&self.language, &types).is_some() {
            let message =
                format!("`{}` is a built-in function, which GLSL ES does not let a shader declare", builtin.name());
            self.error(code::REDECLARED, function.span, message);
        }
    }
}
