//! The entry point. The stage's inputs are its parameters, and it returns the outputs.
//!
//! ```glsl
//! layout(location = 0) in vec2 uv; layout(location = 0) out vec4 color;
//! void main() { color = vec4(uv, 0, 1); }
//! // becomes
//! @fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { return vec4f(uv, 0.0, 1.0); }
//! ```

use glasswing_reflect::vocabulary::WgpuFeature;

use super::constant::Typing;
use super::names;
use super::writer::{Draft, Symbol, Writer};
use crate::ir::*;
use crate::language::Stage;
use crate::language::builtins::{BuiltinVariable, Effect};

impl Writer<'_, '_> {
    pub fn entry_point(&mut self) -> Draft {
        let shader = self.shader;
        let Some(main) = shader.main else { return self.finish(Symbol::Attempt) };
        // The variables that the entry point mentions, and those that other functions do.
        let (mut own, mut others) = (vec![0u32; shader.variables.count()], vec![0u32; shader.variables.count()]);
        for function in shader.defined_functions() {
            let counts = if function == main { &mut own } else { &mut others };
            for expr in shader.exprs_of(function) {
                if let ExprKind::Variable(id) = shader.exprs[expr].kind {
                    counts[id.index()] += 1;
                }
            }
        }
        self.find_outputs(&|id| own[id.index()] + others[id.index()] > 0);
        self.stage_attributes();
        self.put("fn main(");
        let is_input = |id: &VariableId| {
            own[id.index()] > 0
                && shader.variables[*id].origin != Origin::Parameter
                && shader.variables[*id].qualifiers.storage == Storage::In
        };
        let inputs = Vec::from_iter(shader.variables.ids().filter(is_input));
        let is_listed = inputs.len() > 1;
        for (index, &id) in inputs.iter().enumerate() {
            self.put(if !is_listed {
                ""
            } else if index == 0 {
                "\n\t"
            } else {
                ",\n\t"
            });
            self.io_attributes(id);
            self.name(Symbol::Variable(id));
            self.put(": ");
            self.ty(shader.variables[id].ty);
        }
        self.put(if is_listed { "\n)" } else { ")" });
        if let Some(&(first, _)) = self.outputs.first() {
            self.put(" -> ");
            if !self.has_output_struct() {
                self.io_attributes(first);
            }
            self.outputs_type();
        }
        self.put(" {\n");
        self.function = Some(main);
        self.main_body(main, &|id| (own[id.index()], others[id.index()]));
        self.finish(Symbol::Function(main))
    }

    /// `mentions` counts those of a variable in `main`, and in other functions.
    fn main_body(&mut self, main: FunctionId, mentions: &dyn Fn(VariableId) -> (u32, u32)) {
        let shader = self.shader;
        let body = shader.functions[main].body.map_or(&[][..], |body| &shader.bodies[body]);
        // A lone output that only the last statement sets needs no variable.
        if let ([(output, _)], [earlier @ .., Stmt { kind: StmtKind::Expr(last), .. }]) = (&self.outputs[..], body)
            && let ExprKind::Assign(None, target, value) = shader.exprs[*last].kind
            && shader.exprs[target].kind == ExprKind::Variable(*output)
            && mentions(*output) == (1, 0)
            && !self.has_output_struct()
        {
            let outputs = std::mem::take(&mut self.outputs);
            self.result = shader.exprs[target].ty;
            self.statements(earlier);
            self.leave(Some(value));
            self.outputs = outputs;
            return self.put(";\n}\n");
        }
        if !self.outputs.is_empty() && self.outputs.iter().all(|&(id, _)| mentions(id).1 == 0) {
            self.outputs_are_local = true;
            self.declare_outputs("var ");
        }
        self.function_body(main, !self.outputs.is_empty());
    }

    /// A declared output stays even if nothing writes it, since a pipeline may expect it.
    fn find_outputs(&mut self, is_mentioned: &dyn Fn(VariableId) -> bool) {
        let shader = self.shader;
        let declared = Global::stored(shader, Storage::Out).filter(|global| global.block().is_none());
        let builtins = Global::builtins(shader).filter(|&(builtin, global)| {
            global.storage() == Storage::Out && (builtin == BuiltinVariable::Position || is_mentioned(global.id))
        });
        let outputs = Vec::from_iter(builtins.map(|(_, global)| global).chain(declared));
        let names = names::members(self, &mut outputs.iter().map(|global| global.variable.name));
        self.outputs = outputs.iter().map(|global| global.id).zip(names).collect();
    }

    fn outputs_type(&mut self) {
        match self.outputs[..] {
            [(id, _)] if !self.has_output_struct() => self.ty(self.shader.variables[id].ty),
            _ => self.name(Symbol::OutputStruct),
        }
    }

    pub fn has_output_struct(&self) -> bool {
        self.outputs.len() > 1
    }

    pub fn declare_outputs(&mut self, keyword: &str) {
        self.put(keyword);
        self.name(Symbol::Outputs);
        self.put(": ");
        self.outputs_type();
        self.put(";\n");
    }

    pub fn output_struct(&mut self) {
        self.put("struct ");
        self.name(Symbol::OutputStruct);
        self.put(" {\n");
        for (id, name) in self.outputs.clone() {
            self.io_attributes(id);
            self.out.extend([&name, ": "]);
            self.ty(self.shader.variables[id].ty);
            self.put(",\n");
        }
        self.put("}\n");
    }

    fn stage_attributes(&mut self) {
        let (shader, modes) = (self.shader, &self.shader.modes);
        for &(key, span) in &modes.spans {
            let is_harmless =
                matches!(key.group(), LayoutGroup::Valued | LayoutGroup::Depth) || key == LayoutKey::EarlyFragmentTests;
            if !is_harmless || key == LayoutKey::NumViews {
                self.context.refuse_for_wgpu(span, &format!("`{}`", key.name()));
            }
        }
        match shader.language.stage {
            Stage::Vertex => self.put("@vertex\n"),
            Stage::Fragment if modes.input.has(LayoutKey::EarlyFragmentTests) && self.order_of_tests_matters() => {
                self.require(WgpuFeature::ShaderEarlyDepthTest);
                self.put("@fragment @early_depth_test(force)\n");
            }
            Stage::Fragment => self.put("@fragment\n"),
            _ => self.work_group_size(),
        }
    }

    /// Whether it shows if the depth test runs ahead of the shader.
    fn order_of_tests_matters(&self) -> bool {
        let mut matters =
            self.outputs.iter().any(|&(id, _)| matches!(self.shader.variables[id].origin, Origin::Builtin(_)));
        for body in self.shader.function_bodies() {
            self.shader.walk_body(body, &mut |stmt| {
                matters |= matches!(stmt.kind, StmtKind::Discard | StmtKind::Terminate | StmtKind::Demote)
            });
            self.shader.walk_body_exprs(body, &mut |expr| {
                matters |= matches!(self.shader.exprs[expr].kind, ExprKind::Builtin(builtin, _) if builtin.effect() == Effect::WritesMemory);
                self.shader.visit_written(expr, &mut |id| matters |= self.shader.variables[id].qualifiers.storage == Storage::Buffer);
            });
        }
        matters
    }

    fn work_group_size(&mut self) {
        let modes = &self.shader.modes.input;
        let axes = LayoutKey::LOCAL_SIZES.into_iter().zip(LayoutKey::LOCAL_SIZE_IDS);
        let constant = |key| self.shader.specialization_constant(modes.get(key)?);
        let mut axes = Vec::from_iter(axes.map(|(size, id)| (modes.get(size).unwrap_or(1), constant(id))));
        while axes.len() > 1 && axes.pop_if(|axis| *axis == (1, None)).is_some() {}
        self.put("@compute @workgroup_size(");
        for (index, (size, constant)) in axes.into_iter().enumerate() {
            self.put(if index > 0 { ", " } else { "" });
            match constant {
                Some(id) if self.shader.variables[id].ty == Type::UINT => self.name(Symbol::Variable(id)),
                Some(id) => {
                    self.put("u32(");
                    self.name(Symbol::Variable(id));
                    self.put(")");
                }
                None => self.literal(Number::Int(size.into()), Scalar::Int, Typing::Inferred),
            }
        }
        self.put(")\n");
    }

    fn io_attributes(&mut self, id: VariableId) {
        let Variable { ty, origin, ref qualifiers, span, .. } = self.shader.variables[id];
        let (flags, layout) = (qualifiers.flags, &qualifiers.layout);
        self.span = span;
        if let Origin::Builtin(builtin) = origin {
            let is_invariant = builtin == BuiltinVariable::Position
                && (flags.contains(Flags::INVARIANT) || self.shader.is_all_invariant());
            self.put(if is_invariant { "@invariant " } else { "" });
            return self.builtin_attribute(builtin);
        }
        let scalar = self.shader.base_type(ty).scalar().unwrap_or(Scalar::Float);
        if scalar.bits() != 32 && scalar != Scalar::Float16 {
            self.refuse(&format!("inputs or outputs of `{}`", Type::Scalar(scalar)));
        }
        self.put_number(format_args!("@location({}) ", layout.get(LayoutKey::Location).unwrap_or(0)));
        if self.is_fragment() == (qualifiers.storage == Storage::Out) {
            let index_of =
                |id: VariableId| self.shader.variables[id].qualifiers.layout.get(LayoutKey::Index).unwrap_or(0);
            if self.is_fragment() && self.outputs.iter().any(|output| index_of(output.0) == 1) {
                let index = index_of(id);
                self.require(WgpuFeature::DualSourceBlending);
                self.put_number(format_args!("@blend_src({index}) "));
            }
            return;
        }
        let kind = if flags.contains(Flags::NOPERSPECTIVE) { "linear" } else { "perspective" };
        if flags.intersects(Flags::PER_VERTEX) {
            self.require(WgpuFeature::ShaderPerVertex);
            self.put("@interpolate(per_vertex) ");
        } else if flags.contains(Flags::FLAT) || scalar.is_integer() {
            self.put("@interpolate(flat) ");
        } else if flags.intersects(Flags::CENTROID | Flags::SAMPLE) {
            self.out.extend([
                "@interpolate(",
                kind,
                if flags.contains(Flags::SAMPLE) { ", sample) " } else { ", centroid) " },
            ]);
        } else if flags.contains(Flags::NOPERSPECTIVE) {
            self.put("@interpolate(linear) ");
        }
    }

    fn builtin_attribute(&mut self, builtin: BuiltinVariable) {
        use {BuiltinVariable::*, WgpuFeature::*};
        let stage = self.shader.language.stage;
        let subgroup = Some(if stage == Stage::Vertex { SubgroupVertex } else { Subgroup });
        let (name, feature) = match builtin {
            Position | FragCoord => ("position", None),
            VertexID | VertexIndex => ("vertex_index", None),
            InstanceID | InstanceIDARB | InstanceIDEXT | InstanceIndex => ("instance_index", None),
            FrontFacing => ("front_facing", None),
            FragDepth | FragDepthEXT => ("frag_depth", None),
            SampleID => ("sample_index", None),
            SampleMask | SampleMaskIn => ("sample_mask", None),
            GlobalInvocationID => ("global_invocation_id", None),
            LocalInvocationID => ("local_invocation_id", None),
            LocalInvocationIndex => ("local_invocation_index", None),
            WorkGroupID => ("workgroup_id", None),
            NumWorkGroups => ("num_workgroups", None),
            ClipDistance if stage == Stage::Vertex => ("clip_distances", Some(ClipDistances)),
            DrawID | DrawIDARB => ("draw_index", Some(ShaderDrawIndex)),
            PrimitiveID => ("primitive_index", Some(PrimitiveIndex)),
            ViewIndex | ViewIDOVR => ("view_index", Some(Multiview)),
            BaryCoordEXT | BaryCoordNV => ("barycentric", Some(ShaderBarycentrics)),
            BaryCoordNoPerspEXT | BaryCoordNoPerspNV => ("barycentric_no_perspective", Some(ShaderBarycentrics)),
            NumSubgroups => ("num_subgroups", subgroup),
            SubgroupID => ("subgroup_id", subgroup),
            SubgroupSize | SubGroupSizeARB if stage != Stage::Vertex => ("subgroup_size", subgroup),
            SubgroupInvocationID | SubGroupInvocationARB if stage != Stage::Vertex => {
                ("subgroup_invocation_id", subgroup)
            }
            PointSize => return self.refuse("points of any size but 1"),
            _ => return self.refuse(&format!("`{}` in a {stage} shader", builtin.name())),
        };
        feature.into_iter().for_each(|feature| self.require(feature));
        self.out.extend(["@builtin(", name, ") "]);
    }
}
