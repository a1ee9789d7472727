//! Writing to the user's files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Replaces a file all at once. One that exists keeps its permissions.
pub fn write_atomically(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    // Made by `File`, it gets the usual permissions where a temporary file's own are private.
    let mut file = tempfile::Builder::new().make_in(path.with_file_name("."), |path| File::create_new(path))?;
    if let Ok(existing) = fs::metadata(path) {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(content.as_ref())?;
    file.persist(path)?;
    Ok(())
}
