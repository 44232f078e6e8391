# The transaction. Keep noErrorHandler on both routes: a handler here would commit half a load.

- route:
    id: commit
    description: Gate, COPY, reconcile, apply and ledger, all or nothing
    errorHandler: { noErrorHandler: {} }
    from:
      uri: "direct:commit"
      steps:
        - transacted: {}
        # First, so that the transaction sees all that the gate's last holder committed.
        - bean: { ref: gates, method: lock }
        - to: { uri: "direct:execute" }
        - bean: { ref: recheck, method: ledgerAndTable }
        # Under the gate, so that an instance that has been overtaken leaves the winner's reports alone.
        - bean: { ref: outbox, method: storeReports }
        - bean: { ref: transaction, method: writeScript }
        - bean: { ref: recheck, method: alterTable }
        - setBody: { expression: { simple: { expression: "${body.script.open}" } } }
        - to: { uri: "direct:execute" }
        - setBody: { expression: { simple: { expression: "${body.script.copy}" } } }
        - to: { uri: "direct:execute" }
        - bean: { ref: transaction, method: balance }
        - bean: { ref: recheck, method: columns }
        - setBody: { expression: { simple: { expression: "${body.script.apply}" } } }
        - to: { uri: "direct:execute" }
        - bean: { ref: recheck, method: files }
        # Last, and in this transaction: after a crash, these rows are the only proof of the load.
        - bean: { ref: transaction, method: ledgerRows }
        - to: { uri: "direct:execute" }

- route:
    id: execute
    description: Runs statements in order and reconciles the count of each
    errorHandler: { noErrorHandler: {} }
    from:
      uri: "direct:execute"
      steps:
        - split:
            expression: { simple: { expression: "${body}" } }
            stopOnException: true
            steps:
              - setProperty: { name: statement, expression: { simple: { expression: "${body}" } } }
              - setBody: { expression: { simple: { expression: "${body.text}" } } }
              - to:
                  uri: "sql:statement"
                  # With these, a # or a :? in a file's name stays text.
                  parameters:
                    dataSource: "#warehouse"
                    useMessageBodyForSql: true
                    allowNamedParameters: false
                    usePlaceholder: false
              - bean: { ref: transaction, method: reconcile }
        - setBody: { expression: { simple: { expression: "${exchangeProperty.load}" } } }
