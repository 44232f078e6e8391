# The way of a batch, from the files that wait to the ledger and the archive.
# A step that throws ends the attempt in failed.yaml; the files stay, so the next attempt finds them.

- routeTemplate:
    id: drain
    description: Asks, ten times a second, whether a feed has a batch to load
    parameters:
      - name: feed
    from:
      uri: "scheduler:drain-{{feed}}"
      parameters: { delay: 100, initialDelay: 0 }
      steps:
        - setBody: { expression: { constant: { expression: "{{feed}}" } } }
        - bean: { ref: feeds, method: named }
        - to: { uri: "direct:drain" }

- route:
    id: drain
    description: Takes a feed's next batch, when it is due
    errorHandler:
      deadLetterChannel:
        deadLetterUri: "direct:failed"
        redeliveryPolicy: { logHandled: false, logExhausted: false }
    from:
      uri: "direct:drain"
      steps:
        - setProperty: { name: feed, expression: { simple: { expression: "${body}" } } }
        - filter:
            expression: { method: { ref: batches, method: timeToLook } }
            steps:
              - bean: { ref: batches, method: next }
              - filter:
                  expression: { simple: { expression: "${body} != null" } }
                  steps:
                    - to: { uri: "direct:load" }

- route:
    id: load
    description: Loads one batch, then moves its files
    errorHandler: { noErrorHandler: {} }
    from:
      uri: "direct:load"
      steps:
        - bean: { ref: admission, method: admit }
        - bean: { ref: history, method: consult }
        - filter:
            description: Unless the ledger has settled the batch already
            expression: { simple: { expression: "${body.recalled} == false" } }
            steps:
              - bean: { ref: parts, method: describeTable }
              - bean: { ref: batches, method: cut }
              - to: { uri: "direct:stage" }
              - bean: { ref: transaction, method: commit }
        # Files move only after the ledger says where they belong.
        - bean: { ref: outbox, method: archive }
        - to: { uri: "direct:dead-letter" }
        - bean: { ref: afterCommit, method: countPartsRead }
        - bean: { ref: stagedFolders, method: unstage }
        - bean: { ref: afterCommit, method: runStatements }
        - bean: { ref: events, method: finished }
