//! What the optimizer must leave in its place around rays and cooperative matrices.

use super::{listing, options};

/// Those of `words` that start an instruction of `main`, in its order.
fn sequence(path: &str, extension: &str, text: &str, words: &[&str]) -> String {
    let head =
        format!("#version 460\n#extension GL_KHR_memory_scope_semantics : require\n#extension {extension} : require");
    let listing =
        listing(path, &format!("{head}\nlayout(binding = 0) buffer B {{ float data[]; }};\n{text}"), &options());
    let code = listing.split_once("OpFunction ").unwrap().1;
    let found = code.split_whitespace().filter_map(|word| word.strip_prefix("Op")).filter(|word| words.contains(word));
    Vec::from_iter(found).join(" ")
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn a_call_reads_and_writes_its_payload() {
    let text = "layout(location = 0) callableDataEXT float value;
        void main() {
            value = 1.0; executeCallableEXT(0, 0);
            float first = value;
            value = 1.0; executeCallableEXT(0, 0);
            data[0] = first - value;
        }";
    let found = sequence("a.rgen", "GL_EXT_ray_tracing", text, &["Store", "Load", "ExecuteCallableKHR"]);
    assert_eq!(found, "Store ExecuteCallableKHR Load Store ExecuteCallableKHR Load Store");
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn a_hit_that_ends_in_a_function_does_not_copy_its_arguments_back() {
    let text = "rayPayloadInEXT float value;
        void test(inout float copy) { copy += 1.0; if (gl_HitKindEXT == 0) ignoreIntersectionEXT; }
        void main() { test(value); }";
    let found = sequence("a.rahit", "GL_EXT_ray_tracing", text, &["Store", "IgnoreIntersectionKHR"]);
    assert_eq!(found, "IgnoreIntersectionKHR Store");
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn a_query_is_asked_again_after_it_has_gone_on() {
    let text = "void main() {
            rayQueryEXT query;
            float before = rayQueryGetIntersectionTEXT(query, true);
            bool unused = rayQueryProceedEXT(query);
            data[0] = rayQueryGetIntersectionTEXT(query, true) - before;
        }";
    let found = sequence("a.comp", "GL_EXT_ray_query", text, &["RayQueryGetIntersectionTKHR", "RayQueryProceedKHR"]);
    assert_eq!(found, "RayQueryGetIntersectionTKHR RayQueryProceedKHR RayQueryGetIntersectionTKHR");
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn all_invocations_compute_a_matrix_that_only_some_read() {
    let text = "void main() {
            coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> matrix;
            coopMatLoad(matrix, data, 0, 8, 0);
            float own = (matrix + matrix)[0];
            if (gl_LocalInvocationIndex == 0) data[0] = own;
        }";
    let found = sequence("a.comp", "GL_KHR_cooperative_matrix", text, &["FAdd", "BranchConditional"]);
    assert_eq!(found, "FAdd BranchConditional");
}
