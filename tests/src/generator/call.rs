//! Functions, globals, and calls.

use super::Generator;
use super::dialect::Feature;
use super::scope::{Access, Function, Role};
use super::statement::Within;
use super::types::{Bounds, Kind, LENGTH, Ty};

/// The position of `trace` among the variables.
pub const TRACE: usize = 2;

impl Generator<'_> {
    pub(super) fn write_global(&mut self) {
        let (name, ty) = (self.new_name(), self.any_type());
        let is_constant = self.chance(20);
        self.touched = Access::default();
        self.fuel = 10;
        let may_compute = self.has(Feature::RuntimeInitializers) && !is_constant && self.chance(50);
        let may_be_unset = self.has(Feature::UnsetReads) && !is_constant && matches!(ty, Ty::Vector(..));
        let initializer = if may_be_unset && self.chance(30) {
            String::new()
        } else {
            format!(" = {}", if may_compute { self.storable(ty, 1) } else { self.literal(ty).text })
        };
        let declared = self.declared(ty);
        self.line(format!("{}{declared} {name}{initializer};", if is_constant { "const " } else { "" }));
        self.declare(&name, ty, if is_constant { Role::Fixed } else { Role::Mutable });
    }

    pub(super) fn write_function(&mut self) {
        let name = format!("f{}", self.functions.len());
        let result = self.chance(80).then(|| if self.chance(60) { self.scalar_type() } else { self.local_type() });
        let budget = self.pick(&[8, 20, 40]);
        (self.fuel, self.ever_touched) = (budget, Access::default());
        let parameters = self.scoped(|this| {
            let (parameters, list, prologue) = this.parameters();
            let declared = result.map_or("void".into(), |ty| this.declared(ty));
            this.line(format!("{declared} {name}({list}) {{{prologue}"));
            let count = this.pick(&[0, 1, 2, 3, 4]);
            this.statements(count, Within::function(result));
            this.fuel = this.fuel.max(4);
            let guard = if this.chance(10) { "if (!NEVER) " } else { "" };
            let ending = result.map(|ty| format!("  {guard}return {}; ", this.full(|this| this.storable(ty, 2))));
            this.line(ending.unwrap_or_default() + "}");
            parameters
        });
        let access = self.ever_touched.below(self.variables.len());
        self.functions.push(Function { name, result, parameters, access, cost: (budget - self.fuel).max(4) });
    }

    fn scalar_type(&mut self) -> Ty {
        self.pick(&[Ty::FLOAT, Ty::FLOAT, Ty::INT, Ty::INT, Ty::BOOL])
    }

    /// Declares parameters. Gives them, their text, and the statements that give the `out` ones a value.
    fn parameters(&mut self) -> (Vec<(&'static str, Ty)>, String, String) {
        let (mut parameters, mut texts, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..self.random.usize(..4) {
            let (name, ty) = (self.new_name(), if self.chance(85) { self.type_in_scope() } else { self.local_type() });
            let constant = if ty == Ty::Reference { "in " } else { "const in " };
            let qualifier = self.pick(&["", "", "", constant, "inout ", "inout ", "out "]);
            let role = match qualifier {
                "const in " => Role::Fixed,
                "out " => Role::Private,
                _ => Role::Mutable,
            };
            let index = self.declare(&name, ty, role);
            outputs.extend((role == Role::Private).then_some(index));
            texts.push(format!("{qualifier}{} {name}", self.declared(ty)));
            parameters.push((qualifier, ty));
        }
        let mut prologue = String::new();
        for index in outputs {
            let value = self.full(|this| this.storable(this.variables[index].ty, 1));
            prologue += &format!(" {} = {value};", self.variables[index].name);
            self.variables[index].role = Role::Mutable;
        }
        (parameters, texts.join(", "), prologue)
    }

    pub(super) fn write_main(&mut self, size: usize) {
        self.fuel = 50 * size as i32;
        self.line("void main() {");
        self.scoped(|this| {
            let count = this.random.usize(size..=2 * size);
            this.statements(count, Within::MAIN);
            this.indent += 1;
            for index in TRACE + 1..this.variables.len() {
                if this.chance(75) && this.find_variable(|_, found| found == index).is_some() {
                    let (place, ty) = (this.full(|this| this.mention(index, 0)), this.variables[index].ty);
                    let observed = this.observe(&place, ty);
                    this.line(observed);
                }
            }
            this.indent -= 1;
        });
        self.line(format!("  {} }}", self.output()));
    }

    /// A statement that mixes every component of `place` into the trace.
    pub(super) fn observe(&mut self, place: &str, ty: Ty) -> String {
        self.touch(Access::write(TRACE));
        format!("trace = mod(trace * 31.0 + {}, 65536.0);", self.digest(place, ty))
    }

    /// A float that is small enough for the trace, and depends on every component of `place`.
    fn digest(&self, place: &str, ty: Ty) -> String {
        let element = |count: u8, ty| (0..count).map(|index| (format!("{place}[{index}]"), ty)).collect();
        let parts: Vec<(String, Ty)> = match ty {
            Ty::Reference => return format!("float(uint(uint64_t({place}) - HEAP))"),
            Ty::Vector(kind, 1) if kind.is_narrow() => return format!("float(high_{ty}({place}))"),
            Ty::Vector(Kind::Int64 | Kind::Uint64, 1) => return format!("float(uint64_t({place}) % 4093ul)"),
            Ty::Vector(kind, 1) if kind.is_integer() && self.bounds(ty) == Bounds::EXACT => {
                return format!("float(uint({place}) % 4093u)");
            }
            Ty::Vector(kind, 1) if kind.is_float() && self.has(Feature::Rounding) => {
                return format!("bits_of(float({place}))");
            }
            Ty::Vector(_, 1) => return format!("float({place})"),
            Ty::Vector(kind, size) => {
                "xyzw".chars().take(size.into()).map(|it| (format!("{place}.{it}"), Ty::Vector(kind, 1))).collect()
            }
            Ty::Matrix(size) => element(size, Ty::Vector(Kind::Float, size)),
            Ty::Array(kind, size) => element(LENGTH, Ty::Vector(kind, size)),
            Ty::Struct(index) => {
                (0..).zip(&self.structs[index]).map(|(at, &ty)| (format!("{place}.m{at}"), ty)).collect()
            }
        };
        let weighted =
            (0..).zip(parts).map(|(at, (part, ty))| format!("{}.0 * {}", 2 * at + 1, self.digest(&part, ty)));
        format!("mod({}, 4096.0)", weighted.collect::<Vec<_>>().join(" + "))
    }

    /// A call of a function that returns `result`, or of any function.
    pub(super) fn call(&mut self, result: Option<Ty>, depth: u32) -> Option<String> {
        let fits = |function: &&Function| {
            (result.is_none() || function.result == result)
                && function.cost * self.repeats <= self.fuel + 20
                && self.touched.commutes(function.access)
                && !self.is_hidden(&function.name)
        };
        let function = self.random.choice(self.functions.iter().filter(fits).collect::<Vec<_>>())?.clone();
        let (neighbours, mut done, mut outputs) = (self.touched, function.access, Access::default());
        let mut arguments = Vec::new();
        for &(qualifier, ty) in &function.parameters {
            let earlier = self.touched;
            // Arguments go from left to right, so one may read what an earlier one wrote. Drivers read a plain
            // argument late, though, so none writes what an earlier one touched.
            self.touched = Access { reads: earlier.reads | earlier.writes, writes: neighbours.writes };
            let argument = match qualifier {
                "inout " | "out " => self.place(ty, depth, neighbours.with(outputs)).map(|(place, write)| {
                    outputs = outputs.with(write);
                    self.touch(Access { reads: write.writes, writes: 0 });
                    place
                }),
                _ => Some(self.storable(ty, depth)),
            };
            done = done.with(self.touched);
            arguments.push(argument);
        }
        self.touch(done.with(outputs));
        self.fuel -= function.cost * self.repeats;
        Some(format!("{}({})", function.name, arguments.into_iter().collect::<Option<Vec<_>>>()?.join(", ")))
    }
}
