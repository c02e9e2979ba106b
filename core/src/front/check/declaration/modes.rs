//! `layout(...) in;` and other declarations without a type, and the per-vertex arrays and built-in constants that take
//! their sizes from them (GLSL 4.60, section 4.4).

use crate::diagnostics::catalogue::check as code;
use crate::front::check::{Checker, ParsedQualifiers};
use crate::front::modes::{has_specialized_local_size, local_size, mesh_count, mode_span, primitive_vertices};
use crate::ir::LayoutKey::*;
use crate::ir::*;
use crate::language::builtins::BuiltinVariable;
use crate::language::{DeclarationKind, Stage, feature};
use crate::source::Span;

impl Checker<'_, '_> {
    /// Qualifiers with nothing after them.
    pub fn declare_defaults(&mut self, written: &ParsedQualifiers) {
        if !self.scopes.is_global() {
            return self.error(code::MISPLACED, written.span, "qualifiers can stand alone only at global scope");
        }
        let (errors, storage) = (self.error_count(), self.global_storage(written));
        let stands_alone = written.layout.has(PrimitiveCulling) || !written.intrinsics.is_empty();
        if !stands_alone && (!written.has_layout || matches!(storage, Storage::Plain | Storage::Const | Storage::InOut))
        {
            return self.error(code::SYNTAX, written.span, "expected a type after these qualifiers");
        }
        self.qualify(written, DeclarationKind::Defaults, storage, Type::Void, written.span);
        if self.error_count() > errors {
            return;
        }
        if storage == Storage::Shared {
            self.require(&feature::SHARED_BLOCKS, written.span);
        }
        self.check_repeated_sizes(written);
        self.shader.modes.intrinsics.extend(&written.intrinsics);
        for &(key, value) in written.layout.entries() {
            match (storage, key) {
                (Storage::Uniform, _) => self.globals.uniform_defaults.set(key, value),
                (Storage::Buffer, _) => self.globals.buffer_defaults.set(key, value),
                (Storage::Shared, _) => self.globals.shared_defaults.set(key, value),
                (_, XfbBuffer | Stream) => self.globals.output_defaults.set(key, value),
                // `inherit_output_defaults` records it below, with its buffer.
                (_, XfbStride) => {}
                (_, PrimitiveCulling) => self.shader.modes.primitive_culling = true,
                _ => self.set_mode(storage, key, value, written.span_of(key)),
            }
        }
        if storage == Storage::Out {
            self.inherit_output_defaults(&mut written.layout.clone(), written.span_of(XfbStride));
        }
        // Per-vertex arrays may be declared ahead of the layout that sizes them.
        if written.layout.has(Vertices)
            || self.stage() == Stage::Mesh
            || storage == Storage::In && written.layout.choice(LayoutGroup::Primitive).is_some()
        {
            for id in std::mem::take(&mut self.globals.per_vertex_arrays) {
                self.size_by_stage(id);
            }
        }
    }

    /// Each declaration of the work group's size must give the whole of it. Vulkan lets them add up.
    fn check_repeated_sizes(&mut self, written: &ParsedQualifiers) {
        let (known, new) = (&self.shader.modes.input, &written.layout);
        let is_variable = known.has(LocalSizeVariable) || new.has(LocalSizeVariable);
        let conflicts = match (local_size(known), local_size(new)) {
            (Some(known), Some(new)) => known != new && !self.is_vulkan(),
            (known, new) => is_variable && known.or(new).is_some(),
        };
        if conflicts {
            self.error(code::LAYOUT_CONFLICT, written.span, "the work group already has another size");
        }
    }

    fn set_mode(&mut self, storage: Storage, key: LayoutKey, value: u32, span: Span) {
        let modes = &mut self.shader.modes;
        let layout = if storage == Storage::In { &mut modes.input } else { &mut modes.output };
        match layout.entries().iter().copied().find(|entry| key.replaces(entry.0)) {
            None => {
                layout.set(key, value);
                modes.spans.push((key, span));
            }
            // Outside Vulkan, `check_repeated_sizes` has compared the work group's size as a whole.
            Some(known) if known == (key, value) || LayoutKey::LOCAL_SIZES.contains(&key) && !self.is_vulkan() => {}
            Some((known, _)) => {
                let earlier = (mode_span(&self.shader, known), "here");
                self.conflict(code::LAYOUT_CONFLICT, span, "this disagrees with an earlier layout".into(), earlier);
            }
        }
    }

    /// Sizes a global that has an element for each vertex, or checks the size that it has.
    pub(in crate::front::check) fn size_by_stage(&mut self, id: VariableId) {
        let Variable { ty, span, usage, ref qualifiers, .. } = self.shader.variables[id];
        let Some(Array { length, .. }) = self.shader.array(ty).filter(|_| self.shader.is_per_vertex(qualifiers)) else {
            return;
        };
        let storage = qualifiers.storage;
        let (count, source) = match (self.stage(), storage) {
            (Stage::Fragment, _) => return self.size_triangle_input(id, length),
            (Stage::Geometry, _) => {
                (self.shader.modes.input.choice(LayoutGroup::Primitive).map(primitive_vertices), "the input primitive")
            }
            (Stage::Mesh, _) => match mesh_count(&self.shader, qualifiers) {
                Some((key, count)) => {
                    (Some(count), if key == MaxVertices { "`max_vertices`" } else { "`max_primitives`" })
                }
                None => return self.globals.per_vertex_arrays.push(id),
            },
            (_, Storage::Out) => (self.shader.modes.output.get(Vertices), "`vertices`"),
            // The driver sizes a tessellation input that has no size.
            _ if length == Length::Implicit => return,
            _ => (Some(self.limit(BuiltinVariable::MaxPatchVertices)), "`gl_MaxPatchVertices`"),
        };
        // Until the layout comes, the arrays can only be compared with each other.
        let (count, source) = match count {
            Some(count) => (count, source),
            None => match self.globals.declared_vertex_count {
                Some(count) if length.known().is_some_and(|own| own != count) => (count, "an earlier array"),
                earlier => {
                    self.globals.declared_vertex_count = earlier.or(length.known());
                    return self.globals.per_vertex_arrays.push(id);
                }
            },
        };
        match length.known() {
            None if usage.least_length <= count => self.resize(id, Length::Fixed(count)),
            Some(own) if own == count => {}
            own => {
                let own = own.unwrap_or(usage.least_length);
                self.error(code::BAD_ARRAY_SIZE, span, format!("this has {own} elements, and {source} gives {count}"));
            }
        }
    }

    /// A `pervertexEXT` input of a fragment shader.
    fn size_triangle_input(&mut self, id: VariableId, length: Length) {
        match length.known() {
            None => self.resize(id, Length::Fixed(3)),
            Some(4..) => {
                let message = "a fragment's primitive has three vertices at most";
                self.error(code::BAD_ARRAY_SIZE, self.shader.variables[id].span, message);
            }
            Some(_) => {}
        }
    }

    /// Gives a built-in that has just been declared what the stage's layout says of it.
    pub(in crate::front::check) fn apply_modes(&mut self, id: VariableId, builtin: BuiltinVariable) {
        if builtin != BuiltinVariable::WorkGroupSize {
            return self.size_by_stage(id);
        }
        let input = &self.shader.modes.input;
        let (size, is_specialized) = (local_size(input), has_specialized_local_size(input));
        let value = self.shader.numbers.add(&size.unwrap_or([1; 3]).map(|length| Number::Uint(length.into())));
        let variable = &mut self.shader.variables[id];
        variable.value = Some(value);
        variable.constancy = if is_specialized { Constancy::Pipeline } else { Constancy::Fixed };
        // It is a constant, so its value must be known at its first use (section 7.1.6).
        if size.is_none() && !is_specialized {
            let span = variable.span;
            self.error(code::MISPLACED, span, "`gl_WorkGroupSize` must come after `layout(local_size_x = ...) in;`");
        }
    }
}
