//! The example, built for the web, draws in Chromium what it draws on the desktop.
use glasswing_example_glow::picture::Picture;
use glasswing_tests::{chromium, wasm};

#[test]
#[ignore = "needs Chromium, Mesa and the wasm32 target"]
fn both_versions_of_webgl_draw_the_desktop_picture() {
    let site =
        wasm::build_site(env!("CARGO_TARGET_TMPDIR").as_ref(), "glasswing_example_web", include_str!("picture.html"));
    let desktop = glasswing_example_glow::headless::scene().unwrap();
    for context in ["webgl2", "webgl"] {
        let web = Picture { size: desktop.size, bytes: chromium::run_page(&site, &format!("test.html?{context}")) };
        // The two rasterizers round a triangle's corners differently, so some edges move by a pixel.
        let share = web.difference(&desktop, 4);
        assert!(share < 0.02, "{context}: {share} of the pixels differ by more than 4 in 255");
    }
}
