//! A checked unit or a linked stage: the arenas that hold its nodes, and its list of global declarations.

use std::collections::HashMap;

use super::*;
use crate::language::{Behavior, Directive};
use crate::language::{Extension, Language, Stage};
use crate::source::Span;

/// The code of one stage.
#[derive(Clone, Debug)]
pub struct Shader {
    /// Its language, with every extension that is on anywhere in it.
    pub language: Language,
    /// Whether its text is compiled anew as each target, and so is never rewritten for another.
    pub is_portable: bool,
    /// The `#extension` and `#pragma` lines that the output keeps.
    pub directives: Vec<Directive>,
    /// Its global declarations. Each comes after those that it mentions.
    pub items: Vec<Item>,
    /// Its `main`, if it defines one.
    pub main: Option<FunctionId>,
    /// What it says of itself as a whole.
    pub modes: Modes,
    /// Its tokens; of a linked stage, those of the first unit.
    pub span: Span,
    /// Its expressions.
    pub exprs: Arena<ExprId, Expr>,
    /// The argument lists of its calls and constructors.
    pub operands: Pool<ExprId>,
    /// The components of its constants.
    pub numbers: Pool<Number>,
    /// Its lists of statements.
    pub bodies: Arena<BodyId, Body>,
    /// Its variables, and the built-in ones that it mentions.
    pub variables: Arena<VariableId, Variable>,
    /// Its functions.
    pub functions: Arena<FunctionId, Function>,
    /// Its structs and blocks.
    pub structs: Arena<StructId, Struct>,
    /// Its array types. Add to them with [`Shader::array_of`].
    pub arrays: Arena<ArrayId, Array>,
    array_ids: HashMap<Array, ArrayId>,
    /// The numbers of its generic types. Add to them with [`Shader::generic`].
    pub parameters: Arena<ParametersId, Vec<Length>>,
    parameter_ids: HashMap<Vec<Length>, ParametersId>,
    /// The SPIR-V that it spells out.
    pub intrinsics: Arena<IntrinsicId, Intrinsic>,
}

/// A declaration at global scope.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    /// A global variable, an interface block, or a redeclared built-in.
    Variable(VariableId),
    /// A struct, or a `buffer_reference` block. A reference may be mentioned ahead of its block.
    Struct(StructId),
    /// A function ahead of its definition or without one, or a subroutine type.
    Prototype(FunctionId),
    /// The definition of a function.
    Function(FunctionId),
}

/// What a stage declares of itself, and not of a variable.
#[derive(Clone, Debug, Default)]
pub struct Modes {
    /// All that `layout(...) in;` says.
    pub input: Layout,
    /// All that `layout(...) out;` says, but for streams and transform feedback.
    pub output: Layout,
    /// Where each key of those two was first set.
    pub spans: Vec<(LayoutKey, Span)>,
    /// The stride of each transform-feedback buffer for which any declaration gives one.
    pub xfb_strides: Vec<XfbStride>,
    /// The last global default precision for `float`, which an operation with no other source of one takes.
    pub float_precision: Option<Precision>,
    /// The same for `int`.
    pub int_precision: Option<Precision>,
    /// Whether `highp` is the target's addition, so that a device without it is to get `mediump`.
    pub highp_is_optional: bool,
    /// Whether `main` has the attribute `[[subgroup_uniform_control_flow]]`.
    pub subgroup_uniform_control_flow: bool,
    /// Whether it has the attribute `[[maximally_reconverges]]`.
    pub maximally_reconverges: bool,
    /// Whether it says `layout(primitive_culling);`.
    pub primitive_culling: bool,
    /// What `spirv_execution_mode` says.
    pub intrinsics: Vec<IntrinsicId>,
    /// The `heap_offset` of each view of a heap for which that is no plain number.
    pub heap_offsets: Vec<(VariableId, ExprId)>,
}

/// A declared `xfb_stride`.
#[derive(Clone, Copy, Debug)]
pub struct XfbStride {
    /// The buffer.
    pub buffer: u32,
    /// Its stride in bytes.
    pub stride: u32,
    /// The first declaration that gives it.
    pub span: Span,
}

impl Shader {
    /// A shader with nothing in it.
    pub fn new(language: Language, span: Span) -> Shader {
        Shader {
            language,
            is_portable: false,
            directives: Vec::new(),
            items: Vec::new(),
            main: None,
            modes: Modes::default(),
            span,
            exprs: Arena::default(),
            operands: Pool::default(),
            numbers: Pool::default(),
            bodies: Arena::default(),
            variables: Arena::default(),
            functions: Arena::default(),
            structs: Arena::default(),
            arrays: Arena::default(),
            array_ids: HashMap::new(),
            parameters: Arena::default(),
            parameter_ids: HashMap::new(),
            intrinsics: Arena::default(),
        }
    }

    /// Turns on an extension, with a directive for it.
    pub fn enable(&mut self, extension: Extension, behavior: Behavior) {
        self.language = self.language.with(extension);
        self.directives.push(Directive::Extension { name: extension.name().into(), behavior });
    }

    /// Whether it has `#pragma STDGL invariant(all)`.
    pub fn is_all_invariant(&self) -> bool {
        self.directives.iter().any(|directive| matches!(directive, Directive::InvariantAll(_)))
    }

    /// The global variables and blocks that are items, in order.
    pub fn globals(&self) -> impl Iterator<Item = VariableId> {
        self.items.iter().filter_map(|item| if let Item::Variable(id) = *item { Some(id) } else { None })
    }

    /// The bodies of the functions that are items, in order.
    pub fn function_bodies(&self) -> impl Iterator<Item = BodyId> {
        self.items.iter().filter_map(|item| if let Item::Function(id) = *item { self.functions[id].body } else { None })
    }

    /// The array type with this element and length.
    pub fn array_of(&mut self, element: Type, length: Length) -> Type {
        let array = Array { element, length };
        Type::Array(*self.array_ids.entry(array).or_insert_with(|| self.arrays.add(array)))
    }

    /// The type of `family` with these components and numbers.
    pub fn generic(&mut self, family: Generic, scalar: Scalar, parameters: Vec<Length>) -> Type {
        if let (Generic::Vector, &[Length::Fixed(size @ 2..=4)]) = (family, &parameters[..]) {
            return Type::Vector(scalar, size as u8);
        }
        let id = self.parameter_ids.entry(parameters).or_insert_with_key(|list| self.parameters.add(list.clone()));
        Type::Generic(family, scalar, *id)
    }

    /// The id of `intrinsic`. Equal types get one, so that they are the same type.
    pub fn intrinsic(&mut self, intrinsic: Intrinsic) -> IntrinsicId {
        let mut known = self.intrinsics.ids().take(if intrinsic.kind == IntrinsicKind::Type { usize::MAX } else { 0 });
        known.find(|&id| self.intrinsics[id] == intrinsic).unwrap_or_else(|| self.intrinsics.add(intrinsic))
    }

    /// Whether a `#pragma` line says `text`.
    pub fn has_pragma(&self, text: &str) -> bool {
        self.directives.iter().any(|directive| matches!(directive, Directive::Pragma(own) if own.trim() == text))
    }

    /// Whether a global with these qualifiers has an outer array dimension that counts vertices or primitives.
    pub fn is_per_vertex(&self, qualifiers: &Qualifiers) -> bool {
        match (self.language.stage, qualifiers.storage) {
            (Stage::Geometry | Stage::TessControl | Stage::TessEvaluation, Storage::In)
            | (Stage::TessControl, Storage::Out) => !qualifiers.flags.intersects(Flags::PATCH),
            (Stage::Mesh, Storage::Out) => true,
            (Stage::Fragment, Storage::In) => qualifiers.flags.intersects(Flags::PER_VERTEX),
            _ => false,
        }
    }

    /// Brings the types of expressions up to date, after arrays among variables and members have been given lengths.
    pub fn refresh_types(&mut self) {
        for id in self.exprs.ids() {
            self.exprs[id].ty = self.declared_type(id);
        }
    }

    fn declared_type(&self, expr: ExprId) -> Type {
        let Expr { kind, ty, .. } = self.exprs[expr];
        match (kind, ty) {
            (ExprKind::Variable(id), Type::Array(_)) => self.variables[id].ty,
            (ExprKind::Member(base, index), Type::Array(_)) => match self.exprs[base].ty {
                Type::Struct(id) => self.structs[id].members[index as usize].ty,
                _ => ty,
            },
            _ => ty,
        }
    }

    /// Where an error about the stage as a whole points.
    pub fn place_of_main(&self) -> Span {
        self.main.map_or(Span::at(self.span.first), |main| self.functions[main].span)
    }
}
