//! Opens jars, class folders and JDKs: the only part of `library` that touches the file system.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::Library;
use crate::classfile::{Archive, Damage, Files, ReadError, Root};

impl Library {
    /// The embedded library with jars and class folders added, and with another JDK in place of `java.base`.
    pub fn open(class_path: &[PathBuf], jdk: Option<&Path>) -> Result<Library, ReadError> {
        let roots = class_path.iter().map(|path| open_root(path)).collect::<Result<_, _>>()?;
        let modules = |home| jdk_archives(home)?.iter().map(|path| open_root(path)).collect();
        Ok(Library::new(roots, jdk.map(modules).transpose()?))
    }
}

/// Opens a jar, jmod or class folder, reading only its list of files.
pub fn open_root(path: &Path) -> Result<Root, ReadError> {
    let files = list_files(path).map_err(|damage| ReadError::new(path.display(), damage))?;
    Root::new(path.display().to_string(), files)
}

fn list_files(path: &Path) -> Result<Box<dyn Files>, Damage> {
    let metadata = fs::metadata(path)?;
    if metadata.is_file() {
        return Ok(Box::new(Archive::new(rawzip::FileReader::from(File::open(path)?), metadata.len())?));
    }
    if !metadata.is_dir() {
        return Err(Damage::Invalid("neither a jar nor a folder"));
    }
    let mut files = FxHashMap::default();
    for entry in walkdir::WalkDir::new(path).follow_links(true) {
        let entry = match entry {
            // A link that loops or leads nowhere hides no class.
            Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
            entry => entry.map_err(std::io::Error::from)?,
        };
        if entry.file_type().is_file() {
            let parts = entry.path().iter().skip(path.iter().count()).map(|part| part.to_string_lossy());
            files.insert(parts.collect::<Vec<_>>().join("/"), entry.into_path());
        }
    }
    Ok(Box::new(Folder(files)))
}

/// The jmods of a JDK in order of name, or the `rt.jar` of JDK 8.
pub fn jdk_archives(home: &Path) -> Result<Vec<PathBuf>, ReadError> {
    fs::metadata(home).map_err(|error| ReadError::new(home.display(), error))?;
    let modules = fs::read_dir(home.join("jmods")).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut archives: Vec<_> = modules.filter(|path| path.extension().is_some_and(|it| it == "jmod")).collect();
    archives.extend(Some(home.join("jre/lib/rt.jar")).filter(|path| path.is_file()));
    archives.sort();
    if archives.is_empty() {
        return Err(ReadError::new(home.display(), "not a full JDK: it has neither jmods/*.jmod nor jre/lib/rt.jar"));
    }
    Ok(archives)
}

struct Folder(FxHashMap<String, PathBuf>);

impl Files for Folder {
    fn paths(&self) -> Vec<&str> {
        self.0.keys().map(String::as_str).collect()
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>, Damage> {
        Ok(self.0.get(path).map(fs::read).transpose()?)
    }
}
