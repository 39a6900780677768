//! Archives and folders are read, and no way of ending a command costs a file.

mod host;

use std::{
    fs,
    io::{Cursor, Write},
    path::Path,
    process::Output,
};

use host::lucena;

const GAME: &[u8] = b"[White \"A\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";

fn review(folder: &Path, arguments: &str) -> Output {
    let arguments = ["review", "--depth", "1"].into_iter().chain(arguments.split(' '));
    lucena().current_dir(folder).args(arguments).output().unwrap()
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    packer.write_all(bytes).and_then(|()| packer.finish()).unwrap()
}

/// Each has two games, in two parts where the format allows that.
fn archives() -> [(&'static str, Vec<u8>); 4] {
    let mut bzip = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    bzip.write_all(GAME).unwrap();
    let frame =
        ruzstd::encoding::compress_to_vec(GAME, ruzstd::encoding::CompressionLevel::Fastest);
    let skipped = b"\x50\x2a\x4d\x18\x04\0\0\0size";
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["readme.txt", "a.pgn", "__MACOSX/._a.pgn", "b/B.PGN"] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(GAME).unwrap();
    }
    [
        ("a.pgn.gz", gzip(GAME).repeat(2)),
        ("a.pgn.bz2", bzip.finish().unwrap().repeat(2)),
        ("a.pgn.zst", [&skipped[..], &frame].concat().repeat(2)),
        ("a.zip", zip.finish().unwrap().into_inner()),
    ]
}

#[test]
fn archives_and_folders_read_like_the_files_in_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    fs::write(path.join("plain.pgn"), GAME.repeat(2)).unwrap();
    let expected = text(&review(path, "plain.pgn --format pgn").stdout);
    assert_eq!(expected.matches("[White \"A\"]").count(), 2);
    fs::create_dir(path.join("more")).unwrap();
    for (name, bytes) in archives() {
        fs::write(path.join("more").join(name), bytes).unwrap();
        let done = review(path, &format!("more/{name} --format pgn"));
        assert_eq!(text(&done.stdout), expected, "{name}: {}", text(&done.stderr));
    }
    for _ in 0..2 {
        assert!(review(path, ". -o all.pgn").status.success());
        assert_eq!(fs::read_to_string(path.join("all.pgn")).unwrap(), expected.repeat(5));
    }
}

#[test]
fn a_cut_or_swollen_archive_is_named_and_replaces_no_review() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    fs::write(path.join("plain.pgn"), GAME).unwrap();
    assert!(review(path, "plain.pgn -o out.pgn").status.success());
    let before = fs::read(path.join("out.pgn")).unwrap();
    let cut =
        archives().map(|(name, bytes)| (name, bytes[..bytes.len() - 9].to_vec(), "cut short"));
    let swollen = ("b.pgn.gz", gzip(&vec![b'x'; 1 << 20]).repeat(70), "200 times its size");
    for (name, bytes, cause) in cut.into_iter().chain([swollen]) {
        fs::write(path.join(name), bytes).unwrap();
        let done = review(path, &format!("{name} -o out.pgn"));
        let errors = text(&done.stderr);
        assert!(
            !done.status.success() && errors.contains(name) && errors.contains(cause),
            "{errors}"
        );
        assert_eq!(fs::read(path.join("out.pgn")).unwrap(), before);
    }
}

#[cfg(unix)]
mod killed {
    use std::{
        io::{BufRead, BufReader},
        process::{Child, Command},
        thread::sleep,
        time::Duration,
    };

    use super::*;

    fn signal(child: Child, name: &str) -> Output {
        let kill = format!("kill -{name} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        child.wait_with_output().unwrap()
    }

    fn wait_until(is_so: impl Fn() -> bool) {
        assert!((0..60_000).any(|_| is_so() || (sleep(Duration::from_millis(1)), false).1));
    }

    #[test]
    fn a_review_leaves_the_earlier_file_whole_and_its_own_games_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let (path, draft) = (folder.path(), folder.path().join("out.partial-1.json"));
        fs::write(path.join("one.pgn"), GAME).unwrap();
        fs::write(path.join("many.pgn"), GAME.repeat(100_000)).unwrap();
        assert!(review(path, "one.pgn -o out.json").status.success());
        let before = fs::read(path.join("out.json")).unwrap();
        for (name, bytes) in [("KILL", 0), ("KILL", 9000), ("TERM", 1), ("INT", 30_000)] {
            let arguments = ["review", "many.pgn", "--depth", "1", "-o", "out.json"];
            let child = lucena().current_dir(path).args(arguments).spawn().unwrap();
            wait_until(|| draft.metadata().is_ok_and(|it| it.len() >= bytes));
            let errors = text(&signal(child, name).stderr);
            assert_eq!(fs::read(path.join("out.json")).unwrap(), before);
            if name != "KILL" {
                assert!(errors.contains("out.partial-1.json"), "{errors}");
                let games = fs::read_to_string(&draft).unwrap();
                assert!(
                    games.lines().all(|it| serde_json::from_str::<serde_json::Value>(it).is_ok())
                );
            }
            fs::remove_file(&draft).unwrap();
        }
    }

    #[test]
    fn a_game_that_is_being_saved_stays_whole() {
        let folder = tempfile::tempdir().unwrap();
        for milliseconds in [0, 3, 10, 30] {
            let copy = folder.path().join(format!("copy{milliseconds}.pgn"));
            let games = folder.path().join(milliseconds.to_string());
            let mut child =
                lucena().env("LUCENA_GAMES", &games).args(["play", "--elo=600"]).spawn().unwrap();
            let input = format!("e4\n{}", format!("save {}\n", copy.display()).repeat(300));
            child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
            wait_until(|| copy.exists());
            sleep(Duration::from_millis(milliseconds));
            child.kill().and_then(|()| child.wait()).unwrap();
            for file in [copy, games.join("1.pgn")] {
                let saved = fs::read_to_string(file).unwrap();
                assert!(saved.contains("1. e4 ") && saved.ends_with(" *\n\n"), "{saved}");
            }
        }
    }

    #[test]
    fn an_analysis_gives_what_it_has() {
        // A suite's first line shows that the handler is in place.
        let mut child = lucena().args(["analyse", "-", "--time", "0.3"]).spawn().unwrap();
        let suite = format!("{} bm Ra8;\n", host::MATE_IN_ONE).repeat(500);
        child.stdin.as_mut().unwrap().write_all(suite.as_bytes()).unwrap();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        assert!(text(&signal(child, "INT").stdout).contains("Solved "));

        for (format, wanted) in [("text", "Depth "), ("json", "\"lines\":[{\"depth\":")] {
            let child =
                lucena().args(["analyse", "--time", "600", "--format", format]).spawn().unwrap();
            sleep(Duration::from_secs(2));
            let done = signal(child, "INT");
            assert!(
                text(&done.stdout).contains(wanted) && done.status.code() == Some(130),
                "{done:?}"
            );
        }
    }
}
