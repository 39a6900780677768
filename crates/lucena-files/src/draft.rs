//! Writing a file so that a crash leaves the old file or the new one, and never a part of either.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use tempfile::{Builder, NamedTempFile};

const PARTIAL_MARK: &str = ".partial-";

/// Creates or replaces a file in one step, and waits until it is on the disk.
///
/// # Errors
/// If it cannot be written. An earlier file is then unchanged.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = Draft::new(path)?;
    draft.write_all(bytes)?;
    draft.commit()
}

/// A file that is written under a temporary name, and gets its real name from [`Draft::commit`].
/// Dropping it deletes it.
#[derive(Debug)]
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// Starts a hidden draft beside `path`.
    ///
    /// # Errors
    /// If `path` could not be written, or is not a regular file.
    pub fn new(path: &Path) -> io::Result<Self> {
        Self::create(path, |folder, _| Builder::new().make_in(folder, create_new))
    }

    /// Starts a draft that a person may want if the work is interrupted. That of `review.pgn` is
    /// `review.partial-1.pgn`, or has the next free number.
    ///
    /// # Errors
    /// If `path` could not be written, or is not a regular file.
    pub fn visible(path: &Path) -> io::Result<Self> {
        Self::create(path, |folder, target| {
            let name = (1..u32::MAX)
                .map(|number| partial_name(target, number))
                .find(|name| folder.join(name).symlink_metadata().is_err())
                .unwrap_or_default();
            Builder::new().prefix(&name).rand_bytes(0).make_in(folder, create_new)
        })
    }

    /// Whether `path` has the name of a [visible](Self::visible) draft.
    pub fn is_visible_draft(path: &Path) -> bool {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        stem.rsplit_once(PARTIAL_MARK).is_some_and(|(_, number)| number.parse::<u32>().is_ok())
    }

    fn create(
        path: &Path,
        make: impl FnOnce(&Path, &Path) -> io::Result<NamedTempFile>,
    ) -> io::Result<Self> {
        // A rename would replace a link, a device or a read-only file, where writing would not.
        let target = match fs::read_link(path) {
            Ok(link) => fs::canonicalize(path).unwrap_or_else(|_| path.with_file_name(link)),
            Err(_) => path.to_owned(),
        };
        let permissions = match fs::metadata(&target) {
            Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a regular file")),
            Ok(old) => {
                File::options().write(true).open(&target).map(|_| Some(old.permissions()))?
            }
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let file = make(folder_of(&target), &target)?;
        if let Some(permissions) = permissions {
            file.as_file().set_permissions(permissions)?;
        }
        Ok(Self { file, target })
    }

    /// Where the draft is now.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// The open file.
    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Waits until the draft is on the disk, and gives it its real name.
    ///
    /// # Errors
    /// If either step fails. An earlier file is then unchanged.
    pub fn commit(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist(&self.target)?;
        // This makes the new name last too. Not every system can sync a folder.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Leaves the draft under its temporary name, and returns that.
    pub fn keep(mut self) -> PathBuf {
        self.file.disable_cleanup(true);
        self.target.with_file_name(self.path().file_name().unwrap_or_default())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_file().flush()
    }
}

/// Unlike `tempfile`'s own files, this has the permissions that any new file has.
fn create_new(path: &Path) -> io::Result<File> {
    File::create_new(path)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn partial_name(target: &Path, number: u32) -> OsString {
    let mut name = target.file_stem().unwrap_or_default().to_owned();
    name.push(format!("{PARTIAL_MARK}{number}"));
    PathBuf::from(name).with_added_extension(target.extension().unwrap_or_default()).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stays_until_the_commit_and_no_draft_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.txt");
        write_whole(&path, b"old").unwrap();
        let mut dropped = Draft::new(&path).unwrap();
        dropped.write_all(b"dropped").unwrap();
        drop(dropped);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        write_whole(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn visible_drafts_are_numbered_and_can_be_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("review.pgn");
        for name in ["review.partial-1.pgn", "review.partial-2.pgn"] {
            let kept = Draft::visible(&path).unwrap().keep();
            assert!(kept.ends_with(name) && kept.exists() && Draft::is_visible_draft(&kept));
        }
        assert!(!path.exists() && !Draft::is_visible_draft(&path));
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_followed_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("file", &link).unwrap();
        write_whole(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}
