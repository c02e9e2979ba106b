//! Runs pages in headless Chromium, whose WebGL and WebGPU run on SwiftShader.
//!
//! The browser is `$CHROMIUM`, or `chromium` on the path. It can reach only a server of the test's own, on loopback.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use glasswing_core::Stage;
use serde_json::json;
use tiny_http::{Header, Method, Request, Response, Server};

/// How long a page may go without a request before it is taken to hang.
const PATIENCE: Duration = Duration::from_secs(300);

const FLAGS: [&str; 11] = [
    "--headless",
    "--enable-unsafe-webgpu",
    "--use-webgpu-adapter=swiftshader",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--no-first-run",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/// A version of WebGL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WebGl {
    /// WebGL 1.
    One,
    /// WebGL 2, which takes ES 1.00 shaders too.
    Two,
}

/// The verdict on each program, with the log as the error. A program of one shader is only compiled, and one of more
/// is linked. Every extension that the browser has is available. Starting it takes seconds: send one large batch.
pub fn verdicts(programs: &[(WebGl, Vec<(Stage, String)>)]) -> Vec<Result<(), String>> {
    let describe = |(version, shaders): &(WebGl, Vec<(Stage, String)>)| {
        let shaders: Vec<_> = shaders.iter().map(|(stage, source)| [stage.key(), source]).collect();
        json!({ "context": if *version == WebGl::One { "webgl" } else { "webgl2" }, "shaders": shaders })
    };
    let site = tempfile::tempdir().unwrap();
    fs::write(site.path().join("index.html"), include_str!("verdicts.html")).unwrap();
    fs::write(site.path().join("programs.json"), json!(programs.iter().map(describe).collect::<Vec<_>>()).to_string())
        .unwrap();
    let logs: Vec<Option<String>> = serde_json::from_slice(&run_page(site.path(), "index.html")).unwrap();
    logs.into_iter().map(|log| log.map_or(Ok(()), Err)).collect()
}

/// Serves the folder `site`, opens `page` in it, and returns the body that the page posts to `/result`.
pub fn run_page(site: &Path, page: &str) -> Vec<u8> {
    Page::open(site, page).result().1
}

/// An open page, with the server of its folder.
pub(crate) struct Page {
    _browser: Browser,
    _profile: tempfile::TempDir,
    server: Server,
    site: PathBuf,
}

impl Page {
    pub(crate) fn open(site: &Path, page: &str) -> Page {
        let (server, profile) = (Server::http("127.0.0.1:0").unwrap(), tempfile::tempdir().unwrap());
        let browser = Browser::open(&format!("http://{}/{page}", server.server_addr()), profile.path());
        Page { _browser: browser, _profile: profile, server, site: site.into() }
    }

    /// The next post to `/result`, and its body. Panics with the body of a post to any other path, such as `/error`.
    pub(crate) fn result(&self) -> (Request, Vec<u8>) {
        loop {
            let mut request = self.server.recv_timeout(PATIENCE).unwrap().expect("the page posted no result");
            if *request.method() == Method::Post {
                let mut body = Vec::new();
                request.as_reader().read_to_end(&mut body).unwrap();
                assert_eq!(request.url(), "/result", "the page failed: {}", String::from_utf8_lossy(&body));
                return (request, body);
            }
            serve(&self.site, request);
        }
    }
}

fn serve(site: &Path, request: Request) {
    let path = Path::new(request.url().split('?').next().unwrap_or_default().trim_start_matches('/'));
    let media_type = match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    let response = match is_inside.then(|| fs::read(site.join(path))) {
        Some(Ok(bytes)) => {
            Response::from_data(bytes).with_header(Header::from_bytes("Content-Type", media_type).unwrap())
        }
        _ => Response::from_data([]).with_status_code(404),
    };
    // The browser may have stopped wanting it.
    let _ = request.respond(response);
}

/// A running browser, which ends when this is dropped.
struct Browser(Child);

impl Browser {
    fn open(url: &str, profile: &Path) -> Browser {
        let mut command = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
        command.args(FLAGS).arg(format!("--user-data-dir={}", profile.display()));
        // Chromium's sandbox refuses to start as root.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&profile.metadata().unwrap()) == 0 {
            command.arg("--no-sandbox");
        }
        let child = command.arg(url).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        Browser(child.expect("this test needs Chromium: put `chromium` on the path, or set CHROMIUM"))
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
