//! The options of a call. Each is one row of [`READERS`].

use super::diagnostic::{Diagnostic, error};
use glasswing_core::Target;
use glasswing_core::options::{ParseError, choose};
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};

use super::arguments::{
    AttributeOptions, BindingOptions, Call, Define, Derive, HIT_STAGES, HitGroup, MathLibrary, SharedStruct,
};
use super::string_expr::StringExpr;
use super::syntax::{TokenRun, is_punct};

/// What may stand in the braces after an attribute's name.
#[derive(Clone, Copy)]
enum AttributeSetting {
    Format,
    Location,
    PerInstance,
    Skip,
}

const ATTRIBUTE_SETTINGS: &[(&str, AttributeSetting)] = &[
    ("format", AttributeSetting::Format),
    ("location", AttributeSetting::Location),
    ("per_instance", AttributeSetting::PerInstance),
    ("skip", AttributeSetting::Skip),
];

/// What may stand after the name of a block, a texture or a sampler.
#[derive(Clone, Copy)]
enum BindingSetting {
    DynamicOffset,
    Unfilterable,
    Count,
}

const BINDING_SETTINGS: &[(&str, BindingSetting)] = &[
    ("dynamic_offset", BindingSetting::DynamicOffset),
    ("unfilterable", BindingSetting::Unfilterable),
    ("count", BindingSetting::Count),
];

type ReadResult = Result<(), Diagnostic>;
type Reader = fn(&mut Call, TokenRun) -> ReadResult;

/// Each option's name, and what reads its value.
pub(super) const READERS: &[(&str, Reader)] = &[
    ("api", |call, value| call.read_word("api", &value)),
    ("programs", |call, value| value.table().map(|entries| call.unread_programs = entries)),
    ("version", Call::read_version),
    ("defines", |call, value| call.read_each(value.table()?, Call::read_define)),
    ("include_dirs", |call, value| call.read_each(value.list()?, Call::read_include_dir)),
    ("opt", |call, value| call.read_word("opt", &value)),
    ("minify", |call, value| call.read_word("minify", &value)),
    ("interface", |call, value| call.read_word("interface", &value)),
    ("target", Call::read_targets),
    ("coordinates", |call, value| call.read_word("coordinates", &value)),
    ("vulkan_version", |call, value| call.read_word("vulkan_version", &value)),
    ("variants", |call, value| call.read_table(&value, Call::read_variant)),
    ("only", Call::read_only),
    ("extensions", |call, value| call.read_table(&value, Call::read_extension)),
    ("limits", Call::read_limits),
    ("types", |call, value| value.word(math_library).map(|library| call.rust.library = library)),
    ("structs", |call, value| call.read_table(&value, Call::read_struct)),
    ("derive", Call::read_derives),
    ("functions", Call::read_functions),
    ("attributes", |call, value| call.read_table(&value, Call::read_attribute)),
    ("bindings", |call, value| call.read_table(&value, Call::read_binding)),
    ("hit_groups", |call, value| call.read_table(&value, Call::read_hit_group)),
    ("reserved_locations", |call, value| numbers(value).map(|list| call.options.reserved_locations = list)),
    ("allow", |call, value| call.read_each(value.list()?, |call, name| call.read_word("allow", &name))),
    ("warn", |call, value| call.read_each(value.list()?, |call, name| call.read_word("warn", &name))),
    ("deny", |call, value| call.read_each(value.list()?, |call, name| call.read_word("deny", &name))),
];

impl Call {
    /// Evaluates a string expression. `expected` says, for an error, what it should hold.
    pub(super) fn read_string(&mut self, run: &TokenRun, expected: &str) -> Result<StringExpr, Diagnostic> {
        StringExpr::parse(run, expected, &mut self.environment)
    }

    /// Reads one word as the compiler's option `name`.
    fn read_word(&mut self, name: &str, value: &TokenRun) -> ReadResult {
        value.word(|word| self.options.set(name, word))
    }

    /// Reads every item, and keeps the error of each.
    fn read_each(
        &mut self,
        items: Vec<TokenRun>,
        mut read: impl FnMut(&mut Call, TokenRun) -> ReadResult,
    ) -> ReadResult {
        for item in items {
            let result = read(self, item);
            self.errors.extend(result.err());
        }
        Ok(())
    }

    /// Reads `{ name, name = value }`, in which no name comes twice.
    pub(super) fn read_table(
        &mut self,
        table: &TokenRun,
        mut read: impl FnMut(&mut Call, Ident, Option<TokenRun>) -> ReadResult,
    ) -> ReadResult {
        let mut seen = std::collections::BTreeSet::new();
        self.read_each(table.table()?, |call, entry| {
            let (name, value) = entry.named()?;
            if !seen.insert(name.to_string()) {
                return Err(error(name.span(), format!("`{name}` is given twice")));
            }
            read(call, name, value)
        })
    }

    fn read_define(&mut self, entry: TokenRun) -> ReadResult {
        let (attributes, entry) = entry.attributes();
        let conditions = attributes.iter().map(cfg_predicate).collect::<Result<_, _>>()?;
        let (name, value) = entry.named()?;
        let value = value.map_or(Ok("1".into()), |value| self.read_replacement(&value))?;
        self.defines.push(Define { name, value, conditions });
        Ok(())
    }

    /// Reads what a macro stands for: the contents of a string, or else the tokens as they are.
    pub(super) fn read_replacement(&mut self, value: &TokenRun) -> Result<String, Diagnostic> {
        let text = if StringExpr::is_string(value) {
            self.read_string(value, "a string")?.value
        } else {
            value.stream().to_string()
        };
        // A `#define` ends with its line, and rustc breaks long lines when it prints tokens.
        Ok(text.replace(['\n', '\r'], " "))
    }

    fn read_functions(&mut self, value: TokenRun) -> ReadResult {
        if cfg!(not(feature = "cpu")) {
            return Err(value.error("`functions` needs a feature: `cargo add glasswing --features cpu`"));
        }
        self.read_each(value.list()?, |call, entry| {
            let [TokenTree::Ident(name)] = &entry.tokens[..] else {
                return Err(entry.error("expected a function's name"));
            };
            let name = syn::ext::IdentExt::unraw(name).to_string();
            if call.options.functions.contains(&name) {
                return Err(entry.error(format!("`{name}` is given twice")));
            }
            call.options.functions.push(name);
            Ok(())
        })
    }

    fn read_include_dir(&mut self, path: TokenRun) -> ReadResult {
        let dir = self.read_string(&path, "the path of a directory, as a string")?;
        self.include_dirs.push(dir);
        Ok(())
    }

    /// Reads one version, or a list of them, which then are the targets too.
    fn read_version(&mut self, value: TokenRun) -> ReadResult {
        if value.group(Delimiter::Bracket).is_none() {
            // A program's own version replaces the call's list, which was its targets too.
            if std::mem::take(&mut self.options.is_portable) {
                self.options.targets.clear();
            }
            return self.read_word("version", &value);
        } else if self.states("target") {
            return Err(value.error("a list of versions takes the place of `target`"));
        }
        (self.options.is_portable, self.options.targets) = (true, Vec::new());
        self.read_each(value.non_empty_list()?, |call, word| {
            word.word(str::parse::<glasswing_core::Version>)?;
            call.read_target(word)
        })
    }

    fn read_targets(&mut self, value: TokenRun) -> ReadResult {
        if self.options.is_portable && self.states("version") {
            return Err(value.error("a list of versions takes the place of `target`"));
        }
        (self.options.is_portable, self.options.targets) = (false, Vec::new());
        self.read_each(value.non_empty_list()?, Call::read_target)
    }

    fn read_target(&mut self, word: TokenRun) -> ReadResult {
        let target: Target = word.word(str::parse)?;
        if let Some(feature) = target.feature().filter(|_| !is_enabled(target)) {
            let error = word.error(format!("the target `{target}` needs the `{feature}` feature"));
            return Err(error.help(format!("turn it on with `cargo add glasswing --features {feature}`")));
        }
        if self.options.targets.contains(&target) {
            return Err(word.error(format!("the target `{target}` is given twice")));
        }
        self.options.targets.push(target);
        Ok(())
    }

    fn read_extension(&mut self, name: Ident, value: Option<TokenRun>) -> ReadResult {
        // An extension that the compiler does not know is passed through, so only the prefix can be checked.
        if !name.to_string().starts_with("GL_") {
            let help = format!("did you mean `GL_{name}`?");
            return Err(error(name.span(), "the name of an extension begins with `GL_`").help(help));
        }
        self.options.extensions.push((name.to_string(), flag(value)?));
        Ok(())
    }

    /// Reads the name of a preset, or a table of presets and single limits.
    fn read_limits(&mut self, value: TokenRun) -> ReadResult {
        if value.group(Delimiter::Brace).is_none() {
            return value.word(|preset| self.options.limits.preset(preset));
        }
        self.read_table(&value, |call, name, value| {
            let limit = match value {
                Some(value) => format!("{name}={}", value.stream()).replace(' ', ""),
                None => name.to_string(),
            };
            call.options.limits.add(&limit).map_err(|message| error(name.span(), message))
        })
    }

    fn read_struct(&mut self, name: Ident, path: Option<TokenRun>) -> ReadResult {
        let value = required(&name, path, &format!("scene::{name}"))?;
        let has_impl = value.find_word("impl") == Some(0);
        let path = value.tokens.into_iter().skip(usize::from(has_impl)).collect();
        self.rust.structs.push(SharedStruct { name, path, has_impl });
        Ok(())
    }

    /// Reads a list for all the structs, or a table with a list for each of some.
    fn read_derives(&mut self, value: TokenRun) -> ReadResult {
        if value.group(Delimiter::Brace).is_none() {
            return self.read_each(value.list()?, |call, path| call.read_derive(None, &path));
        }
        self.read_table(&value, |call, name, paths| {
            let paths = required(&name, paths, "[Eq, Hash]")?.list()?;
            call.read_each(paths, |call, path| call.read_derive(Some(name.clone()), &path))
        })
    }

    fn read_derive(&mut self, only: Option<Ident>, path: &TokenRun) -> ReadResult {
        let is_path = path.tokens.iter().all(|token| matches!(token, TokenTree::Ident(_)) || is_punct(token, ':'));
        let (true, Some(TokenTree::Ident(name))) = (is_path, path.tokens.last()) else {
            return Err(path.error("expected the path of a derive macro, as `serde::Serialize`"));
        };
        match name.to_string().as_str() {
            // Every struct has these.
            "Clone" | "Copy" | "Debug" | "PartialEq" | "Default" => {}
            "Pod" | "Zeroable" | "AnyBitPattern" | "NoUninit" | "BufferContents" => {
                let error = path.error(format!("`{name}` would give a struct Rust's layout, and not the buffer's"));
                return Err(error.help("`glasswing::Pod<Block>` has the buffer's layout, and implements it".into()));
            }
            _ => self.rust.derives.push(Derive { path: path.stream(), only }),
        }
        Ok(())
    }

    fn read_attribute(&mut self, name: Ident, settings: Option<TokenRun>) -> ReadResult {
        let settings = required(&name, settings, "{ format = unorm8x4 }")?;
        let mut attribute = AttributeOptions { name, format: None, per_instance: false, skip: false };
        let mut read = |call: &mut Call, key, value| call.read_attribute_setting(&mut attribute, &key, value);
        match settings.group(Delimiter::Brace) {
            Some(_) => self.read_table(&settings, read)?,
            None => settings.named().and_then(|(key, value)| read(self, key, value))?,
        }
        self.rust.attributes.push(attribute);
        Ok(())
    }

    /// Reads one setting, or several in braces.
    fn read_binding(&mut self, name: Ident, settings: Option<TokenRun>) -> ReadResult {
        let settings = required(&name, settings, "dynamic_offset")?;
        let mut binding = BindingOptions { name, dynamic_offset: false, unfilterable: false, count: None };
        let mut read = |_: &mut Call, key: Ident, value| {
            match choose("setting", &key.to_string(), BINDING_SETTINGS).map_err(|message| error(key.span(), message))? {
                BindingSetting::DynamicOffset => binding.dynamic_offset = flag(value)?,
                BindingSetting::Unfilterable => binding.unfilterable = flag(value)?,
                BindingSetting::Count => binding.count = Some(required(&key, value, "16")?.number()?),
            }
            Ok(())
        };
        match settings.group(Delimiter::Brace) {
            Some(_) => self.read_table(&settings, read)?,
            None => settings.named().and_then(|(key, value)| read(self, key, value))?,
        }
        self.rust.bindings.push(binding);
        Ok(())
    }

    fn read_hit_group(&mut self, name: Ident, members: Option<TokenRun>) -> ReadResult {
        let (members, mut shaders) = (required(&name, members, "{ closest_hit = matte }")?, Vec::new());
        self.read_table(&members, |_, key, value| {
            let stages = HIT_STAGES.map(|stage| (stage.key(), stage));
            let stage = choose("stage", &key.to_string(), &stages).map_err(|message| error(key.span(), message))?;
            match &required(&key, value, "matte")?.tokens[..] {
                [TokenTree::Ident(shader)] => shaders.push((stage, shader.clone())),
                other => return Err(error(other[0].span(), "expected a shader's name, as `matte` for `matte.rchit`")),
            }
            Ok(())
        })?;
        self.rust.hit_groups.push(HitGroup { name, shaders });
        Ok(())
    }

    fn read_attribute_setting(
        &mut self,
        attribute: &mut AttributeOptions,
        key: &Ident,
        value: Option<TokenRun>,
    ) -> ReadResult {
        match choose("setting", &key.to_string(), ATTRIBUTE_SETTINGS).map_err(|message| error(key.span(), message))? {
            AttributeSetting::Format => match &required(key, value, "unorm8x4")?.tokens[..] {
                [TokenTree::Ident(format)] => attribute.format = Some(format.clone()),
                other => return Err(error(other[0].span(), "expected the name of a format, as `unorm8x4`")),
            },
            AttributeSetting::Location => {
                let location = required(key, value, "2")?.number()?;
                self.options.attribute_locations.push((attribute.name.to_string(), location));
            }
            AttributeSetting::PerInstance => attribute.per_instance = flag(value)?,
            AttributeSetting::Skip => attribute.skip = flag(value)?,
        }
        Ok(())
    }
}

/// The compiler may have a writer only because another crate of the build asks for it, which this one cannot count on.
fn is_enabled(target: Target) -> bool {
    cfg!(feature = "spirv") && target.is_spirv() || cfg!(feature = "wgsl") && target == Target::Wgpu
}

fn required(name: &Ident, value: Option<TokenRun>, example: &str) -> Result<TokenRun, Diagnostic> {
    value.ok_or_else(|| error(name.span(), format!("`{name}` needs a value, as in `{name} = {example}`")))
}

/// Reads `true` or `false`. A name alone is `true`.
fn flag(value: Option<TokenRun>) -> Result<bool, Diagnostic> {
    value.map_or(Ok(true), |value| value.word(|word| choose("value", word, &[("true", true), ("false", false)])))
}

fn numbers(value: TokenRun) -> Result<Vec<u32>, Diagnostic> {
    value.list()?.iter().map(TokenRun::number).collect()
}

fn math_library(word: &str) -> Result<MathLibrary, ParseError> {
    let libraries = [
        ("arrays", (MathLibrary::Arrays, true)),
        ("glam", (MathLibrary::Glam, cfg!(feature = "glam"))),
        ("mint", (MathLibrary::Mint, cfg!(feature = "mint"))),
        ("nalgebra", (MathLibrary::Nalgebra, cfg!(feature = "nalgebra"))),
    ];
    let (library, is_enabled) = choose("library", word, &libraries)?;
    if !is_enabled {
        return Err(ParseError::new(format!(
            "`types = {word}` needs a feature: `cargo add glasswing --features {word}`"
        )));
    }
    Ok(library)
}

/// What stands in the parentheses of `[cfg(...)]`.
fn cfg_predicate(attribute: &Group) -> Result<TokenStream, Diagnostic> {
    match TokenRun::split(attribute.stream()).first().map(|run| &run.tokens[..]) {
        Some([TokenTree::Ident(name), TokenTree::Group(predicate)]) if name == "cfg" => Ok(predicate.stream()),
        _ => Err(error(attribute.span(), "a define can carry only `#[cfg(...)]`")),
    }
}
