//! What every generated module provides, so that a binding can be generic over them.

use crate::block::Block;
use crate::ray_tracing::ShaderGroup;
use crate::reflect::{Reflection, Stage};

/// A shader module. Each one implements this for its type `Shader`.
pub trait Module: Sized + 'static {
    /// Its `Uniforms`, or `()` if it has none. The fields of the table are the reflection's `uniforms`.
    type Uniforms: Block + Default;
    /// Its `Variant`, or `()` if it has no variants.
    type Variant: VariantKey;
    /// Its interface, which is the same for every target and variant.
    const REFLECTION: &'static Reflection;
    /// Its code: for each variant in the order of [`VariantKey::index`], an entry for each target.
    const CODE: &'static [&'static [Code]];
    /// The groups of its ray tracing shaders, in the order of their kinds.
    const GROUPS: &'static [ShaderGroup] = &[];

    /// The code of one variant, for each target in the order of the call.
    fn code(variant: Self::Variant) -> &'static [Code] {
        Self::CODE[variant.index()]
    }
}

/// A choice among a module's variants.
pub trait VariantKey: Copy + Default + 'static {
    /// The number of this combination among the wanted ones. They count up like the digits of a number, the last
    /// variant fastest.
    ///
    /// # Panics
    /// If `only` leaves it out.
    fn index(self) -> usize;
}

impl VariantKey for () {
    fn index(self) -> usize {
        0
    }
}

/// The stages of one variant, written for one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    /// The language that they are in.
    pub target: Target,
    /// The stages, in pipeline order. A ray tracing stage comes once for each of its shaders, in the order of the call.
    pub stages: &'static [(Stage, StageCode)],
}

/// The code of one stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StageCode {
    /// GLSL text, which begins with `#version`.
    Glsl(&'static str),
    /// The words of a SPIR-V module.
    Spirv(&'static [u32]),
    /// WGSL text, whose entry point is `main`.
    Wgsl(&'static str),
}

/// The language of a piece of code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Desktop GLSL of this version, as `330`.
    Desktop(u16),
    /// GLSL ES of this version, as `300`.
    Es(u16),
    /// GLSL ES 1.00 within WebGL's rules.
    WebGl1,
    /// GLSL ES 3.00 within WebGL's rules.
    WebGl2,
    /// GLSL for Vulkan, which another compiler has to take to SPIR-V.
    VulkanGlsl,
    /// SPIR-V for Vulkan.
    Spirv,
    /// WGSL, for wgpu and WebGPU.
    Wgpu,
}

impl Code {
    /// The same without its first `count` shaders.
    #[doc(hidden)]
    pub const fn skip(&self, count: usize) -> Code {
        Code { stages: self.stages.split_at(count).1, ..*self }
    }

    /// The code of `stage`, if the module has that stage. Of several ray tracing shaders, it is that of the first.
    pub const fn stage(&self, stage: Stage) -> Option<StageCode> {
        let mut rest = self.stages;
        while let [(candidate, code), others @ ..] = rest {
            // `PartialEq` cannot be called in a `const fn`.
            if *candidate as u8 == stage as u8 {
                return Some(*code);
            }
            rest = others;
        }
        None
    }

    /// The text of `stage`, if the module has that stage and the target is GLSL.
    pub const fn glsl(&self, stage: Stage) -> Option<&'static str> {
        if let Some(StageCode::Glsl(text)) = self.stage(stage) { Some(text) } else { None }
    }

    /// The text of `stage`, if the module has that stage and the target is `wgpu`.
    pub const fn wgsl(&self, stage: Stage) -> Option<&'static str> {
        if let Some(StageCode::Wgsl(text)) = self.stage(stage) { Some(text) } else { None }
    }

    /// The words of `stage`, if the module has that stage and the target is SPIR-V.
    pub const fn spirv(&self, stage: Stage) -> Option<&'static [u32]> {
        if let Some(StageCode::Spirv(words)) = self.stage(stage) { Some(words) } else { None }
    }
}

/// Where `key` is in the sorted `keys`.
pub const fn find_key(keys: &[u64], key: u64) -> Option<usize> {
    let (mut start, mut end) = (0, keys.len());
    while start < end {
        let middle = usize::midpoint(start, end);
        if keys[middle] == key {
            return Some(middle);
        }
        (start, end) = if keys[middle] < key { (middle + 1, end) } else { (start, middle) };
    }
    None
}

/// The `N` words of SPIR-V in the little-endian `bytes`.
pub const fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    assert!(bytes.len() == 4 * N);
    // A loop over the words would be slow to evaluate in a `const`, so only a big-endian machine has one.
    // SAFETY: the length has been checked, and any four bytes are a `u32`.
    let mut words = unsafe { bytes.as_ptr().cast::<[u32; N]>().read_unaligned() };
    let mut index = 0;
    while cfg!(target_endian = "big") && index < N {
        words[index] = words[index].swap_bytes();
        index += 1;
    }
    words
}
