//! What the linker reports.

codes! {
    Error BAD_PROGRAM "bad_program" "These stages or versions cannot be linked together.";
    Error MISSING_MAIN "missing_main" "A stage has no `main`.";
    Error UNDEFINED_FUNCTION "undefined_function" "A function is called, and no unit of the stage defines it.";
    Error DEFINED_TWICE "defined_twice" "Two units of a stage define one function, or initialize one global.";
    Error RECURSION "recursion" "A function calls itself, directly or through others.";
    Error UNIT_MISMATCH "unit_mismatch" "Two units of a stage declare one thing differently.";
    Error UNIFORM_MISMATCH "uniform_mismatch" "Two stages declare one uniform or block differently.";
    Error VARYING_MISMATCH "varying_mismatch" "An input differs from the output that feeds it.";
    Error MISSING_OUTPUT "missing_output" "A stage does not give an output that the next one needs.";
    Error MISSING_LAYOUT "missing_layout" "A stage or an output lacks a layout qualifier that it needs.";
    Error STAGE_CONFLICT "stage_conflict" "A declaration or call does not fit the stage's layout.";
    Error EXCLUSIVE_OUTPUTS "exclusive_outputs" "A stage writes two outputs that exclude each other.";
    Error OVERLAP "overlap" "Two things share a location, an offset or an id.";
    Error BAD_FEEDBACK "bad_feedback" "A transform-feedback offset or stride is misaligned, or too small.";
    Error PAST_LIMIT "past_limit" "The shader needs more than the device has.";
    Warning UNFED_INPUT "unfed_input" "In Vulkan GLSL, a stage reads a location that the one before does not write.";
    Warning PAST_MINIMUM "past_minimum" "The shader needs more than every device has, and `limits` does not say.";
}
