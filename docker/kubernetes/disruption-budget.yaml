apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: pathfinder
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: pathfinder
