//! What a path stands for: a file, the members of an archive, the files of a folder, or a pipe.

use std::{
    cmp::Ordering,
    ffi::OsStr,
    fmt,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicU64},
};

use walkdir::WalkDir;

use crate::{
    Draft, PACKED_EXTENSIONS, Stream,
    unpack::{Counted, unpack_within_limit},
    zip_member::ZipMember,
};

/// One stream of bytes that can be opened.
pub struct Input {
    name: String,
    stored_bytes: Option<u64>,
    origin: Origin,
}

enum Origin {
    StandardInput,
    File(PathBuf),
    Member(PathBuf, Box<ZipMember>),
    /// Its error is given when it is opened, so that the inputs after it are still read.
    Unreadable(io::Error),
}

/// An [`Input`] that is being read.
#[non_exhaustive]
pub struct OpenInput {
    /// Its bytes, unpacked.
    pub stream: Stream,
    /// How many of its [stored bytes](Input::stored_bytes) have been read so far.
    pub bytes_read: Arc<AtomicU64>,
}

impl Input {
    /// The program's standard input.
    pub fn standard_input() -> Self {
        Self { name: "standard input".into(), stored_bytes: None, origin: Origin::StandardInput }
    }

    /// All that `path` stands for, with `2` before `10`. From a folder or a zip archive it takes
    /// the files with one of `extensions`, packed or not. Links are followed.
    ///
    /// If no file has that name, `*` and `?` in it are wildcards. Shells on Windows do not expand them.
    ///
    /// # Errors
    /// If `path` does not exist. Any other error comes from [`Self::open`].
    pub fn list(path: &Path, extensions: &[&str]) -> io::Result<Vec<Self>> {
        let mut inputs = Vec::new();
        for path in expand_wildcards(path) {
            inputs.extend(Self::list_one(&path, extensions)?);
        }
        Ok(inputs)
    }

    fn list_one(path: &Path, extensions: &[&str]) -> io::Result<Vec<Self>> {
        let is_wanted =
            |name: &Path| !is_hidden(name) && has_extension(&unpacked_name(name), extensions);
        if !fs::metadata(path)?.is_dir() {
            return Ok(Self::in_file(path, is_wanted));
        }
        let is_listed = |file: &Path| {
            let is_zip = has_extension(file, &["zip"]) && !is_hidden(file);
            (is_wanted(file) || is_zip) && !Draft::is_visible_draft(file)
        };
        let walk = WalkDir::new(path)
            .follow_links(true)
            .sort_by(|a, b| natural_order(a.file_name(), b.file_name()));
        let mut inputs = Vec::new();
        for entry in walk {
            match entry {
                Ok(file) if file.file_type().is_file() && is_listed(file.path()) => {
                    inputs.extend(Self::in_file(file.path(), is_wanted));
                }
                Ok(_) => {}
                // A link back to a folder above leads to nothing new.
                Err(error) if error.loop_ancestor().is_some() => {}
                Err(error) => {
                    let place = error.path().unwrap_or(path).to_owned();
                    if place.is_dir() || is_listed(&place) {
                        inputs.extend(
                            error.into_io_error().map(|cause| Self::unreadable(&place, cause)),
                        );
                    }
                }
            }
        }
        Ok(inputs)
    }

    fn in_file(path: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<Self> {
        let name = path.display().to_string();
        let stored_bytes =
            fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
        // Opening a named pipe would wait for its writer.
        let members =
            if stored_bytes.is_some() { ZipMember::list(path, is_wanted) } else { Ok(None) };
        let of_member = |member: ZipMember| Self {
            name: format!("{name}: {}", member.name),
            stored_bytes: Some(member.stored_bytes()),
            origin: Origin::Member(path.into(), Box::new(member)),
        };
        match members {
            Ok(Some(members)) => members.into_iter().map(of_member).collect(),
            Ok(None) => vec![Self { name, stored_bytes, origin: Origin::File(path.into()) }],
            Err(cause) => vec![Self::unreadable(path, cause)],
        }
    }

    fn unreadable(path: &Path, cause: io::Error) -> Self {
        Self {
            name: path.display().to_string(),
            stored_bytes: Some(0),
            origin: Origin::Unreadable(cause),
        }
    }

    /// What to call it in messages, such as `games.zip: may.pgn`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its size before unpacking. That of a pipe is unknown.
    pub fn stored_bytes(&self) -> Option<u64> {
        self.stored_bytes
    }

    /// The regular file that holds it, if one does.
    pub fn file(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) | Origin::Member(path, _) => {
                self.stored_bytes.map(|_| path.as_path())
            }
            Origin::StandardInput | Origin::Unreadable(_) => None,
        }
    }

    /// Whether it is [`Self::standard_input`].
    pub fn is_standard_input(&self) -> bool {
        matches!(self.origin, Origin::StandardInput)
    }

    /// Whether its name, without any `.gz` or the like, has one of these extensions.
    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        has_extension(&unpacked_name(Path::new(&self.name)), extensions)
    }

    /// Starts to read it.
    ///
    /// # Errors
    /// If it cannot be opened.
    pub fn open(&self) -> io::Result<OpenInput> {
        let (bytes_read, stream): (_, Stream) = match &self.origin {
            Origin::StandardInput => {
                let pipe = Counted::new(io::stdin());
                (pipe.bytes_read(), Box::new(pipe))
            }
            Origin::File(path) => {
                let file = Counted::new(File::open(path)?);
                (file.bytes_read(), Box::new(file))
            }
            Origin::Member(path, member) => {
                let archive = Counted::new(File::open(path)?);
                (archive.bytes_read(), Box::new(member.open(archive)?))
            }
            Origin::Unreadable(cause) => {
                let described = || io::Error::new(cause.kind(), cause.to_string());
                return Err(cause
                    .raw_os_error()
                    .map_or_else(described, io::Error::from_raw_os_error));
            }
        };
        Ok(OpenInput { stream: unpack_within_limit(Arc::clone(&bytes_read), stream)?, bytes_read })
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name).finish()
    }
}

/// Whether `path` ends with one of `extensions`, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|other| own.eq_ignore_ascii_case(other)))
}

fn unpacked_name(path: &Path) -> PathBuf {
    if has_extension(path, &PACKED_EXTENSIONS) { path.with_extension("") } else { path.into() }
}

/// A Mac puts a hidden file with the same extension beside each real one.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// The paths that match `pattern`. If it exists, or nothing matches, it is left as it is.
fn expand_wildcards(pattern: &Path) -> Vec<PathBuf> {
    let options = glob::MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let text = pattern.to_str().filter(|text| text.contains(['*', '?']) && !pattern.exists());
    // On Windows, square brackets are ordinary letters.
    let found = text.and_then(|text| glob::glob_with(&text.replace('[', "[[]"), options).ok());
    let mut paths: Vec<_> = found.into_iter().flatten().flatten().collect();
    paths.retain(|path| !Draft::is_visible_draft(path));
    paths.sort_by(|a, b| natural_order(a.as_os_str(), b.as_os_str()));
    if paths.is_empty() { vec![pattern.into()] } else { paths }
}

/// `2` comes before `10`.
fn natural_order(a: &OsStr, b: &OsStr) -> Ordering {
    natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()).then_with(|| a.cmp(b))
}
