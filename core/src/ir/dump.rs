//! Text for people who want to see what the compiler sees: the typed tree, and the link map.

use std::fmt::{self, Display, Write};

use super::*;
use crate::source::Names;

/// The typed tree of a shader: one node to a line, with its operands indented below it.
pub fn tree(shader: &Shader, names: &Names) -> String {
    let mut tree = Tree { shader, names, text: heading(shader), depth: 1 };
    shader.items.iter().for_each(|&item| tree.item(item));
    tree.text
}

/// What each stage of a program declares for the API and for its neighbours, and which output feeds which input.
pub fn map(stages: &[Shader], names: &Names) -> String {
    let mut text = String::new();
    for shader in stages {
        text += &heading(shader);
        for global in
            Global::declared(shader).filter(|global| !matches!(global.storage(), Storage::Plain | Storage::Const))
        {
            let remark = if global.variable.usage.used().is_some() { "" } else { " (unused)" };
            text += &format!("  {}{remark}\n", variable_text(shader, names, global.id));
        }
    }
    for (producer, consumer) in neighbours(stages) {
        text += &format!("{} -> {}\n", producer.language.stage, consumer.language.stage);
        for Connection { output, input } in Connection::between(producer, consumer) {
            let source = output.map_or("(nothing)", |output| names.text(output.name()));
            text += &format!("  {source} -> {}\n", names.text(input.name()));
        }
    }
    text
}

fn heading(shader: &Shader) -> String {
    let mut text = format!("{} shader, #version {}\n", shader.language.stage, shader.language.version);
    for (layout, keyword) in [(&shader.modes.input, "in"), (&shader.modes.output, "out")] {
        if let Some(layout) = layout_text(layout) {
            text += &format!("  {layout} {keyword}\n");
        }
    }
    text
}

fn layout_text(layout: &Layout) -> Option<String> {
    let entries: Vec<_> = layout.entries().iter().map(|&(key, value)| key.spell(value)).collect();
    (!entries.is_empty()).then(|| format!("layout({})", entries.join(", ")))
}

fn declaration_text(qualifiers: &Qualifiers, ty: &str, name: &str) -> String {
    let layout = layout_text(&qualifiers.layout);
    let precision = qualifiers.precision.map_or("", Precision::keyword);
    let words = layout.as_deref().into_iter().chain(qualifiers.flags.keywords().map(|keyword| keyword as &str));
    let words = words.chain([qualifiers.storage.keyword(), precision, ty, name]).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

fn variable_text(shader: &Shader, names: &Names, id: VariableId) -> String {
    let Variable { name, ty, ref qualifiers, .. } = shader.variables[id];
    declaration_text(qualifiers, &shader.type_name(ty, names), names.text(name))
}

struct Tree<'a> {
    shader: &'a Shader,
    names: &'a Names,
    text: String,
    depth: usize,
}

impl Tree<'_> {
    fn node(&mut self, label: impl Display, children: impl FnOnce(&mut Self)) {
        // Writing to a `String` cannot fail.
        let _: fmt::Result = writeln!(self.text, "{}{label}", "  ".repeat(self.depth));
        self.depth += 1;
        children(self);
        self.depth -= 1;
    }

    fn item(&mut self, item: Item) {
        match item {
            Item::Variable(id) => self.variable(id),
            Item::Struct(id) => {
                self.node(format!("struct {}", self.names.text(self.shader.structs[id].name)), |tree| tree.members(id));
            }
            Item::Prototype(id) => self.function("prototype", id, None),
            Item::Function(id) => self.function("function", id, self.shader.functions[id].body),
        }
    }

    fn function(&mut self, kind: &str, id: FunctionId, body: Option<BodyId>) {
        let (shader, names, function) = (self.shader, self.names, &self.shader.functions[id]);
        let head = declaration_text(
            &function.qualifiers,
            &shader.type_name(function.result, names),
            names.text(function.name),
        );
        let parameters: Vec<_> = function.parameters.iter().map(|&id| variable_text(shader, names, id)).collect();
        self.node(format!("{kind} {head}({})", parameters.join(", ")), |tree| {
            body.into_iter().for_each(|body| tree.statements(body))
        });
    }

    fn members(&mut self, id: StructId) {
        for member in &self.shader.structs[id].members {
            let ty = self.shader.type_name(member.ty, self.names);
            self.node(declaration_text(&member.qualifiers, &ty, self.names.text(member.name)), |_| {});
        }
    }

    fn variable(&mut self, id: VariableId) {
        let variable = &self.shader.variables[id];
        self.node(format!("declare {}", variable_text(self.shader, self.names, id)), |tree| {
            tree.shader.block(variable.ty).into_iter().for_each(|block| tree.members(block));
            variable.initializer.into_iter().for_each(|initializer| tree.expr(initializer));
        });
    }

    fn statements(&mut self, body: BodyId) {
        self.shader.bodies[body].iter().for_each(|stmt| self.stmt(&stmt.kind));
    }

    fn stmt(&mut self, stmt: &StmtKind) {
        let (label, parts) = match *stmt {
            StmtKind::Expr(expr) => return self.expr(expr),
            StmtKind::Declare(id) => return self.variable(id),
            StmtKind::Block(body) => return self.node("block", |tree| tree.statements(body)),
            StmtKind::If { .. } => ("if", ["then", "else"]),
            StmtKind::Loop(Loop { form: LoopForm::DoWhile, .. }) => ("do", ["init", "body"]),
            StmtKind::Loop(_) => ("loop", ["init", "body"]),
            StmtKind::Switch { .. } => ("switch", ["body", ""]),
            StmtKind::Case(Some(_)) => ("case", [""; 2]),
            StmtKind::Case(None) => ("default", [""; 2]),
            StmtKind::Break => ("break", [""; 2]),
            StmtKind::Continue => ("continue", [""; 2]),
            StmtKind::Return(_) => ("return", [""; 2]),
            StmtKind::Discard => ("discard", [""; 2]),
            StmtKind::Terminate => ("terminateInvocation", [""; 2]),
            StmtKind::EndHit(verdict) => (verdict.keyword(), [""; 2]),
            StmtKind::Demote => ("demote", [""; 2]),
        };
        self.node(label, |tree| {
            tree.shader.statement_exprs(stmt).into_iter().flatten().for_each(|expr| tree.expr(expr));
            for (part, body) in parts.into_iter().zip(stmt.bodies()) {
                if let Some(body) = body.filter(|&body| !tree.shader.bodies[body].is_empty()) {
                    tree.node(part, |tree| tree.statements(body));
                }
            }
        });
    }

    fn expr(&mut self, id: ExprId) {
        let Expr { kind, ty, precision, .. } = self.shader.exprs[id];
        let ty = declaration_text(
            &Qualifiers { precision, ..Qualifiers::default() },
            &self.shader.type_name(ty, self.names),
            "",
        );
        let operands = kind.operands();
        self.node(format!("{}: {ty}", self.operation(kind)), |tree| {
            (0..operands.count()).for_each(|index| tree.expr(operands.get(index, tree.shader)));
        });
    }

    fn operation(&self, kind: ExprKind) -> String {
        let (shader, names) = (self.shader, self.names);
        match kind {
            ExprKind::Error => "error".into(),
            ExprKind::Constant(list) => shader.numbers[list].iter().map(number_text).collect::<Vec<_>>().join(", "),
            ExprKind::String(text) => names.text(text).into(),
            ExprKind::NullInitializer => "{}".into(),
            ExprKind::Function(id) => names.text(shader.functions[id].name).into(),
            ExprKind::Variable(id) if shader.variables[id].name == crate::source::Name::EMPTY => "block".into(),
            ExprKind::Variable(id) => names.text(shader.variables[id].name).into(),
            ExprKind::Unary(op @ (UnaryOp::PostIncrement | UnaryOp::PostDecrement), _) => {
                format!("postfix {}", op.text())
            }
            ExprKind::Unary(op, _) => op.text().into(),
            ExprKind::Binary(op, ..) => op.text().into(),
            ExprKind::Assign(op, ..) => format!("{}=", op.map_or("", BinaryOp::text)),
            ExprKind::Select(..) => "?:".into(),
            ExprKind::Sequence(..) => ",".into(),
            ExprKind::Index(..) => "[]".into(),
            ExprKind::Member(base, index) => match shader.exprs[base].ty {
                Type::Struct(id) | Type::Reference(id) => {
                    format!(".{}", names.text(shader.structs[id].members[index as usize].name))
                }
                _ => format!(".{index}"),
            },
            ExprKind::Swizzle(_, swizzle) => std::iter::once('.')
                .chain(swizzle.lanes().iter().map(|&lane| ['x', 'y', 'z', 'w'][lane as usize]))
                .collect(),
            ExprKind::Length(_) => ".length()".into(),
            ExprKind::Convert(_) => "convert".into(),
            ExprKind::Construct(_) => "construct".into(),
            ExprKind::Call(id, _) => format!("call {}", names.text(shader.functions[id].name)),
            ExprKind::Builtin(builtin, _) => format!("call {}", builtin.name()),
            ExprKind::CallSubroutine(_) => "call subroutine".into(),
        }
    }
}

fn number_text(number: &Number) -> String {
    match *number {
        Number::Bool(value) => value.to_string(),
        Number::Int(value) => value.to_string(),
        Number::Uint(value) => value.to_string(),
        Number::Float(value) => format!("{value:?}"),
    }
}
