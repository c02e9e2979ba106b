//! Asks the driver, once, where a linked program keeps each uniform and block, and gives them their units.
//!
//! Everything is found by its name in the output. A name that the driver does not know was dropped, and gets no calls.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use glow::{Context, HasContext, UniformLocation};

use super::context::{STORAGE_BUFFERS, UNIFORM_BUFFERS, use_program};
use super::error::Error;
use super::int::gl_int;
use super::uniforms::{Leaf, UniformLocations, can_set};
use super::units;
use crate::reflect::{self, BlockKind, ImageClass, Type, Variable};

const NO_CALL: &str = "glow has no call for a uniform of its type; put it in a block";
const FIXED_BINDING: &str = "OpenGL ES takes its binding only from the shader; declare `layout(binding = ...)`";

/// How one block, or one element of an array of blocks, gets its values.
pub(super) enum BlockBinding {
    /// From the buffer at an indexed binding point, which must start at a multiple of `alignment`.
    Buffer { target: u32, unit: u32, alignment: usize },
    /// As plain uniforms, since the target has no such blocks.
    Uniforms(Vec<Leaf>),
    /// The driver has dropped it.
    Dropped,
}

/// An active sampler or image.
struct Opaque {
    name: &'static str,
    /// Its position among the leaves.
    leaf: usize,
    location: UniformLocation,
    /// The unit that the tables give it.
    unit: u32,
}

/// Finds and binds the resources of a linked program, which is in use.
pub(super) struct Binder<'a> {
    gl: &'a Context,
    program: glow::Program,
    /// The unit of the next sampler or image.
    unit: u32,
    samplers: Vec<Opaque>,
    images: Vec<Opaque>,
}

impl<'a> Binder<'a> {
    /// Puts `program` in use.
    ///
    /// # Safety
    /// While the result lives, `gl` must be current on this thread and able to use `program`, which must be linked and
    /// stay in use. The methods rely on that.
    pub unsafe fn new(gl: &'a Context, program: glow::Program) -> Self {
        unsafe { use_program(gl, program) };
        Binder { gl, program, unit: 0, samplers: Vec::new(), images: Vec::new() }
    }

    /// The location of the uniform `name`.
    pub fn location(&self, name: &str) -> Option<UniformLocation> {
        unsafe { self.gl.get_uniform_location(self.program, name) }
    }

    /// The locations of `variables`, whose names follow `prefix`.
    pub fn uniforms(&mut self, prefix: &str, variables: &[Variable]) -> Result<UniformLocations, Error> {
        let mut locations = UniformLocations::default();
        for variable in variables {
            locations.field_starts.push(locations.leaves.len());
            self.uniform(prefix, variable, &mut locations.leaves)?;
        }
        let (samplers, images) = (core::mem::take(&mut self.samplers), core::mem::take(&mut self.images));
        self.give_units(&samplers, glow::MAX_COMBINED_TEXTURE_IMAGE_UNITS, &mut locations.leaves);
        if self.gl.version().is_embedded {
            self.check_fixed_units(&images, &mut locations.leaves)?;
        } else {
            self.give_units(&images, glow::MAX_IMAGE_UNITS, &mut locations.leaves);
        }
        Ok(locations)
    }

    /// The binding of each element of `block`.
    pub fn block(&mut self, block: &reflect::Block) -> Result<Vec<BlockBinding>, Error> {
        let names = element_names(block.output_name, block.array_sizes);
        names.iter().zip(block.unit.unwrap_or(0)..).map(|(name, unit)| self.block_element(block, name, unit)).collect()
    }

    /// Adds the leaves of `variable`. Those of samplers and images are filled in once all are known.
    fn uniform(&mut self, prefix: &str, variable: &Variable, leaves: &mut Vec<Leaf>) -> Result<(), Error> {
        // Only a global has a unit in the table. The samplers within a struct take those that follow.
        self.unit = variable.unit.unwrap_or(self.unit);
        for name in element_names(&format!("{prefix}{}", variable.output_name), variable.array_sizes) {
            match (variable.ty, variable.ty.shape()) {
                (Type::Struct, _) => {
                    variable.fields.iter().try_for_each(|field| self.uniform(&format!("{name}."), field, leaves))?;
                }
                (Type::Image(image), _) => {
                    let (leaf, unit) = (leaves.len(), self.unit);
                    let active =
                        self.location(&name).map(|location| Opaque { name: variable.name, leaf, location, unit });
                    if image.class == ImageClass::Storage { &mut self.images } else { &mut self.samplers }
                        .extend(active);
                    self.unit += 1;
                    leaves.push(Leaf::Dropped);
                }
                (_, Some((scalar, ..))) => leaves.push(match self.location(&name) {
                    Some(location) if can_set(scalar) => Leaf::Numbers(location),
                    Some(_) => return Err(Error::Unsupported { name: variable.name, reason: NO_CALL }),
                    None => Leaf::Dropped,
                }),
                (_, None) => {}
            }
        }
        Ok(())
    }

    /// `limit` is the parameter that says how many units the device has.
    fn give_units(&self, active: &[Opaque], limit: u32, leaves: &mut [Leaf]) {
        if active.is_empty() {
            return;
        }
        let mut units = Vec::from_iter(active.iter().map(|opaque| opaque.unit));
        units::fit(&mut units, unsafe { self.gl.get_parameter_i32(limit) }.unsigned_abs());
        for (opaque, unit) in active.iter().zip(units) {
            unsafe { self.gl.uniform_1_i32(Some(&opaque.location), gl_int(unit)) };
            leaves[opaque.leaf] = Leaf::Unit(unit);
        }
    }

    /// OpenGL ES does not let `glUniform1i` set the unit of an image, so it can only be checked.
    fn check_fixed_units(&self, images: &[Opaque], leaves: &mut [Leaf]) -> Result<(), Error> {
        for image in images {
            let mut fixed = [0];
            unsafe { self.gl.get_uniform_i32(self.program, &image.location, &mut fixed) };
            if fixed != [gl_int(image.unit)] {
                return Err(Error::Unsupported { name: image.name, reason: FIXED_BINDING });
            }
            leaves[image.leaf] = Leaf::Unit(image.unit);
        }
        Ok(())
    }

    fn block_element(&mut self, block: &reflect::Block, name: &str, unit: u32) -> Result<BlockBinding, Error> {
        let (gl, program) = (self.gl, self.program);
        if block.kind == BlockKind::Storage {
            return self.storage_block(block, name, unit);
        }
        if let Some(alignment) = unsafe { offset_alignment(gl, glow::UNIFORM_BUFFER) }
            && let Some(index) = unsafe { gl.get_uniform_block_index(program, name) }
        {
            unsafe { gl.uniform_block_binding(program, index, unit) };
            return Ok(BlockBinding::Buffer { target: glow::UNIFORM_BUFFER, unit, alignment });
        }
        // The block was dropped, or the target has turned it into plain uniforms. Those have the names that OpenGL would
        // give to the members.
        let prefix = if block.instance_name.is_some() { format!("{name}.") } else { String::new() };
        let leaves = self.uniforms(&prefix, block.fields)?.leaves;
        let is_dropped = leaves.iter().all(|leaf| matches!(leaf, Leaf::Dropped));
        Ok(if is_dropped { BlockBinding::Dropped } else { BlockBinding::Uniforms(leaves) })
    }

    fn storage_block(&self, block: &reflect::Block, name: &str, unit: u32) -> Result<BlockBinding, Error> {
        let (gl, program, target) = (self.gl, self.program, glow::SHADER_STORAGE_BUFFER);
        let Some(alignment) = (unsafe { offset_alignment(gl, target) }) else { return Ok(BlockBinding::Dropped) };
        let Some(index) = (unsafe { gl.get_shader_storage_block_index(program, name) }) else {
            return Ok(BlockBinding::Dropped);
        };
        if !gl.version().is_embedded {
            unsafe { gl.shader_storage_block_binding(program, index, unit) };
        } else if block.binding.is_none() && unit != 0 {
            // OpenGL ES has no `glShaderStorageBlockBinding`, and a block that declares no binding has 0. The driver
            // cannot be asked, since glow's `get_program_resource_i32` gives it no room for the answer.
            return Err(Error::Unsupported { name: block.name, reason: FIXED_BINDING });
        }
        Ok(BlockBinding::Buffer { target, unit, alignment })
    }
}

/// What the start of a range must be a multiple of, to be bound to `target`. `None` if the context lacks such buffers.
///
/// # Safety
/// `gl` must be current on this thread.
pub(super) unsafe fn offset_alignment(gl: &Context, target: u32) -> Option<usize> {
    let (feature, parameter) = match target {
        glow::UNIFORM_BUFFER => (UNIFORM_BUFFERS, glow::UNIFORM_BUFFER_OFFSET_ALIGNMENT),
        _ => (STORAGE_BUFFERS, glow::SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT),
    };
    feature.is_supported(gl).then(|| unsafe { gl.get_parameter_i32(parameter) }.max(1) as usize)
}

/// `name[0][0]`, `name[0][1]` and so on, or just `name` if there are no `sizes`.
fn element_names(name: &str, sizes: &[u32]) -> Vec<String> {
    let deeper = |names: Vec<String>, size: &u32| {
        names.iter().flat_map(|name| (0..*size).map(move |index| format!("{name}[{index}]"))).collect()
    };
    sizes.iter().fold(alloc::vec![name.into()], deeper)
}
