{{- /*
Helm never upgrades a chart's crds/ folder, so these are templates. They outlive the release: deleting a CRD would
delete every run, and the policies must guard the kinds for as long as those exist.
*/}}
{{- if .Values.crds.install }}
{{- range $path, $_ := .Files.Glob "files/*.yaml" }}
{{- range $.Files.Get $path | replace "\r\n" "\n" | splitList "\n---\n" }}
{{- with fromYaml . }}
{{- $kept := dict "annotations" (dict "helm.sh/resource-policy" "keep") "labels" (include "latchwork.labels" $ | fromYaml) }}
---
{{ merge . (dict "metadata" $kept) | toYaml }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
