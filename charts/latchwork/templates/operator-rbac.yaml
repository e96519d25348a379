{{- define "latchwork.operatorRules" -}}
{{- range $plural, $kind := include "latchwork.kinds" . | fromYaml }}
- {apiGroups: [latchwork.dev], resources: [{{ $plural }}], verbs: {{ toJson $kind.operator }}}
{{- if $kind.status }}
- {apiGroups: [latchwork.dev], resources: [{{ $plural }}/status], verbs: [update]}
{{- end }}
{{- end }}
- {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch, create, patch, delete]}
{{- range .Values.watch }}
- {apiGroups: [{{ dir . | dir | trimAll "." | quote }}], resources: [{{ base . | quote }}], verbs: [get, list, watch]}
{{- end }}
- {apiGroups: [""], resources: [pods], verbs: [list, watch, patch]}
- {apiGroups: [""], resources: [namespaces], verbs: [get]}
- {apiGroups: [""], resources: [pods/log], verbs: [get]}
- {apiGroups: [""], resources: [configmaps], verbs: [create]}
- {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [list, watch, create, patch, delete]}
- {apiGroups: [""], resources: [services], verbs: [get]}
- {apiGroups: [""], resources: [events], verbs: [create, patch, list]}
{{- end }}

{{- /* A role and its binding to the operator: in `namespace`, or cluster-wide if that is empty. */}}
{{- define "latchwork.grant" }}
{{- $kind := ternary "ClusterRole" "Role" (empty .namespace) }}
{{- $metadata := dict "name" .name "labels" (include "latchwork.labels" .root | fromYaml) }}
{{- if .namespace }}{{ $_ := set $metadata "namespace" .namespace }}{{ end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  {{- toYaml $metadata | nindent 2 }}
rules:
  {{- trim .rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  {{- toYaml $metadata | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ quote .name }}}
subjects:
  - {kind: ServiceAccount, name: {{ quote .root.Release.Name }}, namespace: {{ quote .root.Release.Namespace }}}
{{- end }}

{{- define "latchwork.ownRules" -}}
# A create cannot be limited by name.
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
- {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [{{ quote .Release.Name }}], verbs: [get, update]}
- {apiGroups: [""], resources: [serviceaccounts/token], resourceNames: [{{ quote .Release.Name }}], verbs: [create]}
{{- end -}}

apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "latchwork.metadata" . | nindent 2 }}
{{- include "latchwork.grant" (dict "root" . "name" (print .Release.Name "-self") "namespace" .Release.Namespace "rules" (include "latchwork.ownRules" .)) }}
{{- range .Values.namespaces | default (list "") }}
{{- /* The name is the same in every release: overlap.yaml finds other releases by it. */}}
{{- include "latchwork.grant" (dict "root" $ "name" "latchwork-operator" "namespace" . "rules" (include "latchwork.operatorRules" $)) }}
{{- end }}
