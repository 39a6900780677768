//! What each side is playing for.

use lucena_chess::Color;
use lucena_review as review;
use serde::Serialize;

/// What each side is playing for. All of it is empty where tactics decide.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Plans {
    /// The pawn structure, if it has a name.
    pub structure: Option<Named>,
    /// The textbook ending, with its method.
    pub ending: Option<Named>,
    /// White's ideas, with the most important first.
    pub white: Vec<Idea>,
    /// Black's ideas.
    pub black: Vec<Idea>,
}

/// A position that the textbooks have a name for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Named {
    /// Such as `Carlsbad structure` or `Lucena position`.
    pub name: String,
    /// What marks it, or how it is played.
    pub text: String,
}

/// One thing that a side is playing for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Idea {
    /// `plan`, `pawn_break`, `pawn_advance`, `route` or `worst_piece`. New kinds may be added.
    pub kind: String,
    /// A sentence.
    pub text: String,
    /// Such as `c7c5`, for the position as it stands.
    pub arrows: Vec<String>,
}

impl From<&review::Plans> for Plans {
    fn from(plans: &review::Plans) -> Self {
        let named =
            |named: &review::Named| Named { name: named.name.clone(), text: named.text.clone() };
        let idea = |idea: &review::Idea| Idea {
            kind: idea.kind.to_string(),
            text: idea.text.clone(),
            arrows: idea.arrows.iter().map(|(from, to)| format!("{from}{to}")).collect(),
        };
        let [white, black] = Color::ALL.map(|side| plans.ideas(side).iter().map(idea).collect());
        Self {
            structure: plans.structure.as_ref().map(named),
            ending: plans.ending.as_ref().map(named),
            white,
            black,
        }
    }
}
