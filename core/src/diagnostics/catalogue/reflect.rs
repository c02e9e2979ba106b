//! What cannot be reflected, or given a Rust type.

codes! {
    Error INTERFACE_CONFLICT "interface_conflict" "Two stages or variants of a module disagree on what one Rust type would stand for.";
    Error ATTRIBUTE_ALIAS "attribute_alias" "Two attributes of a module take the same location.";
    Error ATTRIBUTE_OPTION "attribute_option" "The options give a location to an attribute that has another, or does not exist.";
    Error INTERFACE_TOO_LARGE "interface_too_large" "A type has too many members to describe, or a module's block too many bytes.";
}
