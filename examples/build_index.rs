//! Regenerates the embedded index: `cargo run --release --example build_index -- KOTLIN_HOME JDK_HOME`.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use firlens::internals::library::{IndexSources, build_index, jdk_archives, open_root};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [kotlin, jdk] = &arguments[..] else { return Err("usage: build_index KOTLIN_HOME JDK_HOME".into()) };
    let jars = ["kotlin-stdlib.jar", "kotlin-script-runtime.jar"].map(|jar| kotlin.join("lib").join(jar));
    let java_base = jdk.join("jmods/java.base.jmod");
    let other_modules = jdk_archives(jdk)?.into_iter().filter(|module| *module != java_base);

    let release = fs::read_to_string(jdk.join("release"))?;
    let version =
        release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION=")).ok_or("the JDK has no version")?;
    let mut provenance = format!("JDK {}\n", version.trim_matches('"'));
    for input in jars.iter().chain([&java_base]) {
        let (name, bytes) = (input.file_name().unwrap_or_default().display(), fs::read(input)?);
        provenance += &format!("{name}: {} bytes, CRC-32 {:08x}\n", bytes.len(), rawzip::crc32(&bytes));
    }

    let sources = IndexSources {
        kotlin: jars.iter().map(|jar| open_root(jar)).collect::<Result<_, _>>()?,
        java_base: open_root(&java_base)?,
        other_modules: other_modules.map(|module| open_root(&module)).collect::<Result<_, _>>()?,
        provenance,
    };
    let index = build_index(&sources)?;
    let output = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/library/index/signatures.bin");
    fs::write(&output, &index)?;
    println!("{}wrote {} bytes to {}", sources.provenance, index.len(), output.display());
    Ok(())
}
