//! Types, and the declarations of variables, structs, blocks and functions.

use super::constant::ExprContext;
use super::draft::Mark;
use super::expression::{ASSIGNMENT, SELECT};
use super::printer::Printer;
use crate::ir::*;
use crate::language::{Api, Stage, feature};

/// Whether a declaration may continue the one just before it, as in `float a,b;`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Merge {
    WithPrevious,
    Never,
}

impl<'a> Printer<'a> {
    /// Writes a type that is no array.
    pub fn base_type(&mut self, ty: Type) {
        match ty {
            Type::Scalar(scalar) => self.word(scalar.spelling().0),
            Type::Vector(Scalar::Float, size) => self.word(["vec2", "vec3", "vec4"][size as usize - 2]),
            Type::Struct(id) | Type::Reference(id) => self.use_name(self.symbols.of_struct(id)),
            Type::Subroutine(id) => self.use_name(self.symbols.function(id)),
            Type::Generic(family, scalar, id) => self.generic_type(family, scalar, id),
            Type::Spirv(id) => self.intrinsic(id),
            _ => self.word(&ty.to_string()),
        }
    }

    pub fn dimensions(&mut self, mut ty: Type) {
        while let Some(Array { element, length }) = self.shader.array(ty) {
            self.punct(b'[');
            match length {
                Length::Fixed(count) => self.integer(count.into(), ""),
                Length::Symbolic(expr, _) => self.expression(expr, SELECT),
                Length::Implicit | Length::Runtime => {}
            }
            self.punct(b']');
            ty = element;
        }
    }

    /// Writes the dimensions of an array of `element`, with the outermost length left out.
    pub fn open_dimensions(&mut self, element: Type) {
        self.put("[]");
        self.dimensions(element);
    }

    /// Whether the style merges neighbouring declarations.
    pub fn merge(&self) -> Merge {
        if self.minified { Merge::WithPrevious } else { Merge::Never }
    }

    /// Writes what comes ahead of a declared name, or a comma if the last declaration has written that.
    fn head(&mut self, qualifiers: &'a Qualifiers, base: Type, merge: Merge) {
        if let (Merge::WithPrevious, Some((end, previous, previous_base))) = (merge, self.last_declaration)
            && end == self.text.len()
            && previous_base == base
            && self.spelled_alike(previous, qualifiers)
        {
            // Takes back the semicolon.
            self.text.pop();
            return self.comma();
        }
        self.leading_qualifiers(qualifiers);
        if let Type::Subroutine(_) = base {
            self.word("subroutine");
        }
        if !matches!(qualifiers.storage, Storage::Plain | Storage::Spirv) {
            self.word(self.storage_keyword(qualifiers));
        }
        self.qualified_type(base, qualifiers.precision);
    }

    fn end_declaration(&mut self, qualifiers: &'a Qualifiers, base: Type) {
        self.punct(b';');
        self.last_declaration = Some((self.text.len(), qualifiers, base));
    }

    /// Declares a variable that is no block or parameter.
    pub fn variable(&mut self, id: VariableId, merge: Merge) {
        let variable = &self.shader.variables[id];
        let base = self.shader.base_type(variable.ty);
        self.head(&variable.qualifiers, base, merge);
        self.declarator(id);
        if let Some(value) = variable.initializer {
            let context = if self.takes_list(value) { ExprContext::Initializer } else { ExprContext::Exact };
            self.infix("=");
            self.expression_in(value, ASSIGNMENT, context);
        }
        self.end_declaration(&variable.qualifiers, base);
    }

    /// Whether the initializer `value` may be written as `{x,y}`. glslang refuses a specialization constant there.
    fn takes_list(&self, value: ExprId) -> bool {
        let shader = self.shader;
        if !self.minified || !matches!(shader.exprs[value].kind, ExprKind::Constant(_) | ExprKind::Construct(_)) {
            return false;
        }
        let mut is_specialized = false;
        shader.walk_expr(value, &mut |expr| {
            if let ExprKind::Variable(id) = shader.exprs[expr].kind {
                is_specialized |= shader.variables[id].constancy == Constancy::Pipeline;
            }
        });
        !is_specialized && shader.language.allows(&feature::INITIALIZER_LISTS.gate)
    }

    /// Writes the name of a variable, and its array dimensions.
    pub fn declarator(&mut self, id: VariableId) {
        let variable = &self.shader.variables[id];
        self.declare_name(self.symbols.variable(id));
        match self.shader.array(variable.ty) {
            Some(array) if self.is_sized_elsewhere(variable, array.length) => self.open_dimensions(array.element),
            Some(_) => self.dimensions(variable.ty),
            None => {}
        }
    }

    /// Whether the stage or the initializer gives an array its length.
    fn is_sized_elsewhere(&self, variable: &Variable, length: Length) -> bool {
        let Shader { modes, language, exprs, .. } = self.shader;
        if variable.origin != Origin::Parameter && self.shader.is_per_vertex(&variable.qualifiers) {
            return match (language.stage, variable.qualifiers.storage) {
                (Stage::Geometry, _) => modes.input.choice(LayoutGroup::Primitive).is_some(),
                // AMD's compiler refuses an output whose size is left to `layout(vertices)`.
                (Stage::TessControl, Storage::Out) => false,
                (stage, _) => stage != Stage::Fragment,
            };
        }
        let is_listed = |value: ExprId| matches!(exprs[value].kind, ExprKind::Constant(_) | ExprKind::Construct(_));
        self.minified && matches!(length, Length::Fixed(_)) && variable.initializer.is_some_and(is_listed)
    }

    /// Defines a struct or a `buffer_reference` block.
    pub fn definition(&mut self, id: StructId) {
        match &self.shader.structs[id].kind {
            StructKind::Reference(qualifiers) => self.block_head(qualifiers),
            _ => self.word("struct"),
        }
        self.members(id);
        self.punct(b';');
    }

    /// Declares a uniform with no other qualifier, and defines its struct on the way.
    pub fn uniform_with_struct(&mut self, id: VariableId) {
        let Variable { ty, ref qualifiers, .. } = self.shader.variables[id];
        let base @ Type::Struct(definition) = self.shader.base_type(ty) else { return };
        self.word("uniform struct");
        self.members(definition);
        self.declarator(id);
        self.end_declaration(qualifiers, base);
    }

    /// Declares an interface block.
    pub fn interface_block(&mut self, id: VariableId, block: StructId) {
        self.block_head(&self.shader.variables[id].qualifiers);
        self.heap_offset(id);
        self.members(block);
        if !self.symbols.is_anonymous_block(block) {
            self.space();
            self.declarator(id);
        }
        self.punct(b';');
    }

    fn block_head(&mut self, qualifiers: &Qualifiers) {
        self.leading_qualifiers(qualifiers);
        self.word(qualifiers.storage.keyword());
    }

    /// Writes the name of a struct or block, and its members in braces.
    fn members(&mut self, id: StructId) {
        self.use_name(self.symbols.of_struct(id));
        self.open_brace();
        self.mark(Mark::OpenScope);
        for (index, member) in self.shader.structs[id].members.iter().enumerate() {
            let base = self.shader.base_type(member.ty);
            self.line();
            self.begin_origin(member.span);
            self.head(&member.qualifiers, base, self.merge());
            self.declare_name(self.symbols.member(id, index));
            self.dimensions(member.ty);
            self.end_origin();
            self.end_declaration(&member.qualifiers, base);
        }
        self.mark(Mark::CloseScope);
        self.close_brace();
    }

    pub fn prototype(&mut self, id: FunctionId) {
        self.signature(id);
        self.punct(b';');
        self.mark(Mark::CloseScope);
    }

    pub fn function(&mut self, id: FunctionId) {
        self.signature(id);
        let mut attributes = Vec::new();
        if self.shader.main == Some(id) && self.shader.modes.subgroup_uniform_control_flow {
            attributes.push("subgroup_uniform_control_flow");
        }
        if self.shader.main == Some(id) && self.shader.modes.maximally_reconverges {
            attributes.push("maximally_reconverges");
        }
        if self.shader.functions[id].qualifiers.flags.intersects(Flags::NO_INLINE)
            && self.shader.language.api == Api::Vulkan
        {
            attributes.push("noinline");
        }
        if !attributes.is_empty() {
            self.put(&format!("[[{}]]", attributes.join(",")));
        }
        match self.shader.functions[id].body {
            Some(body) => self.braced(body),
            None => self.punct(b';'),
        }
        self.mark(Mark::CloseScope);
    }

    /// Writes a function up to the end of its parameters. It leaves their scope open, because the body shares it
    /// (GLSL 4.60, section 4.2).
    fn signature(&mut self, id: FunctionId) {
        let function = &self.shader.functions[id];
        self.layout(&function.qualifiers.layout, Storage::Plain);
        self.role(&function.role);
        self.flags(function.qualifiers.flags);
        self.qualified_type(self.shader.base_type(function.result), function.qualifiers.precision);
        self.dimensions(function.result);
        if let Type::Array(_) = function.result {
            self.space();
        }
        self.use_name(self.symbols.function(id));
        self.mark(Mark::Parameters(self.symbols.function(id), function.parameters.len()));
        self.punct(b'(');
        self.mark(Mark::OpenScope);
        for (index, &parameter) in function.parameters.iter().enumerate() {
            if index > 0 {
                self.comma();
            }
            self.begin_origin(self.shader.variables[parameter].span);
            self.parameter(parameter);
            self.end_origin();
        }
        self.punct(b')');
    }

    fn role(&mut self, role: &Role) {
        match role {
            Role::Plain | Role::Main | Role::Exported => {}
            Role::Instruction(id) => self.intrinsic(*id),
            Role::SubroutineType => self.word("subroutine"),
            Role::Subroutine(types) => {
                self.word("subroutine(");
                for (index, &ty) in types.iter().enumerate() {
                    if index > 0 {
                        self.comma();
                    }
                    self.use_name(self.symbols.function(ty));
                }
                self.punct(b')');
                self.space();
            }
        }
    }

    fn parameter(&mut self, id: VariableId) {
        let Variable { qualifiers, ty, .. } = &self.shader.variables[id];
        // Only a prototype in another unit, or a built-in function that calls this one, could tell that `const` is gone.
        let is_seen = self.symbols.has_overloads || self.shader.language.allows(&feature::FUNCTION_ARGUMENTS.gate);
        let needless = if is_seen { Flags::NONE } else { Flags::CONST_PARAMETER };
        self.layout(&qualifiers.layout, Storage::Plain);
        self.flags(qualifiers.flags - needless);
        if let Storage::Out | Storage::InOut = qualifiers.storage
            && !qualifiers.flags.intersects(Flags::BY_REFERENCE)
        {
            self.word(qualifiers.storage.keyword());
        }
        self.qualified_type(self.shader.base_type(*ty), qualifiers.precision);
        self.declarator(id);
    }
}
