"""What JupyterHub imports: its settings, and the spawner that tells instructors from students."""

import os
import pwd
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jupyterhub.spawner import LocalProcessSpawner
from traitlets import Instance
from traitlets.config import Config

from autograder.hub.site import Site, read_site


def configure(c: Config, folder: str) -> None:
    site = read_site(Path(folder))
    assert site, f"{folder} has lost its settings. Run `heldout hub` again."
    c.JupyterHub.ip, c.JupyterHub.port = site.ip, site.port
    c.JupyterHub.hub_ip, c.JupyterHub.hub_port = "127.0.0.1", site.port + 1
    c.JupyterHub.db_url = f"sqlite:///{site.state}/jupyterhub.sqlite"
    c.JupyterHub.cookie_secret_file = str(site.state / "cookie_secret")
    c.ConfigurableHTTPProxy.api_url = f"http://127.0.0.1:{site.port + 2}"
    c.ConfigurableHTTPProxy.pid_file = str(site.state / "proxy.pid")
    c.ConfigurableHTTPProxy.command = [f"{sys.prefix}/bin/configurable-http-proxy"]
    c.Authenticator.allowed_users = {*site.instructors, *site.students}
    c.Authenticator.allow_existing_users = False  # Or leaving the roster would change nothing.
    c.JupyterHub.spawner_class = CourseSpawner
    c.CourseSpawner.site = site
    c.Spawner.default_url = "/lab"
    c.Spawner.env_keep = ["LANG", "LC_ALL"]
    c.Spawner.http_timeout = 120  # A whole class logs in at once.


class CourseSpawner(LocalProcessSpawner):
    """Students run as themselves, in the kit's environment. Instructors run as the course."""

    site = Instance(Site).tag(config=True)

    @property
    def is_instructor(self) -> bool:
        return self.user.name in self.site.instructors

    @property
    def programs(self) -> Path:
        return Path(sys.prefix if self.is_instructor else self.site.student_environment, "bin")

    async def start(self) -> Any:
        self.cmd = [str(self.programs / "jupyterhub-singleuser")]
        return await super().start()

    def user_env(self, env: dict[str, str]) -> dict[str, str]:
        account = pwd.getpwnam(self.site.account if self.is_instructor else self.user.name)
        own = f"{account.pw_dir}/.jupyter"
        return env | {
            "USER": account.pw_name,
            "HOME": account.pw_dir,
            "SHELL": "/bin/bash",
            "PATH": f"{self.programs}:/usr/local/bin:/usr/bin:/bin",
            "JUPYTER_CONFIG_PATH": str(self.site.jupyter_config(self.is_instructor)),
            "JUPYTER_RUNTIME_DIR": f"{own}/run",  # Short, as a socket's path must be.
            "JUPYTERLAB_WORKSPACES_DIR": f"{own}/workspaces/{self.user.name}",
        }

    def make_preexec_fn(self, name: str) -> Callable[[], None]:
        if not self.is_instructor:
            return super().make_preexec_fn(name)
        become_the_course = super().make_preexec_fn(self.site.account)

        def enter() -> None:
            become_the_course()
            os.chdir(self.site.course)  # Formgrader reads the configuration that it finds here.

        return enter
