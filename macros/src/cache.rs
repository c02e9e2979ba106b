//! Keeps the items of a heavy call in cargo's build folder, so that an edit of the Rust around it compiles no shader.
//!
//! An entry is a checksum, a key, the includes that the compile followed, a blank line and the items. It serves only if
//! the key is the same and each include still leads to the same text. Anything amiss is a miss.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glasswing_core::{File, Include, Output, Part, Resolver};
use proc_macro2::TokenStream;

/// A call is worth keeping from this many bytes of source, counted once for each program that is made of them.
const HEAVY_BYTES: usize = 64 << 10;
/// What a program costs however short it is, in those bytes.
const BYTES_PER_PROGRAM: usize = 2 << 10;

/// The entry of one call. As a resolver, it notes what the compile includes.
pub(crate) struct Cache<'a> {
    resolver: &'a mut dyn Resolver,
    parts: &'a [Part<'a>],
    call: String,
    /// `None` if the call is not to be kept, as where rustc is not what runs the macro.
    path: Option<PathBuf>,
    includes: Vec<(String, Arc<File>)>,
}

impl<'a> Cache<'a> {
    /// `identity` tells the call from the others of its crate, if it may be kept, and `call` is all that it says.
    pub fn new(identity: Option<impl Hash>, call: String, parts: &'a [Part], resolver: &'a mut dyn Resolver) -> Self {
        // `cargo check`, `build` and `test` each have a suffix of their own, and so do not take each other's entry.
        let crate_name = Vec::from_iter(
            flag_values("--crate-name").chain(flag_values("-C").filter(|it| it.starts_with("extra-filename"))),
        );
        let file_name = identity.map(|identity| format!("{:016x}", hash((crate_name, identity))));
        let folder = flag_values("--out-dir").next();
        let path = folder.zip(file_name).map(|(folder, name)| Path::new(&folder).join("glasswing").join(name));
        Cache { resolver, parts, call, path, includes: Vec::new() }
    }

    pub fn load(&mut self) -> Option<TokenStream> {
        let text = fs::read_to_string(self.path.as_ref()?).ok()?;
        let (checksum, body) = text.split_once('\n')?;
        let (head, items) = body.split_once("\n\n")?;
        let mut lines = head.lines();
        if lines.next()? != self.key()? || checksum != hash(body).to_string() {
            return None;
        }
        for line in lines {
            let &[content, angled, name, from] = &Vec::from_iter(line.splitn(4, '\t'))[..] else { return None };
            let file = self.resolver.resolve(Include { name, from, angled: angled == "true" }).ok()?;
            if content != hash_file(&file).to_string() {
                return None;
            }
        }
        items.parse::<proc_macro::TokenStream>().ok().map(TokenStream::from)
    }

    /// What to [`Entry::store`], if the compile was heavy. A warning needs its span, which text cannot keep.
    pub fn entry(mut self, outputs: &[Output]) -> Option<Entry> {
        self.includes.sort_by(|a, b| a.0.cmp(&b.0));
        self.includes.dedup_by(|a, b| a.0 == b.0);
        let sources = self.parts.iter().flat_map(|part| part.sources).flat_map(|source| &source.files);
        let bytes: usize =
            sources.chain(self.includes.iter().map(|include| &include.1)).map(|file| file.text.len()).sum();
        let programs: usize = outputs.iter().map(|output| output.programs.len()).sum();
        if programs * (bytes + BYTES_PER_PROGRAM) < HEAVY_BYTES || !outputs[0].warnings.is_empty() {
            return None;
        }
        let includes = self.includes.iter().map(|(line, file)| format!("\n{}\t{line}", hash_file(file)));
        Some(Entry { head: self.key()? + &String::from_iter(includes), path: self.path? })
    }

    fn key(&self) -> Option<String> {
        let part = |part: &Part| {
            let files = part.sources.iter().flat_map(|source| &source.files);
            (part.options.settings(), Vec::from_iter(files.map(|file| hash_file(file))))
        };
        Some(hash((compiler()?, &self.call, Vec::from_iter(self.parts.iter().map(part)))).to_string())
    }
}

impl Resolver for Cache<'_> {
    fn resolve(&mut self, include @ Include { name, from, angled }: Include) -> std::io::Result<Arc<File>> {
        // A file that is missing on one side of a device's macro is no error, and may be there next time.
        let file = self.resolver.resolve(include).inspect_err(|_| self.path = None)?;
        self.includes.push((format!("{angled}\t{name}\t{from}"), file.clone()));
        Ok(file)
    }
}

/// An entry that lacks only its items.
pub(crate) struct Entry {
    path: PathBuf,
    head: String,
}

impl Entry {
    /// A folder that cannot be written costs only time, so that is no error.
    pub fn store(self, items: &TokenStream) {
        let (body, draft) =
            (format!("{}\n\n{items}", self.head), self.path.with_extension(std::process::id().to_string()));
        let written = self.path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| {
            fs::write(&draft, format!("{}\n{body}", hash(body.as_str())))?;
            fs::rename(&draft, &self.path)
        });
        if written.is_err() {
            _ = fs::remove_file(draft);
        }
    }
}

/// What follows each `flag` on rustc's command line.
fn flag_values(flag: &str) -> impl Iterator<Item = String> {
    let mut follows = false;
    let arguments = std::env::args_os().map(|argument| argument.to_string_lossy().into_owned());
    arguments.filter(move |argument| std::mem::replace(&mut follows, argument == flag))
}

/// Tells this build of the macros from any other, by the size and time of each library that may be them.
fn compiler() -> Option<u64> {
    let folders = flag_values("-L").filter_map(|path| path.strip_prefix("dependency=").map(PathBuf::from));
    let files = folders.filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten();
    let libraries = files.filter(|file| {
        let name = file.file_name().to_string_lossy().into_owned();
        name.contains("glasswing_macros-") && name.ends_with(std::env::consts::DLL_SUFFIX)
    });
    let stamp =
        |file: fs::DirEntry| file.metadata().and_then(|it| Ok((file.file_name(), it.len(), it.modified()?))).ok();
    let mut stamps = Vec::from_iter(libraries.filter_map(stamp));
    stamps.sort();
    // Which of them is in use follows from the crate's dependencies.
    (!stamps.is_empty()).then(|| hash((stamps, Vec::from_iter(flag_values("--extern")))))
}

fn hash_file(file: &File) -> u64 {
    hash((&file.path, &*file.text))
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
