//! Writing a file so that it is always whole.

use std::fs;
use std::fs::File;
use std::fs::TryLockError;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;
use std::time::Instant;

/// Writes beside the file and then renames. A symbolic link and the file's permissions survive.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fill_atomically(path, |file| file.write_all(bytes))
}

/// Replaces a file with what `fill` writes as it goes. If that fails, nothing is left.
pub fn fill_atomically<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        // A device or a pipe can't be replaced, and a folder gives the right error.
        return fill(&mut fs::File::create(path)?);
    }
    if existing
        .as_ref()
        .is_some_and(|file| file.permissions().readonly())
    {
        return Err(
            io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only").into(),
        );
    }
    let target = follow_links(path)?;
    let folder = target.parent().unwrap_or(&target);
    let create = |path: &Path| fs::File::create_new(path);
    let mut file = tempfile::Builder::new()
        .prefix(".stageplan-")
        .make_in(folder, create)?;
    if let Some(existing) = existing {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, but a member of its group can keep it shared.
            _ = fchown(file.as_file(), None, Some(existing.gid()));
            _ = fchown(file.as_file(), Some(existing.uid()), None);
        }
        file.as_file().set_permissions(existing.permissions())?;
    }
    fill(file.as_file_mut())?;
    file.as_file().sync_all()?;
    file.persist(&target).map_err(|failure| failure.error)?;
    // The rename lasts only once its folder is on disk. Not every file system can sync one, and
    // Windows can't open one.
    _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// The absolute path that `path` leads to, whether or not a file is there yet.
pub(super) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let path = std::path::absolute(path)?;
            match fs::read_link(&path) {
                Ok(target) => follow_links(&path.with_file_name(target)),
                Err(_) => Ok(path),
            }
        }
        found => found,
    }
}

/// Whether writing one path would replace the other.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    follow_links(one).is_ok_and(|one| follow_links(other).is_ok_and(|other| one == other))
}

const PATIENCE: Duration = Duration::from_secs(10);

/// It ends when this is dropped, or the program dies.
pub struct SaveLock {
    _held: Option<File>,
}

impl SaveLock {
    /// The file itself can't carry the lock, because a save replaces it. A file system with no
    /// locks still gets the check for changes.
    pub fn for_saving(path: &Path) -> io::Result<Self> {
        let target = follow_links(path)?;
        let folder = target.parent().unwrap_or(&target);
        // Windows can't open a folder, and NFS locks only what is open for writing. There, an empty
        // file stands for it.
        let held = match wait_for(File::open(folder))? {
            None => wait_for(
                File::options()
                    .write(true)
                    .create(true)
                    .truncate(false)
                    .open(folder.join(".stageplan.lock")),
            )?,
            held => held,
        };
        Ok(Self { _held: held })
    }
}

/// Gives `None` if the file can't be opened or locked at all.
fn wait_for(file: io::Result<File>) -> io::Result<Option<File>> {
    let Ok(file) = file else {
        return Ok(None);
    };
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(_)) => return Ok(None),
            Err(TryLockError::WouldBlock) if start.elapsed() < PATIENCE => {
                sleep(Duration::from_millis(5))
            }
            Err(TryLockError::WouldBlock) => {
                return Err(io::Error::other(
                    "another program holds a lock on its folder",
                ));
            }
        }
    }
}
