//! The lit scene in a window. Edit its files in `examples/shaders` while it runs.

use std::error::Error;
use std::time::Instant;

use glasswing::reload::Watcher;
use glasswing_example_glow::scene::Scene;
use glasswing_example_glow::world::scene;
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextAttributesBuilder, PossiblyCurrentContext};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowId};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The package that calls `include_shader!`.
const SCENE_PACKAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../glow");

struct Running {
    scene: Scene,
    watcher: Watcher<scene::Shader>,
    start: Instant,
    gl: glow::Context,
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    window: Window,
}

impl Running {
    fn new(event_loop: &ActiveEventLoop) -> Result<Running> {
        let builder =
            DisplayBuilder::new().with_window_attributes(Some(Window::default_attributes().with_title("Glasswing")));
        let first = |mut configs: Box<dyn Iterator<Item = _> + '_>| configs.next().expect("the display has a config");
        let (window, config) = builder.build(event_loop, ConfigTemplateBuilder::new().with_depth_size(24), first)?;
        let (window, display) = (window.ok_or("no window was made")?, config.display());
        let attributes = ContextAttributesBuilder::new().build(Some(window.window_handle()?.as_raw()));
        // SAFETY: the window outlives the surface and the context, which stays current on this thread.
        unsafe {
            let surface =
                display.create_window_surface(&config, &window.build_surface_attributes(Default::default())?)?;
            let context = display.create_context(&config, &attributes)?.make_current(&surface)?;
            // Without it the scene is only drawn more often.
            _ = surface.set_swap_interval(&context, SwapInterval::Wait(std::num::NonZeroU32::MIN));
            let gl = glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            Ok(Running {
                scene: Scene::new(&gl)?,
                watcher: Watcher::new(SCENE_PACKAGE)?,
                start: Instant::now(),
                gl,
                context,
                surface,
                window,
            })
        }
    }

    fn frame(&mut self) -> Result<()> {
        // SAFETY: the context is current, and made the scene.
        unsafe {
            match self.watcher.poll().map(|edit| Result::Ok(self.scene.reload(&self.gl, &edit?)?)) {
                Some(Ok(())) => println!("Reloaded."),
                Some(Err(error)) => eprintln!("{error}"),
                None => {}
            }
            self.scene.draw(&self.gl, self.start.elapsed().as_secs_f32(), self.window.inner_size().into());
        }
        self.window.request_redraw();
        Ok(self.surface.swap_buffers(&self.context)?)
    }
}

/// Nothing until the window opens, and an error if something ends the program.
struct App(Result<Option<Running>>);

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0 = Running::new(event_loop).map(Some);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Ok(Some(running)) = &mut self.0 else { return };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::Resized(_) => running.window.resize_surface(&running.surface, &running.context),
            WindowEvent::RedrawRequested if let Err(error) = running.frame() => self.0 = Err(error),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.0.is_err() {
            event_loop.exit();
        }
    }
}

fn main() -> Result<()> {
    let mut app = App(Ok(None));
    EventLoop::new()?.run_app(&mut app)?;
    app.0.map(drop)
}
