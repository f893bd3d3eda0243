# Headless, so that a client sees every replica and balances its calls over them. A cluster IP
# would send all of a client's calls to one pod.
apiVersion: v1
kind: Service
metadata:
  name: pathfinder
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: pathfinder
  ports:
    - name: grpc
      port: 50051
      appProtocol: kubernetes.io/h2c
