//! Choosing the few colours that stand for all those in a picture.

pub type Rgb = [u8; 3];

/// Colours that agree in this many leading bits of each channel are counted as one shade.
const BITS: usize = 6;
/// A shade gets its own entry while its squared error, times the root of its area, exceeds this.
const NOTICEABLE: f32 = 4000.0;

/// How much of a picture each shade covers.
#[derive(Default)]
pub struct Census {
    /// For each possible shade, one more than its place in `shades`, or 0 if it is unseen.
    places: Vec<u32>,
    shades: Vec<Shade>,
}

struct Shade {
    /// Its index in `places`.
    key: u32,
    sum: [u32; 3],
    area: u32,
}

impl Census {
    /// Counts pixels of one colour, and returns the number of their shade.
    #[inline]
    pub fn count(&mut self, colour: Rgb, area: u32) -> u32 {
        let [r, g, b] = colour.map(|channel| usize::from(channel) >> (8 - BITS));
        let key = (r << BITS | g) << BITS | b;
        if self.places.len() <= key {
            self.places.resize(1 << (3 * BITS), 0);
        }
        let place = &mut self.places[key];
        if *place == 0 {
            self.shades.push(Shade {
                key: key as u32,
                sum: [0; 3],
                area: 0,
            });
            *place = self.shades.len() as u32;
        }

        let shade = &mut self.shades[*place as usize - 1];
        shade.area += area;
        for (sum, channel) in shade.sum.iter_mut().zip(colour) {
            *sum = sum.saturating_add(u32::from(channel) * area);
        }
        *place - 1
    }

    /// Adds the worst-served shades to a palette, up to a limit. Returns each shade's entry, and
    /// leaves the census empty.
    pub fn extend(&mut self, palette: &mut Vec<Rgb>, limit: usize) -> Vec<u8> {
        let channel = |i: usize| -> Vec<f32> {
            let mean = |shade: &Shade| ((shade.sum[i] + shade.area / 2) / shade.area) as f32;
            self.shades.iter().map(mean).collect()
        };
        let mut fit = Fit {
            channels: [channel(0), channel(1), channel(2)],
            errors: vec![f32::MAX; self.shades.len()],
            entries: vec![0; self.shades.len()],
        };
        for (entry, &colour) in (0..).zip(palette.iter()) {
            fit.offer(colour, entry);
        }

        // A shade's error only falls, so one that is served well enough never comes up again.
        let weight = |shade: &Shade| (shade.area as f32).sqrt();
        let mut wanting: Vec<(usize, f32)> = self.shades.iter().map(weight).enumerate().collect();
        while palette.len() < limit {
            let (mut worst, mut most) = (0, 0.0);
            wanting.retain(|&(shade, weight)| {
                let harm = fit.errors[shade] * weight;
                if harm > most {
                    (worst, most) = (shade, harm);
                }
                harm > NOTICEABLE
            });
            if wanting.is_empty() {
                break;
            }
            let colour = fit.channels.each_ref().map(|values| values[worst] as u8);
            fit.offer(colour, palette.len() as u32);
            palette.push(colour);
        }
        for shade in self.shades.drain(..) {
            self.places[shade.key as usize] = 0;
        }
        fit.entries.into_iter().map(|entry| entry as u8).collect()
    }
}

/// Each shade's nearest entry so far, in columns so that the compiler can vectorise the search.
struct Fit {
    channels: [Vec<f32>; 3],
    errors: Vec<f32>,
    entries: Vec<u32>,
}

impl Fit {
    fn offer(&mut self, colour: Rgb, entry: u32) {
        let [red, green, blue] = colour.map(f32::from);
        let [reds, greens, blues] = &self.channels;
        let shades = reds.iter().zip(greens).zip(blues);
        for (((r, g), b), (least, nearest)) in
            shades.zip(self.errors.iter_mut().zip(&mut self.entries))
        {
            let (r, g, b) = (r - red, g - green, b - blue);
            let error = r * r + 2.0 * g * g + b * b;
            let nearer = error < *least;
            *nearest = if nearer { entry } else { *nearest };
            *least = if nearer { error } else { *least };
        }
    }
}
