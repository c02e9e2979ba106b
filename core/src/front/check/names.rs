//! Declaring names and looking them up (GLSL 4.60, sections 3.7 and 4.2).

use super::report::did_you_mean;
use super::scope::Symbol;
use super::{Checker, Ident};
use crate::diagnostics::catalogue::check as code;
use crate::ir::{Array, Length, Origin, Type, VariableId};
use crate::language::builtins::{Builtin, BuiltinVariable};
use crate::language::keyword::{has_webgl_prefix, max_name_length};
use crate::language::{Api, Extension, Gate, keyword};
use crate::source::{Name, Span, TokenKind};

/// What kind of name the grammar expects at some place.
#[derive(Clone, Copy, PartialEq)]
pub enum NameKind {
    Variable,
    Function,
    Type,
}

/// Advice on what to use for a built-in variable that has been removed, or that only the other API has.
const REPLACEMENTS: &[(&str, &str)] = &[
    ("gl_FragColor", "declare `out vec4 color;` and write to that"),
    ("gl_FragData", "declare `layout(location = 0) out vec4 color;` and write to that"),
    ("gl_VertexID", "use `gl_VertexIndex`"),
    ("gl_InstanceID", "use `gl_InstanceIndex`, which includes the base instance"),
    ("gl_VertexIndex", "outside Vulkan, use `gl_VertexID`"),
    ("gl_InstanceIndex", "outside Vulkan, use `gl_InstanceID`"),
];

impl Checker<'_, '_> {
    /// Binds `ident` in the innermost scope, or reports that it is already declared there.
    pub(super) fn declare(&mut self, ident: Ident, symbol: Symbol) {
        if ident.name == Name::EMPTY {
            return;
        }
        self.check_name(ident);
        match (self.scopes.innermost(ident.name).map(|earlier| earlier.symbol), symbol) {
            (None, _) => self.scopes.bind(ident.name, symbol, ident.span),
            // Functions overload, and an input and an output block may share a name.
            (Some(Symbol::Function), Symbol::Function) | (Some(Symbol::Block), Symbol::Block) => {}
            (Some(Symbol::Variable(_)), Symbol::Function) if self.has_function_namespace() => {}
            (Some(Symbol::Function), Symbol::Variable(_)) if self.has_function_namespace() => {
                self.scopes.bind(ident.name, symbol, ident.span);
            }
            _ => self.redeclared(ident, self.scopes.get(ident.name).span),
        }
    }

    /// In GLSL 1.10 a variable neither hides a function nor collides with one.
    pub(super) fn has_function_namespace(&self) -> bool {
        self.language.version.number == 110
    }

    pub(super) fn redeclared(&mut self, ident: Ident, earlier: Span) {
        let message = format!("{} is already declared", self.quote(ident.name));
        self.conflict(code::REDECLARED, ident.span, message, (earlier, "first declared here"));
    }

    /// Reports a name that is reserved or too long.
    pub(super) fn check_name(&mut self, ident: Ident) {
        let text = self.context.text(ident.name);
        let is_webgl = matches!(self.language.api, Api::WebGl);
        let longest = max_name_length(&self.language);
        let why = if let [b'g', b'l', b'_', ..] = text.as_bytes()
            && !self.language.has(Extension::EXT_spirv_intrinsics)
        {
            "names that start with `gl_` are reserved".into()
        } else if text.len() > longest {
            format!("it has more than {longest} characters")
        } else if is_webgl && has_webgl_prefix(text) {
            "WebGL reserves its prefix".into()
        } else if is_webgl && text.contains("__") {
            "WebGL reserves names with `__`".into()
        } else {
            return;
        };
        self.error(code::RESERVED_NAME, ident.span, format!("{} cannot be declared: {why}", self.quote(ident.name)));
    }

    /// Reports the use of a word that is reserved, or is a keyword only elsewhere.
    pub fn reserved_word(&mut self, ident: Ident) {
        if self.explain_foreign_keyword(ident) {
            return;
        }
        let message = format!("{} is a reserved word in `#version {}`", self.quote(ident.name), self.language.version);
        self.error(code::RESERVED_NAME, ident.span, message);
    }

    /// If `ident` is a keyword of another version, says which.
    fn explain_foreign_keyword(&mut self, ident: Ident) -> bool {
        let Some(gate) = keyword::gate(self.context.text(ident.name)) else { return false };
        let message = format!("{} {}", self.quote(ident.name), gate.reason(&self.language));
        let help = match self.context.text(ident.name) {
            "attribute" => Some("write `in`"),
            "varying" => Some("write `out` in the vertex shader, and `in` in the fragment shader"),
            _ => None,
        };
        self.report(code::UNAVAILABLE, ident.span, message).help = help.map(String::from);
        true
    }

    /// The struct, reference or subroutine type that `name` stands for.
    pub fn type_named(&self, name: Name) -> Option<Type> {
        if let Symbol::Type(ty) = self.scopes.get(name).symbol { Some(ty) } else { None }
    }

    /// Reports that `ident` stands where a type should.
    pub fn unknown_type(&mut self, ident: Ident) {
        self.wrong_name(ident, NameKind::Type);
    }

    /// The built-in variable that `ident` names. Built-ins are declared on first use, so that start-up does no work.
    pub(super) fn builtin_variable(&mut self, ident: Ident) -> Option<VariableId> {
        let Some(builtin) = BuiltinVariable::from_name(self.context.text(ident.name)) else {
            self.wrong_name(ident, NameKind::Variable);
            return None;
        };
        let id = self.instantiate(builtin, ident.span)?;
        self.scopes.bind_builtin(ident.name, Symbol::Variable(id), ident.span);
        Some(id)
    }

    fn instantiate(&mut self, builtin: BuiltinVariable, span: Span) -> Option<VariableId> {
        let declared = builtin.declare(&mut self.shader, self.context, &self.language, span);
        self.record_builtin_exprs();
        self.measure_new_structs();
        match declared {
            Ok(mut variable) => {
                // An array such as `gl_FragData[gl_MaxDrawBuffers]` must have the type that the source could write.
                if let Some(Array { length: Length::Symbolic(size, _), .. }) = self.shader.array(variable.ty)
                    && let Some(Origin::Builtin(limit)) =
                        self.shader.root_variable(size).map(|id| self.shader.variables[id].origin)
                    && let Some(length) = self.length_of_limit(limit, span)
                {
                    variable.ty = self.with_length(variable.ty, length);
                }
                let id = self.shader.variables.add(variable);
                self.apply_modes(id, builtin);
                Some(id)
            }
            Err(gate) => {
                self.report_unavailable_variable(builtin, &gate, span);
                None
            }
        }
    }

    #[cold]
    fn report_unavailable_variable(&mut self, builtin: BuiltinVariable, gate: &Gate, span: Span) {
        if !self.errors.suppressed_names.insert(self.context.names.intern(builtin.name())) {
            return;
        }
        // The advice for `gl_VertexID` and `gl_InstanceID` holds only in Vulkan.
        let is_vulkan_advice = matches!(builtin, BuiltinVariable::VertexID | BuiltinVariable::InstanceID);
        let advice_applies = gate.fits_stage(&self.language) && (self.is_vulkan() || !is_vulkan_advice);
        let advice = REPLACEMENTS.iter().find(|(name, _)| advice_applies && *name == builtin.name());
        let message = format!("`{}` {}", builtin.name(), gate.reason(&self.language));
        self.report(code::UNAVAILABLE, span, message).help = advice.map(|&(_, advice)| advice.into());
    }

    /// Reports that `ident` is undeclared, or is another kind of name than `wanted`.
    #[cold]
    pub(super) fn wrong_name(&mut self, ident: Ident, wanted: NameKind) {
        let (name, binding) = (self.quote(ident.name), *self.scopes.get(ident.name));
        let wanted_word = match wanted {
            NameKind::Variable => "variable",
            NameKind::Function => "function",
            NameKind::Type => "type",
        };
        let found = match binding.symbol {
            Symbol::Unbound | Symbol::Builtin(_) => return self.undeclared(ident, wanted, wanted_word),
            Symbol::Withdrawn => {
                let message = format!("{name} is not in the redeclaration of its block");
                return self.conflict(code::UNDECLARED_NAME, ident.span, message, (binding.span, "add it here"));
            }
            Symbol::Variable(id) if self.shader.variables[id].ty == Type::Error => return,
            Symbol::Variable(_) | Symbol::BlockMember(..) => "a variable",
            Symbol::Type(_) => "a type",
            Symbol::Block => "the name of a block",
            Symbol::Function => "a function",
        };
        let message = format!("{name} is {found}, not a {wanted_word}");
        self.conflict(code::MISUSED_NAME, ident.span, message, (binding.span, "declared here"));
    }

    fn undeclared(&mut self, ident: Ident, wanted: NameKind, wanted_word: &str) {
        if self.has_given_up()
            || !self.errors.suppressed_names.insert(ident.name)
            || self.blame_foreign_extension(ident)
            || self.explain_foreign_keyword(ident)
        {
            return;
        }
        let message = format!("there is no {wanted_word} named {}", self.quote(ident.name));
        let similar =
            did_you_mean(self.context.text(ident.name), &mut self.names_that_fit(wanted).iter().map(String::as_str));
        self.report(code::UNDECLARED_NAME, ident.span, message).help = similar;
    }

    /// The candidates for "did you mean".
    fn names_that_fit(&self, wanted: NameKind) -> Vec<String> {
        let fits = |symbol| match symbol {
            Symbol::Variable(_) | Symbol::BlockMember(..) => wanted == NameKind::Variable,
            Symbol::Function => wanted == NameKind::Function,
            // A type may be called, as a constructor.
            Symbol::Type(_) => wanted != NameKind::Variable,
            _ => false,
        };
        let declared = self.scopes.declared().filter(|binding| fits(binding.symbol));
        let tokens = declared.map(|binding| self.context.sources.tokens[binding.span.first as usize]);
        let words = tokens.filter(|token| token.kind == TokenKind::Word);
        let mut names: Vec<String> = words.map(|token| self.context.text(token.name).into()).collect();
        if wanted == NameKind::Variable {
            names.extend(BuiltinVariable::all().map(|builtin| builtin.name().into()));
        } else {
            names.extend(keyword::COMMON_TYPES.split(' ').map(String::from));
        }
        if wanted == NameKind::Function {
            let available = Builtin::all().filter(|builtin| builtin.is_available(&self.language));
            names.extend(available.map(|builtin| builtin.name().into()));
        }
        names
    }
}
