"""The site: the chapters, the released assignments and the manual. `make site` builds it."""

project = html_title = "heldout"
author = "the heldout authors"
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]

# The site is built from the top of the repository, so name what goes in: the rest holds solutions.
include_patterns = ["docs/*.md", "notebooks/*.ipynb", "release/*/*.ipynb", "CHANGELOG.md"]
root_doc = "docs/index"

nb_execution_mode = "off"  # Chapters carry their outputs, which nbval keeps true.
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
autodoc_typehints = "none"
autodoc_default_options = {"members": True}

html_theme = "sphinx_book_theme"
html_extra_path = ["extra"]
html_theme_options = {"footer_content_items": [], "navbar_persistent": []}  # One search box.
