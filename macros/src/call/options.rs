//! The options of a call. Each is one row of [`READERS`].

use glasswing_core::options::{ParseError, choose};
use glasswing_core::{Target, Variant};
use proc_macro_error3::Diagnostic;
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};

use super::syntax::{Phrase, error};
use super::{Call, Text};

/// A macro for the preprocessor.
pub(crate) struct Define {
    pub name: Ident,
    pub value: String,
    /// The predicates of its `#[cfg]` attributes.
    pub conditions: Vec<TokenStream>,
}

/// The options that shape the generated Rust, of which the compiler knows nothing.
#[derive(Default)]
pub(crate) struct RustOptions {
    pub types: Types,
    pub structs: Vec<SharedStruct>,
    pub attributes: Vec<Attribute>,
}

/// Whose vectors and matrices the generated structs hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Types {
    #[default]
    Arrays,
    Glam,
    Mint,
    Nalgebra,
}

/// An existing Rust type that stands for a GLSL struct or block.
pub(crate) struct SharedStruct {
    pub name: Ident,
    pub path: TokenStream,
}

/// How one vertex attribute is stored.
pub(crate) struct Attribute {
    pub name: Ident,
    pub format: Option<Ident>,
    pub per_instance: bool,
    pub skip: bool,
}

type Read = Result<(), Diagnostic>;
type Reader = fn(&mut Call, Phrase) -> Read;

/// Each option's name, and what reads its value.
pub(super) const READERS: &[(&str, Reader)] = &[
    ("api", |call, value| call.read_word("api", &value)),
    ("version", |call, value| call.read_word("version", &value)),
    ("defines", |call, value| call.read_each(value.table()?, Call::read_define)),
    ("include_dirs", |call, value| call.read_each(value.list()?, Call::read_include_dir)),
    ("opt", |call, value| call.read_word("opt", &value)),
    ("minify", |call, value| call.read_word("minify", &value)),
    ("interface", |call, value| call.read_word("interface", &value)),
    ("target", |call, value| call.read_each(non_empty_list(value)?, Call::read_target)),
    ("vulkan_version", |call, value| call.read_word("vulkan_version", &value)),
    ("variants", |call, value| call.read_table(&value, Call::read_variant)),
    ("extensions", |call, value| call.read_table(&value, Call::read_extension)),
    ("limits", Call::read_limits),
    ("types", |call, value| value.word(read_types).map(|types| call.rust.types = types)),
    ("structs", |call, value| call.read_table(&value, Call::read_struct)),
    ("attributes", |call, value| call.read_table(&value, Call::read_attribute)),
    ("reserved_locations", |call, value| numbers(value).map(|all| call.options.reserved_locations = all)),
    ("allow", |call, value| call.read_each(value.list()?, |call, name| call.read_word("allow", &name))),
    ("deny", |call, value| call.read_each(value.list()?, |call, name| call.read_word("deny", &name))),
];

impl Call {
    /// Reads one word as the compiler's option `name`.
    fn read_word(&mut self, name: &str, value: &Phrase) -> Read {
        value.word(|word| self.options.set(name, word)).map(drop)
    }

    /// Reads every item, and keeps the error of each.
    fn read_each(&mut self, items: Vec<Phrase>, mut read: impl FnMut(&mut Call, Phrase) -> Read) -> Read {
        for item in items {
            let result = read(self, item);
            self.errors.extend(result.err());
        }
        Ok(())
    }

    /// Reads `{ name, name = value }`, in which no name comes twice.
    fn read_table(&mut self, table: &Phrase, mut read: impl FnMut(&mut Call, Ident, Option<Phrase>) -> Read) -> Read {
        let mut seen = std::collections::BTreeSet::new();
        self.read_each(table.table()?, |call, entry| {
            let (name, value) = entry.named()?;
            match seen.insert(name.to_string()) {
                true => read(call, name, value),
                false => Err(error(name.span(), format!("`{name}` is given twice"))),
            }
        })
    }

    fn read_define(&mut self, entry: Phrase) -> Read {
        let (attributes, entry) = entry.attributes();
        let conditions = attributes.iter().map(cfg_predicate).collect::<Result<_, _>>()?;
        let (name, value) = entry.named()?;
        let value = value.map_or(Ok("1".into()), |value| self.read_replacement(&value))?;
        self.defines.push(Define { name, value, conditions });
        Ok(())
    }

    /// Reads what a macro stands for: the contents of a string, or else the tokens as they are.
    fn read_replacement(&mut self, value: &Phrase) -> Result<String, Diagnostic> {
        let text = match Text::is_text(value) {
            true => self.read_text(value, "a string")?.value,
            false => value.stream().to_string(),
        };
        Ok(text.replace(['\n', '\r'], " "))
    }

    fn read_include_dir(&mut self, path: Phrase) -> Read {
        let dir = self.read_text(&path, "the path of a directory, as a string")?;
        self.include_dirs.push(dir);
        Ok(())
    }

    fn read_target(&mut self, word: Phrase) -> Read {
        let target: Target = word.word(str::parse)?;
        if target.is_spirv() && !cfg!(feature = "spirv") {
            let error = word.error(format!("the target `{target}` needs the `spirv` feature"));
            return Err(error.help("turn it on with `cargo add glasswing --features spirv`".into()));
        }
        if self.options.targets.contains(&target) {
            return Err(word.error(format!("the target `{target}` is given twice")));
        }
        self.options.targets.push(target);
        Ok(())
    }

    fn read_variant(&mut self, name: Ident, cases: Option<Phrase>) -> Read {
        let mut values = Vec::new();
        for case in cases.map_or(Ok(Vec::new()), non_empty_list)? {
            let value = self.read_replacement(&case)?;
            if values.contains(&value) {
                return Err(case.error(format!("`{name}` has the value `{value}` twice")));
            }
            values.push(value);
        }
        self.options.variants.push(Variant { name: name.to_string(), values });
        Ok(())
    }

    fn read_extension(&mut self, name: Ident, value: Option<Phrase>) -> Read {
        // An extension that the compiler does not know is passed through, so only the prefix can be checked.
        if !name.to_string().starts_with("GL_") {
            let help = format!("did you mean `GL_{name}`?");
            return Err(error(name.span(), "the name of an extension begins with `GL_`").help(help));
        }
        self.options.extensions.push((name.to_string(), flag(value)?));
        Ok(())
    }

    /// Reads the name of a preset, or a table of presets and single limits.
    fn read_limits(&mut self, value: Phrase) -> Read {
        if value.group(Delimiter::Brace).is_none() {
            return value.word(|preset| self.options.limits.preset(preset));
        }
        self.read_table(&value, |call, name, value| {
            let read = match value {
                Some(value) => call.options.limits.add(&format!("{name}={}", value.stream()).replace(' ', "")),
                None => call.options.limits.add(&name.to_string()),
            };
            read.map_err(|message| error(name.span(), message))
        })
    }

    fn read_struct(&mut self, name: Ident, path: Option<Phrase>) -> Read {
        let path = required(&name, path, &format!("scene::{name}"))?.stream();
        self.rust.structs.push(SharedStruct { name, path });
        Ok(())
    }

    fn read_attribute(&mut self, name: Ident, settings: Option<Phrase>) -> Read {
        let settings = required(&name, settings, "{ format = unorm8x4 }")?;
        let mut attribute = Attribute { name, format: None, per_instance: false, skip: false };
        let mut read = |call: &mut Call, key, value| call.read_attribute_setting(&mut attribute, &key, value);
        match settings.group(Delimiter::Brace) {
            Some(_) => self.read_table(&settings, read)?,
            None => settings.named().and_then(|(key, value)| read(self, key, value))?,
        }
        self.rust.attributes.push(attribute);
        Ok(())
    }

    fn read_attribute_setting(&mut self, attribute: &mut Attribute, key: &Ident, value: Option<Phrase>) -> Read {
        let settings = ["format", "location", "per_instance", "skip"].map(|name| (name, name));
        match choose("setting", &key.to_string(), &settings).map_err(|message| error(key.span(), message))? {
            "format" => match &required(key, value, "unorm8x4")?.tokens[..] {
                [TokenTree::Ident(format)] => attribute.format = Some(format.clone()),
                other => return Err(error(other[0].span(), "expected the name of a format, as `unorm8x4`")),
            },
            "location" => {
                let location = required(key, value, "2")?.number()?;
                self.options.attribute_locations.push((attribute.name.to_string(), location));
            }
            "per_instance" => attribute.per_instance = flag(value)?,
            _ => attribute.skip = flag(value)?,
        }
        Ok(())
    }
}

fn required(name: &Ident, value: Option<Phrase>, example: &str) -> Result<Phrase, Diagnostic> {
    value.ok_or_else(|| error(name.span(), format!("`{name}` needs a value, as in `{name} = {example}`")))
}

/// Reads `true` or `false`. A name alone is `true`.
fn flag(value: Option<Phrase>) -> Result<bool, Diagnostic> {
    value.map_or(Ok(true), |value| value.word(|word| choose("value", word, &[("true", true), ("false", false)])))
}

fn non_empty_list(value: Phrase) -> Result<Vec<Phrase>, Diagnostic> {
    let empty = value.error("this list needs at least one item");
    value.list().and_then(|items| if items.is_empty() { Err(empty) } else { Ok(items) })
}

fn numbers(value: Phrase) -> Result<Vec<u32>, Diagnostic> {
    value.list()?.iter().map(Phrase::number).collect()
}

fn read_types(word: &str) -> Result<Types, ParseError> {
    let libraries = [
        ("arrays", (Types::Arrays, true)),
        ("glam", (Types::Glam, cfg!(feature = "glam"))),
        ("mint", (Types::Mint, cfg!(feature = "mint"))),
        ("nalgebra", (Types::Nalgebra, cfg!(feature = "nalgebra"))),
    ];
    match choose("library", word, &libraries)? {
        (types, true) => Ok(types),
        _ => Err(ParseError::new(format!("`types = {word}` needs a feature: `cargo add glasswing --features {word}`"))),
    }
}

/// What stands in the parentheses of `[cfg(...)]`.
fn cfg_predicate(attribute: &Group) -> Result<TokenStream, Diagnostic> {
    match Phrase::split(attribute.stream()).first().map(|phrase| &phrase.tokens[..]) {
        Some([TokenTree::Ident(name), TokenTree::Group(predicate)]) if name == "cfg" => Ok(predicate.stream()),
        _ => Err(error(attribute.span(), "a define can carry only `#[cfg(...)]`")),
    }
}
