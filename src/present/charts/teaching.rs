//! Figures that explain the penalties. They need no data.

use std::f64::consts::TAU;

use super::spaced;
use crate::document::{Chart, Mark, Tone};
use crate::message::{Message, msg};
use crate::stats::penalty::shape::Shape;

/// The penalties' constants.
pub struct Parameters {
    pub lambda: f64,
    pub a: f64,
    pub gamma: f64,
    pub l1: f64,
    pub l2: f64,
}

impl Parameters {
    /// A line for each penalty, over coefficients from well below to well above the last knot.
    fn curves(&self, mut chart: Chart, height: fn(Shape, f64) -> f64) -> Chart {
        let &Parameters {
            lambda,
            a,
            gamma,
            l1,
            l2,
        } = self;
        let shapes = [
            (
                msg!(chart_lasso_at, lambda),
                Shape::Elastic {
                    l1: lambda,
                    l2: 0.0,
                },
            ),
            (
                msg!(chart_ridge_at, lambda),
                Shape::Elastic {
                    l1: 0.0,
                    l2: lambda,
                },
            ),
            (msg!(chart_enet_at, l1, l2), Shape::Elastic { l1, l2 }),
            (
                Message::plain(format!("SCAD, a = {a}")),
                Shape::Scad { lambda, a },
            ),
            (
                Message::plain(format!("MCP, γ = {gamma}")),
                Shape::Mcp { lambda, gamma },
            ),
        ];
        let reach = 1.25 * lambda * a.max(gamma);
        for (series, (name, shape)) in shapes.into_iter().enumerate() {
            chart.add(
                Mark::Line,
                Tone::Series(series),
                name,
                spaced(-reach, reach, 241).map(|b| (b, height(shape, b))),
            );
        }
        chart
    }

    /// Each penalty against the coefficient.
    pub fn penalties(&self) -> Chart {
        let mut chart = self.curves(
            Chart::new(
                msg!(chart_penalties),
                msg!(chart_coefficient),
                msg!(chart_penalty),
            ),
            |shape, b| shape.value(b.abs()),
        );
        chart.y.range = Some((0.0, 1.25 * self.lambda.powi(2) * self.a.max(self.gamma)));
        chart
    }

    /// Each penalty's estimate against that of least squares.
    pub fn thresholds(&self) -> Chart {
        let mut chart = self.curves(
            Chart::new(
                msg!(chart_thresholds),
                msg!(chart_least_squares_estimate),
                msg!(chart_penalised_estimate),
            ),
            Shape::minimise,
        );
        let grid: Vec<f64> = chart.layers[0].points.iter().map(|point| point.0).collect();
        let adaptive = |z: f64| {
            Shape::Elastic {
                l1: self.lambda.powi(2) / z.abs(),
                l2: 0.0,
            }
            .minimise(z)
        };
        chart.add(
            Mark::Line,
            Tone::Series(5),
            msg!(chart_adaptive_at),
            grid.iter().map(|&z| (z, adaptive(z))),
        );
        chart.add(
            Mark::Dashed,
            Tone::Muted,
            msg!(chart_least_squares),
            [grid[0], grid[grid.len() - 1]].map(|z| (z, z)),
        );
        chart
    }

    /// Two correlated predictors. Each constraint touches the SSE contour that passes through its
    /// estimate.
    pub fn geometry(&self) -> Chart {
        const BEST: [f64; 2] = [1.0, 2.6];
        const CORRELATION: f64 = 0.3;
        let mut chart = Chart {
            is_square: true,
            ..Chart::new(msg!(chart_geometry), "β₁", "β₂")
        };
        let estimate = |shape: Shape| {
            (0..400).fold([0.0; 2], |mut b, sweep| {
                let moved = sweep % 2;
                let held = 1 - moved;
                b[moved] = shape.minimise(BEST[moved] + CORRELATION * (BEST[held] - b[held]));
                b
            })
        };
        let contour = |[x, y]: [f64; 2]| {
            let dx = x - BEST[0];
            let dy = y - BEST[1];
            let radius = (dx * dx + 2.0 * CORRELATION * dx * dy + dy * dy).sqrt();
            spaced(0.0, TAU, 121).map(move |angle| {
                let u = radius * angle.cos() / (2.0 + 2.0 * CORRELATION).sqrt();
                let v = radius * angle.sin() / (2.0 - 2.0 * CORRELATION).sqrt();
                (BEST[0] + u + v, BEST[1] + u - v)
            })
        };
        let lasso = estimate(Shape::Elastic {
            l1: 1.4 * self.lambda,
            l2: 0.0,
        });
        let ridge = estimate(Shape::Elastic {
            l1: 0.0,
            l2: self.lambda,
        });
        let corner = lasso[0].abs() + lasso[1].abs();
        let radius = ridge[0].hypot(ridge[1]);
        chart.add(
            Mark::Area,
            Tone::Series(1),
            msg!(chart_disc),
            spaced(0.0, TAU, 121).map(|angle| (radius * angle.cos(), radius * angle.sin())),
        );
        chart.add(
            Mark::Area,
            Tone::Series(0),
            msg!(chart_diamond),
            [
                (corner, 0.0),
                (0.0, corner),
                (-corner, 0.0),
                (0.0, -corner),
                (corner, 0.0),
            ],
        );
        chart.add(
            Mark::Dashed,
            Tone::Muted,
            msg!(chart_contours),
            contour([BEST[0], BEST[1] + 0.6]),
        );
        for (tone, name, point) in [
            (Tone::Series(0), msg!(chart_lasso), lasso),
            (Tone::Series(1), msg!(chart_ridge), ridge),
            (Tone::Muted, msg!(chart_least_squares), BEST),
        ] {
            chart.add(Mark::Dashed, tone, "", contour(point));
            chart.add(Mark::Points, tone, "", [(point[0], point[1])]);
            chart.add(Mark::Label, tone, name, [(point[0], point[1])]);
        }
        chart
    }
}
