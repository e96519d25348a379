{{- if .Values.serviceMonitor.enabled }}
{{- $selector := include "latchwork.operatorSelector" . | fromYaml }}
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-metrics
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ merge (include "latchwork.labels" . | fromYaml) $selector | toJson }}
spec:
  clusterIP: None
  selector: {{ toJson $selector }}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- merge (include "latchwork.metadata" . | fromYaml) (dict "labels" .Values.serviceMonitor.labels) | toYaml | nindent 2 }}
spec:
  selector:
    matchLabels: {{ toJson $selector }}
  endpoints:
    - {port: http, path: /metrics, interval: {{ .Values.serviceMonitor.interval }}}
{{- end }}
