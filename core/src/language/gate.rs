//! The one way to say where something is allowed.

use super::extension::{AVAILABILITIES, Availability};
use super::{Api, Extension, Language, Profile, Stage, Stages};

/// The versions, stages, APIs and extensions in which a keyword, rule or built-in exists.
///
/// A gate is open where the stage and API fit, the thing has not been removed, and either the version is
/// high enough or one of the extensions is on.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    desktop: u16,
    es: u16,
    removed_core: u16,
    removed_compatibility: u16,
    removed_es: u16,
    stages: Stages,
    apis: Apis,
    extensions: &'static [Extension],
}

#[derive(Clone, Copy, Debug)]
enum Apis {
    All,
    OnlyVulkan,
    NotVulkan,
    AlsoVulkan,
}

const NEVER: u16 = u16::MAX;

impl Gate {
    /// Open everywhere.
    pub const ALWAYS: Gate = Gate::since(0, 0);
    /// Open nowhere.
    pub const NEVER: Gate = Gate::since(NEVER, NEVER);
    /// Open in Vulkan GLSL.
    pub const VULKAN: Gate = Gate::ALWAYS.only_vulkan();

    /// Open from these desktop and ES versions.
    pub const fn since(desktop: u16, es: u16) -> Gate {
        let (removed_core, removed_compatibility, removed_es) = (NEVER, NEVER, NEVER);
        Gate {
            desktop,
            es,
            removed_core,
            removed_compatibility,
            removed_es,
            stages: Stages::ALL,
            apis: Apis::All,
            extensions: &[],
        }
    }

    /// Open from this desktop version, and in no ES version.
    pub const fn desktop(number: u16) -> Gate {
        Gate::since(number, NEVER)
    }

    /// Open from this ES version, and in no desktop version.
    pub const fn es(number: u16) -> Gate {
        Gate::since(NEVER, number)
    }

    /// Open only with one of these extensions.
    pub const fn extension(extensions: &'static [Extension]) -> Gate {
        Gate::NEVER.or(extensions)
    }

    /// Also open, in earlier versions, with one of these extensions.
    pub const fn or(self, extensions: &'static [Extension]) -> Gate {
        Gate { extensions, ..self }
    }

    /// Closed in the core profile from this version.
    pub const fn until_core(self, number: u16) -> Gate {
        Gate { removed_core: number, ..self }
    }

    /// Closed in both desktop profiles from this version.
    pub const fn before_desktop(self, number: u16) -> Gate {
        Gate { removed_core: number, removed_compatibility: number, ..self }
    }

    /// Closed in ES from this version.
    pub const fn until_es(self, number: u16) -> Gate {
        Gate { removed_es: number, ..self }
    }

    /// Closed in all but these stages.
    pub const fn stages(self, stages: &[Stage]) -> Gate {
        Gate { stages: Stages::of(stages), ..self }
    }

    /// Closed outside Vulkan.
    pub const fn only_vulkan(self) -> Gate {
        Gate { apis: Apis::OnlyVulkan, ..self }
    }

    /// Also open in all of Vulkan GLSL.
    pub const fn or_vulkan(self) -> Gate {
        Gate { apis: Apis::AlsoVulkan, ..self }
    }

    /// Closed in Vulkan.
    pub const fn not_vulkan(self) -> Gate {
        Gate { apis: Apis::NotVulkan, ..self }
    }

    fn is_open(&self, language: &Language) -> bool {
        self.fits_stage(language) && self.fits_api(language) && !self.is_removed(language) && self.has_arrived(language)
    }

    /// Whether it is meant for the stage of `language`.
    pub fn fits_stage(&self, language: &Language) -> bool {
        self.stages.contains(language.stage)
    }

    fn fits_api(&self, language: &Language) -> bool {
        match self.apis {
            Apis::All | Apis::AlsoVulkan => true,
            Apis::OnlyVulkan => matches!(language.api, Api::Vulkan),
            Apis::NotVulkan => !matches!(language.api, Api::Vulkan),
        }
    }

    fn is_removed(&self, language: &Language) -> bool {
        match language.version.profile {
            Profile::Es => language.version.number >= self.removed_es,
            // GLSL 1.40 has no profiles, and keeps its deprecated features in an extension.
            Profile::Core if language.version.number == 140 && language.has(Extension::ARB_compatibility) => {
                self.removed_compatibility <= 140
            }
            Profile::Core => language.version.number >= self.removed_core,
            Profile::Compatibility => language.version.number >= self.removed_compatibility,
        }
    }

    fn has_arrived(&self, language: &Language) -> bool {
        language.version.number >= if language.is_es() { self.es } else { self.desktop }
            || matches!((self.apis, language.api), (Apis::AlsoVulkan, Api::Vulkan))
            || self.extensions.iter().any(|&extension| language.has(extension))
    }

    /// The first version of `language`'s family that opens this gate with no extension.
    pub fn first_version(&self, language: &Language) -> Option<super::Version> {
        match (language.is_es(), self.es, self.desktop) {
            (true, NEVER, _) | (false, _, NEVER) => None,
            (true, number, _) => Some(super::Version::es(number.max(100))),
            (false, _, number) => Some(super::Version::desktop(number.max(110))),
        }
    }

    /// Among closed gates, the one that `language` is closest to opening.
    pub fn nearest<'a>(gates: impl Iterator<Item = &'a Gate>, language: &Language) -> Option<&'a Gate> {
        gates.min_by_key(|gate| {
            let is_in_family = gate.first_version(language).is_some()
                || gate.extensions().iter().any(|extension| extension.is_available(language));
            (!gate.fits_stage(language), !is_in_family)
        })
    }

    /// The extensions that open this gate early.
    pub fn extensions(&self) -> &'static [Extension] {
        self.extensions
    }

    /// Why this gate is closed in `language`, as the end of a sentence about the thing that it guards.
    pub fn reason(&self, language: &Language) -> String {
        if !self.fits_api(language) {
            let only = matches!(self.apis, Apis::OnlyVulkan);
            return if only { "exists only in Vulkan GLSL" } else { "does not exist in Vulkan GLSL" }.into();
        }
        if !self.fits_stage(language) {
            return format!("is not available in the {} stage", language.stage);
        }
        if self.is_removed(language) {
            let compatible =
                super::Version { profile: Profile::Compatibility, number: language.version.number.max(150) };
            let is_kept = !language.is_es() && self.is_open(&Language { version: compatible, ..*language });
            let way = if is_kept { format!(", and needs `#version {compatible}`") } else { String::new() };
            return format!("is no longer part of `#version {}`{way}", language.version);
        }
        let version = self.first_version(language).map(|version| format!("`#version {version}`"));
        let usable = self.extensions.iter().filter(|extension| extension.is_available(language));
        let has_only_desktop = version.is_none() && language.is_es() && self.desktop != NEVER;
        let desktop = has_only_desktop.then(|| format!("desktop GLSL, from `#version {}`", self.desktop.max(110)));
        let extensions = usable.map(|extension| format!("`{}`", extension.name())).take(2);
        let ways: Vec<_> = version.into_iter().chain(extensions).chain(desktop).collect();
        match ways.is_empty() {
            true => format!("is not available in `#version {}`", language.version),
            false => format!("needs {}", ways.join(" or ")),
        }
    }
}

impl Language {
    /// Whether what `gate` guards can be used.
    pub fn allows(&self, gate: &Gate) -> bool {
        gate.is_open(self)
    }

    /// The same language with all the extensions on that it can have.
    pub fn with_every_extension(self) -> Language {
        Extension::all()
            .filter(|extension| extension.is_available(&self) && extension.is_built_in())
            .fold(self, Language::with)
    }
}

/// Retargeting asks about every extension, so their gates are made while the crate compiles.
static EXTENSION_GATES: [Gate; AVAILABILITIES.len()] = {
    let (mut gates, mut index) = ([Gate::NEVER; AVAILABILITIES.len()], 0);
    while index < gates.len() {
        gates[index] = match AVAILABILITIES[index] {
            Availability::Everywhere => Gate::ALWAYS,
            Availability::Vulkan | Availability::Spirv => Gate::VULKAN,
            Availability::Desktop(number) => Gate::desktop(number),
            Availability::Es(number) => Gate::es(number),
            Availability::DesktopAndEs(desktop, es) => Gate::since(desktop, es),
        };
        index += 1;
    }
    gates
};

impl Extension {
    /// Whether a unit of this version, stage and API can turn it on.
    pub fn is_available(self, language: &Language) -> bool {
        EXTENSION_GATES[self as usize].is_open(language)
            && (language.api != Api::WebGl || self.is_in_webgl(language.version.number))
    }
}
