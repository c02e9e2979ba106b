//! The keywords and reserved words of each version.
//!
//! Words are matched as bytes, which rustc turns into a decision tree even in an unoptimized build.

use super::Extension::*;
use super::{Gate, Language, Stage, feature};
use crate::language::qualifiers::{Flags, IntrinsicKind, Precision, Storage};
use crate::language::types::{Dimension, Generic, Image, ImageClass, Scalar, Type};

/// A word with a meaning of its own.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keyword {
    Type(Type),
    Generic(Generic),
    Intrinsic(IntrinsicKind),
    Storage(StorageWord),
    Flag(Flags),
    Precision(Precision),
    Bool(bool),
    /// A value of `yuvCscStandardEXT`.
    YuvStandard,
    /// The first word of `unsigned int`.
    Unsigned,
    DefaultPrecision,
    Layout,
    Subroutine,
    Struct,
    If,
    Else,
    Switch,
    Case,
    Default,
    For,
    While,
    Do,
    Break,
    Continue,
    Return,
    Discard,
    Demote,
    Terminate,
    TerminateRay,
    IgnoreIntersection,
}

/// A storage qualifier as it is written.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageWord {
    Const,
    Attribute,
    Varying,
    /// The two words `varying out`.
    VaryingOut,
    In,
    Out,
    InOut,
    Uniform,
    Buffer,
    Shared,
    /// One of Vulkan's later storage classes, each of which has one spelling and one meaning.
    Other(Storage),
}

impl StorageWord {
    /// How it is spelled.
    pub fn text(self) -> &'static str {
        match self {
            Self::Attribute => "attribute",
            Self::Varying => "varying",
            Self::VaryingOut => "varying out",
            _ => self.storage(Stage::Vertex).keyword(),
        }
    }

    /// What it means in `stage`.
    pub fn storage(self, stage: Stage) -> Storage {
        match self {
            Self::Const => Storage::Const,
            Self::Varying if stage == Stage::Fragment => Storage::In,
            Self::Attribute | Self::In => Storage::In,
            Self::Varying | Self::VaryingOut | Self::Out => Storage::Out,
            Self::InOut => Storage::InOut,
            Self::Uniform => Storage::Uniform,
            Self::Buffer => Storage::Buffer,
            Self::Shared => Storage::Shared,
            Self::Other(storage) => storage,
        }
    }
}

/// The types that a misspelt word is compared with.
pub const COMMON_TYPES: &str = "void bool int uint float vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 mat2 mat3 mat4 \
    sampler2D sampler3D samplerCube sampler2DArray sampler2DShadow image2D";

/// What a word is in one language.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word {
    /// Free for the author's use.
    Identifier,
    /// A keyword.
    Keyword(Keyword),
    /// Neither: using it is an error.
    Reserved,
}

/// What `text` is in `language`.
pub fn classify(text: &str, language: &Language) -> Word {
    match lookup(text.as_bytes()) {
        Some((keyword, gate, _)) if language.allows(&gate) => Word::Keyword(keyword),
        Some((_, _, reserved)) if language.allows(&reserved) => Word::Reserved,
        None if reservation(text.as_bytes()).is_some_and(|gate| language.allows(&gate)) => Word::Reserved,
        _ => Word::Identifier,
    }
}

/// Where `text` is a keyword, if it is one anywhere.
pub fn gate(text: &str) -> Option<Gate> {
    lookup(text.as_bytes()).map(|(_, gate, _)| gate)
}

/// Whether `text` is a keyword or a reserved word of any version.
pub fn is_reserved(text: &str) -> bool {
    lookup(text.as_bytes()).is_some() || reservation(text.as_bytes()).is_some() || driver_reservation(text).is_some()
}

/// Whether the specification of `language`, Mesa or glslang keeps `text` from being a name there.
pub fn is_reserved_by_anyone(text: &str, language: &Language) -> bool {
    classify(text, language) != Word::Identifier || driver_reservation(text).is_some_and(|gate| language.allows(&gate))
}

/// Where Mesa or glslang refuses a word that the specification leaves free.
fn driver_reservation(text: &str) -> Option<Gate> {
    match (text, lookup(text.as_bytes())) {
        ("active" | "case" | "common" | "filter" | "partition" | "tileImageEXT", _) => Some(ALWAYS),
        ("packed" | "row_major" | "shared", _) => Some(Gate::since(140, 300)),
        ("precise", _) => Some(Gate::es(310)),
        ("devicecoherent" | "queuefamilycoherent" | "workgroupcoherent" | "subgroupcoherent", _)
        | ("shadercallcoherent" | "nonprivate" | "pervertexEXT" | "pervertexNV", _)
        | ("image1DShadow" | "image2DShadow" | "image1DArrayShadow" | "image2DArrayShadow", _) => {
            Some(Gate::since(130, 300))
        }
        // Both know most types of samplers, images and matrices in versions that do not have them.
        (_, Some((Keyword::Type(Type::Matrix(..)), ..))) => Some(ALWAYS),
        (_, Some((Keyword::Type(Type::Image(image)), ..))) => {
            matches!(image.class, ImageClass::Combined | ImageClass::Storage).then_some(ALWAYS)
        }
        _ => None,
    }
}

/// A keyword, where it is one, and where else it is reserved.
type Row = (Keyword, Gate, Gate);

const ALWAYS: Gate = Gate::ALWAYS;
const NEVER: Gate = Gate::NEVER;
const ES_300: Gate = Gate::es(300);

fn lookup(text: &[u8]) -> Option<Row> {
    statement_word(text).or_else(|| qualifier_word(text)).or_else(|| type_word(text)).or_else(|| spirv_word(text))
}

fn statement_word(text: &[u8]) -> Option<Row> {
    use Keyword::*;
    Some(match text {
        b"if" => (If, ALWAYS, NEVER),
        b"else" => (Else, ALWAYS, NEVER),
        b"for" => (For, ALWAYS, NEVER),
        b"while" => (While, ALWAYS, NEVER),
        b"do" => (Do, ALWAYS, NEVER),
        b"break" => (Break, ALWAYS, NEVER),
        b"continue" => (Continue, ALWAYS, NEVER),
        b"return" => (Return, ALWAYS, NEVER),
        b"discard" => (Discard, ALWAYS, NEVER),
        b"struct" => (Struct, ALWAYS, NEVER),
        b"true" => (Bool(true), ALWAYS, NEVER),
        b"false" => (Bool(false), ALWAYS, NEVER),
        b"switch" => (Switch, feature::SWITCH.gate, ALWAYS),
        b"case" => (Case, feature::SWITCH.gate, NEVER),
        b"default" => (Default, feature::SWITCH.gate, ALWAYS),
        b"precision" => (DefaultPrecision, feature::PRECISION.gate, Gate::desktop(120)),
        b"demote" => (Demote, Gate::extension(&[EXT_demote_to_helper_invocation]), NEVER),
        b"terminateInvocation" => (Terminate, Gate::extension(&[EXT_terminate_invocation]), NEVER),
        b"unsigned" => (Unsigned, Gate::extension(&[EXT_gpu_shader4]), ALWAYS),
        b"itu_601" | b"itu_601_full_range" | b"itu_709" => (YuvStandard, YUV, NEVER),
        _ => return None,
    })
}

const YUV: Gate = Gate::extension(&[EXT_YUV_target]);

fn qualifier_word(text: &[u8]) -> Option<Row> {
    use Keyword::{Flag, Storage};
    const MEMORY: Gate = Gate::since(420, 310).or(&[ARB_shader_image_load_store, ARB_shader_storage_buffer_object]);
    const SCOPED: Gate = Gate::extension(&[KHR_memory_scope_semantics]);
    const OLD_STORAGE: Gate = ALWAYS.until_es(300);
    let precision = |precision| (Keyword::Precision(precision), feature::PRECISION.gate, Gate::desktop(120));
    Some(match text {
        b"const" => (Storage(StorageWord::Const), ALWAYS, NEVER),
        b"in" => (Storage(StorageWord::In), ALWAYS, NEVER),
        b"out" => (Storage(StorageWord::Out), ALWAYS, NEVER),
        b"inout" => (Storage(StorageWord::InOut), ALWAYS, NEVER),
        b"uniform" => (Storage(StorageWord::Uniform), ALWAYS, NEVER),
        b"attribute" => (Storage(StorageWord::Attribute), OLD_STORAGE, ALWAYS),
        b"varying" => (Storage(StorageWord::Varying), OLD_STORAGE, ALWAYS),
        b"buffer" => (Storage(StorageWord::Buffer), feature::BUFFER_BLOCKS.gate, NEVER),
        b"shared" => (Storage(StorageWord::Shared), Gate::since(430, 310).or(&[ARB_compute_shader]), NEVER),
        b"lowp" => precision(Precision::Low),
        b"mediump" => precision(Precision::Medium),
        b"highp" => precision(Precision::High),
        b"layout" => (Keyword::Layout, feature::LAYOUT.gate, NEVER),
        b"subroutine" => (Keyword::Subroutine, feature::SUBROUTINES.gate, Gate::since(400, 300)),
        b"invariant" => (Flag(Flags::INVARIANT), Gate::since(120, 100), NEVER),
        b"precise" => {
            let gate = Gate::since(400, 320).or(&[ARB_gpu_shader5, EXT_gpu_shader5, OES_gpu_shader5]);
            (Flag(Flags::PRECISE), gate, Gate::es(310))
        }
        b"centroid" => (Flag(Flags::CENTROID), Gate::since(120, 300).or(&[EXT_gpu_shader4]), NEVER),
        b"smooth" => (Flag(Flags::SMOOTH), Gate::since(130, 300), NEVER),
        b"flat" => (Flag(Flags::FLAT), Gate::since(130, 300).or(&[EXT_gpu_shader4]), Gate::es(100)),
        b"noperspective" => {
            let gate = Gate::desktop(130).or(&[EXT_gpu_shader4, NV_shader_noperspective_interpolation]);
            (Flag(Flags::NOPERSPECTIVE), gate, ES_300)
        }
        b"sample" => {
            let gate = Gate::since(400, 320).or(&[ARB_gpu_shader5, OES_shader_multisample_interpolation]);
            (Flag(Flags::SAMPLE), gate, ES_300)
        }
        b"patch" => (Flag(Flags::PATCH), feature::TESSELLATION.gate, ES_300),
        b"coherent" => (Flag(Flags::COHERENT), MEMORY, ES_300),
        b"volatile" => (Flag(Flags::VOLATILE), MEMORY, ALWAYS),
        b"restrict" => (Flag(Flags::RESTRICT), MEMORY, ES_300),
        b"readonly" => (Flag(Flags::READONLY), MEMORY, ES_300),
        b"writeonly" => (Flag(Flags::WRITEONLY), MEMORY, ES_300),
        b"devicecoherent" => (Flag(Flags::DEVICE_COHERENT), SCOPED, NEVER),
        b"queuefamilycoherent" => (Flag(Flags::QUEUE_FAMILY_COHERENT), SCOPED, NEVER),
        b"workgroupcoherent" => (Flag(Flags::WORKGROUP_COHERENT), SCOPED, NEVER),
        b"subgroupcoherent" => (Flag(Flags::SUBGROUP_COHERENT), SCOPED, NEVER),
        b"nonprivate" => (Flag(Flags::NONPRIVATE), SCOPED, NEVER),
        b"nonuniformEXT" => (Flag(Flags::NONUNIFORM), Gate::extension(&[EXT_nonuniform_qualifier]), NEVER),
        b"pervertexEXT" => (Flag(Flags::PER_VERTEX_EXT), Gate::extension(&[EXT_fragment_shader_barycentric]), NEVER),
        b"pervertexNV" => (Flag(Flags::PER_VERTEX_NV), Gate::extension(&[NV_fragment_shader_barycentric]), NEVER),
        b"__explicitInterpAMD" => {
            (Flag(Flags::EXPLICIT_AMD), Gate::extension(&[AMD_shader_explicit_vertex_parameter]), NEVER)
        }
        _ => return None,
    })
}

/// The keywords of the extensions that only SPIR-V can express.
fn spirv_word(text: &[u8]) -> Option<Row> {
    const INTRINSICS: Gate = Gate::extension(&[EXT_spirv_intrinsics]);
    const RAYS: Gate = Gate::extension(&[EXT_ray_tracing]);
    const TENSORS: Gate = Gate::extension(&[NV_cooperative_matrix2]);
    let storage =
        |storage| (Keyword::Storage(StorageWord::Other(storage)), feature::storage(storage).stages(Stage::ALL));
    let ty = |ty| (Keyword::Type(ty), feature::type_gate(ty));
    let (keyword, gate) = match text {
        b"rayPayloadEXT" => storage(Storage::Payload),
        b"rayPayloadInEXT" => storage(Storage::PayloadIn),
        b"hitAttributeEXT" => storage(Storage::HitAttribute),
        b"callableDataEXT" => storage(Storage::CallableData),
        b"callableDataInEXT" => storage(Storage::CallableDataIn),
        b"hitObjectAttributeEXT" => storage(Storage::HitObjectAttribute),
        b"taskPayloadSharedEXT" => storage(Storage::TaskPayload),
        b"tileImageEXT" => storage(Storage::TileImage),
        b"resourceheap" => storage(Storage::ResourceHeap),
        b"samplerheap" => storage(Storage::SamplerHeap),
        b"accelerationStructureEXT" => ty(Type::AccelerationStructure),
        b"rayQueryEXT" => ty(Type::RayQuery),
        b"hitObjectEXT" => ty(Type::HitObject),
        b"attachmentEXT" => ty(Type::Attachment(Scalar::Float)),
        b"iattachmentEXT" => ty(Type::Attachment(Scalar::Int)),
        b"uattachmentEXT" => ty(Type::Attachment(Scalar::Uint)),
        b"vector" => (Keyword::Generic(Generic::Vector), Gate::extension(&[EXT_long_vector])),
        b"coopmat" => (Keyword::Generic(Generic::CooperativeMatrix), Gate::extension(&[KHR_cooperative_matrix])),
        b"tensorLayoutNV" => (Keyword::Generic(Generic::TensorLayout), TENSORS),
        b"tensorViewNV" => (Keyword::Generic(Generic::TensorView), TENSORS),
        b"terminateRayEXT" => (Keyword::TerminateRay, RAYS),
        b"ignoreIntersectionEXT" => (Keyword::IgnoreIntersection, RAYS),
        b"shadercallcoherent" => (Keyword::Flag(Flags::SHADER_CALL_COHERENT), RAYS),
        b"nontemporal" => (Keyword::Flag(Flags::NONTEMPORAL), Gate::extension(&[EXT_nontemporal_keyword])),
        b"perprimitiveEXT" => (Keyword::Flag(Flags::PER_PRIMITIVE), feature::MESH_SHADING.gate),
        b"spirv_by_reference" => (Keyword::Flag(Flags::BY_REFERENCE), INTRINSICS),
        b"spirv_literal" => (Keyword::Flag(Flags::LITERAL), INTRINSICS),
        [b's', b'p', b'i', b'r', b'v', b'_', ..] => {
            (Keyword::Intrinsic(IntrinsicKind::KEYWORDS.iter().find(|row| row.1.as_bytes() == text)?.0), INTRINSICS)
        }
        [b'b', b'f', ..] | [b'f', .., b'_', b't'] | [b'f', .., b'v', b'e', b'c', _] => {
            ty(Scalar::ALL.iter().filter(|scalar| scalar.is_compact_float()).find_map(|&scalar| {
                let (name, prefix) = scalar.spelling();
                let vector = || shaped(scalar, text.strip_prefix(prefix.as_bytes())?);
                (text == name.as_bytes()).then_some(Type::Scalar(scalar)).or_else(vector)
            })?)
        }
        _ => return None,
    };
    Some((keyword, gate, NEVER))
}

/// Where a word that is nowhere a keyword is reserved.
fn reservation(text: &[u8]) -> Option<Gate> {
    Some(match text {
        b"asm" | b"class" | b"union" | b"enum" | b"typedef" | b"template" | b"this" | b"goto" | b"inline"
        | b"noinline" | b"public" | b"static" | b"extern" | b"external" | b"interface" | b"long" | b"short"
        | b"half" | b"fixed" | b"input" | b"output" | b"sizeof" | b"cast" | b"namespace" | b"using" => ALWAYS,
        b"sampler3DRect" | [b'h' | b'f', b'v', b'e', b'c', b'2'..=b'4'] => ALWAYS,
        b"superp" => Gate::since(130, 100),
        b"common" | b"partition" | b"active" | b"filter" => Gate::since(130, 300),
        b"resource" => Gate::since(420, 300),
        b"packed" => ALWAYS.until_es(300).before_desktop(140),
        b"row_major" => Gate::desktop(130).before_desktop(140),
        b"image1DShadow" | b"image2DShadow" | b"image1DArrayShadow" | b"image2DArrayShadow" => {
            Gate::desktop(130).before_desktop(420)
        }
        _ => return None,
    })
}

fn type_word(text: &[u8]) -> Option<Row> {
    const EXPLICIT_32: Gate =
        Gate::extension(&[EXT_shader_explicit_arithmetic_types_int32, EXT_shader_explicit_arithmetic_types_float32]);
    const EXPLICIT_64: Gate = Gate::extension(&[EXT_shader_explicit_arithmetic_types_float64]);
    let alias = |ty, gate| Some((Keyword::Type(ty), gate, NEVER));
    let ty = match text {
        b"void" => Type::Void,
        b"bool" => Type::BOOL,
        b"int" => Type::INT,
        b"uint" => Type::UINT,
        b"float" => Type::FLOAT,
        b"double" => Type::Scalar(Scalar::Double),
        b"int8_t" => Type::Scalar(Scalar::Int8),
        b"uint8_t" => Type::Scalar(Scalar::Uint8),
        b"int16_t" => Type::Scalar(Scalar::Int16),
        b"uint16_t" => Type::Scalar(Scalar::Uint16),
        b"int64_t" => Type::Scalar(Scalar::Int64),
        b"uint64_t" => Type::Scalar(Scalar::Uint64),
        b"float16_t" => Type::Scalar(Scalar::Float16),
        b"sampler" => Type::Sampler,
        b"samplerShadow" => Type::ShadowSampler,
        b"atomic_uint" => Type::AtomicCounter,
        b"yuvCscStandardEXT" => Type::YuvStandard,
        b"samplerExternalOES" => external(Dimension::External),
        b"__samplerExternal2DY2YEXT" => external(Dimension::ExternalYuv),
        b"int32_t" => return alias(Type::INT, EXPLICIT_32),
        b"uint32_t" => return alias(Type::UINT, EXPLICIT_32),
        b"float32_t" => return alias(Type::FLOAT, EXPLICIT_32),
        b"float64_t" => return alias(Type::Scalar(Scalar::Double), EXPLICIT_64),
        [b'i', b'3', b'2', rest @ ..] => return alias(shaped(Scalar::Int, rest)?, EXPLICIT_32),
        [b'u', b'3', b'2', rest @ ..] => return alias(shaped(Scalar::Uint, rest)?, EXPLICIT_32),
        [b'f', b'3', b'2', rest @ ..] => return alias(shaped(Scalar::Float, rest)?, EXPLICIT_32),
        [b'f', b'6', b'4', rest @ ..] => return alias(shaped(Scalar::Double, rest)?, EXPLICIT_64),
        [b'm', b'a', b't', _, b'x', _] => {
            return alias(shaped(Scalar::Float, text)?, feature::NON_SQUARE_MATRICES.gate);
        }
        _ => {
            let (scalar, rest) = split_scalar(text);
            shaped(scalar, rest).or_else(|| image(scalar, rest))?
        }
    };
    Some((Keyword::Type(ty), feature::type_gate(ty), type_reservation(ty)))
}

fn split_scalar(text: &[u8]) -> (Scalar, &[u8]) {
    match text {
        [b'i', b'm', ..] => (Scalar::Float, text),
        [b'i', b'8', rest @ ..] => (Scalar::Int8, rest),
        [b'u', b'8', rest @ ..] => (Scalar::Uint8, rest),
        [b'i', b'1', b'6', rest @ ..] => (Scalar::Int16, rest),
        [b'u', b'1', b'6', rest @ ..] => (Scalar::Uint16, rest),
        [b'f', b'1', b'6', rest @ ..] => (Scalar::Float16, rest),
        [b'i', b'6', b'4', rest @ ..] => (Scalar::Int64, rest),
        [b'u', b'6', b'4', rest @ ..] => (Scalar::Uint64, rest),
        [b'i', rest @ ..] => (Scalar::Int, rest),
        [b'u', rest @ ..] => (Scalar::Uint, rest),
        [b'b', rest @ ..] => (Scalar::Bool, rest),
        [b'd', rest @ ..] => (Scalar::Double, rest),
        _ => (Scalar::Float, text),
    }
}

fn shaped(scalar: Scalar, text: &[u8]) -> Option<Type> {
    match *text {
        [b'v', b'e', b'c', size @ b'2'..=b'4'] => Some(Type::Vector(scalar, size - b'0')),
        _ if !scalar.is_float() || scalar.is_compact_float() => None,
        [b'm', b'a', b't', size @ b'2'..=b'4'] => Some(Type::Matrix(scalar, size - b'0', size - b'0')),
        [b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'] => {
            Some(Type::Matrix(scalar, columns - b'0', rows - b'0'))
        }
        _ => None,
    }
}

fn external(dimension: Dimension) -> Type {
    let (class, scalar) = (ImageClass::Combined, Scalar::Float);
    Type::Image(Image { class, scalar, dimension, array: false, multisample: false, shadow: false })
}

fn image(scalar: Scalar, mut text: &[u8]) -> Option<Type> {
    use {Dimension::*, ImageClass::*};
    let class = match text {
        [b's', b'a', ..] => Combined,
        [b't', b'e', ..] => Texture,
        [b'i', b'm', ..] => Storage,
        [b's', b'u', ..] => Subpass,
        _ => return None,
    };
    let mut eat = |part: &str| text.strip_prefix(part.as_bytes()).map(|rest| text = rest).is_some();
    if !eat(class.spelling()) {
        return None;
    }
    let dimension = match class {
        Subpass => D2,
        _ => [Rect, D1, D2, D3, Cube, Buffer].into_iter().find(|dimension| eat(dimension.spelling()))?,
    };
    let (multisample, array, shadow) = (eat("MS"), eat("Array"), eat("Shadow"));
    let exists = text.is_empty()
        && (matches!(scalar, Scalar::Float | Scalar::Int | Scalar::Uint)
            || class == Storage && matches!(scalar, Scalar::Int64 | Scalar::Uint64))
        && (!multisample || dimension == D2)
        && (!array || matches!(dimension, D1 | D2 | Cube) && class != Subpass)
        && (!shadow
            || class == Combined && scalar == Scalar::Float && !multisample && !matches!(dimension, D3 | Buffer));
    exists.then_some(Type::Image(Image { class, scalar, dimension, array, multisample, shadow }))
}

/// Where the keyword of a type is reserved while the type does not exist.
fn type_reservation(ty: Type) -> Gate {
    use {Dimension::*, ImageClass::*};
    match ty {
        Type::Scalar(Scalar::Double) | Type::Vector(Scalar::Double, _) => ALWAYS,
        Type::Matrix(Scalar::Double, ..) => Gate::es(310),
        Type::AtomicCounter => Gate::since(420, 300),
        Type::Image(image) if image.scalar.bits() == 32 => match (image.class, image.dimension) {
            (Combined, D1 | D2 | D3 | Rect) if image.scalar == Scalar::Float && !image.array && !image.multisample => {
                ALWAYS
            }
            (Combined, Buffer) if image.scalar == Scalar::Float => Gate::since(130, 300),
            (Combined, D1 | D2 | Rect | Buffer) => ES_300,
            (Combined, Cube) if image.array => Gate::es(310),
            (Storage, _) if image.multisample || image.dimension == Rect => Gate::es(310),
            (Storage, Cube) if image.array => Gate::es(310),
            (Storage, _) => Gate::since(130, 300),
            _ => NEVER,
        },
        _ => NEVER,
    }
}

/// The most characters that an identifier or a macro's name may have. Desktop GLSL lets a compiler take any length.
pub fn max_name_length(language: &Language) -> usize {
    match (language.api, language.version.number) {
        (super::Api::WebGl, 100) => 256,
        _ if language.is_es() => 1024,
        _ => usize::MAX,
    }
}

/// Whether `text` starts as the names do that WebGL keeps for itself.
pub fn has_webgl_prefix(text: &str) -> bool {
    text.strip_prefix('_').unwrap_or(text).starts_with("webgl_")
}
