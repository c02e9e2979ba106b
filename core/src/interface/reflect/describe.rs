//! Turns the declarations of one stage into entries of the reflection.

use super::entry::Entry;
use super::place::Place;
use super::*;
use crate::ir::memory::{self, Calculator, Rules, Standard};
use crate::ir::{self, Flags, LayoutGroup, LayoutKey, Length, Qualifiers, Shader, Storage, StructId};
use crate::language::Api;
use crate::limits;
use crate::source::{Name, Names, Span};

/// The variable at this place has more members than [`limits::REFLECTED_MEMBERS`].
pub(super) struct TooLarge(pub Span);

/// What the tables have fields of their own for, and so leave out of `qualifiers`.
const KEYS_WITH_FIELDS: [LayoutKey; 5] =
    [LayoutKey::Location, LayoutKey::Binding, LayoutKey::Set, LayoutKey::ConstantId, LayoutKey::Offset];

/// What a variable and a member have in common.
struct Symbol<'a> {
    name: Name,
    ty: ir::Type,
    qualifiers: &'a Qualifiers,
    span: Span,
    is_used: bool,
    /// Its length, if it is an array that is still implicitly sized.
    least_length: u32,
}

/// Describes the declarations of one stage.
pub(super) struct Describer<'a> {
    shader: &'a Shader,
    names: &'a Names,
    calculator: Calculator<'a>,
    stages: Stages,
    /// How many more members the current variable may have. Nested structs can multiply them exponentially.
    member_budget: usize,
}

impl<'a> Describer<'a> {
    pub fn new(shader: &'a Shader, names: &'a Names) -> Self {
        let stages = Stages::only(shader.language.stage);
        Describer { shader, names, calculator: Calculator::new(shader), stages, member_budget: 0 }
    }

    /// A variable that has no place in a buffer, or an input or output block.
    pub fn variable(&mut self, variable: &ir::Variable) -> Result<Entry<Variable>, TooLarge> {
        self.global(variable, None)
    }

    /// A uniform outside any block, laid out as the first member of the block into which SPIR-V gathers them.
    pub fn gathered(&mut self, variable: &ir::Variable) -> Result<Entry<Variable>, TooLarge> {
        self.global(variable, Some(Rules::new(Standard::Std140)))
    }

    /// A struct, as if a variable of its name had it for a type.
    pub fn structure(&mut self, id: StructId) -> Result<Entry<Variable>, TooLarge> {
        let ir::Struct { name, span, .. } = self.shader.structs[id];
        self.variable(&ir::Variable::new(name, ir::Type::Struct(id), Qualifiers::default(), ir::Origin::Global, span))
    }

    fn global(&mut self, variable: &ir::Variable, rules: Option<Rules>) -> Result<Entry<Variable>, TooLarge> {
        let ir::Variable { name, ty, ref qualifiers, span, usage, .. } = *variable;
        let (name, span) = match self.shader.block(ty).map(|id| &self.shader.structs[id]) {
            Some(block) if variable.origin == ir::Origin::Global => (block.name, block.span),
            _ => (name, span),
        };
        self.member_budget = limits::REFLECTED_MEMBERS;
        let least_length = if self.shader.is_per_vertex(qualifiers) { 0 } else { usage.least_length.max(1) };
        let declared = Symbol { name, ty, qualifiers, span, is_used: usage.used().is_some(), least_length };
        let mut entry = self.entry(&declared, rules.map(|rules| (0, rules))).ok_or(TooLarge(span))?;
        let info = &mut entry.info;
        if let Some(numbers) = variable.value {
            info.initializer = self.shader.numbers[numbers].to_vec();
        }
        if info.ty == Type::AtomicCounter {
            let offset = qualifiers.layout.get(LayoutKey::Offset).unwrap_or(0);
            let array_stride = if info.array_sizes.is_empty() { 0 } else { 4 };
            let size = info.element_count().saturating_mul(4);
            info.placement = Some(Placement { offset, size, array_stride, ..Placement::default() });
        }
        Ok(entry)
    }

    /// The uniform or storage block `id`, which `variable` declares.
    pub fn block(&mut self, id: StructId, variable: &ir::Variable) -> Result<Entry<Block>, TooLarge> {
        let qualifiers = &variable.qualifiers;
        let kind = if qualifiers.layout.has(LayoutKey::PushConstant) {
            BlockKind::PushConstant
        } else if qualifiers.layout.has(LayoutKey::ShaderRecord) {
            BlockKind::ShaderRecord
        } else if qualifiers.layout.has(LayoutKey::DescriptorHeap) {
            BlockKind::Reference
        } else if qualifiers.storage == Storage::Uniform {
            BlockKind::Uniform
        } else {
            BlockKind::Storage
        };
        let mut entry = self.buffer(id, kind, qualifiers, variable.usage.used().is_some())?;
        entry.info.instance_name = (variable.name != Name::EMPTY).then(|| self.names.text(variable.name).into());
        entry.info.array_sizes = self.array_sizes(variable.ty, variable.usage.least_length.max(1));
        (entry.info.sized_by, entry.info.length_id) = lengths::specialized(self.shader, variable.ty);
        Ok(entry)
    }

    /// The block behind a reference.
    pub fn reference(&mut self, id: StructId, qualifiers: &Qualifiers) -> Result<Entry<Block>, TooLarge> {
        let is_used = self.shader.structs[id].members.iter().any(|member| member.usage.used().is_some());
        self.buffer(id, BlockKind::Reference, qualifiers, is_used)
    }

    fn buffer(
        &mut self,
        id: StructId,
        kind: BlockKind,
        qualifiers: &Qualifiers,
        is_used: bool,
    ) -> Result<Entry<Block>, TooLarge> {
        let (declaration, api) = (&self.shader.structs[id], self.shader.language.api);
        let rules = Rules::of(qualifiers, api);
        self.member_budget = limits::REFLECTED_MEMBERS;
        let fields = self.members(id, Some(rules), is_used).ok_or(TooLarge(declaration.span))?;
        let end = fields.iter().map(Entry::end).max().unwrap_or(0);
        let size = match kind {
            // Vulkan wants the size of a push constant range to be a multiple of 4.
            BlockKind::PushConstant => end.checked_next_multiple_of(4).unwrap_or(end),
            _ => self.calculator.measure(ir::Type::Struct(id), rules).size,
        };
        let shared_flags = declaration.members.iter().map(|member| member.qualifiers.flags).reduce(|a, b| a & b);
        let info = Block {
            name: self.names.text(declaration.name).into(),
            kind,
            packing: packing(qualifiers, rules, api),
            row_major: rules.row_major,
            set: qualifiers.layout.get(LayoutKey::Set),
            binding: qualifiers.layout.get(LayoutKey::Binding),
            access: access(qualifiers.flags | shared_flags.unwrap_or_default()),
            size,
            declared_in: self.stages,
            used_in: self.stages_if(is_used),
            ..Block::default()
        };
        Ok(Entry { info, place: Place::Span(declaration.span), fields })
    }

    /// The entries for the members of a struct or block, or `None` if they exceed the budget.
    fn members(&mut self, id: StructId, rules: Option<Rules>, is_used: bool) -> Option<Vec<Entry<Variable>>> {
        let members = &self.shader.structs[id].members;
        self.member_budget = self.member_budget.checked_sub(members.len())?;
        let places = rules.map_or(Vec::new(), |rules| self.calculator.place_members(id, rules));
        let mut entries = Vec::with_capacity(members.len());
        for (index, member) in members.iter().enumerate() {
            let ir::Member { name, ty, ref qualifiers, span, usage } = *member;
            let (is_used, least_length) = (is_used && usage.used().is_some(), usage.least_length.max(1));
            let place = places.get(index).map(|&memory::Placement { offset, rules, .. }| (offset, rules));
            entries.push(self.entry(&Symbol { name, ty, qualifiers, span, is_used, least_length }, place)?);
        }
        Some(entries)
    }

    /// `place` is an offset, with the rules for what lies there.
    fn entry(&mut self, symbol: &Symbol, place: Option<(u32, Rules)>) -> Option<Entry<Variable>> {
        let Symbol { name, ty, qualifiers, span, is_used, least_length } = *symbol;
        let Qualifiers { precision, flags, layout, .. } = qualifiers;
        let base = self.shader.base_type(ty);
        let fields = match base {
            ir::Type::Struct(id) => self.members(id, place.map(|place| place.1), is_used)?,
            _ => Vec::new(),
        };
        let mut array_sizes = self.array_sizes(ty, least_length);
        // A long vector counts as an array of scalars. Within an array, that takes in the padding after it.
        if let (Some(length), Some(scalar)) = (self.shader.long_length(base), base.component()) {
            let padded = place.filter(|_| base != ty).map(|(_, rules)| {
                let ir::memory::Extent { size, alignment, .. } = self.calculator.measure(base, rules);
                size.next_multiple_of(if rules.standard == Standard::Std140 { alignment.max(16) } else { alignment })
            });
            array_sizes.push(padded.map_or(length.known().unwrap_or(0), |bytes| bytes / scalar.size() as u32));
        }
        let (sized_by, length_id) = lengths::specialized(self.shader, ty);
        let info = Variable {
            name: self.names.text(name).into(),
            ty: self.base_type(base),
            type_name: self.shader.type_name(base, self.names),
            is_anonymous_struct: matches!(base, ir::Type::Struct(id) if self.shader.structs[id].name == Name::EMPTY),
            array_sizes,
            specializable: self
                .shader
                .dimensions(ty)
                .chain(self.shader.long_length(base))
                .any(|length| matches!(length, Length::Symbolic(..))),
            sized_by,
            length_id,
            precision: *precision,
            declared_location: layout.get(LayoutKey::Location),
            set: layout.get(LayoutKey::Set),
            binding: layout.get(LayoutKey::Binding),
            constant_id: layout.get(LayoutKey::ConstantId),
            interpolation: interpolation(*flags),
            invariant: flags.intersects(Flags::INVARIANT),
            access: access(*flags),
            format: layout.format(),
            qualifiers: other_qualifiers(qualifiers),
            declared_in: self.stages,
            used_in: self.stages_if(is_used),
            placement: place.map(|(offset, rules)| self.placement(ty, offset, rules)),
            ..Variable::default()
        };
        Some(Entry { info, place: Place::Span(span), fields })
    }

    fn placement(&mut self, ty: ir::Type, offset: u32, rules: Rules) -> Placement {
        let mut placement = Placement { offset, size: self.calculator.measure(ty, rules).size, ..Placement::default() };
        let mut inner = ty;
        while let Some(array) = self.shader.array(inner) {
            placement.array_stride = self.calculator.measure(inner, rules).stride;
            inner = array.element;
        }
        if let ir::Type::Generic(ir::Generic::Vector, scalar, _) = inner {
            placement.array_stride = scalar.size() as u32;
        } else if let ir::Type::Matrix(..) = inner {
            placement.matrix_stride = self.calculator.measure(inner, rules).stride;
            placement.row_major = rules.row_major;
        }
        placement
    }

    fn array_sizes(&self, ty: ir::Type, least_length: u32) -> Vec<u32> {
        let size = |length: Length| if length == Length::Implicit { least_length } else { length.known().unwrap_or(0) };
        self.shader.dimensions(ty).map(size).collect()
    }

    fn base_type(&self, ty: ir::Type) -> Type {
        match ty {
            ir::Type::Scalar(scalar) | ir::Type::Generic(ir::Generic::Vector, scalar, _) => Type::Scalar(scalar),
            ir::Type::Vector(scalar, size) => Type::Vector(scalar, size),
            ir::Type::Matrix(scalar, columns, rows) => Type::Matrix(scalar, columns, rows),
            ir::Type::Image(image) => Type::Image(image),
            ir::Type::Sampler => Type::Sampler,
            ir::Type::ShadowSampler => Type::ShadowSampler,
            ir::Type::AtomicCounter => Type::AtomicCounter,
            ir::Type::AccelerationStructure => Type::AccelerationStructure,
            ir::Type::Reference(_) => Type::Reference,
            ir::Type::Subroutine(_) => Type::Subroutine,
            ir::Type::YuvStandard => Type::Scalar(Scalar::Int),
            _ if self.shader.block(ty).is_some() => Type::Block,
            _ => Type::Struct,
        }
    }

    fn stages_if(&self, condition: bool) -> Stages {
        if condition { self.stages } else { Stages::default() }
    }
}

/// What a stage declares with `layout(...) in;` and `layout(...) out;`.
pub(super) fn stage_info(shader: &Shader) -> StageInfo {
    let ir::Modes { input, output, .. } = &shader.modes;
    let has_size = shader.language.stage.has_work_groups() && !input.has(LayoutKey::LocalSizeVariable);
    StageInfo {
        stage: shader.language.stage,
        work_group_size: has_size.then(|| LayoutKey::LOCAL_SIZES.map(|size_key| local_size(shader, size_key))),
        input_layout: input.entries().iter().map(layout_qualifier).collect(),
        output_layout: output.entries().iter().map(layout_qualifier).collect(),
        ..StageInfo::default()
    }
}

fn local_size(shader: &Shader, size_key: LayoutKey) -> u32 {
    shader.modes.input.get(size_key).unwrap_or(1)
}

/// The specialization constants that only `local_size_x_id` and its like declare.
pub(super) fn local_size_constants(shader: &Shader) -> impl Iterator<Item = Entry<Variable>> {
    LayoutKey::LOCAL_SIZES.into_iter().zip(LayoutKey::LOCAL_SIZE_IDS).filter_map(|(size_key, id_key)| {
        let id = shader.modes.input.get(id_key)?;
        let has_id = |global| shader.variables[global].qualifiers.layout.get(LayoutKey::ConstantId) == Some(id);
        if shader.globals().any(has_id) {
            return None;
        }
        let span = shader.modes.spans.iter().find(|&&(key, _)| key == id_key).map_or(shader.span, |&(_, span)| span);
        let stages = Stages::only(shader.language.stage);
        let info = Variable {
            name: size_key.name().into(),
            ty: Type::Scalar(Scalar::Uint),
            type_name: "uint".into(),
            constant_id: Some(id),
            initializer: vec![Number::Uint(local_size(shader, size_key).into())],
            declared_in: stages,
            used_in: stages,
            ..Variable::default()
        };
        Some(Entry { info, place: Place::Span(span), fields: Vec::new() })
    })
}

fn packing(qualifiers: &Qualifiers, rules: Rules, api: Api) -> Packing {
    match (qualifiers.layout.choice(LayoutGroup::Packing), rules.standard) {
        (Some(LayoutKey::Packed), _) => Packing::Packed,
        (Some(LayoutKey::Shared), _) => Packing::Shared,
        // OpenGL's default packing is `shared` (GLSL 4.60, section 4.4.5).
        (None, _) if api != Api::Vulkan => Packing::Shared,
        (_, Standard::Std140) => Packing::Std140,
        (_, Standard::Std430) => Packing::Std430,
        (_, Standard::Scalar) => Packing::Scalar,
    }
}

fn interpolation(flags: Flags) -> Interpolation {
    match flags & Flags::INTERPOLATION {
        Flags::NONE | Flags::SMOOTH => Interpolation::Smooth,
        Flags::FLAT => Interpolation::Flat,
        Flags::NOPERSPECTIVE => Interpolation::Noperspective,
        _ => Interpolation::Explicit,
    }
}

fn access(flags: Flags) -> Access {
    match (flags.intersects(Flags::READONLY), flags.intersects(Flags::WRITEONLY)) {
        (false, false) => Access::ReadWrite,
        (true, false) => Access::ReadOnly,
        (false, true) => Access::WriteOnly,
        (true, true) => Access::SizeOnly,
    }
}

fn other_qualifiers(Qualifiers { flags, layout, .. }: &Qualifiers) -> Vec<Qualifier> {
    let flags = *flags - Flags::INTERPOLATION - Flags::INVARIANT - Flags::READONLY - Flags::WRITEONLY;
    if flags.is_empty() && layout.entries().is_empty() {
        return Vec::new();
    }
    let has_field = |key: LayoutKey| {
        KEYS_WITH_FIELDS.contains(&key) || matches!(key.group(), LayoutGroup::Format | LayoutGroup::MatrixOrder)
    };
    let words = flags.keywords().map(|word| Qualifier { name: word.into(), ..Qualifier::default() });
    words.chain(layout.entries().iter().filter(|entry| !has_field(entry.0)).map(layout_qualifier)).collect()
}

fn layout_qualifier(&(key, value): &(LayoutKey, u32)) -> Qualifier {
    Qualifier {
        name: key.name().into(),
        value: (key.group() == LayoutGroup::Valued).then_some(value),
        ..Qualifier::default()
    }
}
