//! Asks the driver, once, where a linked program keeps each uniform and block, and gives them the tables' units.
//!
//! Everything is found by its name in the output. A name that the driver does not know was dropped, and gets no calls.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use glow::{Context, HasContext, UniformLocation};

use super::context::{STORAGE_BUFFERS, UNIFORM_BUFFERS};
use super::error::Error;
use super::int::gl_int;
use super::uniforms::{UniformLocations, can_set, dimensions_in_one_call};
use crate::reflect::{self, BlockKind, ImageClass, Type, Variable};

const NO_CALL: &str = "glow has no call for a uniform of its type; put it in a block";
const FIXED_BINDING: &str = "OpenGL ES takes its binding only from the shader; declare `layout(binding = ...)`";

/// How one block, or one element of an array of blocks, gets its values.
pub(super) enum BlockBinding {
    /// From the buffer at an indexed binding point.
    Buffer { target: u32, unit: u32 },
    /// As plain uniforms, since the target has no such blocks.
    Uniforms(UniformLocations),
}

/// Finds and binds the resources of a linked program, which is in use.
pub(super) struct Binder<'a> {
    gl: &'a Context,
    program: glow::Program,
    /// The unit of the next sampler or image.
    unit: u32,
}

impl<'a> Binder<'a> {
    /// Puts `program` in use.
    ///
    /// # Safety
    /// While the result lives, `gl` must be current on this thread and able to use `program`, which must be linked and
    /// stay in use. The methods rely on that.
    pub unsafe fn new(gl: &'a Context, program: glow::Program) -> Self {
        unsafe { gl.use_program(Some(program)) };
        Binder { gl, program, unit: 0 }
    }

    /// The location of the uniform `name`.
    pub fn location(&self, name: &str) -> Option<UniformLocation> {
        unsafe { self.gl.get_uniform_location(self.program, name) }
    }

    /// The locations of `variables`, whose names follow `prefix`.
    pub fn uniforms(&mut self, prefix: &str, variables: &[Variable]) -> Result<UniformLocations, Error> {
        let mut locations = UniformLocations::default();
        for variable in variables {
            locations.field_starts.push(locations.calls.len());
            self.uniform(prefix, variable, &mut locations.calls)?;
        }
        Ok(locations)
    }

    /// The binding of each element of `block`.
    pub fn block(&mut self, block: &reflect::Block) -> Result<Vec<BlockBinding>, Error> {
        let names = element_names(block.output_name, block.array_sizes);
        names.iter().zip(block.unit.unwrap_or(0)..).map(|(name, unit)| self.block_element(block, name, unit)).collect()
    }

    /// Adds the location for each call that sets `variable`, or gives its samplers and images their units.
    fn uniform(
        &mut self,
        prefix: &str,
        variable: &Variable,
        calls: &mut Vec<Option<UniformLocation>>,
    ) -> Result<(), Error> {
        // Only a global has a unit in the table. The samplers within a struct take those that follow.
        self.unit = variable.unit.unwrap_or(self.unit);
        let named_dimensions = &variable.array_sizes[..variable.array_sizes.len() - dimensions_in_one_call(variable)];
        for name in element_names(&format!("{prefix}{}", variable.output_name), named_dimensions) {
            if variable.ty == Type::Struct {
                variable.fields.iter().try_for_each(|field| self.uniform(&format!("{name}."), field, calls))?;
                continue;
            }
            let location = self.location(&name);
            match (variable.ty, variable.ty.shape()) {
                (Type::Image(image), _) => self.assign_unit(variable, image.class, location)?,
                (_, Some((scalar, ..))) if can_set(scalar) || location.is_none() => calls.push(location),
                (_, Some(_)) => return Err(Error::Unsupported { name: variable.name, reason: NO_CALL }),
                (_, None) => {}
            }
        }
        Ok(())
    }

    fn assign_unit(
        &mut self,
        variable: &Variable,
        class: ImageClass,
        location: Option<UniformLocation>,
    ) -> Result<(), Error> {
        let unit = gl_int(self.unit);
        self.unit += 1;
        let Some(location) = location else { return Ok(()) };
        if class != ImageClass::Storage || !self.gl.version().is_embedded {
            unsafe { self.gl.uniform_1_i32(Some(&location), unit) };
            return Ok(());
        }
        // OpenGL ES does not let `glUniform1i` set the unit of an image, so it can only be checked.
        let mut fixed = [0];
        unsafe { self.gl.get_uniform_i32(self.program, &location, &mut fixed) };
        if fixed == [unit] { Ok(()) } else { Err(Error::Unsupported { name: variable.name, reason: FIXED_BINDING }) }
    }

    fn block_element(&mut self, block: &reflect::Block, name: &str, unit: u32) -> Result<BlockBinding, Error> {
        let (gl, program) = (self.gl, self.program);
        if block.kind == BlockKind::Storage {
            return self.storage_block(block, name, unit);
        }
        if UNIFORM_BUFFERS.is_supported(gl)
            && let Some(index) = unsafe { gl.get_uniform_block_index(program, name) }
        {
            unsafe { gl.uniform_block_binding(program, index, unit) };
            return Ok(BlockBinding::Buffer { target: glow::UNIFORM_BUFFER, unit });
        }
        // The block was dropped, or the target has turned it into plain uniforms. Those have the names that OpenGL would
        // give to the members.
        let prefix = if block.instance_name.is_some() { format!("{name}.") } else { String::new() };
        self.uniforms(&prefix, block.fields).map(BlockBinding::Uniforms)
    }

    fn storage_block(&self, block: &reflect::Block, name: &str, unit: u32) -> Result<BlockBinding, Error> {
        let (gl, program) = (self.gl, self.program);
        let index =
            STORAGE_BUFFERS.is_supported(gl).then(|| unsafe { gl.get_shader_storage_block_index(program, name) });
        let Some(index) = index.flatten() else { return Ok(BlockBinding::Uniforms(UniformLocations::default())) };
        let fixed = || unsafe {
            gl.get_program_resource_i32(program, glow::SHADER_STORAGE_BLOCK, index, &[glow::BUFFER_BINDING])
        };
        if !gl.version().is_embedded {
            unsafe { gl.shader_storage_block_binding(program, index, unit) };
        } else if fixed() != [gl_int(unit)] {
            // OpenGL ES has no `glShaderStorageBlockBinding`.
            return Err(Error::Unsupported { name: block.name, reason: FIXED_BINDING });
        }
        Ok(BlockBinding::Buffer { target: glow::SHADER_STORAGE_BUFFER, unit })
    }
}

/// `name[0][0]`, `name[0][1]` and so on, or just `name` if there are no `sizes`.
fn element_names(name: &str, sizes: &[u32]) -> Vec<String> {
    let deeper = |names: Vec<String>, size: &u32| {
        names.iter().flat_map(|name| (0..*size).map(move |index| format!("{name}[{index}]"))).collect()
    };
    sizes.iter().fold(alloc::vec![name.into()], deeper)
}
