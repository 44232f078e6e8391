# Each feed gets the route watch-FEED from one of these templates. A poll lists the source and
# downloads nothing. The bean watch-FEED points the consumer at the feed's folder and logs in, so
# no path or password is ever part of a URI.

- routeTemplate:
    id: watch-directory
    parameters:
      - name: feed
      - name: pollMillis
    route:
      description: Claim the files in a directory that are finished
      from:
        uri: "file:{{feed}}"
        parameters:
          pollStrategy: "#bean:watch-{{feed}}"
          initialDelay: 0
          delay: "{{pollMillis}}"
          autoCreate: false
          # The filter chooses the folders to enter and notes each file. Markers, groups and order
          # need the whole listing, so the steps run once, on the message that ends the poll.
          filter: "#bean:watch-{{feed}}"
          recursive: true
          includeHiddenDirs: true
          jailStartingDirectory: false # The filter follows no link at all.
          sendEmptyMessageWhenIdle: true
          exceptionHandler: "#bean:watch-{{feed}}"
        steps:
          - bean:
              ref: "watch-{{feed}}"
              method: findFinished
          - bean:
              ref: "watch-{{feed}}"
              method: claim

- routeTemplate:
    id: watch-sftp
    parameters:
      - name: feed
      - name: pollMillis
    route:
      description: Claim the files on an SFTP server that are finished
      from:
        uri: "sftp://sluice.invalid/{{feed}}"
        parameters:
          pollStrategy: "#bean:watch-{{feed}}"
          initialDelay: 0
          delay: "{{pollMillis}}"
          autoCreate: false
          download: false
          stepwise: false
          throwExceptionOnConnectFailed: true
          maximumReconnectAttempts: 0
          jschLoggingLevel: "OFF"
          filter: "#bean:watch-{{feed}}"
          recursive: true
          jailStartingDirectory: false
          sendEmptyMessageWhenIdle: true
          exceptionHandler: "#bean:watch-{{feed}}"
        steps:
          - bean:
              ref: "watch-{{feed}}"
              method: findFinished
          - bean:
              ref: "watch-{{feed}}"
              method: claim

# The aws2-s3 consumer sends a GET for every object that it lists, on every poll, so a scheduler
# drives the listing instead. Nothing in S3 is moved: a claim is only remembered.
- routeTemplate:
    id: watch-s3
    parameters:
      - name: feed
      - name: pollMillis
    route:
      description: Queue the objects under an S3 prefix that are finished
      from:
        uri: "scheduler:watch-{{feed}}"
        parameters:
          pollStrategy: "#bean:watch-{{feed}}"
          initialDelay: 0
          delay: "{{pollMillis}}"
          synchronous: true
        steps:
          - bean:
              ref: "watch-{{feed}}"
              method: list
          - bean:
              ref: "watch-{{feed}}"
              method: findFinished
          - bean:
              ref: "watch-{{feed}}"
              method: claim
