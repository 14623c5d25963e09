# Fetches every Source of every report, to find pages that have changed or died.
name: raven-gate audit

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions: {}

concurrency:
  group: raven-gate-audit

jobs:
  audit:
    name: audit ${{ matrix.shard }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: gate
        uses: OWNER/raven-gate@v0.1.0
        with:
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
      - if: ${{ !cancelled() && steps.gate.outputs.json }}
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: raven-gate-${{ matrix.shard }}
          path: ${{ steps.gate.outputs.json }}
