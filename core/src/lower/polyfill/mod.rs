//! Polyfills: functions that stand for a built-in function or an operator that the target lacks.
//!
//! Each is GLSL text that the front end checks in the target's language, so one that itself needs something missing is
//! not used.
//!
//! ```glsl
//! trunc(x)
//! // becomes, in ES 1.00,
//! float trunc_(float a) { return sign(a) * floor(abs(a)); }
//! trunc_(x)
//! ```

mod bodies;
#[cfg(feature = "wgsl")]
pub mod wgsl;

use std::collections::HashMap;

use bodies::Definition;

use super::pass::Pass;
use crate::context::Outcome;
use crate::diagnostics::Level;
use crate::diagnostics::catalogue::check::UNAVAILABLE;
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::builtins::Builtin;
use crate::source::Span;

/// The polyfills that one transform has added to a shader. `None` marks one that the target cannot have.
#[derive(Default)]
pub struct Polyfills(HashMap<Prototype, Option<FunctionId>>);

/// What tells one polyfill from another.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Prototype {
    name: String,
    result: Type,
    parameters: Vec<Parameter>,
    precision: Precision,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Parameter {
    ty: Type,
    is_out: bool,
}

impl Polyfills {
    /// A call that can take the place of `call`, which is of `builtin`.
    pub fn function(&mut self, pass: &mut Pass, builtin: Builtin, call: ExprId) -> Option<ExprId> {
        let Operands::Listed(arguments) = pass.shader.exprs[call].kind.operands() else { return None };
        let types = pass.shader.argument_types(arguments);
        self.builtin(pass, builtin, call, || bodies::function(builtin.operation(), &types))
    }

    /// The same with a body of the caller's.
    pub fn builtin(
        &mut self,
        pass: &mut Pass,
        builtin: Builtin,
        call: ExprId,
        body: impl FnOnce() -> Option<Definition>,
    ) -> Option<ExprId> {
        let Operands::Listed(arguments) = pass.shader.exprs[call].kind.operands() else { return None };
        let arguments = pass.shader.operands[arguments].to_vec();
        let mut prototype = Prototype::of(pass, format!("{}_", builtin.name()), call, &arguments);
        for (index, parameter) in prototype.parameters.iter_mut().enumerate() {
            parameter.is_out = builtin.writes_argument(index);
        }
        self.call(pass, prototype, body, call, &arguments)
    }

    /// A call, for the expression `of`, of a function called `name` that has `body`.
    pub fn define(
        &mut self,
        pass: &mut Pass,
        name: &str,
        body: impl FnOnce() -> Option<Definition>,
        of: ExprId,
        arguments: &[ExprId],
    ) -> Option<ExprId> {
        self.call(pass, Prototype::of(pass, name.into(), of, arguments), body, of, arguments)
    }

    /// A call that computes `op` on `operands`, for the expression `of`.
    pub fn operator(&mut self, pass: &mut Pass, op: BinaryOp, of: ExprId, operands: [ExprId; 2]) -> Option<ExprId> {
        let constant = evaluate(pass.shader, operands[1], Mode::Exact).filter(|value| value.len() == 1);
        let (name, body) = bodies::operator(op, constant.and_then(|value| value[0].integer()))?;
        let arguments = if op == BinaryOp::Remainder { &operands[..] } else { &operands[..1] };
        self.define(pass, &name, || Some(body), of, arguments)
    }

    /// A call that returns `value` unchanged, at the precision of the expression `of`.
    pub fn identity(&mut self, pass: &mut Pass, of: ExprId, value: ExprId) -> Option<ExprId> {
        self.define(pass, "raised", || Some(Definition::Direct("return a;".into())), of, &[value])
    }

    /// A call of the polyfill `prototype`, which is added on first use, for the expression `of`.
    fn call(
        &mut self,
        pass: &mut Pass,
        prototype: Prototype,
        body: impl FnOnce() -> Option<Definition>,
        of: ExprId,
        arguments: &[ExprId],
    ) -> Option<ExprId> {
        let span = pass.shader.exprs[of].span;
        let function = *self.0.entry(prototype).or_insert_with_key(|prototype| {
            let text = prototype.text(body()?, pass);
            let library = compile(pass, &text, span)?;
            import(&library, pass, span)
        });
        Some(pass.shader.at(span).call(function?, arguments))
    }
}

/// The functions of `text`, unless they need what the target lacks. Any other error in them is the compiler's own.
fn compile(pass: &mut Pass, text: &str, span: Span) -> Option<Shader> {
    let language = pass.shader.language;
    let mut check_in = |language| {
        let Outcome { value: library, diagnostics: found } = (pass.route.check)(pass.context, text, language);
        (library, Vec::from_iter(found.into_iter().filter(|diagnostic| diagnostic.level == Level::Error)))
    };
    let (library, errors) = check_in(language);
    if errors.is_empty() {
        return Some(library);
    }
    // Text that the most capable version accepts needs something that the target lacks. Only the first error counts, as
    // later ones may follow from a missing type.
    let (_, errors) = check_in(language.most_capable());
    let error = errors.first().filter(|error| error.code != UNAVAILABLE)?;
    pass.context.report_internal_error(span, &format!("a built-in function's stand-in is invalid: {}", error.message));
    None
}

/// Adds the functions of `library`, as if all were written at `span`, and returns the last.
fn import(library: &Shader, pass: &mut Pass, span: Span) -> Option<FunctionId> {
    // The shader may have its own `gl_FragCoord` already.
    let mut builtins = Vec::new();
    for (builtin, global) in Global::builtins(library) {
        builtins.push((global.id, pass.use_builtin(builtin, span)?));
    }
    let (first_expr, mut copier) = (pass.shader.exprs.count(), Copier::new(pass.shader, library));
    copier.span = Some(span);
    builtins.into_iter().for_each(|(own, shared)| copier.variables[own.index()] = Some(shared));
    let functions = Vec::from_iter(library.functions.ids().map(|id| copier.define(id)));
    pass.shader.exprs.ids().skip(first_expr).for_each(|id| match_shift_count(pass.shader, id));
    pass.additions.extend(functions.iter().copied().map(Item::Function));
    functions.last().copied()
}

/// Adreno has miscompiled a shift whose count differs in sign from its value.
fn match_shift_count(shader: &mut Shader, expr: ExprId) {
    let Expr { kind, ty, span, .. } = shader.exprs[expr];
    if let ExprKind::Binary(op, value, count) | ExprKind::Assign(Some(op), value, count) = kind
        && matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight)
        && let Some(wanted) = ty.scalar().map(|scalar| shader.exprs[count].ty.with_scalar(scalar))
        && wanted != shader.exprs[count].ty
    {
        let count = shader.at(span).construct(wanted, &[count]);
        shader.exprs[expr].kind = kind.with_operands(&[value, count], &mut shader.operands);
    }
}

impl Prototype {
    fn of(pass: &Pass, name: String, expr: ExprId, arguments: &[ExprId]) -> Prototype {
        let (Expr { ty, precision, .. }, exprs) = (pass.shader.exprs[expr], &pass.shader.exprs);
        // An ES 1.00 fragment shader may have no `highp`, so it is not asked for more than the operands have.
        let needed = arguments.iter().map(|&argument| exprs[argument].precision).chain([precision]).max().flatten();
        let precision = needed.filter(|_| pass.shader.language.version.number == 100).unwrap_or(Precision::High);
        let parameters =
            arguments.iter().map(|&argument| Parameter { ty: exprs[argument].ty, is_out: false }).collect();
        Prototype { name, result: ty, parameters, precision }
    }

    /// The definitions, with this function last.
    fn text(&self, body: Definition, pass: &Pass) -> String {
        let mut text = String::new();
        if pass.shader.language.is_es() {
            let samplers = self.parameters.iter().map(|parameter| parameter.ty).filter(|ty| ty.is_opaque());
            let default = |ty| format!("precision {} {ty};", self.precision.keyword());
            text.extend([Type::FLOAT, Type::INT].into_iter().chain(samplers).map(default));
        }
        text + &match body {
            Definition::Direct(body) => self.define(&body),
            Definition::PerComponent(body) if self.result.components() == 1 => self.define(&body),
            Definition::PerComponent(body) => {
                self.of_one_component().define(&body) + &self.define(&self.call_for_each_component())
            }
        }
    }

    fn define(&self, body: &str) -> String {
        let declare = |(&Parameter { ty, is_out }, name)| format!("{}{ty} {name}", if is_out { "out " } else { "" });
        let parameters: Vec<_> = self.parameters.iter().zip('a'..).map(declare).collect();
        let body = body.replace("$T", &self.parameters.first().map_or(self.result, |first| first.ty).to_string());
        format!("{} {}({}) {{ {body} }}", self.result, self.name, parameters.join(", "))
    }

    fn of_one_component(&self) -> Prototype {
        let scalar = |ty: Type| ty.scalar().map_or(ty, Type::Scalar);
        let parameters =
            self.parameters.iter().map(|&Parameter { ty, is_out }| Parameter { ty: scalar(ty), is_out }).collect();
        Prototype { result: scalar(self.result), parameters, ..self.clone() }
    }

    fn call_for_each_component(&self) -> String {
        let call = |lane: char| {
            let argument = |(parameter, name): (&Parameter, char)| match parameter.ty {
                Type::Vector(..) => format!("{name}.{lane}"),
                _ => name.to_string(),
            };
            format!("{}({})", self.name, self.parameters.iter().zip('a'..).map(argument).collect::<Vec<_>>().join(", "))
        };
        let calls: Vec<_> = "xyzw".chars().take(self.result.components().into()).map(call).collect();
        format!("return {}({});", self.result, calls.join(", "))
    }
}
