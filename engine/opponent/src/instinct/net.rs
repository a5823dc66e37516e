//! Layers of rectified linear units, and the scaling of the facts that go into them.

use ndarray::{Array2, ArrayView1, ArrayView2, Axis, aview1};
use sandtable_core::Rng;
use serde::{Deserialize, Serialize};

/// A fact counts as at most so many standard deviations from its mean, which keeps the answers sane
/// on tables unlike those of the training.
const OUTLANDISH: f32 = 5.0;
/// The least standard deviation that a fact is taken to have, however seldom it varies.
const LEAST_SPREAD: f32 = 0.1;

pub fn rows(facts: &[f32], width: usize) -> ArrayView2<'_, f32> {
    ArrayView2::from_shape((facts.len() / width, width), facts)
        .ok()
        .filter(|rows| rows.len() == facts.len())
        .expect("the ruleset's facts have changed, so its instinct must be trained afresh")
}

/// Measures each fact in standard deviations from its mean.
#[derive(Clone, Serialize, Deserialize)]
pub struct Scale {
    means: Vec<f32>,
    /// One over each fact's standard deviation.
    factors: Vec<f32>,
}

impl Scale {
    /// From a sample of so many rows.
    pub fn new(sample: &[f32], count: usize) -> Scale {
        let sample = rows(sample, sample.len() / count);
        let means = sample.mean_axis(Axis(0)).expect("a sample has rows");
        let spreads = sample.std_axis(Axis(0), 0.0);
        Scale {
            means: means.to_vec(),
            factors: (spreads.iter().map(|it| it.max(LEAST_SPREAD).recip())).collect(),
        }
    }

    pub fn width(&self) -> usize {
        self.means.len()
    }

    pub fn measure(&self, facts: &[f32]) -> Array2<f32> {
        let mut inputs = rows(facts, self.width()).to_owned();
        inputs -= &aview1(&self.means);
        inputs *= &aview1(&self.factors);
        inputs.mapv_into(|fact| fact.clamp(-OUTLANDISH, OUTLANDISH))
    }
}

/// A layer that gives a single number is an answer, and is not rectified.
#[derive(Clone, Serialize, Deserialize)]
pub struct Net {
    /// Of the inputs, and then of each layer.
    widths: Vec<usize>,
    /// Layer by layer, a row of weights for each input and then a row of biases.
    pub weights: Vec<f32>,
}

/// What goes into each layer of a [`Net`], and then what comes out of the last.
pub struct Signals(Vec<Array2<f32>>);

impl Signals {
    pub fn output(&self) -> &Array2<f32> {
        &self.0[self.0.len() - 1]
    }

    pub fn answers(&self) -> Vec<f32> {
        self.output().column(0).to_vec()
    }
}

impl Net {
    /// Its answers, if it gives any, begin as 0.
    pub fn new(inputs: usize, layers: &[usize], rng: &mut Rng) -> Net {
        let (widths, mut weights) = ([&[inputs], layers].concat(), Vec::new());
        for &[inputs, outputs] in widths.array_windows() {
            let most = f32::from(outputs > 1) * (3.0 / inputs as f32).sqrt();
            weights.extend((0..inputs * outputs).map(|_| most * (2.0 * rng.fraction() - 1.0)));
            weights.resize(weights.len() + outputs, 0.0);
        }
        Net { widths, weights }
    }

    fn layers(&self) -> Vec<(ArrayView2<'_, f32>, ArrayView1<'_, f32>)> {
        let mut rest = &self.weights[..];
        let layer = |&[inputs, outputs]: &[usize; 2]| {
            let (weights, biases);
            (weights, rest) = rest.split_at(inputs * outputs);
            (biases, rest) = rest.split_at(outputs);
            (rows(weights, outputs), aview1(biases))
        };
        self.widths.array_windows().map(layer).collect()
    }

    pub fn signals(&self, inputs: Array2<f32>) -> Signals {
        let mut signals = Signals(vec![inputs]);
        for (weights, biases) in self.layers() {
            let mut outputs = signals.output().dot(&weights) + biases;
            if biases.len() > 1 {
                outputs.mapv_inplace(|output| output.max(0.0));
            }
            signals.0.push(outputs);
        }
        signals
    }

    /// The slopes of the sum of each output times its urge: along each weight, and along each input
    /// from the one numbered `first`.
    pub fn slopes(
        &self,
        signals: &Signals,
        mut urges: Array2<f32>,
        first: usize,
    ) -> (Vec<f32>, Array2<f32>) {
        let mut layers = Vec::new();
        for (depth, (weights, biases)) in self.layers().into_iter().enumerate().rev() {
            if biases.len() > 1 {
                let rectify = |urge: &mut f32, &output: &f32| *urge *= f32::from(output > 0.0);
                urges.zip_mut_with(&signals.0[depth + 1], rectify);
            }
            let slopes = signals.0[depth].t().dot(&urges);
            let biases = urges.sum_axis(Axis(0));
            layers.push(Vec::from_iter(slopes.iter().chain(&biases).copied()));
            let wanted = weights.split_at(Axis(0), if depth == 0 { first } else { 0 });
            urges = urges.dot(&wanted.1.t());
        }
        layers.reverse();
        (layers.concat(), urges)
    }
}
