//! What the lints report: code that is legal, and that works on one GPU and fails on the next.

codes! {
    Warning UNSET_VARIABLE "unset_variable" "A variable is read, and may not have been given a value.";
    Warning UNSET_OUTPUT "unset_output" "An output or `out` parameter may be left without a value.";
    Warning MISSING_RETURN "missing_return" "A function can end without returning a value.";
    Warning NONUNIFORM_DERIVATIVE "nonuniform_derivative" "A derivative is taken where neighbours may not run.";
    Warning OUT_OF_RANGE "out_of_range" "A constant is too large for the `mediump` or `lowp` that it meets.";
    Warning UNDEFINED_RESULT "undefined_result" "A constant argument makes a built-in function's result undefined.";
    Warning UNUSED_VARYING "unused_varying" "The next stage does not read an output.";
    Warning UNUSED_UNIFORM "unused_uniform" "No stage of the program uses a uniform.";
}

pub(super) const ON_REQUEST: &[Code] = &[UNUSED_VARYING, UNUSED_UNIFORM];
