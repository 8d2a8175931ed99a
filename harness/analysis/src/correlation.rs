//! How two series of values go together.

/// Running means and sums of products about them, by Welford's method.
#[derive(Clone, Copy, Default)]
pub(crate) struct Correlation {
    pub count: u64,
    means: [f64; 2],
    xx: f64,
    xy: f64,
    yy: f64,
}

impl Correlation {
    pub fn add(&mut self, x: f64, y: f64) {
        self.count += 1;
        let dx = x - self.means[0];
        let dy = y - self.means[1];
        self.means[0] += dx / self.count as f64;
        self.means[1] += dy / self.count as f64;
        self.xx += dx * (x - self.means[0]);
        self.xy += dx * (y - self.means[1]);
        self.yy += dy * (y - self.means[1]);
    }

    /// The means of x and of y.
    pub fn means(&self) -> [f64; 2] {
        self.means
    }

    /// Pearson's coefficient, if both series vary.
    pub fn coefficient(&self) -> Option<f64> {
        Some(self.xy / (self.xx * self.yy).sqrt()).filter(|coefficient| coefficient.is_finite())
    }

    /// The least-squares slope of y on x.
    pub fn slope(&self) -> Option<f64> {
        Some(self.xy / self.xx).filter(|slope| slope.is_finite())
    }

    /// The mean of y - x.
    pub fn bias(&self) -> f64 {
        self.means[1] - self.means[0]
    }

    /// The root mean square of y - x.
    pub fn rms_error(&self) -> f64 {
        let variance = (self.xx - 2.0 * self.xy + self.yy).max(0.0) / self.count as f64;
        (variance + self.bias() * self.bias()).sqrt()
    }
}

#[test]
fn the_figures_are_those_of_anscombes_first_set() {
    let xs = [10.0, 8.0, 13.0, 9.0, 11.0, 14.0, 6.0, 4.0, 12.0, 7.0, 5.0];
    let ys = [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68];
    let mut both = Correlation::default();
    xs.into_iter().zip(ys).for_each(|(x, y)| both.add(x, y));
    let squares = xs.into_iter().zip(ys).map(|(x, y)| (y - x) * (y - x)).sum::<f64>();
    let found = [both.coefficient().unwrap(), both.slope().unwrap(), both.bias(), both.rms_error()];
    for (found, published) in found.into_iter().zip([0.816, 0.5, -1.5, (squares / 11.0).sqrt()]) {
        assert!((found - published).abs() < 0.001, "{found} is not {published}");
    }
}
