# Needs a secret that names the database; see docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
  - disruption-budget.yaml
images:
  - name: pathfinder
    newName: registry.example.com/pathfinder
    newTag: 1.1.0
