//! The 16-bit float, for which stable Rust has no type.

use core::fmt;

/// A `float16_t`, as its bits.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct F16(pub u16);

// SAFETY: it is a `u16`, of which every bit pattern is valid.
unsafe impl bytemuck::Zeroable for F16 {}
// SAFETY: as above, and it has no padding.
unsafe impl bytemuck::Pod for F16 {}

/// The smallest positive value, which is also the step between subnormal ones.
const STEP: f32 = 1.0 / (1 << 24) as f32;
/// The difference between the exponent biases of `f32` and `F16`, at the place of the exponent in an `f32`.
const REBIAS: u32 = (127 - 15) << 23;
/// The bits of the smallest normal value.
const MIN_NORMAL: u32 = 0x400;
const INFINITY: u32 = 0x7C00;
const QUIET_NAN: u32 = 0x7E00;

impl F16 {
    /// The nearest value, with ties going to the even one.
    pub const fn from_f32(value: f32) -> F16 {
        let (sign, magnitude) = ((value.to_bits() >> 16) as u16 & 0x8000, value.abs());
        let bits = if value.is_nan() {
            QUIET_NAN
        } else if magnitude >= 65520.0 {
            // That is halfway from the largest finite value, 65504, to 2^16.
            INFINITY
        } else if magnitude < 1024.0 * STEP {
            // From 0.5 to 1, the step between `f32`s is `STEP`, so the sum rounds as needed.
            (magnitude + 0.5).to_bits() - 0.5f32.to_bits()
        } else {
            // 13 bits are dropped. Adding just under a half of them, and the lowest bit that stays, rounds ties to even.
            let bits = magnitude.to_bits() - REBIAS;
            (bits + 0xFFF + (bits >> 13 & 1)) >> 13
        };
        F16(sign | bits as u16)
    }

    /// The same value.
    pub const fn to_f32(self) -> f32 {
        let bits = self.0 as u32 & 0x7FFF;
        let magnitude = match bits {
            ..MIN_NORMAL => bits as f32 * STEP,
            MIN_NORMAL..INFINITY => f32::from_bits((bits << 13) + REBIAS),
            _ => f32::from_bits(bits << 13 | f32::INFINITY.to_bits()),
        };
        if self.0 & 0x8000 == 0 { magnitude } else { -magnitude }
    }
}

impl From<f32> for F16 {
    fn from(value: f32) -> F16 {
        F16::from_f32(value)
    }
}

impl From<F16> for f32 {
    fn from(value: F16) -> f32 {
        value.to_f32()
    }
}

impl PartialEq for F16 {
    fn eq(&self, other: &F16) -> bool {
        self.to_f32() == other.to_f32()
    }
}

impl fmt::Debug for F16 {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_f32().fmt(f)
    }
}
