# Generated from the models in latchwork.api by `make crds`.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: workflowtriggers.latchwork.dev
spec:
  group: latchwork.dev
  scope: Namespaced
  names:
    kind: WorkflowTrigger
    plural: workflowtriggers
    singular: workflowtrigger
    shortNames:
    - lwtr
    categories:
    - latchwork
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - name: Last
      type: string
      jsonPath: .status.lastRun
    - name: Pending
      type: integer
      jsonPath: .status.pending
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
        description: Creates one Workflow each time that a matching run of its namespace ends.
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
            description: What to run after which runs. An edit never applies to an ending that has been dealt with.
            properties:
              after:
                description: The runs of this namespace to follow.
                properties:
                  selector:
                    properties:
                      matchLabels:
                        maxProperties: 64
                        type: object
                        description: Labels that a run must have.
                        additionalProperties:
                          maxLength: 63
                          pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                          type: string
                      matchExpressions:
                        maxItems: 64
                        type: array
                        description: Requirements that its labels must meet.
                        items:
                          properties:
                            key:
                              description: The label.
                              maxLength: 317
                              pattern: ^([-a-z0-9.]+/)?[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
                              type: string
                            operator:
                              description: How it relates to the values.
                              enum:
                              - In
                              - NotIn
                              - Exists
                              - DoesNotExist
                              type: string
                            values:
                              maxItems: 256
                              type: array
                              description: For In and NotIn.
                              items:
                                maxLength: 63
                                pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                type: string
                          required:
                          - key
                          - operator
                          type: object
                    type: object
                    description: The labels that the ended run must have. An empty selector matches every run of the namespace.
                  templateName:
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    type: string
                    description: The WorkflowTemplate that the ended run must have run.
                  phases:
                    description: 'The phases that it may have ended in. Default: ["Completed"].'
                    maxItems: 3
                    minItems: 1
                    type: array
                    items:
                      enum:
                      - Completed
                      - Failed
                      - Cancelled
                      type: string
                type: object
              when:
                maxLength: 4096
                minLength: 1
                type: string
                description: CEL over the ended run's public state. An ending for which it is false starts nothing.
              resultKey:
                maxLength: 253
                minLength: 1
                type: string
                description: The key under which the new run gets the ended run's public state. Without it, the new run gets
                  none.
              suspend:
                description: Start no runs. Endings are skipped, and are not made up for later.
                type: boolean
              workflow:
                properties:
                  metadata:
                    properties:
                      labels:
                        type: object
                        description: Labels for each run.
                        additionalProperties:
                          maxLength: 63
                          pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                          type: string
                    type: object
                    description: What each run is labelled with, beside latchwork.dev/trigger.
                  spec:
                    description: 'The spec of each run. Its state also gets _trigger: the ended run''s name, phase, reason
                      and message.'
                    properties:
                      inputs:
                        maxProperties: 256
                        type: object
                        description: The keys that the input must have, with their types and defaults. Other keys pass.
                        additionalProperties:
                          description: One key of the state that a run starts with.
                          properties:
                            type:
                              enum:
                              - string
                              - integer
                              - number
                              - boolean
                              - array
                              - object
                              type: string
                              description: Its JSON type. Any by default.
                            default:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                              description: Its value if none is given. An input without a default is required.
                            enum:
                              maxItems: 256
                              minItems: 1
                              type: array
                              description: The values that it may have.
                              items:
                                nullable: true
                                x-kubernetes-preserve-unknown-fields: true
                            description:
                              maxLength: 1024
                              type: string
                              description: What it is for.
                          type: object
                      blocks:
                        maxItems: 32
                        type: array
                        description: Named lists of steps, for a step's block or a forEach's. They may use each other, but
                          not in a circle.
                        items:
                          description: A list of steps that runs inside the run that uses it.
                          properties:
                            name:
                              description: What a step's or a forEach's block names.
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              type: string
                            steps:
                              description: Its steps. They count towards the 256 of the definition.
                              maxItems: 256
                              minItems: 1
                              type: array
                              items:
                                properties:
                                  function:
                                    maxLength: 253
                                    pattern: ^[A-Za-z0-9][A-Za-z0-9._-]*$
                                    type: string
                                    description: Runs a workflow written as code on the worker, logging each of its calls.
                                      Its output is merged into the state.
                                  set:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    x-kubernetes-preserve-unknown-fields: true
                                    description: Merges literal values into the state.
                                  fail:
                                    maxLength: 1024
                                    type: string
                                    description: Fails the run with this message.
                                  compute:
                                    maxProperties: 256
                                    type: object
                                    description: Merges the values of CEL expressions over state.
                                    additionalProperties:
                                      maxLength: 4096
                                      minLength: 1
                                      type: string
                                  delay:
                                    maxLength: 32
                                    pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                    type: string
                                    description: Parks for this long.
                                  parallel:
                                    maxItems: 256
                                    minItems: 1
                                    type: array
                                    description: Runs these actions at once, and merges their outputs in list order.
                                    items:
                                      properties:
                                        handler:
                                          maxLength: 253
                                          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]*$
                                          type: string
                                          description: The handler to call on the worker. Its output is merged into the state.
                                        job:
                                          properties:
                                            metadata:
                                              properties:
                                                labels:
                                                  maxProperties: 64
                                                  type: object
                                                  description: Labels, such as a queue's name.
                                                  additionalProperties:
                                                    maxLength: 63
                                                    pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                                    type: string
                                                annotations:
                                                  maxProperties: 64
                                                  type: object
                                                  description: Annotations.
                                                  additionalProperties:
                                                    type: string
                                              type: object
                                              description: Labels and annotations for the Job and its pod.
                                            container:
                                              type: object
                                              x-kubernetes-map-type: atomic
                                              x-kubernetes-preserve-unknown-fields: true
                                              description: Fields of a Container, such as image, command and resources. It
                                                finds its input in $LATCHWORK_INPUT.
                                            pod:
                                              type: object
                                              x-kubernetes-map-type: atomic
                                              x-kubernetes-preserve-unknown-fields: true
                                              description: Fields of a PodSpec, such as volumes or nodeSelector. It gets no
                                                service-account token unless it asks for one.
                                            script:
                                              maxLength: 131072
                                              minLength: 1
                                              type: string
                                              description: Text that the container gets as a file, and runs with its command
                                                (sh by default). Nothing is substituted.
                                            imageTag:
                                              maxLength: 4096
                                              minLength: 1
                                              type: string
                                              description: A CEL expression whose value replaces the image's tag or digest.
                                            vars:
                                              maxProperties: 256
                                              type: object
                                              description: Environment variables, each the value of a CEL expression over
                                                state, item, index and run.
                                              additionalProperties:
                                                maxLength: 4096
                                                minLength: 1
                                                type: string
                                            output:
                                              description: 'An object in the file $LATCHWORK_OUTPUT (4 KB at most) or its
                                                last line (1 MiB), or its log as text (1 MiB). Default: File.'
                                              enum:
                                              - File
                                              - LastLine
                                              - Text
                                              type: string
                                          type: object
                                          description: A container to run as a Kubernetes Job, one for each attempt. Its output
                                            is merged into the state.
                                        worker:
                                          maxLength: 63
                                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                          type: string
                                          description: The Service that serves this handler, if it is not the definition's.
                                        args:
                                          type: object
                                          x-kubernetes-map-type: atomic
                                          x-kubernetes-preserve-unknown-fields: true
                                          description: Literal values for the action, sent beside the state.
                                        keys:
                                          maxItems: 1024
                                          type: array
                                          description: Send only these state keys.
                                          items:
                                            maxLength: 253
                                            minLength: 1
                                            type: string
                                        resultKey:
                                          maxLength: 253
                                          minLength: 1
                                          type: string
                                          description: Store the output under this key, and not at the top level of the state.
                                        retry:
                                          properties:
                                            attempts:
                                              description: 'How often to try, the first time included. Default: 3.'
                                              minimum: 1
                                              type: integer
                                            backoff:
                                              description: 'The pause before the second attempt. It doubles for each later
                                                one. Default: 1s.'
                                              maxLength: 32
                                              pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                              type: string
                                            maxBackoff:
                                              maxLength: 32
                                              pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                              type: string
                                              description: The longest pause. By default 5m or backoff, whichever is longer.
                                                Up to 10% of jitter is added to any pause.
                                          type: object
                                          description: Overrides the definition's retry policy, field by field.
                                        timeout:
                                          maxLength: 32
                                          pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                          type: string
                                          description: For each attempt, from when a worker takes the call or the pod is scheduled.
                                            1h for a handler, none for a job.
                                        heartbeatTimeout:
                                          maxLength: 32
                                          pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                          type: string
                                          description: An attempt of a handler that neither reports progress nor saves for
                                            this long is over, as at its timeout.
                                        queueTimeout:
                                          description: 'How long an attempt may wait for a worker to take the call, or for
                                            its pod to be scheduled. Default: 24h.'
                                          maxLength: 32
                                          pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                          type: string
                                        queue:
                                          properties:
                                            name:
                                              description: The WorkflowQueue in this namespace. One that does not exist is
                                                waited for.
                                              maxLength: 63
                                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                              type: string
                                            key:
                                              maxLength: 4096
                                              minLength: 1
                                              type: string
                                              description: 'A CEL expression over state that gives a string, an integer or
                                                a boolean: the key for the queue''s perKey.'
                                            priority:
                                              description: 'Higher goes first. Among equals, the earlier arrival does. Default:
                                                0.'
                                              maximum: 2147483647
                                              minimum: -2147483647
                                              type: integer
                                          required:
                                          - name
                                          type: object
                                          description: A WorkflowQueue in which each attempt holds a place. Waiting there
                                            counts only for a queueTimeout that is set.
                                      type: object
                                  block:
                                    maxLength: 63
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                    type: string
                                    description: Runs a block's steps inside this run. Its output is the public keys that
                                      they wrote.
                                  repeat:
                                    properties:
                                      backTo:
                                        description: The earlier step to go back to.
                                        maxLength: 63
                                        minLength: 1
                                        type: string
                                      until:
                                        description: A CEL expression over state. Once it is true, the run goes on.
                                        maxLength: 4096
                                        minLength: 1
                                        type: string
                                      maxIterations:
                                        description: 'How often it may go back. One more time is LimitExceeded. Default: 100.'
                                        minimum: 0
                                        type: integer
                                    required:
                                    - backTo
                                    - until
                                    type: object
                                    description: Goes back to an earlier step until an expression is true.
                                  forEach:
                                    properties:
                                      mode:
                                        enum:
                                        - All
                                        - Any
                                        - Quorum
                                        type: string
                                        description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                      quorum:
                                        maxLength: 16
                                        minimum: 1
                                        pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                        x-kubernetes-int-or-string: true
                                        description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                          up.'
                                      gracePeriod:
                                        description: 'Once the outcome is decided, how much longer to wait for the rest to
                                          finish. Default: 0s.'
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                      handler:
                                        maxLength: 253
                                        pattern: ^[A-Za-z0-9][A-Za-z0-9._-]*$
                                        type: string
                                        description: The handler to call on the worker. Its output is merged into the state.
                                      job:
                                        properties:
                                          metadata:
                                            properties:
                                              labels:
                                                maxProperties: 64
                                                type: object
                                                description: Labels, such as a queue's name.
                                                additionalProperties:
                                                  maxLength: 63
                                                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                                  type: string
                                              annotations:
                                                maxProperties: 64
                                                type: object
                                                description: Annotations.
                                                additionalProperties:
                                                  type: string
                                            type: object
                                            description: Labels and annotations for the Job and its pod.
                                          container:
                                            type: object
                                            x-kubernetes-map-type: atomic
                                            x-kubernetes-preserve-unknown-fields: true
                                            description: Fields of a Container, such as image, command and resources. It finds
                                              its input in $LATCHWORK_INPUT.
                                          pod:
                                            type: object
                                            x-kubernetes-map-type: atomic
                                            x-kubernetes-preserve-unknown-fields: true
                                            description: Fields of a PodSpec, such as volumes or nodeSelector. It gets no
                                              service-account token unless it asks for one.
                                          script:
                                            maxLength: 131072
                                            minLength: 1
                                            type: string
                                            description: Text that the container gets as a file, and runs with its command
                                              (sh by default). Nothing is substituted.
                                          imageTag:
                                            maxLength: 4096
                                            minLength: 1
                                            type: string
                                            description: A CEL expression whose value replaces the image's tag or digest.
                                          vars:
                                            maxProperties: 256
                                            type: object
                                            description: Environment variables, each the value of a CEL expression over state,
                                              item, index and run.
                                            additionalProperties:
                                              maxLength: 4096
                                              minLength: 1
                                              type: string
                                          output:
                                            description: 'An object in the file $LATCHWORK_OUTPUT (4 KB at most) or its last
                                              line (1 MiB), or its log as text (1 MiB). Default: File.'
                                            enum:
                                            - File
                                            - LastLine
                                            - Text
                                            type: string
                                        type: object
                                        description: A container to run as a Kubernetes Job, one for each attempt. Its output
                                          is merged into the state.
                                      worker:
                                        maxLength: 63
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                        type: string
                                        description: The Service that serves this handler, if it is not the definition's.
                                      args:
                                        type: object
                                        x-kubernetes-map-type: atomic
                                        x-kubernetes-preserve-unknown-fields: true
                                        description: Literal values for the action, sent beside the state.
                                      keys:
                                        maxItems: 1024
                                        type: array
                                        description: Send only these state keys.
                                        items:
                                          maxLength: 253
                                          minLength: 1
                                          type: string
                                      resultKey:
                                        description: 'Where to store {total, succeeded, failed, results, failures}. Default:
                                          results.'
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                      retry:
                                        properties:
                                          attempts:
                                            description: 'How often to try, the first time included. Default: 3.'
                                            minimum: 1
                                            type: integer
                                          backoff:
                                            description: 'The pause before the second attempt. It doubles for each later one.
                                              Default: 1s.'
                                            maxLength: 32
                                            pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                            type: string
                                          maxBackoff:
                                            maxLength: 32
                                            pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                            type: string
                                            description: The longest pause. By default 5m or backoff, whichever is longer.
                                              Up to 10% of jitter is added to any pause.
                                        type: object
                                        description: Overrides the definition's retry policy, field by field.
                                      timeout:
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                        description: 'For each attempt at an action, 1h for a handler. With block: for each
                                          item, none by default.'
                                      heartbeatTimeout:
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                        description: An attempt of a handler that neither reports progress nor saves for this
                                          long is over, as at its timeout.
                                      queueTimeout:
                                        description: 'How long an attempt may wait for a worker to take the call, or for its
                                          pod to be scheduled. Default: 24h.'
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                      queue:
                                        properties:
                                          name:
                                            description: The WorkflowQueue in this namespace. One that does not exist is waited
                                              for.
                                            maxLength: 63
                                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                            type: string
                                          key:
                                            maxLength: 4096
                                            minLength: 1
                                            type: string
                                            description: 'A CEL expression over state that gives a string, an integer or a
                                              boolean: the key for the queue''s perKey.'
                                          priority:
                                            description: 'Higher goes first. Among equals, the earlier arrival does. Default:
                                              0.'
                                            maximum: 2147483647
                                            minimum: -2147483647
                                            type: integer
                                        required:
                                        - name
                                        type: object
                                        description: A WorkflowQueue in which each attempt holds a place. Waiting there counts
                                          only for a queueTimeout that is set.
                                      block:
                                        maxLength: 63
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                        type: string
                                        description: The block to run for each item, in place of an action. Its actions and
                                          expressions get item and index.
                                      input:
                                        maxProperties: 256
                                        type: object
                                        description: 'With block: CEL expressions over state, item and index, whose values
                                          are laid over what it starts with.'
                                        additionalProperties:
                                          maxLength: 4096
                                          minLength: 1
                                          type: string
                                      itemsFrom:
                                        description: The state key or dotted path that holds the list of items.
                                        maxLength: 1024
                                        minLength: 1
                                        type: string
                                      parallelism:
                                        description: 'How many items to work on at a time. Default: 32.'
                                        minimum: 1
                                        type: integer
                                    required:
                                    - itemsFrom
                                    type: object
                                    description: Runs an action or a block once for each item of a list.
                                  startWorkflows:
                                    properties:
                                      templateName:
                                        description: The WorkflowTemplate that each child runs.
                                        maxLength: 63
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                        type: string
                                      inherit:
                                        maxItems: 1024
                                        type: array
                                        description: The public state keys that a child starts with. By default all, less
                                          the items and results of fan-outs.
                                        items:
                                          maxLength: 253
                                          minLength: 1
                                          type: string
                                      input:
                                        maxProperties: 256
                                        type: object
                                        description: CEL expressions whose values are laid over what a child starts with.
                                          Those of a group see item and index.
                                        additionalProperties:
                                          maxLength: 4096
                                          minLength: 1
                                          type: string
                                      itemsFrom:
                                        description: The state key or dotted path that holds the list of items. Each gets
                                          one member.
                                        maxLength: 1024
                                        minLength: 1
                                        type: string
                                      groupKey:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: The key by which a later waitForWorkflowGroup finds this group.
                                      resultKey:
                                        description: 'Where to store the members'' names, in item order. Default: started_workflow_ids.'
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                      payloadKey:
                                        description: 'The key under which a member gets an item that is not an object. Default:
                                          item.'
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                      parallelism:
                                        minimum: 1
                                        type: integer
                                        description: How many members may be started and unfinished at a time. No limit by
                                          default.
                                      detach:
                                        description: Let the members go on when this run is cancelled, passes its deadline
                                          or compensates.
                                        type: boolean
                                    required:
                                    - templateName
                                    - itemsFrom
                                    type: object
                                    description: Starts a group with one run for each item, and goes on at once.
                                  startAgents:
                                    properties:
                                      templateName:
                                        description: The WorkflowTemplate that each child runs.
                                        maxLength: 63
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                        type: string
                                      inherit:
                                        maxItems: 1024
                                        type: array
                                        description: The public state keys that a child starts with. By default all, less
                                          the items and results of fan-outs.
                                        items:
                                          maxLength: 253
                                          minLength: 1
                                          type: string
                                      input:
                                        maxProperties: 256
                                        type: object
                                        description: CEL expressions whose values are laid over what a child starts with.
                                          Those of a group see item and index.
                                        additionalProperties:
                                          maxLength: 4096
                                          minLength: 1
                                          type: string
                                      itemsFrom:
                                        description: The state key or dotted path that holds the list of items. Each gets
                                          one member.
                                        maxLength: 1024
                                        minLength: 1
                                        type: string
                                      groupKey:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: 'The key by which a later waitForAgentGroup finds this group. Default:
                                          agents.'
                                      resultKey:
                                        description: 'Where to store the members'' names, in item order. Default: agent_workflow_ids.'
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                      payloadKey:
                                        description: 'The key under which a member gets an item that is not an object. Default:
                                          agent_task.'
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                      parallelism:
                                        minimum: 1
                                        type: integer
                                        description: How many members may be started and unfinished at a time. No limit by
                                          default.
                                      detach:
                                        description: Let the members go on when this run is cancelled, passes its deadline
                                          or compensates.
                                        type: boolean
                                    required:
                                    - templateName
                                    - itemsFrom
                                    type: object
                                    description: startWorkflows, with defaults for agents.
                                  runWorkflow:
                                    properties:
                                      resultKey:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: Where to store the result. Without it, public states are merged into
                                          the top level in dependency order.
                                      keys:
                                        maxItems: 1024
                                        type: array
                                        description: Take only these keys of each dependency's public state.
                                        items:
                                          maxLength: 253
                                          minLength: 1
                                          type: string
                                      failuresKey:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: 'Where to store {name: {phase, reason, message}} of the dependencies
                                          that had failed when the wait settled.'
                                      templateName:
                                        description: The WorkflowTemplate that each child runs.
                                        maxLength: 63
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                        type: string
                                      inherit:
                                        maxItems: 1024
                                        type: array
                                        description: The public state keys that a child starts with. By default all, less
                                          the items and results of fan-outs.
                                        items:
                                          maxLength: 253
                                          minLength: 1
                                          type: string
                                      input:
                                        maxProperties: 256
                                        type: object
                                        description: CEL expressions whose values are laid over what a child starts with.
                                          Those of a group see item and index.
                                        additionalProperties:
                                          maxLength: 4096
                                          minLength: 1
                                          type: string
                                    required:
                                    - templateName
                                    type: object
                                    description: Starts one child and waits for it. Stopping this run, or the step's timeout,
                                      stops the child.
                                  waitForWorkflow:
                                    properties:
                                      resultKey:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: Where to store the result. Without it, public states are merged into
                                          the top level in dependency order.
                                      keys:
                                        maxItems: 1024
                                        type: array
                                        description: Take only these keys of each dependency's public state.
                                        items:
                                          maxLength: 253
                                          minLength: 1
                                          type: string
                                      failuresKey:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: 'Where to store {name: {phase, reason, message}} of the dependencies
                                          that had failed when the wait settled.'
                                      ifMissing:
                                        description: 'Whether a dependency that does not exist is waited for or counts as
                                          failed. Default: Wait.'
                                        enum:
                                        - Wait
                                        - Fail
                                        type: string
                                      cancelRemaining:
                                        description: Once the wait is settled either way, cancel the unfinished dependencies
                                          that this run started.
                                        type: boolean
                                      name:
                                        pattern: ^([a-z0-9][-a-z0-9]{0,62}/)?[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?$
                                        type: string
                                        description: The run to wait for, as name or namespace/name.
                                      nameFrom:
                                        maxLength: 1024
                                        minLength: 1
                                        type: string
                                        description: The state key or dotted path that holds its name.
                                    type: object
                                    description: Parks until another run has completed.
                                  waitForWorkflows:
                                    properties:
                                      mode:
                                        enum:
                                        - All
                                        - Any
                                        - Quorum
                                        type: string
                                        description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                      quorum:
                                        maxLength: 16
                                        minimum: 1
                                        pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                        x-kubernetes-int-or-string: true
                                        description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                          up.'
                                      gracePeriod:
                                        description: 'Once the outcome is decided, how much longer to wait for the rest to
                                          finish. Default: 0s.'
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                      resultKey:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: Where to store the result. Without it, public states are merged into
                                          the top level in dependency order.
                                      keys:
                                        maxItems: 1024
                                        type: array
                                        description: Take only these keys of each dependency's public state.
                                        items:
                                          maxLength: 253
                                          minLength: 1
                                          type: string
                                      failuresKey:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: 'Where to store {name: {phase, reason, message}} of the dependencies
                                          that had failed when the wait settled.'
                                      ifMissing:
                                        description: 'Whether a dependency that does not exist is waited for or counts as
                                          failed. Default: Wait.'
                                        enum:
                                        - Wait
                                        - Fail
                                        type: string
                                      cancelRemaining:
                                        description: Once the wait is settled either way, cancel the unfinished dependencies
                                          that this run started.
                                        type: boolean
                                      names:
                                        maxItems: 10000
                                        type: array
                                        description: The runs to wait for, each as name or namespace/name.
                                        items:
                                          pattern: ^([a-z0-9][-a-z0-9]{0,62}/)?[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?$
                                          type: string
                                      selector:
                                        properties:
                                          matchLabels:
                                            maxProperties: 64
                                            type: object
                                            description: Labels that a run must have.
                                            additionalProperties:
                                              maxLength: 63
                                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                              type: string
                                          matchExpressions:
                                            maxItems: 64
                                            type: array
                                            description: Requirements that its labels must meet.
                                            items:
                                              properties:
                                                key:
                                                  description: The label.
                                                  maxLength: 317
                                                  pattern: ^([-a-z0-9.]+/)?[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
                                                  type: string
                                                operator:
                                                  description: How it relates to the values.
                                                  enum:
                                                  - In
                                                  - NotIn
                                                  - Exists
                                                  - DoesNotExist
                                                  type: string
                                                values:
                                                  maxItems: 256
                                                  type: array
                                                  description: For In and NotIn.
                                                  items:
                                                    maxLength: 63
                                                    pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                                    type: string
                                              required:
                                              - key
                                              - operator
                                              type: object
                                        type: object
                                        description: Wait for the newest runs in this namespace that have these labels.
                                      size:
                                        maximum: 10000
                                        minimum: 1
                                        type: integer
                                        description: 'With selector: how many runs. Places still open are filled as matches
                                          appear.'
                                      since:
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                        description: 'With selector: how long before the wait began a run may have been created.'
                                      namesFrom:
                                        maxLength: 1024
                                        minLength: 1
                                        type: string
                                        description: The state key or dotted path that holds their names.
                                    type: object
                                    description: Parks until all, any or a quorum of several runs have completed.
                                  waitForAgents:
                                    properties:
                                      mode:
                                        enum:
                                        - All
                                        - Any
                                        - Quorum
                                        type: string
                                        description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                      quorum:
                                        maxLength: 16
                                        minimum: 1
                                        pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                        x-kubernetes-int-or-string: true
                                        description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                          up.'
                                      gracePeriod:
                                        description: 'Once the outcome is decided, how much longer to wait for the rest to
                                          finish. Default: 0s.'
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                      resultKey:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: 'Where to store the public states, by name. Default: agent_results.'
                                      keys:
                                        maxItems: 1024
                                        type: array
                                        description: Take only these keys of each dependency's public state.
                                        items:
                                          maxLength: 253
                                          minLength: 1
                                          type: string
                                      failuresKey:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: 'Where to store {name: {phase, reason, message}} of the dependencies
                                          that had failed when the wait settled.'
                                      ifMissing:
                                        description: 'Whether a dependency that does not exist is waited for or counts as
                                          failed. Default: Wait.'
                                        enum:
                                        - Wait
                                        - Fail
                                        type: string
                                      cancelRemaining:
                                        description: Once the wait is settled either way, cancel the unfinished dependencies
                                          that this run started.
                                        type: boolean
                                      names:
                                        maxItems: 10000
                                        type: array
                                        description: The runs to wait for, each as name or namespace/name.
                                        items:
                                          pattern: ^([a-z0-9][-a-z0-9]{0,62}/)?[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?$
                                          type: string
                                      selector:
                                        properties:
                                          matchLabels:
                                            maxProperties: 64
                                            type: object
                                            description: Labels that a run must have.
                                            additionalProperties:
                                              maxLength: 63
                                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                              type: string
                                          matchExpressions:
                                            maxItems: 64
                                            type: array
                                            description: Requirements that its labels must meet.
                                            items:
                                              properties:
                                                key:
                                                  description: The label.
                                                  maxLength: 317
                                                  pattern: ^([-a-z0-9.]+/)?[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
                                                  type: string
                                                operator:
                                                  description: How it relates to the values.
                                                  enum:
                                                  - In
                                                  - NotIn
                                                  - Exists
                                                  - DoesNotExist
                                                  type: string
                                                values:
                                                  maxItems: 256
                                                  type: array
                                                  description: For In and NotIn.
                                                  items:
                                                    maxLength: 63
                                                    pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                                    type: string
                                              required:
                                              - key
                                              - operator
                                              type: object
                                        type: object
                                        description: Wait for the newest runs in this namespace that have these labels.
                                      size:
                                        maximum: 10000
                                        minimum: 1
                                        type: integer
                                        description: 'With selector: how many runs. Places still open are filled as matches
                                          appear.'
                                      since:
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                        description: 'With selector: how long before the wait began a run may have been created.'
                                      namesFrom:
                                        maxLength: 1024
                                        minLength: 1
                                        type: string
                                        description: 'The state key or dotted path that holds their names. Default: agent_workflow_ids.'
                                    type: object
                                    description: waitForWorkflows, with defaults for agents.
                                  waitForWorkflowGroup:
                                    properties:
                                      mode:
                                        enum:
                                        - All
                                        - Any
                                        - Quorum
                                        type: string
                                        description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                      quorum:
                                        maxLength: 16
                                        minimum: 1
                                        pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                        x-kubernetes-int-or-string: true
                                        description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                          up.'
                                      gracePeriod:
                                        description: 'Once the outcome is decided, how much longer to wait for the rest to
                                          finish. Default: 0s.'
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                      resultKey:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: Where to store the result. Without it, public states are merged into
                                          the top level in dependency order.
                                      keys:
                                        maxItems: 1024
                                        type: array
                                        description: Take only these keys of each dependency's public state.
                                        items:
                                          maxLength: 253
                                          minLength: 1
                                          type: string
                                      failuresKey:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: 'Where to store {name: {phase, reason, message}} of the dependencies
                                          that had failed when the wait settled.'
                                      ifMissing:
                                        description: 'Whether a dependency that does not exist is waited for or counts as
                                          failed. Default: Wait.'
                                        enum:
                                        - Wait
                                        - Fail
                                        type: string
                                      cancelRemaining:
                                        description: Once the wait is settled either way, cancel the unfinished dependencies
                                          that this run started.
                                        type: boolean
                                      groupKey:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: Wait for the latest group that this run started under this key.
                                      name:
                                        maxLength: 63
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                        type: string
                                        description: Wait for this WorkflowGroup. Without a mode, the group's own applies.
                                    type: object
                                    description: Parks until all, any or a quorum of a group's members have completed.
                                  waitForAgentGroup:
                                    properties:
                                      mode:
                                        enum:
                                        - All
                                        - Any
                                        - Quorum
                                        type: string
                                        description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                      quorum:
                                        maxLength: 16
                                        minimum: 1
                                        pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                        x-kubernetes-int-or-string: true
                                        description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                          up.'
                                      gracePeriod:
                                        description: 'Once the outcome is decided, how much longer to wait for the rest to
                                          finish. Default: 0s.'
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                      resultKey:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: 'Where to store the public states, by member name. Default: agent_results.'
                                      keys:
                                        maxItems: 1024
                                        type: array
                                        description: Take only these keys of each dependency's public state.
                                        items:
                                          maxLength: 253
                                          minLength: 1
                                          type: string
                                      failuresKey:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: 'Where to store {name: {phase, reason, message}} of the dependencies
                                          that had failed when the wait settled.'
                                      ifMissing:
                                        description: 'Whether a dependency that does not exist is waited for or counts as
                                          failed. Default: Wait.'
                                        enum:
                                        - Wait
                                        - Fail
                                        type: string
                                      cancelRemaining:
                                        description: Once the wait is settled either way, cancel the unfinished dependencies
                                          that this run started.
                                        type: boolean
                                      groupKey:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: 'Wait for the latest group that this run started under this key. Default:
                                          agents.'
                                      name:
                                        maxLength: 63
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                        type: string
                                        description: Wait for this WorkflowGroup. Without a mode, the group's own applies.
                                    type: object
                                    description: waitForWorkflowGroup, with defaults for agents.
                                  waitForResource:
                                    properties:
                                      apiVersion:
                                        description: Such as batch/v1. The operator must have the kind in its --watch list.
                                        type: string
                                      kind:
                                        description: Such as Job.
                                        type: string
                                      name:
                                        pattern: ^[a-z0-9][-a-z0-9.:]{0,252}$
                                        type: string
                                        description: The object to wait for, in this namespace.
                                      nameFrom:
                                        maxLength: 1024
                                        minLength: 1
                                        type: string
                                        description: The state key or dotted path that holds its name.
                                      until:
                                        description: A CEL expression over object and state. Once it is true, the run goes
                                          on.
                                        maxLength: 4096
                                        minLength: 1
                                        type: string
                                      failWhen:
                                        maxLength: 4096
                                        minLength: 1
                                        type: string
                                        description: A CEL expression over object and state. Once it is true, the step fails.
                                      compute:
                                        maxProperties: 256
                                        type: object
                                        description: Merges the values of CEL expressions over object and state.
                                        additionalProperties:
                                          maxLength: 4096
                                          minLength: 1
                                          type: string
                                    required:
                                    - apiVersion
                                    - kind
                                    - until
                                    type: object
                                    description: Parks until an expression over another object is true.
                                  waitForSignal:
                                    properties:
                                      mode:
                                        enum:
                                        - All
                                        - Any
                                        - Quorum
                                        type: string
                                        description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                      quorum:
                                        maxLength: 16
                                        minimum: 1
                                        pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                        x-kubernetes-int-or-string: true
                                        description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                          up.'
                                      match:
                                        type: object
                                        x-kubernetes-map-type: atomic
                                        x-kubernetes-preserve-unknown-fields: true
                                        description: Take only a signal whose data contains all of this.
                                      correlationKey:
                                        maxLength: 1024
                                        minLength: 1
                                        type: string
                                        description: Take only a signal whose data agrees with the state on this key.
                                      name:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: The signal to wait for.
                                      names:
                                        maxItems: 256
                                        type: array
                                        description: The signals to wait for.
                                        items:
                                          maxLength: 253
                                          minLength: 1
                                          type: string
                                      resultKey:
                                        description: 'Where to store the signal''s data; with names, by signal name. Default:
                                          signal.'
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                    type: object
                                    description: Parks until WorkflowSignals have arrived.
                                  waitForDecision:
                                    properties:
                                      match:
                                        type: object
                                        x-kubernetes-map-type: atomic
                                        x-kubernetes-preserve-unknown-fields: true
                                        description: Take only a signal whose data contains all of this.
                                      correlationKey:
                                        maxLength: 1024
                                        minLength: 1
                                        type: string
                                        description: Take only a signal whose data agrees with the state on this key.
                                      resultKey:
                                        description: 'Where to store {outcome, data, by}. Default: decision.'
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                      onReject:
                                        enum:
                                        - Fail
                                        - Continue
                                        type: string
                                        description: What a rejection does. By default it fails the step, unless a later when
                                          or until reads the outcome.
                                    type: object
                                    description: Parks until the signal approved or rejected has arrived.
                                  handler:
                                    maxLength: 253
                                    pattern: ^[A-Za-z0-9][A-Za-z0-9._-]*$
                                    type: string
                                    description: The handler to call on the worker. Its output is merged into the state.
                                  job:
                                    properties:
                                      metadata:
                                        properties:
                                          labels:
                                            maxProperties: 64
                                            type: object
                                            description: Labels, such as a queue's name.
                                            additionalProperties:
                                              maxLength: 63
                                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                              type: string
                                          annotations:
                                            maxProperties: 64
                                            type: object
                                            description: Annotations.
                                            additionalProperties:
                                              type: string
                                        type: object
                                        description: Labels and annotations for the Job and its pod.
                                      container:
                                        type: object
                                        x-kubernetes-map-type: atomic
                                        x-kubernetes-preserve-unknown-fields: true
                                        description: Fields of a Container, such as image, command and resources. It finds
                                          its input in $LATCHWORK_INPUT.
                                      pod:
                                        type: object
                                        x-kubernetes-map-type: atomic
                                        x-kubernetes-preserve-unknown-fields: true
                                        description: Fields of a PodSpec, such as volumes or nodeSelector. It gets no service-account
                                          token unless it asks for one.
                                      script:
                                        maxLength: 131072
                                        minLength: 1
                                        type: string
                                        description: Text that the container gets as a file, and runs with its command (sh
                                          by default). Nothing is substituted.
                                      imageTag:
                                        maxLength: 4096
                                        minLength: 1
                                        type: string
                                        description: A CEL expression whose value replaces the image's tag or digest.
                                      vars:
                                        maxProperties: 256
                                        type: object
                                        description: Environment variables, each the value of a CEL expression over state,
                                          item, index and run.
                                        additionalProperties:
                                          maxLength: 4096
                                          minLength: 1
                                          type: string
                                      output:
                                        description: 'An object in the file $LATCHWORK_OUTPUT (4 KB at most) or its last line
                                          (1 MiB), or its log as text (1 MiB). Default: File.'
                                        enum:
                                        - File
                                        - LastLine
                                        - Text
                                        type: string
                                    type: object
                                    description: A container to run as a Kubernetes Job, one for each attempt. Its output
                                      is merged into the state.
                                  worker:
                                    maxLength: 63
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                    type: string
                                    description: The Service that serves this handler, if it is not the definition's.
                                  args:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    x-kubernetes-preserve-unknown-fields: true
                                    description: Literal values for the action, sent beside the state.
                                  keys:
                                    maxItems: 1024
                                    type: array
                                    description: Send only these state keys.
                                    items:
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                  resultKey:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                    description: Store the output under this key, and not at the top level of the state.
                                  retry:
                                    properties:
                                      attempts:
                                        description: 'How often to try, the first time included. Default: 3.'
                                        minimum: 1
                                        type: integer
                                      backoff:
                                        description: 'The pause before the second attempt. It doubles for each later one.
                                          Default: 1s.'
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                      maxBackoff:
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                        description: The longest pause. By default 5m or backoff, whichever is longer. Up
                                          to 10% of jitter is added to any pause.
                                    type: object
                                    description: Overrides the definition's retry policy, field by field.
                                  timeout:
                                    maxLength: 32
                                    pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                    type: string
                                    description: 'On an action: for each attempt, 1h for a handler. On any other step: for
                                      the whole step, none by default.'
                                  heartbeatTimeout:
                                    maxLength: 32
                                    pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                    type: string
                                    description: An attempt of a handler that neither reports progress nor saves for this
                                      long is over, as at its timeout.
                                  queueTimeout:
                                    description: 'How long an attempt may wait for a worker to take the call, or for its pod
                                      to be scheduled. Default: 24h.'
                                    maxLength: 32
                                    pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                    type: string
                                  queue:
                                    properties:
                                      name:
                                        description: The WorkflowQueue in this namespace. One that does not exist is waited
                                          for.
                                        maxLength: 63
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                        type: string
                                      key:
                                        maxLength: 4096
                                        minLength: 1
                                        type: string
                                        description: 'A CEL expression over state that gives a string, an integer or a boolean:
                                          the key for the queue''s perKey.'
                                      priority:
                                        description: 'Higher goes first. Among equals, the earlier arrival does. Default:
                                          0.'
                                        maximum: 2147483647
                                        minimum: -2147483647
                                        type: integer
                                    required:
                                    - name
                                    type: object
                                    description: A WorkflowQueue in which each attempt holds a place. Waiting there counts
                                      only for a queueTimeout that is set.
                                  name:
                                    maxLength: 63
                                    minLength: 1
                                    type: string
                                    description: Unique in the definition. Shown in the status.
                                  needs:
                                    maxItems: 256
                                    type: array
                                    description: The earlier steps of its list that must finish first. By default the step
                                      before it; [] starts at once.
                                    items:
                                      maxLength: 63
                                      minLength: 1
                                      type: string
                                  input:
                                    maxProperties: 256
                                    type: object
                                    description: 'With block: CEL expressions over state, whose values are laid over what
                                      the block starts with.'
                                    additionalProperties:
                                      maxLength: 4096
                                      minLength: 1
                                      type: string
                                  when:
                                    maxLength: 4096
                                    minLength: 1
                                    type: string
                                    description: A CEL expression over state. If it is false, the step is skipped.
                                  continueOnFailure:
                                    description: If the step fails, go on with _error in the state. Cancellation, the deadline
                                      and limits are never caught.
                                    type: boolean
                                  compensate:
                                    properties:
                                      handler:
                                        maxLength: 253
                                        pattern: ^[A-Za-z0-9][A-Za-z0-9._-]*$
                                        type: string
                                        description: The handler to call on the worker. Its output is merged into the state.
                                      job:
                                        properties:
                                          metadata:
                                            properties:
                                              labels:
                                                maxProperties: 64
                                                type: object
                                                description: Labels, such as a queue's name.
                                                additionalProperties:
                                                  maxLength: 63
                                                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                                  type: string
                                              annotations:
                                                maxProperties: 64
                                                type: object
                                                description: Annotations.
                                                additionalProperties:
                                                  type: string
                                            type: object
                                            description: Labels and annotations for the Job and its pod.
                                          container:
                                            type: object
                                            x-kubernetes-map-type: atomic
                                            x-kubernetes-preserve-unknown-fields: true
                                            description: Fields of a Container, such as image, command and resources. It finds
                                              its input in $LATCHWORK_INPUT.
                                          pod:
                                            type: object
                                            x-kubernetes-map-type: atomic
                                            x-kubernetes-preserve-unknown-fields: true
                                            description: Fields of a PodSpec, such as volumes or nodeSelector. It gets no
                                              service-account token unless it asks for one.
                                          script:
                                            maxLength: 131072
                                            minLength: 1
                                            type: string
                                            description: Text that the container gets as a file, and runs with its command
                                              (sh by default). Nothing is substituted.
                                          imageTag:
                                            maxLength: 4096
                                            minLength: 1
                                            type: string
                                            description: A CEL expression whose value replaces the image's tag or digest.
                                          vars:
                                            maxProperties: 256
                                            type: object
                                            description: Environment variables, each the value of a CEL expression over state,
                                              item, index and run.
                                            additionalProperties:
                                              maxLength: 4096
                                              minLength: 1
                                              type: string
                                          output:
                                            description: 'An object in the file $LATCHWORK_OUTPUT (4 KB at most) or its last
                                              line (1 MiB), or its log as text (1 MiB). Default: File.'
                                            enum:
                                            - File
                                            - LastLine
                                            - Text
                                            type: string
                                        type: object
                                        description: A container to run as a Kubernetes Job, one for each attempt. Its output
                                          is merged into the state.
                                      worker:
                                        maxLength: 63
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                        type: string
                                        description: The Service that serves this handler, if it is not the definition's.
                                      args:
                                        type: object
                                        x-kubernetes-map-type: atomic
                                        x-kubernetes-preserve-unknown-fields: true
                                        description: Literal values for the action, sent beside the state.
                                      keys:
                                        maxItems: 1024
                                        type: array
                                        description: Send only these state keys.
                                        items:
                                          maxLength: 253
                                          minLength: 1
                                          type: string
                                      resultKey:
                                        maxLength: 253
                                        minLength: 1
                                        type: string
                                        description: Store the output under this key, and not at the top level of the state.
                                      retry:
                                        properties:
                                          attempts:
                                            description: 'How often to try, the first time included. Default: 3.'
                                            minimum: 1
                                            type: integer
                                          backoff:
                                            description: 'The pause before the second attempt. It doubles for each later one.
                                              Default: 1s.'
                                            maxLength: 32
                                            pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                            type: string
                                          maxBackoff:
                                            maxLength: 32
                                            pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                            type: string
                                            description: The longest pause. By default 5m or backoff, whichever is longer.
                                              Up to 10% of jitter is added to any pause.
                                        type: object
                                        description: Overrides the definition's retry policy, field by field.
                                      timeout:
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                        description: For each attempt, from when a worker takes the call or the pod is scheduled.
                                          1h for a handler, none for a job.
                                      heartbeatTimeout:
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                        description: An attempt of a handler that neither reports progress nor saves for this
                                          long is over, as at its timeout.
                                      queueTimeout:
                                        description: 'How long an attempt may wait for a worker to take the call, or for its
                                          pod to be scheduled. Default: 24h.'
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                      queue:
                                        properties:
                                          name:
                                            description: The WorkflowQueue in this namespace. One that does not exist is waited
                                              for.
                                            maxLength: 63
                                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                            type: string
                                          key:
                                            maxLength: 4096
                                            minLength: 1
                                            type: string
                                            description: 'A CEL expression over state that gives a string, an integer or a
                                              boolean: the key for the queue''s perKey.'
                                          priority:
                                            description: 'Higher goes first. Among equals, the earlier arrival does. Default:
                                              0.'
                                            maximum: 2147483647
                                            minimum: -2147483647
                                            type: integer
                                        required:
                                        - name
                                        type: object
                                        description: A WorkflowQueue in which each attempt holds a place. Waiting there counts
                                          only for a queueTimeout that is set.
                                    type: object
                                    description: Undoes the step if the run is cancelled. Compensations run newest first,
                                      and each sees its step's output.
                                type: object
                          required:
                          - name
                          - steps
                          type: object
                      worker:
                        description: 'The Service in this namespace, on port 80, that serves the handlers. Default: latchwork-worker.'
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        type: string
                      retry:
                        properties:
                          attempts:
                            description: 'How often to try, the first time included. Default: 3.'
                            minimum: 1
                            type: integer
                          backoff:
                            description: 'The pause before the second attempt. It doubles for each later one. Default: 1s.'
                            maxLength: 32
                            pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                            type: string
                          maxBackoff:
                            maxLength: 32
                            pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                            type: string
                            description: The longest pause. By default 5m or backoff, whichever is longer. Up to 10% of jitter
                              is added to any pause.
                        type: object
                        description: 'The retry policy of actions: 3 attempts, and a pause of 1s that doubles up to 5m.'
                      jobDefaults:
                        description: The metadata, container and pod that each job's own are laid over.
                        properties:
                          metadata:
                            properties:
                              labels:
                                maxProperties: 64
                                type: object
                                description: Labels, such as a queue's name.
                                additionalProperties:
                                  maxLength: 63
                                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                  type: string
                              annotations:
                                maxProperties: 64
                                type: object
                                description: Annotations.
                                additionalProperties:
                                  type: string
                            type: object
                            description: Labels and annotations for each Job and its pod.
                          container:
                            type: object
                            x-kubernetes-map-type: atomic
                            x-kubernetes-preserve-unknown-fields: true
                            description: Fields of a Container. Objects are merged with the job's, as are env and volumeMounts.
                          pod:
                            type: object
                            x-kubernetes-map-type: atomic
                            x-kubernetes-preserve-unknown-fields: true
                            description: Fields of a PodSpec. Objects are merged with the job's, as are volumes, containers
                              and imagePullSecrets.
                        type: object
                      workspace:
                        description: A volume of the run's own, mounted in each of its jobs. It goes when the run completes
                          or is cancelled.
                        properties:
                          size:
                            description: The storage to request, such as 10Gi.
                            maxLength: 32
                            pattern: ^(0\.0*[1-9][0-9]*|[1-9][0-9]*(\.[0-9]+)?)([KMGTPE]i|[kMGTPE])?$
                            type: string
                          storageClassName:
                            maxLength: 253
                            pattern: ^([a-z0-9][-a-z0-9.]*)?$
                            type: string
                            description: The StorageClass, if it is not the cluster's default.
                          accessMode:
                            description: 'With ReadWriteOnce, jobs that run at the same time share a node. Default: ReadWriteOnce.'
                            enum:
                            - ReadWriteOnce
                            - ReadWriteMany
                            - ReadWriteOncePod
                            type: string
                          mountPath:
                            description: 'Where each container of a job finds it. Default: /workspace.'
                            maxLength: 1024
                            pattern: ^/[^:]+$
                            type: string
                          keep:
                            description: Keep the claim until the run is deleted, even if the run completes or is cancelled.
                            type: boolean
                        required:
                        - size
                        type: object
                      limits:
                        properties:
                          maxStateBytes:
                            description: 'The size of the state as compact JSON. Default: 16777216.'
                            maximum: 16777216
                            minimum: 1
                            type: integer
                          maxItems:
                            description: 'Items in one fan-out or group, and dependencies in one wait. Default: 10000.'
                            maximum: 10000
                            minimum: 0
                            type: integer
                          maxTransitions:
                            description: 'Finished steps in the run, counting every round of a loop. Default: 10000.'
                            maximum: 10000
                            minimum: 1
                            type: integer
                          maxDescendants:
                            description: 'Runs that this one starts, that those start, and so on. Default: 50000.'
                            maximum: 50000
                            minimum: 0
                            type: integer
                        type: object
                        description: Lower limits for this run.
                      queue:
                        properties:
                          name:
                            description: The WorkflowQueue in this namespace. One that does not exist is waited for.
                            maxLength: 63
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                          key:
                            maxLength: 4096
                            minLength: 1
                            type: string
                            description: 'A CEL expression over state that gives a string, an integer or a boolean: the key
                              for the queue''s perKey.'
                          priority:
                            description: 'Higher goes first. Among equals, the earlier arrival does. Default: 0.'
                            maximum: 2147483647
                            minimum: -2147483647
                            type: integer
                          supersede:
                            description: Cancel the earlier runs of this key, and start when they are final.
                            type: boolean
                        required:
                        - name
                        type: object
                        description: A WorkflowQueue in which the run holds a place from its first step until it is final.
                      deadline:
                        maxLength: 32
                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                        type: string
                        description: For the whole run, parked time included.
                      finally:
                        maxItems: 256
                        minItems: 1
                        type: array
                        description: Steps that run after any outcome and any compensations. They see it in the state as _outcome.
                        items:
                          properties:
                            function:
                              maxLength: 253
                              pattern: ^[A-Za-z0-9][A-Za-z0-9._-]*$
                              type: string
                              description: Runs a workflow written as code on the worker, logging each of its calls. Its output
                                is merged into the state.
                            set:
                              type: object
                              x-kubernetes-map-type: atomic
                              x-kubernetes-preserve-unknown-fields: true
                              description: Merges literal values into the state.
                            fail:
                              maxLength: 1024
                              type: string
                              description: Fails the run with this message.
                            compute:
                              maxProperties: 256
                              type: object
                              description: Merges the values of CEL expressions over state.
                              additionalProperties:
                                maxLength: 4096
                                minLength: 1
                                type: string
                            delay:
                              maxLength: 32
                              pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                              type: string
                              description: Parks for this long.
                            parallel:
                              maxItems: 256
                              minItems: 1
                              type: array
                              description: Runs these actions at once, and merges their outputs in list order.
                              items:
                                properties:
                                  handler:
                                    maxLength: 253
                                    pattern: ^[A-Za-z0-9][A-Za-z0-9._-]*$
                                    type: string
                                    description: The handler to call on the worker. Its output is merged into the state.
                                  job:
                                    properties:
                                      metadata:
                                        properties:
                                          labels:
                                            maxProperties: 64
                                            type: object
                                            description: Labels, such as a queue's name.
                                            additionalProperties:
                                              maxLength: 63
                                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                              type: string
                                          annotations:
                                            maxProperties: 64
                                            type: object
                                            description: Annotations.
                                            additionalProperties:
                                              type: string
                                        type: object
                                        description: Labels and annotations for the Job and its pod.
                                      container:
                                        type: object
                                        x-kubernetes-map-type: atomic
                                        x-kubernetes-preserve-unknown-fields: true
                                        description: Fields of a Container, such as image, command and resources. It finds
                                          its input in $LATCHWORK_INPUT.
                                      pod:
                                        type: object
                                        x-kubernetes-map-type: atomic
                                        x-kubernetes-preserve-unknown-fields: true
                                        description: Fields of a PodSpec, such as volumes or nodeSelector. It gets no service-account
                                          token unless it asks for one.
                                      script:
                                        maxLength: 131072
                                        minLength: 1
                                        type: string
                                        description: Text that the container gets as a file, and runs with its command (sh
                                          by default). Nothing is substituted.
                                      imageTag:
                                        maxLength: 4096
                                        minLength: 1
                                        type: string
                                        description: A CEL expression whose value replaces the image's tag or digest.
                                      vars:
                                        maxProperties: 256
                                        type: object
                                        description: Environment variables, each the value of a CEL expression over state,
                                          item, index and run.
                                        additionalProperties:
                                          maxLength: 4096
                                          minLength: 1
                                          type: string
                                      output:
                                        description: 'An object in the file $LATCHWORK_OUTPUT (4 KB at most) or its last line
                                          (1 MiB), or its log as text (1 MiB). Default: File.'
                                        enum:
                                        - File
                                        - LastLine
                                        - Text
                                        type: string
                                    type: object
                                    description: A container to run as a Kubernetes Job, one for each attempt. Its output
                                      is merged into the state.
                                  worker:
                                    maxLength: 63
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                    type: string
                                    description: The Service that serves this handler, if it is not the definition's.
                                  args:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    x-kubernetes-preserve-unknown-fields: true
                                    description: Literal values for the action, sent beside the state.
                                  keys:
                                    maxItems: 1024
                                    type: array
                                    description: Send only these state keys.
                                    items:
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                  resultKey:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                    description: Store the output under this key, and not at the top level of the state.
                                  retry:
                                    properties:
                                      attempts:
                                        description: 'How often to try, the first time included. Default: 3.'
                                        minimum: 1
                                        type: integer
                                      backoff:
                                        description: 'The pause before the second attempt. It doubles for each later one.
                                          Default: 1s.'
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                      maxBackoff:
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                        description: The longest pause. By default 5m or backoff, whichever is longer. Up
                                          to 10% of jitter is added to any pause.
                                    type: object
                                    description: Overrides the definition's retry policy, field by field.
                                  timeout:
                                    maxLength: 32
                                    pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                    type: string
                                    description: For each attempt, from when a worker takes the call or the pod is scheduled.
                                      1h for a handler, none for a job.
                                  heartbeatTimeout:
                                    maxLength: 32
                                    pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                    type: string
                                    description: An attempt of a handler that neither reports progress nor saves for this
                                      long is over, as at its timeout.
                                  queueTimeout:
                                    description: 'How long an attempt may wait for a worker to take the call, or for its pod
                                      to be scheduled. Default: 24h.'
                                    maxLength: 32
                                    pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                    type: string
                                  queue:
                                    properties:
                                      name:
                                        description: The WorkflowQueue in this namespace. One that does not exist is waited
                                          for.
                                        maxLength: 63
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                        type: string
                                      key:
                                        maxLength: 4096
                                        minLength: 1
                                        type: string
                                        description: 'A CEL expression over state that gives a string, an integer or a boolean:
                                          the key for the queue''s perKey.'
                                      priority:
                                        description: 'Higher goes first. Among equals, the earlier arrival does. Default:
                                          0.'
                                        maximum: 2147483647
                                        minimum: -2147483647
                                        type: integer
                                    required:
                                    - name
                                    type: object
                                    description: A WorkflowQueue in which each attempt holds a place. Waiting there counts
                                      only for a queueTimeout that is set.
                                type: object
                            block:
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              type: string
                              description: Runs a block's steps inside this run. Its output is the public keys that they wrote.
                            repeat:
                              properties:
                                backTo:
                                  description: The earlier step to go back to.
                                  maxLength: 63
                                  minLength: 1
                                  type: string
                                until:
                                  description: A CEL expression over state. Once it is true, the run goes on.
                                  maxLength: 4096
                                  minLength: 1
                                  type: string
                                maxIterations:
                                  description: 'How often it may go back. One more time is LimitExceeded. Default: 100.'
                                  minimum: 0
                                  type: integer
                              required:
                              - backTo
                              - until
                              type: object
                              description: Goes back to an earlier step until an expression is true.
                            forEach:
                              properties:
                                mode:
                                  enum:
                                  - All
                                  - Any
                                  - Quorum
                                  type: string
                                  description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                quorum:
                                  maxLength: 16
                                  minimum: 1
                                  pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                  x-kubernetes-int-or-string: true
                                  description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                    up.'
                                gracePeriod:
                                  description: 'Once the outcome is decided, how much longer to wait for the rest to finish.
                                    Default: 0s.'
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                handler:
                                  maxLength: 253
                                  pattern: ^[A-Za-z0-9][A-Za-z0-9._-]*$
                                  type: string
                                  description: The handler to call on the worker. Its output is merged into the state.
                                job:
                                  properties:
                                    metadata:
                                      properties:
                                        labels:
                                          maxProperties: 64
                                          type: object
                                          description: Labels, such as a queue's name.
                                          additionalProperties:
                                            maxLength: 63
                                            pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                            type: string
                                        annotations:
                                          maxProperties: 64
                                          type: object
                                          description: Annotations.
                                          additionalProperties:
                                            type: string
                                      type: object
                                      description: Labels and annotations for the Job and its pod.
                                    container:
                                      type: object
                                      x-kubernetes-map-type: atomic
                                      x-kubernetes-preserve-unknown-fields: true
                                      description: Fields of a Container, such as image, command and resources. It finds its
                                        input in $LATCHWORK_INPUT.
                                    pod:
                                      type: object
                                      x-kubernetes-map-type: atomic
                                      x-kubernetes-preserve-unknown-fields: true
                                      description: Fields of a PodSpec, such as volumes or nodeSelector. It gets no service-account
                                        token unless it asks for one.
                                    script:
                                      maxLength: 131072
                                      minLength: 1
                                      type: string
                                      description: Text that the container gets as a file, and runs with its command (sh by
                                        default). Nothing is substituted.
                                    imageTag:
                                      maxLength: 4096
                                      minLength: 1
                                      type: string
                                      description: A CEL expression whose value replaces the image's tag or digest.
                                    vars:
                                      maxProperties: 256
                                      type: object
                                      description: Environment variables, each the value of a CEL expression over state, item,
                                        index and run.
                                      additionalProperties:
                                        maxLength: 4096
                                        minLength: 1
                                        type: string
                                    output:
                                      description: 'An object in the file $LATCHWORK_OUTPUT (4 KB at most) or its last line
                                        (1 MiB), or its log as text (1 MiB). Default: File.'
                                      enum:
                                      - File
                                      - LastLine
                                      - Text
                                      type: string
                                  type: object
                                  description: A container to run as a Kubernetes Job, one for each attempt. Its output is
                                    merged into the state.
                                worker:
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                  type: string
                                  description: The Service that serves this handler, if it is not the definition's.
                                args:
                                  type: object
                                  x-kubernetes-map-type: atomic
                                  x-kubernetes-preserve-unknown-fields: true
                                  description: Literal values for the action, sent beside the state.
                                keys:
                                  maxItems: 1024
                                  type: array
                                  description: Send only these state keys.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                resultKey:
                                  description: 'Where to store {total, succeeded, failed, results, failures}. Default: results.'
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                retry:
                                  properties:
                                    attempts:
                                      description: 'How often to try, the first time included. Default: 3.'
                                      minimum: 1
                                      type: integer
                                    backoff:
                                      description: 'The pause before the second attempt. It doubles for each later one. Default:
                                        1s.'
                                      maxLength: 32
                                      pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                      type: string
                                    maxBackoff:
                                      maxLength: 32
                                      pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                      type: string
                                      description: The longest pause. By default 5m or backoff, whichever is longer. Up to
                                        10% of jitter is added to any pause.
                                  type: object
                                  description: Overrides the definition's retry policy, field by field.
                                timeout:
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                  description: 'For each attempt at an action, 1h for a handler. With block: for each item,
                                    none by default.'
                                heartbeatTimeout:
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                  description: An attempt of a handler that neither reports progress nor saves for this long
                                    is over, as at its timeout.
                                queueTimeout:
                                  description: 'How long an attempt may wait for a worker to take the call, or for its pod
                                    to be scheduled. Default: 24h.'
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                queue:
                                  properties:
                                    name:
                                      description: The WorkflowQueue in this namespace. One that does not exist is waited
                                        for.
                                      maxLength: 63
                                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                      type: string
                                    key:
                                      maxLength: 4096
                                      minLength: 1
                                      type: string
                                      description: 'A CEL expression over state that gives a string, an integer or a boolean:
                                        the key for the queue''s perKey.'
                                    priority:
                                      description: 'Higher goes first. Among equals, the earlier arrival does. Default: 0.'
                                      maximum: 2147483647
                                      minimum: -2147483647
                                      type: integer
                                  required:
                                  - name
                                  type: object
                                  description: A WorkflowQueue in which each attempt holds a place. Waiting there counts only
                                    for a queueTimeout that is set.
                                block:
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                  type: string
                                  description: The block to run for each item, in place of an action. Its actions and expressions
                                    get item and index.
                                input:
                                  maxProperties: 256
                                  type: object
                                  description: 'With block: CEL expressions over state, item and index, whose values are laid
                                    over what it starts with.'
                                  additionalProperties:
                                    maxLength: 4096
                                    minLength: 1
                                    type: string
                                itemsFrom:
                                  description: The state key or dotted path that holds the list of items.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                parallelism:
                                  description: 'How many items to work on at a time. Default: 32.'
                                  minimum: 1
                                  type: integer
                              required:
                              - itemsFrom
                              type: object
                              description: Runs an action or a block once for each item of a list.
                            startWorkflows:
                              properties:
                                templateName:
                                  description: The WorkflowTemplate that each child runs.
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  type: string
                                inherit:
                                  maxItems: 1024
                                  type: array
                                  description: The public state keys that a child starts with. By default all, less the items
                                    and results of fan-outs.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                input:
                                  maxProperties: 256
                                  type: object
                                  description: CEL expressions whose values are laid over what a child starts with. Those
                                    of a group see item and index.
                                  additionalProperties:
                                    maxLength: 4096
                                    minLength: 1
                                    type: string
                                itemsFrom:
                                  description: The state key or dotted path that holds the list of items. Each gets one member.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                groupKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: The key by which a later waitForWorkflowGroup finds this group.
                                resultKey:
                                  description: 'Where to store the members'' names, in item order. Default: started_workflow_ids.'
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                payloadKey:
                                  description: 'The key under which a member gets an item that is not an object. Default:
                                    item.'
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                parallelism:
                                  minimum: 1
                                  type: integer
                                  description: How many members may be started and unfinished at a time. No limit by default.
                                detach:
                                  description: Let the members go on when this run is cancelled, passes its deadline or compensates.
                                  type: boolean
                              required:
                              - templateName
                              - itemsFrom
                              type: object
                              description: Starts a group with one run for each item, and goes on at once.
                            startAgents:
                              properties:
                                templateName:
                                  description: The WorkflowTemplate that each child runs.
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  type: string
                                inherit:
                                  maxItems: 1024
                                  type: array
                                  description: The public state keys that a child starts with. By default all, less the items
                                    and results of fan-outs.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                input:
                                  maxProperties: 256
                                  type: object
                                  description: CEL expressions whose values are laid over what a child starts with. Those
                                    of a group see item and index.
                                  additionalProperties:
                                    maxLength: 4096
                                    minLength: 1
                                    type: string
                                itemsFrom:
                                  description: The state key or dotted path that holds the list of items. Each gets one member.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                groupKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'The key by which a later waitForAgentGroup finds this group. Default: agents.'
                                resultKey:
                                  description: 'Where to store the members'' names, in item order. Default: agent_workflow_ids.'
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                payloadKey:
                                  description: 'The key under which a member gets an item that is not an object. Default:
                                    agent_task.'
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                parallelism:
                                  minimum: 1
                                  type: integer
                                  description: How many members may be started and unfinished at a time. No limit by default.
                                detach:
                                  description: Let the members go on when this run is cancelled, passes its deadline or compensates.
                                  type: boolean
                              required:
                              - templateName
                              - itemsFrom
                              type: object
                              description: startWorkflows, with defaults for agents.
                            runWorkflow:
                              properties:
                                resultKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: Where to store the result. Without it, public states are merged into the top
                                    level in dependency order.
                                keys:
                                  maxItems: 1024
                                  type: array
                                  description: Take only these keys of each dependency's public state.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                failuresKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Where to store {name: {phase, reason, message}} of the dependencies that had
                                    failed when the wait settled.'
                                templateName:
                                  description: The WorkflowTemplate that each child runs.
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  type: string
                                inherit:
                                  maxItems: 1024
                                  type: array
                                  description: The public state keys that a child starts with. By default all, less the items
                                    and results of fan-outs.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                input:
                                  maxProperties: 256
                                  type: object
                                  description: CEL expressions whose values are laid over what a child starts with. Those
                                    of a group see item and index.
                                  additionalProperties:
                                    maxLength: 4096
                                    minLength: 1
                                    type: string
                              required:
                              - templateName
                              type: object
                              description: Starts one child and waits for it. Stopping this run, or the step's timeout, stops
                                the child.
                            waitForWorkflow:
                              properties:
                                resultKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: Where to store the result. Without it, public states are merged into the top
                                    level in dependency order.
                                keys:
                                  maxItems: 1024
                                  type: array
                                  description: Take only these keys of each dependency's public state.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                failuresKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Where to store {name: {phase, reason, message}} of the dependencies that had
                                    failed when the wait settled.'
                                ifMissing:
                                  description: 'Whether a dependency that does not exist is waited for or counts as failed.
                                    Default: Wait.'
                                  enum:
                                  - Wait
                                  - Fail
                                  type: string
                                cancelRemaining:
                                  description: Once the wait is settled either way, cancel the unfinished dependencies that
                                    this run started.
                                  type: boolean
                                name:
                                  pattern: ^([a-z0-9][-a-z0-9]{0,62}/)?[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?$
                                  type: string
                                  description: The run to wait for, as name or namespace/name.
                                nameFrom:
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                  description: The state key or dotted path that holds its name.
                              type: object
                              description: Parks until another run has completed.
                            waitForWorkflows:
                              properties:
                                mode:
                                  enum:
                                  - All
                                  - Any
                                  - Quorum
                                  type: string
                                  description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                quorum:
                                  maxLength: 16
                                  minimum: 1
                                  pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                  x-kubernetes-int-or-string: true
                                  description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                    up.'
                                gracePeriod:
                                  description: 'Once the outcome is decided, how much longer to wait for the rest to finish.
                                    Default: 0s.'
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                resultKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: Where to store the result. Without it, public states are merged into the top
                                    level in dependency order.
                                keys:
                                  maxItems: 1024
                                  type: array
                                  description: Take only these keys of each dependency's public state.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                failuresKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Where to store {name: {phase, reason, message}} of the dependencies that had
                                    failed when the wait settled.'
                                ifMissing:
                                  description: 'Whether a dependency that does not exist is waited for or counts as failed.
                                    Default: Wait.'
                                  enum:
                                  - Wait
                                  - Fail
                                  type: string
                                cancelRemaining:
                                  description: Once the wait is settled either way, cancel the unfinished dependencies that
                                    this run started.
                                  type: boolean
                                names:
                                  maxItems: 10000
                                  type: array
                                  description: The runs to wait for, each as name or namespace/name.
                                  items:
                                    pattern: ^([a-z0-9][-a-z0-9]{0,62}/)?[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?$
                                    type: string
                                selector:
                                  properties:
                                    matchLabels:
                                      maxProperties: 64
                                      type: object
                                      description: Labels that a run must have.
                                      additionalProperties:
                                        maxLength: 63
                                        pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                        type: string
                                    matchExpressions:
                                      maxItems: 64
                                      type: array
                                      description: Requirements that its labels must meet.
                                      items:
                                        properties:
                                          key:
                                            description: The label.
                                            maxLength: 317
                                            pattern: ^([-a-z0-9.]+/)?[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
                                            type: string
                                          operator:
                                            description: How it relates to the values.
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                            type: string
                                          values:
                                            maxItems: 256
                                            type: array
                                            description: For In and NotIn.
                                            items:
                                              maxLength: 63
                                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                              type: string
                                        required:
                                        - key
                                        - operator
                                        type: object
                                  type: object
                                  description: Wait for the newest runs in this namespace that have these labels.
                                size:
                                  maximum: 10000
                                  minimum: 1
                                  type: integer
                                  description: 'With selector: how many runs. Places still open are filled as matches appear.'
                                since:
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                  description: 'With selector: how long before the wait began a run may have been created.'
                                namesFrom:
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                  description: The state key or dotted path that holds their names.
                              type: object
                              description: Parks until all, any or a quorum of several runs have completed.
                            waitForAgents:
                              properties:
                                mode:
                                  enum:
                                  - All
                                  - Any
                                  - Quorum
                                  type: string
                                  description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                quorum:
                                  maxLength: 16
                                  minimum: 1
                                  pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                  x-kubernetes-int-or-string: true
                                  description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                    up.'
                                gracePeriod:
                                  description: 'Once the outcome is decided, how much longer to wait for the rest to finish.
                                    Default: 0s.'
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                resultKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Where to store the public states, by name. Default: agent_results.'
                                keys:
                                  maxItems: 1024
                                  type: array
                                  description: Take only these keys of each dependency's public state.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                failuresKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Where to store {name: {phase, reason, message}} of the dependencies that had
                                    failed when the wait settled.'
                                ifMissing:
                                  description: 'Whether a dependency that does not exist is waited for or counts as failed.
                                    Default: Wait.'
                                  enum:
                                  - Wait
                                  - Fail
                                  type: string
                                cancelRemaining:
                                  description: Once the wait is settled either way, cancel the unfinished dependencies that
                                    this run started.
                                  type: boolean
                                names:
                                  maxItems: 10000
                                  type: array
                                  description: The runs to wait for, each as name or namespace/name.
                                  items:
                                    pattern: ^([a-z0-9][-a-z0-9]{0,62}/)?[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?$
                                    type: string
                                selector:
                                  properties:
                                    matchLabels:
                                      maxProperties: 64
                                      type: object
                                      description: Labels that a run must have.
                                      additionalProperties:
                                        maxLength: 63
                                        pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                        type: string
                                    matchExpressions:
                                      maxItems: 64
                                      type: array
                                      description: Requirements that its labels must meet.
                                      items:
                                        properties:
                                          key:
                                            description: The label.
                                            maxLength: 317
                                            pattern: ^([-a-z0-9.]+/)?[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
                                            type: string
                                          operator:
                                            description: How it relates to the values.
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                            type: string
                                          values:
                                            maxItems: 256
                                            type: array
                                            description: For In and NotIn.
                                            items:
                                              maxLength: 63
                                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                              type: string
                                        required:
                                        - key
                                        - operator
                                        type: object
                                  type: object
                                  description: Wait for the newest runs in this namespace that have these labels.
                                size:
                                  maximum: 10000
                                  minimum: 1
                                  type: integer
                                  description: 'With selector: how many runs. Places still open are filled as matches appear.'
                                since:
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                  description: 'With selector: how long before the wait began a run may have been created.'
                                namesFrom:
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                  description: 'The state key or dotted path that holds their names. Default: agent_workflow_ids.'
                              type: object
                              description: waitForWorkflows, with defaults for agents.
                            waitForWorkflowGroup:
                              properties:
                                mode:
                                  enum:
                                  - All
                                  - Any
                                  - Quorum
                                  type: string
                                  description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                quorum:
                                  maxLength: 16
                                  minimum: 1
                                  pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                  x-kubernetes-int-or-string: true
                                  description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                    up.'
                                gracePeriod:
                                  description: 'Once the outcome is decided, how much longer to wait for the rest to finish.
                                    Default: 0s.'
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                resultKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: Where to store the result. Without it, public states are merged into the top
                                    level in dependency order.
                                keys:
                                  maxItems: 1024
                                  type: array
                                  description: Take only these keys of each dependency's public state.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                failuresKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Where to store {name: {phase, reason, message}} of the dependencies that had
                                    failed when the wait settled.'
                                ifMissing:
                                  description: 'Whether a dependency that does not exist is waited for or counts as failed.
                                    Default: Wait.'
                                  enum:
                                  - Wait
                                  - Fail
                                  type: string
                                cancelRemaining:
                                  description: Once the wait is settled either way, cancel the unfinished dependencies that
                                    this run started.
                                  type: boolean
                                groupKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: Wait for the latest group that this run started under this key.
                                name:
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  type: string
                                  description: Wait for this WorkflowGroup. Without a mode, the group's own applies.
                              type: object
                              description: Parks until all, any or a quorum of a group's members have completed.
                            waitForAgentGroup:
                              properties:
                                mode:
                                  enum:
                                  - All
                                  - Any
                                  - Quorum
                                  type: string
                                  description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                quorum:
                                  maxLength: 16
                                  minimum: 1
                                  pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                  x-kubernetes-int-or-string: true
                                  description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                    up.'
                                gracePeriod:
                                  description: 'Once the outcome is decided, how much longer to wait for the rest to finish.
                                    Default: 0s.'
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                resultKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Where to store the public states, by member name. Default: agent_results.'
                                keys:
                                  maxItems: 1024
                                  type: array
                                  description: Take only these keys of each dependency's public state.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                failuresKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Where to store {name: {phase, reason, message}} of the dependencies that had
                                    failed when the wait settled.'
                                ifMissing:
                                  description: 'Whether a dependency that does not exist is waited for or counts as failed.
                                    Default: Wait.'
                                  enum:
                                  - Wait
                                  - Fail
                                  type: string
                                cancelRemaining:
                                  description: Once the wait is settled either way, cancel the unfinished dependencies that
                                    this run started.
                                  type: boolean
                                groupKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Wait for the latest group that this run started under this key. Default: agents.'
                                name:
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  type: string
                                  description: Wait for this WorkflowGroup. Without a mode, the group's own applies.
                              type: object
                              description: waitForWorkflowGroup, with defaults for agents.
                            waitForResource:
                              properties:
                                apiVersion:
                                  description: Such as batch/v1. The operator must have the kind in its --watch list.
                                  type: string
                                kind:
                                  description: Such as Job.
                                  type: string
                                name:
                                  pattern: ^[a-z0-9][-a-z0-9.:]{0,252}$
                                  type: string
                                  description: The object to wait for, in this namespace.
                                nameFrom:
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                  description: The state key or dotted path that holds its name.
                                until:
                                  description: A CEL expression over object and state. Once it is true, the run goes on.
                                  maxLength: 4096
                                  minLength: 1
                                  type: string
                                failWhen:
                                  maxLength: 4096
                                  minLength: 1
                                  type: string
                                  description: A CEL expression over object and state. Once it is true, the step fails.
                                compute:
                                  maxProperties: 256
                                  type: object
                                  description: Merges the values of CEL expressions over object and state.
                                  additionalProperties:
                                    maxLength: 4096
                                    minLength: 1
                                    type: string
                              required:
                              - apiVersion
                              - kind
                              - until
                              type: object
                              description: Parks until an expression over another object is true.
                            waitForSignal:
                              properties:
                                mode:
                                  enum:
                                  - All
                                  - Any
                                  - Quorum
                                  type: string
                                  description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                quorum:
                                  maxLength: 16
                                  minimum: 1
                                  pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                  x-kubernetes-int-or-string: true
                                  description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                    up.'
                                match:
                                  type: object
                                  x-kubernetes-map-type: atomic
                                  x-kubernetes-preserve-unknown-fields: true
                                  description: Take only a signal whose data contains all of this.
                                correlationKey:
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                  description: Take only a signal whose data agrees with the state on this key.
                                name:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: The signal to wait for.
                                names:
                                  maxItems: 256
                                  type: array
                                  description: The signals to wait for.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                resultKey:
                                  description: 'Where to store the signal''s data; with names, by signal name. Default: signal.'
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                              type: object
                              description: Parks until WorkflowSignals have arrived.
                            waitForDecision:
                              properties:
                                match:
                                  type: object
                                  x-kubernetes-map-type: atomic
                                  x-kubernetes-preserve-unknown-fields: true
                                  description: Take only a signal whose data contains all of this.
                                correlationKey:
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                  description: Take only a signal whose data agrees with the state on this key.
                                resultKey:
                                  description: 'Where to store {outcome, data, by}. Default: decision.'
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                onReject:
                                  enum:
                                  - Fail
                                  - Continue
                                  type: string
                                  description: What a rejection does. By default it fails the step, unless a later when or
                                    until reads the outcome.
                              type: object
                              description: Parks until the signal approved or rejected has arrived.
                            handler:
                              maxLength: 253
                              pattern: ^[A-Za-z0-9][A-Za-z0-9._-]*$
                              type: string
                              description: The handler to call on the worker. Its output is merged into the state.
                            job:
                              properties:
                                metadata:
                                  properties:
                                    labels:
                                      maxProperties: 64
                                      type: object
                                      description: Labels, such as a queue's name.
                                      additionalProperties:
                                        maxLength: 63
                                        pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                        type: string
                                    annotations:
                                      maxProperties: 64
                                      type: object
                                      description: Annotations.
                                      additionalProperties:
                                        type: string
                                  type: object
                                  description: Labels and annotations for the Job and its pod.
                                container:
                                  type: object
                                  x-kubernetes-map-type: atomic
                                  x-kubernetes-preserve-unknown-fields: true
                                  description: Fields of a Container, such as image, command and resources. It finds its input
                                    in $LATCHWORK_INPUT.
                                pod:
                                  type: object
                                  x-kubernetes-map-type: atomic
                                  x-kubernetes-preserve-unknown-fields: true
                                  description: Fields of a PodSpec, such as volumes or nodeSelector. It gets no service-account
                                    token unless it asks for one.
                                script:
                                  maxLength: 131072
                                  minLength: 1
                                  type: string
                                  description: Text that the container gets as a file, and runs with its command (sh by default).
                                    Nothing is substituted.
                                imageTag:
                                  maxLength: 4096
                                  minLength: 1
                                  type: string
                                  description: A CEL expression whose value replaces the image's tag or digest.
                                vars:
                                  maxProperties: 256
                                  type: object
                                  description: Environment variables, each the value of a CEL expression over state, item,
                                    index and run.
                                  additionalProperties:
                                    maxLength: 4096
                                    minLength: 1
                                    type: string
                                output:
                                  description: 'An object in the file $LATCHWORK_OUTPUT (4 KB at most) or its last line (1
                                    MiB), or its log as text (1 MiB). Default: File.'
                                  enum:
                                  - File
                                  - LastLine
                                  - Text
                                  type: string
                              type: object
                              description: A container to run as a Kubernetes Job, one for each attempt. Its output is merged
                                into the state.
                            worker:
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              type: string
                              description: The Service that serves this handler, if it is not the definition's.
                            args:
                              type: object
                              x-kubernetes-map-type: atomic
                              x-kubernetes-preserve-unknown-fields: true
                              description: Literal values for the action, sent beside the state.
                            keys:
                              maxItems: 1024
                              type: array
                              description: Send only these state keys.
                              items:
                                maxLength: 253
                                minLength: 1
                                type: string
                            resultKey:
                              maxLength: 253
                              minLength: 1
                              type: string
                              description: Store the output under this key, and not at the top level of the state.
                            retry:
                              properties:
                                attempts:
                                  description: 'How often to try, the first time included. Default: 3.'
                                  minimum: 1
                                  type: integer
                                backoff:
                                  description: 'The pause before the second attempt. It doubles for each later one. Default:
                                    1s.'
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                maxBackoff:
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                  description: The longest pause. By default 5m or backoff, whichever is longer. Up to 10%
                                    of jitter is added to any pause.
                              type: object
                              description: Overrides the definition's retry policy, field by field.
                            timeout:
                              maxLength: 32
                              pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                              type: string
                              description: 'On an action: for each attempt, 1h for a handler. On any other step: for the whole
                                step, none by default.'
                            heartbeatTimeout:
                              maxLength: 32
                              pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                              type: string
                              description: An attempt of a handler that neither reports progress nor saves for this long is
                                over, as at its timeout.
                            queueTimeout:
                              description: 'How long an attempt may wait for a worker to take the call, or for its pod to
                                be scheduled. Default: 24h.'
                              maxLength: 32
                              pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                              type: string
                            queue:
                              properties:
                                name:
                                  description: The WorkflowQueue in this namespace. One that does not exist is waited for.
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  type: string
                                key:
                                  maxLength: 4096
                                  minLength: 1
                                  type: string
                                  description: 'A CEL expression over state that gives a string, an integer or a boolean:
                                    the key for the queue''s perKey.'
                                priority:
                                  description: 'Higher goes first. Among equals, the earlier arrival does. Default: 0.'
                                  maximum: 2147483647
                                  minimum: -2147483647
                                  type: integer
                              required:
                              - name
                              type: object
                              description: A WorkflowQueue in which each attempt holds a place. Waiting there counts only
                                for a queueTimeout that is set.
                            name:
                              maxLength: 63
                              minLength: 1
                              type: string
                              description: Unique in the definition. Shown in the status.
                            needs:
                              maxItems: 256
                              type: array
                              description: The earlier steps of its list that must finish first. By default the step before
                                it; [] starts at once.
                              items:
                                maxLength: 63
                                minLength: 1
                                type: string
                            input:
                              maxProperties: 256
                              type: object
                              description: 'With block: CEL expressions over state, whose values are laid over what the block
                                starts with.'
                              additionalProperties:
                                maxLength: 4096
                                minLength: 1
                                type: string
                            when:
                              maxLength: 4096
                              minLength: 1
                              type: string
                              description: A CEL expression over state. If it is false, the step is skipped.
                            continueOnFailure:
                              description: If the step fails, go on with _error in the state. Cancellation, the deadline and
                                limits are never caught.
                              type: boolean
                            compensate:
                              properties:
                                handler:
                                  maxLength: 253
                                  pattern: ^[A-Za-z0-9][A-Za-z0-9._-]*$
                                  type: string
                                  description: The handler to call on the worker. Its output is merged into the state.
                                job:
                                  properties:
                                    metadata:
                                      properties:
                                        labels:
                                          maxProperties: 64
                                          type: object
                                          description: Labels, such as a queue's name.
                                          additionalProperties:
                                            maxLength: 63
                                            pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                            type: string
                                        annotations:
                                          maxProperties: 64
                                          type: object
                                          description: Annotations.
                                          additionalProperties:
                                            type: string
                                      type: object
                                      description: Labels and annotations for the Job and its pod.
                                    container:
                                      type: object
                                      x-kubernetes-map-type: atomic
                                      x-kubernetes-preserve-unknown-fields: true
                                      description: Fields of a Container, such as image, command and resources. It finds its
                                        input in $LATCHWORK_INPUT.
                                    pod:
                                      type: object
                                      x-kubernetes-map-type: atomic
                                      x-kubernetes-preserve-unknown-fields: true
                                      description: Fields of a PodSpec, such as volumes or nodeSelector. It gets no service-account
                                        token unless it asks for one.
                                    script:
                                      maxLength: 131072
                                      minLength: 1
                                      type: string
                                      description: Text that the container gets as a file, and runs with its command (sh by
                                        default). Nothing is substituted.
                                    imageTag:
                                      maxLength: 4096
                                      minLength: 1
                                      type: string
                                      description: A CEL expression whose value replaces the image's tag or digest.
                                    vars:
                                      maxProperties: 256
                                      type: object
                                      description: Environment variables, each the value of a CEL expression over state, item,
                                        index and run.
                                      additionalProperties:
                                        maxLength: 4096
                                        minLength: 1
                                        type: string
                                    output:
                                      description: 'An object in the file $LATCHWORK_OUTPUT (4 KB at most) or its last line
                                        (1 MiB), or its log as text (1 MiB). Default: File.'
                                      enum:
                                      - File
                                      - LastLine
                                      - Text
                                      type: string
                                  type: object
                                  description: A container to run as a Kubernetes Job, one for each attempt. Its output is
                                    merged into the state.
                                worker:
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                  type: string
                                  description: The Service that serves this handler, if it is not the definition's.
                                args:
                                  type: object
                                  x-kubernetes-map-type: atomic
                                  x-kubernetes-preserve-unknown-fields: true
                                  description: Literal values for the action, sent beside the state.
                                keys:
                                  maxItems: 1024
                                  type: array
                                  description: Send only these state keys.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                resultKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: Store the output under this key, and not at the top level of the state.
                                retry:
                                  properties:
                                    attempts:
                                      description: 'How often to try, the first time included. Default: 3.'
                                      minimum: 1
                                      type: integer
                                    backoff:
                                      description: 'The pause before the second attempt. It doubles for each later one. Default:
                                        1s.'
                                      maxLength: 32
                                      pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                      type: string
                                    maxBackoff:
                                      maxLength: 32
                                      pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                      type: string
                                      description: The longest pause. By default 5m or backoff, whichever is longer. Up to
                                        10% of jitter is added to any pause.
                                  type: object
                                  description: Overrides the definition's retry policy, field by field.
                                timeout:
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                  description: For each attempt, from when a worker takes the call or the pod is scheduled.
                                    1h for a handler, none for a job.
                                heartbeatTimeout:
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                  description: An attempt of a handler that neither reports progress nor saves for this long
                                    is over, as at its timeout.
                                queueTimeout:
                                  description: 'How long an attempt may wait for a worker to take the call, or for its pod
                                    to be scheduled. Default: 24h.'
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                queue:
                                  properties:
                                    name:
                                      description: The WorkflowQueue in this namespace. One that does not exist is waited
                                        for.
                                      maxLength: 63
                                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                      type: string
                                    key:
                                      maxLength: 4096
                                      minLength: 1
                                      type: string
                                      description: 'A CEL expression over state that gives a string, an integer or a boolean:
                                        the key for the queue''s perKey.'
                                    priority:
                                      description: 'Higher goes first. Among equals, the earlier arrival does. Default: 0.'
                                      maximum: 2147483647
                                      minimum: -2147483647
                                      type: integer
                                  required:
                                  - name
                                  type: object
                                  description: A WorkflowQueue in which each attempt holds a place. Waiting there counts only
                                    for a queueTimeout that is set.
                              type: object
                              description: Undoes the step if the run is cancelled. Compensations run newest first, and each
                                sees its step's output.
                          type: object
                      compensateOnFailure:
                        description: Also run compensations after a failure. Such a run cannot be retried.
                        type: boolean
                      steps:
                        maxItems: 256
                        minItems: 1
                        type: array
                        description: The steps. Each follows the one before it, unless it has needs.
                        items:
                          properties:
                            function:
                              maxLength: 253
                              pattern: ^[A-Za-z0-9][A-Za-z0-9._-]*$
                              type: string
                              description: Runs a workflow written as code on the worker, logging each of its calls. Its output
                                is merged into the state.
                            set:
                              type: object
                              x-kubernetes-map-type: atomic
                              x-kubernetes-preserve-unknown-fields: true
                              description: Merges literal values into the state.
                            fail:
                              maxLength: 1024
                              type: string
                              description: Fails the run with this message.
                            compute:
                              maxProperties: 256
                              type: object
                              description: Merges the values of CEL expressions over state.
                              additionalProperties:
                                maxLength: 4096
                                minLength: 1
                                type: string
                            delay:
                              maxLength: 32
                              pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                              type: string
                              description: Parks for this long.
                            parallel:
                              maxItems: 256
                              minItems: 1
                              type: array
                              description: Runs these actions at once, and merges their outputs in list order.
                              items:
                                properties:
                                  handler:
                                    maxLength: 253
                                    pattern: ^[A-Za-z0-9][A-Za-z0-9._-]*$
                                    type: string
                                    description: The handler to call on the worker. Its output is merged into the state.
                                  job:
                                    properties:
                                      metadata:
                                        properties:
                                          labels:
                                            maxProperties: 64
                                            type: object
                                            description: Labels, such as a queue's name.
                                            additionalProperties:
                                              maxLength: 63
                                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                              type: string
                                          annotations:
                                            maxProperties: 64
                                            type: object
                                            description: Annotations.
                                            additionalProperties:
                                              type: string
                                        type: object
                                        description: Labels and annotations for the Job and its pod.
                                      container:
                                        type: object
                                        x-kubernetes-map-type: atomic
                                        x-kubernetes-preserve-unknown-fields: true
                                        description: Fields of a Container, such as image, command and resources. It finds
                                          its input in $LATCHWORK_INPUT.
                                      pod:
                                        type: object
                                        x-kubernetes-map-type: atomic
                                        x-kubernetes-preserve-unknown-fields: true
                                        description: Fields of a PodSpec, such as volumes or nodeSelector. It gets no service-account
                                          token unless it asks for one.
                                      script:
                                        maxLength: 131072
                                        minLength: 1
                                        type: string
                                        description: Text that the container gets as a file, and runs with its command (sh
                                          by default). Nothing is substituted.
                                      imageTag:
                                        maxLength: 4096
                                        minLength: 1
                                        type: string
                                        description: A CEL expression whose value replaces the image's tag or digest.
                                      vars:
                                        maxProperties: 256
                                        type: object
                                        description: Environment variables, each the value of a CEL expression over state,
                                          item, index and run.
                                        additionalProperties:
                                          maxLength: 4096
                                          minLength: 1
                                          type: string
                                      output:
                                        description: 'An object in the file $LATCHWORK_OUTPUT (4 KB at most) or its last line
                                          (1 MiB), or its log as text (1 MiB). Default: File.'
                                        enum:
                                        - File
                                        - LastLine
                                        - Text
                                        type: string
                                    type: object
                                    description: A container to run as a Kubernetes Job, one for each attempt. Its output
                                      is merged into the state.
                                  worker:
                                    maxLength: 63
                                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                    type: string
                                    description: The Service that serves this handler, if it is not the definition's.
                                  args:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    x-kubernetes-preserve-unknown-fields: true
                                    description: Literal values for the action, sent beside the state.
                                  keys:
                                    maxItems: 1024
                                    type: array
                                    description: Send only these state keys.
                                    items:
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                  resultKey:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                    description: Store the output under this key, and not at the top level of the state.
                                  retry:
                                    properties:
                                      attempts:
                                        description: 'How often to try, the first time included. Default: 3.'
                                        minimum: 1
                                        type: integer
                                      backoff:
                                        description: 'The pause before the second attempt. It doubles for each later one.
                                          Default: 1s.'
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                      maxBackoff:
                                        maxLength: 32
                                        pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                        type: string
                                        description: The longest pause. By default 5m or backoff, whichever is longer. Up
                                          to 10% of jitter is added to any pause.
                                    type: object
                                    description: Overrides the definition's retry policy, field by field.
                                  timeout:
                                    maxLength: 32
                                    pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                    type: string
                                    description: For each attempt, from when a worker takes the call or the pod is scheduled.
                                      1h for a handler, none for a job.
                                  heartbeatTimeout:
                                    maxLength: 32
                                    pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                    type: string
                                    description: An attempt of a handler that neither reports progress nor saves for this
                                      long is over, as at its timeout.
                                  queueTimeout:
                                    description: 'How long an attempt may wait for a worker to take the call, or for its pod
                                      to be scheduled. Default: 24h.'
                                    maxLength: 32
                                    pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                    type: string
                                  queue:
                                    properties:
                                      name:
                                        description: The WorkflowQueue in this namespace. One that does not exist is waited
                                          for.
                                        maxLength: 63
                                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                        type: string
                                      key:
                                        maxLength: 4096
                                        minLength: 1
                                        type: string
                                        description: 'A CEL expression over state that gives a string, an integer or a boolean:
                                          the key for the queue''s perKey.'
                                      priority:
                                        description: 'Higher goes first. Among equals, the earlier arrival does. Default:
                                          0.'
                                        maximum: 2147483647
                                        minimum: -2147483647
                                        type: integer
                                    required:
                                    - name
                                    type: object
                                    description: A WorkflowQueue in which each attempt holds a place. Waiting there counts
                                      only for a queueTimeout that is set.
                                type: object
                            block:
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              type: string
                              description: Runs a block's steps inside this run. Its output is the public keys that they wrote.
                            repeat:
                              properties:
                                backTo:
                                  description: The earlier step to go back to.
                                  maxLength: 63
                                  minLength: 1
                                  type: string
                                until:
                                  description: A CEL expression over state. Once it is true, the run goes on.
                                  maxLength: 4096
                                  minLength: 1
                                  type: string
                                maxIterations:
                                  description: 'How often it may go back. One more time is LimitExceeded. Default: 100.'
                                  minimum: 0
                                  type: integer
                              required:
                              - backTo
                              - until
                              type: object
                              description: Goes back to an earlier step until an expression is true.
                            forEach:
                              properties:
                                mode:
                                  enum:
                                  - All
                                  - Any
                                  - Quorum
                                  type: string
                                  description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                quorum:
                                  maxLength: 16
                                  minimum: 1
                                  pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                  x-kubernetes-int-or-string: true
                                  description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                    up.'
                                gracePeriod:
                                  description: 'Once the outcome is decided, how much longer to wait for the rest to finish.
                                    Default: 0s.'
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                handler:
                                  maxLength: 253
                                  pattern: ^[A-Za-z0-9][A-Za-z0-9._-]*$
                                  type: string
                                  description: The handler to call on the worker. Its output is merged into the state.
                                job:
                                  properties:
                                    metadata:
                                      properties:
                                        labels:
                                          maxProperties: 64
                                          type: object
                                          description: Labels, such as a queue's name.
                                          additionalProperties:
                                            maxLength: 63
                                            pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                            type: string
                                        annotations:
                                          maxProperties: 64
                                          type: object
                                          description: Annotations.
                                          additionalProperties:
                                            type: string
                                      type: object
                                      description: Labels and annotations for the Job and its pod.
                                    container:
                                      type: object
                                      x-kubernetes-map-type: atomic
                                      x-kubernetes-preserve-unknown-fields: true
                                      description: Fields of a Container, such as image, command and resources. It finds its
                                        input in $LATCHWORK_INPUT.
                                    pod:
                                      type: object
                                      x-kubernetes-map-type: atomic
                                      x-kubernetes-preserve-unknown-fields: true
                                      description: Fields of a PodSpec, such as volumes or nodeSelector. It gets no service-account
                                        token unless it asks for one.
                                    script:
                                      maxLength: 131072
                                      minLength: 1
                                      type: string
                                      description: Text that the container gets as a file, and runs with its command (sh by
                                        default). Nothing is substituted.
                                    imageTag:
                                      maxLength: 4096
                                      minLength: 1
                                      type: string
                                      description: A CEL expression whose value replaces the image's tag or digest.
                                    vars:
                                      maxProperties: 256
                                      type: object
                                      description: Environment variables, each the value of a CEL expression over state, item,
                                        index and run.
                                      additionalProperties:
                                        maxLength: 4096
                                        minLength: 1
                                        type: string
                                    output:
                                      description: 'An object in the file $LATCHWORK_OUTPUT (4 KB at most) or its last line
                                        (1 MiB), or its log as text (1 MiB). Default: File.'
                                      enum:
                                      - File
                                      - LastLine
                                      - Text
                                      type: string
                                  type: object
                                  description: A container to run as a Kubernetes Job, one for each attempt. Its output is
                                    merged into the state.
                                worker:
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                  type: string
                                  description: The Service that serves this handler, if it is not the definition's.
                                args:
                                  type: object
                                  x-kubernetes-map-type: atomic
                                  x-kubernetes-preserve-unknown-fields: true
                                  description: Literal values for the action, sent beside the state.
                                keys:
                                  maxItems: 1024
                                  type: array
                                  description: Send only these state keys.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                resultKey:
                                  description: 'Where to store {total, succeeded, failed, results, failures}. Default: results.'
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                retry:
                                  properties:
                                    attempts:
                                      description: 'How often to try, the first time included. Default: 3.'
                                      minimum: 1
                                      type: integer
                                    backoff:
                                      description: 'The pause before the second attempt. It doubles for each later one. Default:
                                        1s.'
                                      maxLength: 32
                                      pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                      type: string
                                    maxBackoff:
                                      maxLength: 32
                                      pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                      type: string
                                      description: The longest pause. By default 5m or backoff, whichever is longer. Up to
                                        10% of jitter is added to any pause.
                                  type: object
                                  description: Overrides the definition's retry policy, field by field.
                                timeout:
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                  description: 'For each attempt at an action, 1h for a handler. With block: for each item,
                                    none by default.'
                                heartbeatTimeout:
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                  description: An attempt of a handler that neither reports progress nor saves for this long
                                    is over, as at its timeout.
                                queueTimeout:
                                  description: 'How long an attempt may wait for a worker to take the call, or for its pod
                                    to be scheduled. Default: 24h.'
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                queue:
                                  properties:
                                    name:
                                      description: The WorkflowQueue in this namespace. One that does not exist is waited
                                        for.
                                      maxLength: 63
                                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                      type: string
                                    key:
                                      maxLength: 4096
                                      minLength: 1
                                      type: string
                                      description: 'A CEL expression over state that gives a string, an integer or a boolean:
                                        the key for the queue''s perKey.'
                                    priority:
                                      description: 'Higher goes first. Among equals, the earlier arrival does. Default: 0.'
                                      maximum: 2147483647
                                      minimum: -2147483647
                                      type: integer
                                  required:
                                  - name
                                  type: object
                                  description: A WorkflowQueue in which each attempt holds a place. Waiting there counts only
                                    for a queueTimeout that is set.
                                block:
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                  type: string
                                  description: The block to run for each item, in place of an action. Its actions and expressions
                                    get item and index.
                                input:
                                  maxProperties: 256
                                  type: object
                                  description: 'With block: CEL expressions over state, item and index, whose values are laid
                                    over what it starts with.'
                                  additionalProperties:
                                    maxLength: 4096
                                    minLength: 1
                                    type: string
                                itemsFrom:
                                  description: The state key or dotted path that holds the list of items.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                parallelism:
                                  description: 'How many items to work on at a time. Default: 32.'
                                  minimum: 1
                                  type: integer
                              required:
                              - itemsFrom
                              type: object
                              description: Runs an action or a block once for each item of a list.
                            startWorkflows:
                              properties:
                                templateName:
                                  description: The WorkflowTemplate that each child runs.
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  type: string
                                inherit:
                                  maxItems: 1024
                                  type: array
                                  description: The public state keys that a child starts with. By default all, less the items
                                    and results of fan-outs.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                input:
                                  maxProperties: 256
                                  type: object
                                  description: CEL expressions whose values are laid over what a child starts with. Those
                                    of a group see item and index.
                                  additionalProperties:
                                    maxLength: 4096
                                    minLength: 1
                                    type: string
                                itemsFrom:
                                  description: The state key or dotted path that holds the list of items. Each gets one member.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                groupKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: The key by which a later waitForWorkflowGroup finds this group.
                                resultKey:
                                  description: 'Where to store the members'' names, in item order. Default: started_workflow_ids.'
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                payloadKey:
                                  description: 'The key under which a member gets an item that is not an object. Default:
                                    item.'
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                parallelism:
                                  minimum: 1
                                  type: integer
                                  description: How many members may be started and unfinished at a time. No limit by default.
                                detach:
                                  description: Let the members go on when this run is cancelled, passes its deadline or compensates.
                                  type: boolean
                              required:
                              - templateName
                              - itemsFrom
                              type: object
                              description: Starts a group with one run for each item, and goes on at once.
                            startAgents:
                              properties:
                                templateName:
                                  description: The WorkflowTemplate that each child runs.
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  type: string
                                inherit:
                                  maxItems: 1024
                                  type: array
                                  description: The public state keys that a child starts with. By default all, less the items
                                    and results of fan-outs.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                input:
                                  maxProperties: 256
                                  type: object
                                  description: CEL expressions whose values are laid over what a child starts with. Those
                                    of a group see item and index.
                                  additionalProperties:
                                    maxLength: 4096
                                    minLength: 1
                                    type: string
                                itemsFrom:
                                  description: The state key or dotted path that holds the list of items. Each gets one member.
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                groupKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'The key by which a later waitForAgentGroup finds this group. Default: agents.'
                                resultKey:
                                  description: 'Where to store the members'' names, in item order. Default: agent_workflow_ids.'
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                payloadKey:
                                  description: 'The key under which a member gets an item that is not an object. Default:
                                    agent_task.'
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                parallelism:
                                  minimum: 1
                                  type: integer
                                  description: How many members may be started and unfinished at a time. No limit by default.
                                detach:
                                  description: Let the members go on when this run is cancelled, passes its deadline or compensates.
                                  type: boolean
                              required:
                              - templateName
                              - itemsFrom
                              type: object
                              description: startWorkflows, with defaults for agents.
                            runWorkflow:
                              properties:
                                resultKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: Where to store the result. Without it, public states are merged into the top
                                    level in dependency order.
                                keys:
                                  maxItems: 1024
                                  type: array
                                  description: Take only these keys of each dependency's public state.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                failuresKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Where to store {name: {phase, reason, message}} of the dependencies that had
                                    failed when the wait settled.'
                                templateName:
                                  description: The WorkflowTemplate that each child runs.
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  type: string
                                inherit:
                                  maxItems: 1024
                                  type: array
                                  description: The public state keys that a child starts with. By default all, less the items
                                    and results of fan-outs.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                input:
                                  maxProperties: 256
                                  type: object
                                  description: CEL expressions whose values are laid over what a child starts with. Those
                                    of a group see item and index.
                                  additionalProperties:
                                    maxLength: 4096
                                    minLength: 1
                                    type: string
                              required:
                              - templateName
                              type: object
                              description: Starts one child and waits for it. Stopping this run, or the step's timeout, stops
                                the child.
                            waitForWorkflow:
                              properties:
                                resultKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: Where to store the result. Without it, public states are merged into the top
                                    level in dependency order.
                                keys:
                                  maxItems: 1024
                                  type: array
                                  description: Take only these keys of each dependency's public state.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                failuresKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Where to store {name: {phase, reason, message}} of the dependencies that had
                                    failed when the wait settled.'
                                ifMissing:
                                  description: 'Whether a dependency that does not exist is waited for or counts as failed.
                                    Default: Wait.'
                                  enum:
                                  - Wait
                                  - Fail
                                  type: string
                                cancelRemaining:
                                  description: Once the wait is settled either way, cancel the unfinished dependencies that
                                    this run started.
                                  type: boolean
                                name:
                                  pattern: ^([a-z0-9][-a-z0-9]{0,62}/)?[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?$
                                  type: string
                                  description: The run to wait for, as name or namespace/name.
                                nameFrom:
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                  description: The state key or dotted path that holds its name.
                              type: object
                              description: Parks until another run has completed.
                            waitForWorkflows:
                              properties:
                                mode:
                                  enum:
                                  - All
                                  - Any
                                  - Quorum
                                  type: string
                                  description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                quorum:
                                  maxLength: 16
                                  minimum: 1
                                  pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                  x-kubernetes-int-or-string: true
                                  description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                    up.'
                                gracePeriod:
                                  description: 'Once the outcome is decided, how much longer to wait for the rest to finish.
                                    Default: 0s.'
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                resultKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: Where to store the result. Without it, public states are merged into the top
                                    level in dependency order.
                                keys:
                                  maxItems: 1024
                                  type: array
                                  description: Take only these keys of each dependency's public state.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                failuresKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Where to store {name: {phase, reason, message}} of the dependencies that had
                                    failed when the wait settled.'
                                ifMissing:
                                  description: 'Whether a dependency that does not exist is waited for or counts as failed.
                                    Default: Wait.'
                                  enum:
                                  - Wait
                                  - Fail
                                  type: string
                                cancelRemaining:
                                  description: Once the wait is settled either way, cancel the unfinished dependencies that
                                    this run started.
                                  type: boolean
                                names:
                                  maxItems: 10000
                                  type: array
                                  description: The runs to wait for, each as name or namespace/name.
                                  items:
                                    pattern: ^([a-z0-9][-a-z0-9]{0,62}/)?[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?$
                                    type: string
                                selector:
                                  properties:
                                    matchLabels:
                                      maxProperties: 64
                                      type: object
                                      description: Labels that a run must have.
                                      additionalProperties:
                                        maxLength: 63
                                        pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                        type: string
                                    matchExpressions:
                                      maxItems: 64
                                      type: array
                                      description: Requirements that its labels must meet.
                                      items:
                                        properties:
                                          key:
                                            description: The label.
                                            maxLength: 317
                                            pattern: ^([-a-z0-9.]+/)?[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
                                            type: string
                                          operator:
                                            description: How it relates to the values.
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                            type: string
                                          values:
                                            maxItems: 256
                                            type: array
                                            description: For In and NotIn.
                                            items:
                                              maxLength: 63
                                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                              type: string
                                        required:
                                        - key
                                        - operator
                                        type: object
                                  type: object
                                  description: Wait for the newest runs in this namespace that have these labels.
                                size:
                                  maximum: 10000
                                  minimum: 1
                                  type: integer
                                  description: 'With selector: how many runs. Places still open are filled as matches appear.'
                                since:
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                  description: 'With selector: how long before the wait began a run may have been created.'
                                namesFrom:
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                  description: The state key or dotted path that holds their names.
                              type: object
                              description: Parks until all, any or a quorum of several runs have completed.
                            waitForAgents:
                              properties:
                                mode:
                                  enum:
                                  - All
                                  - Any
                                  - Quorum
                                  type: string
                                  description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                quorum:
                                  maxLength: 16
                                  minimum: 1
                                  pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                  x-kubernetes-int-or-string: true
                                  description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                    up.'
                                gracePeriod:
                                  description: 'Once the outcome is decided, how much longer to wait for the rest to finish.
                                    Default: 0s.'
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                resultKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Where to store the public states, by name. Default: agent_results.'
                                keys:
                                  maxItems: 1024
                                  type: array
                                  description: Take only these keys of each dependency's public state.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                failuresKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Where to store {name: {phase, reason, message}} of the dependencies that had
                                    failed when the wait settled.'
                                ifMissing:
                                  description: 'Whether a dependency that does not exist is waited for or counts as failed.
                                    Default: Wait.'
                                  enum:
                                  - Wait
                                  - Fail
                                  type: string
                                cancelRemaining:
                                  description: Once the wait is settled either way, cancel the unfinished dependencies that
                                    this run started.
                                  type: boolean
                                names:
                                  maxItems: 10000
                                  type: array
                                  description: The runs to wait for, each as name or namespace/name.
                                  items:
                                    pattern: ^([a-z0-9][-a-z0-9]{0,62}/)?[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?$
                                    type: string
                                selector:
                                  properties:
                                    matchLabels:
                                      maxProperties: 64
                                      type: object
                                      description: Labels that a run must have.
                                      additionalProperties:
                                        maxLength: 63
                                        pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                        type: string
                                    matchExpressions:
                                      maxItems: 64
                                      type: array
                                      description: Requirements that its labels must meet.
                                      items:
                                        properties:
                                          key:
                                            description: The label.
                                            maxLength: 317
                                            pattern: ^([-a-z0-9.]+/)?[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
                                            type: string
                                          operator:
                                            description: How it relates to the values.
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                            type: string
                                          values:
                                            maxItems: 256
                                            type: array
                                            description: For In and NotIn.
                                            items:
                                              maxLength: 63
                                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                              type: string
                                        required:
                                        - key
                                        - operator
                                        type: object
                                  type: object
                                  description: Wait for the newest runs in this namespace that have these labels.
                                size:
                                  maximum: 10000
                                  minimum: 1
                                  type: integer
                                  description: 'With selector: how many runs. Places still open are filled as matches appear.'
                                since:
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                  description: 'With selector: how long before the wait began a run may have been created.'
                                namesFrom:
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                  description: 'The state key or dotted path that holds their names. Default: agent_workflow_ids.'
                              type: object
                              description: waitForWorkflows, with defaults for agents.
                            waitForWorkflowGroup:
                              properties:
                                mode:
                                  enum:
                                  - All
                                  - Any
                                  - Quorum
                                  type: string
                                  description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                quorum:
                                  maxLength: 16
                                  minimum: 1
                                  pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                  x-kubernetes-int-or-string: true
                                  description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                    up.'
                                gracePeriod:
                                  description: 'Once the outcome is decided, how much longer to wait for the rest to finish.
                                    Default: 0s.'
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                resultKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: Where to store the result. Without it, public states are merged into the top
                                    level in dependency order.
                                keys:
                                  maxItems: 1024
                                  type: array
                                  description: Take only these keys of each dependency's public state.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                failuresKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Where to store {name: {phase, reason, message}} of the dependencies that had
                                    failed when the wait settled.'
                                ifMissing:
                                  description: 'Whether a dependency that does not exist is waited for or counts as failed.
                                    Default: Wait.'
                                  enum:
                                  - Wait
                                  - Fail
                                  type: string
                                cancelRemaining:
                                  description: Once the wait is settled either way, cancel the unfinished dependencies that
                                    this run started.
                                  type: boolean
                                groupKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: Wait for the latest group that this run started under this key.
                                name:
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  type: string
                                  description: Wait for this WorkflowGroup. Without a mode, the group's own applies.
                              type: object
                              description: Parks until all, any or a quorum of a group's members have completed.
                            waitForAgentGroup:
                              properties:
                                mode:
                                  enum:
                                  - All
                                  - Any
                                  - Quorum
                                  type: string
                                  description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                quorum:
                                  maxLength: 16
                                  minimum: 1
                                  pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                  x-kubernetes-int-or-string: true
                                  description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                    up.'
                                gracePeriod:
                                  description: 'Once the outcome is decided, how much longer to wait for the rest to finish.
                                    Default: 0s.'
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                resultKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Where to store the public states, by member name. Default: agent_results.'
                                keys:
                                  maxItems: 1024
                                  type: array
                                  description: Take only these keys of each dependency's public state.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                failuresKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Where to store {name: {phase, reason, message}} of the dependencies that had
                                    failed when the wait settled.'
                                ifMissing:
                                  description: 'Whether a dependency that does not exist is waited for or counts as failed.
                                    Default: Wait.'
                                  enum:
                                  - Wait
                                  - Fail
                                  type: string
                                cancelRemaining:
                                  description: Once the wait is settled either way, cancel the unfinished dependencies that
                                    this run started.
                                  type: boolean
                                groupKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: 'Wait for the latest group that this run started under this key. Default: agents.'
                                name:
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  type: string
                                  description: Wait for this WorkflowGroup. Without a mode, the group's own applies.
                              type: object
                              description: waitForWorkflowGroup, with defaults for agents.
                            waitForResource:
                              properties:
                                apiVersion:
                                  description: Such as batch/v1. The operator must have the kind in its --watch list.
                                  type: string
                                kind:
                                  description: Such as Job.
                                  type: string
                                name:
                                  pattern: ^[a-z0-9][-a-z0-9.:]{0,252}$
                                  type: string
                                  description: The object to wait for, in this namespace.
                                nameFrom:
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                  description: The state key or dotted path that holds its name.
                                until:
                                  description: A CEL expression over object and state. Once it is true, the run goes on.
                                  maxLength: 4096
                                  minLength: 1
                                  type: string
                                failWhen:
                                  maxLength: 4096
                                  minLength: 1
                                  type: string
                                  description: A CEL expression over object and state. Once it is true, the step fails.
                                compute:
                                  maxProperties: 256
                                  type: object
                                  description: Merges the values of CEL expressions over object and state.
                                  additionalProperties:
                                    maxLength: 4096
                                    minLength: 1
                                    type: string
                              required:
                              - apiVersion
                              - kind
                              - until
                              type: object
                              description: Parks until an expression over another object is true.
                            waitForSignal:
                              properties:
                                mode:
                                  enum:
                                  - All
                                  - Any
                                  - Quorum
                                  type: string
                                  description: 'How many must succeed: All (the default), Any, or a Quorum.'
                                quorum:
                                  maxLength: 16
                                  minimum: 1
                                  pattern: ^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$
                                  x-kubernetes-int-or-string: true
                                  description: 'With mode Quorum: how many, or what share, such as 80%. A share is rounded
                                    up.'
                                match:
                                  type: object
                                  x-kubernetes-map-type: atomic
                                  x-kubernetes-preserve-unknown-fields: true
                                  description: Take only a signal whose data contains all of this.
                                correlationKey:
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                  description: Take only a signal whose data agrees with the state on this key.
                                name:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: The signal to wait for.
                                names:
                                  maxItems: 256
                                  type: array
                                  description: The signals to wait for.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                resultKey:
                                  description: 'Where to store the signal''s data; with names, by signal name. Default: signal.'
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                              type: object
                              description: Parks until WorkflowSignals have arrived.
                            waitForDecision:
                              properties:
                                match:
                                  type: object
                                  x-kubernetes-map-type: atomic
                                  x-kubernetes-preserve-unknown-fields: true
                                  description: Take only a signal whose data contains all of this.
                                correlationKey:
                                  maxLength: 1024
                                  minLength: 1
                                  type: string
                                  description: Take only a signal whose data agrees with the state on this key.
                                resultKey:
                                  description: 'Where to store {outcome, data, by}. Default: decision.'
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                onReject:
                                  enum:
                                  - Fail
                                  - Continue
                                  type: string
                                  description: What a rejection does. By default it fails the step, unless a later when or
                                    until reads the outcome.
                              type: object
                              description: Parks until the signal approved or rejected has arrived.
                            handler:
                              maxLength: 253
                              pattern: ^[A-Za-z0-9][A-Za-z0-9._-]*$
                              type: string
                              description: The handler to call on the worker. Its output is merged into the state.
                            job:
                              properties:
                                metadata:
                                  properties:
                                    labels:
                                      maxProperties: 64
                                      type: object
                                      description: Labels, such as a queue's name.
                                      additionalProperties:
                                        maxLength: 63
                                        pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                        type: string
                                    annotations:
                                      maxProperties: 64
                                      type: object
                                      description: Annotations.
                                      additionalProperties:
                                        type: string
                                  type: object
                                  description: Labels and annotations for the Job and its pod.
                                container:
                                  type: object
                                  x-kubernetes-map-type: atomic
                                  x-kubernetes-preserve-unknown-fields: true
                                  description: Fields of a Container, such as image, command and resources. It finds its input
                                    in $LATCHWORK_INPUT.
                                pod:
                                  type: object
                                  x-kubernetes-map-type: atomic
                                  x-kubernetes-preserve-unknown-fields: true
                                  description: Fields of a PodSpec, such as volumes or nodeSelector. It gets no service-account
                                    token unless it asks for one.
                                script:
                                  maxLength: 131072
                                  minLength: 1
                                  type: string
                                  description: Text that the container gets as a file, and runs with its command (sh by default).
                                    Nothing is substituted.
                                imageTag:
                                  maxLength: 4096
                                  minLength: 1
                                  type: string
                                  description: A CEL expression whose value replaces the image's tag or digest.
                                vars:
                                  maxProperties: 256
                                  type: object
                                  description: Environment variables, each the value of a CEL expression over state, item,
                                    index and run.
                                  additionalProperties:
                                    maxLength: 4096
                                    minLength: 1
                                    type: string
                                output:
                                  description: 'An object in the file $LATCHWORK_OUTPUT (4 KB at most) or its last line (1
                                    MiB), or its log as text (1 MiB). Default: File.'
                                  enum:
                                  - File
                                  - LastLine
                                  - Text
                                  type: string
                              type: object
                              description: A container to run as a Kubernetes Job, one for each attempt. Its output is merged
                                into the state.
                            worker:
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              type: string
                              description: The Service that serves this handler, if it is not the definition's.
                            args:
                              type: object
                              x-kubernetes-map-type: atomic
                              x-kubernetes-preserve-unknown-fields: true
                              description: Literal values for the action, sent beside the state.
                            keys:
                              maxItems: 1024
                              type: array
                              description: Send only these state keys.
                              items:
                                maxLength: 253
                                minLength: 1
                                type: string
                            resultKey:
                              maxLength: 253
                              minLength: 1
                              type: string
                              description: Store the output under this key, and not at the top level of the state.
                            retry:
                              properties:
                                attempts:
                                  description: 'How often to try, the first time included. Default: 3.'
                                  minimum: 1
                                  type: integer
                                backoff:
                                  description: 'The pause before the second attempt. It doubles for each later one. Default:
                                    1s.'
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                maxBackoff:
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                  description: The longest pause. By default 5m or backoff, whichever is longer. Up to 10%
                                    of jitter is added to any pause.
                              type: object
                              description: Overrides the definition's retry policy, field by field.
                            timeout:
                              maxLength: 32
                              pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                              type: string
                              description: 'On an action: for each attempt, 1h for a handler. On any other step: for the whole
                                step, none by default.'
                            heartbeatTimeout:
                              maxLength: 32
                              pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                              type: string
                              description: An attempt of a handler that neither reports progress nor saves for this long is
                                over, as at its timeout.
                            queueTimeout:
                              description: 'How long an attempt may wait for a worker to take the call, or for its pod to
                                be scheduled. Default: 24h.'
                              maxLength: 32
                              pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                              type: string
                            queue:
                              properties:
                                name:
                                  description: The WorkflowQueue in this namespace. One that does not exist is waited for.
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                  type: string
                                key:
                                  maxLength: 4096
                                  minLength: 1
                                  type: string
                                  description: 'A CEL expression over state that gives a string, an integer or a boolean:
                                    the key for the queue''s perKey.'
                                priority:
                                  description: 'Higher goes first. Among equals, the earlier arrival does. Default: 0.'
                                  maximum: 2147483647
                                  minimum: -2147483647
                                  type: integer
                              required:
                              - name
                              type: object
                              description: A WorkflowQueue in which each attempt holds a place. Waiting there counts only
                                for a queueTimeout that is set.
                            name:
                              maxLength: 63
                              minLength: 1
                              type: string
                              description: Unique in the definition. Shown in the status.
                            needs:
                              maxItems: 256
                              type: array
                              description: The earlier steps of its list that must finish first. By default the step before
                                it; [] starts at once.
                              items:
                                maxLength: 63
                                minLength: 1
                                type: string
                            input:
                              maxProperties: 256
                              type: object
                              description: 'With block: CEL expressions over state, whose values are laid over what the block
                                starts with.'
                              additionalProperties:
                                maxLength: 4096
                                minLength: 1
                                type: string
                            when:
                              maxLength: 4096
                              minLength: 1
                              type: string
                              description: A CEL expression over state. If it is false, the step is skipped.
                            continueOnFailure:
                              description: If the step fails, go on with _error in the state. Cancellation, the deadline and
                                limits are never caught.
                              type: boolean
                            compensate:
                              properties:
                                handler:
                                  maxLength: 253
                                  pattern: ^[A-Za-z0-9][A-Za-z0-9._-]*$
                                  type: string
                                  description: The handler to call on the worker. Its output is merged into the state.
                                job:
                                  properties:
                                    metadata:
                                      properties:
                                        labels:
                                          maxProperties: 64
                                          type: object
                                          description: Labels, such as a queue's name.
                                          additionalProperties:
                                            maxLength: 63
                                            pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                                            type: string
                                        annotations:
                                          maxProperties: 64
                                          type: object
                                          description: Annotations.
                                          additionalProperties:
                                            type: string
                                      type: object
                                      description: Labels and annotations for the Job and its pod.
                                    container:
                                      type: object
                                      x-kubernetes-map-type: atomic
                                      x-kubernetes-preserve-unknown-fields: true
                                      description: Fields of a Container, such as image, command and resources. It finds its
                                        input in $LATCHWORK_INPUT.
                                    pod:
                                      type: object
                                      x-kubernetes-map-type: atomic
                                      x-kubernetes-preserve-unknown-fields: true
                                      description: Fields of a PodSpec, such as volumes or nodeSelector. It gets no service-account
                                        token unless it asks for one.
                                    script:
                                      maxLength: 131072
                                      minLength: 1
                                      type: string
                                      description: Text that the container gets as a file, and runs with its command (sh by
                                        default). Nothing is substituted.
                                    imageTag:
                                      maxLength: 4096
                                      minLength: 1
                                      type: string
                                      description: A CEL expression whose value replaces the image's tag or digest.
                                    vars:
                                      maxProperties: 256
                                      type: object
                                      description: Environment variables, each the value of a CEL expression over state, item,
                                        index and run.
                                      additionalProperties:
                                        maxLength: 4096
                                        minLength: 1
                                        type: string
                                    output:
                                      description: 'An object in the file $LATCHWORK_OUTPUT (4 KB at most) or its last line
                                        (1 MiB), or its log as text (1 MiB). Default: File.'
                                      enum:
                                      - File
                                      - LastLine
                                      - Text
                                      type: string
                                  type: object
                                  description: A container to run as a Kubernetes Job, one for each attempt. Its output is
                                    merged into the state.
                                worker:
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                  type: string
                                  description: The Service that serves this handler, if it is not the definition's.
                                args:
                                  type: object
                                  x-kubernetes-map-type: atomic
                                  x-kubernetes-preserve-unknown-fields: true
                                  description: Literal values for the action, sent beside the state.
                                keys:
                                  maxItems: 1024
                                  type: array
                                  description: Send only these state keys.
                                  items:
                                    maxLength: 253
                                    minLength: 1
                                    type: string
                                resultKey:
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                                  description: Store the output under this key, and not at the top level of the state.
                                retry:
                                  properties:
                                    attempts:
                                      description: 'How often to try, the first time included. Default: 3.'
                                      minimum: 1
                                      type: integer
                                    backoff:
                                      description: 'The pause before the second attempt. It doubles for each later one. Default:
                                        1s.'
                                      maxLength: 32
                                      pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                      type: string
                                    maxBackoff:
                                      maxLength: 32
                                      pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                      type: string
                                      description: The longest pause. By default 5m or backoff, whichever is longer. Up to
                                        10% of jitter is added to any pause.
                                  type: object
                                  description: Overrides the definition's retry policy, field by field.
                                timeout:
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                  description: For each attempt, from when a worker takes the call or the pod is scheduled.
                                    1h for a handler, none for a job.
                                heartbeatTimeout:
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                  description: An attempt of a handler that neither reports progress nor saves for this long
                                    is over, as at its timeout.
                                queueTimeout:
                                  description: 'How long an attempt may wait for a worker to take the call, or for its pod
                                    to be scheduled. Default: 24h.'
                                  maxLength: 32
                                  pattern: ^(([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d))+$
                                  type: string
                                queue:
                                  properties:
                                    name:
                                      description: The WorkflowQueue in this namespace. One that does not exist is waited
                                        for.
                                      maxLength: 63
                                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                      type: string
                                    key:
                                      maxLength: 4096
                                      minLength: 1
                                      type: string
                                      description: 'A CEL expression over state that gives a string, an integer or a boolean:
                                        the key for the queue''s perKey.'
                                    priority:
                                      description: 'Higher goes first. Among equals, the earlier arrival does. Default: 0.'
                                      maximum: 2147483647
                                      minimum: -2147483647
                                      type: integer
                                  required:
                                  - name
                                  type: object
                                  description: A WorkflowQueue in which each attempt holds a place. Waiting there counts only
                                    for a queueTimeout that is set.
                              type: object
                              description: Undoes the step if the run is cancelled. Compensations run newest first, and each
                                sees its step's output.
                          type: object
                      templateName:
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        type: string
                        description: The WorkflowTemplate to run in place of a definition. It is read once, at the start.
                      forkFrom:
                        description: Starts at a step of another run, with that run's definition unless this spec gives one.
                        properties:
                          name:
                            description: 'The original: a run in this namespace, on which you need the verb fork.'
                            maxLength: 63
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                          step:
                            description: The step, as `latchwork history` names it. The fork gets the state that it had at
                              its last visit.
                            maxLength: 4096
                            minLength: 1
                            type: string
                          allowJobs:
                            description: Lets the jobs in the original's own spec run on another input. Setting it needs the
                              right to create Jobs.
                            type: boolean
                        required:
                        - name
                        - step
                        type: object
                      input:
                        type: object
                        x-kubernetes-map-type: atomic
                        x-kubernetes-preserve-unknown-fields: true
                        description: The first state. In a fork, it is laid over the state that the step had.
                      budget:
                        maxProperties: 16
                        type: object
                        description: By unit, what the run and all that it starts may spend before no further action starts.
                          It can be edited.
                        additionalProperties:
                          maximum: 1000000000000000000
                          minimum: 0
                          type: number
                      cancel:
                        description: Stops the run and its work in flight. It does nothing to a finished run, and cannot be
                          undone.
                        type: boolean
                      suspend:
                        description: Lets work in flight finish and starts nothing new, until it is false again.
                        type: boolean
                      visibleTo:
                        maxItems: 256
                        type: array
                        description: Other namespaces, or "*", that may wait on this run as namespace/name. To all others
                          it is missing.
                        items:
                          maxLength: 63
                          pattern: ^(\*|[a-z0-9]([-a-z0-9]*[a-z0-9])?)$
                          type: string
                      retryGeneration:
                        description: 'Raise it to resume a Failed run at the failed step, or to run failed compensations again.
                          Default: 0.'
                        minimum: 0
                        type: integer
                      ttlSecondsAfterFinished:
                        maximum: 2147483647
                        minimum: 0
                        type: integer
                        description: Deletes the finished run, once all that it started has finished and no unfinished run
                          depends on it.
                    type: object
                required:
                - spec
                type: object
                description: What to create for each ending.
            required:
            - after
            - workflow
            type: object
          status:
            properties:
              reason:
                type: string
                description: A CamelCase cause.
              message:
                type: string
                description: One line on what is happening or what went wrong.
              conditions:
                type: array
                description: 'For kubectl wait, Helm and Flux.

                  - type: Ready (completed), Finished (in any final phase) or Stalled (failed or cancelled).

                  - status: True or False.

                  - reason: A CamelCase cause.

                  - message: Why it failed or was cancelled.

                  - lastTransitionTime: When it took this status.

                  - observedGeneration: The generation of the spec that it describes.'
                items:
                  x-kubernetes-preserve-unknown-fields: true
              observedGeneration:
                type: integer
                description: The generation of the spec that this status describes.
              checkpoint:
                type: string
                description: The operator's own record of where to go on from. Do not edit it.
              lastRun:
                type: string
                description: The latest run that it started.
              pending:
                type: integer
                description: How many endings it has yet to deal with.
              lastSkipped:
                properties:
                  run:
                    description: The run that ended.
                    type: string
                  reason:
                    description: ExpressionError, ChainTooLong, StateUnreadable, LimitExceeded or RunRefused.
                    type: string
                  message:
                    description: What went wrong.
                    type: string
                  time:
                    description: When it was skipped.
                    format: date-time
                    type: string
                required:
                - run
                - reason
                - message
                - time
                type: object
                description: The latest ending that started no run because of an error.
            type: object
            description: What the operator reports about the WorkflowTrigger.
            default:
              observedGeneration: -1
            x-kubernetes-map-type: atomic
