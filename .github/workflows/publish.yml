# A push to main publishes the site to GitHub Pages. A tag makes a release with the desktop
# binaries, which have the site in them, and the single HTML file.
name: Publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  site:
    runs-on: ubuntu-24.04
    # The same Debian, and so the same C toolchain, as tests/run.
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: web/build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site
      - uses: actions/upload-artifact@v4
        with:
          name: release-browser
          path: target/lianlian.html
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: target/site

  pages:
    if: github.ref == 'refs/heads/main'
    needs: site
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  desktop:
    if: github.ref_type == 'tag'
    needs: site
    strategy:
      matrix:
        include:
          # A binary needs the glibc that it was built with or a later one, so it is built in an older system.
          - { runner: ubuntu-24.04, container: "ubuntu:22.04", name: linux-x86_64, binary: lianlian }
          - { runner: macos-latest, name: macos-arm64, binary: lianlian }
          - { runner: windows-latest, name: windows-x86_64, binary: lianlian.exe }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      # Without this the .exe needs VCRUNTIME140.dll, which Windows does not come with.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust and a C compiler
        if: matrix.container
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends build-essential ca-certificates curl
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - run: rustup update stable
      - uses: actions/download-artifact@v4
        with:
          name: site
          path: site
      - run: cargo build --release --locked
        env:
          LIANLIAN_SITE: site
      - run: target/release/${{ matrix.binary }} verify tests/data/corpus
      - run: tar -czf lianlian-${{ matrix.name }}.tar.gz LICENSE -C target/release ${{ matrix.binary }}
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.name }}
          path: lianlian-${{ matrix.name }}.tar.gz

  release:
    if: github.ref_type == 'tag'
    needs: [site, desktop]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes lianlian*
        env:
          GH_TOKEN: ${{ github.token }}
