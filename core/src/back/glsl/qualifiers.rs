//! Qualifiers, in the order and the words that every version takes.

use super::draft::Mark;
use super::precision::governing_type;
use super::printer::Printer;
use crate::ir::*;
use crate::language::{Api, Stage, feature};

impl Printer<'_> {
    /// Writes what comes ahead of the storage qualifier.
    pub fn leading_qualifiers(&mut self, qualifiers: &Qualifiers) {
        self.layout(&qualifiers.layout, qualifiers.storage);
        qualifiers.intrinsics.iter().for_each(|&id| self.intrinsic(id));
        self.flags(qualifiers.flags);
    }

    pub fn flags(&mut self, flags: Flags) {
        if !flags.is_empty() {
            flags.keywords().for_each(|keyword| self.word(keyword));
        }
    }

    /// Writes `layout(...)`, if it has anything to say of something with this storage.
    pub fn layout(&mut self, layout: &Layout, storage: Storage) {
        let mut is_open = false;
        for &(key, value) in layout.entries() {
            if self.minified && self.is_implied(key, value, layout, storage) {
                continue;
            }
            if is_open {
                self.comma();
            } else {
                self.word("layout(");
            }
            is_open = true;
            self.put(key.name());
            if key.group() == LayoutGroup::Valued {
                self.infix("=");
                let is_signed = key == LayoutKey::SecondaryViewOffset;
                self.integer(if is_signed { (value as i32).into() } else { value.into() }, "");
            }
        }
        if is_open {
            self.punct(b')');
            self.space();
        }
    }

    /// Whether a layout qualifier says what holds without it. The text never changes the defaults.
    fn is_implied(&self, key: LayoutKey, value: u32, layout: &Layout, storage: Storage) -> bool {
        let is_vulkan = self.shader.language.api == Api::Vulkan;
        let is_uniform_buffer = || storage == Storage::Uniform && !layout.has(LayoutKey::PushConstant);
        let is_block = matches!(storage, Storage::Uniform | Storage::Buffer);
        match key {
            LayoutKey::Set => value == 0,
            LayoutKey::LocalSizeY | LayoutKey::LocalSizeZ => value == 1 && layout.has(LayoutKey::LocalSizeX),
            LayoutKey::ColumnMajor | LayoutKey::Shared => is_block,
            // Vulkan's defaults (GL_KHR_vulkan_glsl, section 4.4.5). Push constants are `std430`, as storage blocks
            // are.
            LayoutKey::Std140 => is_vulkan && is_uniform_buffer(),
            LayoutKey::Std430 => is_vulkan && is_block && !is_uniform_buffer(),
            _ => false,
        }
    }

    /// The storage qualifier of a variable that is no parameter or block.
    pub fn storage_keyword(&self, qualifiers: &Qualifiers) -> &'static str {
        let language = &self.shader.language;
        // The extensions that bring `layout` to desktop 1.10 and 1.20 bring `in` and `out` with it.
        let is_old =
            || !language.allows(&feature::IN_OUT.gate) && (language.is_es() || qualifiers.layout.entries().is_empty());
        match (qualifiers.storage, language.stage) {
            (Storage::In, Stage::Vertex) if is_old() => "attribute",
            (Storage::Out, Stage::Vertex) | (Storage::In, Stage::Fragment) if is_old() => "varying",
            (Storage::Out, Stage::Fragment) if is_old() => "varying out",
            (storage, _) => storage.keyword(),
        }
    }

    /// Writes the type of a declaration without its dimensions, after its precision unless that is the default.
    pub fn qualified_type(&mut self, base: Type, precision: Option<Precision>) {
        if self.precisions.matter
            && let Some(governing) = governing_type(base)
            && let Some(precision) = self.precisions.declare(governing, precision)
        {
            self.separate();
            self.mark(Mark::Precision(governing, precision));
        }
        self.base_type(base);
    }

    /// Whether one list of qualifiers can serve two names.
    pub fn spelled_alike(&self, a: &Qualifiers, b: &Qualifiers) -> bool {
        a.storage == b.storage
            && a.flags == b.flags
            && a.intrinsics == b.intrinsics
            && (!self.precisions.matter || a.precision == b.precision)
            && is_shareable(&a.layout)
            && a.layout.entries() == b.layout.entries()
    }
}

/// Whether `layout` means the same for the second name of a declaration as for the first. One with a value, such as a
/// location or a binding, is taken not to.
pub fn is_shareable(layout: &Layout) -> bool {
    layout.entries().iter().all(|(key, _)| key.group() != LayoutGroup::Valued)
}
