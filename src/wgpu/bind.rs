//! Buffers that know their block, and bind groups that take only the right ones.

use alloc::vec::Vec;
use core::marker::PhantomData;

use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BufferUsages};

use super::Program;
use crate::descriptors::alignment;
use crate::reflect::Descriptor;
use crate::visit::Value;
use crate::{Block, BlockSlot, Field, Module, RuntimeArray};

/// A buffer that holds the block `B`, or a module's `Uniforms`.
#[derive(Debug)]
pub struct Buffer<B> {
    raw: wgpu::Buffer,
    block: PhantomData<fn(B)>,
}

impl<B: Block> Buffer<B> {
    /// A uniform buffer that starts as `value`.
    pub fn uniform(device: &wgpu::Device, value: &B) -> Self {
        let mut bytes = alloc::vec![0; B::BYTE_SIZE.max(1).next_multiple_of(alignment(B::FIELDS).max(16) as usize)];
        value.write_bytes(&mut bytes);
        Self::create(device, &bytes, BufferUsages::UNIFORM)
    }

    /// A storage buffer that starts as `value`.
    pub fn storage(device: &wgpu::Device, value: &B) -> Self {
        Self::create(device, value.to_bytes().as_ref(), BufferUsages::STORAGE)
    }

    /// A storage buffer that starts as `value`, with `elements` in its runtime array.
    pub fn storage_with(device: &wgpu::Device, value: &B, elements: &[B::Element]) -> Self
    where
        B: RuntimeArray,
    {
        Self::create(device, &value.to_vec(elements), BufferUsages::STORAGE)
    }

    fn create(device: &wgpu::Device, contents: &[u8], usage: BufferUsages) -> Self {
        let (label, usage) =
            (Some(core::any::type_name::<B>()), usage | BufferUsages::COPY_SRC | BufferUsages::COPY_DST);
        Self::from_raw(device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label, contents, usage }))
    }

    /// Takes `raw` to hold a `B`, for a buffer with other usages.
    pub fn from_raw(raw: wgpu::Buffer) -> Self {
        Buffer { raw, block: PhantomData }
    }

    /// The buffer itself.
    pub fn raw(&self) -> &wgpu::Buffer {
        &self.raw
    }

    /// Queues a write of `value`. A runtime array is left as it is.
    pub fn write(&self, queue: &wgpu::Queue, value: &B) {
        queue.write_buffer(&self.raw, 0, value.to_bytes().as_ref());
    }
}

/// The resources of one bind group so far. [`Program::bind_group`] starts one.
///
/// Each method panics if its resource belongs to another group.
#[must_use]
pub struct BindGroupBuilder<'a, M> {
    program: &'a Program<M>,
    group: u32,
    entries: Vec<wgpu::BindGroupEntry<'a>>,
}

impl<'a, M: Module> BindGroupBuilder<'a, M> {
    pub(super) fn new(program: &'a Program<M>, group: u32) -> Self {
        BindGroupBuilder { program, group, entries: Vec::new() }
    }

    /// The buffer of a block, as `.block(Shader::CAMERA, &camera)`.
    #[track_caller]
    pub fn block<B: Block>(self, slot: BlockSlot<M, B>, buffer: &'a Buffer<B>) -> Self {
        self.block_resource(slot, buffer.raw.as_entire_binding())
    }

    /// A part of a buffer for a block, or the buffers of an array of blocks.
    #[track_caller]
    pub fn block_resource<B>(self, slot: BlockSlot<M, B>, resource: BindingResource<'a>) -> Self {
        self.add(slot.block().name, slot.block().descriptor, resource)
    }

    /// The buffer of the uniforms that OpenGL GLSL declares outside blocks.
    #[track_caller]
    pub fn uniforms(self, buffer: &'a Buffer<M::Uniforms>) -> Self {
        self.add("Uniforms", M::REFLECTION.gathered, buffer.raw.as_entire_binding())
    }

    /// Both halves of a combined sampler, as `.texture(Uniforms::ALBEDO, &view, &sampler)`.
    #[track_caller]
    pub fn texture<T>(
        self,
        field: Field<M::Uniforms, T>,
        view: &'a wgpu::TextureView,
        sampler: &'a wgpu::Sampler,
    ) -> Self
    where
        T: Value<<M::Uniforms as Block>::Module>,
    {
        self.combined(field.variable().name, BindingResource::TextureView(view), BindingResource::Sampler(sampler))
    }

    /// An image, or a texture that has no sampler of its own.
    #[track_caller]
    pub fn view<T>(self, field: Field<M::Uniforms, T>, view: &'a wgpu::TextureView) -> Self
    where
        T: Value<<M::Uniforms as Block>::Module>,
    {
        self.resource(field.variable().name, BindingResource::TextureView(view))
    }

    /// Any uniform, by its name: a `sampler`, or an array of textures.
    #[track_caller]
    pub fn resource(self, name: &str, resource: BindingResource<'a>) -> Self {
        self.add(name, M::REFLECTION.uniform(name).and_then(|uniform| uniform.descriptor), resource)
    }

    /// The textures and the samplers of a combined sampler or an array of them, by its name.
    #[track_caller]
    pub fn combined(self, name: &str, textures: BindingResource<'a>, samplers: BindingResource<'a>) -> Self {
        let texture = M::REFLECTION.uniform(name).and_then(|uniform| uniform.descriptor);
        let sampler = texture.and_then(|it| Some(Descriptor { binding: it.sampler_binding?, ..it }));
        self.add(name, texture, textures).add(name, sampler, samplers)
    }

    #[track_caller]
    fn add(mut self, name: &str, descriptor: Option<Descriptor>, resource: BindingResource<'a>) -> Self {
        let Some(Descriptor { set, binding, .. }) = descriptor else {
            panic!("the module has no such binding for `{name}`")
        };
        assert!(set == self.group, "`{name}` is in the bind group {set}, and this is {}", self.group);
        self.entries.push(wgpu::BindGroupEntry { binding, resource });
        self
    }

    /// Makes the bind group.
    ///
    /// # Panics
    /// If the module has no such group, or one of its resources has not been given. The message names it.
    #[track_caller]
    pub fn finish(self) -> wgpu::BindGroup {
        let (group, label) = (self.group, core::any::type_name::<M>());
        let Some(wanted) = self.program.entries.get(group as usize) else {
            panic!("`{label}` has no bind group {group}")
        };
        if let Some(missing) = wanted.iter().find(|it| self.entries.iter().all(|entry| entry.binding != it.binding)) {
            panic!("the bind group {group} of `{label}` lacks `{}`", name_at::<M>(group, missing.binding));
        }
        let layout = &self.program.group_layouts[group as usize];
        self.program.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &self.entries,
        })
    }
}

fn name_at<M: Module>(set: u32, binding: u32) -> &'static str {
    let is_there = |at: Descriptor| at.set == set && (at.binding == binding || at.sampler_binding == Some(binding));
    let blocks = M::REFLECTION.blocks.iter().map(|block| (block.name, block.descriptor));
    let mut all = blocks.chain(M::REFLECTION.uniforms.iter().map(|uniform| (uniform.name, uniform.descriptor)));
    all.find(|(_, at)| at.is_some_and(is_there)).map_or("Uniforms", |entry| entry.0)
}
