//! The capabilities, extensions and version that the live instructions of a module need.

use spirv::{Capability, Op, StorageClass};

use super::Module;
use super::instruction::Id;
use super::requirement::{Need, Requirement};
use crate::source::Span;

/// The capabilities that SPIR-V 1.0 lacks: the extension that brings them, and the least minor version.
#[rustfmt::skip]
const ORIGINS: &[(Option<&str>, u8, &[Capability])] = {
    use Capability::*;
    &[
        (None, 3, &[
            GroupNonUniform, GroupNonUniformVote, GroupNonUniformArithmetic, GroupNonUniformBallot,
            GroupNonUniformShuffle, GroupNonUniformShuffleRelative, GroupNonUniformClustered, GroupNonUniformQuad,
        ]),
        (Some("SPV_AMD_shader_image_load_store_lod"), 0, &[ImageReadWriteLodAMD]),
        (Some("SPV_AMD_texture_gather_bias_lod"), 0, &[ImageGatherBiasLodAMD]),
        (Some("SPV_ARM_cooperative_matrix_layouts"), 0, &[CooperativeMatrixLayoutsARM]),
        (Some("SPV_EXT_descriptor_heap"), 4, &[DescriptorHeapEXT]),
        (Some("SPV_EXT_float8"), 0, &[Float8EXT, Float8CooperativeMatrixEXT]),
        (Some("SPV_EXT_long_vector"), 3, &[LongVectorEXT]),
        (Some("SPV_EXT_replicated_composites"), 0, &[ReplicatedCompositesEXT]),
        (Some("SPV_EXT_shader_64bit_indexing"), 0, &[Shader64BitIndexingEXT]),
        (Some("SPV_EXT_shader_invocation_reorder"), 4, &[ShaderInvocationReorderEXT]),
        (Some("SPV_EXT_shader_tile_image"), 0, &[
            TileImageColorReadAccessEXT, TileImageDepthReadAccessEXT, TileImageStencilReadAccessEXT,
        ]),
        (Some("SPV_EXT_demote_to_helper_invocation"), 0, &[DemoteToHelperInvocation]),
        (Some("SPV_EXT_descriptor_indexing"), 0, &[
            ShaderNonUniform, RuntimeDescriptorArray, InputAttachmentArrayDynamicIndexing,
            UniformTexelBufferArrayDynamicIndexing, StorageTexelBufferArrayDynamicIndexing,
            UniformBufferArrayNonUniformIndexing, SampledImageArrayNonUniformIndexing,
            StorageBufferArrayNonUniformIndexing, StorageImageArrayNonUniformIndexing,
            InputAttachmentArrayNonUniformIndexing, UniformTexelBufferArrayNonUniformIndexing,
            StorageTexelBufferArrayNonUniformIndexing,
        ]),
        (Some("SPV_EXT_fragment_invocation_density"), 0, &[FragmentDensityEXT]),
        (Some("SPV_EXT_fragment_shader_interlock"), 0, &[FragmentShaderPixelInterlockEXT, FragmentShaderSampleInterlockEXT]),
        (Some("SPV_EXT_mesh_shader"), 4, &[MeshShadingEXT]),
        (Some("SPV_EXT_shader_atomic_float16_add"), 0, &[AtomicFloat16AddEXT]),
        (Some("SPV_EXT_shader_atomic_float_add"), 0, &[AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT]),
        (Some("SPV_EXT_shader_atomic_float_min_max"), 0, &[AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT]),
        (Some("SPV_EXT_shader_image_int64"), 0, &[Int64ImageEXT]),
        (Some("SPV_EXT_shader_stencil_export"), 0, &[StencilExportEXT]),
        (Some("SPV_EXT_shader_viewport_index_layer"), 0, &[ShaderViewportIndexLayerEXT]),
        (Some("SPV_KHR_16bit_storage"), 0, &[
            StorageBuffer16BitAccess, UniformAndStorageBuffer16BitAccess, StoragePushConstant16, StorageInputOutput16,
        ]),
        (Some("SPV_KHR_8bit_storage"), 0, &[StorageBuffer8BitAccess, UniformAndStorageBuffer8BitAccess, StoragePushConstant8]),
        (Some("SPV_KHR_bfloat16"), 0, &[BFloat16TypeKHR, BFloat16DotProductKHR, BFloat16CooperativeMatrixKHR]),
        (Some("SPV_KHR_cooperative_matrix"), 3, &[CooperativeMatrixKHR]),
        (Some("SPV_KHR_expect_assume"), 0, &[ExpectAssumeKHR]),
        (Some("SPV_KHR_integer_dot_product"), 0, &[DotProduct]),
        (Some("SPV_KHR_quad_control"), 3, &[QuadControlKHR]),
        (Some("SPV_KHR_ray_cull_mask"), 4, &[RayCullMaskKHR]),
        (Some("SPV_KHR_ray_tracing_position_fetch"), 0, &[RayTracingPositionFetchKHR, RayQueryPositionFetchKHR]),
        (Some("SPV_KHR_untyped_pointers"), 0, &[UntypedPointersKHR]),
        (Some("SPV_KHR_device_group"), 0, &[DeviceGroup]),
        (Some("SPV_KHR_fragment_shader_barycentric"), 0, &[FragmentBarycentricKHR]),
        (Some("SPV_KHR_fragment_shading_rate"), 0, &[FragmentShadingRateKHR]),
        (Some("SPV_KHR_multiview"), 0, &[MultiView]),
        (Some("SPV_KHR_physical_storage_buffer"), 0, &[PhysicalStorageBufferAddresses]),
        (Some("SPV_KHR_post_depth_coverage"), 0, &[SampleMaskPostDepthCoverage]),
        (Some("SPV_KHR_ray_query"), 0, &[RayQueryKHR]),
        (Some("SPV_KHR_ray_tracing"), 4, &[RayTracingKHR]),
        (Some("SPV_KHR_shader_ballot"), 0, &[SubgroupBallotKHR]),
        (Some("SPV_KHR_shader_clock"), 0, &[ShaderClockKHR]),
        (Some("SPV_KHR_shader_draw_parameters"), 0, &[DrawParameters]),
        (Some("SPV_KHR_subgroup_rotate"), 3, &[GroupNonUniformRotateKHR]),
        (Some("SPV_KHR_subgroup_vote"), 0, &[SubgroupVoteKHR]),
        (Some("SPV_KHR_vulkan_memory_model"), 3, &[VulkanMemoryModel, VulkanMemoryModelDeviceScope]),
        (Some("SPV_KHR_workgroup_memory_explicit_layout"), 4, &[
            WorkgroupMemoryExplicitLayoutKHR, WorkgroupMemoryExplicitLayout8BitAccessKHR,
            WorkgroupMemoryExplicitLayout16BitAccessKHR,
        ]),
        (Some("SPV_NVX_multiview_per_view_attributes"), 0, &[PerViewAttributesNV]),
        (Some("SPV_NV_cooperative_matrix2"), 6, &[
            CooperativeMatrixConversionsNV, CooperativeMatrixReductionsNV, CooperativeMatrixPerElementOperationsNV,
            CooperativeMatrixTensorAddressingNV, CooperativeMatrixBlockLoadsNV,
        ]),
        (Some("SPV_NV_ray_tracing_motion_blur"), 4, &[RayTracingMotionBlurNV]),
        (Some("SPV_NV_tensor_addressing"), 6, &[TensorAddressingNV]),
        (Some("SPV_NV_stereo_view_rendering"), 0, &[ShaderStereoViewNV]),
        (Some("SPV_NV_viewport_array2"), 0, &[ShaderViewportMaskNV]),
    ]
};

/// The 8- and 16-bit types, as bits of a set.
const INT8: u8 = 1;
const INT16: u8 = 2;
const FLOAT16: u8 = 4;
/// The floats with an encoding of their own. The capability of their type covers all but their storage.
const ENCODED8: u8 = 8;
const ENCODED16: u8 = 16;

#[derive(Default)]
struct Requirements(Vec<Requirement>);

impl Requirements {
    /// Adds a need once, with the version and extension that a capability depends on.
    fn add(&mut self, need: impl Into<Need>, span: Span) {
        let need = need.into();
        if self.0.iter().any(|known| known.need == need) {
            return;
        }
        self.0.push(Requirement { need, span });
        let Need::Capability(capability) = need else { return };
        for &(extension, version, _) in ORIGINS.iter().filter(|row| row.2.contains(&capability)) {
            self.add(Need::Version(version), span);
            if let Some(extension) = extension {
                self.add(Need::Extension(extension), span);
            }
        }
    }
}

impl Module {
    /// What the instructions that are `live` need, each once.
    pub(super) fn requirements(&self, live: &[Id], is_live: impl Fn(Id) -> bool) -> Vec<Requirement> {
        let mut found = Requirements::default();
        for &(id, Requirement { need, span }) in &self.needs {
            if is_live(id) {
                found.add(need, span);
            }
        }
        if live.iter().any(|&id| self.small_scalar(id) != 0) {
            self.require_small_types(live, &mut found);
        }
        found.0
    }

    fn small_scalar(&self, id: Id) -> u8 {
        match self.op(id) {
            Op::TypeInt if self.literal(id, 0) == 8 => INT8,
            Op::TypeInt if self.literal(id, 0) == 16 => INT16,
            Op::TypeFloat if self.literal(id, 0) == 8 => ENCODED8,
            Op::TypeFloat if self.literal(id, 0) == 16 => {
                if self.operands(id).len() == 1 {
                    FLOAT16
                } else {
                    ENCODED16
                }
            }
            _ => 0,
        }
    }

    /// 8- and 16-bit numbers that are only loaded, stored and converted in width need just a storage capability. Any
    /// other use needs `Int8`, `Int16` or `Float16` (SPIR-V 1.6, section 2.16.1).
    fn require_small_types(&self, live: &[Id], found: &mut Requirements) {
        // The small types within each type. A type comes after its parts, so one sweep does.
        let mut within = vec![0; self.instructions.len()];
        for &id in live.iter().filter(|&&id| self.type_of(id).is_none() && self.is_global(id)) {
            within[id.0 as usize] =
                self.inputs(id).fold(self.small_scalar(id), |set, part| set | within[part.0 as usize]);
        }
        let of_value = |id: Id| within[self.type_of(id).0 as usize];
        for &id in live {
            let (ty, span) = (self.type_of(id), self.instruction(id).span);
            let computed = match self.op(id) {
                Op::Variable | Op::Bitcast | Op::FunctionParameter | Op::BufferPointerEXT
                    if self.op(ty) == Op::TypePointer && of_value(id) != 0 =>
                {
                    let storage = self.storage_capabilities(ty);
                    for (capability, set) in
                        storage.into_iter().flatten().zip([INT8 | ENCODED8, INT16 | FLOAT16 | ENCODED16])
                    {
                        if of_value(id) & set != 0 {
                            found.add(capability, span);
                        }
                    }
                    if storage.is_some() { 0 } else { of_value(id) }
                }
                Op::Load if !matches!(self.op(ty), Op::TypeStruct | Op::TypeArray) => 0,
                Op::Store | Op::AccessChain | Op::ArrayLength | Op::FConvert | Op::SConvert | Op::UConvert => 0,
                Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixLoadTensorNV => of_value(id),
                _ => self.inputs(id).fold(of_value(id), |set, input| set | of_value(input)),
            };
            require_arithmetic(computed, span, found);
        }
        // A type that no storage capability covers can only be declared with the arithmetic one.
        let stored =
            live.iter().filter(|&&id| self.op(id) == Op::TypePointer).fold(0, |set, id| set | within[id.0 as usize]);
        for &id in live {
            require_arithmetic(self.small_scalar(id) & !stored, self.instruction(id).span, found);
        }
    }

    /// The capabilities for 8-bit and for 16-bit numbers behind a pointer type, if its storage class has them.
    fn storage_capabilities(&self, pointer: Id) -> Option<[Capability; 2]> {
        use Capability::*;
        Some(match StorageClass::from_u32(self.literal(pointer, 0))? {
            StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer => {
                [StorageBuffer8BitAccess, StorageBuffer16BitAccess]
            }
            StorageClass::Uniform => [UniformAndStorageBuffer8BitAccess, UniformAndStorageBuffer16BitAccess],
            StorageClass::PushConstant => [StoragePushConstant8, StoragePushConstant16],
            StorageClass::Input | StorageClass::Output => [Int8, StorageInputOutput16],
            _ => return None,
        })
    }
}

fn require_arithmetic(set: u8, span: Span, found: &mut Requirements) {
    for (bit, capability) in [(INT8, Capability::Int8), (INT16, Capability::Int16), (FLOAT16, Capability::Float16)] {
        if set & bit != 0 {
            found.add(capability, span);
        }
    }
}
