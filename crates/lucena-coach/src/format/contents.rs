//! What a file of results holds, in order to tell whether replacing it would lose anything.
//!
//! What counts is the games, puzzles and players that it covers, and all that a person has written
//! in it. Lucena's own verdicts do not count, since a new review gives them again.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, BufRead, BufReader, Cursor, Read},
    rc::Rc,
};

use lucena_pgn::{Games, Line, Record, Section};

use super::{annotate, drills, html, insights, puzzles, text, tree};
use crate::GameId;

const SAMPLE_BYTES: u64 = 4096;
/// How each report about one player starts, and what to call it.
const REPORTS: [(&str, &str); 3] =
    [(insights::TITLE, "insights"), (tree::TITLE, "openings"), (drills::TITLE, "drills")];
const SEAL_START: &str = "Written by Lucena. Checksum: ";

/// The last line of a text file. It shows later whether someone has edited the file.
#[derive(Clone, Debug, Default)]
pub struct TextSeal(crc32fast::Hasher);

impl TextSeal {
    /// Takes in the next part of the text.
    pub fn add(&mut self, text: &[u8]) {
        self.0.update(text);
    }

    /// The line to write after all the text.
    pub fn line(&self) -> String {
        format!("{SEAL_START}{:08x}\n", self.0.clone().finalize())
    }
}

/// The things in one file that are worth keeping.
#[derive(Debug, Default)]
pub struct Contents {
    /// A hash of each, with its place in the file and what to call it.
    things: HashMap<u64, (usize, Rc<str>)>,
    /// The hashes of the lines of an unedited text. They may be lost, but they show that the lines
    /// of an edited text are kept.
    replaceable: HashSet<u64>,
    is_foreign: bool,
}

/// The fields that tell what a line of our JSON is about.
#[derive(serde::Deserialize)]
struct Subject {
    number: Option<u64>,
    id: Option<String>,
    player: Option<String>,
    color: Option<String>,
}

impl Contents {
    /// Reads a file in any format.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn read(mut file: impl Read + Send) -> io::Result<Self> {
        let mut sample = Vec::new();
        file.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample)?;
        let start = String::from_utf8_lossy(&sample).into_owned();
        let whole = BufReader::new(Cursor::new(sample).chain(file));
        let is_json = ["{\"number\":", "{\"player\":", "{\"id\":", "{\"color\":"]
            .iter()
            .any(|key| start.starts_with(key));
        let is_text = REPORTS.iter().any(|(title, _)| start.starts_with(title))
            || text::is_start_of_review(&start);
        let mut contents = Self::default();
        if html::is_start_of_viewer(&start) {
            contents.add_page(whole)?;
        } else if is_text || start.starts_with(SEAL_START) {
            contents.add_text(whole)?;
        } else if is_json || start.starts_with(puzzles::COLUMNS[0]) {
            for (number, line) in (1..).zip(whole.split(b'\n')) {
                contents.add_data(number, &line?);
            }
        } else if !start.is_empty() {
            contents.is_foreign = !contents.add_pgn(whole).unwrap_or(false);
        }
        Ok(contents)
    }

    /// Whether it is not Lucena's output, or has a game that Lucena did not write.
    pub fn is_foreign(&self) -> bool {
        self.is_foreign
    }

    /// The first thing in it that `other` lacks, such as `the game Ann - Bo`.
    pub fn first_missing_from(&self, other: &Self) -> Option<String> {
        if self.is_foreign {
            return Some("what Lucena did not write".into());
        }
        let missing = self.things.iter().filter(|(hash, _)| {
            !other.things.contains_key(hash) && !other.replaceable.contains(hash)
        });
        missing.map(|(_, thing)| thing).min().map(|(_, name)| name.to_string())
    }

    fn add(&mut self, thing: impl Hash, name: &Rc<str>) {
        let place = self.things.len();
        self.things.entry(hash(thing)).or_insert_with(|| (place, Rc::clone(name)));
    }

    fn add_report(&mut self, kind: &str, player: &str) {
        self.add((kind, player), &format!("the {kind} for {player}").into());
    }

    fn add_literal(&mut self, number: u64, line: &[u8]) {
        if !line.trim_ascii().is_empty() {
            self.add(line.trim_ascii(), &format!("line {number}").into());
        }
    }

    /// A line of JSON or CSV.
    fn add_data(&mut self, number: u64, line: &[u8]) {
        match serde_json::from_slice(line) {
            Ok(Subject { player: Some(player), color, .. }) => {
                self.add_report(if color.is_some() { "openings" } else { "insights" }, &player);
            }
            Ok(Subject { id: Some(id), color: Some(_), .. }) => {
                self.add(&id, &format!("drill {id}").into());
            }
            Ok(Subject { id: Some(id), number: Some(game), .. }) => {
                self.add(id, &format!("game {game}").into());
            }
            Ok(Subject { id: Some(id), .. }) => self.add(&id, &format!("puzzle {id}").into()),
            _ => self.add_literal(number, line),
        }
    }

    fn add_page(&mut self, page: impl BufRead) -> io::Result<()> {
        let mut is_past_viewer = false;
        for (number, line) in (1..).zip(page.split(b'\n')) {
            let line = line?;
            match html::data_in(&line) {
                Some(json) => {
                    is_past_viewer = true;
                    self.add_data(number, json);
                }
                None if is_past_viewer => self.add_literal(number, &line),
                None => {}
            }
        }
        Ok(())
    }

    /// In an unedited text only the titles count. Otherwise every line does.
    fn add_text(&mut self, file: impl BufRead) -> io::Result<()> {
        let mut seal = TextSeal::default();
        let mut is_sealed = false;
        let mut titles: HashMap<u64, u64> = HashMap::new();
        let mut all_lines = Self::default();
        for (number, bytes) in (1..).zip(file.split(b'\n')) {
            let bytes = bytes?;
            let line = String::from_utf8_lossy(&bytes);
            is_sealed = line == seal.line().trim_end();
            seal.add(&bytes);
            seal.add(b"\n");
            let report = |(title, kind): (&str, &'static str)| {
                Some((kind, line.strip_prefix(title)?.rsplit_once(':')?.0))
            };
            if let Some((kind, player)) = REPORTS.into_iter().find_map(report) {
                self.add_report(kind, player);
            } else if let Some(title) = text::title_in(&line) {
                // Games may share a title, so the second with that title is another thing.
                let copies = titles.entry(hash(title)).or_default();
                *copies += 1;
                self.add((title, *copies), &format!("the game {title}").into());
            }
            if !line.starts_with(SEAL_START) {
                all_lines.add_literal(number, &bytes);
            }
        }
        if is_sealed {
            self.replaceable = all_lines.things.into_keys().collect();
        } else {
            self.things.extend(all_lines.things);
        }
        Ok(())
    }

    /// Returns whether there are games, and Lucena wrote all that can be read.
    fn add_pgn(&mut self, file: impl Read + Send) -> io::Result<bool> {
        let mut has_games = false;
        for section in Games::new(file)?.sections() {
            let (text, name) = match section? {
                Section::Game(record) if annotate::is_reviewed(&record) => {
                    self.add_game(&record);
                    has_games = true;
                    continue;
                }
                Section::Game(_) => return Ok(false),
                Section::BadGame(bad) => (bad.text, format!("the game at line {}", bad.line)),
                Section::Prose(text) => (text, "the text between the games".into()),
            };
            let name = name.into();
            for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
                self.add(line, &name);
            }
        }
        Ok(has_games)
    }

    fn add_game(&mut self, record: &Record) {
        let id = hash(GameId::of(record));
        let [white, black] = ["White", "Black"].map(|side| record.tag(side).unwrap_or("?"));
        self.add(id, &format!("the game {white} - {black}").into());
        let notes = format!("the notes on {white} - {black}").into();
        for tag in annotate::tags_of_author(record) {
            self.add((id, tag), &notes);
        }
        self.add_line(annotate::without_our_notes(record).main_line(), id, &notes);
    }

    /// `path` is a hash of the game and of the moves that lead to the line.
    fn add_line(&mut self, line: &Line, mut path: u64, name: &Rc<str>) {
        self.add_comments(&line.foreword, path, name);
        self.add_comments(&line.afterword, path, name);
        for ply in &line.plies {
            for variation in &ply.variations {
                self.add_line(variation, path, name);
            }
            path = hash((path, ply.mv.map(lucena_chess::Move::to_bits)));
            self.add(path, name);
            for glyph in &ply.glyphs {
                self.add((path, glyph), name);
            }
            self.add_comments(&ply.comments, path, name);
        }
    }

    /// Word by word, so that a comment that has only grown is not lost.
    fn add_comments(&mut self, comments: &[String], path: u64, name: &Rc<str>) {
        for word in comments.iter().flat_map(|comment| comment.split_whitespace()) {
            self.add((path, word), name);
        }
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
