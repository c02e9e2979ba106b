//! Redeclaring built-in variables and the `gl_PerVertex` block (GLSL 4.60, sections 4.4 and 7.5).

use super::block::Block;
use crate::diagnostics::catalogue::check as code;
use crate::front::check::scope::Symbol;
use crate::front::check::{Checker, Declarator, Ident, ParsedQualifiers};
use crate::ir::*;
use crate::language::Extension::*;
use crate::language::builtins::BuiltinVariable::{self, *};
use crate::language::{Api, DeclarationKind, Gate, Stage, feature};
use crate::source::{Name, Span};

/// The members of `gl_PerFragment`, a block of the compatibility profile.
const PER_FRAGMENT: [BuiltinVariable; 4] = [FogFragCoord, TexCoord, Color, SecondaryColor];

/// Where a built-in can be redeclared outside a block, and the layout qualifiers that it then takes.
fn redeclaration(builtin: BuiltinVariable) -> Option<(Gate, &'static [LayoutKey])> {
    use LayoutKey::*;
    Some(match builtin {
        TexCoord | ClipDistance | CullDistance | SampleMask | SampleMaskIn => (Gate::ALWAYS, &[]),
        FragCoord => (Gate::desktop(150).or(&[ARB_fragment_coord_conventions]), &[OriginUpperLeft, PixelCenterInteger]),
        FragDepth => (
            Gate::desktop(420).or(&[ARB_conservative_depth, AMD_conservative_depth, EXT_conservative_depth]),
            &[DepthAny, DepthGreater, DepthLess, DepthUnchanged],
        ),
        FrontColor | BackColor | FrontSecondaryColor | BackSecondaryColor | Color | SecondaryColor => {
            (Gate::desktop(130).or(&[EXT_gpu_shader4]), &[])
        }
        // From GLSL 1.50 that is done with `gl_PerVertex`.
        Position | PointSize | ClipVertex | FogFragCoord => {
            (Gate::extension(&[EXT_separate_shader_objects, ARB_separate_shader_objects]).before_desktop(150), &[])
        }
        LastFragData => (Gate::ALWAYS, &[Noncoherent]),
        PrimitivePointIndicesEXT | PrimitiveLineIndicesEXT | PrimitiveTriangleIndicesEXT => (Gate::ALWAYS, &[]),
        LastFragColorARM | LastFragDepthARM | LastFragStencilARM | FragStencilRefARB => (Gate::ALWAYS, &[]),
        Layer => {
            (Gate::extension(&[NV_viewport_array2, NV_stereo_view_rendering]), &[ViewportRelative, SecondaryViewOffset])
        }
        _ => return None,
    })
}

impl Checker<'_, '_> {
    /// The value of one of the device's limits.
    pub(in crate::front::check) fn limit(&self, limit: BuiltinVariable) -> u32 {
        self.context.options.limits.value(limit, &self.language) as u32
    }

    /// The most elements that the built-in array `name` may be given.
    pub(in crate::front::check) fn builtin_array_limit(&self, name: Name) -> Option<u32> {
        Some(match BuiltinVariable::from_name(self.context.text(name))? {
            // One bit for each sample (section 7.1.5).
            SampleMask | SampleMaskIn => self.limit(MaxSamples).div_ceil(32),
            builtin => self.limit(builtin.length_limit()?),
        })
    }

    /// Handles a global whose name starts with `gl_`, and returns whether that is the name of a built-in.
    pub(super) fn redeclare_builtin(&mut self, declarator: &Declarator, storage: Storage) -> bool {
        let Declarator { ref written, spec, ident, ty } = *declarator;
        let Some(builtin) = BuiltinVariable::from_name(self.context.text(ident.name)) else { return false };
        let expr = self.variable(ident);
        let ExprKind::Variable(id) = self.shader.exprs[expr].kind else { return true };
        let Some((gate, keys)) = redeclaration(builtin) else {
            self.bad_redeclaration(ident, "is built in, and cannot be declared again");
            return true;
        };
        if !self.require_gate(&gate, ident.span, &format!("declaring `{}` again", builtin.name())) {
            return true;
        }
        // A declaration needs a precision like any other, though a built-in keeps its own unless one is written.
        let precision = written.precision.or_else(|| {
            self.resolve_precision(None, ty, spec.span).and(self.shader.variables[id].qualifiers.precision)
        });
        let new = self.qualify(
            &ParsedQualifiers { precision, ..written.clone() },
            DeclarationKind::Global,
            storage,
            ty,
            spec.span,
        );
        if self.language.api == Api::WebGl {
            self.misplaced_layout(written, LayoutKey::DepthUnchanged, "WebGL");
        }
        for &(key, _) in written.layout.entries() {
            if !keys.contains(&key)
                && !matches!(key, LayoutKey::XfbBuffer | LayoutKey::XfbOffset | LayoutKey::XfbStride)
            {
                self.misplaced_layout(written, key, &self.quote(ident.name));
            }
        }
        match self.check_builtin_redeclaration(id, builtin, &new, ty) {
            Err(problem) => self.bad_redeclaration(ident, problem),
            Ok(()) => self.apply_redeclaration(id, new, ty, ident),
        }
        true
    }

    fn check_builtin_redeclaration(
        &self,
        id: VariableId,
        builtin: BuiltinVariable,
        new: &Qualifiers,
        ty: Type,
    ) -> Result<(), &'static str> {
        let old = &self.shader.variables[id];
        let is_repeat = self.globals.redeclared.contains(&id);
        let is_from_framebuffer =
            matches!(builtin, LastFragData | LastFragColorARM | LastFragDepthARM | LastFragStencilARM);
        let takes_flags = matches!(
            builtin,
            FrontColor | BackColor | FrontSecondaryColor | BackSecondaryColor | Color | SecondaryColor
        );
        let is_sized = |ty| self.shader.array(ty).is_none_or(|array| array.length.known().is_some());
        let (block, members): (_, &[_]) = match self.stage() {
            Stage::Fragment => ("gl_PerFragment", &PER_FRAGMENT),
            _ => ("gl_PerVertex", &BuiltinVariable::PER_VERTEX),
        };
        let has_block =
            self.context.names.find(block).is_some_and(|name| self.globals.blocks.contains_key(&(new.storage, name)));
        // What is fetched from the framebuffer is redeclared without a storage qualifier.
        let storage = if is_from_framebuffer { Storage::Plain } else { old.qualifiers.storage };
        if has_block && members.contains(&builtin) {
            Err("cannot be declared alone after its block has been")
        } else if is_repeat && matches!(old.ty, Type::Array(_)) && is_sized(old.ty) {
            Err("already has a size")
        } else if new.storage != storage {
            Err("must keep its storage qualifier")
        } else if !self.is_same_but_for_size(old.ty, ty) {
            Err("must keep its type")
        } else if !takes_flags && !(new.flags - Flags::INVARIANT - Flags::PRECISE - Flags::PER_PRIMITIVE).is_empty() {
            Err("takes no interpolation qualifier")
        } else if is_repeat && new.layout != old.qualifiers.layout {
            Err("must have the same layout each time")
        } else if !is_repeat && old.usage.used().is_some() && is_sized(old.ty) && !takes_flags {
            Err("must be declared ahead of its first use")
        } else {
            Ok(())
        }
    }

    /// Whether `new` is `old`, or gives it the size that it lacks.
    fn is_same_but_for_size(&self, old: Type, new: Type) -> bool {
        match (self.shader.array(old), self.shader.array(new)) {
            (Some(a), Some(b)) => {
                // The layout of a mesh shader has sized its outputs already.
                let is_unsized =
                    a.length == Length::Implicit || b.length == Length::Implicit && self.stage() == Stage::Mesh;
                a.element == b.element && (is_unsized || a.length.known() == b.length.known())
            }
            _ => old == new || new == Type::Error,
        }
    }

    fn apply_redeclaration(&mut self, id: VariableId, mut new: Qualifiers, ty: Type, ident: Ident) {
        if !self.globals.redeclared.contains(&id) {
            self.globals.redeclared.push(id);
            self.shader.items.push(Item::Variable(id));
        }
        if new.layout.has(LayoutKey::XfbOffset) {
            self.inherit_output_defaults(&mut new.layout, ident.span);
        }
        self.update_builtin(id, new, ty, ident);
    }

    /// Gives a built-in the qualifiers and the size with which it is declared at `ident`.
    fn update_builtin(&mut self, id: VariableId, new: Qualifiers, ty: Type, ident: Ident) {
        let variable = &mut self.shader.variables[id];
        variable.qualifiers =
            Qualifiers { storage: variable.qualifiers.storage, flags: variable.qualifiers.flags | new.flags, ..new };
        variable.span = ident.span;
        if self.shader.array(self.shader.variables[id].ty).is_some_and(|array| array.length == Length::Implicit) {
            self.size_by_redeclaration(id, ty, ident);
        }
    }

    fn bad_redeclaration(&mut self, ident: Ident, problem: &str) {
        self.error(code::BAD_REDECLARATION, ident.span, format!("{} {problem}", self.quote(ident.name)));
    }

    /// `layout(constant_id = 1) gl_MaxImageUnits;`
    pub(super) fn specialize_builtin(&mut self, id: VariableId, written: &ParsedQualifiers, key: LayoutKey) {
        let variable = &mut self.shader.variables[id];
        let is_limit = matches!(variable.origin, Origin::Builtin(builtin) if builtin.assumed_limit().is_some() || builtin == EnableOpacityMicromapEXT);
        if key != LayoutKey::ConstantId
            || !is_limit
            || variable.usage.used().is_some()
            || variable.constancy == Constancy::Pipeline
        {
            return self.misplaced_layout(written, key, "a variable that is already declared or used");
        }
        (variable.qualifiers.layout, variable.constancy) = (written.layout.clone(), Constancy::Pipeline);
        self.shader.items.push(Item::Variable(id));
        self.require_gate(&Gate::VULKAN, written.span, "`constant_id`");
    }

    /// Handles a block whose name starts with `gl_`, and returns whether this stage has such a built-in block.
    pub(super) fn redeclare_builtin_block(&mut self, block: &Block, instance: Ident, ty: Type) -> bool {
        let (Struct { name, span, .. }, storage) = (&self.shader.structs[block.id], block.qualifiers.storage);
        let name = Ident { name: *name, span: *span };
        let (builtin_members, wanted_instance): (&[_], _) = match (self.context.text(name.name), self.stage(), storage)
        {
            ("gl_PerFragment", Stage::Fragment, Storage::In) => (&PER_FRAGMENT, ""),
            ("gl_MeshPerVertexEXT", Stage::Mesh, Storage::Out) => (&[], MeshVerticesEXT.name()),
            ("gl_MeshPerPrimitiveEXT", Stage::Mesh, Storage::Out) => (&[], MeshPrimitivesEXT.name()),
            (_, stage, _) if matches!(stage, Stage::Fragment | Stage::Mesh) || !stage.has_varyings() => return false,
            ("gl_PerVertex", Stage::TessControl, Storage::Out) => (&BuiltinVariable::PER_VERTEX, Out.name()),
            ("gl_PerVertex", _, Storage::Out) => (&BuiltinVariable::PER_VERTEX, ""),
            ("gl_PerVertex", _, Storage::In) => (&BuiltinVariable::PER_VERTEX, In.name()),
            _ => return false,
        };
        // `gl_in` and `gl_out` are arrays.
        let wanted_dimensions = usize::from(!wanted_instance.is_empty());
        if let Some(earlier) = self.globals.blocks.insert((storage, name.name), name.span) {
            self.redeclared(name, earlier);
        } else if self.context.text(instance.name) != wanted_instance
            || self.shader.dimensions(ty).count() != wanted_dimensions
        {
            let problem = match wanted_instance {
                "" => "has no instance name here".into(),
                _ => format!("must have the instance name `{wanted_instance}[]` here"),
            };
            self.bad_redeclaration(name, &problem);
        } else if block.qualifiers.layout.has(LayoutKey::Location) {
            self.bad_redeclaration(name, "has no location");
        } else if self.require(&feature::BUILTIN_BLOCKS, name.span) {
            match wanted_instance {
                "" => self.redeclare_members(block, builtin_members, name),
                _ => self.redeclare_instance(block, instance, ty),
            }
        }
        true
    }

    /// A block without an instance name, whose members are variables of their own.
    fn redeclare_members(&mut self, block: &Block, builtin_members: &[BuiltinVariable], name: Ident) {
        for member in self.shader.structs[block.id].members.clone() {
            let ident = Ident { name: member.name, span: member.span };
            let is_layer = self.language.has(AMD_vertex_shader_layer) && self.context.text(member.name) == Layer.name();
            if !is_layer && !builtin_members.iter().any(|builtin| builtin.name() == self.context.text(member.name)) {
                self.bad_redeclaration(ident, "is not a member of the built-in block");
            } else if let expr = self.variable(ident)
                && let ExprKind::Variable(id) = self.shader.exprs[expr].kind
                && self.check_builtin_member(&member, self.shader.variables[id].ty)
            {
                let precision = member.qualifiers.precision.or(self.shader.variables[id].qualifiers.precision);
                let flags = member.qualifiers.flags;
                self.update_builtin(id, Qualifiers { precision, flags, ..Qualifiers::default() }, member.ty, ident);
            }
        }
        // The redeclaration must precede any use of a member, and those that it leaves out cannot be used after it.
        for builtin in builtin_members {
            // A name that was never interned is nowhere in the source.
            let Some(member_name) = self.context.names.find(builtin.name()) else { continue };
            self.scopes.reserve(member_name);
            if let Symbol::Variable(id) = self.scopes.get(member_name).symbol {
                self.check_unused(self.shader.variables[id].usage, name);
                if self.globals.redeclared.contains(&id) {
                    self.bad_redeclaration(name, "cannot follow a declaration of one of its members alone");
                }
            }
            if self.find_member(block.id, member_name).is_none() {
                self.scopes.bind_builtin(member_name, Symbol::Withdrawn, name.span);
            }
        }
        let variable = Variable::new(Name::EMPTY, block.ty, block.qualifiers.clone(), Origin::Global, name.span);
        let id = self.shader.variables.add(variable);
        self.shader.items.push(Item::Variable(id));
    }

    /// `gl_in` or `gl_out`, which takes the new block as its type.
    fn redeclare_instance(&mut self, block: &Block, instance: Ident, ty: Type) {
        let expr = self.variable(instance);
        let (ExprKind::Variable(id), Some(whole)) = (self.shader.exprs[expr].kind, self.shader.block(self.ty(expr)))
        else {
            return;
        };
        self.check_unused(self.shader.variables[id].usage, instance);
        for member in self.shader.structs[block.id].members.clone() {
            if let Some(index) = self.find_member(whole, member.name) {
                self.check_builtin_member(&member, self.shader.structs[whole].members[index as usize].ty);
            } else {
                let ident = Ident { name: member.name, span: member.span };
                self.bad_redeclaration(ident, "is not a member of the built-in block");
            }
        }
        let variable = &mut self.shader.variables[id];
        let flags = block.qualifiers.flags | (variable.qualifiers.flags & Flags::PER_PRIMITIVE);
        (variable.ty, variable.qualifiers, variable.span) =
            (ty, Qualifiers { flags, ..block.qualifiers.clone() }, instance.span);
        self.add_global(id);
    }

    fn check_builtin_member(&mut self, member: &Member, own_type: Type) -> bool {
        let length = self.shader.array(member.ty).and_then(|array| array.length.known());
        let problem = if !self.is_same_but_for_size(own_type, member.ty) {
            "must keep its type"
        } else if self.builtin_array_limit(member.name).is_some_and(|most| length > Some(most)) {
            "is longer than the device may allow"
        } else if member.qualifiers.layout.has(LayoutKey::Location) || member.qualifiers.flags.intersects(Flags::PATCH)
        {
            "cannot take these qualifiers"
        } else {
            return true;
        };
        self.bad_redeclaration(Ident { name: member.name, span: member.span }, problem);
        false
    }

    fn check_unused(&mut self, usage: Usage, block: Ident) {
        if let Some(used) = usage.used() {
            let message = format!("{} must be declared ahead of the use of its members", self.quote(block.name));
            self.conflict(code::BAD_REDECLARATION, block.span, message, (used, "used here"));
        }
    }

    /// The built-in struct that `name` stands for, as `gl_DepthRangeParameters`.
    pub fn builtin_type(&mut self, name: Name, span: Span) -> Option<Type> {
        if !self.context.text(name).starts_with("gl_") {
            return None;
        }
        let text = self.context.text(name).to_owned();
        let ty = BuiltinVariable::struct_type(&text, &mut self.shader, self.context, &self.language, span)?;
        self.measure_new_structs();
        self.scopes.bind_builtin(name, Symbol::Type(ty), span);
        Some(ty)
    }
}
