//! What `layout(...)` can say.

macro_rules! layout_keys {
    ($($group:ident { $($key:ident $name:literal)* })*) => {
        /// A layout qualifier.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum LayoutKey {
            $($(#[doc = concat!("`", $name, "`")] $key,)*)*
        }

        /// A kind of layout qualifier. `Valued` ones take a number, and `Switch` ones stand alone; in each other
        /// group, one member excludes the rest.
        #[allow(missing_docs)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum LayoutGroup {
            $($group,)*
        }

        static KEYS: &[(LayoutKey, &str, LayoutGroup)] = &[$($((LayoutKey::$key, $name, LayoutGroup::$group),)*)*];
    };
}

layout_keys! {
    Valued {
        Location "location" Component "component" Index "index" Binding "binding" Set "set" Offset "offset"
        Align "align" ConstantId "constant_id" InputAttachmentIndex "input_attachment_index" XfbBuffer "xfb_buffer"
        XfbOffset "xfb_offset" XfbStride "xfb_stride" Stream "stream" Vertices "vertices" MaxVertices "max_vertices"
        Invocations "invocations" LocalSizeX "local_size_x" LocalSizeY "local_size_y" LocalSizeZ "local_size_z"
        LocalSizeXId "local_size_x_id" LocalSizeYId "local_size_y_id" LocalSizeZId "local_size_z_id"
        NumViews "num_views" BufferReferenceAlign "buffer_reference_align" SecondaryViewOffset "secondary_view_offset"
    }
    Switch {
        PushConstant "push_constant" BufferReference "buffer_reference" OriginUpperLeft "origin_upper_left"
        PixelCenterInteger "pixel_center_integer" EarlyFragmentTests "early_fragment_tests"
        PostDepthCoverage "post_depth_coverage" PointMode "point_mode" LocalSizeVariable "local_size_variable"
        Noncoherent "noncoherent" Yuv "yuv" ViewportRelative "viewport_relative"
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
    Derivatives { DerivativeGroupQuads "derivative_group_quadsNV" DerivativeGroupLinear "derivative_group_linearNV" }
    Bindless {
        BindlessSampler "bindless_sampler" BindlessImage "bindless_image" BoundSampler "bound_sampler"
        BoundImage "bound_image"
    }
    Format {
        Rgba32f "rgba32f" Rgba16f "rgba16f" Rg32f "rg32f" Rg16f "rg16f" R11fG11fB10f "r11f_g11f_b10f" R32f "r32f"
        R16f "r16f" Rgba16 "rgba16" Rgb10A2 "rgb10_a2" Rgba8 "rgba8" Rg16 "rg16" Rg8 "rg8" R16 "r16" R8 "r8"
        Rgba16Snorm "rgba16_snorm" Rgba8Snorm "rgba8_snorm" Rg16Snorm "rg16_snorm" Rg8Snorm "rg8_snorm"
        R16Snorm "r16_snorm" R8Snorm "r8_snorm" Rgba32i "rgba32i" Rgba16i "rgba16i" Rgba8i "rgba8i" Rg32i "rg32i"
        Rg16i "rg16i" Rg8i "rg8i" R32i "r32i" R16i "r16i" R8i "r8i" R64i "r64i" Rgba32ui "rgba32ui"
        Rgba16ui "rgba16ui" Rgb10A2ui "rgb10_a2ui" Rgba8ui "rgba8ui" Rg32ui "rg32ui" Rg16ui "rg16ui" Rg8ui "rg8ui"
        R32ui "r32ui" R16ui "r16ui" R8ui "r8ui" R64ui "r64ui"
    }
}

impl LayoutKey {
    /// Every layout qualifier.
    pub fn all() -> impl Iterator<Item = LayoutKey> {
        KEYS.iter().map(|row| row.0)
    }

    /// Its name in GLSL.
    pub fn name(self) -> &'static str {
        KEYS[self as usize].1
    }

    /// Its kind.
    pub fn group(self) -> LayoutGroup {
        KEYS[self as usize].2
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
    #[inline(always)]
    pub fn entries(&self) -> &[(LayoutKey, u32)] {
        &self.0
    }
}
