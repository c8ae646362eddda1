"""The configuration files of a hub."""

import json
import re
import shlex
from datetime import datetime
from zoneinfo import ZoneInfo

from autograder.files import Files
from autograder.hub.site import Site
from autograder.settings import DOORS, config_lines

BEGIN, END = "# Written by `heldout hub`, down to the next comment.", "# End of the hub's settings."

HUB = """\
# Written by `heldout hub`. Put your own settings in local_config.py, which it leaves alone.
from autograder.hub.spawner import configure

configure(get_config(), {folder!r})
load_subconfig("local_config.py")
"""
SERVICE = """\
[Unit]
Description=JupyterHub for a heldout course
After=network.target

[Service]
ExecStart={command}
Restart=on-failure

[Install]
WantedBy=multi-user.target
"""
# Validate starts a kernel of its own. Its sockets go where no other account can reach them.
PRIVATE_KERNELS = """\
import os, secrets
from jupyter_core.paths import jupyter_runtime_dir

c.KernelManager.transport = "ipc"
c.KernelManager.ip = os.path.join(jupyter_runtime_dir(), secrets.token_hex(4))
"""


def hub_files(site: Site, course_id: str, zone: ZoneInfo) -> Files:
    """By their paths in the hub's folder."""
    exchange = _exchange(site, course_id)
    # The exchange puts the zone's abbreviation in names that it later splits at each plus sign.
    if all(f"{datetime(2000, month, 1, tzinfo=zone):%Z}".isalpha() for month in (1, 7)):
        exchange["Exchange.timezone"] = zone.key
    files = {
        site.state / "jupyterhub_config.py": HUB.format(folder=str(site.folder)),
        site.folder / "heldout-hub.service": SERVICE.format(command=shlex.join(site.start_command)),
    }
    for is_instructor in (False, True):
        folder = site.jupyter_config(is_instructor)
        hidden = ["course-list"] + ([] if is_instructor else ["formgrader", "create-assignment"])
        page = {"disabledExtensions": {f"@jupyter/nbgrader:{name}": True for name in hidden}}
        files[folder / "labconfig/page_config.json"] = json.dumps(page, indent=1)
        files[folder / "jupyter_server_config.json"] = json.dumps(_server(is_instructor), indent=1)
        files[folder / "nbgrader_config.py"] = PRIVATE_KERNELS + config_lines(exchange)
    return {str(path.relative_to(site.folder)): text.encode() for path, text in files.items()}


def with_hub_settings(config: str, site: Site, course_id: str) -> str:
    """The text of the course's nbgrader_config.py, ending in a block that is ours to rewrite."""
    own = re.sub(f"{re.escape(BEGIN)}.*?{re.escape(END)}\n?", "", config, flags=re.DOTALL).rstrip()
    settings = config_lines(_exchange(site, course_id) | DOORS)
    zone = 'c.NbGraderAPI.timezone = c.Heldout.get("timezone", "UTC")\n'
    return f"{own}\n\n{BEGIN}\n{settings}{zone}{END}\n".lstrip()


def _exchange(site: Site, course_id: str) -> dict[str, object]:
    return {"Exchange.root": str(site.exchange), "CourseDirectory.course_id": course_id}


def _server(is_instructor: bool) -> dict[str, object]:
    extensions = {"formgrader": is_instructor, "course_list": False}
    # Formgrader is shown in a frame, which JupyterHub's default policy forbids.
    frames = {"headers": {"Content-Security-Policy": "frame-ancestors 'self'"}}
    return {
        "ServerApp": {
            "jpserver_extensions": {
                f"nbgrader.server_extensions.{name}": on for name, on in extensions.items()
            },
            "tornado_settings": frames if is_instructor else {},
            # A login shell would reset PATH, and lose the environment.
            "terminado_settings": {"shell_command": ["/bin/bash"]},
        },
        # On a TCP port, any account could listen to a kernel's code and output.
        "KernelManager": {"transport": "ipc"},
        "LabApp": {"extension_manager": "readonly", "news_url": None},
    }
