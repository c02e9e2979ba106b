//! Reading `layout(...)`, and the values that its qualifiers may have (GLSL 4.60, section 4.4).

use crate::diagnostics::catalogue::check as code;
use crate::diagnostics::catalogue::link::PAST_LIMIT;
use crate::front::check::qualifier::describe_declaration;
use crate::front::check::report::did_you_mean;
use crate::front::check::{Checker, Ident, ParsedQualifiers};
use crate::ir::*;
use crate::language::{DeclarationKind, feature, layout_gate};

impl Checker<'_, '_> {
    /// Adds one entry of `layout(...)`.
    pub fn add_layout(&mut self, written: &mut ParsedQualifiers, ident: Ident, value: Option<ExprId>) {
        let Some(key) = self.layout_key(ident) else { return };
        let value = match (key.group(), value) {
            (_, Some(value)) if key == LayoutKey::HeapOffset && self.constancy(value) != Constancy::Fixed => {
                written.heap_offset = Some(self.heap_offset(value));
                Some(0)
            }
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
        // The last occurrence overrides the earlier ones (section 4.4).
        written.layout.set(key, value);
        written.layout_spans.retain(|entry| entry.0 != key);
        written.layout_spans.push((key, ident.span));
    }

    /// An offset into a heap may be specialized, or be read from the push constants.
    fn heap_offset(&mut self, value: ExprId) -> ExprId {
        let is_pushed = |id: VariableId| self.shader.variables[id].qualifiers.layout.has(LayoutKey::PushConstant);
        let mut is_allowed = true;
        self.shader.walk_expr(value, &mut |part| {
            is_allowed &= match self.shader.exprs[part].kind {
                ExprKind::Variable(id) => is_pushed(id) || self.constancy(part) != Constancy::Runtime,
                ExprKind::Call(..) | ExprKind::Builtin(..) => false,
                _ => true,
            }
        });
        if !is_allowed {
            self.error(
                code::BAD_LAYOUT,
                self.span(value),
                "`heap_offset` can be computed only from constants and push constants",
            );
        }
        self.coerce(value, Type::UINT)
    }

    fn layout_key(&mut self, ident: Ident) -> Option<LayoutKey> {
        let text = self.context.text(ident.name);
        // Layout qualifiers are case sensitive in GLSL ES, and not on the desktop (section 4.4 of each).
        let ignores_case = !self.language.is_es() || self.is_vulkan();
        let key =
            LayoutKey::all().find(|key| key.name() == text || ignores_case && key.name().eq_ignore_ascii_case(text));
        if key.is_none() && !self.blame_foreign_extension(ident) {
            let text = self.context.text(ident.name);
            let help = did_you_mean(text, &mut LayoutKey::all().map(LayoutKey::name));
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
        let need = if self.constancy(expr) == Constancy::Pipeline {
            "be known ahead of specialization"
        } else if value < 0 {
            "not be negative"
        } else if value > i32::MAX.into() {
            "fit in an `int`"
        } else {
            match key {
                Vertices | Invocations | LocalSizeX | LocalSizeY | LocalSizeZ | NumViews if value == 0 => {
                    "be above zero"
                }
                Align | BufferReferenceAlign | DescriptorStride if value.count_ones() != 1 => "be a power of two",
                Component if value > 3 => "be 0, 1, 2 or 3",
                _ => return self.limit_layout_value(key, expr, value as u32),
            }
        };
        self.error(code::BAD_LAYOUT, span, format!("`{}` must {need}, and this is {value}", key.name()));
        None
    }

    /// Checks a well-formed value against the device's limit, and that the version allows how it is written.
    fn limit_layout_value(&mut self, key: LayoutKey, expr: ExprId, value: u32) -> Option<u32> {
        let span = self.span(expr);
        if let Some((most, source)) = self.context.options.limits.of_layout(key, &self.language)
            && i128::from(value) > most.into()
        {
            let message = format!("`{}` is {value}, and {source} allows {most} at most", key.name());
            self.error(PAST_LIMIT, span, message);
            return None;
        }
        if !matches!(self.shader.exprs[expr].kind, ExprKind::Constant(_)) {
            self.require(&feature::LAYOUT_EXPRESSIONS, span);
        }
        Some(value)
    }

    /// Reports the layout qualifiers that a declaration of this kind and storage cannot have. Returns whether it has
    /// a layout, and all of it is allowed.
    pub(super) fn check_layout_places(
        &mut self,
        written: &ParsedQualifiers,
        kind: DeclarationKind,
        storage: Storage,
    ) -> bool {
        let (errors, is_push_constant) = (self.error_count(), written.layout.has(LayoutKey::PushConstant));
        for &(key, span) in &written.layout_spans {
            // Push constants are the one uniform block that takes `std430`, which is their default (section 4.4.5).
            if key == LayoutKey::Std430 && is_push_constant {
                continue;
            }
            match layout_gate(key, kind, storage, self.stage()) {
                // The common case, which builds no message.
                Some(gate) if self.warn_extensions.is_empty() && self.language.allows(&gate) => {}
                Some(gate) => {
                    let subject = format!("`{}` on {}", key.name(), describe_declaration(kind, storage));
                    self.require_gate(&gate, span, &subject);
                }
                None => self.misplaced_layout(written, key, &describe_declaration(kind, storage)),
            }
        }
        written.has_layout && self.error_count() == errors
    }

    /// A format goes only on a storage image of the same component type (section 4.4.8).
    pub(super) fn check_format(&mut self, written: &ParsedQualifiers, ty: Type) {
        let Some(format) = written.layout.format() else { return };
        match self.shader.base_type(ty) {
            Type::Image(Image { class: ImageClass::Storage, scalar, .. }) if scalar == format.scalar() => {}
            Type::Error => {}
            base => self.misplaced_layout(written, LayoutKey::Format(format), &self.quote_type(base)),
        }
    }

    /// Reports `key`, if it is written, as not applying to `subject`.
    pub(in crate::front::check) fn misplaced_layout(
        &mut self,
        written: &ParsedQualifiers,
        key: LayoutKey,
        subject: &str,
    ) {
        if written.layout_spans.iter().any(|entry| entry.0 == key) {
            self.error(code::BAD_LAYOUT, written.span_of(key), format!("`{}` does not apply to {subject}", key.name()));
        }
    }
}
