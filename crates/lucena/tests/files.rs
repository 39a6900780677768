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

/// White's name in each game that is reviewed, and the errors.
fn whites(folder: &Path, input: &str) -> (Vec<String>, String) {
    let done = review(folder, &format!("{input} --format json"));
    let white = |line: &str| {
        let game: serde_json::Value = serde_json::from_str(line).unwrap();
        game["tags"]["White"].as_str().unwrap().to_owned()
    };
    (text(&done.stdout).lines().map(white).collect(), text(&done.stderr))
}

fn game_of(white: &str) -> Vec<u8> {
    format!("[White \"{white}\"]\n\n1. e4 *\n").into_bytes()
}

#[test]
fn wildcards_are_expanded_without_a_shell() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["[a]10", "[a]2", "a3"] {
        let game = format!("[White \"{name}\"]\n1. e4 *");
        fs::write(folder.path().join(format!("{name}.pgn")), game).unwrap();
    }
    assert_eq!(whites(folder.path(), "[a]*.pgn").0, ["[a]2", "[a]10"]);
    assert_eq!(whites(folder.path(), "a?.pgn").0, ["a3"]);
    assert!(text(&review(folder.path(), "b*.pgn").stderr).contains("cannot read b*.pgn"));
}

#[test]
fn a_folder_is_read_in_natural_order_past_broken_archives_and_other_json() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["b10", "b9"] {
        zip.start_file(format!("{name}.pgn.gz"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&gzip(&game_of(name))).unwrap();
    }
    let site = br#"{"games":[{"pgn":"[White \"site\"]\n\n1. d4 *","rules":"chess"}]}"#;
    for (name, bytes) in [
        ("1.pgn", game_of("1")),
        ("10.pgn", game_of("10")),
        ("2.pgn", game_of("2")),
        ("3.zip", b"PK\x03\x04 and no more".to_vec()),
        ("a.pgn.xz", XZ.to_vec()),
        ("b.zip", zip.finish().unwrap().into_inner()),
        ("c.pgn.zst", zstd_with_largest_window(&game_of("long"))),
        ("d.json", site.to_vec()),
        ("package.json", b"{\"name\": \"x\"}".to_vec()),
    ] {
        fs::write(path.join(name), bytes).unwrap();
    }
    let (names, errors) = whites(path, ".");
    assert_eq!(names, ["1", "2", "10", "xz", "b9", "b10", "long", "site"], "{errors}");
    assert!(
        errors.contains("3.zip: the archive is cut short") && !errors.contains("package"),
        "{errors}"
    );
}

/// `game_of("xz")`, as `xz` packs it.
const XZ: &[u8] =
    b"\xfd\x37\x7a\x58\x5a\x00\x00\x04\xe6\xd6\xb4\x46\x02\x00\x21\x01\x16\x00\x00\x00\
    \x74\x2f\xe5\xa3\x01\x00\x15\x5b\x57\x68\x69\x74\x65\x20\x22\x78\x7a\x22\x5d\x0a\
    \x0a\x31\x2e\x20\x65\x34\x20\x2a\x0a\x00\x00\x00\xee\x04\x5b\x74\x94\xb0\xc7\x18\
    \x00\x01\x2e\x16\x56\x09\x55\xdf\x1f\xb6\xf3\x7d\x01\x00\x00\x00\x00\x04\x59\x5a";

/// One frame with one raw block, and the window of `zstd --long=31`.
fn zstd_with_largest_window(bytes: &[u8]) -> Vec<u8> {
    let block_header = (bytes.len() as u32 * 8 + 1).to_le_bytes();
    [&[0x28, 0xb5, 0x2f, 0xfd, 0, (31 - 10) * 8], &block_header[..3], bytes].concat()
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_read_and_a_loop_of_links_ends() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    for name in ["a", "b"] {
        fs::create_dir(path.join(name)).unwrap();
        fs::write(path.join(name).join("games.pgn"), game_of(name)).unwrap();
    }
    std::os::unix::fs::symlink("../b", path.join("a/more")).unwrap();
    std::os::unix::fs::symlink("../a", path.join("b/back")).unwrap();
    assert_eq!(whites(path, "a"), (vec!["a".into(), "b".into()], String::new()));
}

#[test]
fn an_encoding_is_guessed_aloud_or_named() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), b"[White \"Pawe\xb3\"]\n\n1. e4 *").unwrap();
    assert!(whites(folder.path(), "a.pgn").1.contains("--encoding"));
    assert_eq!(
        whites(folder.path(), "a.pgn --encoding windows-1250"),
        (vec!["Paweł".into()], String::new())
    );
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
        let path = folder.path();
        let draft = path.join("out.partial-1.json");
        fs::write(path.join("one.pgn"), GAME).unwrap();
        fs::write(path.join("many.pgn"), GAME.repeat(100_000)).unwrap();
        assert!(review(path, "one.pgn -o out.json").status.success());
        let before = fs::read(path.join("out.json")).unwrap();
        for (name, bytes) in [("KILL", 0), ("KILL", 9000), ("TERM", 1), ("INT", 30_000)] {
            let arguments = ["review", "many.pgn", "--depth", "1", "-o", "out.json"];
            let child = lucena().current_dir(path).args(arguments).spawn().unwrap();
            wait_until(|| draft.metadata().is_ok_and(|file| file.len() >= bytes));
            let errors = text(&signal(child, name).stderr);
            assert_eq!(fs::read(path.join("out.json")).unwrap(), before);
            if name != "KILL" {
                assert!(errors.contains("out.partial-1.json"), "{errors}");
                let games = fs::read_to_string(&draft).unwrap();
                assert!(
                    games
                        .lines()
                        .all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok())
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
