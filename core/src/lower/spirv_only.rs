//! Refuses what only SPIR-V can express, ahead of the steps for GLSL and WGSL, which then need not know of it.

use crate::context::{Context, Outcome};
use crate::diagnostics::catalogue::lower::{NOT_IN_WGPU, TARGET_LACKS};
use crate::ir::*;
use crate::language::builtins::Rule;
use crate::language::{DeclarationKind, Extension, Language, feature, layout_gate};
use crate::options::Target;
use crate::source::Span;

/// Reports the first such construct of each of `shaders`.
pub fn refuse(context: &mut Context, shaders: &[Shader], target: Target) -> Outcome<()> {
    context.step(|context| {
        for shader in shaders {
            let mut plain = shader.language;
            Extension::all().filter(|extension| extension.needs_spirv()).for_each(|it| plain.extensions.remove(it));
            if plain.extensions == shader.language.extensions {
                continue;
            }
            if let Some((span, what)) = (Search { context, shader, plain }).first() {
                let message = format!("the target `{target}` cannot express {what}");
                let code = if target == Target::Wgpu { NOT_IN_WGPU } else { TARGET_LACKS };
                context.report(code, span, message).help("only the target `spirv` can");
            }
        }
    })
}

struct Search<'a> {
    context: &'a Context<'a>,
    shader: &'a Shader,
    /// The shader's language without those extensions.
    plain: Language,
}

impl Search<'_> {
    fn first(&self) -> Option<(Span, String)> {
        let Shader { modes, language, .. } = self.shader;
        let whole = self.shader.main.map_or(Span::at(self.shader.span.first), |main| self.shader.functions[main].span);
        if feature::stage(language.stage).is_some_and(|stage| !self.plain.allows(&stage.gate)) {
            return Some((whole, format!("{} shaders", language.stage)));
        }
        let is_lacking = |key| {
            layout_gate(key, DeclarationKind::Defaults, Storage::In, language.stage)
                .is_some_and(|gate| !self.plain.allows(&gate))
        };
        let layouts = modes
            .spans
            .iter()
            .filter(|entry| is_lacking(entry.0))
            .map(|&(key, span)| (span, format!("`{}`", key.name())));
        let variables = self.shader.variables.as_slice().iter().filter_map(|it| Some((it.span, self.of_variable(it)?)));
        let members = self.shader.structs.as_slice().iter().flat_map(|declared| &declared.members);
        let members = members.filter_map(|it| Some((it.span, self.of_declaration(it.ty, &it.qualifiers)?)));
        let functions = self.shader.functions.as_slice().iter().filter_map(|function| match function.role {
            Role::Instruction(_) => Some((function.span, "`spirv_instruction`".into())),
            _ => Some((function.span, self.of_type(function.result)?)),
        });
        let exprs = self.shader.exprs.as_slice().iter().filter_map(|expr| Some((expr.span, self.of_expr(expr)?)));
        let found =
            layouts.chain(variables).chain(members).chain(functions).chain(exprs).min_by_key(|found| found.0.first);
        let has_mode = modes.maximally_reconverges || !modes.intrinsics.is_empty();
        found.or_else(|| has_mode.then(|| (whole, "the execution modes of this shader".into())))
    }

    fn of_type(&self, ty: Type) -> Option<String> {
        let base = self.shader.base_type(ty);
        let is_new =
            matches!(base, Type::Generic(..) | Type::Spirv(_) | Type::AccelerationStructure | Type::Attachment(_))
                || base.is_traversal()
                || base.scalar().is_some_and(Scalar::is_compact_float)
                || self.shader.buffer_type(base).is_some();
        is_new.then(|| format!("`{}`", self.shader.type_name(base, self.context.names)))
    }

    fn of_declaration(&self, ty: Type, qualifiers: &Qualifiers) -> Option<String> {
        let flags = qualifiers.flags
            & (Flags::PER_PRIMITIVE
                | Flags::NONTEMPORAL
                | Flags::SHADER_CALL_COHERENT
                | Flags::BY_REFERENCE
                | Flags::LITERAL);
        let word = match qualifiers.intrinsics.first() {
            Some(&id) => Some(self.shader.intrinsics[id].kind.keyword()),
            None if !self.plain.allows(&feature::storage(qualifiers.storage)) => Some(qualifiers.storage.keyword()),
            None if qualifiers.layout.has(LayoutKey::DescriptorHeap) => Some(LayoutKey::DescriptorHeap.name()),
            None => flags.keywords().next(),
        };
        word.map(|word| format!("`{word}`")).or_else(|| self.of_type(ty))
    }

    fn of_variable(&self, variable: &Variable) -> Option<String> {
        let (name, block) = (self.context.text(variable.name), self.shader.block(variable.ty));
        let is_foreign = match variable.origin {
            Origin::Builtin(builtin) => builtin.storage(&self.plain).is_none(),
            _ => name.starts_with("gl_"),
        };
        let last = block.and_then(|block| self.shader.structs[block].members.last());
        let is_open =
            last.and_then(|last| self.shader.array(last.ty)).is_some_and(|array| array.length == Length::Runtime);
        match variable.qualifiers.storage {
            _ if is_foreign => Some(format!("`{name}`")),
            Storage::Uniform if is_open => Some("a uniform block that ends in an array without a size".into()),
            Storage::Const
                if variable.constancy == Constancy::Pipeline
                    && matches!(variable.ty, Type::Array(_) | Type::Struct(_) | Type::Matrix(..)) =>
            {
                Some("an array, struct or matrix of specialization constants".into())
            }
            _ => self.of_declaration(variable.ty, &variable.qualifiers),
        }
    }

    fn of_expr(&self, expr: &Expr) -> Option<String> {
        let shader = self.shader;
        let is_wide = |ty: Type| ty.scalar().is_some_and(|scalar| scalar.bits() == 64);
        match expr.kind {
            ExprKind::Builtin(builtin, _) if !builtin.is_available(&self.plain) => {
                Some(format!("`{}`", builtin.name()))
            }
            ExprKind::Builtin(builtin, list) if builtin.lookup().is_some() => {
                let types = Vec::from_iter(shader.operands[list].iter().map(|&argument| shader.exprs[argument].ty));
                let signature = builtin.signature(&shader.language, &types)?;
                let offset = signature.parameters().iter().position(|parameter| parameter.rule == Rule::TexelOffset)?;
                (!shader.is_constant_expression(shader.operands.get(list, offset)))
                    .then(|| "an offset that is not constant".into())
            }
            ExprKind::Index(_, index) if is_wide(shader.exprs[index].ty) => Some("a 64-bit index".into()),
            ExprKind::Length(_) if is_wide(expr.ty) => Some("`length64`".into()),
            _ => self.of_type(expr.ty),
        }
    }
}
