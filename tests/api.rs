//! The library as other crates see it.

use firlens::{Diagnostic, FirKind, FunctionChecker, Module, Node, Source, Stage, Visitor};

fn root(module: &Module) -> Node<'_> {
    module.files().last().and_then(|file| file.root()).expect("a tree")
}

#[test]
fn the_root_renders_as_the_dump_does() {
    let source = Source::new("a.kt", include_str!("../fixtures/surprises/else-if-postfix/surprise.kt"));
    assert_eq!(root(&Module::lower([source.clone()])).dump(), firlens::dump(&source, Stage::Raw).unwrap());
    assert_eq!(root(&Module::resolve([source.clone()])).dump(), firlens::dump(&source, Stage::Resolved).unwrap());
    assert_eq!(firlens::parse(&source).root().to_string(), source.text());
}

#[test]
fn files_of_a_module_see_each_other() {
    let module = Module::resolve([Source::new("a.kt", "fun a() = listOf(1)"), Source::new("b.kt", "val b = a()")]);
    let call = root(&module).descendants().find(|node| node.kind() == FirKind::Call).unwrap();
    assert_eq!((call.symbol(), call.type_name()), (Some("/a"), Some("List<Int>")));
    assert_eq!(call.file().source().slice(call.span()), "a()");
}

#[test]
fn a_rejection_names_its_place() {
    let rejection = firlens::dump(&Source::new("a.kt", "\nval a = b"), Stage::Resolved).unwrap_err();
    assert!(rejection.to_string().starts_with("a.kt:2:9: UNRESOLVED_REFERENCE"), "{rejection}");
    assert!(Module::resolve_against([], &["absent.jar".into()], None).is_err());
}

#[test]
fn a_visitor_leaves_what_it_enters_and_can_skip() {
    struct Classes(String);

    impl Visitor for Classes {
        fn enter(&mut self, node: Node) -> bool {
            let is_wanted = matches!(node.kind(), FirKind::File | FirKind::Class);
            self.0.extend(is_wanted.then_some("("));
            is_wanted
        }

        fn leave(&mut self, _node: Node) {
            self.0.push(')');
        }
    }

    let module = Module::lower([Source::new("a.kt", "class A { class B; fun f() { class Skipped } }\nclass C")]);
    let mut classes = Classes(String::new());
    root(&module).accept(&mut classes);
    assert_eq!(classes.0, "((())())");
}

#[test]
fn a_checker_sees_members_and_local_functions() {
    struct Names;

    impl FunctionChecker for Names {
        fn check(&mut self, function: Node, reports: &mut Vec<Diagnostic>) {
            let has_body = function.dump_body().is_some_and(|body| body.contains("kotlin/run"));
            reports.extend(has_body.then(|| Diagnostic::warning("SEEN", function.span(), function.label())));
        }
    }

    let module = Module::resolve([Source::new("a.kt", "class A { fun member() { fun local() = run { 1 } } }")]);
    let names: Vec<_> = module.files().flat_map(|file| file.check(&mut Names)).map(|it| it.message).collect();
    assert_eq!(names, ["member", "local"]);
}

#[test]
fn a_deep_tree_needs_no_deep_stack_from_the_caller() {
    let module = Module::resolve([Source::new("a.kt", format!("fun f(a: Int) = a{}", " + a".repeat(3000)))]);
    assert_eq!(root(&module).dump().matches("Int.plus").count(), 3000);
}
