//! Files are written whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::Path;

use regfit::diagnostic::{Diagnostic, Result};
use regfit::verbs::Files;

pub fn write(path: &Path, files: &Files, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    files.check_writable(path)?;
    // Through any link, so that the link stays a link.
    replace(&Files::identity(path), fill).map_err(|cause| {
        if let Err(interruption) = regfit::watch::check() {
            return interruption;
        }
        let fix = match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
                "free some space"
            }
            io::ErrorKind::PermissionDenied | io::ErrorKind::ResourceBusy => {
                "close any program that has it open, or write to another name"
            }
            _ => "write to another name",
        };
        let cause = cause.to_string();
        let cause = cause.split(" at path ").next().unwrap_or_default();
        Diagnostic::new(format!("{} could not be written: {cause}", path.display()))
            .hint(format!("{fix}; any old file is as it was"))
    })
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let (folder, old) = (path.parent().unwrap_or(Path::new(".")), path.metadata().ok());
    if let Some(old) = &old {
        if !old.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        } else if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        } else if matches!(File::open(path)?.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(io::Error::new(io::ErrorKind::ResourceBusy, "another program has locked it"));
        }
    }
    fs::create_dir_all(folder)?;
    let mut new = tempfile::Builder::new().prefix(".regfit-").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    fill(new.as_file_mut())?;
    new.as_file().sync_all()?;
    new.persist(path).map(drop).map_err(|failure| failure.error)
}
