//! Qualifiers: reading them, and which apply to what (GLSL 4.60, sections 4.3 to 4.12).

mod layout;

use std::rc::Rc;

use super::syntax::QualifierRank;
use super::{Checker, Ident, ParsedQualifiers};
use crate::diagnostics::catalogue::check as code;
use crate::ir::*;
use crate::language::keyword::{Keyword, StorageWord};
use crate::language::{DeclarationKind, Extension, Gate, Profile, Stage, feature};
use crate::source::Span;

impl Checker<'_, '_> {
    /// Adds the qualifier `word`. The arguments of `layout` and `subroutine` follow.
    pub fn add_qualifier(&mut self, written: &mut ParsedQualifiers, keyword: Keyword, word: Ident) {
        let (rank, is_repeat) = match keyword {
            Keyword::Storage(StorageWord::Const) => {
                (Some(QualifierRank::Const), std::mem::replace(&mut written.is_const, true))
            }
            Keyword::Storage(StorageWord::Out)
                if written.storage == Some(StorageWord::Varying) && self.language.has(Extension::EXT_gpu_shader4) =>
            {
                // `varying out` is one qualifier in that extension.
                written.storage = Some(StorageWord::VaryingOut);
                return;
            }
            Keyword::Storage(storage) => (Some(QualifierRank::Storage), written.storage.replace(storage).is_some()),
            Keyword::Precision(precision) => {
                (Some(QualifierRank::Precision), written.precision.replace(precision).is_some())
            }
            Keyword::Flag(flag) => add_flag(written, flag),
            Keyword::Subroutine => (None, written.subroutine.replace(Rc::default()).is_some()),
            _ => {
                if std::mem::replace(&mut written.has_layout, true) {
                    self.require(&feature::REPEATED_LAYOUT, word.span);
                }
                // `layout` may stand anywhere ahead of the storage qualifiers.
                (
                    written
                        .rank
                        .filter(|&rank| rank > QualifierRank::Interpolation)
                        .map(|_| QualifierRank::Interpolation),
                    false,
                )
            }
        };
        if is_repeat {
            let message = format!("{} follows another qualifier of its kind", self.quote(word.name));
            self.error(code::BAD_QUALIFIER, word.span, message);
        } else if rank.is_some() && rank < written.rank {
            self.require(&feature::ANY_QUALIFIER_ORDER, written.span.to(word.span));
        }
        // A qualifier that has no place in the order counts as the lowest, so that the list is no longer empty.
        if written.rank < rank || written.rank.is_none() {
            written.rank = rank.or(Some(QualifierRank::Precise));
        }
    }

    /// Adds one of the qualifiers of `GL_EXT_spirv_intrinsics`.
    pub fn add_intrinsic_qualifier(&mut self, written: &mut ParsedQualifiers, id: IntrinsicId) {
        written.rank.get_or_insert(QualifierRank::Precise);
        written.intrinsics.push(id);
        if self.shader.intrinsics[id].kind == IntrinsicKind::StorageClass
            && written.storage.replace(StorageWord::Other(Storage::Spirv)).is_some()
        {
            self.error(code::BAD_QUALIFIER, written.span, "`spirv_storage_class` follows another storage qualifier");
        }
    }

    /// Reports those of them that a declaration of this kind cannot have.
    fn check_intrinsic_places(&mut self, written: &ParsedQualifiers, kind: DeclarationKind, storage: Storage) {
        for &id in &written.intrinsics {
            let own = self.shader.intrinsics[id].kind;
            let fits = match own {
                IntrinsicKind::Instruction => kind == DeclarationKind::Result,
                IntrinsicKind::ExecutionMode | IntrinsicKind::ExecutionModeId => kind == DeclarationKind::Defaults,
                _ => !matches!(kind, DeclarationKind::Defaults | DeclarationKind::Result),
            };
            if !fits {
                self.misplaced_qualifier(own.keyword(), written.span, kind, storage);
            }
        }
    }

    /// Adds one of the names in `subroutine(...)`.
    pub fn add_subroutine_type(&mut self, written: &mut ParsedQualifiers, ident: Ident) {
        match self.type_named(ident.name) {
            Some(Type::Subroutine(id)) => Rc::make_mut(written.subroutine.get_or_insert_default()).push(id),
            Some(_) => self.error(code::BAD_TYPE, ident.span, "this is not a subroutine type"),
            None => self.unknown_type(ident),
        }
    }

    /// The storage that `written` gives a declaration at global scope.
    pub(super) fn global_storage(&mut self, written: &ParsedQualifiers) -> Storage {
        let Some(word) = written.storage else { return if written.is_const { Storage::Const } else { Storage::Plain } };
        if written.is_const {
            self.misplaced_qualifier("const", written.span, DeclarationKind::Global, word.storage(self.stage()));
        }
        let in_stages = |stages| feature::OLD_STORAGE.gate.stages(stages);
        let (gate, subject) = match word {
            StorageWord::Attribute => (in_stages(&[Stage::Vertex]), "`attribute`"),
            StorageWord::Varying
                if self.language.version.profile == Profile::Compatibility && self.stage() == Stage::Geometry =>
            {
                (feature::OLD_STORAGE.gate, "`varying`")
            }
            StorageWord::Varying => (in_stages(&[Stage::Vertex, Stage::Fragment]), "`varying`"),
            StorageWord::VaryingOut => (in_stages(&[Stage::Fragment]), "`varying out`"),
            StorageWord::In | StorageWord::Out => (feature::IN_OUT.gate, feature::IN_OUT.name),
            StorageWord::InOut if self.language.version.number < 130 => {
                (feature::IN_OUT.gate, feature::FRAMEBUFFER_FETCH.name)
            }
            StorageWord::InOut => (feature::FRAMEBUFFER_FETCH.gate, feature::FRAMEBUFFER_FETCH.name),
            StorageWord::Shared => (Gate::ALWAYS.stages(&[Stage::Compute, Stage::Task, Stage::Mesh]), "`shared`"),
            StorageWord::Other(storage) => (feature::storage(storage), &*format!("`{}`", storage.keyword())),
            StorageWord::Const | StorageWord::Uniform | StorageWord::Buffer => return word.storage(self.stage()),
        };
        self.require_gate(&gate, written.span, subject);
        word.storage(self.stage())
    }

    /// Checks that `written` fits a declaration of this kind, storage and type, and resolves it to the IR's qualifiers.
    pub(super) fn qualify(
        &mut self,
        written: &ParsedQualifiers,
        kind: DeclarationKind,
        storage: Storage,
        ty: Type,
        at: Span,
    ) -> Qualifiers {
        let precision = match kind {
            DeclarationKind::Defaults => None,
            _ => self.resolve_precision(written.precision, ty, at),
        };
        // A member has the storage of its block, which is not repeated on it.
        let own_storage = if let DeclarationKind::BlockMember = kind { Storage::Plain } else { storage };
        if written.is_empty() {
            return Qualifiers { storage: own_storage, precision, ..Qualifiers::default() };
        }
        if let Some(word) = self.stray_keyword(written, kind, storage) {
            self.misplaced_qualifier(word, written.span, kind, storage);
        }
        if !written.flags.is_empty() && ty != Type::Error {
            let stray = written.flags - self.allowed_flags(kind, storage, self.shader.base_type(ty));
            if let Some(word) = stray.keywords().next() {
                self.misplaced_qualifier(word, written.span, kind, storage);
            }
        }
        if written.flags.intersects(Flags::PATCH) && written.flags.intersects(Flags::INTERPOLATION) {
            self.require(&feature::INTERPOLATED_PATCH, written.span);
        }
        if self.check_layout_places(written, kind, storage) {
            self.check_format(written, ty);
        }
        self.check_intrinsic_places(written, kind, storage);
        let (layout, intrinsics) = (written.layout.clone(), written.intrinsics.clone());
        Qualifiers { storage: own_storage, precision, flags: written.flags, layout, intrinsics }
    }

    /// The first storage, `const`, `subroutine` or precision qualifier that this kind of declaration cannot have.
    fn stray_keyword(
        &self,
        written: &ParsedQualifiers,
        kind: DeclarationKind,
        storage: Storage,
    ) -> Option<&'static str> {
        use StorageWord::*;
        let stray_storage = written.storage.filter(|&word| match kind {
            DeclarationKind::Defaults | DeclarationKind::Global => false,
            DeclarationKind::Block => matches!(word, Attribute | Varying | VaryingOut | InOut),
            DeclarationKind::BlockMember if storage.is_heap() => !matches!(word, Uniform | Buffer),
            DeclarationKind::BlockMember => {
                matches!(word, Attribute | Varying) || word.storage(self.stage()) != storage
            }
            DeclarationKind::Parameter => !matches!(word, In | Out | InOut),
            DeclarationKind::Field | DeclarationKind::Local | DeclarationKind::Result => true,
        });
        let takes_const = matches!(
            (kind, storage),
            (DeclarationKind::Global | DeclarationKind::Local, _) | (DeclarationKind::Parameter, Storage::In)
        );
        let takes_subroutine =
            matches!((kind, storage), (DeclarationKind::Global, Storage::Uniform) | (DeclarationKind::Result, _));
        if let Some(word) = stray_storage {
            Some(word.text())
        } else if written.is_const && !takes_const {
            Some("const")
        } else if written.subroutine.is_some() && !takes_subroutine {
            Some("subroutine")
        } else if kind == DeclarationKind::Defaults {
            written.precision.map(Precision::keyword)
        } else {
            None
        }
    }

    /// The one-word qualifiers, such as `flat` or `readonly`, that a declaration may have.
    fn allowed_flags(&self, kind: DeclarationKind, storage: Storage, base: Type) -> Flags {
        let is_image = matches!(base, Type::Image(Image { class: ImageClass::Storage, .. }));
        let memory = if is_image || matches!(base, Type::Reference(_)) { Flags::MEMORY } else { Flags::NONE };
        let anywhere = Flags::PRECISE | Flags::NONUNIFORM;
        match (kind, storage) {
            (DeclarationKind::Defaults, _) => Flags::NONE,
            (DeclarationKind::Field, _) if self.is_bindless() => memory,
            (DeclarationKind::Field, _) => Flags::NONE,
            (DeclarationKind::Result, _) => anywhere,
            (DeclarationKind::Global | DeclarationKind::Local, Storage::Const) => Flags::PRECISE | memory,
            (DeclarationKind::Local, _) => anywhere | memory,
            (DeclarationKind::Parameter, _) => anywhere | memory | Flags::BY_REFERENCE | Flags::LITERAL,
            (DeclarationKind::Block, Storage::In | Storage::Out) => {
                self.interface_flags(storage) & (Flags::PATCH | Flags::PER_VERTEX | Flags::PER_PRIMITIVE)
            }
            (DeclarationKind::BlockMember, Storage::In) => (self.interface_flags(storage) - Flags::NONUNIFORM) | memory,
            (_, Storage::In | Storage::Out | Storage::InOut) => self.interface_flags(storage) | memory,
            (DeclarationKind::Block | DeclarationKind::BlockMember, Storage::Buffer) => Flags::MEMORY | Flags::PRECISE,
            (DeclarationKind::Block | DeclarationKind::BlockMember, Storage::Uniform) if self.is_vulkan() => {
                Flags::READONLY | Flags::RESTRICT | Flags::NONPRIVATE | Flags::NONTEMPORAL | Flags::PRECISE | memory
            }
            (DeclarationKind::Block, _) => Flags::NONE,
            (_, Storage::Uniform) if base.is_opaque() => Flags::PRECISE | Flags::NONPRIVATE | memory,
            (_, Storage::Uniform | Storage::Shared) => Flags::PRECISE | memory,
            _ => anywhere | memory,
        }
    }

    /// The flags that an input or output of this stage may have.
    pub(super) fn interface_flags(&self, storage: Storage) -> Flags {
        let varying = (Flags::INTERPOLATION - Flags::PER_VERTEX) | Flags::CENTROID | Flags::SAMPLE;
        let invariant_input = if self.allows(&feature::INVARIANT_INPUTS) { Flags::INVARIANT } else { Flags::NONE };
        let (input, output) = (Flags::PRECISE | Flags::NONUNIFORM, Flags::PRECISE | Flags::INVARIANT);
        match (self.stage(), storage) {
            (Stage::Vertex, Storage::In) => input,
            (Stage::TessEvaluation, Storage::In) => input | varying | invariant_input | Flags::PATCH,
            (Stage::Fragment, Storage::In) => {
                input | varying | invariant_input | Flags::PER_VERTEX | Flags::PER_PRIMITIVE
            }
            (_, Storage::In) => input | varying | invariant_input,
            (Stage::TessControl, _) => output | varying | Flags::PATCH,
            (Stage::Mesh, _) => output | varying | Flags::PER_PRIMITIVE,
            (Stage::Fragment, _) => output,
            _ => output | varying,
        }
    }

    pub(super) fn misplaced_qualifier(&mut self, word: &str, span: Span, kind: DeclarationKind, storage: Storage) {
        self.error(
            code::BAD_QUALIFIER,
            span,
            format!("`{word}` does not apply to {}", describe_declaration(kind, storage)),
        );
    }
}

/// Adds `flag`. Returns its rank, and whether it repeats or contradicts an earlier one.
fn add_flag(written: &mut ParsedQualifiers, flag: Flags) -> (Option<QualifierRank>, bool) {
    let (rank, conflicting) = if flag == Flags::PRECISE {
        (Some(QualifierRank::Precise), flag)
    } else if flag == Flags::INVARIANT {
        (Some(QualifierRank::Invariant), flag)
    } else if flag.intersects(Flags::PER_VERTEX) {
        (Some(QualifierRank::Interpolation), Flags::INTERPOLATION | Flags::AUXILIARY)
    } else if flag.intersects(Flags::INTERPOLATION) {
        (Some(QualifierRank::Interpolation), Flags::INTERPOLATION)
    } else if flag.intersects(Flags::AUXILIARY) {
        (Some(QualifierRank::Auxiliary), Flags::AUXILIARY | Flags::PER_VERTEX)
    } else if flag.intersects(Flags::COHERENCE) {
        (None, Flags::COHERENCE - flag)
    } else {
        (None, Flags::NONE)
    };
    let is_repeat = written.flags.intersects(conflicting);
    written.flags |= flag;
    (rank, is_repeat)
}

/// What a message calls a declaration of this kind and storage.
fn describe_declaration(kind: DeclarationKind, storage: Storage) -> String {
    let keyword = storage.keyword();
    match (kind, storage) {
        (DeclarationKind::Defaults, _) => format!("`{keyword}` alone"),
        (DeclarationKind::Global, Storage::Plain) => "a plain global".into(),
        (DeclarationKind::Global, _) => format!("this `{keyword}` variable"),
        (DeclarationKind::Block, _) => format!("this `{keyword}` block"),
        (DeclarationKind::BlockMember, _) => format!("a member of this `{keyword}` block"),
        (DeclarationKind::Field, _) => "a member of a struct".into(),
        (DeclarationKind::Local, _) => "a local variable".into(),
        (DeclarationKind::Parameter, _) => "this parameter".into(),
        (DeclarationKind::Result, _) => "a function".into(),
    }
}
