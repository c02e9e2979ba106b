//! The table of transforms: what a target has decides which of them run.

use super::pass::Pass;
use super::{
    arrays, blocks, builtin_functions, builtin_variables, es_precision, fragment_outputs, initializers, operators,
    qualifiers, sampler_arrays, switch, unset_outputs, varyings, vulkan,
};
use crate::ir::{Subject, assert_valid};
use crate::language::feature::{self, Feature};
use crate::language::{Api, Stage};

pub struct Transform {
    /// What the validator reports if the transform breaks the tree.
    pub name: &'static str,
    pub when: When,
    pub run: fn(&mut Pass),
}

/// When a transform runs.
pub enum When {
    /// The transform itself tests each construct against the target.
    Always,
    FromVulkan,
    In(Stage),
    /// The target lacks this, which an earlier transform may have brought in.
    Lacks(&'static Feature),
    /// The source has this and the target lacks it.
    Loses(&'static Feature),
}

impl When {
    pub fn holds(&self, pass: &Pass) -> bool {
        match *self {
            When::Always => true,
            When::FromVulkan => pass.source.api == Api::Vulkan,
            When::In(stage) => pass.source.stage == stage,
            When::Lacks(feature) => pass.lacks(feature),
            When::Loses(feature) => pass.loses(feature),
        }
    }
}

macro_rules! transforms {
    ($($when:expr => $run:path,)*) => {{
        use $crate::lower::transforms::When::*;
        &[$(Transform { name: stringify!($run), when: $when, run: $run }),*]
    }};
}
#[cfg(feature = "wgsl")]
pub(super) use transforms;

/// Runs those of `transforms` that apply, and `settle` after each.
pub fn run(pass: &mut Pass, transforms: &[Transform], settle: fn(&mut Pass)) {
    for transform in transforms {
        if !transform.when.holds(pass) {
            continue;
        }
        (transform.run)(pass);
        pass.declare_additions();
        settle(pass);
        if pass.context.options.validates() && !pass.context.has_errors() {
            let subject = if pass.route.target.is_glsl() { Subject::Unqualified } else { Subject::Unordered };
            assert_valid(pass.shader, subject, transform.name);
        }
    }
}

/// For another version of GLSL, in order. Each may leave work for a later one.
pub const GLSL: &[Transform] = transforms![
    FromVulkan => vulkan::specialization::lower,
    FromVulkan => vulkan::samplers::lower,
    Always => arrays::size_implicit,
    // Constant arrays can be folded only while they are still constants, which `initializers` ends.
    Loses(&feature::ARRAY_VALUES) => arrays::fold_constant_reads,
    Always => blocks::lower,
    Always => varyings::lower,
    In(Stage::Vertex) => unset_outputs::lower,
    In(Stage::Fragment) => fragment_outputs::lower,
    Always => builtin_variables::lower,
    Always => sampler_arrays::lower,
    Always => operators::lower,
    Always => builtin_functions::lower,
    Loses(&feature::SWITCH) => switch::lower,
    Always => initializers::lower,
    // The initializers that have just become assignments may be of whole arrays.
    Lacks(&feature::ARRAY_VALUES) => arrays::lower,
    Always => qualifiers::lower,
    // Last, because every variable that the others have added needs a precision too.
    Always => es_precision::lower,
];
