//! Holds a retargeted stage to the rules of its target, by giving its text to the checker.
//!
//! So each version's rules are written once. An error in the text is traced back to the construct that it was printed
//! for. If a gate reports it, or if it goes away in the most capable GLSL, the target lacks a feature. Any other error is
//! a fault of the compiler's, and is reported as that.

use crate::back::glsl;
use crate::context::{Context, Outcome};
use crate::diagnostics::catalogue::check::{
    MISSING_PRECISION, RESERVED_NAME, SYNTAX, TOO_DEEP, UNAVAILABLE, WEBGL_RESTRICTION,
};
use crate::diagnostics::catalogue::lower::TARGET_LACKS;
use crate::diagnostics::catalogue::preprocess::TOO_LARGE;
use crate::diagnostics::{Diagnostic, Level};
use crate::front::{self, DeviceMacros, MacroEnvironment};
use crate::ir::{OutputNames, Shader};
use crate::language::{Behavior, Extension, Language};
use crate::lower;
use crate::options::{Options, Target};
use crate::source::{Names, NoIncludes, Source, Sources, Span};

/// Turns on the extensions that `shader` needs and may have, reports what it still cannot do, and returns its text.
pub(super) fn conform(
    context: &mut Context,
    shader: &mut Shader,
    source: &Language,
    target: Target,
    names: &OutputNames,
) -> Outcome<String> {
    context.step(|context| print_conforming(context, shader, source, target, names))
}

fn print_conforming(
    context: &mut Context,
    shader: &mut Shader,
    source: &Language,
    target: Target,
    names: &OutputNames,
) -> String {
    let text = glsl::print(context, shader, names);
    if errors_in(context, &text, &shader.language).is_empty() {
        return text;
    }
    let mut optional = lower::optional_extensions(source, &shader.language, context.options);
    optional.retain(|&extension| !shader.language.has(extension));
    let mut trial = Trial { context, shader, names, extensions: optional.clone() };
    let is_possible = !optional.is_empty() && trial.passes();
    if is_possible {
        trial.drop_needless(&optional);
    }
    trial.extensions.into_iter().for_each(|extension| shader.enable(extension, Behavior::Require));
    if !is_possible {
        report(context, shader, source, target, names);
    }
    glsl::print(context, shader, names)
}

/// The errors of `text` as a lone unit of `language`, on a device that has what the user states and all the rest.
fn errors_in(outer: &Context, text: &str, language: &Language) -> Vec<Diagnostic> {
    let (extensions, limits) = (outer.options.extensions.clone(), outer.options.limits.clone());
    let options = Options { api: language.api, extensions, limits, ..Options::default() };
    let (mut names, mut sources, mut found) = (Names::default(), Sources::default(), Vec::new());
    let context = &mut Context::new(&options, &mut names, &mut sources, outer.depth_limit);
    if let Some(shader) = check_text(context, &Source::new("output", text).with_stage(language.stage), &mut found) {
        front::link(context, vec![shader]).or_report(&mut found);
    }
    found.retain(|diagnostic| diagnostic.level == Level::Error);
    found
}

fn check_text(context: &mut Context, source: &Source, found: &mut Vec<Diagnostic>) -> Option<Shader> {
    let environment = MacroEnvironment { variant: &[], target: None, assumptions: &mut DeviceMacros::new() };
    let unit = front::preprocess(context, source, &mut NoIncludes, environment).or_report(found)?;
    front::check(context, &unit).or_report(found)
}

/// A search for the fewest extensions with which a shader is valid.
struct Trial<'a, 'o> {
    context: &'a Context<'o>,
    shader: &'a mut Shader,
    names: &'a OutputNames,
    extensions: Vec<Extension>,
}

impl Trial<'_, '_> {
    fn passes(&mut self) -> bool {
        let (language, directives) = (self.shader.language, self.shader.directives.len());
        self.extensions.iter().for_each(|&extension| self.shader.enable(extension, Behavior::Require));
        let text = glsl::print(self.context, self.shader, self.names);
        self.shader.language = language;
        self.shader.directives.truncate(directives);
        errors_in(self.context, &text, &language).is_empty()
    }

    /// Takes out those of `candidates` that the shader does without, by halves, the last first.
    fn drop_needless(&mut self, candidates: &[Extension]) {
        let all = self.extensions.clone();
        self.extensions.retain(|extension| !candidates.contains(extension));
        if self.extensions.is_empty() || !self.passes() {
            self.extensions = all;
            if candidates.len() > 1 {
                let (first, last) = candidates.split_at(candidates.len() / 2);
                self.drop_needless(last);
                self.drop_needless(first);
            }
        }
    }
}

/// The errors of the text of `shader`, each with the construct that it is in.
fn traced_errors(context: &Context, shader: &Shader, names: &OutputNames) -> Vec<(Diagnostic, Span)> {
    let (text, map) = glsl::print_with_map(context, shader, names);
    let trace = |error: Diagnostic| {
        let origin = error.location.as_ref().and_then(|location| {
            // A `precision` statement has no origin of its own. It is written for the declarations that have its type.
            let statement = text[..location.range.start].rsplit([';', '\n']).next().unwrap_or_default();
            let mut mentions = text.match_indices(location.text()).map(|(start, word)| start..start + word.len());
            let mut of_declaration = || mentions.find_map(|range| map.origin(&range));
            map.origin(&location.range).or_else(|| statement.starts_with("precision ").then(&mut of_declaration)?)
        });
        // What concerns the stage as a whole is said of its `main`.
        let whole = shader.main.map_or(Span::at(shader.span.first), |main| shader.functions[main].span);
        (error, origin.unwrap_or(whole))
    };
    errors_in(context, &text, &shader.language).into_iter().map(trace).collect()
}

#[cold]
fn report(context: &mut Context, shader: &mut Shader, source: &Language, target: Target, names: &OutputNames) {
    let mut errors = traced_errors(context, shader, names);
    if let Some((limit, span)) = errors.iter().find(|(error, _)| [TOO_DEEP, TOO_LARGE].contains(&error.code)) {
        context.report(limit.code, *span, format!("in the output for `{target}`, {}", limit.message));
        return;
    }
    // The checker goes on after a closed gate, and what else it finds may follow from that.
    if errors.iter().any(|(error, _)| error.code == UNAVAILABLE) {
        errors.retain(|(error, _)| error.code == UNAVAILABLE);
    } else if let Some((fault, span)) = find_fault(context, shader, source, names, &errors) {
        return context
            .report_internal_error(*span, &format!("the output for `{target}` is invalid: {}", fault.message));
    }
    let mut told = Vec::new();
    for (error, span) in errors {
        if told.contains(&error.message) {
            continue;
        }
        if error.code == WEBGL_RESTRICTION {
            let version = shader.language.version;
            context
                .report(WEBGL_RESTRICTION, span, &error.message)
                .note(format!("that is a rule of the target `{target}`; the lowest version without it is `{version}`"));
        } else {
            let lack = context.report(
                TARGET_LACKS,
                span,
                format!("the target `{target}` cannot express this: {}", error.message),
            );
            lack.help = error
                .message
                .contains("`GL_")
                .then(|| "if the device has that extension, say so in `extensions`".into());
        }
        told.push(error.message);
    }
}

/// The first of `errors` that no version's rules account for.
fn find_fault<'a>(
    context: &Context,
    shader: &mut Shader,
    source: &Language,
    names: &OutputNames,
    errors: &'a [(Diagnostic, Span)],
) -> Option<&'a (Diagnostic, Span)> {
    let (language, directives) = (shader.language, std::mem::take(&mut shader.directives));
    shader.language = language.most_capable();
    for extension in
        Extension::all().filter(|&extension| source.has(extension) && extension.is_available(&language.most_capable()))
    {
        shader.enable(extension, Behavior::Enable);
    }
    let anywhere = traced_errors(context, shader, names);
    (shader.language, shader.directives) = (language, directives);
    errors.iter().find(|(error, span)| {
        // The printer answers for these, whatever the source says.
        [SYNTAX, MISSING_PRECISION, RESERVED_NAME].contains(&error.code)
            || anywhere.iter().any(|(other, other_span)| other.code == error.code && other_span == span)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Item, StmtKind};
    use crate::language::{Api, Stage};

    /// The errors for a fragment shader whose tree has lost the declaration that `main` begins with.
    fn errors_of_broken_tree(options: &Options) -> Vec<Diagnostic> {
        let (mut names, mut sources) = (Names::default(), Sources::default());
        let context = &mut Context::new(options, &mut names, &mut sources, 100);
        let source = Source::new("a.frag", "#version 330\nout float color; void main() { float x = 1.; color = x; }");
        let mut shader = check_text(context, &source, &mut Vec::new()).unwrap();
        let Some(&Item::Function(main)) = shader.items.last() else { panic!("`main` comes last") };
        shader.bodies[shader.functions[main].body.unwrap()].retain(|stmt| !matches!(stmt.kind, StmtKind::Declare(_)));
        let language = shader.language;
        assert_eq!((language.api, language.stage), (Api::Gl, Stage::Fragment));
        conform(context, &mut shader, &language, Target::Glsl(language.version), &OutputNames::default()).diagnostics
    }

    #[test]
    fn invalid_output_is_the_compilers_fault_and_says_so() {
        let errors = errors_of_broken_tree(&Options { skips_validation: true, ..Options::default() });
        let found =
            Vec::from_iter(errors.iter().map(|error| (error.code.name(), error.location.as_ref().unwrap().text())));
        assert_eq!(found, [("internal_error", "x")]);
    }

    #[test]
    #[should_panic = "internal error"]
    fn invalid_output_fails_a_test() {
        errors_of_broken_tree(&Options::default());
    }
}
