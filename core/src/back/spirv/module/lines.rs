//! The source text and line numbers that a debugger shows.

use std::sync::Arc;

use spirv::{Op, SourceLanguage};

use super::assemble::push;
use super::{Instruction, string_words};
use crate::context::Context;
use crate::source::File;

/// How many bytes of text one instruction takes, with room to spare for its other words.
const CHUNK: usize = 4 * 65_000;

pub struct Lines<'a> {
    context: &'a Context<'a>,
    version: u32,
    files: Vec<Described>,
    /// The file and line that are in force.
    current: Option<[u32; 2]>,
}

/// A file that the module holds.
struct Described {
    file: Arc<File>,
    /// The id of its name.
    name: u32,
    line_starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(context: &'a Context, version: u32) -> Self {
        Lines { context, version, files: Vec::new(), current: None }
    }

    /// Writes to `code` the `OpLine` that is due ahead of `instruction`, and to `sources` a file that is new.
    pub fn write(&mut self, instruction: &Instruction, bound: &mut u32, sources: &mut Vec<u32>, code: &mut Vec<u32>) {
        match instruction.op {
            Op::Label => return self.current = None,
            Op::FunctionParameter | Op::FunctionEnd | Op::Variable | Op::Phi | Op::Unreachable => return,
            // These follow a merge instruction directly.
            Op::Branch | Op::BranchConditional | Op::Switch => return,
            _ => {}
        }
        let location = self.context.locate(instruction.span);
        let known = self.files.iter().position(|known| Arc::ptr_eq(&known.file, &location.file));
        let index = known.unwrap_or_else(|| self.describe(location.file, bound, sources));
        let file = &self.files[index];
        let place = [file.name, file.line_starts.partition_point(|&start| start <= location.range.start) as u32];
        if self.current.replace(place) != Some(place) {
            push(code, Op::Line, [place[0], place[1], 0]);
        }
    }

    fn describe(&mut self, file: Arc<File>, bound: &mut u32, sources: &mut Vec<u32>) -> usize {
        let name = std::mem::replace(bound, *bound + 1);
        // The folders would put a path of the build machine into the user's program.
        let short_name = file.path.rsplit(['/', '\\']).next().unwrap_or_default();
        push(sources, Op::String, [name].into_iter().chain(string_words(short_name)));
        let text = file.text.replace('\0', " ");
        let (first, mut rest) = text.split_at(text.floor_char_boundary(CHUNK));
        push(
            sources,
            Op::Source,
            [SourceLanguage::GLSL as u32, self.version, name].into_iter().chain(string_words(first)),
        );
        while !rest.is_empty() {
            let (chunk, others) = rest.split_at(rest.floor_char_boundary(CHUNK));
            push(sources, Op::SourceContinued, string_words(chunk));
            rest = others;
        }
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        self.files.push(Described { file, name, line_starts });
        self.files.len() - 1
    }
}
