//! The checker: the rules of the language. The parser hands it each construct, and it builds the typed tree.
//!
//! It sees no tokens and folds nothing. What is wrong is reported once and becomes [`Type::Error`], which fits
//! everywhere, so that one run finds every error and none follows from another.

mod declaration;
mod expression;
mod names;
mod precision;
mod qualifier;
mod report;
mod scope;
mod statement;
mod types;
pub mod webgl;

pub use declaration::Header;
pub use qualifier::Written;
pub use statement::{Attribute, Construct};

use crate::context::Context;
use crate::front::preprocess::Unit;
use crate::ir::{Shader, Type};
use crate::language::{Api, Extension, ExtensionSet, Language, Stage, feature};
use crate::language::{Behavior, Directive};
use crate::source::{Name, Span};

/// A name where it is written.
#[derive(Clone, Copy)]
pub struct Ident {
    pub name: Name,
    pub span: Span,
}

/// The parser cannot go on from here. The cause has been reported.
#[derive(Clone, Copy)]
pub struct Stop;

/// A type as it is written ahead of a name.
#[derive(Clone, Copy)]
pub struct TypeSpec {
    pub ty: Type,
    pub span: Span,
    pub defines_struct: bool,
}

/// One declared name, with all that is written around it.
pub struct Declarator {
    pub written: Written,
    pub spec: TypeSpec,
    pub ident: Ident,
    /// The type, with the array sizes that follow the name.
    pub ty: Type,
}

/// The state of checking one unit.
pub struct Checker<'a, 'o> {
    pub context: &'a mut Context<'o>,
    /// The language at the present token.
    pub language: Language,
    pub scopes: scope::Scopes,
    shader: Shader,
    /// The extensions whose use is to be warned of.
    warned: Vec<Extension>,
    /// Whether the unit has turned off rectangle textures, in a version that has them only by extension.
    lacks_rectangles: bool,
    /// What is known of each expression, by its id.
    facts: Vec<expression::Facts>,
    types: types::Tables,
    overloads: declaration::Overloads,
    globals: declaration::Globals,
    /// The function whose body is being read.
    function: Option<declaration::Definition>,
    /// The statements that are open, outermost first.
    constructs: Vec<Construct>,
    reports: report::Reports,
    /// The types of a call's arguments, kept so that a call allocates nothing.
    argument_types: Vec<Type>,
    depth: u32,
}

impl<'a, 'o> Checker<'a, 'o> {
    /// A checker at the start of `unit`.
    pub fn new(context: &'a mut Context<'o>, unit: &Unit) -> Self {
        let mut shader = Shader::new(unit.language, unit.tokens);
        let expected_exprs = (unit.tokens.last - unit.tokens.first) as usize * 2 / 3;
        shader.exprs = crate::ir::Arena::with_capacity(expected_exprs);
        shader.directives = unit.directives.clone();
        let warned = unit.directives.iter().filter_map(|directive| match directive {
            Directive::Extension { name, behavior: Behavior::Warn } => Extension::from_name(name),
            _ => None,
        });
        let mut checker = Checker {
            language: unit.language,
            scopes: scope::Scopes::new(context.names.count()),
            shader,
            warned: warned.collect(),
            lacks_rectangles: unit.disables_rectangles && unit.language.version.number < 140,
            facts: Vec::with_capacity(expected_exprs),
            types: Default::default(),
            overloads: Default::default(),
            globals: Default::default(),
            function: None,
            constructs: Vec::new(),
            reports: Default::default(),
            argument_types: Vec::new(),
            depth: 0,
            context,
        };
        if unit.language.api == Api::WebGl {
            checker.globals.uniform_defaults.set(crate::ir::LayoutKey::Std140, 0);
        }
        checker.set_initial_precisions();
        checker
    }

    /// From here on, these extensions are on.
    pub fn set_extensions(&mut self, extensions: ExtensionSet) {
        self.language.extensions = extensions;
        self.shader.language.extensions.extend(extensions);
    }

    /// Applies the rules that need the whole unit, and gives its tree.
    pub fn finish(mut self) -> Shader {
        if let Some(stage) = feature::stage(self.language.stage) {
            self.language = self.shader.language;
            self.require(stage, Span::at(self.shader.span.first));
        }
        self.check_invariant_pragma();
        self.shader.modes.float_precision = self.default_precision(Type::FLOAT);
        self.shader.modes.int_precision = self.default_precision(Type::INT);
        self.finish_resizing();
        if self.language.api == Api::WebGl && self.error_count() == 0 {
            webgl::check(self.context, &self.shader);
        }
        self.shader
    }

    #[inline(always)]
    fn allows(&self, feature: &feature::Feature) -> bool {
        self.language.allows(&feature.gate)
    }

    #[inline(always)]
    fn stage(&self) -> Stage {
        self.language.stage
    }

    #[inline(always)]
    fn is_vulkan(&self) -> bool {
        matches!(self.language.api, Api::Vulkan)
    }

    #[inline(always)]
    fn is_es_100(&self) -> bool {
        self.language.version.number == 100
    }

    /// Whether samplers and images are values like any other.
    #[inline(always)]
    fn is_bindless(&self) -> bool {
        self.language.has(Extension::ARB_bindless_texture)
    }
}
