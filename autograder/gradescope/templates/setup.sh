#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image.
set -euo pipefail
source="$(cd "$(dirname "$0")" && pwd)"
home="${HELDOUT_HOME:-/opt/heldout}"

if ! command -v uv > /dev/null; then
    apt-get update
    apt-get install -y python3-pip libseccomp2
    python3 -m pip install --target "$home/tools" uv
    PATH="$home/tools/bin:$PATH"
fi

# The image's own Python may be too old, and then uv fetches one.
export UV_PYTHON_INSTALL_DIR="$home/python"
uv venv --python "${UV_PYTHON:-$(cat "$source/python-version")}" "$home/env"
uv pip install --python "$home/env" "$source/package" --requirements "$source/requirements.txt"
# Each submission starts from this image, so what is not compiled now is compiled every time.
"$home/env/bin/python" -m compileall -qqj0 -x /tests/ "$home/env/lib" || true
