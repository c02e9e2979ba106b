//! The sizes past which a compile is refused. Each is far above real use.

/// The bytes of text that one unit may read, counting a file each time that it is included.
pub const SOURCE_BYTES: usize = 16 << 20;
/// The tokens that one unit may have after preprocessing.
pub const TOKENS: usize = 1 << 20;
/// The tokens of one compile, over all its units, variants and device configurations.
pub const TOTAL_TOKENS: usize = 1 << 24;
/// The tokens that the macros of one unit may produce, counting those that are expanded again.
pub const EXPANDED_TOKENS: usize = 1 << 21;
/// How deep includes may nest.
pub const INCLUDE_DEPTH: usize = 64;
/// How many `#include` lines one unit may follow.
pub const INCLUDES: usize = 10_000;
/// How deep macro calls may nest in each other's arguments, and parentheses in an `#if` line.
pub const MACRO_DEPTH: usize = 200;
/// The parameters of one macro.
pub const MACRO_PARAMETERS: usize = 256;
/// The `#pragma` and `#extension` lines of one unit, not counting an `#extension` that changes nothing.
pub const KEPT_DIRECTIVES: usize = 4096;
/// How deep statements and expressions may nest. Each term of a sum, and each `else if`, counts as a level.
pub const NESTING: u32 = 4096;
/// How deep arrays and structs may nest in one type.
pub const TYPE_DEPTH: u32 = 64;
/// The members of one type, counting those of its members.
pub const TYPE_MEMBERS: u64 = 1 << 16;
/// The members of all the inputs, outputs, uniforms and buffers of one unit, counting those of their members.
pub const INTERFACE_MEMBERS: u64 = 1 << 20;
/// The overloads of one function in one unit.
pub const OVERLOADS: usize = 1024;
/// The numbers that one type may hold.
pub const TYPE_COMPONENTS: u64 = 1 << 27;
/// The numbers that all the constants of one unit may hold.
pub const CONSTANT_COMPONENTS: u64 = 1 << 21;
/// The combinations of variants in one compile.
pub const VARIANTS: usize = 1024;
/// The device configurations of one variant: the ways to define the macros that are left to the device.
pub const DEVICE_SIDES: usize = 64;
/// The errors that one compile reports.
pub const ERRORS: usize = 50;
/// The warnings that one compile reports. One more says that the rest are left out.
pub const WARNINGS: usize = 100;
/// The members that one variable or block may have, counting those of each struct every time that it is nested.
pub const REFLECTED_MEMBERS: usize = 1 << 16;
