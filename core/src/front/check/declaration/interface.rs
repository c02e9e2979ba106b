//! The inputs and outputs of a stage (GLSL 4.60, sections 4.3.4, 4.3.6, 4.4.1 and 4.4.2).

use crate::diagnostics::catalogue::check as code;
use crate::diagnostics::catalogue::link::PAST_LIMIT;
use crate::front::check::type_info::Contents;
use crate::front::check::{Checker, Declarator, ParsedQualifiers};
use crate::front::modes::invariant_pragma;
use crate::ir::*;
use crate::language::builtins::BuiltinVariable;
use crate::language::keyword::StorageWord;
use crate::language::{Api, Extension, Gate, Stage, feature};
use crate::source::Span;

/// The layout qualifiers that only the redeclaration of a built-in takes.
const BUILTIN_ONLY_KEYS: [LayoutKey; 8] = {
    use LayoutKey::*;
    [
        OriginUpperLeft,
        PixelCenterInteger,
        DepthAny,
        DepthGreater,
        DepthLess,
        DepthUnchanged,
        ViewportRelative,
        SecondaryViewOffset,
    ]
};

/// More colour attachments than any device has.
const MAX_DRAW_BUFFERS: u32 = 32;

impl Checker<'_, '_> {
    /// An input or output outside a block.
    pub(super) fn check_interface_variable(&mut self, variable: &mut Variable, declarator: &Declarator) {
        let Declarator { ref written, spec, .. } = *declarator;
        let storage = variable.qualifiers.storage;
        let ty = self.type_of_one_vertex(variable);
        match (self.stage(), storage) {
            (Stage::Vertex, Storage::In) => self.check_attribute_type(ty, spec.span),
            (Stage::Fragment, Storage::Out | Storage::InOut) => self.check_fragment_output(ty, written, spec.span),
            _ => {
                self.check_varying_type(ty, storage, written.flags, spec.span);
                self.check_varying_shape(ty, storage, written.flags, spec.span);
            }
        }
        let is_old_style =
            written.storage == Some(StorageWord::Varying) && !self.language.has(Extension::EXT_gpu_shader4);
        if is_old_style && let Some(word) = (written.flags & Flags::INTERPOLATION).keywords().next() {
            let message = format!("`{word}` goes with `in` or `out`, not with `varying`");
            self.error(code::BAD_QUALIFIER, written.span, message);
        }
        if written.has_layout && matches!(written.storage, Some(StorageWord::Attribute | StorageWord::Varying)) {
            let message = "`layout` goes with `in` or `out`, not with `attribute` or `varying`";
            self.error(code::BAD_QUALIFIER, written.span, message);
        } else if !written.layout.entries().is_empty() {
            for key in BUILTIN_ONLY_KEYS {
                self.misplaced_layout(written, key, "a variable that is not built in");
            }
            self.check_component(ty, written, written.layout.has(LayoutKey::Location));
        }
        if storage == Storage::InOut && !written.layout.has(LayoutKey::Noncoherent) {
            let gate = Gate::extension(&[Extension::EXT_shader_framebuffer_fetch]);
            self.require_gate(&gate, written.span, "`inout` without `layout(noncoherent)`");
        }
        self.require_in_vulkan(LayoutKey::Location, variable);
        if storage == Storage::Out {
            self.inherit_output_defaults(&mut variable.qualifiers.layout, written.span);
        }
    }

    /// Vulkan finds a variable by `key` and never by name, so there it must have one.
    pub(in crate::front::check) fn require_in_vulkan(&mut self, key: LayoutKey, variable: &mut Variable) {
        let Qualifiers { layout, intrinsics, .. } = &mut variable.qualifiers;
        if !self.is_vulkan() || layout.has(key) || layout.is_unbound() || !intrinsics.is_empty() {
            return;
        }
        if key == LayoutKey::Binding && self.language.has(Extension::EXT_descriptor_heap) {
            // The pipeline maps bindings to places in the heap.
            layout.set(key, 0);
        } else {
            let message = format!("in Vulkan GLSL this needs `layout({} = ...)`", key.name());
            self.error(code::MISSING_QUALIFIER, variable.span, message);
        }
    }

    /// The variable's type, less the dimension that counts vertices where the stage needs one.
    pub(super) fn type_of_one_vertex(&mut self, variable: &Variable) -> Type {
        if !self.shader.is_per_vertex(&variable.qualifiers) {
            return variable.ty;
        }
        match self.shader.array(variable.ty) {
            Some(array) => array.element,
            None => {
                let message = "this must be an array, with an element for each vertex";
                self.report(code::BAD_TYPE, variable.span, message).help("add `[]` after the name");
                variable.ty
            }
        }
    }

    fn refuse_type(&mut self, subject: &str, ty: Type, span: Span) {
        self.error(code::BAD_TYPE, span, format!("{subject} cannot have the type {}", self.quote_type(ty)));
    }

    fn check_attribute_type(&mut self, ty: Type, span: Span) {
        let contents = self.contents(ty);
        if contents.intersects(Contents::BOOL | Contents::STRUCT) || matches!(ty, Type::YuvStandard) {
            return self.refuse_type("a vertex input", ty, span);
        }
        let needs = [
            (Contents::INTEGER, &feature::INTEGER_INTERFACE),
            (Contents::DOUBLE, &feature::DOUBLE_ATTRIBUTES),
            (Contents::ARRAY, &feature::ARRAY_ATTRIBUTES),
        ];
        self.require_for_contents(contents, &needs, span);
    }

    fn check_fragment_output(&mut self, ty: Type, written: &ParsedQualifiers, span: Span) {
        let fits = match self.shader.base_type(ty) {
            Type::Scalar(scalar) | Type::Vector(scalar, _) => scalar != Scalar::Bool && scalar.bits() <= 32,
            _ => false,
        };
        if !fits || self.language.is_es() && self.shader.dimensions(ty).count() > 1 {
            self.refuse_type("a fragment output", ty, span);
        }
        match written.layout.get(LayoutKey::Index) {
            Some(_) if !written.layout.has(LayoutKey::Location) => {
                self.misplaced_layout(written, LayoutKey::Index, "an output without a location");
            }
            Some(2..) => self.error(code::BAD_LAYOUT, written.span_of(LayoutKey::Index), "`index` must be 0 or 1"),
            _ => {}
        }
        if let Some(location) = written.layout.get(LayoutKey::Location) {
            self.misplaced_layout(written, LayoutKey::Yuv, "an output with a location");
            let most = match self.language.api {
                // OpenGL leaves this to the linker, which counts against the stated limits.
                Api::Gl => u32::MAX,
                Api::WebGl => self.limit(BuiltinVariable::MaxDrawBuffers),
                Api::Vulkan => MAX_DRAW_BUFFERS,
            };
            let count = self.shader.dimensions(ty).next().and_then(Length::known).unwrap_or(1);
            if location.saturating_add(count) > most {
                let message = format!("a fragment output's locations must be below {most}");
                self.error(PAST_LIMIT, written.span_of(LayoutKey::Location), message);
            }
        }
    }

    /// What passes between two stages, in a variable or in a member of a block.
    pub(super) fn check_varying_type(&mut self, ty: Type, storage: Storage, flags: Flags, span: Span) {
        let contents = self.contents(ty);
        if contents.intersects(Contents::BOOL) || matches!(ty, Type::YuvStandard) {
            return self.refuse_type("an input or output", ty, span);
        }
        if contents.intersects(Contents::STRUCT) && !self.require(&feature::STRUCT_VARYINGS, span)
            || contents.intersects(Contents::INTEGER) && !self.require(&feature::INTEGER_INTERFACE, span)
        {
            return;
        }
        // Integers and doubles must be `flat` as fragment inputs (section 4.3.4), and as ES 3.00 vertex outputs.
        let is_interpolated = match (self.stage(), storage) {
            (Stage::Fragment, _) => true,
            (Stage::Vertex, _) => self.language.version.number == 300,
            _ => false,
        };
        let is_flat = flags.intersects(Flags::FLAT | Flags::EXPLICIT_AMD | Flags::PER_VERTEX);
        if is_interpolated && !is_flat && contents.intersects(Contents::INTEGER | Contents::DOUBLE | Contents::HANDLE) {
            let message = format!("{} cannot be interpolated", self.quote_type(ty));
            self.report(code::MISSING_QUALIFIER, span, message).help("declare it `flat`");
        }
    }

    /// ES allows one level of array or struct between stages (GLSL ES 3.20, section 4.3.4).
    fn check_varying_shape(&mut self, ty: Type, storage: Storage, flags: Flags, span: Span) {
        let is_compound = |ty| matches!(ty, Type::Array(_) | Type::Struct(_));
        let is_nested = match ty {
            Type::Array(id) => is_compound(self.shader.arrays[id].element),
            Type::Struct(id) => self.shader.structs[id].members.iter().any(|member| is_compound(member.ty)),
            _ => false,
        };
        let is_restricted =
            storage == Storage::Out || flags.intersects(Flags::PATCH) || self.stage() == Stage::Fragment;
        if is_nested && self.language.is_es() && is_restricted {
            self.error(code::BAD_TYPE, span, "in GLSL ES an input or output cannot nest arrays and structs");
        }
    }

    /// `layout(component = n)` needs a location, and a scalar or vector that fits in the rest of it (section 4.4.1).
    pub(super) fn check_component(&mut self, ty: Type, written: &ParsedQualifiers, has_location: bool) {
        let Some(first) = written.layout.get(LayoutKey::Component) else { return };
        let base = self.shader.base_type(ty);
        // A 64-bit scalar takes two components, and starts at an even one.
        let width = if base.scalar().is_some_and(|scalar| scalar.bits() == 64) { 2 } else { 1 };
        let subject = if !has_location {
            "something without a location".into()
        } else if !matches!(base, Type::Scalar(_) | Type::Vector(..)) {
            self.quote_type(base)
        } else if first % width != 0 || first + u32::from(base.components()) * width > 4 {
            format!("`{base}` from component {first}")
        } else {
            return;
        };
        self.misplaced_layout(written, LayoutKey::Component, &subject);
    }

    /// Puts the default stream and buffer in an output's layout, and notes the stride that it declares.
    pub(super) fn inherit_output_defaults(&mut self, layout: &mut Layout, span: Span) {
        for &(key, value) in self.globals.output_defaults.entries() {
            if !layout.has(key) {
                layout.set(key, value);
            }
        }
        if let Some(stride) = layout.get(LayoutKey::XfbStride) {
            self.set_xfb_stride(XfbStride { buffer: layout.get(LayoutKey::XfbBuffer).unwrap_or(0), stride, span });
        }
    }

    pub(super) fn set_xfb_stride(&mut self, new: XfbStride) {
        match self.shader.modes.xfb_strides.iter().find(|known| known.buffer == new.buffer) {
            Some(known) if known.stride != new.stride => {
                let message = format!("buffer {} already has the stride {}", new.buffer, known.stride);
                self.conflict(code::LAYOUT_CONFLICT, new.span, message, (known.span, "set here"));
            }
            Some(_) => {}
            None => self.shader.modes.xfb_strides.push(new),
        }
    }

    pub(super) fn can_be_invariant(&self, id: VariableId) -> bool {
        let Variable { origin, ref qualifiers, .. } = self.shader.variables[id];
        origin != Origin::Builtin(BuiltinVariable::FrontFacing)
            && matches!(qualifiers.storage, Storage::In | Storage::Out | Storage::InOut)
            && self.interface_flags(qualifiers.storage).intersects(Flags::INVARIANT)
    }

    pub(in crate::front::check) fn check_invariant_pragma(&mut self) {
        if let Some(span) = invariant_pragma(&self.shader)
            && self.stage() == Stage::Fragment
            && !self.allows(&feature::INVARIANT_FRAGMENT_PRAGMA)
        {
            self.error(code::MISPLACED, span, "a fragment shader cannot have `#pragma STDGL invariant(all)`");
        }
    }
}
