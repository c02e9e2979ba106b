//! A program with its resources, in a form that a browser or another process can be sent.

use glasswing_core::reflect::{Access, BlockKind, Descriptor, Reflection, Type};
use glasswing_core::{Output, Stage};
use serde::{Deserialize, Serialize};

use crate::generator::Inputs;

/// Stands in where a program has only a fragment stage.
const PASS_THROUGH: &str = "@vertex fn main(@location(0) at: vec4f) -> @builtin(position) vec4f { return at; }";

/// For each run in turn, the pixel that it drew or else each buffer that it could write. The error is the log.
pub type Outcome = Result<Vec<Vec<u8>>, String>;

/// Dispatches, or draws of a triangle that covers a target of one `rgba16float` pixel. Location 0 has its corners.
#[derive(Debug, Deserialize, Serialize)]
pub struct Job {
    /// The WGSL of a compute stage, or of a vertex and a fragment stage.
    pub stages: Vec<String>,
    /// How many work groups a dispatch has.
    pub groups: u32,
    /// For each run, what is at each binding of group 0.
    pub(super) runs: Vec<Vec<(u32, Resource)>>,
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(tag = "kind")]
pub(super) enum Resource {
    Uniform {
        bytes: Vec<u8>,
    },
    Storage {
        bytes: Vec<u8>,
    },
    ReadOnlyStorage {
        bytes: Vec<u8>,
    },
    /// It is `rgba8snorm`, and 4 by 4.
    Texture {
        bytes: Vec<u8>,
    },
    /// It repeats, and does not filter.
    Sampler,
}

impl Job {
    /// A job of one work group that has no runs yet.
    pub fn new(output: &Output) -> Job {
        let program = &output.programs[0];
        let mut stages = Vec::from_iter(program.stages.iter().map(|stage| stage.code.wgsl().unwrap().to_owned()));
        if program.stages[0].stage == Stage::Fragment {
            stages.insert(0, PASS_THROUGH.into());
        }
        Job { stages, groups: 1, runs: Vec::new() }
    }

    /// Adds a run. `contents` gives the bytes of each block and loose uniform by its name, and zeros follow them.
    /// Each texture is [`Inputs::texture`].
    pub fn add_run(&mut self, reflection: &Reflection, contents: impl Fn(&str) -> Vec<u8>) {
        let padded = |mut bytes: Vec<u8>, at: &Descriptor| {
            bytes.resize(bytes.len().max(at.min_size as usize).max(4).next_multiple_of(4), 0);
            bytes
        };
        let mut bindings = Vec::new();
        for (block, at) in reflection.blocks.iter().filter_map(|block| Some((block, block.descriptor.as_ref()?))) {
            let others = at.element_binding.iter().flat_map(|&second| second..second + block.element_count() - 1);
            for binding in [at.binding].into_iter().chain(others) {
                let bytes = padded(contents(&block.name), at);
                bindings.push(match (block.kind, at.access) {
                    (BlockKind::Uniform, _) => (binding, Resource::Uniform { bytes }),
                    (_, Access::ReadOnly) => (binding, Resource::ReadOnlyStorage { bytes }),
                    _ => (binding, Resource::Storage { bytes }),
                });
            }
        }
        let mut loose = vec![0; reflection.gathered_size as usize];
        for uniform in &reflection.uniforms {
            match (uniform.ty, &uniform.descriptor, &uniform.placement) {
                (Type::Image(_), Some(at), _) => {
                    let texels = Inputs::texture().into_iter().flatten();
                    let bytes = texels.map(|level| ((level * 127.0) as i8).cast_unsigned()).collect();
                    bindings.push((at.binding, Resource::Texture { bytes }));
                    bindings.extend(at.sampler_binding.map(|binding| (binding, Resource::Sampler)));
                }
                (_, Some(at), _) => bindings.push((at.binding, Resource::Sampler)),
                (_, None, Some(placement)) => {
                    let bytes = contents(&uniform.name);
                    loose[placement.offset as usize..][..bytes.len()].copy_from_slice(&bytes);
                }
                _ => {}
            }
        }
        bindings.extend(
            reflection.gathered.as_ref().map(|at| (at.binding, Resource::Uniform { bytes: padded(loose, at) })),
        );
        self.runs.push(bindings);
    }
}
