# Generated from the models in latchwork.api by `make crds`.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: workflowchunks.latchwork.dev
spec:
  group: latchwork.dev
  scope: Namespaced
  names:
    kind: WorkflowChunk
    plural: workflowchunks
    singular: workflowchunk
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        type: object
        description: Part of a value that is too large for a run's own object. Only the operator writes and removes these.
        required:
        - spec
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
            properties:
              name:
                type: string
                maxLength: 253
          spec:
            description: A piece of compressed JSON.
            properties:
              data:
                description: The piece, in Base64.
                type: string
            required:
            - data
            type: object
