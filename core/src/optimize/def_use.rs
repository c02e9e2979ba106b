//! Def-use information for one function: its statements in the order of the text, and every occurrence of its locals.
//!
//! The passes that reason about liveness sweep these flat lists, and never walk the tree. Control flow is structured, so
//! dominance needs no graph: a statement dominates the later ones of its region, and all that nests in those.

use super::effects::EffectTable;
use super::lanes::{self, LaneMask};
use crate::ir::*;
use crate::language::builtins::Effect;

/// A local or a parameter.
#[derive(Clone, Copy)]
pub struct LocalInfo {
    pub variable: VariableId,
    /// The site of its declaration; 0 for a parameter.
    pub first_site: usize,
    /// The site of its last occurrence.
    pub last_site: usize,
    pub reads: u32,
    /// How often it is written, besides by its initializer.
    pub writes: u32,
    /// The lanes that anything reads.
    pub read_lanes: LaneMask,
    /// The same, less the reads that only feed the variable itself, as in `x = x + 1;`.
    pub needed_lanes: LaneMask,
    /// Whether it must stay as it is: a loop's counter, an `out` parameter, or one with qualifiers that mean something.
    pub is_pinned: bool,
}

/// What an occurrence does with its variable.
#[derive(Clone, Copy, PartialEq)]
pub enum UseKind {
    Declare,
    Read,
    /// The statement is `target = value`.
    Store,
    /// The statement is `target op= value`.
    Update,
    /// A write within a larger expression, which may read too: `i++`, or an `out` argument.
    Modify,
    /// Nothing: it has been removed as dead.
    Removed,
}

/// A declaration, read or write of a local.
#[derive(Clone, Copy)]
pub struct Occurrence {
    /// A position in [`DefUse::locals`].
    pub local: usize,
    pub kind: UseKind,
    pub site: usize,
    /// The site of the local's occurrence before this one.
    pub previous_site: usize,
    /// The node that names the variable; nothing for a declaration.
    pub node: Option<ExprId>,
    /// The first step of the access chain: the member, element or swizzle that is taken of `node`.
    pub part: Option<ExprId>,
    /// The lanes that it touches. Removing dead stores narrows those of a store to the ones that are live after it.
    pub lanes: LaneMask,
    /// Whether a store replaces all that is in those lanes, which `v[i] = x` and `s.member = x` do not.
    pub covers_lanes: bool,
}

impl Occurrence {
    /// Whether it declares the variable, or is `variable = value`.
    pub fn defines_whole(&self) -> bool {
        matches!(self.kind, UseKind::Declare | UseKind::Store) && self.part.is_none()
    }

    /// Whether the variable occurs earlier in the same statement, as it does for the store in `v = v.yx`.
    pub fn follows_use_in_statement(&self) -> bool {
        self.previous_site == self.site
    }
}

/// A program point. Sites are numbered in the order of the text.
#[derive(Clone, Copy)]
pub struct Site {
    pub kind: SiteKind,
    pub body: BodyId,
    /// The position of its statement in `body`.
    pub index: usize,
    pub region: usize,
    /// How many `break` and `continue` statements come before it.
    pub jumps_before: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SiteKind {
    /// The start of the function, where its parameters are declared.
    Entry,
    /// A statement. That of a loop is outside the loop, and stands for its `init`.
    Statement,
    /// The condition and the step of a loop, which are inside it.
    LoopHeader,
}

/// Statements that are entered only at their start: a body, one case of a `switch`, or a loop with its header.
/// Regions are numbered in the order in which they start.
#[derive(Clone, Copy)]
pub struct Region {
    /// The site of the statement that holds it.
    pub owner: usize,
    /// The first site after it.
    pub end: usize,
    /// The innermost region, this one included, that is a whole loop.
    pub innermost_loop: Option<usize>,
}

#[derive(Default)]
pub struct DefUse {
    pub locals: Vec<LocalInfo>,
    /// In the order of their sites. Within a statement, the store comes last.
    pub occurrences: Vec<Occurrence>,
    pub sites: Vec<Site>,
    pub regions: Vec<Region>,
    /// The position of each variable among `locals`. Entries of other functions are stale, and never cleared.
    positions: Vec<u32>,
}

impl DefUse {
    /// Analyzes `function`, and gives each of its locals an alias class in `effects`.
    pub fn rebuild(&mut self, shader: &Shader, function: FunctionId, body: BodyId, effects: &mut EffectTable) {
        self.locals.clear();
        self.occurrences.clear();
        self.sites.clear();
        self.regions.clear();
        self.positions.resize(shader.variables.count(), 0);
        self.regions.push(Region { owner: 0, end: 0, innermost_loop: None });
        let mut visitor = DefUseVisitor { shader, def_use: self, region: 0, jumps: 0, assigned: None };
        visitor.add_site(SiteKind::Entry, body, 0);
        for &parameter in &shader.functions[function].parameters {
            visitor.add_local(parameter);
        }
        visitor.statements(body);
        visitor.close_region(0);
        // Numbering only the locals that change makes it less likely that two share a class.
        let mut numbers = 0..;
        for local in &self.locals {
            effects.classify(local.variable, if local.writes > 0 { numbers.next() } else { None });
        }
    }

    /// The position of `variable` among `locals`.
    #[inline(always)]
    pub fn local(&self, variable: VariableId) -> Option<usize> {
        // Every variable in the code comes here, and at opt-level 0 slices are measurably faster than `Vec::get`.
        let (positions, locals) = (self.positions.as_slice(), self.locals.as_slice());
        if variable.index() >= positions.len() {
            return None;
        }
        let position = positions[variable.index()] as usize;
        if position < locals.len() && locals[position].variable == variable { Some(position) } else { None }
    }

    #[inline(always)]
    pub fn region_of(&self, site: usize) -> &Region {
        &self.regions[self.sites[site].region]
    }

    /// The outermost loop around `site` that `local` is declared outside of, and so may carry its value between iterations.
    pub fn carrying_loop(&self, local: usize, site: usize) -> Option<&Region> {
        let (mut found, mut next) = (None, self.region_of(site).innermost_loop);
        while let Some(region) = next
            && self.regions[region].owner >= self.locals[local].first_site
        {
            found = Some(&self.regions[region]);
            next = self.region_of(self.regions[region].owner).innermost_loop;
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

struct DefUseVisitor<'a> {
    shader: &'a Shader,
    def_use: &'a mut DefUse,
    region: usize,
    jumps: u32,
    /// The variable that the current statement assigns to, until the statement proves to have another effect.
    assigned: Option<VariableId>,
}

impl DefUseVisitor<'_> {
    /// Begins a region within the current one, and returns the one to go back to.
    fn open_region(&mut self, owner: usize) -> usize {
        let regions = &mut self.def_use.regions;
        regions.push(Region { owner, end: 0, innermost_loop: regions[self.region].innermost_loop });
        std::mem::replace(&mut self.region, regions.len() - 1)
    }

    fn close_region(&mut self, outer: usize) {
        self.def_use.regions[self.region].end = self.def_use.sites.len();
        self.region = outer;
    }

    fn add_site(&mut self, kind: SiteKind, body: BodyId, index: usize) -> usize {
        self.def_use.sites.push(Site { kind, body, index, region: self.region, jumps_before: self.jumps });
        self.def_use.sites.len() - 1
    }

    fn add_local(&mut self, variable: VariableId) -> usize {
        let Variable { ty, ref qualifiers, .. } = self.shader.variables[variable];
        let is_pinned = matches!(qualifiers.storage, Storage::Out | Storage::InOut)
            || !(qualifiers.flags - Flags::CONST_PARAMETER).is_empty()
            || ty.is_opaque();
        let (position, site) = (self.def_use.locals.len(), self.def_use.sites.len() - 1);
        self.def_use.locals.push(LocalInfo {
            variable,
            first_site: site,
            last_site: site,
            reads: 0,
            writes: 0,
            read_lanes: 0,
            needed_lanes: 0,
            is_pinned,
        });
        self.def_use.positions[variable.index()] = position as u32;
        position
    }

    fn nested_body(&mut self, owner: usize, body: BodyId) {
        let outer = self.open_region(owner);
        self.statements(body);
        self.close_region(outer);
    }

    fn statements(&mut self, body: BodyId) {
        for (index, stmt) in self.shader.bodies[body].iter().enumerate() {
            // Control can enter at a label, so nothing ahead of it in the `switch` dominates what follows.
            if let StmtKind::Case(_) = stmt.kind {
                let owner = self.def_use.regions[self.region].owner;
                self.close_region(self.def_use.sites[owner].region);
                self.open_region(owner);
            }
            let site = self.add_site(SiteKind::Statement, body, index);
            self.statement(site, &stmt.kind);
        }
    }

    fn statement(&mut self, site: usize, kind: &StmtKind) {
        match *kind {
            StmtKind::Expr(expr) if let ExprKind::Assign(op, target, value) = self.shader.exprs[expr].kind => {
                let root = self.shader.root_variable(target);
                self.assigned = root;
                self.expr(value);
                self.access_chain(target, if op.is_some() { UseKind::Update } else { UseKind::Store });
                // With another effect the statement has to stay, and so the value that it reads is needed.
                let has_other_effect = self.assigned.take().is_none();
                if has_other_effect && let Some(local) = root.and_then(|root| self.def_use.local(root)) {
                    self.def_use.locals[local].needed_lanes = self.def_use.locals[local].read_lanes;
                }
            }
            StmtKind::Expr(expr) | StmtKind::Return(Some(expr)) | StmtKind::Case(Some(expr)) => self.expr(expr),
            StmtKind::Declare(variable) => _ = self.declare(variable),
            StmtKind::Block(body) => self.nested_body(site, body),
            StmtKind::If { condition, then, otherwise, .. } => {
                self.expr(condition);
                self.nested_body(site, then);
                self.nested_body(site, otherwise);
            }
            StmtKind::Switch { selector, body, .. } => {
                self.expr(selector);
                self.nested_body(site, body);
            }
            StmtKind::Loop(looped) => self.loop_statement(site, looped),
            StmtKind::Break | StmtKind::Continue => self.jumps += 1,
            _ => {}
        }
    }

    fn declare(&mut self, variable: VariableId) -> usize {
        let Variable { ty, initializer, .. } = self.shader.variables[variable];
        if let Some(value) = initializer {
            self.expr(value);
        }
        let (local, site) = (self.add_local(variable), self.def_use.sites.len() - 1);
        self.def_use.occurrences.push(Occurrence {
            local,
            kind: UseKind::Declare,
            site,
            previous_site: 0,
            node: None,
            part: None,
            lanes: lanes::all(ty),
            covers_lanes: true,
        });
        local
    }

    fn loop_statement(&mut self, site: usize, looped: Loop) {
        for stmt in &self.shader.bodies[looped.init] {
            match stmt.kind {
                // It has no site of its own to rewrite, and ES 1.00 wants the header to keep its form.
                StmtKind::Declare(variable) => {
                    let local = self.declare(variable);
                    self.def_use.locals[local].is_pinned = true;
                }
                StmtKind::Expr(expr) => self.expr(expr),
                _ => {}
            }
        }
        let outer = self.open_region(site);
        self.def_use.regions[self.region].innermost_loop = Some(self.region);
        let Site { body, index, .. } = self.def_use.sites[site];
        let header = self.add_site(SiteKind::LoopHeader, body, index);
        for expr in [looped.condition, looped.step].into_iter().flatten() {
            self.expr(expr);
        }
        self.nested_body(header, looped.body);
        self.close_region(outer);
    }

    fn expr(&mut self, expr: ExprId) {
        let shader = self.shader;
        match shader.exprs[expr].kind {
            ExprKind::Constant(_) => {}
            ExprKind::Variable(_) | ExprKind::Swizzle(..) | ExprKind::Member(..) | ExprKind::Index(..) => {
                self.access_chain(expr, UseKind::Read)
            }
            // The commonest operation, which has no effect and writes no operand.
            ExprKind::Binary(_, a, b) => {
                self.expr(a);
                self.expr(b);
            }
            ref kind => {
                match *kind {
                    ExprKind::Builtin(builtin, _) if matches!(builtin.effect(), Effect::Pure | Effect::Derivative) => {}
                    ExprKind::Builtin(..) | ExprKind::Call(..) | ExprKind::CallSubroutine(_) => self.assigned = None,
                    _ => {}
                }
                let operands = kind.operands();
                for index in 0..operands.count() {
                    let operand = operands.get(index, shader);
                    if shader.writes_operand(kind, index) {
                        self.access_chain(operand, UseKind::Modify);
                    } else {
                        self.expr(operand);
                    }
                }
            }
        }
    }

    /// Records the variable at the root of `whole`, and visits the indices on the way to it.
    fn access_chain(&mut self, whole: ExprId, mut kind: UseKind) {
        let (shader, mut node, mut part) = (self.shader, whole, None);
        if let UseKind::Modify = kind {
            self.assigned = None;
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
            // An access through a buffer reference goes to memory, and only reads the reference.
            if let Type::Reference(_) = shader.exprs[base].ty {
                (kind, self.assigned) = (UseKind::Read, None);
            }
            (part, node) = (Some(node), base);
        };
        let Some(local) = self.def_use.local(variable) else { return };
        let (lanes, covers_lanes) = match (part, shader.exprs[node].ty) {
            (Some(part), Type::Vector(..)) if let ExprKind::Swizzle(_, swizzle) = &shader.exprs[part].kind => {
                (lanes::of_swizzle(swizzle), part == whole)
            }
            (_, ty) => (lanes::all(ty), part.is_none()),
        };
        let site = self.def_use.sites.len() - 1;
        let info = &mut self.def_use.locals[local];
        let previous_site = std::mem::replace(&mut info.last_site, site);
        self.def_use.occurrences.push(Occurrence {
            local,
            kind,
            site,
            previous_site,
            node: Some(node),
            part,
            lanes,
            covers_lanes,
        });
        if !matches!(kind, UseKind::Read) {
            info.writes += 1;
        }
        if !matches!(kind, UseKind::Store) {
            info.reads += 1;
            info.read_lanes |= lanes;
            if self.assigned != Some(variable) {
                info.needed_lanes |= lanes;
            }
        }
    }
}
