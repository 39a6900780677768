//! An opening tree for a terminal, for programs and for the page.

use std::{collections::HashSet, fmt::Write as _};

use lucena_chess::{Color, Position};
use lucena_pgn::notation::numbered;
use lucena_review::Opening;

use super::{counted, html, json_line, text::wrap};
use crate::{
    OpeningTree,
    model::Mover,
    tree::{Edge, Key, Results},
};

pub const TITLE: &str = "Openings of ";
/// The text shows a move if it has at least this share of its side's games.
const LEAST_SHARE: f64 = 0.03;
const MOVES_WIDTH: usize = 44;

/// A way of writing an opening tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TreeFormat {
    /// For reading in a terminal: the weak spots, the repertoire and the main lines.
    Text,
    /// One line for each position.
    Json,
    /// A page that needs no network.
    Html,
}

impl TreeFormat {
    /// A whole file, piece by piece.
    pub fn tree<'a>(self, tree: &'a OpeningTree<'_>) -> Box<dyn Iterator<Item = String> + 'a> {
        match self {
            Self::Text => Box::new([report(tree)].into_iter()),
            Self::Json => Box::new(tree.positions().map(|position| json_line(&position))),
            Self::Html => {
                let data = tree.positions().map(|position| html::data("opening", &position));
                Box::new([html::viewer()].into_iter().chain(data))
            }
        }
    }
}

fn report(tree: &OpeningTree<'_>) -> String {
    let mut lines = vec![format!("{TITLE}{}: {}", tree.player, counted(tree.games, "game"))];
    let sections = [
        weak_spots(tree),
        departures(tree),
        main_lines(tree, Color::White),
        main_lines(tree, Color::Black),
    ];
    for section in sections.into_iter().filter(|section| section.len() > 1) {
        lines.push(String::new());
        lines.extend(section);
    }
    // A tag must not be able to send control codes to a terminal.
    lines.iter().map(|line| line.replace(char::is_control, " ") + "\n").collect()
}

fn weak_spots(tree: &OpeningTree<'_>) -> Vec<String> {
    let mut lines = vec![format!("Where {} scores worst or goes wrong", tree.player)];
    for spot in tree.weak_spots.values() {
        let mut paragraph = wrap(&spot.text);
        paragraph[0] = format!("{:>2}. {}", spot.rank, paragraph[0].trim_start());
        lines.extend(paragraph);
    }
    lines
}

fn departures(tree: &OpeningTree<'_>) -> Vec<String> {
    if tree.repertoire.is_none() {
        return Vec::new();
    }
    let mut all: Vec<_> = tree.departures.values().flatten().collect();
    let count = |by| all.iter().filter(|departure| departure.by == by).count();
    let mut summary = format!(
        "  Left by {} in {}, left by the opponent in {}, and followed in {}.",
        tree.player,
        counted(count(Some(Mover::Player)), "game"),
        count(Some(Mover::Opponent)),
        count(None)
    );
    if all.len() < tree.games {
        let _ = write!(summary, " It has no lines for the other {}.", tree.games - all.len());
    }
    all.sort_by_key(|departure| (departure.by != Some(Mover::Player), departure.by.is_none()));
    let games = all.iter().map(|departure| format!("  {}: {}", departure.game, departure.text));
    ["The repertoire".into(), summary].into_iter().chain(games).collect()
}

fn main_lines(tree: &OpeningTree<'_>, side: Color) -> Vec<String> {
    let roots = tree.nodes.iter().filter(|(key, node)| key.0 == side && node.first.ply == 0);
    let games: usize = roots.clone().map(|(_, node)| node.results.games).sum();
    let heading = format!("As {side}, {}", counted(games, "game"));
    let mut outline = Outline {
        tree,
        side,
        least_games: ((games as f64 * LEAST_SHARE).ceil() as usize).max(2).min(games),
        shown: HashSet::new(),
        lines: vec![format!("{heading:MOVES_WIDTH$}{:>6}{:>7}{:>7}", "games", "score", "eval")],
    };
    for (_, root) in roots {
        let position = root.first.position();
        if position.hash() != Position::start().hash() && root.results.games >= outline.least_games
        {
            outline.lines.push(format!("  From {}", position.fen()));
        }
        outline.add_branches(&position, 1);
    }
    outline.lines
}

/// The tree as indented rows. A row runs on for as long as all its games go the same way.
struct Outline<'a> {
    tree: &'a OpeningTree<'a>,
    side: Color,
    least_games: usize,
    shown: HashSet<Key>,
    lines: Vec<String>,
}

impl<'a> Outline<'a> {
    fn edges(&self, position: &Position) -> &'a [Edge<'a>] {
        self.tree.nodes.get(&(self.side, position.hash())).map_or(&[], |node| &node.edges)
    }

    fn add_branches(&mut self, position: &Position, depth: usize) {
        // A position that another order of moves has led to is shown there.
        if self.shown.insert((self.side, position.hash())) {
            for edge in self.edges(position) {
                if edge.results.games >= self.least_games || depth == 1 && self.least_games <= 2 {
                    self.add_row(position, edge, depth);
                }
            }
        }
    }

    fn add_row(&mut self, start: &Position, mut edge: &'a Edge<'a>, depth: usize) {
        let indent = "  ".repeat(depth);
        let mut moves = vec![edge.mv];
        let mut position = start.play(edge.mv);
        let mut opening = Opening::at(&position);
        while let [only] = self.edges(&position)
            && only.results.games == edge.results.games
            && edge.errors.is_empty()
            && indent.len() + numbered(start, &moves).len() + "  10. Nbxd7+".len() < MOVES_WIDTH
            && self.shown.insert((self.side, position.hash()))
        {
            edge = only;
            moves.push(edge.mv);
            position = position.play(edge.mv);
            opening = Opening::at(&position).or(opening);
        }
        let sign = edge.errors.last().map_or("", |error| error.judgement().sign());
        let moves = format!("{indent}{}{sign}", numbered(start, &moves));
        let Results { games, finished, score } = edge.results;
        let score = if finished == 0 {
            "-".into()
        } else {
            format!("{:.0}%", 100.0 * score / finished as f64)
        };
        let eval = edge.after.game.assessments[edge.after.ply];
        let name = opening.map_or("", |opening| {
            opening.name.rsplit([':', ',']).next().unwrap_or_default().trim()
        });
        self.lines.push(
            format!("{moves:MOVES_WIDTH$}{games:6}{score:>7}{eval:>7}  {name}").trim_end().into(),
        );
        self.add_branches(&position, depth + 1);
    }
}
