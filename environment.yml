# For conda, mamba and Binder. The same requirements as pyproject.toml, with its test tools.
name: cardlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - filelock>=3.13
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.8
  - numpy>=1.26
  - psutil>=5.9.5
  - tqdm>=4.66
  - pip
  - pip:
      - --editable .[test]
