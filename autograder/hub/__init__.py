"""A JupyterHub for one course on one Linux machine, and the checks of `heldout doctor`."""
