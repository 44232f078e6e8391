# Every event is logged, then queued as JSON for the routes that read seda:alerts.

- route:
    id: event
    description: Logs an event and queues it for alerts, which no load waits for
    from:
      uri: "direct:event"
      steps:
        - choice:
            when:
              - expression: { simple: { expression: "${body.needsAttention}" } }
                steps:
                  - log: { logName: io.sluice.events, loggingLevel: WARN, message: "${body.feed} ${body.type}: ${body.message}" }
            otherwise:
              steps:
                - log: { logName: io.sluice.events, message: "${body.feed} ${body.type}: ${body.message}" }
        - setHeader: { name: SluiceEvent, expression: { simple: { expression: "${body.type}" } } }
        - setHeader: { name: SluiceFeed, expression: { simple: { expression: "${body.feed}" } } }
        - marshal: { json: { library: Jackson } }
        - to:
            uri: "seda:alerts"
            parameters: { discardIfNoConsumers: true, discardWhenFull: true, waitForTaskToComplete: Never }
