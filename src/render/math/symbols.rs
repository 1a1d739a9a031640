//! The symbols and accents that LaTeX has with `amsmath` and `amssymb`.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::tree::Node;

/// Of two commands for one character, the first is written.
const COMMANDS: &str = "\
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda \
    mu nu xi pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta \
    Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega varGamma varDelta varTheta varLambda varXi \
    varPi varSigma varUpsilon varPhi varPsi varOmega aleph ell nabla partial hbar imath jmath Im \
    Re wp infty ldots cdots ddots vdots prime dagger ddagger angle square blacksquare triangle top \
    bot forall exists nexists neg emptyset varnothing complement checkmark sum prod coprod int \
    iint iiint oint bigcup bigcap bigvee bigwedge bigoplus bigotimes bigodot bigsqcup pm mp times \
    div cdot circ bullet star diamond cup cap sqcup sqcap vee wedge setminus oplus ominus otimes \
    odot oslash intercal leq geq neq leqslant geqslant leqq geqq ll gg lesssim gtrsim nless ngtr \
    nleq ngeq approx sim nsim simeq cong asymp equiv doteq triangleq propto prec succ preceq \
    succeq perp parallel nparallel mid nmid in notin ni subset supset subseteq supseteq subsetneq \
    supsetneq nsubseteq nsupseteq vdash dashv models therefore because to leftarrow leftrightarrow \
    Rightarrow Leftarrow Leftrightarrow longrightarrow longleftarrow longleftrightarrow \
    Longrightarrow Longleftarrow Longleftrightarrow mapsto longmapsto uparrow downarrow \
    updownarrow Uparrow Downarrow Updownarrow nearrow searrow swarrow nwarrow nrightarrow \
    nRightarrow hookrightarrow rightsquigarrow rightleftharpoons langle rangle lfloor rfloor lceil \
    rceil Vert backslash";

static BY_CHARACTER: LazyLock<HashMap<char, &str>> = LazyLock::new(|| {
    let entry = |name| match super::parse::formula(&format!("\\{name}"))? {
        Node::Symbol(symbol) => Some((symbol.character, name)),
        _ => None,
    };
    COMMANDS
        .split(' ')
        .rev()
        .filter_map(entry)
        .chain([('∗', "ast"), ('√', "surd"), ('·', "cdot")])
        .collect()
});

/// The name of the command that sets a character in mathematics mode.
pub fn command(character: char) -> Option<&'static str> {
    BY_CHARACTER.get(&character).copied()
}

/// A mark over or under something.
pub struct Accent {
    pub command: &'static str,
    /// The mark by itself.
    pub mark: char,
    /// The mark that joins the character before it.
    pub combining: Option<char>,
    pub is_wide: bool,
    pub is_below: bool,
}

impl Accent {
    const fn narrow(command: &'static str, mark: char, combining: char) -> Self {
        Self {
            command,
            mark,
            combining: Some(combining),
            is_wide: false,
            is_below: false,
        }
    }

    const fn over(command: &'static str, mark: char, combining: Option<char>) -> Self {
        Self {
            command,
            mark,
            combining,
            is_wide: true,
            is_below: false,
        }
    }

    const fn under(command: &'static str, mark: char, combining: Option<char>) -> Self {
        Self {
            command,
            mark,
            combining,
            is_wide: true,
            is_below: true,
        }
    }

    /// The accent that a combining character stands for.
    pub fn of_combining(character: char) -> Option<&'static Self> {
        ACCENTS
            .iter()
            .find(|accent| accent.combining == Some(character))
    }
}

pub static ACCENTS: [Accent; 22] = [
    Accent::narrow("hat", '^', '\u{302}'),
    Accent::narrow("bar", '‾', '\u{304}'),
    Accent::narrow("tilde", '~', '\u{303}'),
    Accent::narrow("dot", '˙', '\u{307}'),
    Accent::narrow("ddot", '¨', '\u{308}'),
    Accent::narrow("check", 'ˇ', '\u{30c}'),
    Accent::narrow("breve", '˘', '\u{306}'),
    Accent::narrow("acute", '´', '\u{301}'),
    Accent::narrow("grave", '`', '\u{300}'),
    Accent::narrow("mathring", '˚', '\u{30a}'),
    Accent::narrow("vec", '→', '\u{20d7}'),
    Accent::over("widehat", '^', Some('\u{302}')),
    Accent::over("overline", '‾', Some('\u{305}')),
    Accent::over("widetilde", '~', Some('\u{303}')),
    Accent::over("overrightarrow", '→', Some('\u{20d7}')),
    Accent::over("overleftarrow", '←', None),
    Accent::over("overleftrightarrow", '↔', None),
    Accent::over("overbrace", '⏞', None),
    Accent::under("underline", '_', Some('\u{332}')),
    Accent::under("underrightarrow", '→', None),
    Accent::under("underleftarrow", '←', None),
    Accent::under("underbrace", '⏟', None),
];
