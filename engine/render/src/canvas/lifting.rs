//! Moves a canvas's paint onto an indexed frame, touching only the pixels that it covers.

use std::cell::RefCell;

use super::{
    Canvas, Frame,
    palette::{Census, Rgb},
};

/// The canvas is painted this many rows at a time, which bounds the memory that a picture needs.
const BAND: usize = 448;
/// Untouched pixels are skipped this many at a time.
const BLOCK: usize = 32;

/// Each drawing thread keeps one, since fresh memory costs more than the painting does.
#[derive(Default)]
struct Bench {
    /// Premultiplied RGBA, and transparent between uses.
    sheet: Vec<u8>,
    census: Census,
    runs: Vec<Run>,
    /// Where each painted block starts in the frame, and where its runs end in `runs`.
    blocks: Vec<(u32, u32)>,
}

thread_local! {
    static BENCH: RefCell<Bench> = RefCell::default();
}

/// Neighbouring pixels of one shade within one block, in 32 bits, since a picture has half a million:
/// the shade's number, then the first and last pixels' places in the block.
#[derive(Clone, Copy)]
struct Run(u32);

/// Adds to the frame's palette what the paint needs, up to so many colours in all.
pub fn transfer(mut canvas: Canvas, frame: &mut Frame, colours: usize) {
    // A panic leaves the thread a fresh bench, and none of this picture's paint.
    let mut bench = BENCH.take();
    let mut palette = [[0; 3]; 256];
    palette[..frame.palette.len()].copy_from_slice(&frame.palette);

    let band = BAND * usize::from(frame.width);
    bench.sheet.resize(band * 4, 0);
    for (number, below) in frame.pixels.chunks(band).enumerate() {
        canvas.rasterise(number * BAND, &mut bench.sheet[..below.len() * 4]);
        bench.lift(below, number * band, &palette);
    }

    drop(canvas);

    let entries = bench.census.extend(&mut frame.palette, colours);
    let mut first = 0;
    for (block, end) in bench.blocks.drain(..) {
        let block = &mut frame.pixels[block as usize..];
        for &Run(bits) in &bench.runs[first..end as usize] {
            let bits = bits as usize;
            let entry = entries[bits / BLOCK / BLOCK];
            match &mut block[bits / BLOCK % BLOCK..bits % BLOCK + 1] {
                [pixel] => *pixel = entry,
                pixels => pixels.fill(entry),
            }
        }
        first = end as usize;
    }
    bench.runs.clear();
    BENCH.set(bench);
}

impl Bench {
    /// Takes the paint off the sheet, and finds its shades over these pixels.
    fn lift(&mut self, below: &[u8], offset: usize, palette: &[Rgb; 256]) {
        let blocks = self.sheet.as_chunks_mut::<{ BLOCK * 4 }>().0.iter_mut();
        for (number, (block, below)) in blocks.zip(below.chunks(BLOCK)).enumerate() {
            let words = block.as_chunks::<4>().0;
            let paints: [u32; BLOCK] = std::array::from_fn(|x| u32::from_le_bytes(words[x]));
            if paints.iter().fold(0, |any, paint| any | paint) == 0 {
                continue;
            }
            block.fill(0);
            // Past the end of the frame there is no paint.
            let below = below.try_into().unwrap_or_else(|_| {
                std::array::from_fn(|x| below.get(x).copied().unwrap_or_default())
            });

            let (mut ends, mut start) = (run_ends(&paints, &below), 0);
            while ends != 0 {
                let end = ends.trailing_zeros() + 1;
                let x = start as usize % BLOCK;
                if paints[x] >> 24 != 0 {
                    let colour = over(paints[x].to_le_bytes(), palette[usize::from(below[x])]);
                    let shade = self.census.count(colour, end - start);
                    self.runs
                        .push(Run((shade * BLOCK as u32 + start) * BLOCK as u32 + end - 1));
                }
                (ends, start) = (ends & (ends - 1), end);
            }
            self.blocks
                .push(((offset + number * BLOCK) as u32, self.runs.len() as u32));
        }
    }
}

/// A bit for each pixel that is the last of its shade. It has no branches, so it is vectorised.
#[inline]
fn run_ends(paints: &[u32; BLOCK], below: &[u8; BLOCK]) -> u32 {
    let mut ends = [1; BLOCK];
    for x in 0..BLOCK - 1 {
        let is_sheer = ((paints[x] >> 24) as u8).wrapping_sub(1) < u8::MAX - 1;
        ends[x] = u8::from((paints[x] != paints[x + 1]) | (is_sheer & (below[x] != below[x + 1])));
    }
    // The multiplication gathers the low bits of eight bytes into the top one.
    let gathered =
        |&eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32;
    let eights = ends.as_chunks::<8>().0.iter().rev();
    eights.fold(0, |bits, eight| bits << 8 | gathered(eight))
}

/// Premultiplied paint over an opaque colour.
#[inline]
fn over(paint: [u8; 4], below: Rgb) -> Rgb {
    let clear = u32::from(u8::MAX - paint[3]);
    std::array::from_fn(|i| {
        paint[i].saturating_add(((u32::from(below[i]) * clear + 127) / 255) as u8)
    })
}
