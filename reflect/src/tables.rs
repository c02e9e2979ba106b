//! The tables and their look-ups. This file is compiled twice, as a module of `fixed` and of `owned`, which each say
//! what `Text`, `List` and `records!` are.
//!
//! The look-ups are `const fn`s, which can use neither iterators nor `PartialEq`: hence the loops over slice patterns.

use super::{List, Text, items, text};
use crate::same_text;
use crate::vocabulary::{
    Access, BlockKind, ImageFormat, Interpolation, Number, Packing, Precision, Stage, Stages, Type, WgpuFeature,
};

records! {
    /// The interface of a program as it is declared, over all its stages, variants and targets.
    ///
    /// Each list is in the order of first declaration.
    pub struct Reflection {
        /// The stages, in pipeline order.
        pub stages: List<StageInfo>,
        /// The vertex shader's inputs.
        pub attributes: List<Variable>,
        /// What passes between stages. An output and the input that it feeds are one entry if they are declared alike.
        pub varyings: List<Variable>,
        /// The fragment shader's outputs.
        pub outputs: List<Variable>,
        /// The uniforms outside blocks, with the samplers, images, acceleration structures, atomic counters and
        /// subroutine uniforms.
        pub uniforms: List<Variable>,
        /// The uniform and storage blocks, the push constants, the shader records, and the blocks behind references.
        pub blocks: List<Block>,
        /// The ray payloads. A `rayPayloadEXT` has `output_of`, and a `rayPayloadInEXT` has `input_of`.
        pub payloads: List<Variable>,
        /// The hit attributes. That of an intersection shader has `output_of`, and that of a hit shader `input_of`.
        pub hit_attributes: List<Variable>,
        /// The data of callable shaders. A `callableDataEXT` has `output_of`, and a `callableDataInEXT` has `input_of`.
        pub callable_data: List<Variable>,
        /// The specialization constants.
        pub specialization_constants: List<Variable>,
        /// The built-in variables and fixed-function state that are used.
        pub builtins: List<Variable>,
        /// The `std140` block into which the `wgpu` target gathers the numbers among `uniforms`, at their placements.
        pub gathered: Option<Descriptor>,
        /// The size of that block, in bytes.
        pub gathered_size: u32,
        /// What the `wgpu` target's code and layouts need of a device.
        pub wgpu_features: List<WgpuFeature>,
    }

    /// What a stage declares of itself.
    pub struct StageInfo {
        /// The stage.
        pub stage: Stage,
        /// The size of its work group, with the defaults of any specialization constants.
        /// `None` also if variants differ in it.
        pub work_group_size: Option<[u32; 3]>,
        /// What `layout(...) in;` says, as `triangles`, `invocations = 2` or `early_fragment_tests`.
        pub input_layout: List<Qualifier>,
        /// What `layout(...) out;` says, as `triangle_strip`, `max_vertices = 3` or `vertices = 4`.
        pub output_layout: List<Qualifier>,
        /// The SPIR-V version that its code needs, as major and minor, if a target is SPIR-V.
        pub spirv_version: Option<[u32; 2]>,
    }

    /// Where SPIR-V or WGSL finds a resource. Vulkan GLSL declares it; for OpenGL GLSL it is assigned.
    ///
    /// The fields from `sampler_binding` to `min_size` are what wgpu's layout says of it, and are set only with that
    /// target.
    pub struct Descriptor {
        /// The descriptor set, which wgpu calls a group.
        pub set: u32,
        /// The binding within that set.
        pub binding: u32,
        /// The binding, in the same set, of the sampler that the `wgpu` target splits from a combined one.
        pub sampler_binding: Option<u32>,
        /// If each block of an array has a binding of its own: that of the second, which the others follow.
        pub element_binding: Option<u32>,
        /// The access to a buffer or image.
        pub access: Access,
        /// Whether it is an image with atomic operations.
        pub atomic: bool,
        /// Whether it is a depth texture, or a sampler that compares.
        pub compares: bool,
        /// The fewest bytes that can be bound for a block, where WGSL asks for more than the block has.
        pub min_size: u32,
        /// Whether the call says that the buffer has a dynamic offset.
        pub dynamic_offset: bool,
        /// Whether the texture or sampler does not filter, as the call says or its use demands.
        pub unfilterable: bool,
        /// Whether the texture is only read texel by texel, so that any format will do.
        pub only_fetched: bool,
        /// The length that the call gives an array of resources which declares none.
        pub count: Option<u32>,
    }

    /// A qualifier, by its name in GLSL.
    pub struct Qualifier {
        /// Its name.
        pub name: Text,
        /// Its value, if it takes one.
        pub value: Option<u32>,
    }

    /// A variable, or a member of a struct or block.
    pub struct Variable {
        /// Its name in the source. An input or output block goes by its block name.
        pub name: Text,
        /// Its name in the output, which is the one to give to the graphics API.
        pub output_name: Text,
        /// Its type, without array dimensions.
        pub ty: Type,
        /// That type as GLSL spells it, as `vec3` or `Light`.
        pub type_name: Text,
        /// Whether that type is a struct with no name. The macro then names the Rust type after the variable.
        #[doc(hidden)]
        #[cfg_attr(feature = "serde", serde(skip))]
        pub is_anonymous_struct: bool,
        /// The lengths of its array dimensions, outermost first. A length that is left to run time is 0.
        pub array_sizes: List<u32>,
        /// Whether one of those lengths is only the default of a specialization constant or a device's limit.
        pub specializable: bool,
        /// The ids of the specialization constants that those lengths depend on.
        pub sized_by: List<u32>,
        /// The one of those whose value is the outermost length, if that is not computed.
        pub length_id: Option<u32>,
        /// Its precision, written or default. Desktop OpenGL has none unless it is written.
        pub precision: Option<Precision>,
        /// The location that the source declares.
        pub declared_location: Option<u32>,
        /// That location, or the one assigned. Attributes and outputs always have one.
        pub location: Option<u32>,
        /// The descriptor set that the source declares.
        pub set: Option<u32>,
        /// The binding that the source declares.
        pub binding: Option<u32>,
        /// Where SPIR-V code finds it, or WGSL does, if the API is Vulkan or a target is one of those.
        pub descriptor: Option<Descriptor>,
        /// The OpenGL texture unit, image unit or atomic counter binding, declared or assigned. The elements of an
        /// array, and the samplers within a struct, take the units that follow.
        pub unit: Option<u32>,
        /// The `constant_id` of a specialization constant.
        pub constant_id: Option<u32>,
        /// That id as wgpu takes it, in decimal.
        #[doc(hidden)]
        #[cfg_attr(feature = "serde", serde(skip))]
        pub pipeline_key: Text,
        /// The stage that writes a varying.
        pub output_of: Option<Stage>,
        /// The stage that reads a varying.
        pub input_of: Option<Stage>,
        /// How it is interpolated.
        pub interpolation: Interpolation,
        /// Whether it is `invariant`.
        pub invariant: bool,
        /// What its memory qualifiers allow.
        pub access: Access,
        /// An image's format.
        pub format: Option<ImageFormat>,
        /// Its other qualifiers, as `centroid`, `patch`, `component = 2`, `index = 1` or `input_attachment_index = 0`.
        pub qualifiers: List<Qualifier>,
        /// The components of its initializer: columns, elements and members one after another. A `bfloat16_t` or a
        /// smaller float is given as its bits.
        pub initializer: List<Number>,
        /// The stages that declare it. Of members, only the push constants have this.
        pub declared_in: Stages,
        /// The stages that statically use it.
        pub used_in: Stages,
        /// Where it lies in its buffer, if it is in a block or is an atomic counter.
        pub placement: Option<Placement>,
        /// The members of its struct or block.
        pub fields: List<Variable>,
    }

    /// Where a variable lies in a buffer, in bytes.
    pub struct Placement {
        /// Its distance from the start of the struct or block that holds it.
        pub offset: u32,
        /// Its size. An array whose length is left to run time has 0.
        pub size: u32,
        /// The distance between the elements of its innermost array dimension; 0 if it is no array.
        pub array_stride: u32,
        /// The distance between a matrix's columns, or its rows if it is row-major; 0 if it is no matrix.
        pub matrix_stride: u32,
        /// Whether it is a matrix that is stored row by row.
        pub row_major: bool,
    }

    /// A block whose bytes the application provides.
    pub struct Block {
        /// Its block name in the source.
        pub name: Text,
        /// Its block name in the output, which is the one to give to the graphics API.
        pub output_name: Text,
        /// Its instance name. With one, OpenGL calls a member `Block.member`; without, `member`.
        pub instance_name: Option<Text>,
        /// What holds its bytes.
        pub kind: BlockKind,
        /// The layout that it is declared with.
        pub packing: Packing,
        /// Whether its matrices are row-major unless they say otherwise.
        pub row_major: bool,
        /// The lengths of an array of blocks, outermost first. A length that is left to run time is 0.
        pub array_sizes: List<u32>,
        /// The ids of the specialization constants that those lengths depend on.
        pub sized_by: List<u32>,
        /// The one of those whose value is the outermost length, if that is not computed.
        pub length_id: Option<u32>,
        /// The descriptor set that the source declares.
        pub set: Option<u32>,
        /// The binding that the source declares.
        pub binding: Option<u32>,
        /// Where SPIR-V code finds it, or WGSL does, if the API is Vulkan or a target is one of those.
        pub descriptor: Option<Descriptor>,
        /// The OpenGL binding point, declared or assigned. The elements of an array take those that follow.
        pub unit: Option<u32>,
        /// What its memory qualifiers allow, with those that all its members have.
        pub access: Access,
        /// Its size in bytes, up to the start of its runtime array if it has one.
        pub size: u32,
        /// The stages that declare it.
        pub declared_in: Stages,
        /// The stages that statically use it.
        pub used_in: Stages,
        /// Its members.
        pub fields: List<Variable>,
    }
}

/// `iter().find`, for a `const fn`.
macro_rules! find {
    ($list:expr, |$item:ident| $test:expr) => {{
        let mut rest = items(&$list);
        loop {
            match rest {
                [] => break None,
                [$item, ..] if $test => break Some($item),
                [_, others @ ..] => rest = others,
            }
        }
    }};
}

const fn named<'a>(list: &'a List<Variable>, name: &str) -> Option<&'a Variable> {
    find!(*list, |variable| same_text(text(&variable.name), name))
}

const fn located(list: &List<Variable>, location: u32, rule: LocationRule) -> Option<&Variable> {
    find!(*list, |variable| match variable.location {
        Some(first) => first <= location && location - first < variable.locations(rule),
        None => false,
    })
}

/// How many locations a scalar, vector or matrix takes.
#[derive(Clone, Copy)]
enum LocationRule {
    /// One for each column, however wide, as an OpenGL vertex input does.
    Attribute,
    /// One or two for each column, as any other input or output does.
    InOut,
    /// One in all, as a uniform does.
    Uniform,
}

const fn product(sizes: &List<u32>) -> u32 {
    let (mut rest, mut product) = (items(sizes), 1u32);
    while let [size, others @ ..] = rest {
        (rest, product) = (others, product.saturating_mul(*size));
    }
    product
}

impl Reflection {
    /// Whether a browser can run the `wgpu` target: it needs no feature that only native wgpu has.
    pub const fn runs_in_browser(&self) -> bool {
        find!(self.wgpu_features, |feature| !feature.is_in_webgpu()).is_none()
    }

    /// What `stage` declares of itself, if the program has that stage.
    pub const fn stage(&self, stage: Stage) -> Option<&StageInfo> {
        find!(self.stages, |info| info.stage as u8 == stage as u8)
    }

    /// The attribute with this name in the source.
    pub const fn attribute(&self, name: &str) -> Option<&Variable> {
        named(&self.attributes, name)
    }

    /// The attribute that takes `location`, which may be a later column of a matrix.
    pub const fn attribute_at(&self, location: u32) -> Option<&Variable> {
        located(&self.attributes, location, LocationRule::Attribute)
    }

    /// The first varying with this name in the source.
    pub const fn varying(&self, name: &str) -> Option<&Variable> {
        named(&self.varyings, name)
    }

    /// The first varying that takes `location`.
    pub const fn varying_at(&self, location: u32) -> Option<&Variable> {
        located(&self.varyings, location, LocationRule::InOut)
    }

    /// The fragment output with this name in the source.
    pub const fn output(&self, name: &str) -> Option<&Variable> {
        named(&self.outputs, name)
    }

    /// The first fragment output that takes `location`.
    pub const fn output_at(&self, location: u32) -> Option<&Variable> {
        located(&self.outputs, location, LocationRule::InOut)
    }

    /// The uniform, sampler, image or atomic counter with this name in the source.
    pub const fn uniform(&self, name: &str) -> Option<&Variable> {
        named(&self.uniforms, name)
    }

    /// The uniform that declares `location`, for itself or for one of its elements or members.
    pub const fn uniform_at(&self, location: u32) -> Option<&Variable> {
        located(&self.uniforms, location, LocationRule::Uniform)
    }

    /// The first block with this block name in the source.
    pub const fn block(&self, name: &str) -> Option<&Block> {
        find!(self.blocks, |block| same_text(text(&block.name), name))
    }

    /// The block at a Vulkan set and binding.
    pub const fn block_at(&self, set: u32, binding: u32) -> Option<&Block> {
        find!(self.blocks, |block| matches!(&block.descriptor, Some(at) if at.set == set && at.binding == binding))
    }

    /// The push constants.
    pub const fn push_constants(&self) -> Option<&Block> {
        find!(self.blocks, |block| matches!(block.kind, BlockKind::PushConstant))
    }

    /// The first specialization constant with this name.
    pub const fn specialization_constant(&self, name: &str) -> Option<&Variable> {
        named(&self.specialization_constants, name)
    }

    /// The built-in variable with this name, if it is used.
    pub const fn builtin(&self, name: &str) -> Option<&Variable> {
        named(&self.builtins, name)
    }
}

impl Variable {
    /// Whether any stage statically uses it.
    pub const fn is_used(&self) -> bool {
        !self.used_in.is_empty()
    }

    /// How many elements it has over all its dimensions: 1 if it is no array, 0 if a length is left to run time.
    #[inline]
    pub const fn element_count(&self) -> u32 {
        product(&self.array_sizes)
    }

    /// Whether its outermost length is left to run time.
    pub const fn is_runtime_array(&self) -> bool {
        matches!(items(&self.array_sizes), [0, ..])
    }

    /// The member with this name in the source.
    pub const fn field(&self, name: &str) -> Option<&Variable> {
        named(&self.fields, name)
    }

    /// The entry of `qualifiers` with this name.
    pub const fn qualifier(&self, name: &str) -> Option<&Qualifier> {
        find!(self.qualifiers, |qualifier| same_text(text(&qualifier.name), name))
    }

    /// How many locations it takes as an OpenGL attribute: one for each column of each element.
    pub const fn location_count(&self) -> u32 {
        self.locations(LocationRule::Attribute)
    }

    const fn locations(&self, rule: LocationRule) -> u32 {
        let mut per_element = match (self.ty, self.ty.shape(), rule) {
            (Type::Struct | Type::Block, ..) => 0,
            (_, Some((_, columns, _)), LocationRule::Attribute) => columns as u32,
            (_, Some((scalar, columns, rows)), LocationRule::InOut) => columns as u32 * scalar.locations(rows),
            _ => 1,
        };
        let mut fields = items(&self.fields);
        while let [field, rest @ ..] = fields {
            per_element = per_element.saturating_add(field.locations(rule));
            fields = rest;
        }
        per_element.saturating_mul(self.element_count())
    }
}

impl Block {
    /// Whether any stage statically uses it.
    pub const fn is_used(&self) -> bool {
        !self.used_in.is_empty()
    }

    /// How many blocks it is: 1 if it is no array, 0 if a length is left to run time.
    pub const fn element_count(&self) -> u32 {
        product(&self.array_sizes)
    }

    /// The member with this name in the source.
    pub const fn field(&self, name: &str) -> Option<&Variable> {
        named(&self.fields, name)
    }

    /// Its last member, if that is an array whose length is left to run time.
    #[inline]
    pub const fn runtime_array(&self) -> Option<&Variable> {
        match items(&self.fields) {
            [.., last] if last.is_runtime_array() => Some(last),
            _ => None,
        }
    }

    /// The distance between the outermost elements of its runtime array; 0 if it has none.
    #[inline]
    pub const fn runtime_stride(&self) -> u32 {
        let Some(array @ Variable { placement: Some(placement), .. }) = self.runtime_array() else { return 0 };
        // `array_stride` is that of the innermost dimension, so it is multiplied by every length but the outermost.
        let (mut rest, mut stride) = (items(&array.array_sizes), placement.array_stride);
        while let [others @ .., size] = rest
            && !others.is_empty()
        {
            (rest, stride) = (others, stride.saturating_mul(*size));
        }
        stride
    }
}
