{{- /* Where the API server does not publish its signing keys, as on EKS, a worker checks calls with a TokenReview. */}}
{{- if .Values.workers }}
{{- $name := printf "latchwork-workers:%s:%s" .Release.Namespace .Release.Name }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ quote $name }}
  labels:
    {{- include "latchwork.labels" . | nindent 4 }}
rules:
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ quote $name }}
  labels:
    {{- include "latchwork.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ quote $name }}}
subjects:
  {{- range $workerName, $worker := .Values.workers }}
  - kind: ServiceAccount
    name: {{ $worker.serviceAccountName | default $workerName | quote }}
    namespace: {{ $worker.namespace | default $.Release.Namespace | quote }}
  {{- end }}
{{- end }}
