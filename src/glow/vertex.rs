//! Buffers of vertices, and the attributes that read them.

use core::marker::PhantomData;

use glow::{Context, HasContext};

use super::buffer::create_buffer;
use super::context::may_have_divisor;
use super::error::Error;
use super::int::gl_int;
use crate::{Conversion, Vertex, VertexAttribute};

/// A buffer of a module's `Vertex` or `Instance` structs.
#[derive(Debug)]
pub struct VertexBuffer<V> {
    raw: glow::Buffer,
    count: usize,
    vertex: PhantomData<fn(V)>,
}

impl<V: Vertex> VertexBuffer<V> {
    /// A buffer that holds `vertices`.
    ///
    /// # Safety
    /// `gl` must be current on this thread.
    pub unsafe fn new(gl: &Context, vertices: &[V]) -> Result<Self, Error> {
        let raw = unsafe { create_buffer(gl, glow::ARRAY_BUFFER, bytemuck::cast_slice(vertices), glow::STATIC_DRAW)? };
        Ok(VertexBuffer { raw, count: vertices.len(), vertex: PhantomData })
    }

    /// Replaces the contents, with any number of vertices. The vertex arrays that read the buffer go on reading it.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    pub unsafe fn write(&mut self, gl: &Context, vertices: &[V]) {
        self.count = vertices.len();
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.raw));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(vertices), glow::DYNAMIC_DRAW);
        }
    }

    /// Makes `array` read the attributes of `V` from this buffer, and leaves it bound.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer. It must itself have made `array`, since
    /// contexts do not share vertex arrays, and must have the calls that [`set_attributes`] needs for `V`.
    pub unsafe fn attach(&self, gl: &Context, array: glow::VertexArray) {
        unsafe {
            gl.bind_vertex_array(Some(array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.raw));
            set_attributes::<V>(gl, 0);
        }
    }

    /// How many structs it holds, in the type that glow's draw calls take.
    ///
    /// # Panics
    /// If that is more than `i32::MAX`.
    pub fn count(&self) -> i32 {
        gl_int(self.count)
    }

    /// glow's handle.
    pub fn raw(&self) -> glow::Buffer {
        self.raw
    }

    /// Frees the buffer.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    pub unsafe fn delete(self, gl: &Context) {
        unsafe { gl.delete_buffer(self.raw) };
    }
}

/// Enables the attributes of `V`, and points them at the structs that start at the byte `start` of the bound
/// `ARRAY_BUFFER`. This serves a buffer of your own, or a context without vertex arrays.
///
/// # Safety
/// - `gl` must be current on this thread.
/// - A buffer must be bound to `ARRAY_BUFFER`. Without one, OpenGL may take the offsets for addresses.
/// - The context must have the calls that the formats of `V` need (see [`Conversion`]), and `glVertexAttribDivisor` if
///   `V` is an `Instance`.
pub unsafe fn set_attributes<V: Vertex>(gl: &Context, start: i32) {
    let stride = gl_int(V::LAYOUT.stride);
    for &VertexAttribute { location, offset, format } in V::LAYOUT.attributes {
        let (count, component, offset) = (i32::from(format.count), format.component as u32, start + gl_int(offset));
        unsafe {
            gl.enable_vertex_attrib_array(location);
            match format.conversion {
                Conversion::Float => gl.vertex_attrib_pointer_f32(location, count, component, false, stride, offset),
                Conversion::Normalized => {
                    gl.vertex_attrib_pointer_f32(location, count, component, true, stride, offset)
                }
                Conversion::Integer => gl.vertex_attrib_pointer_i32(location, count, component, stride, offset),
                Conversion::Long => gl.vertex_attrib_pointer_f64(location, count, component, stride, offset),
            }
            if V::LAYOUT.per_instance || may_have_divisor(gl, location) {
                gl.vertex_attrib_divisor(location, V::LAYOUT.per_instance.into());
            }
        }
    }
}
