apiVersion: apps/v1
kind: Deployment
metadata:
  name: pathfinder
spec:
  replicas: 3
  # An old pod goes only once the cluster's DNS caches, of up to 30 s, all list its replacement.
  minReadySeconds: 30
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: pathfinder
  template:
    metadata:
      labels:
        app.kubernetes.io/name: pathfinder
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      automountServiceAccountToken: false
      # The variables that Kubernetes makes for services would start with PATHFINDER_, like flags.
      enableServiceLinks: false
      # Longer than the drain delay and the grace period together.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: pathfinder
      containers:
        - name: server
          image: pathfinder
          env:
            - name: PATHFINDER_STORE
              valueFrom:
                secretKeyRef:
                  name: pathfinder
                  key: store
            # Keeps answering while clients learn that the pod is going.
            - name: PATHFINDER_DRAIN_DELAY
              value: 5s
            - name: PATHFINDER_METRICS_LISTEN
              value: 0.0.0.0:9090
            - name: PATHFINDER_LOG_FORMAT
              value: json
          ports:
            - name: grpc
              containerPort: 50051
            - name: metrics
              containerPort: 9090
          startupProbe:
            grpc:
              port: 50051
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            grpc:
              port: 50051
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            grpc:
              port: 50051
            periodSeconds: 10
            timeoutSeconds: 5
          # The server sizes its workers and its cache from these limits.
          resources:
            requests:
              cpu: "2"
              memory: 2Gi
            limits:
              cpu: "2"
              memory: 2Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop:
                - ALL
