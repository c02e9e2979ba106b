//! Uniforms outside blocks: samplers, images, atomic counters and subroutines (GLSL 4.60, sections 4.4.3 to 4.4.9).

use crate::diagnostics::catalogue::check as code;
use crate::diagnostics::catalogue::link::PAST_LIMIT;
use crate::front::check::{Checker, Declarator, ParsedQualifiers};
use crate::ir::*;
use crate::language::builtins::BuiltinVariable::MaxAtomicCounterBufferSize;
use crate::language::{Extension, feature};
use crate::source::Span;

const COUNTER_BYTES: u32 = 4;

impl Checker<'_, '_> {
    pub(super) fn check_uniform(&mut self, variable: &mut Variable, declarator: &Declarator) {
        use LayoutKey::*;
        let Declarator { ref written, spec, .. } = *declarator;
        let base = self.shader.base_type(variable.ty);
        let is_data = |part: Type| part.component().is_some() || matches!(part, Type::Reference(_));
        if !self.allows(&feature::LOOSE_UNIFORMS) && self.shader.type_contains(base, &is_data) {
            self.report(code::UNAVAILABLE, variable.span, "in Vulkan GLSL this uniform must be in a block")
                .help("put it in `layout(set = 0, binding = 0) uniform Name { ... };`");
        }
        if written.subroutine.as_ref().is_some_and(|types| !types.is_empty())
            || written.subroutine.is_some() != matches!(base, Type::Subroutine(_))
        {
            let message = "a subroutine uniform is declared as `subroutine uniform Type name;`";
            self.error(code::BAD_TYPE, spec.span, message);
        }
        let class = if let Type::Image(image) = base { Some(image.class) } else { None };
        for &(key, _) in written.layout.entries() {
            let applies = match key {
                Binding | Set => base.is_opaque() || self.is_vulkan(),
                Offset => base == Type::AtomicCounter,
                Location => base != Type::AtomicCounter,
                InputAttachmentIndex => class == Some(ImageClass::Subpass),
                BindlessSampler | BoundSampler => class == Some(ImageClass::Combined),
                BindlessImage | BoundImage => class == Some(ImageClass::Storage),
                _ => true,
            };
            if !applies {
                self.misplaced_layout(written, key, &self.quote_type(base));
            }
        }
        // `GL_ARB_explicit_uniform_location` depends on the locations of attributes.
        if written.layout.has(Location) && self.language.has(Extension::ARB_explicit_uniform_location) {
            self.require(&feature::ATTRIBUTE_LOCATIONS, written.span_of(Location));
        }
        if base == Type::AccelerationStructure && !written.layout.has(Binding) && !written.layout.is_unbound() {
            self.context.report(code::BEYOND_SPECIFICATION, variable.span, "this has no `binding`, and gets 0");
            variable.qualifiers.layout.set(Binding, 0);
        } else if base.is_opaque() {
            self.require_in_vulkan(Binding, variable);
        }
        if base == Type::AtomicCounter {
            let count = self.measure(variable.ty).components as u32;
            variable.ty = self.require_sized(variable.ty, variable.span);
            self.place_counters(&mut variable.qualifiers.layout, count, written, variable.span);
        } else if class == Some(ImageClass::Storage) {
            self.check_image_uniform(written, variable.span);
        } else if class == Some(ImageClass::Subpass)
            && !written.layout.has(InputAttachmentIndex)
            && !self.language.has(Extension::EXT_optional_input_attachment_index)
        {
            let message = "a subpass input needs `layout(input_attachment_index = ...)`";
            self.error(code::MISSING_QUALIFIER, variable.span, message);
        }
    }

    /// Gives `count` atomic counters their offset, and moves their binding's default offset past them (section 4.4.7).
    pub(super) fn place_counters(&mut self, layout: &mut Layout, count: u32, written: &ParsedQualifiers, span: Span) {
        let Some(binding) = layout.get(LayoutKey::Binding) else {
            return self.error(code::MISSING_QUALIFIER, span, "an atomic counter needs `layout(binding = ...)`");
        };
        let next = self.globals.counter_offsets.entry(binding).or_default();
        let offset = layout.get(LayoutKey::Offset).unwrap_or(*next);
        let end = offset.saturating_add(count.saturating_mul(COUNTER_BYTES));
        *next = end;
        layout.set(LayoutKey::Offset, offset);
        if !offset.is_multiple_of(COUNTER_BYTES) {
            self.error(code::BAD_LAYOUT, written.span_of(LayoutKey::Offset), "the offset must be a multiple of 4");
        } else if let most = self.limit(MaxAtomicCounterBufferSize)
            && end > most
        {
            let message =
                format!("the counters reach byte {end}, and `{}` is {most}", MaxAtomicCounterBufferSize.name());
            self.error(PAST_LIMIT, span, message);
        }
    }

    fn check_image_uniform(&mut self, written: &ParsedQualifiers, span: Span) {
        use ImageFormat::{R32f, R32i, R32ui};
        let is_one_way = written.flags.intersects(Flags::READONLY | Flags::WRITEONLY);
        let may_lack_format = self.language.has(Extension::EXT_shader_image_load_formatted)
            || !self.language.is_es() && (written.flags.intersects(Flags::WRITEONLY) || self.is_vulkan());
        let need = match written.layout.format() {
            None if may_lack_format => return,
            None if self.language.is_es() => "a format, as `layout(rgba8)`",
            None => "a format, as `layout(rgba8)`, or `writeonly`",
            // GLSL ES 3.20, section 4.10.
            Some(format) if self.language.is_es() && !is_one_way && !matches!(format, R32f | R32i | R32ui) => {
                "`readonly` or `writeonly`, unless its format is `r32f`, `r32i` or `r32ui`"
            }
            Some(_) => return,
        };
        self.error(code::MISSING_QUALIFIER, span, format!("this image needs {need}"));
    }
}
