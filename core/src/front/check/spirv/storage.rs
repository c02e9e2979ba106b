//! Where the types that only SPIR-V has may be stored, and the globals that have no descriptor set.

use crate::diagnostics::catalogue::check as code;
use crate::front::check::type_info::Contents;
use crate::front::check::{Checker, Declarator, ParsedQualifiers};
use crate::ir::*;
use crate::language::Extension;
use crate::language::builtins::BuiltinVariable;
use crate::source::Span;

impl Checker<'_, '_> {
    /// Checks that a variable or a block with these qualifiers can hold `ty`.
    pub(in crate::front::check) fn check_spirv_storage(&mut self, ty: Type, qualifiers: &Qualifiers, span: Span) {
        let forbidden = match qualifiers.storage {
            Storage::Spirv => Contents::empty(),
            Storage::Plain | Storage::Const => Contents::BUFFER_TYPE,
            Storage::In | Storage::Out | Storage::InOut => Contents::PRIVATE | Contents::COMPACT | Contents::GENERIC,
            storage if storage.is_heap() => Contents::PRIVATE,
            _ => Contents::PRIVATE | Contents::BUFFER_TYPE,
        };
        let is_attachment = matches!(self.shader.base_type(ty), Type::Attachment(_));
        // A vector whose length is specialized would move the members after it.
        let is_specialized = |part| matches!(self.shader.long_length(part), Some(Length::Symbolic(..)));
        let lacks_size = matches!(qualifiers.storage, Storage::Uniform | Storage::Buffer)
            && self.contents(ty).intersects(Contents::GENERIC)
            && self.shader.type_contains(ty, &is_specialized);
        if self.contents(ty).intersects(forbidden)
            || lacks_size
            || is_attachment != (qualifiers.storage == Storage::TileImage)
        {
            let message = format!("{} cannot be stored here", self.quote_type(ty));
            self.error(code::BAD_TYPE, span, message);
        }
    }

    /// The further rules for a global, or for the instance of a block.
    pub(in crate::front::check) fn check_spirv_global(&mut self, variable: &mut Variable, written: &ParsedQualifiers) {
        use LayoutKey::*;
        let Variable { ty, span, qualifiers: Qualifiers { storage, ref layout, .. }, .. } = *variable;
        let base = self.shader.base_type(ty);
        let class = if let Type::Image(image) = base { Some(image.class) } else { None };
        let problem = match storage {
            Storage::TileImage => return self.require_in_vulkan(Location, variable),
            _ if class == Some(ImageClass::Subpass) && self.language.has(Extension::EXT_shader_tile_image) => {
                "a shader with tile images has no subpass inputs"
            }
            _ if storage.is_heap() && self.shader.block(base).is_none() => "a view of a heap must be a block",
            _ if storage.is_heap() && base != ty => "a view of a heap cannot be an array",
            _ if !layout.has(DescriptorHeap) => {
                return self.misplaced_layout(written, DescriptorStride, "what is in no heap");
            }
            _ if self.shader.dimensions(ty).count() != 1 => "the descriptors of a heap must be declared as one array",
            _ if class == Some(ImageClass::Combined) => "a heap holds textures and samplers, and no combined ones",
            _ if !base.is_opaque() && self.shader.block(base).is_none() => "only descriptors can be in a heap",
            _ => {
                variable.ty = self.with_length(
                    ty,
                    self.shader.array(ty).and_then(|it| it.length.known()).map_or(Length::Runtime, Length::Fixed),
                );
                return [Set, Binding, PushConstant, ShaderRecord]
                    .into_iter()
                    .for_each(|key| self.misplaced_layout(written, key, "a heap"));
            }
        };
        self.error(code::BAD_TYPE, span, problem);
    }

    /// Each of the two heaps holds its own kinds of descriptor, and plain data.
    pub(in crate::front::check) fn check_heap_member(&mut self, ty: Type, heap: Storage, span: Span) {
        let is_stray = |part: Type| match part {
            Type::Sampler | Type::ShadowSampler => heap != Storage::SamplerHeap,
            Type::Image(Image { class: ImageClass::Combined | ImageClass::Subpass, .. }) | Type::Attachment(_) => true,
            _ => (part.is_opaque() || self.shader.buffer_type(part).is_some()) && heap != Storage::ResourceHeap,
        };
        if self.shader.type_contains(ty, &is_stray) {
            self.error(code::BAD_TYPE, span, format!("a `{}` cannot hold {}", heap.keyword(), self.quote_type(ty)));
        }
    }

    /// Handles `const bool gl_EnableOpacityMicromapEXT = value;`, and returns whether `declarator` has that name.
    pub(in crate::front::check) fn set_micromap_switch(&mut self, declarator: &Declarator, value: ExprId) -> bool {
        let Declarator { ref written, ident, ty, .. } = *declarator;
        if self.context.text(ident.name) != BuiltinVariable::EnableOpacityMicromapEXT.name() {
            return false;
        }
        let (expr, value) = (self.variable(ident), self.coerce(value, Type::BOOL));
        let ExprKind::Variable(id) = self.shader.exprs[expr].kind else { return true };
        let is_new =
            self.shader.variables[id].usage.used().is_none() && !self.shader.items.contains(&Item::Variable(id));
        let fits = is_new && written.is_const && !written.has_layout && ty == Type::BOOL;
        match self.constant(value).filter(|_| fits && self.constancy(value) == Constancy::Fixed) {
            Some(numbers) => {
                let numbers = self.shader.numbers.add(&numbers);
                self.shader.exprs[value].kind = ExprKind::Constant(numbers);
                (self.shader.variables[id].value, self.shader.variables[id].initializer) = (Some(numbers), Some(value));
                self.shader.items.push(Item::Variable(id));
            }
            None => {
                let message = "this can be set once, ahead of its use, as a `const bool` with a fixed value";
                let help = "to specialize it, write `layout(constant_id = 0) gl_EnableOpacityMicromapEXT;`";
                self.report(code::BAD_REDECLARATION, ident.span, message).help(help);
            }
        }
        true
    }
}
