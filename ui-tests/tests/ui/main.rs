//! What rustc and cargo show to a user of the macros.

mod cargo;

#[test]
fn each_error_has_its_message_and_its_place() {
    trybuild::TestCases::new().compile_fail("cases/*/*.rs");
}
