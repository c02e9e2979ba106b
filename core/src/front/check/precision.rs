//! Precision qualifiers and their defaults (GLSL ES 3.20, section 4.7).
//!
//! Desktop OpenGL accepts them and gives them no meaning, so there a declaration has only what is written on it.

use super::{Checker, TypeSpec};
use crate::diagnostics::catalogue::check as code;
use crate::ir::{Dimension, Image, ImageClass, Precision, Scalar, Type};
use crate::language::Stage;
use crate::source::Span;

/// `a.max(b)`, spelled out for speed. An operation has the highest precision among its operands (section 4.7.3).
pub fn higher(a: Option<Precision>, b: Option<Precision>) -> Option<Precision> {
    match (a, b) {
        (Some(x), Some(y)) if (x as u8) < y as u8 => b,
        (None, _) => b,
        _ => a,
    }
}

impl Checker<'_, '_> {
    /// The predeclared defaults (section 4.7.4). An ES fragment shader has none for `float`.
    pub(super) fn set_initial_precisions(&mut self) {
        if self.language.is_es() && self.stage() == Stage::Fragment {
            self.scopes.set_precision(Type::INT, Precision::Medium);
        } else if self.language.heeds_precision() {
            self.scopes.set_precision(Type::INT, Precision::High);
            self.scopes.set_precision(Type::FLOAT, Precision::High);
        }
    }

    /// `precision highp float;`
    pub fn set_default_precision(&mut self, precision: Precision, spec: TypeSpec) {
        if !(spec.ty.is_opaque() || matches!(spec.ty, Type::FLOAT | Type::INT | Type::Error)) {
            let message = format!("{} cannot have a default precision", self.quote_type(spec.ty));
            self.report(code::BAD_TYPE, spec.span, message).note("only `float`, `int` and opaque types have one");
        } else if self.check_precision(precision, spec.ty, spec.span) && self.language.heeds_precision() {
            self.scopes.set_precision(spec.ty, precision);
        }
    }

    pub(super) fn default_precision(&self, ty: Type) -> Option<Precision> {
        use Dimension::*;
        // The default of `float` covers its vectors and matrices, and that of `int` covers `uint` too.
        let declared = self.scopes.precision(match ty.scalar() {
            Some(Scalar::Float) => Type::FLOAT,
            Some(_) => Type::INT,
            None => ty,
        });
        if declared.is_some() || !self.language.heeds_precision() || !ty.is_opaque() {
            return declared;
        }
        if !self.language.is_es() {
            return Some(Precision::High);
        }
        // Of the opaque types, ES predeclares a precision for only these.
        match ty {
            Type::AtomicCounter => Some(Precision::High),
            Type::Image(Image {
                class: ImageClass::Combined,
                scalar: Scalar::Float,
                dimension: D2 | Cube | External | ExternalYuv,
                array: false,
                multisample: false,
                shadow: false,
            }) => Some(Precision::Low),
            _ => None,
        }
    }

    /// The precision of a declaration of type `ty`, on which `written` is written.
    pub(super) fn resolve_precision(&mut self, written: Option<Precision>, ty: Type, span: Span) -> Option<Precision> {
        let base = self.shader.base_type(ty);
        if let Some(precision) = written {
            return self.check_precision(precision, base, span).then_some(precision);
        }
        if !self.language.heeds_precision() || !base.has_precision() {
            return None;
        }
        self.default_precision(base).or_else(|| self.missing_precision(base, span))
    }

    #[cold]
    fn missing_precision(&mut self, base: Type, span: Span) -> Option<Precision> {
        let ty = if base.is_opaque() { base } else { Type::FLOAT };
        // One report for each type is enough, as one statement mends them all.
        if self.errors.suppressed_names.insert(self.context.names.intern(&ty.to_string())) {
            self.report(code::MISSING_PRECISION, span, format!("`{ty}` has no default precision here"))
                .help(format!("write `precision highp {ty};` or `precision mediump {ty};` near the top of the shader"));
        }
        Some(Precision::High)
    }

    fn check_precision(&mut self, precision: Precision, base: Type, span: Span) -> bool {
        let fits = match base {
            Type::Error => return false,
            Type::AtomicCounter => precision == Precision::High || !self.language.is_es(),
            _ => base.has_precision(),
        };
        if !fits {
            let message = format!("`{}` does not apply to {}", precision.keyword(), self.quote_type(base));
            self.error(code::BAD_QUALIFIER, span, message);
        }
        fits
    }
}
