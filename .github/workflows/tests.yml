name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, python: "3.11" }
          - { os: ubuntu-24.04, python: "3.14" }
          - { os: macos-latest, python: "3.13" }
          - { os: windows-latest, python: "3.12" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep the line ends as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}

      # The runner brings Chrome, Firefox and Node. With CI set, a missing program is a failure.
      - name: Lint, and test with every outside program
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq gnugo fonts-dejavu-core
          python start.py lint
          python start.py test
          python start.py test --sweeps

      # Without CI, a test skips if its browser, GNU Go or OpenSpiel is not found, and says so.
      - name: Test with what the runner has
        if: runner.os != 'Linux'
        run: |
          unset CI
          python start.py test
          python start.py test --sweeps
