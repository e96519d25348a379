{{- if .Values.prometheusRule.enabled }}
{{- if not .Values.serviceMonitor.enabled }}
{{- fail "prometheusRule.enabled needs serviceMonitor.enabled: the alerts select that monitor's series" }}
{{- end }}
{{- $ours := printf "namespace=%q,job=\"%s-metrics\"" .Release.Namespace .Release.Name }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- merge (include "latchwork.metadata" . | fromYaml) (dict "labels" .Values.prometheusRule.labels) | toYaml | nindent 2 }}
spec:
  groups:
    - name: latchwork
      rules:
        {{- range .Files.Get "alerts.yaml" | replace "$release" $ours | fromYamlArray }}
        {{- $labels := dict "severity" .severity "namespace" $.Release.Namespace "release" $.Release.Name }}
        - {{- dict "alert" .alert "expr" .expr "for" .for "labels" $labels "annotations" (pick . "summary") | toYaml | nindent 10 }}
        {{- end }}
{{- end }}
