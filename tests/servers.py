"""A real JupyterLab on loopback, with settings of its own."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager

OPTIONS = "--no-browser --allow-root --ip=127.0.0.1 --port=0 --LabApp.extension_manager=readonly"


@contextmanager
def jupyter_lab(root, home):
    """Serve the folder `root`, with settings from `home`. Yields the address and the token."""
    token = secrets.token_hex()
    environment = os.environ | {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTER_TOKEN": token,
        "IPYTHONDIR": str(home / "ipython"),
    }
    command = [sys.executable, "-m", "jupyterlab", *OPTIONS.split()]
    log = home / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=root, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 120
        info = home / f"runtime/jpserver-{server.pid}.json"
        while not (info.exists() and info.read_text().rstrip().endswith("}")):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{json.loads(info.read_text())['port']}/", token
    finally:
        server.terminate()
        server.wait()
