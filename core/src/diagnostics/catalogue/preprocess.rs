//! What the preprocessor and the driver report.

codes! {
    Error STRAY_CHARACTER "stray_character" "A character outside a comment is not part of GLSL.";
    Error UNCLOSED_COMMENT "unclosed_comment" "A `/*` has no `*/`.";
    Error UNKNOWN_DIRECTIVE "unknown_directive" "A line starts with `#` and a word that is no directive.";
    Error MALFORMED_DIRECTIVE "malformed_directive" "A directive lacks a part, or has one too many.";
    Error MISPLACED_DIRECTIVE "misplaced_directive" "A `#version`, `#extension` or `#pragma` stands where it may not.";
    Error ERROR_DIRECTIVE "error_directive" "An `#error` line was reached.";
    Error UNBALANCED_CONDITIONAL "unbalanced_conditional" "The `#if`, `#else` and `#endif` lines do not pair up.";
    Error BAD_CONDITION "bad_condition" "The expression of an `#if`, `#elif` or `#line` has no value.";
    Error BAD_VERSION "bad_version" "The version does not exist, or the API does not take it.";
    Error RESERVED_MACRO "reserved_macro" "A macro's name is reserved, predefined or too long.";
    Error MACRO_REDEFINED "macro_redefined" "A macro is defined again, in another way.";
    Error MACRO_ARGUMENTS "macro_arguments" "A macro is called with the wrong number of arguments, or without a `)`.";
    Error BAD_PASTE "bad_paste" "A `#` or `##` is not allowed here, or does not make one token.";
    Error INCLUDE_NOT_FOUND "include_not_found" "An included file cannot be read.";
    Error INCLUDE_CYCLE "include_cycle" "Files include each other without end.";
    Error UNSUPPORTED_EXTENSION "unsupported_extension" "A required extension is not available.";
    Error UNKNOWN_STAGE "unknown_stage" "Nothing says which stage a source is for, or two things disagree.";
    Error TOO_LARGE "too_large" "The text, its includes, macros or variants, or one of its types, constants or functions passes a limit.";
    Error BAD_OPTION "bad_option" "The options of the compile are malformed or contradict each other.";
    Warning IGNORED_EXTENSION "ignored_extension" "An extension that is asked for but not required is not available.";
    Warning UNUSED_OPTION "unused_option" "No source mentions a define or a variant, or all state their own version.";
    Warning ALWAYS_DEFINED "always_defined" "An `#ifdef` holds for a define whose value is `false`.";
    Warning NEVER_DEFINED "never_defined" "A condition takes a variant's value, or an unknown `GLASSWING_` name, for a macro.";
    Warning SOURCE_MACRO "source_macro" "A source that is retargeted tests `GL_ES` or `__VERSION__`, which describe the source.";
    Warning EARLY_CONTINUATION "early_continuation" "Text that is kept as written continues a line in a version that cannot.";
    Warning DEVICE_SIDE_FAILS "device_side_fails" "The shader does not compile on a device that lacks a feature it tests for.";
}
