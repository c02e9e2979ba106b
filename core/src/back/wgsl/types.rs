//! Types.

use glasswing_reflect::vocabulary::WgpuFeature;

use super::constant::Typing;
use super::names;
use super::writer::{Symbol, Writer};
use crate::ir::*;

impl Writer<'_, '_> {
    pub fn ty(&mut self, ty: Type) {
        match ty {
            Type::Scalar(scalar) => {
                let name = self.scalar_name(scalar);
                self.put(name);
            }
            Type::Vector(scalar, size) => {
                self.put("vec");
                self.last_size(size, scalar);
            }
            Type::Matrix(scalar, columns, rows) => {
                self.put("mat");
                self.put_digits(columns.into());
                self.put("x");
                self.last_size(rows, scalar);
            }
            Type::Array(id) => {
                let Array { element, length } = self.shader.arrays[id];
                self.put("array<");
                self.ty(element);
                self.fixed_length(ty, length);
            }
            Type::Struct(id) => self.name(Symbol::Struct(id)),
            Type::Reference(_) => self.refuse("buffer references"),
            Type::Subroutine(_) => self.refuse("subroutines"),
            Type::AtomicCounter => self.refuse("atomic counters"),
            Type::Image(_) | Type::Sampler | Type::ShadowSampler => {
                self.refuse("textures or samplers in a struct or a variable")
            }
            _ => self.refuse(&format!("`{ty}`")),
        }
    }

    /// Closes `array<T`.
    pub fn fixed_length(&mut self, array: Type, length: Length) {
        if self.shader.length_constancy(array) == Constancy::Pipeline {
            self.refuse(
                "arrays whose length is a specialization constant, but for the outermost length of a `shared` one",
            );
        }
        if let Some(count) = length.known() {
            self.put(", ");
            self.put_number(count);
        }
        self.put(">");
    }

    /// The type of a variable or member with these qualifiers.
    pub fn stored_type(&mut self, ty: Type, qualifiers: &Qualifiers) {
        let Some(Array { element, length }) = self.shader.array(ty) else {
            return self.element_type(ty, qualifiers);
        };
        self.put("array<");
        self.element_type(element, qualifiers);
        match length {
            Length::Symbolic(length, _) if qualifiers.storage == Storage::Shared => {
                self.put(", (");
                self.expr(length, Typing::Concrete);
                self.put(")>");
            }
            _ => self.fixed_length(ty, length),
        }
    }

    fn element_type(&mut self, ty: Type, qualifiers: &Qualifiers) {
        if !qualifiers.flags.contains(Flags::ATOMIC) {
            return self.ty(ty);
        }
        match ty.scalar() {
            Some(Scalar::Int | Scalar::Uint) => {}
            Some(Scalar::Int64 | Scalar::Uint64) => self.require(WgpuFeature::ShaderInt64AtomicAllOps),
            Some(Scalar::Float) if qualifiers.storage != Storage::Shared => {
                self.require(WgpuFeature::ShaderFloat32Atomic)
            }
            _ => self.refuse(&format!("such atomic operations on `{ty}`")),
        }
        self.put("atomic<");
        self.ty(ty);
        self.put(">");
    }

    /// Ends the name of a vector or matrix, as `3f` does.
    fn last_size(&mut self, size: u8, scalar: Scalar) {
        self.put_digits(size.into());
        let name = self.scalar_name(scalar);
        match scalar {
            Scalar::Int => self.put("i"),
            Scalar::Uint => self.put("u"),
            Scalar::Float => self.put("f"),
            Scalar::Float16 => self.put("h"),
            _ => self.out.extend(["<", name, ">"]),
        }
    }

    pub fn scalar_name(&mut self, scalar: Scalar) -> &'static str {
        let (name, feature) = match scalar {
            Scalar::Bool => return "bool",
            Scalar::Int => return "i32",
            Scalar::Uint => return "u32",
            Scalar::Float => return "f32",
            Scalar::Float16 => ("f16", WgpuFeature::ShaderF16),
            Scalar::Double => ("f64", WgpuFeature::ShaderF64),
            Scalar::Int16 => ("i16", WgpuFeature::ShaderI16),
            Scalar::Uint16 => ("u16", WgpuFeature::ShaderI16),
            Scalar::Int64 => ("i64", WgpuFeature::ShaderInt64),
            Scalar::Uint64 => ("u64", WgpuFeature::ShaderInt64),
            _ => {
                self.refuse(&format!("{}-bit numbers such as `{}`", scalar.bits(), Type::Scalar(scalar)));
                return "";
            }
        };
        self.require(feature);
        name
    }

    pub fn member_name(&mut self, id: StructId, index: usize) {
        if !self.members.contains_key(&id) {
            let names = names::members(self, &mut self.shader.structs[id].members.iter().map(|member| member.name));
            self.members.insert(id, names);
        }
        self.out.push_str(&self.members[&id][index]);
    }

    /// The type of a texture, an image or a sampler, whose flags say how the layout has it.
    pub fn handle_type(&mut self, ty: Type, qualifiers: &Qualifiers) {
        let compares = qualifiers.flags.contains(Flags::COMPARES);
        let image = match ty {
            Type::Image(image) => image,
            Type::Sampler | Type::ShadowSampler => {
                return self.put(if compares { "sampler_comparison" } else { "sampler" });
            }
            _ => return self.ty(ty),
        };
        let is_storage = image.class == ImageClass::Storage;
        let shape = match (image.dimension, image.array) {
            _ if image.class == ImageClass::Subpass => return self.refuse("subpass inputs"),
            _ if image.multisample && (is_storage || image.array) => {
                return self.refuse("multisample images or arrays");
            }
            _ if image.multisample => "multisampled_2d",
            (Dimension::D1, false) if !compares => "1d",
            (Dimension::D1, _) => return self.refuse("one-dimensional arrays or shadow textures"),
            (Dimension::D2, false) => "2d",
            (Dimension::D2, true) => "2d_array",
            (Dimension::D3, _) => "3d",
            (Dimension::Cube, _) if is_storage => return self.refuse("cube images"),
            (Dimension::Cube, false) => "cube",
            (Dimension::Cube, true) => "cube_array",
            (Dimension::Rect, _) => return self.refuse("rectangle textures"),
            (Dimension::Buffer, _) => return self.refuse("texel buffers"),
            _ => return self.refuse("external textures that behave as OpenGL's"),
        };
        if compares {
            return self.out.extend(["texture_depth_", shape]);
        } else if !is_storage {
            let texel = self.scalar_name(image.scalar);
            return self.out.extend(["texture_", shape, "<", texel, ">"]);
        }
        let Some(format) = qualifiers.layout.format() else { return self.refuse("images without a format") };
        let Some(format) = format.wgsl_name() else { return self.refuse(&format!("`{format}` images")) };
        let access = match qualifiers.flags {
            flags if flags.contains(Flags::ATOMIC) => "atomic",
            flags if flags.contains(Flags::READONLY) => "read",
            flags if flags.contains(Flags::WRITEONLY) => "write",
            _ => "read_write",
        };
        self.out.extend(["texture_storage_", shape, "<", format, ", ", access, ">"]);
    }
}
