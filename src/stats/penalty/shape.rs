//! A penalty at one λ. Each is quadratic between a few knots, and that is all the solver knows of
//! it.

/// P'(t) = `slope` + `curvature`·t for t from `from` to `to`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub from: f64,
    pub to: f64,
    pub slope: f64,
    pub curvature: f64,
}

/// The penalty P(t) on a coefficient of size t.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// l1·t + l2·t²/2: the lasso, ridge and the elastic net.
    Elastic { l1: f64, l2: f64 },
    /// Fan and Li (2001).
    Scad { lambda: f64, a: f64 },
    /// Zhang (2010).
    Mcp { lambda: f64, gamma: f64 },
}

impl Shape {
    /// The penalty of a column with this factor. Zero leaves the column free.
    #[inline(always)]
    pub fn times(self, factor: f64) -> Shape {
        match self {
            _ if factor == 0.0 => Shape::Elastic { l1: 0.0, l2: 0.0 },
            Shape::Elastic { l1, l2 } => Shape::Elastic {
                l1: l1 * factor,
                l2,
            },
            concave => concave,
        }
    }

    /// The piece that holds at t.
    #[inline(always)]
    pub fn piece(self, t: f64) -> Piece {
        let piece = |from, to, slope, curvature| Piece {
            from,
            to,
            slope,
            curvature,
        };
        match self {
            Shape::Elastic { l1, l2 } => piece(0.0, f64::INFINITY, l1, l2),
            Shape::Scad { lambda, .. } if t < lambda => piece(0.0, lambda, lambda, 0.0),
            Shape::Scad { lambda, a } if t < a * lambda => {
                piece(lambda, a * lambda, a * lambda / (a - 1.0), -1.0 / (a - 1.0))
            }
            Shape::Mcp { lambda, gamma } if t < gamma * lambda => {
                piece(0.0, gamma * lambda, lambda, -1.0 / gamma)
            }
            Shape::Scad { lambda, a: reach }
            | Shape::Mcp {
                lambda,
                gamma: reach,
            } => piece(reach * lambda, f64::INFINITY, 0.0, 0.0),
        }
    }

    /// The gradient that a coefficient needs in order to leave zero.
    #[inline(always)]
    pub fn threshold(self) -> f64 {
        match self {
            Shape::Elastic { l1: lambda, .. }
            | Shape::Scad { lambda, .. }
            | Shape::Mcp { lambda, .. } => lambda,
        }
    }

    /// How far P bends downwards at most. The objective is convex where the correlations bend up
    /// more.
    pub fn concavity(self) -> f64 {
        match self {
            Shape::Elastic { .. } => 0.0,
            Shape::Scad { a, .. } => 1.0 / (a - 1.0),
            Shape::Mcp { gamma, .. } => 1.0 / gamma,
        }
    }

    /// The weight of t²/2.
    pub fn ridge(self) -> f64 {
        if let Shape::Elastic { l2, .. } = self {
            l2
        } else {
            0.0
        }
    }

    /// P(t), for t ≥ 0.
    pub fn value(self, t: f64) -> f64 {
        let mut at = 0.0;
        let mut total = 0.0;
        while at < t {
            let Piece {
                to,
                slope,
                curvature,
                ..
            } = self.piece(at);
            let end = to.min(t);
            total += (end - at) * (slope + curvature * (at + end) / 2.0);
            at = end;
        }
        total
    }

    /// The b that minimises (b − z)²/2 + P(|b|).
    #[inline(always)]
    pub fn minimise(self, z: f64) -> f64 {
        let mut piece = self.piece(0.0);
        loop {
            let t = (z.abs() - piece.slope) / (1.0 + piece.curvature);
            if t > piece.to {
                piece = self.piece(piece.to);
            } else {
                return if t > 0.0 { t.copysign(z) } else { 0.0 };
            }
        }
    }

    /// Where b comes to rest, going downhill from `start`, under P(|b|) and a loss with this
    /// negative gradient there and this curvature. Their sum need not be convex.
    #[inline(always)]
    pub fn descend(self, start: f64, gradient: f64, curvature: f64) -> f64 {
        let z = curvature * start + gradient;
        if curvature == 1.0 {
            return self.minimise(z);
        }
        let mut side = if start == 0.0 { z } else { start }.signum();
        let mut size = start.abs();
        let mut piece = self.piece(size);
        let pull = |side: f64, piece: Piece, size: f64| {
            side * z - piece.slope - (curvature + piece.curvature) * size
        };
        let rest = |side: f64, piece: Piece| {
            let size = (side * z - piece.slope) / (curvature + piece.curvature);
            side * size.max(piece.from).min(piece.to)
        };
        if pull(side, piece, size) <= 0.0 {
            while pull(side, piece, piece.from) <= 0.0 && piece.from > 0.0 {
                piece = self.piece(piece.from.next_down());
            }
            if pull(side, piece, piece.from) > 0.0 {
                return rest(side, piece);
            } else if z.abs() <= self.threshold() {
                return 0.0;
            }
            side = z.signum();
        }
        size = piece.to;
        while size.is_finite() && pull(side, piece, size) > 0.0 {
            piece = self.piece(size);
            size = piece.to;
        }
        rest(side, piece)
    }

    /// The distance of `b` from stationarity, given the loss's negative gradient.
    #[inline(always)]
    pub fn violation(self, b: f64, gradient: f64) -> f64 {
        if b == 0.0 {
            return (gradient.abs() - self.threshold()).max(0.0);
        }
        let piece = self.piece(b.abs());
        (gradient - piece.slope.copysign(b) - piece.curvature * b).abs()
    }
}
