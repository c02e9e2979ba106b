//! The functions of the smaller extensions: mesh tasks, integer dot products, compact floats, tile images and aborts.

use spirv::{Capability, Decoration, Op};

use crate::back::spirv::module::{Id, Need, Operand, Purity, operands, string_words};
use crate::back::spirv::writer::Writer;
use crate::back::spirv::writer::types::MICROSCALING;
use crate::ir::{ExprId, ExprKind, Length, Scalar, Storage, Type};
use crate::language::builtins::TileRead;
use crate::language::unescape;

// What is newer than the crate `spirv`: opcodes, a decoration and capabilities.
const BITCAST_EXTRACT: u32 = 4195;
const ABORT: u32 = 5121;
const CONSTANT_DATA: u32 = 5147;
const UTF_ENCODED: u32 = 5145;
const CAN_EXTRACT: (u32, &str) = (4232, MICROSCALING);
const CAN_ABORT: (u32, &str) = (5120, "SPV_KHR_abort");
const HAS_CONSTANT_DATA: (u32, &str) = (5146, "SPV_KHR_constant_data");

impl Writer<'_> {
    pub(super) fn emit_mesh_tasks(&mut self, expr: ExprId, arguments: &[ExprId]) -> Id {
        let (shader, mut operands) = (self.shader, self.arguments(expr, arguments));
        let payloads = shader.globals().filter(|&id| shader.variables[id].qualifiers.storage == Storage::TaskPayload);
        let payload = payloads.max_by_key(|&id| shader.variables[id].usage.used().is_some());
        operands.extend(payload.map(|id| self.global(id)));
        self.module.effect(Op::EmitMeshTasksEXT, Id::NONE, &operands);
        self.after_terminator()
    }

    /// The rest of the expression goes into a block that nothing reaches.
    fn after_terminator(&mut self) -> Id {
        if self.frame.is_continuing {
            self.require_always(Need::Missing("calls that end the invocation in the step of a loop"));
        }
        let label = self.new_label();
        self.begin_block(label);
        label
    }

    /// `abortEXT`, whose message is a struct of the string's bytes and the other arguments, packed as scalars are.
    pub(super) fn abort(&mut self, expr: ExprId, arguments: &[ExprId]) -> Id {
        let text = match arguments.first().map(|&format| self.shader.exprs[format].kind) {
            Some(ExprKind::String(text)) => unescape(self.context.text(text)).unwrap_or_default(),
            _ => String::new(),
        };
        let words = Vec::from_iter(string_words(&text).map(Operand::Literal));
        let (byte, mut end) = (self.ty(Type::Scalar(Scalar::Int8)), words.len() as u32 * 4);
        let [bytes, laid_out] = [None, Some(1)].map(|stride| {
            let ty = self.array_type(byte, Length::Fixed(end), stride);
            self.module.annotate(Op::Decorate, operands![ty, UTF_ENCODED]);
            ty
        });
        let data = self.module.raw(Purity::Global, CONSTANT_DATA, bytes, &words);
        let (mut values, mut offsets) = (vec![self.module.require_raw(data, HAS_CONSTANT_DATA)], vec![0]);
        for &argument in arguments.iter().skip(1) {
            let value = self.typed(argument);
            let scalar = value.ty.scalar().filter(|&scalar| scalar != Scalar::Bool).unwrap_or(Scalar::Uint);
            values.push(self.convert(value.id, value.ty, value.ty.with_scalar(scalar)));
            offsets.push(end.next_multiple_of(scalar.size() as u32));
            end = offsets[offsets.len() - 1] + scalar.size() as u32 * self.module.width(value.id);
        }
        self.module.span = self.shader.exprs[expr].span;
        let mut types = Vec::from_iter(values.iter().map(|&value| self.module.type_of(value)));
        let ty = self.module.global(Op::TypeStruct, Id::NONE, &types);
        let message = self.module.pure(Op::CompositeConstruct, ty, &values);
        types[0] = laid_out;
        let layout = self.module.global(Op::TypeStruct, Id::NONE, &types);
        for (index, offset) in (0..).zip(offsets) {
            self.module.decorate(layout, Some(index), Decoration::Offset, Some(offset));
        }
        let id = self.module.raw(Purity::Effect, ABORT, Id::NONE, operands![layout, message]);
        self.module.require_raw(id, CAN_ABORT);
        self.after_terminator()
    }

    pub(super) fn integer_dot(&mut self, expr: ExprId, arguments: &[ExprId]) -> Id {
        let mut operands = Vec::from_iter(self.arguments(expr, arguments).into_iter().map(Operand::Id));
        let [first, second] = [0, 1].map(|index| self.shader.exprs[arguments[index]].ty);
        let ops = match [first, second].map(|ty| ty.scalar().is_some_and(Scalar::is_signed)) {
            [true, true] => [Op::SDot, Op::SDotAccSat],
            [false, false] => [Op::UDot, Op::UDotAccSat],
            [is_first_signed, _] => {
                // The signed operand comes first.
                operands.swap(0, usize::from(!is_first_signed));
                [Op::SUDot, Op::SUDotAccSat]
            }
        };
        let input = match first {
            Type::Scalar(_) => {
                operands.push((spirv::PackedVectorFormat::PackedVectorFormat4x8Bit as u32).into());
                Capability::DotProductInput4x8BitPacked
            }
            Type::Vector(Scalar::Int8 | Scalar::Uint8, 4) => Capability::DotProductInput4x8Bit,
            _ => Capability::DotProductInputAll,
        };
        let id = self.compute(ops[arguments.len() - 2], self.shader.exprs[expr].ty, &operands);
        self.module.require(id, Capability::DotProduct);
        self.module.require(id, input)
    }

    pub(super) fn saturated_convert(&mut self, expr: ExprId, arguments: &[ExprId]) -> Id {
        let (result, value) = (self.access_chain(arguments[0]), self.typed(arguments[1]));
        self.set_span_and_precision(expr);
        let (scalar, ty) = (value.ty.component().unwrap_or(Scalar::Float), self.ty(result.selected_type()));
        let (op, operand) = match scalar {
            _ if scalar.is_signed() => (Op::ConvertSToF, value.id),
            _ if scalar.is_integer() => (Op::ConvertUToF, value.id),
            _ if scalar.bits() == 8 => {
                (Op::FConvert, self.convert(value.id, value.ty, value.ty.with_scalar(Scalar::Float)))
            }
            _ => (Op::FConvert, value.id),
        };
        // The tag keeps it apart from the same conversion without the decoration.
        let id = self.module.pure(op, ty, operands![operand, Operand::Tag(0)]);
        self.module.decorate(id, None, Decoration::SaturatedToLargestFloat8NormalConversionEXT, None);
        self.store(&result, id);
        self.require_for_change_of_use(id, value.ty, result.ty)
    }

    pub(super) fn bitcast_extract(&mut self, expr: ExprId, arguments: &[ExprId]) -> Id {
        let (values, ty) = (self.arguments(expr, arguments), self.ty(self.shader.exprs[expr].ty));
        let id = self.module.raw(Purity::Pure, BITCAST_EXTRACT, ty, operands![values[0], values[1]]);
        self.module.require_raw(id, CAN_EXTRACT)
    }

    pub(super) fn read_tile(&mut self, expr: ExprId, what: TileRead, arguments: &[ExprId]) -> Id {
        let (op, capability) = match what {
            TileRead::Color => (Op::ColorAttachmentReadEXT, Capability::TileImageColorReadAccessEXT),
            TileRead::Depth => (Op::DepthAttachmentReadEXT, Capability::TileImageDepthReadAccessEXT),
            TileRead::Stencil => (Op::StencilAttachmentReadEXT, Capability::TileImageStencilReadAccessEXT),
        };
        let (values, ty) = (self.arguments(expr, arguments), self.ty(self.shader.exprs[expr].ty));
        let id = self.module.read(op, ty, &values);
        self.module.require(id, capability)
    }
}
