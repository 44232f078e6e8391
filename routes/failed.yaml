# What happens to an attempt that fails, and to a file that is refused.

- route:
    id: failed
    description: A bad file is refused by the next batch; an outage or a block backs the feed off
    errorHandler: { noErrorHandler: {} }
    from:
      uri: "direct:failed"
      steps:
        - bean: { ref: failed, method: sort }
        - setBody: { expression: { simple: { expression: "${exchangeProperty.load}" } } }
        - filter:
            expression: { simple: { expression: "${body} != null" } }
            steps:
              - bean: { ref: stagedFolders, method: abandon }

- route:
    id: dead-letter
    description: Moves refused files to their reports, once the ledger has the refusal
    errorHandler: { noErrorHandler: {} }
    from:
      uri: "direct:dead-letter"
      steps:
        - bean: { ref: outbox, method: bury }
