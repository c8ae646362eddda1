"""Collecting a cell's output messages into notebook outputs of bounded size."""

from typing import Any

from autograder.files import MB

KEPT_TEXT = 100_000
KEPT_DISPLAYS = 4 * MB
FIELDS = {
    "stream": ("name", "text"),
    "display_data": ("data",),
    "execute_result": ("data",),
    "error": ("ename", "evalue", "traceback"),
}


class Outputs:
    def __init__(self) -> None:
        self.kept: list[dict[str, Any]] = []
        self.received = 0
        self._clear()

    def _clear(self) -> None:
        self.kept.clear()
        self._text = self._displays = 0
        self._clear_on_next = self._cut = False

    def add(self, kind: str, content: dict[str, Any], size: int) -> None:
        if kind == "clear_output":
            if content.get("wait"):
                self._clear_on_next = True
            else:
                self._clear()
        if kind not in FIELDS:
            return
        if self._clear_on_next:
            self._clear()
        output = {"output_type": kind} | {name: content[name] for name in FIELDS[kind]}
        if kind == "stream":
            text = str(content["text"])
            if self._text < KEPT_TEXT:
                self.kept.append(output | {"text": text[: KEPT_TEXT - self._text]})
            self._text += len(text)
        else:
            self._displays += size
            if self._displays <= KEPT_DISPLAYS:
                self.kept.append(output)
        if not self._cut and (self._text > KEPT_TEXT or self._displays > KEPT_DISPLAYS):
            self._cut = True
            self.kept.append(notice("The rest of this cell's output was not kept."))


def notice(text: str) -> dict[str, Any]:
    return {"output_type": "stream", "name": "stderr", "text": f"\n[{text}]\n"}
