# Generated from the models in latchwork.api by `make crds`.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: workflowsignals.latchwork.dev
spec:
  group: latchwork.dev
  scope: Namespaced
  names:
    kind: WorkflowSignal
    plural: workflowsignals
    singular: workflowsignal
    shortNames:
    - lwsig
    categories:
    - latchwork
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - name: Workflow
      type: string
      jsonPath: .spec.workflowName
    - name: Signal
      type: string
      jsonPath: .spec.name
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    selectableFields:
    - jsonPath: .spec.workflowName
    schema:
      openAPIV3Schema:
        type: object
        description: One message to a run, such as an approval. It is used once, and is deleted with its run.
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
                maxLength: 63
          spec:
            description: One message to a run. It cannot be changed.
            properties:
              workflowName:
                description: The run that it is for. It may not exist yet.
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                type: string
              name:
                description: What a step waits for, such as approved or rejected.
                maxLength: 253
                minLength: 1
                type: string
              data:
                type: object
                x-kubernetes-map-type: atomic
                x-kubernetes-preserve-unknown-fields: true
                description: What it says. Its public keys are stored in the run's state.
              step:
                maxLength: 1024
                minLength: 1
                type: string
                description: Only the step of this name may take it.
              by:
                maxLength: 1024
                minLength: 1
                type: string
                description: Who sent it. Admission checks that this is the user name of its creator.
              workflowId:
                maxLength: 1024
                minLength: 1
                type: string
                description: Only the run with this ID may take it. The CLI, the SDK and the page fill it in.
              visit:
                maxLength: 1024
                minLength: 1
                type: string
                description: Only this visit of a step may take it. The CLI, the SDK and the page fill it in.
            required:
            - workflowName
            - name
            type: object
