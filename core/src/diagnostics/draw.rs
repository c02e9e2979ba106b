//! Draws a diagnostic as rustc would.
//!
//! Only an excerpt around each place goes to the renderer, so a large file or a long line is only scanned for its line
//! and column, and never copied.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};

use super::{Diagnostic, Level};
use crate::source::Location;

/// Whether a drawing holds a terminal's colour codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Color {
    /// Text alone.
    Plain,
    /// Text with ANSI escapes.
    Ansi,
}

/// Places that are no more than this many bytes apart share an excerpt.
const NEARBY: usize = 400;
/// A marked range is cut to this many bytes.
const LONGEST_MARK: usize = 2000;

/// A line is cut this many bytes from a mark, which is more than the renderer shows.
const MARGIN: usize = 200;
/// The renderer counts columns from the start of an excerpt. One that starts within a line has its true place as its
/// path, and then this noncharacter.
const CUT: char = '\u{fdd0}';

/// A marked place.
struct Mark<'a> {
    location: &'a Location,
    kind: AnnotationKind,
    message: Option<&'a str>,
}

/// A run of text in one file, and the marks in it.
struct Excerpt<'a> {
    range: Range<usize>,
    marks: Vec<Mark<'a>>,
}

impl Diagnostic {
    /// The message, each place with its line and a caret, the notes and the help.
    pub fn draw(&self, color: Color) -> String {
        let level = match self.level {
            Level::Error => annotate_snippets::Level::ERROR,
            _ => annotate_snippets::Level::WARNING,
        };
        self.draw_under(Group::with_title(level.primary_title(&self.message).id(self.code.name())), color)
    }

    /// What [`draw`](Self::draw) gives, less the first line: for a tool that shows the message itself.
    pub fn draw_body(&self) -> String {
        self.draw_under(Group::with_level(annotate_snippets::Level::ERROR), Color::Plain)
    }

    fn draw_under(&self, group: Group, color: Color) -> String {
        let notes = self.notes.iter().map(|note| annotate_snippets::Level::NOTE.message(visible(note)));
        let help = self.help.iter().map(|help| annotate_snippets::Level::HELP.message(visible(help)));
        let group = group.elements(self.excerpts().iter().map(Excerpt::snippet)).elements(notes).elements(help);
        without_cut_places(&if color == Color::Ansi { Renderer::styled() } else { Renderer::plain() }.render(&[group]))
    }

    fn excerpts(&self) -> Vec<Excerpt<'_>> {
        let primary =
            self.location.iter().map(|location| Mark { location, kind: AnnotationKind::Primary, message: None });
        let others = self.labels.iter().map(|label| Mark {
            location: &label.location,
            kind: AnnotationKind::Context,
            message: Some(&label.message),
        });
        let mut excerpts: Vec<Excerpt> = Vec::new();
        for mark in primary.chain(others) {
            let range = mark.lines();
            let is_near = |excerpt: &&mut Excerpt| {
                excerpt.marks[0].location.file == mark.location.file
                    && range.start <= excerpt.range.end + NEARBY
                    && excerpt.range.start <= range.end + NEARBY
            };
            match excerpts.iter_mut().find(is_near) {
                Some(excerpt) => {
                    excerpt.range = excerpt.range.start.min(range.start)..excerpt.range.end.max(range.end);
                    excerpt.marks.push(mark);
                }
                None => excerpts.push(Excerpt { range, marks: vec![mark] }),
            }
        }
        excerpts
    }
}

/// Writes the plain drawing.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.draw(Color::Plain))
    }
}

/// `text` without the control characters that a terminal would obey.
fn visible(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

impl Mark<'_> {
    fn range(&self) -> Range<usize> {
        let Location { file, range } = self.location;
        range.start..file.text.floor_char_boundary(range.end.min(range.start + LONGEST_MARK))
    }

    /// The lines that the mark touches, as far as the margin on each side.
    fn lines(&self) -> Range<usize> {
        let (text, range) = (&self.location.file.text, self.range());
        let first_line = text.len() - text.trim_start_matches('\u{feff}').len();
        let earliest = text.ceil_char_boundary(range.start.saturating_sub(MARGIN).max(first_line)).min(range.start);
        let latest = text.floor_char_boundary(range.end + MARGIN);
        let start = text[earliest..range.start].rfind(['\n', '\r']).map_or(earliest, |at| earliest + at + 1);
        start..text[range.end..latest].find(['\n', '\r']).map_or(latest, |at| range.end + at)
    }
}

impl<'a> Excerpt<'a> {
    fn snippet(&self) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
        let (file, start) = (&self.marks[0].location.file, self.range.start);
        // The renderer knows no lone CR. Both replacements keep every offset.
        let text = file.text[self.range.clone()].replace("\r\n", " \n").replace('\r', "\n");
        let annotations = self.marks.iter().map(|mark| {
            let range = mark.range();
            mark.kind.span(range.start - start..range.end - start).label(mark.message)
        });
        let (line, column) = file.line_and_column(start);
        let path = if column == 1 { file.path.clone() } else { format!("{}{CUT}", self.marks[0].location) };
        Snippet::source(text).path(path).line_start(line).annotations(annotations)
    }
}

/// `drawing` without each [`CUT`], or the line and column that the renderer has put after it.
fn without_cut_places(drawing: &str) -> String {
    let mut pieces = drawing.split(CUT);
    let first = pieces.next();
    first
        .into_iter()
        .chain(pieces.map(|piece| piece.trim_start_matches(|c: char| c == ':' || c.is_ascii_digit())))
        .collect()
}
