//! Makes WGSL's own layout of each block the one that the source declares.
//!
//! naga's writers ignore `@size` and `@align`, and lay a struct out by the rules of their own language. So a gap
//! becomes members, and a member whose type any of them would lay out otherwise becomes an array of words. So does one
//! with atomic operations, which WGSL has only on a type of their own.
//!
//! ```glsl
//! uniform Light { bool is_on; layout(offset = 16) float weights[4]; };  is_on ? weights[i] : 0.0
//! // becomes
//! uniform Light { uint is_on; vec4 weights[4]; };  bool(is_on) ? weights[i].x : 0.0
//! ```

mod access;
mod address;
mod plan;
mod words;

use crate::lower::pass::Pass;

/// It needs each assignment to be a statement that stores to one component at most of a vector, or to all.
pub fn lower(pass: &mut Pass) {
    let plan = plan::Plan::new(pass);
    if !plan.variables.is_empty() {
        access::rewrite(pass, &plan);
    }
}
