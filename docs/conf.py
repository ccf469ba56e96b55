"""The manual. It needs doxygen, and rocrand_np installed: sphinx-build -W docs build/manual"""

import subprocess
from pathlib import Path

import rocrand_np

project = "rocrand_np"
release = rocrand_np.__version__
extensions = [
    "breathe",
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
    "sphinx.ext.napoleon",
]
html_theme = "furo"
html_title = f"{project} {release}"
html_show_copyright = False
default_role = "code"
myst_heading_anchors = 3

autodoc_member_order = "bysource"
autodoc_typehints = "none"
napoleon_use_ivar = True
doctest_global_setup = "import numpy as np\nimport rocrand_np as rr"

_root = Path(__file__).parents[1]
_xml = _root / "build/doxygen"
_xml.mkdir(parents=True, exist_ok=True)
subprocess.run(
    ["doxygen", "-"],
    input=f"""
        INPUT = rocrand_np/kernel rocrand/rocrand.h rocrand/rocrand_kernel.h
        OUTPUT_DIRECTORY = "{_xml}"
        GENERATE_XML = YES
        GENERATE_HTML = NO
        GENERATE_LATEX = NO
        MACRO_EXPANSION = YES
        PREDEFINED = RR_INLINE=
        QUIET = YES
        WARN_IF_UNDOCUMENTED = NO
        WARN_AS_ERROR = YES
    """,
    cwd=_root / "src/include",
    text=True,
    check=True,
)
breathe_projects, breathe_default_project = {project: f"{_xml}/xml"}, project
