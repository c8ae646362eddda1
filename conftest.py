"""At the top, so that it also applies to `pytest --nbval notebooks`."""

from nbval.kernel import RunningKernel


def pytest_configure():
    """Have nbval keep a history, as Jupyter does. Without one, a final `;` hides no output."""

    def execute(kernel, source, allow_stdin=None):
        return kernel.kc.execute(source, allow_stdin=allow_stdin, stop_on_error=False)

    RunningKernel.execute_cell_input = execute
