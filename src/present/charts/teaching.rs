//! Figures that explain the penalties. They need no data.

use std::f64::consts::TAU;

use super::spaced;
use crate::document::{Chart, Mark, Tone};
use crate::stats::penalty::shape::Shape;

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
                format!("lasso, λ = {lambda}"),
                Shape::Elastic {
                    l1: lambda,
                    l2: 0.0,
                },
            ),
            (
                format!("ridge, λ = {lambda}"),
                Shape::Elastic {
                    l1: 0.0,
                    l2: lambda,
                },
            ),
            (
                format!("elastic net, {l1} and {l2}"),
                Shape::Elastic { l1, l2 },
            ),
            (format!("SCAD, a = {a}"), Shape::Scad { lambda, a }),
            (format!("MCP, γ = {gamma}"), Shape::Mcp { lambda, gamma }),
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

    pub fn penalties(&self) -> Chart {
        let mut chart = self.curves(
            Chart::new("The penalties", "Coefficient", "Penalty"),
            |shape, b| shape.value(b.abs()),
        );
        chart.y.range = Some((0.0, 1.25 * self.lambda.powi(2) * self.a.max(self.gamma)));
        chart
    }

    pub fn thresholds(&self) -> Chart {
        let mut chart = self.curves(
            Chart::new(
                "Each estimate on an orthonormal design",
                "Least-squares estimate",
                "Penalised estimate",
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
            "adaptive lasso, at λ²",
            grid.iter().map(|&z| (z, adaptive(z))),
        );
        chart.add(
            Mark::Dashed,
            Tone::Muted,
            "least squares",
            [grid[0], grid[grid.len() - 1]].map(|z| (z, z)),
        );
        chart
    }

    /// Two correlated predictors. Each constraint touches the SSE contour that passes through its estimate.
    pub fn geometry(&self) -> Chart {
        const BEST: [f64; 2] = [1.0, 2.6];
        const CORRELATION: f64 = 0.3;
        let mut chart = Chart {
            is_square: true,
            ..Chart::new("Why the lasso gives zeros and ridge doesn't", "β₁", "β₂")
        };
        let estimate = |shape: Shape| {
            (0..400).fold([0.0; 2], |mut b, sweep| {
                let (own, other) = (sweep % 2, 1 - sweep % 2);
                b[own] = shape.minimise(BEST[own] + CORRELATION * (BEST[other] - b[other]));
                b
            })
        };
        let contour = |[x, y]: [f64; 2]| {
            let (dx, dy) = (x - BEST[0], y - BEST[1]);
            let radius = (dx * dx + 2.0 * CORRELATION * dx * dy + dy * dy).sqrt();
            spaced(0.0, TAU, 121).map(move |angle| {
                let (u, v) = (
                    radius * angle.cos() / (2.0 + 2.0 * CORRELATION).sqrt(),
                    radius * angle.sin() / (2.0 - 2.0 * CORRELATION).sqrt(),
                );
                (BEST[0] + u + v, BEST[1] + u - v)
            })
        };
        let (lasso, ridge) = (
            estimate(Shape::Elastic {
                l1: 1.4 * self.lambda,
                l2: 0.0,
            }),
            estimate(Shape::Elastic {
                l1: 0.0,
                l2: self.lambda,
            }),
        );
        let (corner, radius) = (lasso[0].abs() + lasso[1].abs(), ridge[0].hypot(ridge[1]));
        chart.add(
            Mark::Area,
            Tone::Series(1),
            "ridge's disc",
            spaced(0.0, TAU, 121).map(|angle| (radius * angle.cos(), radius * angle.sin())),
        );
        chart.add(
            Mark::Area,
            Tone::Series(0),
            "the lasso's diamond",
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
            "SSE contours",
            contour([BEST[0], BEST[1] + 0.6]),
        );
        for (tone, name, point) in [
            (Tone::Series(0), "lasso", lasso),
            (Tone::Series(1), "ridge", ridge),
            (Tone::Muted, "least squares", BEST),
        ] {
            chart.add(Mark::Dashed, tone, "", contour(point));
            chart.add(Mark::Points, tone, "", [(point[0], point[1])]);
            chart.add(Mark::Label, tone, name, [(point[0], point[1])]);
        }
        chart
    }
}
