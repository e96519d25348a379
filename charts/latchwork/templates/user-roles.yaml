{{- /* Kept with the CRDs, so that people can still read and delete the runs that an uninstall leaves. */}}
{{- if .Values.crds.install }}
{{- $kinds := include "latchwork.kinds" . | fromYaml }}
{{- $aggregatedTo := dict "view" (list "view") "edit" (list "edit" "admin") "approver" list }}
{{- $writeVerbs := dict "edit" (list "create" "update" "patch" "delete" "deletecollection") "approver" (list "create") }}
{{- range $role, $builtIns := $aggregatedTo }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: latchwork-{{ $role }}
  annotations:
    helm.sh/resource-policy: keep
  labels:
    {{- include "latchwork.labels" $ | nindent 4 }}
    {{- range $builtIns }}
    rbac.authorization.k8s.io/aggregate-to-{{ . }}: "true"
    {{- end }}
rules:
  - apiGroups: [latchwork.dev]
    resources: {{ keys $kinds | sortAlpha | toJson }}
    verbs: [get, list, watch]
  {{- range $plural, $kind := $kinds }}
  {{- if has $role $kind.writers }}
  - apiGroups: [latchwork.dev]
    resources: [{{ $plural }}]
    verbs: {{ get $writeVerbs $role | toJson }}
  {{- end }}
  {{- end }}
  {{- if eq $role "edit" }}
  - apiGroups: [latchwork.dev]
    resources: [workflows]
    verbs: [fork]
  {{- end }}
{{- end }}
{{- end }}
