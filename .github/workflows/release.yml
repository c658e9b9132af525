# A tag such as v0.2.0 builds the binaries and the Debian package, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  binary:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64, container: "rust:1.95-bookworm" }
          - { os: ubuntu-24.04-arm, name: linux-arm64, container: "rust:1.95-bookworm" }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    # Debian 12's glibc is older than the runner's, so the binary runs on more servers.
    container: ${{ matrix.container }}
    env:
      PACKAGE: ventanilla-${{ github.ref_name }}-${{ matrix.name }}
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid ventanilla | sed 's/.*[#@]//')"
      - name: Build, and check that the binary runs
        run: |
          cargo install --locked --no-track --profile dist --path . --root installed
          installed/bin/ventanilla token create --role admin --database sqlite://check.db > /dev/null
          installed/bin/ventanilla verify --database sqlite://check.db
      - name: Pack
        run: |
          mkdir dist "$PACKAGE"
          cp -R installed/bin/* README.md LICENSE-* examples "$PACKAGE"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$PACKAGE.zip" "$PACKAGE"
          else
            tar -czf "dist/$PACKAGE.tar.gz" "$PACKAGE"
          fi
      - if: runner.os == 'Linux'
        run: packaging/build-deb dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/*

  publish:
    needs: binary
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Make a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum ventanilla* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes ventanilla* SHA256SUMS
