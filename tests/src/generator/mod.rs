//! Random programs whose result is defined to the last bit, made to tempt an optimizer into its traps.
//!
//! Three rules keep a program well defined:
//! - Floats hold small whole numbers, so no order of operations rounds. Each [`Value`] carries its bound.
//! - Operands whose order the language leaves open never touch a variable that one of them writes: see [`Access`].
//! - What must stay together is on one line, so that [`reduce`] can remove any line or block.

mod call;
mod expression;
mod operators;
mod reduce;
mod scope;
mod statement;
mod types;

pub use reduce::reduce;
use scope::{Access, Function, Variable};
use types::{Kind, Ty};

/// The language of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    /// A `#version 330` fragment shader.
    Desktop,
    /// A `#version 300 es` fragment shader.
    Es300,
    /// A `#version 100` fragment shader within WebGL's rules.
    Es100,
    /// A `#version 450` compute shader, for both OpenGL and Vulkan. Its one storage buffer, at binding 0, holds the
    /// bytes of [`Inputs`] and then the `vec4` result.
    Compute,
}

/// What a program reads: in a fragment shader, the uniforms `floats` and `ints`.
#[derive(Clone, Copy, Debug)]
pub struct Inputs {
    /// `vec4 floats`.
    pub floats: [f32; 4],
    /// `ivec4 ints`.
    pub ints: [i32; 4],
}

impl Inputs {
    /// Inputs within the bounds that every program relies on.
    pub fn new(seed: u64) -> Inputs {
        let mut random = fastrand::Rng::with_seed(seed);
        Inputs { floats: [(); 4].map(|()| random.i8(-4..=8).into()), ints: [(); 4].map(|()| random.i32(-4..=8)) }
    }

    /// The storage buffer of a [`Flavour::Compute`] program, with a result of zeros.
    pub fn buffer(&self) -> Vec<u8> {
        [bytemuck::bytes_of(&self.floats), bytemuck::bytes_of(&self.ints), &[0; 16]].concat()
    }
}

/// The seeds of a run: `GLASSWING_PROGRAMS` of them, or else `count`, from `GLASSWING_SEED` or else 0.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect("a setting is a whole number"));
    let first = setting("GLASSWING_SEED").unwrap_or(0);
    first..first + setting("GLASSWING_PROGRAMS").unwrap_or(count)
}

/// The program of a seed. Compare its results as floats: the sign of a zero is not defined.
pub fn program(seed: u64, flavour: Flavour) -> String {
    let mut generator = Generator {
        random: fastrand::Rng::with_seed(seed),
        flavour,
        text: String::new(),
        indent: 0,
        structs: Vec::new(),
        functions: Vec::new(),
        variables: Vec::new(),
        scope_start: 0,
        touched: Access::default(),
        ever_touched: Access::default(),
        fuel: 0,
        repeats: 1,
        may_hide: true,
    };
    generator.write_program();
    generator.text
}

/// The bound of a value that is stored. `++` can pass it, but by less than the fuel of a program.
const STORED: u32 = 64;
/// The bound of any value. It leaves room for the product of two that were incremented.
const COMPUTED: u32 = 1 << 14;

/// An expression, and a bound on the magnitude of its components: 0 where the type is exact at any size.
struct Value {
    text: String,
    bound: u32,
}

struct Generator {
    random: fastrand::Rng,
    flavour: Flavour,
    text: String,
    indent: usize,
    /// The member types of each struct.
    structs: Vec<Vec<Ty>>,
    functions: Vec<Function>,
    /// The variables of the open scopes, hidden ones included.
    variables: Vec<Variable>,
    /// The first of them that the innermost scope declares.
    scope_start: usize,
    /// What the unordered neighbours of the operand being written have done.
    touched: Access,
    /// What the function being written has done.
    ever_touched: Access,
    /// How many more operations the function being written may run.
    fuel: i32,
    /// How often the code being written may run in one call.
    repeats: i32,
    /// False in a `do` loop, whose condition Mesa resolves again in the scope of each `continue`.
    may_hide: bool,
}

impl Generator {
    fn write_program(&mut self) {
        let uniforms = "uniform vec4 floats; uniform ivec4 ints;";
        let precision = "precision highp float; precision highp int;";
        self.line(match self.flavour {
            Flavour::Desktop => format!("#version 330\n{uniforms} out vec4 result;"),
            Flavour::Es300 => format!("#version 300 es\n{precision} {uniforms} out vec4 result;"),
            Flavour::Es100 => format!("#version 100\n{precision} {uniforms}"),
            Flavour::Compute => "#version 450\nlayout(local_size_x = 1) in;\n\
                 layout(std430, binding = 0) buffer Data { vec4 floats; ivec4 ints; vec4 result; };"
                .into(),
        });
        self.declare_input("floats", Ty::Vector(Kind::Float, 4));
        self.declare_input("ints", Ty::Vector(Kind::Int, 4));
        self.write_trace();
        for _ in 0..self.random.usize(..3) {
            self.write_struct();
        }
        for _ in 0..self.random.usize(1..5) {
            self.write_global();
        }
        for _ in 0..self.random.usize(1..5) {
            self.write_function();
        }
        self.write_main();
    }

    /// Whether the language has more than ES 1.00: wrapping integers, their operators, whole arrays, every loop.
    fn is_modern(&self) -> bool {
        self.flavour != Flavour::Es100
    }

    fn line(&mut self, line: impl AsRef<str>) {
        self.text += &format!("{}{}\n", "  ".repeat(self.indent), line.as_ref());
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.random.u32(..100) < percent
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }
}
