//! The state and the helpers that the transforms of one stage share.

use super::extensions;
use crate::context::{Context, Outcome};
use crate::diagnostics::catalogue::lower as code;
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::builtins::BuiltinVariable;
use crate::language::feature::Feature;
use crate::language::{Behavior, Directive, Extension, Language, Profile, Stage, Version};
use crate::options::{Linkage, Target};
use crate::source::{Name, Span};

/// Gives `shader` the target's language, and keeps only the directives that mean something there.
pub fn set_target_language(shader: &mut Shader, target: Target) {
    let source = shader.language;
    let Some(mut language) = target.language(source.stage) else { return };
    shader.directives.retain(|directive| match directive {
        Directive::Extension { name, .. } => Extension::from_name(name).is_none_or(|extension| {
            let stays = extensions::carries_over(extension, &source, &language);
            if stays {
                language = language.with(extension);
            }
            stays
        }),
        // A fragment shader's outputs feed no other shader, and later versions refuse the pragma there.
        Directive::InvariantAll(_) => source.stage != Stage::Fragment || language.version.number < 120,
        Directive::Pragma(_) => true,
    });
    shader.language = language;
}

/// The target, and the part of the front end that lowering may call.
#[derive(Clone, Copy)]
pub struct LoweringTarget {
    pub target: Target,
    /// Parses and checks the GLSL of a polyfill. It is passed in because `lower` may not import `front`.
    pub check: fn(&mut Context, &str, Language) -> Outcome<Shader>,
}

/// The state of lowering one stage. `shader.language` is already the target's.
pub struct Pass<'a, 'o> {
    pub context: &'a mut Context<'o>,
    pub shader: &'a mut Shader,
    /// The language that it was written in.
    pub source: Language,
    /// The target's language with every extension that the output may turn on.
    pub extended_target: Language,
    /// New declarations that mention none of the author's, and so go first.
    pub additions: Vec<Item>,
    pub route: LoweringTarget,
    /// Whether the program has a stage between its vertex and its fragment shader.
    pub has_inner_stages: bool,
    /// Whether some stage of the program must redeclare `gl_PerVertex`. Then all must, or they do not link.
    pub keeps_builtin_blocks: bool,
    /// The extensions that the output may turn on.
    optional: Vec<Extension>,
    /// What [`Pass::refuse`] has reported.
    refused: Vec<String>,
}

impl<'a, 'o> Pass<'a, 'o> {
    pub fn new(context: &'a mut Context<'o>, shader: &'a mut Shader, source: Language, route: LoweringTarget) -> Self {
        let optional = extensions::optional_extensions(&source, &shader.language, context.options);
        let extended_target = optional.iter().copied().fold(shader.language, Language::with);
        Pass {
            context,
            shader,
            source,
            extended_target,
            additions: Vec::new(),
            route,
            has_inner_stages: false,
            keeps_builtin_blocks: false,
            optional,
            refused: Vec::new(),
        }
    }

    /// Whether the target lacks `feature`.
    pub fn lacks(&self, feature: &Feature) -> bool {
        !self.shader.language.allows(&feature.gate)
    }

    /// Whether the source has `feature` and the target lacks it.
    pub fn loses(&self, feature: &Feature) -> bool {
        self.source.allows(&feature.gate) && self.lacks(feature)
    }

    /// Whether the target is a version that has dropped, or deprecates, `gl_FragColor`, `texture2D` and their like.
    pub fn is_modern(&self) -> bool {
        let Version { number, profile } = self.shader.language.version;
        profile != Profile::Compatibility && number > 100
    }

    pub fn globals(&self) -> Vec<VariableId> {
        self.shader.globals().collect()
    }

    pub fn name(&mut self, text: &str) -> Name {
        self.context.names.intern(text)
    }

    /// `first_second`, without the double underscore that GLSL reserves.
    pub fn join_names(&mut self, first: Name, second: Name) -> Name {
        let (first, second) = (self.context.text(first), self.context.text(second));
        // Together they must be within WebGL's limit on a name.
        let (first, second) = (&first[..first.len().min(120)], &second[..second.len().min(120)]);
        let gap = if second.starts_with('_') { "_m" } else { "_" };
        self.name(&format!("{}{gap}{second}", first.trim_end_matches('_')))
    }

    /// Adds a global, under `name` or the nearest that the interface leaves free.
    pub fn add_global(&mut self, name: &str, ty: Type, qualifiers: Qualifiers, span: Span) -> VariableId {
        let taken =
            if qualifiers.storage == Storage::Plain { Default::default() } else { self.shader.interface_names() };
        let name = self.context.names.unused(name, |name| taken.iter().any(|entry| entry.0 == name));
        let id = self.shader.at(span).new_variable(name, ty, qualifiers, Origin::Global);
        self.additions.push(Item::Variable(id));
        id
    }

    /// Puts the new declarations ahead of all the others.
    pub fn declare_additions(&mut self) {
        self.shader.items.splice(..0, self.additions.drain(..));
    }

    /// The built-in variable, if the shader mentions it.
    pub fn find_builtin(&self, builtin: BuiltinVariable) -> Option<VariableId> {
        self.shader.variables.ids().find(|&id| self.shader.variables[id].origin == Origin::Builtin(builtin))
    }

    /// Declares a built-in variable and marks it as used, if the target can have it.
    pub fn use_builtin(&mut self, builtin: BuiltinVariable, span: Span) -> Option<VariableId> {
        let storage = builtin.storage(&self.extended_target)?;
        let id = self.find_builtin(builtin).or_else(|| {
            let variable = builtin.declare(self.shader, self.context, &self.extended_target, span).ok()?;
            Some(self.shader.variables.add(variable))
        })?;
        let usage = &mut self.shader.variables[id].usage;
        let first_use = if storage == Storage::Out { &mut usage.written } else { &mut usage.read };
        first_use.get_or_insert(span);
        Some(id)
    }

    /// Makes an input, output or built-in variable a private global called `name`.
    pub fn make_private(&mut self, id: VariableId, name: Name) {
        let variable = &mut self.shader.variables[id];
        let was_builtin = std::mem::replace(&mut variable.origin, Origin::Global) != Origin::Global;
        variable.make_plain();
        variable.name = name;
        (variable.usage.read, variable.usage.written) = (Some(variable.span), Some(variable.span));
        if was_builtin {
            self.shader.items.retain(|item| *item != Item::Variable(id));
            self.additions.push(Item::Variable(id));
        }
    }

    /// Runs `input_copies` ahead of all the author's code, and `output_copies` after it.
    pub fn copy_around_main(&mut self, input_copies: Body, output_copies: Body) {
        let name = self.name("shader_main");
        self.shader.copy_around_main(input_copies, output_copies, name);
    }

    /// Replaces `expr` with its value if it is constant, and returns whether it was. Transforms try this ahead of a
    /// polyfill, because a call of a user function is not a constant expression.
    pub fn fold(&mut self, expr: ExprId) -> bool {
        // Where the language leaves a result open, as for `round(4.5)`, the value that the checker chose is valid on
        // any target.
        let mode = if self.shader.constancy(expr) == Constancy::Fixed { Mode::Defaults } else { Mode::Exact };
        let Some(value) = evaluate(self.shader, expr, mode) else { return false };
        self.shader.exprs[expr].kind = ExprKind::Constant(self.shader.numbers.add(&value));
        true
    }

    /// Warns that the application has to set `what` on a variable, unless a module's tables carry it there.
    pub fn leave_to_api(&mut self, id: VariableId, what: &str) {
        if self.context.options.linkage != Linkage::Module {
            let global = Global::new(self.shader, id);
            let (name, span) = (global.name(), global.variable.span);
            let message =
                format!("the target `{}` cannot spell the {what} of `{}`", self.route.target, self.context.text(name));
            self.context.report(code::LEFT_TO_API, span, message).help("set it through the API, or use a module");
        }
    }

    /// Warns that a varying has lost its location, in a stage that is compiled without its neighbour.
    pub fn warn_of_matching_by_name(&mut self, id: VariableId) {
        let global = Global::new(self.shader, id);
        let message = format!(
            "the target `{}` cannot spell the location of `{}`, so the other stage must use that name",
            self.route.target,
            self.context.text(global.name())
        );
        self.context
            .report(code::LEFT_TO_API, global.variable.span, message)
            .help("compile the stages together, in a module or with `--link`, and they are given one name");
    }

    /// Turns on an extension, if the output may use it and it is not on yet.
    pub fn enable(&mut self, extension: Extension, behavior: Behavior) {
        if self.optional.contains(&extension) && !self.shader.language.has(extension) {
            self.shader.enable(extension, behavior);
        }
    }

    /// Reports, once, that the target lacks `what`.
    #[cold]
    pub fn refuse(&mut self, span: Span, what: &str) {
        if !self.refused.iter().any(|earlier| earlier == what) {
            self.refused.push(what.into());
            let message = format!("the target `{}` cannot express {what}", self.route.target);
            self.context.report(code::TARGET_LACKS, span, message);
        }
    }
}
