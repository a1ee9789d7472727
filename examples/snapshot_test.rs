//! Pins a desugaring with insta: `cargo test --example snapshot_test`

#[test]
fn in_calls_contains_on_its_right_side() -> Result<(), firlens::Rejection> {
    let source = firlens::Source::new("digit.kt", "fun isDigit(c: Char) = c in '0'..'9'");
    insta::assert_snapshot!(firlens::dump(&source, firlens::Stage::Resolved)?, @r"
    FILE: digit.kt
        public final fun isDigit(c: R|kotlin/Char|): R|kotlin/Boolean| {
            ^isDigit Char(0).R|kotlin/Char.rangeTo|(Char(9)).R|kotlin/ranges/CharRange.contains|(R|<local>/c|)
        }
    ");
    Ok(())
}
