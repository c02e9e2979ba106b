//! Functions that a transform builds node by node, because their types are the shader's own and no polyfill can name them.

use super::pass::Pass;
use crate::ir::*;
use crate::source::Span;

/// A member of a struct, or the element of an array at which a loop stands.
#[derive(Clone, Copy)]
pub enum Part {
    Member(u32),
    Element(VariableId),
}

impl Part {
    pub fn of(self, at: &mut Builder, whole: ExprId) -> ExprId {
        match self {
            Part::Member(index) => at.part(whole, index),
            Part::Element(counter) => {
                let index = at.variable(counter);
                at.element(whole, index)
            }
        }
    }
}

impl Pass<'_, '_> {
    /// Calls `rewrite` on every expression of every function, operands first.
    pub fn rewrite_exprs(&mut self, rewrite: &mut dyn FnMut(&mut Pass, ExprId)) {
        for function in self.shader.defined_functions() {
            self.shader.roots_of(function).into_iter().for_each(|root| self.rewrite_tree(root, rewrite));
        }
    }

    pub fn rewrite_tree(&mut self, expr: ExprId, rewrite: &mut dyn FnMut(&mut Pass, ExprId)) {
        let operands = self.shader.exprs[expr].kind.operands();
        for index in 0..operands.count() {
            self.rewrite_tree(operands.get(index, self.shader), rewrite);
        }
        rewrite(self, expr);
    }
    pub fn add_parameter(&mut self, name: &str, ty: Type, span: Span) -> VariableId {
        let (name, qualifiers) = (self.name(name), Qualifiers { storage: Storage::In, ..Qualifiers::default() });
        self.shader.at(span).new_variable(name, ty, qualifiers, Origin::Parameter)
    }

    /// Adds a function that runs `body` and then returns `result`.
    pub fn add_function(
        &mut self,
        name: &str,
        parameters: &[VariableId],
        mut body: Body,
        result: Option<ExprId>,
        span: Span,
    ) -> FunctionId {
        body.extend(result.map(|result| Stmt { kind: StmtKind::Return(Some(result)), span }));
        let function = Function {
            name: self.name(name),
            result: result.map_or(Type::Void, |result| self.shader.exprs[result].ty),
            qualifiers: Qualifiers::default(),
            parameters: parameters.to_vec(),
            body: Some(self.shader.bodies.add(body)),
            role: Role::Plain,
            span,
        };
        let id = self.shader.functions.add(function);
        self.additions.push(Item::Function(id));
        id
    }

    /// The statements that run what `make` builds on each member of a struct, or in a loop over an array.
    pub fn for_each_part(&mut self, ty: Type, span: Span, make: &mut dyn FnMut(&mut Pass, Part) -> Stmt) -> Body {
        let count = self.shader.part_count(ty);
        if let Type::Struct(_) = ty {
            return (0..count).map(|index| make(self, Part::Member(index))).collect();
        }
        let (name, body) = (self.name("index"), self.shader.bodies.add(Body::new()));
        let (counter, repeat) = self.shader.at(span).counted_loop(name, count, body);
        self.shader.bodies[body] = vec![make(self, Part::Element(counter))];
        vec![repeat]
    }
}
