//! Bind groups that take only the right buffer for each block.

use alloc::vec::Vec;
use core::marker::PhantomData;

use wgpu::{BindingResource, BindingType};

use super::buffer::Buffer;
use crate::reflect::Descriptor;
use crate::texture::Texture;
use crate::visit::Value;
use crate::{Block, BlockSlot, Field, Module};

/// The layout of a bind group, and the entries that it was made from.
type GroupLayout<'a> = (&'a wgpu::BindGroupLayout, &'a [wgpu::BindGroupLayoutEntry]);

/// The resources of one bind group so far. [`Program::bind_group`](super::Program::bind_group) starts one.
///
/// Each method panics if its resource belongs to another group.
#[must_use]
pub struct BindGroupBuilder<'a, M> {
    device: &'a wgpu::Device,
    group: u32,
    /// `None` if the module has no such group.
    layout: Option<GroupLayout<'a>>,
    entries: Vec<wgpu::BindGroupEntry<'a>>,
    module: PhantomData<fn() -> M>,
}

impl<'a, M: Module> BindGroupBuilder<'a, M> {
    pub(super) fn new(device: &'a wgpu::Device, group: u32, layout: Option<GroupLayout<'a>>) -> Self {
        BindGroupBuilder { device, group, layout, entries: Vec::new(), module: PhantomData }
    }

    /// The buffer of a block, as `.block(Shader::CAMERA, &camera)`.
    #[track_caller]
    pub fn block<B: Block>(self, slot: BlockSlot<M, B>, buffer: &'a Buffer<B>) -> Self {
        let resource = self.binding(slot.block().descriptor, buffer.raw());
        self.block_resource(slot, resource)
    }

    /// All of `buffer`; or for a dynamic offset, as much as the block takes.
    fn binding(&self, descriptor: Option<Descriptor>, buffer: &'a wgpu::Buffer) -> BindingResource<'a> {
        let entries = self.layout.map_or(&[][..], |(_, entries)| entries);
        let size = entries.iter().find_map(|entry| match entry.ty {
            BindingType::Buffer { has_dynamic_offset: true, min_binding_size, .. }
                if entry.binding == descriptor?.binding =>
            {
                min_binding_size
            }
            _ => None,
        });
        BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size })
    }

    /// A part of a buffer for a block, or the buffers of an array of blocks.
    #[track_caller]
    pub fn block_resource<B>(self, slot: BlockSlot<M, B>, resource: BindingResource<'a>) -> Self {
        let (name, descriptor) = (slot.block().name, slot.block().descriptor);
        match (resource, descriptor.and_then(|first| Some((first, first.element_binding?)))) {
            (BindingResource::BufferArray(buffers), Some((first, second))) => {
                let bindings = core::iter::once(first.binding).chain(second..);
                bindings.zip(buffers).fold(self, |builder, (binding, buffer)| {
                    builder.add(name, Some(Descriptor { binding, ..first }), BindingResource::Buffer(buffer.clone()))
                })
            }
            (resource, _) => self.add(name, descriptor, resource),
        }
    }

    /// The buffer of the uniforms that OpenGL GLSL declares outside blocks.
    #[track_caller]
    pub fn uniforms(self, buffer: &'a Buffer<M::Uniforms>) -> Self {
        let resource = self.binding(M::REFLECTION.gathered, buffer.raw());
        self.add("Uniforms", M::REFLECTION.gathered, resource)
    }

    /// Both halves of a combined sampler, as `.texture(Uniforms::ALBEDO, &view, &sampler)`.
    #[track_caller]
    pub fn texture<const TARGET: u32>(
        self,
        field: Field<M::Uniforms, Texture<TARGET>>,
        view: &'a wgpu::TextureView,
        sampler: &'a wgpu::Sampler,
    ) -> Self {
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
        let sampler = texture.and_then(|texture| Some(Descriptor { binding: texture.sampler_binding?, ..texture }));
        self.add(name, texture, textures).add(name, sampler, samplers)
    }

    #[track_caller]
    fn add(mut self, name: &str, descriptor: Option<Descriptor>, resource: BindingResource<'a>) -> Self {
        let Some(Descriptor { set, binding, .. }) = descriptor else {
            panic!("the module has no such binding for `{name}`")
        };
        assert!(set == self.group, "`{name}` is in the bind group {set}, and this is {}", self.group);
        assert!(self.entries.iter().all(|entry| entry.binding != binding), "`{name}` is given twice");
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
        let Some((layout, wanted)) = self.layout else { panic!("`{label}` has no bind group {group}") };
        let is_given = |binding| self.entries.iter().any(|entry| entry.binding == binding);
        if let Some(missing) = wanted.iter().find(|entry| !is_given(entry.binding)) {
            let part = if matches!(missing.ty, BindingType::Sampler(_)) { "the sampler " } else { "" };
            panic!(
                "the bind group {group} of `{label}` lacks {part}`{}`",
                name_at(M::REFLECTION, group, missing.binding)
            );
        }
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries: &self.entries })
    }
}

/// The name of the resource at a binding. The one that is neither a block nor a uniform is the gathered `Uniforms`.
pub(super) fn name_at(reflection: &crate::reflect::Reflection, set: u32, binding: u32) -> &'static str {
    let is_there = |at: Descriptor, count: u32| {
        let is_element = at.element_binding.is_some_and(|second| (second..second + count - 1).contains(&binding));
        at.set == set && (at.binding == binding || at.sampler_binding == Some(binding) || is_element)
    };
    let blocks = reflection.blocks.iter().map(|block| (block.name, block.descriptor, block.element_count()));
    let mut all = blocks.chain(reflection.uniforms.iter().map(|uniform| (uniform.name, uniform.descriptor, 1)));
    all.find(|&(_, at, count)| at.is_some_and(|at| is_there(at, count))).map_or("Uniforms", |(name, ..)| name)
}
