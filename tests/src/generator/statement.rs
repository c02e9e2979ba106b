//! Random statements.

use super::dialect::Feature;
use super::idioms::IDIOMS;
use super::scope::{Access, Role};
use super::types::{Bounds, Kind, LENGTH, Ty};
use super::{Generator, Value};

/// How deep the expression of a statement goes.
const DEPTH: u32 = 2;

/// What surrounds a statement, and so where it can jump.
#[derive(Clone, Copy)]
pub struct Within {
    is_main: bool,
    result: Option<Ty>,
    can_break: bool,
    can_continue: bool,
    /// Whether a `switch` lies between here and the innermost loop.
    is_switch: bool,
    nesting: u32,
}

impl Within {
    pub const MAIN: Within = Within { is_main: true, ..Within::function(None) };

    pub const fn function(result: Option<Ty>) -> Within {
        Within { is_main: false, result, can_break: false, can_continue: false, is_switch: false, nesting: 0 }
    }
}

impl Generator<'_> {
    /// Writes a full expression, which has no neighbours.
    pub(super) fn full<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        self.touched = Access::default();
        write(self)
    }

    /// Writes up to `count` statements in the current scope, one level in.
    pub(super) fn statements(&mut self, count: usize, within: Within) {
        self.indent += 1;
        for _ in 0..count {
            if self.fuel > 0 && self.variables.len() < 100 {
                self.statement(within);
            }
        }
        self.indent -= 1;
    }

    fn statement(&mut self, within: Within) {
        self.touched = Access::default();
        let inner = Within { nesting: within.nesting + 1, ..within };
        let line = match self.random.u32(..if within.nesting < 3 { 100 } else { 68 }) {
            0..20 => self.declaration(),
            20..29 => self.idiom().unwrap_or_else(|| self.observation()),
            29..39 => self.effect(DEPTH) + ";",
            39..48 => self.call(None, DEPTH - 1).unwrap_or_else(|| self.effect(DEPTH)) + ";",
            48..56 => self.update().unwrap_or_else(|| self.declaration()),
            56..64 => self.observation(),
            64..68 => format!("if ({}) {}", self.condition(), self.jump(within)),
            68..82 => return self.branch(inner),
            82..93 => return self.scoped(|this| this.repetition(inner)),
            93..98 if self.has(Feature::Switch) => return self.switch(inner),
            _ => {
                self.line("{");
                self.block(inner);
                "}".into()
            }
        };
        self.line(line);
    }

    fn condition(&mut self) -> String {
        self.full(|this| this.value(Ty::BOOL, DEPTH)).text
    }

    fn block(&mut self, within: Within) {
        let count = self.random.usize(1..4);
        self.scoped(|this| {
            this.statements(count, within);
            if this.chance(if within.can_break { 25 } else { 12 }) {
                let jump = this.jump(within);
                this.line(format!("  {jump}"));
            }
        });
    }

    fn declaration(&mut self) -> String {
        let name = self.new_name();
        let ty = if self.chance(50) { self.type_in_scope() } else { self.local_type() };
        let (declared, may_be_constant) = (self.declared(ty), ty != Ty::Reference);
        match self.random.u32(..20) {
            0..7 => {
                let Value { text, bound } = self.value(ty, DEPTH + 1);
                let index = self.declare(&name, ty, Role::Fixed);
                self.variables[index].bound = bound;
                let is_constant = may_be_constant && self.has(Feature::RuntimeConstants) && self.chance(20);
                format!("{}{declared} {name} = {text};", if is_constant { "const " } else { "" })
            }
            7 if may_be_constant => {
                self.declare(&name, ty, Role::Fixed);
                format!("const {declared} {name} = {};", self.literal(ty).text)
            }
            8 | 9 => self.assigned_later(&name, ty, |this| {
                let (condition, [a, b]) = (this.condition(), [(); 2].map(|()| this.full(|this| this.storable(ty, 1))));
                format!("{declared} {name}; if ({condition}) {name} = {a}; else {name} = {b};")
            }),
            10 => {
                let kind = self.number_kind();
                let element = Ty::Vector(kind, 1);
                let declared = self.declared(element);
                self.assigned_later(&name, Ty::Array(kind, 1), |this| {
                    let store = |at| format!(" {name}[{at}] = {};", this.full(|this| this.storable(element, 1)));
                    format!("{declared} {name}[{LENGTH}];{}", (0..LENGTH).map(store).collect::<String>())
                })
            }
            _ => {
                let initializer = self.storable(ty, DEPTH);
                self.declare(&name, ty, Role::Mutable);
                format!("{declared} {name} = {initializer};")
            }
        }
    }

    /// Declares a variable that nothing may read until the text that `write` gives has run.
    fn assigned_later(&mut self, name: &str, ty: Ty, write: impl FnOnce(&mut Self) -> String) -> String {
        let index = self.declare(name, ty, Role::Private);
        let text = write(self);
        self.variables[index].role = Role::Mutable;
        text
    }

    /// Arithmetic on a variable in place, in the forms that do and do not make a compound assignment.
    fn update(&mut self) -> Option<String> {
        let ty = self.type_in_scope();
        let operand_type = match ty {
            Ty::Vector(Kind::Float, size @ 2..) if self.chance(40) => Ty::Matrix(size),
            Ty::Vector(Kind::Bool, _) | Ty::Array(..) | Ty::Struct(_) | Ty::Reference => return None,
            _ => ty,
        };
        let (place, write) = self.place(ty, 0, Access::default())?;
        self.touch(Access { reads: write.writes, writes: 0 });
        let operand = self.value(operand_type, DEPTH - 1);
        let operand = self.fit(operand, operand_type, self.bounds(operand_type).stored).text;
        self.touch(write);
        let operator = if operand_type == ty { self.pick(&["+", "-", "*"]) } else { "*" };
        let update = match self.random.u32(..3) {
            0 => format!("{place} {operator}= {operand};"),
            1 => format!("{place} = {place} {operator} {operand};"),
            _ => format!("{place} = {operand} {operator} {place};"),
        };
        let fitted = self.fit(Value { text: place.clone(), bound: u32::MAX }, ty, 0).text;
        Some(if self.bounds(ty) == Bounds::EXACT { update } else { format!("{update} {place} = {fitted};") })
    }

    fn observation(&mut self) -> String {
        let ty = self.type_in_scope();
        let value = self.storable(ty, DEPTH);
        format!("{{ {ty} seen = {value}; {} }}", self.observe("seen", ty))
    }

    fn idiom(&mut self) -> Option<String> {
        let ty = self.pick(&[Ty::FLOAT, Ty::VEC4, Ty::VEC4, Ty::INT, Ty::Vector(Kind::Int, 2)]);
        let template = self.choose(IDIOMS, ty)?;
        let (text, _) = self.fill(template, ty, DEPTH - 1, |bounds| bounds.stored)?;
        Some(format!("{{ {text} {} }}", self.observe("seen", ty)))
    }

    fn jump(&mut self, within: Within) -> String {
        match (self.random.u32(..20), within.result) {
            (0..9, _) if within.can_break => "break;".into(),
            (0..=16, _) if within.can_continue => "continue;".into(),
            (19, _) if self.has(Feature::Fragment) => "discard;".into(),
            (_, Some(ty)) => format!("return {};", self.full(|this| this.storable(ty, DEPTH))),
            // Most of `main` should run, so it seldom returns.
            (18, None) if within.is_main => format!("{{ {} return; }}", self.output()),
            (_, None) if within.is_main => self.full(|this| this.effect(1)) + ";",
            (_, None) => "return;".into(),
        }
    }

    fn branch(&mut self, within: Within) {
        let condition = self.condition();
        self.line(format!("if ({condition}) {{"));
        let start = self.text.len();
        self.block(within);
        if self.chance(8) {
            // Equal branches, which can be merged unless it matters which lanes run together.
            let block = self.text[start..].to_owned();
            self.line("} else {");
            self.text += &block;
            return self.line("}");
        }
        if self.chance(15) {
            let condition = self.condition();
            self.line(format!("}} else if ({condition}) {{"));
            self.block(within);
        }
        if self.chance(50) {
            self.line("} else {");
            self.block(within);
        }
        self.line("}");
    }

    fn repetition(&mut self, within: Within) {
        let (counter, count) = (self.new_name(), self.pick(&[0, 1, 1, 2, 2, 3, 3]));
        let form = self.random.u32(..if self.has(Feature::AnyLoop) { 8 } else { 3 });
        self.declare(&counter, Ty::INT, if form < 5 { Role::Counter } else { Role::Private });
        let outer = (self.repeats, self.may_hide);
        self.may_hide &= form != 6;
        self.repeats *= count.max(1);
        let start = format!("int {counter} = 0;");
        let (opening, closing) = match form {
            0 | 1 => (format!("for ({start} {counter} < {count}; {counter}++) {{"), "}".into()),
            2 => (format!("for (int {counter} = {count}; {counter} > 0; {counter} -= 1) {{"), "}".into()),
            3 => (format!("for ({start} {counter} < {count} && {}; ++{counter}) {{", self.condition()), "}".into()),
            4 => {
                let (step, end) = (self.full(|this| this.effect(1)), self.below("ints.x", 4));
                (format!("for ({start} {counter} < {end}; {step}, {counter}++) {{"), "}".into())
            }
            5 => (format!("{{ {start} while ({} && {counter}++ < {count}) {{", self.condition()), "} }".into()),
            6 => (format!("{{ {start} do {{"), format!("}} while (++{counter} < {count} && {}); }}", self.condition())),
            _ if count < 2 => (format!("{{ {start} do {{"), "} while (false); }".into()),
            _ => (format!("{{ {start} for (;;) {{ if ({counter}++ == {count}) break;"), "} }".into()),
        };
        self.line(opening);
        // The body shares the scope of the counter.
        let count = self.random.usize(1..4);
        let within = Within { can_break: true, can_continue: true, is_switch: false, ..within };
        self.statements(count, within);
        if self.chance(30) {
            let line = format!("  if ({}) {}", self.condition(), self.jump(within));
            self.line(line);
        }
        self.line(closing);
        (self.repeats, self.may_hide) = outer;
    }

    fn switch(&mut self, within: Within) {
        let selector = self.value(Ty::INT, DEPTH).text;
        self.line(format!("switch ({selector} & 3) {{"));
        let one = format!("case {}:", if self.chance(30) { self.constant_one() } else { "1".into() });
        let mut labels = ["case 0:", &one, "case 2:", "case 1 + 2:", "default:"];
        self.random.shuffle(&mut labels);
        for label in &labels[..self.random.usize(1..=labels.len())] {
            self.line(format!("{label} {{"));
            if self.chance(80) {
                // Mesa takes a `continue` in two switches for one of the outer switch.
                let can_continue = within.can_continue && !within.is_switch;
                self.block(Within { can_break: true, can_continue, is_switch: true, ..within });
            }
            // glslang wants a statement after the last label, and an empty block is none.
            let ending = self.pick(&["} 0;", "} break;", "} break;"]);
            self.line(ending);
        }
        self.line("}");
    }
}
