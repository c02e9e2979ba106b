//! Holds what is left of a stage against the target's gates: turns on the extensions that it needs, and refuses the rest.

use std::collections::HashSet;

use super::qualifiers::can_spell;
use super::{Pass, arrays, functions, names, operators, sampler_arrays};
use crate::builtins::{Builtin, BuiltinVariable};
use crate::check::Form;
use crate::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::feature::{self, Feature};
use crate::language::{Api, Extension, Gate, Language, Stage, conversion, keyword};
use crate::source::{Name, Span};

const SEVERAL_COLORS: Feature =
    Feature { name: "a second colour output", gate: Gate::since(110, 300).or(&[Extension::EXT_draw_buffers]) };
const INDEXED_OUTPUTS: Feature = Feature { name: "indexing a colour output with a variable", gate: Gate::desktop(110) };
const UNRESTRICTED_IMAGES: Feature = Feature {
    name: "an image without a format, or one of several channels that is read and written",
    gate: Gate::desktop(420),
};

pub fn check(pass: &mut Pass) {
    let mut check = Check { pass, types: HashSet::new(), calls: Vec::new() };
    check.stage();
    for item in check.pass.shader.items.clone() {
        match item {
            Item::Variable(id) => check.global(id),
            Item::Struct(id) => check.ty(Type::Struct(id), check.pass.shader.structs[id].span),
            Item::Prototype(id) => check.prototype(id),
            Item::Function(id) => check.function(id),
        }
    }
    let mut taken = HashSet::new();
    for (name, span) in names::interface(pass.shader).into_iter().filter(|entry| !taken.insert(entry.0)) {
        if !pass.context.text(name).starts_with("gl_") {
            pass.refuse(span, &format!("a second variable that it would call `{}`", pass.context.text(name)), |_| {
                false
            });
        }
    }
    if pass.shader.language.api == Api::WebGl {
        let (reported, version) = (pass.context.diagnostics.len(), pass.shader.language.version);
        crate::check::webgl::check(pass.context, pass.shader);
        for diagnostic in &mut pass.context.diagnostics[reported..] {
            diagnostic.note(format!(
                "that is a rule of the target `{}`; the lowest version without it is `{version}`",
                pass.target
            ));
        }
    }
}

struct Check<'p, 'a, 'o> {
    pass: &'p mut Pass<'a, 'o>,
    /// The types and the calls that have been checked.
    types: HashSet<Type>,
    calls: Vec<(Builtin, Vec<Type>)>,
}

impl Check<'_, '_, '_> {
    fn require(&mut self, feature: &Feature, span: Span) {
        self.pass.need(span, |language| language.allows(&feature.gate), |_| feature.name.into());
    }

    fn keyword(&mut self, word: &str, span: Span) {
        let gate = keyword::gate(word).unwrap_or(Gate::ALWAYS);
        self.pass.need(span, |language| language.allows(&gate), |_| format!("`{word}`"));
    }

    fn stage(&mut self) {
        let (span, modes) = (Span::at(self.pass.shader.span.first), self.pass.shader.modes.clone());
        feature::stage(self.pass.shader.language.stage).into_iter().for_each(|feature| self.require(feature, span));
        for (layout, storage) in [(&modes.input, Storage::In), (&modes.output, Storage::Out)] {
            for &(key, _) in layout.entries() {
                let span = modes.spans.iter().find(|entry| entry.0 == key).map_or(span, |entry| entry.1);
                self.layout_key(key, Form::Defaults, storage, span);
            }
        }
        for stride in modes.xfb_strides {
            self.layout_key(LayoutKey::XfbStride, Form::Defaults, Storage::Out, stride.span);
        }
    }

    fn layout_key(&mut self, key: LayoutKey, form: Form, storage: Storage, span: Span) {
        self.pass.need(
            span,
            |language| can_spell(language, key, form, storage),
            |_| format!("`layout({})`", key.name()),
        );
    }

    fn qualifiers(&mut self, qualifiers: &Qualifiers, form: Form, storage: Storage, span: Span) {
        qualifiers.flags.keywords().for_each(|word| self.keyword(word, span));
        qualifiers.layout.entries().iter().for_each(|&(key, _)| self.layout_key(key, form, storage, span));
    }

    fn ty(&mut self, ty: Type, span: Span) {
        use Scalar::{Bool, Float, Int};
        if matches!(ty, Type::Scalar(Float | Int | Bool) | Type::Vector(Float | Int | Bool, _))
            || !self.types.insert(ty)
        {
            return;
        }
        match ty {
            Type::Array(id) => {
                let Array { element, length } = self.pass.shader.arrays[id];
                if let Type::Array(_) = element {
                    self.require(&feature::ARRAYS_OF_ARRAYS, span);
                }
                if let Length::Symbolic(expr, _) = length {
                    self.tree(expr);
                }
                self.ty(element, span);
            }
            Type::Struct(id) => {
                let Struct { name, members, .. } = self.pass.shader.structs[id].clone();
                if !self.pass.context.text(name).starts_with("gl_") {
                    members.into_iter().for_each(|member| self.ty(member.ty, member.span));
                }
            }
            Type::Reference(_) => self.pass.refuse(span, "a buffer reference", |_| false),
            Type::Subroutine(_) => self.require(&feature::SUBROUTINES, span),
            _ => self.pass.need(
                span,
                |language| language.allows(&feature::type_gate(ty)),
                |_| format!("the type `{ty}`"),
            ),
        }
    }

    fn global(&mut self, id: VariableId) {
        let Variable { name, ty, qualifiers, origin, span, initializer, .. } = self.pass.shader.variables[id].clone();
        let (storage, block) = (qualifiers.storage, self.pass.shader.block(ty));
        if let Origin::Builtin(builtin) = origin {
            self.builtin_variable(builtin, span);
        }
        if let Some(block) = block {
            match storage {
                Storage::Uniform => self.require(&feature::UNIFORM_BLOCKS, span),
                Storage::Buffer => self.require(&feature::BUFFER_BLOCKS, span),
                Storage::Shared => self.require(&feature::SHARED_BLOCKS, span),
                _ => self.require(&feature::IO_BLOCKS, span),
            }
            if name != Name::EMPTY && storage == Storage::Uniform {
                self.require(&feature::BLOCK_INSTANCES, span);
            }
            if storage == Storage::Buffer && self.pass.lacks(&feature::BUFFER_BLOCKS) {
                return;
            }
            for member in self.pass.shader.structs[block].members.clone() {
                self.qualifiers(&member.qualifiers, Form::BlockMember, storage, member.span);
            }
        } else if origin == Origin::Global {
            self.interface(ty, &qualifiers, span);
        }
        if self.pass.shader.array(ty).is_some_and(|array| array.length == Length::Runtime) {
            self.require(&feature::DESCRIPTOR_ARRAYS, span);
        }
        if initializer.is_some_and(|value| !self.pass.shader.is_constant_expression(value)) {
            self.require(&feature::RUNTIME_GLOBAL_INITIALIZERS, span);
        }
        self.variable(id, if block.is_some() { Form::Block } else { Form::Global });
        initializer.into_iter().for_each(|value| self.tree(value));
    }

    /// The rules for the type of an input, output or image.
    fn interface(&mut self, ty: Type, qualifiers: &Qualifiers, span: Span) {
        use LayoutKey::{R32f, R32i, R32ui};
        let (stage, base) = (self.pass.shader.language.stage, self.pass.shader.base_type(ty));
        let feature = match (qualifiers.storage, stage, base) {
            (Storage::InOut, ..) => &feature::FRAMEBUFFER_FETCH,
            (Storage::In | Storage::Out, _, Type::Struct(_)) => &feature::STRUCT_VARYINGS,
            (Storage::In, Stage::Vertex, _) if base != ty => &feature::ARRAY_ATTRIBUTES,
            (Storage::In, Stage::Vertex, _) if base.scalar() == Some(Scalar::Double) => &feature::DOUBLE_ATTRIBUTES,
            (Storage::In | Storage::Out, ..) if base.scalar().is_some_and(Scalar::is_integer) => {
                &feature::INTEGER_INTERFACE
            }
            (Storage::Out, Stage::Fragment, _) => &feature::IN_OUT,
            (Storage::Uniform, _, Type::Image(Image { class: ImageClass::Storage, .. })) => {
                match qualifiers.layout.choice(LayoutGroup::Format) {
                    _ if !self.pass.reach.allows(&feature::type_gate(base)) => return,
                    Some(R32f | R32i | R32ui) => return,
                    Some(_) if qualifiers.flags.any(Flags::READONLY | Flags::WRITEONLY) => return,
                    _ if !self.pass.shader.language.is_es() => return,
                    _ => &UNRESTRICTED_IMAGES,
                }
            }
            _ => return,
        };
        self.require(feature, span);
    }

    fn variable(&mut self, id: VariableId, form: Form) {
        let Variable { ty, qualifiers, span, initializer, .. } = self.pass.shader.variables[id].clone();
        self.ty(ty, span);
        self.qualifiers(&qualifiers, form, qualifiers.storage, span);
        if initializer.is_some() {
            self.value(ty, span);
        }
    }

    /// A use of a whole value of this type.
    fn value(&mut self, ty: Type, span: Span) {
        if matches!(ty, Type::Array(_) | Type::Struct(_))
            && self.pass.lacks(&feature::ARRAY_VALUES)
            && arrays::holds_array(self.pass.shader, ty)
        {
            self.require(&feature::ARRAY_VALUES, span);
        }
    }

    fn prototype(&mut self, id: FunctionId) {
        let Function { result, qualifiers, parameters, role, span, .. } = self.pass.shader.functions[id].clone();
        if !matches!(role, Role::Plain | Role::Main) {
            self.require(&feature::SUBROUTINES, span);
        }
        self.ty(result, span);
        self.value(result, span);
        self.qualifiers(&qualifiers, Form::Result, Storage::Plain, span);
        parameters.into_iter().for_each(|parameter| self.variable(parameter, Form::Parameter));
    }

    fn function(&mut self, id: FunctionId) {
        self.prototype(id);
        let (shader, mut statements) = (&*self.pass.shader, Vec::new());
        shader.functions[id]
            .body
            .into_iter()
            .for_each(|body| shader.walk_body(body, &mut |stmt| statements.push(*stmt)));
        for stmt in statements {
            match stmt.kind {
                StmtKind::Declare(id) => self.variable(id, Form::Local),
                StmtKind::Demote => self.keyword("demote", stmt.span),
                _ => {}
            }
            self.pass.shader.statement_exprs(&stmt.kind).into_iter().flatten().for_each(|expr| self.tree(expr));
        }
    }

    fn tree(&mut self, id: ExprId) {
        let Expr { kind, ty, span, .. } = self.pass.shader.exprs[id];
        let (operands, mut index) = (kind.operands(), 0);
        while index < operands.count() {
            self.tree(operands.get(index, self.pass.shader));
            index += 1;
        }
        self.ty(ty, span);
        match kind {
            ExprKind::Variable(id) => {
                if let Origin::Builtin(builtin) = self.pass.shader.variables[id].origin {
                    self.builtin_variable(builtin, span);
                }
            }
            ExprKind::Binary(op, ..) | ExprKind::Assign(Some(op), ..) if operators::is_integer_operator(op) => {
                let fits = |language: &Language| language.allows(&feature::INTEGER_OPERATORS.gate);
                self.pass.need(span, fits, |_| format!("the operator `{}`", op.text()));
            }
            ExprKind::Binary(_, operand, _) | ExprKind::Length(operand) => {
                self.value(self.pass.shader.exprs[operand].ty, span)
            }
            ExprKind::Index(base, index) => self.index(base, index, span),
            ExprKind::Member(..) => {}
            ExprKind::Builtin(builtin, arguments) => self.builtin_call(builtin, arguments, span),
            ExprKind::Call(function, arguments) => self.call(function, arguments),
            ExprKind::NullInitializer => self.require(&feature::NULL_INITIALIZER, span),
            ExprKind::Construct(arguments) if matches!(ty, Type::Matrix(..)) => {
                if let [Type::Matrix(..)] = self.pass.shader.argument_types(arguments)[..] {
                    self.require(&feature::MATRIX_FROM_MATRIX, span);
                }
            }
            _ => self.value(ty, span),
        }
    }

    fn builtin_variable(&mut self, builtin: BuiltinVariable, span: Span) {
        // These two are left only where the target lacks what they would have become.
        let needed = match builtin {
            BuiltinVariable::VertexIndex => BuiltinVariable::VertexID,
            BuiltinVariable::InstanceIndex => BuiltinVariable::InstanceID,
            _ => builtin,
        };
        self.pass.need(span, |language| needed.storage(language).is_some(), |_| format!("`{}`", builtin.name()));
    }

    fn builtin_call(&mut self, builtin: Builtin, arguments: List<ExprId>, span: Span) {
        let types = self.pass.shader.argument_types(arguments);
        if self.calls.iter().any(|call| call.0 == builtin && call.1 == types) {
            return;
        }
        // Where the target has some name for it the call has that one, so another name is only for another version.
        let has = |name, language: &Language| functions::result_in(name, &types, language).is_some();
        let is_stuck = !has(builtin, &self.pass.reach);
        let fits =
            |it: &Language| has(builtin, it) || is_stuck && functions::synonyms(builtin).any(|name| has(name, it));
        let describe = |pass: &Pass| match builtin.is_available(&pass.reach) {
            true => format!("this overload of `{}`", builtin.name()),
            false => format!("`{}`", builtin.name()),
        };
        self.pass.need(span, fits, describe);
        self.calls.push((builtin, types));
    }

    /// An `out` parameter converts to its argument's type, and no constructor can spell that.
    fn call(&mut self, function: FunctionId, arguments: List<ExprId>) {
        for index in 0..arguments.count() {
            let shader = &*self.pass.shader;
            let (from, argument) = (
                shader.variables[shader.functions[function].parameters[index]].ty,
                shader.operands.get(arguments, index),
            );
            let Expr { ty, span, .. } = shader.exprs[argument];
            if from != ty && ty.scalar().is_some() {
                self.pass.need(
                    span,
                    |it| conversion::type_converts(from, ty, it),
                    |_| "converting an `out` argument".into(),
                );
            }
        }
    }

    fn index(&mut self, base: ExprId, index: ExprId, span: Span) {
        let shader = &*self.pass.shader;
        let Expr { kind, ty: ty @ Type::Array(_), .. } = shader.exprs[base] else { return };
        let Some(variable) = shader.root_variable(base).map(|id| &shader.variables[id]) else { return };
        let is_color = shader.language.stage == Stage::Fragment && variable.qualifiers.storage == Storage::Out;
        let is_block = shader.block(ty).is_some() && variable.qualifiers.storage == Storage::Uniform;
        if variable.origin == Origin::Builtin(BuiltinVariable::FragData) && matches!(kind, ExprKind::Variable(_)) {
            if evaluate(shader, index, Mode::Exact).and_then(|value| value[0].integer()) != Some(0) {
                self.require(&SEVERAL_COLORS, span);
            }
        } else if (is_color || is_block || shader.base_type(ty).is_opaque()) && !shader.is_constant_expression(index) {
            match variable.origin {
                Origin::Global if is_color => self.require(&INDEXED_OUTPUTS, span),
                _ if is_color => {}
                _ if is_block => self.require(&feature::DYNAMIC_BLOCK_INDEX, span),
                _ => self
                    .pass
                    .need(span, sampler_arrays::allows_variable_index, |_| feature::DYNAMIC_OPAQUE_INDEX.name.into()),
            }
        }
    }
}
