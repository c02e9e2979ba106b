//! Standard output and standard error. A reader that has gone away is no failure.

use std::io::{self, ErrorKind, Write};

use anstream::AutoStream;
use clap::ColorChoice;
use glasswing_core::{Color, Diagnostic, Level, Location};
use serde_json::{Value, json};

use crate::arguments::{Format, Messages};

/// How messages are written.
pub struct Console {
    format: Format,
    color: Color,
}

impl Console {
    pub fn new(messages: &Messages) -> Console {
        let color = match messages.color {
            ColorChoice::Auto if AutoStream::choice(&io::stderr()) == anstream::ColorChoice::Never => Color::Plain,
            ColorChoice::Never => Color::Plain,
            _ => Color::Ansi,
        };
        Console { format: messages.format, color }
    }

    pub fn diagnostic(&self, diagnostic: &Diagnostic) -> String {
        match self.format {
            Format::Human => diagnostic.draw(self.color) + "\n\n",
            Format::Json => format!("{}\n", to_json(diagnostic)),
        }
    }

    /// The text for a problem that is not in a shader.
    pub fn failure(&self, message: &str) -> String {
        match (self.format, self.color) {
            (Format::Human, Color::Plain) => format!("error: {message}\n"),
            (Format::Human, Color::Ansi) => {
                let style = *clap::builder::Styles::styled().get_error();
                format!("{style}error{style:#}: {message}\n")
            }
            (Format::Json, _) => format!("{}\n", json!({ "level": "error", "message": message })),
        }
    }

    /// Writes to standard error. If that fails, there is nowhere to say so.
    pub fn tell(&self, text: &str) {
        _ = AutoStream::always(io::stderr()).write_all(text.as_bytes());
    }
}

/// Writes to standard output.
pub fn print(bytes: &[u8]) -> Result<(), String> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot write to standard output: {error}")),
        _ => Ok(()),
    }
}

fn to_json(diagnostic: &Diagnostic) -> Value {
    let labels =
        diagnostic.labels.iter().map(|label| json!({ "message": label.message, "location": place(&label.location) }));
    json!({
        "level": if diagnostic.level == Level::Error { "error" } else { "warning" },
        "code": diagnostic.code.name(),
        "message": diagnostic.message,
        "location": diagnostic.location.as_ref().map(place),
        "labels": labels.collect::<Vec<_>>(),
        "notes": diagnostic.notes,
        "help": diagnostic.help,
        "rendered": diagnostic.draw(Color::Plain),
    })
}

fn place(Location { file, range }: &Location) -> Value {
    let [(line, column), (end_line, end_column)] = [range.start, range.end].map(|offset| file.line_and_column(offset));
    json!({ "file": file.path, "line": line, "column": column, "end_line": end_line, "end_column": end_column })
}
