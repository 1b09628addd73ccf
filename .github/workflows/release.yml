name: release

# Builds the command and the wheel for each platform, runs both, and keeps them as artifacts. It publishes nothing.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, platform: linux-x86_64 }
          - { os: ubuntu-24.04-arm, platform: linux-aarch64 }
          - { os: macos-latest, platform: macos-arm64 }
          - { os: windows-latest, platform: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup update stable && rustup default stable
      - name: Build and run the command
        run: |
          cargo build --release --locked
          target/release/slidewise solve "0 8 6/2 7 5/1 3 4" --json | grep '"cost":24,'
          # An artifact loses its files' permissions, and an archive inside it keeps them.
          tar -czf slidewise.tar.gz -C target/release slidewise${{ matrix.suffix }}
      - uses: actions/upload-artifact@v7
        with:
          name: slidewise-${{ matrix.platform }}
          path: slidewise.tar.gz
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist --target-dir target/wheel
          manylinux: auto
      - name: Install and run the wheel
        run: |
          python -m pip install dist/*.whl
          python -c 'import slidewise; assert slidewise.solve("0 8 6/2 7 5/1 3 4").cost == 24'
          slidewise hop EWBWBWB
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.platform }}
          path: dist/*.whl

  source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && cargo package --locked
      - run: pipx run maturin sdist --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: source
          path: |
            dist/*.tar.gz
            target/package/*.crate
