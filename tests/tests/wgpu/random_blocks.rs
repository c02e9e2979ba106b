//! A shader sees in a random block what its Rust struct held, and copies it to a buffer that has the struct's bytes.
//!
//! The structs are the macro's, in a crate that the test writes and runs. `GLASSWING_PROGRAMS` is how many.

use glasswing_core::{Api, Stage};
use glasswing_tests::generator::blocks::{Audience, Block};
use glasswing_tests::generator::seeds;
use glasswing_tests::scratch::Scratch;
use glasswing_tests::webgpu::{self, IMPLEMENTATIONS, Job};

use crate::{compile_with, options, words};

/// rustc's memory grows with the crate.
const BLOCKS_IN_CRATE: usize = 250;

/// Prints a struct whose words all differ, as text and as bytes, and the bytes of `Copy` with the same fields.
const SHOW: &str = r#"
fn show<B: glasswing::Block + std::fmt::Debug>() {
    let word = |index: u32| if index % 5 == 3 { 0 } else { (index as f32 + 0.5).to_bits() };
    let value = B::from_bytes(&Vec::from_iter((0..B::BYTE_SIZE as u32).flat_map(|index| word(index).to_ne_bytes())));
    println!("{value:?}\n{:?}", value.to_bytes().as_ref());
}"#;

fn shader(seed: u64) -> String {
    let Block { structs, layout, storage, body, members } = Block::new(seed, Audience::Wgpu);
    // `seen[0]` is zero, which the compiler cannot know.
    let offset = if seed.is_multiple_of(2) { " + seen[0]" } else { "" };
    let paths =
        members.iter().flat_map(|member| member.scalars.iter().map(move |rest| format!("{}{rest}", member.name)));
    let reads = (1..).zip(paths).map(|(at, path)| format!("seen[{at}] = bits(from.{});\n", path.replace('#', offset)));
    let copies = members.iter().map(|member| format!("to.{0} = from.{0};\n", member.name));
    format!(
        "#version 450\n#extension GL_EXT_scalar_block_layout : require\nlayout(local_size_x = 1) in;\n{structs}\
         layout(binding = 0, {layout}) {} From {{ {body}}} from;\n\
         layout(binding = 1, {layout}) buffer To {{ {body}}} to;\n\
         layout(binding = 2) buffer Seen {{ uint seen[]; }};\n\
         uint bits(float x) {{ return floatBitsToUint(x); }} uint bits(int x) {{ return uint(x); }}\n\
         uint bits(uint x) {{ return x; }} uint bits(bool x) {{ return uint(x); }}\n\
         void main() {{\n{}}}",
        storage.replace("buffer", "readonly buffer"),
        String::from_iter(reads.chain(copies)),
    )
}

/// For each shader, the bits of each scalar of its struct, and the struct's bytes.
fn structs_of(shaders: &[String]) -> Vec<(Vec<u32>, Vec<u8>)> {
    let scratch = Scratch::new("blocks", "wgsl");
    let call =
        |text| format!("{{ glasswing::shader! {{ mod m, compute = {text:?}, target = wgpu }} show::<m::From>(); }}\n");
    let main = format!("#![allow(warnings)]{SHOW}\nfn main() {{\n{}}}", String::from_iter(shaders.iter().map(call)));
    scratch.write("main.rs", &main);
    let bits = |word: &str| {
        let float = word.parse::<f32>().ok().filter(|_| word.contains('.')).map(f32::to_bits);
        float.or(word.parse().ok()).or(word.parse::<bool>().ok().map(u32::from))
    };
    let text = scratch.cargo(&["run"]).unwrap_or_else(|errors| panic!("{errors}"));
    let lines = Vec::from_iter(text.lines());
    let parse = |[value, bytes]: &[&str; 2]| {
        (value.split([' ', ',', '[', ']']).filter_map(bits).collect(), serde_json::from_str(bytes).unwrap())
    };
    lines.as_chunks().0.iter().map(parse).collect()
}

#[test]
#[ignore = "needs Mesa and Chromium"]
fn a_shader_reads_and_writes_the_bytes_of_the_rust_struct() {
    let shaders = Vec::from_iter(seeds(24).map(shader));
    let structs = Vec::from_iter(shaders.chunks(BLOCKS_IN_CRATE).flat_map(structs_of));
    assert_eq!(structs.len(), shaders.len());
    let (implementations, mut faults) = (IMPLEMENTATIONS.map(|name| (name, webgpu::open(name))), Vec::new());
    for (text, (scalars, bytes)) in shaders.iter().zip(structs) {
        let output = compile_with(&[(Stage::Compute, text)], &options(Api::Vulkan)).unwrap();
        let mut job = Job::new(&output);
        job.add_run(&output.reflection, |name| match name {
            "From" => bytes.clone(),
            "To" => vec![0; bytes.len()],
            _ => vec![0; 4 + 4 * scalars.len()],
        });
        for (name, run) in &implementations {
            let fault = match run(&job).as_deref() {
                Ok([_, seen]) if words(seen)[1..] != scalars => {
                    format!("saw {:x?}, not {scalars:x?}", &words(seen)[1..])
                }
                Ok([copy, _]) if copy[..bytes.len()] != bytes => {
                    format!("wrote {:x?}, not {:x?}", words(copy), words(&bytes))
                }
                Ok(_) => continue,
                Err(log) => log.clone(),
            };
            faults.push(format!("==== {name}: {fault}\n{text}\n{}", job.stages[0]));
        }
    }
    assert!(faults.is_empty(), "{} faults\n{}", faults.len(), faults.join("\n"));
}
