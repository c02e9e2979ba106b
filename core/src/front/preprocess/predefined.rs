//! Predefined macros, including those that depend on the device, such as the names of extensions.

use super::macros::MacroBinding;
use super::{Preprocessor, code};
use crate::language::{Api, Extension, Profile};
use crate::options::{BackEndKind, Target};
use crate::source::{Name, Token};

/// One of these is defined, for the kind of code that is being written.
pub(super) const TARGET_KINDS: [&str; 4] = ["GLASSWING_GL", "GLASSWING_ES", "GLASSWING_SPIRV", "GLASSWING_WGPU"];

impl Preprocessor<'_, '_> {
    /// What `name` is bound to here. Never `Unresolved`.
    pub(super) fn lookup(&mut self, name: Name) -> MacroBinding {
        let mut binding = self.macros.get(name);
        if let MacroBinding::Unresolved = binding {
            binding = self.resolve_on_first_use(name);
            self.macros.set(name, binding);
        } else if let MacroBinding::Macro(index) = binding
            && (index as usize) < self.macros.from_options
        {
            self.unit.uses_define[index as usize] = true;
        }
        binding
    }

    pub(super) fn is_defined(&mut self, name: Name) -> bool {
        !matches!(self.lookup(name), MacroBinding::NotMacro)
    }

    fn resolve_on_first_use(&mut self, name: Name) -> MacroBinding {
        if !self.macros.variants.is_empty()
            && let Some(index) = self.macros.variants.iter().position(|variant| variant.0 == name)
        {
            self.unit.variants.push(index);
            return self.macros.variants[index].1;
        }
        let text = self.context.names.text(name);
        // Every new identifier comes here, and only these prefixes can start a predefined macro.
        if !matches!(text.as_bytes(), [b'G', b'L', ..] | [b'_', b'_', ..] | [b'V', b'U', ..]) {
            return MacroBinding::NotMacro;
        }
        if text == "GLASSWING_VERSION" || TARGET_KINDS.contains(&text) {
            return self.target_macro(name);
        }
        let version = self.language.version;
        let is_defined = match text {
            "__LINE__" => return MacroBinding::Line,
            "__FILE__" => return MacroBinding::File,
            "__VERSION__" => return MacroBinding::Constant(version.number),
            "VULKAN" if self.language.api == Api::Vulkan => return MacroBinding::Constant(100),
            "GL_ES" => self.language.is_es(),
            "GL_core_profile" => !self.language.is_es() && version.number >= 150,
            "GL_compatibility_profile" => version.profile == Profile::Compatibility && version.number >= 150,
            // Only in ES 1.00 is `highp` optional in a fragment shader.
            "GL_FRAGMENT_PRECISION_HIGH" if version.number >= 130 => true,
            "GL_FRAGMENT_PRECISION_HIGH" => self.language.is_es() && self.device_has(name),
            // After `require`, a device that lacks the extension need not be considered.
            _ => self.supports(name) && (self.is_required(name) || self.device_has(name)),
        };
        if is_defined { MacroBinding::Constant(1) } else { MacroBinding::NotMacro }
    }

    fn target_macro(&mut self, name: Name) -> MacroBinding {
        // No driver has these, so the text as written cannot be kept.
        (self.unit.asks_target, self.listing) = (true, None);
        let own = match self.language.api {
            Api::Vulkan => BackEndKind::Spirv,
            api => BackEndKind::Glsl(api, self.language.version),
        };
        let [gl, es, spirv, wgpu] = TARGET_KINDS;
        let (kind, version) = match self.environment.target.map_or(own, Target::writer) {
            BackEndKind::Glsl(_, version) => (if version.profile == Profile::Es { es } else { gl }, version.number),
            BackEndKind::Spirv => (spirv, 0),
            BackEndKind::Wgsl => (wgpu, 0),
        };
        match self.context.text(name) {
            "GLASSWING_VERSION" => MacroBinding::Constant(version),
            text if text == kind => MacroBinding::Constant(1),
            _ => MacroBinding::NotMacro,
        }
    }

    /// Warns if a condition tests a macro that describes the source, and that some target has another value of.
    pub(super) fn check_source_macro(&mut self, word: Token) {
        let (options, own) = (self.context.options, self.language);
        if options.targets.is_empty() || options.is_portable && self.unit.takes_version {
            return;
        }
        let mut languages = options.targets.iter().filter_map(|target| target.language(own.stage));
        let (text, wanted) = match self.text(word) {
            "GL_ES" if languages.any(|it| it.is_es() != own.is_es()) => ("GL_ES", "GLASSWING_ES"),
            "__VERSION__" if languages.any(|it| it.version.number != own.version.number) => {
                ("__VERSION__", "GLASSWING_VERSION")
            }
            _ => return,
        };
        self.report(code::SOURCE_MACRO, word, format!("`{text}` describes the source, and not the target"))
            .help(format!("to ask what the code is written for, test `{wanted}`"));
    }

    /// Whether the language and the options allow the extension `name`. The device may still lack it.
    pub(super) fn supports(&self, name: Name) -> bool {
        match Extension::from_name(self.context.text(name)) {
            Some(extension) => {
                extension.is_available(&self.language)
                    && extension.is_built_in()
                    && self.stated_support(name) != Some(false)
            }
            None => self.stated_support(name) == Some(true),
        }
    }

    /// Whether the device has `name`, if the `extensions` option says.
    pub(super) fn stated_support(&self, name: Name) -> Option<bool> {
        let text = self.context.text(name);
        self.context
            .options
            .extensions
            .iter()
            .rfind(|stated_support| stated_support.0 == text)
            .map(|stated_support| stated_support.1)
    }

    /// Whether the device has `name` in the current configuration. Vulkan GLSL has only one configuration, with every
    /// extension, since SPIR-V cannot leave an `#ifdef` to the driver.
    fn device_has(&mut self, name: Name) -> bool {
        if let Some(stated_support) = self.stated_support(name) {
            return stated_support;
        }
        if self.language.api == Api::Vulkan || super::extension::is_handled_here(self.context.text(name)) {
            return true;
        }
        self.assumption_for(name).unwrap_or_else(|| {
            self.environment.assumptions.push((name, true));
            self.unit.assumptions.push((name, true));
            true
        })
    }

    /// What the current configuration assumes of `name`, if anything. The unit is marked as depending on it.
    pub(super) fn assumption_for(&mut self, name: Name) -> Option<bool> {
        let assumption = *self.environment.assumptions.iter().find(|assumption| assumption.0 == name)?;
        if !self.unit.assumptions.contains(&assumption) {
            self.unit.assumptions.push(assumption);
        }
        Some(assumption.1)
    }
}
