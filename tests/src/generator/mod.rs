//! Random programs whose result is defined to the last bit, made to tempt a compiler into its traps.
//!
//! Four rules keep a program well defined:
//! - Floats hold small whole numbers, so no order of operations rounds. Each `Value` carries its bound.
//! - What may be computed at a low precision has a type of its own, with lower bounds: see `Kind`.
//! - Operands whose order the language leaves open never touch a variable that one of them writes: see `Access`.
//! - What must stay together is on one line, so that [`reduce`] can remove any line or block.
//!
//! A new language is a row in [`dialect`]. A new operation is a row in `operators`, and a new statement one in `idioms`.

pub mod algebra;
pub mod blocks;
mod call;
pub mod dialect;
mod expression;
mod helpers;
mod idioms;
mod inputs;
mod interface;
mod operators;
mod reduce;
mod scope;
mod statement;
mod template;
mod types;

use dialect::{Dialect, Feature, Features};
use glasswing_core::{Api, Stage};
pub use inputs::Inputs;
use interface::Interface;
pub use reduce::reduce;
use scope::{Access, Function, Variable};
use types::Ty;

/// A compute shader, a fragment shader, or a vertex and a fragment shader. [`Inputs`] says what it reads and writes.
#[derive(Clone, Debug)]
pub struct Program {
    /// The text of each stage, in pipeline order.
    pub stages: Vec<(Stage, String)>,
    /// What it may use.
    pub features: Features,
}

impl Program {
    /// The program of a seed, in the dialect `source`, that can be compiled for `target`.
    pub fn new(seed: u64, source: &Dialect, target: &Dialect) -> Program {
        let mut random = fastrand::Rng::with_seed(seed);
        let dropped = Vec::from_iter(dialect::OPTIONAL.iter().copied().filter(|_| random.bool()));
        let mut features = source.features_for(target).without(&dropped);
        if features.has(Feature::Fragment) && random.u32(..4) > 0 {
            features = features.without(&[Feature::Compute]);
        }
        // Vulkan heeds qualifiers in every version.
        if source.api == Api::Vulkan && features.has(Feature::Qualifiers) {
            features = features.without(&[Feature::FullPrecision]);
        }
        // Mesa's OpenGL drops the swizzle in `member.wyx[0]` if that is the member of a block, or a copy of one.
        let blocks = [Feature::UniformBlocks, Feature::Bindings, Feature::Compute];
        if target.api != Api::Vulkan && blocks.into_iter().any(|it| features.has(it)) {
            features = features.without(&[Feature::VectorIndices]);
            // Its own `packHalf2x16` for ES meets the same fault.
            if target.is_es() {
                features = features.without(&[Feature::Packing]);
            }
        }
        Program::with(random, source, features)
    }

    fn with(mut random: fastrand::Rng, dialect: &Dialect, features: Features) -> Program {
        let stages: &[_] = match (features.has(Feature::Compute), features.has(Feature::Varyings)) {
            (true, _) => &[Stage::Compute],
            (false, true) => &[Stage::Vertex, Stage::Fragment],
            (false, false) => &[Stage::Fragment],
        };
        let interface = Interface::new(&mut random, dialect, features);
        let write = |&stage| (stage, Generator::new(random.fork(), dialect, features, stage, &interface).write());
        Program { stages: stages.iter().map(write).collect(), features }
    }
}

/// The language of a plain program: one shader that needs only the `floats` and `ints` of its [`Inputs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    /// A `#version 330` fragment shader.
    Desktop,
    /// A `#version 300 es` fragment shader.
    Es300,
    /// A `#version 100` fragment shader within WebGL's rules.
    Es100,
    /// A `#version 450` compute shader, for both OpenGL and Vulkan.
    Compute,
}

/// The plain program of a seed.
pub fn program(seed: u64, flavour: Flavour) -> String {
    let dialect = match flavour {
        Flavour::Desktop => &dialect::GLSL_330,
        Flavour::Es300 => &dialect::ES_300,
        Flavour::Es100 => &dialect::WEBGL_1,
        Flavour::Compute => &dialect::GLSL_450,
    };
    Program::with(fastrand::Rng::with_seed(seed), dialect, dialect.has.without(dialect::OPTIONAL)).stages.remove(0).1
}

/// The seeds of a run: `GLASSWING_PROGRAMS` of them, or else `count`, from `GLASSWING_SEED` or else 0.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect("a setting is a whole number"));
    let first = setting("GLASSWING_SEED").unwrap_or(0);
    first..first + setting("GLASSWING_PROGRAMS").unwrap_or(count)
}

/// How what the tables say is spelled without a feature.
const OLDER_SPELLINGS: [(Feature, &str, &str); 3] = [
    (Feature::InOut, "texture(", "texture2D("),
    (Feature::Qualifiers, "mediump ", ""),
    (Feature::Bindings, "layout(binding = 1) ", ""),
];

/// An expression, and a bound on the magnitude of its components: 0 where the type is exact at any size.
struct Value {
    text: String,
    bound: u32,
}

/// Writes one stage.
struct Generator<'a> {
    random: fastrand::Rng,
    dialect: &'a Dialect,
    features: Features,
    stage: Stage,
    interface: &'a Interface,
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

impl<'a> Generator<'a> {
    fn new(
        random: fastrand::Rng,
        dialect: &'a Dialect,
        features: Features,
        stage: Stage,
        interface: &'a Interface,
    ) -> Generator<'a> {
        Generator {
            random,
            dialect,
            features: if stage == Stage::Fragment { features } else { features.without(&[Feature::Fragment]) },
            stage,
            interface,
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
        }
    }

    fn write(mut self) -> String {
        let header = self.header();
        self.write_inputs();
        for _ in 0..self.random.usize(..3) {
            self.write_struct();
        }
        // A vertex shader is there for its outputs, so it is short.
        let size = if self.stage == Stage::Vertex { 1 } else { 4 };
        for _ in 0..self.random.usize(1..=size) {
            self.write_global();
        }
        for _ in 0..self.random.usize(1..=size) {
            self.write_function();
        }
        if self.chance(30) {
            self.write_global();
        }
        self.write_main(size);
        let text = header + &self.helpers() + &self.text;
        let respellings = OLDER_SPELLINGS.iter().filter(|row| !self.has(row.0));
        respellings.fold(text, |text, (_, newer, older)| text.replace(newer, older))
    }

    fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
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

/// The names, keywords and pieces of numbers in some GLSL.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}
