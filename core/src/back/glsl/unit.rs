//! A whole shader: its directives, what it says of its stage, and its items.

use std::fmt::Write;

use super::declaration::Merge;
use super::draft::Draft;
use super::order;
use super::precision::DefaultPolicy;
use super::printer::Printer;
use crate::ir::*;
use crate::language::{Behavior, Directive};

/// The qualifiers that a built-in takes from a statement of their own, as in `invariant gl_Position;`.
const ADDED_FLAGS: [Flags; 2] = [Flags::INVARIANT, Flags::PRECISE];

impl<'a> Printer<'a> {
    /// Writes the shader.
    pub fn unit(mut self, defaults: DefaultPolicy) -> Draft<'a> {
        let (shader, names) = (self.shader, self.names);
        self.mode(&shader.modes.input, Storage::In);
        self.mode(&shader.modes.output, Storage::Out);
        // A built-in must be redeclared and qualified ahead of its first use.
        let (redeclarations, items): (Vec<_>, Vec<_>) =
            shader.items.iter().partition(|&&item| order::is_early_redeclaration(shader, names, item));
        self.items(&redeclarations);
        self.qualified_builtins();
        let items = if self.minified { order::shortest(shader, names, items) } else { items };
        self.forward_references(&items);
        self.items(&items);
        self.lone_modes();
        // These come last because each changes the buffer of the outputs after it.
        for &XfbStride { buffer, stride, .. } in &shader.modes.xfb_strides {
            let mut layout = Layout::default();
            layout.set(LayoutKey::XfbBuffer, buffer);
            layout.set(LayoutKey::XfbStride, stride);
            self.mode(&layout, Storage::Out);
        }
        // Drivers take no shader that is empty.
        if self.text.is_empty() {
            self.put("struct _{bool _;};");
        }
        self.line();
        let header = self.directives();
        self.into_draft(header, defaults)
    }

    fn directives(&self) -> String {
        let mut text = format!("#version {}\n", self.shader.language.version);
        let colon = if self.minified { ":" } else { " : " };
        for directive in &self.shader.directives {
            _ = match directive {
                Directive::Extension { name, behavior } => {
                    let behavior = match behavior {
                        Behavior::Require => "require",
                        Behavior::Enable => "enable",
                        Behavior::Warn => "warn",
                    };
                    writeln!(text, "#extension {name}{colon}{behavior}")
                }
                Directive::InvariantAll(_) => writeln!(text, "#pragma STDGL invariant(all)"),
                Directive::Pragma(pragma) => writeln!(text, "#pragma {pragma}"),
            };
        }
        text
    }

    /// Writes `layout(...) in;` or `layout(...) out;`, unless `layout` is empty.
    fn mode(&mut self, layout: &Layout, storage: Storage) {
        let Some(&(first_key, _)) = layout.entries().first() else { return };
        let Modes { spans, xfb_strides, .. } = &self.shader.modes;
        let span = spans.iter().find(|&&(key, _)| key == first_key).map(|&(_, span)| span);
        self.line();
        self.begin_origin(span.or(xfb_strides.first().map(|stride| stride.span)).unwrap_or(self.shader.span));
        self.layout(layout, storage);
        self.word(storage.keyword());
        self.punct(b';');
        self.end_origin();
    }

    fn items(&mut self, items: &[Item]) {
        let shader = self.shader;
        let mut was_multiline = false;
        for (position, &item) in items.iter().enumerate() {
            if self.is_defined_in_place(item, items.get(position + 1)) {
                continue;
            }
            let block = if let Item::Variable(id) = item { shader.block(shader.variables[id].ty) } else { None };
            // In readable code, an item of several lines has a blank line on each side.
            let is_multiline = block.is_some() || matches!(item, Item::Struct(_) | Item::Function(_));
            if (is_multiline || was_multiline) && !self.text.is_empty() {
                self.line();
            }
            was_multiline = is_multiline;
            self.line();
            self.begin_origin(match item {
                Item::Variable(id) => shader.variables[id].span,
                Item::Struct(id) => shader.structs[id].span,
                Item::Prototype(id) | Item::Function(id) => shader.functions[id].span,
            });
            match (item, block) {
                (Item::Variable(id), Some(block)) => self.interface_block(id, block),
                (Item::Variable(id), None)
                    if position > 0 && self.is_defined_in_place(items[position - 1], Some(&item)) =>
                {
                    self.uniform_with_struct(id);
                }
                (Item::Variable(id), None) if shader.variables[id].origin == Origin::Global => {
                    self.variable(id, self.merge());
                }
                (Item::Variable(id), None) => self.redeclaration(id),
                (Item::Struct(id), _) => self.definition(id),
                (Item::Prototype(id), _) => self.prototype(id),
                (Item::Function(id), _) => self.function(id),
            }
            self.end_origin();
        }
    }

    /// Whether `item` is a struct that the `next` item defines as it declares a uniform: `uniform struct S{...}s;`.
    /// ES keeps the two apart, as ANGLE does for the drivers of phones.
    fn is_defined_in_place(&self, item: Item, next: Option<&Item>) -> bool {
        let (Item::Struct(id), Some(&Item::Variable(variable))) = (item, next) else { return false };
        let (shader, Variable { ty, qualifiers, initializer, .. }) = (self.shader, &self.shader.variables[variable]);
        self.minified
            && !shader.language.is_es()
            && shader.base_type(*ty) == Type::Struct(id)
            && shader.structs[id].kind == StructKind::Plain
            && *qualifiers == Qualifiers { storage: Storage::Uniform, ..Qualifiers::default() }
            && initializer.is_none()
    }

    /// Redeclares a built-in variable. `qualified_builtins` adds the flags that are left out here.
    fn redeclaration(&mut self, id: VariableId) {
        let Variable { qualifiers, ty, origin, .. } = &self.shader.variables[id];
        self.layout(&qualifiers.layout, qualifiers.storage);
        if qualifiers.layout.has(LayoutKey::ConstantId) {
            self.use_name(self.symbols.variable(id));
            return self.punct(b';');
        } else if qualifiers.storage == Storage::Const {
            return self.variable(id, Merge::Never);
        }
        self.flags(qualifiers.flags - ADDED_FLAGS[0] - ADDED_FLAGS[1]);
        // What is read from the framebuffer is declared with no storage.
        if !matches!(origin, Origin::Builtin(builtin) if builtin.reads_framebuffer()) {
            self.word(self.storage_keyword(qualifiers));
        }
        if let Some(precision) = qualifiers.precision.filter(|_| self.shader.language.is_es()) {
            self.word(precision.keyword());
        }
        self.base_type(self.shader.base_type(*ty));
        self.declarator(id);
        self.punct(b';');
    }

    /// Writes `invariant gl_Position;` and its like.
    fn qualified_builtins(&mut self) {
        let variables = &self.shader.variables;
        for id in variables.ids() {
            let Variable { origin: Origin::Builtin(_), qualifiers, .. } = &variables[id] else { continue };
            for flag in ADDED_FLAGS.into_iter().filter(|&flag| qualifiers.flags.intersects(flag)) {
                self.line();
                self.begin_origin(variables[id].span);
                self.flags(flag);
                self.use_name(self.symbols.variable(id));
                self.end_origin();
                self.punct(b';');
            }
        }
    }

    /// Declares the `buffer_reference` blocks that may be used ahead of their definitions.
    fn forward_references(&mut self, items: &[Item]) {
        let shader = self.shader;
        let is_reference = |id: &StructId| matches!(&shader.structs[*id].kind, StructKind::Reference(block) if !block.layout.has(LayoutKey::BufferType));
        if !shader.structs.ids().any(|id| is_reference(&id)) {
            return;
        }
        // Those at the very start that hold no reference are defined before anything can use them.
        let holds_none = |id| !shader.type_contains(Type::Struct(id), &|ty| matches!(ty, Type::Reference(_)));
        let mut is_ahead = vec![false; shader.structs.count()];
        for item in items {
            match *item {
                Item::Struct(id) if holds_none(id) => is_ahead[id.index()] = true,
                Item::Variable(id) if shader.variables[id].ty.scalar().is_some() => {}
                _ => break,
            }
        }
        for id in shader.structs.ids().filter(|id| is_reference(id) && !is_ahead[id.index()]) {
            self.line();
            self.begin_origin(shader.structs[id].span);
            self.word("layout(buffer_reference)");
            self.space();
            self.word("buffer");
            self.use_name(self.symbols.of_struct(id));
            self.end_origin();
            self.punct(b';');
        }
    }
}
