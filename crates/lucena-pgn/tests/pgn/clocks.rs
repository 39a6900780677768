//! Clocks and time controls.

use lucena_pgn::{Record, Speed};

use crate::read;

fn game(time_control: &str, comments: &[&str]) -> Record {
    let moves = ["Nf3", "Nf6", "Ng1", "Ng8"].into_iter().cycle().zip(comments);
    let moves: Vec<_> = moves.map(|(mv, comment)| format!("{mv} {{{comment}}}")).collect();
    read(format!("[TimeControl \"{time_control}\"]\n1. {} *", moves.join(" "))).remove(0).unwrap()
}

/// In seconds, with `-` for none.
fn clocks(game: &Record) -> String {
    let clocks = game.clocks().into_iter();
    let seconds =
        clocks.map(|clock| clock.map_or("-".into(), |left| left.as_secs_f64().to_string()));
    seconds.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_time_left_is_read_in_every_form() {
    let cases: &[(&str, &[&str], &str)] = &[
        ("180", &["[%clk 0:02:58.5]", "fine", "[%eval 0.2] [%clk 170]"], "178.5 - 170"),
        ("180+2", &["[%clk 3:00]", "[%clk 1:30]"], "180 90"),
        ("5400+30", &["[%clk 1:30]", "[%clk 0:58]"], "5400 3480"),
        ("90+30", &["[%clk 1:30]", "[%clk 0:58]"], "5400 3480"),
        ("?", &["[%clk 1:30]", "[%clk 0:58]"], "5400 3480"),
        ("?", &["[%clk 4:59]", "[%clk 0:58]"], "299 58"),
        ("5400+30", &["[%clk 89:50]", "[%clk 1:30]"], "5390 90"),
        ("5400+30", &["[%clk 1:29:50]", "[%clk 1:30]"], "5390 90"),
        ("180+0", &["[%emt 0:00:10]", "[%emt 0:00:02]", "[%emt 0:02:45]"], "170 178 5"),
        ("180+2", &["", "[%clk 0:01:00]", "[%emt 0:10]", "[%emt 0:10]"], "- 60 174 52"),
        ("2/100:50+1", &["[%emt 10]"; 5], "90 90 130 130 121"),
        ("2/100", &["[%emt 10]"; 5], "90 90 180 180 170"),
        ("?", &["[%emt 0:00:10]", "[%emt 0:00:02]"], "- -"),
        ("300", &["4:58", "4:50", "0:09"], "298 290 9"),
        ("5400", &["1:29:58", "", "", "(1:02:00)"], "5398 - - 3720"),
        ("300", &["0:02", "0:10", "4:50"], "298 290 8"),
        ("300", &["we began at 14:30", "14:35"], "- -"),
        ("1/259200", &["[%clk 0:12:04.5]", "[%clk 0:00:09]"], "- -"),
        ("3 days per move", &["[%clk 0:12:04]"], "-"),
        ("-", &["[%clk 71:59:00]", "[%clk 0:00:09]"], "- -"),
        ("1e99", &["[%clk 1e99]", "[%clk -5]", "[%emt inf]"], "- - -"),
    ];
    for (time_control, comments, expected) in cases {
        assert_eq!(&clocks(&game(time_control, comments)), expected, "{time_control} {comments:?}");
    }
}

#[test]
fn a_time_in_brackets_is_no_variation() {
    let game = read("[TimeControl \"300\"]\n1. e4 (0:02) e5 (0:10) *").remove(0).unwrap();
    assert_eq!(clocks(&game), "298 290");
    assert!(game.warnings().is_empty());
}

#[test]
fn time_controls_are_read_as_people_write_them() {
    for (tag, clock, base, increment, speed) in [
        ("60+1", "", 60, 1, Speed::Bullet),
        ("120+2", "", 120, 2, Speed::Blitz),
        ("600", "", 600, 0, Speed::Rapid),
        ("40/5400+30:1800+30", "", 5400, 30, Speed::Classical),
        ("90+30", "", 5400, 30, Speed::Classical),
        ("90+30", "[%clk 0:01:30]", 90, 30, Speed::Rapid),
        ("10", "[%clk 0:09:58]", 600, 0, Speed::Rapid),
        ("90 min + 30 sec", "", 5400, 30, Speed::Classical),
        ("G/45", "", 2700, 0, Speed::Classical),
        ("3|0", "", 180, 0, Speed::Blitz),
        ("1/86400", "", 86400, 0, Speed::Correspondence),
    ] {
        let game = game(tag, &[clock]);
        let control = game.time_control().expect(tag);
        assert_eq!(control.base().as_secs(), base, "{tag}");
        assert_eq!(control.increment().as_secs(), increment, "{tag}");
        assert_eq!(game.speed(), Some(speed), "{tag}");
    }
    for unknown in ["-", "?", "", "fast"] {
        assert_eq!(game(unknown, &[""]).time_control(), None);
    }
}
