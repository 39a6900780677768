//! Where a player's openings go wrong: what they should mend, and what an opponent should aim for.

use indexmap::IndexMap;
use lucena_chess::Color;

use super::{Key, Node, Results, keys};
use crate::{history::GameSummary, model::WeakSpot};

/// Of each of the two kinds.
const MOST_SHOWN: usize = 5;
const LEAST_GAMES: usize = 3;
/// A score is bad if it is this many standard errors below the player's usual one with that side.
const BAD_SCORE: f64 = 1.0;
/// That of one game's score.
const STANDARD_DEVIATION: f64 = 0.5;

struct Spot {
    key: Key,
    /// The points that it has cost, less those that luck could explain.
    cost: f64,
    text: String,
}

/// The costliest first.
pub fn find(nodes: &IndexMap<Key, Node<'_>>, games: &[&GameSummary]) -> IndexMap<Key, WeakSpot> {
    let mut spots = repeated_errors(nodes);
    spots.extend(bad_scores(nodes, games));
    spots.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    let mut ranked = IndexMap::new();
    for Spot { key, text, .. } in spots {
        let rank = ranked.len() + 1;
        ranked.entry(key).or_insert(WeakSpot { rank, text });
    }
    ranked
}

/// Such as `As Black, after 1. e4 e5 (King's Pawn Game)`.
fn describe(node: &Node<'_>) -> String {
    let side = node.first.game.side;
    let name = node.first.opening().map(|opening| format!(" ({})", opening.name));
    match node.first.ply {
        0 => format!("As {side}, at the start"),
        _ => format!("As {side}, after {}{}", node.first.line(), name.unwrap_or_default()),
    }
}

fn repeated_errors(nodes: &IndexMap<Key, Node<'_>>) -> Vec<Spot> {
    let mut repeated = Vec::new();
    for (&key, node) in nodes {
        for edge in node.edges.iter().filter(|edge| edge.errors.len() > 1) {
            let cost: f64 = edge.errors.iter().map(|error| error.found.loss / 100.0).sum();
            repeated.push((cost, key, edge));
        }
    }
    repeated.sort_by(|a, b| b.0.total_cmp(&a.0));
    repeated.truncate(MOST_SHOWN);
    let mut spots = Vec::new();
    for (cost, key, edge) in repeated {
        let error = edge.errors[edge.errors.len() - 1];
        let times = format!("{} of {} games", edge.results.games, nodes[&key].results.games);
        let text =
            format!("{}: {} in {times}. {}", describe(&nodes[&key]), error.label(), error.text());
        spots.push(Spot { key, cost, text });
    }
    spots
}

fn bad_scores(nodes: &IndexMap<Key, Node<'_>>, games: &[&GameSummary]) -> Vec<Spot> {
    let mut by_side = [Results::default(); Color::ALL.len()];
    for game in games {
        by_side[game.side.index()].add(game);
    }
    let usual =
        |(side, _): Key| by_side[side.index()].score / by_side[side.index()].finished as f64;
    let cost = |(&key, node): (&Key, &Node<'_>)| {
        let games = node.results.finished as f64;
        let shortfall = usual(key) * games - node.results.score;
        let cost = shortfall - BAD_SCORE * STANDARD_DEVIATION * games.sqrt();
        (node.results.finished >= LEAST_GAMES && cost > 0.0).then_some((cost, key))
    };
    let mut worst: Vec<_> = nodes.iter().filter_map(cost).collect();
    worst.sort_by(|a, b| b.0.total_cmp(&a.0));

    let path = |key: &Key| keys(nodes[key].first.game)[..=nodes[key].first.ply].to_vec();
    let mut spots: Vec<Spot> = Vec::new();
    for (cost, key) in worst {
        // Two places on one line are the same games again.
        if spots.iter().any(|spot| path(&spot.key).contains(&key) || path(&key).contains(&spot.key))
        {
            continue;
        }
        let Results { finished, score, .. } = nodes[&key].results;
        let text = format!(
            "{}: scores {:.0}% in {finished} games, against {:.0}% in all games with that side.",
            describe(&nodes[&key]),
            100.0 * score / finished as f64,
            100.0 * usual(key)
        );
        spots.push(Spot { key, cost, text });
        if spots.len() == MOST_SHOWN {
            break;
        }
    }
    spots
}
