//! The optimizer. Every rewrite keeps what the shader computes, bit for bit, and adds no work.
//!
//! The passes run in this order. Steps 1 to 4 are one round, and rounds repeat until no function is left to revisit.
//!
//! 1. `dead_arguments` and `inline` rewrite calls. They come first because they put a callee's code and its arguments
//!    in one body, and the later passes look at one function at a time.
//! 2. `globals` makes locals of the globals that only `main` uses, which is most of them after inlining. `outputs` does
//!    the same for the values that an output holds before its last.
//! 3. `simplify` folds the initializers of globals, so that functions see them as constants.
//! 4. Each function, callees first so that the effects of a call are known, repeats these until nothing changes:
//!    - `dead_stores`, which also works out the live lanes that the next pass needs;
//!    - `scalar_replacement` and `live_ranges`, which leave small variables that are assigned only once;
//!    - `simplify`, which propagates just such variables, folds constants and applies the peephole rules.
//! 5. `globals` removes the declarations that nothing reaches any more.
//! 6. `finish` shortens GLSL and works around drivers. It runs once and last, because step 4 would undo it.
//!
//! Where the interface is private, `varyings` also carries constants forward through the stages, and dead outputs back.
//! At [`Opt::Simple`] there is only constant folding and the removal of dead code, and so it is at any level for the code
//! that `invariance` holds.
//!
//! The passes share three analyses, which the code here recomputes when a pass invalidates one: `usage` of the whole
//! shader, `def_use` of one function, and `effects`. `precision` tells whether a rewrite is allowed, and `size` and
//! `cost` whether it pays in bytes and in registers.

mod cost;
mod dead_arguments;
mod dead_stores;
mod def_use;
mod effects;
mod finish;
mod globals;
mod inline;
mod invariance;
mod lanes;
mod live_ranges;
mod outputs;
mod precision;
mod scalar_replacement;
mod settings;
mod simplify;
mod size;
mod tree;
mod usage;
mod varyings;

pub use settings::OutputKind;

use def_use::DefUse;
use effects::{EffectTable, Effects};
use invariance::Held;
use settings::{Neighbours, Settings};
use usage::UsageAnalysis;

use crate::context::Context;
use crate::ir::*;
use crate::options::{Interface, Opt};
use crate::source::Names;

/// The most rounds over a shader.
const MAX_ROUNDS: usize = 6;
/// The most iterations over one function within a round.
const MAX_ITERATIONS: usize = 12;

/// Optimizes the stages of one program, which are in pipeline order, as far as the options ask.
pub fn optimize(context: &mut Context, shaders: &mut [Shader], output: OutputKind) {
    let options = context.options;
    if options.opt == Opt::None {
        return;
    }
    let is_private = options.interface == Interface::Private && options.opt == Opt::Full;
    let mut run = |shaders: &mut [Shader], index: usize, step: fn(&mut Optimizer)| {
        let consumer = shaders.get(index + 1).map(|consumer| consumer.language.stage);
        let settings =
            Settings::new(options, &shaders[index], output, Neighbours { has_producer: index > 0, consumer });
        step(&mut Optimizer::new(&mut shaders[index], context.names, settings));
    };
    if !is_private {
        for index in 0..shaders.len() {
            run(shaders, index, |optimizer| {
                optimizer.run_rounds();
                optimizer.finish();
            });
        }
        return;
    }
    // Forwards, because an output shows as a constant only once its own stage is optimized.
    for index in 0..shaders.len() {
        if let [.., producer, consumer] = &mut shaders[..=index] {
            varyings::propagate_constants(producer, consumer);
        }
        run(shaders, index, |optimizer| optimizer.run_rounds());
    }
    // Backwards, because removing an output can leave an input of the same stage unread.
    for index in (0..shaders.len()).rev() {
        if let [producer, consumer, ..] = &mut shaders[index..]
            && varyings::demote_unread_outputs(producer, consumer)
        {
            run(shaders, index, |optimizer| optimizer.run_rounds());
        }
        run(shaders, index, |optimizer| optimizer.finish());
    }
}

/// One shader and its analyses. Each pass adds its methods in its own file.
struct Optimizer<'a> {
    shader: &'a mut Shader,
    names: &'a mut Names,
    settings: Settings,
    usage: UsageAnalysis,
    effects: EffectTable,
    held: Held,
    /// That of the current function, which is the one that passes over a single function work on.
    def_use: DefUse,
    /// For each function, the expression that its calls are to be replaced with.
    inline_exprs: Vec<Option<ExprId>>,
    /// For each function, whether this round must visit it.
    is_dirty: Vec<bool>,
}

impl<'a> Optimizer<'a> {
    fn new(shader: &'a mut Shader, names: &'a mut Names, settings: Settings) -> Self {
        let (usage, effects, held, def_use) = Default::default();
        let inline_exprs = vec![None; shader.functions.count()];
        let is_dirty = vec![true; shader.functions.count()];
        let mut optimizer =
            Optimizer { shader, names, settings, usage, effects, held, def_use, inline_exprs, is_dirty };
        optimizer.analyze_usage();
        if settings.is_full && settings.holds_values {
            match Held::find(optimizer.shader, optimizer.names, &optimizer.usage) {
                Some(held) => optimizer.held = held,
                None => optimizer.settings.is_full = false,
            }
        }
        optimizer
    }

    /// Runs `work` at the simple level if the code that it works on `is_held`.
    fn holding(&mut self, is_held: bool, work: impl FnOnce(&mut Self)) {
        let is_full = self.settings.is_full;
        self.settings.is_full &= !is_held;
        work(self);
        self.settings.is_full = is_full;
    }

    /// `main` and its body, if it runs just once and no other unit shares the globals.
    fn sole_entry(&self) -> Option<(FunctionId, BodyId)> {
        let main =
            self.shader.main.filter(|&main| !self.usage.is_partial && self.usage.function(main).calls.is_empty())?;
        Some((main, self.shader.functions[main].body?))
    }

    fn run_rounds(&mut self) {
        for _ in 0..MAX_ROUNDS {
            self.effects = EffectTable::new(self.shader);
            if self.settings.is_full {
                self.run_interprocedural_passes();
            }
            if !self.is_dirty.contains(&true) {
                break;
            }
            let before = self.usage.count_read_only_and_write_only(self.shader);
            self.holding(!self.held.is_nothing(), Self::simplify_globals);
            self.validate(Subject::Whole, "simplify_globals");
            for function in self.usage.live_functions.clone() {
                self.holding(self.held.has_function(function), |optimizer| optimizer.optimize_function(function));
            }
            self.analyze_usage();
            // A global that is now only read may be a constant, and one that is now only written has dead stores.
            // Either can be in any function.
            let globals_changed = self.usage.count_read_only_and_write_only(self.shader) != before;
            // At the full level the next round starts anyway: removing dead calls may have left more to inline.
            if !globals_changed && !self.settings.is_full {
                break;
            }
            self.is_dirty.fill(globals_changed);
        }
        self.remove_dead_items();
        self.validate(Subject::Whole, "remove_dead_items");
    }

    fn run_interprocedural_passes(&mut self) {
        if self.remove_dead_arguments() {
            self.validate(Subject::Whole, "remove_dead_arguments");
            self.analyze_usage();
        }
        if self.inline_calls() {
            self.validate(Subject::Whole, "inline_calls");
            self.analyze_usage();
        }
        self.localize_globals();
        self.validate(Subject::Whole, "localize_globals");
        self.localize_outputs();
        self.validate(Subject::Whole, "localize_outputs");
    }

    fn optimize_function(&mut self, function: FunctionId) {
        let Some(body) = self.shader.functions[function].body else { return };
        let has_new_inline_expr =
            |callee: &FunctionId| self.inline_exprs[callee.index()].is_some() && self.is_dirty[callee.index()];
        self.is_dirty[function.index()] |= self.usage.function(function).callees.iter().any(has_new_inline_expr);
        if self.is_dirty[function.index()] {
            for _ in 0..MAX_ITERATIONS {
                if !self.run_function_passes(function, body) {
                    break;
                }
            }
        }
        // What its callers, which come later, need to know of it.
        if Some(function) != self.shader.main {
            self.effects.summarize(self.shader, function);
            let inline_expr = self.inline_expr_of(function);
            self.is_dirty[function.index()] |= inline_expr.is_some() && self.inline_exprs[function.index()].is_none();
            self.inline_exprs[function.index()] = inline_expr;
        }
    }

    /// Returns whether anything changed.
    fn run_function_passes(&mut self, function: FunctionId, body: BodyId) -> bool {
        let subject = Subject::Function(function);
        self.analyze_def_use(function, body);
        let mut changed = self.remove_dead_stores();
        self.validate(subject, "remove_dead_stores");
        if self.settings.is_full && self.split_aggregates() {
            self.validate(subject, "split_aggregates");
            self.analyze_def_use(function, body);
            changed = true;
        }
        if self.settings.is_full && self.split_live_ranges() {
            self.validate(subject, "split_live_ranges");
            self.analyze_def_use(function, body);
            changed = true;
        }
        changed |= self.simplify(body);
        self.validate(subject, "simplify");
        changed
    }

    fn validate(&self, subject: Subject, pass: &str) {
        if self.settings.validates {
            assert_valid(self.shader, subject, pass);
        }
    }

    fn analyze_usage(&mut self) {
        self.usage = UsageAnalysis::new(self.shader, &|id| self.must_keep_global(id));
    }

    /// Makes `function` the current one.
    fn analyze_def_use(&mut self, function: FunctionId, body: BodyId) {
        self.def_use.rebuild(self.shader, function, body, &mut self.effects);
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
