//! The formats of storage images.

use core::fmt;

use super::number::Scalar;
use super::plain_enums::plain_enums;

/// Each row is a format, its qualifier, the component type of its texels, and OpenGL's number for it.
macro_rules! formats {
    ($($format:ident $name:literal $scalar:ident $gl:expr;)*) => {
        plain_enums! {
            /// The format that a storage image declares.
            #[non_exhaustive]
            pub enum ImageFormat {
                $(#[doc = $name] #[cfg_attr(feature = "serde", serde(rename = $name))] $format,)*
            }
        }

        impl ImageFormat {
            /// Its qualifier in GLSL, as `rgba8`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$format => $name,)* }
            }

            /// The component type that a shader reads and writes.
            pub const fn scalar(self) -> Scalar {
                match self { $(Self::$format => Scalar::$scalar,)* }
            }

            /// OpenGL's internal format, as `GL_RGBA8`, if it has one.
            pub const fn gl_format(self) -> Option<u32> {
                match self { $(Self::$format => $gl,)* }
            }
        }
    };
}

formats! {
    Rgba32f "rgba32f" Float Some(0x8814);
    Rgba16f "rgba16f" Float Some(0x881A);
    Rg32f "rg32f" Float Some(0x8230);
    Rg16f "rg16f" Float Some(0x822F);
    R11fG11fB10f "r11f_g11f_b10f" Float Some(0x8C3A);
    R32f "r32f" Float Some(0x822E);
    R16f "r16f" Float Some(0x822D);
    Rgba16 "rgba16" Float Some(0x805B);
    Rgb10A2 "rgb10_a2" Float Some(0x8059);
    Rgba8 "rgba8" Float Some(0x8058);
    Rg16 "rg16" Float Some(0x822C);
    Rg8 "rg8" Float Some(0x822B);
    R16 "r16" Float Some(0x822A);
    R8 "r8" Float Some(0x8229);
    Rgba16Snorm "rgba16_snorm" Float Some(0x8F9B);
    Rgba8Snorm "rgba8_snorm" Float Some(0x8F97);
    Rg16Snorm "rg16_snorm" Float Some(0x8F99);
    Rg8Snorm "rg8_snorm" Float Some(0x8F95);
    R16Snorm "r16_snorm" Float Some(0x8F98);
    R8Snorm "r8_snorm" Float Some(0x8F94);
    Rgba32i "rgba32i" Int Some(0x8D82);
    Rgba16i "rgba16i" Int Some(0x8D88);
    Rgba8i "rgba8i" Int Some(0x8D8E);
    Rg32i "rg32i" Int Some(0x823B);
    Rg16i "rg16i" Int Some(0x8239);
    Rg8i "rg8i" Int Some(0x8237);
    R32i "r32i" Int Some(0x8235);
    R16i "r16i" Int Some(0x8233);
    R8i "r8i" Int Some(0x8231);
    R64i "r64i" Int64 None;
    Rgba32ui "rgba32ui" Uint Some(0x8D70);
    Rgba16ui "rgba16ui" Uint Some(0x8D76);
    Rgb10A2ui "rgb10_a2ui" Uint Some(0x906F);
    Rgba8ui "rgba8ui" Uint Some(0x8D7C);
    Rg32ui "rg32ui" Uint Some(0x823C);
    Rg16ui "rg16ui" Uint Some(0x823A);
    Rg8ui "rg8ui" Uint Some(0x8238);
    R32ui "r32ui" Uint Some(0x8236);
    R16ui "r16ui" Uint Some(0x8234);
    R8ui "r8ui" Uint Some(0x8232);
    R64ui "r64ui" Uint64 None;
}

/// Writes its [`name`](Self::name).
impl fmt::Display for ImageFormat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
