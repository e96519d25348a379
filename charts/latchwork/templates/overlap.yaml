{{- /* Releases have separate Leases, so two that served one namespace would both run its steps. */}}
{{- $rbac := "rbac.authorization.k8s.io/v1" }}
{{- $bindings := list (lookup $rbac "ClusterRoleBinding" "" "latchwork-operator") }}
{{- range .Values.namespaces }}
{{- $bindings = append $bindings (lookup $rbac "RoleBinding" . "latchwork-operator") }}
{{- else }}
{{- $bindings = concat $bindings ((lookup $rbac "RoleBinding" "" "").items | default list) }}
{{- end }}
{{- range $binding := compact $bindings }}
{{- if eq $binding.metadata.name "latchwork-operator" }}
{{- range $binding.subjects }}
{{- $other := print .namespace "/" .name }}
{{- if ne $other (include "latchwork.identity" $) }}
{{- $served := empty $binding.metadata.namespace | ternary "every namespace" (print "namespace " $binding.metadata.namespace) }}
{{- fail (printf "release %s already serves %s: give each release its own `namespaces`" $other $served) }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
