# A tag such as v0.1.0 publishes a release. A run by hand builds the packages and publishes nothing.
name: Release

on:
  push:
    tags: ["v[0-9]+.*"]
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
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, binary: kg }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, binary: kg }
          - { runner: macos-15, target: aarch64-apple-darwin, binary: kg }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, binary: kg }
          - { runner: windows-2022, target: x86_64-pc-windows-msvc, binary: kg.exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      TARGET: ${{ matrix.target }}
      KG: target/${{ matrix.target }}/dist/${{ matrix.binary }}
    steps:
      - name: Keep line ends, since the hook and the demo are built into the binary
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - name: Build a static, profile-guided binary
        if: runner.os == 'Linux'
        run: .ci/linux-release
      - name: Build
        if: runner.os != 'Linux'
        run: cargo build --profile dist --locked --target "$TARGET"
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$("$KG" --version)" = "kg ${GITHUB_REF_NAME#v}"
      - name: Run it on a repository
        run: |
          sample="$RUNNER_TEMP/sample"
          cp -R fixtures/records-issues/repo "$sample"
          git -C "$sample" init --quiet
          git -C "$sample" add --all
          "$KG" -C "$sample" check
      - name: Pack
        run: |
          name="kg-$TARGET"
          mkdir -p "$name/completions" dist
          cp "$KG" LICENSE README.md "$name"
          for shell in bash zsh fish powershell; do
            "$KG" completions "$shell" > "$name/completions/kg.$shell"
          done
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$name.zip" "$name"
          else
            cp install.sh "$name"
            "$KG" man "$name/man"
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Build the wheel
        working-directory: packaging/python
        run: |
          pip install 'maturin>=1.9,<2'
          if [ "$RUNNER_OS" = Linux ]; then
            # Static, so that it needs nothing of the machine's C library.
            export RUSTFLAGS='-C target-feature=+crt-static'
            set -- --compatibility manylinux2014
          fi
          maturin build --profile dist --locked --target "$TARGET" --out ../../dist "$@"
      - name: Pack for npm
        run: |
          node packaging/npm/pack.mjs "$KG" dist
          # Every platform packs the same launcher, and one copy is enough.
          [ "$TARGET" = x86_64-unknown-linux-gnu ] || rm dist/kg-guard-[0-9]*.tgz
      - name: Pack the editor extension
        if: matrix.target == 'x86_64-unknown-linux-gnu'
        working-directory: packaging/vscode
        run: |
          npm ci --ignore-scripts
          npm run package -- --no-git-tag-version --out ../../dist "$(cargo pkgid | sed 's/.*[#@]//')"
      - uses: actions/upload-artifact@v7
        with:
          name: kg-${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Attach the archives, the packages and their checksums to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum kg[-_]* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes kg[-_]* SHA256SUMS
