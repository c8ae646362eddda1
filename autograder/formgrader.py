"""A Jupyter server extension that keeps students' names inert in Formgrader.

Formgrader writes ids and names into its pages unescaped. Its other content comes from the graded
notebook, which grading has already made inert.
"""

from html import escape
from typing import Any

from jinja2 import Template

NAMES = ("student", "student_id", "first_name", "last_name", "notebook_path")


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    # Extensions load in the order of their names, so Formgrader is not there yet.
    server.io_loop.add_callback(_guard, server.web_app.settings)


def _guard(settings: dict[str, Any]) -> None:
    if "nbgrader_exporter" in settings:
        settings["nbgrader_jinja2_env"].template_class = EscapingTemplate
        settings["nbgrader_exporter"].register_preprocessor(_escape_resources, enabled=True)


class EscapingTemplate(Template):
    def render(self, *args: Any, **values: Any) -> str:
        return super().render(*args, **_escaped(values))


def _escape_resources(notebook: Any, resources: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    resources.update(_escaped(resources))
    return notebook, resources


def _escaped(values: dict[str, Any]) -> dict[str, Any]:
    """An apostrophe is left alone: Formgrader also puts ids in scripts, between double quotes."""
    names = {key: values[key] for key in NAMES if isinstance(values.get(key), str)}
    safe = {key: escape(name).replace("&#x27;", "'") for key, name in names.items()}
    return {**values, **{key: name.replace("\\", "&#92;") for key, name in safe.items()}}
