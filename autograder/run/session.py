"""Talking to one kernel: send a cell, gather what comes back, and stop at a limit."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any

import zmq
from jupyter_client.connect import write_connection_file
from jupyter_client.session import Session

from autograder.errors import UserError
from autograder.run.job import CodeCell, Ending, Error, Limits, Scratch
from autograder.run.launch import Launcher, last_line
from autograder.run.outputs import Outputs
from autograder.run.watch import Watch, has_died

SAMPLE_SECONDS = 0.1
START_SECONDS = 300
LAST_OUTPUT_SECONDS = 5


class KernelSession:
    def __init__(self, pid: int, scratch: Scratch, limits: Limits, info: dict[str, Any]) -> None:
        self.pid, self.scratch, self.limits = pid, scratch, limits
        self._session = Session(key=info["key"].encode())
        self._poller = zmq.Poller()
        self._shell = self._connect(zmq.DEALER, info, "shell")
        self._iopub = self._connect(zmq.SUB, info, "iopub")
        self._iopub.subscribe(b"")

    def _connect(self, kind: int, info: dict[str, Any], channel: str) -> zmq.Socket[bytes]:
        socket: zmq.Socket[bytes] = zmq.Context.instance().socket(kind)
        socket.linger = socket.rcvhwm = 0
        socket.reconnect_ivl = 3  # The kernel is yet to bind, and the default retry is 100 ms.
        separator = "-" if info["transport"] == "ipc" else ":"
        socket.connect(f"{info['transport']}://{info['ip']}{separator}{info[channel + '_port']}")
        self._poller.register(socket, zmq.POLLIN)
        return socket

    def close(self) -> None:
        self._shell.close()
        self._iopub.close()

    def wait_until_ready(self) -> None:
        """Output that is sent before IOPub has joined is lost, so wait for its welcome."""
        deadline = time.monotonic() + START_SECONDS
        self._session.send(self._shell, "kernel_info_request", {})
        for socket in (self._iopub, self._shell):
            while not socket.poll(int(1000 * SAMPLE_SECONDS)):
                if has_died(self.pid) or time.monotonic() > deadline:
                    cause = last_line(self.scratch.log_file.read_bytes())
                    raise UserError(f"A kernel did not start ({cause}). Check the installation.")
        self.watch = Watch(self.pid, self.scratch, self.limits)

    def execute(self, cell: CodeCell, skip: list[int]) -> Ending:
        """Run a cell without the statements in `skip`. A crash or a limit ends this kernel."""
        self.scratch.progress_file.write_bytes(b"")
        request = self._session.send(
            self._shell,
            "execute_request",
            {"code": cell.source, "silent": False, "stop_on_error": False},
            metadata={"heldout": {"key": cell.key, "is_test": cell.is_test, "skip": skip}},
        )
        assert request
        outputs = Outputs()
        try:
            ending = self._follow(request["msg_id"], outputs)
        except ValueError, TypeError, KeyError, AttributeError, RecursionError:
            ending = Ending("crashed")  # The student's code has garbled the kernel's messages.
        return replace(ending, outputs=outputs.kept)

    def statement_reached(self) -> int | None:
        with self.scratch.progress_file.open("rb") as progress:
            number = progress.read(8).strip()
        return int(number) if number.isdigit() else None

    def _follow(self, request_id: str, outputs: Outputs) -> Ending:
        self.watch.begin_cell()
        ending, idle = None, False
        next_sample = time.monotonic() + SAMPLE_SECONDS
        give_up = float("inf")
        while not (ending and idle) and time.monotonic() < give_up:
            ready = self._poller.poll(int(1000 * SAMPLE_SECONDS))
            for socket, _ in ready:
                parts = socket.recv_multipart()
                size = sum(map(len, parts))
                outputs.received += size
                if socket is self._iopub and outputs.received > self.limits.output:
                    return Ending("limit", limit="output")
                message = self._session.deserialize(self._session.feed_identities(parts)[1])
                if message["parent_header"].get("msg_id") != request_id:
                    continue
                if socket is self._shell:
                    ending = _read_ending(message["content"].get("heldout"))
                    give_up = time.monotonic() + LAST_OUTPUT_SECONDS
                elif message["content"].get("execution_state") == "idle":
                    idle = True
                else:
                    outputs.add(message["msg_type"], message["content"], size)
            if not ready and has_died(self.pid):
                return Ending("crashed")
            if not ending and time.monotonic() >= next_sample:
                if limit := self.watch.space_limit_passed() or self.watch.time_limit_passed():
                    return Ending("limit", limit=limit)
                next_sample = time.monotonic() + SAMPLE_SECONDS
        assert ending
        # Checked again here, so that a quick cell cannot leave its excess to the next one.
        limit = self.watch.space_limit_passed()
        return Ending("limit", limit=limit) if limit else ending


def _read_ending(record: dict[str, Any] | None) -> Ending:
    """Rebuild the kernel's record, trusting none of its types."""
    if not record:
        return Ending("unproven")
    if record["state"] == "limit":
        return Ending("limit", limit="memory" if record["limit"] == "memory" else "disk")
    if error := record["error"]:
        frames = [(str(place), int(line)) for place, line in error["frames"]]
        texts = [str(error[name]) for name in ("kind", "detail", "feedback")]
        unsure = bool(error["needs_marking"])
        return Ending("error", error=Error(texts[0], texts[1], frames, texts[2], unsure))
    value = record["value"]
    return Ending(
        "finished" if record["state"] == "finished" else "unproven",
        value=value if value is None or isinstance(value, bool) else float(value),
    )


@contextmanager
def open_kernel(launcher: Launcher, scratch: Scratch, limits: Limits) -> Iterator[KernelSession]:
    scratch.progress_file.touch()
    _, info = write_connection_file(
        str(scratch.connection_file),
        key=secrets.token_hex(16).encode(),
        transport="tcp" if os.name == "nt" else "ipc",
        ip="127.0.0.1" if os.name == "nt" else str(scratch.wire / "k"),
    )
    with ExitStack() as cleanup:
        pid = launcher.start(scratch, limits)
        cleanup.callback(launcher.stop, pid)
        session = KernelSession(pid, scratch, limits, dict(info))
        cleanup.callback(session.close)
        session.wait_until_ready()
        yield session
