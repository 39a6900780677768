//! The JSON of Lichess and Chess.com.

use expect_test::expect;
use lucena_pgn::{Games, is_games_json};
use serde_json::{Value, json};

use crate::tidy;

fn lichess_game() -> Value {
    json!({
        "id": "abcd1234", "rated": true, "variant": "standard", "speed": "blitz", "perf": "blitz",
        "createdAt": 1_736_067_845_000_u64, "status": "mate", "winner": "black",
        "players": {
            "white": { "user": { "name": "Ann \"}{\"", "id": "ann" }, "rating": 1500 },
            "black": { "aiLevel": 3 }
        },
        "moves": "f3 e5 g4 Qh4#", "clocks": [18003, 18003, 17051, 17740],
        "clock": { "initial": 180, "increment": 0, "totalTime": 180 }
    })
}

const PGN: &str =
    "[White \"Ann\"]\n[Result \"0-1\"]\n\n1. f3 {[%clk 0:02:58.1]} e5 2. g4 Qh4# 0-1\n";

fn chess_com_game() -> Value {
    json!({ "url": "https://example.org/1", "pgn": PGN, "rules": "chess", "white": { "rating": 900 } })
}

#[test]
fn a_game_from_lichess_gets_the_tags_and_clocks_of_its_pgn() {
    expect![[r#"
        [Event "rated blitz game"]
        [Site "https://lichess.org/abcd1234"]
        [Date "2025.01.05"]
        [Round "-"]
        [White "Ann \"}{\""]
        [Black "lichess AI level 3"]
        [Result "0-1"]
        [GameId "abcd1234"]
        [Termination "Normal"]
        [TimeControl "180+0"]
        [UTCDate "2025.01.05"]
        [UTCTime "09:04:05"]
        [Variant "Standard"]
        [WhiteElo "1500"]

        1. f3 { [%clk 0:03:00] } 1... e5 { [%clk 0:03:00] } 2. g4 { [%clk 0:02:51] }
        2... Qh4# { [%clk 0:02:57] } 0-1

    "#]]
    .assert_eq(&tidy(lichess_game().to_string()).concat());
}

#[test]
fn every_arrangement_of_games_reads_alike() {
    for (game, alone) in
        [(chess_com_game(), tidy(PGN)), (lichess_game(), tidy(lichess_game().to_string()))]
    {
        let month = json!({ "games": [game, game] });
        let half_month = json!({ "games": [game] });
        for text in [
            format!("{game}\n{game}\n"),
            format!("\u{feff}{game}\r\n\r\n{game}"),
            format!("{month}"),
            format!("{month:#}"),
            format!("{:#}", month["games"]),
            format!("{half_month}{{\"games\":[]}}\n{half_month}"),
        ] {
            assert!(is_games_json(text.as_bytes()), "{text}");
            assert_eq!(tidy(&text), [&alone[..], &alone[..]].concat(), "{text}");
        }
    }
}

#[test]
fn a_damaged_game_costs_no_other_and_names_its_line() {
    let whole = chess_com_game().to_string();
    let lines = [
        &whole[..60],
        r#"{"id":"a","players":{"white":{},"#,
        r#"{"rules":"bughouse"}"#,
        r#"{"pgn":"[White \"A\"]\n\n1. e4 e5 2. Ke3 d6"}"#,
        r#"{"players":{"white":{},"black":{}}}"#,
        r#"{"variant":"atomic","players":{"white":{},"black":{}},"moves":"e4"}"#,
        r#"{"pgn":7}"#,
        &whole,
    ];
    let mut outcomes = tidy(lines.join("\n"));
    assert_eq!(outcomes.pop(), tidy(PGN).pop());
    expect![[r#"
        line 1: the JSON stops inside a game, so it may be cut short
        line 2: the JSON stops inside a game, so it may be cut short
        line 3: the variant 'bughouse' is not supported
        line 4: 2. Ke3: illegal in this position
        line 5: it has no moves; export it with moves=true
        line 6: the variant 'atomic' is not supported
        line 7: bad JSON: invalid type: integer `7`, expected a string at line 1 column 8 of the game"#]].assert_eq(&outcomes.join("\n"));
}

#[test]
fn other_json_is_refused_and_a_comment_is_not_json() {
    let other = br#"{"number":1,"tags":{"White":"Ann"},"moves":[]}"#;
    assert!(!is_games_json(other));
    let error = Games::new(&other[..]).unwrap().next().unwrap().unwrap_err();
    assert!(error.to_string().contains("not games from Lichess or Chess.com"));
    assert!(tidy("{\"Best by test\": Fischer} 1. e4 *")[0].contains("1. e4"));
}
