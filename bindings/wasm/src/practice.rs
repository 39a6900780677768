//! Requests about a player's many games, and about drills.

use anyhow::{Context, Result};
use lucena_coach::{
    DrillOptions, DrillProgress, LimitArguments, Question, TreeOptions, model, whole_number,
};
use serde::{Deserialize, Serialize};

use crate::{
    caller::{self, Caller},
    games::Work,
};

/// The last millisecond of the year 9999.
const LATEST_TIME: u64 = 253_402_300_799_999;

pub fn insights(work: &Work, caller: &Caller) -> Result<()> {
    caller::item(work.history(caller)?.games()?.insights());
    Ok(())
}

#[derive(Deserialize)]
pub struct Openings {
    work: Work,
    repertoire: Option<String>,
    moves: Option<f64>,
    trim: Option<bool>,
}

impl Openings {
    pub fn list(&self, caller: &Caller) -> Result<()> {
        let repertoire = self.work.repertoire(self.repertoire.as_deref())?;
        let mut options = TreeOptions {
            trim: self.trim == Some(true),
            repertoire: repertoire.as_ref(),
            ..TreeOptions::default()
        };
        if let Some(moves) = self.moves {
            options.moves = whole_number("moves", moves, 1..=u16::MAX.into())? as usize;
        }
        let history = self.work.history(caller)?;
        history.games()?.openings(options).positions().for_each(caller::item);
        Ok(())
    }
}

#[derive(Deserialize)]
pub struct Drills {
    work: Work,
    habit: Option<String>,
    repertoire: Option<String>,
    progress: Option<String>,
    now: f64,
    limit: f64,
    complete: Option<bool>,
}

#[derive(Serialize)]
struct Queue {
    #[serde(flatten)]
    counts: model::DrillCounts,
    drills: Vec<model::Drill>,
}

impl Drills {
    pub fn list(&self, caller: &Caller) -> Result<()> {
        let limit = whole_number("limit", self.limit, 0..=u32::MAX.into())? as usize;
        let repertoire = self.work.repertoire(self.repertoire.as_deref())?;
        let options = DrillOptions {
            topic: self.habit.as_deref().map(str::parse).transpose()?,
            repertoire: repertoire.as_ref(),
            progress: &read_progress(self.progress.as_deref())?,
            now: time(self.now)?,
        };
        let history = self.work.history(caller)?;
        let all = history.games()?.drills(options);
        let mut coach =
            self.complete.filter(|&is_wanted| is_wanted).map(|_| self.work.coach()).transpose()?;
        let mut drills = Vec::new();
        for mut drill in all.to_ask() {
            if drills.len() == limit {
                break;
            }
            let is_real = match &mut coach {
                Some(coach) => coach.complete(&mut drill, &caller.canceller)?,
                None => true,
            };
            drills.extend(is_real.then_some(drill));
        }
        caller::item(Queue { counts: all.counts(), drills });
        Ok(())
    }
}

#[derive(Deserialize)]
pub struct Answer {
    drill: Question,
    moves: Vec<String>,
    #[serde(flatten)]
    limits: LimitArguments,
}

impl Answer {
    pub fn judge(&self, caller: &Caller) -> Result<()> {
        caller::item(caller::coach(self.limits)?.answer(
            &self.drill,
            &self.moves,
            &caller.canceller,
        )?);
        Ok(())
    }
}

#[derive(Deserialize)]
pub struct Grading {
    progress: Option<String>,
    id: String,
    grade: String,
    now: f64,
}

impl Grading {
    pub fn record(&self) -> Result<()> {
        let mut progress = read_progress(self.progress.as_deref())?;
        progress.record(&self.id, self.grade.parse()?, time(self.now)?)?;
        caller::item(progress.to_string());
        Ok(())
    }
}

pub fn merge(copies: &[Option<String>]) -> Result<()> {
    let mut merged = DrillProgress::default();
    for copy in copies {
        merged.merge(read_progress(copy.as_deref())?);
    }
    caller::item(merged.to_string());
    Ok(())
}

fn read_progress(text: Option<&str>) -> Result<DrillProgress> {
    let progress = text.filter(|text| !text.is_empty()).map(str::parse).transpose();
    Ok(progress.context("cannot read the progress")?.unwrap_or_default())
}

fn time(now: f64) -> Result<i64> {
    Ok(whole_number("now", now.floor(), 0..=LATEST_TIME)?.cast_signed())
}
