name: Package
on:
  push: { tags: ['v*'] }
  workflow_dispatch:
permissions: { contents: read }
jobs:
  package:
    strategy:
      fail-fast: false
      matrix: { os: [ubuntu-latest, macos-latest, windows-latest] }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24 }
      - run: npm run -s lobatto -- devices
      - run: npm run package
      - run: npm pack --pack-destination dist
        if: runner.os == 'Linux'
      - uses: actions/upload-artifact@v4
        with:
          name: lobatto-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/Lobatto-*
            dist/lobatto-*.tgz
