//! Help on the parts of the language that are not verbs.

use super::spec::Spec;

const fn topic(
    name: &'static str,
    usage: &'static str,
    summary: &'static str,
    details: &'static str,
    example: &'static str,
) -> Spec {
    Spec {
        name,
        usage,
        summary,
        details,
        options: &[],
        example,
    }
}

pub static TOPICS: &[Spec] = &[
    topic(
        "syntax",
        "[quiet] VERB subject [by CRITERION] [with name=value, …] [from NAME] [as NAME]",
        "The shape of every statement.",
        "A statement ends at `;` or a line end, and goes on after an operator or comma and inside brackets. The clauses come in any order. `quiet` hides the result, though not what was left out of the data; `as` names the result, and `from` names the input.\n\
         Without `from`, a verb takes what is current: the last table, the candidates of the last `fit`, or the last model. A statement that fails changes nothing.\n\
         Names are letters in any script, digits, `_` and `.`; others go in backticks. Verbs, methods, criteria and options ignore letter case; columns and variables don't. `#` starts a comment. Full-width ，（）；～＝＋ and curly quotes count as the plain ones.",
        "load cement as hald\nquiet fit y ~ . as full\nselect backward from full as small",
    ),
    topic(
        "formula",
        "y ~ a + b + a:b",
        "The terms of a model, as in R.",
        "`+` adds a term and `-` removes one that is there. a:b is an interaction, a*b is a + b + a:b, and (a + b + c)^2 is all up to pairs. `0` or `- 1` removes the intercept. Functions work on either side, and arithmetic goes in I(…).\n\
         Unlike in R, x^2 is the square; poly(x, 3) is the raw powers as one term; and x*x, x:x and a/b are errors. {name} or column(name) is the column that a variable names.\n\
         `.` is every other column, but for names, ids in text, dates, the weights, empty columns, and columns that the response was derived from or that were derived from it; it says what it leaves out, and `+ name` puts one back. A factor with one level in the rows used is always left out.\n\
         Text and factor(x, ref=…) get treatment contrasts, with levels sorted by code point and columns named like cyl[6]. Levels, bases, variables and summaries such as mean(x) are frozen at the fit, and reused for new rows and in every resampling.",
        "load mtcars\nfit log(mpg) ~ poly(hp, 2) + wt * factor(am)",
    ),
    topic(
        "expressions",
        "+ - * / ^ %  == != < <= > >=  and or not  x in [1, 2]  m$r2  m$coef[\"x1\"]",
        "Arithmetic and logic on values and whole columns.",
        "Values are numbers, \"text\", true, false, NA, Inf and [lists]; 1:5 counts, and positions start at 1. In text, {expr} is replaced by its value, {{ and }} are braces, and a backslash is only a backslash.\n\
         In formulas, `filter`, `derive` and `weights`, a name that is both a column and a variable is an error, and {name} is the variable; if that holds a column's name, write column(name). Elsewhere a name is a column of the current table if it is nothing else. `help functions` lists the functions.",
        "load mtcars\nlet heavy = mean(wt > 3)\nprint \"{100 * heavy}% of the cars are heavy\"",
    ),
    topic(
        "let",
        "let NAME = EXPRESSION",
        "Makes a variable.",
        "",
        "let alpha = 0.05\nprint qt(1 - alpha / 2, 16)",
    ),
    topic(
        "param",
        "param NAME = DEFAULT",
        "A variable that the command line can set, with --set NAME=VALUE.",
        "Where the default is text, the value is taken as it is typed; a path then starts from the working directory. Otherwise it is read as an expression. In an included file, a variable of the same name takes the default's place.",
        "param level = 0.9\nload sales\nfit y ~ x1 with level={level}",
    ),
    topic(
        "for",
        "for NAME in LIST { … }",
        "Runs a block once for each item.",
        "Each pass starts from the table, candidates and model that were current before the loop, and leaves them as they were. Variables and names that it makes stay.",
        "load mtcars\nfor response in [\"mpg\", \"qsec\"] {\n  fit {response} ~ wt + hp\n}",
    ),
    topic(
        "if",
        "if CONDITION { … } else { … }",
        "Runs a block if a condition holds.",
        "`else if` chains conditions.",
        "load cement\nquiet fit y ~ x1 as m\nif m$r2 > 0.9 { print \"good\" } else { print \"poor\" }",
    ),
    topic(
        "report",
        "report \"FILE\" { … }",
        "Writes a block's output to its own .html, .md, .tex, .docx or .xlsx.",
        "Lines that start with #' are Markdown prose for the report, with $math$ and {expr}. The command line's --report writes the whole script's output in the same way.\n\
         If the block fails, the error goes into its file, the script goes on, and the exit status is 1. A value in the path becomes part of one name, so it can't lead to another folder. Two outputs may not write one file.",
        "load mtcars\nfor n in levels(cyl) {\n  report \"out/cyl-{n}.html\" {\n    #' # Cars with {n} cylinders\n    filter cyl == {n}\n    fit mpg ~ wt\n  }\n}",
    ),
    topic(
        "include",
        "include \"FILE\"",
        "Runs another script.",
        "Paths in that script start from its own folder.",
        "include \"setup.reg\"",
    ),
];
