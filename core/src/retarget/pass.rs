//! What the transforms of one stage share.

use super::{extensions, language_of};
use crate::builtins::BuiltinVariable;
use crate::context::Context;
use crate::diagnostics::catalogue::retarget as code;
use crate::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::feature::Feature;
use crate::language::{Api, Extension, Language, Profile, Version};
use crate::options::{Linkage, Target};
use crate::preprocess::{Behavior, Directive};
use crate::source::{Name, Span};

/// Gives `shader` the target's language, and keeps only the directives that mean something there.
pub fn enter(shader: &mut Shader, target: Target) {
    let source = shader.language;
    let Some(mut language) = language_of(target, source.stage) else { return };
    shader.directives.retain(|directive| match directive {
        Directive::Extension { name, .. } => Extension::from_name(name).is_none_or(|extension| {
            let stays = extensions::carries_over(extension, &source, &language);
            if stays {
                language = extensions::with(language, extension);
            }
            stays
        }),
        // A fragment shader's outputs feed no other shader, and later versions refuse the pragma there.
        Directive::InvariantAll(_) => source.stage != crate::Stage::Fragment || language.version.number < 120,
        Directive::Pragma(_) => true,
    });
    shader.language = language;
}

/// One stage on its way to a target. `shader.language` is the target's.
pub struct Pass<'a, 'o> {
    pub context: &'a mut Context<'o>,
    pub shader: &'a mut Shader,
    /// The language that it was written in.
    pub source: Language,
    /// The target's language with every extension that the output may turn on.
    pub reach: Language,
    /// New declarations that mention none of the author's, and so go first.
    pub additions: Vec<Item>,
    pub target: Target,
    optional: Vec<Extension>,
    refused: Vec<String>,
}

impl<'a, 'o> Pass<'a, 'o> {
    pub fn new(context: &'a mut Context<'o>, shader: &'a mut Shader, source: Language, target: Target) -> Self {
        let optional = extensions::optional(&source, &shader.language, context.options);
        let reach = optional.iter().copied().fold(shader.language, extensions::with);
        Pass { context, shader, source, reach, additions: Vec::new(), target, optional, refused: Vec::new() }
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
    pub fn join(&mut self, first: Name, second: Name) -> Name {
        let (first, second) = (self.context.text(first), self.context.text(second));
        let gap = if second.starts_with('_') { "_m" } else { "_" };
        self.name(&format!("{}{gap}{second}", first.trim_end_matches('_')))
    }

    /// Adds a global, under `name` or the nearest that the interface leaves free.
    pub fn add_global(&mut self, name: &str, ty: Type, qualifiers: Qualifiers, span: Span) -> VariableId {
        let taken = if qualifiers.storage == Storage::Plain {
            Default::default()
        } else {
            super::names::interface(self.shader)
        };
        let name = super::names::unused(self.context, name, |name| taken.iter().any(|entry| entry.0 == name));
        let id = self.shader.at(span).new_variable(name, ty, qualifiers, Origin::Global);
        self.additions.push(Item::Variable(id));
        id
    }

    pub fn declare_additions(pass: &mut Pass) {
        pass.shader.items.splice(..0, pass.additions.drain(..));
    }

    /// The built-in variable, if the shader mentions it.
    pub fn mentioned(&self, builtin: BuiltinVariable) -> Option<VariableId> {
        self.shader.variables.ids().find(|&id| self.shader.variables[id].origin == Origin::Builtin(builtin))
    }

    /// The built-in variable, if the target can have it.
    pub fn builtin(&mut self, builtin: BuiltinVariable, span: Span) -> Option<VariableId> {
        let storage = builtin.storage(&self.reach)?;
        let id = self.mentioned(builtin).or_else(|| {
            let variable = builtin.declare(self.shader, self.context, &self.reach, span).ok()?;
            Some(self.shader.variables.add(variable))
        })?;
        let usage = &mut self.shader.variables[id].usage;
        if storage == Storage::Out { &mut usage.written } else { &mut usage.read }.get_or_insert(span);
        Some(id)
    }

    /// Puts what `make` builds in the place of each mention of `variable`.
    pub fn substitute(&mut self, variable: VariableId, make: impl Fn(&mut Builder) -> ExprId) {
        for id in self.shader.exprs.ids() {
            let Expr { kind, span, .. } = self.shader.exprs[id];
            if matches!(kind, ExprKind::Variable(it) if it == variable) {
                let new = make(&mut self.shader.at(span));
                self.shader.replace_expr(id, new);
            }
        }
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

    /// Runs `before` and `after` around the body of `main`.
    pub fn wrap_main(&mut self, before: Body, after: Body) {
        if !before.is_empty() || !after.is_empty() {
            let name = self.name("shader_main");
            self.shader.wrap_main(before, after, name);
        }
    }

    /// Has `rewrite` put what stands for each statement in the new list, innermost statements first.
    pub fn rewrite_statements(&mut self, mut rewrite: impl FnMut(&mut Shader, Stmt, &mut Body)) {
        fn walk(shader: &mut Shader, body: BodyId, rewrite: &mut dyn FnMut(&mut Shader, Stmt, &mut Body)) {
            let old = std::mem::take(&mut shader.bodies[body]);
            let mut new = Body::with_capacity(old.len());
            for stmt in old {
                match stmt.kind {
                    // A loop's initializer has room for only one statement.
                    StmtKind::Loop(Loop { body, .. }) => walk(shader, body, rewrite),
                    _ => stmt.kind.bodies().into_iter().flatten().for_each(|body| walk(shader, body, rewrite)),
                }
                rewrite(shader, stmt, &mut new);
            }
            shader.bodies[body] = new;
        }
        for id in self.shader.functions.ids() {
            if let Some(body) = self.shader.functions[id].body {
                walk(self.shader, body, &mut rewrite);
            }
        }
    }

    /// Replaces `expr` with its value, if it has one. What a transform would put there is no constant expression.
    pub fn fold(&mut self, expr: ExprId) -> bool {
        let Some(value) = evaluate(self.shader, expr, Mode::Exact) else { return false };
        self.shader.exprs[expr].kind = ExprKind::Constant(self.shader.numbers.add(&value));
        true
    }

    /// Warns that the application has to set `what` on a variable, unless a module's tables carry it there.
    pub fn leave_to_api(&mut self, id: VariableId, what: &str) {
        if self.context.options.linkage != Linkage::Module {
            let variable = &self.shader.variables[id];
            let name = self.shader.block(variable.ty).map_or(variable.name, |block| self.shader.structs[block].name);
            let message =
                format!("the target `{}` cannot spell the {what} of `{}`", self.target, self.context.text(name));
            self.context
                .report(code::LEFT_TO_API, variable.span, message)
                .help("set it through the API, or use a module");
        }
    }

    /// Turns on an extension that is not on yet.
    pub fn enable(&mut self, extension: Extension, behavior: Behavior) {
        if self.optional.contains(&extension) && !self.shader.language.has(extension) {
            self.shader.language = extensions::with(self.shader.language, extension);
            self.shader.directives.push(Directive::Extension { name: extension.name().into(), behavior });
        }
    }

    /// Makes `fits` true of the output, with an extension if need be; or else refuses what `describe` names.
    pub fn need(&mut self, span: Span, fits: impl Fn(&Language) -> bool, describe: impl FnOnce(&Self) -> String) {
        let language = self.shader.language;
        if !fits(&language) {
            match self.optional.iter().find(|&&extension| fits(&extensions::with(language, extension))) {
                Some(&extension) => self.enable(extension, Behavior::Require),
                None => self.refuse(span, &describe(self), fits),
            }
        }
    }

    /// Reports, once, that the target lacks `what`. `fits` tells the languages that have it.
    #[cold]
    pub fn refuse(&mut self, span: Span, what: &str, fits: impl Fn(&Language) -> bool) {
        if self.refused.iter().any(|earlier| earlier == what) {
            return;
        }
        self.refused.push(what.into());
        let language = self.shader.language;
        let can = |&version: &Version| fits(&Language { api: Api::Gl, version, ..language });
        let lowest = match alternatives(language).find(can) {
            Some(version) => format!("the lowest version that can is `{version}`"),
            None => "no version can".into(),
        };
        let opens = |&it: &Extension| extensions::is_useful(it, &language) && fits(&extensions::with(language, it));
        let help = Extension::all().find(opens).map(Extension::name);
        let message = format!("the target `{}` cannot express {what}; {lowest}", self.target);
        self.context.report(code::TARGET_LACKS, span, message).help =
            help.map(|name| format!("if the device has `{name}`, say so in `extensions`"));
    }
}

/// Every version, those first that are nearest to `language`: the later ones of its family, then the desktop's.
fn alternatives(language: Language) -> impl Iterator<Item = Version> {
    let Version { number, profile } = language.version;
    let es = Version::ES_NUMBERS.into_iter().filter(move |&it| profile == Profile::Es && it >= number).map(Version::es);
    let desktop = Version::DESKTOP_NUMBERS.into_iter().filter(|&it| it >= 120);
    let later = desktop.clone().filter(move |&it| profile == Profile::Es || it >= number);
    let compatible =
        later.clone().filter(|&it| it >= 150).map(|number| Version { number, profile: Profile::Compatibility });
    es.chain(later.map(Version::desktop)).chain(compatible).chain(desktop.map(Version::desktop))
}
