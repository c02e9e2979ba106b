//! Lets samplers that no variant uses together share a texture unit, where a unit each would pass the stated limit.

use std::collections::HashMap;
use std::ops::Range;

use super::assign::count_images;
use super::{ImageClass, Variable};
use crate::ir::{Global, Shader, Storage};
use crate::language::Api;
use crate::language::builtins::BuiltinVariable::MaxCombinedTextureImageUnits;
use crate::options::Options;
use crate::slices::Sort;
use crate::source::Names;

/// Which programs use each uniform that holds samplers. There is a program for each variant and device configuration.
#[derive(Default)]
pub(super) struct SamplerUses {
    programs: usize,
    users: HashMap<String, Vec<usize>>,
    /// The fewest units that the options of any of them state.
    limit: Option<u32>,
}

impl SamplerUses {
    pub fn add(&mut self, program: &[Shader], names: &Names, options: &Options) {
        self.lower_limit(options.limits.stated(MaxCombinedTextureImageUnits).map(i32::unsigned_abs));
        for global in program.iter().flat_map(|shader| Global::stored(shader, Storage::Uniform)) {
            let has_samplers = || global.shader.type_contains(global.variable.ty, &|ty| ty.is_opaque());
            if global.variable.usage.used().is_some() && has_samplers() {
                self.users.entry(names.text(global.name()).into()).or_default().push(self.programs);
            }
        }
        self.programs += 1;
    }

    /// Adds the programs of `other`.
    pub fn absorb(&mut self, other: &SamplerUses) {
        for (name, users) in &other.users {
            self.users.entry(name.clone()).or_default().extend(users.iter().map(|user| user + self.programs));
        }
        self.programs += other.programs;
        self.lower_limit(other.limit);
    }

    fn lower_limit(&mut self, limit: Option<u32>) {
        self.limit = self.limit.into_iter().chain(limit).min();
    }

    /// Gives each sampler that declares no binding the lowest units that are free in the programs that use it.
    pub fn share_units(&self, uniforms: &mut [Variable], options: &Options) {
        let Some(limit) = self.limit else { return };
        let has_images = |uniform: &Variable| count_images(uniform, |image| image.class == ImageClass::Storage) > 0;
        let is_past_limit = |uniform| texture_units(uniform).end > limit;
        // The units of a Vulkan source are in its code.
        if options.api == Api::Vulkan || !uniforms.iter().any(is_past_limit) {
            return;
        }
        let mut samplers = Vec::from_iter(uniforms.iter_mut().filter(|uniform| !texture_units(uniform).is_empty()));
        let can_move = |sampler: &Variable| sampler.binding.is_none() && !has_images(sampler);
        samplers.order_by(|sampler| can_move(sampler));
        let mut taken = vec![Vec::new(); self.programs];
        for sampler in samplers {
            let users = self.users.get(&sampler.name).map_or(&[][..], Vec::as_slice);
            if can_move(sampler) {
                let count = count_images(sampler, |_| true);
                sampler.unit = Some(first_gap(users.iter().flat_map(|&user| &taken[user]).collect(), count));
            }
            users.iter().for_each(|&user| taken[user].push(texture_units(sampler)));
        }
    }
}

/// The run of units that `uniform` takes, if it holds a sampler.
fn texture_units(uniform: &Variable) -> Range<u32> {
    match (uniform.unit, count_images(uniform, |image| image.class != ImageClass::Storage)) {
        (Some(first), 1..) => first..first.saturating_add(count_images(uniform, |_| true)),
        _ => 0..0,
    }
}

/// The start of the first `count` numbers in a row that are in none of `taken`.
fn first_gap(mut taken: Vec<&Range<u32>>, count: u32) -> u32 {
    taken.order_by(|run| run.start);
    taken
        .iter()
        .fold(0, |first: u32, run| if first.saturating_add(count) <= run.start { first } else { first.max(run.end) })
}
