"""Put the tables that benchmarks print into docs/performance.md, and draw its plots.

Usage: python benchmarks/gpu.py | python benchmarks/record.py
"""

import re
import sys
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parents[1] / "docs"
TABLE = re.compile(r"<!-- table: (\S+) -->\n.*?<!-- end -->", re.DOTALL)


def numbers(table: str) -> dict[str, dict[str, float]]:
    """Each cell's first number, by row and column."""
    header, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]]
        for line in table.splitlines()
        if line[:1] == "|"
    )
    return {
        name: {c: float(x.split()[0]) for c, x in zip(header[1:], cells, strict=True) if x}
        for name, *cells in rows
    }


def bars(name: str, rows: dict[str, dict[str, float]], columns: list[str], unit: str) -> None:
    size = (8, 0.8 + 0.22 * len(rows))
    figure, panels = plt.subplots(
        1, len(columns), figsize=size, sharex=True, sharey=True, layout="constrained"
    )
    colours = [
        "0.6" if row.startswith(("cuRAND", "CuPy", "NumPy", "PyTorch")) else "C0" for row in rows
    ]
    for panel, column in zip(panels, columns, strict=True):
        panel.barh(list(rows), [row[column] for row in rows.values()], color=colours)
        panel.set(title=column, xlabel=unit, ylim=(len(rows) - 0.4, -0.6))
        panel.spines[["top", "right"]].set_visible(False)
    figure.savefig(DOCS / name, dpi=110)


if __name__ == "__main__":
    page = DOCS / "performance.md"
    new = {found[1]: found[0] for found in TABLE.finditer(sys.stdin.read())}
    page.write_text(TABLE.sub(lambda old: new.pop(old[1], old[0]), page.read_text()))
    if new:
        sys.exit(f"{page.name} has no place for {', '.join(new)}")
    tables = {found[1]: found[0] for found in TABLE.finditer(page.read_text())}
    shown = ["uniform f32", "normal f32", "normal f64"]
    gpu = {
        name: row for name, row in numbers(tables["gpu-engines"]).items() if "unaligned" not in name
    }
    bars("gpu_speed.png", gpu, shown, "GB/s")
    bars("cpu_speed.png", numbers(tables["cpu-avx512"]), shown, "ns a value")
