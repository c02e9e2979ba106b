//! What a target cannot do.

codes! {
    Error TARGET_LACKS "target_lacks" "The target has nothing that does what this construct does.";
    Error NOT_IN_WGPU "not_in_wgpu" "The shader uses something that wgpu lacks.";
    Error NOT_ON_CPU "not_on_cpu" "A function that `functions` names needs a pipeline, or has more than one meaning in the module.";
    Warning UNCONVERTED_COORDINATE "unconverted_coordinate" "`gl_FragCoord.y` counts from the other edge in this target than `coordinates` says.";
    Error INTERNAL_ERROR "internal_error" "The compiler has found its own output invalid. The shader is not at fault.";
    Warning LEFT_TO_API "left_to_api" "The target cannot spell a location, binding or initializer, so the application must set it.";
}
