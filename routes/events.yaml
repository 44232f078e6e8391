# Every event is logged, then queued as JSON: for the alerts of the configuration (alerts.yaml), and
# for a route of your own that reads seda:alerts.

- route:
    id: event
    description: Logs an event and queues it for alerts, which no load waits for
    from:
      uri: "direct:event"
      steps:
        - bean: { beanType: io.sluice.monitor.EventLog, method: log }
        - setHeader: { name: SluiceEvent, expression: { simple: { expression: "${body.type}" } } }
        - setHeader: { name: SluiceFeed, expression: { simple: { expression: "${body.feed}" } } }
        - marshal: { json: { library: Jackson } }
        - to:
            uri: "direct:configured-alerts"
            parameters: { failIfNoConsumers: false, block: false }
        - to:
            uri: "seda:alerts"
            parameters: { discardIfNoConsumers: true, discardWhenFull: true, waitForTaskToComplete: Never }
