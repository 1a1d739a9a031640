//! Where paths lead, which files have been read, and which may be written.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use crate::diagnostic::{At, Diagnostic, Result, bail, error, nearest};
use crate::document::Chart;
use crate::expr::Scope;
use crate::syntax::{Expr, ExprKind, Piece};
use crate::table::read::Source;
use crate::table::write::Csv;

/// What a verb asks to have written.
pub enum Contents {
    Bytes(Vec<u8>),
    Csv(Csv),
    /// As SVG or PNG, by the path's extension.
    Chart(Chart),
}

/// A file that was read.
pub struct Input {
    /// As the script named it.
    pub name: String,
    pub path: PathBuf,
    stamp: Option<(u64, SystemTime)>,
    checksum: OnceLock<String>,
}

#[derive(Default)]
pub struct Files {
    /// Each read, in order.
    pub inputs: Vec<Arc<Input>>,
    /// Paths typed on the command line, which start from the working directory.
    pub typed: Vec<String>,
    /// Each path as it was written, and where it led.
    pub resolved: indexmap::IndexMap<String, PathBuf>,
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
    Some((metadata.len(), metadata.modified().ok()?))
}

impl Input {
    /// SHA-256. It is worked out only for a report, so the file may have changed since.
    pub fn checksum(&self) -> &str {
        self.checksum.get_or_init(|| {
            let is_unchanged = self.stamp.is_some() && self.stamp == stamp(&self.path);
            let sum = is_unchanged.then(|| sha256(&self.path).ok()).flatten();
            sum.unwrap_or_else(|| "unknown: the file has changed since it was read".to_string())
        })
    }
}

fn sha256(path: &Path) -> std::io::Result<String> {
    let (mut reader, mut hasher) = (BufReader::with_capacity(1 << 18, File::open(path)?), Sha256::new());
    while let bytes @ [_, ..] = reader.fill_buf()? {
        hasher.update(bytes);
        let length = bytes.len();
        reader.consume(length);
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

impl Files {
    /// Where the path that `expr` gave starts from: the script's folder, unless it was typed on the command line.
    pub fn base<'a>(&self, expr: &Expr, name: &str, folder: &'a Path) -> &'a Path {
        let is_written_out =
            matches!(&expr.bare().kind, ExprKind::Text(pieces) if !matches!(pieces.first(), Some(Piece::Hole(_))));
        let is_typed = self.typed.iter().any(|typed| !typed.is_empty() && Path::new(name).starts_with(typed));
        if is_typed && !is_written_out { Path::new("") } else { folder }
    }

    pub fn resolve(&mut self, name: &str, folder: &Path) -> PathBuf {
        let path = folder.join(name);
        self.resolved.insert(name.to_string(), path.clone());
        path
    }

    pub fn read(&mut self, name: &str, folder: &Path) -> Result<Source> {
        let path = self.resolve(name, folder);
        let source = Source::open(&path).map_err(|cause| unreadable(name, &path, &cause))?;
        let (path, stamp) = (Self::identity(&path), stamp(&path));
        let known = self.inputs.iter().rfind(|input| input.path == path && input.stamp == stamp).cloned();
        self.inputs.push(
            known.unwrap_or_else(|| Arc::new(Input { name: name.to_string(), path, stamp, checksum: OnceLock::new() })),
        );
        Ok(source)
    }

    /// The one name of a file, which may not exist yet.
    pub fn identity(path: &Path) -> PathBuf {
        let mut identity = PathBuf::new();
        for component in std::path::absolute(path).as_deref().unwrap_or(path).components() {
            match component {
                Component::ParentDir => drop(identity.pop()),
                other => identity.push(other),
            }
            identity = identity.canonicalize().unwrap_or(identity);
        }
        identity
    }

    pub fn check_writable(&self, path: &Path) -> Result<()> {
        let identity = Self::identity(path);
        if self.inputs.iter().any(|input| input.path == identity) {
            bail!("{} was read by this script, so the script may not overwrite it", path.display(); "write to another name");
        }
        Ok(())
    }

    /// A path to write to. A value put into it becomes part of one name, and can't lead to another folder.
    pub fn output(&mut self, expr: &Expr, scope: &Scope, extensions: &[&str]) -> Result<PathBuf> {
        let as_part = |value: &str| match value.replace(|c: char| c.is_control() || "/\\:*?\"<>|".contains(c), "_") {
            part if part.trim_matches(['.', ' ']).is_empty() => "_".repeat(part.len().max(1)),
            part => part,
        };
        let name = match &expr.bare().kind {
            ExprKind::Text(pieces) => scope.interpolate(pieces, as_part)?,
            _ => {
                let name = scope.evaluate(expr)?.text().at(expr.span)?.to_string();
                if !self.typed.contains(&name) && Path::new(&name).components().any(|part| part == Component::ParentDir)
                {
                    return Err(error!("the path \"{name}\" comes from a value, and leads out of its folder"; "write the folder in quotes, and the value in braces: \"../out/{{name}}.html\"").at(expr.span));
                }
                name
            }
        };
        let path = self.resolve(&name, self.base(expr, &name, scope.folder));
        Self::check_extension(&path, extensions).and_then(|()| self.check_writable(&path)).at(expr.span)?;
        Ok(path)
    }

    pub fn extension(path: &Path) -> String {
        path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    pub fn check_extension(path: &Path, extensions: &[&str]) -> Result<()> {
        if !extensions.contains(&Self::extension(path).as_str()) {
            bail!("the name {} doesn't say which format to write", path.display(); "end it in .{}", extensions.join(", ."));
        }
        Ok(())
    }
}

fn unreadable(name: &str, path: &Path, cause: &std::io::Error) -> Diagnostic {
    if cause.kind() != std::io::ErrorKind::NotFound {
        return error!("\"{name}\" can't be read: {cause}");
    }
    let full = Files::identity(path);
    let siblings = full.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    let mut siblings: Vec<String> =
        siblings.take(5000).map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    siblings.sort_unstable();
    let error = error!("there is no file \"{name}\"");
    match nearest(&full.file_name().unwrap_or_default().to_string_lossy(), &siblings) {
        Some(near) => error.hint(format!("did you mean \"{}\"?", Path::new(name).with_file_name(near).display())),
        None => error.hint(
            "a path in a script starts from the script's folder; one that you type starts from the working directory",
        ),
    }
}
