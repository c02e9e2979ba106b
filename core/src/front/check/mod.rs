//! The checker: the rules of the language. The parser hands it each construct, and it builds the typed tree.
//!
//! It takes no part in parsing, and reads tokens only to word or suppress errors. It evaluates a constant expression
//! where a rule needs the value, but leaves folding to the optimizer, except where an expression could not stay as it
//! is: one that moves out of its scope, or a very deep constant index.
//!
//! An expression with an error gets [`Type::Error`], which every rule accepts. One run therefore finds many errors,
//! up to a limit, and few that only follow from another.

mod declaration;
mod expression;
mod names;
mod precision;
mod qualifier;
mod report;
mod scope;
#[cfg_attr(not(feature = "spirv"), path = "no_spirv.rs")]
mod spirv;
mod state;
mod statement;
mod syntax;
mod type_info;
mod types;
mod webgl;

pub use state::ControlConstruct;
pub use syntax::{Attribute, Declarator, FunctionHeader, Ident, ParsedQualifiers, TypeSpec};

use self::scope::Scopes;
use self::state::{CurrentFunction, ErrorState, ExprInfo, FunctionTable, GlobalState};
use self::type_info::TypeCache;
use crate::context::Context;
use crate::front::preprocess::Unit;
use crate::ir::{Arena, LayoutKey, Shader, Type};
use crate::language::{Api, Behavior, Directive, Extension, ExtensionSet, Language, Stage, feature};
use crate::source::Span;

/// The parser cannot go on from here. The cause has been reported.
#[derive(Clone, Copy)]
pub struct Stop;

/// The state of checking one unit.
pub struct Checker<'a, 'o> {
    pub context: &'a mut Context<'o>,
    /// The language at the current token.
    pub language: Language,
    pub scopes: Scopes,
    shader: Shader,
    /// The extensions with the behavior `warn` that have not been warned of yet.
    warn_extensions: Vec<Extension>,
    /// Whether the unit has turned off rectangle textures, in a version that has them only by extension.
    lacks_rectangles: bool,
    /// What is known of each expression, by its id.
    expr_info: Vec<ExprInfo>,
    types: TypeCache,
    overloads: FunctionTable,
    globals: GlobalState,
    /// The function whose body is being read.
    function: Option<CurrentFunction>,
    /// The constructs around the current token, outermost first.
    constructs: Vec<ControlConstruct>,
    errors: ErrorState,
    /// The types of a call's arguments, kept so that a call allocates nothing.
    argument_types: Vec<Type>,
    /// How deep the parser has recursed.
    depth: u32,
}

impl<'a, 'o> Checker<'a, 'o> {
    /// A checker at the start of `unit`.
    pub fn new(context: &'a mut Context<'o>, unit: &Unit) -> Self {
        let mut shader = Shader::new(unit.language, unit.tokens);
        let expected_exprs = (unit.tokens.last - unit.tokens.first) as usize * 2 / 3;
        shader.exprs = Arena::with_capacity(expected_exprs);
        shader.directives = unit.directives.clone();
        let warn_extensions = unit.directives.iter().filter_map(|directive| match directive {
            Directive::Extension { name, behavior: Behavior::Warn } => Extension::from_name(name),
            _ => None,
        });
        let mut checker = Checker {
            language: unit.language,
            scopes: Scopes::new(context.names.count()),
            shader,
            warn_extensions: warn_extensions.collect(),
            lacks_rectangles: unit.disables_rectangles && unit.language.version.number < 140,
            expr_info: Vec::with_capacity(expected_exprs),
            types: Default::default(),
            overloads: Default::default(),
            globals: Default::default(),
            function: None,
            constructs: Vec::new(),
            errors: Default::default(),
            argument_types: Vec::new(),
            depth: 0,
            context,
        };
        if unit.language.api == Api::WebGl {
            // WebGL has no other layout than `std140`.
            checker.globals.uniform_defaults.set(LayoutKey::Std140, 0);
        }
        checker.set_initial_precisions();
        checker
    }

    /// From here on, these extensions are on.
    pub fn set_extensions(&mut self, extensions: ExtensionSet) {
        self.language.extensions = extensions;
        // The tree records every extension that was on at any point.
        self.shader.language.extensions.extend(extensions);
    }

    /// Applies the rules that need the whole unit, and gives its tree.
    pub fn finish(mut self) -> Shader {
        if let Some(stage) = feature::stage(self.language.stage) {
            // The extension that brings the stage may be on for only a part of the unit.
            self.language = self.shader.language;
            self.require(stage, Span::at(self.shader.span.first));
        }
        self.check_invariant_pragma();
        self.shader.modes.float_precision = self.default_precision(Type::FLOAT);
        self.shader.modes.int_precision = self.default_precision(Type::INT);
        self.finish_resizing();
        if self.language.api == Api::WebGl && self.error_count() == 0 {
            webgl::check(self.context, &self.shader, &self.types.structs);
        }
        self.shader
    }

    fn allows(&self, feature: &feature::Feature) -> bool {
        self.language.allows(&feature.gate)
    }

    fn stage(&self) -> Stage {
        self.language.stage
    }

    fn is_vulkan(&self) -> bool {
        matches!(self.language.api, Api::Vulkan)
    }

    fn is_es_100(&self) -> bool {
        self.language.version.number == 100
    }

    /// Whether samplers and images are values like any other (`GL_ARB_bindless_texture`).
    fn is_bindless(&self) -> bool {
        self.language.has(Extension::ARB_bindless_texture)
    }
}
