name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
env:
  MAVEN_ARGS: --batch-mode --no-transfer-progress
jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - run: mvn wrapper:wrapper -Dmaven=3.10.3
      - run: ./mvnw verify
      - name: Run the demo from the package
        run: |
          mkdir "$RUNNER_TEMP/sluice"
          tar -xzf target/sluice-*.tar.gz -C "$RUNNER_TEMP/sluice" --strip-components=1
          chmod -R a-w "$RUNNER_TEMP/sluice"
          cd /
          "$RUNNER_TEMP/sluice/bin/sluice" demo --once

  containers:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - run: mvn wrapper:wrapper -Dmaven=3.10.3
      - run: docker compose -f docker/compose.yaml config --quiet
      - run: docker build -f docker/Dockerfile -t sluice .
      - run: docker build -f docker/Dockerfile -t sluice-demo --target demo .
      - run: ./mvnw -Dquick -Dcontainers -Dtest='*ContainerTest' test
