use super::*;

fn differ(stage: &str, old: &str, new: &str) -> bool {
    let run = run(&["diff", "--stage", stage, "-e", old, "-e", new]);
    assert!(run.err.is_empty() && run.code == i32::from(!run.out.is_empty()), "{run:?}");
    run.code == 1
}

#[test]
fn layout_and_comments_never_count() {
    for stage in ["tokens", "cst", "raw", "resolved"] {
        assert!(!differ(stage, "val a=1+2", "/** [a] */ val a = 1 +\r\n  2 // two"), "at stage {stage}");
        assert!(differ(stage, "val a = \"1 2\"", "val a = \"1  2\""), "at stage {stage}");
    }
}

#[test]
fn only_what_changes_the_tree_counts() {
    assert!(differ("cst", "a + b * c", "a + (b * c)") && !differ("raw", "a + b * c", "a + (b * c)"));
    assert!(differ("raw", "val a = 1", "val a: Int = 1") && !differ("resolved", "val a = 1", "val a: Int = 1"));
    for (old, new) in [
        ("a && (b || c)", "(a && b) || c"),
        ("a ?: (b ?: c)", "(a ?: b) ?: c"),
        ("var a = 1", "val a = 1"),
        ("class A { var a = 1; private set }", "class A { var a = 1 }"),
        ("fun <T : A> f() {}", "fun <T : B> f() {}"),
        ("import a.b", "import c.b"),
        ("f(@A { })", "f(@B { })"),
        ("class A { constructor() {} }", "class A()"),
        ("while (a) { b; c }", "while (a) b; c"),
    ] {
        assert!(differ("raw", old, new), "{old} and {new}");
    }
}

#[test]
fn paths_and_snippets_keep_their_order() {
    let folder = folder_with(&[("a.kt", "val a = 1"), ("b.kt", "val  a  =  1")]);
    let diff = |arguments: &[&str]| run_in(folder.path(), &[&["diff"], arguments].concat());
    assert!(diff(&["a.kt", "-e", "val a = 2"]).out.starts_with("--- a.kt"));
    assert!(diff(&["-e", "val a = 2", "a.kt"]).out.starts_with("--- code.kts"));
    assert_eq!(diff(&["a.kt", "b.kt"]).code, 0);
    assert_eq!([&["a.kt"][..], &["a.kt", "c.kt"], &["--stages", "raw", "a.kt"]].map(|it| diff(it).code), [2; 3]);
}
