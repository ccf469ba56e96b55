"""Write the coefficient tables in src/include/rocrand_np/tables.

All arithmetic is mpmath's, so the result does not depend on the machine.
Usage: python tools/make_tables.py [FOLDER]
"""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import NormalDist

import mpmath as mp

mp.mp.prec = 160
TABLES = Path(__file__).parents[1] / "src/include/rocrand_np/tables"
PRECISION = {"float": 24, "double": 53}


def quantile(p: mp.mpf) -> mp.mpf:
    """The standard normal quantile, by Newton's method."""
    x = mp.mpf(NormalDist().inv_cdf(float(p)))
    for _ in range(3):
        x -= (mp.ncdf(x) - p) / mp.npdf(x)
    return x


def fit(f: Callable[[mp.mpf], mp.mpf], low: mp.mpf, high: mp.mpf, terms: int) -> list[mp.mpf]:
    """Interpolate at Chebyshev nodes, stretched to both ends so that neighbouring pieces meet."""
    roots = [mp.cospi(mp.mpf(2 * k + 1) / (2 * terms)) for k in range(terms)]
    nodes = [low + (high - low) * (1 + root / roots[0]) / 2 for root in roots]
    powers = mp.matrix([[x**k for k in range(terms)] for x in nodes])
    return list(mp.lu_solve(powers, mp.matrix([f(x) for x in nodes])))


def normal_piece(index: int) -> list[mp.mpf]:
    """Coefficients in the float32 steps below the top of half an octave of tail probability."""
    octave, half = divmod(index, 2)
    # The quarter step is the mean of the words that round to the median. No value is then 0.
    top = (3 + half) * 2**22 - mp.mpf(0.25)
    terms = fit(lambda r: quantile(mp.ldexp(top - r * 2**22, octave - 56)), mp.mpf(0), mp.mpf(1), 6)
    return [mp.ldexp(term, -22 * power) for power, term in enumerate(terms)]


def normal_node(index: int) -> list[mp.mpf]:
    """The quantile and its slope for each 64-bit step, at 32 nodes an octave."""
    octave, step = divmod(index, 32)
    x = quantile(mp.ldexp(32 + step, octave - 70))
    return [x, mp.ldexp(1 / mp.npdf(x), -64)]


def exp_terms(terms: int) -> list[mp.mpf]:
    """Coefficients of (exp(r) - 1) / r, which leaves exp(0) exactly 1."""
    reach = mp.log(2) / 2
    return fit(lambda r: mp.hyp1f1(1, 2, r), -reach, reach, terms)


def log_terms(terms: int) -> list[mp.mpf]:
    """Coefficients of (ln(1 + f) - f) / f^2."""
    return fit(lambda f: -mp.hyp2f1(1, 2, 3, -f) / 2, mp.sqrt(0.5) - 1, mp.sqrt(2) - 1, terms)


def cot_terms(terms: int) -> list[mp.mpf]:
    """Coefficients of s cot(pi s) / (1/4 - s^2), in s^2."""

    def ratio(square: mp.mpf) -> mp.mpf:
        s = mp.sqrt(abs(square))
        return mp.sincpi(0.5 - s) / mp.sincpi(s) / (0.5 + s)

    return fit(ratio, mp.mpf(0), mp.mpf(0.25), terms)


def sine_terms(terms: int) -> list[mp.mpf]:
    """Coefficients of sqrt(2) sin(r) / r, in r^2."""
    return fit(
        lambda square: mp.sqrt(2) * mp.hyp0f1(1.5, -square / 4), mp.mpf(0), mp.pi**2 / 4, terms
    )


def cosine_terms(terms: int) -> list[mp.mpf]:
    """Coefficients of sqrt(2) cos(r), in r^2."""
    return fit(
        lambda square: mp.sqrt(2) * mp.hyp0f1(0.5, -square / 4), mp.mpf(0), mp.pi**2 / 4, terms
    )


def atan_terms(terms: int) -> list[mp.mpf]:
    """Coefficients of atan(t) / t, in t^2."""
    return fit(lambda square: mp.hyp2f1(0.5, 1, 1.5, -square), mp.mpf(0), mp.mpf(1), terms)


def stirling_error(n: int) -> mp.mpf:
    return mp.loggamma(n) - (n - 0.5) * mp.log(n) + n - mp.log(2 * mp.pi) / 2


def literals(values: Iterable[mp.mpf], ctype: str) -> str:
    with mp.workprec(PRECISION[ctype]):
        texts = [float(+value).hex() for value in values]
    if ctype == "float":
        texts = [text.replace("0000000p", "p") + "f" for text in texts]
    return ", ".join(texts)


def table(comment: str, name: str, ctype: str, rows: Sequence[list[mp.mpf]], width: int) -> str:
    """A function that returns the rows: the one form that host and device code can both read."""
    body = "".join(f"    {{{{{literals(row, ctype)}}}}},\n" for row in rows)
    return (
        f"// {comment}\n"
        f"constexpr int {name}_rows = {len(rows)};\n"
        f"RR_INLINE const Row<{ctype}, {width}>* {name}() {{\n"
        f"  static constexpr Row<{ctype}, {width}> rows[{len(rows)}] = {{\n{body}  }};\n"
        "  return rows;\n}\n"
    )


def numbers(comment: str, name: str, values: Sequence[mp.mpf]) -> str:
    body = "".join(f"    {literals([value], 'double')},\n" for value in values)
    return (
        f"// {comment}\nconstexpr int {name}_rows = {len(values)};\n"
        f"RR_INLINE const double* {name}() {{\n"
        f"  static constexpr double rows[{len(values)}] = {{\n{body}  }};\n  return rows;\n}}\n"
    )


def polynomial(name: str, ctype: str, terms: list[mp.mpf]) -> str:
    body = ",\n".join(f"  {literals([term], ctype)}" for term in terms)
    return f"RR_{ctype.upper()}_TERMS({name}, {len(terms)},\n{body})\n"


def header(*parts: str) -> str:
    return (
        "// Written by tools/make_tables.py. Do not edit.\n// clang-format off\n#pragma once\n\n"
        '#include "../config.h"\n\nnamespace rocrand_np::tables {\n\n'
        + "\n".join(parts)
        + "\n}  // namespace rocrand_np::tables\n"
    )


def main(folder: Path) -> None:
    pieces = [normal_piece(i) for i in range(-1, 64)]
    nodes = [normal_node(i) for i in range(64 * 32 + 1)]
    about_pieces = "Six coefficients for each half octave of tail probability, from 3 * 2^-35 up."
    about_nodes = "Quantile and slope at 32 nodes an octave of tail probability, from 2^-65 up."
    (folder / "normal.h").write_text(
        header(
            table(about_pieces, "normal_pieces", "float", pieces, 8),
            table(about_nodes, "normal_nodes", "double", nodes, 2),
        )
    )
    (folder / "functions.h").write_text(
        header(
            "// (exp(r) - 1) / r for |r| <= ln(2) / 2, lowest power first.\n"
            + polynomial("exp_terms", "float", exp_terms(5)),
            polynomial("exp_terms", "double", exp_terms(11)),
            "// (ln(1 + f) - f) / f^2 for 1 + f between the square roots of 1/2 and 2.\n"
            + polynomial("log_terms", "float", log_terms(8)),
            polynomial("log_terms", "double", log_terms(19)),
            "// s cot(pi s) / (1/4 - s^2) for |s| <= 1/2, in s^2.\n"
            + polynomial("cot_terms", "float", cot_terms(7)),
            polynomial("cot_terms", "double", cot_terms(15)),
            "// sqrt(2) times sin(r) / r and cos(r), for |r| <= pi / 2, in r^2.\n"
            + polynomial("sine_terms", "float", sine_terms(5)),
            polynomial("sine_terms", "double", sine_terms(9)),
            polynomial("cosine_terms", "float", cosine_terms(5)),
            polynomial("cosine_terms", "double", cosine_terms(9)),
            "// atan(t) / t for |t| <= 1, in t^2.\n"
            + polynomial("atan_terms", "double", atan_terms(21)),
            numbers(
                "ln k! less Stirling's formula for the gamma function at k + 1.",
                "stirling_errors",
                [stirling_error(k + 1) for k in range(16)],
            ),
        )
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else TABLES)
