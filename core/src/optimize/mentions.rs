//! An index of one function: its statements in order, and every mention of its locals.
//!
//! The passes that reason about the life of a variable sweep these flat lists, and never walk the tree. A statement
//! that is earlier in a region runs before the later ones, and before all that nests in those.

use super::effects::EffectTable;
use crate::ir::*;
use crate::language::builtins::Effect;

/// A set of the components of a vector. Any other type is one lane.
pub type Lanes = u8;

/// The lanes of a whole value of type `ty`.
#[inline(always)]
pub fn all_lanes(ty: Type) -> Lanes {
    if let Type::Vector(_, size) = ty { (1 << size) - 1 } else { 1 }
}

/// A local or a parameter.
#[derive(Clone, Copy)]
pub struct Local {
    pub variable: VariableId,
    /// The site of its declaration; 0 for a parameter.
    pub declared: usize,
    pub reads: u32,
    /// How often it is written, besides by its initializer.
    pub writes: u32,
    /// The lanes that anything reads, but for statements that only write the variable itself.
    pub needed: Lanes,
    /// The lanes that anything reads.
    pub read: Lanes,
    /// The site of its last mention.
    pub last: usize,
    /// Whether it must stay as it is: a loop's counter, an `out` parameter, or one with qualifiers that mean something.
    pub is_pinned: bool,
}

/// What a mention does.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Declare,
    Read,
    /// The statement is `target = value`.
    Store,
    /// The statement is `target op= value`.
    Update,
    /// A write within a larger expression, which may read too.
    Modify,
    /// Its statement has been removed.
    Gone,
}

/// A mention of a local. Within a statement, the store comes last.
#[derive(Clone, Copy)]
pub struct Mention {
    pub local: usize,
    pub access: Access,
    pub site: usize,
    /// The site of the local's mention before this one.
    pub previous: usize,
    /// The node that names the variable; nothing for a declaration.
    pub node: Option<ExprId>,
    /// The member, element or swizzle that is taken of that node.
    pub part: Option<ExprId>,
    /// The lanes that it touches. Finding dead stores cuts those of a store down to the ones that are read later.
    pub lanes: Lanes,
    /// Whether a store replaces all that is in those lanes.
    pub is_exact: bool,
}

/// A statement. A loop has two sites: one outside it for `init`, and one inside it for the condition and the step.
#[derive(Clone, Copy)]
pub struct Site {
    pub body: BodyId,
    pub index: usize,
    pub region: usize,
    /// How many `break` and `continue` statements come before it.
    pub jumps: u32,
    /// Whether it stands for a statement of its own, and not for the function's entry or a loop's header.
    pub is_statement: bool,
}

/// A run of statements that is entered only at its start: a body, or one case of a `switch`.
#[derive(Clone, Copy)]
pub struct Region {
    /// The site of the statement that holds it.
    pub owner: usize,
    /// The first site after it.
    pub end: usize,
    /// The innermost region, this one included, that is a whole loop.
    pub repeats: Option<usize>,
}

#[derive(Default)]
pub struct Mentions {
    pub locals: Vec<Local>,
    pub list: Vec<Mention>,
    pub sites: Vec<Site>,
    pub regions: Vec<Region>,
    /// The position of each variable among `locals`. Entries of other functions are stale, and never cleared.
    positions: Vec<u32>,
}

impl Mentions {
    /// Indexes `function`, and gives its locals their places.
    pub fn index(&mut self, shader: &Shader, function: FunctionId, body: BodyId, effects: &mut EffectTable) {
        self.locals.clear();
        self.list.clear();
        self.sites.clear();
        self.regions.clear();
        self.positions.resize(shader.variables.count(), 0);
        let mut indexer = Indexer { shader, index: self, region: 0, jumps: 0, stored: None };
        indexer.open(None);
        indexer.site(body, 0, false);
        for &parameter in &shader.functions[function].parameters {
            indexer.add_local(parameter);
        }
        indexer.statements(body);
        indexer.close(0);
        let mut changing = 0..;
        for local in &self.locals {
            effects.place_local(local.variable, if local.writes > 0 { changing.next() } else { None });
        }
    }

    /// The position of `variable` among `locals`.
    #[inline(always)]
    pub fn local(&self, variable: VariableId) -> Option<usize> {
        let (positions, locals) = (self.positions.as_slice(), self.locals.as_slice());
        let position =
            if variable.index() < positions.len() { positions[variable.index()] as usize } else { usize::MAX };
        if position < locals.len() && locals[position].variable == variable { Some(position) } else { None }
    }

    #[inline(always)]
    pub fn region_of(&self, site: usize) -> &Region {
        &self.regions.as_slice()[self.sites.as_slice()[site].region]
    }

    /// The outermost loop that repeats `site` but not the declaration of `local`, and so carries its value round.
    pub fn carrying_loop(&self, local: usize, site: usize) -> Option<&Region> {
        let (mut found, mut next) = (None, self.region_of(site).repeats);
        while let Some(region) = next
            && self.regions[region].owner >= self.locals[local].declared
        {
            found = Some(&self.regions[region]);
            next = self.region_of(self.regions[region].owner).repeats;
        }
        found
    }

    pub fn statement(&self, shader: &Shader, site: usize) -> Stmt {
        shader.bodies[self.sites[site].body][self.sites[site].index]
    }

    /// Changes the statement at `site`.
    pub fn set_statement(&self, shader: &mut Shader, site: usize, kind: StmtKind) {
        shader.bodies[self.sites[site].body][self.sites[site].index].kind = kind;
    }

    /// Leaves an empty block at `site`, so that no position changes.
    pub fn clear_statement(&self, shader: &mut Shader, site: usize) {
        let nothing = StmtKind::Block(shader.bodies.add(Vec::new()));
        self.set_statement(shader, site, nothing);
    }

    /// The operator, target and value of the statement at `site`, if it is an assignment.
    pub fn assignment(&self, shader: &Shader, site: usize) -> Option<(Option<BinaryOp>, ExprId, ExprId)> {
        let StmtKind::Expr(expr) = self.statement(shader, site).kind else { return None };
        if let ExprKind::Assign(op, target, value) = shader.exprs[expr].kind { Some((op, target, value)) } else { None }
    }
}

struct Indexer<'a> {
    shader: &'a Shader,
    index: &'a mut Mentions,
    region: usize,
    jumps: u32,
    /// The variable that the current statement assigns to, until it proves to do anything else.
    stored: Option<VariableId>,
}

impl Indexer<'_> {
    /// Begins a region, and returns the one to go back to.
    fn open(&mut self, repeats: Option<usize>) -> usize {
        let owner = self.index.sites.len().saturating_sub(1);
        self.open_in(owner, repeats)
    }

    fn open_in(&mut self, owner: usize, repeats: Option<usize>) -> usize {
        let repeats = repeats.or_else(|| self.index.regions.get(self.region)?.repeats);
        self.index.regions.push(Region { owner, end: 0, repeats });
        std::mem::replace(&mut self.region, self.index.regions.len() - 1)
    }

    fn close(&mut self, outer: usize) {
        self.index.regions[self.region].end = self.index.sites.len();
        self.region = outer;
    }

    fn site(&mut self, body: BodyId, index: usize, is_statement: bool) -> usize {
        self.index.sites.push(Site { body, index, region: self.region, jumps: self.jumps, is_statement });
        self.index.sites.len() - 1
    }

    fn add_local(&mut self, variable: VariableId) -> usize {
        let Variable { ty, ref qualifiers, .. } = self.shader.variables[variable];
        let is_pinned = matches!(qualifiers.storage, Storage::Out | Storage::InOut)
            || !(qualifiers.flags - Flags::CONST_PARAMETER).is_empty()
            || ty.is_opaque();
        let (position, site) = (self.index.locals.len(), self.index.sites.len() - 1);
        let local = Local { variable, declared: site, reads: 0, writes: 0, needed: 0, read: 0, last: site, is_pinned };
        self.index.locals.push(local);
        self.index.positions[variable.index()] = position as u32;
        position
    }

    fn nested(&mut self, owner: usize, body: BodyId) {
        let outer = self.open_in(owner, None);
        self.statements(body);
        self.close(outer);
    }

    fn statements(&mut self, body: BodyId) {
        let (statements, mut index) = (self.shader.bodies[body].as_slice(), 0);
        while index < statements.len() {
            if let StmtKind::Case(_) = statements[index].kind {
                let Region { owner, .. } = self.index.regions[self.region];
                self.close(self.index.sites[owner].region);
                self.open_in(owner, None);
            }
            let site = self.site(body, index, true);
            self.statement(site, &statements[index].kind);
            index += 1;
        }
    }

    fn statement(&mut self, site: usize, kind: &StmtKind) {
        match *kind {
            StmtKind::Expr(expr) if let ExprKind::Assign(op, target, value) = self.shader.exprs[expr].kind => {
                let root = self.shader.root_variable(target);
                self.stored = root;
                self.expr(value);
                self.path(target, if op.is_some() { Access::Update } else { Access::Store });
                if let (None, Some(local)) = (self.stored.take(), root.and_then(|root| self.index.local(root))) {
                    self.index.locals[local].needed = self.index.locals[local].read;
                }
            }
            StmtKind::Expr(expr) | StmtKind::Return(Some(expr)) | StmtKind::Case(Some(expr)) => self.expr(expr),
            StmtKind::Declare(variable) => _ = self.declare(variable),
            StmtKind::Block(body) => self.nested(site, body),
            StmtKind::If { condition, then, otherwise, .. } => {
                self.expr(condition);
                self.nested(site, then);
                self.nested(site, otherwise);
            }
            StmtKind::Switch { selector, body, .. } => {
                self.expr(selector);
                self.nested(site, body);
            }
            StmtKind::Loop(it) => self.repeat(site, it),
            StmtKind::Break | StmtKind::Continue => self.jumps += 1,
            _ => {}
        }
    }

    fn declare(&mut self, variable: VariableId) -> usize {
        let Variable { ty, initializer, .. } = self.shader.variables[variable];
        if let Some(value) = initializer {
            self.expr(value);
        }
        let (local, site) = (self.add_local(variable), self.index.sites.len() - 1);
        let (access, lanes) = (Access::Declare, all_lanes(ty));
        self.index.list.push(Mention {
            local,
            access,
            site,
            previous: 0,
            node: None,
            part: None,
            lanes,
            is_exact: true,
        });
        local
    }

    fn repeat(&mut self, site: usize, it: Loop) {
        for stmt in &self.shader.bodies[it.init] {
            match stmt.kind {
                StmtKind::Declare(variable) => {
                    let local = self.declare(variable);
                    self.index.locals[local].is_pinned = true;
                }
                StmtKind::Expr(expr) => self.expr(expr),
                _ => {}
            }
        }
        let outer = self.open(Some(self.index.regions.len()));
        let Site { body, index, .. } = self.index.sites[site];
        let header = self.site(body, index, false);
        [it.condition, it.step].into_iter().flatten().for_each(|expr| self.expr(expr));
        self.nested(header, it.body);
        self.close(outer);
    }

    fn expr(&mut self, expr: ExprId) {
        let shader = self.shader;
        match shader.exprs[expr].kind {
            ExprKind::Constant(_) => {}
            ExprKind::Variable(_) | ExprKind::Swizzle(..) | ExprKind::Member(..) | ExprKind::Index(..) => {
                self.path(expr, Access::Read)
            }
            ExprKind::Binary(_, a, b) => {
                self.expr(a);
                self.expr(b);
            }
            ref kind => {
                match *kind {
                    ExprKind::Builtin(builtin, _) if matches!(builtin.effect(), Effect::Pure | Effect::Derivative) => {}
                    ExprKind::Builtin(..) | ExprKind::Call(..) | ExprKind::CallSubroutine(_) => self.stored = None,
                    _ => {}
                }
                let (operands, mut index) = (kind.operands(), 0);
                while index < operands.count() {
                    match shader.writes_operand(kind, index) {
                        true => self.path(operands.get(index, shader), Access::Modify),
                        false => self.expr(operands.get(index, shader)),
                    }
                    index += 1;
                }
            }
        }
    }

    fn path(&mut self, whole: ExprId, mut access: Access) {
        let (shader, mut node, mut part) = (self.shader, whole, None);
        if let Access::Modify = access {
            self.stored = None;
        }
        let variable = loop {
            let base = match shader.exprs[node].kind {
                ExprKind::Variable(variable) => break variable,
                ExprKind::Index(base, index) => {
                    self.expr(index);
                    base
                }
                ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => base,
                _ => return self.expr(node),
            };
            if let Type::Reference(_) = shader.exprs[base].ty {
                (access, self.stored) = (Access::Read, None);
            }
            (part, node) = (Some(node), base);
        };
        let Some(local) = self.index.local(variable) else { return };
        let (lanes, is_exact) = match (part, shader.exprs[node].ty) {
            (Some(part), Type::Vector(..)) if let ExprKind::Swizzle(_, swizzle) = &shader.exprs[part].kind => {
                (swizzle.lanes().iter().fold(0, |lanes, lane| lanes | 1 << lane), part == whole)
            }
            (_, ty) => (all_lanes(ty), part.is_none()),
        };
        let site = self.index.sites.len() - 1;
        let it = &mut self.index.locals[local];
        self.index.list.push(Mention {
            local,
            access,
            site,
            previous: it.last,
            node: Some(node),
            part,
            lanes,
            is_exact,
        });
        it.last = site;
        it.writes += u32::from(!matches!(access, Access::Read));
        if !matches!(access, Access::Store) {
            it.reads += 1;
            it.read |= lanes;
            if self.stored != Some(variable) {
                it.needed |= lanes;
            }
        }
    }
}
