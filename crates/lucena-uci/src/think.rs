//! From `go` to `bestmove`. Nothing in between allocates.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use lucena_chess::{CastlingStyle, Move, Position};
use lucena_engine::{Bound, Line, Monitor, Report, Signal, Tablebases, Value};

use super::{
    go::Go,
    inbox::{Inbox, Ticket},
    output::Output,
    perft,
    player::Player,
    session::Session,
    single_thread,
};

/// Enough to give a book move a score and a reply to ponder on.
const BOOK_DEPTH: u32 = 6;
/// A perft that takes less than this is finished even if `quit` comes right behind it in a pipe.
const PERFT_GRACE: Duration = Duration::from_millis(700);
/// How long `go mate` may search after the input has ended.
const MATE_SEARCH_TIMEOUT: Duration = Duration::from_secs(30);

impl Session<'_> {
    pub fn go(&mut self, arguments: &str, ticket: Ticket) {
        let Self { inbox, output, .. } = *self;
        let position = self.game.as_ref().map(|game| *game.position());
        let mut go = Go::read(arguments, &position.unwrap_or_default());
        if let Some(fault) = &go.fault {
            output.error(fault);
        }
        self.player.get_ready(output);
        inbox.begin(ticket, || output.line(format_args!("readyok")));
        if let Some(depth) = go.perft {
            self.perft(depth, ticket);
            return inbox.end();
        }
        if let Some(position) = &position {
            self.restrict_to_book_move(&mut go, position);
        }

        let Player { castling, shows_wdl, .. } = self.player;
        let mut host =
            Host { inbox, output, ticket, go: &go, castling, shows_wdl, started: Instant::now() };
        let mut best = None;
        let mut reply = None;
        if go.allows_no_move() && position.is_some_and(|root| !root.legal_moves().is_empty()) {
            output.error("no move after 'searchmoves' is legal");
        } else if let Some(game) = &self.game {
            self.player.has_unused_hash = false;
            let report = self.player.engine.search(game, &go.limits, &mut host);
            best = report.best_move();
            reply = report.expected_reply();
            if best.is_none() {
                let kind = if game.position().in_check() { "mate" } else { "cp" };
                output.line(format_args!("info depth 0 score {kind} 0"));
            }
        }
        let tablebases = self.player.engine.settings.tablebases.as_ref();
        if let Some(failure) = tablebases.and_then(Tablebases::take_failure) {
            output.warning(failure);
        }
        single_thread::listen_while(inbox, output, || !host.may_move());
        inbox.wait_until(|| host.may_move());
        inbox.end();
        output.send(|out| host.write_best_move(out, best, reply));
    }

    /// Narrows the search to a move from the book, if there is one to play.
    fn restrict_to_book_move(&mut self, go: &mut Go, position: &Position) {
        if !go.is_analysis()
            && let Some(chosen) = self.player.book_move(position)
        {
            go.limits.moves = Some([chosen].into_iter().collect());
            go.limits.depth = Some(go.limits.depth.unwrap_or(BOOK_DEPTH).min(BOOK_DEPTH));
        }
    }

    fn perft(&self, depth: u32, ticket: Ticket) {
        let started = Instant::now();
        let is_stopped = || self.inbox.is_stopped(ticket) && started.elapsed() > PERFT_GRACE;
        let counted = self.position().and_then(|position| {
            anyhow::ensure!(depth <= perft::MAX_DEPTH, "perft goes to depth {}", perft::MAX_DEPTH);
            let out = &mut self.output.by_lines();
            Ok(perft::divide(&position, depth, self.player.castling, &is_stopped, out)?)
        });
        if let Err(error) = counted {
            self.output.error(error);
            // Scripts wait for this line, and for the blank one that Stockfish prints after it.
            self.output.line(format_args!("\nNodes searched: 0"));
        }
        self.output.line(format_args!(""));
    }
}

/// Connects one search to the host: it prints the reports, and passes on `stop` and `ponderhit`.
struct Host<'a> {
    inbox: &'a Inbox,
    output: &'a Output,
    ticket: Ticket,
    go: &'a Go,
    castling: CastlingStyle,
    shows_wdl: bool,
    started: Instant,
}

impl Monitor for Host<'_> {
    fn report(&mut self, report: &Report<'_>) {
        let mut lines = (1..).zip(report.lines);
        self.output.send(|out| {
            lines.try_for_each(|(rank, line)| self.write_info(out, report, rank, line))
        });
    }

    fn signal(&mut self) -> Signal {
        single_thread::listen_while(self.inbox, self.output, || false);
        let is_seeking_mate =
            self.go.limits.mate.is_some() && self.started.elapsed() < MATE_SEARCH_TIMEOUT;
        let waits_for_host =
            self.is_pondering() || self.go.infinite || self.go.is_unlimited() && !is_seeking_mate;
        if self.inbox.is_stopped(self.ticket) || waits_for_host && self.inbox.is_input_blocked() {
            Signal::Stop
        } else if self.is_pondering() {
            Signal::Ponder
        } else {
            Signal::Run
        }
    }
}

impl Host<'_> {
    fn is_pondering(&self) -> bool {
        self.go.ponder && !self.inbox.has_had_ponder_hit(self.ticket)
    }

    /// A search that ends by itself may still have to keep its move back.
    fn may_move(&self) -> bool {
        let is_held = self.go.infinite || self.is_pondering();
        !is_held || self.inbox.is_stopped(self.ticket) || self.inbox.is_input_blocked()
    }

    fn write_info(
        &self,
        out: &mut dyn Write,
        report: &Report<'_>,
        rank: u32,
        line: &Line,
    ) -> io::Result<()> {
        write!(out, "info depth {} seldepth {}", line.depth(), line.selective_depth())?;
        write!(out, " multipv {rank} score ")?;
        match line.value() {
            Value::Centipawns(centipawns) => write!(out, "cp {centipawns}"),
            Value::Mate(moves) => write!(out, "mate {moves}"),
        }?;
        out.write_all(match line.bound() {
            Bound::Lower => b" lowerbound",
            Bound::Upper => b" upperbound",
            Bound::Exact => b"",
        })?;
        if self.shows_wdl {
            let chances = line.wdl();
            write!(out, " wdl {} {} {}", chances.win, chances.draw, chances.loss)?;
        }
        write!(out, " nodes {} nps {}", report.nodes, report.nodes_per_second())?;
        write!(out, " hashfull {} tbhits {}", report.hash_full, report.tablebase_hits)?;
        write!(out, " time {} pv", report.elapsed.as_millis())?;
        line.moves().iter().try_for_each(|mv| write!(out, " {}", mv.uci(self.castling)))?;
        writeln!(out)
    }

    fn write_best_move(
        &self,
        out: &mut dyn Write,
        best: Option<Move>,
        reply: Option<Move>,
    ) -> io::Result<()> {
        match [best, reply].map(|mv| mv.map(|mv| mv.uci(self.castling))) {
            [Some(best), Some(reply)] => writeln!(out, "bestmove {best} ponder {reply}"),
            [Some(best), None] => writeln!(out, "bestmove {best}"),
            [None, _] => writeln!(out, "bestmove (none)"),
        }
    }
}
