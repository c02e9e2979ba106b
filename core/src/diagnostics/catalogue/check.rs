//! What the parser and the checker report.

codes! {
    Error SYNTAX "syntax" "The tokens do not fit the grammar.";
    Error BAD_NUMBER "bad_number" "A number is malformed, or too large for its type.";
    Error TOO_DEEP "too_deep" "Expressions or statements nest past the limit.";
    Error UNAVAILABLE "unavailable" "This version, stage or API lacks the feature, or needs an extension for it.";
    Warning EXTENSION_USED "extension_used" "The shader uses an extension whose behavior is `warn`.";

    Error RESERVED_NAME "reserved_name" "The language keeps the name for itself.";
    Error UNDECLARED_NAME "undeclared_name" "Nothing in scope has the name.";
    Error MISUSED_NAME "misused_name" "The name is that of another kind of thing, as a function used as a variable.";
    Error REDECLARED "redeclared" "The name is already declared in this scope.";

    Error TYPE_MISMATCH "type_mismatch" "A value does not have the type that its place needs.";
    Error BAD_OPERAND "bad_operand" "An operator does not take operands of these types.";
    Error UNKNOWN_FIELD "unknown_field" "The type has no such member or method.";
    Error BAD_SWIZZLE "bad_swizzle" "A swizzle is too long, mixes sets of letters, or goes past its vector.";
    Error BAD_INDEX "bad_index" "An index is no integer or is out of range, or the value has no elements.";
    Error NOT_ASSIGNABLE "not_assignable" "Something that cannot be written is assigned to, or passed as `out`.";
    Error NOT_READABLE "not_readable" "Something that cannot be read is read.";
    Error NOT_CONSTANT "not_constant" "The place needs a constant expression.";
    Error BAD_CONSTRUCTOR "bad_constructor" "The arguments cannot make a value of the type.";
    Error NO_OVERLOAD "no_overload" "No overload of the function takes the arguments.";
    Error AMBIGUOUS_CALL "ambiguous_call" "Several overloads fit a call equally well.";
    Error BAD_ARGUMENT "bad_argument" "An argument has the right type, but breaks another rule of its parameter.";

    Error BAD_TYPE "bad_type" "The type is not allowed in this kind of declaration.";
    Error BAD_ARRAY_SIZE "bad_array_size" "An array's size is not positive, or disagrees with what else sets it.";
    Error UNSIZED_ARRAY "unsized_array" "The array needs a size here.";
    Error BAD_INITIALIZER "bad_initializer" "The variable cannot have an initializer, or needs one.";
    Error BAD_QUALIFIER "bad_qualifier" "The qualifier is repeated, or does not apply here.";
    Error MISSING_QUALIFIER "missing_qualifier" "The declaration needs one more qualifier, as `flat` on an integer input.";
    Error MISSING_PRECISION "missing_precision" "The type has no default precision, and none is written.";
    Error UNKNOWN_LAYOUT "unknown_layout" "There is no such layout qualifier.";
    Error BAD_LAYOUT "bad_layout" "A layout qualifier does not apply here, or its value is wrong.";
    Error LAYOUT_CONFLICT "layout_conflict" "A layout qualifier disagrees with an earlier one.";
    Error BAD_BLOCK "bad_block" "An interface block is not allowed here or in this form.";
    Error BAD_REDECLARATION "bad_redeclaration" "A redeclaration comes too late, or changes what it may not.";
    Error BAD_FUNCTION "bad_function" "A function's header breaks a rule, or disagrees with its prototype.";

    Error BAD_RETURN "bad_return" "A function returns a value that it should not, or none where it should.";
    Error BAD_SWITCH "bad_switch" "The labels of a `switch` are repeated, misplaced or missing.";
    Error MISPLACED "misplaced" "The statement, declaration or call is not allowed in this place.";
    Warning IGNORED_ATTRIBUTE "ignored_attribute" "An attribute in `[[ ]]` is unknown, or does not apply here.";
    Warning BEYOND_SPECIFICATION "beyond_specification" "The specification forbids this. It is taken in Vulkan GLSL, because glslang takes it.";
    Error WEBGL_RESTRICTION "webgl_restriction" "OpenGL ES allows this, and WebGL does not.";
}
