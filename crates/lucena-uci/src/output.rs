//! Lines for the host, from either thread.

use std::{
    fmt,
    io::{self, BufWriter, Write},
    process,
    sync::{Mutex, PoisonError},
};

pub struct Output(Mutex<BufWriter<Box<dyn Write + Send>>>);

impl Output {
    pub fn new(sink: impl Write + Send + 'static) -> Self {
        Self(Mutex::new(BufWriter::new(Box::new(sink))))
    }

    /// Sends whole lines, with none from another thread between them. If the host has closed the
    /// pipe, the process ends.
    pub fn send(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        let mut sink = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if write(&mut *sink).and_then(|()| sink.flush()).is_err() {
            process::exit(0);
        }
    }

    pub fn line(&self, line: fmt::Arguments<'_>) {
        self.send(|out| writeln!(out, "{line}"));
    }

    /// Says why a command was refused.
    pub fn error(&self, cause: impl fmt::Display) {
        self.line(format_args!("info string ERROR {cause:#}"));
    }

    /// Reports a problem that does not stop the command.
    pub fn warning(&self, cause: impl fmt::Display) {
        self.line(format_args!("info string WARNING {cause}"));
    }

    /// A writer that locks the output for one line at a time, so that a long task does not hold up
    /// the other thread's answers.
    pub fn by_lines(&self) -> ByLines<'_> {
        ByLines { output: self, unfinished: Vec::new() }
    }
}

pub struct ByLines<'a> {
    output: &'a Output,
    unfinished: Vec<u8>,
}

impl Write for ByLines<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unfinished.extend(bytes);
        if bytes.ends_with(b"\n") {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.send(|out| out.write_all(&self.unfinished));
        self.unfinished.clear();
        Ok(())
    }
}
