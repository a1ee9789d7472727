//! What cannot be read gives an error that names it, and never a panic.

use std::fs;
use std::sync::Arc;

use firlens::internals::classfile::{Archive, Damage, Files, Root};
use firlens::internals::fir::Store;
use firlens::internals::library::Library;

use super::{JAR, QUERIES, describe::describe, jar_files, unpack_jar};

struct InMemory(Vec<(String, Vec<u8>)>);

impl Files for InMemory {
    fn paths(&self) -> Vec<&str> {
        self.0.iter().map(|(path, _)| path.as_str()).collect()
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>, Damage> {
        Ok(self.0.iter().find(|file| file.0 == path).map(|file| file.1.clone()))
    }
}

/// Makes the symbols for the queries that mention `topic`, and tells whether that found a fault.
fn is_refused(files: impl Files + 'static, topic: &str) -> bool {
    let Ok(root) = Root::new("sample".into(), Box::new(files)) else { return true };
    let library = Arc::new(Library::new(vec![root], None));
    let queries: Vec<_> = QUERIES.lines().filter(|query| query.contains(topic)).collect();
    describe(&Store::new(library.clone()), &queries.join("\n"));
    library.error().is_some()
}

fn mutate(bytes: &mut Vec<u8>, random: &mut fastrand::Rng) {
    let place = random.usize(..bytes.len());
    match random.u8(..8) {
        0 => bytes.truncate(place),
        1 => bytes[place] = random.u8(..),
        2 | 3 => bytes[place] = bytes[random.usize(..bytes.len())],
        _ => bytes[place] ^= 1 << random.u8(..4),
    }
}

#[test]
fn mutated_class_files_never_panic() {
    const ROUNDS: usize = 1500;
    let (files, mut random) = (jar_files(), fastrand::Rng::with_seed(1));
    let refused = (0..ROUNDS).filter(|_| {
        let mut files = files.clone();
        let (path, bytes) = random.choice(&mut files).unwrap();
        mutate(bytes, &mut random);
        let class = path.split(['.', '$']).next().unwrap();
        let topic =
            if QUERIES.contains(class) && !class.ends_with("Kt") { class } else { "callable sample" }.to_owned();
        is_refused(InMemory(files), &topic)
    });
    assert!((ROUNDS / 10..ROUNDS * 9 / 10).contains(&refused.count()), "both outcomes should be common");
}

#[test]
fn mutated_jars_never_panic() {
    let mut random = fastrand::Rng::with_seed(2);
    let refused = (0..100).filter(|_| {
        let mut jar = JAR.to_vec();
        mutate(&mut jar, &mut random);
        let length = jar.len() as u64;
        Archive::new(jar, length).map_or(true, |jar| is_refused(jar, " sample/"))
    });
    assert!(refused.count() > 30);
}

#[test]
fn an_unusable_entry_is_named_when_opened() {
    let folder = tempfile::tempdir().unwrap();
    let error = |name: &str| Library::open(&[folder.path().join(name)], None).err().unwrap().to_string();
    for (name, bytes) in [("cut.jar", &JAR[..JAR.len() / 2]), ("empty.jar", b""), ("text.jar", b"not a jar")] {
        fs::write(folder.path().join(name), bytes).unwrap();
        assert!(error(name).contains(&format!("{name}: not a valid zip archive")), "{}", error(name));
    }
    assert!(error("missing.jar").contains("missing.jar: "));
    assert!(Library::open(&[], Some(folder.path())).err().unwrap().to_string().contains("not a full JDK"));
}

#[test]
fn a_damaged_class_is_named_when_first_used() {
    let folder = tempfile::tempdir().unwrap();
    unpack_jar(folder.path());
    fs::write(folder.path().join("sample/Tree.class"), b"\xca\xfe\xba\xbe").unwrap();
    let library = Arc::new(Library::open(&[folder.path().into()], None).unwrap());
    let store = Store::new(library.clone());
    assert!(store.class(store.class_named("sample/Token")).is_some());
    assert_eq!(library.error(), None);
    assert!(store.class(store.class_named("sample/Tree")).is_none());
    let error = library.error().unwrap().to_string();
    assert!(error.contains("!/sample/Tree.class: not a valid class file"), "{error}");
}

/// A class `A` with one attribute. Constants 1, 3 and 4 are its name, the attribute's name and `text`.
fn class_with_attribute(name: &str, text: &str, content: &[u8]) -> InMemory {
    let utf8 = |text: &str| [&[1][..], &(text.len() as u16).to_be_bytes(), text.as_bytes()].concat();
    let header = b"\xca\xfe\xba\xbe\0\0\0\x34\0\x05";
    let body = b"\0\x01\0\x02\0\0\0\0\0\0\0\0\0\x01\0\x03";
    let length = (content.len() as u32).to_be_bytes();
    let bytes = [header, &utf8("A")[..], b"\x07\0\x01", &utf8(name), &utf8(text), body, &length, content].concat();
    InMemory(vec![("A.class".into(), bytes)])
}

fn load(files: InMemory) -> (String, Option<String>) {
    let library = Arc::new(Library::new(vec![Root::new("sample".into(), Box::new(files)).unwrap()], None));
    (describe(&Store::new(library.clone()), "class A"), library.error().map(|error| error.cause.clone()))
}

#[test]
fn deep_nesting_is_refused() {
    let signature = format!("{}I", "[".repeat(60_000));
    assert!(load(class_with_attribute("Signature", &signature, b"\0\x04")).1.unwrap().contains("too deeply"));
    let (array, nested) = (&b"[\0\x01"[..], &b"@\0\x04\0\x01\0\x01"[..]);
    for (level, depth, cause) in
        [(array, 400, "too deeply"), (nested, 400, "too deeply"), (array, 100_000, "more than 400")]
    {
        let annotation = [&b"\0\x01\0\x04\0\x01\0\x01"[..], &level.repeat(depth), b"s\0\x01"].concat();
        assert!(load(class_with_attribute("RuntimeVisibleAnnotations", "LA;", &annotation)).1.unwrap().contains(cause));
    }
}

#[test]
fn circular_bounds_are_dropped() {
    let (described, _) = load(class_with_attribute("Signature", "<T:TU;U:TT;>Ljava/lang/Object;", b"\0\x04"));
    assert!(described.contains("class<T : kotlin/Any?, U : kotlin/Any?>"), "{described}");
}
