# From files to parts and a manifest in S3.

- route:
    id: stage
    description: Uploads each part as it is compressed, then the manifest that lists them
    errorHandler: { noErrorHandler: {} }
    from:
      uri: "direct:stage"
      steps:
        - filter:
            description: Files that COPY reads as they are
            expression: { simple: { expression: "${body.settings.asIs} && ${body.unstaged}" } }
            steps:
              - bean: { ref: originals, method: inspect }
              - split:
                  expression: { method: { ref: originals, method: uploads } }
                  streaming: true
                  parallelProcessing: true
                  synchronous: true
                  stopOnException: true
                  aggregationStrategy: "#bean:manifests"
                  steps:
                    - to: { uri: "direct:upload" }
        - loop:
            description: Once, or again without the files that turned out bad
            doWhile: true
            expression: { simple: { expression: "${body.unstaged}" } }
            steps:
              - split:
                  expression: { method: { ref: parts, method: write } }
                  streaming: true
                  parallelProcessing: true
                  synchronous: true
                  stopOnException: true
                  aggregationStrategy: "#bean:manifests"
                  steps:
                    - to: { uri: "direct:upload" }
              - bean: { ref: parts, method: finish }
        - split:
            expression: { method: { ref: manifests, method: write } }
            stopOnException: true
            steps:
              - to: { uri: "direct:upload" }

- route:
    id: upload
    description: One PUT with a checksum; the scratch file goes once S3 has it
    errorHandler: { noErrorHandler: {} }
    from:
      uri: "direct:upload"
      steps:
        - setProperty: { name: upload, expression: { simple: { expression: "${body}" } } }
        - setHeader: { name: CamelAwsS3Key, expression: { simple: { expression: "${body.key}" } } }
        - setBody: { expression: { simple: { expression: "${body.file}" } } }
        # toD makes the endpoint at the first upload. It calls S3 as it starts, and S3 may be down.
        - toD:
            uri: "aws2-s3://{{staging.bucket}}"
            parameters: { amazonS3Client: "#s3", deleteAfterWrite: true }
