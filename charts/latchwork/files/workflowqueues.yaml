# Generated from the models in latchwork.api by `make crds`.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: workflowqueues.latchwork.dev
spec:
  group: latchwork.dev
  scope: Namespaced
  names:
    kind: WorkflowQueue
    plural: workflowqueues
    singular: workflowqueue
    shortNames:
    - lwq
    categories:
    - latchwork
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - name: Concurrency
      type: integer
      jsonPath: .spec.concurrency
    - name: Active
      type: integer
      jsonPath: .status.active
    - name: Waiting
      type: integer
      jsonPath: .status.waiting
    - name: Message
      type: string
      jsonPath: .status.message
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    subresources:
      status: {}
    schema:
      openAPIV3Schema:
        type: object
        description: Limits on concurrency and rate that the actions and runs of a namespace share.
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
            description: The limits. Each may be edited at any time, and no edit takes a place away.
            properties:
              concurrency:
                maximum: 2147483647
                minimum: 1
                type: integer
                description: How many may hold a place at a time. No limit by default.
              rate:
                properties:
                  count:
                    description: How many may start in any span of per.
                    maximum: 100000
                    minimum: 1
                    type: integer
                  per:
                    description: The length of the span.
                    maxLength: 32
                    pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                    type: string
                required:
                - count
                - per
                type: object
                description: How often a run may begin or a call may be made. No limit by default.
              perKey:
                properties:
                  concurrency:
                    maximum: 2147483647
                    minimum: 1
                    type: integer
                    description: How many may hold a place at a time. No limit by default.
                  rate:
                    properties:
                      count:
                        description: How many may start in any span of per.
                        maximum: 100000
                        minimum: 1
                        type: integer
                      per:
                        description: The length of the span.
                        maxLength: 32
                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                        type: string
                    required:
                    - count
                    - per
                    type: object
                    description: How often a run may begin or a call may be made. No limit by default.
                type: object
                description: Limits for each key, beside those of the whole queue. All that give no key share one.
              paused:
                description: Give out no places. The holders go on.
                type: boolean
            type: object
            default: {}
          status:
            properties:
              active:
                type: integer
                description: How many hold a place.
              waiting:
                type: integer
                description: How many wait for one.
              message:
                type: string
                description: Why the waiters wait, or what is wrong.
              observedGeneration:
                type: integer
                description: The generation of the spec that this status describes.
              checkpoint:
                type: string
                description: The operator's own record of the starts that count towards a rate. Do not edit it.
            type: object
            description: What the operator reports about the WorkflowQueue.
            default:
              observedGeneration: -1
            x-kubernetes-map-type: atomic
