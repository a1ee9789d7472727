use super::*;

/// kotlinc has compiled each of these snapshots, and it printed the `.out` file beside the fixture.
#[test]
fn fixtures_without_sugar() {
    for file in kotlin_files("fixtures/desugar") {
        let name = Path::new(&file).file_name().unwrap().to_str().unwrap();
        insta::with_settings!({
            snapshot_path => "../../snapshots/desugar",
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { insta::assert_snapshot!(name, output(&["desugar", &file])) });
    }
}

/// `if` and `when` are one node, so all the other sugar must come back as it was.
#[test]
fn sugar_that_is_not_picked_gives_the_same_tree() {
    for file in [kotlin_files("fixtures/desugar"), kotlin_files("fixtures/surprises")].concat() {
        let name = Path::new(&file).file_name().unwrap().to_str().unwrap();
        let folder = folder_with(&[(name, &output(&["desugar", "--only", "if", &file]))]);
        assert_eq!(output(&["diff", "--stage", "resolved", &file, folder.path().join(name).to_str().unwrap()]), "");
    }
}

#[test]
fn errors_leave_what_can_be_printed() {
    let unresolved = run(&["desugar", "--only", "operators", "-e", "a += b * c; d[0]++"]);
    assert!(unresolved.code == 1 && unresolved.out.contains("b.times(c)"), "{unresolved:?}");
    let broken = run(&["desugar", "-e", "val = ("]);
    assert_eq!((broken.code, &*broken.out), (1, ""));
}
