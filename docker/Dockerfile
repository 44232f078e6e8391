# From the repository's root:
#   docker build -f docker/Dockerfile -t sluice .
#   docker build -f docker/Dockerfile -t sluice-demo --target demo .

FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /src
COPY . .
RUN mvn --batch-mode --no-transfer-progress -Dquick -Pdistribution -Dmaven.test.skip package \
 && mkdir /sluice \
 && tar -xzf target/sluice-*.tar.gz -C /sluice --strip-components=1 \
 && mv /sluice/lib/sandbox /sandbox

FROM eclipse-temurin:25-jre AS base
RUN groupadd --gid 10001 sluice \
 && useradd --uid 10001 --gid sluice --no-create-home --home-dir /nonexistent sluice \
 && install -d -o sluice -g sluice /data
COPY --from=build /sluice /opt/sluice
# The rest of the container's memory is for zstd, classes and threads.
ENV JAVA_OPTS=-XX:MaxRAMPercentage=60 \
    PATH=/opt/sluice/bin:$PATH
WORKDIR /data
USER 10001:10001
EXPOSE 8080
# The launcher ends in exec, so SIGTERM reaches Java.
ENTRYPOINT ["/opt/sluice/bin/sluice"]

FROM base AS demo
COPY --from=build /sandbox /opt/sluice/lib/sandbox
CMD ["demo", "--host", "0.0.0.0", "--port", "8080"]

FROM base AS production
CMD ["run"]
