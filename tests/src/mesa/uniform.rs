//! Sets uniforms by name, in the shape that the driver reports for each.

use glow::HasContext;

use super::Mesa;

/// The components of a uniform, or of an array of them. A matrix goes column by column.
#[derive(Clone, Copy, Debug)]
pub enum Uniform<'a> {
    /// For `float`, its vectors and the square matrices.
    Floats(&'a [f32]),
    /// For `int`, `bool`, their vectors, and the unit of a sampler.
    Ints(&'a [i32]),
    /// For `uint` and its vectors.
    Uints(&'a [u32]),
}

impl Mesa {
    /// Makes `program` current and sets its uniforms. One that is not active is passed over, as GL does.
    pub fn set_uniforms(&self, program: glow::Program, uniforms: &[(&str, Uniform)]) {
        let gl = &self.gl;
        unsafe {
            gl.use_program(Some(program));
            for active in (0..gl.get_active_uniforms(program)).filter_map(|it| gl.get_active_uniform(program, it)) {
                let stem = active.name.strip_suffix("[0]").unwrap_or(&active.name);
                if let Some(&(name, value)) = uniforms.iter().find(|(name, _)| *name == stem) {
                    self.set_uniform(gl.get_uniform_location(program, name).as_ref(), active.utype, value);
                }
            }
        }
    }

    fn set_uniform(&self, at: Option<&glow::UniformLocation>, ty: u32, value: Uniform) {
        let gl = &self.gl;
        unsafe {
            match (ty, value) {
                (glow::FLOAT_VEC2, Uniform::Floats(it)) => gl.uniform_2_f32_slice(at, it),
                (glow::FLOAT_VEC3, Uniform::Floats(it)) => gl.uniform_3_f32_slice(at, it),
                (glow::FLOAT_VEC4, Uniform::Floats(it)) => gl.uniform_4_f32_slice(at, it),
                (glow::FLOAT_MAT2, Uniform::Floats(it)) => gl.uniform_matrix_2_f32_slice(at, false, it),
                (glow::FLOAT_MAT3, Uniform::Floats(it)) => gl.uniform_matrix_3_f32_slice(at, false, it),
                (glow::FLOAT_MAT4, Uniform::Floats(it)) => gl.uniform_matrix_4_f32_slice(at, false, it),
                (_, Uniform::Floats(it)) => gl.uniform_1_f32_slice(at, it),
                (glow::INT_VEC2 | glow::BOOL_VEC2, Uniform::Ints(it)) => gl.uniform_2_i32_slice(at, it),
                (glow::INT_VEC3 | glow::BOOL_VEC3, Uniform::Ints(it)) => gl.uniform_3_i32_slice(at, it),
                (glow::INT_VEC4 | glow::BOOL_VEC4, Uniform::Ints(it)) => gl.uniform_4_i32_slice(at, it),
                (_, Uniform::Ints(it)) => gl.uniform_1_i32_slice(at, it),
                (glow::UNSIGNED_INT_VEC2, Uniform::Uints(it)) => gl.uniform_2_u32_slice(at, it),
                (glow::UNSIGNED_INT_VEC3, Uniform::Uints(it)) => gl.uniform_3_u32_slice(at, it),
                (glow::UNSIGNED_INT_VEC4, Uniform::Uints(it)) => gl.uniform_4_u32_slice(at, it),
                (_, Uniform::Uints(it)) => gl.uniform_1_u32_slice(at, it),
            }
        }
        self.assert_no_error();
    }
}
