//! A player's opening tree. Positions are merged by their hash, so it is really a graph.

mod repertoire;
mod weak_spots;

use std::{cmp::Reverse, collections::HashMap};

use indexmap::IndexMap;
use lucena_chess::{Color, Move, Position};
use lucena_pgn::notation::numbered;
use lucena_review::Opening;

pub use self::repertoire::{Repertoire, RepertoirePosition};
use crate::{
    PlayerGames,
    history::{GameSummary, PlayedError},
    model,
};

/// How much of the games to put in a tree.
#[derive(Clone, Copy, Debug)]
pub struct TreeOptions<'a> {
    /// How many moves of each game. A game that is still in the repertoire goes on until it leaves.
    pub moves: usize,
    /// Whether to end each game one move after the last position that it shares with another.
    pub trim: bool,
    /// What to compare the games with.
    pub repertoire: Option<&'a Repertoire>,
}

impl Default for TreeOptions<'_> {
    fn default() -> Self {
        Self { moves: 15, trim: false, repertoire: None }
    }
}

/// The openings of one player, for each side.
#[derive(Debug)]
pub struct OpeningTree<'a> {
    pub(crate) player: String,
    pub(crate) nodes: IndexMap<Key, Node<'a>>,
    pub(crate) repertoire: Option<&'a Repertoire>,
    pub(crate) departures: IndexMap<Key, Vec<model::Departure>>,
    pub(crate) weak_spots: IndexMap<Key, model::WeakSpot>,
    pub(crate) games: usize,
}

/// The player's side, and the position's hash.
pub type Key = (Color, u64);

/// A place in a game: after `ply` half-moves.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    pub game: &'a GameSummary,
    pub ply: usize,
}

#[derive(Debug)]
pub struct Node<'a> {
    /// The quickest way to it.
    pub first: Place<'a>,
    pub results: Results,
    /// The commonest first.
    pub edges: Vec<Edge<'a>>,
}

#[derive(Debug)]
pub struct Edge<'a> {
    pub mv: Move,
    /// Where it led in one of the games.
    pub after: Place<'a>,
    pub results: Results,
    /// The games in which it was the player's error.
    pub errors: Vec<PlayedError<'a>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Results {
    pub games: usize,
    pub finished: usize,
    pub score: f64,
}

impl Results {
    fn add(&mut self, game: &GameSummary) {
        self.games += 1;
        self.finished += usize::from(game.score.is_some());
        self.score += game.score.unwrap_or(0.0);
    }
}

impl Place<'_> {
    pub fn position(self) -> Position {
        self.game.positions().nth(self.ply).unwrap_or(self.game.start)
    }

    /// Such as `1. e4 c5 2. c3`.
    pub fn line(self) -> String {
        let moves: Vec<_> = self.game.moves[..self.ply].iter().map_while(|&mv| mv).collect();
        numbered(&self.game.start, &moves)
    }

    pub fn opening(self) -> Option<Opening> {
        self.game
            .positions()
            .take(self.ply + 1)
            .filter_map(|position| Opening::at(&position))
            .last()
    }
}

fn keys(game: &GameSummary) -> Vec<Key> {
    game.positions().map(|position| (game.side, position.hash())).collect()
}

impl<'a> PlayerGames<'a> {
    /// The opening tree of these games.
    pub fn openings(&self, options: TreeOptions<'a>) -> OpeningTree<'a> {
        let mut tree = OpeningTree {
            player: self.player.clone(),
            nodes: IndexMap::new(),
            repertoire: options.repertoire,
            departures: IndexMap::new(),
            weak_spots: IndexMap::new(),
            games: self.games.len(),
        };
        let paths: Vec<_> = self.games.iter().map(|game| keys(game)).collect();
        let mut depths: Vec<_> =
            paths.iter().map(|path| path.len().min(2 * options.moves + 1)).collect();
        if options.trim {
            trim(&paths, &mut depths);
        }
        for ((game, path), depth) in self.games.iter().zip(&paths).zip(depths) {
            let in_repertoire = tree.add_departure(game, path).map_or(0, |ply| ply + 1);
            for (ply, &key) in path.iter().enumerate().take(depth.max(in_repertoire)) {
                let first = Place { game, ply };
                let new = Node { first, results: Results::default(), edges: Vec::new() };
                let node = tree.nodes.entry(key).or_insert(new);
                node.first = if ply < node.first.ply { first } else { node.first };
            }
        }
        // A position counts every game that reached it, however late.
        for (game, path) in self.games.iter().zip(&paths) {
            tree.count(game, path);
        }
        for node in tree.nodes.values_mut() {
            node.edges.sort_by_key(|edge| Reverse(edge.results.games));
        }
        tree.nodes.sort_by_cached_key(|(side, _), node| {
            (node.first.ply, side.index(), Reverse(node.results.games))
        });
        tree.weak_spots = weak_spots::find(&tree.nodes, &self.games);
        tree
    }
}

/// Shortens each game's depth to one position past the last that another game has too.
fn trim(paths: &[Vec<Key>], depths: &mut [usize]) {
    let mut visits: HashMap<Key, usize> = HashMap::new();
    for (path, &depth) in paths.iter().zip(&*depths) {
        path[..depth].iter().for_each(|&key| *visits.entry(key).or_default() += 1);
    }
    for (path, depth) in paths.iter().zip(depths) {
        let last_shared = path[..*depth].iter().rposition(|key| visits[key] > 1);
        *depth = (*depth).min(last_shared.unwrap_or(0) + 2);
    }
}

impl<'a> OpeningTree<'a> {
    /// Returns the ply at which the game left the repertoire.
    fn add_departure(&mut self, game: &GameSummary, path: &[Key]) -> Option<usize> {
        let (ply, place) = self.repertoire?.last_position(game)?;
        let departure = repertoire::departure(game, ply, place, &Place { game, ply }.position());
        self.departures.entry(path[ply]).or_default().push(departure);
        Some(ply)
    }

    /// A game that repeats a position counts once there, with the move that it played first.
    fn count(&mut self, game: &'a GameSummary, path: &[Key]) {
        for (ply, key) in path.iter().enumerate() {
            let Some(node) = self.nodes.get_mut(key).filter(|_| !path[..ply].contains(key)) else {
                continue;
            };
            node.results.add(game);
            let Some(mv) = game.moves.get(ply).copied().flatten() else { continue };
            let place = node.edges.iter().position(|edge| edge.mv == mv).unwrap_or_else(|| {
                let after = Place { game, ply: ply + 1 };
                node.edges.reserve_exact(1);
                node.edges.push(Edge {
                    mv,
                    after,
                    results: Results::default(),
                    errors: Vec::new(),
                });
                node.edges.len() - 1
            });
            let edge = &mut node.edges[place];
            edge.results.add(game);
            edge.errors.extend(game.errors().find(|error| error.found.ply == ply));
        }
    }

    /// Every position, with those nearest to the start first.
    pub fn positions(&self) -> impl Iterator<Item = model::OpeningPosition> {
        self.nodes.iter().map(|(key, node)| self.position(key, node))
    }

    fn position(&self, key: &Key, node: &Node<'_>) -> model::OpeningPosition {
        let Place { game, ply } = node.first;
        let position = node.first.position();
        let edge = |edge: &Edge<'_>| model::OpeningMove {
            played: model::Move::new(&position, Some(edge.mv), game.style()),
            games: edge.results.games,
            finished: edge.results.finished,
            score: edge.results.score,
            eval: edge.after.game.assessments[edge.after.ply].into(),
            errors: edge.errors.len(),
            reason: edge.errors.last().map(|error| error.text().into()),
        };
        let prepared = self.repertoire.and_then(|repertoire| repertoire.at(game.side, &position));
        let prepared = prepared.into_iter().flat_map(|place| &place.moves);
        model::OpeningPosition {
            color: game.side.into(),
            fen: position.fen().to_string(),
            games: node.results.games,
            finished: node.results.finished,
            score: node.results.score,
            eval: game.assessments[ply].into(),
            moves: node.edges.iter().map(edge).collect(),
            player: self.player.clone(),
            line: node.first.line(),
            ply,
            opening: node.first.opening().map(model::Opening::from),
            weak_spot: self.weak_spots.get(key).cloned(),
            repertoire: prepared.map(|mv| mv.uci(game.style()).to_string()).collect(),
            departures: self.departures.get(key).cloned().unwrap_or_default(),
        }
    }
}
