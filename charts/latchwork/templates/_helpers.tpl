{{- define "latchwork.labels" -}}
app.kubernetes.io/name: latchwork
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "latchwork.operatorSelector" -}}
app.kubernetes.io/name: latchwork
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/component: operator
{{- end }}

{{/* NS/NAME of both the operator's service account and its Lease. */}}
{{- define "latchwork.identity" -}}
{{ .Release.Namespace }}/{{ .Release.Name }}
{{- end }}

{{/* The metadata of an object that is named as the release. */}}
{{- define "latchwork.metadata" -}}
name: {{ .Release.Name | quote }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "latchwork.labels" . | nindent 2 }}
{{- end }}

{{/* What the restricted Pod Security level asks for, and a read-only root. The user is the image's. */}}
{{- define "latchwork.hardenedContainer" -}}
securityContext:
  runAsNonRoot: true
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{/* The fields of a pod spec that pass through from `values`, and a spread over nodes of the pods of `selector`. */}}
{{- define "latchwork.placement" -}}
{{- range $field, $value := pick .values "imagePullSecrets" "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
{{- if $value }}
{{ $field }}: {{ toJson $value }}
{{- end }}
{{- end }}
topologySpreadConstraints:
  - topologyKey: kubernetes.io/hostname
    maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{ toJson .selector }}
{{- end }}

{{/* The metadata of a pod. The selector's labels win over the user's. */}}
{{- define "latchwork.podMetadata" -}}
labels: {{ merge (dict) .selector (.values.podLabels | default dict) | toJson }}
{{- with .values.podAnnotations }}
annotations: {{ toJson . }}
{{- end }}
{{- end }}

{{- define "latchwork.disruptionSpec" -}}
maxUnavailable: 1
# A pod that crashes over and over must not hold up a drain.
unhealthyPodEvictionPolicy: AlwaysAllow
selector:
  matchLabels: {{ toJson . }}
{{- end }}
