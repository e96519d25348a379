{{- range $name, $worker := .Values.workers }}
{{- $namespace := $worker.namespace | default $.Release.Namespace }}
{{- if and $.Values.namespaces (not (has $namespace $.Values.namespaces)) }}
{{- fail (printf "workers.%s is in namespace %s, which is not in `namespaces`, so no run could call it" $name $namespace) }}
{{- end }}
{{- if eq (print $namespace "/" $name) (include "latchwork.identity" $) }}
{{- fail (printf "workers.%s has the operator's own name and namespace: change either" $name) }}
{{- end }}
{{- if eq (print $namespace "/" $worker.serviceAccountName) (include "latchwork.identity" $) }}
{{- fail (printf "workers.%s.serviceAccountName is the operator's account: give the worker its own" $name) }}
{{- end }}
{{- $selector := dict "app.kubernetes.io/name" $name "app.kubernetes.io/instance" $.Release.Name "app.kubernetes.io/component" "worker" }}
{{- $metadata := dict "name" $name "namespace" $namespace "labels" (merge (dict) $selector (include "latchwork.labels" $ | fromYaml)) }}
{{- $pod := dict "values" $worker "selector" $selector }}
{{- if not $worker.serviceAccountName }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- toYaml $metadata | nindent 2 }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- toYaml $metadata | nindent 2 }}
spec:
  {{- if not $worker.autoscaling }}
  replicas: {{ dig "replicas" 1 $worker }}
  {{- end }}
  selector:
    matchLabels: {{ toJson $selector }}
  template:
    metadata:
      {{- include "latchwork.podMetadata" $pod | nindent 6 }}
    spec:
      serviceAccountName: {{ $worker.serviceAccountName | default $name | quote }}
      # With this token the worker asks the API server to verify the operator's calls.
      automountServiceAccountToken: true
      # A Service named latchwork-something would otherwise set LATCHWORK_ variables.
      enableServiceLinks: false
      # The pause below, then the 25 s that calls in flight get.
      terminationGracePeriodSeconds: {{ dig "terminationGracePeriodSeconds" 35 $worker }}
      {{- include "latchwork.placement" $pod | trim | nindent 6 }}
      containers:
        - name: worker
          image: {{ $worker.image | quote }}
          {{- range $field, $value := pick $worker "imagePullPolicy" "command" "args" "envFrom" }}
          {{ $field }}: {{ toJson $value }}
          {{- end }}
          env:
            - {name: LATCHWORK_WORKER, value: {{ quote $name }}}
            - {name: LATCHWORK_OPERATOR, value: {{ include "latchwork.identity" $ | quote }}}
            {{- range $worker.env }}
            - {{ toJson . }}
            {{- end }}
          ports:
            - {name: http, containerPort: 8080}
          # Holds off the liveness probe for up to 30 minutes, since a worker may load a model as it starts.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 900
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
          # Patient, so that a worker that is only slow to answer is not killed with its work.
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 10
            failureThreshold: 6
          # New calls keep arriving until every node has dropped the pod from the Service.
          lifecycle:
            preStop:
              sleep: {seconds: 5}
          resources: {{ $worker.resources | default (dict "requests" (dict "cpu" "100m" "memory" "128Mi")) | toJson }}
          {{- include "latchwork.hardenedContainer" . | nindent 10 }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- range $worker.volumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {}}
        {{- range $worker.volumes }}
        - {{ toJson . }}
        {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  {{- toYaml $metadata | nindent 2 }}
spec:
  selector: {{ toJson $selector }}
  ports:
    - {name: http, port: 80, targetPort: http}
{{- if $.Values.podDisruptionBudget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- toYaml $metadata | nindent 2 }}
spec:
  {{- include "latchwork.disruptionSpec" $selector | nindent 2 }}
{{- end }}
{{- with $worker.autoscaling }}
{{- if gt (int (.minReplicas | default 1)) (int .maxReplicas) }}
{{- fail (printf "workers.%s.autoscaling.minReplicas is above maxReplicas" $name) }}
{{- end }}
{{- if and $worker.resources (not (or (dig "requests" "cpu" "" $worker.resources) (dig "limits" "cpu" "" $worker.resources))) }}
{{- fail (printf "workers.%s.autoscaling needs resources.requests.cpu, against which it measures use" $name) }}
{{- end }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- toYaml $metadata | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ quote $name }}}
  minReplicas: {{ .minReplicas | default 1 }}
  maxReplicas: {{ .maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ .targetCPUUtilizationPercentage | default 70 }}}
{{- end }}
{{- if $.Values.networkPolicy.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- toYaml $metadata | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{ toJson $selector }}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: {{ quote $.Release.Namespace }}}
          podSelector:
            matchLabels: {{ include "latchwork.operatorSelector" $ | fromYaml | toJson }}
      ports: [{port: http}]
{{- end }}
{{- end }}
