//! A network of rectified linear layers, from rows of facts to one number for each row.

use ndarray::{Array2, ArrayView1, ArrayView2, Axis, aview1};
use sandtable_core::Rng;
use serde::{Deserialize, Serialize};

const HIDDEN: [usize; 2] = [64, 32];
/// A fact counts as at most so many standard deviations from its mean, which keeps the answers sane
/// on tables unlike those of the training.
const OUTLANDISH: f32 = 5.0;
/// The least standard deviation that a fact is taken to have, however seldom it varies.
const LEAST_SPREAD: f32 = 0.1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Net {
    means: Vec<f32>,
    /// One over each fact's standard deviation.
    scales: Vec<f32>,
    /// Layer by layer, a row of weights for each input and then a row of biases.
    pub weights: Vec<f32>,
}

/// The inputs and outputs of each layer.
fn shapes(facts: usize) -> [(usize, usize); 3] {
    [(facts, HIDDEN[0]), (HIDDEN[0], HIDDEN[1]), (HIDDEN[1], 1)]
}

fn rows(facts: &[f32], width: usize) -> ArrayView2<'_, f32> {
    ArrayView2::from_shape((facts.len() / width, width), facts)
        .ok()
        .filter(|rows| rows.len() == facts.len())
        .expect("the ruleset's facts have changed, so its instinct must be trained afresh")
}

impl Net {
    /// A network that answers 0, scaled to suit a sample of rows of this width.
    pub fn new(sample: &[f32], width: usize, rng: &mut Rng) -> Net {
        let sample = rows(sample, width);
        let means = sample.mean_axis(Axis(0)).expect("a sample has rows");
        let spreads = sample.std_axis(Axis(0), 0.0);

        let mut weights = Vec::new();
        for (inputs, outputs) in shapes(width) {
            let most = f32::from(outputs > 1) * (3.0 / inputs as f32).sqrt();
            weights.extend((0..inputs * outputs).map(|_| most * (2.0 * rng.fraction() - 1.0)));
            weights.resize(weights.len() + outputs, 0.0);
        }
        Net {
            means: means.to_vec(),
            scales: (spreads.iter().map(|it| it.max(LEAST_SPREAD).recip())).collect(),
            weights,
        }
    }

    fn layers(&self) -> [(ArrayView2<'_, f32>, ArrayView1<'_, f32>); 3] {
        let mut rest = &self.weights[..];
        shapes(self.means.len()).map(|(inputs, outputs)| {
            let (weights, biases);
            (weights, rest) = rest.split_at(inputs * outputs);
            (biases, rest) = rest.split_at(outputs);
            (rows(weights, outputs), aview1(biases))
        })
    }

    /// What goes into each layer, and then what comes out of the last.
    fn signals(&self, facts: &[f32]) -> Vec<Array2<f32>> {
        let mut inputs = rows(facts, self.means.len()).to_owned();
        inputs -= &aview1(&self.means);
        inputs *= &aview1(&self.scales);
        inputs.mapv_inplace(|fact| fact.clamp(-OUTLANDISH, OUTLANDISH));

        let mut signals = vec![inputs];
        for (depth, (weights, biases)) in self.layers().into_iter().enumerate() {
            let mut outputs = signals[depth].dot(&weights) + biases;
            if depth < HIDDEN.len() {
                outputs.mapv_inplace(|output| output.max(0.0));
            }
            signals.push(outputs);
        }
        signals
    }

    pub fn answer(&self, facts: &[f32]) -> Vec<f32> {
        self.signals(facts)[HIDDEN.len() + 1].column(0).to_vec()
    }

    /// The slope, along each weight, of the sum of each row's answer times its `urge`.
    pub fn slopes(&self, facts: &[f32], urges: &[f32]) -> Vec<f32> {
        let mut blame = rows(urges, 1).to_owned();
        let mut layers = Vec::new();
        for ((weights, _), inputs) in self.layers().iter().zip(self.signals(facts)).rev() {
            let slopes = inputs.t().dot(&blame);
            layers.push(Vec::from_iter(
                slopes.into_iter().chain(blame.sum_axis(Axis(0))),
            ));
            if layers.len() <= HIDDEN.len() {
                blame = blame.dot(&weights.t()) * inputs.mapv(|input| f32::from(input > 0.0));
            }
        }
        layers.into_iter().rev().flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slopes_match_what_a_small_change_does() {
        let mut rng = Rng::new(1);
        let facts: Vec<f32> = (0..12).map(|_| rng.fraction()).collect();
        let mut net = Net::new(&facts, 3, &mut rng);
        (net.weights.iter_mut()).for_each(|weight| *weight += rng.fraction() - 0.5);
        let urges = [1.0, -2.0, 0.5, 3.0];
        let sum = |net: &Net| aview1(&net.answer(&facts)).dot(&aview1(&urges));

        let slopes = net.slopes(&facts, &urges);
        let is_wrong = |&index: &usize| {
            let mut moved = net.clone();
            moved.weights[index] += 1e-3;
            ((sum(&moved) - sum(&net)) / 1e-3 - slopes[index]).abs() > 0.05
        };
        // A change may cross a rectifier's corner.
        assert!((0..slopes.len()).filter(is_wrong).count() < 10);
        assert!(slopes.iter().filter(|it| it.abs() > 0.2).count() > 300);
    }
}
