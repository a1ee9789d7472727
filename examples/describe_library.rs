//! Prints library symbols, to compare them with kotlinc's: see docs/library.md.
//!
//! `describe_library QUERIES [JAR...]` answers the queries in a file; with `--list` in place of the file it prints
//! a query for everything in the library. `JDK` in the environment names a JDK to read in place of the index.

#[path = "../tests/library/describe.rs"]
mod describe;

use std::collections::BTreeSet;
use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use firlens::internals::fir::Store;
use firlens::internals::library::Library;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let (queries, class_path) = arguments.split_first().ok_or("usage: describe_library QUERIES|--list [JAR...]")?;
    let library = Arc::new(Library::open(class_path, std::env::var_os("JDK").map(PathBuf::from).as_deref())?);
    let store = Store::new(library.clone());
    if queries.as_os_str() == "--list" {
        all_queries(&library, &store).iter().for_each(|query| println!("{query}"));
    } else {
        print!("{}", describe::describe(&store, &std::fs::read_to_string(queries)?));
    }
    library.error().map_or(Ok(()), |error| Err(error.clone().into()))
}

fn all_queries(library: &Library, store: &Store) -> BTreeSet<String> {
    let (mut queries, mut classes) = (BTreeSet::new(), Vec::new());
    for name in library.top_level_names().map(|name| store.name(name)) {
        for package in store.library().packages_declaring(store, name) {
            let path = format!("{}/{}", store.text(package), store.text(name));
            if !store.library_top_level(package, name).is_empty() {
                queries.insert(format!("callable {path}"));
            }
            classes.push(path);
        }
    }
    while let Some(path) = classes.pop() {
        if let Some(class) = store.class(store.class_named(&path)) {
            classes.extend(class.nested.iter().map(|&nested| format!("{path}.{}", store.text(nested))));
            queries.insert(format!("class {path}"));
        }
    }
    queries
}
