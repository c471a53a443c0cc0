# From the project's folder: conda env create -f environment.yml
name: capture-tutorial
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - jupyterlab>=4.2,<5
  - ipywidgets>=8.1,<9
  - anywidget>=0.9.18
  - ipycanvas>=0.14.3,<0.15
  - numpy>=1.26
  - mistune>=3
  - nbval>=0.11 # to run the lessons as tests
  - ipython>=8.12
  - jinja2>=3.0.3
  - jupyter_server>=2.4,<3
  - nbformat>=5.7
  - tornado>=6.2
  - traitlets>=5.6,<6
  - pillow>=10.3
  - psutil>=5.9
  - tqdm>=4.66
  - voila>=0.5.8,<0.6
  - pip
  - pip:
      - . # with chardet and the fonts
