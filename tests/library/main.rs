//! Library symbols, compared with kotlinc's, and class paths that cannot be read.

mod damage;
mod describe;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use firlens::internals::classfile::{Archive, Files};
use firlens::internals::fir::*;
use firlens::internals::library::Library;

const QUERIES: &str = include_str!("../../fixtures/library/queries.txt");
const FROM_KOTLINC: &str = include_str!("../../fixtures/library/expected.txt");
const JAR: &[u8] = include_bytes!("../../fixtures/library/sample.jar");

fn jar_path() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/library/sample.jar")
}

/// The files of the sample jar, in order of path.
fn jar_files() -> Vec<(String, Vec<u8>)> {
    let jar = Archive::new(JAR, JAR.len() as u64).unwrap();
    let mut paths = jar.paths();
    paths.retain(|path| !path.ends_with('/'));
    paths.sort_unstable();
    paths.into_iter().map(|path| (path.to_owned(), jar.read(path).unwrap().unwrap())).collect()
}

fn unpack_jar(folder: &Path) {
    for (path, bytes) in jar_files() {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}

/// An archive in the jmod format, with its files stored uncompressed.
fn jmod(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut zip = Vec::new();
    let mut writer = rawzip::ZipArchiveWriter::new(&mut zip);
    for (path, bytes) in files {
        let path = format!("classes/{path}");
        let (mut entry, config) = writer.new_file(path.as_str()).start().unwrap();
        let mut content = config.wrap(&mut entry);
        std::io::Write::write_all(&mut content, bytes).unwrap();
        let (_, descriptor) = content.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    writer.finish().unwrap();
    [b"JM\x01\x00", zip.as_slice()].concat()
}

fn store_with(class_path: &[PathBuf]) -> Store {
    Store::new(Arc::new(Library::open(class_path, None).unwrap()))
}

fn assert_matches_kotlinc(class_path: &[PathBuf]) {
    let described = describe::describe(&store_with(class_path), QUERIES);
    for (ours, kotlincs) in described.lines().zip(FROM_KOTLINC.lines()) {
        assert_eq!(ours, kotlincs);
    }
    assert_eq!(described.lines().count(), FROM_KOTLINC.lines().count());
}

fn members<'a>(store: &'a Store, class: &str, name: &str) -> Vec<&'a Callable> {
    store.library_members(store.class_named(class), store.name(name)).iter().map(|&id| &store[id]).collect()
}

#[test]
fn symbols_from_the_index_and_a_jar_are_kotlincs() {
    assert_matches_kotlinc(&[jar_path()]);
}

#[test]
fn a_class_folder_reads_like_its_jar() {
    let folder = tempfile::tempdir().unwrap();
    unpack_jar(folder.path());
    assert_matches_kotlinc(&[folder.path().into()]);
}

#[test]
fn a_jar_given_twice_declares_everything_once() {
    assert_matches_kotlinc(&[jar_path(), jar_path()]);
}

#[test]
fn a_given_jdk_replaces_the_embedded_one() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("jmods")).unwrap();
    fs::write(home.path().join("jmods/sample.jmod"), jmod(&jar_files())).unwrap();
    let store = Store::new(Arc::new(Library::open(&[], Some(home.path())).unwrap()));
    assert!(store.class(store.class_named("sample/Shapes.Inner")).is_some());
    assert!(store.class(store.class_named("kotlin/Pair")).is_some());
    assert!(store.class(store.class_named("java/util/Optional")).is_none());
    assert!(!store.library().is_in_missing_jdk_module("java/sql"));
}

#[test]
fn packages_are_known_by_name() {
    let store = store_with(&[jar_path()]);
    let library = store.library();
    for package in ["", "java", "java/util/concurrent", "kotlin/io/path", "kotlin/script", "sample", "org/jspecify"] {
        assert!(library.has_package(package), "{package}");
    }
    for package in ["java/sql", "jdk/nowhere", "kotlin/io/nothing", "sample/Shapes", "META-INF"] {
        assert!(!library.has_package(package), "{package}");
    }
    assert!(library.is_in_missing_jdk_module("java/sql"));
    assert!(library.is_in_missing_jdk_module("javax/swing"));
    assert!(!library.is_in_missing_jdk_module("java/util"));
}

#[test]
fn a_simple_name_leads_to_its_packages() {
    let store = store_with(&[jar_path()]);
    let packages = |name| -> Vec<_> {
        store.library().packages_declaring(&store, store.name(name)).into_iter().map(|it| store.text(it)).collect()
    };
    assert_eq!(packages("List"), ["kotlin/collections", "java/util"]);
    assert_eq!(packages("println"), ["kotlin/io"]);
    assert_eq!(packages("KFunction30"), ["kotlin/reflect"]);
    for name in ["largest", "Table", "Shapes"] {
        assert_eq!(packages(name), ["sample"]);
    }
    for name in ["Entry", "CollectionsKt", "Function01", "nowhere"] {
        assert!(packages(name).is_empty(), "{name}");
    }
}

#[test]
fn classes_list_what_is_inside_them() {
    let store = store_with(&[jar_path()]);
    let class = |name| store.class(store.class_named(name)).unwrap();
    let texts = |names: &[Name]| -> Vec<_> { names.iter().map(|&name| store.text(name)).collect() };
    assert_eq!(class("sample/Tree").companion, Some(store.class_named("sample/Tree.Factory")));
    assert_eq!(texts(&class("sample/Tree").nested), ["Cursor", "Factory"]);
    assert_eq!(texts(&class("sample/Direction").enum_entries), ["UP", "DOWN"]);
    assert_eq!(texts(&class("sample/Shapes.Colour").enum_entries), ["RED", "GREEN"]);
    let subclasses = |name| class(name).sealed_subclasses.get().unwrap().to_vec();
    assert_eq!(subclasses("sample/Token"), ["sample/Token.End", "sample/Token.Word"].map(|it| store.class_named(it)));
    assert_eq!(subclasses("sample/Shapes.Figure"), [store.class_named("sample/Shapes.Point")]);
}

#[test]
fn java_constants_have_the_type_of_their_field() {
    let store = store_with(&[jar_path()]);
    let constant = |name| members(&store, "sample/Shapes", name)[0].constant;
    assert_eq!(constant("CONSTANT"), Some(Literal::String(store.name("nul\0 and é"))));
    assert_eq!(constant("LETTER"), Some(Literal::Char(b'x'.into())));
    assert_eq!(constant("FLAG"), Some(Literal::Boolean(true)));
    assert_eq!(constant("BIG"), Some(Literal::Integer(IntegerKind::Long, 1 << 40)));
    assert_eq!(constant("COMPUTED"), None);
}

#[test]
fn a_record_component_is_a_method_and_a_property() {
    let store = store_with(&[jar_path()]);
    let kinds: Vec<_> = members(&store, "sample/Shapes.Point", "x").iter().map(|it| it.kind).collect();
    assert_eq!(kinds, [CallableKind::Function, CallableKind::Property]);
}

#[test]
fn annotations_that_steer_resolution_are_kept() {
    let store = store_with(&[jar_path()]);
    let overloads =
        |package, name| store.library_top_level(store.name(package), store.name(name)).iter().map(|&id| &store[id]);
    let is_marked =
        |name, marker| overloads("kotlin/collections", name).any(|it| it.markers.annotations.contains(&marker));
    assert!(is_marked("forEach", ClassId::HIDES_MEMBERS));
    assert!(is_marked("sumOf", ClassId::OVERLOAD_RESOLUTION_BY_LAMBDA_RETURN_TYPE));
    assert!(!is_marked("map", ClassId::HIDES_MEMBERS));
    let mut type_parameters = overloads("kotlin/collections", "contains").flat_map(|it| &it.type_parameters);
    assert!(type_parameters.any(|&parameter| store[parameter].only_input_types));
    let get_or_default = members(&store, "kotlin/collections/Map", "getOrDefault")[0];
    assert!(get_or_default.markers.annotations.contains(&ClassId::PLATFORM_DEPENDENT));
    let empty = members(&store, "sample/Tree.Factory", "EMPTY")[0];
    assert_eq!(*empty.markers.annotations, [store.class_named("kotlin/jvm/JvmField")]);
    assert_eq!(overloads("sample", "counter").next().unwrap().setter_visibility, Some(Visibility::Private));
}

#[test]
fn the_index_names_its_sources() {
    let provenance = Library::embedded().provenance();
    assert!(provenance.contains("JDK 17") && provenance.contains("kotlin-stdlib.jar"), "{provenance}");
}
