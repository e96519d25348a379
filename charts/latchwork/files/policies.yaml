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
    expression: '!(((has(object.spec.steps) ? 1 : 0) + (has(object.spec.templateName) ? 1 : 0) == 1 || has(object.spec.forkFrom)
      && !has(object.spec.steps)) && (has(object.spec.steps) || has(object.spec.templateName) || !(has(object.spec.inputs)
      || has(object.spec.blocks) || has(object.spec.worker) || has(object.spec.retry) || has(object.spec.jobDefaults) || has(object.spec.workspace)
      || has(object.spec.limits) || has(object.spec.queue) || has(object.spec.deadline) || has(object.spec.finally) || has(object.spec.compensateOnFailure)))
      && (has(object.spec.steps) || !(has(object.spec.inputs) || has(object.spec.blocks) || has(object.spec.worker) || has(object.spec.retry)
      || has(object.spec.jobDefaults) || has(object.spec.workspace) || has(object.spec.limits) || has(object.spec.queue) ||
      has(object.spec.deadline) || has(object.spec.finally) || has(object.spec.compensateOnFailure))) && (!has(object.spec.budget)
      || object.spec.budget.all(unit, unit.matches(''^[A-Za-z][A-Za-z0-9_.-]{0,62}$''))) && (!has(object.spec.jobDefaults)
      || (!has(object.spec.jobDefaults.metadata) || (!has(object.spec.jobDefaults.metadata.labels) || !object.spec.jobDefaults.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(object.spec.jobDefaults.metadata.annotations) || !object.spec.jobDefaults.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && ([dyn(has(object.spec.steps) ? dyn(object.spec.steps) : []), dyn(has(object.spec.finally)
      ? dyn(object.spec.finally) : [])] + dyn(has(object.spec.blocks) ? dyn(object.spec.blocks) : []).map(block, dyn(block.?steps.orValue([])))).all(steps,
      steps.all(step, ((has(step.handler) ? 1 : 0) + (has(step.job) ? 1 : 0) + (has(step.function) ? 1 : 0) + (has(step.set)
      ? 1 : 0) + (has(step.fail) ? 1 : 0) + (has(step.compute) ? 1 : 0) + (has(step.delay) ? 1 : 0) + (has(step.parallel)
      ? 1 : 0) + (has(step.block) ? 1 : 0) + (has(step.repeat) ? 1 : 0) + (has(step.forEach) ? 1 : 0) + (has(step.startWorkflows)
      ? 1 : 0) + (has(step.startAgents) ? 1 : 0) + (has(step.runWorkflow) ? 1 : 0) + (has(step.waitForWorkflow) ? 1 : 0) +
      (has(step.waitForWorkflows) ? 1 : 0) + (has(step.waitForAgents) ? 1 : 0) + (has(step.waitForWorkflowGroup) ? 1 : 0)
      + (has(step.waitForAgentGroup) ? 1 : 0) + (has(step.waitForResource) ? 1 : 0) + (has(step.waitForSignal) ? 1 : 0) +
      (has(step.waitForDecision) ? 1 : 0) == 1) && (has(step.handler) || has(step.job) || has(step.function) || !(has(step.worker)
      || has(step.args) || has(step.keys))) && (has(step.handler) || has(step.job) || !(has(step.retry))) && (has(step.handler)
      || has(step.job) || !(has(step.queue) || has(step.queueTimeout))) && (has(step.handler) || !(has(step.heartbeatTimeout)))
      && (has(step.block) || !(has(step.input))) && (has(step.handler) || has(step.job) || has(step.function) || has(step.block)
      || !(has(step.resultKey))) && (!has(step.waitForWorkflow) || ((has(step.waitForWorkflow.name) ? 1 : 0) + (has(step.waitForWorkflow.nameFrom)
      ? 1 : 0) == 1)) && (!has(step.waitForResource) || ((has(step.waitForResource.name) ? 1 : 0) + (has(step.waitForResource.nameFrom)
      ? 1 : 0) == 1)) && (!has(step.waitForSignal) || ((has(step.waitForSignal.name) ? 1 : 0) + (has(step.waitForSignal.names)
      ? 1 : 0) == 1) && ((has(step.waitForSignal.mode) && step.waitForSignal.mode == ''Quorum'') == has(step.waitForSignal.quorum)))
      && (!has(step.waitForAgentGroup) || ((has(step.waitForAgentGroup.groupKey) ? 1 : 0) + (has(step.waitForAgentGroup.name)
      ? 1 : 0) <= 1) && ((has(step.waitForAgentGroup.mode) && step.waitForAgentGroup.mode == ''Quorum'') == has(step.waitForAgentGroup.quorum)))
      && (!has(step.waitForWorkflowGroup) || ((has(step.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(step.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(step.waitForWorkflowGroup.mode) && step.waitForWorkflowGroup.mode == ''Quorum'') == has(step.waitForWorkflowGroup.quorum)))
      && (!has(step.job) || (!has(step.job.metadata) || (!has(step.job.metadata.labels) || !step.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(step.job.metadata.annotations) || !step.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(step.parallel) || step.parallel.all(x0, ((has(x0.handler) ? 1 : 0) +
      (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job) || (!has(x0.job.metadata)
      || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations)
      || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))) && (!has(step.compensate) || ((has(step.compensate.handler)
      ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1) && (has(step.compensate.handler) || !(has(step.compensate.heartbeatTimeout)))
      && (!has(step.compensate.job) || (!has(step.compensate.job.metadata) || (!has(step.compensate.job.metadata.labels) ||
      !step.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(step.compensate.job.metadata.annotations)
      || !step.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(step.waitForAgents)
      || ((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 : 0) + (has(step.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(step.waitForAgents.mode) && step.waitForAgents.mode == ''Quorum'') == has(step.waitForAgents.quorum))
      && (has(step.waitForAgents.selector) == has(step.waitForAgents.size) && has(step.waitForAgents.selector) == has(step.waitForAgents.since))
      && (!has(step.waitForAgents.selector) || (!has(step.waitForAgents.selector.matchExpressions) || step.waitForAgents.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0)))))) && (!has(step.waitForWorkflows)
      || ((has(step.waitForWorkflows.names) ? 1 : 0) + (has(step.waitForWorkflows.namesFrom) ? 1 : 0) + (has(step.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(step.waitForWorkflows.mode) && step.waitForWorkflows.mode == ''Quorum'') == has(step.waitForWorkflows.quorum))
      && (has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size) && has(step.waitForWorkflows.selector) ==
      has(step.waitForWorkflows.since)) && (!has(step.waitForWorkflows.selector) || (!has(step.waitForWorkflows.selector.matchExpressions)
      || step.waitForWorkflows.selector.matchExpressions.all(x0, ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values)
      && size(x0.values) > 0)))))) && (!has(step.forEach) || ((has(step.forEach.handler) ? 1 : 0) + (has(step.forEach.job)
      ? 1 : 0) + (has(step.forEach.block) ? 1 : 0) == 1) && (has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.worker)
      || has(step.forEach.args) || has(step.forEach.keys))) && (has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.retry)))
      && (has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.queue) || has(step.forEach.queueTimeout)))
      && (has(step.forEach.handler) || !(has(step.forEach.heartbeatTimeout))) && (has(step.forEach.block) || !(has(step.forEach.input)))
      && ((has(step.forEach.mode) && step.forEach.mode == ''Quorum'') == has(step.forEach.quorum)) && (!has(step.forEach.job)
      || (!has(step.forEach.job.metadata) || (!has(step.forEach.job.metadata.labels) || !step.forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(step.forEach.job.metadata.annotations) || !step.forEach.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))))'
  validations:
  - expression: 'false'
    messageExpression: '!(((has(object.spec.steps) ? 1 : 0) + (has(object.spec.templateName) ? 1 : 0) == 1 || has(object.spec.forkFrom)
      && !has(object.spec.steps))) ? "spec: give exactly one of steps, templateName" : !((has(object.spec.steps) || has(object.spec.templateName)
      || !(has(object.spec.inputs) || has(object.spec.blocks) || has(object.spec.worker) || has(object.spec.retry) || has(object.spec.jobDefaults)
      || has(object.spec.workspace) || has(object.spec.limits) || has(object.spec.queue) || has(object.spec.deadline) || has(object.spec.finally)
      || has(object.spec.compensateOnFailure)))) ? "spec: a fork without steps has the whole definition of its original: give
      steps too, or no part of a definition" : !((has(object.spec.steps) || !(has(object.spec.inputs) || has(object.spec.blocks)
      || has(object.spec.worker) || has(object.spec.retry) || has(object.spec.jobDefaults) || has(object.spec.workspace) ||
      has(object.spec.limits) || has(object.spec.queue) || has(object.spec.deadline) || has(object.spec.finally) || has(object.spec.compensateOnFailure))))
      ? "spec: with templateName the whole definition comes from the template: give one or the other, never both" : !((!has(object.spec.budget)
      || object.spec.budget.all(unit, unit.matches(''^[A-Za-z][A-Za-z0-9_.-]{0,62}$'')))) ? "spec: in budget, a unit is a
      letter and up to 62 more letters, digits, ''_'', ''.'' or ''-''" : !((!has(object.spec.jobDefaults) || (!has(object.spec.jobDefaults.metadata)
      || (!has(object.spec.jobDefaults.metadata.labels) || !object.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(object.spec.jobDefaults.metadata.annotations) || !object.spec.jobDefaults.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.jobDefaults.metadata.labels) || !object.spec.jobDefaults.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.jobDefaults.metadata: labels under latchwork.dev/ are the operator''s
      own" : "spec.jobDefaults.metadata: annotations under latchwork.dev/ are the operator''s own")) : [([dyn(has(object.spec.steps)
      ? dyn(object.spec.steps) : []), dyn(has(object.spec.finally) ? dyn(object.spec.finally) : [])] + dyn(has(object.spec.blocks)
      ? dyn(object.spec.blocks) : []).map(block, dyn(block.?steps.orValue([])))).map(steps, steps.map(step, ((has(step.handler)
      ? 1 : 0) + (has(step.job) ? 1 : 0) + (has(step.function) ? 1 : 0) + (has(step.set) ? 1 : 0) + (has(step.fail) ? 1 :
      0) + (has(step.compute) ? 1 : 0) + (has(step.delay) ? 1 : 0) + (has(step.parallel) ? 1 : 0) + (has(step.block) ? 1 :
      0) + (has(step.repeat) ? 1 : 0) + (has(step.forEach) ? 1 : 0) + (has(step.startWorkflows) ? 1 : 0) + (has(step.startAgents)
      ? 1 : 0) + (has(step.runWorkflow) ? 1 : 0) + (has(step.waitForWorkflow) ? 1 : 0) + (has(step.waitForWorkflows) ? 1 :
      0) + (has(step.waitForAgents) ? 1 : 0) + (has(step.waitForWorkflowGroup) ? 1 : 0) + (has(step.waitForAgentGroup) ? 1
      : 0) + (has(step.waitForResource) ? 1 : 0) + (has(step.waitForSignal) ? 1 : 0) + (has(step.waitForDecision) ? 1 : 0)
      == 1) && (has(step.handler) || has(step.job) || has(step.function) || !(has(step.worker) || has(step.args) || has(step.keys)))
      && (has(step.handler) || has(step.job) || !(has(step.retry))) && (has(step.handler) || has(step.job) || !(has(step.queue)
      || has(step.queueTimeout))) && (has(step.handler) || !(has(step.heartbeatTimeout))) && (has(step.block) || !(has(step.input)))
      && (has(step.handler) || has(step.job) || has(step.function) || has(step.block) || !(has(step.resultKey))) && (!has(step.waitForWorkflow)
      || ((has(step.waitForWorkflow.name) ? 1 : 0) + (has(step.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(step.waitForResource)
      || ((has(step.waitForResource.name) ? 1 : 0) + (has(step.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(step.waitForSignal)
      || ((has(step.waitForSignal.name) ? 1 : 0) + (has(step.waitForSignal.names) ? 1 : 0) == 1) && ((has(step.waitForSignal.mode)
      && step.waitForSignal.mode == ''Quorum'') == has(step.waitForSignal.quorum))) && (!has(step.waitForAgentGroup) || ((has(step.waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(step.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(step.waitForAgentGroup.mode) && step.waitForAgentGroup.mode
      == ''Quorum'') == has(step.waitForAgentGroup.quorum))) && (!has(step.waitForWorkflowGroup) || ((has(step.waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(step.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(step.waitForWorkflowGroup.mode) && step.waitForWorkflowGroup.mode
      == ''Quorum'') == has(step.waitForWorkflowGroup.quorum))) && (!has(step.job) || (!has(step.job.metadata) || (!has(step.job.metadata.labels)
      || !step.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(step.job.metadata.annotations)
      || !step.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))) && (!has(step.parallel) || step.parallel.all(x0,
      ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(step.compensate) || ((has(step.compensate.handler) ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1) && (has(step.compensate.handler)
      || !(has(step.compensate.heartbeatTimeout))) && (!has(step.compensate.job) || (!has(step.compensate.job.metadata) ||
      (!has(step.compensate.job.metadata.labels) || !step.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(step.compensate.job.metadata.annotations) || !step.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(step.waitForAgents) || ((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 :
      0) + (has(step.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(step.waitForAgents.mode) && step.waitForAgents.mode ==
      ''Quorum'') == has(step.waitForAgents.quorum)) && (has(step.waitForAgents.selector) == has(step.waitForAgents.size)
      && has(step.waitForAgents.selector) == has(step.waitForAgents.since)) && (!has(step.waitForAgents.selector) || (!has(step.waitForAgents.selector.matchExpressions)
      || step.waitForAgents.selector.matchExpressions.all(x0, ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) &&
      size(x0.values) > 0)))))) && (!has(step.waitForWorkflows) || ((has(step.waitForWorkflows.names) ? 1 : 0) + (has(step.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(step.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(step.waitForWorkflows.mode) && step.waitForWorkflows.mode
      == ''Quorum'') == has(step.waitForWorkflows.quorum)) && (has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size)
      && has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.since)) && (!has(step.waitForWorkflows.selector)
      || (!has(step.waitForWorkflows.selector.matchExpressions) || step.waitForWorkflows.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0)))))) && (!has(step.forEach) || ((has(step.forEach.handler)
      ? 1 : 0) + (has(step.forEach.job) ? 1 : 0) + (has(step.forEach.block) ? 1 : 0) == 1) && (has(step.forEach.handler) ||
      has(step.forEach.job) || !(has(step.forEach.worker) || has(step.forEach.args) || has(step.forEach.keys))) && (has(step.forEach.handler)
      || has(step.forEach.job) || !(has(step.forEach.retry))) && (has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.queue)
      || has(step.forEach.queueTimeout))) && (has(step.forEach.handler) || !(has(step.forEach.heartbeatTimeout))) && (has(step.forEach.block)
      || !(has(step.forEach.input))) && ((has(step.forEach.mode) && step.forEach.mode == ''Quorum'') == has(step.forEach.quorum))
      && (!has(step.forEach.job) || (!has(step.forEach.job.metadata) || (!has(step.forEach.job.metadata.labels) || !step.forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(step.forEach.job.metadata.annotations) || !step.forEach.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))).indexOf(false))].map(broken, [broken.map(index, index >= 0).indexOf(true)].map(n,
      [([dyn(has(object.spec.steps) ? dyn(object.spec.steps) : []), dyn(has(object.spec.finally) ? dyn(object.spec.finally)
      : [])] + dyn(has(object.spec.blocks) ? dyn(object.spec.blocks) : []).map(block, dyn(block.?steps.orValue([]))))[n][broken[n]]].map(step,
      ["spec." + (n == 0 ? "steps" : n == 1 ? "finally" : "blocks[" + string(n - 2) + "].steps") + "[" + string(broken[n])
      + "]"].map(place, !(((has(step.handler) ? 1 : 0) + (has(step.job) ? 1 : 0) + (has(step.function) ? 1 : 0) + (has(step.set)
      ? 1 : 0) + (has(step.fail) ? 1 : 0) + (has(step.compute) ? 1 : 0) + (has(step.delay) ? 1 : 0) + (has(step.parallel)
      ? 1 : 0) + (has(step.block) ? 1 : 0) + (has(step.repeat) ? 1 : 0) + (has(step.forEach) ? 1 : 0) + (has(step.startWorkflows)
      ? 1 : 0) + (has(step.startAgents) ? 1 : 0) + (has(step.runWorkflow) ? 1 : 0) + (has(step.waitForWorkflow) ? 1 : 0) +
      (has(step.waitForWorkflows) ? 1 : 0) + (has(step.waitForAgents) ? 1 : 0) + (has(step.waitForWorkflowGroup) ? 1 : 0)
      + (has(step.waitForAgentGroup) ? 1 : 0) + (has(step.waitForResource) ? 1 : 0) + (has(step.waitForSignal) ? 1 : 0) +
      (has(step.waitForDecision) ? 1 : 0) == 1)) ? "" + place + ": a step needs exactly one kind: handler, job, function,
      set, fail, compute, delay, parallel, block, repeat, forEach, startWorkflows, startAgents, runWorkflow, waitForWorkflow,
      waitForWorkflows, waitForAgents, waitForWorkflowGroup, waitForAgentGroup, waitForResource, waitForSignal, waitForDecision"
      : !((has(step.handler) || has(step.job) || has(step.function) || !(has(step.worker) || has(step.args) || has(step.keys))))
      ? "" + place + ": worker, args and keys belong to an action or a function" : !((has(step.handler) || has(step.job) ||
      !(has(step.retry)))) ? "" + place + ": retry belongs to an action" : !((has(step.handler) || has(step.job) || !(has(step.queue)
      || has(step.queueTimeout)))) ? "" + place + ": queue and queueTimeout belong to an action" : !((has(step.handler) ||
      !(has(step.heartbeatTimeout)))) ? "" + place + ": heartbeatTimeout belongs to a handler" : !((has(step.block) || !(has(step.input))))
      ? "" + place + ": input belongs beside block, or inside runWorkflow or startWorkflows" : !((has(step.handler) || has(step.job)
      || has(step.function) || has(step.block) || !(has(step.resultKey)))) ? "" + place + ": a step of this kind has its resultKey
      inside it, if it has one" : !((!has(step.waitForWorkflow) || ((has(step.waitForWorkflow.name) ? 1 : 0) + (has(step.waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("" + place + ".waitForWorkflow: give exactly one of name, nameFrom") : !((!has(step.waitForResource)
      || ((has(step.waitForResource.name) ? 1 : 0) + (has(step.waitForResource.nameFrom) ? 1 : 0) == 1))) ? ("" + place +
      ".waitForResource: give exactly one of name, nameFrom") : !((!has(step.waitForSignal) || ((has(step.waitForSignal.name)
      ? 1 : 0) + (has(step.waitForSignal.names) ? 1 : 0) == 1) && ((has(step.waitForSignal.mode) && step.waitForSignal.mode
      == ''Quorum'') == has(step.waitForSignal.quorum)))) ? (!(((has(step.waitForSignal.name) ? 1 : 0) + (has(step.waitForSignal.names)
      ? 1 : 0) == 1)) ? "" + place + ".waitForSignal: give exactly one of name, names" : "" + place + ".waitForSignal: mode
      Quorum needs quorum, and quorum needs mode Quorum") : !((!has(step.waitForAgentGroup) || ((has(step.waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(step.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(step.waitForAgentGroup.mode) && step.waitForAgentGroup.mode
      == ''Quorum'') == has(step.waitForAgentGroup.quorum)))) ? (!(((has(step.waitForAgentGroup.groupKey) ? 1 : 0) + (has(step.waitForAgentGroup.name)
      ? 1 : 0) <= 1)) ? "" + place + ".waitForAgentGroup: give at most one of groupKey, name" : "" + place + ".waitForAgentGroup:
      mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(step.waitForWorkflowGroup) || ((has(step.waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(step.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(step.waitForWorkflowGroup.mode) && step.waitForWorkflowGroup.mode
      == ''Quorum'') == has(step.waitForWorkflowGroup.quorum)))) ? (!(((has(step.waitForWorkflowGroup.groupKey) ? 1 : 0) +
      (has(step.waitForWorkflowGroup.name) ? 1 : 0) == 1)) ? "" + place + ".waitForWorkflowGroup: give exactly one of groupKey,
      name" : "" + place + ".waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(step.job)
      || (!has(step.job.metadata) || (!has(step.job.metadata.labels) || !step.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(step.job.metadata.annotations) || !step.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      ? ((!((!has(step.job.metadata.labels) || !step.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "" + place + ".job.metadata: labels under latchwork.dev/ are the operator''s own" : "" + place + ".job.metadata: annotations
      under latchwork.dev/ are the operator''s own")) : !((!has(step.parallel) || step.parallel.all(x0, ((has(x0.handler)
      ? 1 : 0) + (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job) || (!has(x0.job.metadata)
      || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations)
      || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))) ? ([step.parallel.map(x0, ((has(x0.handler)
      ? 1 : 0) + (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job) || (!has(x0.job.metadata)
      || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations)
      || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i0, !(((has(step.parallel[i0].handler)
      ? 1 : 0) + (has(step.parallel[i0].job) ? 1 : 0) == 1)) ? "" + place + ".parallel[" + string(i0) + "]: give exactly one
      of handler, job" : !((has(step.parallel[i0].handler) || !(has(step.parallel[i0].heartbeatTimeout)))) ? "" + place +
      ".parallel[" + string(i0) + "]: heartbeatTimeout belongs to a handler" : ((!((!has(step.parallel[i0].job.metadata.labels)
      || !step.parallel[i0].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "" + place + ".parallel["
      + string(i0) + "].job.metadata: labels under latchwork.dev/ are the operator''s own" : "" + place + ".parallel[" + string(i0)
      + "].job.metadata: annotations under latchwork.dev/ are the operator''s own")))[0]) : !((!has(step.compensate) || ((has(step.compensate.handler)
      ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1) && (has(step.compensate.handler) || !(has(step.compensate.heartbeatTimeout)))
      && (!has(step.compensate.job) || (!has(step.compensate.job.metadata) || (!has(step.compensate.job.metadata.labels) ||
      !step.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(step.compensate.job.metadata.annotations)
      || !step.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))) ? (!(((has(step.compensate.handler)
      ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1)) ? "" + place + ".compensate: give exactly one of handler, job"
      : !((has(step.compensate.handler) || !(has(step.compensate.heartbeatTimeout)))) ? "" + place + ".compensate: heartbeatTimeout
      belongs to a handler" : ((!((!has(step.compensate.job.metadata.labels) || !step.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "" + place + ".compensate.job.metadata: labels under latchwork.dev/ are the
      operator''s own" : "" + place + ".compensate.job.metadata: annotations under latchwork.dev/ are the operator''s own")))
      : !((!has(step.waitForAgents) || ((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 :
      0) + (has(step.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(step.waitForAgents.mode) && step.waitForAgents.mode ==
      ''Quorum'') == has(step.waitForAgents.quorum)) && (has(step.waitForAgents.selector) == has(step.waitForAgents.size)
      && has(step.waitForAgents.selector) == has(step.waitForAgents.since)) && (!has(step.waitForAgents.selector) || (!has(step.waitForAgents.selector.matchExpressions)
      || step.waitForAgents.selector.matchExpressions.all(x0, ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) &&
      size(x0.values) > 0))))))) ? (!(((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 :
      0) + (has(step.waitForAgents.selector) ? 1 : 0) <= 1)) ? "" + place + ".waitForAgents: give at most one of names, namesFrom,
      selector" : !(((has(step.waitForAgents.mode) && step.waitForAgents.mode == ''Quorum'') == has(step.waitForAgents.quorum)))
      ? "" + place + ".waitForAgents: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(step.waitForAgents.selector)
      == has(step.waitForAgents.size) && has(step.waitForAgents.selector) == has(step.waitForAgents.since))) ? "" + place
      + ".waitForAgents: selector needs both size and since, and they need selector" : (([step.waitForAgents.selector.matchExpressions.map(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))).indexOf(false)].map(i0, "" + place
      + ".waitForAgents.selector.matchExpressions[" + string(i0) + "]: In and NotIn need values, and Exists and DoesNotExist
      take none")[0]))) : !((!has(step.waitForWorkflows) || ((has(step.waitForWorkflows.names) ? 1 : 0) + (has(step.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(step.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(step.waitForWorkflows.mode) && step.waitForWorkflows.mode
      == ''Quorum'') == has(step.waitForWorkflows.quorum)) && (has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size)
      && has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.since)) && (!has(step.waitForWorkflows.selector)
      || (!has(step.waitForWorkflows.selector.matchExpressions) || step.waitForWorkflows.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))))))) ? (!(((has(step.waitForWorkflows.names)
      ? 1 : 0) + (has(step.waitForWorkflows.namesFrom) ? 1 : 0) + (has(step.waitForWorkflows.selector) ? 1 : 0) == 1)) ? ""
      + place + ".waitForWorkflows: give exactly one of names, namesFrom, selector" : !(((has(step.waitForWorkflows.mode)
      && step.waitForWorkflows.mode == ''Quorum'') == has(step.waitForWorkflows.quorum))) ? "" + place + ".waitForWorkflows:
      mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size)
      && has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.since))) ? "" + place + ".waitForWorkflows: selector
      needs both size and since, and they need selector" : (([step.waitForWorkflows.selector.matchExpressions.map(x0, ((x0.operator
      in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))).indexOf(false)].map(i0, "" + place + ".waitForWorkflows.selector.matchExpressions["
      + string(i0) + "]: In and NotIn need values, and Exists and DoesNotExist take none")[0]))) : (!(((has(step.forEach.handler)
      ? 1 : 0) + (has(step.forEach.job) ? 1 : 0) + (has(step.forEach.block) ? 1 : 0) == 1)) ? "" + place + ".forEach: give
      exactly one of handler, job, block" : !((has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.worker)
      || has(step.forEach.args) || has(step.forEach.keys)))) ? "" + place + ".forEach: worker, args and keys belong to an
      action" : !((has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.retry)))) ? "" + place + ".forEach:
      retry belongs to an action" : !((has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.queue) ||
      has(step.forEach.queueTimeout)))) ? "" + place + ".forEach: queue and queueTimeout belong to an action" : !((has(step.forEach.handler)
      || !(has(step.forEach.heartbeatTimeout)))) ? "" + place + ".forEach: heartbeatTimeout belongs to a handler" : !((has(step.forEach.block)
      || !(has(step.forEach.input)))) ? "" + place + ".forEach: input belongs beside block, or inside runWorkflow or startWorkflows"
      : !(((has(step.forEach.mode) && step.forEach.mode == ''Quorum'') == has(step.forEach.quorum))) ? "" + place + ".forEach:
      mode Quorum needs quorum, and quorum needs mode Quorum" : ((!((!has(step.forEach.job.metadata.labels) || !step.forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "" + place + ".forEach.job.metadata: labels under latchwork.dev/ are the operator''s
      own" : "" + place + ".forEach.job.metadata: annotations under latchwork.dev/ are the operator''s own"))))[0])[0])[0])[0]'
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
  - expression: object.spec[?'queue'] == oldObject.spec[?'queue']
    message: 'spec.queue of a Workflow is immutable: apply it under a new name, or delete it and apply it again'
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
  - expression: object.spec[?'forkFrom'] == oldObject.spec[?'forkFrom']
    message: 'spec.forkFrom of a Workflow is immutable: apply it under a new name, or delete it and apply it again'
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
      != oldObject.spec[?'limits'] || object.spec[?'queue'] != oldObject.spec[?'queue'] || object.spec[?'deadline'] != oldObject.spec[?'deadline']
      || object.spec[?'finally'] != oldObject.spec[?'finally'] || object.spec[?'compensateOnFailure'] != oldObject.spec[?'compensateOnFailure']
      || object.spec[?'steps'] != oldObject.spec[?'steps']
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
  name: forks-of-workflows.latchwork.dev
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
  - name: is-a-fork
    expression: has(object.spec.forkFrom)
  validations:
  - expression: authorizer.group('latchwork.dev').resource('workflows').namespace(request.namespace).name(object.spec.forkFrom.name).check('fork').allowed()
    messageExpression: '''spec.forkFrom needs the verb fork on the workflow '' + object.spec.forkFrom.name'
    reason: Forbidden
  - expression: '!object.spec.forkFrom.?allowJobs.orValue(false) || authorizer.group(''batch'').resource(''jobs'').namespace(request.namespace).check(''create'').allowed()'
    message: 'only someone who may create Jobs in this namespace may run another run''s jobs on other input: ask for that
      right, or fork it without input'
    reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: forks-of-workflows.latchwork.dev
spec:
  policyName: forks-of-workflows.latchwork.dev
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
      || has(object.spec.workspace) || has(object.spec.limits) || has(object.spec.queue) || has(object.spec.deadline) || has(object.spec.finally)
      || has(object.spec.compensateOnFailure))) && ((has(object.spec.mode) && object.spec.mode == ''Quorum'') == has(object.spec.quorum))
      && (!has(object.spec.jobDefaults) || (!has(object.spec.jobDefaults.metadata) || (!has(object.spec.jobDefaults.metadata.labels)
      || !object.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.jobDefaults.metadata.annotations)
      || !object.spec.jobDefaults.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))) && ([dyn(has(object.spec.steps)
      ? dyn(object.spec.steps) : []), dyn(has(object.spec.finally) ? dyn(object.spec.finally) : [])] + dyn(has(object.spec.blocks)
      ? dyn(object.spec.blocks) : []).map(block, dyn(block.?steps.orValue([])))).all(steps, steps.all(step, ((has(step.handler)
      ? 1 : 0) + (has(step.job) ? 1 : 0) + (has(step.function) ? 1 : 0) + (has(step.set) ? 1 : 0) + (has(step.fail) ? 1 :
      0) + (has(step.compute) ? 1 : 0) + (has(step.delay) ? 1 : 0) + (has(step.parallel) ? 1 : 0) + (has(step.block) ? 1 :
      0) + (has(step.repeat) ? 1 : 0) + (has(step.forEach) ? 1 : 0) + (has(step.startWorkflows) ? 1 : 0) + (has(step.startAgents)
      ? 1 : 0) + (has(step.runWorkflow) ? 1 : 0) + (has(step.waitForWorkflow) ? 1 : 0) + (has(step.waitForWorkflows) ? 1 :
      0) + (has(step.waitForAgents) ? 1 : 0) + (has(step.waitForWorkflowGroup) ? 1 : 0) + (has(step.waitForAgentGroup) ? 1
      : 0) + (has(step.waitForResource) ? 1 : 0) + (has(step.waitForSignal) ? 1 : 0) + (has(step.waitForDecision) ? 1 : 0)
      == 1) && (has(step.handler) || has(step.job) || has(step.function) || !(has(step.worker) || has(step.args) || has(step.keys)))
      && (has(step.handler) || has(step.job) || !(has(step.retry))) && (has(step.handler) || has(step.job) || !(has(step.queue)
      || has(step.queueTimeout))) && (has(step.handler) || !(has(step.heartbeatTimeout))) && (has(step.block) || !(has(step.input)))
      && (has(step.handler) || has(step.job) || has(step.function) || has(step.block) || !(has(step.resultKey))) && (!has(step.waitForWorkflow)
      || ((has(step.waitForWorkflow.name) ? 1 : 0) + (has(step.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(step.waitForResource)
      || ((has(step.waitForResource.name) ? 1 : 0) + (has(step.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(step.waitForSignal)
      || ((has(step.waitForSignal.name) ? 1 : 0) + (has(step.waitForSignal.names) ? 1 : 0) == 1) && ((has(step.waitForSignal.mode)
      && step.waitForSignal.mode == ''Quorum'') == has(step.waitForSignal.quorum))) && (!has(step.waitForAgentGroup) || ((has(step.waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(step.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(step.waitForAgentGroup.mode) && step.waitForAgentGroup.mode
      == ''Quorum'') == has(step.waitForAgentGroup.quorum))) && (!has(step.waitForWorkflowGroup) || ((has(step.waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(step.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(step.waitForWorkflowGroup.mode) && step.waitForWorkflowGroup.mode
      == ''Quorum'') == has(step.waitForWorkflowGroup.quorum))) && (!has(step.job) || (!has(step.job.metadata) || (!has(step.job.metadata.labels)
      || !step.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(step.job.metadata.annotations)
      || !step.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))) && (!has(step.parallel) || step.parallel.all(x0,
      ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(step.compensate) || ((has(step.compensate.handler) ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1) && (has(step.compensate.handler)
      || !(has(step.compensate.heartbeatTimeout))) && (!has(step.compensate.job) || (!has(step.compensate.job.metadata) ||
      (!has(step.compensate.job.metadata.labels) || !step.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(step.compensate.job.metadata.annotations) || !step.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(step.waitForAgents) || ((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 :
      0) + (has(step.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(step.waitForAgents.mode) && step.waitForAgents.mode ==
      ''Quorum'') == has(step.waitForAgents.quorum)) && (has(step.waitForAgents.selector) == has(step.waitForAgents.size)
      && has(step.waitForAgents.selector) == has(step.waitForAgents.since)) && (!has(step.waitForAgents.selector) || (!has(step.waitForAgents.selector.matchExpressions)
      || step.waitForAgents.selector.matchExpressions.all(x0, ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) &&
      size(x0.values) > 0)))))) && (!has(step.waitForWorkflows) || ((has(step.waitForWorkflows.names) ? 1 : 0) + (has(step.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(step.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(step.waitForWorkflows.mode) && step.waitForWorkflows.mode
      == ''Quorum'') == has(step.waitForWorkflows.quorum)) && (has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size)
      && has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.since)) && (!has(step.waitForWorkflows.selector)
      || (!has(step.waitForWorkflows.selector.matchExpressions) || step.waitForWorkflows.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0)))))) && (!has(step.forEach) || ((has(step.forEach.handler)
      ? 1 : 0) + (has(step.forEach.job) ? 1 : 0) + (has(step.forEach.block) ? 1 : 0) == 1) && (has(step.forEach.handler) ||
      has(step.forEach.job) || !(has(step.forEach.worker) || has(step.forEach.args) || has(step.forEach.keys))) && (has(step.forEach.handler)
      || has(step.forEach.job) || !(has(step.forEach.retry))) && (has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.queue)
      || has(step.forEach.queueTimeout))) && (has(step.forEach.handler) || !(has(step.forEach.heartbeatTimeout))) && (has(step.forEach.block)
      || !(has(step.forEach.input))) && ((has(step.forEach.mode) && step.forEach.mode == ''Quorum'') == has(step.forEach.quorum))
      && (!has(step.forEach.job) || (!has(step.forEach.job.metadata) || (!has(step.forEach.job.metadata.labels) || !step.forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(step.forEach.job.metadata.annotations) || !step.forEach.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))))'
  validations:
  - expression: 'false'
    messageExpression: '!(((has(object.spec.steps) ? 1 : 0) + (has(object.spec.templateName) ? 1 : 0) == 1)) ? "spec: give
      exactly one of steps, templateName" : !((has(object.spec.steps) || !(has(object.spec.inputs) || has(object.spec.blocks)
      || has(object.spec.worker) || has(object.spec.retry) || has(object.spec.jobDefaults) || has(object.spec.workspace) ||
      has(object.spec.limits) || has(object.spec.queue) || has(object.spec.deadline) || has(object.spec.finally) || has(object.spec.compensateOnFailure))))
      ? "spec: with templateName the whole definition comes from the template: give one or the other, never both" : !(((has(object.spec.mode)
      && object.spec.mode == ''Quorum'') == has(object.spec.quorum))) ? "spec: mode Quorum needs quorum, and quorum needs
      mode Quorum" : !((!has(object.spec.jobDefaults) || (!has(object.spec.jobDefaults.metadata) || (!has(object.spec.jobDefaults.metadata.labels)
      || !object.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.jobDefaults.metadata.annotations)
      || !object.spec.jobDefaults.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.jobDefaults.metadata.labels)
      || !object.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.jobDefaults.metadata:
      labels under latchwork.dev/ are the operator''s own" : "spec.jobDefaults.metadata: annotations under latchwork.dev/
      are the operator''s own")) : [([dyn(has(object.spec.steps) ? dyn(object.spec.steps) : []), dyn(has(object.spec.finally)
      ? dyn(object.spec.finally) : [])] + dyn(has(object.spec.blocks) ? dyn(object.spec.blocks) : []).map(block, dyn(block.?steps.orValue([])))).map(steps,
      steps.map(step, ((has(step.handler) ? 1 : 0) + (has(step.job) ? 1 : 0) + (has(step.function) ? 1 : 0) + (has(step.set)
      ? 1 : 0) + (has(step.fail) ? 1 : 0) + (has(step.compute) ? 1 : 0) + (has(step.delay) ? 1 : 0) + (has(step.parallel)
      ? 1 : 0) + (has(step.block) ? 1 : 0) + (has(step.repeat) ? 1 : 0) + (has(step.forEach) ? 1 : 0) + (has(step.startWorkflows)
      ? 1 : 0) + (has(step.startAgents) ? 1 : 0) + (has(step.runWorkflow) ? 1 : 0) + (has(step.waitForWorkflow) ? 1 : 0) +
      (has(step.waitForWorkflows) ? 1 : 0) + (has(step.waitForAgents) ? 1 : 0) + (has(step.waitForWorkflowGroup) ? 1 : 0)
      + (has(step.waitForAgentGroup) ? 1 : 0) + (has(step.waitForResource) ? 1 : 0) + (has(step.waitForSignal) ? 1 : 0) +
      (has(step.waitForDecision) ? 1 : 0) == 1) && (has(step.handler) || has(step.job) || has(step.function) || !(has(step.worker)
      || has(step.args) || has(step.keys))) && (has(step.handler) || has(step.job) || !(has(step.retry))) && (has(step.handler)
      || has(step.job) || !(has(step.queue) || has(step.queueTimeout))) && (has(step.handler) || !(has(step.heartbeatTimeout)))
      && (has(step.block) || !(has(step.input))) && (has(step.handler) || has(step.job) || has(step.function) || has(step.block)
      || !(has(step.resultKey))) && (!has(step.waitForWorkflow) || ((has(step.waitForWorkflow.name) ? 1 : 0) + (has(step.waitForWorkflow.nameFrom)
      ? 1 : 0) == 1)) && (!has(step.waitForResource) || ((has(step.waitForResource.name) ? 1 : 0) + (has(step.waitForResource.nameFrom)
      ? 1 : 0) == 1)) && (!has(step.waitForSignal) || ((has(step.waitForSignal.name) ? 1 : 0) + (has(step.waitForSignal.names)
      ? 1 : 0) == 1) && ((has(step.waitForSignal.mode) && step.waitForSignal.mode == ''Quorum'') == has(step.waitForSignal.quorum)))
      && (!has(step.waitForAgentGroup) || ((has(step.waitForAgentGroup.groupKey) ? 1 : 0) + (has(step.waitForAgentGroup.name)
      ? 1 : 0) <= 1) && ((has(step.waitForAgentGroup.mode) && step.waitForAgentGroup.mode == ''Quorum'') == has(step.waitForAgentGroup.quorum)))
      && (!has(step.waitForWorkflowGroup) || ((has(step.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(step.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(step.waitForWorkflowGroup.mode) && step.waitForWorkflowGroup.mode == ''Quorum'') == has(step.waitForWorkflowGroup.quorum)))
      && (!has(step.job) || (!has(step.job.metadata) || (!has(step.job.metadata.labels) || !step.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(step.job.metadata.annotations) || !step.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(step.parallel) || step.parallel.all(x0, ((has(x0.handler) ? 1 : 0) +
      (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job) || (!has(x0.job.metadata)
      || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations)
      || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))) && (!has(step.compensate) || ((has(step.compensate.handler)
      ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1) && (has(step.compensate.handler) || !(has(step.compensate.heartbeatTimeout)))
      && (!has(step.compensate.job) || (!has(step.compensate.job.metadata) || (!has(step.compensate.job.metadata.labels) ||
      !step.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(step.compensate.job.metadata.annotations)
      || !step.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(step.waitForAgents)
      || ((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 : 0) + (has(step.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(step.waitForAgents.mode) && step.waitForAgents.mode == ''Quorum'') == has(step.waitForAgents.quorum))
      && (has(step.waitForAgents.selector) == has(step.waitForAgents.size) && has(step.waitForAgents.selector) == has(step.waitForAgents.since))
      && (!has(step.waitForAgents.selector) || (!has(step.waitForAgents.selector.matchExpressions) || step.waitForAgents.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0)))))) && (!has(step.waitForWorkflows)
      || ((has(step.waitForWorkflows.names) ? 1 : 0) + (has(step.waitForWorkflows.namesFrom) ? 1 : 0) + (has(step.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(step.waitForWorkflows.mode) && step.waitForWorkflows.mode == ''Quorum'') == has(step.waitForWorkflows.quorum))
      && (has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size) && has(step.waitForWorkflows.selector) ==
      has(step.waitForWorkflows.since)) && (!has(step.waitForWorkflows.selector) || (!has(step.waitForWorkflows.selector.matchExpressions)
      || step.waitForWorkflows.selector.matchExpressions.all(x0, ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values)
      && size(x0.values) > 0)))))) && (!has(step.forEach) || ((has(step.forEach.handler) ? 1 : 0) + (has(step.forEach.job)
      ? 1 : 0) + (has(step.forEach.block) ? 1 : 0) == 1) && (has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.worker)
      || has(step.forEach.args) || has(step.forEach.keys))) && (has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.retry)))
      && (has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.queue) || has(step.forEach.queueTimeout)))
      && (has(step.forEach.handler) || !(has(step.forEach.heartbeatTimeout))) && (has(step.forEach.block) || !(has(step.forEach.input)))
      && ((has(step.forEach.mode) && step.forEach.mode == ''Quorum'') == has(step.forEach.quorum)) && (!has(step.forEach.job)
      || (!has(step.forEach.job.metadata) || (!has(step.forEach.job.metadata.labels) || !step.forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(step.forEach.job.metadata.annotations) || !step.forEach.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))).indexOf(false))].map(broken, [broken.map(index, index >= 0).indexOf(true)].map(n,
      [([dyn(has(object.spec.steps) ? dyn(object.spec.steps) : []), dyn(has(object.spec.finally) ? dyn(object.spec.finally)
      : [])] + dyn(has(object.spec.blocks) ? dyn(object.spec.blocks) : []).map(block, dyn(block.?steps.orValue([]))))[n][broken[n]]].map(step,
      ["spec." + (n == 0 ? "steps" : n == 1 ? "finally" : "blocks[" + string(n - 2) + "].steps") + "[" + string(broken[n])
      + "]"].map(place, !(((has(step.handler) ? 1 : 0) + (has(step.job) ? 1 : 0) + (has(step.function) ? 1 : 0) + (has(step.set)
      ? 1 : 0) + (has(step.fail) ? 1 : 0) + (has(step.compute) ? 1 : 0) + (has(step.delay) ? 1 : 0) + (has(step.parallel)
      ? 1 : 0) + (has(step.block) ? 1 : 0) + (has(step.repeat) ? 1 : 0) + (has(step.forEach) ? 1 : 0) + (has(step.startWorkflows)
      ? 1 : 0) + (has(step.startAgents) ? 1 : 0) + (has(step.runWorkflow) ? 1 : 0) + (has(step.waitForWorkflow) ? 1 : 0) +
      (has(step.waitForWorkflows) ? 1 : 0) + (has(step.waitForAgents) ? 1 : 0) + (has(step.waitForWorkflowGroup) ? 1 : 0)
      + (has(step.waitForAgentGroup) ? 1 : 0) + (has(step.waitForResource) ? 1 : 0) + (has(step.waitForSignal) ? 1 : 0) +
      (has(step.waitForDecision) ? 1 : 0) == 1)) ? "" + place + ": a step needs exactly one kind: handler, job, function,
      set, fail, compute, delay, parallel, block, repeat, forEach, startWorkflows, startAgents, runWorkflow, waitForWorkflow,
      waitForWorkflows, waitForAgents, waitForWorkflowGroup, waitForAgentGroup, waitForResource, waitForSignal, waitForDecision"
      : !((has(step.handler) || has(step.job) || has(step.function) || !(has(step.worker) || has(step.args) || has(step.keys))))
      ? "" + place + ": worker, args and keys belong to an action or a function" : !((has(step.handler) || has(step.job) ||
      !(has(step.retry)))) ? "" + place + ": retry belongs to an action" : !((has(step.handler) || has(step.job) || !(has(step.queue)
      || has(step.queueTimeout)))) ? "" + place + ": queue and queueTimeout belong to an action" : !((has(step.handler) ||
      !(has(step.heartbeatTimeout)))) ? "" + place + ": heartbeatTimeout belongs to a handler" : !((has(step.block) || !(has(step.input))))
      ? "" + place + ": input belongs beside block, or inside runWorkflow or startWorkflows" : !((has(step.handler) || has(step.job)
      || has(step.function) || has(step.block) || !(has(step.resultKey)))) ? "" + place + ": a step of this kind has its resultKey
      inside it, if it has one" : !((!has(step.waitForWorkflow) || ((has(step.waitForWorkflow.name) ? 1 : 0) + (has(step.waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("" + place + ".waitForWorkflow: give exactly one of name, nameFrom") : !((!has(step.waitForResource)
      || ((has(step.waitForResource.name) ? 1 : 0) + (has(step.waitForResource.nameFrom) ? 1 : 0) == 1))) ? ("" + place +
      ".waitForResource: give exactly one of name, nameFrom") : !((!has(step.waitForSignal) || ((has(step.waitForSignal.name)
      ? 1 : 0) + (has(step.waitForSignal.names) ? 1 : 0) == 1) && ((has(step.waitForSignal.mode) && step.waitForSignal.mode
      == ''Quorum'') == has(step.waitForSignal.quorum)))) ? (!(((has(step.waitForSignal.name) ? 1 : 0) + (has(step.waitForSignal.names)
      ? 1 : 0) == 1)) ? "" + place + ".waitForSignal: give exactly one of name, names" : "" + place + ".waitForSignal: mode
      Quorum needs quorum, and quorum needs mode Quorum") : !((!has(step.waitForAgentGroup) || ((has(step.waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(step.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(step.waitForAgentGroup.mode) && step.waitForAgentGroup.mode
      == ''Quorum'') == has(step.waitForAgentGroup.quorum)))) ? (!(((has(step.waitForAgentGroup.groupKey) ? 1 : 0) + (has(step.waitForAgentGroup.name)
      ? 1 : 0) <= 1)) ? "" + place + ".waitForAgentGroup: give at most one of groupKey, name" : "" + place + ".waitForAgentGroup:
      mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(step.waitForWorkflowGroup) || ((has(step.waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(step.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(step.waitForWorkflowGroup.mode) && step.waitForWorkflowGroup.mode
      == ''Quorum'') == has(step.waitForWorkflowGroup.quorum)))) ? (!(((has(step.waitForWorkflowGroup.groupKey) ? 1 : 0) +
      (has(step.waitForWorkflowGroup.name) ? 1 : 0) == 1)) ? "" + place + ".waitForWorkflowGroup: give exactly one of groupKey,
      name" : "" + place + ".waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(step.job)
      || (!has(step.job.metadata) || (!has(step.job.metadata.labels) || !step.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(step.job.metadata.annotations) || !step.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      ? ((!((!has(step.job.metadata.labels) || !step.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "" + place + ".job.metadata: labels under latchwork.dev/ are the operator''s own" : "" + place + ".job.metadata: annotations
      under latchwork.dev/ are the operator''s own")) : !((!has(step.parallel) || step.parallel.all(x0, ((has(x0.handler)
      ? 1 : 0) + (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job) || (!has(x0.job.metadata)
      || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations)
      || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))) ? ([step.parallel.map(x0, ((has(x0.handler)
      ? 1 : 0) + (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job) || (!has(x0.job.metadata)
      || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations)
      || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i0, !(((has(step.parallel[i0].handler)
      ? 1 : 0) + (has(step.parallel[i0].job) ? 1 : 0) == 1)) ? "" + place + ".parallel[" + string(i0) + "]: give exactly one
      of handler, job" : !((has(step.parallel[i0].handler) || !(has(step.parallel[i0].heartbeatTimeout)))) ? "" + place +
      ".parallel[" + string(i0) + "]: heartbeatTimeout belongs to a handler" : ((!((!has(step.parallel[i0].job.metadata.labels)
      || !step.parallel[i0].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "" + place + ".parallel["
      + string(i0) + "].job.metadata: labels under latchwork.dev/ are the operator''s own" : "" + place + ".parallel[" + string(i0)
      + "].job.metadata: annotations under latchwork.dev/ are the operator''s own")))[0]) : !((!has(step.compensate) || ((has(step.compensate.handler)
      ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1) && (has(step.compensate.handler) || !(has(step.compensate.heartbeatTimeout)))
      && (!has(step.compensate.job) || (!has(step.compensate.job.metadata) || (!has(step.compensate.job.metadata.labels) ||
      !step.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(step.compensate.job.metadata.annotations)
      || !step.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))) ? (!(((has(step.compensate.handler)
      ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1)) ? "" + place + ".compensate: give exactly one of handler, job"
      : !((has(step.compensate.handler) || !(has(step.compensate.heartbeatTimeout)))) ? "" + place + ".compensate: heartbeatTimeout
      belongs to a handler" : ((!((!has(step.compensate.job.metadata.labels) || !step.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "" + place + ".compensate.job.metadata: labels under latchwork.dev/ are the
      operator''s own" : "" + place + ".compensate.job.metadata: annotations under latchwork.dev/ are the operator''s own")))
      : !((!has(step.waitForAgents) || ((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 :
      0) + (has(step.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(step.waitForAgents.mode) && step.waitForAgents.mode ==
      ''Quorum'') == has(step.waitForAgents.quorum)) && (has(step.waitForAgents.selector) == has(step.waitForAgents.size)
      && has(step.waitForAgents.selector) == has(step.waitForAgents.since)) && (!has(step.waitForAgents.selector) || (!has(step.waitForAgents.selector.matchExpressions)
      || step.waitForAgents.selector.matchExpressions.all(x0, ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) &&
      size(x0.values) > 0))))))) ? (!(((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 :
      0) + (has(step.waitForAgents.selector) ? 1 : 0) <= 1)) ? "" + place + ".waitForAgents: give at most one of names, namesFrom,
      selector" : !(((has(step.waitForAgents.mode) && step.waitForAgents.mode == ''Quorum'') == has(step.waitForAgents.quorum)))
      ? "" + place + ".waitForAgents: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(step.waitForAgents.selector)
      == has(step.waitForAgents.size) && has(step.waitForAgents.selector) == has(step.waitForAgents.since))) ? "" + place
      + ".waitForAgents: selector needs both size and since, and they need selector" : (([step.waitForAgents.selector.matchExpressions.map(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))).indexOf(false)].map(i0, "" + place
      + ".waitForAgents.selector.matchExpressions[" + string(i0) + "]: In and NotIn need values, and Exists and DoesNotExist
      take none")[0]))) : !((!has(step.waitForWorkflows) || ((has(step.waitForWorkflows.names) ? 1 : 0) + (has(step.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(step.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(step.waitForWorkflows.mode) && step.waitForWorkflows.mode
      == ''Quorum'') == has(step.waitForWorkflows.quorum)) && (has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size)
      && has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.since)) && (!has(step.waitForWorkflows.selector)
      || (!has(step.waitForWorkflows.selector.matchExpressions) || step.waitForWorkflows.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))))))) ? (!(((has(step.waitForWorkflows.names)
      ? 1 : 0) + (has(step.waitForWorkflows.namesFrom) ? 1 : 0) + (has(step.waitForWorkflows.selector) ? 1 : 0) == 1)) ? ""
      + place + ".waitForWorkflows: give exactly one of names, namesFrom, selector" : !(((has(step.waitForWorkflows.mode)
      && step.waitForWorkflows.mode == ''Quorum'') == has(step.waitForWorkflows.quorum))) ? "" + place + ".waitForWorkflows:
      mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size)
      && has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.since))) ? "" + place + ".waitForWorkflows: selector
      needs both size and since, and they need selector" : (([step.waitForWorkflows.selector.matchExpressions.map(x0, ((x0.operator
      in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))).indexOf(false)].map(i0, "" + place + ".waitForWorkflows.selector.matchExpressions["
      + string(i0) + "]: In and NotIn need values, and Exists and DoesNotExist take none")[0]))) : (!(((has(step.forEach.handler)
      ? 1 : 0) + (has(step.forEach.job) ? 1 : 0) + (has(step.forEach.block) ? 1 : 0) == 1)) ? "" + place + ".forEach: give
      exactly one of handler, job, block" : !((has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.worker)
      || has(step.forEach.args) || has(step.forEach.keys)))) ? "" + place + ".forEach: worker, args and keys belong to an
      action" : !((has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.retry)))) ? "" + place + ".forEach:
      retry belongs to an action" : !((has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.queue) ||
      has(step.forEach.queueTimeout)))) ? "" + place + ".forEach: queue and queueTimeout belong to an action" : !((has(step.forEach.handler)
      || !(has(step.forEach.heartbeatTimeout)))) ? "" + place + ".forEach: heartbeatTimeout belongs to a handler" : !((has(step.forEach.block)
      || !(has(step.forEach.input)))) ? "" + place + ".forEach: input belongs beside block, or inside runWorkflow or startWorkflows"
      : !(((has(step.forEach.mode) && step.forEach.mode == ''Quorum'') == has(step.forEach.quorum))) ? "" + place + ".forEach:
      mode Quorum needs quorum, and quorum needs mode Quorum" : ((!((!has(step.forEach.job.metadata.labels) || !step.forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "" + place + ".forEach.job.metadata: labels under latchwork.dev/ are the operator''s
      own" : "" + place + ".forEach.job.metadata: annotations under latchwork.dev/ are the operator''s own"))))[0])[0])[0])[0]'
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
  - expression: object.spec[?'queue'] == oldObject.spec[?'queue']
    message: 'spec.queue of a WorkflowGroup is immutable: apply it under a new name, or delete it and apply it again'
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
      != oldObject.spec[?'limits'] || object.spec[?'queue'] != oldObject.spec[?'queue'] || object.spec[?'deadline'] != oldObject.spec[?'deadline']
      || object.spec[?'finally'] != oldObject.spec[?'finally'] || object.spec[?'compensateOnFailure'] != oldObject.spec[?'compensateOnFailure']
      || object.spec[?'steps'] != oldObject.spec[?'steps']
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
    expression: '!((!has(object.spec.jobDefaults) || (!has(object.spec.jobDefaults.metadata) || (!has(object.spec.jobDefaults.metadata.labels)
      || !object.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.jobDefaults.metadata.annotations)
      || !object.spec.jobDefaults.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))) && ([dyn(has(object.spec.steps)
      ? dyn(object.spec.steps) : []), dyn(has(object.spec.finally) ? dyn(object.spec.finally) : [])] + dyn(has(object.spec.blocks)
      ? dyn(object.spec.blocks) : []).map(block, dyn(block.?steps.orValue([])))).all(steps, steps.all(step, ((has(step.handler)
      ? 1 : 0) + (has(step.job) ? 1 : 0) + (has(step.function) ? 1 : 0) + (has(step.set) ? 1 : 0) + (has(step.fail) ? 1 :
      0) + (has(step.compute) ? 1 : 0) + (has(step.delay) ? 1 : 0) + (has(step.parallel) ? 1 : 0) + (has(step.block) ? 1 :
      0) + (has(step.repeat) ? 1 : 0) + (has(step.forEach) ? 1 : 0) + (has(step.startWorkflows) ? 1 : 0) + (has(step.startAgents)
      ? 1 : 0) + (has(step.runWorkflow) ? 1 : 0) + (has(step.waitForWorkflow) ? 1 : 0) + (has(step.waitForWorkflows) ? 1 :
      0) + (has(step.waitForAgents) ? 1 : 0) + (has(step.waitForWorkflowGroup) ? 1 : 0) + (has(step.waitForAgentGroup) ? 1
      : 0) + (has(step.waitForResource) ? 1 : 0) + (has(step.waitForSignal) ? 1 : 0) + (has(step.waitForDecision) ? 1 : 0)
      == 1) && (has(step.handler) || has(step.job) || has(step.function) || !(has(step.worker) || has(step.args) || has(step.keys)))
      && (has(step.handler) || has(step.job) || !(has(step.retry))) && (has(step.handler) || has(step.job) || !(has(step.queue)
      || has(step.queueTimeout))) && (has(step.handler) || !(has(step.heartbeatTimeout))) && (has(step.block) || !(has(step.input)))
      && (has(step.handler) || has(step.job) || has(step.function) || has(step.block) || !(has(step.resultKey))) && (!has(step.waitForWorkflow)
      || ((has(step.waitForWorkflow.name) ? 1 : 0) + (has(step.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(step.waitForResource)
      || ((has(step.waitForResource.name) ? 1 : 0) + (has(step.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(step.waitForSignal)
      || ((has(step.waitForSignal.name) ? 1 : 0) + (has(step.waitForSignal.names) ? 1 : 0) == 1) && ((has(step.waitForSignal.mode)
      && step.waitForSignal.mode == ''Quorum'') == has(step.waitForSignal.quorum))) && (!has(step.waitForAgentGroup) || ((has(step.waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(step.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(step.waitForAgentGroup.mode) && step.waitForAgentGroup.mode
      == ''Quorum'') == has(step.waitForAgentGroup.quorum))) && (!has(step.waitForWorkflowGroup) || ((has(step.waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(step.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(step.waitForWorkflowGroup.mode) && step.waitForWorkflowGroup.mode
      == ''Quorum'') == has(step.waitForWorkflowGroup.quorum))) && (!has(step.job) || (!has(step.job.metadata) || (!has(step.job.metadata.labels)
      || !step.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(step.job.metadata.annotations)
      || !step.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))) && (!has(step.parallel) || step.parallel.all(x0,
      ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(step.compensate) || ((has(step.compensate.handler) ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1) && (has(step.compensate.handler)
      || !(has(step.compensate.heartbeatTimeout))) && (!has(step.compensate.job) || (!has(step.compensate.job.metadata) ||
      (!has(step.compensate.job.metadata.labels) || !step.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(step.compensate.job.metadata.annotations) || !step.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(step.waitForAgents) || ((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 :
      0) + (has(step.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(step.waitForAgents.mode) && step.waitForAgents.mode ==
      ''Quorum'') == has(step.waitForAgents.quorum)) && (has(step.waitForAgents.selector) == has(step.waitForAgents.size)
      && has(step.waitForAgents.selector) == has(step.waitForAgents.since)) && (!has(step.waitForAgents.selector) || (!has(step.waitForAgents.selector.matchExpressions)
      || step.waitForAgents.selector.matchExpressions.all(x0, ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) &&
      size(x0.values) > 0)))))) && (!has(step.waitForWorkflows) || ((has(step.waitForWorkflows.names) ? 1 : 0) + (has(step.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(step.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(step.waitForWorkflows.mode) && step.waitForWorkflows.mode
      == ''Quorum'') == has(step.waitForWorkflows.quorum)) && (has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size)
      && has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.since)) && (!has(step.waitForWorkflows.selector)
      || (!has(step.waitForWorkflows.selector.matchExpressions) || step.waitForWorkflows.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0)))))) && (!has(step.forEach) || ((has(step.forEach.handler)
      ? 1 : 0) + (has(step.forEach.job) ? 1 : 0) + (has(step.forEach.block) ? 1 : 0) == 1) && (has(step.forEach.handler) ||
      has(step.forEach.job) || !(has(step.forEach.worker) || has(step.forEach.args) || has(step.forEach.keys))) && (has(step.forEach.handler)
      || has(step.forEach.job) || !(has(step.forEach.retry))) && (has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.queue)
      || has(step.forEach.queueTimeout))) && (has(step.forEach.handler) || !(has(step.forEach.heartbeatTimeout))) && (has(step.forEach.block)
      || !(has(step.forEach.input))) && ((has(step.forEach.mode) && step.forEach.mode == ''Quorum'') == has(step.forEach.quorum))
      && (!has(step.forEach.job) || (!has(step.forEach.job.metadata) || (!has(step.forEach.job.metadata.labels) || !step.forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(step.forEach.job.metadata.annotations) || !step.forEach.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))))'
  validations:
  - expression: 'false'
    messageExpression: '!((!has(object.spec.jobDefaults) || (!has(object.spec.jobDefaults.metadata) || (!has(object.spec.jobDefaults.metadata.labels)
      || !object.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.jobDefaults.metadata.annotations)
      || !object.spec.jobDefaults.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) ? ((!((!has(object.spec.jobDefaults.metadata.labels)
      || !object.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "spec.jobDefaults.metadata:
      labels under latchwork.dev/ are the operator''s own" : "spec.jobDefaults.metadata: annotations under latchwork.dev/
      are the operator''s own")) : [([dyn(has(object.spec.steps) ? dyn(object.spec.steps) : []), dyn(has(object.spec.finally)
      ? dyn(object.spec.finally) : [])] + dyn(has(object.spec.blocks) ? dyn(object.spec.blocks) : []).map(block, dyn(block.?steps.orValue([])))).map(steps,
      steps.map(step, ((has(step.handler) ? 1 : 0) + (has(step.job) ? 1 : 0) + (has(step.function) ? 1 : 0) + (has(step.set)
      ? 1 : 0) + (has(step.fail) ? 1 : 0) + (has(step.compute) ? 1 : 0) + (has(step.delay) ? 1 : 0) + (has(step.parallel)
      ? 1 : 0) + (has(step.block) ? 1 : 0) + (has(step.repeat) ? 1 : 0) + (has(step.forEach) ? 1 : 0) + (has(step.startWorkflows)
      ? 1 : 0) + (has(step.startAgents) ? 1 : 0) + (has(step.runWorkflow) ? 1 : 0) + (has(step.waitForWorkflow) ? 1 : 0) +
      (has(step.waitForWorkflows) ? 1 : 0) + (has(step.waitForAgents) ? 1 : 0) + (has(step.waitForWorkflowGroup) ? 1 : 0)
      + (has(step.waitForAgentGroup) ? 1 : 0) + (has(step.waitForResource) ? 1 : 0) + (has(step.waitForSignal) ? 1 : 0) +
      (has(step.waitForDecision) ? 1 : 0) == 1) && (has(step.handler) || has(step.job) || has(step.function) || !(has(step.worker)
      || has(step.args) || has(step.keys))) && (has(step.handler) || has(step.job) || !(has(step.retry))) && (has(step.handler)
      || has(step.job) || !(has(step.queue) || has(step.queueTimeout))) && (has(step.handler) || !(has(step.heartbeatTimeout)))
      && (has(step.block) || !(has(step.input))) && (has(step.handler) || has(step.job) || has(step.function) || has(step.block)
      || !(has(step.resultKey))) && (!has(step.waitForWorkflow) || ((has(step.waitForWorkflow.name) ? 1 : 0) + (has(step.waitForWorkflow.nameFrom)
      ? 1 : 0) == 1)) && (!has(step.waitForResource) || ((has(step.waitForResource.name) ? 1 : 0) + (has(step.waitForResource.nameFrom)
      ? 1 : 0) == 1)) && (!has(step.waitForSignal) || ((has(step.waitForSignal.name) ? 1 : 0) + (has(step.waitForSignal.names)
      ? 1 : 0) == 1) && ((has(step.waitForSignal.mode) && step.waitForSignal.mode == ''Quorum'') == has(step.waitForSignal.quorum)))
      && (!has(step.waitForAgentGroup) || ((has(step.waitForAgentGroup.groupKey) ? 1 : 0) + (has(step.waitForAgentGroup.name)
      ? 1 : 0) <= 1) && ((has(step.waitForAgentGroup.mode) && step.waitForAgentGroup.mode == ''Quorum'') == has(step.waitForAgentGroup.quorum)))
      && (!has(step.waitForWorkflowGroup) || ((has(step.waitForWorkflowGroup.groupKey) ? 1 : 0) + (has(step.waitForWorkflowGroup.name)
      ? 1 : 0) == 1) && ((has(step.waitForWorkflowGroup.mode) && step.waitForWorkflowGroup.mode == ''Quorum'') == has(step.waitForWorkflowGroup.quorum)))
      && (!has(step.job) || (!has(step.job.metadata) || (!has(step.job.metadata.labels) || !step.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(step.job.metadata.annotations) || !step.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))) && (!has(step.parallel) || step.parallel.all(x0, ((has(x0.handler) ? 1 : 0) +
      (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job) || (!has(x0.job.metadata)
      || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations)
      || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))) && (!has(step.compensate) || ((has(step.compensate.handler)
      ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1) && (has(step.compensate.handler) || !(has(step.compensate.heartbeatTimeout)))
      && (!has(step.compensate.job) || (!has(step.compensate.job.metadata) || (!has(step.compensate.job.metadata.labels) ||
      !step.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(step.compensate.job.metadata.annotations)
      || !step.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) && (!has(step.waitForAgents)
      || ((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 : 0) + (has(step.waitForAgents.selector)
      ? 1 : 0) <= 1) && ((has(step.waitForAgents.mode) && step.waitForAgents.mode == ''Quorum'') == has(step.waitForAgents.quorum))
      && (has(step.waitForAgents.selector) == has(step.waitForAgents.size) && has(step.waitForAgents.selector) == has(step.waitForAgents.since))
      && (!has(step.waitForAgents.selector) || (!has(step.waitForAgents.selector.matchExpressions) || step.waitForAgents.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0)))))) && (!has(step.waitForWorkflows)
      || ((has(step.waitForWorkflows.names) ? 1 : 0) + (has(step.waitForWorkflows.namesFrom) ? 1 : 0) + (has(step.waitForWorkflows.selector)
      ? 1 : 0) == 1) && ((has(step.waitForWorkflows.mode) && step.waitForWorkflows.mode == ''Quorum'') == has(step.waitForWorkflows.quorum))
      && (has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size) && has(step.waitForWorkflows.selector) ==
      has(step.waitForWorkflows.since)) && (!has(step.waitForWorkflows.selector) || (!has(step.waitForWorkflows.selector.matchExpressions)
      || step.waitForWorkflows.selector.matchExpressions.all(x0, ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values)
      && size(x0.values) > 0)))))) && (!has(step.forEach) || ((has(step.forEach.handler) ? 1 : 0) + (has(step.forEach.job)
      ? 1 : 0) + (has(step.forEach.block) ? 1 : 0) == 1) && (has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.worker)
      || has(step.forEach.args) || has(step.forEach.keys))) && (has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.retry)))
      && (has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.queue) || has(step.forEach.queueTimeout)))
      && (has(step.forEach.handler) || !(has(step.forEach.heartbeatTimeout))) && (has(step.forEach.block) || !(has(step.forEach.input)))
      && ((has(step.forEach.mode) && step.forEach.mode == ''Quorum'') == has(step.forEach.quorum)) && (!has(step.forEach.job)
      || (!has(step.forEach.job.metadata) || (!has(step.forEach.job.metadata.labels) || !step.forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(step.forEach.job.metadata.annotations) || !step.forEach.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))).indexOf(false))].map(broken, [broken.map(index, index >= 0).indexOf(true)].map(n,
      [([dyn(has(object.spec.steps) ? dyn(object.spec.steps) : []), dyn(has(object.spec.finally) ? dyn(object.spec.finally)
      : [])] + dyn(has(object.spec.blocks) ? dyn(object.spec.blocks) : []).map(block, dyn(block.?steps.orValue([]))))[n][broken[n]]].map(step,
      ["spec." + (n == 0 ? "steps" : n == 1 ? "finally" : "blocks[" + string(n - 2) + "].steps") + "[" + string(broken[n])
      + "]"].map(place, !(((has(step.handler) ? 1 : 0) + (has(step.job) ? 1 : 0) + (has(step.function) ? 1 : 0) + (has(step.set)
      ? 1 : 0) + (has(step.fail) ? 1 : 0) + (has(step.compute) ? 1 : 0) + (has(step.delay) ? 1 : 0) + (has(step.parallel)
      ? 1 : 0) + (has(step.block) ? 1 : 0) + (has(step.repeat) ? 1 : 0) + (has(step.forEach) ? 1 : 0) + (has(step.startWorkflows)
      ? 1 : 0) + (has(step.startAgents) ? 1 : 0) + (has(step.runWorkflow) ? 1 : 0) + (has(step.waitForWorkflow) ? 1 : 0) +
      (has(step.waitForWorkflows) ? 1 : 0) + (has(step.waitForAgents) ? 1 : 0) + (has(step.waitForWorkflowGroup) ? 1 : 0)
      + (has(step.waitForAgentGroup) ? 1 : 0) + (has(step.waitForResource) ? 1 : 0) + (has(step.waitForSignal) ? 1 : 0) +
      (has(step.waitForDecision) ? 1 : 0) == 1)) ? "" + place + ": a step needs exactly one kind: handler, job, function,
      set, fail, compute, delay, parallel, block, repeat, forEach, startWorkflows, startAgents, runWorkflow, waitForWorkflow,
      waitForWorkflows, waitForAgents, waitForWorkflowGroup, waitForAgentGroup, waitForResource, waitForSignal, waitForDecision"
      : !((has(step.handler) || has(step.job) || has(step.function) || !(has(step.worker) || has(step.args) || has(step.keys))))
      ? "" + place + ": worker, args and keys belong to an action or a function" : !((has(step.handler) || has(step.job) ||
      !(has(step.retry)))) ? "" + place + ": retry belongs to an action" : !((has(step.handler) || has(step.job) || !(has(step.queue)
      || has(step.queueTimeout)))) ? "" + place + ": queue and queueTimeout belong to an action" : !((has(step.handler) ||
      !(has(step.heartbeatTimeout)))) ? "" + place + ": heartbeatTimeout belongs to a handler" : !((has(step.block) || !(has(step.input))))
      ? "" + place + ": input belongs beside block, or inside runWorkflow or startWorkflows" : !((has(step.handler) || has(step.job)
      || has(step.function) || has(step.block) || !(has(step.resultKey)))) ? "" + place + ": a step of this kind has its resultKey
      inside it, if it has one" : !((!has(step.waitForWorkflow) || ((has(step.waitForWorkflow.name) ? 1 : 0) + (has(step.waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("" + place + ".waitForWorkflow: give exactly one of name, nameFrom") : !((!has(step.waitForResource)
      || ((has(step.waitForResource.name) ? 1 : 0) + (has(step.waitForResource.nameFrom) ? 1 : 0) == 1))) ? ("" + place +
      ".waitForResource: give exactly one of name, nameFrom") : !((!has(step.waitForSignal) || ((has(step.waitForSignal.name)
      ? 1 : 0) + (has(step.waitForSignal.names) ? 1 : 0) == 1) && ((has(step.waitForSignal.mode) && step.waitForSignal.mode
      == ''Quorum'') == has(step.waitForSignal.quorum)))) ? (!(((has(step.waitForSignal.name) ? 1 : 0) + (has(step.waitForSignal.names)
      ? 1 : 0) == 1)) ? "" + place + ".waitForSignal: give exactly one of name, names" : "" + place + ".waitForSignal: mode
      Quorum needs quorum, and quorum needs mode Quorum") : !((!has(step.waitForAgentGroup) || ((has(step.waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(step.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(step.waitForAgentGroup.mode) && step.waitForAgentGroup.mode
      == ''Quorum'') == has(step.waitForAgentGroup.quorum)))) ? (!(((has(step.waitForAgentGroup.groupKey) ? 1 : 0) + (has(step.waitForAgentGroup.name)
      ? 1 : 0) <= 1)) ? "" + place + ".waitForAgentGroup: give at most one of groupKey, name" : "" + place + ".waitForAgentGroup:
      mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(step.waitForWorkflowGroup) || ((has(step.waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(step.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(step.waitForWorkflowGroup.mode) && step.waitForWorkflowGroup.mode
      == ''Quorum'') == has(step.waitForWorkflowGroup.quorum)))) ? (!(((has(step.waitForWorkflowGroup.groupKey) ? 1 : 0) +
      (has(step.waitForWorkflowGroup.name) ? 1 : 0) == 1)) ? "" + place + ".waitForWorkflowGroup: give exactly one of groupKey,
      name" : "" + place + ".waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(step.job)
      || (!has(step.job.metadata) || (!has(step.job.metadata.labels) || !step.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(step.job.metadata.annotations) || !step.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      ? ((!((!has(step.job.metadata.labels) || !step.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "" + place + ".job.metadata: labels under latchwork.dev/ are the operator''s own" : "" + place + ".job.metadata: annotations
      under latchwork.dev/ are the operator''s own")) : !((!has(step.parallel) || step.parallel.all(x0, ((has(x0.handler)
      ? 1 : 0) + (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job) || (!has(x0.job.metadata)
      || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations)
      || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))) ? ([step.parallel.map(x0, ((has(x0.handler)
      ? 1 : 0) + (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job) || (!has(x0.job.metadata)
      || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations)
      || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i0, !(((has(step.parallel[i0].handler)
      ? 1 : 0) + (has(step.parallel[i0].job) ? 1 : 0) == 1)) ? "" + place + ".parallel[" + string(i0) + "]: give exactly one
      of handler, job" : !((has(step.parallel[i0].handler) || !(has(step.parallel[i0].heartbeatTimeout)))) ? "" + place +
      ".parallel[" + string(i0) + "]: heartbeatTimeout belongs to a handler" : ((!((!has(step.parallel[i0].job.metadata.labels)
      || !step.parallel[i0].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "" + place + ".parallel["
      + string(i0) + "].job.metadata: labels under latchwork.dev/ are the operator''s own" : "" + place + ".parallel[" + string(i0)
      + "].job.metadata: annotations under latchwork.dev/ are the operator''s own")))[0]) : !((!has(step.compensate) || ((has(step.compensate.handler)
      ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1) && (has(step.compensate.handler) || !(has(step.compensate.heartbeatTimeout)))
      && (!has(step.compensate.job) || (!has(step.compensate.job.metadata) || (!has(step.compensate.job.metadata.labels) ||
      !step.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(step.compensate.job.metadata.annotations)
      || !step.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))) ? (!(((has(step.compensate.handler)
      ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1)) ? "" + place + ".compensate: give exactly one of handler, job"
      : !((has(step.compensate.handler) || !(has(step.compensate.heartbeatTimeout)))) ? "" + place + ".compensate: heartbeatTimeout
      belongs to a handler" : ((!((!has(step.compensate.job.metadata.labels) || !step.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "" + place + ".compensate.job.metadata: labels under latchwork.dev/ are the
      operator''s own" : "" + place + ".compensate.job.metadata: annotations under latchwork.dev/ are the operator''s own")))
      : !((!has(step.waitForAgents) || ((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 :
      0) + (has(step.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(step.waitForAgents.mode) && step.waitForAgents.mode ==
      ''Quorum'') == has(step.waitForAgents.quorum)) && (has(step.waitForAgents.selector) == has(step.waitForAgents.size)
      && has(step.waitForAgents.selector) == has(step.waitForAgents.since)) && (!has(step.waitForAgents.selector) || (!has(step.waitForAgents.selector.matchExpressions)
      || step.waitForAgents.selector.matchExpressions.all(x0, ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) &&
      size(x0.values) > 0))))))) ? (!(((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 :
      0) + (has(step.waitForAgents.selector) ? 1 : 0) <= 1)) ? "" + place + ".waitForAgents: give at most one of names, namesFrom,
      selector" : !(((has(step.waitForAgents.mode) && step.waitForAgents.mode == ''Quorum'') == has(step.waitForAgents.quorum)))
      ? "" + place + ".waitForAgents: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(step.waitForAgents.selector)
      == has(step.waitForAgents.size) && has(step.waitForAgents.selector) == has(step.waitForAgents.since))) ? "" + place
      + ".waitForAgents: selector needs both size and since, and they need selector" : (([step.waitForAgents.selector.matchExpressions.map(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))).indexOf(false)].map(i0, "" + place
      + ".waitForAgents.selector.matchExpressions[" + string(i0) + "]: In and NotIn need values, and Exists and DoesNotExist
      take none")[0]))) : !((!has(step.waitForWorkflows) || ((has(step.waitForWorkflows.names) ? 1 : 0) + (has(step.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(step.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(step.waitForWorkflows.mode) && step.waitForWorkflows.mode
      == ''Quorum'') == has(step.waitForWorkflows.quorum)) && (has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size)
      && has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.since)) && (!has(step.waitForWorkflows.selector)
      || (!has(step.waitForWorkflows.selector.matchExpressions) || step.waitForWorkflows.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))))))) ? (!(((has(step.waitForWorkflows.names)
      ? 1 : 0) + (has(step.waitForWorkflows.namesFrom) ? 1 : 0) + (has(step.waitForWorkflows.selector) ? 1 : 0) == 1)) ? ""
      + place + ".waitForWorkflows: give exactly one of names, namesFrom, selector" : !(((has(step.waitForWorkflows.mode)
      && step.waitForWorkflows.mode == ''Quorum'') == has(step.waitForWorkflows.quorum))) ? "" + place + ".waitForWorkflows:
      mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size)
      && has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.since))) ? "" + place + ".waitForWorkflows: selector
      needs both size and since, and they need selector" : (([step.waitForWorkflows.selector.matchExpressions.map(x0, ((x0.operator
      in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))).indexOf(false)].map(i0, "" + place + ".waitForWorkflows.selector.matchExpressions["
      + string(i0) + "]: In and NotIn need values, and Exists and DoesNotExist take none")[0]))) : (!(((has(step.forEach.handler)
      ? 1 : 0) + (has(step.forEach.job) ? 1 : 0) + (has(step.forEach.block) ? 1 : 0) == 1)) ? "" + place + ".forEach: give
      exactly one of handler, job, block" : !((has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.worker)
      || has(step.forEach.args) || has(step.forEach.keys)))) ? "" + place + ".forEach: worker, args and keys belong to an
      action" : !((has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.retry)))) ? "" + place + ".forEach:
      retry belongs to an action" : !((has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.queue) ||
      has(step.forEach.queueTimeout)))) ? "" + place + ".forEach: queue and queueTimeout belong to an action" : !((has(step.forEach.handler)
      || !(has(step.forEach.heartbeatTimeout)))) ? "" + place + ".forEach: heartbeatTimeout belongs to a handler" : !((has(step.forEach.block)
      || !(has(step.forEach.input)))) ? "" + place + ".forEach: input belongs beside block, or inside runWorkflow or startWorkflows"
      : !(((has(step.forEach.mode) && step.forEach.mode == ''Quorum'') == has(step.forEach.quorum))) ? "" + place + ".forEach:
      mode Quorum needs quorum, and quorum needs mode Quorum" : ((!((!has(step.forEach.job.metadata.labels) || !step.forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "" + place + ".forEach.job.metadata: labels under latchwork.dev/ are the operator''s
      own" : "" + place + ".forEach.job.metadata: annotations under latchwork.dev/ are the operator''s own"))))[0])[0])[0])[0]'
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
      != oldObject.spec[?'limits'] || object.spec[?'queue'] != oldObject.spec[?'queue'] || object.spec[?'deadline'] != oldObject.spec[?'deadline']
      || object.spec[?'finally'] != oldObject.spec[?'finally'] || object.spec[?'compensateOnFailure'] != oldObject.spec[?'compensateOnFailure']
      || object.spec[?'steps'] != oldObject.spec[?'steps']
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
    expression: '!((!has(object.spec.workflow) || (!has(object.spec.workflow.spec.forkFrom)) && (!has(object.spec.workflow.spec)
      || ((has(object.spec.workflow.spec.steps) ? 1 : 0) + (has(object.spec.workflow.spec.templateName) ? 1 : 0) == 1 || has(object.spec.workflow.spec.forkFrom)
      && !has(object.spec.workflow.spec.steps)) && (has(object.spec.workflow.spec.steps) || has(object.spec.workflow.spec.templateName)
      || !(has(object.spec.workflow.spec.inputs) || has(object.spec.workflow.spec.blocks) || has(object.spec.workflow.spec.worker)
      || has(object.spec.workflow.spec.retry) || has(object.spec.workflow.spec.jobDefaults) || has(object.spec.workflow.spec.workspace)
      || has(object.spec.workflow.spec.limits) || has(object.spec.workflow.spec.queue) || has(object.spec.workflow.spec.deadline)
      || has(object.spec.workflow.spec.finally) || has(object.spec.workflow.spec.compensateOnFailure))) && (has(object.spec.workflow.spec.steps)
      || !(has(object.spec.workflow.spec.inputs) || has(object.spec.workflow.spec.blocks) || has(object.spec.workflow.spec.worker)
      || has(object.spec.workflow.spec.retry) || has(object.spec.workflow.spec.jobDefaults) || has(object.spec.workflow.spec.workspace)
      || has(object.spec.workflow.spec.limits) || has(object.spec.workflow.spec.queue) || has(object.spec.workflow.spec.deadline)
      || has(object.spec.workflow.spec.finally) || has(object.spec.workflow.spec.compensateOnFailure))) && (!has(object.spec.workflow.spec.budget)
      || object.spec.workflow.spec.budget.all(unit, unit.matches(''^[A-Za-z][A-Za-z0-9_.-]{0,62}$''))) && (!has(object.spec.workflow.spec.jobDefaults)
      || (!has(object.spec.workflow.spec.jobDefaults.metadata) || (!has(object.spec.workflow.spec.jobDefaults.metadata.labels)
      || !object.spec.workflow.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.workflow.spec.jobDefaults.metadata.annotations)
      || !object.spec.workflow.spec.jobDefaults.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))) &&
      ([dyn(has(object.spec.workflow.spec.steps) ? dyn(object.spec.workflow.spec.steps) : []), dyn(has(object.spec.workflow.spec.finally)
      ? dyn(object.spec.workflow.spec.finally) : [])] + dyn(has(object.spec.workflow.spec.blocks) ? dyn(object.spec.workflow.spec.blocks)
      : []).map(block, dyn(block.?steps.orValue([])))).all(steps, steps.all(step, ((has(step.handler) ? 1 : 0) + (has(step.job)
      ? 1 : 0) + (has(step.function) ? 1 : 0) + (has(step.set) ? 1 : 0) + (has(step.fail) ? 1 : 0) + (has(step.compute) ?
      1 : 0) + (has(step.delay) ? 1 : 0) + (has(step.parallel) ? 1 : 0) + (has(step.block) ? 1 : 0) + (has(step.repeat) ?
      1 : 0) + (has(step.forEach) ? 1 : 0) + (has(step.startWorkflows) ? 1 : 0) + (has(step.startAgents) ? 1 : 0) + (has(step.runWorkflow)
      ? 1 : 0) + (has(step.waitForWorkflow) ? 1 : 0) + (has(step.waitForWorkflows) ? 1 : 0) + (has(step.waitForAgents) ? 1
      : 0) + (has(step.waitForWorkflowGroup) ? 1 : 0) + (has(step.waitForAgentGroup) ? 1 : 0) + (has(step.waitForResource)
      ? 1 : 0) + (has(step.waitForSignal) ? 1 : 0) + (has(step.waitForDecision) ? 1 : 0) == 1) && (has(step.handler) || has(step.job)
      || has(step.function) || !(has(step.worker) || has(step.args) || has(step.keys))) && (has(step.handler) || has(step.job)
      || !(has(step.retry))) && (has(step.handler) || has(step.job) || !(has(step.queue) || has(step.queueTimeout))) && (has(step.handler)
      || !(has(step.heartbeatTimeout))) && (has(step.block) || !(has(step.input))) && (has(step.handler) || has(step.job)
      || has(step.function) || has(step.block) || !(has(step.resultKey))) && (!has(step.waitForWorkflow) || ((has(step.waitForWorkflow.name)
      ? 1 : 0) + (has(step.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(step.waitForResource) || ((has(step.waitForResource.name)
      ? 1 : 0) + (has(step.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(step.waitForSignal) || ((has(step.waitForSignal.name)
      ? 1 : 0) + (has(step.waitForSignal.names) ? 1 : 0) == 1) && ((has(step.waitForSignal.mode) && step.waitForSignal.mode
      == ''Quorum'') == has(step.waitForSignal.quorum))) && (!has(step.waitForAgentGroup) || ((has(step.waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(step.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(step.waitForAgentGroup.mode) && step.waitForAgentGroup.mode
      == ''Quorum'') == has(step.waitForAgentGroup.quorum))) && (!has(step.waitForWorkflowGroup) || ((has(step.waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(step.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(step.waitForWorkflowGroup.mode) && step.waitForWorkflowGroup.mode
      == ''Quorum'') == has(step.waitForWorkflowGroup.quorum))) && (!has(step.job) || (!has(step.job.metadata) || (!has(step.job.metadata.labels)
      || !step.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(step.job.metadata.annotations)
      || !step.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))) && (!has(step.parallel) || step.parallel.all(x0,
      ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(step.compensate) || ((has(step.compensate.handler) ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1) && (has(step.compensate.handler)
      || !(has(step.compensate.heartbeatTimeout))) && (!has(step.compensate.job) || (!has(step.compensate.job.metadata) ||
      (!has(step.compensate.job.metadata.labels) || !step.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(step.compensate.job.metadata.annotations) || !step.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(step.waitForAgents) || ((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 :
      0) + (has(step.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(step.waitForAgents.mode) && step.waitForAgents.mode ==
      ''Quorum'') == has(step.waitForAgents.quorum)) && (has(step.waitForAgents.selector) == has(step.waitForAgents.size)
      && has(step.waitForAgents.selector) == has(step.waitForAgents.since)) && (!has(step.waitForAgents.selector) || (!has(step.waitForAgents.selector.matchExpressions)
      || step.waitForAgents.selector.matchExpressions.all(x0, ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) &&
      size(x0.values) > 0)))))) && (!has(step.waitForWorkflows) || ((has(step.waitForWorkflows.names) ? 1 : 0) + (has(step.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(step.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(step.waitForWorkflows.mode) && step.waitForWorkflows.mode
      == ''Quorum'') == has(step.waitForWorkflows.quorum)) && (has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size)
      && has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.since)) && (!has(step.waitForWorkflows.selector)
      || (!has(step.waitForWorkflows.selector.matchExpressions) || step.waitForWorkflows.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0)))))) && (!has(step.forEach) || ((has(step.forEach.handler)
      ? 1 : 0) + (has(step.forEach.job) ? 1 : 0) + (has(step.forEach.block) ? 1 : 0) == 1) && (has(step.forEach.handler) ||
      has(step.forEach.job) || !(has(step.forEach.worker) || has(step.forEach.args) || has(step.forEach.keys))) && (has(step.forEach.handler)
      || has(step.forEach.job) || !(has(step.forEach.retry))) && (has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.queue)
      || has(step.forEach.queueTimeout))) && (has(step.forEach.handler) || !(has(step.forEach.heartbeatTimeout))) && (has(step.forEach.block)
      || !(has(step.forEach.input))) && ((has(step.forEach.mode) && step.forEach.mode == ''Quorum'') == has(step.forEach.quorum))
      && (!has(step.forEach.job) || (!has(step.forEach.job.metadata) || (!has(step.forEach.job.metadata.labels) || !step.forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(step.forEach.job.metadata.annotations) || !step.forEach.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))))))'
  validations:
  - expression: 'false'
    messageExpression: '(!((!has(object.spec.workflow.spec.forkFrom))) ? "spec.workflow: spec.forkFrom is only for a Workflow
      of its own, and not for a schedule or a trigger" : (!(((has(object.spec.workflow.spec.steps) ? 1 : 0) + (has(object.spec.workflow.spec.templateName)
      ? 1 : 0) == 1 || has(object.spec.workflow.spec.forkFrom) && !has(object.spec.workflow.spec.steps))) ? "spec.workflow.spec:
      give exactly one of steps, templateName" : !((has(object.spec.workflow.spec.steps) || has(object.spec.workflow.spec.templateName)
      || !(has(object.spec.workflow.spec.inputs) || has(object.spec.workflow.spec.blocks) || has(object.spec.workflow.spec.worker)
      || has(object.spec.workflow.spec.retry) || has(object.spec.workflow.spec.jobDefaults) || has(object.spec.workflow.spec.workspace)
      || has(object.spec.workflow.spec.limits) || has(object.spec.workflow.spec.queue) || has(object.spec.workflow.spec.deadline)
      || has(object.spec.workflow.spec.finally) || has(object.spec.workflow.spec.compensateOnFailure)))) ? "spec.workflow.spec:
      a fork without steps has the whole definition of its original: give steps too, or no part of a definition" : !((has(object.spec.workflow.spec.steps)
      || !(has(object.spec.workflow.spec.inputs) || has(object.spec.workflow.spec.blocks) || has(object.spec.workflow.spec.worker)
      || has(object.spec.workflow.spec.retry) || has(object.spec.workflow.spec.jobDefaults) || has(object.spec.workflow.spec.workspace)
      || has(object.spec.workflow.spec.limits) || has(object.spec.workflow.spec.queue) || has(object.spec.workflow.spec.deadline)
      || has(object.spec.workflow.spec.finally) || has(object.spec.workflow.spec.compensateOnFailure)))) ? "spec.workflow.spec:
      with templateName the whole definition comes from the template: give one or the other, never both" : !((!has(object.spec.workflow.spec.budget)
      || object.spec.workflow.spec.budget.all(unit, unit.matches(''^[A-Za-z][A-Za-z0-9_.-]{0,62}$'')))) ? "spec.workflow.spec:
      in budget, a unit is a letter and up to 62 more letters, digits, ''_'', ''.'' or ''-''" : !((!has(object.spec.workflow.spec.jobDefaults)
      || (!has(object.spec.workflow.spec.jobDefaults.metadata) || (!has(object.spec.workflow.spec.jobDefaults.metadata.labels)
      || !object.spec.workflow.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.workflow.spec.jobDefaults.metadata.annotations)
      || !object.spec.workflow.spec.jobDefaults.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) ?
      ((!((!has(object.spec.workflow.spec.jobDefaults.metadata.labels) || !object.spec.workflow.spec.jobDefaults.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.workflow.spec.jobDefaults.metadata: labels under latchwork.dev/ are the
      operator''s own" : "spec.workflow.spec.jobDefaults.metadata: annotations under latchwork.dev/ are the operator''s own"))
      : [([dyn(has(object.spec.workflow.spec.steps) ? dyn(object.spec.workflow.spec.steps) : []), dyn(has(object.spec.workflow.spec.finally)
      ? dyn(object.spec.workflow.spec.finally) : [])] + dyn(has(object.spec.workflow.spec.blocks) ? dyn(object.spec.workflow.spec.blocks)
      : []).map(block, dyn(block.?steps.orValue([])))).map(steps, steps.map(step, ((has(step.handler) ? 1 : 0) + (has(step.job)
      ? 1 : 0) + (has(step.function) ? 1 : 0) + (has(step.set) ? 1 : 0) + (has(step.fail) ? 1 : 0) + (has(step.compute) ?
      1 : 0) + (has(step.delay) ? 1 : 0) + (has(step.parallel) ? 1 : 0) + (has(step.block) ? 1 : 0) + (has(step.repeat) ?
      1 : 0) + (has(step.forEach) ? 1 : 0) + (has(step.startWorkflows) ? 1 : 0) + (has(step.startAgents) ? 1 : 0) + (has(step.runWorkflow)
      ? 1 : 0) + (has(step.waitForWorkflow) ? 1 : 0) + (has(step.waitForWorkflows) ? 1 : 0) + (has(step.waitForAgents) ? 1
      : 0) + (has(step.waitForWorkflowGroup) ? 1 : 0) + (has(step.waitForAgentGroup) ? 1 : 0) + (has(step.waitForResource)
      ? 1 : 0) + (has(step.waitForSignal) ? 1 : 0) + (has(step.waitForDecision) ? 1 : 0) == 1) && (has(step.handler) || has(step.job)
      || has(step.function) || !(has(step.worker) || has(step.args) || has(step.keys))) && (has(step.handler) || has(step.job)
      || !(has(step.retry))) && (has(step.handler) || has(step.job) || !(has(step.queue) || has(step.queueTimeout))) && (has(step.handler)
      || !(has(step.heartbeatTimeout))) && (has(step.block) || !(has(step.input))) && (has(step.handler) || has(step.job)
      || has(step.function) || has(step.block) || !(has(step.resultKey))) && (!has(step.waitForWorkflow) || ((has(step.waitForWorkflow.name)
      ? 1 : 0) + (has(step.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(step.waitForResource) || ((has(step.waitForResource.name)
      ? 1 : 0) + (has(step.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(step.waitForSignal) || ((has(step.waitForSignal.name)
      ? 1 : 0) + (has(step.waitForSignal.names) ? 1 : 0) == 1) && ((has(step.waitForSignal.mode) && step.waitForSignal.mode
      == ''Quorum'') == has(step.waitForSignal.quorum))) && (!has(step.waitForAgentGroup) || ((has(step.waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(step.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(step.waitForAgentGroup.mode) && step.waitForAgentGroup.mode
      == ''Quorum'') == has(step.waitForAgentGroup.quorum))) && (!has(step.waitForWorkflowGroup) || ((has(step.waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(step.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(step.waitForWorkflowGroup.mode) && step.waitForWorkflowGroup.mode
      == ''Quorum'') == has(step.waitForWorkflowGroup.quorum))) && (!has(step.job) || (!has(step.job.metadata) || (!has(step.job.metadata.labels)
      || !step.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(step.job.metadata.annotations)
      || !step.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))) && (!has(step.parallel) || step.parallel.all(x0,
      ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(step.compensate) || ((has(step.compensate.handler) ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1) && (has(step.compensate.handler)
      || !(has(step.compensate.heartbeatTimeout))) && (!has(step.compensate.job) || (!has(step.compensate.job.metadata) ||
      (!has(step.compensate.job.metadata.labels) || !step.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(step.compensate.job.metadata.annotations) || !step.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(step.waitForAgents) || ((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 :
      0) + (has(step.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(step.waitForAgents.mode) && step.waitForAgents.mode ==
      ''Quorum'') == has(step.waitForAgents.quorum)) && (has(step.waitForAgents.selector) == has(step.waitForAgents.size)
      && has(step.waitForAgents.selector) == has(step.waitForAgents.since)) && (!has(step.waitForAgents.selector) || (!has(step.waitForAgents.selector.matchExpressions)
      || step.waitForAgents.selector.matchExpressions.all(x0, ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) &&
      size(x0.values) > 0)))))) && (!has(step.waitForWorkflows) || ((has(step.waitForWorkflows.names) ? 1 : 0) + (has(step.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(step.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(step.waitForWorkflows.mode) && step.waitForWorkflows.mode
      == ''Quorum'') == has(step.waitForWorkflows.quorum)) && (has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size)
      && has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.since)) && (!has(step.waitForWorkflows.selector)
      || (!has(step.waitForWorkflows.selector.matchExpressions) || step.waitForWorkflows.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0)))))) && (!has(step.forEach) || ((has(step.forEach.handler)
      ? 1 : 0) + (has(step.forEach.job) ? 1 : 0) + (has(step.forEach.block) ? 1 : 0) == 1) && (has(step.forEach.handler) ||
      has(step.forEach.job) || !(has(step.forEach.worker) || has(step.forEach.args) || has(step.forEach.keys))) && (has(step.forEach.handler)
      || has(step.forEach.job) || !(has(step.forEach.retry))) && (has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.queue)
      || has(step.forEach.queueTimeout))) && (has(step.forEach.handler) || !(has(step.forEach.heartbeatTimeout))) && (has(step.forEach.block)
      || !(has(step.forEach.input))) && ((has(step.forEach.mode) && step.forEach.mode == ''Quorum'') == has(step.forEach.quorum))
      && (!has(step.forEach.job) || (!has(step.forEach.job.metadata) || (!has(step.forEach.job.metadata.labels) || !step.forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(step.forEach.job.metadata.annotations) || !step.forEach.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))).indexOf(false))].map(broken, [broken.map(index, index >= 0).indexOf(true)].map(n,
      [([dyn(has(object.spec.workflow.spec.steps) ? dyn(object.spec.workflow.spec.steps) : []), dyn(has(object.spec.workflow.spec.finally)
      ? dyn(object.spec.workflow.spec.finally) : [])] + dyn(has(object.spec.workflow.spec.blocks) ? dyn(object.spec.workflow.spec.blocks)
      : []).map(block, dyn(block.?steps.orValue([]))))[n][broken[n]]].map(step, ["spec.workflow.spec." + (n == 0 ? "steps"
      : n == 1 ? "finally" : "blocks[" + string(n - 2) + "].steps") + "[" + string(broken[n]) + "]"].map(place, !(((has(step.handler)
      ? 1 : 0) + (has(step.job) ? 1 : 0) + (has(step.function) ? 1 : 0) + (has(step.set) ? 1 : 0) + (has(step.fail) ? 1 :
      0) + (has(step.compute) ? 1 : 0) + (has(step.delay) ? 1 : 0) + (has(step.parallel) ? 1 : 0) + (has(step.block) ? 1 :
      0) + (has(step.repeat) ? 1 : 0) + (has(step.forEach) ? 1 : 0) + (has(step.startWorkflows) ? 1 : 0) + (has(step.startAgents)
      ? 1 : 0) + (has(step.runWorkflow) ? 1 : 0) + (has(step.waitForWorkflow) ? 1 : 0) + (has(step.waitForWorkflows) ? 1 :
      0) + (has(step.waitForAgents) ? 1 : 0) + (has(step.waitForWorkflowGroup) ? 1 : 0) + (has(step.waitForAgentGroup) ? 1
      : 0) + (has(step.waitForResource) ? 1 : 0) + (has(step.waitForSignal) ? 1 : 0) + (has(step.waitForDecision) ? 1 : 0)
      == 1)) ? "" + place + ": a step needs exactly one kind: handler, job, function, set, fail, compute, delay, parallel,
      block, repeat, forEach, startWorkflows, startAgents, runWorkflow, waitForWorkflow, waitForWorkflows, waitForAgents,
      waitForWorkflowGroup, waitForAgentGroup, waitForResource, waitForSignal, waitForDecision" : !((has(step.handler) ||
      has(step.job) || has(step.function) || !(has(step.worker) || has(step.args) || has(step.keys)))) ? "" + place + ": worker,
      args and keys belong to an action or a function" : !((has(step.handler) || has(step.job) || !(has(step.retry)))) ? ""
      + place + ": retry belongs to an action" : !((has(step.handler) || has(step.job) || !(has(step.queue) || has(step.queueTimeout))))
      ? "" + place + ": queue and queueTimeout belong to an action" : !((has(step.handler) || !(has(step.heartbeatTimeout))))
      ? "" + place + ": heartbeatTimeout belongs to a handler" : !((has(step.block) || !(has(step.input)))) ? "" + place +
      ": input belongs beside block, or inside runWorkflow or startWorkflows" : !((has(step.handler) || has(step.job) || has(step.function)
      || has(step.block) || !(has(step.resultKey)))) ? "" + place + ": a step of this kind has its resultKey inside it, if
      it has one" : !((!has(step.waitForWorkflow) || ((has(step.waitForWorkflow.name) ? 1 : 0) + (has(step.waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("" + place + ".waitForWorkflow: give exactly one of name, nameFrom") : !((!has(step.waitForResource)
      || ((has(step.waitForResource.name) ? 1 : 0) + (has(step.waitForResource.nameFrom) ? 1 : 0) == 1))) ? ("" + place +
      ".waitForResource: give exactly one of name, nameFrom") : !((!has(step.waitForSignal) || ((has(step.waitForSignal.name)
      ? 1 : 0) + (has(step.waitForSignal.names) ? 1 : 0) == 1) && ((has(step.waitForSignal.mode) && step.waitForSignal.mode
      == ''Quorum'') == has(step.waitForSignal.quorum)))) ? (!(((has(step.waitForSignal.name) ? 1 : 0) + (has(step.waitForSignal.names)
      ? 1 : 0) == 1)) ? "" + place + ".waitForSignal: give exactly one of name, names" : "" + place + ".waitForSignal: mode
      Quorum needs quorum, and quorum needs mode Quorum") : !((!has(step.waitForAgentGroup) || ((has(step.waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(step.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(step.waitForAgentGroup.mode) && step.waitForAgentGroup.mode
      == ''Quorum'') == has(step.waitForAgentGroup.quorum)))) ? (!(((has(step.waitForAgentGroup.groupKey) ? 1 : 0) + (has(step.waitForAgentGroup.name)
      ? 1 : 0) <= 1)) ? "" + place + ".waitForAgentGroup: give at most one of groupKey, name" : "" + place + ".waitForAgentGroup:
      mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(step.waitForWorkflowGroup) || ((has(step.waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(step.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(step.waitForWorkflowGroup.mode) && step.waitForWorkflowGroup.mode
      == ''Quorum'') == has(step.waitForWorkflowGroup.quorum)))) ? (!(((has(step.waitForWorkflowGroup.groupKey) ? 1 : 0) +
      (has(step.waitForWorkflowGroup.name) ? 1 : 0) == 1)) ? "" + place + ".waitForWorkflowGroup: give exactly one of groupKey,
      name" : "" + place + ".waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(step.job)
      || (!has(step.job.metadata) || (!has(step.job.metadata.labels) || !step.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(step.job.metadata.annotations) || !step.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      ? ((!((!has(step.job.metadata.labels) || !step.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "" + place + ".job.metadata: labels under latchwork.dev/ are the operator''s own" : "" + place + ".job.metadata: annotations
      under latchwork.dev/ are the operator''s own")) : !((!has(step.parallel) || step.parallel.all(x0, ((has(x0.handler)
      ? 1 : 0) + (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job) || (!has(x0.job.metadata)
      || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations)
      || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))) ? ([step.parallel.map(x0, ((has(x0.handler)
      ? 1 : 0) + (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job) || (!has(x0.job.metadata)
      || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations)
      || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i0, !(((has(step.parallel[i0].handler)
      ? 1 : 0) + (has(step.parallel[i0].job) ? 1 : 0) == 1)) ? "" + place + ".parallel[" + string(i0) + "]: give exactly one
      of handler, job" : !((has(step.parallel[i0].handler) || !(has(step.parallel[i0].heartbeatTimeout)))) ? "" + place +
      ".parallel[" + string(i0) + "]: heartbeatTimeout belongs to a handler" : ((!((!has(step.parallel[i0].job.metadata.labels)
      || !step.parallel[i0].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "" + place + ".parallel["
      + string(i0) + "].job.metadata: labels under latchwork.dev/ are the operator''s own" : "" + place + ".parallel[" + string(i0)
      + "].job.metadata: annotations under latchwork.dev/ are the operator''s own")))[0]) : !((!has(step.compensate) || ((has(step.compensate.handler)
      ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1) && (has(step.compensate.handler) || !(has(step.compensate.heartbeatTimeout)))
      && (!has(step.compensate.job) || (!has(step.compensate.job.metadata) || (!has(step.compensate.job.metadata.labels) ||
      !step.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(step.compensate.job.metadata.annotations)
      || !step.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))) ? (!(((has(step.compensate.handler)
      ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1)) ? "" + place + ".compensate: give exactly one of handler, job"
      : !((has(step.compensate.handler) || !(has(step.compensate.heartbeatTimeout)))) ? "" + place + ".compensate: heartbeatTimeout
      belongs to a handler" : ((!((!has(step.compensate.job.metadata.labels) || !step.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "" + place + ".compensate.job.metadata: labels under latchwork.dev/ are the
      operator''s own" : "" + place + ".compensate.job.metadata: annotations under latchwork.dev/ are the operator''s own")))
      : !((!has(step.waitForAgents) || ((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 :
      0) + (has(step.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(step.waitForAgents.mode) && step.waitForAgents.mode ==
      ''Quorum'') == has(step.waitForAgents.quorum)) && (has(step.waitForAgents.selector) == has(step.waitForAgents.size)
      && has(step.waitForAgents.selector) == has(step.waitForAgents.since)) && (!has(step.waitForAgents.selector) || (!has(step.waitForAgents.selector.matchExpressions)
      || step.waitForAgents.selector.matchExpressions.all(x0, ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) &&
      size(x0.values) > 0))))))) ? (!(((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 :
      0) + (has(step.waitForAgents.selector) ? 1 : 0) <= 1)) ? "" + place + ".waitForAgents: give at most one of names, namesFrom,
      selector" : !(((has(step.waitForAgents.mode) && step.waitForAgents.mode == ''Quorum'') == has(step.waitForAgents.quorum)))
      ? "" + place + ".waitForAgents: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(step.waitForAgents.selector)
      == has(step.waitForAgents.size) && has(step.waitForAgents.selector) == has(step.waitForAgents.since))) ? "" + place
      + ".waitForAgents: selector needs both size and since, and they need selector" : (([step.waitForAgents.selector.matchExpressions.map(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))).indexOf(false)].map(i0, "" + place
      + ".waitForAgents.selector.matchExpressions[" + string(i0) + "]: In and NotIn need values, and Exists and DoesNotExist
      take none")[0]))) : !((!has(step.waitForWorkflows) || ((has(step.waitForWorkflows.names) ? 1 : 0) + (has(step.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(step.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(step.waitForWorkflows.mode) && step.waitForWorkflows.mode
      == ''Quorum'') == has(step.waitForWorkflows.quorum)) && (has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size)
      && has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.since)) && (!has(step.waitForWorkflows.selector)
      || (!has(step.waitForWorkflows.selector.matchExpressions) || step.waitForWorkflows.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))))))) ? (!(((has(step.waitForWorkflows.names)
      ? 1 : 0) + (has(step.waitForWorkflows.namesFrom) ? 1 : 0) + (has(step.waitForWorkflows.selector) ? 1 : 0) == 1)) ? ""
      + place + ".waitForWorkflows: give exactly one of names, namesFrom, selector" : !(((has(step.waitForWorkflows.mode)
      && step.waitForWorkflows.mode == ''Quorum'') == has(step.waitForWorkflows.quorum))) ? "" + place + ".waitForWorkflows:
      mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size)
      && has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.since))) ? "" + place + ".waitForWorkflows: selector
      needs both size and since, and they need selector" : (([step.waitForWorkflows.selector.matchExpressions.map(x0, ((x0.operator
      in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))).indexOf(false)].map(i0, "" + place + ".waitForWorkflows.selector.matchExpressions["
      + string(i0) + "]: In and NotIn need values, and Exists and DoesNotExist take none")[0]))) : (!(((has(step.forEach.handler)
      ? 1 : 0) + (has(step.forEach.job) ? 1 : 0) + (has(step.forEach.block) ? 1 : 0) == 1)) ? "" + place + ".forEach: give
      exactly one of handler, job, block" : !((has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.worker)
      || has(step.forEach.args) || has(step.forEach.keys)))) ? "" + place + ".forEach: worker, args and keys belong to an
      action" : !((has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.retry)))) ? "" + place + ".forEach:
      retry belongs to an action" : !((has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.queue) ||
      has(step.forEach.queueTimeout)))) ? "" + place + ".forEach: queue and queueTimeout belong to an action" : !((has(step.forEach.handler)
      || !(has(step.forEach.heartbeatTimeout)))) ? "" + place + ".forEach: heartbeatTimeout belongs to a handler" : !((has(step.forEach.block)
      || !(has(step.forEach.input)))) ? "" + place + ".forEach: input belongs beside block, or inside runWorkflow or startWorkflows"
      : !(((has(step.forEach.mode) && step.forEach.mode == ''Quorum'') == has(step.forEach.quorum))) ? "" + place + ".forEach:
      mode Quorum needs quorum, and quorum needs mode Quorum" : ((!((!has(step.forEach.job.metadata.labels) || !step.forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "" + place + ".forEach.job.metadata: labels under latchwork.dev/ are the operator''s
      own" : "" + place + ".forEach.job.metadata: annotations under latchwork.dev/ are the operator''s own"))))[0])[0])[0])[0]))'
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
      || (!has(object.spec.workflow.spec.forkFrom)) && (!has(object.spec.workflow.spec) || ((has(object.spec.workflow.spec.steps)
      ? 1 : 0) + (has(object.spec.workflow.spec.templateName) ? 1 : 0) == 1 || has(object.spec.workflow.spec.forkFrom) &&
      !has(object.spec.workflow.spec.steps)) && (has(object.spec.workflow.spec.steps) || has(object.spec.workflow.spec.templateName)
      || !(has(object.spec.workflow.spec.inputs) || has(object.spec.workflow.spec.blocks) || has(object.spec.workflow.spec.worker)
      || has(object.spec.workflow.spec.retry) || has(object.spec.workflow.spec.jobDefaults) || has(object.spec.workflow.spec.workspace)
      || has(object.spec.workflow.spec.limits) || has(object.spec.workflow.spec.queue) || has(object.spec.workflow.spec.deadline)
      || has(object.spec.workflow.spec.finally) || has(object.spec.workflow.spec.compensateOnFailure))) && (has(object.spec.workflow.spec.steps)
      || !(has(object.spec.workflow.spec.inputs) || has(object.spec.workflow.spec.blocks) || has(object.spec.workflow.spec.worker)
      || has(object.spec.workflow.spec.retry) || has(object.spec.workflow.spec.jobDefaults) || has(object.spec.workflow.spec.workspace)
      || has(object.spec.workflow.spec.limits) || has(object.spec.workflow.spec.queue) || has(object.spec.workflow.spec.deadline)
      || has(object.spec.workflow.spec.finally) || has(object.spec.workflow.spec.compensateOnFailure))) && (!has(object.spec.workflow.spec.budget)
      || object.spec.workflow.spec.budget.all(unit, unit.matches(''^[A-Za-z][A-Za-z0-9_.-]{0,62}$''))) && (!has(object.spec.workflow.spec.jobDefaults)
      || (!has(object.spec.workflow.spec.jobDefaults.metadata) || (!has(object.spec.workflow.spec.jobDefaults.metadata.labels)
      || !object.spec.workflow.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.workflow.spec.jobDefaults.metadata.annotations)
      || !object.spec.workflow.spec.jobDefaults.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))) &&
      ([dyn(has(object.spec.workflow.spec.steps) ? dyn(object.spec.workflow.spec.steps) : []), dyn(has(object.spec.workflow.spec.finally)
      ? dyn(object.spec.workflow.spec.finally) : [])] + dyn(has(object.spec.workflow.spec.blocks) ? dyn(object.spec.workflow.spec.blocks)
      : []).map(block, dyn(block.?steps.orValue([])))).all(steps, steps.all(step, ((has(step.handler) ? 1 : 0) + (has(step.job)
      ? 1 : 0) + (has(step.function) ? 1 : 0) + (has(step.set) ? 1 : 0) + (has(step.fail) ? 1 : 0) + (has(step.compute) ?
      1 : 0) + (has(step.delay) ? 1 : 0) + (has(step.parallel) ? 1 : 0) + (has(step.block) ? 1 : 0) + (has(step.repeat) ?
      1 : 0) + (has(step.forEach) ? 1 : 0) + (has(step.startWorkflows) ? 1 : 0) + (has(step.startAgents) ? 1 : 0) + (has(step.runWorkflow)
      ? 1 : 0) + (has(step.waitForWorkflow) ? 1 : 0) + (has(step.waitForWorkflows) ? 1 : 0) + (has(step.waitForAgents) ? 1
      : 0) + (has(step.waitForWorkflowGroup) ? 1 : 0) + (has(step.waitForAgentGroup) ? 1 : 0) + (has(step.waitForResource)
      ? 1 : 0) + (has(step.waitForSignal) ? 1 : 0) + (has(step.waitForDecision) ? 1 : 0) == 1) && (has(step.handler) || has(step.job)
      || has(step.function) || !(has(step.worker) || has(step.args) || has(step.keys))) && (has(step.handler) || has(step.job)
      || !(has(step.retry))) && (has(step.handler) || has(step.job) || !(has(step.queue) || has(step.queueTimeout))) && (has(step.handler)
      || !(has(step.heartbeatTimeout))) && (has(step.block) || !(has(step.input))) && (has(step.handler) || has(step.job)
      || has(step.function) || has(step.block) || !(has(step.resultKey))) && (!has(step.waitForWorkflow) || ((has(step.waitForWorkflow.name)
      ? 1 : 0) + (has(step.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(step.waitForResource) || ((has(step.waitForResource.name)
      ? 1 : 0) + (has(step.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(step.waitForSignal) || ((has(step.waitForSignal.name)
      ? 1 : 0) + (has(step.waitForSignal.names) ? 1 : 0) == 1) && ((has(step.waitForSignal.mode) && step.waitForSignal.mode
      == ''Quorum'') == has(step.waitForSignal.quorum))) && (!has(step.waitForAgentGroup) || ((has(step.waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(step.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(step.waitForAgentGroup.mode) && step.waitForAgentGroup.mode
      == ''Quorum'') == has(step.waitForAgentGroup.quorum))) && (!has(step.waitForWorkflowGroup) || ((has(step.waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(step.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(step.waitForWorkflowGroup.mode) && step.waitForWorkflowGroup.mode
      == ''Quorum'') == has(step.waitForWorkflowGroup.quorum))) && (!has(step.job) || (!has(step.job.metadata) || (!has(step.job.metadata.labels)
      || !step.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(step.job.metadata.annotations)
      || !step.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))) && (!has(step.parallel) || step.parallel.all(x0,
      ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(step.compensate) || ((has(step.compensate.handler) ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1) && (has(step.compensate.handler)
      || !(has(step.compensate.heartbeatTimeout))) && (!has(step.compensate.job) || (!has(step.compensate.job.metadata) ||
      (!has(step.compensate.job.metadata.labels) || !step.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(step.compensate.job.metadata.annotations) || !step.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(step.waitForAgents) || ((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 :
      0) + (has(step.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(step.waitForAgents.mode) && step.waitForAgents.mode ==
      ''Quorum'') == has(step.waitForAgents.quorum)) && (has(step.waitForAgents.selector) == has(step.waitForAgents.size)
      && has(step.waitForAgents.selector) == has(step.waitForAgents.since)) && (!has(step.waitForAgents.selector) || (!has(step.waitForAgents.selector.matchExpressions)
      || step.waitForAgents.selector.matchExpressions.all(x0, ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) &&
      size(x0.values) > 0)))))) && (!has(step.waitForWorkflows) || ((has(step.waitForWorkflows.names) ? 1 : 0) + (has(step.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(step.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(step.waitForWorkflows.mode) && step.waitForWorkflows.mode
      == ''Quorum'') == has(step.waitForWorkflows.quorum)) && (has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size)
      && has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.since)) && (!has(step.waitForWorkflows.selector)
      || (!has(step.waitForWorkflows.selector.matchExpressions) || step.waitForWorkflows.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0)))))) && (!has(step.forEach) || ((has(step.forEach.handler)
      ? 1 : 0) + (has(step.forEach.job) ? 1 : 0) + (has(step.forEach.block) ? 1 : 0) == 1) && (has(step.forEach.handler) ||
      has(step.forEach.job) || !(has(step.forEach.worker) || has(step.forEach.args) || has(step.forEach.keys))) && (has(step.forEach.handler)
      || has(step.forEach.job) || !(has(step.forEach.retry))) && (has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.queue)
      || has(step.forEach.queueTimeout))) && (has(step.forEach.handler) || !(has(step.forEach.heartbeatTimeout))) && (has(step.forEach.block)
      || !(has(step.forEach.input))) && ((has(step.forEach.mode) && step.forEach.mode == ''Quorum'') == has(step.forEach.quorum))
      && (!has(step.forEach.job) || (!has(step.forEach.job.metadata) || (!has(step.forEach.job.metadata.labels) || !step.forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(step.forEach.job.metadata.annotations) || !step.forEach.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/'')))))))))))'
  validations:
  - expression: 'false'
    messageExpression: '!((!has(object.spec.after) || (has(object.spec.after.selector) || has(object.spec.after.templateName))
      && (!has(object.spec.after.selector) || (!has(object.spec.after.selector.matchExpressions) || object.spec.after.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))))))) ? (!((has(object.spec.after.selector)
      || has(object.spec.after.templateName))) ? "spec.after: give selector, templateName or both" : (([object.spec.after.selector.matchExpressions.map(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))).indexOf(false)].map(i0, "spec.after.selector.matchExpressions["
      + string(i0) + "]: In and NotIn need values, and Exists and DoesNotExist take none")[0]))) : (!((!has(object.spec.workflow.spec.forkFrom)))
      ? "spec.workflow: spec.forkFrom is only for a Workflow of its own, and not for a schedule or a trigger" : (!(((has(object.spec.workflow.spec.steps)
      ? 1 : 0) + (has(object.spec.workflow.spec.templateName) ? 1 : 0) == 1 || has(object.spec.workflow.spec.forkFrom) &&
      !has(object.spec.workflow.spec.steps))) ? "spec.workflow.spec: give exactly one of steps, templateName" : !((has(object.spec.workflow.spec.steps)
      || has(object.spec.workflow.spec.templateName) || !(has(object.spec.workflow.spec.inputs) || has(object.spec.workflow.spec.blocks)
      || has(object.spec.workflow.spec.worker) || has(object.spec.workflow.spec.retry) || has(object.spec.workflow.spec.jobDefaults)
      || has(object.spec.workflow.spec.workspace) || has(object.spec.workflow.spec.limits) || has(object.spec.workflow.spec.queue)
      || has(object.spec.workflow.spec.deadline) || has(object.spec.workflow.spec.finally) || has(object.spec.workflow.spec.compensateOnFailure))))
      ? "spec.workflow.spec: a fork without steps has the whole definition of its original: give steps too, or no part of
      a definition" : !((has(object.spec.workflow.spec.steps) || !(has(object.spec.workflow.spec.inputs) || has(object.spec.workflow.spec.blocks)
      || has(object.spec.workflow.spec.worker) || has(object.spec.workflow.spec.retry) || has(object.spec.workflow.spec.jobDefaults)
      || has(object.spec.workflow.spec.workspace) || has(object.spec.workflow.spec.limits) || has(object.spec.workflow.spec.queue)
      || has(object.spec.workflow.spec.deadline) || has(object.spec.workflow.spec.finally) || has(object.spec.workflow.spec.compensateOnFailure))))
      ? "spec.workflow.spec: with templateName the whole definition comes from the template: give one or the other, never
      both" : !((!has(object.spec.workflow.spec.budget) || object.spec.workflow.spec.budget.all(unit, unit.matches(''^[A-Za-z][A-Za-z0-9_.-]{0,62}$''))))
      ? "spec.workflow.spec: in budget, a unit is a letter and up to 62 more letters, digits, ''_'', ''.'' or ''-''" : !((!has(object.spec.workflow.spec.jobDefaults)
      || (!has(object.spec.workflow.spec.jobDefaults.metadata) || (!has(object.spec.workflow.spec.jobDefaults.metadata.labels)
      || !object.spec.workflow.spec.jobDefaults.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(object.spec.workflow.spec.jobDefaults.metadata.annotations)
      || !object.spec.workflow.spec.jobDefaults.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))) ?
      ((!((!has(object.spec.workflow.spec.jobDefaults.metadata.labels) || !object.spec.workflow.spec.jobDefaults.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "spec.workflow.spec.jobDefaults.metadata: labels under latchwork.dev/ are the
      operator''s own" : "spec.workflow.spec.jobDefaults.metadata: annotations under latchwork.dev/ are the operator''s own"))
      : [([dyn(has(object.spec.workflow.spec.steps) ? dyn(object.spec.workflow.spec.steps) : []), dyn(has(object.spec.workflow.spec.finally)
      ? dyn(object.spec.workflow.spec.finally) : [])] + dyn(has(object.spec.workflow.spec.blocks) ? dyn(object.spec.workflow.spec.blocks)
      : []).map(block, dyn(block.?steps.orValue([])))).map(steps, steps.map(step, ((has(step.handler) ? 1 : 0) + (has(step.job)
      ? 1 : 0) + (has(step.function) ? 1 : 0) + (has(step.set) ? 1 : 0) + (has(step.fail) ? 1 : 0) + (has(step.compute) ?
      1 : 0) + (has(step.delay) ? 1 : 0) + (has(step.parallel) ? 1 : 0) + (has(step.block) ? 1 : 0) + (has(step.repeat) ?
      1 : 0) + (has(step.forEach) ? 1 : 0) + (has(step.startWorkflows) ? 1 : 0) + (has(step.startAgents) ? 1 : 0) + (has(step.runWorkflow)
      ? 1 : 0) + (has(step.waitForWorkflow) ? 1 : 0) + (has(step.waitForWorkflows) ? 1 : 0) + (has(step.waitForAgents) ? 1
      : 0) + (has(step.waitForWorkflowGroup) ? 1 : 0) + (has(step.waitForAgentGroup) ? 1 : 0) + (has(step.waitForResource)
      ? 1 : 0) + (has(step.waitForSignal) ? 1 : 0) + (has(step.waitForDecision) ? 1 : 0) == 1) && (has(step.handler) || has(step.job)
      || has(step.function) || !(has(step.worker) || has(step.args) || has(step.keys))) && (has(step.handler) || has(step.job)
      || !(has(step.retry))) && (has(step.handler) || has(step.job) || !(has(step.queue) || has(step.queueTimeout))) && (has(step.handler)
      || !(has(step.heartbeatTimeout))) && (has(step.block) || !(has(step.input))) && (has(step.handler) || has(step.job)
      || has(step.function) || has(step.block) || !(has(step.resultKey))) && (!has(step.waitForWorkflow) || ((has(step.waitForWorkflow.name)
      ? 1 : 0) + (has(step.waitForWorkflow.nameFrom) ? 1 : 0) == 1)) && (!has(step.waitForResource) || ((has(step.waitForResource.name)
      ? 1 : 0) + (has(step.waitForResource.nameFrom) ? 1 : 0) == 1)) && (!has(step.waitForSignal) || ((has(step.waitForSignal.name)
      ? 1 : 0) + (has(step.waitForSignal.names) ? 1 : 0) == 1) && ((has(step.waitForSignal.mode) && step.waitForSignal.mode
      == ''Quorum'') == has(step.waitForSignal.quorum))) && (!has(step.waitForAgentGroup) || ((has(step.waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(step.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(step.waitForAgentGroup.mode) && step.waitForAgentGroup.mode
      == ''Quorum'') == has(step.waitForAgentGroup.quorum))) && (!has(step.waitForWorkflowGroup) || ((has(step.waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(step.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(step.waitForWorkflowGroup.mode) && step.waitForWorkflowGroup.mode
      == ''Quorum'') == has(step.waitForWorkflowGroup.quorum))) && (!has(step.job) || (!has(step.job.metadata) || (!has(step.job.metadata.labels)
      || !step.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(step.job.metadata.annotations)
      || !step.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))) && (!has(step.parallel) || step.parallel.all(x0,
      ((has(x0.handler) ? 1 : 0) + (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job)
      || (!has(x0.job.metadata) || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(x0.job.metadata.annotations) || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))
      && (!has(step.compensate) || ((has(step.compensate.handler) ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1) && (has(step.compensate.handler)
      || !(has(step.compensate.heartbeatTimeout))) && (!has(step.compensate.job) || (!has(step.compensate.job.metadata) ||
      (!has(step.compensate.job.metadata.labels) || !step.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(step.compensate.job.metadata.annotations) || !step.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      && (!has(step.waitForAgents) || ((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 :
      0) + (has(step.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(step.waitForAgents.mode) && step.waitForAgents.mode ==
      ''Quorum'') == has(step.waitForAgents.quorum)) && (has(step.waitForAgents.selector) == has(step.waitForAgents.size)
      && has(step.waitForAgents.selector) == has(step.waitForAgents.since)) && (!has(step.waitForAgents.selector) || (!has(step.waitForAgents.selector.matchExpressions)
      || step.waitForAgents.selector.matchExpressions.all(x0, ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) &&
      size(x0.values) > 0)))))) && (!has(step.waitForWorkflows) || ((has(step.waitForWorkflows.names) ? 1 : 0) + (has(step.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(step.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(step.waitForWorkflows.mode) && step.waitForWorkflows.mode
      == ''Quorum'') == has(step.waitForWorkflows.quorum)) && (has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size)
      && has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.since)) && (!has(step.waitForWorkflows.selector)
      || (!has(step.waitForWorkflows.selector.matchExpressions) || step.waitForWorkflows.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0)))))) && (!has(step.forEach) || ((has(step.forEach.handler)
      ? 1 : 0) + (has(step.forEach.job) ? 1 : 0) + (has(step.forEach.block) ? 1 : 0) == 1) && (has(step.forEach.handler) ||
      has(step.forEach.job) || !(has(step.forEach.worker) || has(step.forEach.args) || has(step.forEach.keys))) && (has(step.forEach.handler)
      || has(step.forEach.job) || !(has(step.forEach.retry))) && (has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.queue)
      || has(step.forEach.queueTimeout))) && (has(step.forEach.handler) || !(has(step.forEach.heartbeatTimeout))) && (has(step.forEach.block)
      || !(has(step.forEach.input))) && ((has(step.forEach.mode) && step.forEach.mode == ''Quorum'') == has(step.forEach.quorum))
      && (!has(step.forEach.job) || (!has(step.forEach.job.metadata) || (!has(step.forEach.job.metadata.labels) || !step.forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/''))) && (!has(step.forEach.job.metadata.annotations) || !step.forEach.job.metadata.annotations.exists(key,
      key.startsWith(''latchwork.dev/''))))))).indexOf(false))].map(broken, [broken.map(index, index >= 0).indexOf(true)].map(n,
      [([dyn(has(object.spec.workflow.spec.steps) ? dyn(object.spec.workflow.spec.steps) : []), dyn(has(object.spec.workflow.spec.finally)
      ? dyn(object.spec.workflow.spec.finally) : [])] + dyn(has(object.spec.workflow.spec.blocks) ? dyn(object.spec.workflow.spec.blocks)
      : []).map(block, dyn(block.?steps.orValue([]))))[n][broken[n]]].map(step, ["spec.workflow.spec." + (n == 0 ? "steps"
      : n == 1 ? "finally" : "blocks[" + string(n - 2) + "].steps") + "[" + string(broken[n]) + "]"].map(place, !(((has(step.handler)
      ? 1 : 0) + (has(step.job) ? 1 : 0) + (has(step.function) ? 1 : 0) + (has(step.set) ? 1 : 0) + (has(step.fail) ? 1 :
      0) + (has(step.compute) ? 1 : 0) + (has(step.delay) ? 1 : 0) + (has(step.parallel) ? 1 : 0) + (has(step.block) ? 1 :
      0) + (has(step.repeat) ? 1 : 0) + (has(step.forEach) ? 1 : 0) + (has(step.startWorkflows) ? 1 : 0) + (has(step.startAgents)
      ? 1 : 0) + (has(step.runWorkflow) ? 1 : 0) + (has(step.waitForWorkflow) ? 1 : 0) + (has(step.waitForWorkflows) ? 1 :
      0) + (has(step.waitForAgents) ? 1 : 0) + (has(step.waitForWorkflowGroup) ? 1 : 0) + (has(step.waitForAgentGroup) ? 1
      : 0) + (has(step.waitForResource) ? 1 : 0) + (has(step.waitForSignal) ? 1 : 0) + (has(step.waitForDecision) ? 1 : 0)
      == 1)) ? "" + place + ": a step needs exactly one kind: handler, job, function, set, fail, compute, delay, parallel,
      block, repeat, forEach, startWorkflows, startAgents, runWorkflow, waitForWorkflow, waitForWorkflows, waitForAgents,
      waitForWorkflowGroup, waitForAgentGroup, waitForResource, waitForSignal, waitForDecision" : !((has(step.handler) ||
      has(step.job) || has(step.function) || !(has(step.worker) || has(step.args) || has(step.keys)))) ? "" + place + ": worker,
      args and keys belong to an action or a function" : !((has(step.handler) || has(step.job) || !(has(step.retry)))) ? ""
      + place + ": retry belongs to an action" : !((has(step.handler) || has(step.job) || !(has(step.queue) || has(step.queueTimeout))))
      ? "" + place + ": queue and queueTimeout belong to an action" : !((has(step.handler) || !(has(step.heartbeatTimeout))))
      ? "" + place + ": heartbeatTimeout belongs to a handler" : !((has(step.block) || !(has(step.input)))) ? "" + place +
      ": input belongs beside block, or inside runWorkflow or startWorkflows" : !((has(step.handler) || has(step.job) || has(step.function)
      || has(step.block) || !(has(step.resultKey)))) ? "" + place + ": a step of this kind has its resultKey inside it, if
      it has one" : !((!has(step.waitForWorkflow) || ((has(step.waitForWorkflow.name) ? 1 : 0) + (has(step.waitForWorkflow.nameFrom)
      ? 1 : 0) == 1))) ? ("" + place + ".waitForWorkflow: give exactly one of name, nameFrom") : !((!has(step.waitForResource)
      || ((has(step.waitForResource.name) ? 1 : 0) + (has(step.waitForResource.nameFrom) ? 1 : 0) == 1))) ? ("" + place +
      ".waitForResource: give exactly one of name, nameFrom") : !((!has(step.waitForSignal) || ((has(step.waitForSignal.name)
      ? 1 : 0) + (has(step.waitForSignal.names) ? 1 : 0) == 1) && ((has(step.waitForSignal.mode) && step.waitForSignal.mode
      == ''Quorum'') == has(step.waitForSignal.quorum)))) ? (!(((has(step.waitForSignal.name) ? 1 : 0) + (has(step.waitForSignal.names)
      ? 1 : 0) == 1)) ? "" + place + ".waitForSignal: give exactly one of name, names" : "" + place + ".waitForSignal: mode
      Quorum needs quorum, and quorum needs mode Quorum") : !((!has(step.waitForAgentGroup) || ((has(step.waitForAgentGroup.groupKey)
      ? 1 : 0) + (has(step.waitForAgentGroup.name) ? 1 : 0) <= 1) && ((has(step.waitForAgentGroup.mode) && step.waitForAgentGroup.mode
      == ''Quorum'') == has(step.waitForAgentGroup.quorum)))) ? (!(((has(step.waitForAgentGroup.groupKey) ? 1 : 0) + (has(step.waitForAgentGroup.name)
      ? 1 : 0) <= 1)) ? "" + place + ".waitForAgentGroup: give at most one of groupKey, name" : "" + place + ".waitForAgentGroup:
      mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(step.waitForWorkflowGroup) || ((has(step.waitForWorkflowGroup.groupKey)
      ? 1 : 0) + (has(step.waitForWorkflowGroup.name) ? 1 : 0) == 1) && ((has(step.waitForWorkflowGroup.mode) && step.waitForWorkflowGroup.mode
      == ''Quorum'') == has(step.waitForWorkflowGroup.quorum)))) ? (!(((has(step.waitForWorkflowGroup.groupKey) ? 1 : 0) +
      (has(step.waitForWorkflowGroup.name) ? 1 : 0) == 1)) ? "" + place + ".waitForWorkflowGroup: give exactly one of groupKey,
      name" : "" + place + ".waitForWorkflowGroup: mode Quorum needs quorum, and quorum needs mode Quorum") : !((!has(step.job)
      || (!has(step.job.metadata) || (!has(step.job.metadata.labels) || !step.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))
      && (!has(step.job.metadata.annotations) || !step.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))
      ? ((!((!has(step.job.metadata.labels) || !step.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))))
      ? "" + place + ".job.metadata: labels under latchwork.dev/ are the operator''s own" : "" + place + ".job.metadata: annotations
      under latchwork.dev/ are the operator''s own")) : !((!has(step.parallel) || step.parallel.all(x0, ((has(x0.handler)
      ? 1 : 0) + (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job) || (!has(x0.job.metadata)
      || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations)
      || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))))) ? ([step.parallel.map(x0, ((has(x0.handler)
      ? 1 : 0) + (has(x0.job) ? 1 : 0) == 1) && (has(x0.handler) || !(has(x0.heartbeatTimeout))) && (!has(x0.job) || (!has(x0.job.metadata)
      || (!has(x0.job.metadata.labels) || !x0.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(x0.job.metadata.annotations)
      || !x0.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/'')))))).indexOf(false)].map(i0, !(((has(step.parallel[i0].handler)
      ? 1 : 0) + (has(step.parallel[i0].job) ? 1 : 0) == 1)) ? "" + place + ".parallel[" + string(i0) + "]: give exactly one
      of handler, job" : !((has(step.parallel[i0].handler) || !(has(step.parallel[i0].heartbeatTimeout)))) ? "" + place +
      ".parallel[" + string(i0) + "]: heartbeatTimeout belongs to a handler" : ((!((!has(step.parallel[i0].job.metadata.labels)
      || !step.parallel[i0].job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/'')))) ? "" + place + ".parallel["
      + string(i0) + "].job.metadata: labels under latchwork.dev/ are the operator''s own" : "" + place + ".parallel[" + string(i0)
      + "].job.metadata: annotations under latchwork.dev/ are the operator''s own")))[0]) : !((!has(step.compensate) || ((has(step.compensate.handler)
      ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1) && (has(step.compensate.handler) || !(has(step.compensate.heartbeatTimeout)))
      && (!has(step.compensate.job) || (!has(step.compensate.job.metadata) || (!has(step.compensate.job.metadata.labels) ||
      !step.compensate.job.metadata.labels.exists(key, key.startsWith(''latchwork.dev/''))) && (!has(step.compensate.job.metadata.annotations)
      || !step.compensate.job.metadata.annotations.exists(key, key.startsWith(''latchwork.dev/''))))))) ? (!(((has(step.compensate.handler)
      ? 1 : 0) + (has(step.compensate.job) ? 1 : 0) == 1)) ? "" + place + ".compensate: give exactly one of handler, job"
      : !((has(step.compensate.handler) || !(has(step.compensate.heartbeatTimeout)))) ? "" + place + ".compensate: heartbeatTimeout
      belongs to a handler" : ((!((!has(step.compensate.job.metadata.labels) || !step.compensate.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "" + place + ".compensate.job.metadata: labels under latchwork.dev/ are the
      operator''s own" : "" + place + ".compensate.job.metadata: annotations under latchwork.dev/ are the operator''s own")))
      : !((!has(step.waitForAgents) || ((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 :
      0) + (has(step.waitForAgents.selector) ? 1 : 0) <= 1) && ((has(step.waitForAgents.mode) && step.waitForAgents.mode ==
      ''Quorum'') == has(step.waitForAgents.quorum)) && (has(step.waitForAgents.selector) == has(step.waitForAgents.size)
      && has(step.waitForAgents.selector) == has(step.waitForAgents.since)) && (!has(step.waitForAgents.selector) || (!has(step.waitForAgents.selector.matchExpressions)
      || step.waitForAgents.selector.matchExpressions.all(x0, ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) &&
      size(x0.values) > 0))))))) ? (!(((has(step.waitForAgents.names) ? 1 : 0) + (has(step.waitForAgents.namesFrom) ? 1 :
      0) + (has(step.waitForAgents.selector) ? 1 : 0) <= 1)) ? "" + place + ".waitForAgents: give at most one of names, namesFrom,
      selector" : !(((has(step.waitForAgents.mode) && step.waitForAgents.mode == ''Quorum'') == has(step.waitForAgents.quorum)))
      ? "" + place + ".waitForAgents: mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(step.waitForAgents.selector)
      == has(step.waitForAgents.size) && has(step.waitForAgents.selector) == has(step.waitForAgents.since))) ? "" + place
      + ".waitForAgents: selector needs both size and since, and they need selector" : (([step.waitForAgents.selector.matchExpressions.map(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))).indexOf(false)].map(i0, "" + place
      + ".waitForAgents.selector.matchExpressions[" + string(i0) + "]: In and NotIn need values, and Exists and DoesNotExist
      take none")[0]))) : !((!has(step.waitForWorkflows) || ((has(step.waitForWorkflows.names) ? 1 : 0) + (has(step.waitForWorkflows.namesFrom)
      ? 1 : 0) + (has(step.waitForWorkflows.selector) ? 1 : 0) == 1) && ((has(step.waitForWorkflows.mode) && step.waitForWorkflows.mode
      == ''Quorum'') == has(step.waitForWorkflows.quorum)) && (has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size)
      && has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.since)) && (!has(step.waitForWorkflows.selector)
      || (!has(step.waitForWorkflows.selector.matchExpressions) || step.waitForWorkflows.selector.matchExpressions.all(x0,
      ((x0.operator in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))))))) ? (!(((has(step.waitForWorkflows.names)
      ? 1 : 0) + (has(step.waitForWorkflows.namesFrom) ? 1 : 0) + (has(step.waitForWorkflows.selector) ? 1 : 0) == 1)) ? ""
      + place + ".waitForWorkflows: give exactly one of names, namesFrom, selector" : !(((has(step.waitForWorkflows.mode)
      && step.waitForWorkflows.mode == ''Quorum'') == has(step.waitForWorkflows.quorum))) ? "" + place + ".waitForWorkflows:
      mode Quorum needs quorum, and quorum needs mode Quorum" : !((has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.size)
      && has(step.waitForWorkflows.selector) == has(step.waitForWorkflows.since))) ? "" + place + ".waitForWorkflows: selector
      needs both size and since, and they need selector" : (([step.waitForWorkflows.selector.matchExpressions.map(x0, ((x0.operator
      in [''In'', ''NotIn'']) == (has(x0.values) && size(x0.values) > 0))).indexOf(false)].map(i0, "" + place + ".waitForWorkflows.selector.matchExpressions["
      + string(i0) + "]: In and NotIn need values, and Exists and DoesNotExist take none")[0]))) : (!(((has(step.forEach.handler)
      ? 1 : 0) + (has(step.forEach.job) ? 1 : 0) + (has(step.forEach.block) ? 1 : 0) == 1)) ? "" + place + ".forEach: give
      exactly one of handler, job, block" : !((has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.worker)
      || has(step.forEach.args) || has(step.forEach.keys)))) ? "" + place + ".forEach: worker, args and keys belong to an
      action" : !((has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.retry)))) ? "" + place + ".forEach:
      retry belongs to an action" : !((has(step.forEach.handler) || has(step.forEach.job) || !(has(step.forEach.queue) ||
      has(step.forEach.queueTimeout)))) ? "" + place + ".forEach: queue and queueTimeout belong to an action" : !((has(step.forEach.handler)
      || !(has(step.forEach.heartbeatTimeout)))) ? "" + place + ".forEach: heartbeatTimeout belongs to a handler" : !((has(step.forEach.block)
      || !(has(step.forEach.input)))) ? "" + place + ".forEach: input belongs beside block, or inside runWorkflow or startWorkflows"
      : !(((has(step.forEach.mode) && step.forEach.mode == ''Quorum'') == has(step.forEach.quorum))) ? "" + place + ".forEach:
      mode Quorum needs quorum, and quorum needs mode Quorum" : ((!((!has(step.forEach.job.metadata.labels) || !step.forEach.job.metadata.labels.exists(key,
      key.startsWith(''latchwork.dev/'')))) ? "" + place + ".forEach.job.metadata: labels under latchwork.dev/ are the operator''s
      own" : "" + place + ".forEach.job.metadata: annotations under latchwork.dev/ are the operator''s own"))))[0])[0])[0])[0]))'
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
  name: shape-of-workflowqueues.latchwork.dev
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
      - workflowqueues
  matchConditions:
  - name: breaks-a-rule
    expression: '!((!has(object.spec.rate) || (object.spec.rate.per.matches(''[1-9]''))) && (!has(object.spec.perKey) || (!has(object.spec.perKey.rate)
      || (object.spec.perKey.rate.per.matches(''[1-9]'')))))'
  validations:
  - expression: 'false'
    messageExpression: '!((!has(object.spec.rate) || (object.spec.rate.per.matches(''[1-9]'')))) ? ("spec.rate: per must be
      longer than zero") : (("spec.perKey.rate: per must be longer than zero"))'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: shape-of-workflowqueues.latchwork.dev
spec:
  policyName: shape-of-workflowqueues.latchwork.dev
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
