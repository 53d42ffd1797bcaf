# All the work is in .ci, so that it can be run anywhere.
name: CI

on: push

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container:
      image: rust:1.95-bookworm
      options: --init --shm-size 1g
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 20 }
      - run: .ci/run

  release:
    if: github.ref_type == 'tag'
    needs: check
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 20 }
      # In a container the checkout is another user's.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/release
      - uses: actions/upload-artifact@v4
        with: { name: dist, path: target/dist }

  macos:
    needs: release
    runs-on: macos-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { name: dist, path: target/dist }
      - run: npm ci --prefix src/browser
      - run: cargo build --locked --release
      - run: .ci/archive aarch64-apple-darwin target/release/retrobgi
      - name: Attach the files
        working-directory: target/dist
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          shasum -a 256 retrobgi* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --notes-file ../../CHANGELOG.md ./*

  page:
    needs: release
    runs-on: ubuntu-latest
    environment: github-pages
    permissions:
      pages: write
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with: { name: dist }
      - run: mkdir site && cp retrobgi.html site/index.html
      - uses: actions/upload-pages-artifact@v3
        with: { path: site }
      - uses: actions/deploy-pages@v4
