# For GitHub Actions. Any other CI needs only the same two commands: laglab's exit status is 0 if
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
      - run: laglab run scenarios --junit laglab-results.xml
      - uses: actions/upload-artifact@v4
        if: always()
        with: {name: laglab-results, path: laglab-results.xml}
