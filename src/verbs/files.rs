//! Where paths lead, which files have been read, and which may be written.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{Claims, Inputs};
use crate::diagnostic::{At, Diagnostic, Result, bail, error, nearest};
use crate::document::Chart;
use crate::expr::Scope;
use crate::message::{Message, msg};
use crate::syntax::{Command, Expr, ExprKind, Piece};
use crate::table::provenance::Input;
use crate::table::read::Source;
use crate::table::write::{Csv, Parquet, Xlsx};

/// Links in a row that are followed before they count as a loop.
const LINKS: usize = 40;

/// What a verb asks to have written.
pub enum Contents {
    Bytes(Vec<u8>),
    Csv(Csv),
    Xlsx(Xlsx),
    Parquet(Box<Parquet>),
    /// As SVG or PNG, by the path's extension.
    Chart(Chart),
}

/// What a run knows of the file system.
#[derive(Default)]
pub struct Files {
    pub inputs: Inputs,
    pub claims: Claims,
    /// Paths typed on the command line, which start from the working directory.
    pub typed: indexmap::IndexSet<String>,
    /// Each path as it was written, and where it led.
    pub resolved: indexmap::IndexMap<String, PathBuf>,
}

impl Files {
    /// Where the path that `expr` gave starts from: the script's folder, unless it was typed on the
    /// command line.
    pub fn base<'a>(&self, expr: &Expr, name: &str, folder: &'a Path) -> &'a Path {
        let is_written_out = match &expr.bare().kind {
            ExprKind::Text(pieces) => !matches!(pieces.first(), Some(Piece::Hole(_))),
            _ => false,
        };
        let is_typed = self
            .typed
            .iter()
            .any(|typed| !typed.is_empty() && Path::new(name).starts_with(typed));
        if is_typed && !is_written_out {
            Path::new("")
        } else {
            folder
        }
    }

    /// Where a path leads from a folder. It is remembered, for a script that is saved elsewhere.
    pub fn resolve(&mut self, name: &str, folder: &Path) -> PathBuf {
        let path = folder.join(name);
        self.resolved.insert(name.to_string(), path.clone());
        path
    }

    /// Opens a file, which from then on is an input of the run.
    pub fn read(&mut self, name: &str, folder: &Path) -> Result<(Source, Arc<Input>)> {
        let path = self.resolve(name, folder);
        self.inputs
            .open(name, &path)
            .map_err(|cause| unreadable(name, &path, &cause))
    }

    /// The one name of a file, which may not exist yet.
    pub fn identity(path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| {
            follow(std::path::absolute(path).as_deref().unwrap_or(path), &mut {
                LINKS
            })
        })
    }

    /// Refuses to overwrite an input.
    pub fn check_writable(&self, path: &Path) -> Result<()> {
        if self.inputs.contains(path) {
            bail!(input_is_not_overwritten, path = path.display());
        }
        Ok(())
    }

    /// The `file` option of a command that writes one.
    pub fn destination(command: &Command) -> Option<&Expr> {
        let given =
            super::options::arrange_command(super::find(&command.verb.text)?, command).ok()?;
        given
            .into_iter()
            .find(|(param, _)| param.name == "file")
            .map(|(_, value)| value)
    }

    /// A path to write to. A value put into it becomes part of one name, and can't lead to another
    /// folder.
    pub fn output(&mut self, expr: &Expr, scope: &Scope, extensions: &[&str]) -> Result<PathBuf> {
        let as_part = |value: &str| match value
            .replace(|c: char| c.is_control() || "/\\:*?\"<>|".contains(c), "_")
        {
            part if part.trim_matches(['.', ' ']).is_empty() => "_".repeat(part.len().max(1)),
            part => part,
        };
        let name = match &expr.bare().kind {
            ExprKind::Text(pieces) => scope.interpolate(pieces, as_part)?,
            _ => {
                let name = scope.evaluate(expr)?.text().at(expr.span)?.to_string();
                if !self.typed.contains(&name)
                    && Path::new(&name)
                        .components()
                        .any(|part| part == Component::ParentDir)
                {
                    return Err(error!(path_comes_from_value, name).at(expr.span));
                }
                name
            }
        };
        let path = self.resolve(&name, self.base(expr, &name, scope.folder));
        Self::check_extension(&path, extensions)
            .and_then(|()| self.check_writable(&path))
            .at(expr.span)?;
        Ok(path)
    }

    /// In lower case, and empty if there is none.
    pub fn extension(path: &Path) -> String {
        path.extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
    }

    /// Refuses a path that ends in none of these.
    pub fn check_extension(path: &Path, extensions: &[&str]) -> Result<()> {
        if !extensions.contains(&Self::extension(path).as_str()) {
            bail!(
                name_does_not_say,
                path = path.display(),
                extensions = extensions.join(", .")
            );
        }
        Ok(())
    }
}

/// Where an absolute path leads, through links whose targets may not exist yet.
fn follow(path: &Path, links_left: &mut usize) -> PathBuf {
    let mut reached = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(reached.pop()),
            other => reached.push(other),
        }
        if let Ok(real) = reached.canonicalize() {
            reached = real;
        } else if *links_left > 0
            && let Ok(target) = reached.read_link()
        {
            *links_left -= 1;
            reached.pop();
            reached = follow(&reached.join(target), links_left);
        }
    }
    reached
}

/// Why the operating system refused. A rare cause stays in the system's own words.
pub fn system_cause(cause: &std::io::Error) -> Message {
    use std::io::ErrorKind::*;
    let ours = cause
        .get_ref()
        .and_then(|inner| inner.downcast_ref::<Diagnostic>());
    if let Some(diagnostic) = ours {
        return diagnostic.message.clone();
    }
    let Some(code) = cause.raw_os_error().map(i64::from) else {
        return Message::plain(cause.to_string());
    };
    match cause.kind() {
        NotFound => msg!(system_not_found, code),
        PermissionDenied => msg!(system_permission_denied, code),
        IsADirectory => msg!(system_is_folder, code),
        NotADirectory => msg!(system_is_no_folder, code),
        AlreadyExists => msg!(system_file_exists, code),
        StorageFull => msg!(system_disk_full, code),
        QuotaExceeded => msg!(system_quota_exceeded, code),
        FileTooLarge => msg!(system_file_too_large, code),
        ReadOnlyFilesystem => msg!(system_read_only, code),
        _ => Message::plain(cause.to_string()),
    }
}

fn unreadable(name: &str, path: &Path, cause: &std::io::Error) -> Diagnostic {
    if cause.kind() != std::io::ErrorKind::NotFound {
        return error!(file_cannot_be_read, name, cause = system_cause(cause));
    }
    let full = Files::identity(path);
    let siblings = full
        .parent()
        .and_then(|folder| folder.read_dir().ok())
        .into_iter()
        .flatten()
        .flatten();
    let mut siblings: Vec<String> = siblings
        .take(5000)
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect();
    siblings.sort_unstable();
    let error = error!(no_file, name);
    match nearest(
        &full.file_name().unwrap_or_default().to_string_lossy(),
        &siblings,
    ) {
        Some(near) => error.hint(msg!(
            did_you_mean_file,
            near = Path::new(name).with_file_name(near).display()
        )),
        None => error.hint(msg!(path_script_starts_from)),
    }
}
