//! Pins the message and the place of each error that the macros give.

#[test]
fn errors() {
    trybuild::TestCases::new().compile_fail("cases/*/*.rs");
}
