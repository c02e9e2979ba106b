//! The macros that no line defines, and those of them that are left to the device.

use super::Preprocessor;
use super::define::Meaning;
use crate::language::{Api, Extension, Profile};
use crate::source::Name;

impl Preprocessor<'_, '_> {
    /// What `name` means here. Never `Unseen`.
    pub(super) fn meaning(&mut self, name: Name) -> Meaning {
        let mut meaning = self.macros.get(name);
        if let Meaning::Unseen = meaning {
            meaning = self.first_sight(name);
            self.macros.set(name, meaning);
        }
        meaning
    }

    pub(super) fn is_defined(&mut self, name: Name) -> bool {
        !matches!(self.meaning(name), Meaning::Plain)
    }

    fn first_sight(&mut self, name: Name) -> Meaning {
        if !self.macros.variants.is_empty()
            && let Some(index) = self.macros.variants.iter().position(|variant| variant.0 == name)
        {
            self.unit.variants.push(index);
            return self.macros.variants[index].1;
        }
        let text = self.context.names.text(name);
        if !matches!(text.as_bytes(), [b'G', b'L', b'_', ..] | [b'_', b'_', ..] | [b'V', b'U', ..]) {
            return Meaning::Plain;
        }
        let version = self.language.version;
        let is_defined = match text {
            "__LINE__" => return Meaning::Line,
            "__FILE__" => return Meaning::File,
            "__VERSION__" => return Meaning::Constant(version.number),
            "VULKAN" if self.language.api == Api::Vulkan => return Meaning::Constant(100),
            "GL_ES" => self.language.is_es(),
            "GL_core_profile" => !self.language.is_es() && version.number >= 150,
            "GL_compatibility_profile" => version.profile == Profile::Compatibility && version.number >= 150,
            "GL_FRAGMENT_PRECISION_HIGH" if version.number >= 130 => true,
            "GL_FRAGMENT_PRECISION_HIGH" => self.language.is_es() && self.device_has(name),
            _ => self.supports(name) && (self.is_required(name) || self.device_has(name)),
        };
        if is_defined { Meaning::Constant(1) } else { Meaning::Plain }
    }

    /// Whether an extension of this name can be turned on, for all that is known so far.
    pub(super) fn supports(&self, name: Name) -> bool {
        match Extension::from_name(self.context.text(name)) {
            Some(extension) => extension.is_available(&self.language) && self.stated(name) != Some(false),
            None => self.stated(name) == Some(true),
        }
    }

    /// What the options say of whether the device has this.
    pub(super) fn stated(&self, name: Name) -> Option<bool> {
        let text = self.context.text(name);
        self.context.options.extensions.iter().rfind(|stated| stated.0 == text).map(|stated| stated.1)
    }

    /// Whether the device has this feature on the present side. SPIR-V has no sides: there it has.
    fn device_has(&mut self, name: Name) -> bool {
        if let Some(stated) = self.stated(name) {
            return stated;
        }
        if self.language.api == Api::Vulkan || super::extension::is_handled_here(self.context.text(name)) {
            return true;
        }
        self.recall(name).unwrap_or_else(|| {
            self.case.assumptions.push((name, true));
            self.unit.assumptions.push((name, true));
            true
        })
    }

    /// The answer that this side has for `name`, if it has one. The unit then depends on it.
    pub(super) fn recall(&mut self, name: Name) -> Option<bool> {
        let answer = *self.case.assumptions.iter().find(|answer| answer.0 == name)?;
        if !self.unit.assumptions.contains(&answer) {
            self.unit.assumptions.push(answer);
        }
        Some(answer.1)
    }
}
