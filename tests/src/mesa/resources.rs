//! Holds the reflection against what Mesa reports of a linked program.

use std::collections::HashMap;

use glasswing_core::reflect::{Block, BlockKind, Packing, Reflection, Type, Variable};
use glow::HasContext;

use super::Mesa;

/// `glGetProgramResourceName`, which glow lacks.
type GetName = unsafe extern "system" fn(u32, u32, u32, i32, *mut i32, *mut u8);

/// What both sides say of a variable that is no struct. An array is one leaf.
#[derive(Debug, PartialEq)]
struct Leaf {
    ty: u32,
    length: i32,
    /// The offset, the array and matrix strides, and whether it is row-major, under a standard layout.
    place: Option<[i32; 4]>,
}

impl Mesa {
    /// How many active variables and blocks `program` has, or else the first that `reflection` lacks or gets wrong.
    pub fn compare_resources(&self, program: glow::Program, reflection: &Reflection) -> Result<usize, String> {
        let Reflection { attributes, varyings, outputs, uniforms, builtins, blocks, .. } = reflection;
        let interfaces = [
            (glow::PROGRAM_INPUT, leaves(attributes.iter().chain(varyings), [])),
            (glow::PROGRAM_OUTPUT, leaves(outputs.iter().chain(varyings), [])),
            (glow::UNIFORM, leaves(uniforms, blocks.iter().filter(|it| it.kind == BlockKind::Uniform))),
            (glow::BUFFER_VARIABLE, leaves([], blocks.iter().filter(|it| it.kind == BlockKind::Storage))),
        ];
        let mut count = 0;
        for (interface, expected) in interfaces {
            for (index, name) in self.resource_names(program, interface) {
                let name = name.strip_suffix("[0]").unwrap_or(&name);
                // Mesa also lists built-ins that it adds or renames itself, so theirs is checked only when it is ours.
                if !name.starts_with("gl_") || builtins.iter().any(|it| it.name == name) {
                    self.compare_leaf(program, interface, index, name, &expected, builtins)?;
                    count += 1;
                }
            }
        }
        for interface in [glow::UNIFORM_BLOCK, glow::SHADER_STORAGE_BLOCK] {
            for (index, name) in self.resource_names(program, interface) {
                let block = reflection.block(name.split('[').next().unwrap()).ok_or(format!("`{name}` is missing"))?;
                let size = self.resource_property(program, interface, index, glow::BUFFER_DATA_SIZE);
                // Mesa counts one element of a runtime array, and rounds up.
                let expected = (block.size + block.runtime_stride()).next_multiple_of(16);
                if is_standard(block) && size as u32 > expected {
                    return Err(format!("`{name}` has {size} bytes in Mesa, and {expected} here"));
                }
                count += 1;
            }
        }
        Ok(count)
    }

    fn compare_leaf(
        &self,
        program: glow::Program,
        interface: u32,
        index: u32,
        name: &str,
        expected: &HashMap<String, Leaf>,
        builtins: &[Variable],
    ) -> Result<(), String> {
        let ask = |property| self.resource_property(program, interface, index, property);
        let builtin = builtins.iter().find(|it| it.name == name).map(|it| leaf(it, None));
        let ours = builtin.as_ref().or(expected.get(name)).ok_or(format!("`{name}` is missing"))?;
        let place = [glow::OFFSET, glow::ARRAY_STRIDE, glow::MATRIX_STRIDE, glow::IS_ROW_MAJOR];
        let mut theirs = Leaf {
            ty: ask(glow::TYPE) as u32,
            length: ask(glow::ARRAY_SIZE),
            place: ours.place.map(|_| place.map(ask)),
        };
        // Outside a block, OpenGL reports an array only as far as its last active element.
        if ours.place.is_none() && theirs.length < ours.length {
            theirs.length = ours.length;
        }
        if *ours == theirs { Ok(()) } else { Err(format!("`{name}` is {theirs:?} in Mesa, and {ours:?} here")) }
    }

    /// glow's own function returns as many values as the property's first value says, which is of no use.
    fn resource_property(&self, program: glow::Program, interface: u32, index: u32, property: u32) -> i32 {
        type Get = unsafe extern "system" fn(u32, u32, u32, i32, *const u32, i32, *mut i32, *mut i32);
        let mut value = 0;
        // SAFETY: that is the function's type, and there is room for the one value.
        unsafe {
            let get: Get = std::mem::transmute(super::context::address("glGetProgramResourceiv"));
            get(program.0.get(), interface, index, 1, &property, 1, std::ptr::null_mut(), &mut value);
        }
        value
    }

    fn resource_names(&self, program: glow::Program, interface: u32) -> Vec<(u32, String)> {
        let address = super::context::address("glGetProgramResourceName");
        assert!(!address.is_null(), "Mesa has program interface queries");
        // SAFETY: that is the function's type.
        let get_name: GetName = unsafe { std::mem::transmute(address) };
        let name = |index| {
            let (mut length, mut text) = (0, [0; 1024]);
            unsafe { get_name(program.0.get(), interface, index, text.len() as i32, &mut length, text.as_mut_ptr()) };
            // An index past the last is an error.
            let is_resource = unsafe { self.gl.get_error() } == glow::NO_ERROR;
            is_resource.then(|| (index, String::from_utf8_lossy(&text[..length as usize]).into()))
        };
        (0..).map_while(name).collect()
    }
}

fn is_standard(block: &Block) -> bool {
    matches!(block.packing, Packing::Std140 | Packing::Std430)
}

/// The leaves of variables and blocks, under OpenGL's names for them.
fn leaves<'a>(
    variables: impl IntoIterator<Item = &'a Variable>,
    blocks: impl IntoIterator<Item = &'a Block>,
) -> HashMap<String, Leaf> {
    let mut leaves = HashMap::new();
    for variable in variables {
        add_leaves(&mut leaves, variable.output_name.clone(), variable, &variable.array_sizes, None);
    }
    for block in blocks {
        let prefix = block.instance_name.as_ref().map_or(String::new(), |_| format!("{}.", block.output_name));
        for field in &block.fields {
            let base = is_standard(block).then_some(0);
            add_leaves(&mut leaves, format!("{prefix}{}", field.output_name), field, &field.array_sizes, base);
        }
    }
    leaves
}

/// Adds the part of `variable` that is called `path`, has the dimensions `sizes`, and is `base` past its own offset.
fn add_leaves(leaves: &mut HashMap<String, Leaf>, path: String, variable: &Variable, sizes: &[u32], base: Option<u32>) {
    let placement = variable.placement.clone().unwrap_or_default();
    match (sizes, &variable.fields[..]) {
        ([] | [_], []) => _ = leaves.insert(path, leaf(variable, base)),
        (_, fields) if sizes.is_empty() || variable.ty == Type::Block => {
            for field in fields {
                let (path, base) = (format!("{path}.{}", field.output_name), base.map(|it| it + placement.offset));
                add_leaves(leaves, path, field, &field.array_sizes, base);
            }
        }
        _ => {
            let stride = placement.array_stride * sizes[1..].iter().product::<u32>();
            for index in 0..sizes[0].max(1) {
                add_leaves(
                    leaves,
                    format!("{path}[{index}]"),
                    variable,
                    &sizes[1..],
                    base.map(|it| it + index * stride),
                );
            }
        }
    }
}

fn leaf(variable: &Variable, base: Option<u32>) -> Leaf {
    let place = base.zip(variable.placement.as_ref()).map(|(base, at)| {
        [base + at.offset, at.array_stride, at.matrix_stride, at.row_major.into()].map(|number| number as i32)
    });
    Leaf { ty: gl_type(&variable.type_name), length: variable.array_sizes.last().map_or(1, |&it| it as i32), place }
}

/// Runs of types whose OpenGL names are consecutive numbers, by the first of those.
const GL_TYPES: &[(u32, &str)] = &[
    (glow::INT, "int uint float"),
    (glow::DOUBLE, "double"),
    (0x140E, "int64_t uint64_t"),
    (glow::FLOAT_VEC2, "vec2 vec3 vec4 ivec2 ivec3 ivec4 bool bvec2 bvec3 bvec4 mat2 mat3 mat4"),
    (
        glow::SAMPLER_1D,
        "sampler1D sampler2D sampler3D samplerCube sampler1DShadow sampler2DShadow sampler2DRect sampler2DRectShadow",
    ),
    (glow::FLOAT_MAT2x3, "mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3"),
    (0x8D66, "samplerExternalOES"),
    (
        glow::SAMPLER_1D_ARRAY,
        "sampler1DArray sampler2DArray samplerBuffer sampler1DArrayShadow sampler2DArrayShadow samplerCubeShadow",
    ),
    (glow::UNSIGNED_INT_VEC2, "uvec2 uvec3 uvec4 isampler1D isampler2D isampler3D isamplerCube isampler2DRect"),
    (glow::INT_SAMPLER_1D_ARRAY, "isampler1DArray isampler2DArray isamplerBuffer usampler1D usampler2D usampler3D"),
    (glow::UNSIGNED_INT_SAMPLER_CUBE, "usamplerCube usampler2DRect usampler1DArray usampler2DArray usamplerBuffer"),
    (0x8F46, "dmat2 dmat3 dmat4 dmat2x3 dmat2x4 dmat3x2 dmat3x4 dmat4x2 dmat4x3"),
    (0x8FE9, "i64vec2 i64vec3 i64vec4"),
    (0x8FF5, "u64vec2 u64vec3 u64vec4"),
    (0x8FFC, "dvec2 dvec3 dvec4"),
    (glow::SAMPLER_CUBE_MAP_ARRAY, "samplerCubeArray samplerCubeArrayShadow"),
    (glow::IMAGE_1D, "image1D image2D image3D image2DRect imageCube imageBuffer image1DArray image2DArray"),
    (glow::INT_IMAGE_1D, "iimage1D iimage2D iimage3D iimage2DRect iimageCube iimageBuffer iimage1DArray iimage2DArray"),
    (
        glow::UNSIGNED_INT_IMAGE_1D,
        "uimage1D uimage2D uimage3D uimage2DRect uimageCube uimageBuffer uimage1DArray uimage2DArray",
    ),
    (glow::SAMPLER_2D_MULTISAMPLE, "sampler2DMS isampler2DMS usampler2DMS sampler2DMSArray"),
    (glow::UNSIGNED_INT_ATOMIC_COUNTER, "atomic_uint"),
];

/// 0, which no type of Mesa's equals, for a type that the table lacks.
fn gl_type(name: &str) -> u32 {
    let mut types = GL_TYPES.iter().flat_map(|&(first, names)| (first..).zip(names.split(' ')));
    types.find(|it| it.1 == name).map_or(0, |it| it.0)
}
