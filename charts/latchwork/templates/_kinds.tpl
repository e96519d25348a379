{{/*
Every kind of latchwork.dev, from which all roles are made. Anyone with a role may read them all.
  operator: the operator's verbs.
  status:   the operator writes its status. Nobody else does.
  writers:  the roles for people that may write it.
*/}}
{{- define "latchwork.kinds" -}}
workflows:
  operator: [get, list, watch, create, patch, delete]
  status: true
  writers: [edit]
workflowgroups:
  operator: [get, list, watch, create, patch, delete]
  status: true
  writers: [edit]
workflowtemplates:
  operator: [get, list, watch]
  writers: [edit]
workflowsignals:
  # Under OwnerReferencesPermissionEnforcement, only who may delete a signal may make a run its owner.
  operator: [get, list, watch, patch, delete]
  writers: [edit, approver]
cronworkflows:
  operator: [get, list, watch]
  status: true
  writers: [edit]
workflowtriggers:
  operator: [get, list, watch]
  status: true
  writers: [edit]
workflowqueues:
  operator: [get, list, watch]
  status: true
  writers: [edit]
workflowchunks:
  operator: [get, list, watch, create, delete]
  writers: []
{{- end }}
