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

/// `None` if it can't be opened or locked at all.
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
