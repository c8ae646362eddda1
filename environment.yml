# The instructor's environment. In this folder: conda env create --file environment.yml
name: heldout
channels:
  - conda-forge
dependencies:
  - python>=3.15
  - pip
  # Grades depend on the libraries' versions, and conda-forge's builds trail the ones that we pin.
  - pip:
      - --constraint requirements.lock
      - .
