//! What a target cannot do.

codes! {
    Error TARGET_LACKS "target_lacks" "The target has nothing that does what this construct does.";
    Error INTERNAL_ERROR "internal_error" "The compiler has found its own output invalid. The shader is not at fault.";
    Warning LEFT_TO_API "left_to_api" "The target cannot spell a location, binding or initializer, so the application must set it.";
}
