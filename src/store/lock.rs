//! Keeps two programs from saving into one folder at the same moment.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::atomic::follow_links;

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
        let Some(file) = target.parent().and_then(|folder| lockable(folder).ok()) else {
            return Ok(Self { _held: None });
        };
        let start = Instant::now();
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Self { _held: Some(file) }),
                Err(TryLockError::Error(_)) => return Ok(Self { _held: None }),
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
}

#[cfg(unix)]
fn lockable(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Windows can't lock a folder, so an empty file stands for it.
#[cfg(not(unix))]
fn lockable(folder: &Path) -> io::Result<File> {
    File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(folder.join(".stageplan.lock"))
}
