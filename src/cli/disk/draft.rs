//! A new file is made beside the old one, and takes its place only when it is complete.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use regfit::{Diagnostic, msg};
use tempfile::{NamedTempFile, TempPath};

/// A path that may be written, and the file that is there now.
pub struct Target {
    pub path: PathBuf,
    old: Option<Metadata>,
}

impl Target {
    pub fn new(path: PathBuf) -> io::Result<Self> {
        let old = match path.metadata() {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                return Ok(Self { path, old: None });
            }
            other => other?,
        };
        if !old.is_file() {
            return Err(io::Error::other(Diagnostic::new(msg!(target_is_not_plain))));
        } else if old.permissions().readonly() {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                Diagnostic::new(msg!(target_is_read_only)),
            ));
        } else if matches!(File::open(&path)?.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(io::Error::new(
                io::ErrorKind::ResourceBusy,
                Diagnostic::new(msg!(target_is_locked)),
            ));
        }
        Ok(Self {
            path,
            old: Some(old),
        })
    }

    pub fn exists(&self) -> bool {
        self.old.is_some()
    }
}

/// A complete file under a hidden name. Dropping it removes it.
pub struct Draft<'a> {
    target: &'a Target,
    hidden: TempPath,
    has_right_owner: bool,
}

impl<'a> Draft<'a> {
    pub fn new(
        target: &'a Target,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<Self> {
        let folder = target.path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut has_right_owner = true;
        let hidden = hidden_file(folder, |file| {
            if let Some(old) = &target.old {
                has_right_owner = copy_owner(old, file)?;
                file.set_permissions(old.permissions())?;
            }
            fill(file)?;
            file.sync_all()
        })?;
        Ok(Self {
            target,
            hidden,
            has_right_owner,
        })
    }

    /// Puts it in the target's place.
    pub fn publish(self) -> io::Result<()> {
        if self.has_right_owner {
            self.hidden
                .persist(&self.target.path)
                .map_err(|failure| failure.error)
        } else {
            copy_into(
                File::open(&self.hidden)?,
                File::options().write(true).open(&self.target.path)?,
            )
        }
    }
}

fn under_hidden_name<T>(
    folder: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new()
        .prefix(".regfit-")
        .make_in(folder, make)
}

fn hidden_file(
    folder: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<TempPath> {
    #[cfg(target_os = "linux")]
    if let Some(mut file) = nameless::create(folder) {
        fill(&mut file)?;
        return Ok(under_hidden_name(folder, |path| nameless::link(&file, path))?.into_temp_path());
    }
    let mut file = under_hidden_name(folder, |path| File::create_new(path))?;
    fill(file.as_file_mut())?;
    Ok(file.into_temp_path())
}

/// Whether `new` could be given the owner and group of `old`. Only an administrator can give a file
/// away.
#[cfg(unix)]
fn copy_owner(old: &Metadata, new: &File) -> io::Result<bool> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let made = new.metadata()?;
    Ok((made.uid(), made.gid()) == (old.uid(), old.gid())
        || fchown(new, Some(old.uid()), Some(old.gid())).is_ok())
}

#[cfg(not(unix))]
fn copy_owner(_: &Metadata, _: &File) -> io::Result<bool> {
    Ok(true)
}

/// Rewrites someone else's file where it is. What makes it longer goes first, so that a full disk
/// harms nothing.
fn copy_into(mut new: File, mut old: File) -> io::Result<()> {
    let old_length = old.seek(SeekFrom::End(0))?;
    new.seek(SeekFrom::Start(old_length))?;
    if let Err(cause) = io::copy(&mut new, &mut old) {
        return old.set_len(old_length).and(Err(cause));
    }
    new.rewind()?;
    old.rewind()?;
    io::copy(&mut (&new).take(old_length), &mut old)?;
    old.set_len(new.metadata()?.len())?;
    old.sync_all()
}

/// A file that has no name while it is written, so that not even a killed process leaves it behind.
#[cfg(target_os = "linux")]
mod nameless {
    use std::ffi::CString;
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::Path;

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }

    /// Not every file system can make one.
    pub fn create(folder: &Path) -> Option<File> {
        let file = File::options()
            .write(true)
            .custom_flags(libc::O_TMPFILE)
            .open(folder)
            .ok()?;
        Path::new(&handle(&file)).exists().then_some(file)
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        let from = CString::new(handle(file))?;
        let to = CString::new(path.as_os_str().as_bytes())?;
        // SAFETY: both paths are C strings that outlive the call.
        let status = unsafe {
            libc::linkat(
                libc::AT_FDCWD,
                from.as_ptr(),
                libc::AT_FDCWD,
                to.as_ptr(),
                libc::AT_SYMLINK_FOLLOW,
            )
        };
        if status == 0 {
            Ok(())
        } else {
            Err(io::Error::last_os_error())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copying_into_a_file_makes_it_longer_or_shorter() {
        let folder = tempfile::tempdir().unwrap();
        let [new, old] = ["new", "old"].map(|name| folder.path().join(name));
        fs::write(&old, "12345").unwrap();
        for text in ["abcdefgh", "xy", ""] {
            fs::write(&new, text).unwrap();
            copy_into(
                File::open(&new).unwrap(),
                File::options().write(true).open(&old).unwrap(),
            )
            .unwrap();
            assert_eq!(fs::read_to_string(&old).unwrap(), text);
        }
    }
}
