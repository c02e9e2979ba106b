//! Questions about whole functions, for the steps that take a shader apart statement by statement.

use super::*;

impl Shader {
    /// The functions that are items, in order.
    pub fn defined_functions(&self) -> Vec<FunctionId> {
        self.items.iter().filter_map(|item| if let Item::Function(id) = *item { Some(id) } else { None }).collect()
    }

    /// Makes the functions that `main` reaches the only ones that are defined.
    pub fn keep_reachable_functions(&mut self) {
        let (reachable, mut is_reachable) = (self.callees_first(), vec![false; self.functions.count()]);
        reachable.iter().for_each(|id| is_reachable[id.index()] = true);
        self.functions.ids().filter(|id| !is_reachable[id.index()]).for_each(|id| self.functions[id].body = None);
        self.items.retain(|item| !matches!(item, Item::Function(_) | Item::Prototype(_)));
        self.items.extend(reachable.into_iter().map(Item::Function));
    }

    /// The same expressions as a list, so that the tree can change meanwhile.
    pub fn exprs_of(&self, function: FunctionId) -> Vec<ExprId> {
        let mut exprs = Vec::new();
        self.walk_function(function, &mut |expr| exprs.push(expr));
        exprs
    }

    /// The expressions of a function that are part of no other.
    pub fn roots_of(&self, function: FunctionId) -> Vec<ExprId> {
        let mut roots = Vec::new();
        if let Some(body) = self.functions[function].body {
            self.walk_body(body, &mut |stmt| roots.extend(self.statement_exprs(&stmt.kind).into_iter().flatten()));
        }
        roots
    }

    /// The direct operands of `expr`.
    pub fn operands_of(&self, expr: ExprId) -> Vec<ExprId> {
        match self.exprs[expr].kind.operands() {
            Operands::Inline(operands, count) => operands[..count.into()].to_vec(),
            Operands::Listed(list) => self.operands[list].to_vec(),
        }
    }

    /// For each variable, whether any of `functions` may write it.
    pub fn written_variables(&self, functions: &[FunctionId]) -> Vec<bool> {
        let mut written = vec![false; self.variables.count()];
        for &function in functions {
            self.walk_function(function, &mut |expr| self.visit_written(expr, &mut |id| written[id.index()] = true));
        }
        written
    }

    /// Whether a constant has neither an infinity nor a NaN.
    pub fn is_finite(&self, numbers: List<Number>) -> bool {
        self.numbers[numbers].iter().all(|number| !matches!(number, Number::Float(value) if !value.is_finite()))
    }

    /// The specialization constant with this `constant_id`.
    pub fn specialization_constant(&self, id: u32) -> Option<VariableId> {
        self.globals().find(|&global| self.variables[global].qualifiers.layout.get(LayoutKey::ConstantId) == Some(id))
    }
}

impl Variable {
    /// Its value, if it is a constant that no pipeline can change.
    pub fn settled_value(&self) -> Option<List<Number>> {
        self.value.filter(|_| self.constancy <= Constancy::Device)
    }
}

impl Builder<'_> {
    /// `value` as a `ty`, by a constructor if it is not one already.
    pub fn convert(&mut self, value: ExprId, ty: Type) -> ExprId {
        if self.shader.exprs[value].ty == ty { value } else { self.construct(ty, &[value]) }
    }

    /// The bits of `value` as numbers of the type `scalar`, which is as wide.
    pub fn bit_cast(&mut self, value: ExprId, scalar: Scalar) -> ExprId {
        let from = self.shader.exprs[value].ty;
        let (source, to) = (from.scalar().unwrap_or(scalar), from.with_scalar(scalar));
        let name = match (source, scalar) {
            _ if source.is_float() == scalar.is_float() => return self.convert(value, to),
            (Scalar::Float, Scalar::Int) => "floatBitsToInt",
            (Scalar::Float, _) => "floatBitsToUint",
            (Scalar::Int, _) => "intBitsToFloat",
            (Scalar::Uint, _) => "uintBitsToFloat",
            (Scalar::Double, _) => "doubleBitsToUint64",
            _ => "uint64BitsToDouble",
        };
        let builtin = crate::language::builtins::Builtin::from_name(name).expect("the table has every bit cast");
        self.builtin(builtin, &[value], to)
    }

    /// A call of a built-in function that gives a `ty`.
    pub fn builtin(&mut self, builtin: crate::language::builtins::Builtin, arguments: &[ExprId], ty: Type) -> ExprId {
        let arguments = self.shader.operands.add(arguments);
        self.expr(ExprKind::Builtin(builtin, arguments), ty)
    }

    /// A copy of `expr` that shares no node with it.
    pub fn copy(&mut self, expr: ExprId) -> ExprId {
        self.shader.copy_expr(expr)
    }
}

impl<'a> Copier<'a> {
    /// A copier of functions within one shader, of which `from` is a clone.
    pub fn within(to: &'a mut Shader, from: &'a Shader) -> Self {
        let is_global = |id: &VariableId| !matches!(from.variables[*id].origin, Origin::Local | Origin::Parameter);
        let variables = from.variables.ids().map(|id| Some(id).filter(is_global)).collect();
        Copier {
            variables,
            functions: from.functions.ids().map(Some).collect(),
            shares_types: true,
            ..Copier::new(to, from)
        }
    }

    /// A new function like `id`, with parameters and locals of its own.
    pub fn duplicate(&mut self, id: FunctionId) -> FunctionId {
        self.functions[id.index()] = None;
        let (copy, original) = (self.define(id), &self.from.functions[id]);
        self.functions[id.index()] = Some(id);
        original.parameters.iter().for_each(|parameter| self.variables[parameter.index()] = None);
        if let Some(body) = original.body {
            self.from.walk_body(body, &mut |stmt| {
                if let StmtKind::Declare(local) = stmt.kind {
                    self.variables[local.index()] = None;
                }
            });
        }
        copy
    }
}
