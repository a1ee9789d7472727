//! Jars and jmods.

use rawzip::{CompressionMethod, ReaderAt, ZipArchive, ZipArchiveEntryWayfinder, ZipLocator};
use rustc_hash::FxHashMap;
use std::io::Read;

use super::{Damage, Files, Result};

/// No real class file comes near this; it stops a small archive from unpacking into all of memory.
const MAX_ENTRY_SIZE: u64 = 64 << 20;

/// A zip archive of which only the directory has been read.
pub struct Archive<R> {
    zip: ZipArchive<R>,
    entries: FxHashMap<Box<str>, (ZipArchiveEntryWayfinder, CompressionMethod)>,
}

impl<R: ReaderAt> Archive<R> {
    /// Reads the directory of a jar or jmod of `length` bytes.
    pub fn new(reader: R, length: u64) -> Result<Self> {
        let mut magic = [0; 4];
        reader.read_at(&mut magic, 0)?;
        let prefix = if magic == *b"JM\x01\x00" { "classes/" } else { "" };

        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let zip = ZipLocator::new().locate_in_reader(reader, &mut buffer, length).map_err(|(_, error)| error)?;
        let mut entries = FxHashMap::default();
        let mut directory = zip.entries(&mut buffer);
        let mut count = 0;
        while let Some(entry) = directory.next_entry()? {
            count += 1;
            let path = entry.file_path();
            if let Some(path) = String::from_utf8_lossy(path.as_ref()).strip_prefix(prefix) {
                entries.insert(path.into(), (entry.wayfinder(), entry.compression_method()));
            }
        }
        if count < zip.entries_hint() {
            return Err(Damage::Invalid("not a valid zip archive: its directory is cut short"));
        }
        Ok(Archive { zip, entries })
    }
}

impl<R: ReaderAt + Send + Sync> Files for Archive<R> {
    fn paths(&self) -> Vec<&str> {
        self.entries.keys().map(|path| &**path).collect()
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let Some(&(place, method)) = self.entries.get(path) else { return Ok(None) };
        if place.uncompressed_size_hint().max(place.compressed_size_hint()) > MAX_ENTRY_SIZE {
            return Err(Damage::Invalid("larger than the limit of 64 MiB"));
        }
        let entry = self.zip.get_entry(place)?;
        let mut bytes = Vec::new();
        match method {
            CompressionMethod::STORE => entry.verifying_reader(entry.reader()).read_to_end(&mut bytes)?,
            CompressionMethod::DEFLATE => {
                let inflated = flate2::read::DeflateDecoder::new(entry.reader());
                entry.verifying_reader(inflated).take(MAX_ENTRY_SIZE + 1).read_to_end(&mut bytes)?
            }
            _ => return Err(Damage::Invalid("compressed by a method other than deflate")),
        };
        Ok(Some(bytes))
    }
}
