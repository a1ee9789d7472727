//! Any bytes, as a class file, a `.kotlin_module` or a jar, are listed, run and resolved against.
#![no_main]

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use firlens::Source;
use firlens::internals::analysis::Program;
use firlens::internals::bytecode::{self, ClassFile, Options};
use firlens::internals::classfile::{Archive, Damage, Files, Root};
use firlens::internals::eval::{Budgets, Recorder};
use firlens::internals::library::Library;
use firlens::internals::workers::Workers;

const JAR: &[u8] = include_bytes!("../../../fixtures/library/sample.jar");
const CLIENT: &str = include_str!("../../../fixtures/class_path/client.kt");

static SAMPLE: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| {
    let jar = Archive::new(JAR, JAR.len() as u64).unwrap();
    jar.paths().into_iter().map(|path| (path.to_owned(), jar.read(path).unwrap().unwrap())).collect()
});

/// The sample jar with one file replaced.
struct Patched(String, Vec<u8>);

impl Files for Patched {
    fn paths(&self) -> Vec<&str> {
        SAMPLE.keys().chain([&self.0]).map(String::as_str).collect()
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>, Damage> {
        Ok(if path == self.0 { Some(&self.1) } else { SAMPLE.get(path) }.cloned())
    }
}

fn resolve_against(files: impl Files + 'static, class: &str) {
    let Ok(root) = Root::new("sample".into(), Box::new(files)) else { return };
    let library = Arc::new(Library::new(vec![root], None));
    let heir = format!("class Heir : {}", class.replace(['/', '$'], "."));
    let sources = [Source::new("client.kt", CLIENT), Source::new("heir.kt", heir)];
    Program::resolve(&sources, library, &Workers::default());
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(file) = ClassFile::parse(bytes) {
        let name = file.name().to_owned();
        _ = bytecode::write_listing(&mut String::new(), &file);
        let budgets = Budgets { steps: 5_000, memory: 4 << 20, ..Budgets::SMALL };
        let options = Options { budgets, trace: Some(bytes.len() % 2 * 50), ..Options::default() };
        bytecode::run(file, &|_| Err(String::new()), &mut Recorder::new("1\n", 1 << 20), &options);
        if name.contains('/') {
            resolve_against(Patched(format!("{name}.class"), bytes.into()), &name);
        }
    } else if bytes.starts_with(b"\xca\xfe") {
        _ = Root::new("sample".into(), Box::new(Patched("A.class".into(), bytes.into()))).map(|root| root.class("A"));
    } else if let Ok(jar) = Archive::new(bytes.to_vec(), bytes.len() as u64) {
        resolve_against(jar, "Any");
    } else if bytes.starts_with(b"\0") {
        resolve_against(Patched("META-INF/sample.kotlin_module".into(), bytes.into()), "Any");
    }
});
