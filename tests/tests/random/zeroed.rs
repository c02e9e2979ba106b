//! Makes what is unset zero, as WebGL does, by writing that into the text.
//!
//! Mesa's `glsl_zero_init` cannot stand in for this. It leaves `out` parameters alone, zeroes a variable in a loop only
//! once, and takes a variable that is assigned one constant to hold it from the start.

/// `glsl`, with a zero for each plain scalar or vector that has no initializer, and for each that is an `out` parameter.
pub fn zeroed(glsl: &str) -> String {
    let tokens = tokens(glsl);
    let text = |index: usize| tokens.get(index).map_or("", |token| token.1);
    let (mut insertions, mut prologue) = (Vec::new(), String::new());
    let (mut in_members, mut is_qualified) = (false, false);
    for (index, &(start, token)) in tokens.iter().enumerate() {
        match token {
            "{" => {
                // A struct or a block has a name here, and a body has not.
                in_members = is_name(text(index - 1)) && !["else", "do"].contains(&text(index - 1));
                insertions.push((start + 1, std::mem::take(&mut prologue)));
                is_qualified = false;
            }
            "}" => in_members = false,
            ";" => (is_qualified, prologue) = (false, String::new()),
            "uniform" | "in" | "out" | "varying" | "attribute" | "precision" => is_qualified = true,
            _ if !is_vector(token) || !is_name(text(index + 1)) || in_members => {}
            _ if is_parameter(&tokens[..index]) => {
                let mut qualifiers = (0..index).rev().map(text).take_while(|word| is_name(word));
                if qualifiers.any(|word| word == "out") && text(index + 2) != "[" {
                    prologue += &format!("{} = {token}(0);", text(index + 1));
                }
            }
            _ if is_qualified || text(index + 2) == "(" => {}
            _ => insertions.extend(unset(&tokens[index..]).map(|end| (end, format!(" = {token}(0)")))),
        }
    }
    insertions.sort();
    let mut zeroed = glsl.to_owned();
    insertions.iter().rev().for_each(|(at, text)| zeroed.insert_str(*at, text));
    zeroed
}

/// An offset, and the word or single mark that starts there.
type Token<'a> = (usize, &'a str);

fn tokens(glsl: &str) -> Vec<Token<'_>> {
    let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let (mut tokens, mut rest) = (Vec::new(), glsl.trim_start());
    while !rest.is_empty() {
        let length = rest.find(|letter| !is_letter(letter)).unwrap_or(rest.len()).max(1);
        tokens.push((glsl.len() - rest.len(), &rest[..length]));
        rest = rest[length..].trim_start();
    }
    tokens
}

fn is_name(token: &str) -> bool {
    token.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_')
}

fn is_vector(token: &str) -> bool {
    let stem = token.trim_end_matches(['2', '3', '4']);
    ["bool", "int", "uint", "float", "double", "bvec", "ivec", "uvec", "vec", "dvec"].contains(&stem)
}

/// Whether the type that follows `before` is that of a parameter.
fn is_parameter(before: &[Token]) -> bool {
    let mut marks = before.iter().map(|token| token.1).rev().skip_while(|token| is_name(token));
    match marks.next() {
        Some("(") => marks.next() != Some("for"),
        mark => mark == Some(","),
    }
}

/// Where each name ends that has neither a size nor an initializer, in the declaration that starts with its type.
fn unset(declaration: &[Token]) -> impl Iterator<Item = usize> {
    let (mut ends, mut depth) = (Vec::new(), 0);
    for (index, window) in declaration.windows(3).enumerate() {
        let [(_, before), (start, name), (_, after)] = *window else { unreachable!() };
        match before {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            ";" => break,
            _ => {}
        }
        if (index == 0 || before == "," && depth == 0) && [",", ";"].contains(&after) {
            ends.push(start + name.len());
        }
    }
    ends.into_iter()
}

#[test]
fn only_what_is_unset_gets_a_zero() {
    let kept = "uniform vec4 u,v;out vec4 o;struct S{float m;};void p(out int i);";
    let glsl = "float g;int f(int a,out highp vec2 b){float c,d=max(g,g),e[2],h;for(int i;;){}}";
    let expected = "float g = float(0);int f(int a,out highp vec2 b){b = vec2(0);\
                    float c = float(0),d=max(g,g),e[2],h = float(0);for(int i = int(0);;){}}";
    assert_eq!(zeroed(&format!("{kept}{glsl}")), format!("{kept}{expected}"));
}
