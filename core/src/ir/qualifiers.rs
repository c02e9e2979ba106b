//! What qualifies a declaration.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::Layout;

/// The qualifiers of a variable, parameter, member or function result.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Qualifiers {
    /// Where it lives. A block's members have `Plain`: the storage is that of the block's variable.
    pub storage: Storage,
    /// The precision as written or, in ES and Vulkan, as the defaults give it. `None` where none applies.
    pub precision: Option<Precision>,
    /// The qualifiers that are one word. Those of a block are not repeated on its members.
    pub flags: Flags,
    /// What `layout(...)` says. A uniform or buffer block has the default packing and matrix order put in
    /// where a `layout(...) uniform;` set them, an atomic counter its offset, an output its stream and buffer.
    pub layout: Layout,
}

/// Where a variable lives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Storage {
    /// A local, a member, or a global that is private to the invocation.
    #[default]
    Plain,
    /// A `const` local or global.
    Const,
    /// A stage's input, however spelled (`in`, `attribute`, `varying`), or a parameter passed by value.
    In,
    /// A stage's output, however spelled, or an `out` parameter.
    Out,
    /// An `inout` parameter, or a fragment output that is read from the framebuffer.
    InOut,
    /// `uniform`, push constants and subroutine uniforms included.
    Uniform,
    /// `buffer`.
    Buffer,
    /// `shared`.
    Shared,
}

impl Storage {
    /// Its keyword in current GLSL.
    pub const fn keyword(self) -> &'static str {
        ["", "const", "in", "out", "inout", "uniform", "buffer", "shared"][self as usize]
    }
}

/// A precision, from low to high.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Precision {
    Low,
    Medium,
    High,
}

impl Precision {
    /// Its keyword.
    pub const fn keyword(self) -> &'static str {
        ["lowp", "mediump", "highp"][self as usize]
    }
}

/// A set of one-word qualifiers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(u32);

macro_rules! flags {
    ($($flag:ident $keyword:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit {
            $($flag,)*
        }

        impl Flags {
            $(#[doc = concat!("`", $keyword, "`")] pub const $flag: Flags = Flags(1 << Bit::$flag as u32);)*

            /// Each flag with its keyword, in an order that every version accepts ahead of the storage qualifier.
            pub const KEYWORDS: &[(Flags, &str)] = &[$((Flags::$flag, $keyword),)*];
        }
    };
}

flags! {
    PRECISE "precise" INVARIANT "invariant"
    SMOOTH "smooth" FLAT "flat" NOPERSPECTIVE "noperspective"
    EXPLICIT_AMD "__explicitInterpAMD" PER_VERTEX_EXT "pervertexEXT" PER_VERTEX_NV "pervertexNV"
    CENTROID "centroid" SAMPLE "sample" PATCH "patch"
    COHERENT "coherent" DEVICE_COHERENT "devicecoherent" QUEUE_FAMILY_COHERENT "queuefamilycoherent"
    WORKGROUP_COHERENT "workgroupcoherent" SUBGROUP_COHERENT "subgroupcoherent" NONPRIVATE "nonprivate"
    VOLATILE "volatile" RESTRICT "restrict" READONLY "readonly" WRITEONLY "writeonly"
    NONUNIFORM "nonuniformEXT" CONST_PARAMETER "const"
}

impl Flags {
    /// The empty set.
    pub const NONE: Flags = Flags(0);
    /// The interpolation qualifiers.
    pub const INTERPOLATION: Flags = Flags::range(Bit::SMOOTH, Bit::PER_VERTEX_NV);
    /// The qualifiers that give an input one element for each vertex of the primitive.
    pub const PER_VERTEX: Flags = Flags::range(Bit::PER_VERTEX_EXT, Bit::PER_VERTEX_NV);
    /// The auxiliary storage qualifiers.
    pub const AUXILIARY: Flags = Flags::range(Bit::CENTROID, Bit::PATCH);
    /// `coherent` at each of its scopes.
    pub const COHERENCE: Flags = Flags::range(Bit::COHERENT, Bit::SUBGROUP_COHERENT);
    /// The memory qualifiers.
    pub const MEMORY: Flags = Flags::range(Bit::COHERENT, Bit::WRITEONLY);

    const fn range(first: Bit, last: Bit) -> Flags {
        Flags((2 << last as u32) - (1 << first as u32))
    }

    /// Whether any of `flags` is in the set.
    #[inline(always)]
    pub const fn any(self, flags: Flags) -> bool {
        self.0 & flags.0 != 0
    }

    /// Whether the set is empty.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The keywords of the set.
    pub fn keywords(self) -> impl Iterator<Item = &'static str> {
        Self::KEYWORDS.iter().filter(move |(flag, _)| self.any(*flag)).map(|(_, keyword)| *keyword)
    }
}

impl BitOr for Flags {
    type Output = Flags;

    #[inline(always)]
    fn bitor(self, other: Flags) -> Flags {
        Flags(self.0 | other.0)
    }
}

impl BitOrAssign for Flags {
    fn bitor_assign(&mut self, other: Flags) {
        self.0 |= other.0;
    }
}

impl BitAnd for Flags {
    type Output = Flags;

    #[inline(always)]
    fn bitand(self, other: Flags) -> Flags {
        Flags(self.0 & other.0)
    }
}

impl Sub for Flags {
    type Output = Flags;

    fn sub(self, other: Flags) -> Flags {
        Flags(self.0 & !other.0)
    }
}
