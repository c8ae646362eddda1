"""A JupyterHub for one course on one Linux machine."""
