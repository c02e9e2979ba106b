//! How a built-in variable enters a shader, with the types that it needs.

use super::*;
use crate::context::Context;
use crate::language::builtins::{BuiltinVariable, Extent, Shape, Value};
use crate::language::{Gate, Language, Stage};
use crate::source::Span;

impl BuiltinVariable {
    /// The variable as `language` has it, or the gate that keeps it out. The types that it needs enter `shader`.
    pub fn declare(
        self,
        shader: &mut Shader,
        context: &mut Context,
        language: &Language,
        span: Span,
    ) -> Result<Variable, Gate> {
        let Some(storage) = self.storage(language) else {
            return Err(self.closed_gate(language));
        };
        let ty = self.ty(shader, context, language, span);
        let qualifiers = Qualifiers { storage, ..self.qualifiers(language) };
        let mut variable =
            Variable::new(context.names.intern(self.name()), ty, qualifiers, Origin::Builtin(self), span);
        let limits = &context.options.limits;
        let (values, is_settled) = match self.value() {
            Value::None => return Ok(variable),
            Value::Constant(values) => (values.to_vec(), true),
            Value::VectorLimit(values) => (values.to_vec(), false),
            Value::Limit(_) => (vec![limits.value(self, language)], limits.stated(self).is_some()),
        };
        let number = |&value: &i32| match ty.scalar() {
            Some(Scalar::Uint) => Number::Uint(value as u64),
            Some(Scalar::Bool) => Number::Bool(value != 0),
            _ => Number::Int(value.into()),
        };
        variable.value = Some(shader.numbers.add(&values.iter().map(number).collect::<Vec<_>>()));
        variable.constancy = if is_settled { Constancy::Fixed } else { Constancy::Device };
        Ok(variable)
    }

    /// The struct type that the language calls `name`, as `gl_DepthRangeParameters`, if `language` has it.
    pub fn struct_type(
        name: &str,
        shader: &mut Shader,
        context: &mut Context,
        language: &Language,
        span: Span,
    ) -> Option<Type> {
        Self::all().find_map(|variable| match variable.shape() {
            Shape::Struct(own, runs) if own == name && variable.storage(language).is_some() => {
                Some(state_struct(name, runs, shader, context, language, span))
            }
            _ => None,
        })
    }

    fn ty(self, shader: &mut Shader, context: &mut Context, language: &Language, span: Span) -> Type {
        let element = match self.shape() {
            Shape::Plain(ty) => ty,
            Shape::Struct(name, members) => state_struct(name, members, shader, context, language, span),
            Shape::PerVertex => per_vertex_block(shader, context, language, span),
            Shape::MeshVertex => block("gl_MeshPerVertexEXT", &Self::PER_VERTEX[..4], shader, context, language, span),
            Shape::MeshPrimitive => {
                use BuiltinVariable::*;
                let members = [PrimitiveID, Layer, ViewportIndex, CullPrimitiveEXT, PrimitiveShadingRateEXT];
                block("gl_MeshPerPrimitiveEXT", &members, shader, context, language, span)
            }
        };
        let length = match self.extent() {
            Extent::Single => return element,
            Extent::Fixed(length) => Length::Fixed(length),
            Extent::Implicit => Length::Implicit,
            Extent::Limit(limit) => limit.as_length(shader, context, language, span),
        };
        shader.array_of(element, length)
    }

    /// The length of an array that this limit sizes. It stays symbolic unless the user has stated the limit.
    fn as_length(self, shader: &mut Shader, context: &mut Context, language: &Language, span: Span) -> Length {
        let count = context.options.limits.value(self, language) as u32;
        match self.declare(shader, context, language, span) {
            Ok(limit) if limit.constancy == Constancy::Device => {
                let precision = limit.qualifiers.precision;
                let kind = ExprKind::Variable(shader.variables.add(limit));
                Length::Symbolic(shader.exprs.add(Expr { kind, ty: Type::INT, precision, span }), count)
            }
            _ => Length::Fixed(count),
        }
    }
}

fn state_struct(
    name: &str,
    runs: &[(Type, &[&str])],
    shader: &mut Shader,
    context: &mut Context,
    language: &Language,
    span: Span,
) -> Type {
    let name = context.names.intern(name);
    let is_it = |id: &StructId| shader.structs[*id].name == name && shader.structs[*id].kind == StructKind::Builtin;
    if let Some(id) = shader.structs.ids().find(is_it) {
        return Type::Struct(id);
    }
    let qualifiers = Qualifiers { precision: language.builtin_precision(Precision::High), ..Qualifiers::default() };
    let members = runs.iter().flat_map(|&(ty, names)| names.iter().map(move |name| (ty, name))).map(|(ty, name)| {
        Member { name: context.names.intern(name), ty, qualifiers: qualifiers.clone(), span, usage: Usage::default() }
    });
    Type::Struct(shader.structs.add(Struct { name, kind: StructKind::Builtin, members: members.collect(), span }))
}

fn per_vertex_block(shader: &mut Shader, context: &mut Context, language: &Language, span: Span) -> Type {
    // A control shader has the members that an evaluation shader has as variables.
    let stage = if language.stage == Stage::TessControl { Stage::TessEvaluation } else { language.stage };
    let language = &Language { stage, ..*language };
    let present = BuiltinVariable::PER_VERTEX.into_iter().filter(|member| member.storage(language).is_some());
    block("gl_PerVertex", &Vec::from_iter(present), shader, context, language, span)
}

fn block(
    name: &str,
    members: &[BuiltinVariable],
    shader: &mut Shader,
    context: &mut Context,
    language: &Language,
    span: Span,
) -> Type {
    let members = members
        .iter()
        .map(|member| Member {
            name: context.names.intern(member.name()),
            ty: member.ty(shader, context, language, span),
            qualifiers: member.qualifiers(language),
            span,
            usage: Usage::default(),
        })
        .collect();
    let name = context.names.intern(name);
    Type::Struct(shader.structs.add(Struct { name, kind: StructKind::Block, members, span }))
}
