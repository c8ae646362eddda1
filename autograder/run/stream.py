"""A kernel's stdout and stderr."""

from ipykernel.iostream import OutStream


class LazyStream(OutStream):
    """Flushes only what was written. Each flush waits on another thread, several times a cell."""

    has_news = False

    def write(self, string: str) -> int | None:  # type: ignore[override]
        written = super().write(string)
        self.has_news = True
        return written

    def flush(self) -> None:
        if self.has_news:
            self.has_news = False
            super().flush()
