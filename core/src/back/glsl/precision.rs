//! Chooses the default precisions that leave the least to write.
//!
//! ```glsl
//! mediump float a; mediump vec2 b; mediump vec3 c; mediump vec4 d; highp float e;
//! // is written as
//! precision mediump float; float a; vec2 b; vec3 c; vec4 d; highp float e;
//! ```
//!
//! Every declaration keeps its precision. An operation whose operands have none may take the default (GLSL ES 3.20,
//! section 4.7.3), so where the text has such an operation, the default is never below the source's.

use std::fmt::Write;

use crate::ir::{Dimension, ImageClass, Precision, Scalar, Shader, Type};
use crate::language::{Api, Language, Stage};

const PRECISIONS: [Precision; 3] = [Precision::Low, Precision::Medium, Precision::High];

/// How the default precision of `float` is chosen.
#[derive(Clone, Copy, PartialEq)]
pub enum DefaultPolicy {
    Shortest,
    /// That of most declarations, even if its statement is longer than their qualifiers.
    Commonest,
}

/// What the text asks of the default precision of each type.
pub struct PrecisionNeeds {
    /// Whether precision means anything in the language.
    pub matter: bool,
    language: Language,
    /// The source's defaults for `float` and `int`.
    source_defaults: [Option<Precision>; 2],
    highp_is_optional: bool,
    tallies: Vec<Tally>,
}

/// What the text asks of the default for one governing type.
struct Tally {
    ty: Type,
    /// How many declarations have each precision.
    counts: [usize; 3],
    /// The lowest default that will do.
    minimum: Option<Precision>,
}

/// The governing type of `ty`, which is no array: the one that a `precision` statement names to cover it.
pub fn governing_type(ty: Type) -> Option<Type> {
    match ty.scalar() {
        Some(Scalar::Float) => Some(Type::FLOAT),
        Some(Scalar::Int | Scalar::Uint) => Some(Type::INT),
        _ => ty.is_opaque().then_some(ty),
    }
}

/// The default that `language` starts with, for a governing type (GLSL ES 3.20, section 4.7.4).
fn predeclared(ty: Type, language: &Language) -> Option<Precision> {
    if !language.is_es() {
        return Some(Precision::High);
    }
    match (ty, language.stage) {
        (Type::FLOAT, Stage::Fragment) => None,
        (Type::INT, Stage::Fragment) => Some(Precision::Medium),
        (Type::FLOAT | Type::INT | Type::AtomicCounter, _) => Some(Precision::High),
        (Type::Image(image), _) => {
            let is_plain = !image.array && !image.multisample && !image.shadow;
            let is_common = matches!(image.dimension, Dimension::D2 | Dimension::Cube | Dimension::External);
            let is_float_sampler = image.class == ImageClass::Combined && image.scalar == Scalar::Float;
            (is_plain && is_common && is_float_sampler).then_some(Precision::Low)
        }
        _ => None,
    }
}

impl PrecisionNeeds {
    pub fn new(shader: &Shader) -> PrecisionNeeds {
        let language = shader.language;
        let source_defaults = [shader.modes.float_precision, shader.modes.int_precision];
        PrecisionNeeds {
            matter: language.is_es() || language.api == Api::Vulkan,
            language,
            source_defaults,
            highp_is_optional: shader.modes.highp_is_optional,
            tallies: Vec::new(),
        }
    }

    /// Counts a declaration of a governing type, and returns the precision that it must have in the text.
    pub fn declare(&mut self, ty: Type, precision: Option<Precision>) -> Option<Precision> {
        let precision = if self.language.is_es() { precision } else { precision.or(Some(Precision::High)) };
        match precision {
            Some(precision) => self.tally(ty).counts[precision as usize] += 1,
            None if !ty.is_opaque() => self.tally(ty).minimum = self.source_default(ty).or(Some(Precision::Medium)),
            None => {}
        }
        precision
    }

    /// Notes an operation with a result of type `ty` whose operands have no precision.
    pub fn note_operation(&mut self, ty: Type) {
        if let Some(ty @ Type::Scalar(_)) = governing_type(ty)
            && let Some(default) = self.source_default(ty)
        {
            self.tally(ty).minimum = Some(default);
        }
    }

    /// Notes a constructor of an array of `element`, which Mali refuses where no default precision is stated.
    pub fn note_array_constructor(&mut self, element: Type) {
        if self.language.is_es() && governing_type(element) == Some(Type::FLOAT) {
            let default = self.source_default(Type::FLOAT).or(Some(Precision::Medium));
            self.tally(Type::FLOAT).minimum = default;
        }
    }

    fn source_default(&self, ty: Type) -> Option<Precision> {
        self.source_defaults[usize::from(ty == Type::INT)].or(predeclared(ty, &self.language))
    }

    fn tally(&mut self, ty: Type) -> &mut Tally {
        match self.tallies.iter().position(|tally| tally.ty == ty) {
            Some(index) => &mut self.tallies[index],
            None => self.tallies.push_mut(Tally { ty, counts: [0; 3], minimum: None }),
        }
    }

    pub fn choose(&self, policy: DefaultPolicy) -> DefaultPrecisions {
        let choose = |tally: &Tally| {
            let has_highp = tally.counts[Precision::High as usize] > 0 || tally.minimum == Some(Precision::High);
            if self.highp_is_optional && has_highp {
                // No declaration then says `highp`, so that one `#ifdef` holds every use of it.
                Choice { ty: tally.ty, precision: Some(Precision::High), stated: Some(Precision::High) }
            } else {
                tally.cheapest(predeclared(tally.ty, &self.language), policy)
            }
        };
        DefaultPrecisions {
            choices: self.tallies.iter().map(choose).collect(),
            highp_is_optional: self.highp_is_optional,
        }
    }
}

impl Tally {
    fn cheapest(&self, predeclared: Option<Precision>, policy: DefaultPolicy) -> Choice {
        let counts_statement = policy == DefaultPolicy::Shortest || self.ty != Type::FLOAT;
        let cost = |&default: &Option<Precision>| {
            let spelled = PRECISIONS.into_iter().filter(|&precision| Some(precision) != default);
            let qualifiers: usize = spelled
                .map(|precision| self.counts[precision as usize] * (precision.keyword().len() + " ".len()))
                .sum();
            let stated = default.filter(|_| default != predeclared && counts_statement);
            qualifiers + stated.map_or(0, |precision| statement(self.ty, precision).len())
        };
        // Only a precision that the shader uses is a candidate: the device may lack `highp`.
        let is_used = |precision: &Precision| self.counts[*precision as usize] > 0 || Some(*precision) == self.minimum;
        let candidates = [predeclared].into_iter().chain(PRECISIONS.into_iter().filter(is_used).map(Some));
        let precision = candidates.filter(|&default| default >= self.minimum).min_by_key(cost).flatten();
        Choice { ty: self.ty, precision, stated: precision.filter(|_| precision != predeclared) }
    }
}

fn statement(ty: Type, precision: Precision) -> String {
    format!("precision {} {ty};", precision.keyword())
}

/// The default precision of each governing type in the text.
pub struct DefaultPrecisions {
    choices: Vec<Choice>,
    highp_is_optional: bool,
}

struct Choice {
    ty: Type,
    precision: Option<Precision>,
    /// The same, if it takes a statement.
    stated: Option<Precision>,
}

impl DefaultPrecisions {
    pub fn get(&self, ty: Type) -> Option<Precision> {
        self.choices.iter().find(|choice| choice.ty == ty)?.precision
    }

    /// Writes the statements that set them, each followed by `end`.
    pub fn write(&self, out: &mut String, end: &str) {
        let is_guarded = |choice: &&Choice| self.highp_is_optional && choice.stated == Some(Precision::High);
        let (guarded, plain): (Vec<_>, Vec<_>) = self.choices.iter().partition(is_guarded);
        if !guarded.is_empty() {
            let all_at =
                |precision| guarded.iter().map(|choice| statement(choice.ty, precision)).collect::<Vec<_>>().join(end);
            let (high, medium) = (all_at(Precision::High), all_at(Precision::Medium));
            _ = writeln!(out, "#ifdef GL_FRAGMENT_PRECISION_HIGH\n{high}\n#else\n{medium}\n#endif");
        }
        for choice in plain {
            if let Some(precision) = choice.stated {
                _ = write!(out, "{}{end}", statement(choice.ty, precision));
            }
        }
    }
}
