//! Debug information: the source text and the line numbers (SPIR-V 1.6, section 2.15).

use std::sync::Arc;

use spirv::{Op, SourceLanguage};

use super::instruction::{Instruction, push, string_words};
use crate::context::Context;
use crate::source::File;

/// The most bytes of source in one instruction, which has at most 65,535 words.
const CHUNK: usize = 4 * 65_000;

pub struct DebugInfo<'a> {
    context: &'a Context<'a>,
    version: u32,
    files: Vec<SourceFile>,
    /// The file and line that are in force.
    current: Option<[u32; 2]>,
}

/// A file whose text the module holds.
struct SourceFile {
    file: Arc<File>,
    /// The id of its name.
    name: u32,
    line_starts: Vec<usize>,
}

impl<'a> DebugInfo<'a> {
    pub fn new(context: &'a Context, version: u32) -> Self {
        DebugInfo { context, version, files: Vec::new(), current: None }
    }

    /// Writes an `OpLine` to `code` if `instruction` starts a new line, and its file to `sources` if that is new.
    pub fn write(&mut self, instruction: &Instruction, bound: &mut u32, sources: &mut Vec<u32>, code: &mut Vec<u32>) {
        match instruction.op {
            // The effect of an `OpLine` ends with its block.
            Op::Label => {
                self.current = None;
                return;
            }
            Op::FunctionParameter | Op::FunctionEnd | Op::Variable | Op::Phi | Op::Unreachable => return,
            // Nothing may come between a merge instruction and its branch.
            Op::Branch | Op::BranchConditional | Op::Switch => return,
            _ => {}
        }
        let location = self.context.locate(instruction.span);
        let known = self.files.iter().position(|known| Arc::ptr_eq(&known.file, &location.file));
        let index = known.unwrap_or_else(|| self.add_file(location.file, bound, sources));
        let file = &self.files[index];
        let line = file.line_starts.partition_point(|&start| start <= location.range.start) as u32;
        if self.current != Some([file.name, line]) {
            self.current = Some([file.name, line]);
            push(code, Op::Line, [file.name, line, 0]);
        }
    }

    fn add_file(&mut self, file: Arc<File>, bound: &mut u32, sources: &mut Vec<u32>) -> usize {
        let name = std::mem::replace(bound, *bound + 1);
        // The folders would put a path of the build machine into the user's program.
        let short_name = file.path.rsplit(['/', '\\']).next().unwrap_or_default();
        push(sources, Op::String, [name].into_iter().chain(string_words(short_name)));
        let text = file.text.replace('\0', " ");
        let (first, mut rest) = text.split_at(text.floor_char_boundary(CHUNK));
        let head = [SourceLanguage::GLSL as u32, self.version, name];
        push(sources, Op::Source, head.into_iter().chain(string_words(first)));
        while !rest.is_empty() {
            let (chunk, others) = rest.split_at(rest.floor_char_boundary(CHUNK));
            push(sources, Op::SourceContinued, string_words(chunk));
            rest = others;
        }
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        self.files.push(SourceFile { file, name, line_starts });
        self.files.len() - 1
    }
}
