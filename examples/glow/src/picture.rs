//! Pixels in memory.

use std::error::Error;
use std::fs::File;
use std::path::Path;

use glow::HasContext;

/// Red, green, blue and alpha bytes, top row first.
pub struct Picture {
    pub size: [u32; 2],
    pub bytes: Vec<u8>,
}

impl Picture {
    /// The pixels of the framebuffer that is bound.
    ///
    /// # Safety
    /// The context is current.
    pub unsafe fn read(gl: &glow::Context, size @ [width, height]: [u32; 2]) -> Picture {
        let mut bytes = vec![0; 4 * (width * height) as usize];
        let pixels = glow::PixelPackData::Slice(Some(&mut bytes));
        unsafe { gl.read_pixels(0, 0, width as i32, height as i32, glow::RGBA, glow::UNSIGNED_BYTE, pixels) };
        Picture { size, bytes: bytes.chunks(4 * width as usize).rev().flatten().copied().collect() }
    }

    /// Reads a PNG that [`save`](Self::save) has written.
    pub fn open(path: &Path) -> Result<Picture, Box<dyn Error>> {
        let mut reader = png::Decoder::new(std::io::BufReader::new(File::open(path)?)).read_info()?;
        let mut bytes = vec![0; reader.output_buffer_size().ok_or("the picture is too large")?];
        let frame = reader.next_frame(&mut bytes)?;
        Ok(Picture { size: [frame.width, frame.height], bytes })
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.bytes.as_chunks().0[(y * self.size[0] + x) as usize]
    }

    /// The share of the pixels in which some channel differs from `other`'s by more than `tolerance`.
    pub fn difference(&self, other: &Picture, tolerance: u8) -> f32 {
        assert_eq!(self.bytes.len(), other.bytes.len());
        let differs = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > tolerance);
        self.bytes.chunks(4).zip(other.bytes.chunks(4)).filter(differs).count() as f32 / (self.bytes.len() / 4) as f32
    }

    /// Writes a PNG to the path on the command line, or else to `default`.
    pub fn save(&self, default: &str) -> Result<(), Box<dyn Error>> {
        let path = std::env::args_os().nth(1).unwrap_or(default.into());
        let mut encoder = png::Encoder::new(File::create(&path)?, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(&self.bytes)?;
        println!("Wrote {}", Path::new(&path).display());
        Ok(())
    }
}
