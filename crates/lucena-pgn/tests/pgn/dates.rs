//! Dates and times of day.

use std::time::Duration;

use lucena_pgn::Date;

use crate::read;

#[test]
fn dates_are_read_as_people_write_them() {
    for (expected, spellings) in [
        ("2024.09.05", &["2024.09.05", "2024.9.5", "2024-09-05T18:00", "2024/9/5", "20240905"][..]),
        ("2024.09.05", &["5.9.2024", "5 Sep 2024", "September 5th, 2024"]),
        ("2024.09.25", &["25/09/2024", "9/25/2024"]),
        ("2024.09.??", &["2024.09.??", "2024.09.00", "Sep 2024", "2024-09"]),
        ("2024.??.??", &["2024.??.??", "2024", "05/09/2024", "2024.13.05"]),
    ] {
        for text in spellings {
            assert_eq!(Date::read(text).expect(text).to_string(), expected, "{text}");
        }
    }
    for unknown in ["????.??.??", "", "0000.00.00", "5.9.24", "last week"] {
        assert_eq!(Date::read(unknown), None, "{unknown}");
    }
}

#[test]
fn dates_compare_in_the_order_of_time() {
    let dates = ["31.12.2023", "2024.??.??", "2024.9.5", "2024.09.10", "2024.10.05"];
    assert!(dates.map(|text| Date::read(text).unwrap()).is_sorted_by(|a, b| a < b));
    assert_eq!(Date::read("Sep 2024").unwrap().iso_8601(), "2024-09");
    assert_eq!(Date::from_unix_seconds(1_709_251_199), Date::read("2024.02.29"));
}

#[test]
fn a_game_has_the_date_and_time_of_its_best_tags() {
    let text = "[Date \"????.??.??\"][EventDate \"2020.01.02\"][UTCTime \"9:05:01\"] *";
    let game = read(text).remove(0).unwrap();
    assert_eq!(game.date(), Date::read("2020.01.02"));
    assert_eq!(game.start_time(), Some(Duration::from_secs(9 * 3600 + 5 * 60 + 1)));
}
