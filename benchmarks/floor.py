"""The students' code alone: forked from a warm parent, with no kernel, sandbox or gradebook.

Run in a course folder, this prints the seconds that it took, leaving out the warming up.
"""

import gc
import multiprocessing
import os
import time
from pathlib import Path

from autograder.run.launch import KERNEL_VARIABLES


def run_notebook(path: Path) -> None:
    import matplotlib.pyplot as plt

    from autograder.grading.cells import read_cells
    from autograder.run import figures

    figures.open_default_font()
    namespace: dict[str, object] = {}
    for cell in read_cells(path.read_bytes()):
        if cell.kind == "code":
            exec(cell.source, namespace)
    for number in plt.get_fignums():  # A notebook would have drawn it.
        figures.print_figure(plt.figure(number), **figures.USUAL_OPTIONS)


if __name__ == "__main__":
    os.environ.update(KERNEL_VARIABLES, MPLBACKEND="agg")
    from autograder.run.preload import preload

    preload()
    gc.freeze()
    start = time.perf_counter()
    with multiprocessing.get_context("fork").Pool(maxtasksperchild=1) as pool:
        pool.map(run_notebook, sorted(Path("submitted").rglob("*.ipynb")), chunksize=1)
    print(time.perf_counter() - start)
