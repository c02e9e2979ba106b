//! What `layout(...)` can say.

use glasswing_reflect::vocabulary::ImageFormat;

macro_rules! layout_keys {
    ($($group:ident { $($key:ident $name:literal)* })*) => {
        /// A layout qualifier.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum LayoutKey {
            $($(#[doc = concat!("`", $name, "`")] $key,)*)*
            /// The format of an image.
            Format(ImageFormat),
        }

        /// A kind of layout qualifier. `Valued` ones take a number, and `Switch` ones stand alone; in each other
        /// group, one member excludes the rest.
        #[allow(missing_docs)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum LayoutGroup {
            $($group,)*
            Format,
        }

        impl LayoutKey {
            /// Every layout qualifier.
            pub fn all() -> impl Iterator<Item = LayoutKey> {
                const PLAIN: &[LayoutKey] = &[$($(LayoutKey::$key,)*)*];
                PLAIN.iter().copied().chain(ImageFormat::ALL.iter().copied().map(LayoutKey::Format))
            }

            /// Its name in GLSL.
            pub fn name(self) -> &'static str {
                match self {
                    $($(Self::$key => $name,)*)*
                    Self::Format(format) => format.name(),
                }
            }

            /// Its kind.
            pub fn group(self) -> LayoutGroup {
                match self {
                    $($(Self::$key)|* => LayoutGroup::$group,)*
                    Self::Format(_) => LayoutGroup::Format,
                }
            }
        }
    };
}

layout_keys! {
    Valued {
        Location "location" Component "component" Index "index" Binding "binding" Set "set" Offset "offset"
        Align "align" ConstantId "constant_id" InputAttachmentIndex "input_attachment_index" XfbBuffer "xfb_buffer"
        XfbOffset "xfb_offset" XfbStride "xfb_stride" Stream "stream" Vertices "vertices" MaxVertices "max_vertices"
        MaxPrimitives "max_primitives"
        Invocations "invocations" LocalSizeX "local_size_x" LocalSizeY "local_size_y" LocalSizeZ "local_size_z"
        LocalSizeXId "local_size_x_id" LocalSizeYId "local_size_y_id" LocalSizeZId "local_size_z_id"
        NumViews "num_views" BufferReferenceAlign "buffer_reference_align" SecondaryViewOffset "secondary_view_offset"
        DescriptorStride "descriptor_stride" DescriptorSize "descriptor_size" HeapOffset "heap_offset"
    }
    Switch {
        ShaderRecord "shaderRecordEXT" PushConstant "push_constant" BufferReference "buffer_reference" OriginUpperLeft "origin_upper_left"
        PixelCenterInteger "pixel_center_integer" EarlyFragmentTests "early_fragment_tests"
        PostDepthCoverage "post_depth_coverage" PointMode "point_mode" LocalSizeVariable "local_size_variable"
        Noncoherent "noncoherent" Yuv "yuv" ViewportRelative "viewport_relative"
        DescriptorHeap "descriptor_heap" BufferType "buffer_type" PrimitiveCulling "primitive_culling"
        FullQuads "full_quads" QuadDerivatives "quad_derivatives"
        NonCoherentColorRead "non_coherent_color_attachment_readEXT"
        NonCoherentDepthRead "non_coherent_depth_attachment_readEXT"
        NonCoherentStencilRead "non_coherent_stencil_attachment_readEXT"
        BlendSupportMultiply "blend_support_multiply" BlendSupportScreen "blend_support_screen"
        BlendSupportOverlay "blend_support_overlay" BlendSupportDarken "blend_support_darken"
        BlendSupportLighten "blend_support_lighten" BlendSupportColordodge "blend_support_colordodge"
        BlendSupportColorburn "blend_support_colorburn" BlendSupportHardlight "blend_support_hardlight"
        BlendSupportSoftlight "blend_support_softlight" BlendSupportDifference "blend_support_difference"
        BlendSupportExclusion "blend_support_exclusion" BlendSupportHslHue "blend_support_hsl_hue"
        BlendSupportHslSaturation "blend_support_hsl_saturation" BlendSupportHslColor "blend_support_hsl_color"
        BlendSupportHslLuminosity "blend_support_hsl_luminosity"
        BlendSupportAllEquations "blend_support_all_equations"
    }
    Packing { Shared "shared" Packed "packed" Std140 "std140" Std430 "std430" Scalar "scalar" }
    MatrixOrder { RowMajor "row_major" ColumnMajor "column_major" }
    Primitive {
        Points "points" Lines "lines" LinesAdjacency "lines_adjacency" Triangles "triangles"
        TrianglesAdjacency "triangles_adjacency" LineStrip "line_strip" TriangleStrip "triangle_strip" Quads "quads"
        Isolines "isolines"
    }
    Spacing {
        EqualSpacing "equal_spacing" FractionalEvenSpacing "fractional_even_spacing"
        FractionalOddSpacing "fractional_odd_spacing"
    }
    Winding { Cw "cw" Ccw "ccw" }
    Depth { DepthAny "depth_any" DepthGreater "depth_greater" DepthLess "depth_less" DepthUnchanged "depth_unchanged" }
    Interlock {
        PixelInterlockOrdered "pixel_interlock_ordered" PixelInterlockUnordered "pixel_interlock_unordered"
        SampleInterlockOrdered "sample_interlock_ordered" SampleInterlockUnordered "sample_interlock_unordered"
    }
    Derivatives {
        DerivativeGroupQuadsNV "derivative_group_quadsNV" DerivativeGroupLinearNV "derivative_group_linearNV"
        DerivativeGroupQuads "derivative_group_quadsKHR" DerivativeGroupLinear "derivative_group_linearKHR"
    }
    Bindless {
        BindlessSampler "bindless_sampler" BindlessImage "bindless_image" BoundSampler "bound_sampler"
        BoundImage "bound_image"
    }
}

impl LayoutKey {
    /// The size of a work group along each axis.
    pub const LOCAL_SIZES: [LayoutKey; 3] = [Self::LocalSizeX, Self::LocalSizeY, Self::LocalSizeZ];
    /// The specialization constant that overrides each of those.
    pub const LOCAL_SIZE_IDS: [LayoutKey; 3] = [Self::LocalSizeXId, Self::LocalSizeYId, Self::LocalSizeZId];

    /// Its text within `layout(...)`, with `value` if it takes one.
    pub fn spell(self, value: u32) -> String {
        if self.group() == LayoutGroup::Valued { format!("{} = {value}", self.name()) } else { self.name().into() }
    }

    /// Whether setting this key replaces `other`.
    pub fn replaces(self, other: LayoutKey) -> bool {
        match self.group() {
            LayoutGroup::Valued | LayoutGroup::Switch => self == other,
            group => group == other.group(),
        }
    }
}

/// A set of layout qualifiers with their values. A key that takes no value has 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout(Vec<(LayoutKey, u32)>);

impl Layout {
    /// The value of `key`, if it is set.
    pub fn get(&self, key: LayoutKey) -> Option<u32> {
        self.0.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    /// Whether `key` is set.
    pub fn has(&self, key: LayoutKey) -> bool {
        self.get(key).is_some()
    }

    /// The member of `group` that is set.
    pub fn choice(&self, group: LayoutGroup) -> Option<LayoutKey> {
        self.0.iter().map(|entry| entry.0).find(|key| key.group() == group)
    }

    /// The set and the binding, if there is a binding.
    #[cfg(feature = "wgsl")]
    pub fn descriptor(&self) -> Option<(u32, u32)> {
        Some((self.get(LayoutKey::Set).unwrap_or(0), self.get(LayoutKey::Binding)?))
    }

    /// Whether it is that of a block which declares a type, and no variable.
    pub fn declares_type(&self) -> bool {
        self.has(LayoutKey::BufferReference) || self.has(LayoutKey::BufferType)
    }

    /// Whether it is that of a uniform or buffer which is in no descriptor set.
    pub fn is_unbound(&self) -> bool {
        [LayoutKey::PushConstant, LayoutKey::ShaderRecord, LayoutKey::DescriptorHeap].iter().any(|&key| self.has(key))
    }

    /// The format of an image, if it is set.
    pub fn format(&self) -> Option<ImageFormat> {
        self.0.iter().find_map(|entry| if let LayoutKey::Format(format) = entry.0 { Some(format) } else { None })
    }

    /// Sets `key`, in place of what it excludes.
    pub fn set(&mut self, key: LayoutKey, value: u32) {
        self.0.retain(|entry| !key.replaces(entry.0));
        self.0.insert(self.0.partition_point(|entry| entry.0 < key), (key, value));
    }

    /// Clears `key`, and returns the value that it had.
    pub fn remove(&mut self, key: LayoutKey) -> Option<u32> {
        self.0.iter().position(|entry| entry.0 == key).map(|index| self.0.remove(index).1)
    }

    /// What is set, in the order of the keys.
    pub fn entries(&self) -> &[(LayoutKey, u32)] {
        &self.0
    }
}
