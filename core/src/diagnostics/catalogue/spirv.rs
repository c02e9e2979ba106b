//! What SPIR-V cannot do.

codes! {
    Error NEEDS_VULKAN_SOURCE "needs_vulkan_source" "The target `spirv` is asked of a source for another API.";
    Error NO_ENTRY_POINT "no_entry_point" "A shader that is to be written as SPIR-V has no `main`.";
    Error NOT_IN_SPIRV "not_in_spirv" "The shader uses something that SPIR-V for Vulkan cannot express.";
    Error VULKAN_TOO_OLD "vulkan_too_old" "The shader needs a later Vulkan than the one stated.";
}
