//! The real binary, driven as a GUI drives it.

#![allow(dead_code, reason = "each test program uses its own part")]

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

pub const MIDDLEGAME: &str = "r1bq1rk1/pp2ppbp/2np1np1/8/2P1P3/1NN2P2/PP4PP/R1BQKB1R w KQ - 0 9";
pub const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

/// Only a hang takes this long.
const TIMEOUT: Duration = Duration::from_mins(1);

pub fn lucena() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lucena"));
    command.env("LUCENA_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// All that the engine prints after its greeting. It must exit well, with nothing on standard error.
pub fn piped(input: impl AsRef<[u8]>) -> String {
    let mut child = lucena().spawn().unwrap();
    let input = input.as_ref().to_vec();
    let mut stdin = child.stdin.take().unwrap();
    thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    text.strip_prefix(lucena_uci::GREETING).unwrap().strip_prefix('\n').unwrap().into()
}

/// The word after the last `keyword`.
pub fn after<'a>(text: &'a str, keyword: &str) -> &'a str {
    let (_, rest) = text.rsplit_once(keyword).unwrap_or_else(|| panic!("no '{keyword}' in {text}"));
    rest.split_whitespace().next().unwrap()
}

pub struct Host {
    child: Child,
    lines: Receiver<String>,
}

impl Host {
    pub fn start() -> Self {
        let mut child = lucena().spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let mut host = Self { child, lines };
        host.read_until(lucena_uci::GREETING);
        host
    }

    pub fn send(&mut self, lines: &str) {
        self.child.stdin.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    /// The lines up to and including the first that starts with `start`.
    pub fn read_until(&mut self, start: &str) -> String {
        let mut text = String::new();
        loop {
            let line = self.lines.recv_timeout(TIMEOUT);
            let line = line.unwrap_or_else(|_| panic!("no '{start}' after:\n{text}"));
            text = text + &line + "\n";
            if line.starts_with(start) {
                return text;
            }
        }
    }

    /// The lines that come in the next moment.
    pub fn listen(&mut self) -> String {
        thread::sleep(Duration::from_millis(200));
        self.lines.try_iter().map(|line| line + "\n").collect()
    }

    /// Waits for the process to end while its input is still open.
    pub fn ends_well(mut self) -> bool {
        let _input = self.child.stdin.take();
        self.child.wait().unwrap().success()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
