//! Kernels on slices. They are inlined, so inside `vectorised!` they use the widest instructions at
//! hand. Their order of summation is fixed, so every processor gives the same digits.

/// Compiles `work` once for each instruction set, and picks one at run time.
#[inline(always)]
pub fn dispatch<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

macro_rules! vectorised {
    ($work:expr) => {
        $crate::linalg::dispatch(
            #[inline(always)]
            || $work,
        )
    };
}

pub(crate) use vectorised;

#[inline(always)]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    #[inline(always)]
    fn lanes<'a, const N: usize>(a: &'a [f64], b: &'a [f64]) -> ([f64; N], &'a [f64], &'a [f64]) {
        let (a_whole, a_rest) = a.as_chunks::<N>();
        let (b_whole, b_rest) = b.as_chunks::<N>();
        let mut sums = [0.0; N];
        for (a, b) in a_whole.iter().zip(b_whole) {
            for lane in 0..N {
                sums[lane] += a[lane] * b[lane];
            }
        }
        (sums, a_rest, b_rest)
    }
    let (wide, a, b) = lanes::<16>(a, &b[..a.len()]);
    let (mut sums, a, b) = lanes::<4>(a, b);
    for lane in 0..4 {
        sums[lane] += (wide[lane] + wide[lane + 4]) + (wide[lane + 8] + wide[lane + 12]);
    }
    let mut rest = 0.0;
    for (a, b) in a.iter().zip(b) {
        rest += a * b;
    }
    // Keeps the compiler from narrowing the loops above to suit this last sum.
    let sums = std::hint::black_box(sums);
    (sums[0] + sums[2]) + (sums[1] + sums[3]) + rest
}

/// `y += a x`
#[inline(always)]
pub fn axpy(a: f64, x: &[f64], y: &mut [f64]) {
    let (x_whole, x_rest) = x.as_chunks::<4>();
    let (y_whole, y_rest) = y[..x.len()].as_chunks_mut::<4>();
    for (x, y) in x_whole.iter().zip(y_whole) {
        *y = [
            y[0] + a * x[0],
            y[1] + a * x[1],
            y[2] + a * x[2],
            y[3] + a * x[3],
        ];
        // Stops the compiler from vectorising across these groups, which takes shuffles.
        std::hint::black_box(());
    }
    for (x, y) in x_rest.iter().zip(y_rest).take(3) {
        *y += a * x;
    }
}

/// Reflects `x` in the plane whose unit normal is `normal`.
#[inline(always)]
pub fn reflect(normal: &[f64], x: &mut [f64]) {
    axpy(-2.0 * dot(normal, x), normal, x);
}

/// Takes out of `vector` its parts along the orthonormal vectors in `basis`, and returns them. A
/// second round takes out what rounding left in the first.
#[inline(always)]
pub fn orthogonalise(basis: &[f64], vector: &mut [f64]) -> Vec<f64> {
    let mut parts = vec![0.0; basis.len() / vector.len().max(1)];
    for _ in 0..2 {
        for (part, unit) in parts.iter_mut().zip(basis.chunks(vector.len().max(1))) {
            let along = dot(unit, vector);
            axpy(-along, unit, vector);
            *part += along;
        }
    }
    parts
}
