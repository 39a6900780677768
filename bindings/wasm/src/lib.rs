//! Two programs in one module. Each reads lines from standard input and writes lines back.

mod caller;
mod games;
mod network;
mod positions;
mod practice;

use std::io;

use anyhow::Result;
use lucena_coach::Analyst;
use serde::Deserialize;

use self::{caller::Caller, games::Work};

/// The Universal Chess Interface.
#[unsafe(no_mangle)]
pub extern "C" fn speak_uci() {
    lucena_uci::run_by_turns(io::stdout()).unwrap_or_else(|error| eprintln!("{error:#}"));
}

/// What `js/client.ts` asks for, as a line of JSON each.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Analyse(positions::Search),
    Why(positions::Question),
    Read(Work),
    Review(Work),
    Puzzles(Work),
    Insights(Work),
    Openings(practice::Openings),
    Drills(practice::Drills),
    Answer(practice::Answer),
    Record(practice::Grading),
    Merge(Vec<Option<String>>),
}

/// The typed API.
#[unsafe(no_mangle)]
pub extern "C" fn answer_requests() {
    let mut analyst = None;
    while let Some(line) = caller::next_request() {
        let caller = Caller::default();
        caller::conclude(answer(&line, &mut analyst, &caller));
    }
}

fn answer(line: &str, analyst: &mut Option<Analyst>, caller: &Caller) -> Result<()> {
    match serde_json::from_str(line)? {
        Request::Analyse(search) => match analyst {
            Some(analyst) => positions::analyse(analyst, &search, caller),
            None => positions::analyse(analyst.insert(positions::analyst()?), &search, caller),
        },
        Request::Why(question) => positions::why(&question, caller),
        Request::Read(work) => work.read(),
        Request::Review(work) => work.review(caller),
        Request::Puzzles(work) => work.puzzles(caller),
        Request::Insights(work) => practice::insights(&work, caller),
        Request::Openings(openings) => openings.list(caller),
        Request::Drills(drills) => drills.list(caller),
        Request::Answer(answer) => answer.judge(caller),
        Request::Record(grading) => grading.record(),
        Request::Merge(copies) => practice::merge(&copies),
    }
}
