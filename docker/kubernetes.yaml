# An example to copy. Change the image, the role, the URLs and the feeds, then:
#   kubectl create secret generic sluice --from-file=redshift-password --from-file=web-password
#   kubectl apply -f docker/kubernetes.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: sluice
  annotations:
    eks.amazonaws.com/role-arn: arn:aws:iam::123456789012:role/sluice
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: sluice
data:
  sluice.yaml: |
    warehouse:
      url: jdbc:redshift://example.abc123.us-east-1.redshift.amazonaws.com:5439/dev
      user: loader
      password: "{{file:/run/secrets/sluice/redshift-password}}"
      iamRole: default
    staging:
      url: s3://my-bucket/sluice/
    aws:
      region: us-east-1
    web:
      host: 0.0.0.0
      password: "{{file:/run/secrets/sluice/web-password}}"
    feeds:
      orders:
        from: s3://my-bucket/incoming/orders/
        table: sales.orders
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: sluice
spec:
  # A second pod, as during a rollout, may repeat work but cannot load a file twice.
  replicas: 1
  selector:
    matchLabels: { app: sluice }
  template:
    metadata:
      labels: { app: sluice }
    spec:
      serviceAccountName: sluice
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: sluice
          image: sluice:0.1.0
          args: [run, --json]
          ports:
            - { name: web, containerPort: 8080 }
          startupProbe:
            httpGet: { path: /health/live, port: web }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /health/live, port: web }
            periodSeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /health/ready, port: web }
            timeoutSeconds: 5
          resources:
            requests: { cpu: "2", memory: 1Gi }
            limits: { memory: 1Gi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: config, mountPath: /opt/sluice/config, readOnly: true }
            - { name: secrets, mountPath: /run/secrets/sluice, readOnly: true }
            - { name: scratch, mountPath: /tmp }
      volumes:
        - { name: config, configMap: { name: sluice } }
        - { name: secrets, secret: { secretName: sluice, defaultMode: 288 } } # 0440
        - { name: scratch, emptyDir: {} }
