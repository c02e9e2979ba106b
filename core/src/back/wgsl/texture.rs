//! Lookups, and the functions on images. WGSL takes the layer and the depth to compare apart from the coordinates.
//!
//! ```glsl
//! texture(sampler2DArrayShadow(depths, comparer), p)
//! // becomes
//! textureSampleCompare(depths, comparer, p.xy, i32(round(p.z)), p.w)
//! ```

use super::constant::Typing;
use super::expression::Precedence;
use super::writer::Writer;
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::builtins::{Atomic, ImageAccess, Lookup};

/// The texture of a call, and its sampler if it has one.
struct Texture {
    image: Image,
    text: String,
    sampler: Option<ExprId>,
    /// Whether it is a depth texture in WGSL, because some lookup compares it.
    is_depth: bool,
}

/// How the level of detail is chosen.
#[derive(Clone, Copy)]
enum Level {
    Implicit,
    Zero,
    Bias(ExprId),
    Explicit(ExprId),
    Gradients(ExprId, ExprId),
}

impl Writer<'_, '_> {
    fn texture(&mut self, argument: ExprId) -> Option<Texture> {
        let (span, Expr { kind, ty: Type::Image(image), .. }) = (self.span, self.shader.exprs[argument]) else {
            return None;
        };
        let (texture, sampler) = match (kind, &self.shader.operands_of(argument)[..]) {
            (ExprKind::Construct(_), &[texture, sampler]) => (texture, Some(sampler)),
            (ExprKind::Construct(_), _) => return None,
            _ => (argument, None),
        };
        let text = self.text(texture, Precedence::Primary);
        self.span = span;
        Some(Texture { image, text, sampler, is_depth: self.flags_of(texture).contains(Flags::COMPARES) })
    }

    fn text(&mut self, expr: ExprId, least: Precedence) -> String {
        self.text_of(|writer| writer.operand(expr, least, Typing::Concrete))
    }

    /// The `count` components of `vector` from `first`.
    fn lanes(&mut self, vector: ExprId, first: u8, count: u8) -> String {
        let Expr { kind, ty, .. } = self.shader.exprs[vector];
        match (kind, ty.scalar()) {
            _ if count == ty.components() => self.text(vector, Precedence::Relational),
            (ExprKind::Constant(numbers), Some(scalar)) => {
                let numbers = &self.shader.numbers[numbers.part(first.into(), count.into())];
                self.text_of(|writer| writer.constant(Type::vector(scalar, count), numbers, Typing::Concrete))
            }
            _ => format!("{}.{}", self.text(vector, Precedence::Primary), &"xyzw"[first.into()..][..count.into()]),
        }
    }

    fn is_zero(&self, expr: ExprId) -> bool {
        evaluate(self.shader, expr, Mode::Exact)
            .is_some_and(|value| value.iter().all(|&number| number == Number::Float(0.0)))
    }

    /// Writes a call, and makes the one number of a depth texture the four that GLSL reads from it.
    fn texel_call(&mut self, name: &str, arguments: &[String], is_one_number: bool) -> bool {
        let (open, close) = if is_one_number { ("vec4f(", "), 0, 0, 1)") } else { ("", ")") };
        self.out.extend([open, name, "(", &arguments.join(", "), close]);
        true
    }

    /// Returns whether WGSL has this lookup.
    pub fn lookup(&mut self, lookup: Lookup, arguments: &[ExprId]) -> bool {
        let Some(texture) = self.texture(arguments[0]) else { return false };
        if lookup.intersects(Lookup::SPARSE | Lookup::CLAMP | Lookup::OFFSETS) {
            return false;
        }
        if lookup.contains(Lookup::FETCH) {
            let offset = arguments.get(3).copied().filter(|_| lookup.contains(Lookup::OFFSET));
            let mut texts = self.texel_address(&texture, arguments[1], offset);
            texts.extend(arguments.get(2).map(|&level| self.text(level, Precedence::Relational)));
            return self.texel_call("textureLoad", &texts, texture.is_depth);
        }
        // A sampler within a struct has not been split, and its declaration is refused.
        let Some(sampler) = texture.sampler else { return true };
        let (image, span, mut rest) = (texture.image, self.span, arguments[2..].iter().copied());
        if self.flags_of(sampler).contains(Flags::COMPARES) != image.shadow {
            self.refuse("samplers that compare in some lookups and not in others");
        }
        let mut texts = vec![texture.text.clone(), self.text(sampler, Precedence::Primary)];
        self.sampled_coordinates(lookup, image, arguments[1], &mut rest, &mut texts);
        let level = match (lookup.contains(Lookup::LOD), lookup.contains(Lookup::GRAD)) {
            (true, _) => rest.next().map(Level::Explicit),
            (_, true) => rest.next().zip(rest.next()).map(|(x, y)| Level::Gradients(x, y)),
            _ => None,
        };
        let offset = lookup.contains(Lookup::OFFSET).then(|| rest.next()).flatten();
        let name = if lookup.contains(Lookup::GATHER) {
            let known = |component| evaluate(self.shader, component, Mode::Exact)?[0].integer();
            let Some(component) = rest.next().map_or(Some(0), known) else { return false };
            if level.is_some() || rest.next().is_some() || texture.is_depth && component != 0 {
                return false;
            } else if !texture.is_depth {
                texts.insert(0, component.to_string());
            }
            Some(if image.shadow { "textureGatherCompare" } else { "textureGather" })
        } else {
            let implicit = if self.is_fragment() { Level::Implicit } else { Level::Zero };
            self.sample(&texture, level.or(rest.next().map(Level::Bias)).unwrap_or(implicit), &mut texts)
        };
        if let Some(offset) = offset {
            let is_in_range = |value: Vec<Number>| value.iter().all(|number| matches!(number.integer(), Some(-8..8)));
            let Some(value) = evaluate(self.shader, offset, Mode::Exact)
                .filter(|value| is_in_range(value.clone()) && value.len() > 1)
            else {
                return false;
            };
            // naga's GLSL writer panics on an offset that is one number for all components.
            let components = Vec::from_iter(value.iter().filter_map(|number| Some(number.integer()?.to_string())));
            texts.push(format!("vec{}({})", value.len(), components.join(", ")));
        }
        self.span = span;
        name.is_some_and(|name| {
            self.texel_call(name, &texts, texture.is_depth && !image.shadow && !lookup.contains(Lookup::GATHER))
        })
    }

    /// Appends the position, the layer and the depth to compare.
    fn sampled_coordinates(
        &mut self,
        lookup: Lookup,
        image: Image,
        coordinates: ExprId,
        rest: &mut dyn Iterator<Item = ExprId>,
        texts: &mut Vec<String>,
    ) {
        let (spatial, size) = (image.dimension.coordinates(), self.shader.exprs[coordinates].ty.components());
        let divisor = if lookup.contains(Lookup::PROJ) {
            format!(" / {}", self.lanes(coordinates, size - 1, 1))
        } else {
            String::new()
        };
        texts.push(self.lanes(coordinates, 0, spatial) + &divisor);
        if image.array {
            texts.push(format!("i32(round({}))", self.lanes(coordinates, spatial, 1)));
        }
        let depth_lane = (spatial + u8::from(image.array)).max(2);
        if image.shadow && (lookup.contains(Lookup::GATHER) || depth_lane == 4) {
            texts.extend(rest.next().map(|depth| self.text(depth, Precedence::Relational)));
        } else if image.shadow {
            texts.push(self.lanes(coordinates, depth_lane, 1) + &divisor);
        }
    }

    /// Appends what chooses the level, and returns the function that takes it.
    fn sample(&mut self, texture: &Texture, level: Level, texts: &mut Vec<String>) -> Option<&'static str> {
        let level = match level {
            Level::Explicit(level) if self.is_zero(level) => Level::Zero,
            Level::Gradients(x, y) if texture.is_depth && self.is_zero(x) && self.is_zero(y) => Level::Zero,
            Level::Bias(bias) if self.is_zero(bias) => Level::Implicit,
            level => level,
        };
        if let Level::Implicit | Level::Bias(_) = level {
            self.take_derivative();
        }
        let (name, values) = match level {
            // Which texel of an integer texture is nearest depends on a sampler, which WGSL cannot use there.
            _ if texture.image.scalar != Scalar::Float => return None,
            Level::Implicit => {
                return Some(if texture.image.shadow { "textureSampleCompare" } else { "textureSample" });
            }
            Level::Zero if texture.image.shadow => return Some("textureSampleCompareLevel"),
            Level::Zero => {
                texts.push("0".into());
                return Some("textureSampleLevel");
            }
            _ if texture.is_depth || texture.image.dimension == Dimension::D1 => return None,
            Level::Bias(bias) => ("textureSampleBias", [Some(bias), None]),
            Level::Explicit(level) => ("textureSampleLevel", [Some(level), None]),
            Level::Gradients(x, y) => ("textureSampleGrad", [Some(x), Some(y)]),
        };
        texts.extend(values.into_iter().flatten().map(|value| self.text(value, Precedence::Relational)));
        Some(name)
    }

    /// The texture, the position of a texel, and its layer.
    fn texel_address(&mut self, texture: &Texture, coordinates: ExprId, offset: Option<ExprId>) -> Vec<String> {
        let size = self.shader.exprs[coordinates].ty.components() - u8::from(texture.image.array);
        let mut texts = vec![texture.text.clone(), self.lanes(coordinates, 0, size)];
        if let Some(offset) = offset {
            texts[1] = format!("({}) + {}", texts[1], self.text(offset, Precedence::Multiplicative));
        }
        texts.extend(texture.image.array.then(|| self.lanes(coordinates, size, 1)));
        texts
    }

    /// Returns whether WGSL has this function.
    pub fn image_access(&mut self, access: ImageAccess, arguments: &[ExprId], ty: Type) -> bool {
        use ImageAccess::*;
        let is_result_unused = std::mem::take(&mut self.is_result_unused);
        let Some(texture) = self.texture(arguments[0]) else { return false };
        let name = match access {
            TextureSize | Size => return self.size(&texture, arguments.get(1).copied(), ty),
            TextureLevels | TextureSamples | Samples => {
                let name = if access == TextureLevels { "i32(textureNumLevels(" } else { "i32(textureNumSamples(" };
                self.out.extend([name, &texture.text, "))"]);
                return true;
            }
            // The declaration is refused.
            SubpassLoad => return true,
            Load => "textureLoad",
            Store => "textureStore",
            Atomic(_) if !is_result_unused => {
                self.refuse("results from atomic operations on images");
                return true;
            }
            Atomic(operation) if let Some(name) = image_atomic(operation, texture.image.scalar) => name,
            Atomic(_) | TextureLod | LoadLod | SparseLoad | SparseLoadLod | StoreLod => return false,
        };
        let mut texts = self.texel_address(&texture, arguments[1], None);
        texts.extend(arguments.get(2).map(|&value| self.text(value, Precedence::Relational)));
        self.texel_call(name, &texts, false)
    }

    fn size(&mut self, texture: &Texture, level: Option<ExprId>, ty: Type) -> bool {
        let level = level.map(|level| self.text(level, Precedence::Relational)).filter(|level| level != "0");
        let (start, name) = (self.out.len(), &texture.text);
        let size =
            level.map_or(format!("textureDimensions({name})"), |level| format!("textureDimensions({name}, {level})"));
        self.put(&if texture.image.array { format!("vec3({size}, textureNumLayers({name}))") } else { size });
        self.convert_written(start, ty);
        true
    }
}

fn image_atomic(operation: Atomic, scalar: Scalar) -> Option<&'static str> {
    Some(match (operation, scalar) {
        (Atomic::Min, Scalar::Int | Scalar::Uint | Scalar::Uint64) => "textureAtomicMin",
        (Atomic::Max, Scalar::Int | Scalar::Uint | Scalar::Uint64) => "textureAtomicMax",
        (Atomic::Add, Scalar::Int | Scalar::Uint) => "textureAtomicAdd",
        (Atomic::And, Scalar::Int | Scalar::Uint) => "textureAtomicAnd",
        (Atomic::Or, Scalar::Int | Scalar::Uint) => "textureAtomicOr",
        (Atomic::Xor, Scalar::Int | Scalar::Uint) => "textureAtomicXor",
        _ => return None,
    })
}
