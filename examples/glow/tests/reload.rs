//! One watcher brings an edit of a shared file to every program of the scene.

use std::fs;
use std::time::Duration;

use glasswing::reload::Watcher;
use glasswing_example_glow::picture::Picture;
use glasswing_example_glow::scene::Scene;
use glasswing_example_glow::world::{SIZE, scene};

#[test]
#[ignore = "needs Mesa"]
fn an_edit_of_the_header_changes_the_sky_and_the_haze() {
    let copy = tempfile::tempdir().unwrap();
    let (package, shaders) = (copy.path().join("glow"), copy.path().join("shaders"));
    [package.join("src"), shaders.clone()].iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
    for file in fs::read_dir("../shaders").unwrap().map(Result::unwrap) {
        fs::copy(file.path(), shaders.join(file.file_name())).unwrap();
    }
    let mut watcher = Watcher::<scene::Shader>::new(package).unwrap();
    let gl = glasswing_example_glow::headless::context(SIZE).unwrap();
    let mut scene = unsafe { Scene::new(&gl) }.unwrap();
    let greens = |scene: &mut Scene| {
        unsafe { scene.draw(&gl, 0.0, SIZE) };
        let picture = unsafe { Picture::read(&gl, SIZE) };
        [picture.pixel(384, 2)[1], picture.pixel(384, 250)[1]]
    };
    let [sky, cube] = greens(&mut scene);

    let text = fs::read_to_string(shaders.join("camera.glsl")).unwrap();
    fs::write(shaders.join("swap"), text.replace("return mix(", "return vec3(1, 0, 1) * mix(")).unwrap();
    fs::rename(shaders.join("swap"), shaders.join("camera.glsl")).unwrap();
    let update = watcher.wait(Duration::from_secs(60)).unwrap().unwrap();
    unsafe { scene.reload(&gl, &update) }.unwrap();
    let [new_sky, new_cube] = greens(&mut scene);
    assert!(sky > 50 && new_sky == 0 && (1..cube - 5).contains(&new_cube), "{sky} {cube} {new_sky} {new_cube}");
}
