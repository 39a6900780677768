//! `--output` replaces a file only if nothing in it would be lost.

mod host;

use std::{fs, path::PathBuf};

const OLD: &str = "[White \"Oldham\"]\n[Black \"Ann\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
const NEW: &str =
    "[White \"Ann\"]\n[Black \"Newman\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";

/// It starts with `old.pgn` and `new.pgn`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("old.pgn", OLD);
        folder.write("new.pgn", NEW);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// The error is what the command printed.
    fn run(&self, arguments: &str) -> Result<(), String> {
        let depth = if arguments.contains("--depth") { "" } else { " --depth 3" };
        let mut command = host::lucena();
        command.current_dir(self.0.path()).env("LUCENA_CACHE", self.path(".cache"));
        let done = command.args(format!("{arguments}{depth}").split(' ')).output().unwrap();
        if done.status.success() {
            Ok(())
        } else {
            Err(String::from_utf8_lossy(&done.stderr).into())
        }
    }

    #[track_caller]
    fn assert_kept(&self, name: &str, arguments: &str) -> String {
        let before = self.read(name);
        let error = self.run(&format!("{arguments} -o {name}")).expect_err(name);
        assert!(error.contains("--force"), "{error}");
        assert_eq!(self.read(name), before);
        error
    }
}

#[test]
fn a_review_is_replaced_by_one_of_the_same_games_or_more_and_by_nothing_else() {
    let folder = Folder::new();
    for name in ["r.pgn", "r.json", "r.html", "r.txt"] {
        folder.run(&format!("review old.pgn --depth 1 -o {name}")).unwrap();
        folder.run(&format!("review new.pgn old.pgn -o {name}")).unwrap();
        let error = folder.assert_kept(name, "review new.pgn");
        let draft = name.replace('.', ".partial-1.");
        assert!(error.contains(&draft) && folder.read(&draft).contains("Newman"), "{error}");
        folder.assert_kept(name, "puzzles new.pgn old.pgn --format pgn");
        folder.assert_kept(name, "insights new.pgn old.pgn --format json");
        folder.run(&format!("review new.pgn --force -o {name}")).unwrap();
        assert!(!folder.read(name).contains("Oldham"));
    }
}

#[test]
fn a_review_in_the_folder_that_is_read_keeps_its_games() {
    let folder = Folder::new();
    folder.run("review old.pgn -o all.pgn").unwrap();
    fs::remove_file(folder.path("old.pgn")).unwrap();
    assert!(
        folder.assert_kept("all.pgn", "review .").contains("the game Oldham - Ann would be lost")
    );
}

#[test]
fn what_a_person_added_is_kept() {
    let folder = Folder::new();
    for (name, from, to) in [
        ("comment.pgn", "1. f3", "1. f3 {Why?}"),
        ("glyph.pgn", "1. f3", "1. f3 $13"),
        ("variation.pgn", "1. f3", "1. f3 (1. a4)"),
        ("tag.pgn", "[Event \"?\"]", "[Event \"Club\"]"),
        ("reason.pgn", "mate", "a silly mate"),
        ("prose.pgn", "[Event", "My worst game\n\n[Event"),
        ("word.txt", "blunder:", "blunder (tired):"),
        ("line.json", "\n", "\nTo do\n"),
    ] {
        folder.run(&format!("review old.pgn -o {name}")).unwrap();
        let written = folder.read(name);
        assert!(written.contains(from), "{written}");
        folder.write(name, &written.replacen(from, to, 1));
        folder.assert_kept(name, "review old.pgn");
    }
    // Here the note is in the input too.
    folder.write("old.pgn", &OLD.replace("f3", "f3 {Why? Tired.}"));
    folder.run("review old.pgn -o comment.pgn").unwrap();

    for name in ["shopping.txt", "notes.json", "page.html", "notes.pgn"] {
        folder.write(name, "Eggs\n");
        folder.assert_kept(name, "review old.pgn");
    }
}

#[test]
fn insights_and_puzzles_are_renewed_as_games_come() {
    let folder = Folder::new();
    // No other move comes near this mate, so it is a puzzle at any depth.
    let moves = "1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Nd7 5. Qe2 Ngf6 6. Nd6# 1-0";
    folder.write("old.pgn", &format!("[White \"Bo\"]\n[Black \"Oldham\"]\n\n{moves}\n"));
    for (command, name) in
        [("insights", "i.txt"), ("insights", "i.html"), ("puzzles", "p.csv"), ("puzzles", "p.pgn")]
    {
        folder.run(&format!("{command} old.pgn --player Oldham --player Ann -o {name}")).unwrap();
        folder
            .run(&format!("{command} old.pgn new.pgn --player Oldham --player Ann -o {name}"))
            .unwrap();
        folder.assert_kept(name, &format!("{command} new.pgn --player Newman"));
    }
}

#[test]
fn a_kind_of_file_that_we_do_not_write_is_refused() {
    let folder = Folder::new();
    for output in ["r.pdf", "r.docx --format text", "r.pgn.gz", "r.pgn.gz --format pgn", "r.csv"] {
        let error = folder.run(&format!("review old.pgn -o {output}")).unwrap_err();
        assert!(error.contains("cannot write a ."), "{error}");
    }
    folder.run("review old.pgn -o r.1 --format json").unwrap();
    folder.run("review old.pgn -o r").unwrap();
}

#[test]
fn pgn_output_copies_bad_games_and_prose() {
    let folder = Folder::new();
    let bad = "[White \"Bad\"]\n\n1. d4 d5 2. Ke3 {my note} e6 *";
    folder.write(
        "club.pgn",
        &format!("Club night\n\n{OLD}Board two\n\n{bad}\n\n{NEW}See you next week\n"),
    );
    for _ in 0..2 {
        let error = folder.run("review club.pgn -o r.pgn").unwrap_err();
        assert!(error.contains("Ke3") && !error.contains("--force"), "{error}");
    }
    let written = folder.read("r.pgn");
    let places = ["Club night", "Oldham", "Board two", bad, "Newman", "See you next week"]
        .map(|part| written.find(part));
    assert!(places[0].is_some() && places.is_sorted(), "{written}");
}
