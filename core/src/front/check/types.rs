//! Building array and struct types, and measuring them (GLSL 4.60, sections 4.1.8 and 4.1.9).

use super::scope::Symbol;
use super::type_info::{Contents, TypeInfo};
use super::{Checker, Declarator, Ident};
use crate::diagnostics::catalogue::check as code;
use crate::diagnostics::catalogue::preprocess::TOO_LARGE;
use crate::ir::*;
use crate::language::builtins::BuiltinVariable;
use crate::language::feature::Feature;
use crate::language::{Api, DeclarationKind, Extension, feature, keyword};
use crate::limits;
use crate::source::{Name, Span};

/// The members of a struct with more than this many are found through a hash map.
const LONGEST_SEARCHED: usize = 32;

impl Checker<'_, '_> {
    #[inline(always)]
    pub(super) fn contents(&self, ty: Type) -> Contents {
        match ty {
            Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix(scalar, ..) => Contents::of_scalar(scalar),
            _ => self.measure(ty).contents,
        }
    }

    pub(super) fn measure(&self, ty: Type) -> TypeInfo {
        let contents = match ty {
            Type::Struct(id) => return self.types.structs[id.index()],
            Type::Array(id) => return self.measure_array(self.shader.arrays[id]),
            Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix(scalar, ..) => Contents::of_scalar(scalar),
            Type::Image(_) | Type::Sampler | Type::ShadowSampler | Type::AccelerationStructure => Contents::HANDLE,
            Type::Attachment(_) => Contents::HANDLE,
            Type::RayQuery | Type::HitObject => Contents::HANDLE | Contents::TRAVERSAL | Contents::PRIVATE,
            Type::Generic(Generic::Vector, scalar, _) => Contents::GENERIC | Contents::of_scalar(scalar),
            Type::Generic(..) => Contents::GENERIC | Contents::PRIVATE,
            Type::Reference(_) if self.shader.buffer_type(ty).is_some() => Contents::HANDLE | Contents::BUFFER_TYPE,
            Type::AtomicCounter => Contents::ATOMIC,
            Type::Subroutine(_) | Type::String => Contents::NO_VALUE,
            Type::Reference(_) => Contents::REFERENCE,
            Type::Error | Type::Void | Type::YuvStandard | Type::Spirv(_) => Contents::default(),
        };
        TypeInfo { contents, members: 1, components: ty.components().max(1).into(), ..TypeInfo::default() }
    }

    fn measure_array(&self, array: Array) -> TypeInfo {
        let element = self.measure(array.element);
        let own = match array.length {
            Length::Implicit | Length::Runtime => Contents::ARRAY | Contents::UNSIZED,
            Length::Symbolic(size, _) if self.constancy(size) == Constancy::Pipeline => {
                Contents::ARRAY | Contents::SPECIALIZED
            }
            _ => Contents::ARRAY,
        };
        let components = element.components.saturating_mul(array.length.known().unwrap_or(1).into());
        TypeInfo { contents: element.contents | own, depth: element.depth + 1, components, ..element }
    }

    /// Measures the structs that have been added to the shader since the last call.
    pub(super) fn measure_new_structs(&mut self) {
        for index in self.types.structs.len()..self.shader.structs.count() {
            self.types.structs.push(TypeInfo::default());
            self.measure_struct(StructId::new(index));
        }
    }

    pub(super) fn measure_struct(&mut self, id: StructId) {
        let Struct { members, kind, .. } = &self.shader.structs[id];
        let own = if let StructKind::Block = kind { Contents::NO_VALUE } else { Contents::STRUCT };
        let mut whole = TypeInfo { contents: own, ..TypeInfo::default() };
        for (index, member) in members.iter().enumerate() {
            let part = self.measure(member.ty);
            whole = TypeInfo {
                contents: whole.contents | part.contents,
                struct_depth: whole.struct_depth.max(part.struct_depth + 1),
                depth: whole.depth.max(part.depth + 1),
                members: whole.members + part.members,
                components: whole.components + part.components,
            };
            if members.len() > LONGEST_SEARCHED {
                self.types.members.entry((id, member.name)).or_insert(index as u32);
            }
        }
        self.types.structs[id.index()] = whole;
    }

    /// The position of the first member called `name`.
    pub(super) fn find_member(&self, id: StructId, name: Name) -> Option<u32> {
        let members = &self.shader.structs[id].members;
        if members.len() > LONGEST_SEARCHED {
            return self.types.members.get(&(id, name)).copied();
        }
        members.iter().position(|member| member.name == name).map(|index| index as u32)
    }

    /// `ty`, or the error type if it is past the compiler's limits on size and nesting.
    pub(super) fn check_type_limits(&mut self, ty: Type, span: Span) -> Type {
        let measure = self.measure(ty);
        let excess = if measure.depth > limits::TYPE_DEPTH {
            format!("nests more than {} arrays and structs", limits::TYPE_DEPTH)
        } else if measure.members > limits::TYPE_MEMBERS {
            format!("has more than {} members, counting those of its members", limits::TYPE_MEMBERS)
        } else if measure.components > limits::TYPE_COMPONENTS {
            format!("holds more than {} numbers", limits::TYPE_COMPONENTS)
        } else {
            return ty;
        };
        self.error(TOO_LARGE, span, format!("this type {excess}"));
        Type::Error
    }

    /// The type that a keyword names.
    pub fn keyword_type(&mut self, ty: Type, word: Ident) -> Type {
        if let Type::Image(Image { dimension: Dimension::Rect, .. }) = ty
            && self.lacks_rectangles
        {
            let message = format!("`{ty}` needs `GL_ARB_texture_rectangle`, which is disabled");
            self.error(code::UNAVAILABLE, word.span, message);
        }
        if !self.warn_extensions.is_empty()
            && let Some(gate) = keyword::gate(self.context.text(word.name))
        {
            self.warn_of_extension(word.span, |language| language.allows(&gate));
        }
        ty
    }

    /// Checks an array size that follows the type, as in `float[2] a`.
    pub fn check_array_on_type(&mut self, span: Span) {
        // Mesa takes this in ES 1.00, and the output has the size after the name, as every driver wants.
        if !(self.is_es_100() && self.language.api == Api::Gl && self.function.is_some()) {
            self.require(&feature::ARRAY_TYPES, span);
        }
    }

    /// An array of `element`, with `size` between its brackets.
    pub fn array_type(&mut self, element: Type, size: Option<ExprId>, span: Span) -> Type {
        let length = size.map_or(Some(Length::Implicit), |size| self.array_length(size));
        match (element, length) {
            (Type::Error, _) | (_, None) => Type::Error,
            (Type::Void, _) => {
                self.error(code::BAD_TYPE, span, "an array cannot hold `void`");
                Type::Error
            }
            (_, Some(length)) => {
                if let Type::Array(_) = element {
                    self.require(&feature::ARRAYS_OF_ARRAYS, span);
                }
                let ty = self.shader.array_of(element, length);
                self.check_type_limits(ty, span)
            }
        }
    }

    /// The length that `[gl_Max...]` would give in the source, so that such an array and a built-in one have one type.
    pub(super) fn length_of_limit(&mut self, limit: BuiltinVariable, span: Span) -> Option<Length> {
        let size = self.implicit_builtin_use(limit, span);
        self.array_length(size)
    }

    fn array_length(&mut self, size: ExprId) -> Option<Length> {
        let count = self.constant_integer(size, "an array's size")?;
        let mut sequence = None;
        self.shader.walk_expr(size, &mut |part| {
            if let ExprKind::Sequence(..) = self.shader.exprs[part].kind {
                sequence.get_or_insert(part);
            }
        });
        if let Some(sequence) = sequence {
            self.require(&feature::SEQUENCE_IN_SIZE, self.span(sequence));
        }
        // What the pipeline computes from its constants need not make sense for their defaults.
        let is_computed = self.constancy(size) == Constancy::Pipeline
            && self
                .shader
                .root_variable(size)
                .is_none_or(|id| !self.shader.variables[id].qualifiers.layout.has(LayoutKey::ConstantId));
        if count <= 0 && !is_computed {
            let message = format!("an array's size must be above zero, and this is {count}");
            self.error(code::BAD_ARRAY_SIZE, self.span(size), message);
            return None;
        }
        let count = u32::try_from(count.max(1)).unwrap_or(u32::MAX);
        if self.constancy(size) == Constancy::Fixed {
            return Some(Length::Fixed(count));
        }
        Some(self.symbolic_length(size, count))
    }

    /// The length for a size that the device or the pipeline settles, whose default is `count`. Equal expressions
    /// get the same length, so that their arrays have the same type.
    pub(super) fn symbolic_length(&mut self, size: ExprId, count: u32) -> Length {
        self.replace_local_constants(size);
        let mut variables = Vec::new();
        self.shader.walk_expr(size, &mut |part| {
            if let ExprKind::Variable(id) = self.shader.exprs[part].kind {
                variables.push(id);
            }
        });
        let similar = self.types.symbolic_lengths.entry((count, variables)).or_default();
        if let Some(&known) = similar.iter().find(|&&known| self.shader.same_expr(known, size)) {
            return Length::Symbolic(known, count);
        }
        similar.push(size);
        Length::Symbolic(size, count)
    }

    /// `struct name { members }`
    pub fn define_struct(&mut self, name: Ident, members: Vec<Declarator>) -> Type {
        let members = members.iter().map(|member| self.struct_member(member)).collect();
        let id = self.add_struct(Struct { name: name.name, kind: StructKind::Plain, members, span: name.span });
        self.shader.items.push(Item::Struct(id));
        let ty = self.check_type_limits(Type::Struct(id), name.span);
        self.declare(name, Symbol::Type(ty));
        ty
    }

    fn struct_member(&mut self, member: &Declarator) -> Member {
        let Declarator { written, spec, ident, .. } = member;
        if spec.defines_struct {
            self.require(&feature::NESTED_STRUCT_DEFINITION, spec.span);
        }
        self.check_name(*ident);
        let ty = self.sized_type(member);
        let qualifiers = self.qualify(written, DeclarationKind::Field, Storage::Plain, ty, spec.span);
        // An image needs a format or `writeonly`, and a member can have neither.
        let is_image = matches!(self.shader.base_type(ty), Type::Image(Image { class: ImageClass::Storage, .. }));
        let takes_images =
            self.is_bindless() || self.is_vulkan() || self.language.has(Extension::EXT_shader_image_load_formatted);
        if self.contents(ty).intersects(Contents::ATOMIC | Contents::NO_VALUE) || is_image && !takes_images {
            self.error(code::BAD_TYPE, spec.span, format!("a struct cannot hold {}", self.quote_type(ty)));
        }
        Member { name: ident.name, ty, qualifiers, span: ident.span, usage: Usage::default() }
    }

    /// Adds a struct or block, and reports members that share a name.
    pub(super) fn add_struct(&mut self, definition: Struct) -> StructId {
        let id = self.shader.structs.add(definition);
        self.measure_new_structs();
        self.check_member_names(id);
        id
    }

    pub(super) fn check_member_names(&mut self, id: StructId) {
        for index in 0..self.shader.structs[id].members.len() {
            let Member { name, span, .. } = self.shader.structs[id].members[index];
            if let Some(first) = self.find_member(id, name).filter(|&first| first as usize != index) {
                self.redeclared(Ident { name, span }, self.shader.structs[id].members[first as usize].span);
            }
        }
    }

    /// The declared type, which must not be `void`.
    pub(super) fn object_type(&mut self, declarator: &Declarator) -> Type {
        if let Type::Void = declarator.ty {
            self.error(code::BAD_TYPE, declarator.spec.span, "only a function can have the type `void`");
            return Type::Error;
        }
        declarator.ty
    }

    /// The declared type, which must not be `void` or lack an array size.
    pub(super) fn sized_type(&mut self, declarator: &Declarator) -> Type {
        let ty = self.object_type(declarator);
        self.require_sized(ty, declarator.ident.span)
    }

    /// `ty`; or the error type, with a report, if it lacks an array size.
    pub(super) fn require_sized(&mut self, ty: Type, span: Span) -> Type {
        if matches!(ty, Type::Array(_)) && self.shader.dimensions(ty).any(|length| length.known().is_none()) {
            self.error(code::UNSIZED_ARRAY, span, "this array needs a size");
            return Type::Error;
        }
        ty
    }

    /// The same, but the outermost size may be missing.
    pub(super) fn require_inner_sizes(&mut self, ty: Type, span: Span) -> Type {
        match self.shader.array(ty) {
            Some(array) if self.require_sized(array.element, span) == Type::Error => Type::Error,
            _ => ty,
        }
    }

    /// In an interface, only the outermost size can be a specialization constant (GLSL 4.60, section 4.11).
    pub(super) fn check_inner_lengths(&mut self, ty: Type, span: Span) {
        let is_specialized =
            |length| matches!(length, Length::Symbolic(size, _) if self.constancy(size) == Constancy::Pipeline);
        if self.shader.dimensions(ty).skip(1).any(is_specialized) {
            self.error(code::BAD_ARRAY_SIZE, span, "only the outermost size can be a specialization constant");
        }
    }

    /// `ty`, with the array sizes that it lacks taken from `model`.
    pub(super) fn fill_sizes(&mut self, ty: Type, model: Type) -> Type {
        let (Some(own), Some(given)) = (self.shader.array(ty), self.shader.array(model)) else { return ty };
        let element = self.fill_sizes(own.element, given.element);
        self.shader.array_of(element, if own.length == Length::Implicit { given.length } else { own.length })
    }

    /// `ty`, an array, with another outermost length.
    pub(super) fn with_length(&mut self, ty: Type, length: Length) -> Type {
        self.shader.array(ty).map_or(ty, |array| self.shader.array_of(array.element, length))
    }

    /// The opaque types that cannot be assigned, constructed, or stored anywhere but in a uniform.
    pub(super) fn restricted_opaque_types(&self) -> Contents {
        if self.is_bindless() { Contents::ATOMIC } else { Contents::OPAQUE }
    }

    /// Reports an 8- or 16-bit type among `contents` that the enabled extensions let a shader only load and store.
    pub(super) fn require_arithmetic(&mut self, contents: Contents, span: Span) {
        if contents.intersects(Contents::SMALL_NUMBER) {
            let needs = [
                (Contents::INT8, &feature::INT8_ARITHMETIC),
                (Contents::INT16, &feature::INT16_ARITHMETIC),
                (Contents::FLOAT16, &feature::FLOAT16_ARITHMETIC),
            ];
            self.require_for_contents(contents, &needs, span);
        }
    }

    /// Requires the feature of each kind that is among `contents`, and reports only the first that is missing.
    pub(super) fn require_for_contents(&mut self, contents: Contents, needs: &[(Contents, &Feature)], span: Span) {
        for &(kind, feature) in needs {
            if contents.intersects(kind) && !self.require(feature, span) {
                return;
            }
        }
    }
}
