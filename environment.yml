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
  - charset-normalizer>=3.4.4
  - pillow>=10.3
  - psutil>=5.9
  - tqdm>=4.66
  - voila>=0.5.8,<0.6
  - pip
  - pip:
      - .
