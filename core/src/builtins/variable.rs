//! What the tables say of a built-in variable, and how it enters a shader.

use super::BuiltinVariable;
use super::gates::FIXED;
use super::shapes::{INT, Shape};
use crate::context::Context;
use crate::ir::*;
use crate::language::{Gate, Language, Stage};
use crate::source::Span;

/// All that is known of one variable.
pub(super) struct Row {
    shape: Shape,
    extent: Extent,
    precision: Precision,
    flags: Flags,
    /// Where it exists, and as what.
    first: (Storage, Gate),
    others: [Option<(Storage, &'static Gate)>; 3],
    value: Value,
    /// Whether the device chooses the value.
    is_of_device: bool,
}

#[derive(Clone, Copy)]
enum Extent {
    Single,
    Fixed(u32),
    Limit(BuiltinVariable),
    Implicit,
}

#[derive(Clone, Copy)]
enum Value {
    None,
    Constant(&'static [i32]),
    /// The device's, with the value that is assumed.
    Limit(i32),
}

impl Row {
    const fn new(shape: Shape, precision: Precision, storage: Storage, gate: Gate) -> Row {
        let (extent, flags, value) = (Extent::Single, Flags::NONE, Value::None);
        Row { shape, extent, precision, flags, first: (storage, gate), others: [None; 3], value, is_of_device: false }
    }

    /// The row of the variable called `name`, less `gl_`.
    pub const fn called(self, name: &str) -> Row {
        Row { is_of_device: matches!(name.as_bytes(), [b'M', b'a', b'x', ..] | [b'M', b'i', b'n', ..]), ..self }
    }

    /// It also exists behind `gate`, with `storage`.
    pub const fn or(self, storage: Storage, gate: &'static Gate) -> Row {
        Row { others: [Some((storage, gate)), self.others[0], self.others[1]], ..self }
    }

    pub const fn array(self, length: u32) -> Row {
        Row { extent: Extent::Fixed(length), ..self }
    }

    pub const fn sized_by(self, limit: BuiltinVariable) -> Row {
        Row { extent: Extent::Limit(limit), ..self }
    }

    pub const fn unsized_array(self) -> Row {
        Row { extent: Extent::Implicit, ..self }
    }

    pub const fn patch(self) -> Row {
        Row { flags: Flags::PATCH, ..self }
    }

    fn ways(&self) -> impl Iterator<Item = (Storage, &Gate)> {
        std::iter::once((self.first.0, &self.first.1)).chain(self.others.iter().flatten().copied())
    }
}

pub(super) const fn input(shape: Shape, precision: Precision, gate: Gate) -> Row {
    Row::new(shape, precision, Storage::In, gate)
}

pub(super) const fn output(shape: Shape, precision: Precision, gate: Gate) -> Row {
    Row::new(shape, precision, Storage::Out, gate)
}

pub(super) const fn uniform(shape: Shape, precision: Precision, gate: Gate) -> Row {
    Row::new(shape, precision, Storage::Uniform, gate)
}

/// A uniform of the fixed-function pipeline.
pub(super) const fn state(shape: Shape) -> Row {
    uniform(shape, Precision::High, FIXED)
}

pub(super) const fn constant(shape: Shape, value: &'static [i32], gate: Gate) -> Row {
    Row { value: Value::Constant(value), ..Row::new(shape, Precision::High, Storage::Const, gate) }
}

pub(super) const fn limit(assumed: i32, gate: Gate) -> Row {
    Row { value: Value::Limit(assumed), ..Row::new(INT, Precision::Medium, Storage::Const, gate) }
}

impl BuiltinVariable {
    /// The members that `gl_PerVertex` can have, in order.
    pub const PER_VERTEX: [BuiltinVariable; 16] = {
        use BuiltinVariable::*;
        [
            Position,
            PointSize,
            ClipDistance,
            CullDistance,
            ClipVertex,
            FrontColor,
            BackColor,
            FrontSecondaryColor,
            BackSecondaryColor,
            TexCoord,
            FogFragCoord,
            ViewportMask,
            SecondaryPositionNV,
            SecondaryViewportMaskNV,
            PositionPerViewNV,
            ViewportMaskPerViewNV,
        ]
    };

    /// The ways for the variable to exist.
    pub fn gates(self) -> impl Iterator<Item = &'static Gate> {
        self.row().ways().map(|(_, gate)| gate)
    }

    /// Its storage, if it exists in `language`.
    pub fn storage(self, language: &Language) -> Option<Storage> {
        self.row().ways().find(|(_, gate)| language.allows(gate)).map(|(storage, _)| storage)
    }

    /// The value that is assumed for a scalar limit of the device, if this is one.
    pub fn assumed_limit(self) -> Option<i32> {
        if let Value::Limit(value) = self.row().value { Some(value) } else { None }
    }

    /// The limit on the length of an array that the shader sizes.
    pub fn length_limit(self) -> Option<BuiltinVariable> {
        match self {
            Self::ClipDistance => Some(Self::MaxClipDistances),
            Self::CullDistance => Some(Self::MaxCullDistances),
            Self::TexCoord => Some(Self::MaxTextureCoords),
            _ => None,
        }
    }

    /// The variable as `language` has it, or the gate that keeps it out. The types that it needs enter `shader`.
    pub fn declare(
        self,
        shader: &mut Shader,
        context: &mut Context,
        language: &Language,
        span: Span,
    ) -> Result<Variable, Gate> {
        let Some(storage) = self.storage(language) else {
            return Err(*super::nearest_gate(self.gates(), language).unwrap_or(&Gate::NEVER));
        };
        let ty = self.ty(shader, context, language, span);
        let qualifiers = Qualifiers { storage, ..self.qualifiers(language) };
        let mut variable =
            Variable::new(context.names.intern(self.name()), ty, qualifiers, Origin::Builtin(self), span);
        let limits = &context.options.limits;
        let values = match self.row().value {
            Value::None => return Ok(variable),
            Value::Constant(values) => values.to_vec(),
            Value::Limit(_) => vec![limits.value(self, language)],
        };
        let is_settled = !self.row().is_of_device || values.len() == 1 && limits.stated(self).is_some();
        let number = |&value: &i32| match ty.scalar() {
            Some(Scalar::Uint) => Number::Uint(value as u64),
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
        Self::all().find_map(|variable| match variable.row().shape {
            Shape::Struct(own, runs) if own == name && variable.storage(language).is_some() => {
                Some(state_struct(name, runs, shader, context, language, span))
            }
            _ => None,
        })
    }

    /// Its precision and flags in `language`.
    pub fn qualifiers(self, language: &Language) -> Qualifiers {
        let row = self.row();
        let is_es_100 = language.is_es() && language.version.number == 100;
        let precision = match (self, row.shape) {
            (Self::FragCoord | Self::PointSize, _) if is_es_100 => Some(Precision::Medium),
            (_, Shape::Plain(ty)) if ty.has_precision() => language.builtin_precision(row.precision),
            _ => None,
        };
        Qualifiers { precision, flags: row.flags, ..Qualifiers::default() }
    }

    fn ty(self, shader: &mut Shader, context: &mut Context, language: &Language, span: Span) -> Type {
        let element = match self.row().shape {
            Shape::Plain(ty) => ty,
            Shape::Struct(name, members) => state_struct(name, members, shader, context, language, span),
            Shape::PerVertex => per_vertex_block(shader, context, language, span),
        };
        let length = match self.row().extent {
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
    let members = present
        .map(|member| Member {
            name: context.names.intern(member.name()),
            ty: member.ty(shader, context, language, span),
            qualifiers: member.qualifiers(language),
            span,
            usage: Usage::default(),
        })
        .collect();
    let name = context.names.intern("gl_PerVertex");
    Type::Struct(shader.structs.add(Struct { name, kind: StructKind::Block, members, span }))
}
