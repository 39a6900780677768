//! A UCI engine as a child process.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
};

use anyhow::{Context, Result, ensure};

pub struct Engine {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Engine {
    /// Starts the program that `name` gives before any comma.
    pub fn spawn(name: &str) -> Result<Self> {
        let program = name.split(',').next().unwrap_or(name);
        let child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot start {program}"))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        Ok(Self { child, input, output: BufReader::new(output) })
    }

    /// Also sets each `,OPTION=VALUE` that follows.
    pub fn start(name: &str) -> Result<Self> {
        let mut engine = Self::spawn(name)?;
        engine.ask("uci", "uciok")?;
        for option in name.split(',').skip(1) {
            writeln!(engine.input, "setoption name {}", option.replacen('=', " value ", 1))?;
        }
        Ok(engine)
    }

    /// The output up to and including the line that starts with `answer`.
    pub fn ask(&mut self, commands: &str, answer: &str) -> Result<String> {
        self.send(commands)?;
        self.await_answer(answer)
    }

    pub fn send(&mut self, commands: &str) -> Result<()> {
        Ok(writeln!(self.input, "{commands}")?)
    }

    pub fn await_answer(&mut self, answer: &str) -> Result<String> {
        let mut text = String::new();
        loop {
            let start = text.len();
            ensure!(self.output.read_line(&mut text)? > 0, "the engine ended before '{answer}'");
            ensure!(!text[start..].contains("ERROR"), "{}", &text[start..]);
            if text[start..].starts_with(answer) {
                return Ok(text);
            }
        }
    }

    /// The most that has been resident, in millions of bytes. Only Linux tells.
    pub fn peak_megabytes(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        Ok(last_number(&status, "VmHWM:")? * 1024.0 / 1e6)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn last_number(text: &str, label: &str) -> Result<f64> {
    let word = text.rsplit_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
    Ok(word.with_context(|| format!("no '{label}' in the output"))?.parse()?)
}
