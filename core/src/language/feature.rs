//! The parts of the language that only some versions have, each with its gate.

use super::Extension::*;
use super::{Gate, Stage};
use crate::language::qualifiers::Storage;
use crate::language::types::{Dimension, Image, ImageClass, Scalar, Type};

/// A part of the language.
#[derive(Clone, Copy, Debug)]
pub struct Feature {
    /// What a message calls it.
    pub name: &'static str,
    /// Where it exists.
    pub gate: Gate,
}

macro_rules! features {
    ($($constant:ident $name:literal = $gate:expr;)*) => {
        $(#[doc = $name] pub const $constant: Feature = Feature { name: $name, gate: $gate };)*

        #[cfg(test)]
        pub const ALL: &[Feature] = &[$($constant),*];
    };
}

const PACK_420: Gate = Gate::desktop(420).or(&[ARB_shading_language_420pack]);
const PACK_420_OR_ES_310: Gate = Gate::since(420, 310).or(&[ARB_shading_language_420pack]);
const SHADER_5: Gate = Gate::since(400, 320).or(&[ARB_gpu_shader5, EXT_gpu_shader5, OES_gpu_shader5]);

features! {
    GEOMETRY "a geometry shader" = Gate::since(150, 320).or(&[EXT_geometry_shader, OES_geometry_shader]);
    TESSELLATION "a tessellation shader" =
        Gate::since(400, 320).or(&[ARB_tessellation_shader, EXT_tessellation_shader, OES_tessellation_shader]);
    COMPUTE "a compute shader" = Gate::since(430, 310).or(&[ARB_compute_shader]);

    MESH_SHADING "a mesh or task shader" = Gate::extension(&[EXT_mesh_shader]).only_vulkan();
    RAY_TRACING "a ray tracing shader" = Gate::desktop(460).or(&[EXT_ray_tracing]).only_vulkan();

    FLOAT_SUFFIX "the suffix `f`" = Gate::since(120, 300);
    STRICT_INTEGER_RANGE "the check of a literal's range" = Gate::since(130, 300);
    INTEGER_OPERATORS "this integer operator" = Gate::since(130, 300).or(&[EXT_gpu_shader4]);
    CONSTANT_SEQUENCE "a comma in a constant expression" = Gate::ALWAYS.before_desktop(430).until_es(300);
    SEQUENCE_IN_SIZE "a comma in an array's size" = Gate::ALWAYS.before_desktop(120).until_es(300);
    SCALAR_SWIZZLE "a swizzle of a scalar" = PACK_420;
    VECTOR_LENGTH "`.length()` of a vector or matrix" = PACK_420;
    NON_SQUARE_MATRICES "a matrix that is not square" = Gate::since(120, 300);
    MATRIX_FROM_MATRIX "making a matrix from a matrix" = Gate::since(120, 100);
    VOID_SELECT "choosing between two `void` calls" = Gate::ALWAYS;
    DYNAMIC_GATHER_OFFSET "a gather offset that is not constant" = SHADER_5;
    INTERPOLANT_SWIZZLE "interpolating a swizzle" = Gate::desktop(440);
    INT_TO_FLOAT "converting an integer implicitly" = Gate::desktop(120).or(&[EXT_shader_implicit_conversions]);
    INT_TO_UINT "converting `int` to `uint` implicitly" = Gate::desktop(400)
        .or(&[ARB_gpu_shader5, MESA_shader_integer_functions, EXT_shader_implicit_conversions]);
    RANKED_OVERLOADS "choosing the nearest overload" = Gate::desktop(400)
        .or(&[ARB_gpu_shader5, MESA_shader_integer_functions, EXT_shader_implicit_conversions]);
    RETURN_CONVERSION "converting a returned value" =
        Gate::desktop(420).or(&[ARB_shading_language_420pack, EXT_shader_implicit_conversions]);
    CONSTANT_BUILTIN_CALLS "a call in a constant expression" = Gate::since(120, 100);

    CONSTANT_DERIVATIVES "a derivative in a constant expression" = Gate::since(120, 100).not_vulkan();
    ARRAY_VALUES "using an array as a value" = Gate::since(120, 300);
    ARRAY_TYPES "an array size on a type" = Gate::since(120, 300);
    ARRAY_LENGTH "`.length()`" = Gate::since(120, 300);
    IMPLICIT_LENGTH "`.length()` of an array that its use sizes" = Gate::desktop(430).or(&[ARB_shader_storage_buffer_object]).not_vulkan();
    ARRAYS_OF_ARRAYS "an array of arrays" = Gate::since(430, 310).or(&[ARB_arrays_of_arrays]);
    IMPLICIT_ARRAYS "an array without a size" = Gate::desktop(110);
    DYNAMIC_OPAQUE_INDEX "indexing an array of samplers with a variable" = SHADER_5;
    DYNAMIC_BLOCK_INDEX "indexing an array of uniform blocks with a variable" = SHADER_5;
    DYNAMIC_BUFFER_INDEX "indexing an array of buffer blocks with a variable" = Gate::desktop(110).or_vulkan();
    DYNAMIC_IMAGE_INDEX "indexing an array of images with a variable" = Gate::desktop(110).or_vulkan();
    DYNAMIC_OUTPUT_INDEX "indexing an array of fragment outputs with a variable" = Gate::desktop(110);
    DESCRIPTOR_ARRAYS "indexing an array of no size with a variable" = Gate::extension(&[EXT_nonuniform_qualifier]);
    NESTED_STRUCT_DEFINITION "defining a struct within another" = Gate::desktop(110).before_desktop(120);

    INITIALIZER_LISTS "an initializer list" = PACK_420;
    NULL_INITIALIZER "the initializer `{}`" = Gate::extension(&[EXT_null_initializer]);
    UNIFORM_INITIALIZERS "an initializer on a uniform" = Gate::desktop(120).not_vulkan();
    RUNTIME_CONST "a `const` whose value is not a constant expression" = PACK_420;
    RUNTIME_GLOBAL_INITIALIZERS "a global whose initializer is not a constant expression" =
        Gate::desktop(110).or(&[EXT_shader_non_constant_global_initializers]);

    PRECISION "a precision qualifier" = Gate::since(130, 100);
    ANY_QUALIFIER_ORDER "this order of qualifiers" = PACK_420_OR_ES_310;
    REPEATED_LAYOUT "a second `layout`" = PACK_420_OR_ES_310;
    REPEATED_LAYOUT_KEY "repeating a layout qualifier" =
        Gate::since(420, 300).or(&[ARB_shading_language_420pack, ARB_enhanced_layouts]);
    LAYOUT_EXPRESSIONS "an expression in a layout qualifier" = Gate::desktop(440).or(&[ARB_enhanced_layouts]);
    LAYOUT "`layout`" = Gate::since(140, 300).or(&[
        ARB_explicit_attrib_location, ARB_explicit_uniform_location, ARB_separate_shader_objects,
        ARB_uniform_buffer_object, ARB_fragment_coord_conventions, ARB_shading_language_420pack,
        ARB_conservative_depth, AMD_conservative_depth, ARB_shader_storage_buffer_object, ARB_compute_shader,
        ARB_shader_image_load_store, ARB_shader_atomic_counters, EXT_separate_shader_objects,
        EXT_shader_framebuffer_fetch_non_coherent, KHR_blend_equation_advanced,
    ]);
    ATTRIBUTE_LOCATIONS "`location` on an attribute or a colour" =
         Gate::since(330, 300).or(&[ARB_explicit_attrib_location, EXT_separate_shader_objects]);
    OLD_STORAGE "`attribute` or `varying`" = Gate::ALWAYS.until_core(420).until_es(300).not_vulkan();
    IN_OUT "a global `in` or `out`" = Gate::since(130, 300)
        .or(&[ARB_explicit_attrib_location, ARB_separate_shader_objects, ARB_fragment_coord_conventions]);
    FRAMEBUFFER_FETCH "a global `inout`" =
        Gate::extension(&[EXT_shader_framebuffer_fetch, EXT_shader_framebuffer_fetch_non_coherent])
            .stages(&[Stage::Fragment]);
    INVARIANT_INPUTS "an invariant input" = Gate::ALWAYS.before_desktop(420).until_es(300);
    INTERPOLATED_PATCH "an interpolation qualifier beside `patch`" = Gate::desktop(110).before_desktop(420);
    INTEGER_INTERFACE "an input or output of integers" = Gate::since(130, 300).or(&[EXT_gpu_shader4]);
    STRUCT_VARYINGS "a struct between stages" = Gate::since(150, 300);
    ARRAY_ATTRIBUTES "an array as a vertex input" = Gate::desktop(150);
    DOUBLE_ATTRIBUTES "a vertex input of doubles" = Gate::desktop(410).or(&[ARB_vertex_attrib_64bit]);
    LOOSE_UNIFORMS "a uniform outside a block" = Gate::ALWAYS.not_vulkan();

    UNIFORM_BLOCKS "a uniform block" = Gate::since(140, 300).or(&[ARB_uniform_buffer_object]);
    BUFFER_BLOCKS "a buffer block" = Gate::since(430, 310).or(&[ARB_shader_storage_buffer_object]);
    IO_BLOCKS "an input or output block" = Gate::since(150, 320).or(&[
        EXT_shader_io_blocks, OES_shader_io_blocks, EXT_geometry_shader, OES_geometry_shader,
        EXT_tessellation_shader, OES_tessellation_shader,
    ]);
    BUILTIN_BLOCKS "declaring a built-in block again" = Gate::since(150, 310);
    SHARED_BLOCKS "a shared block" = Gate::extension(&[EXT_shared_memory_block]);
    BLOCK_INSTANCES "an instance name on a block" = Gate::since(150, 300).or(&[ARB_shader_storage_buffer_object]);
    REFERENCE_ARITHMETIC "arithmetic on a reference" = Gate::extension(&[EXT_buffer_reference2]);

    SWITCH "`switch`" = Gate::since(130, 300);
    TRAILING_LABEL "a label at the end of a `switch`" = Gate::desktop(440).before_desktop(460);
    FUNCTION_BODY_SCOPE "hiding a parameter in the function's body" = Gate::es(100).until_es(300);
    STRUCT_IN_HEADER "defining a struct in a function's header" = Gate::ALWAYS.until_es(300);
    // OpenGL's desktop drivers take it in every version, and shaders rely on that.
EMPTY_DECLARATION "a `;` on its own at global scope" = Gate::desktop(110).not_vulkan();
VULKAN_EMPTY_DECLARATION "a `;` on its own at global scope" = Gate::desktop(460).only_vulkan();
    INVARIANT_FRAGMENT_PRAGMA "making all of a fragment shader invariant" =
        Gate::ALWAYS.before_desktop(120).until_es(300);
    LOCAL_PROTOTYPES "declaring a function within another" = Gate::desktop(110).before_desktop(120);
    SUBROUTINES "a subroutine" = Gate::desktop(400).or(&[ARB_shader_subroutine]).not_vulkan();
    ATTRIBUTES "an attribute on a statement" = Gate::extension(&[EXT_control_flow_attributes]);
    FUNCTION_ATTRIBUTES "an attribute on a function" = Gate::extension(&[
        EXT_subgroup_uniform_control_flow, EXT_maximal_reconvergence, EXT_function_control_attributes,
    ]);
    ITERATION_ATTRIBUTES "this attribute on a loop" = Gate::extension(&[EXT_control_flow_attributes2]);
    FUNCTION_ARGUMENTS "a function as an argument" =
        Gate::extension(&[NV_cooperative_matrix2, EXT_cooperative_matrix_maintenance1]);
    WIDE_INDICES "a 64-bit index or length" = Gate::extension(&[EXT_shader_64bit_indexing]);
    STRINGS "a string" = Gate::extension(&[EXT_debug_printf, EXT_abort, EXT_spirv_intrinsics]);

    EXPLICIT_TYPES "promoting a small number to `int` or `double`" = Gate::extension(&[
        EXT_shader_explicit_arithmetic_types_int8, EXT_shader_explicit_arithmetic_types_int16,
        EXT_shader_explicit_arithmetic_types_int32, EXT_shader_explicit_arithmetic_types_int64,
        EXT_shader_explicit_arithmetic_types_float16, EXT_shader_explicit_arithmetic_types_float32,
        EXT_shader_explicit_arithmetic_types_float64,
    ]);
    INT8_ARITHMETIC "computing with 8-bit integers" = Gate::extension(&[EXT_shader_explicit_arithmetic_types_int8]);
    INT16_ARITHMETIC "computing with 16-bit integers" =
        Gate::extension(&[EXT_shader_explicit_arithmetic_types_int16, AMD_gpu_shader_int16]);
    FLOAT16_ARITHMETIC "computing with 16-bit floats" =
        Gate::extension(&[EXT_shader_explicit_arithmetic_types_float16, AMD_gpu_shader_half_float]);
}

/// The stages of a ray tracing pipeline.
pub const RAY_STAGES: &[Stage] = {
    use Stage::*;
    &[RayGeneration, Intersection, AnyHit, ClosestHit, Miss, Callable]
};

/// The stages that run in work groups.
pub const GROUP_STAGES: &[Stage] = &[Stage::Compute, Stage::Task, Stage::Mesh];

/// Where a stage exists.
pub fn stage(stage: Stage) -> Option<&'static Feature> {
    const FEATURES: [(Stage, Option<&Feature>); Stage::ALL.len()] = [
        (Stage::Vertex, None),
        (Stage::TessControl, Some(&TESSELLATION)),
        (Stage::TessEvaluation, Some(&TESSELLATION)),
        (Stage::Geometry, Some(&GEOMETRY)),
        (Stage::Fragment, None),
        (Stage::Compute, Some(&COMPUTE)),
        (Stage::Task, Some(&MESH_SHADING)),
        (Stage::Mesh, Some(&MESH_SHADING)),
        (Stage::RayGeneration, Some(&RAY_TRACING)),
        (Stage::Intersection, Some(&RAY_TRACING)),
        (Stage::AnyHit, Some(&RAY_TRACING)),
        (Stage::ClosestHit, Some(&RAY_TRACING)),
        (Stage::Miss, Some(&RAY_TRACING)),
        (Stage::Callable, Some(&RAY_TRACING)),
    ];
    FEATURES.iter().find(|row| row.0 == stage)?.1
}

/// Where a variable can have one of Vulkan's later storage classes.
pub const fn storage(storage: Storage) -> Gate {
    use Stage::*;
    const RAYS: Gate = Gate::extension(&[EXT_ray_tracing]);
    match storage {
        Storage::Payload => RAYS.stages(&[RayGeneration, ClosestHit, Miss]),
        Storage::PayloadIn => RAYS.stages(&[AnyHit, ClosestHit, Miss]),
        Storage::HitAttribute => RAYS.stages(&[Intersection, AnyHit, ClosestHit]),
        Storage::CallableData => RAYS.stages(&[RayGeneration, ClosestHit, Miss, Callable]),
        Storage::CallableDataIn => RAYS.stages(&[Callable]),
        Storage::TaskPayload => MESH_SHADING.gate.stages(&[Task, Mesh]),
        Storage::HitObjectAttribute => {
            Gate::extension(&[EXT_shader_invocation_reorder]).stages(&[RayGeneration, ClosestHit, Miss])
        }
        Storage::TileImage => Gate::extension(&[EXT_shader_tile_image]).stages(&[Fragment]),
        Storage::ResourceHeap | Storage::SamplerHeap => Gate::extension(&[EXT_structured_descriptor_heap]),
        _ => Gate::ALWAYS,
    }
}

/// Where interface blocks of this storage exist.
pub fn blocks(storage: Storage) -> &'static Feature {
    match storage {
        Storage::Uniform => &UNIFORM_BLOCKS,
        Storage::Buffer => &BUFFER_BLOCKS,
        Storage::Shared => &SHARED_BLOCKS,
        _ => &IO_BLOCKS,
    }
}

/// What it takes to compute with a small type, which a storage extension only lets a shader load and store.
pub fn arithmetic(scalar: Scalar) -> Option<&'static Feature> {
    match scalar {
        Scalar::Int8 | Scalar::Uint8 => Some(&INT8_ARITHMETIC),
        Scalar::Int16 | Scalar::Uint16 => Some(&INT16_ARITHMETIC),
        Scalar::Float16 => Some(&FLOAT16_ARITHMETIC),
        _ => None,
    }
}

/// Where the keyword of a built-in type exists.
pub fn type_gate(ty: Type) -> Gate {
    match ty {
        Type::Matrix(Scalar::Float, columns, rows) if columns != rows => NON_SQUARE_MATRICES.gate,
        Type::Matrix(Scalar::Float16, ..) => FLOAT16_ARITHMETIC.gate,
        Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix(scalar, ..) => scalar_gate(scalar),
        Type::Image(image) => image_gate(image),
        Type::Sampler | Type::ShadowSampler => Gate::VULKAN,
        Type::AtomicCounter => Gate::since(420, 310).or(&[ARB_shader_atomic_counters]).not_vulkan(),
        Type::AccelerationStructure => Gate::extension(&[EXT_ray_tracing, EXT_ray_query]),
        Type::RayQuery => Gate::extension(&[EXT_ray_query]),
        Type::HitObject => Gate::extension(&[EXT_shader_invocation_reorder]),
        Type::Attachment(_) => Gate::extension(&[EXT_shader_tile_image]),
        Type::YuvStandard => Gate::extension(&[EXT_YUV_target]),
        _ => Gate::ALWAYS,
    }
}

fn scalar_gate(scalar: Scalar) -> Gate {
    use Scalar::*;
    match scalar {
        Bool | Int | Float => Gate::ALWAYS,
        Uint => Gate::since(130, 300).or(&[EXT_gpu_shader4]),
        Double => Gate::desktop(400).or(&[
            ARB_gpu_shader_fp64,
            ARB_vertex_attrib_64bit,
            EXT_shader_explicit_arithmetic_types_float64,
        ]),
        Int64 | Uint64 => Gate::extension(&[ARB_gpu_shader_int64, EXT_shader_explicit_arithmetic_types_int64]),
        Int8 | Uint8 => Gate::extension(&[EXT_shader_explicit_arithmetic_types_int8, EXT_shader_8bit_storage]),
        Int16 | Uint16 => Gate::extension(&[
            EXT_shader_explicit_arithmetic_types_int16,
            AMD_gpu_shader_int16,
            EXT_shader_16bit_storage,
        ]),
        Float16 => Gate::extension(&[
            EXT_shader_explicit_arithmetic_types_float16,
            AMD_gpu_shader_half_float,
            EXT_shader_16bit_storage,
        ]),
        BFloat16 => Gate::extension(&[EXT_bfloat16]),
        FloatE5M2 => Gate::extension(&[EXT_float_e5m2]),
        FloatE4M3 => Gate::extension(&[EXT_float_e4m3]),
        FloatE3M2 => Gate::extension(&[EXT_float_e3m2]),
        FloatE2M3 => Gate::extension(&[EXT_float_e2m3]),
        FloatE2M1 => Gate::extension(&[EXT_float_e2m1]),
        FloatUE8M0 => Gate::extension(&[EXT_float_ue8m0]),
        FloatMxInt8 => Gate::extension(&[EXT_float_mxint8]),
        _ => Gate::NEVER,
    }
}

fn image_gate(image: Image) -> Gate {
    use Dimension::*;
    match (image.class, image.dimension) {
        (ImageClass::Combined, _) => sampler_gate(image),
        (ImageClass::Texture | ImageClass::Subpass, _) => Gate::VULKAN,
        _ if image.scalar.bits() == 64 => Gate::extension(&[EXT_shader_image_int64]),
        (_, Buffer) => Gate::since(420, 320).or(&[ARB_shader_image_load_store, EXT_texture_buffer, OES_texture_buffer]),
        (_, Cube) if image.array => Gate::since(420, 320).or(&[
            ARB_shader_image_load_store,
            EXT_texture_cube_map_array,
            OES_texture_cube_map_array,
        ]),
        (_, D2 | D3 | Cube) if !image.multisample => Gate::since(420, 310).or(&[ARB_shader_image_load_store]),
        _ => Gate::desktop(420).or(&[ARB_shader_image_load_store]),
    }
}

fn sampler_gate(Image { scalar, dimension, array, multisample, shadow, .. }: Image) -> Gate {
    use Dimension::*;
    let float = scalar == Scalar::Float;
    match dimension {
        External => {
            Gate::extension(&[OES_EGL_image_external, OES_EGL_image_external_essl3, NV_EGL_stream_consumer_external])
        }
        ExternalYuv => Gate::extension(&[EXT_YUV_target]),
        Buffer => Gate::since(140, 320).or(&[EXT_texture_buffer, OES_texture_buffer, EXT_gpu_shader4]),
        // Drivers turn ARB_texture_rectangle on by default, and shaders rely on it.
        Rect if float => Gate::desktop(110),
        Rect => Gate::desktop(140).or(&[EXT_gpu_shader4]),
        D2 if multisample && array => {
            Gate::since(150, 320).or(&[ARB_texture_multisample, OES_texture_storage_multisample_2d_array])
        }
        D2 if multisample => Gate::since(150, 310).or(&[ARB_texture_multisample]),
        Cube if array => Gate::since(400, 320).or(&[
            ARB_texture_cube_map_array,
            EXT_texture_cube_map_array,
            OES_texture_cube_map_array,
        ]),
        D1 if float && array => Gate::desktop(130).or(&[EXT_texture_array, EXT_gpu_shader4]),
        D2 if float && array => Gate::since(130, 300).or(&[EXT_texture_array, EXT_gpu_shader4]),
        D1 if float => Gate::desktop(110),
        D1 => Gate::desktop(130).or(&[EXT_gpu_shader4]),
        D2 if shadow => Gate::since(110, 300).or(&[EXT_shadow_samplers]),
        D3 if float => Gate::since(110, 300).or(&[OES_texture_3D]),
        D2 | Cube if float && !shadow => Gate::ALWAYS,
        D2 | D3 | Cube => Gate::since(130, 300).or(&[EXT_gpu_shader4]),
    }
}
