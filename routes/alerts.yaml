# The alerts of the configuration. Each gets the route alert-NAME, with a queue and a thread of its
# own, so one that is slow holds up no load and no other alert.

- routeTemplate:
    id: configured-alerts
    route:
      description: Queues an event for each alert that wants its type
      from:
        uri: "direct:configured-alerts"
        steps:
          - recipientList:
              expression: { method: { ref: alerts, method: queuesFor } }

- routeTemplate:
    id: alert
    parameters:
      - name: name
      - name: retries
    route:
      description: Sends one alert's events in order, and tries again when that fails
      errorHandler:
        deadLetterChannel:
          deadLetterUri: "bean:alert-{{name}}?method=giveUp"
          redeliveryPolicy:
            maximumRedeliveries: "{{retries}}"
            redeliveryDelay: 1000
            useExponentialBackOff: true
            maximumRedeliveryDelay: 60000
            allowRedeliveryWhileStopping: false
      from:
        uri: "seda:alert-{{name}}"
        parameters: { pollTimeout: 100 }
        steps:
          # The bean knows the endpoint. Its URI may be a secret, so no route holds it.
          - bean: { ref: "alert-{{name}}", method: send }
