//! Writing to the user's files, so that neither a full disk nor an interrupt harms one or leaves anything behind.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use parking_lot::RwLock;

/// Shared by the writes under way, which a signal waits for.
static WRITING: RwLock<()> = RwLock::new(());

/// Replaces a file all at once. One that exists keeps its permissions and the symbolic links to it.
pub fn write_atomically(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    defer_signals();
    let _writing = WRITING.read();
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    // Made by `File`, it gets the usual permissions where a temporary file's own are private.
    let mut file = tempfile::Builder::new().make_in(path.with_file_name("."), |path| File::create_new(path))?;
    file.as_file_mut().write_all(content.as_ref())?;
    if let Ok(existing) = fs::metadata(&path) {
        file.as_file().set_permissions(existing.permissions())?;
        // Some file systems find out only now that they are full.
        file.as_file().sync_data()?;
    }
    file.persist(path)?;
    Ok(())
}

/// Lets the writes under way finish before a signal ends the process. A quota on file size becomes a plain error.
#[cfg(unix)]
pub fn defer_signals() {
    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    static STARTED: std::sync::Once = std::sync::Once::new();
    STARTED.call_once(|| {
        let Ok(mut signals) = Signals::new([SIGINT, SIGTERM, SIGXFSZ]) else { return };
        std::thread::spawn(move || {
            for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
                let _idle = WRITING.write();
                _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    });
}

#[cfg(not(unix))]
pub fn defer_signals() {}
