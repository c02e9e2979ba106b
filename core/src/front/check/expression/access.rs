//! Variables and their parts: members, swizzles, elements and lengths (GLSL 4.60, sections 5.5 to 5.7).

use crate::diagnostics::catalogue::check as code;
use crate::front::check::names::NameKind;
use crate::front::check::report::did_you_mean;
use crate::front::check::scope::Symbol;
use crate::front::check::state::ExprInfo;
use crate::front::check::type_info::Contents;
use crate::front::check::{Checker, Ident};
use crate::ir::*;
use crate::language::builtins::BuiltinVariable;
use crate::language::{Stage, feature};
use crate::source::Span;

impl Checker<'_, '_> {
    /// A name that is used as a value.
    pub fn variable(&mut self, ident: Ident) -> ExprId {
        match self.scopes.get(ident.name).symbol {
            Symbol::Variable(id) => return self.variable_expr(id, ident.span),
            Symbol::BlockMember(block, index) => {
                let base = self.variable_expr(block, ident.span);
                return self.member(base, index, ident.span);
            }
            Symbol::Unbound => {
                if let Some(id) = self.builtin_variable(ident) {
                    return self.variable_expr(id, ident.span);
                }
            }
            Symbol::Function
                if let &[id] = self.overloads.of(ident.name)
                    && self.allows(&feature::FUNCTION_ARGUMENTS) =>
            {
                let expr =
                    Expr { kind: ExprKind::Function(id), ty: Type::Subroutine(id), precision: None, span: ident.span };
                return self.add(expr, ExprInfo::RUNTIME);
            }
            _ => self.wrong_name(ident, NameKind::Variable),
        }
        self.invalid(ident.span)
    }

    /// A built-in variable that the source implies without naming it.
    pub(in crate::front::check) fn implicit_builtin_use(&mut self, builtin: BuiltinVariable, span: Span) -> ExprId {
        let name = self.context.names.intern(builtin.name());
        self.scopes.reserve(name);
        self.variable(Ident { name, span })
    }

    /// Notes that a variable is used whole, with no index or `.` after it. An unsized tessellation input then needs
    /// its implied length, `gl_MaxPatchVertices`.
    pub fn use_whole_variable(&mut self, expr: ExprId) {
        if let Stage::TessControl | Stage::TessEvaluation = self.stage() {
            self.size_patch_input(expr);
        }
    }

    fn size_patch_input(&mut self, expr: ExprId) {
        let Expr { kind: ExprKind::Variable(id), ty, span, .. } = self.shader.exprs[expr] else { return };
        if self.is_patch_input(id)
            && self.shader.array(ty).is_some_and(|array| array.length == Length::Implicit)
            && self.shader.block(ty).is_none()
            && let Some(length) = self.length_of_limit(BuiltinVariable::MaxPatchVertices, span)
        {
            self.resize(id, length);
            self.shader.exprs[expr].ty = self.shader.variables[id].ty;
        }
    }

    pub(in crate::front::check) fn variable_expr(&mut self, id: VariableId, span: Span) -> ExprId {
        let variable = &self.shader.variables[id];
        let expr =
            Expr { kind: ExprKind::Variable(id), ty: variable.ty, precision: variable.qualifiers.precision, span };
        self.add(expr, ExprInfo::leaf(variable.constancy))
    }

    fn member(&mut self, base: ExprId, index: u32, span: Span) -> ExprId {
        let (Type::Struct(id) | Type::Reference(id)) = self.ty(base) else { return self.invalid(span) };
        let member = &self.shader.structs[id].members[index as usize];
        let (ty, precision) = (member.ty, member.qualifiers.precision);
        self.add(Expr { kind: ExprKind::Member(base, index), ty, precision, span }, self.info(base))
    }

    /// `base.field`
    pub fn field(&mut self, base: ExprId, field: Ident, span: Span) -> ExprId {
        let members = match self.ty(base) {
            Type::Vector(scalar, size) => return self.swizzle(base, (scalar, size), field, span),
            Type::Scalar(scalar) if self.require(&feature::SCALAR_SWIZZLE, span) => {
                return self.swizzle(base, (scalar, 1), field, span);
            }
            Type::Scalar(_) | Type::Error => return self.invalid(span),
            Type::Struct(id) | Type::Reference(id) => match self.find_member(id, field.name) {
                Some(index) => return self.member(base, index, span),
                None => self.shader.structs[id].members.as_slice(),
            },
            _ => &[],
        };
        let mut names = members.iter().map(|member| self.context.text(member.name));
        let help = did_you_mean(self.context.text(field.name), &mut names);
        let message = format!("{} has no member {}", self.quote_type(self.ty(base)), self.quote(field.name));
        self.report(code::UNKNOWN_FIELD, field.span, message).help = help;
        self.invalid(span)
    }

    fn swizzle(&mut self, base: ExprId, (scalar, size): (Scalar, u8), field: Ident, span: Span) -> ExprId {
        match parse_swizzle(self.context.text(field.name).as_bytes(), size) {
            Ok(swizzle) => {
                let (ty, precision) = (Type::vector(scalar, swizzle.lanes().len() as u8), self.precision(base));
                if scalar.bits() < 32 && ty.components() > 1 {
                    self.require_arithmetic(self.contents(ty), span);
                }
                self.add(Expr { kind: ExprKind::Swizzle(base, swizzle), ty, precision, span }, self.info(base))
            }
            Err(why) => {
                let message = format!("{} is not a swizzle of `{}`: {why}", self.quote(field.name), self.ty(base));
                self.fail(code::BAD_SWIZZLE, field.span, message)
            }
        }
    }

    /// `base[index]`
    pub fn index(&mut self, base: ExprId, index: ExprId, span: Span) -> ExprId {
        self.read(index);
        let (ty, length) = match self.ty(base) {
            Type::Array(id) => (self.shader.arrays[id].element, self.shader.arrays[id].length),
            Type::Vector(scalar, size) => {
                if scalar.bits() < 32 {
                    self.require_arithmetic(self.contents(Type::Scalar(scalar)), span);
                }
                (Type::Scalar(scalar), Length::Fixed(size.into()))
            }
            Type::Matrix(scalar, columns, rows) => (Type::Vector(scalar, rows), Length::Fixed(columns.into())),
            ty @ Type::Generic(family, scalar, _) if family.has_components() => {
                (Type::Scalar(scalar), self.shader.long_length(ty).unwrap_or(Length::Runtime))
            }
            Type::Reference(_) if self.allows(&feature::REFERENCE_ARITHMETIC) => {
                return self.binary(BinaryOp::Add, span, base, index);
            }
            Type::Error => return base,
            ty => return self.fail(code::BAD_INDEX, span, format!("{} has no elements", self.quote_type(ty))),
        };
        self.check_arithmetic_type(self.ty(index), self.span(index));
        match self.ty(index) {
            Type::Scalar(scalar)
                if scalar.is_integer() && (scalar.bits() <= 32 || self.allows(&feature::WIDE_INDICES)) =>
            {
                match self.known_integer(index) {
                    Some(position) => {
                        self.check_constant_index(base, length, index, position);
                        self.fold_tall_constant(index);
                    }
                    None => self.check_dynamic_index(base, length, index),
                }
            }
            Type::Error => return index,
            other => {
                let message = format!("an index must be an integer, and this is {}", self.quote_type(other));
                return self.fail(code::BAD_INDEX, self.span(index), message);
            }
        }
        let expr = Expr { kind: ExprKind::Index(base, index), ty, precision: self.precision(base), span };
        self.add(expr, self.info(base).join(self.info(index)))
    }

    /// Checks a constant index against the bounds, and records it for the sizing of an unsized array (section 4.1.9).
    fn check_constant_index(&mut self, base: ExprId, length: Length, index: ExprId, position: i128) {
        if let Constancy::Pipeline = self.constancy(index) {
            return;
        }
        let count = match length {
            // As in glslang, a lone specialization constant bounds an index by its default, and an expression of
            // them does not.
            Length::Symbolic(size, _)
                if self.constancy(size) == Constancy::Pipeline
                    && !matches!(self.shader.exprs[size].kind, ExprKind::Variable(_)) =>
            {
                None
            }
            Length::Implicit => self.largest_length(base),
            _ => length.known(),
        };
        if position < 0 {
            self.error(code::BAD_INDEX, self.span(index), format!("the index {position} is negative"));
        } else if let Some(count) = count
            && position >= count.into()
        {
            self.error(
                code::BAD_INDEX,
                self.span(index),
                format!("the index is {position}, and the length is {count}"),
            );
        } else if let Some(usage) = self.usage_mut(base) {
            usage.least_length = usage.least_length.max((position as u32).saturating_add(1));
        }
    }

    /// The most elements that an array which is sized by its use can come to have.
    fn largest_length(&self, array: ExprId) -> Option<u32> {
        let name = match self.shader.exprs[array].kind {
            ExprKind::Variable(id) if self.is_patch_input(id) => {
                return Some(self.limit(BuiltinVariable::MaxPatchVertices));
            }
            ExprKind::Variable(id) => self.shader.variables[id].name,
            ExprKind::Member(base, index) => {
                self.shader.structs[self.shader.block(self.ty(base))?].members[index as usize].name
            }
            _ => return None,
        };
        self.builtin_array_limit(name)
            .or(Some((crate::limits::TYPE_COMPONENTS / self.measure(self.ty(array)).components) as u32))
    }

    fn usage_mut(&mut self, expr: ExprId) -> Option<&mut Usage> {
        match self.shader.exprs[expr].kind {
            ExprKind::Variable(id) => Some(&mut self.shader.variables[id].usage),
            ExprKind::Member(base, index) => match self.ty(base) {
                Type::Struct(id) => Some(&mut self.shader.structs[id].members[index as usize].usage),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether a variable has an element for each vertex of the patch that comes in.
    fn is_patch_input(&self, id: VariableId) -> bool {
        let Variable { qualifiers, origin, .. } = &self.shader.variables[id];
        matches!(self.stage(), Stage::TessControl | Stage::TessEvaluation)
            && qualifiers.storage == Storage::In
            && *origin != Origin::Parameter
            && self.shader.is_per_vertex(qualifiers)
    }

    /// An index that is not constant. Arrays of blocks, samplers, images and fragment outputs take one only in some
    /// versions.
    fn check_dynamic_index(&mut self, base: ExprId, length: Length, index: ExprId) {
        let (span, element) = (self.span(index), self.shader.base_type(self.ty(base)));
        let (Type::Array(_), Constancy::Runtime) = (self.ty(base), self.constancy(index)) else { return };
        let Some(root) = self.shader.root_variable(base) else { return };
        let Variable { origin, qualifiers: Qualifiers { storage, .. }, .. } = self.shader.variables[root];
        let is_block = self.shader.block(element).is_some();
        if length == Length::Implicit {
            return self.index_implicit_array(base, root, span);
        }
        if self.is_bindless() && !is_block {
            return;
        }
        let is_fragment_output = matches!(storage, Storage::Out | Storage::InOut)
            && self.stage() == Stage::Fragment
            && origin == Origin::Global;
        let is_handle = element.is_opaque() && self.contents(element).intersects(Contents::HANDLE);
        let feature = if is_block && storage == Storage::Uniform {
            &feature::DYNAMIC_BLOCK_INDEX
        } else if is_block && storage == Storage::Buffer {
            &feature::DYNAMIC_BUFFER_INDEX
        } else if is_fragment_output {
            &feature::DYNAMIC_OUTPUT_INDEX
        } else if let Type::Image(Image { class: ImageClass::Storage, .. }) = element {
            &feature::DYNAMIC_IMAGE_INDEX
        } else if is_handle && self.language.version.number >= 130 {
            &feature::DYNAMIC_OPAQUE_INDEX
        } else {
            return;
        };
        self.require(feature, span);
    }

    /// An index that is not constant cannot size an unsized array. It is an error, unless the stage gives the size or
    /// the array is one of descriptors, which is then sized at run time.
    fn index_implicit_array(&mut self, array: ExprId, root: VariableId, span: Span) {
        let Variable { ty, origin, ref qualifiers, .. } = self.shader.variables[root];
        let is_whole = self.shader.exprs[array].kind == ExprKind::Variable(root);
        let is_descriptor = matches!(qualifiers.storage, Storage::Uniform | Storage::Buffer)
            && self.contents(ty).intersects(Contents::HANDLE | Contents::NO_VALUE);
        let is_sample_mask = matches!(origin, Origin::Builtin(_))
            && self.stage() == Stage::Fragment
            && self.contents(ty).intersects(Contents::INTEGER);
        let is_sized_elsewhere =
            is_sample_mask || self.shader.is_per_vertex(qualifiers) && self.stage() != Stage::Geometry;
        if is_whole && is_descriptor && self.allows(&feature::DESCRIPTOR_ARRAYS) {
            self.resize(root, Length::Runtime);
        } else if !(is_whole && is_sized_elsewhere) {
            self.error(code::UNSIZED_ARRAY, span, "an array without a size can be indexed only with constants");
        }
    }

    /// `base.name()`, of which there is only `length`.
    pub fn method(&mut self, base: ExprId, name: Ident, span: Span) -> ExprId {
        self.record_use(base);
        let ty = self.ty(base);
        let (feature, length) = match ty {
            Type::Error => return base,
            Type::Array(id) => (&feature::ARRAY_LENGTH, Some(self.shader.arrays[id].length)),
            // Only that the length is fixed matters here, and not its value.
            Type::Vector(..) | Type::Matrix(..) => (&feature::VECTOR_LENGTH, Some(Length::Fixed(1))),
            Type::Generic(family, ..) if family.has_components() => {
                (&feature::VECTOR_LENGTH, Some(self.shader.long_length(ty).unwrap_or(Length::Runtime)))
            }
            _ => (&feature::ARRAY_LENGTH, None),
        };
        let is_wide = self.allows(&feature::WIDE_INDICES) && self.context.text(name.name) == "length64";
        let Some(length) = length.filter(|_| is_wide || self.context.text(name.name) == "length") else {
            let message = format!("{} has no method {}", self.quote_type(ty), self.quote(name.name));
            return self.fail(code::UNKNOWN_FIELD, name.span, message);
        };
        self.require(feature, span);
        let (constancy, precision) = match (length, self.shader.exprs[base].kind) {
            (Length::Fixed(_), _) => (Constancy::Fixed, None),
            (Length::Symbolic(size, _), _) => (self.constancy(size), None),
            (Length::Runtime, _) if matches!(ty, Type::Generic(..)) => (Constancy::Runtime, None),
            (Length::Runtime, ExprKind::Member(block, _)) if self.has_extent(block) => {
                (Constancy::Runtime, self.language.is_es().then_some(Precision::High))
            }
            (_, ExprKind::Variable(id)) if self.is_patch_input(id) => {
                return self.implicit_builtin_use(BuiltinVariable::MaxPatchVertices, span);
            }
            (_, ExprKind::Variable(id))
                if matches!(
                    self.shader.variables[id].origin,
                    Origin::Builtin(BuiltinVariable::SampleMask | BuiltinVariable::SampleMaskIn)
                ) =>
            {
                (Constancy::Runtime, None)
            }
            _ if self.allows(&feature::IMPLICIT_LENGTH)
                && length == Length::Implicit
                && !self.is_sized_by_stage(base) =>
            {
                (Constancy::Runtime, None)
            }
            _ => return self.fail(code::UNSIZED_ARRAY, span, "this array has no size yet, so it has no length"),
        };
        let info = ExprInfo { constancy, ..self.info(base) };
        let ty = if is_wide { Type::Scalar(Scalar::Int64) } else { Type::INT };
        self.add(Expr { kind: ExprKind::Length(base), ty, precision: precision.filter(|_| !is_wide), span }, info)
    }

    /// Whether the device knows where the memory of `block` ends.
    fn has_extent(&self, block: ExprId) -> bool {
        let is_buffer = |id: VariableId| self.shader.variables[id].qualifiers.storage == Storage::Buffer;
        match self.ty(block) {
            ty @ Type::Reference(_) => self.shader.buffer_type(ty).is_some(),
            _ => self.shader.root_variable(block).is_none_or(is_buffer),
        }
    }

    fn is_sized_by_stage(&self, array: ExprId) -> bool {
        let ExprKind::Variable(id) = self.shader.exprs[array].kind else { return false };
        self.shader.is_per_vertex(&self.shader.variables[id].qualifiers)
    }
}

fn parse_swizzle(letters: &[u8], size: u8) -> Result<Swizzle, &'static str> {
    let (mut lanes, mut earlier_set) = ([0; 4], 0);
    for (index, letter) in letters.iter().enumerate() {
        let (set, lane) = match letter {
            b'x' => (0, 0),
            b'y' => (0, 1),
            b'z' => (0, 2),
            b'w' => (0, 3),
            b'r' => (1, 0),
            b'g' => (1, 1),
            b'b' => (1, 2),
            b'a' => (1, 3),
            b's' => (2, 0),
            b't' => (2, 1),
            b'p' => (2, 2),
            b'q' => (2, 3),
            _ => return Err("its letters must come from `xyzw`, `rgba` or `stpq`"),
        };
        if index == 4 {
            return Err("it has more than four letters");
        }
        if lane >= size {
            return Err("it goes past the last component");
        }
        if index > 0 && set != earlier_set {
            return Err("it mixes two of `xyzw`, `rgba` and `stpq`");
        }
        (lanes[index], earlier_set) = (lane, set);
    }
    Ok(Swizzle::new(&lanes[..letters.len()]))
}
