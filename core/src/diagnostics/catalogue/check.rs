//! What the parser and the checker report.

codes! {
    Error TOO_DEEP "too_deep" "Expressions, statements or types nest past the limit.";
}
