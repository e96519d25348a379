# Generated from the models in latchwork.api by `make crds`.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: shape-of-workflows.latchwork.dev
spec:
  matchConstraints:
    resourceRules:
    - apiGroups:
      - latchwork.dev
      apiVersions:
      - '*'
      operations:
      - CREATE
      resources:
      - workflows
  matchConditions:
  - name: breaks-a-rule
    expression: '!(((has(object.spec.steps) ? 1 : 0) + (has(object.spec.templateName) ? 1 : 0) == 1) && (has(object.spec.steps)
      || !(has(object.spec.inputs) || has(object.spec.blocks) || has(object.spec.worker) || has(object.spec.retry) || has(object.spec.jobDefaults)
      || has(object.spec.workspace) || has(object.spec.limits) || has(object.spec.deadline) || has(object.spec.finally) ||
      has(object.spec.compensateOnFailure))) && (!has(object.spec.blocks) || object.spec.blocks.all(x0, (!has(x0.steps) ||
      x0.steps.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) + (has(x1.set) ? 1 : 0) + (has(x1.fail) ? 1 : 0)
      + (has(x1.compute) ? 1 : 0) + (has(x1.delay) ? 1 : 0) + (has(x1.parallel) ? 1 : 0) + (has(x1.block) ? 1 : 0) + (has(x1.repeat)
      ? 1 : 0) + (has(x1.forEach) ? 1 : 0) + (has(x1.startWorkflows) ? 1 : 0) + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow)
      ? 1 : 0) + (has(x1.waitForWorkflow) ? 1 : 0) + (has(x1.waitForWorkflows) ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0)
      + (has(x1.waitForWorkflowGroup) ? 1 : 0) + (has(x1.waitForAgentGroup) ? 1 : 0) + (has(x1.waitForResource) ? 1 : 0) +
      (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision) ? 1 : 0) == 1) && (has(x1.handler) || has(x1.job) || !(has(x1.worker)
      || has(x1.args) || has(x1.keys) || has(x1.retry))) && (has(x1.handler) || has(x1.job) || !(has(x1.queueTimeout))) &&
      (has(x1.block) || !(has(x1.input))) && (has(x1.handler) || has(x1.job) || has(x1.block) || !(has(x1.resultKey))) &&
      (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler) ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job)
      || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) || !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job) ? 1 : 0) + (has(x1.forEach.block)
      ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker) || has(x1.forEach.args)
      || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.queueTimeout)))
      && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode) && x1.forEach.mode == ''Quorum'') ==
      has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata) || (!has(x1.forEach.job.metadata.labels)
      || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.forEach.job.metadata.annotations)
      || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(x1.waitForWorkflow)
      || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(x1.waitForWorkflows)
      || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom) ? 1 : 0) + (has(x1.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode == ''Quorum'') == has(x1.waitForWorkflows.quorum))
      && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size) && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since))
      && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions) || x1.waitForWorkflows.selector.matchExpressions.all(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0)))))) && (!has(x1.waitForAgents) ||
      ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom) ? 1 : 0) + (has(x1.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode == ''Quorum'') == has(x1.waitForAgents.quorum))
      && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector) == has(x1.waitForAgents.since))
      && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions) || x1.waitForAgents.selector.matchExpressions.all(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0)))))) && (!has(x1.waitForWorkflowGroup)
      || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode)
      && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum))) && (!has(x1.waitForAgentGroup)
      || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode)
      && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum))) && (!has(x1.waitForResource) || ((has(x1.waitForResource.name)
      ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name)
      ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) == 1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'')
      == has(x1.waitForSignal.quorum))) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job)
      ? 1 : 0) == 1) && (!has(x1.compensate.job) || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels)
      || !x1.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations)
      || !x1.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))))) && (!has(object.spec.jobDefaults)
      || (!has(object.spec.jobDefaults.metadata) || (!has(object.spec.jobDefaults.metadata.labels) || !object.spec.jobDefaults.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.jobDefaults.metadata.annotations) || !object.spec.jobDefaults.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(object.spec.finally) || object.spec.finally.all(x0, ((has(x0.handler)
      ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute) ? 1 : 0) + (has(x0.delay)
      ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0) + (has(x0.forEach) ? 1 :
      0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow) ? 1 : 0) + (has(x0.waitForWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0) + (has(x0.waitForWorkflowGroup) ? 1
      : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) + (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision)
      ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker) || has(x0.args) || has(x0.keys) || has(x0.retry)))
      && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) && (has(x0.block) || !(has(x0.input))) && (has(x0.handler)
      || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) && (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) ||
      !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job)
      ? 1 : 0) + (has(x0.forEach.block) ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker)
      || has(x0.forEach.args) || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job)
      || !(has(x0.forEach.queueTimeout))) && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode)
      && x0.forEach.mode == ''Quorum'') == has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata)
      || (!has(x0.forEach.job.metadata.labels) || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.forEach.job.metadata.annotations) || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x0.waitForWorkflow) || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForWorkflows) || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x0.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode
      == ''Quorum'') == has(x0.waitForWorkflows.quorum)) && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size)
      && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since)) && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions)
      || x0.waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) &&
      size(x1.values) > 0)))))) && (!has(x0.waitForAgents) || ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x0.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode ==
      ''Quorum'') == has(x0.waitForAgents.quorum)) && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector)
      == has(x0.waitForAgents.since)) && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions)
      || x0.waitForAgents.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values)
      > 0)))))) && (!has(x0.waitForWorkflowGroup) || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode) && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum)))
      && (!has(x0.waitForAgentGroup) || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode) && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum)))
      && (!has(x0.waitForResource) || ((has(x0.waitForResource.name) ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name) ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'') == has(x0.waitForSignal.quorum))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job) ? 1 : 0) == 1) && (!has(x0.compensate.job)
      || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels) || !x0.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations) || !x0.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))) && (!has(object.spec.steps) || object.spec.steps.all(x0, ((has(x0.handler)
      ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute) ? 1 : 0) + (has(x0.delay)
      ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0) + (has(x0.forEach) ? 1 :
      0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow) ? 1 : 0) + (has(x0.waitForWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0) + (has(x0.waitForWorkflowGroup) ? 1
      : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) + (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision)
      ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker) || has(x0.args) || has(x0.keys) || has(x0.retry)))
      && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) && (has(x0.block) || !(has(x0.input))) && (has(x0.handler)
      || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) && (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) ||
      !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job)
      ? 1 : 0) + (has(x0.forEach.block) ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker)
      || has(x0.forEach.args) || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job)
      || !(has(x0.forEach.queueTimeout))) && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode)
      && x0.forEach.mode == ''Quorum'') == has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata)
      || (!has(x0.forEach.job.metadata.labels) || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.forEach.job.metadata.annotations) || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x0.waitForWorkflow) || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForWorkflows) || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x0.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode
      == ''Quorum'') == has(x0.waitForWorkflows.quorum)) && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size)
      && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since)) && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions)
      || x0.waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) &&
      size(x1.values) > 0)))))) && (!has(x0.waitForAgents) || ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x0.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode ==
      ''Quorum'') == has(x0.waitForAgents.quorum)) && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector)
      == has(x0.waitForAgents.since)) && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions)
      || x0.waitForAgents.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values)
      > 0)))))) && (!has(x0.waitForWorkflowGroup) || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode) && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum)))
      && (!has(x0.waitForAgentGroup) || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode) && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum)))
      && (!has(x0.waitForResource) || ((has(x0.waitForResource.name) ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name) ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'') == has(x0.waitForSignal.quorum))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job) ? 1 : 0) == 1) && (!has(x0.compensate.job)
      || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels) || !x0.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations) || !x0.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))))'
  validations:
  - expression: 'false'
    messageExpression: '!(((has(object.spec.steps) ? 1 : 0) + (has(object.spec.templateName) ? 1 : 0) == 1)) ? "spec: give
      exactly one of steps, templateName" : !((has(object.spec.steps) || !(has(object.spec.inputs) || has(object.spec.blocks)
      || has(object.spec.worker) || has(object.spec.retry) || has(object.spec.jobDefaults) || has(object.spec.workspace) ||
      has(object.spec.limits) || has(object.spec.deadline) || has(object.spec.finally) || has(object.spec.compensateOnFailure))))
      ? "spec: with templateName the whole definition comes from the template: give one or the other, never both" : !((!has(object.spec.blocks)
      || object.spec.blocks.all(x0, (!has(x0.steps) || x0.steps.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0)
      + (has(x1.set) ? 1 : 0) + (has(x1.fail) ? 1 : 0) + (has(x1.compute) ? 1 : 0) + (has(x1.delay) ? 1 : 0) + (has(x1.parallel)
      ? 1 : 0) + (has(x1.block) ? 1 : 0) + (has(x1.repeat) ? 1 : 0) + (has(x1.forEach) ? 1 : 0) + (has(x1.startWorkflows)
      ? 1 : 0) + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow) ? 1 : 0) + (has(x1.waitForWorkflow) ? 1 : 0) + (has(x1.waitForWorkflows)
      ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0) + (has(x1.waitForWorkflowGroup) ? 1 : 0) + (has(x1.waitForAgentGroup) ? 1
      : 0) + (has(x1.waitForResource) ? 1 : 0) + (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision) ? 1 : 0) == 1)
      && (has(x1.handler) || has(x1.job) || !(has(x1.worker) || has(x1.args) || has(x1.keys) || has(x1.retry))) && (has(x1.handler)
      || has(x1.job) || !(has(x1.queueTimeout))) && (has(x1.block) || !(has(x1.input))) && (has(x1.handler) || has(x1.job)
      || has(x1.block) || !(has(x1.resultKey))) && (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler) ? 1 : 0) +
      (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) || !x2.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job)
      ? 1 : 0) + (has(x1.forEach.block) ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker)
      || has(x1.forEach.args) || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job)
      || !(has(x1.forEach.queueTimeout))) && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode)
      && x1.forEach.mode == ''Quorum'') == has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata)
      || (!has(x1.forEach.job.metadata.labels) || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.forEach.job.metadata.annotations) || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x1.waitForWorkflow) || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForWorkflows) || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x1.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode
      == ''Quorum'') == has(x1.waitForWorkflows.quorum)) && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size)
      && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since)) && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions)
      || x1.waitForWorkflows.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) &&
      size(x2.values) > 0)))))) && (!has(x1.waitForAgents) || ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x1.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode ==
      ''Quorum'') == has(x1.waitForAgents.quorum)) && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector)
      == has(x1.waitForAgents.since)) && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions)
      || x1.waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values)
      > 0)))))) && (!has(x1.waitForWorkflowGroup) || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode) && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum)))
      && (!has(x1.waitForAgentGroup) || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode) && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum)))
      && (!has(x1.waitForResource) || ((has(x1.waitForResource.name) ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name) ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'') == has(x1.waitForSignal.quorum))) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job) ? 1 : 0) == 1) && (!has(x1.compensate.job)
      || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels) || !x1.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations) || !x1.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))))))) ? ([object.spec.blocks.map(x0, (!has(x0.steps) || x0.steps.all(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) + (has(x1.set) ? 1 : 0) + (has(x1.fail) ? 1 : 0) + (has(x1.compute) ? 1 : 0) + (has(x1.delay)
      ? 1 : 0) + (has(x1.parallel) ? 1 : 0) + (has(x1.block) ? 1 : 0) + (has(x1.repeat) ? 1 : 0) + (has(x1.forEach) ? 1 :
      0) + (has(x1.startWorkflows) ? 1 : 0) + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow) ? 1 : 0) + (has(x1.waitForWorkflow)
      ? 1 : 0) + (has(x1.waitForWorkflows) ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0) + (has(x1.waitForWorkflowGroup) ? 1
      : 0) + (has(x1.waitForAgentGroup) ? 1 : 0) + (has(x1.waitForResource) ? 1 : 0) + (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision)
      ? 1 : 0) == 1) && (has(x1.handler) || has(x1.job) || !(has(x1.worker) || has(x1.args) || has(x1.keys) || has(x1.retry)))
      && (has(x1.handler) || has(x1.job) || !(has(x1.queueTimeout))) && (has(x1.block) || !(has(x1.input))) && (has(x1.handler)
      || has(x1.job) || has(x1.block) || !(has(x1.resultKey))) && (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler)
      ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job)
      ? 1 : 0) + (has(x1.forEach.block) ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker)
      || has(x1.forEach.args) || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job)
      || !(has(x1.forEach.queueTimeout))) && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode)
      && x1.forEach.mode == ''Quorum'') == has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata)
      || (!has(x1.forEach.job.metadata.labels) || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.forEach.job.metadata.annotations) || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x1.waitForWorkflow) || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForWorkflows) || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x1.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode
      == ''Quorum'') == has(x1.waitForWorkflows.quorum)) && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size)
      && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since)) && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions)
      || x1.waitForWorkflows.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) &&
      size(x2.values) > 0)))))) && (!has(x1.waitForAgents) || ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x1.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode ==
      ''Quorum'') == has(x1.waitForAgents.quorum)) && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector)
      == has(x1.waitForAgents.since)) && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions)
      || x1.waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values)
      > 0)))))) && (!has(x1.waitForWorkflowGroup) || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode) && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum)))
      && (!has(x1.waitForAgentGroup) || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode) && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum)))
      && (!has(x1.waitForResource) || ((has(x1.waitForResource.name) ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name) ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'') == has(x1.waitForSignal.quorum))) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job) ? 1 : 0) == 1) && (!has(x1.compensate.job)
      || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels) || !x1.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations) || !x1.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))))).indexOf(false)].map(i0, ([object.spec.blocks[i0].steps.map(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) + (has(x1.set) ? 1 : 0) + (has(x1.fail) ? 1 : 0) + (has(x1.compute) ? 1 : 0) + (has(x1.delay)
      ? 1 : 0) + (has(x1.parallel) ? 1 : 0) + (has(x1.block) ? 1 : 0) + (has(x1.repeat) ? 1 : 0) + (has(x1.forEach) ? 1 :
      0) + (has(x1.startWorkflows) ? 1 : 0) + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow) ? 1 : 0) + (has(x1.waitForWorkflow)
      ? 1 : 0) + (has(x1.waitForWorkflows) ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0) + (has(x1.waitForWorkflowGroup) ? 1
      : 0) + (has(x1.waitForAgentGroup) ? 1 : 0) + (has(x1.waitForResource) ? 1 : 0) + (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision)
      ? 1 : 0) == 1) && (has(x1.handler) || has(x1.job) || !(has(x1.worker) || has(x1.args) || has(x1.keys) || has(x1.retry)))
      && (has(x1.handler) || has(x1.job) || !(has(x1.queueTimeout))) && (has(x1.block) || !(has(x1.input))) && (has(x1.handler)
      || has(x1.job) || has(x1.block) || !(has(x1.resultKey))) && (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler)
      ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job)
      ? 1 : 0) + (has(x1.forEach.block) ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker)
      || has(x1.forEach.args) || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job)
      || !(has(x1.forEach.queueTimeout))) && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode)
      && x1.forEach.mode == ''Quorum'') == has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata)
      || (!has(x1.forEach.job.metadata.labels) || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.forEach.job.metadata.annotations) || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x1.waitForWorkflow) || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForWorkflows) || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x1.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode
      == ''Quorum'') == has(x1.waitForWorkflows.quorum)) && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size)
      && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since)) && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions)
      || x1.waitForWorkflows.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) &&
      size(x2.values) > 0)))))) && (!has(x1.waitForAgents) || ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x1.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode ==
      ''Quorum'') == has(x1.waitForAgents.quorum)) && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector)
      == has(x1.waitForAgents.since)) && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions)
      || x1.waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values)
      > 0)))))) && (!has(x1.waitForWorkflowGroup) || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode) && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum)))
      && (!has(x1.waitForAgentGroup) || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode) && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum)))
      && (!has(x1.waitForResource) || ((has(x1.waitForResource.name) ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name) ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'') == has(x1.waitForSignal.quorum))) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job) ? 1 : 0) == 1) && (!has(x1.compensate.job)
      || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels) || !x1.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations) || !x1.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))).indexOf(false)].map(i1, !(((has(object.spec.blocks[i0].steps[i1].handler) ?
      1 : 0) + (has(object.spec.blocks[i0].steps[i1].job) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].set) ? 1 : 0) +
      (has(object.spec.blocks[i0].steps[i1].fail) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].compute) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].delay)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].parallel) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].block) ?
      1 : 0) + (has(object.spec.blocks[i0].steps[i1].repeat) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].forEach) ? 1
      : 0) + (has(object.spec.blocks[i0].steps[i1].startWorkflows) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].startAgents)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].runWorkflow) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflow)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflows) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgents)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgentGroup)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForResource) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForSignal)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForDecision) ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "]: a step needs exactly one kind: handler, job, set, fail, compute, delay, parallel, block, repeat,
      forEach, startWorkflows, startAgents, runWorkflow, waitForWorkflow, waitForWorkflows, waitForAgents, waitForWorkflowGroup,
      waitForAgentGroup, waitForResource, waitForSignal, waitForDecision" : !((has(object.spec.blocks[i0].steps[i1].handler)
      || has(object.spec.blocks[i0].steps[i1].job) || !(has(object.spec.blocks[i0].steps[i1].worker) || has(object.spec.blocks[i0].steps[i1].args)
      || has(object.spec.blocks[i0].steps[i1].keys) || has(object.spec.blocks[i0].steps[i1].retry)))) ? "spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "]: worker, args, keys and retry belong to an action" : !((has(object.spec.blocks[i0].steps[i1].handler)
      || has(object.spec.blocks[i0].steps[i1].job) || !(has(object.spec.blocks[i0].steps[i1].queueTimeout)))) ? "spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "]: queueTimeout belongs to an action" : !((has(object.spec.blocks[i0].steps[i1].block)
      || !(has(object.spec.blocks[i0].steps[i1].input)))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "]: input
      belongs beside block, or inside runWorkflow or startWorkflows" : !((has(object.spec.blocks[i0].steps[i1].handler) ||
      has(object.spec.blocks[i0].steps[i1].job) || has(object.spec.blocks[i0].steps[i1].block) || !(has(object.spec.blocks[i0].steps[i1].resultKey))))
      ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "]: a step of this kind has its resultKey inside it, if it
      has one" : !((!has(object.spec.blocks[i0].steps[i1].parallel) || object.spec.blocks[i0].steps[i1].parallel.all(x2, ((has(x2.handler)
      ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))) ? ([object.spec.blocks[i0].steps[i1].parallel.map(x2, ((has(x2.handler) ?
      1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i2, !(((has(object.spec.blocks[i0].steps[i1].parallel[i2].handler)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].parallel[i2].job) ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "].parallel[" + string(i2) + "]: give exactly one of handler, job" : ((!((!has(object.spec.blocks[i0].steps[i1].parallel[i2].job.metadata.labels)
      || !object.spec.blocks[i0].steps[i1].parallel[i2].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].parallel[" + string(i2) + "].job.metadata: labels under
      latchwork.dev/ are the operator''s own" : "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].parallel[" + string(i2)
      + "].job.metadata: annotations under latchwork.dev/ are the operator''s own")))[0]) : !((!has(object.spec.blocks[i0].steps[i1].forEach)
      || ((has(object.spec.blocks[i0].steps[i1].forEach.handler) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].forEach.job)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].forEach.block) ? 1 : 0) == 1) && (has(object.spec.blocks[i0].steps[i1].forEach.handler)
      || has(object.spec.blocks[i0].steps[i1].forEach.job) || !(has(object.spec.blocks[i0].steps[i1].forEach.worker) || has(object.spec.blocks[i0].steps[i1].forEach.args)
      || has(object.spec.blocks[i0].steps[i1].forEach.keys) || has(object.spec.blocks[i0].steps[i1].forEach.retry))) && (has(object.spec.blocks[i0].steps[i1].forEach.handler)
      || has(object.spec.blocks[i0].steps[i1].forEach.job) || !(has(object.spec.blocks[i0].steps[i1].forEach.queueTimeout)))
      && (has(object.spec.blocks[i0].steps[i1].forEach.block) || !(has(object.spec.blocks[i0].steps[i1].forEach.input))) &&
      ((has(object.spec.blocks[i0].steps[i1].forEach.mode) && object.spec.blocks[i0].steps[i1].forEach.mode == ''Quorum'')
      == has(object.spec.blocks[i0].steps[i1].forEach.quorum)) && (!has(object.spec.blocks[i0].steps[i1].forEach.job) || (!has(object.spec.blocks[i0].steps[i1].forEach.job.metadata)
      || (!has(object.spec.blocks[i0].steps[i1].forEach.job.metadata.labels) || !object.spec.blocks[i0].steps[i1].forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.blocks[i0].steps[i1].forEach.job.metadata.annotations) ||
      !object.spec.blocks[i0].steps[i1].forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      ? (!(((has(object.spec.blocks[i0].steps[i1].forEach.handler) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].forEach.job)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].forEach.block) ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "].forEach: give exactly one of handler, job, block" : !((has(object.spec.blocks[i0].steps[i1].forEach.handler)
      || has(object.spec.blocks[i0].steps[i1].forEach.job) || !(has(object.spec.blocks[i0].steps[i1].forEach.worker) || has(object.spec.blocks[i0].steps[i1].forEach.args)
      || has(object.spec.blocks[i0].steps[i1].forEach.keys) || has(object.spec.blocks[i0].steps[i1].forEach.retry)))) ? "spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].forEach: worker, args, keys and retry belong to an action" : !((has(object.spec.blocks[i0].steps[i1].forEach.handler)
      || has(object.spec.blocks[i0].steps[i1].forEach.job) || !(has(object.spec.blocks[i0].steps[i1].forEach.queueTimeout))))
      ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach: queueTimeout belongs to an action" : !((has(object.spec.blocks[i0].steps[i1].forEach.block)
      || !(has(object.spec.blocks[i0].steps[i1].forEach.input)))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1)
      + "].forEach: input belongs beside block, or inside runWorkflow or startWorkflows" : !(((has(object.spec.blocks[i0].steps[i1].forEach.mode)
      && object.spec.blocks[i0].steps[i1].forEach.mode == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].forEach.quorum)))
      ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach: mode Quorum needs quorum, and quorum needs mode
      Quorum" : ((!((!has(object.spec.blocks[i0].steps[i1].forEach.job.metadata.labels) || !object.spec.blocks[i0].steps[i1].forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach.job.metadata:
      labels under latchwork.dev/ are the operator''s own" : "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach.job.metadata:
      annotations under latchwork.dev/ are the operator''s own"))) : !((!has(object.spec.blocks[i0].steps[i1].waitForWorkflow)
      || ((has(object.spec.blocks[i0].steps[i1].waitForWorkflow.name) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForWorkflow: give exactly one of
      name, nameFrom") : !((!has(object.spec.blocks[i0].steps[i1].waitForWorkflows) || ((has(object.spec.blocks[i0].steps[i1].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(object.spec.blocks[i0].steps[i1].waitForWorkflows.mode) && object.spec.blocks[i0].steps[i1].waitForWorkflows.mode
      == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.quorum)) && (has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.size) && has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.since)) && (!has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      || (!has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector.matchExpressions) || object.spec.blocks[i0].steps[i1].waitForWorkflows.selector.matchExpressions.all(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0))))))) ? (!(((has(object.spec.blocks[i0].steps[i1].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForWorkflows: give exactly one of names,
      namesFrom, selector" : !(((has(object.spec.blocks[i0].steps[i1].waitForWorkflows.mode) && object.spec.blocks[i0].steps[i1].waitForWorkflows.mode
      == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.quorum))) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "].waitForWorkflows: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.size) && has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.since))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1)
      + "].waitForWorkflows: selector needs both size and since, and they need selector" : (([object.spec.blocks[i0].steps[i1].waitForWorkflows.selector.matchExpressions.map(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0))).indexOf(false)].map(i2, "spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].waitForWorkflows.selector.matchExpressions[" + string(i2) + "]: In and NotIn
      need values, and Exists and DoesNotExist take none")[0]))) : !((!has(object.spec.blocks[i0].steps[i1].waitForAgents)
      || ((has(object.spec.blocks[i0].steps[i1].waitForAgents.names) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgents.namesFrom)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgents.selector) ? 1 : 0) <= 1) && ((has(object.spec.blocks[i0].steps[i1].waitForAgents.mode)
      && object.spec.blocks[i0].steps[i1].waitForAgents.mode == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForAgents.quorum))
      && (has(object.spec.blocks[i0].steps[i1].waitForAgents.selector) == has(object.spec.blocks[i0].steps[i1].waitForAgents.size)
      && has(object.spec.blocks[i0].steps[i1].waitForAgents.selector) == has(object.spec.blocks[i0].steps[i1].waitForAgents.since))
      && (!has(object.spec.blocks[i0].steps[i1].waitForAgents.selector) || (!has(object.spec.blocks[i0].steps[i1].waitForAgents.selector.matchExpressions)
      || object.spec.blocks[i0].steps[i1].waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn''])
      == (has(x2.values) && size(x2.values) > 0))))))) ? (!(((has(object.spec.blocks[i0].steps[i1].waitForAgents.names) ?
      1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgents.selector)
      ? 1 : 0) <= 1)) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForAgents: give at most one of names,
      namesFrom, selector" : !(((has(object.spec.blocks[i0].steps[i1].waitForAgents.mode) && object.spec.blocks[i0].steps[i1].waitForAgents.mode
      == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForAgents.quorum))) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "].waitForAgents: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.blocks[i0].steps[i1].waitForAgents.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForAgents.size) && has(object.spec.blocks[i0].steps[i1].waitForAgents.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForAgents.since))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1)
      + "].waitForAgents: selector needs both size and since, and they need selector" : (([object.spec.blocks[i0].steps[i1].waitForAgents.selector.matchExpressions.map(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0))).indexOf(false)].map(i2, "spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].waitForAgents.selector.matchExpressions[" + string(i2) + "]: In and NotIn
      need values, and Exists and DoesNotExist take none")[0]))) : !((!has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup)
      || ((has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.mode) && object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.mode
      == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.quorum)))) ? (!(((has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.name) ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].waitForWorkflowGroup: give exactly one of groupKey, name" : "spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.blocks[i0].steps[i1].waitForAgentGroup)
      || ((has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.groupKey) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.name)
      ? 1 : 0) <= 1) && ((has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.mode) && object.spec.blocks[i0].steps[i1].waitForAgentGroup.mode
      == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.quorum)))) ? (!(((has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.name) ? 1 : 0) <= 1)) ? "spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].waitForAgentGroup: give at most one of groupKey, name" : "spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].waitForAgentGroup: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.blocks[i0].steps[i1].waitForResource)
      || ((has(object.spec.blocks[i0].steps[i1].waitForResource.name) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForResource.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForResource: give exactly one of
      name, nameFrom") : !((!has(object.spec.blocks[i0].steps[i1].waitForSignal) || ((has(object.spec.blocks[i0].steps[i1].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForSignal.names) ? 1 : 0) == 1) && ((has(object.spec.blocks[i0].steps[i1].waitForSignal.mode)
      && object.spec.blocks[i0].steps[i1].waitForSignal.mode == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForSignal.quorum))))
      ? (!(((has(object.spec.blocks[i0].steps[i1].waitForSignal.name) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForSignal.names)
      ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForSignal: give exactly one of name,
      names" : "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForSignal: mode Quorum needs quorum, and quorum
      needs mode Quorum") : !((!has(object.spec.blocks[i0].steps[i1].job) || (!has(object.spec.blocks[i0].steps[i1].job.metadata)
      || (!has(object.spec.blocks[i0].steps[i1].job.metadata.labels) || !object.spec.blocks[i0].steps[i1].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.blocks[i0].steps[i1].job.metadata.annotations) || !object.spec.blocks[i0].steps[i1].job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.blocks[i0].steps[i1].job.metadata.labels) || !object.spec.blocks[i0].steps[i1].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].job.metadata: labels
      under latchwork.dev/ are the operator''s own" : "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].job.metadata:
      annotations under latchwork.dev/ are the operator''s own")) : (!(((has(object.spec.blocks[i0].steps[i1].compensate.handler)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].compensate.job) ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "].compensate: give exactly one of handler, job" : ((!((!has(object.spec.blocks[i0].steps[i1].compensate.job.metadata.labels)
      || !object.spec.blocks[i0].steps[i1].compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].compensate.job.metadata: labels under latchwork.dev/ are
      the operator''s own" : "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].compensate.job.metadata: annotations
      under latchwork.dev/ are the operator''s own"))))[0]))[0]) : !((!has(object.spec.jobDefaults) || (!has(object.spec.jobDefaults.metadata)
      || (!has(object.spec.jobDefaults.metadata.labels) || !object.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(object.spec.jobDefaults.metadata.annotations) || !object.spec.jobDefaults.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.jobDefaults.metadata.labels) || !object.spec.jobDefaults.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.jobDefaults.metadata: labels under latchwork.dev/ are the operator''s
      own" : "spec.jobDefaults.metadata: annotations under latchwork.dev/ are the operator''s own")) : !((!has(object.spec.finally)
      || object.spec.finally.all(x0, ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail)
      ? 1 : 0) + (has(x0.compute) ? 1 : 0) + (has(x0.delay) ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0)
      + (has(x0.repeat) ? 1 : 0) + (has(x0.forEach) ? 1 : 0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1
      : 0) + (has(x0.runWorkflow) ? 1 : 0) + (has(x0.waitForWorkflow) ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents)
      ? 1 : 0) + (has(x0.waitForWorkflowGroup) ? 1 : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ?
      1 : 0) + (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision) ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job)
      || !(has(x0.worker) || has(x0.args) || has(x0.keys) || has(x0.retry))) && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout)))
      && (has(x0.block) || !(has(x0.input))) && (has(x0.handler) || has(x0.job) || has(x0.block) || !(has(x0.resultKey)))
      && (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job) ? 1 : 0) + (has(x0.forEach.block)
      ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker) || has(x0.forEach.args)
      || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.queueTimeout)))
      && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode) && x0.forEach.mode == ''Quorum'') ==
      has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata) || (!has(x0.forEach.job.metadata.labels)
      || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.forEach.job.metadata.annotations)
      || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(x0.waitForWorkflow)
      || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForWorkflows)
      || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom) ? 1 : 0) + (has(x0.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode == ''Quorum'') == has(x0.waitForWorkflows.quorum))
      && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size) && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since))
      && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions) || x0.waitForWorkflows.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForAgents) ||
      ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom) ? 1 : 0) + (has(x0.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode == ''Quorum'') == has(x0.waitForAgents.quorum))
      && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector) == has(x0.waitForAgents.since))
      && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions) || x0.waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForWorkflowGroup)
      || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode)
      && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum))) && (!has(x0.waitForAgentGroup)
      || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode)
      && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum))) && (!has(x0.waitForResource) || ((has(x0.waitForResource.name)
      ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name)
      ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) == 1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'')
      == has(x0.waitForSignal.quorum))) && (!has(x0.job) || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job)
      ? 1 : 0) == 1) && (!has(x0.compensate.job) || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels)
      || !x0.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations)
      || !x0.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))))) ? ([object.spec.finally.map(x0,
      ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute)
      ? 1 : 0) + (has(x0.delay) ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0)
      + (has(x0.forEach) ? 1 : 0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflow) ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0)
      + (has(x0.waitForWorkflowGroup) ? 1 : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) +
      (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision) ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker)
      || has(x0.args) || has(x0.keys) || has(x0.retry))) && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) &&
      (has(x0.block) || !(has(x0.input))) && (has(x0.handler) || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) &&
      (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job) ? 1 : 0) + (has(x0.forEach.block)
      ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker) || has(x0.forEach.args)
      || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.queueTimeout)))
      && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode) && x0.forEach.mode == ''Quorum'') ==
      has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata) || (!has(x0.forEach.job.metadata.labels)
      || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.forEach.job.metadata.annotations)
      || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(x0.waitForWorkflow)
      || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForWorkflows)
      || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom) ? 1 : 0) + (has(x0.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode == ''Quorum'') == has(x0.waitForWorkflows.quorum))
      && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size) && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since))
      && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions) || x0.waitForWorkflows.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForAgents) ||
      ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom) ? 1 : 0) + (has(x0.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode == ''Quorum'') == has(x0.waitForAgents.quorum))
      && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector) == has(x0.waitForAgents.since))
      && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions) || x0.waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForWorkflowGroup)
      || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode)
      && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum))) && (!has(x0.waitForAgentGroup)
      || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode)
      && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum))) && (!has(x0.waitForResource) || ((has(x0.waitForResource.name)
      ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name)
      ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) == 1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'')
      == has(x0.waitForSignal.quorum))) && (!has(x0.job) || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job)
      ? 1 : 0) == 1) && (!has(x0.compensate.job) || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels)
      || !x0.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations)
      || !x0.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))).indexOf(false)].map(i0,
      !(((has(object.spec.finally[i0].handler) ? 1 : 0) + (has(object.spec.finally[i0].job) ? 1 : 0) + (has(object.spec.finally[i0].set)
      ? 1 : 0) + (has(object.spec.finally[i0].fail) ? 1 : 0) + (has(object.spec.finally[i0].compute) ? 1 : 0) + (has(object.spec.finally[i0].delay)
      ? 1 : 0) + (has(object.spec.finally[i0].parallel) ? 1 : 0) + (has(object.spec.finally[i0].block) ? 1 : 0) + (has(object.spec.finally[i0].repeat)
      ? 1 : 0) + (has(object.spec.finally[i0].forEach) ? 1 : 0) + (has(object.spec.finally[i0].startWorkflows) ? 1 : 0) +
      (has(object.spec.finally[i0].startAgents) ? 1 : 0) + (has(object.spec.finally[i0].runWorkflow) ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflow)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflows) ? 1 : 0) + (has(object.spec.finally[i0].waitForAgents) ? 1
      : 0) + (has(object.spec.finally[i0].waitForWorkflowGroup) ? 1 : 0) + (has(object.spec.finally[i0].waitForAgentGroup)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForResource) ? 1 : 0) + (has(object.spec.finally[i0].waitForSignal) ? 1
      : 0) + (has(object.spec.finally[i0].waitForDecision) ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "]: a step needs
      exactly one kind: handler, job, set, fail, compute, delay, parallel, block, repeat, forEach, startWorkflows, startAgents,
      runWorkflow, waitForWorkflow, waitForWorkflows, waitForAgents, waitForWorkflowGroup, waitForAgentGroup, waitForResource,
      waitForSignal, waitForDecision" : !((has(object.spec.finally[i0].handler) || has(object.spec.finally[i0].job) || !(has(object.spec.finally[i0].worker)
      || has(object.spec.finally[i0].args) || has(object.spec.finally[i0].keys) || has(object.spec.finally[i0].retry)))) ?
      "spec.finally[" + string(i0) + "]: worker, args, keys and retry belong to an action" : !((has(object.spec.finally[i0].handler)
      || has(object.spec.finally[i0].job) || !(has(object.spec.finally[i0].queueTimeout)))) ? "spec.finally[" + string(i0)
      + "]: queueTimeout belongs to an action" : !((has(object.spec.finally[i0].block) || !(has(object.spec.finally[i0].input))))
      ? "spec.finally[" + string(i0) + "]: input belongs beside block, or inside runWorkflow or startWorkflows" : !((has(object.spec.finally[i0].handler)
      || has(object.spec.finally[i0].job) || has(object.spec.finally[i0].block) || !(has(object.spec.finally[i0].resultKey))))
      ? "spec.finally[" + string(i0) + "]: a step of this kind has its resultKey inside it, if it has one" : !((!has(object.spec.finally[i0].parallel)
      || object.spec.finally[i0].parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))))
      ? ([object.spec.finally[i0].parallel.map(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i1,
      !(((has(object.spec.finally[i0].parallel[i1].handler) ? 1 : 0) + (has(object.spec.finally[i0].parallel[i1].job) ? 1
      : 0) == 1)) ? "spec.finally[" + string(i0) + "].parallel[" + string(i1) + "]: give exactly one of handler, job" : ((!((!has(object.spec.finally[i0].parallel[i1].job.metadata.labels)
      || !object.spec.finally[i0].parallel[i1].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.finally["
      + string(i0) + "].parallel[" + string(i1) + "].job.metadata: labels under latchwork.dev/ are the operator''s own" :
      "spec.finally[" + string(i0) + "].parallel[" + string(i1) + "].job.metadata: annotations under latchwork.dev/ are the
      operator''s own")))[0]) : !((!has(object.spec.finally[i0].forEach) || ((has(object.spec.finally[i0].forEach.handler)
      ? 1 : 0) + (has(object.spec.finally[i0].forEach.job) ? 1 : 0) + (has(object.spec.finally[i0].forEach.block) ? 1 : 0)
      == 1) && (has(object.spec.finally[i0].forEach.handler) || has(object.spec.finally[i0].forEach.job) || !(has(object.spec.finally[i0].forEach.worker)
      || has(object.spec.finally[i0].forEach.args) || has(object.spec.finally[i0].forEach.keys) || has(object.spec.finally[i0].forEach.retry)))
      && (has(object.spec.finally[i0].forEach.handler) || has(object.spec.finally[i0].forEach.job) || !(has(object.spec.finally[i0].forEach.queueTimeout)))
      && (has(object.spec.finally[i0].forEach.block) || !(has(object.spec.finally[i0].forEach.input))) && ((has(object.spec.finally[i0].forEach.mode)
      && object.spec.finally[i0].forEach.mode == ''Quorum'') == has(object.spec.finally[i0].forEach.quorum)) && (!has(object.spec.finally[i0].forEach.job)
      || (!has(object.spec.finally[i0].forEach.job.metadata) || (!has(object.spec.finally[i0].forEach.job.metadata.labels)
      || !object.spec.finally[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.finally[i0].forEach.job.metadata.annotations)
      || !object.spec.finally[i0].forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))) ?
      (!(((has(object.spec.finally[i0].forEach.handler) ? 1 : 0) + (has(object.spec.finally[i0].forEach.job) ? 1 : 0) + (has(object.spec.finally[i0].forEach.block)
      ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "].forEach: give exactly one of handler, job, block" : !((has(object.spec.finally[i0].forEach.handler)
      || has(object.spec.finally[i0].forEach.job) || !(has(object.spec.finally[i0].forEach.worker) || has(object.spec.finally[i0].forEach.args)
      || has(object.spec.finally[i0].forEach.keys) || has(object.spec.finally[i0].forEach.retry)))) ? "spec.finally[" + string(i0)
      + "].forEach: worker, args, keys and retry belong to an action" : !((has(object.spec.finally[i0].forEach.handler) ||
      has(object.spec.finally[i0].forEach.job) || !(has(object.spec.finally[i0].forEach.queueTimeout)))) ? "spec.finally["
      + string(i0) + "].forEach: queueTimeout belongs to an action" : !((has(object.spec.finally[i0].forEach.block) || !(has(object.spec.finally[i0].forEach.input))))
      ? "spec.finally[" + string(i0) + "].forEach: input belongs beside block, or inside runWorkflow or startWorkflows" :
      !(((has(object.spec.finally[i0].forEach.mode) && object.spec.finally[i0].forEach.mode == ''Quorum'') == has(object.spec.finally[i0].forEach.quorum)))
      ? "spec.finally[" + string(i0) + "].forEach: mode Quorum needs quorum, and quorum needs mode Quorum" : ((!((!has(object.spec.finally[i0].forEach.job.metadata.labels)
      || !object.spec.finally[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.finally["
      + string(i0) + "].forEach.job.metadata: labels under latchwork.dev/ are the operator''s own" : "spec.finally[" + string(i0)
      + "].forEach.job.metadata: annotations under latchwork.dev/ are the operator''s own"))) : !((!has(object.spec.finally[i0].waitForWorkflow)
      || ((has(object.spec.finally[i0].waitForWorkflow.name) ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.finally[" + string(i0) + "].waitForWorkflow: give exactly one of name, nameFrom") : !((!has(object.spec.finally[i0].waitForWorkflows)
      || ((has(object.spec.finally[i0].waitForWorkflows.names) ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(object.spec.finally[i0].waitForWorkflows.mode)
      && object.spec.finally[i0].waitForWorkflows.mode == ''Quorum'') == has(object.spec.finally[i0].waitForWorkflows.quorum))
      && (has(object.spec.finally[i0].waitForWorkflows.selector) == has(object.spec.finally[i0].waitForWorkflows.size) &&
      has(object.spec.finally[i0].waitForWorkflows.selector) == has(object.spec.finally[i0].waitForWorkflows.since)) && (!has(object.spec.finally[i0].waitForWorkflows.selector)
      || (!has(object.spec.finally[i0].waitForWorkflows.selector.matchExpressions) || object.spec.finally[i0].waitForWorkflows.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.finally[i0].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflows.selector)
      ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "].waitForWorkflows: give exactly one of names, namesFrom, selector"
      : !(((has(object.spec.finally[i0].waitForWorkflows.mode) && object.spec.finally[i0].waitForWorkflows.mode == ''Quorum'')
      == has(object.spec.finally[i0].waitForWorkflows.quorum))) ? "spec.finally[" + string(i0) + "].waitForWorkflows: mode
      Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.finally[i0].waitForWorkflows.selector) == has(object.spec.finally[i0].waitForWorkflows.size)
      && has(object.spec.finally[i0].waitForWorkflows.selector) == has(object.spec.finally[i0].waitForWorkflows.since))) ?
      "spec.finally[" + string(i0) + "].waitForWorkflows: selector needs both size and since, and they need selector" : (([object.spec.finally[i0].waitForWorkflows.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.finally["
      + string(i0) + "].waitForWorkflows.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.finally[i0].waitForAgents) || ((has(object.spec.finally[i0].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.finally[i0].waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(object.spec.finally[i0].waitForAgents.mode) && object.spec.finally[i0].waitForAgents.mode ==
      ''Quorum'') == has(object.spec.finally[i0].waitForAgents.quorum)) && (has(object.spec.finally[i0].waitForAgents.selector)
      == has(object.spec.finally[i0].waitForAgents.size) && has(object.spec.finally[i0].waitForAgents.selector) == has(object.spec.finally[i0].waitForAgents.since))
      && (!has(object.spec.finally[i0].waitForAgents.selector) || (!has(object.spec.finally[i0].waitForAgents.selector.matchExpressions)
      || object.spec.finally[i0].waitForAgents.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) ==
      (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.finally[i0].waitForAgents.names) ? 1 : 0) + (has(object.spec.finally[i0].waitForAgents.namesFrom)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForAgents.selector) ? 1 : 0) <= 1)) ? "spec.finally[" + string(i0) + "].waitForAgents:
      give at most one of names, namesFrom, selector" : !(((has(object.spec.finally[i0].waitForAgents.mode) && object.spec.finally[i0].waitForAgents.mode
      == ''Quorum'') == has(object.spec.finally[i0].waitForAgents.quorum))) ? "spec.finally[" + string(i0) + "].waitForAgents:
      mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.finally[i0].waitForAgents.selector) ==
      has(object.spec.finally[i0].waitForAgents.size) && has(object.spec.finally[i0].waitForAgents.selector) == has(object.spec.finally[i0].waitForAgents.since)))
      ? "spec.finally[" + string(i0) + "].waitForAgents: selector needs both size and since, and they need selector" : (([object.spec.finally[i0].waitForAgents.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.finally["
      + string(i0) + "].waitForAgents.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.finally[i0].waitForWorkflowGroup) || ((has(object.spec.finally[i0].waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(object.spec.finally[i0].waitForWorkflowGroup.mode)
      && object.spec.finally[i0].waitForWorkflowGroup.mode == ''Quorum'') == has(object.spec.finally[i0].waitForWorkflowGroup.quorum))))
      ? (!(((has(object.spec.finally[i0].waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflowGroup.name)
      ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "].waitForWorkflowGroup: give exactly one of groupKey, name" : "spec.finally["
      + string(i0) + "].waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.finally[i0].waitForAgentGroup)
      || ((has(object.spec.finally[i0].waitForAgentGroup.groupKey) ? 1 : 0) + (has(object.spec.finally[i0].waitForAgentGroup.name)
      ? 1 : 0) <= 1) && ((has(object.spec.finally[i0].waitForAgentGroup.mode) && object.spec.finally[i0].waitForAgentGroup.mode
      == ''Quorum'') == has(object.spec.finally[i0].waitForAgentGroup.quorum)))) ? (!(((has(object.spec.finally[i0].waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForAgentGroup.name) ? 1 : 0) <= 1)) ? "spec.finally[" + string(i0) + "].waitForAgentGroup:
      give at most one of groupKey, name" : "spec.finally[" + string(i0) + "].waitForAgentGroup: mode Quorum needs quorum,
      and quorum needs mode Quorum") : !((!has(object.spec.finally[i0].waitForResource) || ((has(object.spec.finally[i0].waitForResource.name)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForResource.nameFrom) ? 1 : 0) == 1))) ? ("spec.finally[" + string(i0) +
      "].waitForResource: give exactly one of name, nameFrom") : !((!has(object.spec.finally[i0].waitForSignal) || ((has(object.spec.finally[i0].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForSignal.names) ? 1 : 0) == 1) && ((has(object.spec.finally[i0].waitForSignal.mode)
      && object.spec.finally[i0].waitForSignal.mode == ''Quorum'') == has(object.spec.finally[i0].waitForSignal.quorum))))
      ? (!(((has(object.spec.finally[i0].waitForSignal.name) ? 1 : 0) + (has(object.spec.finally[i0].waitForSignal.names)
      ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "].waitForSignal: give exactly one of name, names" : "spec.finally["
      + string(i0) + "].waitForSignal: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.finally[i0].job)
      || (!has(object.spec.finally[i0].job.metadata) || (!has(object.spec.finally[i0].job.metadata.labels) || !object.spec.finally[i0].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.finally[i0].job.metadata.annotations) || !object.spec.finally[i0].job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.finally[i0].job.metadata.labels) || !object.spec.finally[i0].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.finally[" + string(i0) + "].job.metadata: labels under latchwork.dev/
      are the operator''s own" : "spec.finally[" + string(i0) + "].job.metadata: annotations under latchwork.dev/ are the
      operator''s own")) : (!(((has(object.spec.finally[i0].compensate.handler) ? 1 : 0) + (has(object.spec.finally[i0].compensate.job)
      ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "].compensate: give exactly one of handler, job" : ((!((!has(object.spec.finally[i0].compensate.job.metadata.labels)
      || !object.spec.finally[i0].compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.finally["
      + string(i0) + "].compensate.job.metadata: labels under latchwork.dev/ are the operator''s own" : "spec.finally[" +
      string(i0) + "].compensate.job.metadata: annotations under latchwork.dev/ are the operator''s own"))))[0]) : ([object.spec.steps.map(x0,
      ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute)
      ? 1 : 0) + (has(x0.delay) ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0)
      + (has(x0.forEach) ? 1 : 0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflow) ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0)
      + (has(x0.waitForWorkflowGroup) ? 1 : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) +
      (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision) ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker)
      || has(x0.args) || has(x0.keys) || has(x0.retry))) && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) &&
      (has(x0.block) || !(has(x0.input))) && (has(x0.handler) || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) &&
      (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job) ? 1 : 0) + (has(x0.forEach.block)
      ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker) || has(x0.forEach.args)
      || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.queueTimeout)))
      && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode) && x0.forEach.mode == ''Quorum'') ==
      has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata) || (!has(x0.forEach.job.metadata.labels)
      || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.forEach.job.metadata.annotations)
      || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(x0.waitForWorkflow)
      || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForWorkflows)
      || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom) ? 1 : 0) + (has(x0.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode == ''Quorum'') == has(x0.waitForWorkflows.quorum))
      && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size) && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since))
      && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions) || x0.waitForWorkflows.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForAgents) ||
      ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom) ? 1 : 0) + (has(x0.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode == ''Quorum'') == has(x0.waitForAgents.quorum))
      && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector) == has(x0.waitForAgents.since))
      && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions) || x0.waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForWorkflowGroup)
      || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode)
      && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum))) && (!has(x0.waitForAgentGroup)
      || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode)
      && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum))) && (!has(x0.waitForResource) || ((has(x0.waitForResource.name)
      ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name)
      ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) == 1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'')
      == has(x0.waitForSignal.quorum))) && (!has(x0.job) || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job)
      ? 1 : 0) == 1) && (!has(x0.compensate.job) || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels)
      || !x0.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations)
      || !x0.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))).indexOf(false)].map(i0,
      !(((has(object.spec.steps[i0].handler) ? 1 : 0) + (has(object.spec.steps[i0].job) ? 1 : 0) + (has(object.spec.steps[i0].set)
      ? 1 : 0) + (has(object.spec.steps[i0].fail) ? 1 : 0) + (has(object.spec.steps[i0].compute) ? 1 : 0) + (has(object.spec.steps[i0].delay)
      ? 1 : 0) + (has(object.spec.steps[i0].parallel) ? 1 : 0) + (has(object.spec.steps[i0].block) ? 1 : 0) + (has(object.spec.steps[i0].repeat)
      ? 1 : 0) + (has(object.spec.steps[i0].forEach) ? 1 : 0) + (has(object.spec.steps[i0].startWorkflows) ? 1 : 0) + (has(object.spec.steps[i0].startAgents)
      ? 1 : 0) + (has(object.spec.steps[i0].runWorkflow) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflow) ? 1 : 0) +
      (has(object.spec.steps[i0].waitForWorkflows) ? 1 : 0) + (has(object.spec.steps[i0].waitForAgents) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflowGroup)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForAgentGroup) ? 1 : 0) + (has(object.spec.steps[i0].waitForResource) ? 1
      : 0) + (has(object.spec.steps[i0].waitForSignal) ? 1 : 0) + (has(object.spec.steps[i0].waitForDecision) ? 1 : 0) ==
      1)) ? "spec.steps[" + string(i0) + "]: a step needs exactly one kind: handler, job, set, fail, compute, delay, parallel,
      block, repeat, forEach, startWorkflows, startAgents, runWorkflow, waitForWorkflow, waitForWorkflows, waitForAgents,
      waitForWorkflowGroup, waitForAgentGroup, waitForResource, waitForSignal, waitForDecision" : !((has(object.spec.steps[i0].handler)
      || has(object.spec.steps[i0].job) || !(has(object.spec.steps[i0].worker) || has(object.spec.steps[i0].args) || has(object.spec.steps[i0].keys)
      || has(object.spec.steps[i0].retry)))) ? "spec.steps[" + string(i0) + "]: worker, args, keys and retry belong to an
      action" : !((has(object.spec.steps[i0].handler) || has(object.spec.steps[i0].job) || !(has(object.spec.steps[i0].queueTimeout))))
      ? "spec.steps[" + string(i0) + "]: queueTimeout belongs to an action" : !((has(object.spec.steps[i0].block) || !(has(object.spec.steps[i0].input))))
      ? "spec.steps[" + string(i0) + "]: input belongs beside block, or inside runWorkflow or startWorkflows" : !((has(object.spec.steps[i0].handler)
      || has(object.spec.steps[i0].job) || has(object.spec.steps[i0].block) || !(has(object.spec.steps[i0].resultKey)))) ?
      "spec.steps[" + string(i0) + "]: a step of this kind has its resultKey inside it, if it has one" : !((!has(object.spec.steps[i0].parallel)
      || object.spec.steps[i0].parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))))
      ? ([object.spec.steps[i0].parallel.map(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i1,
      !(((has(object.spec.steps[i0].parallel[i1].handler) ? 1 : 0) + (has(object.spec.steps[i0].parallel[i1].job) ? 1 : 0)
      == 1)) ? "spec.steps[" + string(i0) + "].parallel[" + string(i1) + "]: give exactly one of handler, job" : ((!((!has(object.spec.steps[i0].parallel[i1].job.metadata.labels)
      || !object.spec.steps[i0].parallel[i1].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.steps["
      + string(i0) + "].parallel[" + string(i1) + "].job.metadata: labels under latchwork.dev/ are the operator''s own" :
      "spec.steps[" + string(i0) + "].parallel[" + string(i1) + "].job.metadata: annotations under latchwork.dev/ are the
      operator''s own")))[0]) : !((!has(object.spec.steps[i0].forEach) || ((has(object.spec.steps[i0].forEach.handler) ? 1
      : 0) + (has(object.spec.steps[i0].forEach.job) ? 1 : 0) + (has(object.spec.steps[i0].forEach.block) ? 1 : 0) == 1) &&
      (has(object.spec.steps[i0].forEach.handler) || has(object.spec.steps[i0].forEach.job) || !(has(object.spec.steps[i0].forEach.worker)
      || has(object.spec.steps[i0].forEach.args) || has(object.spec.steps[i0].forEach.keys) || has(object.spec.steps[i0].forEach.retry)))
      && (has(object.spec.steps[i0].forEach.handler) || has(object.spec.steps[i0].forEach.job) || !(has(object.spec.steps[i0].forEach.queueTimeout)))
      && (has(object.spec.steps[i0].forEach.block) || !(has(object.spec.steps[i0].forEach.input))) && ((has(object.spec.steps[i0].forEach.mode)
      && object.spec.steps[i0].forEach.mode == ''Quorum'') == has(object.spec.steps[i0].forEach.quorum)) && (!has(object.spec.steps[i0].forEach.job)
      || (!has(object.spec.steps[i0].forEach.job.metadata) || (!has(object.spec.steps[i0].forEach.job.metadata.labels) ||
      !object.spec.steps[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.steps[i0].forEach.job.metadata.annotations)
      || !object.spec.steps[i0].forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))) ? (!(((has(object.spec.steps[i0].forEach.handler)
      ? 1 : 0) + (has(object.spec.steps[i0].forEach.job) ? 1 : 0) + (has(object.spec.steps[i0].forEach.block) ? 1 : 0) ==
      1)) ? "spec.steps[" + string(i0) + "].forEach: give exactly one of handler, job, block" : !((has(object.spec.steps[i0].forEach.handler)
      || has(object.spec.steps[i0].forEach.job) || !(has(object.spec.steps[i0].forEach.worker) || has(object.spec.steps[i0].forEach.args)
      || has(object.spec.steps[i0].forEach.keys) || has(object.spec.steps[i0].forEach.retry)))) ? "spec.steps[" + string(i0)
      + "].forEach: worker, args, keys and retry belong to an action" : !((has(object.spec.steps[i0].forEach.handler) || has(object.spec.steps[i0].forEach.job)
      || !(has(object.spec.steps[i0].forEach.queueTimeout)))) ? "spec.steps[" + string(i0) + "].forEach: queueTimeout belongs
      to an action" : !((has(object.spec.steps[i0].forEach.block) || !(has(object.spec.steps[i0].forEach.input)))) ? "spec.steps["
      + string(i0) + "].forEach: input belongs beside block, or inside runWorkflow or startWorkflows" : !(((has(object.spec.steps[i0].forEach.mode)
      && object.spec.steps[i0].forEach.mode == ''Quorum'') == has(object.spec.steps[i0].forEach.quorum))) ? "spec.steps["
      + string(i0) + "].forEach: mode Quorum needs quorum, and quorum needs mode Quorum" : ((!((!has(object.spec.steps[i0].forEach.job.metadata.labels)
      || !object.spec.steps[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.steps["
      + string(i0) + "].forEach.job.metadata: labels under latchwork.dev/ are the operator''s own" : "spec.steps[" + string(i0)
      + "].forEach.job.metadata: annotations under latchwork.dev/ are the operator''s own"))) : !((!has(object.spec.steps[i0].waitForWorkflow)
      || ((has(object.spec.steps[i0].waitForWorkflow.name) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.steps[" + string(i0) + "].waitForWorkflow: give exactly one of name, nameFrom") : !((!has(object.spec.steps[i0].waitForWorkflows)
      || ((has(object.spec.steps[i0].waitForWorkflows.names) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(object.spec.steps[i0].waitForWorkflows.mode)
      && object.spec.steps[i0].waitForWorkflows.mode == ''Quorum'') == has(object.spec.steps[i0].waitForWorkflows.quorum))
      && (has(object.spec.steps[i0].waitForWorkflows.selector) == has(object.spec.steps[i0].waitForWorkflows.size) && has(object.spec.steps[i0].waitForWorkflows.selector)
      == has(object.spec.steps[i0].waitForWorkflows.since)) && (!has(object.spec.steps[i0].waitForWorkflows.selector) || (!has(object.spec.steps[i0].waitForWorkflows.selector.matchExpressions)
      || object.spec.steps[i0].waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) ==
      (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.steps[i0].waitForWorkflows.names) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflows.selector) ? 1 : 0) == 1)) ? "spec.steps[" + string(i0) + "].waitForWorkflows:
      give exactly one of names, namesFrom, selector" : !(((has(object.spec.steps[i0].waitForWorkflows.mode) && object.spec.steps[i0].waitForWorkflows.mode
      == ''Quorum'') == has(object.spec.steps[i0].waitForWorkflows.quorum))) ? "spec.steps[" + string(i0) + "].waitForWorkflows:
      mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.steps[i0].waitForWorkflows.selector) ==
      has(object.spec.steps[i0].waitForWorkflows.size) && has(object.spec.steps[i0].waitForWorkflows.selector) == has(object.spec.steps[i0].waitForWorkflows.since)))
      ? "spec.steps[" + string(i0) + "].waitForWorkflows: selector needs both size and since, and they need selector" : (([object.spec.steps[i0].waitForWorkflows.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.steps["
      + string(i0) + "].waitForWorkflows.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.steps[i0].waitForAgents) || ((has(object.spec.steps[i0].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.steps[i0].waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(object.spec.steps[i0].waitForAgents.mode) && object.spec.steps[i0].waitForAgents.mode == ''Quorum'')
      == has(object.spec.steps[i0].waitForAgents.quorum)) && (has(object.spec.steps[i0].waitForAgents.selector) == has(object.spec.steps[i0].waitForAgents.size)
      && has(object.spec.steps[i0].waitForAgents.selector) == has(object.spec.steps[i0].waitForAgents.since)) && (!has(object.spec.steps[i0].waitForAgents.selector)
      || (!has(object.spec.steps[i0].waitForAgents.selector.matchExpressions) || object.spec.steps[i0].waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.steps[i0].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.steps[i0].waitForAgents.selector)
      ? 1 : 0) <= 1)) ? "spec.steps[" + string(i0) + "].waitForAgents: give at most one of names, namesFrom, selector" : !(((has(object.spec.steps[i0].waitForAgents.mode)
      && object.spec.steps[i0].waitForAgents.mode == ''Quorum'') == has(object.spec.steps[i0].waitForAgents.quorum))) ? "spec.steps["
      + string(i0) + "].waitForAgents: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.steps[i0].waitForAgents.selector)
      == has(object.spec.steps[i0].waitForAgents.size) && has(object.spec.steps[i0].waitForAgents.selector) == has(object.spec.steps[i0].waitForAgents.since)))
      ? "spec.steps[" + string(i0) + "].waitForAgents: selector needs both size and since, and they need selector" : (([object.spec.steps[i0].waitForAgents.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.steps["
      + string(i0) + "].waitForAgents.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.steps[i0].waitForWorkflowGroup) || ((has(object.spec.steps[i0].waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(object.spec.steps[i0].waitForWorkflowGroup.mode)
      && object.spec.steps[i0].waitForWorkflowGroup.mode == ''Quorum'') == has(object.spec.steps[i0].waitForWorkflowGroup.quorum))))
      ? (!(((has(object.spec.steps[i0].waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflowGroup.name)
      ? 1 : 0) == 1)) ? "spec.steps[" + string(i0) + "].waitForWorkflowGroup: give exactly one of groupKey, name" : "spec.steps["
      + string(i0) + "].waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.steps[i0].waitForAgentGroup)
      || ((has(object.spec.steps[i0].waitForAgentGroup.groupKey) ? 1 : 0) + (has(object.spec.steps[i0].waitForAgentGroup.name)
      ? 1 : 0) <= 1) && ((has(object.spec.steps[i0].waitForAgentGroup.mode) && object.spec.steps[i0].waitForAgentGroup.mode
      == ''Quorum'') == has(object.spec.steps[i0].waitForAgentGroup.quorum)))) ? (!(((has(object.spec.steps[i0].waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForAgentGroup.name) ? 1 : 0) <= 1)) ? "spec.steps[" + string(i0) + "].waitForAgentGroup:
      give at most one of groupKey, name" : "spec.steps[" + string(i0) + "].waitForAgentGroup: mode Quorum needs quorum, and
      quorum needs mode Quorum") : !((!has(object.spec.steps[i0].waitForResource) || ((has(object.spec.steps[i0].waitForResource.name)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForResource.nameFrom) ? 1 : 0) == 1))) ? ("spec.steps[" + string(i0) + "].waitForResource:
      give exactly one of name, nameFrom") : !((!has(object.spec.steps[i0].waitForSignal) || ((has(object.spec.steps[i0].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForSignal.names) ? 1 : 0) == 1) && ((has(object.spec.steps[i0].waitForSignal.mode)
      && object.spec.steps[i0].waitForSignal.mode == ''Quorum'') == has(object.spec.steps[i0].waitForSignal.quorum)))) ? (!(((has(object.spec.steps[i0].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForSignal.names) ? 1 : 0) == 1)) ? "spec.steps[" + string(i0) + "].waitForSignal:
      give exactly one of name, names" : "spec.steps[" + string(i0) + "].waitForSignal: mode Quorum needs quorum, and quorum
      needs mode Quorum") : !((!has(object.spec.steps[i0].job) || (!has(object.spec.steps[i0].job.metadata) || (!has(object.spec.steps[i0].job.metadata.labels)
      || !object.spec.steps[i0].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.steps[i0].job.metadata.annotations)
      || !object.spec.steps[i0].job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.steps[i0].job.metadata.labels)
      || !object.spec.steps[i0].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.steps[" + string(i0)
      + "].job.metadata: labels under latchwork.dev/ are the operator''s own" : "spec.steps[" + string(i0) + "].job.metadata:
      annotations under latchwork.dev/ are the operator''s own")) : (!(((has(object.spec.steps[i0].compensate.handler) ? 1
      : 0) + (has(object.spec.steps[i0].compensate.job) ? 1 : 0) == 1)) ? "spec.steps[" + string(i0) + "].compensate: give
      exactly one of handler, job" : ((!((!has(object.spec.steps[i0].compensate.job.metadata.labels) || !object.spec.steps[i0].compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.steps[" + string(i0) + "].compensate.job.metadata: labels under latchwork.dev/
      are the operator''s own" : "spec.steps[" + string(i0) + "].compensate.job.metadata: annotations under latchwork.dev/
      are the operator''s own"))))[0])'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: shape-of-workflows.latchwork.dev
spec:
  policyName: shape-of-workflows.latchwork.dev
  validationActions:
  - Deny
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
  - expression: object.spec[?'inputs'] == oldObject.spec[?'inputs']
    message: 'spec.inputs of a Workflow is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'blocks'] == oldObject.spec[?'blocks']
    message: 'spec.blocks of a Workflow is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'worker'] == oldObject.spec[?'worker']
    message: 'spec.worker of a Workflow is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'retry'] == oldObject.spec[?'retry']
    message: 'spec.retry of a Workflow is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'jobDefaults'] == oldObject.spec[?'jobDefaults']
    message: 'spec.jobDefaults of a Workflow is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'workspace'] == oldObject.spec[?'workspace']
    message: 'spec.workspace of a Workflow is immutable: apply it under a new name, or delete it and apply it again'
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
  name: cleanup-of-workflows.latchwork.dev
spec:
  matchConstraints:
    resourceRules:
    - apiGroups:
      - latchwork.dev
      apiVersions:
      - '*'
      operations:
      - DELETE
      resources:
      - workflows
  matchConditions:
  - name: owes-cleanup
    expression: oldObject.?status.?owesCleanup.orValue(false) == true
  validations:
  - expression: has(request.options.gracePeriodSeconds) && request.options.gracePeriodSeconds == 0 || namespaceObject.status.phase
      == 'Terminating' || size(oldObject.metadata.?ownerReferences.orValue([])) > 0 || has(oldObject.metadata.deletionTimestamp)
      || oldObject.status.?reason.orValue('') == 'Unreadable'
    message: 'this run still owes a compensation or finally: cancel it first with `latchwork cancel`, or skip them with `kubectl
      delete --force`'
    reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: cleanup-of-workflows.latchwork.dev
spec:
  policyName: cleanup-of-workflows.latchwork.dev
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
    expression: oldObject == null || object.spec[?'inputs'] != oldObject.spec[?'inputs'] || object.spec[?'blocks'] != oldObject.spec[?'blocks']
      || object.spec[?'worker'] != oldObject.spec[?'worker'] || object.spec[?'retry'] != oldObject.spec[?'retry'] || object.spec[?'jobDefaults']
      != oldObject.spec[?'jobDefaults'] || object.spec[?'workspace'] != oldObject.spec[?'workspace'] || object.spec[?'limits']
      != oldObject.spec[?'limits'] || object.spec[?'deadline'] != oldObject.spec[?'deadline'] || object.spec[?'finally'] !=
      oldObject.spec[?'finally'] || object.spec[?'compensateOnFailure'] != oldObject.spec[?'compensateOnFailure'] || object.spec[?'steps']
      != oldObject.spec[?'steps']
  - name: has-a-job
    expression: has(object.spec.blocks) && object.spec.blocks.exists(x0, has(x0.steps) && x0.steps.exists(x1, (has(x1.job)
      || has(x1.parallel) && x1.parallel.exists(x2, has(x2.job)) || has(x1.forEach) && has(x1.forEach.job) || has(x1.compensate)
      && has(x1.compensate.job)))) || has(object.spec.jobDefaults) && true || has(object.spec.workspace) && true || has(object.spec.finally)
      && object.spec.finally.exists(x0, (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1, has(x1.job)) || has(x0.forEach)
      && has(x0.forEach.job) || has(x0.compensate) && has(x0.compensate.job))) || has(object.spec.steps) && object.spec.steps.exists(x0,
      (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1, has(x1.job)) || has(x0.forEach) && has(x0.forEach.job) ||
      has(x0.compensate) && has(x0.compensate.job)))
  validations:
  - expression: authorizer.group('batch').resource('jobs').namespace(request.namespace).check('create').allowed()
    message: 'only someone who may create Jobs in this namespace may write a job action, jobDefaults or a workspace: ask for
      that right, or run a WorkflowTemplate that has the job'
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
  name: shape-of-workflowgroups.latchwork.dev
spec:
  matchConstraints:
    resourceRules:
    - apiGroups:
      - latchwork.dev
      apiVersions:
      - '*'
      operations:
      - CREATE
      resources:
      - workflowgroups
  matchConditions:
  - name: breaks-a-rule
    expression: '!(((has(object.spec.steps) ? 1 : 0) + (has(object.spec.templateName) ? 1 : 0) == 1) && (has(object.spec.steps)
      || !(has(object.spec.inputs) || has(object.spec.blocks) || has(object.spec.worker) || has(object.spec.retry) || has(object.spec.jobDefaults)
      || has(object.spec.workspace) || has(object.spec.limits) || has(object.spec.deadline) || has(object.spec.finally) ||
      has(object.spec.compensateOnFailure))) && ((has(object.spec.mode) && object.spec.mode == ''Quorum'') == has(object.spec.quorum))
      && (!has(object.spec.blocks) || object.spec.blocks.all(x0, (!has(x0.steps) || x0.steps.all(x1, ((has(x1.handler) ? 1
      : 0) + (has(x1.job) ? 1 : 0) + (has(x1.set) ? 1 : 0) + (has(x1.fail) ? 1 : 0) + (has(x1.compute) ? 1 : 0) + (has(x1.delay)
      ? 1 : 0) + (has(x1.parallel) ? 1 : 0) + (has(x1.block) ? 1 : 0) + (has(x1.repeat) ? 1 : 0) + (has(x1.forEach) ? 1 :
      0) + (has(x1.startWorkflows) ? 1 : 0) + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow) ? 1 : 0) + (has(x1.waitForWorkflow)
      ? 1 : 0) + (has(x1.waitForWorkflows) ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0) + (has(x1.waitForWorkflowGroup) ? 1
      : 0) + (has(x1.waitForAgentGroup) ? 1 : 0) + (has(x1.waitForResource) ? 1 : 0) + (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision)
      ? 1 : 0) == 1) && (has(x1.handler) || has(x1.job) || !(has(x1.worker) || has(x1.args) || has(x1.keys) || has(x1.retry)))
      && (has(x1.handler) || has(x1.job) || !(has(x1.queueTimeout))) && (has(x1.block) || !(has(x1.input))) && (has(x1.handler)
      || has(x1.job) || has(x1.block) || !(has(x1.resultKey))) && (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler)
      ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job)
      ? 1 : 0) + (has(x1.forEach.block) ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker)
      || has(x1.forEach.args) || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job)
      || !(has(x1.forEach.queueTimeout))) && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode)
      && x1.forEach.mode == ''Quorum'') == has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata)
      || (!has(x1.forEach.job.metadata.labels) || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.forEach.job.metadata.annotations) || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x1.waitForWorkflow) || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForWorkflows) || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x1.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode
      == ''Quorum'') == has(x1.waitForWorkflows.quorum)) && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size)
      && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since)) && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions)
      || x1.waitForWorkflows.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) &&
      size(x2.values) > 0)))))) && (!has(x1.waitForAgents) || ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x1.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode ==
      ''Quorum'') == has(x1.waitForAgents.quorum)) && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector)
      == has(x1.waitForAgents.since)) && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions)
      || x1.waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values)
      > 0)))))) && (!has(x1.waitForWorkflowGroup) || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode) && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum)))
      && (!has(x1.waitForAgentGroup) || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode) && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum)))
      && (!has(x1.waitForResource) || ((has(x1.waitForResource.name) ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name) ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'') == has(x1.waitForSignal.quorum))) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job) ? 1 : 0) == 1) && (!has(x1.compensate.job)
      || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels) || !x1.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations) || !x1.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))))) && (!has(object.spec.jobDefaults) || (!has(object.spec.jobDefaults.metadata)
      || (!has(object.spec.jobDefaults.metadata.labels) || !object.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(object.spec.jobDefaults.metadata.annotations) || !object.spec.jobDefaults.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(object.spec.finally) || object.spec.finally.all(x0, ((has(x0.handler)
      ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute) ? 1 : 0) + (has(x0.delay)
      ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0) + (has(x0.forEach) ? 1 :
      0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow) ? 1 : 0) + (has(x0.waitForWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0) + (has(x0.waitForWorkflowGroup) ? 1
      : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) + (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision)
      ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker) || has(x0.args) || has(x0.keys) || has(x0.retry)))
      && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) && (has(x0.block) || !(has(x0.input))) && (has(x0.handler)
      || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) && (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) ||
      !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job)
      ? 1 : 0) + (has(x0.forEach.block) ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker)
      || has(x0.forEach.args) || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job)
      || !(has(x0.forEach.queueTimeout))) && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode)
      && x0.forEach.mode == ''Quorum'') == has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata)
      || (!has(x0.forEach.job.metadata.labels) || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.forEach.job.metadata.annotations) || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x0.waitForWorkflow) || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForWorkflows) || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x0.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode
      == ''Quorum'') == has(x0.waitForWorkflows.quorum)) && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size)
      && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since)) && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions)
      || x0.waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) &&
      size(x1.values) > 0)))))) && (!has(x0.waitForAgents) || ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x0.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode ==
      ''Quorum'') == has(x0.waitForAgents.quorum)) && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector)
      == has(x0.waitForAgents.since)) && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions)
      || x0.waitForAgents.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values)
      > 0)))))) && (!has(x0.waitForWorkflowGroup) || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode) && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum)))
      && (!has(x0.waitForAgentGroup) || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode) && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum)))
      && (!has(x0.waitForResource) || ((has(x0.waitForResource.name) ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name) ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'') == has(x0.waitForSignal.quorum))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job) ? 1 : 0) == 1) && (!has(x0.compensate.job)
      || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels) || !x0.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations) || !x0.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))) && (!has(object.spec.steps) || object.spec.steps.all(x0, ((has(x0.handler)
      ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute) ? 1 : 0) + (has(x0.delay)
      ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0) + (has(x0.forEach) ? 1 :
      0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow) ? 1 : 0) + (has(x0.waitForWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0) + (has(x0.waitForWorkflowGroup) ? 1
      : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) + (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision)
      ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker) || has(x0.args) || has(x0.keys) || has(x0.retry)))
      && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) && (has(x0.block) || !(has(x0.input))) && (has(x0.handler)
      || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) && (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) ||
      !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job)
      ? 1 : 0) + (has(x0.forEach.block) ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker)
      || has(x0.forEach.args) || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job)
      || !(has(x0.forEach.queueTimeout))) && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode)
      && x0.forEach.mode == ''Quorum'') == has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata)
      || (!has(x0.forEach.job.metadata.labels) || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.forEach.job.metadata.annotations) || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x0.waitForWorkflow) || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForWorkflows) || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x0.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode
      == ''Quorum'') == has(x0.waitForWorkflows.quorum)) && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size)
      && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since)) && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions)
      || x0.waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) &&
      size(x1.values) > 0)))))) && (!has(x0.waitForAgents) || ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x0.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode ==
      ''Quorum'') == has(x0.waitForAgents.quorum)) && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector)
      == has(x0.waitForAgents.since)) && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions)
      || x0.waitForAgents.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values)
      > 0)))))) && (!has(x0.waitForWorkflowGroup) || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode) && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum)))
      && (!has(x0.waitForAgentGroup) || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode) && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum)))
      && (!has(x0.waitForResource) || ((has(x0.waitForResource.name) ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name) ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'') == has(x0.waitForSignal.quorum))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job) ? 1 : 0) == 1) && (!has(x0.compensate.job)
      || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels) || !x0.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations) || !x0.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))))'
  validations:
  - expression: 'false'
    messageExpression: '!(((has(object.spec.steps) ? 1 : 0) + (has(object.spec.templateName) ? 1 : 0) == 1)) ? "spec: give
      exactly one of steps, templateName" : !((has(object.spec.steps) || !(has(object.spec.inputs) || has(object.spec.blocks)
      || has(object.spec.worker) || has(object.spec.retry) || has(object.spec.jobDefaults) || has(object.spec.workspace) ||
      has(object.spec.limits) || has(object.spec.deadline) || has(object.spec.finally) || has(object.spec.compensateOnFailure))))
      ? "spec: with templateName the whole definition comes from the template: give one or the other, never both" : !(((has(object.spec.mode)
      && object.spec.mode == ''Quorum'') == has(object.spec.quorum))) ? "spec: mode Quorum needs quorum, and quorum needs
      mode Quorum" : !((!has(object.spec.blocks) || object.spec.blocks.all(x0, (!has(x0.steps) || x0.steps.all(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) + (has(x1.set) ? 1 : 0) + (has(x1.fail) ? 1 : 0) + (has(x1.compute) ? 1 : 0) + (has(x1.delay)
      ? 1 : 0) + (has(x1.parallel) ? 1 : 0) + (has(x1.block) ? 1 : 0) + (has(x1.repeat) ? 1 : 0) + (has(x1.forEach) ? 1 :
      0) + (has(x1.startWorkflows) ? 1 : 0) + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow) ? 1 : 0) + (has(x1.waitForWorkflow)
      ? 1 : 0) + (has(x1.waitForWorkflows) ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0) + (has(x1.waitForWorkflowGroup) ? 1
      : 0) + (has(x1.waitForAgentGroup) ? 1 : 0) + (has(x1.waitForResource) ? 1 : 0) + (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision)
      ? 1 : 0) == 1) && (has(x1.handler) || has(x1.job) || !(has(x1.worker) || has(x1.args) || has(x1.keys) || has(x1.retry)))
      && (has(x1.handler) || has(x1.job) || !(has(x1.queueTimeout))) && (has(x1.block) || !(has(x1.input))) && (has(x1.handler)
      || has(x1.job) || has(x1.block) || !(has(x1.resultKey))) && (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler)
      ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job)
      ? 1 : 0) + (has(x1.forEach.block) ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker)
      || has(x1.forEach.args) || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job)
      || !(has(x1.forEach.queueTimeout))) && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode)
      && x1.forEach.mode == ''Quorum'') == has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata)
      || (!has(x1.forEach.job.metadata.labels) || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.forEach.job.metadata.annotations) || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x1.waitForWorkflow) || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForWorkflows) || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x1.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode
      == ''Quorum'') == has(x1.waitForWorkflows.quorum)) && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size)
      && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since)) && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions)
      || x1.waitForWorkflows.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) &&
      size(x2.values) > 0)))))) && (!has(x1.waitForAgents) || ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x1.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode ==
      ''Quorum'') == has(x1.waitForAgents.quorum)) && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector)
      == has(x1.waitForAgents.since)) && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions)
      || x1.waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values)
      > 0)))))) && (!has(x1.waitForWorkflowGroup) || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode) && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum)))
      && (!has(x1.waitForAgentGroup) || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode) && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum)))
      && (!has(x1.waitForResource) || ((has(x1.waitForResource.name) ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name) ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'') == has(x1.waitForSignal.quorum))) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job) ? 1 : 0) == 1) && (!has(x1.compensate.job)
      || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels) || !x1.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations) || !x1.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))))))) ? ([object.spec.blocks.map(x0, (!has(x0.steps) || x0.steps.all(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) + (has(x1.set) ? 1 : 0) + (has(x1.fail) ? 1 : 0) + (has(x1.compute) ? 1 : 0) + (has(x1.delay)
      ? 1 : 0) + (has(x1.parallel) ? 1 : 0) + (has(x1.block) ? 1 : 0) + (has(x1.repeat) ? 1 : 0) + (has(x1.forEach) ? 1 :
      0) + (has(x1.startWorkflows) ? 1 : 0) + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow) ? 1 : 0) + (has(x1.waitForWorkflow)
      ? 1 : 0) + (has(x1.waitForWorkflows) ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0) + (has(x1.waitForWorkflowGroup) ? 1
      : 0) + (has(x1.waitForAgentGroup) ? 1 : 0) + (has(x1.waitForResource) ? 1 : 0) + (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision)
      ? 1 : 0) == 1) && (has(x1.handler) || has(x1.job) || !(has(x1.worker) || has(x1.args) || has(x1.keys) || has(x1.retry)))
      && (has(x1.handler) || has(x1.job) || !(has(x1.queueTimeout))) && (has(x1.block) || !(has(x1.input))) && (has(x1.handler)
      || has(x1.job) || has(x1.block) || !(has(x1.resultKey))) && (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler)
      ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job)
      ? 1 : 0) + (has(x1.forEach.block) ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker)
      || has(x1.forEach.args) || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job)
      || !(has(x1.forEach.queueTimeout))) && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode)
      && x1.forEach.mode == ''Quorum'') == has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata)
      || (!has(x1.forEach.job.metadata.labels) || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.forEach.job.metadata.annotations) || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x1.waitForWorkflow) || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForWorkflows) || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x1.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode
      == ''Quorum'') == has(x1.waitForWorkflows.quorum)) && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size)
      && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since)) && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions)
      || x1.waitForWorkflows.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) &&
      size(x2.values) > 0)))))) && (!has(x1.waitForAgents) || ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x1.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode ==
      ''Quorum'') == has(x1.waitForAgents.quorum)) && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector)
      == has(x1.waitForAgents.since)) && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions)
      || x1.waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values)
      > 0)))))) && (!has(x1.waitForWorkflowGroup) || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode) && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum)))
      && (!has(x1.waitForAgentGroup) || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode) && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum)))
      && (!has(x1.waitForResource) || ((has(x1.waitForResource.name) ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name) ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'') == has(x1.waitForSignal.quorum))) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job) ? 1 : 0) == 1) && (!has(x1.compensate.job)
      || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels) || !x1.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations) || !x1.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))))).indexOf(false)].map(i0, ([object.spec.blocks[i0].steps.map(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) + (has(x1.set) ? 1 : 0) + (has(x1.fail) ? 1 : 0) + (has(x1.compute) ? 1 : 0) + (has(x1.delay)
      ? 1 : 0) + (has(x1.parallel) ? 1 : 0) + (has(x1.block) ? 1 : 0) + (has(x1.repeat) ? 1 : 0) + (has(x1.forEach) ? 1 :
      0) + (has(x1.startWorkflows) ? 1 : 0) + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow) ? 1 : 0) + (has(x1.waitForWorkflow)
      ? 1 : 0) + (has(x1.waitForWorkflows) ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0) + (has(x1.waitForWorkflowGroup) ? 1
      : 0) + (has(x1.waitForAgentGroup) ? 1 : 0) + (has(x1.waitForResource) ? 1 : 0) + (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision)
      ? 1 : 0) == 1) && (has(x1.handler) || has(x1.job) || !(has(x1.worker) || has(x1.args) || has(x1.keys) || has(x1.retry)))
      && (has(x1.handler) || has(x1.job) || !(has(x1.queueTimeout))) && (has(x1.block) || !(has(x1.input))) && (has(x1.handler)
      || has(x1.job) || has(x1.block) || !(has(x1.resultKey))) && (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler)
      ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job)
      ? 1 : 0) + (has(x1.forEach.block) ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker)
      || has(x1.forEach.args) || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job)
      || !(has(x1.forEach.queueTimeout))) && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode)
      && x1.forEach.mode == ''Quorum'') == has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata)
      || (!has(x1.forEach.job.metadata.labels) || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.forEach.job.metadata.annotations) || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x1.waitForWorkflow) || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForWorkflows) || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x1.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode
      == ''Quorum'') == has(x1.waitForWorkflows.quorum)) && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size)
      && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since)) && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions)
      || x1.waitForWorkflows.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) &&
      size(x2.values) > 0)))))) && (!has(x1.waitForAgents) || ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x1.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode ==
      ''Quorum'') == has(x1.waitForAgents.quorum)) && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector)
      == has(x1.waitForAgents.since)) && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions)
      || x1.waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values)
      > 0)))))) && (!has(x1.waitForWorkflowGroup) || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode) && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum)))
      && (!has(x1.waitForAgentGroup) || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode) && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum)))
      && (!has(x1.waitForResource) || ((has(x1.waitForResource.name) ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name) ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'') == has(x1.waitForSignal.quorum))) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job) ? 1 : 0) == 1) && (!has(x1.compensate.job)
      || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels) || !x1.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations) || !x1.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))).indexOf(false)].map(i1, !(((has(object.spec.blocks[i0].steps[i1].handler) ?
      1 : 0) + (has(object.spec.blocks[i0].steps[i1].job) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].set) ? 1 : 0) +
      (has(object.spec.blocks[i0].steps[i1].fail) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].compute) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].delay)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].parallel) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].block) ?
      1 : 0) + (has(object.spec.blocks[i0].steps[i1].repeat) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].forEach) ? 1
      : 0) + (has(object.spec.blocks[i0].steps[i1].startWorkflows) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].startAgents)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].runWorkflow) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflow)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflows) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgents)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgentGroup)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForResource) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForSignal)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForDecision) ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "]: a step needs exactly one kind: handler, job, set, fail, compute, delay, parallel, block, repeat,
      forEach, startWorkflows, startAgents, runWorkflow, waitForWorkflow, waitForWorkflows, waitForAgents, waitForWorkflowGroup,
      waitForAgentGroup, waitForResource, waitForSignal, waitForDecision" : !((has(object.spec.blocks[i0].steps[i1].handler)
      || has(object.spec.blocks[i0].steps[i1].job) || !(has(object.spec.blocks[i0].steps[i1].worker) || has(object.spec.blocks[i0].steps[i1].args)
      || has(object.spec.blocks[i0].steps[i1].keys) || has(object.spec.blocks[i0].steps[i1].retry)))) ? "spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "]: worker, args, keys and retry belong to an action" : !((has(object.spec.blocks[i0].steps[i1].handler)
      || has(object.spec.blocks[i0].steps[i1].job) || !(has(object.spec.blocks[i0].steps[i1].queueTimeout)))) ? "spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "]: queueTimeout belongs to an action" : !((has(object.spec.blocks[i0].steps[i1].block)
      || !(has(object.spec.blocks[i0].steps[i1].input)))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "]: input
      belongs beside block, or inside runWorkflow or startWorkflows" : !((has(object.spec.blocks[i0].steps[i1].handler) ||
      has(object.spec.blocks[i0].steps[i1].job) || has(object.spec.blocks[i0].steps[i1].block) || !(has(object.spec.blocks[i0].steps[i1].resultKey))))
      ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "]: a step of this kind has its resultKey inside it, if it
      has one" : !((!has(object.spec.blocks[i0].steps[i1].parallel) || object.spec.blocks[i0].steps[i1].parallel.all(x2, ((has(x2.handler)
      ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))) ? ([object.spec.blocks[i0].steps[i1].parallel.map(x2, ((has(x2.handler) ?
      1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i2, !(((has(object.spec.blocks[i0].steps[i1].parallel[i2].handler)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].parallel[i2].job) ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "].parallel[" + string(i2) + "]: give exactly one of handler, job" : ((!((!has(object.spec.blocks[i0].steps[i1].parallel[i2].job.metadata.labels)
      || !object.spec.blocks[i0].steps[i1].parallel[i2].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].parallel[" + string(i2) + "].job.metadata: labels under
      latchwork.dev/ are the operator''s own" : "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].parallel[" + string(i2)
      + "].job.metadata: annotations under latchwork.dev/ are the operator''s own")))[0]) : !((!has(object.spec.blocks[i0].steps[i1].forEach)
      || ((has(object.spec.blocks[i0].steps[i1].forEach.handler) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].forEach.job)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].forEach.block) ? 1 : 0) == 1) && (has(object.spec.blocks[i0].steps[i1].forEach.handler)
      || has(object.spec.blocks[i0].steps[i1].forEach.job) || !(has(object.spec.blocks[i0].steps[i1].forEach.worker) || has(object.spec.blocks[i0].steps[i1].forEach.args)
      || has(object.spec.blocks[i0].steps[i1].forEach.keys) || has(object.spec.blocks[i0].steps[i1].forEach.retry))) && (has(object.spec.blocks[i0].steps[i1].forEach.handler)
      || has(object.spec.blocks[i0].steps[i1].forEach.job) || !(has(object.spec.blocks[i0].steps[i1].forEach.queueTimeout)))
      && (has(object.spec.blocks[i0].steps[i1].forEach.block) || !(has(object.spec.blocks[i0].steps[i1].forEach.input))) &&
      ((has(object.spec.blocks[i0].steps[i1].forEach.mode) && object.spec.blocks[i0].steps[i1].forEach.mode == ''Quorum'')
      == has(object.spec.blocks[i0].steps[i1].forEach.quorum)) && (!has(object.spec.blocks[i0].steps[i1].forEach.job) || (!has(object.spec.blocks[i0].steps[i1].forEach.job.metadata)
      || (!has(object.spec.blocks[i0].steps[i1].forEach.job.metadata.labels) || !object.spec.blocks[i0].steps[i1].forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.blocks[i0].steps[i1].forEach.job.metadata.annotations) ||
      !object.spec.blocks[i0].steps[i1].forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      ? (!(((has(object.spec.blocks[i0].steps[i1].forEach.handler) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].forEach.job)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].forEach.block) ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "].forEach: give exactly one of handler, job, block" : !((has(object.spec.blocks[i0].steps[i1].forEach.handler)
      || has(object.spec.blocks[i0].steps[i1].forEach.job) || !(has(object.spec.blocks[i0].steps[i1].forEach.worker) || has(object.spec.blocks[i0].steps[i1].forEach.args)
      || has(object.spec.blocks[i0].steps[i1].forEach.keys) || has(object.spec.blocks[i0].steps[i1].forEach.retry)))) ? "spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].forEach: worker, args, keys and retry belong to an action" : !((has(object.spec.blocks[i0].steps[i1].forEach.handler)
      || has(object.spec.blocks[i0].steps[i1].forEach.job) || !(has(object.spec.blocks[i0].steps[i1].forEach.queueTimeout))))
      ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach: queueTimeout belongs to an action" : !((has(object.spec.blocks[i0].steps[i1].forEach.block)
      || !(has(object.spec.blocks[i0].steps[i1].forEach.input)))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1)
      + "].forEach: input belongs beside block, or inside runWorkflow or startWorkflows" : !(((has(object.spec.blocks[i0].steps[i1].forEach.mode)
      && object.spec.blocks[i0].steps[i1].forEach.mode == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].forEach.quorum)))
      ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach: mode Quorum needs quorum, and quorum needs mode
      Quorum" : ((!((!has(object.spec.blocks[i0].steps[i1].forEach.job.metadata.labels) || !object.spec.blocks[i0].steps[i1].forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach.job.metadata:
      labels under latchwork.dev/ are the operator''s own" : "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach.job.metadata:
      annotations under latchwork.dev/ are the operator''s own"))) : !((!has(object.spec.blocks[i0].steps[i1].waitForWorkflow)
      || ((has(object.spec.blocks[i0].steps[i1].waitForWorkflow.name) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForWorkflow: give exactly one of
      name, nameFrom") : !((!has(object.spec.blocks[i0].steps[i1].waitForWorkflows) || ((has(object.spec.blocks[i0].steps[i1].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(object.spec.blocks[i0].steps[i1].waitForWorkflows.mode) && object.spec.blocks[i0].steps[i1].waitForWorkflows.mode
      == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.quorum)) && (has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.size) && has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.since)) && (!has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      || (!has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector.matchExpressions) || object.spec.blocks[i0].steps[i1].waitForWorkflows.selector.matchExpressions.all(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0))))))) ? (!(((has(object.spec.blocks[i0].steps[i1].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForWorkflows: give exactly one of names,
      namesFrom, selector" : !(((has(object.spec.blocks[i0].steps[i1].waitForWorkflows.mode) && object.spec.blocks[i0].steps[i1].waitForWorkflows.mode
      == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.quorum))) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "].waitForWorkflows: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.size) && has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.since))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1)
      + "].waitForWorkflows: selector needs both size and since, and they need selector" : (([object.spec.blocks[i0].steps[i1].waitForWorkflows.selector.matchExpressions.map(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0))).indexOf(false)].map(i2, "spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].waitForWorkflows.selector.matchExpressions[" + string(i2) + "]: In and NotIn
      need values, and Exists and DoesNotExist take none")[0]))) : !((!has(object.spec.blocks[i0].steps[i1].waitForAgents)
      || ((has(object.spec.blocks[i0].steps[i1].waitForAgents.names) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgents.namesFrom)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgents.selector) ? 1 : 0) <= 1) && ((has(object.spec.blocks[i0].steps[i1].waitForAgents.mode)
      && object.spec.blocks[i0].steps[i1].waitForAgents.mode == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForAgents.quorum))
      && (has(object.spec.blocks[i0].steps[i1].waitForAgents.selector) == has(object.spec.blocks[i0].steps[i1].waitForAgents.size)
      && has(object.spec.blocks[i0].steps[i1].waitForAgents.selector) == has(object.spec.blocks[i0].steps[i1].waitForAgents.since))
      && (!has(object.spec.blocks[i0].steps[i1].waitForAgents.selector) || (!has(object.spec.blocks[i0].steps[i1].waitForAgents.selector.matchExpressions)
      || object.spec.blocks[i0].steps[i1].waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn''])
      == (has(x2.values) && size(x2.values) > 0))))))) ? (!(((has(object.spec.blocks[i0].steps[i1].waitForAgents.names) ?
      1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgents.selector)
      ? 1 : 0) <= 1)) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForAgents: give at most one of names,
      namesFrom, selector" : !(((has(object.spec.blocks[i0].steps[i1].waitForAgents.mode) && object.spec.blocks[i0].steps[i1].waitForAgents.mode
      == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForAgents.quorum))) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "].waitForAgents: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.blocks[i0].steps[i1].waitForAgents.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForAgents.size) && has(object.spec.blocks[i0].steps[i1].waitForAgents.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForAgents.since))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1)
      + "].waitForAgents: selector needs both size and since, and they need selector" : (([object.spec.blocks[i0].steps[i1].waitForAgents.selector.matchExpressions.map(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0))).indexOf(false)].map(i2, "spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].waitForAgents.selector.matchExpressions[" + string(i2) + "]: In and NotIn
      need values, and Exists and DoesNotExist take none")[0]))) : !((!has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup)
      || ((has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.mode) && object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.mode
      == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.quorum)))) ? (!(((has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.name) ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].waitForWorkflowGroup: give exactly one of groupKey, name" : "spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.blocks[i0].steps[i1].waitForAgentGroup)
      || ((has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.groupKey) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.name)
      ? 1 : 0) <= 1) && ((has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.mode) && object.spec.blocks[i0].steps[i1].waitForAgentGroup.mode
      == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.quorum)))) ? (!(((has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.name) ? 1 : 0) <= 1)) ? "spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].waitForAgentGroup: give at most one of groupKey, name" : "spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].waitForAgentGroup: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.blocks[i0].steps[i1].waitForResource)
      || ((has(object.spec.blocks[i0].steps[i1].waitForResource.name) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForResource.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForResource: give exactly one of
      name, nameFrom") : !((!has(object.spec.blocks[i0].steps[i1].waitForSignal) || ((has(object.spec.blocks[i0].steps[i1].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForSignal.names) ? 1 : 0) == 1) && ((has(object.spec.blocks[i0].steps[i1].waitForSignal.mode)
      && object.spec.blocks[i0].steps[i1].waitForSignal.mode == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForSignal.quorum))))
      ? (!(((has(object.spec.blocks[i0].steps[i1].waitForSignal.name) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForSignal.names)
      ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForSignal: give exactly one of name,
      names" : "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForSignal: mode Quorum needs quorum, and quorum
      needs mode Quorum") : !((!has(object.spec.blocks[i0].steps[i1].job) || (!has(object.spec.blocks[i0].steps[i1].job.metadata)
      || (!has(object.spec.blocks[i0].steps[i1].job.metadata.labels) || !object.spec.blocks[i0].steps[i1].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.blocks[i0].steps[i1].job.metadata.annotations) || !object.spec.blocks[i0].steps[i1].job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.blocks[i0].steps[i1].job.metadata.labels) || !object.spec.blocks[i0].steps[i1].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].job.metadata: labels
      under latchwork.dev/ are the operator''s own" : "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].job.metadata:
      annotations under latchwork.dev/ are the operator''s own")) : (!(((has(object.spec.blocks[i0].steps[i1].compensate.handler)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].compensate.job) ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "].compensate: give exactly one of handler, job" : ((!((!has(object.spec.blocks[i0].steps[i1].compensate.job.metadata.labels)
      || !object.spec.blocks[i0].steps[i1].compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].compensate.job.metadata: labels under latchwork.dev/ are
      the operator''s own" : "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].compensate.job.metadata: annotations
      under latchwork.dev/ are the operator''s own"))))[0]))[0]) : !((!has(object.spec.jobDefaults) || (!has(object.spec.jobDefaults.metadata)
      || (!has(object.spec.jobDefaults.metadata.labels) || !object.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(object.spec.jobDefaults.metadata.annotations) || !object.spec.jobDefaults.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.jobDefaults.metadata.labels) || !object.spec.jobDefaults.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.jobDefaults.metadata: labels under latchwork.dev/ are the operator''s
      own" : "spec.jobDefaults.metadata: annotations under latchwork.dev/ are the operator''s own")) : !((!has(object.spec.finally)
      || object.spec.finally.all(x0, ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail)
      ? 1 : 0) + (has(x0.compute) ? 1 : 0) + (has(x0.delay) ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0)
      + (has(x0.repeat) ? 1 : 0) + (has(x0.forEach) ? 1 : 0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1
      : 0) + (has(x0.runWorkflow) ? 1 : 0) + (has(x0.waitForWorkflow) ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents)
      ? 1 : 0) + (has(x0.waitForWorkflowGroup) ? 1 : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ?
      1 : 0) + (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision) ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job)
      || !(has(x0.worker) || has(x0.args) || has(x0.keys) || has(x0.retry))) && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout)))
      && (has(x0.block) || !(has(x0.input))) && (has(x0.handler) || has(x0.job) || has(x0.block) || !(has(x0.resultKey)))
      && (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job) ? 1 : 0) + (has(x0.forEach.block)
      ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker) || has(x0.forEach.args)
      || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.queueTimeout)))
      && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode) && x0.forEach.mode == ''Quorum'') ==
      has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata) || (!has(x0.forEach.job.metadata.labels)
      || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.forEach.job.metadata.annotations)
      || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(x0.waitForWorkflow)
      || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForWorkflows)
      || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom) ? 1 : 0) + (has(x0.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode == ''Quorum'') == has(x0.waitForWorkflows.quorum))
      && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size) && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since))
      && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions) || x0.waitForWorkflows.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForAgents) ||
      ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom) ? 1 : 0) + (has(x0.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode == ''Quorum'') == has(x0.waitForAgents.quorum))
      && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector) == has(x0.waitForAgents.since))
      && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions) || x0.waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForWorkflowGroup)
      || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode)
      && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum))) && (!has(x0.waitForAgentGroup)
      || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode)
      && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum))) && (!has(x0.waitForResource) || ((has(x0.waitForResource.name)
      ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name)
      ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) == 1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'')
      == has(x0.waitForSignal.quorum))) && (!has(x0.job) || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job)
      ? 1 : 0) == 1) && (!has(x0.compensate.job) || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels)
      || !x0.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations)
      || !x0.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))))) ? ([object.spec.finally.map(x0,
      ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute)
      ? 1 : 0) + (has(x0.delay) ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0)
      + (has(x0.forEach) ? 1 : 0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflow) ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0)
      + (has(x0.waitForWorkflowGroup) ? 1 : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) +
      (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision) ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker)
      || has(x0.args) || has(x0.keys) || has(x0.retry))) && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) &&
      (has(x0.block) || !(has(x0.input))) && (has(x0.handler) || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) &&
      (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job) ? 1 : 0) + (has(x0.forEach.block)
      ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker) || has(x0.forEach.args)
      || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.queueTimeout)))
      && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode) && x0.forEach.mode == ''Quorum'') ==
      has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata) || (!has(x0.forEach.job.metadata.labels)
      || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.forEach.job.metadata.annotations)
      || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(x0.waitForWorkflow)
      || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForWorkflows)
      || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom) ? 1 : 0) + (has(x0.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode == ''Quorum'') == has(x0.waitForWorkflows.quorum))
      && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size) && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since))
      && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions) || x0.waitForWorkflows.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForAgents) ||
      ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom) ? 1 : 0) + (has(x0.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode == ''Quorum'') == has(x0.waitForAgents.quorum))
      && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector) == has(x0.waitForAgents.since))
      && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions) || x0.waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForWorkflowGroup)
      || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode)
      && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum))) && (!has(x0.waitForAgentGroup)
      || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode)
      && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum))) && (!has(x0.waitForResource) || ((has(x0.waitForResource.name)
      ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name)
      ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) == 1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'')
      == has(x0.waitForSignal.quorum))) && (!has(x0.job) || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job)
      ? 1 : 0) == 1) && (!has(x0.compensate.job) || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels)
      || !x0.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations)
      || !x0.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))).indexOf(false)].map(i0,
      !(((has(object.spec.finally[i0].handler) ? 1 : 0) + (has(object.spec.finally[i0].job) ? 1 : 0) + (has(object.spec.finally[i0].set)
      ? 1 : 0) + (has(object.spec.finally[i0].fail) ? 1 : 0) + (has(object.spec.finally[i0].compute) ? 1 : 0) + (has(object.spec.finally[i0].delay)
      ? 1 : 0) + (has(object.spec.finally[i0].parallel) ? 1 : 0) + (has(object.spec.finally[i0].block) ? 1 : 0) + (has(object.spec.finally[i0].repeat)
      ? 1 : 0) + (has(object.spec.finally[i0].forEach) ? 1 : 0) + (has(object.spec.finally[i0].startWorkflows) ? 1 : 0) +
      (has(object.spec.finally[i0].startAgents) ? 1 : 0) + (has(object.spec.finally[i0].runWorkflow) ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflow)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflows) ? 1 : 0) + (has(object.spec.finally[i0].waitForAgents) ? 1
      : 0) + (has(object.spec.finally[i0].waitForWorkflowGroup) ? 1 : 0) + (has(object.spec.finally[i0].waitForAgentGroup)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForResource) ? 1 : 0) + (has(object.spec.finally[i0].waitForSignal) ? 1
      : 0) + (has(object.spec.finally[i0].waitForDecision) ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "]: a step needs
      exactly one kind: handler, job, set, fail, compute, delay, parallel, block, repeat, forEach, startWorkflows, startAgents,
      runWorkflow, waitForWorkflow, waitForWorkflows, waitForAgents, waitForWorkflowGroup, waitForAgentGroup, waitForResource,
      waitForSignal, waitForDecision" : !((has(object.spec.finally[i0].handler) || has(object.spec.finally[i0].job) || !(has(object.spec.finally[i0].worker)
      || has(object.spec.finally[i0].args) || has(object.spec.finally[i0].keys) || has(object.spec.finally[i0].retry)))) ?
      "spec.finally[" + string(i0) + "]: worker, args, keys and retry belong to an action" : !((has(object.spec.finally[i0].handler)
      || has(object.spec.finally[i0].job) || !(has(object.spec.finally[i0].queueTimeout)))) ? "spec.finally[" + string(i0)
      + "]: queueTimeout belongs to an action" : !((has(object.spec.finally[i0].block) || !(has(object.spec.finally[i0].input))))
      ? "spec.finally[" + string(i0) + "]: input belongs beside block, or inside runWorkflow or startWorkflows" : !((has(object.spec.finally[i0].handler)
      || has(object.spec.finally[i0].job) || has(object.spec.finally[i0].block) || !(has(object.spec.finally[i0].resultKey))))
      ? "spec.finally[" + string(i0) + "]: a step of this kind has its resultKey inside it, if it has one" : !((!has(object.spec.finally[i0].parallel)
      || object.spec.finally[i0].parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))))
      ? ([object.spec.finally[i0].parallel.map(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i1,
      !(((has(object.spec.finally[i0].parallel[i1].handler) ? 1 : 0) + (has(object.spec.finally[i0].parallel[i1].job) ? 1
      : 0) == 1)) ? "spec.finally[" + string(i0) + "].parallel[" + string(i1) + "]: give exactly one of handler, job" : ((!((!has(object.spec.finally[i0].parallel[i1].job.metadata.labels)
      || !object.spec.finally[i0].parallel[i1].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.finally["
      + string(i0) + "].parallel[" + string(i1) + "].job.metadata: labels under latchwork.dev/ are the operator''s own" :
      "spec.finally[" + string(i0) + "].parallel[" + string(i1) + "].job.metadata: annotations under latchwork.dev/ are the
      operator''s own")))[0]) : !((!has(object.spec.finally[i0].forEach) || ((has(object.spec.finally[i0].forEach.handler)
      ? 1 : 0) + (has(object.spec.finally[i0].forEach.job) ? 1 : 0) + (has(object.spec.finally[i0].forEach.block) ? 1 : 0)
      == 1) && (has(object.spec.finally[i0].forEach.handler) || has(object.spec.finally[i0].forEach.job) || !(has(object.spec.finally[i0].forEach.worker)
      || has(object.spec.finally[i0].forEach.args) || has(object.spec.finally[i0].forEach.keys) || has(object.spec.finally[i0].forEach.retry)))
      && (has(object.spec.finally[i0].forEach.handler) || has(object.spec.finally[i0].forEach.job) || !(has(object.spec.finally[i0].forEach.queueTimeout)))
      && (has(object.spec.finally[i0].forEach.block) || !(has(object.spec.finally[i0].forEach.input))) && ((has(object.spec.finally[i0].forEach.mode)
      && object.spec.finally[i0].forEach.mode == ''Quorum'') == has(object.spec.finally[i0].forEach.quorum)) && (!has(object.spec.finally[i0].forEach.job)
      || (!has(object.spec.finally[i0].forEach.job.metadata) || (!has(object.spec.finally[i0].forEach.job.metadata.labels)
      || !object.spec.finally[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.finally[i0].forEach.job.metadata.annotations)
      || !object.spec.finally[i0].forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))) ?
      (!(((has(object.spec.finally[i0].forEach.handler) ? 1 : 0) + (has(object.spec.finally[i0].forEach.job) ? 1 : 0) + (has(object.spec.finally[i0].forEach.block)
      ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "].forEach: give exactly one of handler, job, block" : !((has(object.spec.finally[i0].forEach.handler)
      || has(object.spec.finally[i0].forEach.job) || !(has(object.spec.finally[i0].forEach.worker) || has(object.spec.finally[i0].forEach.args)
      || has(object.spec.finally[i0].forEach.keys) || has(object.spec.finally[i0].forEach.retry)))) ? "spec.finally[" + string(i0)
      + "].forEach: worker, args, keys and retry belong to an action" : !((has(object.spec.finally[i0].forEach.handler) ||
      has(object.spec.finally[i0].forEach.job) || !(has(object.spec.finally[i0].forEach.queueTimeout)))) ? "spec.finally["
      + string(i0) + "].forEach: queueTimeout belongs to an action" : !((has(object.spec.finally[i0].forEach.block) || !(has(object.spec.finally[i0].forEach.input))))
      ? "spec.finally[" + string(i0) + "].forEach: input belongs beside block, or inside runWorkflow or startWorkflows" :
      !(((has(object.spec.finally[i0].forEach.mode) && object.spec.finally[i0].forEach.mode == ''Quorum'') == has(object.spec.finally[i0].forEach.quorum)))
      ? "spec.finally[" + string(i0) + "].forEach: mode Quorum needs quorum, and quorum needs mode Quorum" : ((!((!has(object.spec.finally[i0].forEach.job.metadata.labels)
      || !object.spec.finally[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.finally["
      + string(i0) + "].forEach.job.metadata: labels under latchwork.dev/ are the operator''s own" : "spec.finally[" + string(i0)
      + "].forEach.job.metadata: annotations under latchwork.dev/ are the operator''s own"))) : !((!has(object.spec.finally[i0].waitForWorkflow)
      || ((has(object.spec.finally[i0].waitForWorkflow.name) ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.finally[" + string(i0) + "].waitForWorkflow: give exactly one of name, nameFrom") : !((!has(object.spec.finally[i0].waitForWorkflows)
      || ((has(object.spec.finally[i0].waitForWorkflows.names) ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(object.spec.finally[i0].waitForWorkflows.mode)
      && object.spec.finally[i0].waitForWorkflows.mode == ''Quorum'') == has(object.spec.finally[i0].waitForWorkflows.quorum))
      && (has(object.spec.finally[i0].waitForWorkflows.selector) == has(object.spec.finally[i0].waitForWorkflows.size) &&
      has(object.spec.finally[i0].waitForWorkflows.selector) == has(object.spec.finally[i0].waitForWorkflows.since)) && (!has(object.spec.finally[i0].waitForWorkflows.selector)
      || (!has(object.spec.finally[i0].waitForWorkflows.selector.matchExpressions) || object.spec.finally[i0].waitForWorkflows.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.finally[i0].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflows.selector)
      ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "].waitForWorkflows: give exactly one of names, namesFrom, selector"
      : !(((has(object.spec.finally[i0].waitForWorkflows.mode) && object.spec.finally[i0].waitForWorkflows.mode == ''Quorum'')
      == has(object.spec.finally[i0].waitForWorkflows.quorum))) ? "spec.finally[" + string(i0) + "].waitForWorkflows: mode
      Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.finally[i0].waitForWorkflows.selector) == has(object.spec.finally[i0].waitForWorkflows.size)
      && has(object.spec.finally[i0].waitForWorkflows.selector) == has(object.spec.finally[i0].waitForWorkflows.since))) ?
      "spec.finally[" + string(i0) + "].waitForWorkflows: selector needs both size and since, and they need selector" : (([object.spec.finally[i0].waitForWorkflows.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.finally["
      + string(i0) + "].waitForWorkflows.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.finally[i0].waitForAgents) || ((has(object.spec.finally[i0].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.finally[i0].waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(object.spec.finally[i0].waitForAgents.mode) && object.spec.finally[i0].waitForAgents.mode ==
      ''Quorum'') == has(object.spec.finally[i0].waitForAgents.quorum)) && (has(object.spec.finally[i0].waitForAgents.selector)
      == has(object.spec.finally[i0].waitForAgents.size) && has(object.spec.finally[i0].waitForAgents.selector) == has(object.spec.finally[i0].waitForAgents.since))
      && (!has(object.spec.finally[i0].waitForAgents.selector) || (!has(object.spec.finally[i0].waitForAgents.selector.matchExpressions)
      || object.spec.finally[i0].waitForAgents.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) ==
      (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.finally[i0].waitForAgents.names) ? 1 : 0) + (has(object.spec.finally[i0].waitForAgents.namesFrom)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForAgents.selector) ? 1 : 0) <= 1)) ? "spec.finally[" + string(i0) + "].waitForAgents:
      give at most one of names, namesFrom, selector" : !(((has(object.spec.finally[i0].waitForAgents.mode) && object.spec.finally[i0].waitForAgents.mode
      == ''Quorum'') == has(object.spec.finally[i0].waitForAgents.quorum))) ? "spec.finally[" + string(i0) + "].waitForAgents:
      mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.finally[i0].waitForAgents.selector) ==
      has(object.spec.finally[i0].waitForAgents.size) && has(object.spec.finally[i0].waitForAgents.selector) == has(object.spec.finally[i0].waitForAgents.since)))
      ? "spec.finally[" + string(i0) + "].waitForAgents: selector needs both size and since, and they need selector" : (([object.spec.finally[i0].waitForAgents.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.finally["
      + string(i0) + "].waitForAgents.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.finally[i0].waitForWorkflowGroup) || ((has(object.spec.finally[i0].waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(object.spec.finally[i0].waitForWorkflowGroup.mode)
      && object.spec.finally[i0].waitForWorkflowGroup.mode == ''Quorum'') == has(object.spec.finally[i0].waitForWorkflowGroup.quorum))))
      ? (!(((has(object.spec.finally[i0].waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflowGroup.name)
      ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "].waitForWorkflowGroup: give exactly one of groupKey, name" : "spec.finally["
      + string(i0) + "].waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.finally[i0].waitForAgentGroup)
      || ((has(object.spec.finally[i0].waitForAgentGroup.groupKey) ? 1 : 0) + (has(object.spec.finally[i0].waitForAgentGroup.name)
      ? 1 : 0) <= 1) && ((has(object.spec.finally[i0].waitForAgentGroup.mode) && object.spec.finally[i0].waitForAgentGroup.mode
      == ''Quorum'') == has(object.spec.finally[i0].waitForAgentGroup.quorum)))) ? (!(((has(object.spec.finally[i0].waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForAgentGroup.name) ? 1 : 0) <= 1)) ? "spec.finally[" + string(i0) + "].waitForAgentGroup:
      give at most one of groupKey, name" : "spec.finally[" + string(i0) + "].waitForAgentGroup: mode Quorum needs quorum,
      and quorum needs mode Quorum") : !((!has(object.spec.finally[i0].waitForResource) || ((has(object.spec.finally[i0].waitForResource.name)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForResource.nameFrom) ? 1 : 0) == 1))) ? ("spec.finally[" + string(i0) +
      "].waitForResource: give exactly one of name, nameFrom") : !((!has(object.spec.finally[i0].waitForSignal) || ((has(object.spec.finally[i0].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForSignal.names) ? 1 : 0) == 1) && ((has(object.spec.finally[i0].waitForSignal.mode)
      && object.spec.finally[i0].waitForSignal.mode == ''Quorum'') == has(object.spec.finally[i0].waitForSignal.quorum))))
      ? (!(((has(object.spec.finally[i0].waitForSignal.name) ? 1 : 0) + (has(object.spec.finally[i0].waitForSignal.names)
      ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "].waitForSignal: give exactly one of name, names" : "spec.finally["
      + string(i0) + "].waitForSignal: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.finally[i0].job)
      || (!has(object.spec.finally[i0].job.metadata) || (!has(object.spec.finally[i0].job.metadata.labels) || !object.spec.finally[i0].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.finally[i0].job.metadata.annotations) || !object.spec.finally[i0].job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.finally[i0].job.metadata.labels) || !object.spec.finally[i0].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.finally[" + string(i0) + "].job.metadata: labels under latchwork.dev/
      are the operator''s own" : "spec.finally[" + string(i0) + "].job.metadata: annotations under latchwork.dev/ are the
      operator''s own")) : (!(((has(object.spec.finally[i0].compensate.handler) ? 1 : 0) + (has(object.spec.finally[i0].compensate.job)
      ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "].compensate: give exactly one of handler, job" : ((!((!has(object.spec.finally[i0].compensate.job.metadata.labels)
      || !object.spec.finally[i0].compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.finally["
      + string(i0) + "].compensate.job.metadata: labels under latchwork.dev/ are the operator''s own" : "spec.finally[" +
      string(i0) + "].compensate.job.metadata: annotations under latchwork.dev/ are the operator''s own"))))[0]) : ([object.spec.steps.map(x0,
      ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute)
      ? 1 : 0) + (has(x0.delay) ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0)
      + (has(x0.forEach) ? 1 : 0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflow) ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0)
      + (has(x0.waitForWorkflowGroup) ? 1 : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) +
      (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision) ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker)
      || has(x0.args) || has(x0.keys) || has(x0.retry))) && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) &&
      (has(x0.block) || !(has(x0.input))) && (has(x0.handler) || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) &&
      (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job) ? 1 : 0) + (has(x0.forEach.block)
      ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker) || has(x0.forEach.args)
      || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.queueTimeout)))
      && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode) && x0.forEach.mode == ''Quorum'') ==
      has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata) || (!has(x0.forEach.job.metadata.labels)
      || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.forEach.job.metadata.annotations)
      || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(x0.waitForWorkflow)
      || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForWorkflows)
      || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom) ? 1 : 0) + (has(x0.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode == ''Quorum'') == has(x0.waitForWorkflows.quorum))
      && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size) && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since))
      && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions) || x0.waitForWorkflows.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForAgents) ||
      ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom) ? 1 : 0) + (has(x0.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode == ''Quorum'') == has(x0.waitForAgents.quorum))
      && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector) == has(x0.waitForAgents.since))
      && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions) || x0.waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForWorkflowGroup)
      || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode)
      && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum))) && (!has(x0.waitForAgentGroup)
      || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode)
      && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum))) && (!has(x0.waitForResource) || ((has(x0.waitForResource.name)
      ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name)
      ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) == 1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'')
      == has(x0.waitForSignal.quorum))) && (!has(x0.job) || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job)
      ? 1 : 0) == 1) && (!has(x0.compensate.job) || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels)
      || !x0.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations)
      || !x0.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))).indexOf(false)].map(i0,
      !(((has(object.spec.steps[i0].handler) ? 1 : 0) + (has(object.spec.steps[i0].job) ? 1 : 0) + (has(object.spec.steps[i0].set)
      ? 1 : 0) + (has(object.spec.steps[i0].fail) ? 1 : 0) + (has(object.spec.steps[i0].compute) ? 1 : 0) + (has(object.spec.steps[i0].delay)
      ? 1 : 0) + (has(object.spec.steps[i0].parallel) ? 1 : 0) + (has(object.spec.steps[i0].block) ? 1 : 0) + (has(object.spec.steps[i0].repeat)
      ? 1 : 0) + (has(object.spec.steps[i0].forEach) ? 1 : 0) + (has(object.spec.steps[i0].startWorkflows) ? 1 : 0) + (has(object.spec.steps[i0].startAgents)
      ? 1 : 0) + (has(object.spec.steps[i0].runWorkflow) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflow) ? 1 : 0) +
      (has(object.spec.steps[i0].waitForWorkflows) ? 1 : 0) + (has(object.spec.steps[i0].waitForAgents) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflowGroup)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForAgentGroup) ? 1 : 0) + (has(object.spec.steps[i0].waitForResource) ? 1
      : 0) + (has(object.spec.steps[i0].waitForSignal) ? 1 : 0) + (has(object.spec.steps[i0].waitForDecision) ? 1 : 0) ==
      1)) ? "spec.steps[" + string(i0) + "]: a step needs exactly one kind: handler, job, set, fail, compute, delay, parallel,
      block, repeat, forEach, startWorkflows, startAgents, runWorkflow, waitForWorkflow, waitForWorkflows, waitForAgents,
      waitForWorkflowGroup, waitForAgentGroup, waitForResource, waitForSignal, waitForDecision" : !((has(object.spec.steps[i0].handler)
      || has(object.spec.steps[i0].job) || !(has(object.spec.steps[i0].worker) || has(object.spec.steps[i0].args) || has(object.spec.steps[i0].keys)
      || has(object.spec.steps[i0].retry)))) ? "spec.steps[" + string(i0) + "]: worker, args, keys and retry belong to an
      action" : !((has(object.spec.steps[i0].handler) || has(object.spec.steps[i0].job) || !(has(object.spec.steps[i0].queueTimeout))))
      ? "spec.steps[" + string(i0) + "]: queueTimeout belongs to an action" : !((has(object.spec.steps[i0].block) || !(has(object.spec.steps[i0].input))))
      ? "spec.steps[" + string(i0) + "]: input belongs beside block, or inside runWorkflow or startWorkflows" : !((has(object.spec.steps[i0].handler)
      || has(object.spec.steps[i0].job) || has(object.spec.steps[i0].block) || !(has(object.spec.steps[i0].resultKey)))) ?
      "spec.steps[" + string(i0) + "]: a step of this kind has its resultKey inside it, if it has one" : !((!has(object.spec.steps[i0].parallel)
      || object.spec.steps[i0].parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))))
      ? ([object.spec.steps[i0].parallel.map(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i1,
      !(((has(object.spec.steps[i0].parallel[i1].handler) ? 1 : 0) + (has(object.spec.steps[i0].parallel[i1].job) ? 1 : 0)
      == 1)) ? "spec.steps[" + string(i0) + "].parallel[" + string(i1) + "]: give exactly one of handler, job" : ((!((!has(object.spec.steps[i0].parallel[i1].job.metadata.labels)
      || !object.spec.steps[i0].parallel[i1].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.steps["
      + string(i0) + "].parallel[" + string(i1) + "].job.metadata: labels under latchwork.dev/ are the operator''s own" :
      "spec.steps[" + string(i0) + "].parallel[" + string(i1) + "].job.metadata: annotations under latchwork.dev/ are the
      operator''s own")))[0]) : !((!has(object.spec.steps[i0].forEach) || ((has(object.spec.steps[i0].forEach.handler) ? 1
      : 0) + (has(object.spec.steps[i0].forEach.job) ? 1 : 0) + (has(object.spec.steps[i0].forEach.block) ? 1 : 0) == 1) &&
      (has(object.spec.steps[i0].forEach.handler) || has(object.spec.steps[i0].forEach.job) || !(has(object.spec.steps[i0].forEach.worker)
      || has(object.spec.steps[i0].forEach.args) || has(object.spec.steps[i0].forEach.keys) || has(object.spec.steps[i0].forEach.retry)))
      && (has(object.spec.steps[i0].forEach.handler) || has(object.spec.steps[i0].forEach.job) || !(has(object.spec.steps[i0].forEach.queueTimeout)))
      && (has(object.spec.steps[i0].forEach.block) || !(has(object.spec.steps[i0].forEach.input))) && ((has(object.spec.steps[i0].forEach.mode)
      && object.spec.steps[i0].forEach.mode == ''Quorum'') == has(object.spec.steps[i0].forEach.quorum)) && (!has(object.spec.steps[i0].forEach.job)
      || (!has(object.spec.steps[i0].forEach.job.metadata) || (!has(object.spec.steps[i0].forEach.job.metadata.labels) ||
      !object.spec.steps[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.steps[i0].forEach.job.metadata.annotations)
      || !object.spec.steps[i0].forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))) ? (!(((has(object.spec.steps[i0].forEach.handler)
      ? 1 : 0) + (has(object.spec.steps[i0].forEach.job) ? 1 : 0) + (has(object.spec.steps[i0].forEach.block) ? 1 : 0) ==
      1)) ? "spec.steps[" + string(i0) + "].forEach: give exactly one of handler, job, block" : !((has(object.spec.steps[i0].forEach.handler)
      || has(object.spec.steps[i0].forEach.job) || !(has(object.spec.steps[i0].forEach.worker) || has(object.spec.steps[i0].forEach.args)
      || has(object.spec.steps[i0].forEach.keys) || has(object.spec.steps[i0].forEach.retry)))) ? "spec.steps[" + string(i0)
      + "].forEach: worker, args, keys and retry belong to an action" : !((has(object.spec.steps[i0].forEach.handler) || has(object.spec.steps[i0].forEach.job)
      || !(has(object.spec.steps[i0].forEach.queueTimeout)))) ? "spec.steps[" + string(i0) + "].forEach: queueTimeout belongs
      to an action" : !((has(object.spec.steps[i0].forEach.block) || !(has(object.spec.steps[i0].forEach.input)))) ? "spec.steps["
      + string(i0) + "].forEach: input belongs beside block, or inside runWorkflow or startWorkflows" : !(((has(object.spec.steps[i0].forEach.mode)
      && object.spec.steps[i0].forEach.mode == ''Quorum'') == has(object.spec.steps[i0].forEach.quorum))) ? "spec.steps["
      + string(i0) + "].forEach: mode Quorum needs quorum, and quorum needs mode Quorum" : ((!((!has(object.spec.steps[i0].forEach.job.metadata.labels)
      || !object.spec.steps[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.steps["
      + string(i0) + "].forEach.job.metadata: labels under latchwork.dev/ are the operator''s own" : "spec.steps[" + string(i0)
      + "].forEach.job.metadata: annotations under latchwork.dev/ are the operator''s own"))) : !((!has(object.spec.steps[i0].waitForWorkflow)
      || ((has(object.spec.steps[i0].waitForWorkflow.name) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.steps[" + string(i0) + "].waitForWorkflow: give exactly one of name, nameFrom") : !((!has(object.spec.steps[i0].waitForWorkflows)
      || ((has(object.spec.steps[i0].waitForWorkflows.names) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(object.spec.steps[i0].waitForWorkflows.mode)
      && object.spec.steps[i0].waitForWorkflows.mode == ''Quorum'') == has(object.spec.steps[i0].waitForWorkflows.quorum))
      && (has(object.spec.steps[i0].waitForWorkflows.selector) == has(object.spec.steps[i0].waitForWorkflows.size) && has(object.spec.steps[i0].waitForWorkflows.selector)
      == has(object.spec.steps[i0].waitForWorkflows.since)) && (!has(object.spec.steps[i0].waitForWorkflows.selector) || (!has(object.spec.steps[i0].waitForWorkflows.selector.matchExpressions)
      || object.spec.steps[i0].waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) ==
      (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.steps[i0].waitForWorkflows.names) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflows.selector) ? 1 : 0) == 1)) ? "spec.steps[" + string(i0) + "].waitForWorkflows:
      give exactly one of names, namesFrom, selector" : !(((has(object.spec.steps[i0].waitForWorkflows.mode) && object.spec.steps[i0].waitForWorkflows.mode
      == ''Quorum'') == has(object.spec.steps[i0].waitForWorkflows.quorum))) ? "spec.steps[" + string(i0) + "].waitForWorkflows:
      mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.steps[i0].waitForWorkflows.selector) ==
      has(object.spec.steps[i0].waitForWorkflows.size) && has(object.spec.steps[i0].waitForWorkflows.selector) == has(object.spec.steps[i0].waitForWorkflows.since)))
      ? "spec.steps[" + string(i0) + "].waitForWorkflows: selector needs both size and since, and they need selector" : (([object.spec.steps[i0].waitForWorkflows.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.steps["
      + string(i0) + "].waitForWorkflows.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.steps[i0].waitForAgents) || ((has(object.spec.steps[i0].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.steps[i0].waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(object.spec.steps[i0].waitForAgents.mode) && object.spec.steps[i0].waitForAgents.mode == ''Quorum'')
      == has(object.spec.steps[i0].waitForAgents.quorum)) && (has(object.spec.steps[i0].waitForAgents.selector) == has(object.spec.steps[i0].waitForAgents.size)
      && has(object.spec.steps[i0].waitForAgents.selector) == has(object.spec.steps[i0].waitForAgents.since)) && (!has(object.spec.steps[i0].waitForAgents.selector)
      || (!has(object.spec.steps[i0].waitForAgents.selector.matchExpressions) || object.spec.steps[i0].waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.steps[i0].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.steps[i0].waitForAgents.selector)
      ? 1 : 0) <= 1)) ? "spec.steps[" + string(i0) + "].waitForAgents: give at most one of names, namesFrom, selector" : !(((has(object.spec.steps[i0].waitForAgents.mode)
      && object.spec.steps[i0].waitForAgents.mode == ''Quorum'') == has(object.spec.steps[i0].waitForAgents.quorum))) ? "spec.steps["
      + string(i0) + "].waitForAgents: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.steps[i0].waitForAgents.selector)
      == has(object.spec.steps[i0].waitForAgents.size) && has(object.spec.steps[i0].waitForAgents.selector) == has(object.spec.steps[i0].waitForAgents.since)))
      ? "spec.steps[" + string(i0) + "].waitForAgents: selector needs both size and since, and they need selector" : (([object.spec.steps[i0].waitForAgents.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.steps["
      + string(i0) + "].waitForAgents.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.steps[i0].waitForWorkflowGroup) || ((has(object.spec.steps[i0].waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(object.spec.steps[i0].waitForWorkflowGroup.mode)
      && object.spec.steps[i0].waitForWorkflowGroup.mode == ''Quorum'') == has(object.spec.steps[i0].waitForWorkflowGroup.quorum))))
      ? (!(((has(object.spec.steps[i0].waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflowGroup.name)
      ? 1 : 0) == 1)) ? "spec.steps[" + string(i0) + "].waitForWorkflowGroup: give exactly one of groupKey, name" : "spec.steps["
      + string(i0) + "].waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.steps[i0].waitForAgentGroup)
      || ((has(object.spec.steps[i0].waitForAgentGroup.groupKey) ? 1 : 0) + (has(object.spec.steps[i0].waitForAgentGroup.name)
      ? 1 : 0) <= 1) && ((has(object.spec.steps[i0].waitForAgentGroup.mode) && object.spec.steps[i0].waitForAgentGroup.mode
      == ''Quorum'') == has(object.spec.steps[i0].waitForAgentGroup.quorum)))) ? (!(((has(object.spec.steps[i0].waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForAgentGroup.name) ? 1 : 0) <= 1)) ? "spec.steps[" + string(i0) + "].waitForAgentGroup:
      give at most one of groupKey, name" : "spec.steps[" + string(i0) + "].waitForAgentGroup: mode Quorum needs quorum, and
      quorum needs mode Quorum") : !((!has(object.spec.steps[i0].waitForResource) || ((has(object.spec.steps[i0].waitForResource.name)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForResource.nameFrom) ? 1 : 0) == 1))) ? ("spec.steps[" + string(i0) + "].waitForResource:
      give exactly one of name, nameFrom") : !((!has(object.spec.steps[i0].waitForSignal) || ((has(object.spec.steps[i0].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForSignal.names) ? 1 : 0) == 1) && ((has(object.spec.steps[i0].waitForSignal.mode)
      && object.spec.steps[i0].waitForSignal.mode == ''Quorum'') == has(object.spec.steps[i0].waitForSignal.quorum)))) ? (!(((has(object.spec.steps[i0].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForSignal.names) ? 1 : 0) == 1)) ? "spec.steps[" + string(i0) + "].waitForSignal:
      give exactly one of name, names" : "spec.steps[" + string(i0) + "].waitForSignal: mode Quorum needs quorum, and quorum
      needs mode Quorum") : !((!has(object.spec.steps[i0].job) || (!has(object.spec.steps[i0].job.metadata) || (!has(object.spec.steps[i0].job.metadata.labels)
      || !object.spec.steps[i0].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.steps[i0].job.metadata.annotations)
      || !object.spec.steps[i0].job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.steps[i0].job.metadata.labels)
      || !object.spec.steps[i0].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.steps[" + string(i0)
      + "].job.metadata: labels under latchwork.dev/ are the operator''s own" : "spec.steps[" + string(i0) + "].job.metadata:
      annotations under latchwork.dev/ are the operator''s own")) : (!(((has(object.spec.steps[i0].compensate.handler) ? 1
      : 0) + (has(object.spec.steps[i0].compensate.job) ? 1 : 0) == 1)) ? "spec.steps[" + string(i0) + "].compensate: give
      exactly one of handler, job" : ((!((!has(object.spec.steps[i0].compensate.job.metadata.labels) || !object.spec.steps[i0].compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.steps[" + string(i0) + "].compensate.job.metadata: labels under latchwork.dev/
      are the operator''s own" : "spec.steps[" + string(i0) + "].compensate.job.metadata: annotations under latchwork.dev/
      are the operator''s own"))))[0])'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: shape-of-workflowgroups.latchwork.dev
spec:
  policyName: shape-of-workflowgroups.latchwork.dev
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
  - expression: object.spec[?'inputs'] == oldObject.spec[?'inputs']
    message: 'spec.inputs of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'blocks'] == oldObject.spec[?'blocks']
    message: 'spec.blocks of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'worker'] == oldObject.spec[?'worker']
    message: 'spec.worker of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'retry'] == oldObject.spec[?'retry']
    message: 'spec.retry of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'jobDefaults'] == oldObject.spec[?'jobDefaults']
    message: 'spec.jobDefaults of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
  - expression: object.spec[?'workspace'] == oldObject.spec[?'workspace']
    message: 'spec.workspace of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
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
    expression: oldObject == null || object.spec[?'inputs'] != oldObject.spec[?'inputs'] || object.spec[?'blocks'] != oldObject.spec[?'blocks']
      || object.spec[?'worker'] != oldObject.spec[?'worker'] || object.spec[?'retry'] != oldObject.spec[?'retry'] || object.spec[?'jobDefaults']
      != oldObject.spec[?'jobDefaults'] || object.spec[?'workspace'] != oldObject.spec[?'workspace'] || object.spec[?'limits']
      != oldObject.spec[?'limits'] || object.spec[?'deadline'] != oldObject.spec[?'deadline'] || object.spec[?'finally'] !=
      oldObject.spec[?'finally'] || object.spec[?'compensateOnFailure'] != oldObject.spec[?'compensateOnFailure'] || object.spec[?'steps']
      != oldObject.spec[?'steps']
  - name: has-a-job
    expression: has(object.spec.blocks) && object.spec.blocks.exists(x0, has(x0.steps) && x0.steps.exists(x1, (has(x1.job)
      || has(x1.parallel) && x1.parallel.exists(x2, has(x2.job)) || has(x1.forEach) && has(x1.forEach.job) || has(x1.compensate)
      && has(x1.compensate.job)))) || has(object.spec.jobDefaults) && true || has(object.spec.workspace) && true || has(object.spec.finally)
      && object.spec.finally.exists(x0, (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1, has(x1.job)) || has(x0.forEach)
      && has(x0.forEach.job) || has(x0.compensate) && has(x0.compensate.job))) || has(object.spec.steps) && object.spec.steps.exists(x0,
      (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1, has(x1.job)) || has(x0.forEach) && has(x0.forEach.job) ||
      has(x0.compensate) && has(x0.compensate.job)))
  validations:
  - expression: authorizer.group('batch').resource('jobs').namespace(request.namespace).check('create').allowed()
    message: 'only someone who may create Jobs in this namespace may write a job action, jobDefaults or a workspace: ask for
      that right, or run a WorkflowTemplate that has the job'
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
  name: shape-of-workflowtemplates.latchwork.dev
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
  - name: breaks-a-rule
    expression: '!((!has(object.spec.blocks) || object.spec.blocks.all(x0, (!has(x0.steps) || x0.steps.all(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) + (has(x1.set) ? 1 : 0) + (has(x1.fail) ? 1 : 0) + (has(x1.compute) ? 1 : 0) + (has(x1.delay)
      ? 1 : 0) + (has(x1.parallel) ? 1 : 0) + (has(x1.block) ? 1 : 0) + (has(x1.repeat) ? 1 : 0) + (has(x1.forEach) ? 1 :
      0) + (has(x1.startWorkflows) ? 1 : 0) + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow) ? 1 : 0) + (has(x1.waitForWorkflow)
      ? 1 : 0) + (has(x1.waitForWorkflows) ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0) + (has(x1.waitForWorkflowGroup) ? 1
      : 0) + (has(x1.waitForAgentGroup) ? 1 : 0) + (has(x1.waitForResource) ? 1 : 0) + (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision)
      ? 1 : 0) == 1) && (has(x1.handler) || has(x1.job) || !(has(x1.worker) || has(x1.args) || has(x1.keys) || has(x1.retry)))
      && (has(x1.handler) || has(x1.job) || !(has(x1.queueTimeout))) && (has(x1.block) || !(has(x1.input))) && (has(x1.handler)
      || has(x1.job) || has(x1.block) || !(has(x1.resultKey))) && (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler)
      ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job)
      ? 1 : 0) + (has(x1.forEach.block) ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker)
      || has(x1.forEach.args) || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job)
      || !(has(x1.forEach.queueTimeout))) && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode)
      && x1.forEach.mode == ''Quorum'') == has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata)
      || (!has(x1.forEach.job.metadata.labels) || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.forEach.job.metadata.annotations) || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x1.waitForWorkflow) || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForWorkflows) || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x1.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode
      == ''Quorum'') == has(x1.waitForWorkflows.quorum)) && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size)
      && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since)) && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions)
      || x1.waitForWorkflows.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) &&
      size(x2.values) > 0)))))) && (!has(x1.waitForAgents) || ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x1.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode ==
      ''Quorum'') == has(x1.waitForAgents.quorum)) && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector)
      == has(x1.waitForAgents.since)) && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions)
      || x1.waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values)
      > 0)))))) && (!has(x1.waitForWorkflowGroup) || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode) && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum)))
      && (!has(x1.waitForAgentGroup) || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode) && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum)))
      && (!has(x1.waitForResource) || ((has(x1.waitForResource.name) ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name) ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'') == has(x1.waitForSignal.quorum))) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job) ? 1 : 0) == 1) && (!has(x1.compensate.job)
      || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels) || !x1.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations) || !x1.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))))) && (!has(object.spec.jobDefaults) || (!has(object.spec.jobDefaults.metadata)
      || (!has(object.spec.jobDefaults.metadata.labels) || !object.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(object.spec.jobDefaults.metadata.annotations) || !object.spec.jobDefaults.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(object.spec.finally) || object.spec.finally.all(x0, ((has(x0.handler)
      ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute) ? 1 : 0) + (has(x0.delay)
      ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0) + (has(x0.forEach) ? 1 :
      0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow) ? 1 : 0) + (has(x0.waitForWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0) + (has(x0.waitForWorkflowGroup) ? 1
      : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) + (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision)
      ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker) || has(x0.args) || has(x0.keys) || has(x0.retry)))
      && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) && (has(x0.block) || !(has(x0.input))) && (has(x0.handler)
      || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) && (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) ||
      !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job)
      ? 1 : 0) + (has(x0.forEach.block) ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker)
      || has(x0.forEach.args) || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job)
      || !(has(x0.forEach.queueTimeout))) && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode)
      && x0.forEach.mode == ''Quorum'') == has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata)
      || (!has(x0.forEach.job.metadata.labels) || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.forEach.job.metadata.annotations) || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x0.waitForWorkflow) || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForWorkflows) || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x0.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode
      == ''Quorum'') == has(x0.waitForWorkflows.quorum)) && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size)
      && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since)) && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions)
      || x0.waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) &&
      size(x1.values) > 0)))))) && (!has(x0.waitForAgents) || ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x0.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode ==
      ''Quorum'') == has(x0.waitForAgents.quorum)) && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector)
      == has(x0.waitForAgents.since)) && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions)
      || x0.waitForAgents.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values)
      > 0)))))) && (!has(x0.waitForWorkflowGroup) || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode) && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum)))
      && (!has(x0.waitForAgentGroup) || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode) && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum)))
      && (!has(x0.waitForResource) || ((has(x0.waitForResource.name) ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name) ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'') == has(x0.waitForSignal.quorum))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job) ? 1 : 0) == 1) && (!has(x0.compensate.job)
      || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels) || !x0.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations) || !x0.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))) && (!has(object.spec.steps) || object.spec.steps.all(x0, ((has(x0.handler)
      ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute) ? 1 : 0) + (has(x0.delay)
      ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0) + (has(x0.forEach) ? 1 :
      0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow) ? 1 : 0) + (has(x0.waitForWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0) + (has(x0.waitForWorkflowGroup) ? 1
      : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) + (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision)
      ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker) || has(x0.args) || has(x0.keys) || has(x0.retry)))
      && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) && (has(x0.block) || !(has(x0.input))) && (has(x0.handler)
      || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) && (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) ||
      !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job)
      ? 1 : 0) + (has(x0.forEach.block) ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker)
      || has(x0.forEach.args) || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job)
      || !(has(x0.forEach.queueTimeout))) && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode)
      && x0.forEach.mode == ''Quorum'') == has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata)
      || (!has(x0.forEach.job.metadata.labels) || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.forEach.job.metadata.annotations) || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x0.waitForWorkflow) || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForWorkflows) || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x0.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode
      == ''Quorum'') == has(x0.waitForWorkflows.quorum)) && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size)
      && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since)) && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions)
      || x0.waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) &&
      size(x1.values) > 0)))))) && (!has(x0.waitForAgents) || ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x0.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode ==
      ''Quorum'') == has(x0.waitForAgents.quorum)) && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector)
      == has(x0.waitForAgents.since)) && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions)
      || x0.waitForAgents.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values)
      > 0)))))) && (!has(x0.waitForWorkflowGroup) || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode) && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum)))
      && (!has(x0.waitForAgentGroup) || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode) && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum)))
      && (!has(x0.waitForResource) || ((has(x0.waitForResource.name) ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name) ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'') == has(x0.waitForSignal.quorum))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job) ? 1 : 0) == 1) && (!has(x0.compensate.job)
      || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels) || !x0.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations) || !x0.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))))'
  validations:
  - expression: 'false'
    messageExpression: '!((!has(object.spec.blocks) || object.spec.blocks.all(x0, (!has(x0.steps) || x0.steps.all(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) + (has(x1.set) ? 1 : 0) + (has(x1.fail) ? 1 : 0) + (has(x1.compute) ? 1 : 0) + (has(x1.delay)
      ? 1 : 0) + (has(x1.parallel) ? 1 : 0) + (has(x1.block) ? 1 : 0) + (has(x1.repeat) ? 1 : 0) + (has(x1.forEach) ? 1 :
      0) + (has(x1.startWorkflows) ? 1 : 0) + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow) ? 1 : 0) + (has(x1.waitForWorkflow)
      ? 1 : 0) + (has(x1.waitForWorkflows) ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0) + (has(x1.waitForWorkflowGroup) ? 1
      : 0) + (has(x1.waitForAgentGroup) ? 1 : 0) + (has(x1.waitForResource) ? 1 : 0) + (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision)
      ? 1 : 0) == 1) && (has(x1.handler) || has(x1.job) || !(has(x1.worker) || has(x1.args) || has(x1.keys) || has(x1.retry)))
      && (has(x1.handler) || has(x1.job) || !(has(x1.queueTimeout))) && (has(x1.block) || !(has(x1.input))) && (has(x1.handler)
      || has(x1.job) || has(x1.block) || !(has(x1.resultKey))) && (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler)
      ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job)
      ? 1 : 0) + (has(x1.forEach.block) ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker)
      || has(x1.forEach.args) || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job)
      || !(has(x1.forEach.queueTimeout))) && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode)
      && x1.forEach.mode == ''Quorum'') == has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata)
      || (!has(x1.forEach.job.metadata.labels) || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.forEach.job.metadata.annotations) || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x1.waitForWorkflow) || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForWorkflows) || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x1.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode
      == ''Quorum'') == has(x1.waitForWorkflows.quorum)) && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size)
      && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since)) && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions)
      || x1.waitForWorkflows.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) &&
      size(x2.values) > 0)))))) && (!has(x1.waitForAgents) || ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x1.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode ==
      ''Quorum'') == has(x1.waitForAgents.quorum)) && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector)
      == has(x1.waitForAgents.since)) && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions)
      || x1.waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values)
      > 0)))))) && (!has(x1.waitForWorkflowGroup) || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode) && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum)))
      && (!has(x1.waitForAgentGroup) || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode) && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum)))
      && (!has(x1.waitForResource) || ((has(x1.waitForResource.name) ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name) ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'') == has(x1.waitForSignal.quorum))) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job) ? 1 : 0) == 1) && (!has(x1.compensate.job)
      || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels) || !x1.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations) || !x1.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))))))) ? ([object.spec.blocks.map(x0, (!has(x0.steps) || x0.steps.all(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) + (has(x1.set) ? 1 : 0) + (has(x1.fail) ? 1 : 0) + (has(x1.compute) ? 1 : 0) + (has(x1.delay)
      ? 1 : 0) + (has(x1.parallel) ? 1 : 0) + (has(x1.block) ? 1 : 0) + (has(x1.repeat) ? 1 : 0) + (has(x1.forEach) ? 1 :
      0) + (has(x1.startWorkflows) ? 1 : 0) + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow) ? 1 : 0) + (has(x1.waitForWorkflow)
      ? 1 : 0) + (has(x1.waitForWorkflows) ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0) + (has(x1.waitForWorkflowGroup) ? 1
      : 0) + (has(x1.waitForAgentGroup) ? 1 : 0) + (has(x1.waitForResource) ? 1 : 0) + (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision)
      ? 1 : 0) == 1) && (has(x1.handler) || has(x1.job) || !(has(x1.worker) || has(x1.args) || has(x1.keys) || has(x1.retry)))
      && (has(x1.handler) || has(x1.job) || !(has(x1.queueTimeout))) && (has(x1.block) || !(has(x1.input))) && (has(x1.handler)
      || has(x1.job) || has(x1.block) || !(has(x1.resultKey))) && (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler)
      ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job)
      ? 1 : 0) + (has(x1.forEach.block) ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker)
      || has(x1.forEach.args) || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job)
      || !(has(x1.forEach.queueTimeout))) && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode)
      && x1.forEach.mode == ''Quorum'') == has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata)
      || (!has(x1.forEach.job.metadata.labels) || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.forEach.job.metadata.annotations) || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x1.waitForWorkflow) || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForWorkflows) || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x1.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode
      == ''Quorum'') == has(x1.waitForWorkflows.quorum)) && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size)
      && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since)) && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions)
      || x1.waitForWorkflows.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) &&
      size(x2.values) > 0)))))) && (!has(x1.waitForAgents) || ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x1.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode ==
      ''Quorum'') == has(x1.waitForAgents.quorum)) && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector)
      == has(x1.waitForAgents.since)) && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions)
      || x1.waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values)
      > 0)))))) && (!has(x1.waitForWorkflowGroup) || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode) && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum)))
      && (!has(x1.waitForAgentGroup) || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode) && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum)))
      && (!has(x1.waitForResource) || ((has(x1.waitForResource.name) ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name) ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'') == has(x1.waitForSignal.quorum))) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job) ? 1 : 0) == 1) && (!has(x1.compensate.job)
      || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels) || !x1.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations) || !x1.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))))).indexOf(false)].map(i0, ([object.spec.blocks[i0].steps.map(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) + (has(x1.set) ? 1 : 0) + (has(x1.fail) ? 1 : 0) + (has(x1.compute) ? 1 : 0) + (has(x1.delay)
      ? 1 : 0) + (has(x1.parallel) ? 1 : 0) + (has(x1.block) ? 1 : 0) + (has(x1.repeat) ? 1 : 0) + (has(x1.forEach) ? 1 :
      0) + (has(x1.startWorkflows) ? 1 : 0) + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow) ? 1 : 0) + (has(x1.waitForWorkflow)
      ? 1 : 0) + (has(x1.waitForWorkflows) ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0) + (has(x1.waitForWorkflowGroup) ? 1
      : 0) + (has(x1.waitForAgentGroup) ? 1 : 0) + (has(x1.waitForResource) ? 1 : 0) + (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision)
      ? 1 : 0) == 1) && (has(x1.handler) || has(x1.job) || !(has(x1.worker) || has(x1.args) || has(x1.keys) || has(x1.retry)))
      && (has(x1.handler) || has(x1.job) || !(has(x1.queueTimeout))) && (has(x1.block) || !(has(x1.input))) && (has(x1.handler)
      || has(x1.job) || has(x1.block) || !(has(x1.resultKey))) && (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler)
      ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job)
      ? 1 : 0) + (has(x1.forEach.block) ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker)
      || has(x1.forEach.args) || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job)
      || !(has(x1.forEach.queueTimeout))) && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode)
      && x1.forEach.mode == ''Quorum'') == has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata)
      || (!has(x1.forEach.job.metadata.labels) || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.forEach.job.metadata.annotations) || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x1.waitForWorkflow) || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForWorkflows) || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x1.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode
      == ''Quorum'') == has(x1.waitForWorkflows.quorum)) && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size)
      && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since)) && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions)
      || x1.waitForWorkflows.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) &&
      size(x2.values) > 0)))))) && (!has(x1.waitForAgents) || ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x1.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode ==
      ''Quorum'') == has(x1.waitForAgents.quorum)) && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector)
      == has(x1.waitForAgents.since)) && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions)
      || x1.waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values)
      > 0)))))) && (!has(x1.waitForWorkflowGroup) || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode) && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum)))
      && (!has(x1.waitForAgentGroup) || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode) && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum)))
      && (!has(x1.waitForResource) || ((has(x1.waitForResource.name) ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name) ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'') == has(x1.waitForSignal.quorum))) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job) ? 1 : 0) == 1) && (!has(x1.compensate.job)
      || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels) || !x1.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations) || !x1.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))).indexOf(false)].map(i1, !(((has(object.spec.blocks[i0].steps[i1].handler) ?
      1 : 0) + (has(object.spec.blocks[i0].steps[i1].job) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].set) ? 1 : 0) +
      (has(object.spec.blocks[i0].steps[i1].fail) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].compute) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].delay)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].parallel) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].block) ?
      1 : 0) + (has(object.spec.blocks[i0].steps[i1].repeat) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].forEach) ? 1
      : 0) + (has(object.spec.blocks[i0].steps[i1].startWorkflows) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].startAgents)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].runWorkflow) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflow)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflows) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgents)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgentGroup)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForResource) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForSignal)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForDecision) ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "]: a step needs exactly one kind: handler, job, set, fail, compute, delay, parallel, block, repeat,
      forEach, startWorkflows, startAgents, runWorkflow, waitForWorkflow, waitForWorkflows, waitForAgents, waitForWorkflowGroup,
      waitForAgentGroup, waitForResource, waitForSignal, waitForDecision" : !((has(object.spec.blocks[i0].steps[i1].handler)
      || has(object.spec.blocks[i0].steps[i1].job) || !(has(object.spec.blocks[i0].steps[i1].worker) || has(object.spec.blocks[i0].steps[i1].args)
      || has(object.spec.blocks[i0].steps[i1].keys) || has(object.spec.blocks[i0].steps[i1].retry)))) ? "spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "]: worker, args, keys and retry belong to an action" : !((has(object.spec.blocks[i0].steps[i1].handler)
      || has(object.spec.blocks[i0].steps[i1].job) || !(has(object.spec.blocks[i0].steps[i1].queueTimeout)))) ? "spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "]: queueTimeout belongs to an action" : !((has(object.spec.blocks[i0].steps[i1].block)
      || !(has(object.spec.blocks[i0].steps[i1].input)))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "]: input
      belongs beside block, or inside runWorkflow or startWorkflows" : !((has(object.spec.blocks[i0].steps[i1].handler) ||
      has(object.spec.blocks[i0].steps[i1].job) || has(object.spec.blocks[i0].steps[i1].block) || !(has(object.spec.blocks[i0].steps[i1].resultKey))))
      ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "]: a step of this kind has its resultKey inside it, if it
      has one" : !((!has(object.spec.blocks[i0].steps[i1].parallel) || object.spec.blocks[i0].steps[i1].parallel.all(x2, ((has(x2.handler)
      ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))) ? ([object.spec.blocks[i0].steps[i1].parallel.map(x2, ((has(x2.handler) ?
      1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i2, !(((has(object.spec.blocks[i0].steps[i1].parallel[i2].handler)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].parallel[i2].job) ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "].parallel[" + string(i2) + "]: give exactly one of handler, job" : ((!((!has(object.spec.blocks[i0].steps[i1].parallel[i2].job.metadata.labels)
      || !object.spec.blocks[i0].steps[i1].parallel[i2].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].parallel[" + string(i2) + "].job.metadata: labels under
      latchwork.dev/ are the operator''s own" : "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].parallel[" + string(i2)
      + "].job.metadata: annotations under latchwork.dev/ are the operator''s own")))[0]) : !((!has(object.spec.blocks[i0].steps[i1].forEach)
      || ((has(object.spec.blocks[i0].steps[i1].forEach.handler) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].forEach.job)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].forEach.block) ? 1 : 0) == 1) && (has(object.spec.blocks[i0].steps[i1].forEach.handler)
      || has(object.spec.blocks[i0].steps[i1].forEach.job) || !(has(object.spec.blocks[i0].steps[i1].forEach.worker) || has(object.spec.blocks[i0].steps[i1].forEach.args)
      || has(object.spec.blocks[i0].steps[i1].forEach.keys) || has(object.spec.blocks[i0].steps[i1].forEach.retry))) && (has(object.spec.blocks[i0].steps[i1].forEach.handler)
      || has(object.spec.blocks[i0].steps[i1].forEach.job) || !(has(object.spec.blocks[i0].steps[i1].forEach.queueTimeout)))
      && (has(object.spec.blocks[i0].steps[i1].forEach.block) || !(has(object.spec.blocks[i0].steps[i1].forEach.input))) &&
      ((has(object.spec.blocks[i0].steps[i1].forEach.mode) && object.spec.blocks[i0].steps[i1].forEach.mode == ''Quorum'')
      == has(object.spec.blocks[i0].steps[i1].forEach.quorum)) && (!has(object.spec.blocks[i0].steps[i1].forEach.job) || (!has(object.spec.blocks[i0].steps[i1].forEach.job.metadata)
      || (!has(object.spec.blocks[i0].steps[i1].forEach.job.metadata.labels) || !object.spec.blocks[i0].steps[i1].forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.blocks[i0].steps[i1].forEach.job.metadata.annotations) ||
      !object.spec.blocks[i0].steps[i1].forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      ? (!(((has(object.spec.blocks[i0].steps[i1].forEach.handler) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].forEach.job)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].forEach.block) ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "].forEach: give exactly one of handler, job, block" : !((has(object.spec.blocks[i0].steps[i1].forEach.handler)
      || has(object.spec.blocks[i0].steps[i1].forEach.job) || !(has(object.spec.blocks[i0].steps[i1].forEach.worker) || has(object.spec.blocks[i0].steps[i1].forEach.args)
      || has(object.spec.blocks[i0].steps[i1].forEach.keys) || has(object.spec.blocks[i0].steps[i1].forEach.retry)))) ? "spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].forEach: worker, args, keys and retry belong to an action" : !((has(object.spec.blocks[i0].steps[i1].forEach.handler)
      || has(object.spec.blocks[i0].steps[i1].forEach.job) || !(has(object.spec.blocks[i0].steps[i1].forEach.queueTimeout))))
      ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach: queueTimeout belongs to an action" : !((has(object.spec.blocks[i0].steps[i1].forEach.block)
      || !(has(object.spec.blocks[i0].steps[i1].forEach.input)))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1)
      + "].forEach: input belongs beside block, or inside runWorkflow or startWorkflows" : !(((has(object.spec.blocks[i0].steps[i1].forEach.mode)
      && object.spec.blocks[i0].steps[i1].forEach.mode == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].forEach.quorum)))
      ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach: mode Quorum needs quorum, and quorum needs mode
      Quorum" : ((!((!has(object.spec.blocks[i0].steps[i1].forEach.job.metadata.labels) || !object.spec.blocks[i0].steps[i1].forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach.job.metadata:
      labels under latchwork.dev/ are the operator''s own" : "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach.job.metadata:
      annotations under latchwork.dev/ are the operator''s own"))) : !((!has(object.spec.blocks[i0].steps[i1].waitForWorkflow)
      || ((has(object.spec.blocks[i0].steps[i1].waitForWorkflow.name) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForWorkflow: give exactly one of
      name, nameFrom") : !((!has(object.spec.blocks[i0].steps[i1].waitForWorkflows) || ((has(object.spec.blocks[i0].steps[i1].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(object.spec.blocks[i0].steps[i1].waitForWorkflows.mode) && object.spec.blocks[i0].steps[i1].waitForWorkflows.mode
      == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.quorum)) && (has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.size) && has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.since)) && (!has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      || (!has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector.matchExpressions) || object.spec.blocks[i0].steps[i1].waitForWorkflows.selector.matchExpressions.all(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0))))))) ? (!(((has(object.spec.blocks[i0].steps[i1].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForWorkflows: give exactly one of names,
      namesFrom, selector" : !(((has(object.spec.blocks[i0].steps[i1].waitForWorkflows.mode) && object.spec.blocks[i0].steps[i1].waitForWorkflows.mode
      == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.quorum))) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "].waitForWorkflows: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.size) && has(object.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForWorkflows.since))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1)
      + "].waitForWorkflows: selector needs both size and since, and they need selector" : (([object.spec.blocks[i0].steps[i1].waitForWorkflows.selector.matchExpressions.map(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0))).indexOf(false)].map(i2, "spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].waitForWorkflows.selector.matchExpressions[" + string(i2) + "]: In and NotIn
      need values, and Exists and DoesNotExist take none")[0]))) : !((!has(object.spec.blocks[i0].steps[i1].waitForAgents)
      || ((has(object.spec.blocks[i0].steps[i1].waitForAgents.names) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgents.namesFrom)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgents.selector) ? 1 : 0) <= 1) && ((has(object.spec.blocks[i0].steps[i1].waitForAgents.mode)
      && object.spec.blocks[i0].steps[i1].waitForAgents.mode == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForAgents.quorum))
      && (has(object.spec.blocks[i0].steps[i1].waitForAgents.selector) == has(object.spec.blocks[i0].steps[i1].waitForAgents.size)
      && has(object.spec.blocks[i0].steps[i1].waitForAgents.selector) == has(object.spec.blocks[i0].steps[i1].waitForAgents.since))
      && (!has(object.spec.blocks[i0].steps[i1].waitForAgents.selector) || (!has(object.spec.blocks[i0].steps[i1].waitForAgents.selector.matchExpressions)
      || object.spec.blocks[i0].steps[i1].waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn''])
      == (has(x2.values) && size(x2.values) > 0))))))) ? (!(((has(object.spec.blocks[i0].steps[i1].waitForAgents.names) ?
      1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgents.selector)
      ? 1 : 0) <= 1)) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForAgents: give at most one of names,
      namesFrom, selector" : !(((has(object.spec.blocks[i0].steps[i1].waitForAgents.mode) && object.spec.blocks[i0].steps[i1].waitForAgents.mode
      == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForAgents.quorum))) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "].waitForAgents: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.blocks[i0].steps[i1].waitForAgents.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForAgents.size) && has(object.spec.blocks[i0].steps[i1].waitForAgents.selector)
      == has(object.spec.blocks[i0].steps[i1].waitForAgents.since))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1)
      + "].waitForAgents: selector needs both size and since, and they need selector" : (([object.spec.blocks[i0].steps[i1].waitForAgents.selector.matchExpressions.map(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0))).indexOf(false)].map(i2, "spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].waitForAgents.selector.matchExpressions[" + string(i2) + "]: In and NotIn
      need values, and Exists and DoesNotExist take none")[0]))) : !((!has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup)
      || ((has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.mode) && object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.mode
      == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.quorum)))) ? (!(((has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForWorkflowGroup.name) ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].waitForWorkflowGroup: give exactly one of groupKey, name" : "spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.blocks[i0].steps[i1].waitForAgentGroup)
      || ((has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.groupKey) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.name)
      ? 1 : 0) <= 1) && ((has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.mode) && object.spec.blocks[i0].steps[i1].waitForAgentGroup.mode
      == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.quorum)))) ? (!(((has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForAgentGroup.name) ? 1 : 0) <= 1)) ? "spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].waitForAgentGroup: give at most one of groupKey, name" : "spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].waitForAgentGroup: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.blocks[i0].steps[i1].waitForResource)
      || ((has(object.spec.blocks[i0].steps[i1].waitForResource.name) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForResource.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForResource: give exactly one of
      name, nameFrom") : !((!has(object.spec.blocks[i0].steps[i1].waitForSignal) || ((has(object.spec.blocks[i0].steps[i1].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForSignal.names) ? 1 : 0) == 1) && ((has(object.spec.blocks[i0].steps[i1].waitForSignal.mode)
      && object.spec.blocks[i0].steps[i1].waitForSignal.mode == ''Quorum'') == has(object.spec.blocks[i0].steps[i1].waitForSignal.quorum))))
      ? (!(((has(object.spec.blocks[i0].steps[i1].waitForSignal.name) ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].waitForSignal.names)
      ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForSignal: give exactly one of name,
      names" : "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForSignal: mode Quorum needs quorum, and quorum
      needs mode Quorum") : !((!has(object.spec.blocks[i0].steps[i1].job) || (!has(object.spec.blocks[i0].steps[i1].job.metadata)
      || (!has(object.spec.blocks[i0].steps[i1].job.metadata.labels) || !object.spec.blocks[i0].steps[i1].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.blocks[i0].steps[i1].job.metadata.annotations) || !object.spec.blocks[i0].steps[i1].job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.blocks[i0].steps[i1].job.metadata.labels) || !object.spec.blocks[i0].steps[i1].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].job.metadata: labels
      under latchwork.dev/ are the operator''s own" : "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].job.metadata:
      annotations under latchwork.dev/ are the operator''s own")) : (!(((has(object.spec.blocks[i0].steps[i1].compensate.handler)
      ? 1 : 0) + (has(object.spec.blocks[i0].steps[i1].compensate.job) ? 1 : 0) == 1)) ? "spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "].compensate: give exactly one of handler, job" : ((!((!has(object.spec.blocks[i0].steps[i1].compensate.job.metadata.labels)
      || !object.spec.blocks[i0].steps[i1].compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].compensate.job.metadata: labels under latchwork.dev/ are
      the operator''s own" : "spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].compensate.job.metadata: annotations
      under latchwork.dev/ are the operator''s own"))))[0]))[0]) : !((!has(object.spec.jobDefaults) || (!has(object.spec.jobDefaults.metadata)
      || (!has(object.spec.jobDefaults.metadata.labels) || !object.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(object.spec.jobDefaults.metadata.annotations) || !object.spec.jobDefaults.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.jobDefaults.metadata.labels) || !object.spec.jobDefaults.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.jobDefaults.metadata: labels under latchwork.dev/ are the operator''s
      own" : "spec.jobDefaults.metadata: annotations under latchwork.dev/ are the operator''s own")) : !((!has(object.spec.finally)
      || object.spec.finally.all(x0, ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail)
      ? 1 : 0) + (has(x0.compute) ? 1 : 0) + (has(x0.delay) ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0)
      + (has(x0.repeat) ? 1 : 0) + (has(x0.forEach) ? 1 : 0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1
      : 0) + (has(x0.runWorkflow) ? 1 : 0) + (has(x0.waitForWorkflow) ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents)
      ? 1 : 0) + (has(x0.waitForWorkflowGroup) ? 1 : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ?
      1 : 0) + (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision) ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job)
      || !(has(x0.worker) || has(x0.args) || has(x0.keys) || has(x0.retry))) && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout)))
      && (has(x0.block) || !(has(x0.input))) && (has(x0.handler) || has(x0.job) || has(x0.block) || !(has(x0.resultKey)))
      && (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job) ? 1 : 0) + (has(x0.forEach.block)
      ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker) || has(x0.forEach.args)
      || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.queueTimeout)))
      && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode) && x0.forEach.mode == ''Quorum'') ==
      has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata) || (!has(x0.forEach.job.metadata.labels)
      || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.forEach.job.metadata.annotations)
      || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(x0.waitForWorkflow)
      || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForWorkflows)
      || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom) ? 1 : 0) + (has(x0.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode == ''Quorum'') == has(x0.waitForWorkflows.quorum))
      && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size) && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since))
      && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions) || x0.waitForWorkflows.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForAgents) ||
      ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom) ? 1 : 0) + (has(x0.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode == ''Quorum'') == has(x0.waitForAgents.quorum))
      && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector) == has(x0.waitForAgents.since))
      && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions) || x0.waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForWorkflowGroup)
      || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode)
      && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum))) && (!has(x0.waitForAgentGroup)
      || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode)
      && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum))) && (!has(x0.waitForResource) || ((has(x0.waitForResource.name)
      ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name)
      ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) == 1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'')
      == has(x0.waitForSignal.quorum))) && (!has(x0.job) || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job)
      ? 1 : 0) == 1) && (!has(x0.compensate.job) || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels)
      || !x0.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations)
      || !x0.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))))) ? ([object.spec.finally.map(x0,
      ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute)
      ? 1 : 0) + (has(x0.delay) ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0)
      + (has(x0.forEach) ? 1 : 0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflow) ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0)
      + (has(x0.waitForWorkflowGroup) ? 1 : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) +
      (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision) ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker)
      || has(x0.args) || has(x0.keys) || has(x0.retry))) && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) &&
      (has(x0.block) || !(has(x0.input))) && (has(x0.handler) || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) &&
      (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job) ? 1 : 0) + (has(x0.forEach.block)
      ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker) || has(x0.forEach.args)
      || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.queueTimeout)))
      && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode) && x0.forEach.mode == ''Quorum'') ==
      has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata) || (!has(x0.forEach.job.metadata.labels)
      || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.forEach.job.metadata.annotations)
      || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(x0.waitForWorkflow)
      || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForWorkflows)
      || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom) ? 1 : 0) + (has(x0.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode == ''Quorum'') == has(x0.waitForWorkflows.quorum))
      && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size) && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since))
      && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions) || x0.waitForWorkflows.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForAgents) ||
      ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom) ? 1 : 0) + (has(x0.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode == ''Quorum'') == has(x0.waitForAgents.quorum))
      && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector) == has(x0.waitForAgents.since))
      && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions) || x0.waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForWorkflowGroup)
      || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode)
      && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum))) && (!has(x0.waitForAgentGroup)
      || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode)
      && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum))) && (!has(x0.waitForResource) || ((has(x0.waitForResource.name)
      ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name)
      ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) == 1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'')
      == has(x0.waitForSignal.quorum))) && (!has(x0.job) || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job)
      ? 1 : 0) == 1) && (!has(x0.compensate.job) || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels)
      || !x0.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations)
      || !x0.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))).indexOf(false)].map(i0,
      !(((has(object.spec.finally[i0].handler) ? 1 : 0) + (has(object.spec.finally[i0].job) ? 1 : 0) + (has(object.spec.finally[i0].set)
      ? 1 : 0) + (has(object.spec.finally[i0].fail) ? 1 : 0) + (has(object.spec.finally[i0].compute) ? 1 : 0) + (has(object.spec.finally[i0].delay)
      ? 1 : 0) + (has(object.spec.finally[i0].parallel) ? 1 : 0) + (has(object.spec.finally[i0].block) ? 1 : 0) + (has(object.spec.finally[i0].repeat)
      ? 1 : 0) + (has(object.spec.finally[i0].forEach) ? 1 : 0) + (has(object.spec.finally[i0].startWorkflows) ? 1 : 0) +
      (has(object.spec.finally[i0].startAgents) ? 1 : 0) + (has(object.spec.finally[i0].runWorkflow) ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflow)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflows) ? 1 : 0) + (has(object.spec.finally[i0].waitForAgents) ? 1
      : 0) + (has(object.spec.finally[i0].waitForWorkflowGroup) ? 1 : 0) + (has(object.spec.finally[i0].waitForAgentGroup)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForResource) ? 1 : 0) + (has(object.spec.finally[i0].waitForSignal) ? 1
      : 0) + (has(object.spec.finally[i0].waitForDecision) ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "]: a step needs
      exactly one kind: handler, job, set, fail, compute, delay, parallel, block, repeat, forEach, startWorkflows, startAgents,
      runWorkflow, waitForWorkflow, waitForWorkflows, waitForAgents, waitForWorkflowGroup, waitForAgentGroup, waitForResource,
      waitForSignal, waitForDecision" : !((has(object.spec.finally[i0].handler) || has(object.spec.finally[i0].job) || !(has(object.spec.finally[i0].worker)
      || has(object.spec.finally[i0].args) || has(object.spec.finally[i0].keys) || has(object.spec.finally[i0].retry)))) ?
      "spec.finally[" + string(i0) + "]: worker, args, keys and retry belong to an action" : !((has(object.spec.finally[i0].handler)
      || has(object.spec.finally[i0].job) || !(has(object.spec.finally[i0].queueTimeout)))) ? "spec.finally[" + string(i0)
      + "]: queueTimeout belongs to an action" : !((has(object.spec.finally[i0].block) || !(has(object.spec.finally[i0].input))))
      ? "spec.finally[" + string(i0) + "]: input belongs beside block, or inside runWorkflow or startWorkflows" : !((has(object.spec.finally[i0].handler)
      || has(object.spec.finally[i0].job) || has(object.spec.finally[i0].block) || !(has(object.spec.finally[i0].resultKey))))
      ? "spec.finally[" + string(i0) + "]: a step of this kind has its resultKey inside it, if it has one" : !((!has(object.spec.finally[i0].parallel)
      || object.spec.finally[i0].parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))))
      ? ([object.spec.finally[i0].parallel.map(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i1,
      !(((has(object.spec.finally[i0].parallel[i1].handler) ? 1 : 0) + (has(object.spec.finally[i0].parallel[i1].job) ? 1
      : 0) == 1)) ? "spec.finally[" + string(i0) + "].parallel[" + string(i1) + "]: give exactly one of handler, job" : ((!((!has(object.spec.finally[i0].parallel[i1].job.metadata.labels)
      || !object.spec.finally[i0].parallel[i1].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.finally["
      + string(i0) + "].parallel[" + string(i1) + "].job.metadata: labels under latchwork.dev/ are the operator''s own" :
      "spec.finally[" + string(i0) + "].parallel[" + string(i1) + "].job.metadata: annotations under latchwork.dev/ are the
      operator''s own")))[0]) : !((!has(object.spec.finally[i0].forEach) || ((has(object.spec.finally[i0].forEach.handler)
      ? 1 : 0) + (has(object.spec.finally[i0].forEach.job) ? 1 : 0) + (has(object.spec.finally[i0].forEach.block) ? 1 : 0)
      == 1) && (has(object.spec.finally[i0].forEach.handler) || has(object.spec.finally[i0].forEach.job) || !(has(object.spec.finally[i0].forEach.worker)
      || has(object.spec.finally[i0].forEach.args) || has(object.spec.finally[i0].forEach.keys) || has(object.spec.finally[i0].forEach.retry)))
      && (has(object.spec.finally[i0].forEach.handler) || has(object.spec.finally[i0].forEach.job) || !(has(object.spec.finally[i0].forEach.queueTimeout)))
      && (has(object.spec.finally[i0].forEach.block) || !(has(object.spec.finally[i0].forEach.input))) && ((has(object.spec.finally[i0].forEach.mode)
      && object.spec.finally[i0].forEach.mode == ''Quorum'') == has(object.spec.finally[i0].forEach.quorum)) && (!has(object.spec.finally[i0].forEach.job)
      || (!has(object.spec.finally[i0].forEach.job.metadata) || (!has(object.spec.finally[i0].forEach.job.metadata.labels)
      || !object.spec.finally[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.finally[i0].forEach.job.metadata.annotations)
      || !object.spec.finally[i0].forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))) ?
      (!(((has(object.spec.finally[i0].forEach.handler) ? 1 : 0) + (has(object.spec.finally[i0].forEach.job) ? 1 : 0) + (has(object.spec.finally[i0].forEach.block)
      ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "].forEach: give exactly one of handler, job, block" : !((has(object.spec.finally[i0].forEach.handler)
      || has(object.spec.finally[i0].forEach.job) || !(has(object.spec.finally[i0].forEach.worker) || has(object.spec.finally[i0].forEach.args)
      || has(object.spec.finally[i0].forEach.keys) || has(object.spec.finally[i0].forEach.retry)))) ? "spec.finally[" + string(i0)
      + "].forEach: worker, args, keys and retry belong to an action" : !((has(object.spec.finally[i0].forEach.handler) ||
      has(object.spec.finally[i0].forEach.job) || !(has(object.spec.finally[i0].forEach.queueTimeout)))) ? "spec.finally["
      + string(i0) + "].forEach: queueTimeout belongs to an action" : !((has(object.spec.finally[i0].forEach.block) || !(has(object.spec.finally[i0].forEach.input))))
      ? "spec.finally[" + string(i0) + "].forEach: input belongs beside block, or inside runWorkflow or startWorkflows" :
      !(((has(object.spec.finally[i0].forEach.mode) && object.spec.finally[i0].forEach.mode == ''Quorum'') == has(object.spec.finally[i0].forEach.quorum)))
      ? "spec.finally[" + string(i0) + "].forEach: mode Quorum needs quorum, and quorum needs mode Quorum" : ((!((!has(object.spec.finally[i0].forEach.job.metadata.labels)
      || !object.spec.finally[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.finally["
      + string(i0) + "].forEach.job.metadata: labels under latchwork.dev/ are the operator''s own" : "spec.finally[" + string(i0)
      + "].forEach.job.metadata: annotations under latchwork.dev/ are the operator''s own"))) : !((!has(object.spec.finally[i0].waitForWorkflow)
      || ((has(object.spec.finally[i0].waitForWorkflow.name) ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.finally[" + string(i0) + "].waitForWorkflow: give exactly one of name, nameFrom") : !((!has(object.spec.finally[i0].waitForWorkflows)
      || ((has(object.spec.finally[i0].waitForWorkflows.names) ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(object.spec.finally[i0].waitForWorkflows.mode)
      && object.spec.finally[i0].waitForWorkflows.mode == ''Quorum'') == has(object.spec.finally[i0].waitForWorkflows.quorum))
      && (has(object.spec.finally[i0].waitForWorkflows.selector) == has(object.spec.finally[i0].waitForWorkflows.size) &&
      has(object.spec.finally[i0].waitForWorkflows.selector) == has(object.spec.finally[i0].waitForWorkflows.since)) && (!has(object.spec.finally[i0].waitForWorkflows.selector)
      || (!has(object.spec.finally[i0].waitForWorkflows.selector.matchExpressions) || object.spec.finally[i0].waitForWorkflows.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.finally[i0].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflows.selector)
      ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "].waitForWorkflows: give exactly one of names, namesFrom, selector"
      : !(((has(object.spec.finally[i0].waitForWorkflows.mode) && object.spec.finally[i0].waitForWorkflows.mode == ''Quorum'')
      == has(object.spec.finally[i0].waitForWorkflows.quorum))) ? "spec.finally[" + string(i0) + "].waitForWorkflows: mode
      Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.finally[i0].waitForWorkflows.selector) == has(object.spec.finally[i0].waitForWorkflows.size)
      && has(object.spec.finally[i0].waitForWorkflows.selector) == has(object.spec.finally[i0].waitForWorkflows.since))) ?
      "spec.finally[" + string(i0) + "].waitForWorkflows: selector needs both size and since, and they need selector" : (([object.spec.finally[i0].waitForWorkflows.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.finally["
      + string(i0) + "].waitForWorkflows.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.finally[i0].waitForAgents) || ((has(object.spec.finally[i0].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.finally[i0].waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(object.spec.finally[i0].waitForAgents.mode) && object.spec.finally[i0].waitForAgents.mode ==
      ''Quorum'') == has(object.spec.finally[i0].waitForAgents.quorum)) && (has(object.spec.finally[i0].waitForAgents.selector)
      == has(object.spec.finally[i0].waitForAgents.size) && has(object.spec.finally[i0].waitForAgents.selector) == has(object.spec.finally[i0].waitForAgents.since))
      && (!has(object.spec.finally[i0].waitForAgents.selector) || (!has(object.spec.finally[i0].waitForAgents.selector.matchExpressions)
      || object.spec.finally[i0].waitForAgents.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) ==
      (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.finally[i0].waitForAgents.names) ? 1 : 0) + (has(object.spec.finally[i0].waitForAgents.namesFrom)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForAgents.selector) ? 1 : 0) <= 1)) ? "spec.finally[" + string(i0) + "].waitForAgents:
      give at most one of names, namesFrom, selector" : !(((has(object.spec.finally[i0].waitForAgents.mode) && object.spec.finally[i0].waitForAgents.mode
      == ''Quorum'') == has(object.spec.finally[i0].waitForAgents.quorum))) ? "spec.finally[" + string(i0) + "].waitForAgents:
      mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.finally[i0].waitForAgents.selector) ==
      has(object.spec.finally[i0].waitForAgents.size) && has(object.spec.finally[i0].waitForAgents.selector) == has(object.spec.finally[i0].waitForAgents.since)))
      ? "spec.finally[" + string(i0) + "].waitForAgents: selector needs both size and since, and they need selector" : (([object.spec.finally[i0].waitForAgents.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.finally["
      + string(i0) + "].waitForAgents.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.finally[i0].waitForWorkflowGroup) || ((has(object.spec.finally[i0].waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(object.spec.finally[i0].waitForWorkflowGroup.mode)
      && object.spec.finally[i0].waitForWorkflowGroup.mode == ''Quorum'') == has(object.spec.finally[i0].waitForWorkflowGroup.quorum))))
      ? (!(((has(object.spec.finally[i0].waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(object.spec.finally[i0].waitForWorkflowGroup.name)
      ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "].waitForWorkflowGroup: give exactly one of groupKey, name" : "spec.finally["
      + string(i0) + "].waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.finally[i0].waitForAgentGroup)
      || ((has(object.spec.finally[i0].waitForAgentGroup.groupKey) ? 1 : 0) + (has(object.spec.finally[i0].waitForAgentGroup.name)
      ? 1 : 0) <= 1) && ((has(object.spec.finally[i0].waitForAgentGroup.mode) && object.spec.finally[i0].waitForAgentGroup.mode
      == ''Quorum'') == has(object.spec.finally[i0].waitForAgentGroup.quorum)))) ? (!(((has(object.spec.finally[i0].waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForAgentGroup.name) ? 1 : 0) <= 1)) ? "spec.finally[" + string(i0) + "].waitForAgentGroup:
      give at most one of groupKey, name" : "spec.finally[" + string(i0) + "].waitForAgentGroup: mode Quorum needs quorum,
      and quorum needs mode Quorum") : !((!has(object.spec.finally[i0].waitForResource) || ((has(object.spec.finally[i0].waitForResource.name)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForResource.nameFrom) ? 1 : 0) == 1))) ? ("spec.finally[" + string(i0) +
      "].waitForResource: give exactly one of name, nameFrom") : !((!has(object.spec.finally[i0].waitForSignal) || ((has(object.spec.finally[i0].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.finally[i0].waitForSignal.names) ? 1 : 0) == 1) && ((has(object.spec.finally[i0].waitForSignal.mode)
      && object.spec.finally[i0].waitForSignal.mode == ''Quorum'') == has(object.spec.finally[i0].waitForSignal.quorum))))
      ? (!(((has(object.spec.finally[i0].waitForSignal.name) ? 1 : 0) + (has(object.spec.finally[i0].waitForSignal.names)
      ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "].waitForSignal: give exactly one of name, names" : "spec.finally["
      + string(i0) + "].waitForSignal: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.finally[i0].job)
      || (!has(object.spec.finally[i0].job.metadata) || (!has(object.spec.finally[i0].job.metadata.labels) || !object.spec.finally[i0].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.finally[i0].job.metadata.annotations) || !object.spec.finally[i0].job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.finally[i0].job.metadata.labels) || !object.spec.finally[i0].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.finally[" + string(i0) + "].job.metadata: labels under latchwork.dev/
      are the operator''s own" : "spec.finally[" + string(i0) + "].job.metadata: annotations under latchwork.dev/ are the
      operator''s own")) : (!(((has(object.spec.finally[i0].compensate.handler) ? 1 : 0) + (has(object.spec.finally[i0].compensate.job)
      ? 1 : 0) == 1)) ? "spec.finally[" + string(i0) + "].compensate: give exactly one of handler, job" : ((!((!has(object.spec.finally[i0].compensate.job.metadata.labels)
      || !object.spec.finally[i0].compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.finally["
      + string(i0) + "].compensate.job.metadata: labels under latchwork.dev/ are the operator''s own" : "spec.finally[" +
      string(i0) + "].compensate.job.metadata: annotations under latchwork.dev/ are the operator''s own"))))[0]) : ([object.spec.steps.map(x0,
      ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute)
      ? 1 : 0) + (has(x0.delay) ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0)
      + (has(x0.forEach) ? 1 : 0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflow) ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0)
      + (has(x0.waitForWorkflowGroup) ? 1 : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) +
      (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision) ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker)
      || has(x0.args) || has(x0.keys) || has(x0.retry))) && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) &&
      (has(x0.block) || !(has(x0.input))) && (has(x0.handler) || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) &&
      (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job) ? 1 : 0) + (has(x0.forEach.block)
      ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker) || has(x0.forEach.args)
      || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.queueTimeout)))
      && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode) && x0.forEach.mode == ''Quorum'') ==
      has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata) || (!has(x0.forEach.job.metadata.labels)
      || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.forEach.job.metadata.annotations)
      || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(x0.waitForWorkflow)
      || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForWorkflows)
      || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom) ? 1 : 0) + (has(x0.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode == ''Quorum'') == has(x0.waitForWorkflows.quorum))
      && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size) && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since))
      && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions) || x0.waitForWorkflows.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForAgents) ||
      ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom) ? 1 : 0) + (has(x0.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode == ''Quorum'') == has(x0.waitForAgents.quorum))
      && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector) == has(x0.waitForAgents.since))
      && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions) || x0.waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForWorkflowGroup)
      || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode)
      && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum))) && (!has(x0.waitForAgentGroup)
      || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode)
      && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum))) && (!has(x0.waitForResource) || ((has(x0.waitForResource.name)
      ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name)
      ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) == 1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'')
      == has(x0.waitForSignal.quorum))) && (!has(x0.job) || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job)
      ? 1 : 0) == 1) && (!has(x0.compensate.job) || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels)
      || !x0.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations)
      || !x0.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))).indexOf(false)].map(i0,
      !(((has(object.spec.steps[i0].handler) ? 1 : 0) + (has(object.spec.steps[i0].job) ? 1 : 0) + (has(object.spec.steps[i0].set)
      ? 1 : 0) + (has(object.spec.steps[i0].fail) ? 1 : 0) + (has(object.spec.steps[i0].compute) ? 1 : 0) + (has(object.spec.steps[i0].delay)
      ? 1 : 0) + (has(object.spec.steps[i0].parallel) ? 1 : 0) + (has(object.spec.steps[i0].block) ? 1 : 0) + (has(object.spec.steps[i0].repeat)
      ? 1 : 0) + (has(object.spec.steps[i0].forEach) ? 1 : 0) + (has(object.spec.steps[i0].startWorkflows) ? 1 : 0) + (has(object.spec.steps[i0].startAgents)
      ? 1 : 0) + (has(object.spec.steps[i0].runWorkflow) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflow) ? 1 : 0) +
      (has(object.spec.steps[i0].waitForWorkflows) ? 1 : 0) + (has(object.spec.steps[i0].waitForAgents) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflowGroup)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForAgentGroup) ? 1 : 0) + (has(object.spec.steps[i0].waitForResource) ? 1
      : 0) + (has(object.spec.steps[i0].waitForSignal) ? 1 : 0) + (has(object.spec.steps[i0].waitForDecision) ? 1 : 0) ==
      1)) ? "spec.steps[" + string(i0) + "]: a step needs exactly one kind: handler, job, set, fail, compute, delay, parallel,
      block, repeat, forEach, startWorkflows, startAgents, runWorkflow, waitForWorkflow, waitForWorkflows, waitForAgents,
      waitForWorkflowGroup, waitForAgentGroup, waitForResource, waitForSignal, waitForDecision" : !((has(object.spec.steps[i0].handler)
      || has(object.spec.steps[i0].job) || !(has(object.spec.steps[i0].worker) || has(object.spec.steps[i0].args) || has(object.spec.steps[i0].keys)
      || has(object.spec.steps[i0].retry)))) ? "spec.steps[" + string(i0) + "]: worker, args, keys and retry belong to an
      action" : !((has(object.spec.steps[i0].handler) || has(object.spec.steps[i0].job) || !(has(object.spec.steps[i0].queueTimeout))))
      ? "spec.steps[" + string(i0) + "]: queueTimeout belongs to an action" : !((has(object.spec.steps[i0].block) || !(has(object.spec.steps[i0].input))))
      ? "spec.steps[" + string(i0) + "]: input belongs beside block, or inside runWorkflow or startWorkflows" : !((has(object.spec.steps[i0].handler)
      || has(object.spec.steps[i0].job) || has(object.spec.steps[i0].block) || !(has(object.spec.steps[i0].resultKey)))) ?
      "spec.steps[" + string(i0) + "]: a step of this kind has its resultKey inside it, if it has one" : !((!has(object.spec.steps[i0].parallel)
      || object.spec.steps[i0].parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))))
      ? ([object.spec.steps[i0].parallel.map(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i1,
      !(((has(object.spec.steps[i0].parallel[i1].handler) ? 1 : 0) + (has(object.spec.steps[i0].parallel[i1].job) ? 1 : 0)
      == 1)) ? "spec.steps[" + string(i0) + "].parallel[" + string(i1) + "]: give exactly one of handler, job" : ((!((!has(object.spec.steps[i0].parallel[i1].job.metadata.labels)
      || !object.spec.steps[i0].parallel[i1].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.steps["
      + string(i0) + "].parallel[" + string(i1) + "].job.metadata: labels under latchwork.dev/ are the operator''s own" :
      "spec.steps[" + string(i0) + "].parallel[" + string(i1) + "].job.metadata: annotations under latchwork.dev/ are the
      operator''s own")))[0]) : !((!has(object.spec.steps[i0].forEach) || ((has(object.spec.steps[i0].forEach.handler) ? 1
      : 0) + (has(object.spec.steps[i0].forEach.job) ? 1 : 0) + (has(object.spec.steps[i0].forEach.block) ? 1 : 0) == 1) &&
      (has(object.spec.steps[i0].forEach.handler) || has(object.spec.steps[i0].forEach.job) || !(has(object.spec.steps[i0].forEach.worker)
      || has(object.spec.steps[i0].forEach.args) || has(object.spec.steps[i0].forEach.keys) || has(object.spec.steps[i0].forEach.retry)))
      && (has(object.spec.steps[i0].forEach.handler) || has(object.spec.steps[i0].forEach.job) || !(has(object.spec.steps[i0].forEach.queueTimeout)))
      && (has(object.spec.steps[i0].forEach.block) || !(has(object.spec.steps[i0].forEach.input))) && ((has(object.spec.steps[i0].forEach.mode)
      && object.spec.steps[i0].forEach.mode == ''Quorum'') == has(object.spec.steps[i0].forEach.quorum)) && (!has(object.spec.steps[i0].forEach.job)
      || (!has(object.spec.steps[i0].forEach.job.metadata) || (!has(object.spec.steps[i0].forEach.job.metadata.labels) ||
      !object.spec.steps[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.steps[i0].forEach.job.metadata.annotations)
      || !object.spec.steps[i0].forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))) ? (!(((has(object.spec.steps[i0].forEach.handler)
      ? 1 : 0) + (has(object.spec.steps[i0].forEach.job) ? 1 : 0) + (has(object.spec.steps[i0].forEach.block) ? 1 : 0) ==
      1)) ? "spec.steps[" + string(i0) + "].forEach: give exactly one of handler, job, block" : !((has(object.spec.steps[i0].forEach.handler)
      || has(object.spec.steps[i0].forEach.job) || !(has(object.spec.steps[i0].forEach.worker) || has(object.spec.steps[i0].forEach.args)
      || has(object.spec.steps[i0].forEach.keys) || has(object.spec.steps[i0].forEach.retry)))) ? "spec.steps[" + string(i0)
      + "].forEach: worker, args, keys and retry belong to an action" : !((has(object.spec.steps[i0].forEach.handler) || has(object.spec.steps[i0].forEach.job)
      || !(has(object.spec.steps[i0].forEach.queueTimeout)))) ? "spec.steps[" + string(i0) + "].forEach: queueTimeout belongs
      to an action" : !((has(object.spec.steps[i0].forEach.block) || !(has(object.spec.steps[i0].forEach.input)))) ? "spec.steps["
      + string(i0) + "].forEach: input belongs beside block, or inside runWorkflow or startWorkflows" : !(((has(object.spec.steps[i0].forEach.mode)
      && object.spec.steps[i0].forEach.mode == ''Quorum'') == has(object.spec.steps[i0].forEach.quorum))) ? "spec.steps["
      + string(i0) + "].forEach: mode Quorum needs quorum, and quorum needs mode Quorum" : ((!((!has(object.spec.steps[i0].forEach.job.metadata.labels)
      || !object.spec.steps[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.steps["
      + string(i0) + "].forEach.job.metadata: labels under latchwork.dev/ are the operator''s own" : "spec.steps[" + string(i0)
      + "].forEach.job.metadata: annotations under latchwork.dev/ are the operator''s own"))) : !((!has(object.spec.steps[i0].waitForWorkflow)
      || ((has(object.spec.steps[i0].waitForWorkflow.name) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.steps[" + string(i0) + "].waitForWorkflow: give exactly one of name, nameFrom") : !((!has(object.spec.steps[i0].waitForWorkflows)
      || ((has(object.spec.steps[i0].waitForWorkflows.names) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(object.spec.steps[i0].waitForWorkflows.mode)
      && object.spec.steps[i0].waitForWorkflows.mode == ''Quorum'') == has(object.spec.steps[i0].waitForWorkflows.quorum))
      && (has(object.spec.steps[i0].waitForWorkflows.selector) == has(object.spec.steps[i0].waitForWorkflows.size) && has(object.spec.steps[i0].waitForWorkflows.selector)
      == has(object.spec.steps[i0].waitForWorkflows.since)) && (!has(object.spec.steps[i0].waitForWorkflows.selector) || (!has(object.spec.steps[i0].waitForWorkflows.selector.matchExpressions)
      || object.spec.steps[i0].waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) ==
      (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.steps[i0].waitForWorkflows.names) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflows.selector) ? 1 : 0) == 1)) ? "spec.steps[" + string(i0) + "].waitForWorkflows:
      give exactly one of names, namesFrom, selector" : !(((has(object.spec.steps[i0].waitForWorkflows.mode) && object.spec.steps[i0].waitForWorkflows.mode
      == ''Quorum'') == has(object.spec.steps[i0].waitForWorkflows.quorum))) ? "spec.steps[" + string(i0) + "].waitForWorkflows:
      mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.steps[i0].waitForWorkflows.selector) ==
      has(object.spec.steps[i0].waitForWorkflows.size) && has(object.spec.steps[i0].waitForWorkflows.selector) == has(object.spec.steps[i0].waitForWorkflows.since)))
      ? "spec.steps[" + string(i0) + "].waitForWorkflows: selector needs both size and since, and they need selector" : (([object.spec.steps[i0].waitForWorkflows.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.steps["
      + string(i0) + "].waitForWorkflows.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.steps[i0].waitForAgents) || ((has(object.spec.steps[i0].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.steps[i0].waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(object.spec.steps[i0].waitForAgents.mode) && object.spec.steps[i0].waitForAgents.mode == ''Quorum'')
      == has(object.spec.steps[i0].waitForAgents.quorum)) && (has(object.spec.steps[i0].waitForAgents.selector) == has(object.spec.steps[i0].waitForAgents.size)
      && has(object.spec.steps[i0].waitForAgents.selector) == has(object.spec.steps[i0].waitForAgents.since)) && (!has(object.spec.steps[i0].waitForAgents.selector)
      || (!has(object.spec.steps[i0].waitForAgents.selector.matchExpressions) || object.spec.steps[i0].waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.steps[i0].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.steps[i0].waitForAgents.selector)
      ? 1 : 0) <= 1)) ? "spec.steps[" + string(i0) + "].waitForAgents: give at most one of names, namesFrom, selector" : !(((has(object.spec.steps[i0].waitForAgents.mode)
      && object.spec.steps[i0].waitForAgents.mode == ''Quorum'') == has(object.spec.steps[i0].waitForAgents.quorum))) ? "spec.steps["
      + string(i0) + "].waitForAgents: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.steps[i0].waitForAgents.selector)
      == has(object.spec.steps[i0].waitForAgents.size) && has(object.spec.steps[i0].waitForAgents.selector) == has(object.spec.steps[i0].waitForAgents.since)))
      ? "spec.steps[" + string(i0) + "].waitForAgents: selector needs both size and since, and they need selector" : (([object.spec.steps[i0].waitForAgents.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.steps["
      + string(i0) + "].waitForAgents.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.steps[i0].waitForWorkflowGroup) || ((has(object.spec.steps[i0].waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(object.spec.steps[i0].waitForWorkflowGroup.mode)
      && object.spec.steps[i0].waitForWorkflowGroup.mode == ''Quorum'') == has(object.spec.steps[i0].waitForWorkflowGroup.quorum))))
      ? (!(((has(object.spec.steps[i0].waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(object.spec.steps[i0].waitForWorkflowGroup.name)
      ? 1 : 0) == 1)) ? "spec.steps[" + string(i0) + "].waitForWorkflowGroup: give exactly one of groupKey, name" : "spec.steps["
      + string(i0) + "].waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.steps[i0].waitForAgentGroup)
      || ((has(object.spec.steps[i0].waitForAgentGroup.groupKey) ? 1 : 0) + (has(object.spec.steps[i0].waitForAgentGroup.name)
      ? 1 : 0) <= 1) && ((has(object.spec.steps[i0].waitForAgentGroup.mode) && object.spec.steps[i0].waitForAgentGroup.mode
      == ''Quorum'') == has(object.spec.steps[i0].waitForAgentGroup.quorum)))) ? (!(((has(object.spec.steps[i0].waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForAgentGroup.name) ? 1 : 0) <= 1)) ? "spec.steps[" + string(i0) + "].waitForAgentGroup:
      give at most one of groupKey, name" : "spec.steps[" + string(i0) + "].waitForAgentGroup: mode Quorum needs quorum, and
      quorum needs mode Quorum") : !((!has(object.spec.steps[i0].waitForResource) || ((has(object.spec.steps[i0].waitForResource.name)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForResource.nameFrom) ? 1 : 0) == 1))) ? ("spec.steps[" + string(i0) + "].waitForResource:
      give exactly one of name, nameFrom") : !((!has(object.spec.steps[i0].waitForSignal) || ((has(object.spec.steps[i0].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForSignal.names) ? 1 : 0) == 1) && ((has(object.spec.steps[i0].waitForSignal.mode)
      && object.spec.steps[i0].waitForSignal.mode == ''Quorum'') == has(object.spec.steps[i0].waitForSignal.quorum)))) ? (!(((has(object.spec.steps[i0].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.steps[i0].waitForSignal.names) ? 1 : 0) == 1)) ? "spec.steps[" + string(i0) + "].waitForSignal:
      give exactly one of name, names" : "spec.steps[" + string(i0) + "].waitForSignal: mode Quorum needs quorum, and quorum
      needs mode Quorum") : !((!has(object.spec.steps[i0].job) || (!has(object.spec.steps[i0].job.metadata) || (!has(object.spec.steps[i0].job.metadata.labels)
      || !object.spec.steps[i0].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.steps[i0].job.metadata.annotations)
      || !object.spec.steps[i0].job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.steps[i0].job.metadata.labels)
      || !object.spec.steps[i0].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.steps[" + string(i0)
      + "].job.metadata: labels under latchwork.dev/ are the operator''s own" : "spec.steps[" + string(i0) + "].job.metadata:
      annotations under latchwork.dev/ are the operator''s own")) : (!(((has(object.spec.steps[i0].compensate.handler) ? 1
      : 0) + (has(object.spec.steps[i0].compensate.job) ? 1 : 0) == 1)) ? "spec.steps[" + string(i0) + "].compensate: give
      exactly one of handler, job" : ((!((!has(object.spec.steps[i0].compensate.job.metadata.labels) || !object.spec.steps[i0].compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.steps[" + string(i0) + "].compensate.job.metadata: labels under latchwork.dev/
      are the operator''s own" : "spec.steps[" + string(i0) + "].compensate.job.metadata: annotations under latchwork.dev/
      are the operator''s own"))))[0])'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: shape-of-workflowtemplates.latchwork.dev
spec:
  policyName: shape-of-workflowtemplates.latchwork.dev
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
    expression: oldObject == null || object.spec[?'inputs'] != oldObject.spec[?'inputs'] || object.spec[?'blocks'] != oldObject.spec[?'blocks']
      || object.spec[?'worker'] != oldObject.spec[?'worker'] || object.spec[?'retry'] != oldObject.spec[?'retry'] || object.spec[?'jobDefaults']
      != oldObject.spec[?'jobDefaults'] || object.spec[?'workspace'] != oldObject.spec[?'workspace'] || object.spec[?'limits']
      != oldObject.spec[?'limits'] || object.spec[?'deadline'] != oldObject.spec[?'deadline'] || object.spec[?'finally'] !=
      oldObject.spec[?'finally'] || object.spec[?'compensateOnFailure'] != oldObject.spec[?'compensateOnFailure'] || object.spec[?'steps']
      != oldObject.spec[?'steps']
  - name: has-a-job
    expression: has(object.spec.blocks) && object.spec.blocks.exists(x0, has(x0.steps) && x0.steps.exists(x1, (has(x1.job)
      || has(x1.parallel) && x1.parallel.exists(x2, has(x2.job)) || has(x1.forEach) && has(x1.forEach.job) || has(x1.compensate)
      && has(x1.compensate.job)))) || has(object.spec.jobDefaults) && true || has(object.spec.workspace) && true || has(object.spec.finally)
      && object.spec.finally.exists(x0, (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1, has(x1.job)) || has(x0.forEach)
      && has(x0.forEach.job) || has(x0.compensate) && has(x0.compensate.job))) || has(object.spec.steps) && object.spec.steps.exists(x0,
      (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1, has(x1.job)) || has(x0.forEach) && has(x0.forEach.job) ||
      has(x0.compensate) && has(x0.compensate.job)))
  validations:
  - expression: authorizer.group('batch').resource('jobs').namespace(request.namespace).check('create').allowed()
    message: 'only someone who may create Jobs in this namespace may write a job action, jobDefaults or a workspace: ask for
      that right, or run a WorkflowTemplate that has the job'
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
  name: shape-of-workflowsignals.latchwork.dev
spec:
  matchConstraints:
    resourceRules:
    - apiGroups:
      - latchwork.dev
      apiVersions:
      - '*'
      operations:
      - CREATE
      resources:
      - workflowsignals
  matchConditions:
  - name: breaks-a-rule
    expression: '!((has(object.spec.workflowId) || !(has(object.spec.visit))))'
  validations:
  - expression: 'false'
    messageExpression: '"spec: visit needs workflowId"'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: shape-of-workflowsignals.latchwork.dev
spec:
  policyName: shape-of-workflowsignals.latchwork.dev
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
  - expression: object.spec[?'step'] == oldObject.spec[?'step']
    message: 'spec.step of a WorkflowSignal is immutable: send another signal, under a new name'
  - expression: object.spec[?'by'] == oldObject.spec[?'by']
    message: 'spec.by of a WorkflowSignal is immutable: send another signal, under a new name'
  - expression: object.spec[?'workflowId'] == oldObject.spec[?'workflowId']
    message: 'spec.workflowId of a WorkflowSignal is immutable: send another signal, under a new name'
  - expression: object.spec[?'visit'] == oldObject.spec[?'visit']
    message: 'spec.visit of a WorkflowSignal is immutable: send another signal, under a new name'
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
  name: sender-of-workflowsignals.latchwork.dev
spec:
  matchConstraints:
    resourceRules:
    - apiGroups:
      - latchwork.dev
      apiVersions:
      - '*'
      operations:
      - CREATE
      resources:
      - workflowsignals
  matchConditions:
  - name: names-another-user
    expression: has(object.spec.by) && object.spec.by != request.userInfo.username
  validations:
  - expression: authorizer.group('latchwork.dev').resource('workflows').subresource('status').namespace(request.namespace).check('patch').allowed()
      || authorizer.group('latchwork.dev').resource('workflows').subresource('status').namespace(request.namespace).check('update').allowed()
    messageExpression: '''spec.by must be your own user name, '' + request.userInfo.username'
    reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: sender-of-workflowsignals.latchwork.dev
spec:
  policyName: sender-of-workflowsignals.latchwork.dev
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: shape-of-cronworkflows.latchwork.dev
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
  - name: breaks-a-rule
    expression: '!((!has(object.spec.workflow) || (!has(object.spec.workflow.spec) || ((has(object.spec.workflow.spec.steps)
      ? 1 : 0) + (has(object.spec.workflow.spec.templateName) ? 1 : 0) == 1) && (has(object.spec.workflow.spec.steps) || !(has(object.spec.workflow.spec.inputs)
      || has(object.spec.workflow.spec.blocks) || has(object.spec.workflow.spec.worker) || has(object.spec.workflow.spec.retry)
      || has(object.spec.workflow.spec.jobDefaults) || has(object.spec.workflow.spec.workspace) || has(object.spec.workflow.spec.limits)
      || has(object.spec.workflow.spec.deadline) || has(object.spec.workflow.spec.finally) || has(object.spec.workflow.spec.compensateOnFailure)))
      && (!has(object.spec.workflow.spec.blocks) || object.spec.workflow.spec.blocks.all(x0, (!has(x0.steps) || x0.steps.all(x1,
      ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) + (has(x1.set) ? 1 : 0) + (has(x1.fail) ? 1 : 0) + (has(x1.compute)
      ? 1 : 0) + (has(x1.delay) ? 1 : 0) + (has(x1.parallel) ? 1 : 0) + (has(x1.block) ? 1 : 0) + (has(x1.repeat) ? 1 : 0)
      + (has(x1.forEach) ? 1 : 0) + (has(x1.startWorkflows) ? 1 : 0) + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow)
      ? 1 : 0) + (has(x1.waitForWorkflow) ? 1 : 0) + (has(x1.waitForWorkflows) ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0)
      + (has(x1.waitForWorkflowGroup) ? 1 : 0) + (has(x1.waitForAgentGroup) ? 1 : 0) + (has(x1.waitForResource) ? 1 : 0) +
      (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision) ? 1 : 0) == 1) && (has(x1.handler) || has(x1.job) || !(has(x1.worker)
      || has(x1.args) || has(x1.keys) || has(x1.retry))) && (has(x1.handler) || has(x1.job) || !(has(x1.queueTimeout))) &&
      (has(x1.block) || !(has(x1.input))) && (has(x1.handler) || has(x1.job) || has(x1.block) || !(has(x1.resultKey))) &&
      (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler) ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job)
      || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) || !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job) ? 1 : 0) + (has(x1.forEach.block)
      ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker) || has(x1.forEach.args)
      || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.queueTimeout)))
      && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode) && x1.forEach.mode == ''Quorum'') ==
      has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata) || (!has(x1.forEach.job.metadata.labels)
      || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.forEach.job.metadata.annotations)
      || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(x1.waitForWorkflow)
      || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(x1.waitForWorkflows)
      || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom) ? 1 : 0) + (has(x1.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode == ''Quorum'') == has(x1.waitForWorkflows.quorum))
      && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size) && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since))
      && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions) || x1.waitForWorkflows.selector.matchExpressions.all(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0)))))) && (!has(x1.waitForAgents) ||
      ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom) ? 1 : 0) + (has(x1.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode == ''Quorum'') == has(x1.waitForAgents.quorum))
      && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector) == has(x1.waitForAgents.since))
      && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions) || x1.waitForAgents.selector.matchExpressions.all(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0)))))) && (!has(x1.waitForWorkflowGroup)
      || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode)
      && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum))) && (!has(x1.waitForAgentGroup)
      || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode)
      && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum))) && (!has(x1.waitForResource) || ((has(x1.waitForResource.name)
      ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name)
      ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) == 1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'')
      == has(x1.waitForSignal.quorum))) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job)
      ? 1 : 0) == 1) && (!has(x1.compensate.job) || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels)
      || !x1.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations)
      || !x1.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))))) && (!has(object.spec.workflow.spec.jobDefaults)
      || (!has(object.spec.workflow.spec.jobDefaults.metadata) || (!has(object.spec.workflow.spec.jobDefaults.metadata.labels)
      || !object.spec.workflow.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.workflow.spec.jobDefaults.metadata.annotations)
      || !object.spec.workflow.spec.jobDefaults.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))) &&
      (!has(object.spec.workflow.spec.finally) || object.spec.workflow.spec.finally.all(x0, ((has(x0.handler) ? 1 : 0) + (has(x0.job)
      ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute) ? 1 : 0) + (has(x0.delay) ? 1 : 0) + (has(x0.parallel)
      ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0) + (has(x0.forEach) ? 1 : 0) + (has(x0.startWorkflows)
      ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow) ? 1 : 0) + (has(x0.waitForWorkflow) ? 1 : 0) + (has(x0.waitForWorkflows)
      ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0) + (has(x0.waitForWorkflowGroup) ? 1 : 0) + (has(x0.waitForAgentGroup) ? 1
      : 0) + (has(x0.waitForResource) ? 1 : 0) + (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision) ? 1 : 0) == 1)
      && (has(x0.handler) || has(x0.job) || !(has(x0.worker) || has(x0.args) || has(x0.keys) || has(x0.retry))) && (has(x0.handler)
      || has(x0.job) || !(has(x0.queueTimeout))) && (has(x0.block) || !(has(x0.input))) && (has(x0.handler) || has(x0.job)
      || has(x0.block) || !(has(x0.resultKey))) && (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler) ? 1 : 0) +
      (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job)
      ? 1 : 0) + (has(x0.forEach.block) ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker)
      || has(x0.forEach.args) || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job)
      || !(has(x0.forEach.queueTimeout))) && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode)
      && x0.forEach.mode == ''Quorum'') == has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata)
      || (!has(x0.forEach.job.metadata.labels) || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.forEach.job.metadata.annotations) || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x0.waitForWorkflow) || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForWorkflows) || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x0.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode
      == ''Quorum'') == has(x0.waitForWorkflows.quorum)) && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size)
      && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since)) && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions)
      || x0.waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) &&
      size(x1.values) > 0)))))) && (!has(x0.waitForAgents) || ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x0.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode ==
      ''Quorum'') == has(x0.waitForAgents.quorum)) && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector)
      == has(x0.waitForAgents.since)) && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions)
      || x0.waitForAgents.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values)
      > 0)))))) && (!has(x0.waitForWorkflowGroup) || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode) && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum)))
      && (!has(x0.waitForAgentGroup) || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode) && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum)))
      && (!has(x0.waitForResource) || ((has(x0.waitForResource.name) ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name) ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'') == has(x0.waitForSignal.quorum))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job) ? 1 : 0) == 1) && (!has(x0.compensate.job)
      || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels) || !x0.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations) || !x0.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))) && (!has(object.spec.workflow.spec.steps) || object.spec.workflow.spec.steps.all(x0,
      ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute)
      ? 1 : 0) + (has(x0.delay) ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0)
      + (has(x0.forEach) ? 1 : 0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflow) ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0)
      + (has(x0.waitForWorkflowGroup) ? 1 : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) +
      (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision) ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker)
      || has(x0.args) || has(x0.keys) || has(x0.retry))) && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) &&
      (has(x0.block) || !(has(x0.input))) && (has(x0.handler) || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) &&
      (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job) ? 1 : 0) + (has(x0.forEach.block)
      ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker) || has(x0.forEach.args)
      || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.queueTimeout)))
      && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode) && x0.forEach.mode == ''Quorum'') ==
      has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata) || (!has(x0.forEach.job.metadata.labels)
      || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.forEach.job.metadata.annotations)
      || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(x0.waitForWorkflow)
      || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForWorkflows)
      || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom) ? 1 : 0) + (has(x0.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode == ''Quorum'') == has(x0.waitForWorkflows.quorum))
      && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size) && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since))
      && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions) || x0.waitForWorkflows.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForAgents) ||
      ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom) ? 1 : 0) + (has(x0.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode == ''Quorum'') == has(x0.waitForAgents.quorum))
      && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector) == has(x0.waitForAgents.since))
      && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions) || x0.waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForWorkflowGroup)
      || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode)
      && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum))) && (!has(x0.waitForAgentGroup)
      || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode)
      && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum))) && (!has(x0.waitForResource) || ((has(x0.waitForResource.name)
      ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name)
      ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) == 1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'')
      == has(x0.waitForSignal.quorum))) && (!has(x0.job) || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job)
      ? 1 : 0) == 1) && (!has(x0.compensate.job) || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels)
      || !x0.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations)
      || !x0.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))))))'
  validations:
  - expression: 'false'
    messageExpression: '((!(((has(object.spec.workflow.spec.steps) ? 1 : 0) + (has(object.spec.workflow.spec.templateName)
      ? 1 : 0) == 1)) ? "spec.workflow.spec: give exactly one of steps, templateName" : !((has(object.spec.workflow.spec.steps)
      || !(has(object.spec.workflow.spec.inputs) || has(object.spec.workflow.spec.blocks) || has(object.spec.workflow.spec.worker)
      || has(object.spec.workflow.spec.retry) || has(object.spec.workflow.spec.jobDefaults) || has(object.spec.workflow.spec.workspace)
      || has(object.spec.workflow.spec.limits) || has(object.spec.workflow.spec.deadline) || has(object.spec.workflow.spec.finally)
      || has(object.spec.workflow.spec.compensateOnFailure)))) ? "spec.workflow.spec: with templateName the whole definition
      comes from the template: give one or the other, never both" : !((!has(object.spec.workflow.spec.blocks) || object.spec.workflow.spec.blocks.all(x0,
      (!has(x0.steps) || x0.steps.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) + (has(x1.set) ? 1 : 0) + (has(x1.fail)
      ? 1 : 0) + (has(x1.compute) ? 1 : 0) + (has(x1.delay) ? 1 : 0) + (has(x1.parallel) ? 1 : 0) + (has(x1.block) ? 1 : 0)
      + (has(x1.repeat) ? 1 : 0) + (has(x1.forEach) ? 1 : 0) + (has(x1.startWorkflows) ? 1 : 0) + (has(x1.startAgents) ? 1
      : 0) + (has(x1.runWorkflow) ? 1 : 0) + (has(x1.waitForWorkflow) ? 1 : 0) + (has(x1.waitForWorkflows) ? 1 : 0) + (has(x1.waitForAgents)
      ? 1 : 0) + (has(x1.waitForWorkflowGroup) ? 1 : 0) + (has(x1.waitForAgentGroup) ? 1 : 0) + (has(x1.waitForResource) ?
      1 : 0) + (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision) ? 1 : 0) == 1) && (has(x1.handler) || has(x1.job)
      || !(has(x1.worker) || has(x1.args) || has(x1.keys) || has(x1.retry))) && (has(x1.handler) || has(x1.job) || !(has(x1.queueTimeout)))
      && (has(x1.block) || !(has(x1.input))) && (has(x1.handler) || has(x1.job) || has(x1.block) || !(has(x1.resultKey)))
      && (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler) ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job)
      || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) || !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job) ? 1 : 0) + (has(x1.forEach.block)
      ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker) || has(x1.forEach.args)
      || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.queueTimeout)))
      && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode) && x1.forEach.mode == ''Quorum'') ==
      has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata) || (!has(x1.forEach.job.metadata.labels)
      || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.forEach.job.metadata.annotations)
      || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(x1.waitForWorkflow)
      || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(x1.waitForWorkflows)
      || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom) ? 1 : 0) + (has(x1.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode == ''Quorum'') == has(x1.waitForWorkflows.quorum))
      && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size) && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since))
      && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions) || x1.waitForWorkflows.selector.matchExpressions.all(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0)))))) && (!has(x1.waitForAgents) ||
      ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom) ? 1 : 0) + (has(x1.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode == ''Quorum'') == has(x1.waitForAgents.quorum))
      && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector) == has(x1.waitForAgents.since))
      && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions) || x1.waitForAgents.selector.matchExpressions.all(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0)))))) && (!has(x1.waitForWorkflowGroup)
      || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode)
      && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum))) && (!has(x1.waitForAgentGroup)
      || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode)
      && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum))) && (!has(x1.waitForResource) || ((has(x1.waitForResource.name)
      ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name)
      ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) == 1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'')
      == has(x1.waitForSignal.quorum))) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job)
      ? 1 : 0) == 1) && (!has(x1.compensate.job) || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels)
      || !x1.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations)
      || !x1.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))))))) ? ([object.spec.workflow.spec.blocks.map(x0,
      (!has(x0.steps) || x0.steps.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) + (has(x1.set) ? 1 : 0) + (has(x1.fail)
      ? 1 : 0) + (has(x1.compute) ? 1 : 0) + (has(x1.delay) ? 1 : 0) + (has(x1.parallel) ? 1 : 0) + (has(x1.block) ? 1 : 0)
      + (has(x1.repeat) ? 1 : 0) + (has(x1.forEach) ? 1 : 0) + (has(x1.startWorkflows) ? 1 : 0) + (has(x1.startAgents) ? 1
      : 0) + (has(x1.runWorkflow) ? 1 : 0) + (has(x1.waitForWorkflow) ? 1 : 0) + (has(x1.waitForWorkflows) ? 1 : 0) + (has(x1.waitForAgents)
      ? 1 : 0) + (has(x1.waitForWorkflowGroup) ? 1 : 0) + (has(x1.waitForAgentGroup) ? 1 : 0) + (has(x1.waitForResource) ?
      1 : 0) + (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision) ? 1 : 0) == 1) && (has(x1.handler) || has(x1.job)
      || !(has(x1.worker) || has(x1.args) || has(x1.keys) || has(x1.retry))) && (has(x1.handler) || has(x1.job) || !(has(x1.queueTimeout)))
      && (has(x1.block) || !(has(x1.input))) && (has(x1.handler) || has(x1.job) || has(x1.block) || !(has(x1.resultKey)))
      && (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler) ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job)
      || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) || !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job) ? 1 : 0) + (has(x1.forEach.block)
      ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker) || has(x1.forEach.args)
      || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.queueTimeout)))
      && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode) && x1.forEach.mode == ''Quorum'') ==
      has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata) || (!has(x1.forEach.job.metadata.labels)
      || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.forEach.job.metadata.annotations)
      || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(x1.waitForWorkflow)
      || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(x1.waitForWorkflows)
      || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom) ? 1 : 0) + (has(x1.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode == ''Quorum'') == has(x1.waitForWorkflows.quorum))
      && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size) && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since))
      && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions) || x1.waitForWorkflows.selector.matchExpressions.all(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0)))))) && (!has(x1.waitForAgents) ||
      ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom) ? 1 : 0) + (has(x1.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode == ''Quorum'') == has(x1.waitForAgents.quorum))
      && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector) == has(x1.waitForAgents.since))
      && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions) || x1.waitForAgents.selector.matchExpressions.all(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0)))))) && (!has(x1.waitForWorkflowGroup)
      || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode)
      && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum))) && (!has(x1.waitForAgentGroup)
      || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode)
      && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum))) && (!has(x1.waitForResource) || ((has(x1.waitForResource.name)
      ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name)
      ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) == 1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'')
      == has(x1.waitForSignal.quorum))) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job)
      ? 1 : 0) == 1) && (!has(x1.compensate.job) || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels)
      || !x1.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations)
      || !x1.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))))).indexOf(false)].map(i0,
      ([object.spec.workflow.spec.blocks[i0].steps.map(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) + (has(x1.set)
      ? 1 : 0) + (has(x1.fail) ? 1 : 0) + (has(x1.compute) ? 1 : 0) + (has(x1.delay) ? 1 : 0) + (has(x1.parallel) ? 1 : 0)
      + (has(x1.block) ? 1 : 0) + (has(x1.repeat) ? 1 : 0) + (has(x1.forEach) ? 1 : 0) + (has(x1.startWorkflows) ? 1 : 0)
      + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow) ? 1 : 0) + (has(x1.waitForWorkflow) ? 1 : 0) + (has(x1.waitForWorkflows)
      ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0) + (has(x1.waitForWorkflowGroup) ? 1 : 0) + (has(x1.waitForAgentGroup) ? 1
      : 0) + (has(x1.waitForResource) ? 1 : 0) + (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision) ? 1 : 0) == 1)
      && (has(x1.handler) || has(x1.job) || !(has(x1.worker) || has(x1.args) || has(x1.keys) || has(x1.retry))) && (has(x1.handler)
      || has(x1.job) || !(has(x1.queueTimeout))) && (has(x1.block) || !(has(x1.input))) && (has(x1.handler) || has(x1.job)
      || has(x1.block) || !(has(x1.resultKey))) && (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler) ? 1 : 0) +
      (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) || !x2.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job)
      ? 1 : 0) + (has(x1.forEach.block) ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker)
      || has(x1.forEach.args) || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job)
      || !(has(x1.forEach.queueTimeout))) && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode)
      && x1.forEach.mode == ''Quorum'') == has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata)
      || (!has(x1.forEach.job.metadata.labels) || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.forEach.job.metadata.annotations) || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x1.waitForWorkflow) || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForWorkflows) || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x1.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode
      == ''Quorum'') == has(x1.waitForWorkflows.quorum)) && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size)
      && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since)) && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions)
      || x1.waitForWorkflows.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) &&
      size(x2.values) > 0)))))) && (!has(x1.waitForAgents) || ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x1.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode ==
      ''Quorum'') == has(x1.waitForAgents.quorum)) && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector)
      == has(x1.waitForAgents.since)) && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions)
      || x1.waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values)
      > 0)))))) && (!has(x1.waitForWorkflowGroup) || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode) && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum)))
      && (!has(x1.waitForAgentGroup) || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode) && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum)))
      && (!has(x1.waitForResource) || ((has(x1.waitForResource.name) ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name) ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'') == has(x1.waitForSignal.quorum))) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job) ? 1 : 0) == 1) && (!has(x1.compensate.job)
      || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels) || !x1.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations) || !x1.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))).indexOf(false)].map(i1, !(((has(object.spec.workflow.spec.blocks[i0].steps[i1].handler)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].job) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].set)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].fail) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].compute)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].delay) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].parallel)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].block) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].repeat)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].startWorkflows)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].startAgents) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].runWorkflow)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflow) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForResource)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForDecision)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "]: a step needs exactly one
      kind: handler, job, set, fail, compute, delay, parallel, block, repeat, forEach, startWorkflows, startAgents, runWorkflow,
      waitForWorkflow, waitForWorkflows, waitForAgents, waitForWorkflowGroup, waitForAgentGroup, waitForResource, waitForSignal,
      waitForDecision" : !((has(object.spec.workflow.spec.blocks[i0].steps[i1].handler) || has(object.spec.workflow.spec.blocks[i0].steps[i1].job)
      || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].worker) || has(object.spec.workflow.spec.blocks[i0].steps[i1].args)
      || has(object.spec.workflow.spec.blocks[i0].steps[i1].keys) || has(object.spec.workflow.spec.blocks[i0].steps[i1].retry))))
      ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "]: worker, args, keys and retry belong to an
      action" : !((has(object.spec.workflow.spec.blocks[i0].steps[i1].handler) || has(object.spec.workflow.spec.blocks[i0].steps[i1].job)
      || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].queueTimeout)))) ? "spec.workflow.spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "]: queueTimeout belongs to an action" : !((has(object.spec.workflow.spec.blocks[i0].steps[i1].block)
      || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].input)))) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "]: input belongs beside block, or inside runWorkflow or startWorkflows" : !((has(object.spec.workflow.spec.blocks[i0].steps[i1].handler)
      || has(object.spec.workflow.spec.blocks[i0].steps[i1].job) || has(object.spec.workflow.spec.blocks[i0].steps[i1].block)
      || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].resultKey)))) ? "spec.workflow.spec.blocks[" + string(i0) +
      "].steps[" + string(i1) + "]: a step of this kind has its resultKey inside it, if it has one" : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].parallel)
      || object.spec.workflow.spec.blocks[i0].steps[i1].parallel.all(x2, ((has(x2.handler) ? 1 : 0) + (has(x2.job) ? 1 : 0)
      == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) || !x2.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))) ? ([object.spec.workflow.spec.blocks[i0].steps[i1].parallel.map(x2, ((has(x2.handler)
      ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i2, !(((has(object.spec.workflow.spec.blocks[i0].steps[i1].parallel[i2].handler)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].parallel[i2].job) ? 1 : 0) == 1)) ? "spec.workflow.spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].parallel[" + string(i2) + "]: give exactly one of handler, job" : ((!((!has(object.spec.workflow.spec.blocks[i0].steps[i1].parallel[i2].job.metadata.labels)
      || !object.spec.workflow.spec.blocks[i0].steps[i1].parallel[i2].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].parallel[" + string(i2) + "].job.metadata:
      labels under latchwork.dev/ are the operator''s own" : "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1)
      + "].parallel[" + string(i2) + "].job.metadata: annotations under latchwork.dev/ are the operator''s own")))[0]) : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach)
      || ((has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.handler) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.block) ? 1 : 0) == 1) && (has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.handler)
      || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job) || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.worker)
      || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.args) || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.keys)
      || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.retry))) && (has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.handler)
      || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job) || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.queueTimeout)))
      && (has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.block) || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.input)))
      && ((has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.mode) && object.spec.workflow.spec.blocks[i0].steps[i1].forEach.mode
      == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.quorum)) && (!has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job)
      || (!has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job.metadata) || (!has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job.metadata.labels)
      || !object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job.metadata.annotations) || !object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) ? (!(((has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.handler)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.block)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach: give exactly one
      of handler, job, block" : !((has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.handler) || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job)
      || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.worker) || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.args)
      || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.keys) || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.retry))))
      ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach: worker, args, keys and retry belong
      to an action" : !((has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.handler) || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job)
      || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.queueTimeout)))) ? "spec.workflow.spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].forEach: queueTimeout belongs to an action" : !((has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.block)
      || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.input)))) ? "spec.workflow.spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].forEach: input belongs beside block, or inside runWorkflow or startWorkflows" : !(((has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.mode)
      && object.spec.workflow.spec.blocks[i0].steps[i1].forEach.mode == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.quorum)))
      ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach: mode Quorum needs quorum, and quorum
      needs mode Quorum" : ((!((!has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job.metadata.labels) || !object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach.job.metadata:
      labels under latchwork.dev/ are the operator''s own" : "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1)
      + "].forEach.job.metadata: annotations under latchwork.dev/ are the operator''s own"))) : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflow)
      || ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflow.name) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForWorkflow: give exactly
      one of name, nameFrom") : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows) || ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.mode) && object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.mode
      == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.quorum)) && (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.size) && has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.since)) && (!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      || (!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector.matchExpressions) || object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector.matchExpressions.all(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0))))))) ? (!(((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForWorkflows: give exactly
      one of names, namesFrom, selector" : !(((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.mode) &&
      object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.mode == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.quorum)))
      ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForWorkflows: mode Quorum needs quorum,
      and quorum needs mode Quorum" : !((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector) ==
      has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.size) && has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.since))) ? "spec.workflow.spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].waitForWorkflows: selector needs both size and since, and they need selector" : (([object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector.matchExpressions.map(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0))).indexOf(false)].map(i2, "spec.workflow.spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].waitForWorkflows.selector.matchExpressions[" + string(i2) + "]: In and NotIn
      need values, and Exists and DoesNotExist take none")[0]))) : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents)
      || ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.names) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.namesFrom)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector) ? 1 : 0) <= 1) && ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.mode)
      && object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.mode == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.quorum))
      && (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector) == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.size)
      && has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector) == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.since))
      && (!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector) || (!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector.matchExpressions)
      || object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'',
      ''NotIn'']) == (has(x2.values) && size(x2.values) > 0))))))) ? (!(((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector)
      ? 1 : 0) <= 1)) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForAgents: give at most
      one of names, namesFrom, selector" : !(((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.mode) && object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.mode
      == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.quorum))) ? "spec.workflow.spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].waitForAgents: mode Quorum needs quorum, and quorum needs mode Quorum" :
      !((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector) == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.size)
      && has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector) == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.since)))
      ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForAgents: selector needs both size and
      since, and they need selector" : (([object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector.matchExpressions.map(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0))).indexOf(false)].map(i2, "spec.workflow.spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].waitForAgents.selector.matchExpressions[" + string(i2) + "]: In and NotIn
      need values, and Exists and DoesNotExist take none")[0]))) : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup)
      || ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup.mode) && object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup.mode
      == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup.quorum)))) ? (!(((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup.name) ? 1 : 0) == 1)) ? "spec.workflow.spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].waitForWorkflowGroup: give exactly one of groupKey, name" : "spec.workflow.spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs mode Quorum")
      : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup) || ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup.mode)
      && object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup.mode == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup.quorum))))
      ? (!(((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup.groupKey) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup.name)
      ? 1 : 0) <= 1)) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForAgentGroup: give at
      most one of groupKey, name" : "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForAgentGroup:
      mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForResource)
      || ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForResource.name) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForResource.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForResource: give exactly
      one of name, nameFrom") : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal) || ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal.names) ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal.mode)
      && object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal.mode == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal.quorum))))
      ? (!(((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal.name) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal.names)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForSignal: give exactly
      one of name, names" : "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForSignal: mode Quorum
      needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].job) || (!has(object.spec.workflow.spec.blocks[i0].steps[i1].job.metadata)
      || (!has(object.spec.workflow.spec.blocks[i0].steps[i1].job.metadata.labels) || !object.spec.workflow.spec.blocks[i0].steps[i1].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.workflow.spec.blocks[i0].steps[i1].job.metadata.annotations)
      || !object.spec.workflow.spec.blocks[i0].steps[i1].job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      ? ((!((!has(object.spec.workflow.spec.blocks[i0].steps[i1].job.metadata.labels) || !object.spec.workflow.spec.blocks[i0].steps[i1].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].job.metadata:
      labels under latchwork.dev/ are the operator''s own" : "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1)
      + "].job.metadata: annotations under latchwork.dev/ are the operator''s own")) : (!(((has(object.spec.workflow.spec.blocks[i0].steps[i1].compensate.handler)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].compensate.job) ? 1 : 0) == 1)) ? "spec.workflow.spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].compensate: give exactly one of handler, job" : ((!((!has(object.spec.workflow.spec.blocks[i0].steps[i1].compensate.job.metadata.labels)
      || !object.spec.workflow.spec.blocks[i0].steps[i1].compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].compensate.job.metadata: labels under latchwork.dev/
      are the operator''s own" : "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].compensate.job.metadata:
      annotations under latchwork.dev/ are the operator''s own"))))[0]))[0]) : !((!has(object.spec.workflow.spec.jobDefaults)
      || (!has(object.spec.workflow.spec.jobDefaults.metadata) || (!has(object.spec.workflow.spec.jobDefaults.metadata.labels)
      || !object.spec.workflow.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.workflow.spec.jobDefaults.metadata.annotations)
      || !object.spec.workflow.spec.jobDefaults.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) ?
      ((!((!has(object.spec.workflow.spec.jobDefaults.metadata.labels) || !object.spec.workflow.spec.jobDefaults.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.workflow.spec.jobDefaults.metadata: labels under latchwork.dev/ are the
      operator''s own" : "spec.workflow.spec.jobDefaults.metadata: annotations under latchwork.dev/ are the operator''s own"))
      : !((!has(object.spec.workflow.spec.finally) || object.spec.workflow.spec.finally.all(x0, ((has(x0.handler) ? 1 : 0)
      + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute) ? 1 : 0) + (has(x0.delay)
      ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0) + (has(x0.forEach) ? 1 :
      0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow) ? 1 : 0) + (has(x0.waitForWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0) + (has(x0.waitForWorkflowGroup) ? 1
      : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) + (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision)
      ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker) || has(x0.args) || has(x0.keys) || has(x0.retry)))
      && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) && (has(x0.block) || !(has(x0.input))) && (has(x0.handler)
      || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) && (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) ||
      !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job)
      ? 1 : 0) + (has(x0.forEach.block) ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker)
      || has(x0.forEach.args) || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job)
      || !(has(x0.forEach.queueTimeout))) && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode)
      && x0.forEach.mode == ''Quorum'') == has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata)
      || (!has(x0.forEach.job.metadata.labels) || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.forEach.job.metadata.annotations) || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x0.waitForWorkflow) || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForWorkflows) || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x0.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode
      == ''Quorum'') == has(x0.waitForWorkflows.quorum)) && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size)
      && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since)) && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions)
      || x0.waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) &&
      size(x1.values) > 0)))))) && (!has(x0.waitForAgents) || ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x0.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode ==
      ''Quorum'') == has(x0.waitForAgents.quorum)) && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector)
      == has(x0.waitForAgents.since)) && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions)
      || x0.waitForAgents.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values)
      > 0)))))) && (!has(x0.waitForWorkflowGroup) || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode) && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum)))
      && (!has(x0.waitForAgentGroup) || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode) && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum)))
      && (!has(x0.waitForResource) || ((has(x0.waitForResource.name) ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name) ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'') == has(x0.waitForSignal.quorum))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job) ? 1 : 0) == 1) && (!has(x0.compensate.job)
      || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels) || !x0.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations) || !x0.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))))) ? ([object.spec.workflow.spec.finally.map(x0, ((has(x0.handler) ? 1 : 0)
      + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute) ? 1 : 0) + (has(x0.delay)
      ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0) + (has(x0.forEach) ? 1 :
      0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow) ? 1 : 0) + (has(x0.waitForWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0) + (has(x0.waitForWorkflowGroup) ? 1
      : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) + (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision)
      ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker) || has(x0.args) || has(x0.keys) || has(x0.retry)))
      && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) && (has(x0.block) || !(has(x0.input))) && (has(x0.handler)
      || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) && (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) ||
      !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job)
      ? 1 : 0) + (has(x0.forEach.block) ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker)
      || has(x0.forEach.args) || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job)
      || !(has(x0.forEach.queueTimeout))) && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode)
      && x0.forEach.mode == ''Quorum'') == has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata)
      || (!has(x0.forEach.job.metadata.labels) || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.forEach.job.metadata.annotations) || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x0.waitForWorkflow) || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForWorkflows) || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x0.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode
      == ''Quorum'') == has(x0.waitForWorkflows.quorum)) && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size)
      && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since)) && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions)
      || x0.waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) &&
      size(x1.values) > 0)))))) && (!has(x0.waitForAgents) || ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x0.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode ==
      ''Quorum'') == has(x0.waitForAgents.quorum)) && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector)
      == has(x0.waitForAgents.since)) && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions)
      || x0.waitForAgents.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values)
      > 0)))))) && (!has(x0.waitForWorkflowGroup) || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode) && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum)))
      && (!has(x0.waitForAgentGroup) || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode) && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum)))
      && (!has(x0.waitForResource) || ((has(x0.waitForResource.name) ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name) ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'') == has(x0.waitForSignal.quorum))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job) ? 1 : 0) == 1) && (!has(x0.compensate.job)
      || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels) || !x0.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations) || !x0.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))).indexOf(false)].map(i0, !(((has(object.spec.workflow.spec.finally[i0].handler)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].job) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].set)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].fail) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].compute)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].delay) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].parallel)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].block) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].repeat)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].forEach) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].startWorkflows)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].startAgents) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].runWorkflow)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflow) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflows)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForAgents) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflowGroup)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForAgentGroup) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForResource)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForSignal) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForDecision)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.finally[" + string(i0) + "]: a step needs exactly one kind: handler, job, set,
      fail, compute, delay, parallel, block, repeat, forEach, startWorkflows, startAgents, runWorkflow, waitForWorkflow, waitForWorkflows,
      waitForAgents, waitForWorkflowGroup, waitForAgentGroup, waitForResource, waitForSignal, waitForDecision" : !((has(object.spec.workflow.spec.finally[i0].handler)
      || has(object.spec.workflow.spec.finally[i0].job) || !(has(object.spec.workflow.spec.finally[i0].worker) || has(object.spec.workflow.spec.finally[i0].args)
      || has(object.spec.workflow.spec.finally[i0].keys) || has(object.spec.workflow.spec.finally[i0].retry)))) ? "spec.workflow.spec.finally["
      + string(i0) + "]: worker, args, keys and retry belong to an action" : !((has(object.spec.workflow.spec.finally[i0].handler)
      || has(object.spec.workflow.spec.finally[i0].job) || !(has(object.spec.workflow.spec.finally[i0].queueTimeout)))) ?
      "spec.workflow.spec.finally[" + string(i0) + "]: queueTimeout belongs to an action" : !((has(object.spec.workflow.spec.finally[i0].block)
      || !(has(object.spec.workflow.spec.finally[i0].input)))) ? "spec.workflow.spec.finally[" + string(i0) + "]: input belongs
      beside block, or inside runWorkflow or startWorkflows" : !((has(object.spec.workflow.spec.finally[i0].handler) || has(object.spec.workflow.spec.finally[i0].job)
      || has(object.spec.workflow.spec.finally[i0].block) || !(has(object.spec.workflow.spec.finally[i0].resultKey)))) ? "spec.workflow.spec.finally["
      + string(i0) + "]: a step of this kind has its resultKey inside it, if it has one" : !((!has(object.spec.workflow.spec.finally[i0].parallel)
      || object.spec.workflow.spec.finally[i0].parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) &&
      (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))))
      ? ([object.spec.workflow.spec.finally[i0].parallel.map(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1)
      && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i1,
      !(((has(object.spec.workflow.spec.finally[i0].parallel[i1].handler) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].parallel[i1].job)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.finally[" + string(i0) + "].parallel[" + string(i1) + "]: give exactly one of
      handler, job" : ((!((!has(object.spec.workflow.spec.finally[i0].parallel[i1].job.metadata.labels) || !object.spec.workflow.spec.finally[i0].parallel[i1].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.workflow.spec.finally[" + string(i0) + "].parallel[" + string(i1) + "].job.metadata:
      labels under latchwork.dev/ are the operator''s own" : "spec.workflow.spec.finally[" + string(i0) + "].parallel[" +
      string(i1) + "].job.metadata: annotations under latchwork.dev/ are the operator''s own")))[0]) : !((!has(object.spec.workflow.spec.finally[i0].forEach)
      || ((has(object.spec.workflow.spec.finally[i0].forEach.handler) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].forEach.job)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].forEach.block) ? 1 : 0) == 1) && (has(object.spec.workflow.spec.finally[i0].forEach.handler)
      || has(object.spec.workflow.spec.finally[i0].forEach.job) || !(has(object.spec.workflow.spec.finally[i0].forEach.worker)
      || has(object.spec.workflow.spec.finally[i0].forEach.args) || has(object.spec.workflow.spec.finally[i0].forEach.keys)
      || has(object.spec.workflow.spec.finally[i0].forEach.retry))) && (has(object.spec.workflow.spec.finally[i0].forEach.handler)
      || has(object.spec.workflow.spec.finally[i0].forEach.job) || !(has(object.spec.workflow.spec.finally[i0].forEach.queueTimeout)))
      && (has(object.spec.workflow.spec.finally[i0].forEach.block) || !(has(object.spec.workflow.spec.finally[i0].forEach.input)))
      && ((has(object.spec.workflow.spec.finally[i0].forEach.mode) && object.spec.workflow.spec.finally[i0].forEach.mode ==
      ''Quorum'') == has(object.spec.workflow.spec.finally[i0].forEach.quorum)) && (!has(object.spec.workflow.spec.finally[i0].forEach.job)
      || (!has(object.spec.workflow.spec.finally[i0].forEach.job.metadata) || (!has(object.spec.workflow.spec.finally[i0].forEach.job.metadata.labels)
      || !object.spec.workflow.spec.finally[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(object.spec.workflow.spec.finally[i0].forEach.job.metadata.annotations) || !object.spec.workflow.spec.finally[i0].forEach.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) ? (!(((has(object.spec.workflow.spec.finally[i0].forEach.handler) ? 1 : 0)
      + (has(object.spec.workflow.spec.finally[i0].forEach.job) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].forEach.block)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.finally[" + string(i0) + "].forEach: give exactly one of handler, job, block"
      : !((has(object.spec.workflow.spec.finally[i0].forEach.handler) || has(object.spec.workflow.spec.finally[i0].forEach.job)
      || !(has(object.spec.workflow.spec.finally[i0].forEach.worker) || has(object.spec.workflow.spec.finally[i0].forEach.args)
      || has(object.spec.workflow.spec.finally[i0].forEach.keys) || has(object.spec.workflow.spec.finally[i0].forEach.retry))))
      ? "spec.workflow.spec.finally[" + string(i0) + "].forEach: worker, args, keys and retry belong to an action" : !((has(object.spec.workflow.spec.finally[i0].forEach.handler)
      || has(object.spec.workflow.spec.finally[i0].forEach.job) || !(has(object.spec.workflow.spec.finally[i0].forEach.queueTimeout))))
      ? "spec.workflow.spec.finally[" + string(i0) + "].forEach: queueTimeout belongs to an action" : !((has(object.spec.workflow.spec.finally[i0].forEach.block)
      || !(has(object.spec.workflow.spec.finally[i0].forEach.input)))) ? "spec.workflow.spec.finally[" + string(i0) + "].forEach:
      input belongs beside block, or inside runWorkflow or startWorkflows" : !(((has(object.spec.workflow.spec.finally[i0].forEach.mode)
      && object.spec.workflow.spec.finally[i0].forEach.mode == ''Quorum'') == has(object.spec.workflow.spec.finally[i0].forEach.quorum)))
      ? "spec.workflow.spec.finally[" + string(i0) + "].forEach: mode Quorum needs quorum, and quorum needs mode Quorum" :
      ((!((!has(object.spec.workflow.spec.finally[i0].forEach.job.metadata.labels) || !object.spec.workflow.spec.finally[i0].forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.workflow.spec.finally[" + string(i0) + "].forEach.job.metadata: labels
      under latchwork.dev/ are the operator''s own" : "spec.workflow.spec.finally[" + string(i0) + "].forEach.job.metadata:
      annotations under latchwork.dev/ are the operator''s own"))) : !((!has(object.spec.workflow.spec.finally[i0].waitForWorkflow)
      || ((has(object.spec.workflow.spec.finally[i0].waitForWorkflow.name) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.workflow.spec.finally[" + string(i0) + "].waitForWorkflow: give exactly one of name, nameFrom")
      : !((!has(object.spec.workflow.spec.finally[i0].waitForWorkflows) || ((has(object.spec.workflow.spec.finally[i0].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.finally[i0].waitForWorkflows.mode) && object.spec.workflow.spec.finally[i0].waitForWorkflows.mode
      == ''Quorum'') == has(object.spec.workflow.spec.finally[i0].waitForWorkflows.quorum)) && (has(object.spec.workflow.spec.finally[i0].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.finally[i0].waitForWorkflows.size) && has(object.spec.workflow.spec.finally[i0].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.finally[i0].waitForWorkflows.since)) && (!has(object.spec.workflow.spec.finally[i0].waitForWorkflows.selector)
      || (!has(object.spec.workflow.spec.finally[i0].waitForWorkflows.selector.matchExpressions) || object.spec.workflow.spec.finally[i0].waitForWorkflows.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.workflow.spec.finally[i0].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflows.selector)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.finally[" + string(i0) + "].waitForWorkflows: give exactly one of names, namesFrom,
      selector" : !(((has(object.spec.workflow.spec.finally[i0].waitForWorkflows.mode) && object.spec.workflow.spec.finally[i0].waitForWorkflows.mode
      == ''Quorum'') == has(object.spec.workflow.spec.finally[i0].waitForWorkflows.quorum))) ? "spec.workflow.spec.finally["
      + string(i0) + "].waitForWorkflows: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.workflow.spec.finally[i0].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.finally[i0].waitForWorkflows.size) && has(object.spec.workflow.spec.finally[i0].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.finally[i0].waitForWorkflows.since))) ? "spec.workflow.spec.finally[" + string(i0)
      + "].waitForWorkflows: selector needs both size and since, and they need selector" : (([object.spec.workflow.spec.finally[i0].waitForWorkflows.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.workflow.spec.finally["
      + string(i0) + "].waitForWorkflows.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.workflow.spec.finally[i0].waitForAgents) || ((has(object.spec.workflow.spec.finally[i0].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(object.spec.workflow.spec.finally[i0].waitForAgents.mode) && object.spec.workflow.spec.finally[i0].waitForAgents.mode
      == ''Quorum'') == has(object.spec.workflow.spec.finally[i0].waitForAgents.quorum)) && (has(object.spec.workflow.spec.finally[i0].waitForAgents.selector)
      == has(object.spec.workflow.spec.finally[i0].waitForAgents.size) && has(object.spec.workflow.spec.finally[i0].waitForAgents.selector)
      == has(object.spec.workflow.spec.finally[i0].waitForAgents.since)) && (!has(object.spec.workflow.spec.finally[i0].waitForAgents.selector)
      || (!has(object.spec.workflow.spec.finally[i0].waitForAgents.selector.matchExpressions) || object.spec.workflow.spec.finally[i0].waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.workflow.spec.finally[i0].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForAgents.selector)
      ? 1 : 0) <= 1)) ? "spec.workflow.spec.finally[" + string(i0) + "].waitForAgents: give at most one of names, namesFrom,
      selector" : !(((has(object.spec.workflow.spec.finally[i0].waitForAgents.mode) && object.spec.workflow.spec.finally[i0].waitForAgents.mode
      == ''Quorum'') == has(object.spec.workflow.spec.finally[i0].waitForAgents.quorum))) ? "spec.workflow.spec.finally["
      + string(i0) + "].waitForAgents: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.workflow.spec.finally[i0].waitForAgents.selector)
      == has(object.spec.workflow.spec.finally[i0].waitForAgents.size) && has(object.spec.workflow.spec.finally[i0].waitForAgents.selector)
      == has(object.spec.workflow.spec.finally[i0].waitForAgents.since))) ? "spec.workflow.spec.finally[" + string(i0) + "].waitForAgents:
      selector needs both size and since, and they need selector" : (([object.spec.workflow.spec.finally[i0].waitForAgents.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.workflow.spec.finally["
      + string(i0) + "].waitForAgents.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.workflow.spec.finally[i0].waitForWorkflowGroup) || ((has(object.spec.workflow.spec.finally[i0].waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.finally[i0].waitForWorkflowGroup.mode)
      && object.spec.workflow.spec.finally[i0].waitForWorkflowGroup.mode == ''Quorum'') == has(object.spec.workflow.spec.finally[i0].waitForWorkflowGroup.quorum))))
      ? (!(((has(object.spec.workflow.spec.finally[i0].waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflowGroup.name)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.finally[" + string(i0) + "].waitForWorkflowGroup: give exactly one of groupKey,
      name" : "spec.workflow.spec.finally[" + string(i0) + "].waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs
      mode Quorum") : !((!has(object.spec.workflow.spec.finally[i0].waitForAgentGroup) || ((has(object.spec.workflow.spec.finally[i0].waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(object.spec.workflow.spec.finally[i0].waitForAgentGroup.mode)
      && object.spec.workflow.spec.finally[i0].waitForAgentGroup.mode == ''Quorum'') == has(object.spec.workflow.spec.finally[i0].waitForAgentGroup.quorum))))
      ? (!(((has(object.spec.workflow.spec.finally[i0].waitForAgentGroup.groupKey) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForAgentGroup.name)
      ? 1 : 0) <= 1)) ? "spec.workflow.spec.finally[" + string(i0) + "].waitForAgentGroup: give at most one of groupKey, name"
      : "spec.workflow.spec.finally[" + string(i0) + "].waitForAgentGroup: mode Quorum needs quorum, and quorum needs mode
      Quorum") : !((!has(object.spec.workflow.spec.finally[i0].waitForResource) || ((has(object.spec.workflow.spec.finally[i0].waitForResource.name)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForResource.nameFrom) ? 1 : 0) == 1))) ? ("spec.workflow.spec.finally["
      + string(i0) + "].waitForResource: give exactly one of name, nameFrom") : !((!has(object.spec.workflow.spec.finally[i0].waitForSignal)
      || ((has(object.spec.workflow.spec.finally[i0].waitForSignal.name) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForSignal.names)
      ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.finally[i0].waitForSignal.mode) && object.spec.workflow.spec.finally[i0].waitForSignal.mode
      == ''Quorum'') == has(object.spec.workflow.spec.finally[i0].waitForSignal.quorum)))) ? (!(((has(object.spec.workflow.spec.finally[i0].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForSignal.names) ? 1 : 0) == 1)) ? "spec.workflow.spec.finally["
      + string(i0) + "].waitForSignal: give exactly one of name, names" : "spec.workflow.spec.finally[" + string(i0) + "].waitForSignal:
      mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.workflow.spec.finally[i0].job) || (!has(object.spec.workflow.spec.finally[i0].job.metadata)
      || (!has(object.spec.workflow.spec.finally[i0].job.metadata.labels) || !object.spec.workflow.spec.finally[i0].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.workflow.spec.finally[i0].job.metadata.annotations) || !object.spec.workflow.spec.finally[i0].job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.workflow.spec.finally[i0].job.metadata.labels) || !object.spec.workflow.spec.finally[i0].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.workflow.spec.finally[" + string(i0) + "].job.metadata: labels under latchwork.dev/
      are the operator''s own" : "spec.workflow.spec.finally[" + string(i0) + "].job.metadata: annotations under latchwork.dev/
      are the operator''s own")) : (!(((has(object.spec.workflow.spec.finally[i0].compensate.handler) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].compensate.job)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.finally[" + string(i0) + "].compensate: give exactly one of handler, job" : ((!((!has(object.spec.workflow.spec.finally[i0].compensate.job.metadata.labels)
      || !object.spec.workflow.spec.finally[i0].compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.workflow.spec.finally[" + string(i0) + "].compensate.job.metadata: labels under latchwork.dev/ are the operator''s
      own" : "spec.workflow.spec.finally[" + string(i0) + "].compensate.job.metadata: annotations under latchwork.dev/ are
      the operator''s own"))))[0]) : ([object.spec.workflow.spec.steps.map(x0, ((has(x0.handler) ? 1 : 0) + (has(x0.job) ?
      1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute) ? 1 : 0) + (has(x0.delay) ? 1 : 0) + (has(x0.parallel)
      ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0) + (has(x0.forEach) ? 1 : 0) + (has(x0.startWorkflows)
      ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow) ? 1 : 0) + (has(x0.waitForWorkflow) ? 1 : 0) + (has(x0.waitForWorkflows)
      ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0) + (has(x0.waitForWorkflowGroup) ? 1 : 0) + (has(x0.waitForAgentGroup) ? 1
      : 0) + (has(x0.waitForResource) ? 1 : 0) + (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision) ? 1 : 0) == 1)
      && (has(x0.handler) || has(x0.job) || !(has(x0.worker) || has(x0.args) || has(x0.keys) || has(x0.retry))) && (has(x0.handler)
      || has(x0.job) || !(has(x0.queueTimeout))) && (has(x0.block) || !(has(x0.input))) && (has(x0.handler) || has(x0.job)
      || has(x0.block) || !(has(x0.resultKey))) && (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler) ? 1 : 0) +
      (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job)
      ? 1 : 0) + (has(x0.forEach.block) ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker)
      || has(x0.forEach.args) || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job)
      || !(has(x0.forEach.queueTimeout))) && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode)
      && x0.forEach.mode == ''Quorum'') == has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata)
      || (!has(x0.forEach.job.metadata.labels) || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.forEach.job.metadata.annotations) || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x0.waitForWorkflow) || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForWorkflows) || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x0.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode
      == ''Quorum'') == has(x0.waitForWorkflows.quorum)) && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size)
      && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since)) && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions)
      || x0.waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) &&
      size(x1.values) > 0)))))) && (!has(x0.waitForAgents) || ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x0.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode ==
      ''Quorum'') == has(x0.waitForAgents.quorum)) && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector)
      == has(x0.waitForAgents.since)) && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions)
      || x0.waitForAgents.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values)
      > 0)))))) && (!has(x0.waitForWorkflowGroup) || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode) && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum)))
      && (!has(x0.waitForAgentGroup) || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode) && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum)))
      && (!has(x0.waitForResource) || ((has(x0.waitForResource.name) ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name) ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'') == has(x0.waitForSignal.quorum))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job) ? 1 : 0) == 1) && (!has(x0.compensate.job)
      || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels) || !x0.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations) || !x0.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))).indexOf(false)].map(i0, !(((has(object.spec.workflow.spec.steps[i0].handler)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].job) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].set) ?
      1 : 0) + (has(object.spec.workflow.spec.steps[i0].fail) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].compute)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].delay) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].parallel)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].block) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].repeat)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].forEach) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].startWorkflows)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].startAgents) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].runWorkflow)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflow) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflows)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForAgents) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflowGroup)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForAgentGroup) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForResource)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForSignal) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForDecision)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.steps[" + string(i0) + "]: a step needs exactly one kind: handler, job, set, fail,
      compute, delay, parallel, block, repeat, forEach, startWorkflows, startAgents, runWorkflow, waitForWorkflow, waitForWorkflows,
      waitForAgents, waitForWorkflowGroup, waitForAgentGroup, waitForResource, waitForSignal, waitForDecision" : !((has(object.spec.workflow.spec.steps[i0].handler)
      || has(object.spec.workflow.spec.steps[i0].job) || !(has(object.spec.workflow.spec.steps[i0].worker) || has(object.spec.workflow.spec.steps[i0].args)
      || has(object.spec.workflow.spec.steps[i0].keys) || has(object.spec.workflow.spec.steps[i0].retry)))) ? "spec.workflow.spec.steps["
      + string(i0) + "]: worker, args, keys and retry belong to an action" : !((has(object.spec.workflow.spec.steps[i0].handler)
      || has(object.spec.workflow.spec.steps[i0].job) || !(has(object.spec.workflow.spec.steps[i0].queueTimeout)))) ? "spec.workflow.spec.steps["
      + string(i0) + "]: queueTimeout belongs to an action" : !((has(object.spec.workflow.spec.steps[i0].block) || !(has(object.spec.workflow.spec.steps[i0].input))))
      ? "spec.workflow.spec.steps[" + string(i0) + "]: input belongs beside block, or inside runWorkflow or startWorkflows"
      : !((has(object.spec.workflow.spec.steps[i0].handler) || has(object.spec.workflow.spec.steps[i0].job) || has(object.spec.workflow.spec.steps[i0].block)
      || !(has(object.spec.workflow.spec.steps[i0].resultKey)))) ? "spec.workflow.spec.steps[" + string(i0) + "]: a step of
      this kind has its resultKey inside it, if it has one" : !((!has(object.spec.workflow.spec.steps[i0].parallel) || object.spec.workflow.spec.steps[i0].parallel.all(x1,
      ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels)
      || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) ||
      !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))) ? ([object.spec.workflow.spec.steps[i0].parallel.map(x1,
      ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels)
      || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) ||
      !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i1, !(((has(object.spec.workflow.spec.steps[i0].parallel[i1].handler)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].parallel[i1].job) ? 1 : 0) == 1)) ? "spec.workflow.spec.steps["
      + string(i0) + "].parallel[" + string(i1) + "]: give exactly one of handler, job" : ((!((!has(object.spec.workflow.spec.steps[i0].parallel[i1].job.metadata.labels)
      || !object.spec.workflow.spec.steps[i0].parallel[i1].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.workflow.spec.steps[" + string(i0) + "].parallel[" + string(i1) + "].job.metadata: labels under latchwork.dev/
      are the operator''s own" : "spec.workflow.spec.steps[" + string(i0) + "].parallel[" + string(i1) + "].job.metadata:
      annotations under latchwork.dev/ are the operator''s own")))[0]) : !((!has(object.spec.workflow.spec.steps[i0].forEach)
      || ((has(object.spec.workflow.spec.steps[i0].forEach.handler) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].forEach.job)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].forEach.block) ? 1 : 0) == 1) && (has(object.spec.workflow.spec.steps[i0].forEach.handler)
      || has(object.spec.workflow.spec.steps[i0].forEach.job) || !(has(object.spec.workflow.spec.steps[i0].forEach.worker)
      || has(object.spec.workflow.spec.steps[i0].forEach.args) || has(object.spec.workflow.spec.steps[i0].forEach.keys) ||
      has(object.spec.workflow.spec.steps[i0].forEach.retry))) && (has(object.spec.workflow.spec.steps[i0].forEach.handler)
      || has(object.spec.workflow.spec.steps[i0].forEach.job) || !(has(object.spec.workflow.spec.steps[i0].forEach.queueTimeout)))
      && (has(object.spec.workflow.spec.steps[i0].forEach.block) || !(has(object.spec.workflow.spec.steps[i0].forEach.input)))
      && ((has(object.spec.workflow.spec.steps[i0].forEach.mode) && object.spec.workflow.spec.steps[i0].forEach.mode == ''Quorum'')
      == has(object.spec.workflow.spec.steps[i0].forEach.quorum)) && (!has(object.spec.workflow.spec.steps[i0].forEach.job)
      || (!has(object.spec.workflow.spec.steps[i0].forEach.job.metadata) || (!has(object.spec.workflow.spec.steps[i0].forEach.job.metadata.labels)
      || !object.spec.workflow.spec.steps[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(object.spec.workflow.spec.steps[i0].forEach.job.metadata.annotations) || !object.spec.workflow.spec.steps[i0].forEach.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) ? (!(((has(object.spec.workflow.spec.steps[i0].forEach.handler) ? 1 : 0) +
      (has(object.spec.workflow.spec.steps[i0].forEach.job) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].forEach.block)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.steps[" + string(i0) + "].forEach: give exactly one of handler, job, block" :
      !((has(object.spec.workflow.spec.steps[i0].forEach.handler) || has(object.spec.workflow.spec.steps[i0].forEach.job)
      || !(has(object.spec.workflow.spec.steps[i0].forEach.worker) || has(object.spec.workflow.spec.steps[i0].forEach.args)
      || has(object.spec.workflow.spec.steps[i0].forEach.keys) || has(object.spec.workflow.spec.steps[i0].forEach.retry))))
      ? "spec.workflow.spec.steps[" + string(i0) + "].forEach: worker, args, keys and retry belong to an action" : !((has(object.spec.workflow.spec.steps[i0].forEach.handler)
      || has(object.spec.workflow.spec.steps[i0].forEach.job) || !(has(object.spec.workflow.spec.steps[i0].forEach.queueTimeout))))
      ? "spec.workflow.spec.steps[" + string(i0) + "].forEach: queueTimeout belongs to an action" : !((has(object.spec.workflow.spec.steps[i0].forEach.block)
      || !(has(object.spec.workflow.spec.steps[i0].forEach.input)))) ? "spec.workflow.spec.steps[" + string(i0) + "].forEach:
      input belongs beside block, or inside runWorkflow or startWorkflows" : !(((has(object.spec.workflow.spec.steps[i0].forEach.mode)
      && object.spec.workflow.spec.steps[i0].forEach.mode == ''Quorum'') == has(object.spec.workflow.spec.steps[i0].forEach.quorum)))
      ? "spec.workflow.spec.steps[" + string(i0) + "].forEach: mode Quorum needs quorum, and quorum needs mode Quorum" : ((!((!has(object.spec.workflow.spec.steps[i0].forEach.job.metadata.labels)
      || !object.spec.workflow.spec.steps[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.workflow.spec.steps[" + string(i0) + "].forEach.job.metadata: labels under latchwork.dev/ are the operator''s
      own" : "spec.workflow.spec.steps[" + string(i0) + "].forEach.job.metadata: annotations under latchwork.dev/ are the
      operator''s own"))) : !((!has(object.spec.workflow.spec.steps[i0].waitForWorkflow) || ((has(object.spec.workflow.spec.steps[i0].waitForWorkflow.name)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflow.nameFrom) ? 1 : 0) == 1))) ? ("spec.workflow.spec.steps["
      + string(i0) + "].waitForWorkflow: give exactly one of name, nameFrom") : !((!has(object.spec.workflow.spec.steps[i0].waitForWorkflows)
      || ((has(object.spec.workflow.spec.steps[i0].waitForWorkflows.names) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.steps[i0].waitForWorkflows.mode)
      && object.spec.workflow.spec.steps[i0].waitForWorkflows.mode == ''Quorum'') == has(object.spec.workflow.spec.steps[i0].waitForWorkflows.quorum))
      && (has(object.spec.workflow.spec.steps[i0].waitForWorkflows.selector) == has(object.spec.workflow.spec.steps[i0].waitForWorkflows.size)
      && has(object.spec.workflow.spec.steps[i0].waitForWorkflows.selector) == has(object.spec.workflow.spec.steps[i0].waitForWorkflows.since))
      && (!has(object.spec.workflow.spec.steps[i0].waitForWorkflows.selector) || (!has(object.spec.workflow.spec.steps[i0].waitForWorkflows.selector.matchExpressions)
      || object.spec.workflow.spec.steps[i0].waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'',
      ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.workflow.spec.steps[i0].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflows.selector)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.steps[" + string(i0) + "].waitForWorkflows: give exactly one of names, namesFrom,
      selector" : !(((has(object.spec.workflow.spec.steps[i0].waitForWorkflows.mode) && object.spec.workflow.spec.steps[i0].waitForWorkflows.mode
      == ''Quorum'') == has(object.spec.workflow.spec.steps[i0].waitForWorkflows.quorum))) ? "spec.workflow.spec.steps[" +
      string(i0) + "].waitForWorkflows: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.workflow.spec.steps[i0].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.steps[i0].waitForWorkflows.size) && has(object.spec.workflow.spec.steps[i0].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.steps[i0].waitForWorkflows.since))) ? "spec.workflow.spec.steps[" + string(i0) + "].waitForWorkflows:
      selector needs both size and since, and they need selector" : (([object.spec.workflow.spec.steps[i0].waitForWorkflows.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.workflow.spec.steps["
      + string(i0) + "].waitForWorkflows.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.workflow.spec.steps[i0].waitForAgents) || ((has(object.spec.workflow.spec.steps[i0].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(object.spec.workflow.spec.steps[i0].waitForAgents.mode) && object.spec.workflow.spec.steps[i0].waitForAgents.mode
      == ''Quorum'') == has(object.spec.workflow.spec.steps[i0].waitForAgents.quorum)) && (has(object.spec.workflow.spec.steps[i0].waitForAgents.selector)
      == has(object.spec.workflow.spec.steps[i0].waitForAgents.size) && has(object.spec.workflow.spec.steps[i0].waitForAgents.selector)
      == has(object.spec.workflow.spec.steps[i0].waitForAgents.since)) && (!has(object.spec.workflow.spec.steps[i0].waitForAgents.selector)
      || (!has(object.spec.workflow.spec.steps[i0].waitForAgents.selector.matchExpressions) || object.spec.workflow.spec.steps[i0].waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.workflow.spec.steps[i0].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForAgents.selector)
      ? 1 : 0) <= 1)) ? "spec.workflow.spec.steps[" + string(i0) + "].waitForAgents: give at most one of names, namesFrom,
      selector" : !(((has(object.spec.workflow.spec.steps[i0].waitForAgents.mode) && object.spec.workflow.spec.steps[i0].waitForAgents.mode
      == ''Quorum'') == has(object.spec.workflow.spec.steps[i0].waitForAgents.quorum))) ? "spec.workflow.spec.steps[" + string(i0)
      + "].waitForAgents: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.workflow.spec.steps[i0].waitForAgents.selector)
      == has(object.spec.workflow.spec.steps[i0].waitForAgents.size) && has(object.spec.workflow.spec.steps[i0].waitForAgents.selector)
      == has(object.spec.workflow.spec.steps[i0].waitForAgents.since))) ? "spec.workflow.spec.steps[" + string(i0) + "].waitForAgents:
      selector needs both size and since, and they need selector" : (([object.spec.workflow.spec.steps[i0].waitForAgents.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.workflow.spec.steps["
      + string(i0) + "].waitForAgents.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.workflow.spec.steps[i0].waitForWorkflowGroup) || ((has(object.spec.workflow.spec.steps[i0].waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.steps[i0].waitForWorkflowGroup.mode)
      && object.spec.workflow.spec.steps[i0].waitForWorkflowGroup.mode == ''Quorum'') == has(object.spec.workflow.spec.steps[i0].waitForWorkflowGroup.quorum))))
      ? (!(((has(object.spec.workflow.spec.steps[i0].waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflowGroup.name)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.steps[" + string(i0) + "].waitForWorkflowGroup: give exactly one of groupKey,
      name" : "spec.workflow.spec.steps[" + string(i0) + "].waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs
      mode Quorum") : !((!has(object.spec.workflow.spec.steps[i0].waitForAgentGroup) || ((has(object.spec.workflow.spec.steps[i0].waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(object.spec.workflow.spec.steps[i0].waitForAgentGroup.mode)
      && object.spec.workflow.spec.steps[i0].waitForAgentGroup.mode == ''Quorum'') == has(object.spec.workflow.spec.steps[i0].waitForAgentGroup.quorum))))
      ? (!(((has(object.spec.workflow.spec.steps[i0].waitForAgentGroup.groupKey) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForAgentGroup.name)
      ? 1 : 0) <= 1)) ? "spec.workflow.spec.steps[" + string(i0) + "].waitForAgentGroup: give at most one of groupKey, name"
      : "spec.workflow.spec.steps[" + string(i0) + "].waitForAgentGroup: mode Quorum needs quorum, and quorum needs mode Quorum")
      : !((!has(object.spec.workflow.spec.steps[i0].waitForResource) || ((has(object.spec.workflow.spec.steps[i0].waitForResource.name)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForResource.nameFrom) ? 1 : 0) == 1))) ? ("spec.workflow.spec.steps["
      + string(i0) + "].waitForResource: give exactly one of name, nameFrom") : !((!has(object.spec.workflow.spec.steps[i0].waitForSignal)
      || ((has(object.spec.workflow.spec.steps[i0].waitForSignal.name) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForSignal.names)
      ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.steps[i0].waitForSignal.mode) && object.spec.workflow.spec.steps[i0].waitForSignal.mode
      == ''Quorum'') == has(object.spec.workflow.spec.steps[i0].waitForSignal.quorum)))) ? (!(((has(object.spec.workflow.spec.steps[i0].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForSignal.names) ? 1 : 0) == 1)) ? "spec.workflow.spec.steps["
      + string(i0) + "].waitForSignal: give exactly one of name, names" : "spec.workflow.spec.steps[" + string(i0) + "].waitForSignal:
      mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.workflow.spec.steps[i0].job) || (!has(object.spec.workflow.spec.steps[i0].job.metadata)
      || (!has(object.spec.workflow.spec.steps[i0].job.metadata.labels) || !object.spec.workflow.spec.steps[i0].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.workflow.spec.steps[i0].job.metadata.annotations) || !object.spec.workflow.spec.steps[i0].job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.workflow.spec.steps[i0].job.metadata.labels) || !object.spec.workflow.spec.steps[i0].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.workflow.spec.steps[" + string(i0) + "].job.metadata: labels under latchwork.dev/
      are the operator''s own" : "spec.workflow.spec.steps[" + string(i0) + "].job.metadata: annotations under latchwork.dev/
      are the operator''s own")) : (!(((has(object.spec.workflow.spec.steps[i0].compensate.handler) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].compensate.job)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.steps[" + string(i0) + "].compensate: give exactly one of handler, job" : ((!((!has(object.spec.workflow.spec.steps[i0].compensate.job.metadata.labels)
      || !object.spec.workflow.spec.steps[i0].compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.workflow.spec.steps[" + string(i0) + "].compensate.job.metadata: labels under latchwork.dev/ are the operator''s
      own" : "spec.workflow.spec.steps[" + string(i0) + "].compensate.job.metadata: annotations under latchwork.dev/ are the
      operator''s own"))))[0])))'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: shape-of-cronworkflows.latchwork.dev
spec:
  policyName: shape-of-cronworkflows.latchwork.dev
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
  - name: has-a-job
    expression: has(object.spec.workflow) && has(object.spec.workflow.spec) && (has(object.spec.workflow.spec.blocks) && object.spec.workflow.spec.blocks.exists(x0,
      has(x0.steps) && x0.steps.exists(x1, (has(x1.job) || has(x1.parallel) && x1.parallel.exists(x2, has(x2.job)) || has(x1.forEach)
      && has(x1.forEach.job) || has(x1.compensate) && has(x1.compensate.job)))) || has(object.spec.workflow.spec.jobDefaults)
      && true || has(object.spec.workflow.spec.workspace) && true || has(object.spec.workflow.spec.finally) && object.spec.workflow.spec.finally.exists(x0,
      (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1, has(x1.job)) || has(x0.forEach) && has(x0.forEach.job) ||
      has(x0.compensate) && has(x0.compensate.job))) || has(object.spec.workflow.spec.steps) && object.spec.workflow.spec.steps.exists(x0,
      (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1, has(x1.job)) || has(x0.forEach) && has(x0.forEach.job) ||
      has(x0.compensate) && has(x0.compensate.job))))
  validations:
  - expression: authorizer.group('batch').resource('jobs').namespace(request.namespace).check('create').allowed()
    message: 'only someone who may create Jobs in this namespace may write a job action, jobDefaults or a workspace: ask for
      that right, or run a WorkflowTemplate that has the job'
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
  name: shape-of-workflowtriggers.latchwork.dev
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
      - workflowtriggers
  matchConditions:
  - name: breaks-a-rule
    expression: '!((!has(object.spec.after) || (has(object.spec.after.selector) || has(object.spec.after.templateName)) &&
      (!has(object.spec.after.selector) || (!has(object.spec.after.selector.matchExpressions) || object.spec.after.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0)))))) && (!has(object.spec.workflow)
      || (!has(object.spec.workflow.spec) || ((has(object.spec.workflow.spec.steps) ? 1 : 0) + (has(object.spec.workflow.spec.templateName)
      ? 1 : 0) == 1) && (has(object.spec.workflow.spec.steps) || !(has(object.spec.workflow.spec.inputs) || has(object.spec.workflow.spec.blocks)
      || has(object.spec.workflow.spec.worker) || has(object.spec.workflow.spec.retry) || has(object.spec.workflow.spec.jobDefaults)
      || has(object.spec.workflow.spec.workspace) || has(object.spec.workflow.spec.limits) || has(object.spec.workflow.spec.deadline)
      || has(object.spec.workflow.spec.finally) || has(object.spec.workflow.spec.compensateOnFailure))) && (!has(object.spec.workflow.spec.blocks)
      || object.spec.workflow.spec.blocks.all(x0, (!has(x0.steps) || x0.steps.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job)
      ? 1 : 0) + (has(x1.set) ? 1 : 0) + (has(x1.fail) ? 1 : 0) + (has(x1.compute) ? 1 : 0) + (has(x1.delay) ? 1 : 0) + (has(x1.parallel)
      ? 1 : 0) + (has(x1.block) ? 1 : 0) + (has(x1.repeat) ? 1 : 0) + (has(x1.forEach) ? 1 : 0) + (has(x1.startWorkflows)
      ? 1 : 0) + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow) ? 1 : 0) + (has(x1.waitForWorkflow) ? 1 : 0) + (has(x1.waitForWorkflows)
      ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0) + (has(x1.waitForWorkflowGroup) ? 1 : 0) + (has(x1.waitForAgentGroup) ? 1
      : 0) + (has(x1.waitForResource) ? 1 : 0) + (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision) ? 1 : 0) == 1)
      && (has(x1.handler) || has(x1.job) || !(has(x1.worker) || has(x1.args) || has(x1.keys) || has(x1.retry))) && (has(x1.handler)
      || has(x1.job) || !(has(x1.queueTimeout))) && (has(x1.block) || !(has(x1.input))) && (has(x1.handler) || has(x1.job)
      || has(x1.block) || !(has(x1.resultKey))) && (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler) ? 1 : 0) +
      (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) || !x2.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job)
      ? 1 : 0) + (has(x1.forEach.block) ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker)
      || has(x1.forEach.args) || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job)
      || !(has(x1.forEach.queueTimeout))) && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode)
      && x1.forEach.mode == ''Quorum'') == has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata)
      || (!has(x1.forEach.job.metadata.labels) || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.forEach.job.metadata.annotations) || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x1.waitForWorkflow) || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForWorkflows) || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x1.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode
      == ''Quorum'') == has(x1.waitForWorkflows.quorum)) && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size)
      && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since)) && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions)
      || x1.waitForWorkflows.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) &&
      size(x2.values) > 0)))))) && (!has(x1.waitForAgents) || ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x1.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode ==
      ''Quorum'') == has(x1.waitForAgents.quorum)) && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector)
      == has(x1.waitForAgents.since)) && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions)
      || x1.waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values)
      > 0)))))) && (!has(x1.waitForWorkflowGroup) || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode) && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum)))
      && (!has(x1.waitForAgentGroup) || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode) && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum)))
      && (!has(x1.waitForResource) || ((has(x1.waitForResource.name) ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name) ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'') == has(x1.waitForSignal.quorum))) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job) ? 1 : 0) == 1) && (!has(x1.compensate.job)
      || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels) || !x1.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations) || !x1.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))))) && (!has(object.spec.workflow.spec.jobDefaults) || (!has(object.spec.workflow.spec.jobDefaults.metadata)
      || (!has(object.spec.workflow.spec.jobDefaults.metadata.labels) || !object.spec.workflow.spec.jobDefaults.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.workflow.spec.jobDefaults.metadata.annotations) || !object.spec.workflow.spec.jobDefaults.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(object.spec.workflow.spec.finally) || object.spec.workflow.spec.finally.all(x0,
      ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute)
      ? 1 : 0) + (has(x0.delay) ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0)
      + (has(x0.forEach) ? 1 : 0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflow) ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0)
      + (has(x0.waitForWorkflowGroup) ? 1 : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) +
      (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision) ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker)
      || has(x0.args) || has(x0.keys) || has(x0.retry))) && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) &&
      (has(x0.block) || !(has(x0.input))) && (has(x0.handler) || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) &&
      (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job) ? 1 : 0) + (has(x0.forEach.block)
      ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker) || has(x0.forEach.args)
      || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.queueTimeout)))
      && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode) && x0.forEach.mode == ''Quorum'') ==
      has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata) || (!has(x0.forEach.job.metadata.labels)
      || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.forEach.job.metadata.annotations)
      || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(x0.waitForWorkflow)
      || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForWorkflows)
      || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom) ? 1 : 0) + (has(x0.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode == ''Quorum'') == has(x0.waitForWorkflows.quorum))
      && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size) && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since))
      && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions) || x0.waitForWorkflows.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForAgents) ||
      ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom) ? 1 : 0) + (has(x0.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode == ''Quorum'') == has(x0.waitForAgents.quorum))
      && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector) == has(x0.waitForAgents.since))
      && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions) || x0.waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForWorkflowGroup)
      || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode)
      && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum))) && (!has(x0.waitForAgentGroup)
      || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode)
      && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum))) && (!has(x0.waitForResource) || ((has(x0.waitForResource.name)
      ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name)
      ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) == 1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'')
      == has(x0.waitForSignal.quorum))) && (!has(x0.job) || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job)
      ? 1 : 0) == 1) && (!has(x0.compensate.job) || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels)
      || !x0.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations)
      || !x0.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))) && (!has(object.spec.workflow.spec.steps)
      || object.spec.workflow.spec.steps.all(x0, ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0)
      + (has(x0.fail) ? 1 : 0) + (has(x0.compute) ? 1 : 0) + (has(x0.delay) ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block)
      ? 1 : 0) + (has(x0.repeat) ? 1 : 0) + (has(x0.forEach) ? 1 : 0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents)
      ? 1 : 0) + (has(x0.runWorkflow) ? 1 : 0) + (has(x0.waitForWorkflow) ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) +
      (has(x0.waitForAgents) ? 1 : 0) + (has(x0.waitForWorkflowGroup) ? 1 : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource)
      ? 1 : 0) + (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision) ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job)
      || !(has(x0.worker) || has(x0.args) || has(x0.keys) || has(x0.retry))) && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout)))
      && (has(x0.block) || !(has(x0.input))) && (has(x0.handler) || has(x0.job) || has(x0.block) || !(has(x0.resultKey)))
      && (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job) ? 1 : 0) + (has(x0.forEach.block)
      ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker) || has(x0.forEach.args)
      || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.queueTimeout)))
      && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode) && x0.forEach.mode == ''Quorum'') ==
      has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata) || (!has(x0.forEach.job.metadata.labels)
      || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.forEach.job.metadata.annotations)
      || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(x0.waitForWorkflow)
      || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForWorkflows)
      || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom) ? 1 : 0) + (has(x0.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode == ''Quorum'') == has(x0.waitForWorkflows.quorum))
      && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size) && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since))
      && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions) || x0.waitForWorkflows.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForAgents) ||
      ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom) ? 1 : 0) + (has(x0.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode == ''Quorum'') == has(x0.waitForAgents.quorum))
      && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector) == has(x0.waitForAgents.since))
      && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions) || x0.waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0)))))) && (!has(x0.waitForWorkflowGroup)
      || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode)
      && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum))) && (!has(x0.waitForAgentGroup)
      || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode)
      && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum))) && (!has(x0.waitForResource) || ((has(x0.waitForResource.name)
      ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name)
      ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) == 1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'')
      == has(x0.waitForSignal.quorum))) && (!has(x0.job) || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job)
      ? 1 : 0) == 1) && (!has(x0.compensate.job) || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels)
      || !x0.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations)
      || !x0.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))))))'
  validations:
  - expression: 'false'
    messageExpression: '!((!has(object.spec.after) || (has(object.spec.after.selector) || has(object.spec.after.templateName))
      && (!has(object.spec.after.selector) || (!has(object.spec.after.selector.matchExpressions) || object.spec.after.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))))))) ? (!((has(object.spec.after.selector)
      || has(object.spec.after.templateName))) ? "spec.after: give selector, templateName or both" : (([object.spec.after.selector.matchExpressions.map(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))).indexOf(false)].map(i0, "spec.after.selector.matchExpressions["
      + string(i0) + "]: In and NotIn need values, and Exists and DoesNotExist take none")[0]))) : ((!(((has(object.spec.workflow.spec.steps)
      ? 1 : 0) + (has(object.spec.workflow.spec.templateName) ? 1 : 0) == 1)) ? "spec.workflow.spec: give exactly one of steps,
      templateName" : !((has(object.spec.workflow.spec.steps) || !(has(object.spec.workflow.spec.inputs) || has(object.spec.workflow.spec.blocks)
      || has(object.spec.workflow.spec.worker) || has(object.spec.workflow.spec.retry) || has(object.spec.workflow.spec.jobDefaults)
      || has(object.spec.workflow.spec.workspace) || has(object.spec.workflow.spec.limits) || has(object.spec.workflow.spec.deadline)
      || has(object.spec.workflow.spec.finally) || has(object.spec.workflow.spec.compensateOnFailure)))) ? "spec.workflow.spec:
      with templateName the whole definition comes from the template: give one or the other, never both" : !((!has(object.spec.workflow.spec.blocks)
      || object.spec.workflow.spec.blocks.all(x0, (!has(x0.steps) || x0.steps.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job)
      ? 1 : 0) + (has(x1.set) ? 1 : 0) + (has(x1.fail) ? 1 : 0) + (has(x1.compute) ? 1 : 0) + (has(x1.delay) ? 1 : 0) + (has(x1.parallel)
      ? 1 : 0) + (has(x1.block) ? 1 : 0) + (has(x1.repeat) ? 1 : 0) + (has(x1.forEach) ? 1 : 0) + (has(x1.startWorkflows)
      ? 1 : 0) + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow) ? 1 : 0) + (has(x1.waitForWorkflow) ? 1 : 0) + (has(x1.waitForWorkflows)
      ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0) + (has(x1.waitForWorkflowGroup) ? 1 : 0) + (has(x1.waitForAgentGroup) ? 1
      : 0) + (has(x1.waitForResource) ? 1 : 0) + (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision) ? 1 : 0) == 1)
      && (has(x1.handler) || has(x1.job) || !(has(x1.worker) || has(x1.args) || has(x1.keys) || has(x1.retry))) && (has(x1.handler)
      || has(x1.job) || !(has(x1.queueTimeout))) && (has(x1.block) || !(has(x1.input))) && (has(x1.handler) || has(x1.job)
      || has(x1.block) || !(has(x1.resultKey))) && (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler) ? 1 : 0) +
      (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) || !x2.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job)
      ? 1 : 0) + (has(x1.forEach.block) ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker)
      || has(x1.forEach.args) || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job)
      || !(has(x1.forEach.queueTimeout))) && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode)
      && x1.forEach.mode == ''Quorum'') == has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata)
      || (!has(x1.forEach.job.metadata.labels) || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.forEach.job.metadata.annotations) || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x1.waitForWorkflow) || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForWorkflows) || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x1.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode
      == ''Quorum'') == has(x1.waitForWorkflows.quorum)) && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size)
      && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since)) && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions)
      || x1.waitForWorkflows.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) &&
      size(x2.values) > 0)))))) && (!has(x1.waitForAgents) || ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x1.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode ==
      ''Quorum'') == has(x1.waitForAgents.quorum)) && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector)
      == has(x1.waitForAgents.since)) && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions)
      || x1.waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values)
      > 0)))))) && (!has(x1.waitForWorkflowGroup) || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode) && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum)))
      && (!has(x1.waitForAgentGroup) || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode) && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum)))
      && (!has(x1.waitForResource) || ((has(x1.waitForResource.name) ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name) ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'') == has(x1.waitForSignal.quorum))) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job) ? 1 : 0) == 1) && (!has(x1.compensate.job)
      || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels) || !x1.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations) || !x1.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))))))) ? ([object.spec.workflow.spec.blocks.map(x0, (!has(x0.steps) || x0.steps.all(x1,
      ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) + (has(x1.set) ? 1 : 0) + (has(x1.fail) ? 1 : 0) + (has(x1.compute)
      ? 1 : 0) + (has(x1.delay) ? 1 : 0) + (has(x1.parallel) ? 1 : 0) + (has(x1.block) ? 1 : 0) + (has(x1.repeat) ? 1 : 0)
      + (has(x1.forEach) ? 1 : 0) + (has(x1.startWorkflows) ? 1 : 0) + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow)
      ? 1 : 0) + (has(x1.waitForWorkflow) ? 1 : 0) + (has(x1.waitForWorkflows) ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0)
      + (has(x1.waitForWorkflowGroup) ? 1 : 0) + (has(x1.waitForAgentGroup) ? 1 : 0) + (has(x1.waitForResource) ? 1 : 0) +
      (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision) ? 1 : 0) == 1) && (has(x1.handler) || has(x1.job) || !(has(x1.worker)
      || has(x1.args) || has(x1.keys) || has(x1.retry))) && (has(x1.handler) || has(x1.job) || !(has(x1.queueTimeout))) &&
      (has(x1.block) || !(has(x1.input))) && (has(x1.handler) || has(x1.job) || has(x1.block) || !(has(x1.resultKey))) &&
      (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler) ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job)
      || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) || !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job) ? 1 : 0) + (has(x1.forEach.block)
      ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker) || has(x1.forEach.args)
      || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.queueTimeout)))
      && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode) && x1.forEach.mode == ''Quorum'') ==
      has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata) || (!has(x1.forEach.job.metadata.labels)
      || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.forEach.job.metadata.annotations)
      || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(x1.waitForWorkflow)
      || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(x1.waitForWorkflows)
      || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom) ? 1 : 0) + (has(x1.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode == ''Quorum'') == has(x1.waitForWorkflows.quorum))
      && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size) && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since))
      && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions) || x1.waitForWorkflows.selector.matchExpressions.all(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0)))))) && (!has(x1.waitForAgents) ||
      ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom) ? 1 : 0) + (has(x1.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode == ''Quorum'') == has(x1.waitForAgents.quorum))
      && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector) == has(x1.waitForAgents.since))
      && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions) || x1.waitForAgents.selector.matchExpressions.all(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0)))))) && (!has(x1.waitForWorkflowGroup)
      || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode)
      && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum))) && (!has(x1.waitForAgentGroup)
      || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode)
      && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum))) && (!has(x1.waitForResource) || ((has(x1.waitForResource.name)
      ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name)
      ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) == 1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'')
      == has(x1.waitForSignal.quorum))) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job)
      ? 1 : 0) == 1) && (!has(x1.compensate.job) || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels)
      || !x1.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations)
      || !x1.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))))).indexOf(false)].map(i0,
      ([object.spec.workflow.spec.blocks[i0].steps.map(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) + (has(x1.set)
      ? 1 : 0) + (has(x1.fail) ? 1 : 0) + (has(x1.compute) ? 1 : 0) + (has(x1.delay) ? 1 : 0) + (has(x1.parallel) ? 1 : 0)
      + (has(x1.block) ? 1 : 0) + (has(x1.repeat) ? 1 : 0) + (has(x1.forEach) ? 1 : 0) + (has(x1.startWorkflows) ? 1 : 0)
      + (has(x1.startAgents) ? 1 : 0) + (has(x1.runWorkflow) ? 1 : 0) + (has(x1.waitForWorkflow) ? 1 : 0) + (has(x1.waitForWorkflows)
      ? 1 : 0) + (has(x1.waitForAgents) ? 1 : 0) + (has(x1.waitForWorkflowGroup) ? 1 : 0) + (has(x1.waitForAgentGroup) ? 1
      : 0) + (has(x1.waitForResource) ? 1 : 0) + (has(x1.waitForSignal) ? 1 : 0) + (has(x1.waitForDecision) ? 1 : 0) == 1)
      && (has(x1.handler) || has(x1.job) || !(has(x1.worker) || has(x1.args) || has(x1.keys) || has(x1.retry))) && (has(x1.handler)
      || has(x1.job) || !(has(x1.queueTimeout))) && (has(x1.block) || !(has(x1.input))) && (has(x1.handler) || has(x1.job)
      || has(x1.block) || !(has(x1.resultKey))) && (!has(x1.parallel) || x1.parallel.all(x2, ((has(x2.handler) ? 1 : 0) +
      (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) || !x2.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x1.forEach) || ((has(x1.forEach.handler) ? 1 : 0) + (has(x1.forEach.job)
      ? 1 : 0) + (has(x1.forEach.block) ? 1 : 0) == 1) && (has(x1.forEach.handler) || has(x1.forEach.job) || !(has(x1.forEach.worker)
      || has(x1.forEach.args) || has(x1.forEach.keys) || has(x1.forEach.retry))) && (has(x1.forEach.handler) || has(x1.forEach.job)
      || !(has(x1.forEach.queueTimeout))) && (has(x1.forEach.block) || !(has(x1.forEach.input))) && ((has(x1.forEach.mode)
      && x1.forEach.mode == ''Quorum'') == has(x1.forEach.quorum)) && (!has(x1.forEach.job) || (!has(x1.forEach.job.metadata)
      || (!has(x1.forEach.job.metadata.labels) || !x1.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.forEach.job.metadata.annotations) || !x1.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x1.waitForWorkflow) || ((has(x1.waitForWorkflow.name) ? 1 : 0) + (has(x1.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForWorkflows) || ((has(x1.waitForWorkflows.names) ? 1 : 0) + (has(x1.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x1.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x1.waitForWorkflows.mode) && x1.waitForWorkflows.mode
      == ''Quorum'') == has(x1.waitForWorkflows.quorum)) && (has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.size)
      && has(x1.waitForWorkflows.selector) == has(x1.waitForWorkflows.since)) && (!has(x1.waitForWorkflows.selector) || (!has(x1.waitForWorkflows.selector.matchExpressions)
      || x1.waitForWorkflows.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) &&
      size(x2.values) > 0)))))) && (!has(x1.waitForAgents) || ((has(x1.waitForAgents.names) ? 1 : 0) + (has(x1.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x1.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x1.waitForAgents.mode) && x1.waitForAgents.mode ==
      ''Quorum'') == has(x1.waitForAgents.quorum)) && (has(x1.waitForAgents.selector) == has(x1.waitForAgents.size) && has(x1.waitForAgents.selector)
      == has(x1.waitForAgents.since)) && (!has(x1.waitForAgents.selector) || (!has(x1.waitForAgents.selector.matchExpressions)
      || x1.waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values)
      > 0)))))) && (!has(x1.waitForWorkflowGroup) || ((has(x1.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x1.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x1.waitForWorkflowGroup.mode) && x1.waitForWorkflowGroup.mode == ''Quorum'') == has(x1.waitForWorkflowGroup.quorum)))
      && (!has(x1.waitForAgentGroup) || ((has(x1.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x1.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x1.waitForAgentGroup.mode) && x1.waitForAgentGroup.mode == ''Quorum'') == has(x1.waitForAgentGroup.quorum)))
      && (!has(x1.waitForResource) || ((has(x1.waitForResource.name) ? 1 : 0) + (has(x1.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x1.waitForSignal) || ((has(x1.waitForSignal.name) ? 1 : 0) + (has(x1.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x1.waitForSignal.mode) && x1.waitForSignal.mode == ''Quorum'') == has(x1.waitForSignal.quorum))) && (!has(x1.job)
      || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x1.compensate) || ((has(x1.compensate.handler) ? 1 : 0) + (has(x1.compensate.job) ? 1 : 0) == 1) && (!has(x1.compensate.job)
      || (!has(x1.compensate.job.metadata) || (!has(x1.compensate.job.metadata.labels) || !x1.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.compensate.job.metadata.annotations) || !x1.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))).indexOf(false)].map(i1, !(((has(object.spec.workflow.spec.blocks[i0].steps[i1].handler)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].job) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].set)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].fail) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].compute)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].delay) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].parallel)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].block) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].repeat)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].startWorkflows)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].startAgents) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].runWorkflow)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflow) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForResource)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForDecision)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "]: a step needs exactly one
      kind: handler, job, set, fail, compute, delay, parallel, block, repeat, forEach, startWorkflows, startAgents, runWorkflow,
      waitForWorkflow, waitForWorkflows, waitForAgents, waitForWorkflowGroup, waitForAgentGroup, waitForResource, waitForSignal,
      waitForDecision" : !((has(object.spec.workflow.spec.blocks[i0].steps[i1].handler) || has(object.spec.workflow.spec.blocks[i0].steps[i1].job)
      || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].worker) || has(object.spec.workflow.spec.blocks[i0].steps[i1].args)
      || has(object.spec.workflow.spec.blocks[i0].steps[i1].keys) || has(object.spec.workflow.spec.blocks[i0].steps[i1].retry))))
      ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "]: worker, args, keys and retry belong to an
      action" : !((has(object.spec.workflow.spec.blocks[i0].steps[i1].handler) || has(object.spec.workflow.spec.blocks[i0].steps[i1].job)
      || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].queueTimeout)))) ? "spec.workflow.spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "]: queueTimeout belongs to an action" : !((has(object.spec.workflow.spec.blocks[i0].steps[i1].block)
      || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].input)))) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps["
      + string(i1) + "]: input belongs beside block, or inside runWorkflow or startWorkflows" : !((has(object.spec.workflow.spec.blocks[i0].steps[i1].handler)
      || has(object.spec.workflow.spec.blocks[i0].steps[i1].job) || has(object.spec.workflow.spec.blocks[i0].steps[i1].block)
      || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].resultKey)))) ? "spec.workflow.spec.blocks[" + string(i0) +
      "].steps[" + string(i1) + "]: a step of this kind has its resultKey inside it, if it has one" : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].parallel)
      || object.spec.workflow.spec.blocks[i0].steps[i1].parallel.all(x2, ((has(x2.handler) ? 1 : 0) + (has(x2.job) ? 1 : 0)
      == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) || !x2.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))) ? ([object.spec.workflow.spec.blocks[i0].steps[i1].parallel.map(x2, ((has(x2.handler)
      ? 1 : 0) + (has(x2.job) ? 1 : 0) == 1) && (!has(x2.job) || (!has(x2.job.metadata) || (!has(x2.job.metadata.labels) ||
      !x2.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x2.job.metadata.annotations) || !x2.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i2, !(((has(object.spec.workflow.spec.blocks[i0].steps[i1].parallel[i2].handler)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].parallel[i2].job) ? 1 : 0) == 1)) ? "spec.workflow.spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].parallel[" + string(i2) + "]: give exactly one of handler, job" : ((!((!has(object.spec.workflow.spec.blocks[i0].steps[i1].parallel[i2].job.metadata.labels)
      || !object.spec.workflow.spec.blocks[i0].steps[i1].parallel[i2].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].parallel[" + string(i2) + "].job.metadata:
      labels under latchwork.dev/ are the operator''s own" : "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1)
      + "].parallel[" + string(i2) + "].job.metadata: annotations under latchwork.dev/ are the operator''s own")))[0]) : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach)
      || ((has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.handler) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.block) ? 1 : 0) == 1) && (has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.handler)
      || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job) || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.worker)
      || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.args) || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.keys)
      || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.retry))) && (has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.handler)
      || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job) || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.queueTimeout)))
      && (has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.block) || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.input)))
      && ((has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.mode) && object.spec.workflow.spec.blocks[i0].steps[i1].forEach.mode
      == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.quorum)) && (!has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job)
      || (!has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job.metadata) || (!has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job.metadata.labels)
      || !object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job.metadata.annotations) || !object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) ? (!(((has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.handler)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.block)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach: give exactly one
      of handler, job, block" : !((has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.handler) || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job)
      || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.worker) || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.args)
      || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.keys) || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.retry))))
      ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach: worker, args, keys and retry belong
      to an action" : !((has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.handler) || has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job)
      || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.queueTimeout)))) ? "spec.workflow.spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].forEach: queueTimeout belongs to an action" : !((has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.block)
      || !(has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.input)))) ? "spec.workflow.spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].forEach: input belongs beside block, or inside runWorkflow or startWorkflows" : !(((has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.mode)
      && object.spec.workflow.spec.blocks[i0].steps[i1].forEach.mode == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.quorum)))
      ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach: mode Quorum needs quorum, and quorum
      needs mode Quorum" : ((!((!has(object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job.metadata.labels) || !object.spec.workflow.spec.blocks[i0].steps[i1].forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].forEach.job.metadata:
      labels under latchwork.dev/ are the operator''s own" : "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1)
      + "].forEach.job.metadata: annotations under latchwork.dev/ are the operator''s own"))) : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflow)
      || ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflow.name) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForWorkflow: give exactly
      one of name, nameFrom") : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows) || ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.mode) && object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.mode
      == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.quorum)) && (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.size) && has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.since)) && (!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      || (!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector.matchExpressions) || object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector.matchExpressions.all(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0))))))) ? (!(((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForWorkflows: give exactly
      one of names, namesFrom, selector" : !(((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.mode) &&
      object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.mode == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.quorum)))
      ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForWorkflows: mode Quorum needs quorum,
      and quorum needs mode Quorum" : !((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector) ==
      has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.size) && has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.since))) ? "spec.workflow.spec.blocks[" + string(i0)
      + "].steps[" + string(i1) + "].waitForWorkflows: selector needs both size and since, and they need selector" : (([object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflows.selector.matchExpressions.map(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0))).indexOf(false)].map(i2, "spec.workflow.spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].waitForWorkflows.selector.matchExpressions[" + string(i2) + "]: In and NotIn
      need values, and Exists and DoesNotExist take none")[0]))) : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents)
      || ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.names) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.namesFrom)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector) ? 1 : 0) <= 1) && ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.mode)
      && object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.mode == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.quorum))
      && (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector) == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.size)
      && has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector) == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.since))
      && (!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector) || (!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector.matchExpressions)
      || object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector.matchExpressions.all(x2, ((x2.operator in [''In'',
      ''NotIn'']) == (has(x2.values) && size(x2.values) > 0))))))) ? (!(((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector)
      ? 1 : 0) <= 1)) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForAgents: give at most
      one of names, namesFrom, selector" : !(((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.mode) && object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.mode
      == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.quorum))) ? "spec.workflow.spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].waitForAgents: mode Quorum needs quorum, and quorum needs mode Quorum" :
      !((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector) == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.size)
      && has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector) == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.since)))
      ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForAgents: selector needs both size and
      since, and they need selector" : (([object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgents.selector.matchExpressions.map(x2,
      ((x2.operator in [''In'', ''NotIn'']) == (has(x2.values) && size(x2.values) > 0))).indexOf(false)].map(i2, "spec.workflow.spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].waitForAgents.selector.matchExpressions[" + string(i2) + "]: In and NotIn
      need values, and Exists and DoesNotExist take none")[0]))) : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup)
      || ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup.mode) && object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup.mode
      == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup.quorum)))) ? (!(((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForWorkflowGroup.name) ? 1 : 0) == 1)) ? "spec.workflow.spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].waitForWorkflowGroup: give exactly one of groupKey, name" : "spec.workflow.spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs mode Quorum")
      : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup) || ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup.mode)
      && object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup.mode == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup.quorum))))
      ? (!(((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup.groupKey) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForAgentGroup.name)
      ? 1 : 0) <= 1)) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForAgentGroup: give at
      most one of groupKey, name" : "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForAgentGroup:
      mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForResource)
      || ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForResource.name) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForResource.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForResource: give exactly
      one of name, nameFrom") : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal) || ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal.names) ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal.mode)
      && object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal.mode == ''Quorum'') == has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal.quorum))))
      ? (!(((has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal.name) ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].waitForSignal.names)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForSignal: give exactly
      one of name, names" : "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].waitForSignal: mode Quorum
      needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.workflow.spec.blocks[i0].steps[i1].job) || (!has(object.spec.workflow.spec.blocks[i0].steps[i1].job.metadata)
      || (!has(object.spec.workflow.spec.blocks[i0].steps[i1].job.metadata.labels) || !object.spec.workflow.spec.blocks[i0].steps[i1].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.workflow.spec.blocks[i0].steps[i1].job.metadata.annotations)
      || !object.spec.workflow.spec.blocks[i0].steps[i1].job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      ? ((!((!has(object.spec.workflow.spec.blocks[i0].steps[i1].job.metadata.labels) || !object.spec.workflow.spec.blocks[i0].steps[i1].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].job.metadata:
      labels under latchwork.dev/ are the operator''s own" : "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1)
      + "].job.metadata: annotations under latchwork.dev/ are the operator''s own")) : (!(((has(object.spec.workflow.spec.blocks[i0].steps[i1].compensate.handler)
      ? 1 : 0) + (has(object.spec.workflow.spec.blocks[i0].steps[i1].compensate.job) ? 1 : 0) == 1)) ? "spec.workflow.spec.blocks["
      + string(i0) + "].steps[" + string(i1) + "].compensate: give exactly one of handler, job" : ((!((!has(object.spec.workflow.spec.blocks[i0].steps[i1].compensate.job.metadata.labels)
      || !object.spec.workflow.spec.blocks[i0].steps[i1].compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].compensate.job.metadata: labels under latchwork.dev/
      are the operator''s own" : "spec.workflow.spec.blocks[" + string(i0) + "].steps[" + string(i1) + "].compensate.job.metadata:
      annotations under latchwork.dev/ are the operator''s own"))))[0]))[0]) : !((!has(object.spec.workflow.spec.jobDefaults)
      || (!has(object.spec.workflow.spec.jobDefaults.metadata) || (!has(object.spec.workflow.spec.jobDefaults.metadata.labels)
      || !object.spec.workflow.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.workflow.spec.jobDefaults.metadata.annotations)
      || !object.spec.workflow.spec.jobDefaults.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) ?
      ((!((!has(object.spec.workflow.spec.jobDefaults.metadata.labels) || !object.spec.workflow.spec.jobDefaults.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.workflow.spec.jobDefaults.metadata: labels under latchwork.dev/ are the
      operator''s own" : "spec.workflow.spec.jobDefaults.metadata: annotations under latchwork.dev/ are the operator''s own"))
      : !((!has(object.spec.workflow.spec.finally) || object.spec.workflow.spec.finally.all(x0, ((has(x0.handler) ? 1 : 0)
      + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute) ? 1 : 0) + (has(x0.delay)
      ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0) + (has(x0.forEach) ? 1 :
      0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow) ? 1 : 0) + (has(x0.waitForWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0) + (has(x0.waitForWorkflowGroup) ? 1
      : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) + (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision)
      ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker) || has(x0.args) || has(x0.keys) || has(x0.retry)))
      && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) && (has(x0.block) || !(has(x0.input))) && (has(x0.handler)
      || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) && (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) ||
      !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job)
      ? 1 : 0) + (has(x0.forEach.block) ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker)
      || has(x0.forEach.args) || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job)
      || !(has(x0.forEach.queueTimeout))) && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode)
      && x0.forEach.mode == ''Quorum'') == has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata)
      || (!has(x0.forEach.job.metadata.labels) || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.forEach.job.metadata.annotations) || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x0.waitForWorkflow) || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForWorkflows) || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x0.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode
      == ''Quorum'') == has(x0.waitForWorkflows.quorum)) && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size)
      && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since)) && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions)
      || x0.waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) &&
      size(x1.values) > 0)))))) && (!has(x0.waitForAgents) || ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x0.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode ==
      ''Quorum'') == has(x0.waitForAgents.quorum)) && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector)
      == has(x0.waitForAgents.since)) && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions)
      || x0.waitForAgents.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values)
      > 0)))))) && (!has(x0.waitForWorkflowGroup) || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode) && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum)))
      && (!has(x0.waitForAgentGroup) || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode) && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum)))
      && (!has(x0.waitForResource) || ((has(x0.waitForResource.name) ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name) ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'') == has(x0.waitForSignal.quorum))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job) ? 1 : 0) == 1) && (!has(x0.compensate.job)
      || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels) || !x0.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations) || !x0.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))))) ? ([object.spec.workflow.spec.finally.map(x0, ((has(x0.handler) ? 1 : 0)
      + (has(x0.job) ? 1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute) ? 1 : 0) + (has(x0.delay)
      ? 1 : 0) + (has(x0.parallel) ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0) + (has(x0.forEach) ? 1 :
      0) + (has(x0.startWorkflows) ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow) ? 1 : 0) + (has(x0.waitForWorkflow)
      ? 1 : 0) + (has(x0.waitForWorkflows) ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0) + (has(x0.waitForWorkflowGroup) ? 1
      : 0) + (has(x0.waitForAgentGroup) ? 1 : 0) + (has(x0.waitForResource) ? 1 : 0) + (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision)
      ? 1 : 0) == 1) && (has(x0.handler) || has(x0.job) || !(has(x0.worker) || has(x0.args) || has(x0.keys) || has(x0.retry)))
      && (has(x0.handler) || has(x0.job) || !(has(x0.queueTimeout))) && (has(x0.block) || !(has(x0.input))) && (has(x0.handler)
      || has(x0.job) || has(x0.block) || !(has(x0.resultKey))) && (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler)
      ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) ||
      !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job)
      ? 1 : 0) + (has(x0.forEach.block) ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker)
      || has(x0.forEach.args) || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job)
      || !(has(x0.forEach.queueTimeout))) && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode)
      && x0.forEach.mode == ''Quorum'') == has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata)
      || (!has(x0.forEach.job.metadata.labels) || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.forEach.job.metadata.annotations) || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x0.waitForWorkflow) || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForWorkflows) || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x0.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode
      == ''Quorum'') == has(x0.waitForWorkflows.quorum)) && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size)
      && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since)) && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions)
      || x0.waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) &&
      size(x1.values) > 0)))))) && (!has(x0.waitForAgents) || ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x0.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode ==
      ''Quorum'') == has(x0.waitForAgents.quorum)) && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector)
      == has(x0.waitForAgents.since)) && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions)
      || x0.waitForAgents.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values)
      > 0)))))) && (!has(x0.waitForWorkflowGroup) || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode) && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum)))
      && (!has(x0.waitForAgentGroup) || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode) && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum)))
      && (!has(x0.waitForResource) || ((has(x0.waitForResource.name) ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name) ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'') == has(x0.waitForSignal.quorum))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job) ? 1 : 0) == 1) && (!has(x0.compensate.job)
      || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels) || !x0.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations) || !x0.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))).indexOf(false)].map(i0, !(((has(object.spec.workflow.spec.finally[i0].handler)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].job) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].set)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].fail) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].compute)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].delay) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].parallel)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].block) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].repeat)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].forEach) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].startWorkflows)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].startAgents) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].runWorkflow)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflow) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflows)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForAgents) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflowGroup)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForAgentGroup) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForResource)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForSignal) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForDecision)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.finally[" + string(i0) + "]: a step needs exactly one kind: handler, job, set,
      fail, compute, delay, parallel, block, repeat, forEach, startWorkflows, startAgents, runWorkflow, waitForWorkflow, waitForWorkflows,
      waitForAgents, waitForWorkflowGroup, waitForAgentGroup, waitForResource, waitForSignal, waitForDecision" : !((has(object.spec.workflow.spec.finally[i0].handler)
      || has(object.spec.workflow.spec.finally[i0].job) || !(has(object.spec.workflow.spec.finally[i0].worker) || has(object.spec.workflow.spec.finally[i0].args)
      || has(object.spec.workflow.spec.finally[i0].keys) || has(object.spec.workflow.spec.finally[i0].retry)))) ? "spec.workflow.spec.finally["
      + string(i0) + "]: worker, args, keys and retry belong to an action" : !((has(object.spec.workflow.spec.finally[i0].handler)
      || has(object.spec.workflow.spec.finally[i0].job) || !(has(object.spec.workflow.spec.finally[i0].queueTimeout)))) ?
      "spec.workflow.spec.finally[" + string(i0) + "]: queueTimeout belongs to an action" : !((has(object.spec.workflow.spec.finally[i0].block)
      || !(has(object.spec.workflow.spec.finally[i0].input)))) ? "spec.workflow.spec.finally[" + string(i0) + "]: input belongs
      beside block, or inside runWorkflow or startWorkflows" : !((has(object.spec.workflow.spec.finally[i0].handler) || has(object.spec.workflow.spec.finally[i0].job)
      || has(object.spec.workflow.spec.finally[i0].block) || !(has(object.spec.workflow.spec.finally[i0].resultKey)))) ? "spec.workflow.spec.finally["
      + string(i0) + "]: a step of this kind has its resultKey inside it, if it has one" : !((!has(object.spec.workflow.spec.finally[i0].parallel)
      || object.spec.workflow.spec.finally[i0].parallel.all(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) &&
      (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))))
      ? ([object.spec.workflow.spec.finally[i0].parallel.map(x1, ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1)
      && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i1,
      !(((has(object.spec.workflow.spec.finally[i0].parallel[i1].handler) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].parallel[i1].job)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.finally[" + string(i0) + "].parallel[" + string(i1) + "]: give exactly one of
      handler, job" : ((!((!has(object.spec.workflow.spec.finally[i0].parallel[i1].job.metadata.labels) || !object.spec.workflow.spec.finally[i0].parallel[i1].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.workflow.spec.finally[" + string(i0) + "].parallel[" + string(i1) + "].job.metadata:
      labels under latchwork.dev/ are the operator''s own" : "spec.workflow.spec.finally[" + string(i0) + "].parallel[" +
      string(i1) + "].job.metadata: annotations under latchwork.dev/ are the operator''s own")))[0]) : !((!has(object.spec.workflow.spec.finally[i0].forEach)
      || ((has(object.spec.workflow.spec.finally[i0].forEach.handler) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].forEach.job)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].forEach.block) ? 1 : 0) == 1) && (has(object.spec.workflow.spec.finally[i0].forEach.handler)
      || has(object.spec.workflow.spec.finally[i0].forEach.job) || !(has(object.spec.workflow.spec.finally[i0].forEach.worker)
      || has(object.spec.workflow.spec.finally[i0].forEach.args) || has(object.spec.workflow.spec.finally[i0].forEach.keys)
      || has(object.spec.workflow.spec.finally[i0].forEach.retry))) && (has(object.spec.workflow.spec.finally[i0].forEach.handler)
      || has(object.spec.workflow.spec.finally[i0].forEach.job) || !(has(object.spec.workflow.spec.finally[i0].forEach.queueTimeout)))
      && (has(object.spec.workflow.spec.finally[i0].forEach.block) || !(has(object.spec.workflow.spec.finally[i0].forEach.input)))
      && ((has(object.spec.workflow.spec.finally[i0].forEach.mode) && object.spec.workflow.spec.finally[i0].forEach.mode ==
      ''Quorum'') == has(object.spec.workflow.spec.finally[i0].forEach.quorum)) && (!has(object.spec.workflow.spec.finally[i0].forEach.job)
      || (!has(object.spec.workflow.spec.finally[i0].forEach.job.metadata) || (!has(object.spec.workflow.spec.finally[i0].forEach.job.metadata.labels)
      || !object.spec.workflow.spec.finally[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(object.spec.workflow.spec.finally[i0].forEach.job.metadata.annotations) || !object.spec.workflow.spec.finally[i0].forEach.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) ? (!(((has(object.spec.workflow.spec.finally[i0].forEach.handler) ? 1 : 0)
      + (has(object.spec.workflow.spec.finally[i0].forEach.job) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].forEach.block)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.finally[" + string(i0) + "].forEach: give exactly one of handler, job, block"
      : !((has(object.spec.workflow.spec.finally[i0].forEach.handler) || has(object.spec.workflow.spec.finally[i0].forEach.job)
      || !(has(object.spec.workflow.spec.finally[i0].forEach.worker) || has(object.spec.workflow.spec.finally[i0].forEach.args)
      || has(object.spec.workflow.spec.finally[i0].forEach.keys) || has(object.spec.workflow.spec.finally[i0].forEach.retry))))
      ? "spec.workflow.spec.finally[" + string(i0) + "].forEach: worker, args, keys and retry belong to an action" : !((has(object.spec.workflow.spec.finally[i0].forEach.handler)
      || has(object.spec.workflow.spec.finally[i0].forEach.job) || !(has(object.spec.workflow.spec.finally[i0].forEach.queueTimeout))))
      ? "spec.workflow.spec.finally[" + string(i0) + "].forEach: queueTimeout belongs to an action" : !((has(object.spec.workflow.spec.finally[i0].forEach.block)
      || !(has(object.spec.workflow.spec.finally[i0].forEach.input)))) ? "spec.workflow.spec.finally[" + string(i0) + "].forEach:
      input belongs beside block, or inside runWorkflow or startWorkflows" : !(((has(object.spec.workflow.spec.finally[i0].forEach.mode)
      && object.spec.workflow.spec.finally[i0].forEach.mode == ''Quorum'') == has(object.spec.workflow.spec.finally[i0].forEach.quorum)))
      ? "spec.workflow.spec.finally[" + string(i0) + "].forEach: mode Quorum needs quorum, and quorum needs mode Quorum" :
      ((!((!has(object.spec.workflow.spec.finally[i0].forEach.job.metadata.labels) || !object.spec.workflow.spec.finally[i0].forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.workflow.spec.finally[" + string(i0) + "].forEach.job.metadata: labels
      under latchwork.dev/ are the operator''s own" : "spec.workflow.spec.finally[" + string(i0) + "].forEach.job.metadata:
      annotations under latchwork.dev/ are the operator''s own"))) : !((!has(object.spec.workflow.spec.finally[i0].waitForWorkflow)
      || ((has(object.spec.workflow.spec.finally[i0].waitForWorkflow.name) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("spec.workflow.spec.finally[" + string(i0) + "].waitForWorkflow: give exactly one of name, nameFrom")
      : !((!has(object.spec.workflow.spec.finally[i0].waitForWorkflows) || ((has(object.spec.workflow.spec.finally[i0].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.finally[i0].waitForWorkflows.mode) && object.spec.workflow.spec.finally[i0].waitForWorkflows.mode
      == ''Quorum'') == has(object.spec.workflow.spec.finally[i0].waitForWorkflows.quorum)) && (has(object.spec.workflow.spec.finally[i0].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.finally[i0].waitForWorkflows.size) && has(object.spec.workflow.spec.finally[i0].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.finally[i0].waitForWorkflows.since)) && (!has(object.spec.workflow.spec.finally[i0].waitForWorkflows.selector)
      || (!has(object.spec.workflow.spec.finally[i0].waitForWorkflows.selector.matchExpressions) || object.spec.workflow.spec.finally[i0].waitForWorkflows.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.workflow.spec.finally[i0].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflows.selector)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.finally[" + string(i0) + "].waitForWorkflows: give exactly one of names, namesFrom,
      selector" : !(((has(object.spec.workflow.spec.finally[i0].waitForWorkflows.mode) && object.spec.workflow.spec.finally[i0].waitForWorkflows.mode
      == ''Quorum'') == has(object.spec.workflow.spec.finally[i0].waitForWorkflows.quorum))) ? "spec.workflow.spec.finally["
      + string(i0) + "].waitForWorkflows: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.workflow.spec.finally[i0].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.finally[i0].waitForWorkflows.size) && has(object.spec.workflow.spec.finally[i0].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.finally[i0].waitForWorkflows.since))) ? "spec.workflow.spec.finally[" + string(i0)
      + "].waitForWorkflows: selector needs both size and since, and they need selector" : (([object.spec.workflow.spec.finally[i0].waitForWorkflows.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.workflow.spec.finally["
      + string(i0) + "].waitForWorkflows.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.workflow.spec.finally[i0].waitForAgents) || ((has(object.spec.workflow.spec.finally[i0].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(object.spec.workflow.spec.finally[i0].waitForAgents.mode) && object.spec.workflow.spec.finally[i0].waitForAgents.mode
      == ''Quorum'') == has(object.spec.workflow.spec.finally[i0].waitForAgents.quorum)) && (has(object.spec.workflow.spec.finally[i0].waitForAgents.selector)
      == has(object.spec.workflow.spec.finally[i0].waitForAgents.size) && has(object.spec.workflow.spec.finally[i0].waitForAgents.selector)
      == has(object.spec.workflow.spec.finally[i0].waitForAgents.since)) && (!has(object.spec.workflow.spec.finally[i0].waitForAgents.selector)
      || (!has(object.spec.workflow.spec.finally[i0].waitForAgents.selector.matchExpressions) || object.spec.workflow.spec.finally[i0].waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.workflow.spec.finally[i0].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForAgents.selector)
      ? 1 : 0) <= 1)) ? "spec.workflow.spec.finally[" + string(i0) + "].waitForAgents: give at most one of names, namesFrom,
      selector" : !(((has(object.spec.workflow.spec.finally[i0].waitForAgents.mode) && object.spec.workflow.spec.finally[i0].waitForAgents.mode
      == ''Quorum'') == has(object.spec.workflow.spec.finally[i0].waitForAgents.quorum))) ? "spec.workflow.spec.finally["
      + string(i0) + "].waitForAgents: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.workflow.spec.finally[i0].waitForAgents.selector)
      == has(object.spec.workflow.spec.finally[i0].waitForAgents.size) && has(object.spec.workflow.spec.finally[i0].waitForAgents.selector)
      == has(object.spec.workflow.spec.finally[i0].waitForAgents.since))) ? "spec.workflow.spec.finally[" + string(i0) + "].waitForAgents:
      selector needs both size and since, and they need selector" : (([object.spec.workflow.spec.finally[i0].waitForAgents.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.workflow.spec.finally["
      + string(i0) + "].waitForAgents.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.workflow.spec.finally[i0].waitForWorkflowGroup) || ((has(object.spec.workflow.spec.finally[i0].waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.finally[i0].waitForWorkflowGroup.mode)
      && object.spec.workflow.spec.finally[i0].waitForWorkflowGroup.mode == ''Quorum'') == has(object.spec.workflow.spec.finally[i0].waitForWorkflowGroup.quorum))))
      ? (!(((has(object.spec.workflow.spec.finally[i0].waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForWorkflowGroup.name)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.finally[" + string(i0) + "].waitForWorkflowGroup: give exactly one of groupKey,
      name" : "spec.workflow.spec.finally[" + string(i0) + "].waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs
      mode Quorum") : !((!has(object.spec.workflow.spec.finally[i0].waitForAgentGroup) || ((has(object.spec.workflow.spec.finally[i0].waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(object.spec.workflow.spec.finally[i0].waitForAgentGroup.mode)
      && object.spec.workflow.spec.finally[i0].waitForAgentGroup.mode == ''Quorum'') == has(object.spec.workflow.spec.finally[i0].waitForAgentGroup.quorum))))
      ? (!(((has(object.spec.workflow.spec.finally[i0].waitForAgentGroup.groupKey) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForAgentGroup.name)
      ? 1 : 0) <= 1)) ? "spec.workflow.spec.finally[" + string(i0) + "].waitForAgentGroup: give at most one of groupKey, name"
      : "spec.workflow.spec.finally[" + string(i0) + "].waitForAgentGroup: mode Quorum needs quorum, and quorum needs mode
      Quorum") : !((!has(object.spec.workflow.spec.finally[i0].waitForResource) || ((has(object.spec.workflow.spec.finally[i0].waitForResource.name)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForResource.nameFrom) ? 1 : 0) == 1))) ? ("spec.workflow.spec.finally["
      + string(i0) + "].waitForResource: give exactly one of name, nameFrom") : !((!has(object.spec.workflow.spec.finally[i0].waitForSignal)
      || ((has(object.spec.workflow.spec.finally[i0].waitForSignal.name) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForSignal.names)
      ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.finally[i0].waitForSignal.mode) && object.spec.workflow.spec.finally[i0].waitForSignal.mode
      == ''Quorum'') == has(object.spec.workflow.spec.finally[i0].waitForSignal.quorum)))) ? (!(((has(object.spec.workflow.spec.finally[i0].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].waitForSignal.names) ? 1 : 0) == 1)) ? "spec.workflow.spec.finally["
      + string(i0) + "].waitForSignal: give exactly one of name, names" : "spec.workflow.spec.finally[" + string(i0) + "].waitForSignal:
      mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.workflow.spec.finally[i0].job) || (!has(object.spec.workflow.spec.finally[i0].job.metadata)
      || (!has(object.spec.workflow.spec.finally[i0].job.metadata.labels) || !object.spec.workflow.spec.finally[i0].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.workflow.spec.finally[i0].job.metadata.annotations) || !object.spec.workflow.spec.finally[i0].job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.workflow.spec.finally[i0].job.metadata.labels) || !object.spec.workflow.spec.finally[i0].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.workflow.spec.finally[" + string(i0) + "].job.metadata: labels under latchwork.dev/
      are the operator''s own" : "spec.workflow.spec.finally[" + string(i0) + "].job.metadata: annotations under latchwork.dev/
      are the operator''s own")) : (!(((has(object.spec.workflow.spec.finally[i0].compensate.handler) ? 1 : 0) + (has(object.spec.workflow.spec.finally[i0].compensate.job)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.finally[" + string(i0) + "].compensate: give exactly one of handler, job" : ((!((!has(object.spec.workflow.spec.finally[i0].compensate.job.metadata.labels)
      || !object.spec.workflow.spec.finally[i0].compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.workflow.spec.finally[" + string(i0) + "].compensate.job.metadata: labels under latchwork.dev/ are the operator''s
      own" : "spec.workflow.spec.finally[" + string(i0) + "].compensate.job.metadata: annotations under latchwork.dev/ are
      the operator''s own"))))[0]) : ([object.spec.workflow.spec.steps.map(x0, ((has(x0.handler) ? 1 : 0) + (has(x0.job) ?
      1 : 0) + (has(x0.set) ? 1 : 0) + (has(x0.fail) ? 1 : 0) + (has(x0.compute) ? 1 : 0) + (has(x0.delay) ? 1 : 0) + (has(x0.parallel)
      ? 1 : 0) + (has(x0.block) ? 1 : 0) + (has(x0.repeat) ? 1 : 0) + (has(x0.forEach) ? 1 : 0) + (has(x0.startWorkflows)
      ? 1 : 0) + (has(x0.startAgents) ? 1 : 0) + (has(x0.runWorkflow) ? 1 : 0) + (has(x0.waitForWorkflow) ? 1 : 0) + (has(x0.waitForWorkflows)
      ? 1 : 0) + (has(x0.waitForAgents) ? 1 : 0) + (has(x0.waitForWorkflowGroup) ? 1 : 0) + (has(x0.waitForAgentGroup) ? 1
      : 0) + (has(x0.waitForResource) ? 1 : 0) + (has(x0.waitForSignal) ? 1 : 0) + (has(x0.waitForDecision) ? 1 : 0) == 1)
      && (has(x0.handler) || has(x0.job) || !(has(x0.worker) || has(x0.args) || has(x0.keys) || has(x0.retry))) && (has(x0.handler)
      || has(x0.job) || !(has(x0.queueTimeout))) && (has(x0.block) || !(has(x0.input))) && (has(x0.handler) || has(x0.job)
      || has(x0.block) || !(has(x0.resultKey))) && (!has(x0.parallel) || x0.parallel.all(x1, ((has(x1.handler) ? 1 : 0) +
      (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels) || !x1.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) || !x1.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) && (!has(x0.forEach) || ((has(x0.forEach.handler) ? 1 : 0) + (has(x0.forEach.job)
      ? 1 : 0) + (has(x0.forEach.block) ? 1 : 0) == 1) && (has(x0.forEach.handler) || has(x0.forEach.job) || !(has(x0.forEach.worker)
      || has(x0.forEach.args) || has(x0.forEach.keys) || has(x0.forEach.retry))) && (has(x0.forEach.handler) || has(x0.forEach.job)
      || !(has(x0.forEach.queueTimeout))) && (has(x0.forEach.block) || !(has(x0.forEach.input))) && ((has(x0.forEach.mode)
      && x0.forEach.mode == ''Quorum'') == has(x0.forEach.quorum)) && (!has(x0.forEach.job) || (!has(x0.forEach.job.metadata)
      || (!has(x0.forEach.job.metadata.labels) || !x0.forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.forEach.job.metadata.annotations) || !x0.forEach.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(x0.waitForWorkflow) || ((has(x0.waitForWorkflow.name) ? 1 : 0) + (has(x0.waitForWorkflow.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForWorkflows) || ((has(x0.waitForWorkflows.names) ? 1 : 0) + (has(x0.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(x0.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(x0.waitForWorkflows.mode) && x0.waitForWorkflows.mode
      == ''Quorum'') == has(x0.waitForWorkflows.quorum)) && (has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.size)
      && has(x0.waitForWorkflows.selector) == has(x0.waitForWorkflows.since)) && (!has(x0.waitForWorkflows.selector) || (!has(x0.waitForWorkflows.selector.matchExpressions)
      || x0.waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) &&
      size(x1.values) > 0)))))) && (!has(x0.waitForAgents) || ((has(x0.waitForAgents.names) ? 1 : 0) + (has(x0.waitForAgents.namesFrom)
      ? 1 : 0) + (has(x0.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(x0.waitForAgents.mode) && x0.waitForAgents.mode ==
      ''Quorum'') == has(x0.waitForAgents.quorum)) && (has(x0.waitForAgents.selector) == has(x0.waitForAgents.size) && has(x0.waitForAgents.selector)
      == has(x0.waitForAgents.since)) && (!has(x0.waitForAgents.selector) || (!has(x0.waitForAgents.selector.matchExpressions)
      || x0.waitForAgents.selector.matchExpressions.all(x1, ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values)
      > 0)))))) && (!has(x0.waitForWorkflowGroup) || ((has(x0.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(x0.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(x0.waitForWorkflowGroup.mode) && x0.waitForWorkflowGroup.mode == ''Quorum'') == has(x0.waitForWorkflowGroup.quorum)))
      && (!has(x0.waitForAgentGroup) || ((has(x0.waitForAgentGroup.groupKey) ? 1 : 0) + (has(x0.waitForAgentGroup.name) ?
      1 : 0) <= 1) && ((has(x0.waitForAgentGroup.mode) && x0.waitForAgentGroup.mode == ''Quorum'') == has(x0.waitForAgentGroup.quorum)))
      && (!has(x0.waitForResource) || ((has(x0.waitForResource.name) ? 1 : 0) + (has(x0.waitForResource.nameFrom) ? 1 : 0)
      == 1)) && (!has(x0.waitForSignal) || ((has(x0.waitForSignal.name) ? 1 : 0) + (has(x0.waitForSignal.names) ? 1 : 0) ==
      1) && ((has(x0.waitForSignal.mode) && x0.waitForSignal.mode == ''Quorum'') == has(x0.waitForSignal.quorum))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))
      && (!has(x0.compensate) || ((has(x0.compensate.handler) ? 1 : 0) + (has(x0.compensate.job) ? 1 : 0) == 1) && (!has(x0.compensate.job)
      || (!has(x0.compensate.job.metadata) || (!has(x0.compensate.job.metadata.labels) || !x0.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(x0.compensate.job.metadata.annotations) || !x0.compensate.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))).indexOf(false)].map(i0, !(((has(object.spec.workflow.spec.steps[i0].handler)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].job) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].set) ?
      1 : 0) + (has(object.spec.workflow.spec.steps[i0].fail) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].compute)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].delay) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].parallel)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].block) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].repeat)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].forEach) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].startWorkflows)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].startAgents) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].runWorkflow)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflow) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflows)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForAgents) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflowGroup)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForAgentGroup) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForResource)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForSignal) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForDecision)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.steps[" + string(i0) + "]: a step needs exactly one kind: handler, job, set, fail,
      compute, delay, parallel, block, repeat, forEach, startWorkflows, startAgents, runWorkflow, waitForWorkflow, waitForWorkflows,
      waitForAgents, waitForWorkflowGroup, waitForAgentGroup, waitForResource, waitForSignal, waitForDecision" : !((has(object.spec.workflow.spec.steps[i0].handler)
      || has(object.spec.workflow.spec.steps[i0].job) || !(has(object.spec.workflow.spec.steps[i0].worker) || has(object.spec.workflow.spec.steps[i0].args)
      || has(object.spec.workflow.spec.steps[i0].keys) || has(object.spec.workflow.spec.steps[i0].retry)))) ? "spec.workflow.spec.steps["
      + string(i0) + "]: worker, args, keys and retry belong to an action" : !((has(object.spec.workflow.spec.steps[i0].handler)
      || has(object.spec.workflow.spec.steps[i0].job) || !(has(object.spec.workflow.spec.steps[i0].queueTimeout)))) ? "spec.workflow.spec.steps["
      + string(i0) + "]: queueTimeout belongs to an action" : !((has(object.spec.workflow.spec.steps[i0].block) || !(has(object.spec.workflow.spec.steps[i0].input))))
      ? "spec.workflow.spec.steps[" + string(i0) + "]: input belongs beside block, or inside runWorkflow or startWorkflows"
      : !((has(object.spec.workflow.spec.steps[i0].handler) || has(object.spec.workflow.spec.steps[i0].job) || has(object.spec.workflow.spec.steps[i0].block)
      || !(has(object.spec.workflow.spec.steps[i0].resultKey)))) ? "spec.workflow.spec.steps[" + string(i0) + "]: a step of
      this kind has its resultKey inside it, if it has one" : !((!has(object.spec.workflow.spec.steps[i0].parallel) || object.spec.workflow.spec.steps[i0].parallel.all(x1,
      ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels)
      || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) ||
      !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))) ? ([object.spec.workflow.spec.steps[i0].parallel.map(x1,
      ((has(x1.handler) ? 1 : 0) + (has(x1.job) ? 1 : 0) == 1) && (!has(x1.job) || (!has(x1.job.metadata) || (!has(x1.job.metadata.labels)
      || !x1.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x1.job.metadata.annotations) ||
      !x1.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i1, !(((has(object.spec.workflow.spec.steps[i0].parallel[i1].handler)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].parallel[i1].job) ? 1 : 0) == 1)) ? "spec.workflow.spec.steps["
      + string(i0) + "].parallel[" + string(i1) + "]: give exactly one of handler, job" : ((!((!has(object.spec.workflow.spec.steps[i0].parallel[i1].job.metadata.labels)
      || !object.spec.workflow.spec.steps[i0].parallel[i1].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.workflow.spec.steps[" + string(i0) + "].parallel[" + string(i1) + "].job.metadata: labels under latchwork.dev/
      are the operator''s own" : "spec.workflow.spec.steps[" + string(i0) + "].parallel[" + string(i1) + "].job.metadata:
      annotations under latchwork.dev/ are the operator''s own")))[0]) : !((!has(object.spec.workflow.spec.steps[i0].forEach)
      || ((has(object.spec.workflow.spec.steps[i0].forEach.handler) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].forEach.job)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].forEach.block) ? 1 : 0) == 1) && (has(object.spec.workflow.spec.steps[i0].forEach.handler)
      || has(object.spec.workflow.spec.steps[i0].forEach.job) || !(has(object.spec.workflow.spec.steps[i0].forEach.worker)
      || has(object.spec.workflow.spec.steps[i0].forEach.args) || has(object.spec.workflow.spec.steps[i0].forEach.keys) ||
      has(object.spec.workflow.spec.steps[i0].forEach.retry))) && (has(object.spec.workflow.spec.steps[i0].forEach.handler)
      || has(object.spec.workflow.spec.steps[i0].forEach.job) || !(has(object.spec.workflow.spec.steps[i0].forEach.queueTimeout)))
      && (has(object.spec.workflow.spec.steps[i0].forEach.block) || !(has(object.spec.workflow.spec.steps[i0].forEach.input)))
      && ((has(object.spec.workflow.spec.steps[i0].forEach.mode) && object.spec.workflow.spec.steps[i0].forEach.mode == ''Quorum'')
      == has(object.spec.workflow.spec.steps[i0].forEach.quorum)) && (!has(object.spec.workflow.spec.steps[i0].forEach.job)
      || (!has(object.spec.workflow.spec.steps[i0].forEach.job.metadata) || (!has(object.spec.workflow.spec.steps[i0].forEach.job.metadata.labels)
      || !object.spec.workflow.spec.steps[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(object.spec.workflow.spec.steps[i0].forEach.job.metadata.annotations) || !object.spec.workflow.spec.steps[i0].forEach.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))) ? (!(((has(object.spec.workflow.spec.steps[i0].forEach.handler) ? 1 : 0) +
      (has(object.spec.workflow.spec.steps[i0].forEach.job) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].forEach.block)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.steps[" + string(i0) + "].forEach: give exactly one of handler, job, block" :
      !((has(object.spec.workflow.spec.steps[i0].forEach.handler) || has(object.spec.workflow.spec.steps[i0].forEach.job)
      || !(has(object.spec.workflow.spec.steps[i0].forEach.worker) || has(object.spec.workflow.spec.steps[i0].forEach.args)
      || has(object.spec.workflow.spec.steps[i0].forEach.keys) || has(object.spec.workflow.spec.steps[i0].forEach.retry))))
      ? "spec.workflow.spec.steps[" + string(i0) + "].forEach: worker, args, keys and retry belong to an action" : !((has(object.spec.workflow.spec.steps[i0].forEach.handler)
      || has(object.spec.workflow.spec.steps[i0].forEach.job) || !(has(object.spec.workflow.spec.steps[i0].forEach.queueTimeout))))
      ? "spec.workflow.spec.steps[" + string(i0) + "].forEach: queueTimeout belongs to an action" : !((has(object.spec.workflow.spec.steps[i0].forEach.block)
      || !(has(object.spec.workflow.spec.steps[i0].forEach.input)))) ? "spec.workflow.spec.steps[" + string(i0) + "].forEach:
      input belongs beside block, or inside runWorkflow or startWorkflows" : !(((has(object.spec.workflow.spec.steps[i0].forEach.mode)
      && object.spec.workflow.spec.steps[i0].forEach.mode == ''Quorum'') == has(object.spec.workflow.spec.steps[i0].forEach.quorum)))
      ? "spec.workflow.spec.steps[" + string(i0) + "].forEach: mode Quorum needs quorum, and quorum needs mode Quorum" : ((!((!has(object.spec.workflow.spec.steps[i0].forEach.job.metadata.labels)
      || !object.spec.workflow.spec.steps[i0].forEach.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.workflow.spec.steps[" + string(i0) + "].forEach.job.metadata: labels under latchwork.dev/ are the operator''s
      own" : "spec.workflow.spec.steps[" + string(i0) + "].forEach.job.metadata: annotations under latchwork.dev/ are the
      operator''s own"))) : !((!has(object.spec.workflow.spec.steps[i0].waitForWorkflow) || ((has(object.spec.workflow.spec.steps[i0].waitForWorkflow.name)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflow.nameFrom) ? 1 : 0) == 1))) ? ("spec.workflow.spec.steps["
      + string(i0) + "].waitForWorkflow: give exactly one of name, nameFrom") : !((!has(object.spec.workflow.spec.steps[i0].waitForWorkflows)
      || ((has(object.spec.workflow.spec.steps[i0].waitForWorkflows.names) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.steps[i0].waitForWorkflows.mode)
      && object.spec.workflow.spec.steps[i0].waitForWorkflows.mode == ''Quorum'') == has(object.spec.workflow.spec.steps[i0].waitForWorkflows.quorum))
      && (has(object.spec.workflow.spec.steps[i0].waitForWorkflows.selector) == has(object.spec.workflow.spec.steps[i0].waitForWorkflows.size)
      && has(object.spec.workflow.spec.steps[i0].waitForWorkflows.selector) == has(object.spec.workflow.spec.steps[i0].waitForWorkflows.since))
      && (!has(object.spec.workflow.spec.steps[i0].waitForWorkflows.selector) || (!has(object.spec.workflow.spec.steps[i0].waitForWorkflows.selector.matchExpressions)
      || object.spec.workflow.spec.steps[i0].waitForWorkflows.selector.matchExpressions.all(x1, ((x1.operator in [''In'',
      ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.workflow.spec.steps[i0].waitForWorkflows.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflows.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflows.selector)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.steps[" + string(i0) + "].waitForWorkflows: give exactly one of names, namesFrom,
      selector" : !(((has(object.spec.workflow.spec.steps[i0].waitForWorkflows.mode) && object.spec.workflow.spec.steps[i0].waitForWorkflows.mode
      == ''Quorum'') == has(object.spec.workflow.spec.steps[i0].waitForWorkflows.quorum))) ? "spec.workflow.spec.steps[" +
      string(i0) + "].waitForWorkflows: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.workflow.spec.steps[i0].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.steps[i0].waitForWorkflows.size) && has(object.spec.workflow.spec.steps[i0].waitForWorkflows.selector)
      == has(object.spec.workflow.spec.steps[i0].waitForWorkflows.since))) ? "spec.workflow.spec.steps[" + string(i0) + "].waitForWorkflows:
      selector needs both size and since, and they need selector" : (([object.spec.workflow.spec.steps[i0].waitForWorkflows.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.workflow.spec.steps["
      + string(i0) + "].waitForWorkflows.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.workflow.spec.steps[i0].waitForAgents) || ((has(object.spec.workflow.spec.steps[i0].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(object.spec.workflow.spec.steps[i0].waitForAgents.mode) && object.spec.workflow.spec.steps[i0].waitForAgents.mode
      == ''Quorum'') == has(object.spec.workflow.spec.steps[i0].waitForAgents.quorum)) && (has(object.spec.workflow.spec.steps[i0].waitForAgents.selector)
      == has(object.spec.workflow.spec.steps[i0].waitForAgents.size) && has(object.spec.workflow.spec.steps[i0].waitForAgents.selector)
      == has(object.spec.workflow.spec.steps[i0].waitForAgents.since)) && (!has(object.spec.workflow.spec.steps[i0].waitForAgents.selector)
      || (!has(object.spec.workflow.spec.steps[i0].waitForAgents.selector.matchExpressions) || object.spec.workflow.spec.steps[i0].waitForAgents.selector.matchExpressions.all(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))))))) ? (!(((has(object.spec.workflow.spec.steps[i0].waitForAgents.names)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForAgents.namesFrom) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForAgents.selector)
      ? 1 : 0) <= 1)) ? "spec.workflow.spec.steps[" + string(i0) + "].waitForAgents: give at most one of names, namesFrom,
      selector" : !(((has(object.spec.workflow.spec.steps[i0].waitForAgents.mode) && object.spec.workflow.spec.steps[i0].waitForAgents.mode
      == ''Quorum'') == has(object.spec.workflow.spec.steps[i0].waitForAgents.quorum))) ? "spec.workflow.spec.steps[" + string(i0)
      + "].waitForAgents: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(object.spec.workflow.spec.steps[i0].waitForAgents.selector)
      == has(object.spec.workflow.spec.steps[i0].waitForAgents.size) && has(object.spec.workflow.spec.steps[i0].waitForAgents.selector)
      == has(object.spec.workflow.spec.steps[i0].waitForAgents.since))) ? "spec.workflow.spec.steps[" + string(i0) + "].waitForAgents:
      selector needs both size and since, and they need selector" : (([object.spec.workflow.spec.steps[i0].waitForAgents.selector.matchExpressions.map(x1,
      ((x1.operator in [''In'', ''NotIn'']) == (has(x1.values) && size(x1.values) > 0))).indexOf(false)].map(i1, "spec.workflow.spec.steps["
      + string(i0) + "].waitForAgents.selector.matchExpressions[" + string(i1) + "]: In and NotIn need values, and Exists
      and DoesNotExist take none")[0]))) : !((!has(object.spec.workflow.spec.steps[i0].waitForWorkflowGroup) || ((has(object.spec.workflow.spec.steps[i0].waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.steps[i0].waitForWorkflowGroup.mode)
      && object.spec.workflow.spec.steps[i0].waitForWorkflowGroup.mode == ''Quorum'') == has(object.spec.workflow.spec.steps[i0].waitForWorkflowGroup.quorum))))
      ? (!(((has(object.spec.workflow.spec.steps[i0].waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForWorkflowGroup.name)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.steps[" + string(i0) + "].waitForWorkflowGroup: give exactly one of groupKey,
      name" : "spec.workflow.spec.steps[" + string(i0) + "].waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs
      mode Quorum") : !((!has(object.spec.workflow.spec.steps[i0].waitForAgentGroup) || ((has(object.spec.workflow.spec.steps[i0].waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(object.spec.workflow.spec.steps[i0].waitForAgentGroup.mode)
      && object.spec.workflow.spec.steps[i0].waitForAgentGroup.mode == ''Quorum'') == has(object.spec.workflow.spec.steps[i0].waitForAgentGroup.quorum))))
      ? (!(((has(object.spec.workflow.spec.steps[i0].waitForAgentGroup.groupKey) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForAgentGroup.name)
      ? 1 : 0) <= 1)) ? "spec.workflow.spec.steps[" + string(i0) + "].waitForAgentGroup: give at most one of groupKey, name"
      : "spec.workflow.spec.steps[" + string(i0) + "].waitForAgentGroup: mode Quorum needs quorum, and quorum needs mode Quorum")
      : !((!has(object.spec.workflow.spec.steps[i0].waitForResource) || ((has(object.spec.workflow.spec.steps[i0].waitForResource.name)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForResource.nameFrom) ? 1 : 0) == 1))) ? ("spec.workflow.spec.steps["
      + string(i0) + "].waitForResource: give exactly one of name, nameFrom") : !((!has(object.spec.workflow.spec.steps[i0].waitForSignal)
      || ((has(object.spec.workflow.spec.steps[i0].waitForSignal.name) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForSignal.names)
      ? 1 : 0) == 1) && ((has(object.spec.workflow.spec.steps[i0].waitForSignal.mode) && object.spec.workflow.spec.steps[i0].waitForSignal.mode
      == ''Quorum'') == has(object.spec.workflow.spec.steps[i0].waitForSignal.quorum)))) ? (!(((has(object.spec.workflow.spec.steps[i0].waitForSignal.name)
      ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].waitForSignal.names) ? 1 : 0) == 1)) ? "spec.workflow.spec.steps["
      + string(i0) + "].waitForSignal: give exactly one of name, names" : "spec.workflow.spec.steps[" + string(i0) + "].waitForSignal:
      mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(object.spec.workflow.spec.steps[i0].job) || (!has(object.spec.workflow.spec.steps[i0].job.metadata)
      || (!has(object.spec.workflow.spec.steps[i0].job.metadata.labels) || !object.spec.workflow.spec.steps[i0].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.workflow.spec.steps[i0].job.metadata.annotations) || !object.spec.workflow.spec.steps[i0].job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.workflow.spec.steps[i0].job.metadata.labels) || !object.spec.workflow.spec.steps[i0].job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.workflow.spec.steps[" + string(i0) + "].job.metadata: labels under latchwork.dev/
      are the operator''s own" : "spec.workflow.spec.steps[" + string(i0) + "].job.metadata: annotations under latchwork.dev/
      are the operator''s own")) : (!(((has(object.spec.workflow.spec.steps[i0].compensate.handler) ? 1 : 0) + (has(object.spec.workflow.spec.steps[i0].compensate.job)
      ? 1 : 0) == 1)) ? "spec.workflow.spec.steps[" + string(i0) + "].compensate: give exactly one of handler, job" : ((!((!has(object.spec.workflow.spec.steps[i0].compensate.job.metadata.labels)
      || !object.spec.workflow.spec.steps[i0].compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "spec.workflow.spec.steps[" + string(i0) + "].compensate.job.metadata: labels under latchwork.dev/ are the operator''s
      own" : "spec.workflow.spec.steps[" + string(i0) + "].compensate.job.metadata: annotations under latchwork.dev/ are the
      operator''s own"))))[0])))'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: shape-of-workflowtriggers.latchwork.dev
spec:
  policyName: shape-of-workflowtriggers.latchwork.dev
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: jobs-in-workflowtriggers.latchwork.dev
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
      - workflowtriggers
  matchConditions:
  - name: writes-the-definition
    expression: oldObject == null || object.spec[?'workflow'] != oldObject.spec[?'workflow']
  - name: has-a-job
    expression: has(object.spec.workflow) && has(object.spec.workflow.spec) && (has(object.spec.workflow.spec.blocks) && object.spec.workflow.spec.blocks.exists(x0,
      has(x0.steps) && x0.steps.exists(x1, (has(x1.job) || has(x1.parallel) && x1.parallel.exists(x2, has(x2.job)) || has(x1.forEach)
      && has(x1.forEach.job) || has(x1.compensate) && has(x1.compensate.job)))) || has(object.spec.workflow.spec.jobDefaults)
      && true || has(object.spec.workflow.spec.workspace) && true || has(object.spec.workflow.spec.finally) && object.spec.workflow.spec.finally.exists(x0,
      (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1, has(x1.job)) || has(x0.forEach) && has(x0.forEach.job) ||
      has(x0.compensate) && has(x0.compensate.job))) || has(object.spec.workflow.spec.steps) && object.spec.workflow.spec.steps.exists(x0,
      (has(x0.job) || has(x0.parallel) && x0.parallel.exists(x1, has(x1.job)) || has(x0.forEach) && has(x0.forEach.job) ||
      has(x0.compensate) && has(x0.compensate.job))))
  validations:
  - expression: authorizer.group('batch').resource('jobs').namespace(request.namespace).check('create').allowed()
    message: 'only someone who may create Jobs in this namespace may write a job action, jobDefaults or a workspace: ask for
      that right, or run a WorkflowTemplate that has the job'
    reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: jobs-in-workflowtriggers.latchwork.dev
spec:
  policyName: jobs-in-workflowtriggers.latchwork.dev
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
