//! wgpu's inputs and outputs are scalars and vectors, each with a location of its own.

use std::collections::HashMap;

use crate::context::Context;
use crate::ir::*;
use crate::language::Stage;
use crate::language::builtins::BuiltinVariable;
use glasswing_reflect::owned::Reflection;

/// The most numbers in a variable that is taken apart. No device passes that many between stages.
const MOST_COMPONENTS: usize = 1024;

/// The inputs and outputs that the author declares.
fn interface(context: &Context, shader: &Shader) -> Vec<VariableId> {
    let globals = Global::declared(shader).filter(|it| !it.is_builtin_block(context.names));
    globals.filter(|it| matches!(it.storage(), Storage::In | Storage::Out)).map(|it| it.id).collect()
}

/// Gives the inputs and outputs of OpenGL GLSL the locations that reflection has assigned.
pub fn locate(context: &mut Context, shader: &mut Shader, reflection: &Reflection) {
    for id in interface(context, shader) {
        let global = Global::new(shader, id);
        let name = context.text(global.name());
        let reflected = match (shader.language.stage, global.storage()) {
            (Stage::Vertex, Storage::In) => reflection.attribute(name),
            (Stage::Fragment, Storage::Out) => reflection.output(name),
            _ => reflection.varying(name),
        };
        if let (None, Some(location)) = (global.layout(LayoutKey::Location), reflected.and_then(|it| it.location)) {
            shader.variables[id].qualifiers.layout.set(LayoutKey::Location, location);
        }
    }
    for id in shader.variables.ids() {
        let Variable { origin, usage, ty, .. } = shader.variables[id];
        if let Origin::Builtin(BuiltinVariable::FragColor | BuiltinVariable::FragData) = origin {
            if let Some(array) = shader.array(ty) {
                shader.variables[id].ty = shader.array_of(array.element, Length::Fixed(usage.least_length.max(1)));
                shader.refresh_types();
            }
            shader.variables[id].origin = Origin::Global;
            shader.variables[id].qualifiers.layout.set(LayoutKey::Location, 0);
            shader.items.retain(|item| *item != Item::Variable(id));
            shader.items.insert(0, Item::Variable(id));
        }
    }
}

/// Makes each matrix, array, struct and block a private variable, which is copied from or to one for each part.
pub fn flatten(context: &mut Context, shader: &mut Shader) {
    let (mut before, mut after) = (Body::new(), Body::new());
    for id in interface(context, shader) {
        let Variable { ty, span, ref qualifiers, .. } = shader.variables[id];
        if qualifiers.layout.get(LayoutKey::Component).is_some_and(|first| first > 0) {
            context.refuse_for_wgpu(span, "`component` qualifier");
        } else if shader
            .type_contains(ty, &|ty| ty.scalar().is_some_and(|it| it.bits() == 64 || it.is_integer() && it.bits() < 32))
        {
            context.refuse_for_wgpu(span, "inputs or outputs of this type");
        } else if shader.component_count(ty) > MOST_COMPONENTS {
            context.refuse_for_wgpu(span, "room for an input or output of this size");
        } else if !matches!(ty, Type::Scalar(_) | Type::Vector(..)) && !qualifiers.flags.intersects(Flags::PER_VERTEX) {
            let qualifiers = qualifiers.clone();
            shader.variables[id].make_plain();
            let copies = if qualifiers.storage == Storage::In { &mut before } else { &mut after };
            let (whole, next) = (shader.at(span).variable(id), qualifiers.layout.get(LayoutKey::Location).unwrap_or(0));
            Flattener { shader, whole: id, copies, next }.add(whole, &qualifiers);
        }
    }
    shader.copy_around_main(before, after, context.names.intern("shade"));
    for id in shader.globals().filter(|_| shader.language.stage == Stage::Vertex).collect::<Vec<_>>() {
        let Variable { ty, qualifiers, .. } = &mut shader.variables[id];
        if qualifiers.storage == Storage::Out && ty.scalar().is_some_and(Scalar::is_integer) {
            qualifiers.flags |= Flags::FLAT;
        }
    }
}

struct Flattener<'a> {
    shader: &'a mut Shader,
    whole: VariableId,
    copies: &'a mut Body,
    /// The location of the next scalar or vector.
    next: u32,
}

impl Flattener<'_> {
    fn add(&mut self, place: ExprId, qualifiers: &Qualifiers) {
        let Expr { ty, span, .. } = self.shader.exprs[place];
        if let Type::Scalar(_) | Type::Vector(..) = ty {
            return self.add_leaf(place, qualifiers.clone());
        }
        for index in 0..self.shader.part_count(ty) {
            let mut qualifiers = qualifiers.clone();
            if let Type::Struct(id) = ty {
                let own = &self.shader.structs[id].members[index as usize].qualifiers;
                qualifiers.flags |= own.flags;
                self.next = own.layout.get(LayoutKey::Location).unwrap_or(self.next);
            }
            let whole = self.shader.copy_expr(place);
            let part = self.shader.at(span).part(whole, index);
            self.add(part, &qualifiers);
        }
    }

    fn add_leaf(&mut self, place: ExprId, mut qualifiers: Qualifiers) {
        let (Expr { ty, precision, span, .. }, name) =
            (self.shader.exprs[place], self.shader.variables[self.whole].name);
        qualifiers.layout.set(LayoutKey::Location, self.next);
        self.next = self.next.saturating_add(1);
        let (is_input, mut at) = (qualifiers.storage == Storage::In, self.shader.at(span));
        let leaf = at.new_variable(name, ty, Qualifiers { precision, ..qualifiers }, Origin::Global);
        let varying = at.variable(leaf);
        self.copies.push(if is_input { at.assign(place, varying) } else { at.assign(varying, place) });
        self.shader.items.insert(0, Item::Variable(leaf));
    }
}

/// In GLSL the fragment shader says how a varying is interpolated, and Vulkan's may read one that nothing writes. wgpu
/// wants each input to have an output that is declared alike.
pub fn match_stages(vertex: &mut Shader, fragment: &mut Shader) {
    let location = |shader: &Shader, id: VariableId, storage| {
        let qualifiers = &shader.variables[id].qualifiers;
        qualifiers.layout.get(LayoutKey::Location).filter(|_| qualifiers.storage == storage)
    };
    let outputs: HashMap<_, _> =
        vertex.globals().filter_map(|id| Some((location(vertex, id, Storage::Out)?, id))).collect();
    for input in fragment.globals().collect::<Vec<_>>() {
        match location(fragment, input, Storage::In).map(|location| outputs.get(&location)) {
            Some(Some(&output)) => {
                let (flags, sampling) = (
                    &mut vertex.variables[output].qualifiers.flags,
                    (Flags::INTERPOLATION - Flags::PER_VERTEX) | Flags::AUXILIARY,
                );
                *flags = (*flags - sampling) | (fragment.variables[input].qualifiers.flags & sampling);
            }
            Some(None) => fragment.variables[input].make_plain(),
            None => {}
        }
    }
}
