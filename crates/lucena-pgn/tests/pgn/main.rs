//! PGN as people really have it.

mod clocks;
mod damage;
mod dates;
mod json;

use expect_test::expect;
use lucena_pgn::{BadGame, Games, Record};

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, BadGame>> {
    Games::new(bytes.as_ref()).unwrap().map(Result::unwrap).collect()
}

/// Each game written again, or its error.
fn tidy(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let write = |game: Result<Record, BadGame>| {
        game.map_or_else(|bad| bad.to_string(), |game| game.to_string())
    };
    read(bytes).into_iter().map(write).collect()
}

const CLEAN: &str = r#"[Event "Café"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "Weiß"]
[Black "?"]
[Result "1-0"]

1. e4 e5 2. Nf3 Nc6 3. Bc4 $1 { très bien } 3... Nf6 4. O-O Nxe4 1-0

[Event "Two"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "1/2-1/2"]

1. d4 d5 1/2-1/2

"#;

#[test]
fn every_way_of_saving_reads_like_the_clean_file() {
    assert_eq!(tidy(CLEAN).concat(), CLEAN);
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    for (name, bytes) in [
        ("marked UTF-8", marked.clone().into_bytes()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ("Latin-1", CLEAN.chars().map(|letter| letter as u8).collect()),
        ("Control-Z", format!("{CLEAN}\x1a").into_bytes()),
    ] {
        assert_eq!(tidy(bytes).concat(), CLEAN, "{name}");
    }
}

#[test]
fn every_way_of_typing_reads_like_the_clean_file() {
    for (clean, untidy) in [
        ("\n", "\r"),
        ("\n", " "),
        ("\n\n", "\n"),
        ("\n", "\n\n\t"),
        (" N", "\u{a0}N"),
        (
            "[Event",
            "Club night, 1st round (1. board)\n[draft]\n1. Round one\n%escaped [x\n\u{feff}[Event",
        ),
        ("1-0\n\n[", "1-0 on time\n-----\n["),
        ("\"Weiß\"", "“Weiß”"),
        ("\"Weiß\"", "Weiß"),
        ("\"Weiß\"]", "\"Weiß]"),
        (". ", "."),
        (". ", " "),
        ("3... ", "3. … "),
        ("e4 e5 2.", "e4, e5, 2."),
        (" $1 ", "!"),
        (" $1 ", "$1"),
        (" $1 ", " $1. "),
        (" $1 ", "!. "),
        ("1. e4 e5 2. Nf3", "1) e4 e5 2) Nf3"),
        ("{ très bien }", "; très bien\n"),
        ("{ très bien }", "{très\n\nbien}{}"),
        ("O-O", "0-0"),
        ("Nf3 Nc6", "Ngf3 Nb8-c6"),
        ("Nf3 Nc6", "g1f3 ♞c6"),
        ("d5 1/2-1/2", "d5 ½–½"),
        ("d5 1/2-1/2", "d5"),
        ("Nxe4 1-0", "Nxe4"),
        ("Nxe4 1-0", "Nxe4 1 - 0"),
        ("Nxe4 1-0", "Nxe4 +:-"),
        ("Nxe4 1-0", "Nxe4#1-0."),
        ("[Event", "Games with 1. e4 e5\n1. Smith - Jones 1-0\n[Event"),
        ("[Result \"1-0\"]", ""),
        ("[Round \"?\"]", ""),
        ("[White", "[white"),
        ("\"Café\"", "Café"),
        ("Nf3 Nc6", "♘\u{fe0f}f3 \u{200e}Nc\u{ad}6\u{2060}"),
        (
            "Nf3 Nc6 3. Bc4 $1 { très bien } 3... Nf6 4. O-O Nx",
            "Sf3 Sc6 3. Lc4! {très bien} Sf6 4. 0-0 S:",
        ),
        (
            "Nf3 Nc6 3. Bc4 $1 { très bien } 3... Nf6 4. O-O Nx",
            "Кf3 Кс6 3. Сc4! {très bien} Кf6 4. 0-0 Кх",
        ),
    ] {
        assert_eq!(tidy(CLEAN.replace(clean, untidy)).concat(), CLEAN, "{clean:?} as {untidy:?}");
    }
}

#[test]
fn games_need_neither_tags_nor_results() {
    let lengths =
        |text| read(text).into_iter().map(|game| game.unwrap().moves().count()).collect::<Vec<_>>();
    assert_eq!(lengths("1. e4 e5 2. Nf3\n\n1.d4 d5 *\ne4 c5 Nf3 d6 0-1\n1.\nc4"), [3, 2, 4, 1]);
    assert_eq!(lengths("[Event \"a\"]\n[Event \"b\"]\n*\n[Event \"c\"]"), [0, 0, 0]);
    assert_eq!(lengths("1. {best} d4 d5 *\n[Result \"0-0\"]\n0-0\n"), [2, 0]);
    assert_eq!(
        lengths("[A-B \"c\"][FEN \"4k3/8/8/8/8/8/8/4K2R b\"] 0... Kd8 1. Rh3 {} 1... Kc8"),
        [3]
    );
    for unreadable in ["1.Xf3 d5 2.g3 *", "So it went d4 d5 1-0"] {
        assert!(read(unreadable)[0].is_err());
    }
    assert_eq!(
        lengths("Game 1: 1. e4 e5\nGame 2: 1. d4\n*\nA - B, 1990 1. Sf3 d5 2. g3"),
        [2, 1, 3]
    );
    assert_eq!(
        lengths(
            "1. e4 e5 and Black resigns.\n1. d4 d6 2. d5 Kd7 3. a3 e5 4. dxe6 e.p.+ Kxe6 5. Qd5† ‡"
        ),
        [2, 9]
    );
    assert_eq!(lengths("[Variant Odds Chess]\n[fen 4k3/8/8/8/8/8/4P3/4K3 w]\n1. Kd2"), [1]);
    assert_eq!(lengths("Round 1. The e4 opening: 1. e4 e5 [Diagram 1]\n2. Nf3 Nc6 1-0"), [4]);
    assert_eq!(lengths("[SetUp 1] [FEN\t4k3/8/8/8/8/8/4P3/4K3 w]\n1. Kd2"), [1]);
    assert_eq!(lengths("It covers the Sicilian, 1. e4 c5 2. Nf3 d6, in depth.\n1. e4"), [1]);
    assert_eq!(lengths("Dear all,\na3 is the room for Tuesday.\n").len(), 0);
}

#[test]
fn notes_variations_and_odd_tags_are_kept() {
    let text = r#"[Event "The "Big" \"Open\""] [Site "C:\games\"]
        {Before.} 1. e4!? (1. d4 {a smile :) [%clk
        0:03:00]} d5 (1... -- 2. c4 ±) ) {after} (1. c4 N) 1... e5 ; no } here
        2. Nf3+- ({just words}) *
        {The end.}"#;
    expect![[r#"
        [Event "The \"Big\" \"Open\""]
        [Site "C:\\games\\"]
        [Date "????.??.??"]
        [Round "?"]
        [White "?"]
        [Black "?"]
        [Result "*"]

        { Before. } 1. e4 $5 ( 1. d4 { a smile :) [%clk 0:03:00] } 1... d5 ( 1... --
        2. c4 $16 ) ) { after } ( 1. c4 $146 ) 1... e5 { no ) here } 2. Nf3 $18 { just
        words } { The end. } *

    "#]]
    .assert_eq(&tidy(text).concat());
    assert_eq!(tidy(tidy(text).concat()), tidy(text));
}

#[test]
fn set_up_games_get_the_tags_that_other_programs_need() {
    let promotions = "[FEN \"8/PP3k2/8/8/3p4/8/K3P2p/8 w\"]\n1. b8N h1(R) 2. e4 dxe3 e.p. 3. a7a8q";
    let shuffled = "[FEN \"nqrnbkrb/pppppppp/8/8/8/8/PPPPPPPP/NQRNBKRB w GCgc -\"]\n1. O-O f8g8";
    expect![[r#"
        [Event "?"]
        [Site "?"]
        [Date "????.??.??"]
        [Round "?"]
        [White "?"]
        [Black "?"]
        [Result "*"]
        [FEN "8/PP3k2/8/8/3p4/8/K3P2p/8 w - - 0 1"]
        [SetUp "1"]

        1. b8=N h1=R 2. e4 dxe3 3. a8=Q *

        [Event "?"]
        [Site "?"]
        [Date "????.??.??"]
        [Round "?"]
        [White "?"]
        [Black "?"]
        [Result "*"]
        [FEN "nqrnbkrb/pppppppp/8/8/8/8/PPPPPPPP/NQRNBKRB w KQkq - 0 1"]
        [SetUp "1"]
        [Variant "Chess960"]

        1. O-O O-O *

    "#]]
    .assert_eq(&tidy(format!("{promotions}\n{shuffled}")).concat());
}

#[test]
fn a_bad_game_is_named_and_the_next_is_read() {
    let nested = format!("1. e4 {}", "(1. d4 ".repeat(201));
    let long = "Nf3 Nf6 Ng1 Ng8\n".repeat(5001);
    let wordy = format!("1. e4 {{{}}}", "word\n".repeat(1 << 19));
    let one_line = format!("1. e4\n{{{}}}", "x".repeat(2 << 20));
    let tagged = "[Note \"x\"]".repeat(1001);
    let errors = [
        "1. e4 e5 2. Ke3 Nf6 1-0",
        "1. e4 e5 2. Xf3 *",
        "1. d4 d5 2. Nf3 e6 3. Nd2 *",
        "1. e4 f5 2. Qh5+ -- 3. Qxe8 *",
        "1. e4 (1. d4 *",
        "1. e4 e5 2. Nf3* Nc6 3. Bb5",
        "1. e4 e5 {good 2. Nf3 Nc6 is {fine} 3. Bc4 Bc5 *",
        "[Variant \"Crazyhouse\"]\n1. e4 *",
        "[FEN \"8/8 w\"]\n1. e4 *",
        &nested,
        &long,
        &wordy,
        &one_line,
        &tagged,
    ]
    .map(|game| {
        let games = tidy(format!("[Event \"Bad\"]\n{game}\n\n{CLEAN}"));
        assert_eq!(games[1..].concat(), CLEAN);
        games[0].clone() + "\n"
    });
    expect![[r#"
        line 2: 2. Ke3: illegal in this position
        line 2: 2. Xf3: not a move
        line 2: 3. Nd2: ambiguous: more than one move fits
        line 2: 2... --: illegal in this position
        line 2: a variation at move 1 is not closed with )
        line 2: moves follow the result
        line 2: the comment after 1... e5 is not closed with }; then move 3 comes after 1... e5
        line 3: the variant 'Crazyhouse' is not supported
        line 3: bad FEN '8/8 w': the board has 2 ranks, not 8
        line 2: variations are nested beyond the limit of 200
        line 5002: it is longer than the limit of 20000 half-moves
        line 2: it is longer than the limit of 2 MiB
        line 3: a line is longer than the limit of 2 MiB
        line 2: it has more than the limit of 1000 tags
    "#]]
    .assert_eq(&errors.concat());
}

#[test]
fn a_doubtful_reading_is_never_silent() {
    let verdicts = [
        "1. e4 e5 2. Cf3 Re7",
        "1. e4 e5 2. Re2",
        "1. g3 g6 2. Fg2 Fg7 3. Hf3",
        "1. e4 e5 2. Cf3 Cc6 3. Rd2 Cf6",
        "[FEN \"4k3/8/8/8/8/8/8/4K2R w\"] 1. Rf1",
        "1. Nf3 Nf6 2. Ke4 {both} 1-0",
        "1. e3 e6 2. Se2",
        "1. e4 e5 2. Qh5 Black resigns. 2... Nc6",
        "1. e4 e5 2. Nf3 {oops 2... Nc6",
        "2. Nf3 Nc6",
    ]
    .map(|text| match read(text).remove(0) {
        Ok(game) => format!(
            "{} {:?}\n",
            game.to_string().trim_end().lines().last().unwrap(),
            game.warnings()
        ),
        Err(bad) => format!("{bad}\n"),
    });
    expect![[r#"
        1. e4 e5 2. Nf3 Ke7 * []
        line 1: the moves are one game in French and another in Finnish; choose with --language
        1. g3 g6 2. Bg2 Bg7 3. Nf3 * []
        line 1: 3. Rd2: illegal in this position
        1. Rf1 * ["line 1: read in English, but in French the moves are another game; choose with --language"]
        1. Nf3 Nf6 { Illegal: 2. Ke4 } { both } 1-0 ["line 1: the last move is left out: 2. Ke4: illegal in this position"]
        line 1: the moves are one game in German and another in Czech; choose with --language
        line 1: moves follow the words that end the game
        1. e4 e5 2. Nf3 { oops } 2... Nc6 * ["line 1: the comment after 2. Nf3 is not closed with }"]
        1. Nf3 Nc6 * ["line 1: it starts at move 2 with no FEN, so moves may be missing"]
    "#]].assert_eq(&verdicts.concat());
    let games = Games::new(&b"1. e3 e6 2. Se2"[..]).unwrap().in_language("CS".parse().unwrap());
    assert!(games.flatten().flatten().any(|game| game.to_string().contains("2. Be2")));
}

#[test]
fn legacy_encodings_are_told_apart() {
    for (encoding, name, remark) in [
        (encoding_rs::WINDOWS_1251, "Чигорин, Михаил", "Обычное начало партии."),
        (encoding_rs::WINDOWS_1250, "Dvořák, Jiří", "Černý měl hrát královským pěšcem."),
        (encoding_rs::WINDOWS_1250, "Świercz, Michał", "błąd"),
        (encoding_rs::WINDOWS_1252, "Lagrève", "très bien"),
        (encoding_rs::WINDOWS_1252, "Hübner, Robert", "Weiß steht später schön."),
    ] {
        let text = format!("[White \"{name}\"]\n\n1. e4 {{{remark}}} *");
        let game = read(encoding.encode(&text).0).remove(0).unwrap();
        assert_eq!(
            (game.tag("White"), &*game.main_line().plies[0].comments[0]),
            (Some(name), remark)
        );
        assert!(game.warnings()[0].contains(encoding.name()), "{:?}", game.warnings());
    }
}

#[test]
fn a_guess_is_reported_once_and_uses_later_games_too() {
    let filler = "[White \"Ann\"]\n1. e4 *\n".repeat(1000);
    let text = format!("{filler}[White \"Paweł\"]\n*\n{filler}[White \"Żółć, Łukasz\"]\n*");
    let games: Vec<_> =
        read(encoding_rs::WINDOWS_1250.encode(&text).0).into_iter().flatten().collect();
    assert_eq!(games[1000].tag("White"), Some("Paweł"));
    assert_eq!(games.iter().flat_map(Record::warnings).count(), 1);
}

#[test]
fn a_named_encoding_replaces_the_guess_and_leaves_utf8_alone() {
    let whites = |bytes: &[u8], label: &str| {
        let games = Games::with_encoding(bytes, Some(label.parse().unwrap())).unwrap();
        let games: Vec<_> = games.flatten().flatten().collect();
        assert!(games.iter().all(|game| game.warnings().is_empty()));
        games.iter().map(|game| game.tag("White").unwrap().to_owned()).collect::<Vec<_>>()
    };
    let mixed = b"[White \"\xe8\"]\n*\n[White \"\xc3\xa8\"]\n*";
    assert_eq!(whites(mixed, "windows-1250"), ["č", "è"]);
    assert_eq!(whites(mixed, "latin1"), ["è", "è"]);
    let unmarked: Vec<_> = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(whites(&unmarked, "UTF-16LE"), ["Weiß", "?"]);
    assert!(Games::new(&unmarked[..]).unwrap_err().to_string().contains("--encoding utf-16le"));
    assert!("klingon".parse::<lucena_pgn::Encoding>().is_err());
}

#[test]
fn a_game_at_the_limits_is_read() {
    let nested = format!("1. e4 {}{}", "(1. d4 ".repeat(200), ")".repeat(200));
    assert_eq!(tidy(nested)[0].matches("d4").count(), 200);
    assert_eq!(read("Nf3 Nf6 Ng1 Ng8 ".repeat(5000)).remove(0).unwrap().moves().count(), 20_000);
}

#[test]
fn what_is_not_text_is_refused() {
    for (bytes, cause) in [
        (&b"\x1f\x8b\x08\x00"[..], "compressed"),
        (b"PK\x03\x04", "compressed"),
        (b"\0\0\0\x01", "not text"),
    ] {
        assert!(Games::new(bytes).err().unwrap().to_string().contains(cause));
    }
}

#[test]
fn damage_never_panics_and_what_is_read_can_be_read_again() {
    let mut random = fastrand::Rng::with_seed(1);
    let signs: Vec<_> = "{}()[];\"\\%$*.-!?\n 019eNé…½".chars().collect();
    for _ in 0..3000 {
        let mut text: Vec<_> = CLEAN.chars().collect();
        for _ in 0..random.usize(1..5) {
            let at = random.usize(..text.len());
            text.splice(at..at + random.usize(..2), random.choice(&signs).copied());
        }
        let text: String = text.into_iter().collect();
        for game in read(&text).into_iter().flatten() {
            let again =
                read(game.to_string()).remove(0).unwrap_or_else(|bad| panic!("{bad} in\n{game}"));
            assert!(again.moves().eq(game.moves()), "{text}");
        }
    }
}
