//! The optimizer. Every rewrite keeps what the shader computes, bit for bit, and adds no work.
//!
//! A round takes the [`Census`], rewrites calls (`signatures`, `inline`), and then takes each live function, callees
//! first, to a fixed point: index its `mentions`, remove `dead_stores`, split `aggregates` and `lifetimes`, and
//! `simplify`. That leaves many short-lived variables that are never written twice. The passes in `finish` then undo
//! what costs bytes.

mod aggregates;
mod anchors;
mod assignment;
mod census;
mod dead_stores;
mod effects;
mod finish;
mod globals;
mod inline;
mod lifetimes;
mod mentions;
mod precision;
mod signatures;
mod simplify;
mod size;
mod stages;
mod tree;

use census::Census;
use effects::{EffectTable, Effects};
use mentions::Mentions;

use crate::context::Context;
use crate::ir::*;
use crate::language::Directive;
use crate::language::{Api, Stage};
use crate::options::{Interface, Linkage, Opt, Options, Style};
use crate::source::Names;

/// The most rounds over a shader, and the most turns over one function within a round.
const ROUNDS: usize = 6;
const TURNS: usize = 12;

/// What the optimized code will be written as.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    /// GLSL.
    Text,
    /// SPIR-V, where a variable costs nothing and each operation states its own precision.
    Spirv,
}

/// Optimizes the stages of one program, which are in pipeline order, as far as the options ask.
pub fn optimize(context: &mut Context, shaders: &mut [Shader], medium: Medium) {
    let options = context.options;
    if options.opt == Opt::None {
        return;
    }
    let is_private = options.interface == Interface::Private && options.opt == Opt::Full;
    let mut run = |shaders: &mut [Shader], index: usize, step: fn(&mut Optimizer)| {
        let settings = Settings::new(options, &shaders[index], medium, index > 0);
        step(&mut Optimizer::new(&mut shaders[index], context.names, settings));
    };
    for index in 0..shaders.len() {
        if is_private && let [.., producer, consumer] = &mut shaders[..=index] {
            stages::fold_constant_varyings(producer, consumer);
        }
        run(shaders, index, |optimizer| optimizer.improve());
    }
    for index in (0..shaders.len()).rev() {
        if is_private
            && let [producer, consumer, ..] = &mut shaders[index..]
            && stages::hide_unread_outputs(producer, consumer)
        {
            run(shaders, index, |optimizer| optimizer.improve());
        }
        run(shaders, index, |optimizer| optimizer.finish());
    }
}

#[derive(Clone, Copy)]
struct Settings {
    /// Whether to do more than fold constants and remove dead code.
    is_full: bool,
    /// Whether the output is GLSL, and whether it is also minified.
    is_text: bool,
    is_minified: bool,
    is_es_100: bool,
    /// Whether operations can differ in precision.
    has_precision: bool,
    highest_precision: Precision,
    keeps_interface_names: bool,
    /// Whether a stage that was compiled elsewhere may be matched to the inputs by their order.
    keeps_inputs: bool,
    validates: bool,
}

impl Settings {
    fn new(options: &Options, shader: &Shader, medium: Medium, has_producer: bool) -> Settings {
        let (language, variables) = (&shader.language, shader.variables.as_slice());
        let members = || shader.structs.as_slice().iter().flat_map(|it| &it.members).map(|it| &it.qualifiers);
        let results = || shader.functions.as_slice().iter().map(|it| &it.qualifiers);
        let (mut flags, mut precisions) = (Flags::NONE, 0u8);
        for qualifiers in variables.iter().map(|it| &it.qualifiers).chain(members()).chain(results()) {
            flags |= qualifiers.flags;
            precisions |= qualifiers.precision.map_or(0, |precision| 1 << precision as u8);
        }
        // What flows into these must be computed alike in every shader, so it is left as written.
        let is_exacting = flags.intersects(Flags::PRECISE)
            || language.stage != Stage::Fragment && flags.intersects(Flags::INVARIANT)
            || shader.directives.iter().any(|it| matches!(it, Directive::InvariantAll(_)));
        let is_separable = language.version.number >= if language.is_es() { 310 } else { 410 };
        Settings {
            is_full: options.opt == Opt::Full && !is_exacting,
            is_text: medium == Medium::Text,
            is_minified: medium == Medium::Text && options.style == Style::Minified,
            is_es_100: language.version.number == 100,
            has_precision: language.is_es() || language.api == Api::Vulkan && precisions & 0b011 != 0,
            highest_precision: if precisions >= 0b100 { Precision::High } else { Precision::Medium },
            keeps_interface_names: language.api != Api::Vulkan && options.interface == Interface::Public,
            keeps_inputs: is_separable
                && language.stage != Stage::Vertex
                && !has_producer
                && options.linkage != Linkage::Program,
            validates: options.validates(),
        }
    }
}

struct Optimizer<'a> {
    shader: &'a mut Shader,
    names: &'a mut Names,
    settings: Settings,
    census: Census,
    effects: EffectTable,
    /// The index of the function that is being worked on.
    mentions: Mentions,
    /// For each function, the expression that its calls are to be replaced with.
    templates: Vec<Option<ExprId>>,
    /// Which functions may have something left to gain.
    is_dirty: Vec<bool>,
}

impl<'a> Optimizer<'a> {
    fn new(shader: &'a mut Shader, names: &'a mut Names, settings: Settings) -> Self {
        let (census, effects, mentions) = Default::default();
        let (templates, is_dirty) = (vec![None; shader.functions.count()], vec![true; shader.functions.count()]);
        Optimizer { shader, names, settings, census, effects, mentions, templates, is_dirty }
    }

    fn improve(&mut self) {
        self.take_census();
        for _ in 0..ROUNDS {
            self.effects = EffectTable::new(self.shader);
            if self.settings.is_full {
                self.rewrite_calls();
            }
            if !self.is_dirty.iter().any(|&it| it) {
                break;
            }
            let before = self.census.digest(self.shader);
            self.simplify_globals();
            self.validate(Subject::Whole, "simplify_globals");
            for function in self.census.order.clone() {
                self.improve_function(function);
            }
            self.take_census();
            let after = self.census.digest(self.shader);
            if after == before && !self.settings.is_full {
                break;
            }
            self.is_dirty.fill(after != before);
        }
        self.remove_dead_items();
        self.validate(Subject::Whole, "remove_dead_items");
    }

    fn rewrite_calls(&mut self) {
        if self.trim_signatures() {
            self.validate(Subject::Whole, "trim_signatures");
            self.take_census();
        }
        if self.inline_calls() {
            self.validate(Subject::Whole, "inline_calls");
            self.take_census();
        }
        self.localize_globals();
        self.validate(Subject::Whole, "localize_globals");
    }

    fn improve_function(&mut self, function: FunctionId) {
        let Some(body) = self.shader.functions[function].body else { return };
        let has_news = |&callee: &FunctionId| self.templates[callee.index()].is_some() && self.is_dirty[callee.index()];
        self.is_dirty[function.index()] |= self.census.callers(function).callees.iter().any(has_news);
        for _ in 0..if self.is_dirty[function.index()] { TURNS } else { 0 } {
            self.index(function, body);
            let mut changed = self.remove_dead_stores();
            self.validate(Subject::Function(function), "remove_dead_stores");
            let splits = [
                ("split_aggregates", Self::split_aggregates as fn(&mut _) -> _),
                ("split_lifetimes", Self::split_lifetimes),
            ];
            for (name, split) in splits {
                if self.settings.is_full && split(self) {
                    self.validate(Subject::Function(function), name);
                    self.index(function, body);
                    changed = true;
                }
            }
            changed |= self.simplify(body);
            self.validate(Subject::Function(function), "simplify");
            if !changed {
                break;
            }
        }
        if Some(function) != self.shader.main {
            self.effects.summarize(self.shader, function);
            let template = self.template_of(function);
            self.is_dirty[function.index()] |= template.is_some() && self.templates[function.index()].is_none();
            self.templates[function.index()] = template;
        }
    }

    fn validate(&self, subject: Subject, pass: &str) {
        if self.settings.validates {
            assert_valid(self.shader, subject, pass);
        }
    }

    fn take_census(&mut self) {
        self.census = Census::take(self.shader, &|id| self.is_kept(id));
    }

    fn index(&mut self, function: FunctionId, body: BodyId) {
        self.mentions.index(self.shader, function, body, &mut self.effects);
    }

    fn effects_of(&self, expr: ExprId) -> Effects {
        self.effects.of(self.shader, expr)
    }

    fn is_pure(&self, expr: ExprId) -> bool {
        self.effects_of(expr).is_pure()
    }

    /// Whether it makes no difference which of two expressions is evaluated first.
    fn can_swap(&self, a: ExprId, b: ExprId) -> bool {
        !self.effects_of(a).conflicts(&self.effects_of(b))
    }
}
