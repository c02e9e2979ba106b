//! The command line, and the options that it stands for. clap makes the text of `--help` from the doc comments.

use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use glasswing_core::Limits;
use glasswing_core::Wanted;
use glasswing_core::options::{self, Interface, Linkage, Opt, Options, ParseError, Style, Target, Variant};
use glasswing_core::{Api, Coordinates, Dump, Stage, Version};

const EXAMPLES: &str = "\
Examples:
  glasswing check shaders/*.frag
  glasswing check --link --api webgl mesh.vert mesh.frag
  glasswing reflect --link mesh.vert mesh.frag
  glasswing compile --link --target 300es -D MAX_LIGHTS=8 -o out mesh.vert mesh.frag
  glasswing compile --target spirv -o out --depfile out/scan.d scan.comp
  glasswing compile --stage fragment -o - - < blur.glsl

Exit status: 0 accepted, 1 rejected, 2 a wrong call or a file that cannot be read or written.";

/// Checks, reflects and compiles GLSL.
#[derive(Parser)]
#[command(name = "glasswing", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report errors and warnings
    #[command(after_help = EXAMPLES)]
    Check(SharedArguments),
    /// Print the interface as JSON: one value for each file, or one for the program with --link
    #[command(after_help = EXAMPLES)]
    Reflect(SharedArguments),
    /// Write optimized GLSL, SPIR-V or WGSL
    #[command(after_help = EXAMPLES)]
    Compile {
        /// Write DIR/<file name>, or DIR/<file name>.spv; `-` is standard output
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        /// Write a Makefile rule that lists every file that was read
        #[arg(long, value_name = "FILE")]
        depfile: Option<PathBuf>,
        #[command(flatten)]
        arguments: SharedArguments,
    },
    /// Print a script that completes this command in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// What every command that reads shaders takes.
#[derive(Args)]
pub struct SharedArguments {
    /// The shaders; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Treat the files as one program
    #[arg(long)]
    pub link: bool,
    /// The stage of every file, whatever its name, as vertex, fragment, compute, mesh or closest_hit
    #[arg(long, value_parser = parse_stage)]
    pub stage: Option<Stage>,
    /// Whose rules the source is held to: gl, webgl, vulkan [default: gl; vulkan for a SPIR-V target]
    #[arg(long)]
    api: Option<Api>,
    /// The version of a file with no #version line, as "330 core"
    #[arg(long, value_name = "VERSION")]
    version: Option<Version>,
    /// Define a macro; its value is 1 unless given
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]")]
    defines: Vec<String>,
    /// Search DIR for included files
    #[arg(short = 'I', long = "include-dir", value_name = "DIR")]
    pub include_dirs: Vec<PathBuf>,
    /// Take each combination: NAME off and on, or NAME as each of the values
    #[arg(long = "variant", value_name = "NAME[=A,B,...]", value_parser = parse_variant)]
    variants: Vec<Variant>,
    /// Take only the combinations for which this holds, written as for #if
    #[arg(long, value_name = "CONDITION")]
    only: Option<String>,
    #[command(flatten)]
    code: CodeArguments,
    #[command(flatten)]
    device: DeviceArguments,
    #[command(flatten)]
    pub messages: MessageArguments,
}

#[derive(Args)]
#[command(next_help_heading = "Code")]
struct CodeArguments {
    /// How far to optimize: none, simple, full
    #[arg(short = 'O', long, value_name = "LEVEL", default_value = "full")]
    opt: Opt,
    /// What to write: 100, 300es, 330 or any other version, webgl1, webgl2, spirv, wgpu [default: the source's version]
    #[arg(long)]
    target: Option<Target>,
    /// Whose coordinates the source assumes, to convert them for a target with others: gl, wgpu, vulkan
    #[arg(long, value_name = "API")]
    coordinates: Option<Coordinates>,
    /// With `false`, print readably and under the author's names
    #[arg(long, value_name = "BOOL", default_value_t = true, action = clap::ArgAction::Set)]
    minify: bool,
    /// The same as --minify false
    #[arg(long)]
    no_minify: bool,
    /// With `private`, shorten the names that the API sees and remove unread varyings
    #[arg(long, value_name = "public|private", default_value = "public")]
    interface: Interface,
    /// Give an attribute a location
    #[arg(long = "attribute", value_name = "NAME=LOCATION", value_parser = parse_attribute)]
    attribute_locations: Vec<(String, u32)>,
    /// Attribute locations that are never assigned
    #[arg(long, value_name = "LOCATION,...", value_delimiter = ',')]
    reserved_locations: Vec<u32>,
}

#[derive(Args)]
#[command(next_help_heading = "Device")]
struct DeviceArguments {
    /// An extension that the device has; or, with `=false`, lacks
    #[arg(long = "extension", alias = "extensions", value_name = "NAME[=false]", value_delimiter = ',', value_parser = parse_extension)]
    extensions: Vec<(String, bool)>,
    /// A limit of the device, as max_draw_buffers=4, or the minimums of webgl1, webgl2, es300 or gl330
    #[arg(long = "limit", alias = "limits", value_name = "NAME=VALUE|PRESET", value_delimiter = ',', value_parser = parse_limit)]
    limits: Vec<String>,
    /// The highest Vulkan version that SPIR-V may need, as 1.1
    #[arg(long, value_name = "VERSION", value_parser = options::vulkan_version)]
    vulkan_version: Option<(u8, u8)>,
}

#[derive(Args)]
#[command(next_help_heading = "Messages")]
pub struct MessageArguments {
    /// Leave out a warning
    #[arg(short = 'A', long, value_name = "WARNING", value_delimiter = ',', value_parser = parse_warning)]
    allow: Vec<String>,
    /// Give a warning that is off by default
    #[arg(short = 'W', long, value_name = "WARNING", value_delimiter = ',', value_parser = parse_warning)]
    warn: Vec<String>,
    /// Report a warning as an error
    #[arg(long, value_name = "WARNING", value_delimiter = ',', value_parser = parse_warning)]
    deny: Vec<String>,
    /// How diagnostics are written to standard error
    #[arg(long, default_value = "human")]
    pub format: MessageFormat,
    /// When to colour diagnostics
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// Print what a step makes, and stop there: tokens, tree, link
    #[arg(long, value_name = "STEP", value_parser = parse_dump)]
    pub dump: Option<Dump>,
    /// Check the compiler's own work after each pass, and crash on a fault
    #[arg(long, hide = true)]
    validate: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum MessageFormat {
    /// With an excerpt of the source
    Human,
    /// One JSON object to a line
    Json,
}

impl SharedArguments {
    pub fn options(&self) -> Result<Options, String> {
        let Self { code, device, messages, .. } = self;
        let targets = Vec::from_iter(code.target);
        let api = self.api.unwrap_or(Api::default_for(&targets));
        let mut limits = Limits::default();
        device.limits.iter().try_for_each(|limit| limits.add(limit))?;
        let define = |text: &String| {
            let (name, value) = text.split_once('=').unwrap_or((text, "1"));
            (name.into(), value.into())
        };
        Ok(Options {
            api,
            linkage: if self.link { Linkage::Program } else { Linkage::Separate },
            version: self.version,
            is_portable: false,
            functions: Vec::new(),
            defines: self.defines.iter().map(define).collect(),
            opt: code.opt,
            style: if code.minify && !code.no_minify { Style::Minified } else { Style::Readable },
            interface: code.interface,
            targets,
            coordinates: code.coordinates,
            vulkan_version: device.vulkan_version,
            variants: self.variants.clone(),
            only: self.only.clone().map_or(Wanted::All, Wanted::Condition),
            extensions: device.extensions.clone(),
            limits,
            attribute_locations: code.attribute_locations.clone(),
            reserved_locations: code.reserved_locations.clone(),
            // Files that are compiled apart get the same options, and need not each use them all.
            allow: messages
                .allow
                .iter()
                .cloned()
                .chain((!self.link && self.files.len() > 1).then(|| "unused_option".into()))
                .collect(),
            warn: messages.warn.clone(),
            deny: messages.deny.clone(),
            skips_validation: !messages.validate,
        })
    }
}

fn parse_stage(word: &str) -> Result<Stage, ParseError> {
    let keys = Vec::from_iter(Stage::ALL.iter().map(|&stage| (stage.key(), stage)));
    Stage::from_word(word).map_or_else(|| options::choose("stage", word, &keys), Ok)
}

fn parse_variant(text: &str) -> Result<Variant, String> {
    // The name and the values become part of the outputs' file names.
    if text.contains(['/', '\\']) {
        return Err("a variant cannot hold `/` or `\\`".into());
    }
    Ok(match text.split_once('=') {
        Some((name, values)) => Variant { name: name.into(), values: values.split(',').map(Into::into).collect() },
        None => Variant { name: text.into(), values: Vec::new() },
    })
}

fn parse_attribute(text: &str) -> Result<(String, u32), String> {
    let (name, location) = text.split_once('=').ok_or("expected NAME=LOCATION")?;
    Ok((name.into(), location.parse().map_err(|_| format!("`{location}` is not a location"))?))
}

fn parse_extension(text: &str) -> Result<(String, bool), String> {
    let (name, has) = text.split_once('=').unwrap_or((text, "true"));
    let has = options::choose("answer", has, &[("true", true), ("false", false)])?;
    Ok((format!("GL_{}", name.strip_prefix("GL_").unwrap_or(name)), has))
}

/// Only checks the text, so that clap reports a mistake. The limits are added up later, in order.
fn parse_limit(text: &str) -> Result<String, ParseError> {
    Limits::default().add(text).map(|()| text.into())
}

fn parse_warning(name: &str) -> Result<String, ParseError> {
    options::warning(name).map(|_| name.into())
}

fn parse_dump(word: &str) -> Result<Dump, ParseError> {
    options::choose("step", word, &[("tokens", Dump::Tokens), ("tree", Dump::Tree), ("link", Dump::Link)])
}
