# For GitHub Actions. Any other CI needs only the same commands: laglab's exit status is 0 if
# every scenario passed.
name: laglab
on: [push, pull_request]

jobs:
  scenarios:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      # Put the package that laglab's `tools/dev package` makes in ci/, or fetch it here from
      # wherever your team keeps its tools.
      - run: apt-get update && apt-get install -y ./ci/laglab_*.deb
      - run: laglab run scenarios --junit laglab-run.xml
      # These two need expectations that hold on any network. Give them a folder of their own if
      # some scenarios count on exact timing.
      - run: laglab sweep scenarios --vary net=average,bad --junit laglab-sweep.xml
      - run: laglab explore scenarios --enumerate 1 --tries 2000 --junit laglab-explore.xml --out laglab-repro.yaml
      - uses: actions/upload-artifact@v4
        if: always()
        with: {name: laglab-results, path: laglab-*}
