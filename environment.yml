# The instructor's environment. In this folder: conda env create --file environment.yml
name: heldout
channels:
  - conda-forge
dependencies:
  - python>=3.11
  # Grades depend on these three, so they are held to a minor version, as in pyproject.toml.
  - scikit-learn=1.9
  - numpy=2.4
  - pandas=3.0
  - matplotlib-base
  - jupyterlab
  - nbgrader=0.9
  - pip
  - pip:
      - .
