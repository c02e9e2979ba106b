//! What a shader spells out with `GL_EXT_spirv_intrinsics`. It is written as it stands, and nothing here checks it.

use spirv::{Capability, Op, StorageClass};

use super::Writer;
use super::representation::Representation;
use crate::back::spirv::module::{Id, Need, Operand, Purity, operands, string_words};
use crate::ir::eval::{self, Mode};
use crate::ir::memory::Rules;
use crate::ir::*;
use crate::language::unescape;
use crate::source::Name;

impl Writer<'_> {
    fn unquoted(&self, text: Name) -> String {
        unescape(self.context.text(text)).unwrap_or_default()
    }

    /// Gives `id` the extensions and capabilities that `intrinsic` lists.
    fn require_listed(&mut self, id: Id, intrinsic: &Intrinsic) -> Id {
        for &extension in &intrinsic.extensions {
            let name = self.module.text(Op::String, &self.unquoted(extension));
            self.module.require(id, Need::NamedExtension(name));
        }
        for &number in &intrinsic.capabilities {
            self.module.require(id, Capability::from_u32(number).map_or(Need::RawCapability(number), Need::Capability));
        }
        id
    }

    fn intrinsic_operands(&mut self, intrinsic: &Intrinsic) -> Vec<Operand> {
        let mut operands = Vec::new();
        for &operand in &intrinsic.operands {
            match operand {
                IntrinsicOperand::Literal(scalar, number) => operands.extend(literal_words(scalar, number)),
                IntrinsicOperand::Constant(scalar, number) => {
                    operands.push(self.constant(Type::Scalar(scalar), &mut &[number][..]).into())
                }
                IntrinsicOperand::Variable(id) if self.variables[id.index()].is_none() => {
                    operands.push(self.global(id).into())
                }
                IntrinsicOperand::Variable(id) => operands.push(self.variables[id.index()].into()),
                IntrinsicOperand::Text(text) => {
                    operands.extend(string_words(&self.unquoted(text)).map(Operand::Literal))
                }
                IntrinsicOperand::Type(ty) => operands.push(self.ty(ty).into()),
            }
        }
        operands
    }

    pub(super) fn intrinsic_type(&mut self, id: IntrinsicId) -> Id {
        let intrinsic = &self.shader.intrinsics[id];
        let operands = self.intrinsic_operands(intrinsic);
        // A type that GLSL has too must not be declared twice.
        let ty = match (Op::from_u32(intrinsic.number), &operands[..]) {
            (Some(op @ Op::TypeInt), [Operand::Literal(_), Operand::Literal(_)])
            | (Some(op @ Op::TypeFloat), [Operand::Literal(_)])
            | (
                Some(op @ (Op::TypeBool | Op::TypeSampler | Op::TypeAccelerationStructureKHR | Op::TypeRayQueryKHR)),
                [],
            ) => self.module.global(op, Id::NONE, &operands),
            _ => self.module.raw(Purity::Global, intrinsic.number, Id::NONE, &operands),
        };
        self.require_listed(ty, intrinsic)
    }

    /// Adds the decorations that `spirv_decorate` and its like give to `target`, or to a member of it.
    pub(super) fn decorate_as_spelled(&mut self, target: Id, member: Option<u32>, qualifiers: &Qualifiers) {
        for &id in &qualifiers.intrinsics {
            let intrinsic = &self.shader.intrinsics[id];
            self.require_listed(target, intrinsic);
            let ops = match intrinsic.kind {
                IntrinsicKind::Decorate => [Op::Decorate, Op::MemberDecorate],
                IntrinsicKind::DecorateId => [Op::DecorateId, Op::MemberDecorateIdEXT],
                IntrinsicKind::DecorateString => [Op::DecorateString, Op::MemberDecorateString],
                _ => continue,
            };
            let head =
                [target.into()].into_iter().chain(member.into_iter().chain([intrinsic.number]).map(Operand::Literal));
            let operands = Vec::from_iter(head.chain(self.intrinsic_operands(intrinsic)));
            self.module.annotate(ops[usize::from(member.is_some())], &operands);
        }
    }

    /// Declares the ids that the decorations in `qualifiers` name, which must come ahead of what they decorate.
    pub(super) fn declare_decoration_operands(&mut self, qualifiers: &Qualifiers) {
        for &id in &qualifiers.intrinsics {
            self.intrinsic_operands(&self.shader.intrinsics[id]);
        }
    }

    pub(super) fn add_spelled_modes(&mut self) {
        for &id in &self.shader.modes.intrinsics {
            let intrinsic = &self.shader.intrinsics[id];
            let op =
                if intrinsic.kind == IntrinsicKind::ExecutionMode { Op::ExecutionMode } else { Op::ExecutionModeId };
            let operands = [operands![self.main, intrinsic.number], &self.intrinsic_operands(intrinsic)].concat();
            self.module.annotate(op, &operands);
            self.require_listed(self.main, intrinsic);
        }
    }

    /// A variable that is declared with `spirv_storage_class`.
    pub(super) fn variable_of_spelled_class(&mut self, id: VariableId) -> Id {
        let Variable { ty, ref qualifiers, .. } = self.shader.variables[id];
        let mut intrinsics = qualifiers.intrinsics.iter().map(|&id| &self.shader.intrinsics[id]);
        let class = intrinsics
            .find(|it| it.kind == IntrinsicKind::StorageClass)
            .and_then(|it| StorageClass::from_u32(it.number));
        let representation = match class {
            Some(
                StorageClass::Uniform
                | StorageClass::StorageBuffer
                | StorageClass::PushConstant
                | StorageClass::ShaderRecordBufferKHR,
            ) => Representation::Buffer(Rules::of(qualifiers, self.shader.language.api)),
            _ => Representation::Value,
        };
        let spirv_type = self.type_in(ty, representation);
        let pointer = self.variable(class.unwrap_or(StorageClass::Private), spirv_type, id.index(), None);
        if let Some(block) = self.shader.block(ty) {
            let block = self.type_in(Type::Struct(block), representation);
            self.module.decorate(block, None, spirv::Decoration::Block, None);
        }
        self.decorate_place(pointer, &qualifiers.layout);
        if class.is_none() { self.module.require(pointer, Need::Missing("such storage class")) } else { pointer }
    }

    /// The call of a function that is declared with `spirv_instruction`.
    pub(super) fn call_instruction(
        &mut self,
        expr: ExprId,
        function: &Function,
        id: IntrinsicId,
        arguments: &[ExprId],
    ) -> Id {
        let (shader, intrinsic, mut operands) = (self.shader, &self.shader.intrinsics[id], Vec::new());
        if let Some(set) = intrinsic.set {
            operands.extend(operands![self.module.text(Op::ExtInstImport, &self.unquoted(set)), intrinsic.number]);
        }
        for (&argument, &parameter) in arguments.iter().zip(&function.parameters) {
            let Qualifiers { storage, flags, .. } = shader.variables[parameter].qualifiers;
            let ty = shader.exprs[argument].ty;
            if flags.intersects(Flags::LITERAL) {
                let numbers = eval::evaluate(shader, argument, Mode::Defaults).unwrap_or_default();
                operands.extend(
                    numbers.into_iter().flat_map(|number| literal_words(ty.scalar().unwrap_or(Scalar::Uint), number)),
                );
            } else if storage != Storage::In || ty.is_traversal() {
                let chain = self.access_chain(argument);
                operands.push(self.pointer(&chain).into());
            } else {
                operands.push(self.constant_expression(argument).into());
            }
        }
        self.module.span = shader.exprs[expr].span;
        let ty =
            if function.result == Type::Void && intrinsic.set.is_none() { Id::NONE } else { self.ty(function.result) };
        let opcode = if intrinsic.set.is_some() { Op::ExtInst as u32 } else { intrinsic.number };
        let result = self.module.raw(Purity::Effect, opcode, ty, &operands);
        self.require_listed(result, intrinsic)
    }
}

fn literal_words(scalar: Scalar, number: Number) -> impl Iterator<Item = Operand> {
    let bits = if let Number::Bool(value) = number { value.into() } else { eval::to_bits(number, scalar) };
    [bits as u32].into_iter().chain((scalar.bits() == 64).then_some((bits >> 32) as u32)).map(Operand::Literal)
}
