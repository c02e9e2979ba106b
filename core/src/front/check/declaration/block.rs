//! Interface blocks (GLSL 4.60, section 4.3.9), and the references of `GL_EXT_buffer_reference`.

use crate::diagnostics::catalogue::check as code;
use crate::front::check::scope::Symbol;
use crate::front::check::type_info::Contents;
use crate::front::check::{Checker, Declarator, Ident, ParsedQualifiers};
use crate::ir::*;
use crate::language::{DeclarationKind, Extension, Stage, feature};
use crate::source::{Name, Span};

/// A block whose members have been checked, and whose instance name the parser has yet to read.
pub struct Block {
    /// The type to which the instance's array sizes apply.
    pub ty: Type,
    pub(super) id: StructId,
    pub(super) qualifiers: Qualifiers,
}

impl Checker<'_, '_> {
    /// `qualifiers name { members }`
    pub fn define_block(&mut self, written: &ParsedQualifiers, name: Ident, members: &[Declarator]) -> Block {
        let storage = self.global_storage(written);
        self.check_block_place(storage, name);
        let mut qualifiers = self.qualify(written, DeclarationKind::Block, storage, Type::Void, written.span);
        self.inherit_block_defaults(&mut qualifiers, written.span);
        if storage == Storage::Uniform && qualifiers.flags.intersects(Flags::RESTRICT) {
            self.context.report(
                code::BEYOND_SPECIFICATION,
                written.span,
                "`restrict` does not apply to a uniform block",
            );
            qualifiers.flags -= Flags::RESTRICT;
        }
        let mut fields = Vec::with_capacity(members.len());
        for (index, member) in members.iter().enumerate() {
            let is_last = index + 1 == members.len();
            fields.push(self.block_member(member, &qualifiers, name, is_last));
        }
        let definition = Struct { name: name.name, kind: StructKind::Block, members: fields, span: name.span };
        let id = if qualifiers.layout.declares_type() {
            self.define_reference(definition, &qualifiers)
        } else {
            self.add_struct(definition)
        };
        let ty = self.check_type_limits(Type::Struct(id), name.span);
        if ty != Type::Error && members.iter().all(|member| member.ty != Type::Error) {
            match storage {
                Storage::In | Storage::Out => self.check_member_locations(written, members),
                _ if storage.is_ray_data() || storage.is_heap() => {}
                _ => self.check_offsets(id, &qualifiers, written, members),
            }
        }
        self.check_unbound_block(written, LayoutKey::PushConstant, "block of push constants");
        self.check_unbound_block(written, LayoutKey::ShaderRecord, "shader record");
        Block { ty, id, qualifiers }
    }

    /// The type of a member of a heap that is written as a block: a reference, or else a descriptor of a buffer.
    pub fn define_inline_block(
        &mut self,
        mut written: ParsedQualifiers,
        mut name: Ident,
        members: &[Declarator],
    ) -> Type {
        if !written.layout.declares_type() {
            written.layout.set(LayoutKey::BufferType, 0);
        }
        if name.name == Name::EMPTY {
            name.name = self.context.names.intern(&format!("Inline_{}", self.shader.structs.count()));
            self.scopes.reserve(name.name);
        }
        Type::Reference(self.define_block(&written, name, members).id)
    }

    fn check_block_place(&mut self, storage: Storage, name: Ident) {
        if !self.scopes.is_global() {
            return self.error(code::BAD_BLOCK, name.span, "a block must be at global scope");
        }
        let problem = match (storage, self.stage()) {
            (Storage::Plain | Storage::Const | Storage::InOut, _) => {
                "a block must be `in`, `out`, `uniform` or `buffer`"
            }
            (Storage::In, Stage::Vertex) => "the inputs of a vertex shader cannot be in a block",
            (Storage::Out, Stage::Fragment) => "the outputs of a fragment shader cannot be in a block",
            (Storage::TaskPayload | Storage::TileImage, _) => "a block cannot have this storage",
            _ if let Some(problem) = self.missing_interface(storage) => {
                return self.error(code::BAD_BLOCK, name.span, problem);
            }
            _ => {
                self.require(feature::blocks(storage), name.span);
                return;
            }
        };
        self.error(code::BAD_BLOCK, name.span, problem);
    }

    fn inherit_block_defaults(&mut self, block: &mut Qualifiers, span: Span) {
        let defaults = match block.storage {
            // No global default applies to push constants (section 4.4.5).
            Storage::Uniform if block.layout.has(LayoutKey::PushConstant) => return,
            Storage::Uniform => &self.globals.uniform_defaults,
            Storage::Buffer => &self.globals.buffer_defaults,
            Storage::Shared => &self.globals.shared_defaults,
            Storage::Out => return self.inherit_output_defaults(&mut block.layout, span),
            _ => return,
        };
        for &(key, value) in defaults.entries() {
            if key.group() != LayoutGroup::Bindless && block.layout.choice(key.group()).is_none() {
                block.layout.set(key, value);
            }
        }
    }

    fn block_member(&mut self, member: &Declarator, block: &Qualifiers, block_name: Ident, is_last: bool) -> Member {
        let Declarator { ref written, spec, ident, .. } = *member;
        let is_builtin = self.context.text(block_name.name).starts_with("gl_");
        if spec.defines_struct {
            self.error(code::BAD_BLOCK, spec.span, "a struct cannot be defined within a block");
        }
        let may_be_open = block.storage == Storage::Buffer
            || block.storage.is_heap()
            || block.storage == Storage::Uniform && self.language.has(Extension::EXT_uniform_buffer_unsized_array);
        let ty = self.object_type(member);
        let ty = self.require_inner_sizes(ty, ident.span);
        let ty = match self.shader.array(ty) {
            // Only the last member of a buffer takes its length from the size of the buffer that is bound.
            Some(Array { length: Length::Implicit, .. }) if may_be_open && is_last => {
                self.with_length(ty, Length::Runtime)
            }
            Some(_)
                if !is_builtin
                    && (block.storage == Storage::Buffer && !self.is_vulkan()
                        || !self.allows(&feature::IMPLICIT_ARRAYS)) =>
            {
                self.require_sized(ty, ident.span)
            }
            _ => ty,
        };
        self.check_inner_lengths(ty, ident.span);
        let mut qualifiers = self.qualify(written, DeclarationKind::BlockMember, block.storage, ty, spec.span);
        if self.is_vulkan() && ty != Type::Error && !self.contents(ty).intersects(Contents::OPAQUE) {
            self.check_spirv_storage(ty, block, spec.span);
        }
        if block.storage.is_heap() {
            self.check_heap_member(ty, block.storage, spec.span);
        } else if self.contents(ty).intersects(self.restricted_opaque_types() | Contents::NO_VALUE) {
            self.error(code::BAD_TYPE, spec.span, format!("a block cannot hold {}", self.quote_type(ty)));
        } else if matches!(block.storage, Storage::In | Storage::Out) && !is_builtin {
            self.check_varying_type(ty, block.storage, block.flags | written.flags, spec.span);
        }
        if block.storage == Storage::Out {
            self.check_member_capture(&mut qualifiers.layout, &block.layout, written);
        }
        if !is_builtin {
            self.check_name(ident);
        }
        Member { name: ident.name, ty, qualifiers, span: ident.span, usage: Usage::default() }
    }

    /// A member may repeat the stream and the buffer of its block, but not change them (section 4.4.2.1).
    fn check_member_capture(&mut self, member: &mut Layout, block: &Layout, written: &ParsedQualifiers) {
        for key in [LayoutKey::Stream, LayoutKey::XfbBuffer] {
            if member.get(key).is_some_and(|value| value != block.get(key).unwrap_or(0)) {
                let message = format!("the block has another `{}`", key.name());
                self.error(code::LAYOUT_CONFLICT, written.span_of(key), message);
            }
        }
        if let Some(stride) = member.get(LayoutKey::XfbStride) {
            let (buffer, span) = (block.get(LayoutKey::XfbBuffer).unwrap_or(0), written.span_of(LayoutKey::XfbStride));
            self.set_xfb_stride(XfbStride { buffer, stride, span });
        }
    }

    /// In a block without a location, either all members have one or none does (section 4.4.1).
    fn check_member_locations(&mut self, block: &ParsedQualifiers, members: &[Declarator]) {
        let is_located = |written: &ParsedQualifiers| written.layout.has(LayoutKey::Location);
        for member in members {
            self.check_component(member.ty, &member.written, is_located(block) || is_located(&member.written));
        }
        if !is_located(block)
            && members.iter().any(|member| is_located(&member.written))
            && let Some(member) = members.iter().find(|member| !is_located(&member.written))
        {
            let message = "this needs a location: other members have one, and the block has none";
            self.error(code::MISSING_QUALIFIER, member.ident.span, message);
        }
    }

    /// The push constants and the shader record, which `key` declares, have no descriptor.
    fn check_unbound_block(&mut self, written: &ParsedQualifiers, key: LayoutKey, noun: &str) {
        if !written.layout.has(key) {
            return;
        }
        for misplaced in [LayoutKey::Set, LayoutKey::Binding].into_iter().filter(|&key| written.layout.has(key)) {
            self.misplaced_layout(written, misplaced, &format!("a {noun}"));
        }
        let span = written.span_of(key);
        if let Some(earlier) = self.globals.unbound_blocks.insert(key, span) {
            let message = format!("a stage has only one {noun}");
            self.conflict(code::LAYOUT_CONFLICT, span, message, (earlier, "the first is here"));
        }
    }

    /// Declares the variable of `block`. `instance` may have no name, and `ty` has its array sizes.
    pub fn declare_block(&mut self, written: &ParsedQualifiers, block: Block, instance: Ident, ty: Type) {
        let Struct { name, span, ref kind, .. } = self.shader.structs[block.id];
        let is_named = instance.name != Name::EMPTY;
        if let StructKind::Reference(_) = kind {
            return self.declare_reference_instance(block, instance, ty);
        }
        if self.context.text(name).starts_with("gl_") && self.redeclare_builtin_block(&block, instance, ty) {
            return;
        }
        self.claim_block_name(block.qualifiers.storage, Ident { name, span });
        let mut variable = Variable::new(instance.name, ty, block.qualifiers, Origin::Global, instance.span);
        if ty != Type::Error {
            self.check_instance(&mut variable, block.id);
            if self.is_vulkan() {
                self.check_spirv_global(&mut variable, written);
            }
        }
        let id = self.shader.variables.add(variable);
        self.shader.modes.heap_offsets.extend(written.heap_offset.map(|offset| (id, offset)));
        self.add_global(id);
        if is_named {
            self.require(&feature::BLOCK_INSTANCES, instance.span);
            return self.declare(instance, Symbol::Variable(id));
        }
        // Without an instance name, the members are names at global scope. A repeated one has been reported already.
        for index in 0..self.shader.structs[block.id].members.len() as u32 {
            let Member { name, span, .. } = self.shader.structs[block.id].members[index as usize];
            if self.find_member(block.id, name) == Some(index) && !self.context.text(name).starts_with("gl_") {
                self.declare(Ident { name, span }, Symbol::BlockMember(id, index));
            }
        }
    }

    /// A block's name is not a value, but nothing else at global scope may have it (section 4.3.9).
    fn claim_block_name(&mut self, storage: Storage, name: Ident) {
        match self.globals.blocks.insert((storage, name.name), name.span) {
            Some(earlier) => self.redeclared(name, earlier),
            None => self.declare(name, Symbol::Block),
        }
    }

    fn check_instance(&mut self, variable: &mut Variable, id: StructId) {
        variable.ty = self.require_inner_sizes(variable.ty, variable.span);
        let is_patch = |member: &Member| member.qualifiers.flags.intersects(Flags::PATCH);
        // A block of only `patch` members is itself per patch, and so need not be an array.
        if self.shader.structs[id].members.iter().all(is_patch) && !matches!(variable.ty, Type::Array(_)) {
            variable.qualifiers.flags |= Flags::PATCH;
        }
        let is_per_primitive = |member: &Member| member.qualifiers.flags.intersects(Flags::PER_PRIMITIVE);
        if self.shader.structs[id].members.iter().any(is_per_primitive) {
            if !variable.qualifiers.flags.intersects(Flags::PER_PRIMITIVE)
                && let Some(member) = self.shader.structs[id].members.iter().find(|&member| !is_per_primitive(member))
            {
                let message = "the members of a block are either all `perprimitiveEXT` or all per vertex";
                self.error(code::BAD_QUALIFIER, member.span, message);
            }
            variable.qualifiers.flags |= Flags::PER_PRIMITIVE;
        }
        let vertex_type = self.type_of_one_vertex(variable);
        if vertex_type != variable.ty
            && let Some(member) = self.shader.structs[id].members.iter().find(|&member| is_patch(member))
        {
            let message = "a block with an element for each vertex cannot hold a `patch` member";
            self.error(code::BAD_QUALIFIER, member.span, message);
        }
        let is_descriptor = matches!(variable.qualifiers.storage, Storage::Uniform | Storage::Buffer);
        let may_lack_size = if is_descriptor {
            self.is_vulkan() || self.language.has(Extension::EXT_nonuniform_qualifier)
        } else {
            self.is_vulkan() && self.allows(&feature::IMPLICIT_ARRAYS)
        };
        if !may_lack_size {
            self.require_sized(vertex_type, variable.span);
        }
        let dimensions = self.shader.dimensions(vertex_type).count();
        let has_own_locations =
            self.shader.structs[id].members.iter().any(|member| member.qualifiers.layout.has(LayoutKey::Location));
        if matches!(variable.qualifiers.storage, Storage::In | Storage::Out) && !has_own_locations {
            self.require_in_vulkan(LayoutKey::Location, variable);
        } else if is_descriptor {
            self.require_in_vulkan(LayoutKey::Binding, variable);
        }
        let problem = match dimensions {
            1.. if variable.qualifiers.storage == Storage::Shared => "a shared block cannot be an array",
            1.. if variable.qualifiers.layout.has(LayoutKey::PushConstant) => "push constants cannot be an array",
            1.. if variable.qualifiers.layout.has(LayoutKey::ShaderRecord) => "a shader record cannot be an array",
            1.. if has_own_locations => "an array of blocks cannot have locations on its members",
            2.. if self.language.is_es() => "GLSL ES has no arrays of arrays of blocks",
            _ => return,
        };
        self.error(code::BAD_BLOCK, variable.span, problem);
    }

    /// A forward declaration, `layout(buffer_reference) buffer Name;`, which lets a block refer to itself.
    pub(super) fn forward_declare_reference(&mut self, written: &ParsedQualifiers, name: Ident) {
        let storage = self.global_storage(written);
        self.check_block_place(storage, name);
        let kind =
            StructKind::Reference(self.qualify(written, DeclarationKind::Block, storage, Type::Void, written.span));
        let id = self.add_struct(Struct { name: name.name, kind, members: Vec::new(), span: name.span });
        self.declare(name, Symbol::Type(Type::Reference(id)));
    }

    fn define_reference(&mut self, block: Struct, qualifiers: &Qualifiers) -> StructId {
        let name = Ident { name: block.name, span: block.span };
        let block = Struct { kind: StructKind::Reference(qualifiers.clone()), ..block };
        let id = match self.type_named(name.name) {
            // It completes a forward declaration, whose id earlier types already hold.
            Some(Type::Reference(id)) if self.shader.structs[id].members.is_empty() => {
                self.shader.structs[id] = block;
                self.measure_struct(id);
                self.check_member_names(id);
                id
            }
            _ => {
                let id = self.add_struct(block);
                self.declare(name, Symbol::Type(Type::Reference(id)));
                id
            }
        };
        self.shader.items.push(Item::Struct(id));
        id
    }

    /// With an instance name, a reference's block also declares a buffer with the same members.
    fn declare_reference_instance(&mut self, mut block: Block, instance: Ident, ty: Type) {
        if instance.name == Name::EMPTY {
            return;
        } else if block.qualifiers.layout.has(LayoutKey::BufferType) {
            return self.error(code::BAD_BLOCK, instance.span, "a `buffer_type` has no instance name");
        }
        let id = self.add_struct(Struct { kind: StructKind::Block, ..self.shader.structs[block.id].clone() });
        let lengths: Vec<_> = self.shader.dimensions(ty).collect();
        let ty =
            lengths.into_iter().rev().fold(Type::Struct(id), |element, length| self.shader.array_of(element, length));
        let binding = block.qualifiers.layout.get(LayoutKey::Binding).unwrap_or(0);
        block.qualifiers.layout.set(LayoutKey::Binding, binding);
        block.qualifiers.layout.remove(LayoutKey::BufferReference);
        block.qualifiers.layout.remove(LayoutKey::BufferReferenceAlign);
        let variable = Variable::new(instance.name, ty, block.qualifiers, Origin::Global, instance.span);
        let id = self.shader.variables.add(variable);
        self.add_global(id);
        self.declare(instance, Symbol::Variable(id));
    }
}
