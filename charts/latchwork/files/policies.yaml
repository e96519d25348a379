# Generated from the models in latchwork.api by `make crds`.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: immutable-workflows.latchwork.dev
spec:
  matchConstraints:
    resourceRules:
    - apiGroups:
      - latchwork.dev
      apiVersions:
      - '*'
      operations:
      - UPDATE
      resources:
      - workflows
  validations:
  - expression: object.spec[?'worker'] == oldObject.spec[?'worker']
    message: 'spec.worker of a Workflow is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'retry'] == oldObject.spec[?'retry']
    message: 'spec.retry of a Workflow is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'limits'] == oldObject.spec[?'limits']
    message: 'spec.limits of a Workflow is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'deadline'] == oldObject.spec[?'deadline']
    message: 'spec.deadline of a Workflow is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'finally'] == oldObject.spec[?'finally']
    message: 'spec.finally of a Workflow is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'compensateOnFailure'] == oldObject.spec[?'compensateOnFailure']
    message: 'spec.compensateOnFailure of a Workflow is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'steps'] == oldObject.spec[?'steps']
    message: 'spec.steps of a Workflow is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'templateName'] == oldObject.spec[?'templateName']
    message: 'spec.templateName of a Workflow is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'input'] == oldObject.spec[?'input']
    message: 'spec.input of a Workflow is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec.?cancel.orValue(false) || !oldObject.spec.?cancel.orValue(false)
    message: 'spec.cancel cannot be undone: apply it under a new name, or delete it and apply it again'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: immutable-workflows.latchwork.dev
spec:
  policyName: immutable-workflows.latchwork.dev
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: jobs-in-workflows.latchwork.dev
spec:
  matchConstraints:
    resourceRules:
    - apiGroups:
      - latchwork.dev
      apiVersions:
      - '*'
      operations:
      - CREATE
      - UPDATE
      resources:
      - workflows
  matchConditions:
  - name: writes-the-definition
    expression: oldObject == null || object.spec[?'worker'] != oldObject.spec[?'worker'] || object.spec[?'retry'] != oldObject.spec[?'retry']
      || object.spec[?'limits'] != oldObject.spec[?'limits'] || object.spec[?'deadline'] != oldObject.spec[?'deadline'] ||
      object.spec[?'finally'] != oldObject.spec[?'finally'] || object.spec[?'compensateOnFailure'] != oldObject.spec[?'compensateOnFailure']
      || object.spec[?'steps'] != oldObject.spec[?'steps']
  variables:
  - name: finallyHasJob
    expression: has(object.spec.finally) && object.spec.finally.exists(x0, (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1,
      has(x1.job)) || has(x0.forEach) && has(x0.forEach.job) || has(x0.compensate) && has(x0.compensate.job)))
  - name: stepsHasJob
    expression: has(object.spec.steps) && object.spec.steps.exists(x0, (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1,
      has(x1.job)) || has(x0.forEach) && has(x0.forEach.job) || has(x0.compensate) && has(x0.compensate.job)))
  - name: mayCreateJobs
    expression: authorizer.group('batch').resource('jobs').namespace(request.namespace).check('create').allowed()
  validations:
  - expression: '!(variables.finallyHasJob || variables.stepsHasJob) || variables.mayCreateJobs'
    message: 'only someone who may create Jobs in this namespace may write a job action: ask for that right, or run a WorkflowTemplate
      that has the job'
    reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: jobs-in-workflows.latchwork.dev
spec:
  policyName: jobs-in-workflows.latchwork.dev
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: immutable-workflowgroups.latchwork.dev
spec:
  matchConstraints:
    resourceRules:
    - apiGroups:
      - latchwork.dev
      apiVersions:
      - '*'
      operations:
      - UPDATE
      resources:
      - workflowgroups
  validations:
  - expression: object.spec[?'mode'] == oldObject.spec[?'mode']
    message: 'spec.mode of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'quorum'] == oldObject.spec[?'quorum']
    message: 'spec.quorum of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'worker'] == oldObject.spec[?'worker']
    message: 'spec.worker of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'retry'] == oldObject.spec[?'retry']
    message: 'spec.retry of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'limits'] == oldObject.spec[?'limits']
    message: 'spec.limits of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'deadline'] == oldObject.spec[?'deadline']
    message: 'spec.deadline of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'finally'] == oldObject.spec[?'finally']
    message: 'spec.finally of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'compensateOnFailure'] == oldObject.spec[?'compensateOnFailure']
    message: 'spec.compensateOnFailure of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply
      it again'
  - expression: object.spec[?'steps'] == oldObject.spec[?'steps']
    message: 'spec.steps of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'templateName'] == oldObject.spec[?'templateName']
    message: 'spec.templateName of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'items'] == oldObject.spec[?'items']
    message: 'spec.items of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'input'] == oldObject.spec[?'input']
    message: 'spec.input of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'payloadKey'] == oldObject.spec[?'payloadKey']
    message: 'spec.payloadKey of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'parallelism'] == oldObject.spec[?'parallelism']
    message: 'spec.parallelism of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'cancelRemaining'] == oldObject.spec[?'cancelRemaining']
    message: 'spec.cancelRemaining of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec.?cancel.orValue(false) || !oldObject.spec.?cancel.orValue(false)
    message: 'spec.cancel cannot be undone: apply it under a new name, or delete it and apply it again'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: immutable-workflowgroups.latchwork.dev
spec:
  policyName: immutable-workflowgroups.latchwork.dev
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: jobs-in-workflowgroups.latchwork.dev
spec:
  matchConstraints:
    resourceRules:
    - apiGroups:
      - latchwork.dev
      apiVersions:
      - '*'
      operations:
      - CREATE
      - UPDATE
      resources:
      - workflowgroups
  matchConditions:
  - name: writes-the-definition
    expression: oldObject == null || object.spec[?'worker'] != oldObject.spec[?'worker'] || object.spec[?'retry'] != oldObject.spec[?'retry']
      || object.spec[?'limits'] != oldObject.spec[?'limits'] || object.spec[?'deadline'] != oldObject.spec[?'deadline'] ||
      object.spec[?'finally'] != oldObject.spec[?'finally'] || object.spec[?'compensateOnFailure'] != oldObject.spec[?'compensateOnFailure']
      || object.spec[?'steps'] != oldObject.spec[?'steps']
  variables:
  - name: finallyHasJob
    expression: has(object.spec.finally) && object.spec.finally.exists(x0, (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1,
      has(x1.job)) || has(x0.forEach) && has(x0.forEach.job) || has(x0.compensate) && has(x0.compensate.job)))
  - name: stepsHasJob
    expression: has(object.spec.steps) && object.spec.steps.exists(x0, (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1,
      has(x1.job)) || has(x0.forEach) && has(x0.forEach.job) || has(x0.compensate) && has(x0.compensate.job)))
  - name: mayCreateJobs
    expression: authorizer.group('batch').resource('jobs').namespace(request.namespace).check('create').allowed()
  validations:
  - expression: '!(variables.finallyHasJob || variables.stepsHasJob) || variables.mayCreateJobs'
    message: 'only someone who may create Jobs in this namespace may write a job action: ask for that right, or run a WorkflowTemplate
      that has the job'
    reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: jobs-in-workflowgroups.latchwork.dev
spec:
  policyName: jobs-in-workflowgroups.latchwork.dev
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: jobs-in-workflowtemplates.latchwork.dev
spec:
  matchConstraints:
    resourceRules:
    - apiGroups:
      - latchwork.dev
      apiVersions:
      - '*'
      operations:
      - CREATE
      - UPDATE
      resources:
      - workflowtemplates
  matchConditions:
  - name: writes-the-definition
    expression: oldObject == null || object.spec[?'worker'] != oldObject.spec[?'worker'] || object.spec[?'retry'] != oldObject.spec[?'retry']
      || object.spec[?'limits'] != oldObject.spec[?'limits'] || object.spec[?'deadline'] != oldObject.spec[?'deadline'] ||
      object.spec[?'finally'] != oldObject.spec[?'finally'] || object.spec[?'compensateOnFailure'] != oldObject.spec[?'compensateOnFailure']
      || object.spec[?'steps'] != oldObject.spec[?'steps']
  variables:
  - name: finallyHasJob
    expression: has(object.spec.finally) && object.spec.finally.exists(x0, (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1,
      has(x1.job)) || has(x0.forEach) && has(x0.forEach.job) || has(x0.compensate) && has(x0.compensate.job)))
  - name: stepsHasJob
    expression: has(object.spec.steps) && object.spec.steps.exists(x0, (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1,
      has(x1.job)) || has(x0.forEach) && has(x0.forEach.job) || has(x0.compensate) && has(x0.compensate.job)))
  - name: mayCreateJobs
    expression: authorizer.group('batch').resource('jobs').namespace(request.namespace).check('create').allowed()
  validations:
  - expression: '!(variables.finallyHasJob || variables.stepsHasJob) || variables.mayCreateJobs'
    message: 'only someone who may create Jobs in this namespace may write a job action: ask for that right, or run a WorkflowTemplate
      that has the job'
    reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: jobs-in-workflowtemplates.latchwork.dev
spec:
  policyName: jobs-in-workflowtemplates.latchwork.dev
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: immutable-workflowsignals.latchwork.dev
spec:
  matchConstraints:
    resourceRules:
    - apiGroups:
      - latchwork.dev
      apiVersions:
      - '*'
      operations:
      - UPDATE
      resources:
      - workflowsignals
  validations:
  - expression: object.spec[?'workflowName'] == oldObject.spec[?'workflowName']
    message: 'spec.workflowName of a WorkflowSignal is immutable: send another signal, under a new name'
  - expression: object.spec[?'name'] == oldObject.spec[?'name']
    message: 'spec.name of a WorkflowSignal is immutable: send another signal, under a new name'
  - expression: object.spec[?'data'] == oldObject.spec[?'data']
    message: 'spec.data of a WorkflowSignal is immutable: send another signal, under a new name'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: immutable-workflowsignals.latchwork.dev
spec:
  policyName: immutable-workflowsignals.latchwork.dev
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: jobs-in-cronworkflows.latchwork.dev
spec:
  matchConstraints:
    resourceRules:
    - apiGroups:
      - latchwork.dev
      apiVersions:
      - '*'
      operations:
      - CREATE
      - UPDATE
      resources:
      - cronworkflows
  matchConditions:
  - name: writes-the-definition
    expression: oldObject == null || object.spec[?'workflow'] != oldObject.spec[?'workflow']
  variables:
  - name: workflowHasJob
    expression: has(object.spec.workflow) && has(object.spec.workflow.spec) && (has(object.spec.workflow.spec.finally) &&
      object.spec.workflow.spec.finally.exists(x0, (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1, has(x1.job))
      || has(x0.forEach) && has(x0.forEach.job) || has(x0.compensate) && has(x0.compensate.job))) || has(object.spec.workflow.spec.steps)
      && object.spec.workflow.spec.steps.exists(x0, (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1, has(x1.job))
      || has(x0.forEach) && has(x0.forEach.job) || has(x0.compensate) && has(x0.compensate.job))))
  - name: mayCreateJobs
    expression: authorizer.group('batch').resource('jobs').namespace(request.namespace).check('create').allowed()
  validations:
  - expression: '!(variables.workflowHasJob) || variables.mayCreateJobs'
    message: 'only someone who may create Jobs in this namespace may write a job action: ask for that right, or run a WorkflowTemplate
      that has the job'
    reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: jobs-in-cronworkflows.latchwork.dev
spec:
  policyName: jobs-in-cronworkflows.latchwork.dev
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: immutable-workflowchunks.latchwork.dev
spec:
  matchConstraints:
    resourceRules:
    - apiGroups:
      - latchwork.dev
      apiVersions:
      - '*'
      operations:
      - UPDATE
      resources:
      - workflowchunks
  validations:
  - expression: object.spec[?'data'] == oldObject.spec[?'data']
    message: 'spec.data of a WorkflowChunk is immutable: the operator replaces and removes chunks by itself'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: immutable-workflowchunks.latchwork.dev
spec:
  policyName: immutable-workflowchunks.latchwork.dev
  validationActions:
  - Deny
