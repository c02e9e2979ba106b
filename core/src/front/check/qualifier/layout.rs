//! Reading `layout(...)`, and the values that its qualifiers may have (GLSL 4.60, section 4.4).

use super::Written;
use crate::diagnostics::catalogue::check as code;
use crate::diagnostics::catalogue::link::PAST_LIMIT;
use crate::diagnostics::nearest;
use crate::front::check::{Checker, Ident};
use crate::ir::*;
use crate::language::feature;
use crate::language::{DeclarationKind, layout_gate};

impl Checker<'_, '_> {
    /// Adds one entry of `layout(...)`.
    pub fn add_layout(&mut self, written: &mut Written, ident: Ident, value: Option<ExprId>) {
        let Some(key) = self.layout_key(ident) else { return };
        let value = match (key.group(), value) {
            (LayoutGroup::Valued, Some(value)) => self.layout_value(key, value),
            (LayoutGroup::Valued, None) | (_, Some(_)) => {
                let verb = if value.is_some() { "takes no" } else { "needs a" };
                self.error(code::BAD_LAYOUT, ident.span, format!("`{}` {verb} value", key.name()));
                None
            }
            (_, None) => Some(0),
        };
        let Some(value) = value else { return };
        if let Some(&(earlier, _)) = written.layout.entries().iter().find(|entry| key.replaces(entry.0)) {
            self.check_repeat(key, earlier, ident);
        }
        written.layout.set(key, value);
        written.layout_spans.retain(|entry| entry.0 != key);
        written.layout_spans.push((key, ident.span));
    }

    fn layout_key(&mut self, ident: Ident) -> Option<LayoutKey> {
        let text = self.context.text(ident.name);
        let ignores_case = !self.language.is_es() || self.is_vulkan();
        let key =
            LayoutKey::all().find(|key| key.name() == text || ignores_case && key.name().eq_ignore_ascii_case(text));
        if key.is_none() {
            let help =
                nearest(text, LayoutKey::all().map(LayoutKey::name)).map(|name| format!("did you mean `{name}`?"));
            let message = format!("there is no layout qualifier named `{text}`");
            self.report(code::UNKNOWN_LAYOUT, ident.span, message).help = help;
        }
        key
    }

    fn check_repeat(&mut self, key: LayoutKey, earlier: LayoutKey, ident: Ident) {
        use LayoutGroup::*;
        match key.group() {
            Packing | MatrixOrder => {}
            Primitive | Spacing | Winding | Interlock | Derivatives if key != earlier => {
                let message = format!("`{}` contradicts `{}`", key.name(), earlier.name());
                self.error(code::LAYOUT_CONFLICT, ident.span, message);
            }
            _ => _ = self.require(&feature::REPEATED_LAYOUT_KEY, ident.span),
        }
    }

    fn layout_value(&mut self, key: LayoutKey, expr: ExprId) -> Option<u32> {
        use LayoutKey::*;
        let span = self.span(expr);
        let value = self.constant_integer(expr, "the value of a layout qualifier")?;
        let need = match key {
            _ if self.constancy(expr) == Constancy::Pipeline => "be known ahead of specialization",
            _ if value < 0 => "not be negative",
            _ if value > i32::MAX.into() => "fit in an `int`",
            Vertices | Invocations | LocalSizeX | LocalSizeY | LocalSizeZ | NumViews if value == 0 => "be above zero",
            Align | BufferReferenceAlign if value.count_ones() != 1 => "be a power of two",
            Component if value > 3 => "be 0, 1, 2 or 3",
            _ if let Some((most, source)) = self.context.options.limits.of_layout(key, &self.language)
                && value > most.into() =>
            {
                self.error(
                    PAST_LIMIT,
                    span,
                    format!("`{}` is {value}, and {source} allows {most} at most", key.name()),
                );
                return None;
            }
            _ => {
                if !matches!(self.shader.exprs[expr].kind, ExprKind::Constant(_)) {
                    self.require(&feature::LAYOUT_EXPRESSIONS, span);
                }
                return Some(value as u32);
            }
        };
        self.error(code::BAD_LAYOUT, span, format!("`{}` must {need}, and this is {value}", key.name()));
        None
    }

    /// Reports the layout qualifiers that a declaration of this form and storage cannot have, and tells whether it
    /// has some and all may be there.
    pub(super) fn check_layout_places(&mut self, written: &Written, form: DeclarationKind, storage: Storage) -> bool {
        let (errors, is_push_constant) = (self.error_count(), written.layout.has(LayoutKey::PushConstant));
        for &(key, span) in &written.layout_spans {
            match layout_gate(key, form, storage, self.stage()) {
                _ if key == LayoutKey::Std430 && is_push_constant => {}
                Some(gate) if self.warned.is_empty() && self.language.allows(&gate) => {}
                Some(gate) => {
                    _ = self.require_gate(&gate, span, &format!("`{}` on {}", key.name(), form.noun(storage)))
                }
                None => self.misplaced_layout(written, key, &form.noun(storage)),
            }
        }
        written.has_layout && self.error_count() == errors
    }

    /// A format goes on an image whose texels have its kind of number (section 4.4.7).
    pub(super) fn check_format(&mut self, written: &Written, ty: Type) {
        let Some(format) = written.layout.format() else { return };
        match self.shader.base_type(ty) {
            Type::Image(Image { class: ImageClass::Storage, scalar, .. }) if scalar == format.scalar() => {}
            Type::Error => {}
            base => self.misplaced_layout(written, LayoutKey::Format(format), &self.quote_type(base)),
        }
    }

    /// Reports `key`, if it is written, as not applying to `subject`.
    pub(in crate::front::check) fn misplaced_layout(&mut self, written: &Written, key: LayoutKey, subject: &str) {
        if written.layout_spans.iter().any(|entry| entry.0 == key) {
            self.error(code::BAD_LAYOUT, written.span_of(key), format!("`{}` does not apply to {subject}", key.name()));
        }
    }
}
