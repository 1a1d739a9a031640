//! Files are written whole or not at all.

mod draft;
#[cfg(unix)]
mod signals;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use regfit::diagnostic::{Diagnostic, Result};
use regfit::message::msg;
use regfit::render::chart::{self, scene::Scene};
use regfit::verbs::{Contents, Files, system_cause};
use regfit::watch;

use self::draft::{Draft, Target};

/// Writes what a verb asked for.
pub fn write_contents(path: &Path, contents: &Contents, files: &Files) -> Result<()> {
    match contents {
        Contents::Bytes(bytes) => write(path, files, |file| file.write_all(bytes)),
        Contents::Csv(csv) => write(path, files, |file| csv.write_to(file)),
        Contents::Xlsx(xlsx) => write(path, files, |file| xlsx.write_to(file.try_clone()?)),
        Contents::Parquet(parquet) => write(path, files, |file| parquet.write_to(file)),
        Contents::Chart(plot) => {
            let scene = Scene::new(plot, true);
            let bytes = if Files::extension(path) == "png" {
                chart::png(&scene)?
            } else {
                chart::svg(&scene).into_bytes()
            };
            write(path, files, |file| file.write_all(&bytes))
        }
    }
}

/// Writes one file.
pub fn write(
    path: &Path,
    files: &Files,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<()> {
    let target = target(path, files)?;
    #[cfg(unix)]
    let _held = signals::hold();
    let draft = Draft::new(&target, fill).map_err(explain(path))?;
    watch::check()?;
    draft.publish().map_err(explain(path))
}

/// Writes all of these files, or leaves all as they were.
pub fn write_together(contents: &[(PathBuf, Vec<u8>)], files: &Files) -> Result<()> {
    let targets = contents
        .iter()
        .map(|(path, _)| target(path, files))
        .collect::<Result<Vec<_>>>()?;
    #[cfg(unix)]
    let _held = signals::hold();
    let mut drafts = Vec::new();
    for (target, (path, bytes)) in targets.iter().zip(contents) {
        drafts.push(Draft::new(target, |file| file.write_all(bytes)).map_err(explain(path))?);
        watch::check()?;
    }
    let mut replaced = Vec::new();
    for ((draft, target), (path, _)) in drafts.into_iter().zip(&targets).zip(contents) {
        let is_last = replaced.len() + 1 == targets.len();
        let old = (target.exists() && !is_last)
            .then(|| fs::read(&target.path))
            .transpose();
        match old.and_then(|old| draft.publish().map(|()| old)) {
            Ok(old) => replaced.push((target, old)),
            Err(cause) => {
                for ((target, old), (path, _)) in replaced.into_iter().zip(contents) {
                    restore(target, old).map_err(|cause| {
                        Diagnostic::new(msg!(
                            file_cannot_be_restored,
                            path = path.display(),
                            cause = system_cause(&cause)
                        ))
                    })?;
                }
                return Err(explain(path)(cause));
            }
        }
    }
    Ok(())
}

fn restore(target: &Target, old: Option<Vec<u8>>) -> io::Result<()> {
    match old {
        Some(bytes) => Draft::new(target, |file| file.write_all(&bytes))?.publish(),
        None => fs::remove_file(&target.path),
    }
}

fn target(path: &Path, files: &Files) -> Result<Target> {
    files.check_writable(path)?;
    // Through any link, so that the link stays a link.
    Target::new(Files::identity(path)).map_err(explain(path))
}

fn explain(path: &Path) -> impl FnOnce(io::Error) -> Diagnostic {
    move |cause| {
        if let Err(interruption) = watch::check() {
            return interruption;
        }
        let hint = match cause.kind() {
            io::ErrorKind::StorageFull
            | io::ErrorKind::QuotaExceeded
            | io::ErrorKind::FileTooLarge => {
                msg!(free_some_space)
            }
            io::ErrorKind::PermissionDenied | io::ErrorKind::ResourceBusy => {
                msg!(close_other_program)
            }
            _ => msg!(write_to_another_name),
        };
        Diagnostic::new(msg!(
            file_cannot_be_written,
            path = path.display(),
            cause = system_cause(&cause)
        ))
        .hint(hint)
    }
}
