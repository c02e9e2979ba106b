//! Runs jobs on Chromium's WebGPU, which is Dawn on SwiftShader.

use std::cell::Cell;

use tempfile::TempDir;
use tiny_http::{Request, Response};

use super::job::{Job, Outcome};
use crate::chromium::Page;

/// A page that posts the outcome of one job, and is answered with the next.
pub struct Browser {
    page: Page,
    waiting: Cell<Option<Request>>,
    _site: TempDir,
}

impl Browser {
    /// Starts Chromium, which takes seconds.
    pub fn open() -> Browser {
        let site = tempfile::tempdir().unwrap();
        std::fs::write(site.path().join("index.html"), include_str!("jobs.html")).unwrap();
        let page = Page::open(site.path(), "index.html");
        Browser { waiting: Cell::new(Some(page.result().0)), page, _site: site }
    }

    /// Runs a job to its end.
    pub fn run(&self, job: &Job) -> Outcome {
        self.waiting.take().unwrap().respond(Response::from_string(serde_json::to_string(job).unwrap())).unwrap();
        let (request, body) = self.page.result();
        self.waiting.set(Some(request));
        serde_json::from_slice(&body).unwrap()
    }
}
