//! The whole compiler. The last two bytes of an input choose its stage and options.

#![no_main]

#[expect(dead_code, reason = "each target checks one invariant")]
#[path = "../../core/tests/pipeline/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some((text, &choice)) = data.split_last_chunk() {
        let (stage, options) = invariants::settings(choice);
        invariants::output_is_accepted(&String::from_utf8_lossy(text), stage, &options);
    }
});
