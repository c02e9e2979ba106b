//! Standard output and standard error. A closed pipe, as after `| head`, is not a failure.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anstream::AutoStream;
use clap::ColorChoice;
use glasswing_core::{Color, Diagnostic, Level, Location};
use serde_json::{Value, json};

use crate::arguments::{MessageArguments, MessageFormat};

/// How messages are written.
pub struct Console {
    format: MessageFormat,
    color: Color,
}

impl Console {
    pub fn new(messages: &MessageArguments) -> Console {
        let color = match messages.color {
            ColorChoice::Auto if AutoStream::choice(&io::stderr()) == anstream::ColorChoice::Never => Color::Plain,
            ColorChoice::Never => Color::Plain,
            _ => Color::Ansi,
        };
        Console { format: messages.format, color }
    }

    pub fn diagnostic(&self, diagnostic: &Diagnostic) -> String {
        match self.format {
            MessageFormat::Human => diagnostic.draw(self.color) + "\n\n",
            MessageFormat::Json => format!("{}\n", diagnostic_json(diagnostic)),
        }
    }

    /// The text for a problem that is not in a shader.
    pub fn failure(&self, message: &str) -> String {
        match (self.format, self.color) {
            (MessageFormat::Human, Color::Plain) => format!("error: {message}\n"),
            (MessageFormat::Human, Color::Ansi) => {
                let style = *clap::builder::Styles::styled().get_error();
                format!("{style}error{style:#}: {message}\n")
            }
            (MessageFormat::Json, _) => format!("{}\n", json!({ "level": "error", "message": message })),
        }
    }

    /// Writes to standard error. If that fails, there is nowhere to say so.
    pub fn eprint(&self, text: &str) {
        // The text has colours only if they are wanted. `always` passes them on, and translates them for an old
        // Windows console.
        _ = AutoStream::always(io::stderr()).write_all(text.as_bytes());
    }
}

/// Whether `path` is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Writes to standard output.
pub fn print(bytes: &[u8]) -> Result<(), String> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot write to standard output: {error}")),
        _ => Ok(()),
    }
}

fn diagnostic_json(diagnostic: &Diagnostic) -> Value {
    let labels = diagnostic
        .labels
        .iter()
        .map(|label| json!({ "message": label.message, "location": location_json(&label.location) }));
    json!({
        "level": if diagnostic.level == Level::Error { "error" } else { "warning" },
        "code": diagnostic.code.name(),
        "message": diagnostic.message,
        "location": diagnostic.location.as_ref().map(location_json),
        "labels": labels.collect::<Vec<_>>(),
        "notes": diagnostic.notes,
        "help": diagnostic.help,
        "rendered": diagnostic.draw(Color::Plain),
    })
}

fn location_json(Location { file, range }: &Location) -> Value {
    let [(line, column), (end_line, end_column)] = [range.start, range.end].map(|offset| file.line_and_column(offset));
    json!({ "file": file.path, "line": line, "column": column, "end_line": end_line, "end_column": end_column })
}
