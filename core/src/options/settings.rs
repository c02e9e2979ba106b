//! The options as text: a list of names and values. A macro call is read into that form, and hot reload keeps it.

use std::fmt;
use std::str::FromStr;

use super::target::Coordinates;
use super::values::{Interface, Linkage, Opt, Options, Style, Variant, Wanted};
use crate::diagnostics::{Code, Level, ParseError, choose};
use crate::language::Api;

/// Lets each type be read from, and written as, the words that a macro call or the command uses.
macro_rules! words {
    ($($ty:ident, $what:literal: $($word:literal = $value:ident),*;)*) => {$(
        impl FromStr for $ty {
            type Err = ParseError;

            fn from_str(word: &str) -> Result<Self, ParseError> {
                choose($what, word, &[$(($word, $ty::$value)),*])
            }
        }

        /// Writes the word that [`FromStr`] reads.
        impl fmt::Display for $ty {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(match self { $($ty::$value => $word,)* })
            }
        }
    )*};
}

words! {
    Api, "API": "gl" = Gl, "webgl" = WebGl, "vulkan" = Vulkan;
    Coordinates, "coordinates": "gl" = Gl, "wgpu" = Wgpu, "vulkan" = Vulkan;
    Linkage, "linkage": "separate" = Separate, "program" = Program, "module" = Module, "header" = Header;
    Opt, "optimization level": "none" = None, "simple" = Simple, "full" = Full;
    Interface, "interface": "public" = Public, "private" = Private;
}

impl Options {
    /// Whether `warn` or `deny` names this warning.
    pub(crate) fn asks_for(&self, code: Code) -> bool {
        self.warn.iter().chain(&self.deny).any(|name| name == code.name())
    }
    /// Sets the option `name` from its text, or adds to it if it is a list.
    #[doc(hidden)]
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), ParseError> {
        let (key, value) = text.split_once('=').unwrap_or((text, ""));
        match name {
            "api" => self.api = text.parse()?,
            "linkage" => self.linkage = text.parse()?,
            "version" => self.version = Some(text.parse()?),
            "portable" => self.is_portable = switch(text)?,
            "defines" => self.defines.push((key.into(), value.into())),
            "opt" => self.opt = text.parse()?,
            "minify" => self.style = if switch(text)? { Style::Minified } else { Style::Readable },
            "interface" => self.interface = text.parse()?,
            "target" => self.targets.push(text.parse()?),
            "coordinates" => self.coordinates = Some(text.parse()?),
            "vulkan_version" => self.vulkan_version = Some(vulkan_version(text)?),
            // No value of a macro holds a line break.
            "variants" => {
                self.variants.push(Variant { name: key.into(), values: value.lines().map(String::from).collect() })
            }
            "only" => self.only = Wanted::Condition(text.into()),
            "combinations" => {
                let cases = |line: &str| line.split_whitespace().map(number).collect();
                self.only = Wanted::List(text.lines().map(cases).collect::<Result<_, _>>()?);
            }
            "extensions" => self.extensions.push((key.into(), switch(value)?)),
            "limits" => self.limits.add(text)?,
            "attribute_locations" => self.attribute_locations.push((key.into(), number(value)?)),
            "reserved_locations" => self.reserved_locations.push(number(text)?),
            "allow" => self.allow.push(warning(text)?.name().into()),
            "warn" => self.warn.push(warning(text)?.name().into()),
            "deny" => self.deny.push(warning(text)?.name().into()),
            _ => return Err(ParseError::new(format!("there is no option `{name}`"))),
        }
        Ok(())
    }

    /// The names and texts from which [`Options::set`] makes these options again.
    #[doc(hidden)]
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        // There is no `..`, so a new option does not compile until it is here.
        let Options {
            api,
            linkage,
            version,
            is_portable,
            defines,
            opt,
            style,
            interface,
            targets,
            coordinates,
            vulkan_version,
            variants,
            only,
            extensions,
            limits,
            attribute_locations,
            reserved_locations,
            allow,
            warn,
            deny,
            // They are compiled into the program, and cannot be reloaded.
            functions: _,
            skips_validation: _,
        } = self;
        let mut settings = Vec::new();
        let mut add = |name, text: &dyn fmt::Display| settings.push((name, text.to_string()));
        add("api", api);
        add("linkage", linkage);
        version.iter().for_each(|version| add("version", version));
        add("portable", is_portable);
        defines.iter().for_each(|(name, value)| add("defines", &format_args!("{name}={value}")));
        add("opt", opt);
        add("minify", &(*style == Style::Minified));
        add("interface", interface);
        targets.iter().for_each(|target| add("target", target));
        coordinates.iter().for_each(|coordinates| add("coordinates", coordinates));
        vulkan_version.iter().for_each(|(major, minor)| add("vulkan_version", &format_args!("{major}.{minor}")));
        for Variant { name, values } in variants {
            add(
                "variants",
                &format_args!("{name}={}", String::from_iter(values.iter().flat_map(|value| [value, "\n"]))),
            );
        }
        match only {
            Wanted::All => {}
            Wanted::Condition(text) => add("only", text),
            Wanted::List(list) => {
                let line = |cases: &Vec<usize>| String::from_iter(cases.iter().map(|case| format!("{case} "))) + "\n";
                add("combinations", &String::from_iter(list.iter().map(line)));
            }
        }
        extensions.iter().for_each(|(name, is_present)| add("extensions", &format_args!("{name}={is_present}")));
        limits.entries().for_each(|(name, value)| add("limits", &format_args!("{name}={value}")));
        attribute_locations.iter().for_each(|(name, at)| add("attribute_locations", &format_args!("{name}={at}")));
        reserved_locations.iter().for_each(|location| add("reserved_locations", location));
        allow.iter().for_each(|name| add("allow", name));
        warn.iter().for_each(|name| add("warn", name));
        deny.iter().for_each(|name| add("deny", name));
        settings
    }
}

fn switch(word: &str) -> Result<bool, ParseError> {
    choose("value", word, &[("true", true), ("false", false)])
}

fn number<T: FromStr>(text: &str) -> Result<T, ParseError> {
    text.parse().map_err(|_| ParseError::new(format!("`{text}` is not a whole number")))
}

/// Reads the name of a warning, as `allow`, `warn` and `deny` take it.
pub fn warning(name: &str) -> Result<Code, ParseError> {
    if Code::all().any(|code| code.name() == name && code.level() == Level::Error) {
        return Err(ParseError::new(format!("`{name}` is an error, not a warning")));
    }
    let warnings = Code::all().filter(|code| code.level() != Level::Error);
    choose("warning", name, &warnings.map(|code| (code.name(), code)).collect::<Vec<_>>())
}

/// Reads a Vulkan version, as `1.2`.
pub fn vulkan_version(text: &str) -> Result<(u8, u8), ParseError> {
    let versions = [("1.0", (1, 0)), ("1.1", (1, 1)), ("1.2", (1, 2)), ("1.3", (1, 3)), ("1.4", (1, 4))];
    choose("Vulkan version", text, &versions)
}
