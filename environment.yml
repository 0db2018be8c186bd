# For conda, mamba and Binder. The same requirements as pyproject.toml, with its test tools.
name: cardlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14  # Binder reads only an exact version, and otherwise starts from 3.10.
  - chardet>=7.4.3
  - filelock>=3.13.1
  - ipython>=8.18.1
  - ipywidgets>=8.1.5
  - jinja2>=3.1.4
  - jupyter_client>=8.6.3
  - jupyter_server>=2.14.2
  - jupyterlab>=4.2.7
  - markupsafe>=2.1.5
  - matplotlib-base>=3.8.4
  - nbformat>=5.10.4
  - nbval>=0.11
  - numpy>=1.26.4
  - pillow>=10.3
  - psutil>=5.9.8
  - pytest>=8.3.3
  - pyyaml>=6.0.1
  - pyzmq>=25.1.2
  - tqdm>=4.66.3
  - traitlets>=5.14.3
  - pip
  - pip:
      - -e .[test]
