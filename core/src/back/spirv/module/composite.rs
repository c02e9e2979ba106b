//! Builds composites and takes them apart. It looks through the instructions that made an operand, and picks the
//! shortest of `OpCompositeConstruct`, `OpVectorShuffle` and `OpCompositeInsert`.
//!
//! ```glsl
//! vec4(v, s).zy
//! // becomes, for a `vec3 v`,
//! %1 = OpVectorShuffle %v2float %v %v 2 1
//! ```

use spirv::Op;

use super::Module;
use super::instruction::{Id, Operand, ResultDecoration, operands};

/// How many instructions a search looks through, and the most parts of a composite that is rebuilt. It keeps the writer
/// linear.
const MAX_LOOK_THROUGH: u32 = 16;

/// Where a component of a vector comes from.
#[derive(Clone, Copy, PartialEq)]
pub struct Lane {
    /// A scalar or a vector.
    pub source: Id,
    /// Which of its components.
    pub index: u32,
}

/// A way to make a vector from lanes.
#[derive(Clone, Copy)]
enum VectorPlan {
    /// It is the source of the first lane.
    Same,
    /// The lanes come from these vectors.
    Shuffle(Id, Id),
    /// It is this vector, but for the lane at this position.
    Insert(Id, usize),
    Construct,
}

impl Module {
    /// A composite of type `ty` with one operand for each component, column, element or member.
    pub fn construct(&mut self, ty: Id, parts: &[Id]) -> Id {
        let (mut is_zero, mut is_constant, mut is_specializable) = (true, true, self.in_spec_constant);
        for &part in parts {
            is_zero &= self.is_zero(part);
            is_constant &= self.is_constant(part);
            is_specializable &= self.is_global(part);
        }
        if is_zero {
            self.zero(ty)
        } else if is_constant {
            self.global(Op::ConstantComposite, ty, parts)
        } else if is_specializable {
            self.global(Op::SpecConstantComposite, ty, parts)
        } else {
            self.pure(Op::CompositeConstruct, ty, parts)
        }
    }

    /// A component, column, element or member of `composite`, or a scalar itself.
    pub fn extract(&mut self, composite: Id, index: u32) -> Id {
        match self.op(self.type_of(composite)) {
            Op::TypeBool | Op::TypeInt | Op::TypeFloat => composite,
            Op::TypeVector => {
                let lane = self.trace(Lane { source: composite, index });
                self.component(lane)
            }
            // Its constructor has one operand for all components.
            Op::TypeCooperativeMatrixKHR => self.extract_as_is(composite, index),
            _ => self.extract_part(composite, index),
        }
    }

    /// Looks for a column, element or member among the operands of the instructions that made `composite`.
    fn extract_part(&mut self, mut composite: Id, index: u32) -> Id {
        for _ in 0..MAX_LOOK_THROUGH {
            match self.op(composite) {
                Op::CompositeConstruct | Op::ConstantComposite | Op::SpecConstantComposite => {
                    return self.operand(composite, index as usize);
                }
                Op::CompositeInsert if self.literal(composite, 2) == index => return self.operand(composite, 0),
                Op::CompositeInsert => composite = self.operand(composite, 1),
                _ => break,
            }
        }
        self.extract_as_is(composite, index)
    }

    /// An `OpCompositeExtract`, merged with the one that made `composite` if there is one.
    fn extract_as_is(&mut self, composite: Id, index: u32) -> Id {
        let ty = self.part_type(self.type_of(composite), index);
        match self.op(composite) {
            Op::ConstantNull => self.zero(ty),
            Op::CompositeExtract => {
                let path = [self.operands(composite), operands![index]].concat();
                self.pure(Op::CompositeExtract, ty, &path)
            }
            _ => self.compute(ResultDecoration::None, Op::CompositeExtract, ty, operands![composite, index]),
        }
    }

    /// `composite` with another value for one of its parts.
    pub fn insert(&mut self, composite: Id, index: u32, part: Id) -> Id {
        let ty = self.type_of(composite);
        if let Op::TypeVector = self.op(ty) {
            return self.insert_lanes(composite, &[index as u8], part);
        }
        match (self.op(composite), self.part_count(ty)) {
            (Op::CompositeConstruct | Op::ConstantComposite | Op::ConstantNull, Some(count @ ..=MAX_LOOK_THROUGH)) => {
                let mut parts: Vec<Id> = (0..count).map(|index| self.extract(composite, index)).collect();
                parts[index as usize] = part;
                self.construct(ty, &parts)
            }
            _ => self.pure(Op::CompositeInsert, ty, operands![part, composite, index]),
        }
    }

    /// The scalar or vector `target` with the components of `value` at `positions`.
    pub fn insert_lanes(&mut self, target: Id, positions: &[u8], value: Id) -> Id {
        let mut lanes = [0, 1, 2, 3].map(|index| Lane { source: target, index });
        for (index, &position) in (0..).zip(positions) {
            lanes[usize::from(position)] = Lane { source: value, index };
        }
        self.vector(&lanes[..self.width(target) as usize])
    }

    /// The components of the scalar or vector `source` at `positions`.
    pub fn swizzle(&mut self, source: Id, positions: &[u8]) -> Id {
        let mut lanes = [Lane { source, index: 0 }; 4];
        let mut at = 0;
        while at < positions.len() {
            lanes[at].index = positions[at] as u32;
            at += 1;
        }
        self.vector(&lanes[..at])
    }

    /// The first `count` components of `source`.
    pub fn truncate(&mut self, source: Id, count: u8) -> Id {
        if self.width(source) == count as u32 { source } else { self.swizzle(source, &[0, 1, 2, 3][..count as usize]) }
    }

    /// `value` as a vector of `count` components: itself if it is one, or a scalar repeated.
    pub fn splat(&mut self, value: Id, count: u8) -> Id {
        if self.width(value) == count as u32 { value } else { self.swizzle(value, &[0; 4][..count as usize]) }
    }

    /// The scalar or vector with these components, from their origins unless it is much shorter to take them as given.
    pub fn vector(&mut self, lanes: &[Lane]) -> Id {
        /// Looking through an instruction often leaves it unused, which saves about this many words.
        const SAVING: usize = 6;
        let mut traced = [lanes[0]; 4];
        let mut count = 0;
        while count < lanes.len() {
            traced[count] = self.trace(lanes[count]);
            count += 1;
        }
        if count == 1 {
            return self.component(traced[0]);
        }
        let traced = &traced[..count];
        let (plan, cost) = self.plan(traced);
        if traced != lanes {
            let (direct, direct_cost) = self.plan(lanes);
            if direct_cost == 0 || direct_cost + SAVING < cost {
                return self.build(direct, lanes);
            }
        }
        self.build(plan, traced)
    }

    /// The earliest instruction that has the same component as `lane`.
    fn trace(&self, mut lane: Lane) -> Lane {
        let mut steps = 0;
        while steps < MAX_LOOK_THROUGH {
            let Lane { source, index } = lane;
            lane = match self.op(source) {
                Op::VectorShuffle => {
                    let (first, index) = (self.operand(source, 0), self.literal(source, 2 + index as usize));
                    match index.checked_sub(self.width(first)) {
                        Some(index) => Lane { source: self.operand(source, 1), index },
                        None => Lane { source: first, index },
                    }
                }
                Op::CompositeConstruct | Op::ConstantComposite | Op::SpecConstantComposite => {
                    let (mut at, mut index) = (0, index);
                    while let Some(rest) = index.checked_sub(self.width(self.operand(source, at))) {
                        (at, index) = (at + 1, rest);
                    }
                    Lane { source: self.operand(source, at), index }
                }
                Op::CompositeInsert if self.literal(source, 2) == index => {
                    Lane { source: self.operand(source, 0), index: 0 }
                }
                Op::CompositeInsert => Lane { source: self.operand(source, 1), index },
                Op::CompositeExtract if self.width(self.operand(source, 0)) > 1 => {
                    Lane { source: self.operand(source, 0), index: self.literal(source, 1) }
                }
                _ => break,
            };
            steps += 1;
        }
        lane
    }

    fn component(&mut self, lane: Lane) -> Id {
        if self.width(lane.source) == 1 { lane.source } else { self.extract_as_is(lane.source, lane.index) }
    }

    /// The shortest way to make a vector from `lanes` as they are, and its length in words.
    fn plan(&self, lanes: &[Lane]) -> (VectorPlan, usize) {
        let first = lanes[0].source;
        if self.is_whole(lanes) {
            return (VectorPlan::Same, 0);
        }
        if lanes.iter().all(|lane| self.is_constant(lane.source) && self.op(lane.source) != Op::ConstantComposite) {
            return (VectorPlan::Construct, 0);
        }
        // Costs are in words: three for opcode, type and result, and one for each operand.
        let mut construct = 3;
        for run in lanes.chunk_by(|a, b| self.continues(*a, *b)) {
            construct += if self.is_whole(run) || self.is_constant(run[0].source) { run.len() } else { 5 + run.len() };
        }
        let second = lanes.iter().map(|lane| lane.source).find(|&source| source != first).unwrap_or(first);
        let from_two = lanes.iter().all(|lane| lane.source == first || lane.source == second);
        if from_two && self.width(first) > 1 && self.width(second) > 1 && 5 + lanes.len() < construct {
            return (VectorPlan::Shuffle(first, second), 5 + lanes.len());
        }
        let base = if self.width(first) > 1 { first } else { second };
        let mut changed = (0..lanes.len()).filter(|&at| lanes[at] != Lane { source: base, index: at as u32 });
        match (changed.next(), changed.next()) {
            (Some(at), None) if self.width(base) as usize == lanes.len() && construct > 6 => {
                (VectorPlan::Insert(base, at), 6)
            }
            _ => (VectorPlan::Construct, construct),
        }
    }

    /// Whether two neighbouring lanes can be one operand of an `OpCompositeConstruct`.
    fn continues(&self, a: Lane, b: Lane) -> bool {
        a.source == b.source && self.width(a.source) > 1 && !self.is_global(a.source)
    }

    /// Whether `lanes` are all the components of one value, in order.
    fn is_whole(&self, lanes: &[Lane]) -> bool {
        let source = lanes[0].source;
        self.width(source) as usize == lanes.len()
            && (0..).zip(lanes).all(|(index, &lane)| lane == Lane { source, index })
    }

    fn build(&mut self, plan: VectorPlan, lanes: &[Lane]) -> Id {
        let (first, mut scalar) = (lanes[0].source, self.type_of(lanes[0].source));
        if self.width(first) > 1 {
            scalar = self.part_type(scalar, 0);
        }
        let ty = self.vector_type(scalar, lanes.len() as u32);
        match plan {
            VectorPlan::Same => first,
            VectorPlan::Shuffle(first, second) => {
                let mut words = [Operand::Id(first); 6];
                words[1] = second.into();
                for (word, lane) in words[2..].iter_mut().zip(lanes) {
                    *word = Operand::Literal(lane.index + if lane.source == first { 0 } else { self.width(first) });
                }
                self.compute(ResultDecoration::None, Op::VectorShuffle, ty, &words[..2 + lanes.len()])
            }
            VectorPlan::Insert(base, at) => {
                let part = self.extract(lanes[at].source, lanes[at].index);
                self.compute(ResultDecoration::None, Op::CompositeInsert, ty, operands![part, base, at as u32])
            }
            VectorPlan::Construct => {
                let (mut parts, mut count, mut rest) = ([Id::NONE; 4], 0, lanes);
                while let [lane, ..] = *rest {
                    let length = rest.iter().skip(1).take_while(|&&next| self.continues(lane, next)).count() + 1;
                    parts[count] = if self.is_whole(&rest[..length]) {
                        lane.source
                    } else if length == 1 {
                        self.extract(lane.source, lane.index)
                    } else {
                        self.build(VectorPlan::Shuffle(lane.source, lane.source), &rest[..length])
                    };
                    (count, rest) = (count + 1, &rest[length..]);
                }
                self.construct(ty, &parts[..count])
            }
        }
    }
}
