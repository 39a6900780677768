//! Practice on the player's own errors. `docs/practice.md` gives these rules to users.
//!
//! | File | Job |
//! |---|---|
//! | `choose.rs` | Which errors make which questions |
//! | this one | In which order they are asked |
//! | `present.rs` | A question in words |
//! | `answer.rs` | Whether an answer is right |
//! | `progress.rs` | What was answered, and so what is due |
//!
//! Nothing is searched until a drill is answered, or all its good moves are asked for.

mod answer;
mod choose;
mod present;
mod progress;
#[cfg(feature = "files")]
mod progress_file;

use std::collections::{HashMap, HashSet, hash_map::Entry};

use lucena_review::Habit;
use strum::VariantArray;

pub(crate) use self::answer::fault;
use self::choose::Candidate;
#[cfg(feature = "files")]
pub use self::progress_file::ProgressFile;
pub use self::{
    answer::Question,
    progress::{DrillProgress, Grade},
};
use crate::{
    Error, PlayerGames, Repertoire,
    insights::habits,
    model::{self, DrillKind, DrillState},
};

/// What a drill practises. It is read from, and displays as, the drill's `habit` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topic {
    /// The lines of a repertoire.
    Repertoire,
    /// A habit.
    Habit(Habit),
    /// Errors with no proved reason.
    Other,
    /// Errors that were made with seconds left.
    TimeTrouble,
}

impl Topic {
    fn title(self) -> &'static str {
        match self {
            Self::Repertoire => "Your repertoire",
            Self::Habit(habit) => habit.title(),
            Self::Other => "Other errors",
            Self::TimeTrouble => "Errors in time trouble",
        }
    }
}

impl std::fmt::Display for Topic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Repertoire => f.pad("repertoire"),
            Self::Habit(habit) => habit.fmt(f),
            Self::Other => f.pad("other"),
            Self::TimeTrouble => f.pad("time_trouble"),
        }
    }
}

/// It also reads the title, and ignores letter case and what stands between words.
impl std::str::FromStr for Topic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let letters =
            |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "");
        let habits = Habit::VARIANTS.iter().copied().map(Self::Habit);
        let topics: Vec<_> =
            habits.chain([Self::TimeTrouble, Self::Repertoire, Self::Other]).collect();
        let is_named = |topic: &&Self| {
            [letters(&topic.to_string()), letters(topic.title())].contains(&letters(text))
        };
        topics.iter().find(is_named).copied().ok_or_else(|| {
            let names: Vec<_> = topics.iter().map(ToString::to_string).collect();
            Error::Argument(format!("'{text}' is not a habit; use {}", names.join(", ")))
        })
    }
}

/// Which drills to list.
#[derive(Clone, Copy, Debug)]
pub struct DrillOptions<'a> {
    /// Only those of this habit.
    pub topic: Option<Topic>,
    /// Its lines are drilled too.
    pub repertoire: Option<&'a Repertoire>,
    /// What has been answered.
    pub progress: &'a DrillProgress,
    /// In milliseconds since 1970.
    pub now: i64,
}

/// Drills in the order to ask them: those that are due, then the new ones, then those for later.
/// Among the first two kinds, the costliest habit comes first.
#[derive(Debug)]
pub struct Drills<'a> {
    queue: Vec<Scheduled<'a>>,
}

#[derive(Debug)]
struct Scheduled<'a> {
    candidate: Candidate<'a>,
    state: DrillState,
    due: Option<i64>,
}

impl<'a> PlayerGames<'a> {
    /// The drills that these games give.
    pub fn drills(&self, options: DrillOptions<'a>) -> Drills<'a> {
        let habits = habits::ranked(&self.games).into_iter().map(|(habit, _)| Topic::Habit(habit));
        let topics: Vec<_> = [Topic::Repertoire]
            .into_iter()
            .chain(habits)
            .chain([Topic::Other, Topic::TimeTrouble])
            .collect();
        let rank = |drill: &Scheduled<'_>| {
            let later = drill.due.filter(|_| drill.state == DrillState::Later);
            (drill.state, later, topics.iter().position(|&topic| topic == drill.candidate.topic))
        };
        let schedule = options.progress.schedule();
        let scheduled = |candidate: Candidate<'a>| {
            let due = schedule.get(candidate.id.as_str()).copied();
            let state = match due {
                None => DrillState::New,
                Some(due) if due <= options.now => DrillState::Due,
                Some(_) => DrillState::Later,
            };
            Scheduled { candidate, state, due }
        };
        let mut candidates = choose::all(&self.games, options.repertoire);
        candidates.retain(|candidate| options.topic.is_none_or(|topic| topic == candidate.topic));
        let mut queue: Vec<_> = distinct(candidates).into_iter().map(scheduled).collect();
        queue.sort_by(|a, b| {
            let by_priority = b.candidate.priority.total_cmp(&a.candidate.priority);
            by_priority.then(a.candidate.kind.cmp(&b.candidate.kind))
        });
        queue.sort_by_cached_key(rank);
        Drills { queue }
    }
}

/// A question that several games raise is asked about the latest, and is the more urgent.
fn distinct(candidates: Vec<Candidate<'_>>) -> Vec<Candidate<'_>> {
    let mut places: HashMap<String, usize> = HashMap::new();
    let mut distinct: Vec<Candidate<'_>> = Vec::new();
    for candidate in candidates {
        match places.entry(candidate.id.clone()) {
            Entry::Occupied(place) => {
                let earlier = &mut distinct[*place.get()];
                *earlier =
                    Candidate { priority: candidate.priority + earlier.priority, ..candidate };
            }
            Entry::Vacant(place) => {
                place.insert(distinct.len());
                distinct.push(candidate);
            }
        }
    }
    distinct
}

impl Drills<'_> {
    /// How many are in each state.
    pub fn counts(&self) -> model::DrillCounts {
        let in_state = |state| self.queue.iter().filter(move |drill| drill.state == state);
        model::DrillCounts {
            due: in_state(DrillState::Due).count(),
            new: in_state(DrillState::New).count(),
            later: in_state(DrillState::Later).count(),
            next_due: in_state(DrillState::Later).find_map(|drill| drill.due),
        }
    }

    /// All of them. Each accepts the review's best move, and [`Coach::complete`](crate::Coach::complete)
    /// finds the other good ones.
    pub fn all(&self) -> impl Iterator<Item = model::Drill> + Send {
        self.queue.iter().map(Scheduled::present)
    }

    /// Those that are due or new, for one session. A new one waits for another session if an earlier
    /// one gives away its answer.
    pub fn to_ask(&self) -> impl Iterator<Item = model::Drill> + Send {
        self.session().map(Scheduled::present)
    }

    /// How many [`Self::to_ask`] gives.
    pub fn count_to_ask(&self) -> usize {
        self.session().count()
    }

    fn session(&self) -> impl Iterator<Item = &Scheduled<'_>> + Send {
        let mut answered = HashSet::new();
        let unanswered = move |drill: &&Scheduled<'_>| {
            // To see the threat is the first half of finding a better move.
            let position = drill
                .candidate
                .error_position()
                .filter(|_| drill.candidate.kind != DrillKind::Threat);
            position.is_none_or(|position| answered.insert(position))
                || drill.state == DrillState::Due
        };
        self.queue.iter().take_while(|drill| drill.state != DrillState::Later).filter(unanswered)
    }
}

impl Scheduled<'_> {
    fn present(&self) -> model::Drill {
        present::drill(&self.candidate, self.state, self.due)
    }
}
