//! Uses of l-values: whether one may be read or written, and the record of static use (GLSL 4.60, sections 5.8, 4.10
//! and 3.8.1).
//!
//! An access chain such as `a.b[i]` is built before it is known how it is used. Whatever consumes it says so here.

use crate::diagnostics::catalogue::check as code;
use crate::front::check::Checker;
use crate::front::check::type_info::Contents;
use crate::ir::*;
use crate::language::Stage;
use crate::language::builtins::BuiltinVariable;
use crate::source::Span;

/// What is done to a variable, or to a part of one.
#[derive(Clone, Copy)]
enum UseKind {
    Read,
    Write,
}

impl UseKind {
    fn record(self, usage: &mut Usage, span: Span) {
        let first = if let UseKind::Read = self { &mut usage.read } else { &mut usage.written };
        if first.is_none() {
            *first = Some(span);
        }
    }
}

impl Checker<'_, '_> {
    /// Records the access on the variable and on each member of the access chain. Returns the qualifiers that apply.
    fn record_access(&mut self, mut expr: ExprId, mut access: UseKind) -> Flags {
        let (span, mut flags, mut is_behind_reference) = (self.span(expr), Flags::NONE, false);
        loop {
            match self.shader.exprs[expr].kind {
                ExprKind::Variable(id) => {
                    let variable = &mut self.shader.variables[id];
                    access.record(&mut variable.usage, span);
                    return if is_behind_reference { flags } else { flags | variable.qualifiers.flags };
                }
                ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) => expr = base,
                ExprKind::Member(base, index) => {
                    let (Type::Struct(id) | Type::Reference(id)) = self.shader.exprs[base].ty else { return flags };
                    let Struct { members, kind, .. } = &mut self.shader.structs[id];
                    let member = &mut members[index as usize];
                    access.record(&mut member.usage, span);
                    if !is_behind_reference {
                        flags |= member.qualifiers.flags;
                    }
                    if let StructKind::Reference(block) = kind {
                        flags |= if is_behind_reference { Flags::NONE } else { block.flags };
                        // The reference itself is only read, and its own qualifiers do not apply to the referent.
                        (access, is_behind_reference) = (UseKind::Read, true);
                    }
                    expr = base;
                }
                _ => return flags,
            }
        }
    }

    /// Records a static use of `expr` that does not load it, as by `.length()`. Returns the qualifiers that apply.
    pub(super) fn record_use(&mut self, expr: ExprId) -> Flags {
        self.record_access(expr, UseKind::Read)
    }

    /// Uses `expr` as an r-value.
    #[inline(always)]
    pub(in crate::front::check) fn read(&mut self, expr: ExprId) {
        use ExprKind::*;
        if let Variable(_) | Index(..) | Member(..) | Swizzle(..) = self.shader.exprs[expr].kind
            && let flags = self.record_access(expr, UseKind::Read)
            && !flags.is_empty()
        {
            self.check_readable(expr, flags);
        }
    }

    fn check_readable(&mut self, expr: ExprId, flags: Flags) {
        // On an image or a reference, `writeonly` concerns the memory and not the handle.
        let is_handle = matches!(self.shader.base_type(self.ty(expr)), Type::Image(_) | Type::Reference(_));
        if flags.intersects(Flags::WRITEONLY) && !is_handle {
            self.error(code::NOT_READABLE, self.span(expr), "this is `writeonly`, and cannot be read");
        } else if flags.intersects(Flags::EXPLICIT_AMD) {
            self.error(code::NOT_READABLE, self.span(expr), "this input can be read only by `interpolateAtVertexAMD`");
        }
    }

    /// `expr` is about to be changed in place. glslang lets that pass on `writeonly` memory, which then is not.
    pub(super) fn allow_update(&mut self, whole: ExprId) {
        if !self.is_vulkan()
            || !self.record_use(whole).intersects(Flags::WRITEONLY)
            || self.ty(whole).scalar().is_none()
        {
            return;
        }
        self.context.report(code::BEYOND_SPECIFICATION, self.span(whole), "this is `writeonly`, and is read here");
        let mut expr = whole;
        while let ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) | ExprKind::Member(base, _) =
            self.shader.exprs[expr].kind
        {
            if let (ExprKind::Member(_, index), Type::Struct(id) | Type::Reference(id)) =
                (self.shader.exprs[expr].kind, self.ty(base))
            {
                let Struct { members, kind, .. } = &mut self.shader.structs[id];
                members[index as usize].qualifiers.flags.remove(Flags::WRITEONLY);
                if let StructKind::Reference(block) = kind {
                    return block.flags.remove(Flags::WRITEONLY);
                }
            }
            expr = base;
        }
        if let ExprKind::Variable(id) = self.shader.exprs[expr].kind {
            self.shader.variables[id].qualifiers.flags.remove(Flags::WRITEONLY);
        }
    }

    /// Passes `expr` to an instruction that takes its address, and may do anything with that.
    pub(super) fn take_address(&mut self, expr: ExprId) {
        self.record_use(expr);
        if matches!(self.shader.exprs[expr].kind, ExprKind::Swizzle(_, swizzle) if swizzle.lanes().len() > 1) {
            self.error(code::BAD_ARGUMENT, self.span(expr), "a swizzle of several components has no address");
        } else if self.check_writable(expr, Flags::NONE).is_ok() {
            self.record_access(expr, UseKind::Write);
        } else if self
            .shader
            .root_variable(expr)
            .is_none_or(|id| self.shader.variables[id].qualifiers.storage == Storage::Const)
        {
            self.error(code::BAD_ARGUMENT, self.span(expr), "a `spirv_by_reference` parameter takes a variable");
        }
    }

    /// Uses `expr` as an l-value, which it must be.
    pub(in crate::front::check) fn write(&mut self, expr: ExprId) {
        let flags = self.record_access(expr, UseKind::Write);
        if let Err(why) = self.check_writable(expr, flags) {
            let (span, root) = (self.span(expr), self.shader.root_variable(expr).map(|id| &self.shader.variables[id]));
            let declaration = root.filter(|root| !matches!(root.origin, Origin::Builtin(_))).map(|root| root.span);
            let message = format!("this cannot be written: {why}");
            match declaration {
                Some(declaration) => self.conflict(code::NOT_ASSIGNABLE, span, message, (declaration, "declared here")),
                None => self.error(code::NOT_ASSIGNABLE, span, message),
            }
        }
    }

    fn check_writable(&self, whole: ExprId, flags: Flags) -> Result<(), &'static str> {
        if flags.intersects(Flags::READONLY) && !self.ty(whole).is_opaque() {
            return Err("it is `readonly`");
        }
        let (mut expr, mut parent) = (whole, whole);
        loop {
            let base = match self.shader.exprs[expr].kind {
                ExprKind::Variable(id) => {
                    return self.check_variable_writable(&self.shader.variables[id], [parent, whole], flags);
                }
                ExprKind::Swizzle(_, swizzle) if swizzle.repeats() => return Err("the swizzle repeats a component"),
                ExprKind::Member(base, _) if matches!(self.ty(base), Type::Reference(_)) => {
                    let is_uniform =
                        self.shader.buffer_type(self.ty(base)).is_some_and(|block| block.storage == Storage::Uniform);
                    return if is_uniform { Err("it is a uniform") } else { Ok(()) };
                }
                ExprKind::Index(base, _) | ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => base,
                ExprKind::Error => return Ok(()),
                _ => return Err("it is a value, not a variable"),
            };
            (parent, expr) = (expr, base);
        }
    }

    /// `parent` is the first selection from the variable, and `whole` the last. Either may be the variable itself.
    fn check_variable_writable(
        &self,
        variable: &Variable,
        [parent, whole]: [ExprId; 2],
        flags: Flags,
    ) -> Result<(), &'static str> {
        match (variable.qualifiers.storage, variable.origin) {
            (Storage::Const, _) => Err("it is a constant"),
            (Storage::Uniform | Storage::ResourceHeap | Storage::SamplerHeap | Storage::TileImage, _) => {
                Err("it is a uniform")
            }
            (Storage::Plain, _) if flags.intersects(Flags::CONST_PARAMETER) => Err("it is a constant"),
            (Storage::HitAttribute, _) if self.stage() != Stage::Intersection => {
                Err("only an intersection shader writes that")
            }
            (Storage::TaskPayload, _) if self.stage() != Stage::Task => Err("only a task shader writes that"),
            (Storage::Buffer, _) if variable.qualifiers.layout.has(LayoutKey::ShaderRecord) => {
                Err("it is in the shader record")
            }
            (_, Origin::Parameter) if flags.intersects(Flags::CONST_PARAMETER) => Err("it is a `const` parameter"),
            (_, Origin::Parameter)
                if self.contents(self.ty(whole)).intersects(Contents::OPAQUE) && !self.is_bindless() =>
            {
                Err("it is opaque")
            }
            (_, Origin::Parameter | Origin::Local) => Ok(()),
            (Storage::In, _) => Err("it is an input"),
            (Storage::Out, _) if self.stage() == Stage::TessControl && !flags.intersects(Flags::PATCH) => {
                // An invocation may write only its own vertex (section 4.3.6).
                let is_own_vertex =
                    matches!(self.shader.exprs[parent].kind, ExprKind::Index(_, index) if self.is_invocation_id(index));
                let is_per_vertex = self.shader.is_per_vertex(&variable.qualifiers);
                if is_own_vertex || !is_per_vertex {
                    Ok(())
                } else {
                    Err("a per-vertex output takes the index `gl_InvocationID`")
                }
            }
            _ => Ok(()),
        }
    }

    fn is_invocation_id(&self, expr: ExprId) -> bool {
        matches!(self.shader.exprs[expr].kind, ExprKind::Variable(id)
            if self.shader.variables[id].origin == Origin::Builtin(BuiltinVariable::InvocationID))
    }
}
