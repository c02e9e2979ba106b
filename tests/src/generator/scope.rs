//! Variables in scope, and which of them an operand may touch.

use super::dialect::Feature;
use super::types::{Bounds, Kind, LENGTH, Ty};
use super::{Generator, Value};

/// Few names, so that they often hide each other, a function, or a built-in.
const NAMES: [&str; 14] = ["a", "b", "c", "d", "e", "i", "j", "x", "y", "z", "f0", "f1", "max", "sign"];

/// Sets of variables, by their position among the open scopes.
#[derive(Clone, Copy, Default)]
pub struct Access {
    pub reads: u128,
    pub writes: u128,
}

impl Access {
    pub fn read(variable: usize) -> Access {
        Access { reads: 1 << variable, writes: 0 }
    }

    pub fn write(variable: usize) -> Access {
        Access { reads: 0, writes: 1 << variable }
    }

    pub fn with(self, other: Access) -> Access {
        Access { reads: self.reads | other.reads, writes: self.writes | other.writes }
    }

    /// The part that concerns the first `count` variables.
    pub fn below(self, count: usize) -> Access {
        let mask = (1 << count) - 1;
        Access { reads: self.reads & mask, writes: self.writes & mask }
    }

    /// Whether the order of the two makes no difference.
    pub fn commutes(self, other: Access) -> bool {
        self.writes & (other.reads | other.writes) == 0 && self.reads & other.writes == 0
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Mutable,
    /// Never written again, so it keeps the bound of its initializer.
    Fixed,
    /// The index of a `for` loop, which is within every array.
    Counter,
    /// It holds its name, but generated expressions leave it alone.
    Private,
}

#[derive(Clone)]
pub struct Variable {
    /// One that starts with `.` stands for that member of all nodes, since any two references may be the same.
    pub name: String,
    pub ty: Ty,
    pub role: Role,
    pub bound: u32,
}

#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub result: Option<Ty>,
    /// The qualifier and type of each parameter.
    pub parameters: Vec<(&'static str, Ty)>,
    /// What it does to globals.
    pub access: Access,
    /// The fuel that a call takes.
    pub cost: i32,
}

impl Generator<'_> {
    /// A name that the innermost scope does not have yet.
    pub(super) fn new_name(&mut self) -> String {
        let word = self.random.choice(self.dialect.words).filter(|_| self.chance(10));
        let name = word.copied().unwrap_or_else(|| self.pick(&NAMES));
        let is_global = self.scope_start == 0;
        let is_taken = self.variables[self.scope_start..].iter().any(|it| it.name == name);
        if is_taken || !self.may_hide || is_global && word.is_none() && name.len() > 1 {
            format!("v{}", self.variables.len())
        } else {
            name.into()
        }
    }

    pub(super) fn declare(&mut self, name: &str, ty: Ty, role: Role) -> usize {
        self.variables.push(Variable { name: name.into(), ty, role, bound: self.bounds(ty).stored });
        self.variables.len() - 1
    }

    pub(super) fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope_start, self.variables.len());
        let written = write(self);
        self.variables.truncate(std::mem::replace(&mut self.scope_start, outer));
        written
    }

    pub(super) fn is_hidden(&self, function: &str) -> bool {
        self.variables.iter().any(|it| it.name == function)
    }

    pub(super) fn touch(&mut self, access: Access) {
        self.touched = self.touched.with(access);
        self.ever_touched = self.ever_touched.with(access);
    }

    /// Writes an operand that is done with before the next starts. The caller touches what this returns afterwards.
    pub(super) fn ordered<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (T, Access) {
        let neighbours = self.touched;
        (write(self), std::mem::replace(&mut self.touched, neighbours))
    }

    /// A visible variable that passes `test`, most often a recent one.
    pub(super) fn find_variable(&mut self, test: impl Fn(&Self, usize) -> bool) -> Option<usize> {
        let is_visible =
            |index: usize| self.variables[index + 1..].iter().all(|it| it.name != self.variables[index].name);
        let usable =
            |&index: &usize| self.variables[index].role != Role::Private && is_visible(index) && test(self, index);
        let found: Vec<_> = (0..self.variables.len()).filter(usable).collect();
        (!found.is_empty()).then(|| self.pick(&found).max(self.pick(&found)))
    }

    /// Reads a variable, or a part of one.
    pub(super) fn read(&mut self, ty: Ty, depth: u32) -> Option<Value> {
        let index = self.find_variable(|this, index| {
            this.holds(this.variables[index].ty, ty) && this.touched.commutes(Access::read(index))
        })?;
        self.touch(Access::read(index));
        let Variable { ty: whole, bound, .. } = self.variables[index];
        let bound = if self.bounds(whole) == Bounds::EXACT { self.bounds(ty).stored } else { bound };
        Some(Value { text: self.mention(index, depth) + &self.path(whole, ty, depth), bound })
    }

    /// The expression for a whole variable.
    pub(super) fn mention(&mut self, variable: usize, depth: u32) -> String {
        let name = self.variables[variable].name.clone();
        if name.starts_with('.') { self.value(Ty::Reference, depth.saturating_sub(1)).text + &name } else { name }
    }

    /// An l-value that nothing in `busy` conflicts with, and the write to it, which the caller touches.
    pub(super) fn place(&mut self, ty: Ty, depth: u32, busy: Access) -> Option<(String, Access)> {
        let index = self.find_variable(|this, index| {
            let variable = &this.variables[index];
            variable.role == Role::Mutable && this.holds(variable.ty, ty) && busy.commutes(Access::write(index))
        })?;
        let whole = self.variables[index].ty;
        // An index may read the variable, but not write it.
        let was_read = self.touched.reads & 1 << index;
        self.touch(Access::read(index));
        let place = self.mention(index, depth) + &self.path(whole, ty, depth);
        self.touched.reads = self.touched.reads & !(1 << index) | was_read;
        Some((place, Access::write(index)))
    }

    /// The members, indices and swizzles that lead from a `whole` to a `part` that it holds.
    pub(super) fn path(&mut self, whole: Ty, part: Ty, depth: u32) -> String {
        let (step, inner) = match (whole, part) {
            (Ty::Vector(_, 2..), _) if whole == part && self.chance(20) => return self.swizzle(whole, part),
            _ if whole == part => return String::new(),
            (Ty::Vector(_, size), Ty::Vector(_, 1)) if self.has(Feature::VectorIndices) && self.chance(30) => {
                (self.index(size, depth), part)
            }
            (Ty::Vector(..), _) => return self.swizzle(whole, part),
            (Ty::Matrix(size), _) => (self.index(size, depth), Ty::Vector(Kind::Float, size)),
            (Ty::Array(kind, size), _) => (self.index(LENGTH, depth), Ty::Vector(kind, size)),
            (Ty::Struct(index), _) => {
                let members = self.structs[index].iter().copied().enumerate();
                let leading: Vec<_> = members.filter(|&(_, member)| self.holds(member, part)).collect();
                let (position, member) = self.pick(&leading);
                (format!(".m{position}"), member)
            }
            (Ty::Reference, _) => unreachable!("a reference holds only itself"),
        };
        step + &self.path(inner, part, depth)
    }

    fn swizzle(&mut self, whole: Ty, part: Ty) -> String {
        let (Ty::Vector(_, size), Ty::Vector(_, count)) = (whole, part) else { unreachable!("{whole} has no swizzle") };
        let mut letters = self.pick(&["xyzw", "xyzw", "rgba"]).as_bytes()[..size.into()].to_vec();
        self.random.shuffle(&mut letters);
        format!(".{}", String::from_utf8_lossy(&letters[..count.into()]))
    }

    fn index(&mut self, length: u8, depth: u32) -> String {
        let counter = self.find_variable(|this, index| this.variables[index].role == Role::Counter);
        match counter {
            Some(index) if length == LENGTH && self.chance(60) => format!("[{}]", self.variables[index].name),
            _ if self.has(Feature::AnyIndex) && depth > 0 && self.chance(50) => {
                let value = self.value(Ty::INT, depth - 1).text;
                format!("[{}]", self.below(&value, length))
            }
            _ => format!("[{}]", self.random.u8(..length)),
        }
    }

    /// An `int` that is made from `value`, is below `limit`, and is not negative.
    pub(super) fn below(&self, value: &str, limit: u8) -> String {
        let power = 1 << limit.ilog2();
        match (self.has(Feature::Integers), self.has(Feature::Masks)) {
            (true, _) => format!("({value} & {})", limit - 1),
            (_, true) => format!("({value} & {})", power - 1),
            _ => format!("int(mod(float({value}), {power}.0))"),
        }
    }
}
