//! Compiled programs on disk. An entry is a SHA-256 checksum followed by the driver's binary, in a
//! file named by the hash of everything that went into it. Any entry may be deleted at any time.

use crate::process::setting;
use sha2::{Digest, Sha256};
use std::fs::{DirBuilder, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::PathBuf;

pub struct Entry {
    directory: PathBuf,
    name: String,
}

impl Entry {
    /// `None` where the user has no cache directory.
    pub fn for_key(parts: &[&str]) -> Option<Self> {
        let directory = match setting("QLIN_CACHE_DIR") {
            Some(directory) => directory.into(),
            None => dirs::cache_dir()?.join("qlin"),
        };
        Some(Self { directory, name: hex::encode(Sha256::digest(parts.join("\0"))) })
    }

    pub fn read(&self) -> Option<Vec<u8>> {
        let mut file = File::open(self.directory.join(&self.name)).ok()?;
        // An entry is code, so only the user's own is trusted.
        // SAFETY: `geteuid` has no preconditions.
        if file.metadata().ok()?.uid() != unsafe { libc::geteuid() } {
            return None;
        }
        let mut contents = Vec::new();
        file.read_to_end(&mut contents).ok()?;
        let (checksum, binary) = contents.split_at_checked(Sha256::output_size())?;
        (Sha256::digest(binary)[..] == *checksum).then(|| binary.to_vec())
    }

    /// Renames a whole file into place, so that readers and other writers never see a part.
    pub fn write(&self, binary: &[u8]) -> io::Result<()> {
        DirBuilder::new().recursive(true).mode(0o700).create(&self.directory)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.directory)?;
        file.write_all(&Sha256::digest(binary))?;
        file.write_all(binary)?;
        file.persist(self.directory.join(&self.name))?;
        Ok(())
    }
}
