//! Makes a failing program small.

/// Removes lines and blocks from `program` for as long as `still_fails` holds. That must be false for a program that
/// does not compile.
pub fn reduce(program: &str, mut still_fails: impl FnMut(&str) -> bool) -> String {
    let mut lines: Vec<_> = program.lines().collect();
    loop {
        let before = lines.len();
        for start in (1..lines.len()).rev() {
            let Some(length) = block_length(&lines[start..]) else { continue };
            let shorter = [&lines[..start], &lines[start + length..]].concat();
            if still_fails(&shorter.join("\n")) {
                lines = shorter;
            }
        }
        if lines.len() == before {
            return lines.join("\n");
        }
    }
}

/// How many lines it takes to close the braces that the first opens. A line that closes an earlier one starts no block.
fn block_length(lines: &[&str]) -> Option<usize> {
    let mut depth = 0;
    for (index, line) in lines.iter().enumerate() {
        depth += line.matches('{').count() as isize - line.matches('}').count() as isize;
        if depth <= 0 {
            return (depth == 0).then_some(index + 1);
        }
    }
    None
}
