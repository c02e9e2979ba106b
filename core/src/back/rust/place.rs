//! Variables and their parts, read and written.

use super::writer::{Holder, Slot, Writer, after};
use crate::ir::*;

/// The way to a variable or to a part of one.
#[derive(Default)]
pub struct Path {
    is_written: bool,
    /// The statements that evaluate its indices.
    pub before: String,
    pub text: String,
    /// Whether what it leads to has the module's type.
    is_stored: bool,
    /// If it leads into a copy: the statement that puts that back.
    put_back: String,
}

impl Path {
    pub fn is_copy(&self) -> bool {
        !self.put_back.is_empty()
    }
}

impl Writer<'_, '_> {
    pub fn path(&mut self, expr: ExprId, is_written: bool) -> Path {
        let mut path = Path { is_written, ..Path::default() };
        self.follow(expr, &mut path);
        path
    }

    /// The value of a variable or of a part of something.
    pub fn read(&mut self, expr: ExprId) -> String {
        let path = self.path(expr, false);
        let value = self.load(&path, self.shader.exprs[expr].ty);
        after(path.before, value)
    }

    /// The value of the type `ty` at `path`, once its indices are evaluated.
    pub fn load(&self, path: &Path, ty: Type) -> String {
        if path.is_stored && self.needs_conversion(ty) {
            format!("rt::load(&{})", path.text)
        } else {
            path.text.clone()
        }
    }

    /// The statements that put `value` there.
    pub fn store(&self, path: &Path, ty: Type, value: String) -> String {
        let value = if path.is_stored { self.stored(value, ty) } else { value };
        format!("{} = {value}; {}", path.text, path.put_back)
    }

    fn follow(&mut self, expr: ExprId, path: &mut Path) {
        let Expr { kind, ty, span, .. } = self.shader.exprs[expr];
        self.span = span;
        match kind {
            ExprKind::Variable(id) => self.variable(id, path),
            ExprKind::Constant(numbers) => path.text = self.constant(ty, numbers, None),
            ExprKind::Member(base, index) => self.member(base, index, path),
            ExprKind::Index(base, index) => {
                self.follow_into(base, path);
                self.element(self.shader.exprs[base].ty, index, path);
            }
            ExprKind::Swizzle(base, swizzle)
                if let ([lane], Type::Vector(..)) = (swizzle.lanes(), self.shader.exprs[base].ty) =>
            {
                self.follow_into(base, path);
                path.text += &format!("[{lane}]");
            }
            _ => {
                let value = self.expr(expr);
                path.text = self.bind(&value, &mut path.before);
            }
        }
    }

    /// Goes to what is about to be indexed. Not every library's vectors can be, so those are copied.
    fn follow_into(&mut self, base: ExprId, path: &mut Path) {
        self.follow(base, path);
        if path.is_stored && self.shader.exprs[base].ty.scalar().is_some() {
            let copy = self.bind(&format!("rt::load(&{})", path.text), &mut path.before);
            path.put_back = format!("{} = rt::store({copy}); ", path.text);
            (path.text, path.is_stored) = (copy, false);
        }
    }

    fn element(&mut self, whole: Type, index: ExprId, path: &mut Path) {
        let shader = self.shader;
        let length = shader.array(whole).map_or(Some(shader.part_count(whole)), |array| array.length.known());
        let position = match (shader.exprs[index].kind, length) {
            (ExprKind::Constant(numbers), Some(length))
                if let Some(position) = shader.numbers.get(numbers, 0).integer()
                    && (0..length.into()).contains(&position) =>
            {
                position.to_string()
            }
            _ => {
                let length = length.map_or_else(|| format!("{}.len()", path.text), |length| length.to_string());
                let value = self.expr(index);
                let checked = format!("rt::index({value}, {length}, $P{}$)", self.places.len());
                self.places.push(shader.exprs[index].span);
                self.bind(&checked, &mut path.before)
            }
        };
        path.text.extend(["[", &position, "]"]);
    }

    fn member(&mut self, base: ExprId, index: u32, path: &mut Path) {
        let shader = self.shader;
        let Type::Struct(id) = shader.exprs[base].ty else {
            self.refuse_type(shader.exprs[base].ty);
            return self.follow(base, path);
        };
        let member = &shader.structs[id].members[index as usize];
        let block = shader.root_variable(base).filter(|_| shader.structs[id].kind == StructKind::Block);
        if let Some(block) = block
            && shader.variables[block].qualifiers.storage == Storage::Buffer
            && shader.array(member.ty).is_some_and(|array| array.length == Length::Runtime)
        {
            if path.is_written && shader.array(shader.variables[block].ty).is_some() {
                self.refuse("a store to the runtime array of an array of blocks");
            }
            self.ty(shader.base_type(member.ty));
            return self.runtime_array(base, path);
        }
        self.follow(base, path);
        match shader.base_type(member.ty) {
            ty if ty.is_opaque() => _ = self.refuse("a texture within a struct or block"),
            ty => _ = self.ty(ty),
        }
        let holder = block.map_or(Holder::Struct(id), |block| Holder::Input(Slot::Global(block.index(), false)));
        path.text.extend([".", &self.field_marker(holder, member.name)]);
        path.is_stored = true;
    }

    /// Goes to the runtime array of `block`, which is a slice of its own.
    fn runtime_array(&mut self, block: ExprId, path: &mut Path) {
        match self.shader.exprs[block].kind {
            ExprKind::Index(blocks, index) => {
                self.runtime_array(blocks, path);
                self.element(self.shader.exprs[blocks].ty, index, path);
            }
            ExprKind::Variable(id) => {
                (path.text, path.is_stored) = (self.referent(Slot::Global(id.index(), true), path.is_written), true);
            }
            _ => path.text = self.refuse("a block as a value"),
        }
    }

    fn referent(&mut self, slot: Slot, is_written: bool) -> String {
        format!("(*{})", self.slot(slot, is_written))
    }

    fn variable(&mut self, id: VariableId, path: &mut Path) {
        let (shader, is_written) = (self.shader, path.is_written);
        let Variable { name, ty, origin, ref qualifiers, .. } = shader.variables[id];
        let (own, base) = (Slot::Global(id.index(), false), shader.base_type(ty));
        let field = |writer: &mut Self, slot| {
            writer.ty(base);
            format!("{}.{}", writer.referent(slot, false), writer.field_marker(Holder::Input(slot), name))
        };
        (path.text, path.is_stored) = match (origin, qualifiers.storage, shader.variables[id].settled_value()) {
            (.., Some(numbers)) => (self.constant(ty, numbers, Some(id)), false),
            (Origin::Parameter, Storage::Out | Storage::InOut, _) => (format!("(*{})", self.local(id)), false),
            (Origin::Parameter | Origin::Local, ..) => (self.local(id), false),
            (Origin::Global, ..) if qualifiers.layout.has(LayoutKey::ConstantId) => {
                (field(self, Slot::Specialization), true)
            }
            (Origin::Global, Storage::Plain | Storage::Const, _) => (self.referent(own, is_written), false),
            (Origin::Global, Storage::Uniform | Storage::Buffer, _) if shader.block(ty).is_some() => {
                (self.referent(own, is_written), true)
            }
            (Origin::Global, Storage::Uniform, _) if base.is_opaque() => {
                self.ty(base);
                (self.referent(own, false), true)
            }
            (Origin::Global, Storage::Uniform, _) => (field(self, Slot::Uniforms), true),
            (_, storage, _) => {
                let name = self.context.text(Global::new(shader, id).name());
                let kind =
                    if origin == Origin::Global { format!("`{}`", storage.keyword()) } else { "built-in".into() };
                (self.refuse(format!("the {kind} variable `{name}`")), false)
            }
        };
    }
}
