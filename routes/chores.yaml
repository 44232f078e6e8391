# What runs beside the loads. None of it queries the warehouse while the service is idle.

- route:
    id: sweep-timer
    from:
      uri: "timer:sweep"
      parameters: { period: "{{service.sweepEvery}}", delay: 3000 }
      steps:
        - to: { uri: "direct:sweep" }

- route:
    id: sweep
    description: Removes what crashes left behind, expires archives, and finds files that grew late
    from:
      uri: "direct:sweep"
      steps:
        - bean: { ref: sweep, method: scratch }
        - bean: { ref: sweep, method: staging }
        - bean: { ref: sweep, method: sources }

- route:
    id: watchdog
    description: Looks for late feeds, and for stalled instances that hold a gate
    from:
      uri: "timer:watchdog"
      parameters: { period: 1000 }
      steps:
        - bean: { ref: lateness, method: check }
        - bean: { ref: gates, method: endIdleHolders }

- route:
    id: deliver
    description: Takes a file from a route of your own, and stores it in a feed's source
    errorHandler: { noErrorHandler: {} }
    from:
      uri: "direct:deliver"
      steps:
        - bean: { ref: feeds, method: deliver }
