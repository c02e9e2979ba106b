//! Collects what the back end has written for one part.

use std::collections::HashSet;
use std::sync::Arc;

use super::back::{Need, Written};
use super::job::Job;
use super::output::{Artifact, Program};
use super::report::Report;
use crate::interface::reflect::Reflection;

#[derive(Default)]
pub(super) struct Programs {
    written: Vec<Written>,
    pool: HashSet<Arc<Artifact>>,
}

impl Programs {
    /// Takes `written`, and makes equal code one allocation.
    pub fn add(&mut self, mut written: Vec<Written>, job: &Job) {
        if job.combinations.cases.len() > 1 || job.options.targets.len() > 1 {
            for stage in written.iter_mut().flat_map(|written| &mut written.stages) {
                match self.pool.get(&stage.code) {
                    Some(equal) => stage.code = equal.clone(),
                    None => _ = self.pool.insert(stage.code.clone()),
                }
            }
        }
        self.written.append(&mut written);
    }

    /// Moves what has been written so far behind `earlier`.
    pub fn add_first(&mut self, earlier: Vec<Written>, job: &Job) {
        let mut later = std::mem::take(&mut self.written);
        self.add(earlier, job);
        self.written.append(&mut later);
    }

    /// The programs of all combinations and targets, in the order that [`Output`](super::Output) promises.
    pub fn finish(self, job: &Job, reflection: &mut Reflection, report: &mut Report) -> Vec<Program> {
        let columns = job.options.column_count();
        let mut programs = vec![None; job.combinations.cases.len() * columns];
        for Written { combinations, column, stages, diagnostics, needs } in self.written {
            report.add(&diagnostics, &combinations);
            needs.into_iter().for_each(|need| record(need, reflection));
            for combination in combinations {
                let (variant, target) = (job.combinations.cases[combination].clone(), job.options.targets.get(column));
                programs[combination * columns + column] =
                    Some(Program { variant, target: target.copied(), stages: stages.clone() });
            }
        }
        programs.into_iter().flatten().collect()
    }
}

#[cfg_attr(not(any(feature = "spirv", feature = "wgsl")), expect(unused_variables))]
fn record(need: Need, reflection: &mut Reflection) {
    match need {
        #[cfg(feature = "spirv")]
        Need::Spirv(stage, version) => {
            for info in reflection.stages.iter_mut().filter(|info| info.stage == stage) {
                info.spirv_version = info.spirv_version.max(Some(version));
            }
        }
        #[cfg(feature = "wgsl")]
        Need::Wgpu { features, sizes } => {
            crate::interface::reflect::require_wgpu_features(reflection, &features);
            let blocks = reflection.blocks.iter_mut().map(|block| &mut block.descriptor);
            for at in blocks.chain([&mut reflection.gathered]).flatten() {
                at.min_size = at.min_size.max(sizes.get(&(at.set, at.binding)).copied().unwrap_or(0));
            }
        }
    }
}
